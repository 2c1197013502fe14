#!/usr/bin/env bash
# usage: smoke.sh PHLOOR.EXE PHLOOR
# Runs the Windows build under Wine, and compares what it writes with what the native build does.
set -euo pipefail

tests=$(cd "$(dirname "$0")/.." && pwd) exe=$1 native=$2
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT
cd "$work"
cp "$exe" phloor.exe
x86_64-w64-mingw32-gcc -shared "$tests/windows/random.c" -o bcryptprimitives.dll
wineboot --init >/dev/null 2>&1

# expect STATUS TEXT ARGUMENT...: phloor.exe must exit with that status, and print that text.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  wine phloor.exe "$@" >out 2>&1 </dev/null || status=$?
  if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" out; then
    echo "FAILED: phloor.exe $* exited with $status, and printed:"
    cat out
    exit 1
  fi
  echo "ok: phloor.exe $*"
}

# alike TEXT ARGUMENT...: both builds must write the same bytes to the place that is given last.
alike() {
  local text=$1
  shift
  expect 0 "$text" "$@" windows
  "$native" "$@" linux >/dev/null 2>&1
  diff -r windows linux
  rm -r linux
  mv windows "$1"
}

alike "8881 failures" scan --to 1e10 -o
mv scan phi.csv
alike "complete" scan --slope 'log10(2)' --model f32,f128,dec:3 --formula '(k*78913)>>18' --from -1e5 --to 1e5 -o
alike "Wrote" report --out
alike "Wrote" hack poj1067 --out
wine phloor.exe scan --to 1e10 2>/dev/null | cmp - phi.csv
expect 0 "8881 failures" scan --to 1e10 -o phi.csv
expect 0 "8881 failures" scan --to 1e10 -o NUL
expect 1 "n*29//100" check 'int(n*0.29)' --lang python
expect 0 "every answer exact" audit poj1067 hack --strict
expect 2 '--formula "k*sqrt(k) / sqrt(k)*1.618" ' scan --to 1e9 --formula 'k*sqrt(k) / sqrt(k)*1.618' --max-size 1kB -o cut.csv

build() { x86_64-w64-mingw32-g++ -O2 -static "-DFLOOR=$2" "$tests/solutions/pairs.cpp" -o "$1"; }
build right.exe 'k*((1+sqrtl(5))/2)'
build wrong.exe 'k*(1+sqrt(5))/2'
build loops.exe '({ for (volatile int i = 1; i;); 0; })'
expect 0 "AC" judge poj1067 -- ./right.exe
expect 1 "165580140 267914295" judge poj1067 -- ./wrong.exe
expect 1 "TLE" judge poj1067 --time-limit 0.5 -- ./loops.exe
if wine tasklist | grep -i loops.exe; then
  echo "FAILED: the program that loops is still running"
  exit 1
fi
echo "The smoke test passed."
