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
fn the_iterator_gives_what_a_scan_gives_and_ends_after_an_error() {
    let float = model("f32", "phi");
    let search = Search::new(Range::try_from(-300_000..=1_000_000).unwrap());
    let mut scanned = Vec::new();
    let push = |failure| {
        scanned.push(failure);
        ControlFlow::Continue(())
    };
    search.scan(std::slice::from_ref(&float), push).unwrap();
    let mut failures = search.failures(&float);
    assert!(failures.by_ref().map(Result::unwrap).eq(scanned));
    assert_eq!(*failures.searched_to(), 1_000_000);

    let mut cancelled = search.watch(|_| ControlFlow::Break(())).failures(&float);
    assert!(matches!(cancelled.next(), Some(Err(Error::Interrupted))));
    assert!(cancelled.next().is_none());
}

#[test]
fn the_iterator_searches_no_further_than_it_must() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let model = Model::from_fn("odd", &"floor(k/2)".parse().unwrap(), |k| {
        CALLS.fetch_add(1, Ordering::Relaxed);
        Some((k + 1) / 2)
    });
    let failures = search("1", "1e18").failures(&model);
    assert_eq!(CALLS.load(Ordering::Relaxed), 0);
    assert!(
        failures
            .take(3)
            .map(|failure| failure.unwrap().k)
            .eq([1, 3, 5])
    );
    assert!(CALLS.load(Ordering::Relaxed) < 1_000_000);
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
fn a_refusal_says_how_far_the_search_can_go() {
    let double = model("f64", "phi");
    for from in [n("1"), n("1e200+7"), -n("1e1000")] {
        let search = Search::new(Range::new(from, n("1e1000")).unwrap());
        let reach = search.count(&double).unwrap_err().reach();
        assert_eq!(reach.as_ref(), Some(search.countable(&double).to()));
    }
    let line = Formula::parse_as("(k+k*sqrt(5))/2", Dialect::default()).unwrap();
    let models = [line.model("mine", &phloor::Slope::phi())];
    let search = search("1", "1e18");
    let refusal = phloor::write_csv(&search, &models, std::io::sink()).unwrap_err();
    assert_eq!(
        refusal.reach().as_ref(),
        Some(search.listable(&models).to())
    );
    assert_eq!(phloor::parse_whole("2.5").unwrap_err().reach(), None);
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
