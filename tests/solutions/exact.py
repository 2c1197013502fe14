"""An exact solution of any problem: exact.py NUMBERS_BEFORE_THE_CASES NUMBERS_IN_A_CASE WIN LOSE"""
import sys
from math import isqrt

head, width = int(sys.argv[1]), int(sys.argv[2])
numbers = [int(word) for word in sys.stdin.read().split()][head:]
for at in range(0, len(numbers), width):
    a, b, m = (numbers[at:at + width] + [0])[:3]
    n, rest = divmod(abs(a - b), m + 1)
    floor = (n * (1 - m) + isqrt(n * n * (m * m + 2 * m + 5))) // 2
    print(sys.argv[4] if rest == 0 and floor == min(a, b) else sys.argv[3])
