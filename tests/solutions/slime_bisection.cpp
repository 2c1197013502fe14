// Slime and Stones with the slope found by bisection, and a binary search for the pair.
#include <cmath>
#include <cstdio>
#include <utility>
int main() {
  long long a, b, m;
  std::scanf("%*d");
  while (std::scanf("%lld %lld %lld", &a, &b, &m) == 3) {
    if (a > b) std::swap(a, b);
    double lo = 1, hi = 2, alpha;
    for (;;) {
      alpha = (lo + hi) / 2;
      double excess = 1 / alpha + 1 / (alpha + (m + 1)) - 1;
      if (std::fabs(excess) <= 1e-12) break;
      (excess > 0 ? lo : hi) = alpha;
    }
    long long n = 0, top = a;
    while (n < top) {
      long long middle = (n + top) / 2;
      if ((long long)(middle * alpha) < a) n = middle + 1; else top = middle;
    }
    std::puts((long long)(n * alpha) == a && a + n * (m + 1) == b ? "0" : "1");
  }
}
