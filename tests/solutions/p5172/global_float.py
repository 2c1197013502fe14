# P5172 with the root in a float.
import math
def f(a, b, c, n):
    if n == 0:
        return 0
    g = math.gcd(a, math.gcd(b, c))
    a, b, c = a // g, b // g, c // g
    k = int((a * x + b) / c)
    b -= k * c
    m = int((a * x + b) / c * n)
    return k * n * (n + 1) // 2 + n * m - f(a * c, -b * c, a * a * r - b * b, m)
for _ in range(int(input())):
    n, r = map(int, input().split())
    x = math.sqrt(r)
    if int(x) ** 2 == r:
        print(-(n % 2) if int(x) % 2 else n)
    else:
        print(n - 2 * f(1, 0, 1, n) + 4 * f(1, 0, 2, n))
