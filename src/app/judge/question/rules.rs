//! The rules that every question has, and the types that they use.

use super::fault::{Explained, Fault};
use crate::app::judge::{
    case::{Answer, Case, Cases, Said},
    shortcuts::{Shortcut, bound::Margin},
};
use crate::error::Result;
use crate::exact::{range::Range, sieve::convergents::records, slope::Slope};
use crate::language::Language;
use rug::{Integer, Rational};
use std::cmp::Ordering;

/// One number of a case.
pub struct Field {
    /// Its letter in a statement, such as `a`.
    pub symbol: &'static str,
    /// Its name in a message, such as "the pile".
    pub noun: &'static str,
    pub limits: Range,
    /// Whether it is promised to be at least the number before it.
    pub is_at_least_previous: bool,
}

impl Field {
    pub fn new(symbol: &'static str, noun: &'static str, limits: Range) -> Field {
        Field {
            symbol,
            noun,
            limits,
            is_at_least_previous: false,
        }
    }

    /// Whether the number at this place of a case breaks the promise about order.
    pub fn is_out_of_order(&self, case: &Case, place: usize) -> bool {
        self.is_at_least_previous && case.numbers[place] < case.numbers[place - 1]
    }
}

/// Runs the solution on one case, and says whether it fails. An illegal case counts as right.
pub type Probe<'a, C = Case> = &'a dyn Fn(&C) -> Result<bool>;

/// An exact function to paste.
pub struct Fix {
    pub language: Language,
    pub code: String,
}

/// Cases that `--thorough` adds: some for each k of a range.
pub struct Sweep<'a> {
    pub ks: Range,
    /// Whether the range has every k that the limits allow.
    pub is_all: bool,
    pub cases_per_k: usize,
    pub cases: CasesOf<'a>,
}

type CasesOf<'a> = Box<dyn Fn(&Integer) -> Vec<Case> + Sync + 'a>;

/// What the judge must know about a question in order to try solutions and write tests.
pub trait QuestionRules: Sync {
    /// The numbers of a case. The first has the limit that `--max-n` changes.
    fn fields(&self) -> Vec<Field>;

    /// Those of these cases that keep to the limits and the order of the fields.
    fn legal(&self, mut cases: Vec<Case>) -> Vec<Case> {
        for (place, field) in self.fields().iter().enumerate() {
            cases.retain(|case| {
                field.limits.holds(&case.numbers[place]) && !field.is_out_of_order(case, place)
            });
        }
        cases
    }

    /// The possible answers, which is none if answers are numbers.
    fn words(&self) -> &[String] {
        &[]
    }

    fn answer(&self, case: &Case) -> Said;

    /// The least value of the first field's limit that allows this case. Cases are ordered by it first.
    fn size<'a>(&self, case: &'a Case) -> &'a Integer {
        &case.numbers[0]
    }

    /// Orders cases from small to large.
    fn compare(&self, a: &Case, b: &Case) -> Ordering;

    /// Whether a case is so small that a wrong answer to it cannot come from rounding.
    fn is_small(&self, case: &Case) -> bool;

    /// Whether a case has no special shape, such as equal piles, that a program may treat apart.
    fn is_ordinary(&self, case: &Case) -> bool;

    /// Whether `case` is likely to crash or hang a program that did so on `obstacle`.
    fn is_like(&self, obstacle: &Case, case: &Case) -> bool;

    /// A key that cases share if one special case in a program would fix them all.
    fn family(&self, case: &Case) -> Vec<Integer>;

    /// How many cases an exact solution surely answers in one run.
    fn cases_per_run(&self) -> usize;

    /// Makes the cases that a solution is tried on. `progress` is told which share is done.
    fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases;

    fn sweep(&self) -> Option<Sweep<'_>> {
        None
    }

    /// The shortcuts that apply, starting with the commonest, which computes in `double`.
    fn shortcuts(&self) -> Result<Vec<Shortcut>>;

    /// How large an error must be to spoil a case. Shortcuts with a smaller bound need not be run on it.
    fn margin(&self, _: &Case) -> Option<Margin> {
        None
    }

    /// Finds the faults behind a program's answers, which ascend and are all well formed.
    /// `fuses` is whether the program's compiler may fuse a product with a sum.
    fn diagnose(&self, answers: &[Answer], probe: Probe, fuses: bool) -> Result<Vec<Explained>>;

    /// Finds the fault behind a run on these cases that did not end well, with its first case.
    fn trace_failure(&self, _: &[Case], _: Probe) -> Result<Option<(Fault, Case)>> {
        Ok(None)
    }

    fn fix(&self, language: Language) -> Option<Fix>;

    /// The constants that a solution may multiply by, its own slope first. None if that depends on the case.
    fn slopes(&self) -> Vec<Slope>;
}

/// A fraction with the floors of a slope up to `limit`. It is the largest ⌊kα⌋/k, whose k is a record.
pub fn same_floors(slope: &Slope, limit: &Integer) -> Rational {
    let fractions = records(slope, limit)
        .into_iter()
        .map(|k| Rational::from((slope.floor(&k), k)));
    fractions.max().unwrap_or_default()
}
