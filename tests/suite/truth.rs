//! The reference values in `tests/truth`.

use crate::common::*;
use phloor::{Engine, Integer};
use std::ops::ControlFlow;

#[test]
fn counts() {
    for row in truth("counts.csv") {
        let (search, model) = (search("1", &row["to"]), model(&row["model"], "phi"));
        let count = search.count(&model).unwrap();
        assert_eq!((&count.too_high, &count.too_low), (&n(&row["too_high"]), &n(&row["too_low"])), "{row:?}");
        assert_eq!(count.method.to_string(), "closed-form");
        // The benchmark checks the longer listings.
        if count.failures() < 4_000_000 {
            let (mut rows, mut sum) = (0, Integer::new());
            let each = |failure: phloor::Failure| {
                rows += 1;
                sum += failure.k;
                ControlFlow::Continue(())
            };
            search.scan(&[model], each).unwrap();
            assert_eq!(count.failures(), rows);
            assert!(["", &sum.to_u64_wrapping().to_string()].contains(&row["sum_of_k_mod_2_64"].as_str()), "{row:?}");
        }
    }
}

#[test]
fn first_failures() {
    for row in truth("first.csv") {
        let failure = search("1", "1e1000").first(&model(&row["model"], &row["slope"])).unwrap().unwrap();
        assert_eq!(
            (failure.k, failure.exact, failure.computed),
            (n(&row["k"]), n(&row["exact"]), Some(n(&row["computed"])))
        );
    }
}

#[test]
fn needs() {
    for row in truth("need.csv") {
        assert_eq!(records(&run(&format!("need --to {} --format csv", row["to"])).expect(0)), [row]);
    }
}

#[test]
fn double_errs_both_ways_on_the_root_of_three() {
    for engine in [Engine::Auto, Engine::Sieve, Engine::Exhaustive] {
        let count = search("1", "1e10").engine(engine).count(&model("f64", "sqrt(3)")).unwrap();
        assert_eq!((count.too_high, count.too_low), (n("1454"), n("10")));
    }
}

#[test]
fn formulas_through_the_sieve() {
    for row in truth("formulas.csv") {
        let line = format!(
            "count --to {} --platform {} --formula '{}' --format csv",
            row["to"], row["platform"], row["formula"]
        );
        let ran = run(&line);
        assert_eq!(ran.err, "");
        let count = records(&ran.expect(0)).remove(0);
        for column in ["too_high", "too_low", "first_k"] {
            assert_eq!(count[column], row[column], "{line}");
        }
        assert_eq!(count["method"], "sieve", "{line}");
    }
}
