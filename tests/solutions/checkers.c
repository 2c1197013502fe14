/* Cow Checkers in floating point. The test chooses -DROOT=sqrt or -DROOT=sqrtl. */
#include <math.h>
#include <stdio.h>
int main(void) {
  int t, x, y;
  if (scanf("%*d %*d %d", &t) != 1) return 1;
  while (t-- && scanf("%d %d", &x, &y) == 2) {
    int low = x < y ? x : y, k = x + y - 2 * low;
    puts(low == (int)(k * ((1 + ROOT(5)) / 2)) ? "Farmer John" : "Bessie");
  }
}
