/* An exact solution, but for the fault that a test puts in with macros. */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#ifndef READ /* reads a case, and says whether there was one */
#define READ scanf("%lld %lld", &a, &b) == 2
#endif
#ifndef FIRST /* runs before anything is read */
#define FIRST
#endif
#ifndef EACH /* runs for each case */
#define EACH
#endif
#ifndef LOSES /* a <= b and k = b - a */
#define LOSES a == exact(k)
#endif
#ifndef END /* follows each answer */
#define END "\n"
#endif
#if defined NOD
#define HEAD "%*d"
const char *answers[] = {"A", "B"};
#elif defined COW
#define HEAD "%*d %*d %*d"
const char *answers[] = {"Bessie", "Farmer John"};
#else
#define HEAD " "
const char *answers[] = {"1", "0"};
#endif

long long exact(long long k) {
  __int128 square = (__int128)5 * k * k, root = sqrtl(square);
  while (root * root > square) root--;
  while ((root + 1) * (root + 1) <= square) root++;
  return (k + root) / 2;
}

int main(void) {
  long long a = 0, b = 0;
  FIRST;
  (void)!scanf(HEAD);
  while (READ) {
    long long k = a < b ? b - a : a - b;
    int was_swapped = a > b;
    if (was_swapped) a = b, b += k;
    EACH;
    printf("%s" END, answers[LOSES]);
  }
}
