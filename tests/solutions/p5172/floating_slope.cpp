// P5172 with the slope itself passed down the recursion, and macros for the types.
#include <iostream>
#include <cmath>
#define ll long long
#define ld long double
using namespace std;
ll solve(ld x, ll n) {
    if (n == 0) return 0;
    ll k = x;
    x -= k;
    ll m = x * n;
    return k * n * (n + 1) / 2 + n * m - solve(1.0 / x, m);
}
int main() {
    ios::sync_with_stdio(false);
    int T; cin >> T;
    while (T--) {
        ll n, r; cin >> n >> r;
        ld x = pow(r, 0.5);
        if (x == (ll)x) cout << ((ll)x & 1 ? -(n & 1) : n) << '\n';
        else cout << n - 2 * solve(x, n) + 4 * solve(x / 2, n) << '\n';
    }
}
