//! Diagnoses of solutions that are plain functions, so that no compiler is needed.

use super::*;
use crate::app::judge::question::{FaultKind, QuestionRules};
use crate::exact::{range::Range, slope::Slope};
use rug::Integer;

fn faults(max_pile: u128, loses: impl Fn(&Position) -> bool) -> Vec<Fault> {
    let problem = Wythoff {
        piles: Range::new(0, max_pile).unwrap(),
        is_ordered: false,
        has_slack: false,
        slacks: Range::single(&Integer::ZERO),
        words: Default::default(),
    };
    let mut cases = Vec::from_iter(problem.cases(0, &|_| {}).all.iter().map(position));
    cases.sort();
    let claims = cases
        .into_iter()
        .map(|case| Claim {
            loses: loses(&case),
            case,
        })
        .collect();
    let is_legal = |case: &Position| *case.smaller() >= 0 && *case.larger() <= max_pile;
    let probe = |case: &Position| Ok(is_legal(case) && loses(case) != case.mover_loses());
    diagnose(&problem, claims, &probe, false)
        .unwrap()
        .into_iter()
        .map(|explained| explained.fault)
        .collect()
}

fn floor(case: &Position) -> Integer {
    Slope::phi().floor(case.difference())
}

const BILLION: u128 = 1_000_000_000;

#[test]
fn a_modulus_needs_its_control() {
    let modulus = Integer::from(1_000_000_007);
    let modular = faults(BILLION * BILLION, |case| {
        floor(case).is_congruent(case.smaller(), &modulus)
    });
    assert!(
        matches!(&modular[..], [Fault::Modulus(found)] if *found == modulus),
        "{modular:?}"
    );
    let typo = faults(BILLION * BILLION, |case| {
        case.difference() == 1 || case.mover_loses()
    });
    assert!(
        matches!(&typo[..], [Fault::SmallCases | Fault::Shape(_)]),
        "{typo:?}"
    );
    let when_large = faults(BILLION * BILLION, |case| {
        (case.difference() == 1 && case.a > 1000) || case.mover_loses()
    });
    assert!(
        matches!(&when_large[..], [Fault::Isolated]),
        "{when_large:?}"
    );
}

#[test]
fn another_rounding_is_named() {
    let nearest = faults(BILLION, |case| {
        (case.difference().to_f64() * 1.618_033_988_749_895 + 0.5).floor()
            == case.smaller().to_f64()
    });
    assert!(
        matches!(&nearest[..], [Fault::OtherRounding(crate::Rounding::Round)]),
        "{nearest:?}"
    );
}

#[test]
fn a_tolerance_is_told_from_a_rounding_error() {
    let unit = crate::exact::pow10(16);
    let fraction = |case: &Position| Slope::phi().floor(case.difference() * &unit) % &unit;
    let tolerant = faults(BILLION.pow(4), |case| {
        case.mover_loses() && fraction(case) + 1 < unit
    });
    assert!(
        matches!(&tolerant[..], [Fault::Tolerance(size)] if *size < 1e-16 && *size > 1e-17),
        "{tolerant:?}"
    );
    let by_larger = faults(BILLION, |case| {
        let k = (case.larger().to_f64() * 0.381_966_011_251).ceil();
        case.difference() == k && (k * 1.618_033_988_749_895).floor() == case.smaller().to_f64()
    });
    assert!(
        by_larger.iter().map(Fault::kind).eq([FaultKind::Precision]),
        "{by_larger:?}"
    );
}

#[test]
fn a_short_table_is_found_at_its_end() {
    let table = faults(BILLION, |case| {
        case.difference() <= 54_321 && case.mover_loses()
    });
    assert!(
        matches!(&table[..], [Fault::ShortTable(last)] if *last == 54_321),
        "{table:?}"
    );
}

/// Each of the numbers in an exact solution is changed by a little, two at a time at most.
#[test]
fn plain_typos_are_never_blamed_on_a_modulus_a_table_or_precision() {
    let mut rng = fastrand::Rng::with_seed(17);
    let mut wrong = 0;
    for _ in 0..40 {
        let mut numbers: [i128; 9] = [1, 0, 5, 0, 0, 1, 0, 2, 0];
        for _ in 0..rng.u32(1..=2) {
            numbers[rng.usize(..9)] += rng.choice([-1, 1, 1, 2, 4]).unwrap();
        }
        let comparison = rng
            .choice([i128::eq, i128::eq, i128::eq, i128::le, i128::ge, i128::ne])
            .unwrap();
        let found = faults(BILLION * 1000, |case| {
            let n = numbers;
            let a = case.smaller().to_i128_wrapping();
            let k = case.larger().to_i128_wrapping() - n[0] * a + n[1];
            let root = (n[2] * k * k + n[3] * k + n[4]).max(0).isqrt();
            comparison(&a, &((n[5] * k + root + n[6]) / n[7].max(1) + n[8]))
        });
        let is_plain =
            |fault: &Fault| matches!(fault.kind(), FaultKind::Logic | FaultKind::Unexplained);
        assert!(found.iter().all(is_plain), "{numbers:?}: {found:?}");
        wrong += u32::from(!found.is_empty());
    }
    assert!(wrong > 30);
}
