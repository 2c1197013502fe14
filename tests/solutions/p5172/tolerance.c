// P5172 in C, with the root taken anew each time and a tolerance before each floor.
#include <stdio.h>
#include <math.h>
long long r;
long long gcd(long long a, long long b) { return b ? gcd(b, a % b) : a; }
long long sum(long long a, long long b, long long c, long long n) {
    if (!n) return 0;
    long long g = gcd(a, gcd(b, c));
    a /= g, b /= g, c /= g;
    long long k = floor(1.0 * a / c * sqrt(r) + 1.0 * b / c + 1e-12);
    b -= k * c;
    long long m = floor((1.0 * a / c * sqrt(r) + 1.0 * b / c) * n + 1e-12);
    return k * n * (n + 1) / 2 + n * m - sum(a * c, -b * c, a * a * r - b * b, m);
}
int main() {
    int t; long long n;
    for (scanf("%d", &t); t--;) {
        scanf("%lld%lld", &n, &r);
        int s = sqrt(r);
        if (s * s == r) printf("%lld\n", s & 1 ? -(n & 1) : n);
        else printf("%lld\n", n - 2 * sum(1, 0, 1, n) + 4 * sum(1, 0, 2, n));
    }
}
