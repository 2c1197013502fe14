// Counts the failures of float on floor(k * phi), with one step for each float from 2^24 on.
// usage: float_loop TO     for 2^24 <= TO < 2^62; prints "too_high,too_low"
// build: g++ -O2 -ffp-contract=off float_loop.cpp
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
using u128 = unsigned __int128;

// floor(n / phi), from 128 bits of 1/phi.
static int64_t over_phi(uint64_t n) {
  return ((u128)n * 0x9E3779B97F4A7C15ull + ((u128)n * 0xF39CC0605CEDC834ull >> 64)) >> 64;
}

int main(int, char **argv) {
  const float phi = (1 + sqrtf(5)) / 2;
  int64_t to = atoll(argv[1]), high = 0, low = 0, k = 1;
  for (float x = 1; k <= to;) {
    float next = std::max(x + 1, nextafterf(x, INFINITY));
    int64_t middle = ((int64_t)x + (int64_t)next) / 2;
    int64_t end = std::min(middle + ((float)middle == x), to + 1), value = x * phi;
    high += std::clamp(over_phi(value) + 1, k, end) - k;
    low += end - std::clamp(over_phi(value + 1) + 1, k, end);
    k = end;
    x = next;
  }
  printf("%ld,%ld\n", high, low);
}
