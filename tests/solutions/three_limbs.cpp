// 51Nod 1185 with phi to 27 decimals, multiplied in limbs of nine digits.
#include <cstdio>
#include <utility>
int main() {
  const long long base = 1000000000, limb[] = {618033988, 749894848, 204586834};
  long long a, b;
  std::scanf("%*d");
  while (std::scanf("%lld %lld", &a, &b) == 2) {
    if (a > b) std::swap(a, b);
    long long k = b - a, high = k / base, low = k % base;
    long long carry = low * limb[2] / base;
    carry = (carry + high * limb[2] + low * limb[1]) / base;
    carry = (carry + high * limb[1] + low * limb[0]) / base;
    std::puts(a == k + high * limb[0] + carry ? "B" : "A");
  }
}
