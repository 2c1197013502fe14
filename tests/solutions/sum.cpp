// P5172. The slope stays (a*sqrt(r) + b)/c, and each floor is taken in REAL, or else in integers.
#include <cmath>
#include <cstdio>
#include <numeric>
using ll = long long;
ll r;

#ifdef REAL
ll floor_of(ll a, ll b, ll c, ll n) { return n * ((a * std::sqrt((REAL)r) + b) / c); }
#else
ll floor_of(ll a, ll b, ll c, ll n) {
  if (c < 0) a = -a, b = -b, c = -c;
  __int128 square = (__int128)(a * n) * (a * n) * r, root = sqrtl(square);
  while (root * root > square) root--;
  while ((root + 1) * (root + 1) <= square) root++;
  return ((a < 0 ? -root - (n > 0) : root) + b * n) / c;
}
#endif

// Sums wrap round, which the small answer does not mind.
unsigned long long floors(ll a, ll b, ll c, ll n) {
  if (n <= 0) return 0;
  ll common = std::gcd(std::gcd(a, b), c);
  a /= common, b /= common, c /= common;
  ll whole = floor_of(a, b, c, 1);
  b -= whole * c;
  ll next = floor_of(a, b, c, n);
  return 1ull * whole * (n * (n + 1) / 2) + n * next - floors(a * c, -b * c, a * a * r - b * b, next);
}

int main() {
  std::scanf("%*d");
  for (ll n; std::scanf("%lld %lld", &n, &r) == 2;) {
    ll root = std::llround(std::sqrt(r));
    if (root * root == r) std::printf("%lld\n", root % 2 ? -(n % 2) : n);
    else std::printf("%lld\n", (ll)(n + 4 * floors(1, 0, 2, n) - 2 * floors(1, 0, 1, n)));
  }
}
