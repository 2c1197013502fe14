//! Counts far past 2^p, and what happens to those that cannot be made.

use crate::common::*;
use phloor::{Engine, Formula, Integer, Platform, Range, Search};

#[test]
fn the_reference_counts_of_float_hold() {
    for row in truth("float.csv") {
        let count = search("1", &row["to"]).count(&model("f32", "phi")).unwrap();
        assert_eq!(
            (count.too_high, count.too_low),
            (n(&row["too_high"]), n(&row["too_low"]))
        );
    }
}

#[test]
fn the_reference_counts_through_two_roundings_hold() {
    // The benchmark checks the rest, which take seconds.
    let is_quick = |model: &str, to| model.contains('*') || model == "f128" || to <= n("1e24");
    for row in truth("lattice.csv") {
        let (model, slope, to) = (&row["model"], &row["slope"], &row["to"]);
        if is_quick(model, n(to)) {
            let flag = if model.contains('*') {
                "formula"
            } else {
                "model"
            };
            let line = format!("count --{flag} '{model}' --slope '{slope}' --to {to} --format csv");
            let counted = &records(&run(&line).expect(0))[0];
            for column in ["too_high", "too_low"] {
                assert_eq!(counted[column], row[column], "{line}");
            }
        }
    }
}

#[test]
fn short_decimal_factors_are_counted_as_a_visit_counts_them() {
    // Such factors lie very near simple fractions, so a cone of huge index can split straight into one of index 1.
    let mut rng = fastrand::Rng::with_seed(33);
    for _ in 0..60 {
        let [a, b] = [(); 2].map(|()| rng.i64(1..40) * 5);
        let [x, y] = [a, b].map(|hundredths| hundredths as f64 / 100.0);
        let from = rng.i64(1 << 40..1 << 52) >> rng.u32(0..20);
        let range = from..=from + 300_000;
        let line = format!("(long long)(k*{x:?}*{y:?})");
        let formula = Formula::parse(&line, Platform::X86_64).unwrap();
        let model = formula.model(&line, &format!("{}/10000", a * b).parse().unwrap());
        let search = Search::new(Range::try_from(range.clone()).unwrap());
        let count = search.count(&model).unwrap();
        let mut visited = (0, 0);
        for k in range {
            let exact = (i128::from(k) * i128::from(a * b) / 10_000) as i64;
            let computed = (k as f64 * x * y) as i64;
            visited.0 += i32::from(computed > exact);
            visited.1 += i32::from(computed < exact);
        }
        let visited = (visited.0.into(), visited.1.into());
        assert_eq!(
            (count.too_high, count.too_low),
            visited,
            "{line} from {from}"
        );
    }
    let line = "count --formula 'ceill(k*1.2*1.25*0.9)' --lang c --exact 'ceil(k*27/20)' --from 3335999723351540 --to 3335999724851540 --format csv";
    assert_holds(&run(line).expect(0), &[",687340,106330,581010,"]);
}

#[test]
fn a_search_leaps_over_a_line_with_two_factors() {
    let line = "--formula 'k*1.1*1.3' --slope 1.43";
    let first = &records(&run(&format!("first {line} --format csv")).expect(0))[0];
    let k: i64 = first["k"].parse().unwrap();
    let fails = |k: &i64| (*k as f64 * 1.1 * 1.3) as i64 != k * 143 / 100;
    assert_eq!((k - 1_000_000..=k).find(fails), Some(k));
    assert_eq!(k, 30_786_325_577_793);
    let listed = run(&format!("scan {line} --from 2e13 --to {k}"));
    assert_holds(&listed.err, &["count confirmed"]);
    assert_eq!(records(&listed.expect(0)).len(), 1);
}

/// Too high and too low, from the k that share each value, which bisection finds.
fn by_values(model: &phloor::Model, from: &Integer, to: &Integer) -> (Integer, Integer) {
    let first = |mut low: Integer, mut high: Integer, is_past: &dyn Fn(&Integer) -> bool| {
        while low < high {
            let middle = Integer::from(&low + &high) >> 1_u32;
            if is_past(&middle) {
                high = middle
            } else {
                low = middle + 1
            }
        }
        low
    };
    let (mut high, mut low) = (Integer::new(), Integer::new());
    let mut k = from.clone();
    while k <= *to {
        let value = model.compute(&k).unwrap();
        let end = first(k.clone(), to.clone() + 1, &|k| {
            model.compute(k).unwrap() != value
        });
        if let Some(value) = value {
            high += first(k.clone(), end.clone(), &|k| {
                model.target().value(k).unwrap() >= value
            }) - &k;
            low += &end
                - first(k, end.clone(), &|k| {
                    model.target().value(k).unwrap() > value
                });
        }
        k = end;
    }
    (high, low)
}

#[test]
fn narrow_types_are_counted_at_any_size() {
    for (name, slope, from, to) in [
        ("f16", "0.7", "60000", "2^64"),
        ("f16:zero", "pi", "20000", "1e30"),
        ("bf16", "phi", "2^63+2^62", "2^64+2^62"),
        ("bf16:up", "1/3", "2^127+2^126", "1e40"),
        ("f32", "phi", "2^64-2^45", "2^64+2^45"),
        ("f32:down", "1e-9", "2^127-2^108", "2^127+2^108"),
        ("digits:2", "sqrt(2)", "7e49", "2e50"),
        ("mpfr:4", "1.15", "2^299", "2^301"),
        ("f64", "1.5", "2^100", "2^100+2^53"),
    ] {
        let model = model(name, slope);
        for (from, to) in [(n(from), n(to)), (-n(to), -n(from))] {
            let count = Search::new(Range::new(&from, &to).unwrap())
                .count(&model)
                .unwrap();
            assert_eq!(
                (count.too_high, count.too_low),
                by_values(&model, &from, &to),
                "{model:?} from {from}"
            );
        }
    }
}

#[test]
fn a_long_period_without_failures_is_counted_too() {
    // A divisor with two bits set is always undone by its product.
    let line = "count --formula '(long long)(k/1048577.0*1048577)' --slope 1 --from 2^40 --to 2^42 --format csv";
    assert_eq!(records(&run(line).expect(0))[0]["failures"], "0");
}

#[test]
fn a_refused_model_does_not_hold_up_the_others() {
    let ran = run("count --model f64,f16,f80 --to 1e300 --format csv");
    assert_holds(
        &ran.err,
        &[
            "counting f64 on this range would take more than",
            "counting f80 on this range would take more than",
            "; use --to ",
        ],
    );
    let rows = records(&ran.expect(2));
    assert!(rows.len() == 1 && rows[0]["model"] == "f16");
}

#[test]
fn a_refusal_far_below_zero_names_a_start_that_is_accepted() {
    let ran = run("count --model f64 --from -1e200 --to 0");
    let from = ran.err.trim().rsplit_once("use --from -").unwrap().1;
    let search = Search::new(Range::new(-n(from), 0).unwrap());
    assert!(n(from) > n("2^128"));
    assert_eq!(search.countable(&model("f64", "phi")), *search.range());
    ran.expect(2);
}

#[test]
fn a_line_in_integers_is_leapt_over_on_the_longest_range() {
    let text = run("check 'int(n*1e-300)' --lang python --to 1e1000").expect(1);
    assert_holds(&text, &["proved exact"]);
}

#[test]
fn a_count_by_listing_is_confirmed_by_another() {
    for engine in [Engine::Sieve, Engine::Exhaustive] {
        for (from, to) in [("1", "1e6"), ("1e30", "1e30+1000")] {
            let count = search(from, to)
                .engine(engine)
                .count(&model("mpfr:30", "phi"));
            assert!(count.unwrap().method.confirmed);
        }
    }
}
