//! What a program gets from the library, as values.

use crate::common::*;
use phloor::{Checker, Dialect, Error, Formula, Language, Model, Range, Search, Target, Verdict};
use serde_json::json;
use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering},
};

#[test]
fn a_check_is_a_value_that_compares_and_serialises() {
    let line =
        Formula::parse_as("int(n*0.29)", Dialect::default().language(Language::Python)).unwrap();
    let check = || Checker::new(&line).to(1_000_000).run().unwrap();
    assert!(check() == check() && check().verdict == Verdict::Wrong);
    assert_eq!(serde_json::to_value(check()).unwrap()["first"]["k"], "100");
    let count = search("1", "1e10").count(&model("f64", "phi")).unwrap();
    assert_eq!(
        serde_json::to_value(&count).unwrap()["too_high"],
        json!("8881")
    );
    let explanation = phloor::explain(&model("f64", "phi"), 102_334_155).unwrap();
    assert_eq!(
        serde_json::to_value(&explanation).unwrap()["steps"]
            .as_array()
            .unwrap()
            .len(),
        explanation.steps().len()
    );
}

#[test]
fn a_closure_is_visited_at_every_k() {
    static SUM: AtomicU64 = AtomicU64::new(0);
    let target: Target = "floor(k/3)".parse().unwrap();
    let thirds = Model::from_fn("thirds", &target, |k| {
        SUM.fetch_add(k as u64, Ordering::Relaxed);
        (k != 77).then_some(k / 3 + i64::from(k == 99_991))
    });
    let count = search("1", "1e5").count(&thirds).unwrap();
    assert_eq!((count.too_high, count.undefined), (1.into(), 1.into()));
    assert!(SUM.load(Ordering::Relaxed) >= 100_000 * 100_001 / 2);
}

#[test]
fn a_refusal_names_no_flag_and_its_range_is_accepted() {
    let search = search("1", "1e300");
    let double = model("f64", "phi");
    let Err(Error::Refused(why)) = search.count(&double) else {
        panic!("it was not refused")
    };
    assert!(!why.contains("--"), "{why}");
    assert!(search.countable(&double).to() > &n("2^128"));
}

#[test]
fn all_long_work_can_be_cancelled() {
    let cancelled =
        Search::new(Range::new(1, n("1e1000")).unwrap()).watch(|_| ControlFlow::Break(()));
    let wide = model("mpfr:3400", "phi");
    assert!(matches!(cancelled.count(&wide), Err(Error::Interrupted)));
    assert!(matches!(
        cancelled
            .clone()
            .engine(phloor::Engine::Exhaustive)
            .first(&wide),
        Err(Error::Interrupted)
    ));
    assert!(matches!(
        cancelled.needs(wide.target()),
        Err(Error::Interrupted)
    ));
}
