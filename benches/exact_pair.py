"""A right solution of p2252."""

from math import isqrt

a, b = sorted(int(word) for word in input().split())
k = b - a
print(0 if a == (k + isqrt(5 * k * k)) // 2 else 1)
