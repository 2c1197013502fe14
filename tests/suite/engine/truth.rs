//! The reference values in `tests/truth`.

use crate::common::*;
use phloor::{Engine, Integer};
use std::ops::ControlFlow;

#[test]
fn counts() {
    for row in truth("counts.csv") {
        let search = search("1", &row["to"]);
        let model = model(&row["model"], "phi");
        let count = search.count(&model).unwrap();
        assert_eq!(
            (&count.too_high, &count.too_low),
            (&n(&row["too_high"]), &n(&row["too_low"])),
            "{row:?}"
        );
        assert_eq!(count.method.to_string(), "closed-form");
        // The benchmark checks the longer listings.
        if count.failures() < 1_000_000 {
            let mut rows = 0;
            let mut sum = Integer::new();
            let each = |failure: phloor::Failure| {
                rows += 1;
                sum += failure.k;
                ControlFlow::Continue(())
            };
            search.scan(&[model], each).unwrap();
            assert_eq!(count.failures(), rows);
            assert!(
                ["", &sum.to_u64_wrapping().to_string()]
                    .contains(&row["sum_of_k_mod_2_64"].as_str()),
                "{row:?}"
            );
        }
    }
}

#[test]
fn first_failures() {
    for row in truth("first.csv") {
        let failure = search("1", "1e1000")
            .first(&model(&row["model"], &row["slope"]))
            .unwrap()
            .unwrap();
        assert_eq!(
            (failure.k, failure.exact, failure.computed),
            (n(&row["k"]), n(&row["exact"]), Some(n(&row["computed"])))
        );
    }
}

#[test]
fn needs() {
    for row in truth("need.csv") {
        let found = records(&run(&format!("need --to {} --format csv", row["to"])).expect(0));
        assert!(
            row.iter().all(|(column, value)| found[0][column] == *value),
            "{row:?}: {found:?}"
        );
    }
}

#[test]
fn double_errs_both_ways_on_the_root_of_three() {
    let count = |to: &str, engine: Engine| {
        let count = search("1", to)
            .engine(engine)
            .count(&model("f64", "sqrt(3)"))
            .unwrap();
        (count.too_high, count.too_low)
    };
    for engine in [Engine::Auto, Engine::Sieve] {
        assert_eq!(count("1e10", engine), (n("1454"), n("10")));
    }
    assert_eq!(count("4e8", Engine::Exhaustive), count("4e8", Engine::Auto));
}

#[test]
fn formulas_by_closed_form_and_by_sieve() {
    for row in truth("formulas.csv") {
        let line = format!(
            "count --to {} --platform {} --formula '{}' --format csv",
            row["to"], row["platform"], row["formula"]
        );
        for (engine, methods) in [
            ("auto", &["closed-form", "sieve", "closed-form+sieve"][..]),
            ("sieve", &["sieve"]),
        ] {
            let count = records(&run(&format!("{line} --engine {engine}")).expect(0)).remove(0);
            for column in ["too_high", "too_low", "first_k"] {
                assert_eq!(count[column], row[column], "{line}");
            }
            assert!(
                methods.contains(&count["method"].as_str()),
                "{line}: {count:?}"
            );
        }
    }
}

#[test]
fn other_constants() {
    for row in truth("constants.csv") {
        let count = search("1", &row["to"])
            .count(&model(&row["model"], &row["slope"]))
            .unwrap();
        let expected = (
            n(&row["too_high"]),
            n(&row["too_low"]),
            Some(n(&row["first_k"])),
        );
        assert_eq!(
            (count.too_high, count.too_low, count.first_k),
            expected,
            "{row:?}"
        );
        assert_eq!(count.method.to_string(), "closed-form");
    }
}

#[test]
fn lines_of_real_languages() {
    for row in truth("lines.csv") {
        for engine in ["auto", "sieve", "exhaustive"] {
            let mut count = command(
                root(),
                &format!("count --format csv --engine {engine} --formula"),
            );
            count.arg(&row["line"]);
            for flag in ["lang", "fuse", "exact", "from", "to"] {
                count.args([&format!("--{flag}"), &row[flag]]);
            }
            let count = records(&Ran::from(count.output().unwrap()).expect(0)).remove(0);
            for column in ["too_high", "too_low", "first_k"] {
                assert_eq!(count[column], row[column], "{row:?} by {engine}");
            }
        }
    }
}

#[test]
fn linear_formulas_leap_and_count_as_named_models_do() {
    let column = |line: &str, name: &str| {
        records(&run(&format!("{line} --format csv")).expect(0))[0][name].clone()
    };
    assert_eq!(
        column("first --slope 0.1 --formula '(long long)(k*0.1)'", "k"),
        "6755399441055749"
    );
    assert_eq!(
        column("first --slope wythoff:1e12 --formula k", "k"),
        "1000000000002"
    );
    assert_eq!(
        column("count --formula 'k*(1+sqrt(5))/2' --to 1e18", "failures"),
        "982186652881827560"
    );
}
