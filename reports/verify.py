#!/usr/bin/env python3
"""Checks a list that `phloor scan` wrote for binary models of floor(k*phi), without trusting phloor.

    python3 verify.py f64-to-1e10.csv --to 1e10

Each row is recomputed in integers. Rows that are all true and all different are the whole list if
there are as many as floor sums count. Exits with 0 if the list is whole and true, and with 1 if not.
"""

import argparse
import csv
import sys
from fractions import Fraction
from math import ceil, floor, isqrt, lcm

PRECISIONS = {"f32": 24, "f64": 53, "f80": 64, "f128": 113}


def precision(model: str) -> int:
    return PRECISIONS.get(model) or int(model.removeprefix("mpfr:"))


def exact(k: int) -> int:
    return (k + isqrt(5 * k * k)) // 2


def rounded(n: int, bits: int) -> int:
    """n to so many significant bits, ties to even."""
    unit = 1 << max(n.bit_length() - bits, 0)
    return round(Fraction(n, unit)) * unit


def constant(bits: int) -> int:
    """phi to so many bits, in units of 2^(1 - bits)."""
    return (exact(1 << bits) + 1) // 2


def computed(k: int, bits: int) -> int:
    return rounded(rounded(k, bits) * constant(bits), bits) >> (bits - 1)


def floor_sum(slope: Fraction, offset: Fraction, ks: range) -> int:
    """The sum of floor(slope*k + offset): lattice points under a line, counted as Euclid would."""
    n, m = max(ks.stop - ks.start, 0), lcm(slope.denominator, offset.denominator)
    a, b, total = int(slope * m), int((slope * ks.start + offset) * m), 0
    while n > 0:
        total += a // m * (n * (n - 1) // 2) + b // m * n
        a, b = a % m, b % m
        (n, b), m, a = divmod(a * n + b, m), a, m
    return total


def count(bits: int, first: int, last: int) -> int:
    """How many k fail."""
    # A ratio of Fibonacci numbers past `last` has the same floors as phi.
    phi, c, k, total = Fraction(2), Fraction(constant(bits), 1 << (bits - 1)), max(first, 1), 0
    while phi.denominator <= last:
        phi = 1 + 1 / phi
    # While the product is in [2^e, 2^(e+1)) and its ulp is at most 1/2, the model is floor(k*c + ulp/2).
    # That line is less than 1 from k*phi, so on each side of their crossing all errors are 1, or all -1.
    for e in range(bits - 1):
        half_ulp, stop = Fraction(1 << e, 1 << bits), min(ceil((2 << e) / c), last + 1)
        if k < stop:
            crossing = min(max(floor(half_ulp / (phi - c)) + 1, k), stop) if phi > c else stop
            for ks in range(k, crossing), range(crossing, stop):
                total += abs(floor_sum(c, half_ulp, ks) - floor_sum(phi, Fraction(0), ks))
            k = stop
    # Beyond that most k fail, so visiting them costs about as much as reading their rows.
    return total + sum(computed(n, bits) != exact(n) for n in range(k, last + 1))


def verify(path: str, first: int, last: int, models: list[str]) -> None:
    rows, latest = dict.fromkeys(models, 0), dict[str, int]()
    with open(path, newline="", encoding="utf-8-sig") as file:
        reader = csv.reader(file)
        if next(reader, None) != ["k", "model", "exact", "computed", "error"]:
            raise ValueError("the header is not that of `phloor scan`: give the file as it was written")
        for row in filter(None, reader):
            if len(row) != 5 or not row[0].isdecimal():
                raise ValueError(f"line {reader.line_num} is not as `phloor scan` writes it")
            k, model = int(row[0]), row[1]
            if not latest.get(model, first - 1) < k <= last:
                raise ValueError(f"line {reader.line_num} is repeated, out of order or out of range")
            truth, value = exact(k), computed(k, precision(model))
            if value == truth or row[2:] != [str(truth), str(value), str(value - truth)]:
                raise ValueError(f"line {reader.line_num} is no failure: exact is {truth}, and {model} gives {value}")
            rows[model], latest[model] = rows.get(model, 0) + 1, k
    if not rows:
        raise ValueError("there are no rows: name the models with --model")
    for model, listed in rows.items():
        failures = count(precision(model), first, last)
        if listed != failures:
            raise ValueError(f"{model} has {listed} rows, but {failures} failures")
        print(f"{model}: all {failures} failures for {first} <= k <= {last} are listed, and nothing else")


def whole(text: str) -> int:
    if Fraction(text).denominator != 1 or Fraction(text) < 0:
        raise ValueError(text)
    return int(Fraction(text))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--from", dest="first", type=whole, default=1, metavar="K")
    parser.add_argument("--to", dest="last", type=whole, required=True, metavar="K")
    parser.add_argument("--model", default="", help="models that must be listed whole, even if they have no row")
    given = parser.parse_args()
    try:
        verify(given.file, given.first, given.last, [model for model in given.model.split(",") if model])
    except (OSError, ValueError) as error:
        sys.exit(f"{given.file}: {error}")
