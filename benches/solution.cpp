// An exact solution of any built-in problem, written as a contestant would.
// build: g++ -DHEAD=numbers_before_the_cases -DSLACK=0_or_1 -DWIN='"1"' -DLOSE='"0"' solution.cpp
#include <bits/stdc++.h>
using namespace std;
using Big = vector<long long>;  // base 10^6, lowest limb first
const long long BASE = 1000000;

Big carried(Big n) {
  n.push_back(0);
  for (size_t i = 0; i + 1 < n.size(); ++i) {
    long long limb = (n[i] % BASE + BASE) % BASE;
    n[i + 1] += (n[i] - limb) / BASE, n[i] = limb;
  }
  while (!n.empty() && n.back() == 0) n.pop_back();
  return n;
}
Big parse(const string &s) {
  Big n;
  for (int end = s.size(); end > 0; end -= 6) n.push_back(stoll(s.substr(max(end - 6, 0), min(end, 6))));
  return carried(n);
}
Big add(Big a, const Big &b, int sign = 1) {
  a.resize(max(a.size(), b.size()));
  for (size_t i = 0; i < b.size(); ++i) a[i] += sign * b[i];
  return carried(a);
}
Big times(const Big &a, const Big &b) {
  Big n(a.size() + b.size());
  for (size_t i = 0; i < a.size(); ++i)
    for (size_t j = 0; j < b.size(); ++j) n[i + j] += a[i] * b[j];
  return carried(n);
}
bool below(const Big &a, const Big &b) {
  return a.size() != b.size() ? a.size() < b.size() : lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

int main() {
  string x, y, slack = "0";
  for (int i = 0; i < HEAD; ++i) cin >> x;
  while (cin >> x >> y && (!SLACK || cin >> slack)) {
    Big a = parse(x), b = parse(y), one{1};
    if (below(b, a)) swap(a, b);
    Big k = SLACK ? parse(to_string(llabs(stoll(x) - stoll(y)) / (stoll(slack) + 1))) : add(b, a, -1);
    // A pile p is under k * alpha exactly when p * q < k * (p + q), with q the other pile.
    auto under = [&](const Big &p, const Big &q) { return below(times(p, q), times(k, add(p, q))); };
    bool on_diagonal = add(a, times(k, add(parse(slack), one))) == b;
    cout << (b.empty() || (on_diagonal && under(a, b) && !under(add(a, one), add(b, one))) ? LOSE : WIN) << '\n';
  }
}
