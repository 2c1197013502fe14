//! `judge` on real programs with each published arithmetic.

use crate::common::{judging::*, *};
use std::fs;

fn pairs(floor: &str) -> Compiled {
    Compiled::new("pairs.cpp", &format!("'-DFLOOR={floor}'"))
}

const DOUBLE: &str = "(int)((b-a)*(1+sqrt(5))/2.0)";

#[test]
fn double_fails_like_f64() {
    let double = pairs(DOUBLE);
    for problem in ["p6270", "poj1067"] {
        assert_eq!(
            wrong(problem, &double.command(), "f64"),
            "165580140 267914295"
        );
    }
    assert_eq!(judge("poj1067", &double.command())["wrong"], 14 * 4);
    let flags = format!("'-DFLOOR={DOUBLE}' '-DSPECIAL_CASE=a==433494437&&b==701408733'");
    let patched = Compiled::new("pairs.cpp", &flags);
    assert_eq!(
        wrong("p2252", &patched.command(), "f64"),
        "165580140 267914295"
    );
    let ran = run_in(
        &root().join("tests/solutions"),
        &format!("judge p6270 pairs.cpp --flags '-O2 -DFLOOR={DOUBLE}'"),
    );
    assert_holds(&ran.err, &["g++", "-O2"]);
    assert_holds(
        &ran.expect(1),
        &[
            "WA",
            "165580140 267914295\nexpected: 0\ngot:      1",
            "behaves like f64 (k * phi in double), which is first wrong at k = 102334155",
            "With this change: AC",
        ],
    );
}

#[test]
fn other_floating_forms_are_told_apart() {
    let wrong = |problem, floor, like| wrong(problem, &pairs(floor).command(), like);
    assert_eq!(
        wrong("p2252", "k*(1.0L*((1+sqrt(5))/2))", "long double phi"),
        "165580140 267914295"
    );
    assert_eq!(wrong("poj1067", "ceil(k*(1+sqrt(5))/2)-1", "ceil"), "0 0");
    assert_eq!(
        wrong("poj1067", "k*1.61803398875", "1.61803398875"),
        "3524577 5702886"
    );
    wrong("p2252", "k*((1+sqrtf(5))/2)", "f32");
    wrong("poj1067", "k*1.6180339888", "about 10 decimals");
    assert_eq!(
        wrong("poj1067 --max-pile 1e18", "k*((1+sqrtl(5))/2)", "f80"),
        "7778742048 12586269024"
    );
    assert_eq!(
        wrong("hdu5973", "k*(1+sqrt(5))/2", "f64"),
        "165580140 267914295"
    );
}

#[test]
fn slack_is_searched() {
    let closed_form = Compiled::new("slime_closed_form.cpp", "");
    assert_eq!(
        wrong("hdu6869", &closed_form.command(), "both-piles-only:f64"),
        "8209 67395890 8208"
    );
    let json = judge("hdu6869", &closed_form.command());
    assert_holds(json["diagnosis"].as_str().unwrap(), &["with m = 8208"]);
    let bisection = Compiled::new("slime_bisection.cpp", "");
    wrong("hdu6869", &bisection.command(), "bisection");
}

#[test]
fn long_constants_are_measured() {
    let limbs = Compiled::new("three_limbs.cpp", "");
    assert_eq!(
        wrong("51nod1185", &limbs.command(), "dec:27"),
        "72723460248140 117669030460993"
    );
}

#[test]
fn double_is_enough_for_cow_checkers() {
    for root in ["sqrt", "sqrtl"] {
        assert_eq!(
            judge("p3024", &format!("checkers.c --flags -DROOT={root}"))["verdict"],
            "AC"
        );
    }
    assert_holds(
        &run("judge p3024 tests/solutions/checkers.c --flags -DROOT=sqrt").expect(0),
        &["AC", "not a proof"],
    );
}

#[test]
fn faults_that_are_not_precision_name_no_model() {
    let source = |floor| format!("pairs.cpp --flags '-O2 -DFLOOR={floor}'");
    for (problem, rest, finding) in [
        (
            "poj1067",
            source("2*k"),
            "fails on small cases, so the fault is in its logic, not precision",
        ),
        ("p2252", "-- echo YES".into(), "format, not precision"),
        (
            "poj1067 --max-pile 1e18",
            source("(k+(long)sqrtl(5*k*k))/2"),
            "integer overflow",
        ),
        (
            "poj1067",
            source("k*((1+sqrtl(5))/2)+(k>1000000&&k%7==0)"),
            "of the mistakes that phloor knows",
        ),
    ] {
        let json = judge(problem, &rest);
        assert_eq!(json["behaves_like"], serde_json::json!([]), "{json:#}");
        assert_holds(json["diagnosis"].as_str().unwrap(), &[finding]);
    }
}

#[test]
fn a_failure_in_a_batch_alone_is_reported_with_the_batch() {
    let json = judge(
        "poj1067",
        &format!("-- sh -c \"head -n 1 | '{PHLOOR}' solve poj1067\""),
    );
    assert_holds(json["diagnosis"].as_str().unwrap(), &["only in a batch"]);
    let batch = json["batch"].as_str().unwrap();
    assert!(
        run(&format!("solve poj1067 '{batch}'"))
            .expect(0)
            .lines()
            .count()
            > 1
    );
    fs::remove_file(batch).unwrap();
}

#[test]
fn line_endings_and_trailing_space_do_not_matter() {
    assert_eq!(
        judge(
            "poj1067",
            &format!("-- sh -c \"'{PHLOOR}' solve poj1067 | sed 's/$/ \\r/'; echo; echo\"")
        )["verdict"],
        "AC"
    );
    assert_eq!(
        judge(
            "p2252",
            &format!("-- sh -c \"'{PHLOOR}' solve p2252; echo 1\"")
        )["verdict"],
        "WA"
    );
}
