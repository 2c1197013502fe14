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
fn floors_in_floating_point_fail_p5172_and_the_tests_of_hack() {
    let dir = tempfile::tempdir().unwrap();
    run_in(dir.path(), "hack p5172 --out tests").expect(0);
    for real in ["double", "long double"] {
        let json = judge("p5172", &format!("sum.cpp --flags \"-O2 '-DREAL={real}'\""));
        assert_eq!(kinds(&json), ["precision"], "{json:#}");
        assert_holds(
            json["diagnosis"].as_str().unwrap(),
            &["behaves like f", "needs about"],
        );
        assert!(!json["diagnosis"].to_string().contains("needs only"));
        assert_eq!(line_numbers(&json, false), [9], "{json:#}");
        assert_eq!(line_numbers(&json, true), [13, 34], "{json:#}");
        let example = &json["counterexample"];
        let [_, n, r] = example["input"]
            .as_str()
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect::<Vec<u128>>()[..]
        else {
            panic!()
        };
        if real == "double" {
            let sum: i64 = (1..=n)
                .map(|i| 1 - 2 * ((i * i * r).isqrt() % 2) as i64)
                .sum();
            assert_eq!(example["expected"], sum.to_string());
            assert_ne!(example["got"], example["expected"]);
        }
        let line = format!(
            "g++ -w -O2 '-DREAL={real}' '{}/tests/solutions/sum.cpp' || exit 9; for t in tests/*.in; do ./a.out <$t | cmp -s - ${{t%in}}out || exit 1; done",
            root().display()
        );
        shell(dir.path(), &line).expect(1);
    }
    assert_eq!(judge("p5172", "sum.cpp")["verdict"], "AC");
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
fn each_wrong_solution_of_a_package_fails_the_test_that_it_names() {
    for (problem, wrong) in [
        ("p5172", &["double.cpp", "float.cpp", "long_double.cpp"][..]),
        (
            "dodge-the-lasers --max-n 1e9",
            &[
                "short_slope.cpp",
                "slope_in_double.cpp",
                "slope_with_16_decimals.cpp",
            ],
        ),
    ] {
        let dir = tempfile::tempdir().unwrap();
        run_in(
            dir.path(),
            &format!("hack {problem} --out . --layout kattis --package"),
        )
        .expect(0);
        assert_eq!(names(&dir.path().join("submissions/wrong_answer")), wrong);
        for name in wrong
            .iter()
            .filter(|name| cfg!(target_arch = "x86_64") || !name.starts_with("long"))
        {
            let file = format!("submissions/wrong_answer/{name}");
            let text = read(dir.path().join(&file));
            let test = &text.split_once("It fails on ").unwrap().1[..2];
            let line = format!(
                "g++ {file} && ./a.out <data/secret/{test}.in >out || exit 9; cmp -s out data/secret/{test}.ans"
            );
            shell(dir.path(), &line).expect(1);
        }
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
