// Slime and Stones with both slopes in double, and both piles checked.
#include <cmath>
#include <cstdio>
#include <utility>
int main() {
  long long a, b, m;
  std::scanf("%*d");
  while (std::scanf("%lld %lld %lld", &a, &b, &m) == 3) {
    if (a > b) std::swap(a, b);
    double root = std::sqrt(m * m + 2 * m + 5), alpha = (1 - m + root) / 2, beta = (3 + m + root) / 2;
    long long n = (b - a) / (m + 1);
    std::puts((long long)(n * alpha) == a && (long long)(n * beta) == b ? "0" : "1");
  }
}
