#include <algorithm>
#include <string>
#include <vector>

// A whole number from 0 up, nine decimal digits to a limb, with the lowest limb first.
struct Big {
  static const long long BASE = 1000000000;
  std::vector<long long> limbs;

  Big(long long n = 0) {
    for (; n > 0; n /= BASE) limbs.push_back(n % BASE);
  }
  explicit Big(const std::string &digits) {
    for (long long end = digits.size(); end > 0; end -= 9)
      limbs.push_back(std::stoll(digits.substr(std::max(end - 9, 0LL), std::min(end, 9LL))));
    trim();
  }
  std::string text() const {
    std::string digits = std::to_string(limbs.empty() ? 0 : limbs.back());
    for (int i = (int)limbs.size() - 2; i >= 0; i--) digits += std::to_string(BASE + limbs[i]).substr(1);
    return digits;
  }
  void trim() {
    while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  }
  // Adds factor * other, from this limb on. The factor may be negative, and then so may the top limb.
  void add(const Big &other, long long factor, size_t at, size_t top) {
    long long carry = 0;
    for (size_t i = at; i < top; i++) {
      long long sum = limbs[i] + carry + (i - at < other.limbs.size() ? factor * other.limbs[i - at] : 0);
      carry = sum / BASE - (sum % BASE < 0);
      limbs[i] = sum - carry * BASE;
    }
    limbs[top] += carry;
  }
  static Big sum(Big a, const Big &b, int sign) {
    a.limbs.resize(std::max(a.limbs.size(), b.limbs.size()) + 1);
    a.add(b, sign, 0, a.limbs.size() - 1);
    a.trim();
    return a;
  }
  friend Big operator+(const Big &a, const Big &b) { return sum(a, b, 1); }
  friend Big operator-(const Big &a, const Big &b) { return sum(a, b, -1); }
  friend bool operator<(const Big &a, const Big &b) {
    if (a.limbs.size() != b.limbs.size()) return a.limbs.size() < b.limbs.size();
    return std::lexicographical_compare(a.limbs.rbegin(), a.limbs.rend(), b.limbs.rbegin(), b.limbs.rend());
  }
  friend Big operator*(const Big &a, const Big &b) {
    Big product;
    product.limbs.resize(a.limbs.size() + b.limbs.size());
    for (size_t i = 0; i < b.limbs.size(); i++) product.add(a, b.limbs[i], i, i + a.limbs.size());
    product.trim();
    return product;
  }
  // Long division. With the divisor's top limb at least BASE / 2, a guess is at most two too high.
  friend Big operator/(const Big &a, const Big &b) {
    if (a < b) return 0;
    Big scale = BASE / (b.limbs.back() + 1), rest = a * scale, divisor = b * scale, quotient;
    size_t size = divisor.limbs.size();
    rest.limbs.push_back(0);
    quotient.limbs.resize(rest.limbs.size() - size);
    for (size_t i = quotient.limbs.size(); i-- > 0;) {
      long long guess = std::min((rest.limbs[i + size] * BASE + rest.limbs[i + size - 1]) / divisor.limbs.back(), BASE - 1);
      rest.add(divisor, -guess, i, i + size);
      for (; rest.limbs[i + size] < 0; guess--) rest.add(divisor, 1, i, i + size);
      quotient.limbs[i] = guess;
    }
    quotient.trim();
    return quotient;
  }
};
