//! The questions about floors and their sums.

use crate::common::{judging::*, *};
use phloor::{Integer, Slope};
use std::fs;

fn solve(keys: &str, input: &str) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    fs::write(
        dir.path().join("p.toml"),
        format!("{keys}\ninput = 'until-eof'"),
    )
    .unwrap();
    fs::write(dir.path().join("in"), input).unwrap();
    run_in(dir.path(), "solve p.toml in")
}

#[test]
fn answers_match_the_reference_values() {
    for row in truth("sums.csv") {
        let r = row["slope"]
            .trim_start_matches("sqrt(")
            .trim_end_matches(')');
        let keys = format!(
            "question = '{}'\nmax_n = '1e100'\nslope = ",
            row["question"]
        );
        assert_eq!(
            solve(&format!("{keys}'{}'", row["slope"]), &row["n"])
                .expect(0)
                .trim(),
            row["answer"]
        );
        assert_eq!(
            solve(
                &format!("{keys}'sqrt(r)'\nmax_r = 1e4"),
                &format!("{} {r}", row["n"])
            )
            .expect(0)
            .trim(),
            row["answer"]
        );
    }
    assert_eq!(
        shell(root(), "echo 3 3 5 3 6 3 7 | $PHLOOR solve p5172").expect(0),
        "3\n1\n-1\n"
    );
}

#[test]
fn answers_are_those_of_adding_every_term() {
    let mut rng = fastrand::Rng::with_seed(18);
    for round in 0..15 {
        let [a, b] = [rng.u32(2..500), rng.u32(1..50)];
        let text = [
            format!("{a}/{b}"),
            format!("({b}+sqrt({a}*{a}+1))/7"),
            format!("log({a})/{b}"),
            format!("e*{a}"),
            format!("pi/{a}00"),
        ][round % 5]
            .clone();
        let slope: Slope = text.parse().unwrap();
        let last = rng.u32(1..700);
        let input: String = (0..=last).map(|n| format!("{n}\n")).collect();
        for question in ["floor", "floor-sum", "sign-sum"] {
            let mut total = Integer::new();
            let mut expected = String::from("0\n");
            for floor in (1..=last).map(|n| slope.floor(n)) {
                total = match question {
                    "floor" => floor,
                    "floor-sum" => total + floor,
                    _ => total + if floor.is_odd() { -1 } else { 1 },
                };
                expected += &format!("{total}\n");
            }
            let keys =
                format!("question = '{question}'\nslope = '{text}'\nmin_n = 0\nmax_n = {last}");
            assert!(solve(&keys, &input).expect(0) == expected, "{keys}");
        }
    }
}

#[test]
fn a_hundred_decimals_fail_dodge_the_lasers() {
    let source = "import sys\nfrom math import isqrt\nsys.setrecursionlimit(9999)\nC = isqrt(2 * 10**200) - 10**100\n\
                  def f(n):\n    m = C * n // 10**100\n    return n and n*m + n*(n+1)//2 - m*(m+1)//2 - f(m)\n\
                  for n in map(int, sys.stdin):\n    print(f(n))\n";
    let json = judge_source("dodge-the-lasers", "a.py", source);
    assert_eq!(kinds(&json), ["precision"]);
    assert_eq!(json["behaves_like"][0], "root:100");
    assert_eq!(
        json["counterexample"]["input"]
            .as_str()
            .unwrap()
            .trim()
            .len(),
        51
    );
    assert_holds(
        json["diagnosis"].as_str().unwrap(),
        &["100 decimals", "200 decimals"],
    );
    // A float that is printed has the size of the answer, and is none.
    let json = judge_source(
        "dodge-the-lasers --max-n 1e6",
        "a.py",
        &source.replace("print(f(n))", "print(float(f(n)))"),
    );
    assert_eq!(kinds(&json), ["format"]);
}

#[test]
fn a_bad_key_is_named() {
    for (keys, named) in [
        (
            "question = 'floor'\nslope = 'sqrt(-2)'\nmax_n = 9",
            "`slope`",
        ),
        ("question = 'floor'\nmax_n = 9", "`slope`"),
        ("question = 'floor'\nslope = 2", "`max_n`"),
        (
            "question = 'floor'\nslope = 'sqrt(r)'\nmax_n = 9",
            "`max_r`",
        ),
        (
            "question = 'floor'\nslope = 'e'\nmax_n = 9\nmax_r = 9",
            "`max_r`",
        ),
        (
            "question = 'floor'\nslope = 'e'\nmax_n = 9\nwin = 'A'",
            "`win`",
        ),
        ("question = 'ceil'", "unknown question"),
        ("slope = 'e'\nmax_pile = 9\nwin = 1\nlose = 0", "`slope`"),
    ] {
        solve(keys, "1").refused(2, &["p.toml:", named]);
    }
}

#[test]
fn adding_every_term_is_too_slow_on_one_case() {
    let source = "#include <math.h>\n#include <stdio.h>\nint main(void) { for (long long n; scanf(\"%lld\", &n) == 1;) {\n\
        volatile long long sum = 0; for (; n; n--) sum += (long long)sqrtl(2.0L * n * n); printf(\"%lld\\n\", sum); } }";
    let json = judge_source(
        "dodge-the-lasers --max-n 1e9 --time-limit 0.2",
        "a.c",
        source,
    );
    assert!(
        json["verdict"] == "TLE" && kinds(&json).iter().all(|kind| *kind == "timeout"),
        "{json:#}"
    );
}
