//! The cases that `problems` proves least, against compiled programs that try every smaller case.

use crate::common::*;
use serde_json::Value;
use std::fs;
use tempfile::tempdir;

/// Prints the first case that a program gets wrong, trying them from small to large.
const VISITS: &str = r#"
#include <cmath>
#include <cstdio>
#include <numeric>
#include <set>
#include <vector>
using L = long long;

// The closed form in float, against a table of the losing positions that is built from the rules of the game.
// For each b, m and k, only two values of a can be losing or be taken for losing.
void game(L least, L m0, L m1, bool whole, bool both) {
  const L most = 50000;
  std::vector<std::vector<L>> partner(m1 + 1, std::vector<L>(most + 1, -1));
  for (L m = m0; m <= m1; m++)
    for (L a = 0, k = 0; a + k * (m + 1) <= most; a++)
      if (partner[m][a] < 0) partner[m][a + k++ * (m + 1)] = a;
  for (L b = least; b <= most; b++) {
    std::set<std::pair<L, L>> wrong;
    for (L m = m0; m <= m1; m++) {
      float s = std::sqrt((float)((m + 1) * (m + 1) + 4)), alpha = (1 - m + s) / 2, beta = (m + 3 + s) / 2;
      for (L k = 0; k * (m + 1) <= b; k++)
        for (L a : {b - k * (m + 1), (L)(k * alpha)}) {
          L rest = b - a - k * (m + 1);
          if (a < least || rest < 0 || rest > m) continue;
          bool says = (!whole || rest == 0) && a == (L)(k * alpha) && (!both || b == (L)(k * beta));
          if (says != (partner[m][b] == a)) wrong.insert({a, m});
        }
    }
    for (auto [a, m] : wrong) return (void)printf("%lld %lld %lld\n", a, b, m);
  }
}

L root(L x) { L r = sqrtl(x); return r - (r * r > x); }

// The sum of floor(i*(a*sqrt(d) + b)/c), by Euclid's recursion in float.
L euclid(L n, L a, L b, L c, L d) {
  if (n == 0) return 0;
  float x = std::sqrt((float)d);
  L whole = (a * x + b) / c;
  b -= whole * c;
  L next = (a * x + b) / c * n, norm = a * a * d - b * b, g = std::gcd(std::gcd(a, b) * c, norm);
  return whole * n * (n + 1) / 2 + n * next - euclid(next, a * c / g, -b * c / g, norm / g, d);
}

L beatty(L n, float slope, L gap) {
  if (n == 0) return 0;
  L top = n * slope, m = top - n;
  return top * (top + 1) / 2 - gap * m * (m + 1) / 2 - beatty(m, slope, gap);
}

// Every n for the slope (b + sqrt(d))/c, against the sum taken term by term.
template <class Says> void sums(L b, L c, L d, bool signs, Says says) {
  for (L n = 1, sum = 0; n <= 30000000; n++) {
    L floor = (b * n + root(d * n * n)) / c;
    sum += signs ? 1 - floor % 2 * 2 : floor;
    if (says(n) != sum) return (void)printf("%lld\n", n);
  }
}

// Every n and every r up to 60.
template <class Says> void roots(Says says) {
  L sum[61] = {};
  for (L n = 1; n <= 1000000; n++)
    for (L r = 1; r <= 60; r++)
      if (!says(n, r, sum[r] += root(r * n * n))) return (void)printf("%lld %lld\n", n, r);
}
"#;

#[test]
fn proved_cases_are_the_first_that_compiled_programs_get_wrong() {
    let mut rows: Vec<(String, &str, String)> = Vec::new();
    for (least, m0, m1) in [(0, 0, 3), (1, 2, 9), (700, 1, 2), (1, 30, 45), (5000, 0, 1)] {
        let keys = format!(
            "win = 1\nlose = 0\nmin_pile = {least}\nmax_pile = 1e9\nmin_slack = {m0}\nmax_slack = {m1}"
        );
        for (name, flags) in [
            ("closed-form:f32", "true, false"),
            ("both-piles:f32", "true, true"),
            ("both-piles-only:f32", "false, true"),
        ] {
            rows.push((
                keys.clone(),
                name,
                format!("game({least}, {m0}, {m1}, {flags})"),
            ));
        }
    }
    for (series, [b, c, d], name, says) in [
        (
            "floor",
            [1, 2, 5],
            "f32",
            "beatty(n, (1 + sqrtf(5)) / 2, 1)",
        ),
        ("floor", [1, 2, 5], "euclid:f32", "euclid(n, 1, 1, 2, 5)"),
        ("floor", [0, 1, 2], "beatty:f32", "beatty(n, sqrtf(2), 2)"),
        ("floor", [0, 1, 2], "f32", "euclid(n, 1, 0, 1, 2)"),
        ("floor", [0, 1, 94], "f32", "euclid(n, 1, 0, 1, 94)"),
        ("floor", [3, 7, 11], "f32", "euclid(n, 1, 3, 7, 11)"),
        (
            "sign",
            [0, 1, 7],
            "f32",
            "n + 4 * euclid(n, 1, 0, 2, 7) - 2 * euclid(n, 1, 0, 1, 7)",
        ),
    ] {
        let keys =
            format!("question = '{series}-sum'\nslope = '({b}+sqrt({d}))/{c}'\nmax_n = 1e12");
        let signs = series == "sign";
        rows.push((
            keys,
            name,
            format!("sums({b}, {c}, {d}, {signs}, [](L n) {{ return {says}; }})"),
        ));
    }
    for (question, name, says) in [
        ("floor", "f32", "(L)(n * sqrtf(r)) == root(r * n * n)"),
        (
            "floor",
            "dec:6",
            "n * root(r * 1000000000000) / 1000000 == root(r * n * n)",
        ),
        (
            "floor-sum",
            "f32",
            "root(r) * root(r) == r || euclid(n, 1, 0, 1, r) == sum",
        ),
    ] {
        let keys = format!("question = '{question}'\nslope = 'sqrt(r)'\nmax_n = 1e9\nmax_r = 60");
        rows.push((
            keys,
            name,
            format!("roots([](L n, L r, L sum) {{ return {says}; }})"),
        ));
    }
    let dir = tempdir().unwrap();
    let calls = String::from_iter(rows.iter().map(|(.., call)| format!("{call};\n")));
    fs::write(
        dir.path().join("v.cpp"),
        format!("{VISITS}int main() {{\n{calls}}}"),
    )
    .unwrap();
    let visited = shell(
        dir.path(),
        "g++ -O2 -std=c++17 -ffp-contract=off v.cpp && timeout 300 ./a.out",
    )
    .expect(0);
    assert_eq!(visited.lines().count(), rows.len());
    for ((keys, name, _), first) in rows.iter().zip(visited.lines()) {
        fs::write(
            dir.path().join("p.toml"),
            format!("input = 'single'\n{keys}"),
        )
        .unwrap();
        let text = run_in(dir.path(), "problems p.toml --format json").expect(0);
        let json: Value = serde_json::from_str(&text).unwrap();
        let mut shortcuts = json["shortcuts"].as_array().unwrap().iter();
        let row = shortcuts.find(|row| row["name"] == *name).unwrap();
        assert!(
            row["counterexample"]["input"] == format!("{first}\n") && row["proved"] == true,
            "{keys}\n{first}\n{row:#}"
        );
    }
}
