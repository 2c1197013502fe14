// P5172 with a typedef for long double, and calls of floor.
#include <cstdio>
#include <cmath>
#include <algorithm>
using namespace std;
typedef long long LL;
typedef long double db;
#define rep(i,a,b) for(register int i=a;i<=b;++i)
const db eps = 1e-9;
LL r; db x;
LL gcd(LL a, LL b) { return b ? gcd(b, a % b) : a; }
LL calc(LL n, LL a, LL b, LL c) {
    if (n <= 0) return 0;
    LL g = gcd(gcd(a, b), c);
    a /= g; b /= g; c /= g;
    db k = (a * x + b) / c;
    LL w = (LL)floor(k);
    k -= w; b -= w * c;
    LL m = (LL)floor(k * n);
    return n * (n + 1) / 2 * w + n * m - calc(m, a * c, -b * c, a * a * r - b * b);
}
int main() {
    int T; scanf("%d", &T);
    rep(cas, 1, T) {
        LL n; scanf("%lld%lld", &n, &r);
        x = sqrt((db)r);
        if (fabs(x - floor(x)) < eps) printf("%lld\n", (LL)x % 2 ? -(n & 1) : n);
        else printf("%lld\n", n + 4 * calc(n, 1, 0, 2) - 2 * calc(n, 1, 0, 1));
    }
}
