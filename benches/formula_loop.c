/* The loop of baseline.cpp around any formula, in C and without __int128, so that -m32 can build it.
   build: gcc -std=c11 -O2 -ffp-contract=off -DLINE='declarations; got = expression' formula_loop.c -lm
   usage: formula_loop TO       prints the number of failures from k = 1; -DSLOPE_ONE compares with k itself */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  /* floor((phi - 1) * 2^128), in two halves. */
  const uint64_t step_high = 0x9E3779B97F4A7C15, step_low = 0xF39CC0605CEDC834;
  uint64_t high = 0, low = 0;
  long long to = atoll(argv[argc - 1]), exact = 0, failures = 0, got;
  for (long long k = 1; k <= to; ++k) {
    uint64_t before = high;
    low += step_low;
    high += step_high + (low < step_low);
    exact += 1 + (high < before);
#ifdef SLOPE_ONE
    exact = k;
#endif
    LINE;
    failures += got != exact;
  }
  printf("%lld\n", failures);
}
