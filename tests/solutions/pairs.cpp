// Pairs until the end of the input. The test chooses the arithmetic: -DFLOOR='an expression in k'.
#include <cmath>
#include <cstdio>
#include <utility>
#ifndef SPECIAL_CASE
#define SPECIAL_CASE false
#endif
int main() {
  long long a, b;
  while (std::scanf("%lld %lld", &a, &b) == 2) {
    if (a > b) std::swap(a, b);
    long long k = b - a;
    std::puts(SPECIAL_CASE || a == (long long)(FLOOR) ? "0" : "1");
  }
}
