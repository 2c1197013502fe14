//! All that someone with a line and a doubt wants to know.

pub mod explanation;
pub mod replacement;
mod template;
pub mod warnings;

use crate::error::{Error, Result};
use crate::exact::{pow10, range::Range, target::Target};
use crate::formula::{Formula, types::Type};
use crate::model::{Pace, dialect::Language, platform::Platform};
use crate::search::{
    Search,
    failure::{Count, Failure},
};
use crate::text::digits::as_text;
use explanation::{Explanation, explain};
use replacement::Replacement;
use rug::Integer;
use serde::Serialize;
use std::ops::ControlFlow;
use warnings::Warning;

/// Enough to count a `double` up to 2^64 in closed form.
const ROUNDED_BINADES: u32 = 11;

/// Checks one [`Formula`], as `phloor check` does.
///
/// ```
/// use phloor::{Checker, Dialect, Formula, Language, Verdict};
/// let line = Formula::parse_as("int(n*0.29)", Dialect::default().language(Language::Python))?;
/// let check = Checker::new(&line).run()?;
/// assert_eq!((check.verdict, check.first.unwrap().k), (Verdict::Wrong, 100.into()));
/// assert_eq!(check.replacement.unwrap().text, "n*29//100");
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    formula: Formula,
    target: Option<Target>,
    from: Integer,
    to: Option<Integer>,
    /// Holds the watcher; its range is not used.
    search: Search,
}

/// Whether a line is right on a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved right at every k.
    Right,
    /// It fails at some k.
    Wrong,
    /// It is right as far as it could be searched, which is not all of the range.
    Unknown,
}

/// A number of the line that was taken for a well-known constant or a simple fraction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// The number, such as `1.618034` or `78913/2^18`.
    pub written: String,
    /// What it was taken for, such as `phi`.
    pub constant: String,
}

/// What a [`Checker`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The language that the line was read in.
    pub language: Language,
    /// What it was compared with.
    pub target: Target,
    /// The guesses behind that, unless it was given.
    pub guesses: Vec<Guess>,
    /// Whether the target sends halves to the even integer.
    pub ties_to_even: bool,
    /// The k that were asked about.
    pub range: Range,
    /// The answer.
    pub verdict: Verdict,
    /// The line is right from the start of the range up to here.
    #[serde(serialize_with = "as_text")]
    pub right_to: Integer,
    /// The failure with the least k.
    pub first: Option<Failure>,
    /// How that comes about.
    pub explanation: Option<Explanation>,
    /// The failures from the start of the range up to `counted_to`.
    pub count: Count,
    /// Where counting is slow, this is before the end of the range.
    #[serde(serialize_with = "as_text")]
    pub counted_to: Integer,
    /// A line in integers that is exact on the range, or else on as much of it as can be.
    pub replacement: Option<Replacement>,
    /// What else to know.
    pub warnings: Vec<Warning>,
}

impl Checker {
    /// Compares the line with itself over the reals, from k = 0 up to the largest k for which the
    /// variable and the exact result fit their types. In Python that is 10^18.
    pub fn new(formula: &Formula) -> Checker {
        let search = Search::new(Range::single(&Integer::ZERO));
        Checker {
            formula: formula.clone(),
            target: None,
            from: Integer::new(),
            to: None,
            search,
        }
    }

    /// Says what the line is meant to compute.
    #[must_use]
    pub fn target(self, target: Target) -> Checker {
        Checker {
            target: Some(target),
            ..self
        }
    }

    /// Chooses the first k.
    #[must_use]
    pub fn from(self, from: impl Into<Integer>) -> Checker {
        Checker {
            from: from.into(),
            ..self
        }
    }

    /// Chooses the last k.
    #[must_use]
    pub fn to(self, to: impl Into<Integer>) -> Checker {
        Checker {
            to: Some(to.into()),
            ..self
        }
    }

    /// As [`Search::watch`].
    #[must_use]
    pub fn watch(
        self,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Checker {
        Checker {
            search: self.search.watch(watcher),
            ..self
        }
    }

    /// Does the check, which takes a few seconds at most.
    ///
    /// # Errors
    /// [`Error::Refused`] if no target was given and the line is no rounding of a rising line over
    /// the reals. [`Error::Input`] if the range is reversed or passes what the variable holds.
    /// [`Error::Interrupted`] if the watcher cancels.
    pub fn run(&self) -> Result<Check> {
        let formula = &self.formula;
        let (target, guesses) = self.meant()?;
        let range = Range::new(
            &self.from,
            self.to.clone().unwrap_or_else(|| self.natural_end(&target)),
        )?;
        let model = formula.model_for("the line", &target);
        let (deciding, counting) = budgets(model.arithmetic.pace(), &range);
        let firsts = self
            .search
            .over(range.clone())
            .stage(0.0, 0.8)
            .budget(deciding)
            .first_few(&model, 1)?;
        let first = firsts.failures.first().cloned();
        let (verdict, right_to, counted_to, count) = match &first {
            Some(first) => {
                let rest = self.search.over(Range {
                    from: first.k.clone(),
                    to: range.to.clone(),
                });
                let (counted, count) = rest
                    .stage(0.8, 1.0)
                    .budget(counting)
                    .count_quickly(&model, ROUNDED_BINADES)?;
                (Verdict::Wrong, first.k.clone() - 1, counted.to, count)
            }
            None => {
                let verdict = if firsts.out_of_budget {
                    Verdict::Unknown
                } else {
                    Verdict::Right
                };
                (
                    verdict,
                    firsts.searched_to.clone(),
                    firsts.searched_to,
                    Count {
                        method: firsts.method,
                        ..Count::default()
                    },
                )
            }
        };
        Ok(Check {
            explanation: first
                .as_ref()
                .map(|first| explain(&model, &first.k))
                .transpose()?,
            replacement: replacement::find(
                formula,
                &target,
                &self.search.over(range.clone()).stage(1.0, 1.0),
            )?,
            warnings: formula.warnings(&target, &range),
            language: formula.language(),
            ties_to_even: target.rounding() == crate::Rounding::RoundEven,
            target,
            guesses,
            range,
            verdict,
            right_to,
            first,
            count,
            counted_to,
        })
    }

    fn meant(&self) -> Result<(Target, Vec<Guess>)> {
        if let Some(target) = &self.target {
            return Ok((target.clone(), Vec::new()));
        }
        let meaning = self.formula.meaning(&self.from).ok_or_else(|| {
            Error::Refused("phloor checks a variable times a positive constant, cut once to an integer. This line is something else, so its meaning must be given".into())
        })?;
        let mut guesses: Vec<Guess> = Vec::new();
        for guess in meaning.guesses {
            let guess = Guess {
                written: guess.written,
                constant: guess.constant.to_string(),
            };
            guesses.extend((!guesses.contains(&guess)).then_some(guess));
        }
        Ok((meaning.target, guesses))
    }

    /// The largest k for which the variable and the exact result fit their types.
    fn natural_end(&self, target: &Target) -> Integer {
        let largest_k = self.formula.domain().to.clone();
        let keeps_floating = self.formula.rules().semantics.keeps_results_floating;
        let result = if keeps_floating {
            Type::DOUBLE
        } else {
            self.formula.result_type()
        };
        if result == Type::Big {
            return largest_k.min(pow10(18)).max(self.from.clone());
        }
        let past = result.stored(Platform::default()).whole_numbers().to + 1;
        let too_large = target.staircase(&Range::single(&largest_k)).reaches(&past);
        too_large
            .map_or(largest_k.clone(), |k| largest_k.min(k - 1))
            .max(self.from.clone())
    }
}

/// The evaluations for finding the first failure, and for counting. A variable of 32 bits is worth
/// visiting whole, since that decides.
fn budgets(pace: Pace, range: &Range) -> (u64, u64) {
    match pace {
        Pace::Vector if range.len() <= 1_u64 << 32 => (1 << 33, 20_000_000),
        Pace::Vector => (100_000_000, 20_000_000),
        Pace::Words => (30_000_000, 10_000_000),
        Pace::Slow => (1_000_000, 200_000),
    }
}
