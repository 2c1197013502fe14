#!/usr/bin/env python3
"""Checks phloor's results for floor(k*slope) without trusting phloor.

    python3 verify.py failures.csv --to 1e10        a list from `phloor scan`
    python3 verify.py counts.csv --slope 'sqrt(7)'  the CSV of `phloor count`, or a report's decades.csv
    python3 verify.py precision.csv                 a report's first failure for each precision

Each row of a list is recomputed in integers. The failures in a range are counted with floor sums, and
a list is complete if it has that many rows. With --to, counts must be complete too: no failure of the
range may lie between their rows. This works for the binary models (f16, bf16, f32, f64, f80, f128 and
mpfr:P) in every rounding direction, up to |k| = 2^(p+8) for a precision of p bits.

The exit status is 0 if the file is true and complete, 1 if it is false, and 2 if it cannot be checked.
"""

from __future__ import annotations

import argparse
import ast
import csv
import operator
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import ceil, floor, isqrt, lcm

# The precision of each named format, and the e for which it overflows at 2^e.
FORMATS = dict(f16=(11, 16), bf16=(8, 128), f32=(24, 128), f64=(53, 1024), f80=(64, 16384), f128=(113, 16384))
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
LIST = ["k", "model", "exact", "computed", "error"]
COUNTS = ["model", "from", "to", "failures", "too_high", "too_low", "undefined", "first_k"]
PRECISIONS = ["model", "bits", "first_k"]
# What a column may hold in place of a whole number, as the end of a regular expression.
OTHERWISE = {"computed": "|undefined", "error": "|", "first_k": "|"}


class CannotCheck(Exception):
    """The input is beyond this script, so it is neither confirmed nor refuted."""


# 1. The exact value


def enclose(text: str, bits: int) -> tuple[Fraction, Fraction]:
    """Returns a lower and an upper bound on a constant. Only square roots are inexact, by at most 2^-bits."""
    source = re.sub(r"wythoff:(.+)", r"(1-(\1)+sqrt(((\1)+1)^2+4))/2", text.strip().lower())
    source = re.sub("phi|φ", "((1+sqrt(5))/2)", source).replace("^", "**")

    def root(x: Fraction, upward: bool) -> Fraction:
        square = x.numerator * x.denominator << 2 * bits
        return Fraction(isqrt(square) + (upward and isqrt(square) ** 2 != square), x.denominator << bits)

    def bounds(node: ast.expr) -> tuple[Fraction, Fraction]:
        ends = []
        if isinstance(node, ast.Constant):
            ends = [Fraction(source[node.col_offset : node.end_col_offset].replace("_", ""))]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            ends = [-x for x in bounds(node.operand)]
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "sqrt" and len(node.args) == 1:
            low, high = bounds(node.args[0])
            ends = [root(low, False), root(high, True)]
        elif isinstance(node, ast.BinOp):
            left, right = bounds(node.left), bounds(node.right)
            if isinstance(node.op, ast.Pow) and left[0] > 0 and right[0] == right[1] == floor(right[0]):
                ends = [x ** floor(right[0]) for x in left]
            elif not (isinstance(node.op, ast.Div) and right[0] <= 0 <= right[1]):
                ends = [OPERATORS[type(node.op)](x, y) for x in left for y in right]
        return min(ends), max(ends)  # With no ends, this raises ValueError.

    try:
        return bounds(ast.parse(source, mode="eval").body)
    except (KeyError, SyntaxError, ValueError):
        raise CannotCheck(f"{text!r} is not a real number made of digits, phi, sqrt, + - * / and ^") from None


def floor_sum(rise: Fraction, start: Fraction, n: int) -> int:
    """Returns the sum of floor(rise*t + start) for 0 <= t < n, in as few steps as Euclid's algorithm takes."""
    m = lcm(rise.denominator, start.denominator)
    a, b, total = int(rise * m), int(start * m), 0
    while n > 0:
        total += a // m * (n * (n - 1) // 2) + b // m * n
        a, b = a % m, b % m
        (n, b), m, a = divmod(a * n + b, m), a, m
    return total


# 2. The computed value


def to_multiple(x: Fraction | int, unit: Fraction | int, direction: str) -> int:
    """Rounds x to a multiple of the unit, and returns how many units that is."""
    units, rest = divmod(x, unit)
    if direction == "nearest":
        return units + (2 * rest > unit or (2 * rest == unit and units % 2 == 1))
    return units + (rest > 0 and (direction == "up" or (direction == "zero" and x < 0)))


class Model:
    """floor(R(R(k) * R(slope))) for |k| <= reach, where R rounds to the model's precision in its direction."""

    def __init__(self, name: str, slope: str, reach: int) -> None:
        parts = re.fullmatch(r"(?:(\w+)|mpfr:([2-9]|[1-9]\d+))(?::(up|down|zero)(:literal)?)?", name)
        if not parts or not (parts[1] in FORMATS or parts[2]):
            raise CannotCheck(f"the model {name} is not one of {', '.join(FORMATS)} and mpfr:P")
        self.bits, self.top = FORMATS.get(parts[1]) or (int(parts[2]), sys.maxsize)
        self.direction = parts[3] or "nearest"
        # If two bounds have the same floor sum, every slope between them has the same floor at every k.
        for extra in 64, 1024, 16384:
            low, high = enclose(slope, self.bits + 2 * reach.bit_length() + extra)
            stored = {self.store(x, "nearest" if parts[4] else self.direction) for x in (low, high)}
            if low > 0 and len(stored) == 1 and floor_sum(low, low, reach) == floor_sum(high, high, reach):
                self.slope, self.constant = (low + high) / 2, stored.pop()
                return
        raise CannotCheck(f"the slope {slope} is not positive, or is a fraction that is not written as one")

    def store(self, x: Fraction, direction: str) -> Fraction | None:
        """Rounds the slope, which may be subnormal. None stands for infinity, here and below."""
        exponent = x.numerator.bit_length() - x.denominator.bit_length()
        exponent -= x < Fraction(2) ** exponent
        ulp = Fraction(2) ** (min(max(exponent, 2 - self.top), self.top - 1) + 1 - self.bits)
        units = to_multiple(x, ulp, direction)
        if units >> self.bits and exponent + 1 >= self.top:
            return ulp * (2**self.bits - 1) if direction in ("down", "zero") else None
        return ulp * units

    def ulp(self, n: int) -> int:
        return 1 << max(n.bit_length() - self.bits, 0)

    def round(self, n: int, scale: int = 1) -> int | None:
        """Rounds n/scale, where the scale is a power of two, and returns the new numerator."""
        rounded = to_multiple(n, self.ulp(n), self.direction) * self.ulp(n)
        if rounded.bit_length() - scale.bit_length() < self.top:
            return rounded
        largest = (2**self.bits - 1) * scale << self.top - self.bits
        stops = self.direction in ("zero", "down" if n > 0 else "up")
        return (largest if n > 0 else -largest) if stops else None

    def product(self, k: int) -> int | None:
        """Returns the product before it is rounded, times the denominator of the constant."""
        factor = self.round(k)
        return None if factor is None or self.constant is None else factor * self.constant.numerator

    def computed(self, k: int) -> int | None:
        product, scale = self.product(k), (self.constant or 1).denominator
        rounded = None if product is None else self.round(product, scale)
        return None if rounded is None else rounded // scale

    def exact(self, k: int) -> int:
        return k * self.slope.numerator // self.slope.denominator


# 3. Counting the failures


def pieces(model: Model, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Splits a range where k changes its sign, k or the product passes a power of two, or overflow begins."""

    def kind(k: int) -> tuple[bool, int, int, bool]:
        return k < 0, k.bit_length(), (model.product(k) or 0).bit_length(), model.computed(k) is None

    while first <= last:
        wanted, low, high = kind(first), first, min(last, first + abs(first))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if kind(middle) == wanted else (low, middle - 1)
        yield first, low
        first = low + 1


def between(lower: tuple[Fraction, Fraction], upper: tuple[Fraction, Fraction], n: int) -> int:
    """Counts the lattice points (t, j) with 0 <= t < n and lower(t) < j <= upper(t). A line is (rise, start)."""
    rise, gap, first = upper[0] - lower[0], upper[1] - lower[1], 0
    if rise > 0:
        first = max(0, ceil(-gap / rise))
    elif rise < 0:
        n = min(n, floor(-gap / rise) + 1)
    elif gap < 0:
        return 0
    below, above = (floor_sum(a, a * first + b, n - first) for a, b in (lower, upper))
    return above - below


def count_progression(model: Model, k: int, step: int, n: int) -> Counter[str]:
    """Counts the failures at k + step*t for 0 <= t < n, where R(k) and the product x are linear in t.

    The result is v exactly when v - slack(v) <= x < w - slack(w), where w is the next possible result.
    It is too high if v > slope*k, and too low if v <= slope*k - 1. All of these are lines in t, and
    slack(v) has a period, so the failures are the lattice points (t, v) between some lines.
    """
    constant, product = model.constant or Fraction(0), model.product(k) or 0
    scale, ulp = constant.denominator, model.ulp(product)

    def slack(v: int) -> Fraction:
        is_upward = model.direction == "up" or (model.direction == "zero" and k < 0)
        if model.direction == "nearest":
            return Fraction((ulp - v * scale // ulp % 2) // 2, scale)  # A tie goes to the even neighbour.
        return Fraction(ulp - 1 if is_upward else 0, scale)

    spacing, period = max(ulp // scale, 1), max(2 * ulp // scale, 1)
    found = Counter[str]()
    for v in range(0, period, spacing):
        exact = model.slope * step / period, (model.slope * k - v) / period
        exact_less_1 = exact[0], exact[1] - Fraction(1, period)
        for sign, shift in (1, slack(v)), (-1, slack(v + spacing) - spacing):
            x = constant * step / period, (Fraction(product, scale) + shift - v) / period
            found["too_high"] += sign * between(exact, x, n)
            found["too_low"] -= sign * between(x, exact_less_1, n)
    return found


def count(model: Model, first: int, last: int, visits: int = 10**6) -> Counter[str]:
    """Counts the failures in a range by their kind. Where floor sums do not reach, it visits so many k."""
    found = Counter[str]()
    for low, high in pieces(model, first, last):
        n, value = high - low + 1, model.computed(low)
        if value is None:
            found["undefined"] += n
        elif value == model.computed(high):
            found["too_high"] += min(max(ceil(value / model.slope) - low, 0), n)
            found["too_low"] += min(max(high + 1 - ceil((value + 1) / model.slope), 0), n)
        elif model.ulp(low) <= 2**8:
            # Above 2^p, k itself is rounded, and its error repeats after two ulps.
            step = 1 if model.ulp(low) == 1 else 2 * model.ulp(low)
            for k in range(low, min(low + step, high + 1)):
                found.update(count_progression(model, k, step, (high - k) // step + 1))
        elif (visits := visits - n) >= 0:
            errors = ((model.computed(k) or 0) - model.exact(k) for k in range(low, high + 1))
            found.update("too_high" if error > 0 else "too_low" for error in errors if error)
        else:
            raise CannotCheck(f"floor sums count {model.bits}-bit models only up to |k| = 2^{model.bits + 8}")
    return found


def fails_somewhere(model: Model, first: int, last: int) -> bool:
    return any(any(count(model, low, high).values()) for low, high in pieces(model, first, last))


# 4. Checking a file


def failures(n: int) -> str:
    return f"{n} failure{'' if n == 1 else 's'}"


class Verifier:
    def __init__(self, given: argparse.Namespace) -> None:
        self.given = given
        self.confirmed: list[str] = []
        self.faults: list[str] = []
        self.unchecked: list[str] = []
        self.skipped = 0
        # For negative k and for the rest: the rows that look as if they were made with this slope, less the others.
        self.fits = Counter[bool]()

    @contextmanager
    def trying(self, part: str) -> Iterator[None]:
        """Notes a part that cannot be checked, and goes on with the next."""
        try:
            yield
        except CannotCheck as reason:
            self.unchecked.append(f"{part}: {reason}")

    def check_list(self, rows: Iterator[tuple[int, dict[str, str]]]) -> None:
        first, last = 1 if self.given.first is None else self.given.first, self.given.last
        if last is None or last < first:
            raise CannotCheck("a list does not record its range, so give --to, and any --from, as you did to scan")
        models: dict[str, Model | None] = {}
        listed, latest = Counter[str](), dict[str, int]()

        def model_of(name: str) -> Model | None:
            if name not in models:
                models[name] = None
                with self.trying(f"the rows of {name}"):
                    models[name] = Model(name, self.given.slope, max(-first, last))
            return models[name]

        for name in self.given.model + self.given.only:
            model_of(name)
        for line, row in rows:
            k, name = int(row["k"]), row["model"]
            if k < first and self.given.first is None:
                raise CannotCheck(f"line {line} has k = {k}, so give --from as you did to scan")
            if not latest.get(name, first - 1) < k <= last:
                self.faults.append(f"line {line} is repeated, out of order, or outside {first} <= k <= {last}")
            elif model := model_of(name):
                exact, value = model.exact(k), model.computed(k)
                due = [str(exact), *(["undefined", ""] if value is None else [str(value), str(value - exact)])]
                claimed = [row["exact"], row["computed"], row["error"]]
                self.fits[k < 0] += 1 if value != exact and (claimed[0] == due[0] or claimed[1] == due[1]) else -1
                if value == exact or claimed != due:
                    fault = "is no failure" if value == exact else "is wrong"
                    self.faults.append(f"line {line} {fault}: the exact value is {exact}, and {name} gives {due[1]}")
                listed[name], latest[name] = listed[name] + 1, k
        if not models:
            raise CannotCheck("there are no rows, so name the models with --model")
        for name, model in models.items():
            with self.trying(f"that the rows of {name} are complete"):
                if model and not self.faults:
                    total = sum(count(model, first, last, 10**6 + 2 * listed[name]).values())
                    if total != listed[name]:
                        self.faults.append(f"{name} has {listed[name]} rows, but {failures(total)} in the range")
                    self.confirmed.append(f"{name}: the list has all {failures(total)} for {first} <= k <= {last}")

    def check_counts(self, rows: Iterator[tuple[int, dict[str, str]]]) -> None:
        start, end = self.given.first, self.given.last
        covered: dict[str, list[tuple[int, int]]] = {name: [] for name in self.given.model + self.given.only}
        for line, row in rows:
            if "bits" in row:  # phloor searches each precision up to its first failure, or else to 10^1000.
                row |= {"from": "1", "to": row["first_k"] or str(10**1000)}
                covered.clear()
            first, last = int(row["from"]), int(row["to"])
            if (start is not None and last < start) or (end is not None and first > end):
                self.skipped += 1
                continue
            with self.trying(f"line {line}"):
                self.check_count(line, row, first, last)
                if "bits" not in row:
                    covered.setdefault(row["model"], []).append((first, last))
        # With --to, the rows must account for every failure in the range, and for each only once.
        for name, ranges in covered.items() if end is not None and not self.unchecked else ():
            with self.trying(f"that the rows of {name} are complete"):
                first = k = min(ranges, default=(1, 1))[0] if start is None else start
                model = Model(name, self.given.slope, max(-first, end))
                for index, (low, high) in enumerate([*sorted(ranges), (end + 1, end)]):
                    if 0 < index < len(ranges) and low < k:
                        self.faults.append(f"two rows of {name} count k = {low}")
                    if fails_somewhere(model, k, low - 1):
                        self.faults.append(f"{name} has failures for {k} <= k <= {low - 1}, and no row counts them")
                    k = high + 1
                self.confirmed.append(f"{name}: the rows count every failure for {first} <= k <= {end}")

    def check_count(self, line: int, row: dict[str, str], first: int, last: int) -> None:
        name = row["model"]
        model = Model(name, self.given.slope, max(-first, last))
        k = int(row["first_k"] or last + 1)
        fails = first <= k <= last and model.computed(k) != model.exact(k)
        is_first = fails == bool(row["first_k"]) and not fails_somewhere(model, first, min(k - 1, last))
        if "bits" in row:
            found, columns = Counter(bits=model.bits), ["bits"]
            claim = f"the first failure is at k = {k}" if fails else "there is no failure up to 10^1000"
        else:
            found, columns = count(model, first, last), COUNTS[3:7]
            found["failures"] = sum(found.values())
            claim = f"{failures(found['failures'])} for {first} <= k <= {last}"
        wrong = [f"{column} should be {found[column]}" for column in columns if int(row[column]) != found[column]]
        wrong += [] if is_first else ["first_k is not the first failure"]
        if wrong or fails:
            agrees = any(int(row[column]) == found[column] > 1 for column in columns if column != "bits")
            self.fits[first < 0] += 1 if not wrong or agrees or (is_first and first < k <= last) else -1
        if wrong:
            self.faults.append(f"line {line} is wrong: for {name}, {', and '.join(wrong)}")
        self.confirmed.append(f"{name}: {claim}")

    def check_file(self) -> None:
        enclose(self.given.slope, 64)
        if None not in (self.given.first, self.given.last) and self.given.first > self.given.last:
            raise CannotCheck("--from is larger than --to")
        with open(self.given.file, newline="", encoding="utf-8-sig") as file:
            start = file.readline()
            header = [name.strip(' "\r\n').lower() for name in re.split("[,;\t]", start)]
            reader = csv.reader(file, delimiter=max(",;\t", key=start.count), skipinitialspace=True)
            columns = next((kind for kind in (LIST, COUNTS, PRECISIONS) if set(kind) <= set(header)), [])
            if not columns:
                raise CannotCheck(f"its first line is not the header of scan ({','.join(LIST)}) or of count's CSV")

            def rows() -> Iterator[tuple[int, dict[str, str]]]:
                for cells in filter(lambda cells: "".join(cells).strip(), reader):
                    if len(cells) != len(header):
                        raise ValueError(f"it has {len(cells)} fields, and the header has {len(header)}")
                    row = {column: cells[header.index(column)].strip() for column in columns}
                    for column, text in row.items():
                        if column != "model" and not re.fullmatch(r"-?\d+" + OTHERWISE.get(column, ""), text):
                            raise ValueError(
                                f"{column} is {text!r}, not a whole number, as if a spreadsheet changed it"
                            )
                    if not self.given.only or row["model"] in self.given.only:
                        yield reader.line_num + 1, row

            try:
                (self.check_list if columns == LIST else self.check_counts)(rows())
            except ValueError as error:
                raise CannotCheck(f"line {reader.line_num + 1} is not as phloor writes it: {error}") from None

    def run(self) -> int:
        """Prints the verdict, and returns the exit status."""
        path, target = self.given.file, f"the slope {self.given.slope}"
        try:
            self.check_file()
        except (CannotCheck, OSError, UnicodeError, csv.Error) as reason:
            self.unchecked.append(f"the file: {reason}")
        if min(self.fits.values(), default=0) < 0:
            advice = "If they are for another slope, give it with --slope. Only floor(k*slope) can be checked."
            print(f"{path}: cannot check rows that do not fit {target}. {advice}", file=sys.stderr)
            return 2
        if self.faults:
            print(f"{path} is false for {target} (see --slope): {self.faults[0]}.", file=sys.stderr)
            return 1
        for claim in self.confirmed:
            print(f"Confirmed for {claim}.")
        if self.skipped:
            print(f"Rows that lie outside --from and --to were skipped: {self.skipped}.")
        for part in self.unchecked or ([] if self.confirmed else ["the file: it has no row to check"]):
            print(f"{path}: cannot check {part}.", file=sys.stderr)
        return 0 if self.confirmed and not self.unchecked else 2


def whole(text: str) -> int:
    try:
        low, high = enclose(re.sub(r",(?=\d{3}(,|$))", "", text), 64)
        if low == high == floor(low):
            return floor(low)
    except CannotCheck:
        pass
    raise argparse.ArgumentTypeError(f"{text.strip()!r} is not a whole number such as 1000, 1e10 or 2^53")


def names(text: str) -> list[str]:
    return text.lower().split(",")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("file")
    add("--slope", default="phi", metavar="S", help="phi (the default), or a constant such as 0.7, 1/3 or sqrt(7)")
    add("--from", dest="first", type=whole, metavar="K", help="where the range starts (1 by default)")
    add("--to", dest="last", type=whole, metavar="K", help="where it ends; counts must then cover the range")
    add("--model", type=names, default=[], metavar="M,M", help="models to check even if they have no row")
    add("--only", type=names, default=[], metavar="M,M", help="check these models, and skip the rows of all others")
    # The added space keeps argparse from taking a negative number such as -1e4 for an option.
    sys.exit(Verifier(parser.parse_args([re.sub(r"^(?=-\d)", " ", word) for word in sys.argv[1:]])).run())
