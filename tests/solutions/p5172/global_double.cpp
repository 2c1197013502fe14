// P5172 with `int` defined as `long long`, and the root in a global double.
#include<bits/stdc++.h>
#define int long long
using namespace std;
int T,n,r;
double t;
inline int read(){int x=0;char c=getchar();while(!isdigit(c))c=getchar();while(isdigit(c))x=x*10+c-48,c=getchar();return x;}
int f(int a,int b,int c,int n){
	if(!n) return 0;
	int g=__gcd(a,__gcd(b,c)); a/=g;b/=g;c/=g;
	int k=(a*t+b)/c;
	if(k==0){
		int m=(a*t+b)/c*n;
		return m*n-f(a*c,-b*c,a*a*r-b*b,m);
	}
	return k*(n*(n+1)/2)+f(a,b-c*k,c,n);
}
signed main(){
	T=read();
	while(T--){
		n=read(),r=read();
		t=sqrt(r);
		int q=t;
		if(q*q==r){ if(q&1) cout<<-(n&1)<<endl; else cout<<n<<endl; }
		else cout<<n-2*f(1,0,1,n)+4*f(1,0,2,n)<<endl;
	}
	return 0;
}
