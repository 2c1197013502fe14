//! Whether a line is right on a range, in every way that compilers and libraries may treat it.

use super::Verdict;
use crate::error::Result;
use crate::exact::{range::Range, target::Target};
use crate::formula::{Formula, Variant, meaning::exactly};
use crate::model::{Pace, dialect::Condition};
use crate::search::{
    Engine, Search,
    failure::{Count, Failure},
};
use crate::text::digits::round_down;
use rug::Integer;
use std::cmp::Ordering;

/// Enough to count a `double` up to 2^64 in closed form.
const ROUNDED_BINADES: u32 = 11;
/// Of more library constants than this, only one at a time is taken to be off.
const COMBINED_CONSTANTS: usize = 3;
/// In a longer sweep, the rows are not compared with other languages or types, and are counted only by visiting.
const MOST_THOROUGH_ROWS: u64 = 32;
/// Each row of such a sweep is first tried on 2^this values.
const GLANCE_BITS: u32 = 11;

/// Searches that share the evaluations of one check with others.
#[derive(Clone, Debug)]
pub struct Decider {
    /// Holds the watcher and the threads; its range is not used.
    pub search: Search,
    /// How many share them.
    pub sharers: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub verdict: Verdict,
    pub first: Option<Failure>,
    pub right_to: Integer,
    /// Of no failures, with the method that found that.
    pub count: Count,
}

/// Another way to treat the line, in which the verdict is another or the first failure is earlier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dissent {
    pub variant: Variant,
    pub decision: Decision,
}

impl Decider {
    pub fn shared(&self, ways: u64) -> Decider {
        Decider {
            search: self.search.clone(),
            sharers: self.sharers * ways,
        }
    }

    pub fn is_thorough(&self) -> bool {
        self.sharers <= MOST_THOROUGH_ROWS
    }

    /// The evaluations for finding the first failure, and for counting. A variable of 32 bits is worth
    /// visiting whole, since that decides.
    fn budgets(&self, pace: Pace, range: &Range) -> (u64, u64) {
        let (deciding, counting) = match pace {
            Pace::Vector if range.len() <= 1_u64 << 32 && self.sharers == 1 => {
                (1 << 33, 20_000_000)
            }
            Pace::Vector => (100_000_000, 20_000_000),
            Pace::Words => (30_000_000, 10_000_000),
            Pace::Slow => (1_000_000, 200_000),
        };
        // An evaluation of large numbers takes longer.
        let size = u64::from(range.magnitude().significant_bits());
        let weight = if size > 126 { 30 + size / 8 } else { 1 };
        let share = |budget: u64| (budget / weight / self.sharers).max(2000);
        (share(deciding), share(counting))
    }

    /// In a long sweep, a failure among the first few values. Visiting them is quicker than proving a bound.
    pub fn glance(
        &self,
        formula: &Formula,
        target: &Target,
        range: &Range,
    ) -> Result<Option<Decision>> {
        if self.is_thorough() {
            return Ok(None);
        }
        let visitor = Decider {
            search: self.search.clone().engine(Engine::Exhaustive),
            sharers: self.sharers,
        };
        let decision = visitor.decide(formula, target, &range.prefix(GLANCE_BITS))?;
        Ok((decision.verdict == Verdict::Wrong).then_some(decision))
    }

    /// For the line as it is modelled.
    pub fn decide(&self, formula: &Formula, target: &Target, range: &Range) -> Result<Decision> {
        if exactly::has_target(formula.program(), target, &range.from) {
            let count = Count::default();
            return Ok(Decision {
                verdict: Verdict::Right,
                first: None,
                right_to: range.to.clone(),
                count,
            });
        }
        let model = formula.model_for("the line", target);
        let (budget, _) = self.budgets(model.arithmetic.pace(), range);
        let search = self
            .search
            .over(range.clone())
            .stage(0.0, 0.8)
            .budget(budget);
        let mut firsts = search.first_few(&model, 1)?;
        if firsts.out_of_budget && search.is_counted_safe(&model, &firsts.searched_to) {
            firsts.out_of_budget = false;
            firsts.searched_to = range.to.clone();
            firsts.method.closed_form = true;
        }
        let first = firsts.failures.pop();
        let (verdict, right_to) = match &first {
            Some(first) => (Verdict::Wrong, first.k.clone() - 1),
            None if firsts.out_of_budget => (Verdict::Unknown, firsts.searched_to),
            None => (Verdict::Right, firsts.searched_to),
        };
        let count = Count {
            method: firsts.method,
            ..Count::default()
        };
        Ok(Decision {
            verdict,
            first,
            right_to,
            count,
        })
    }

    /// The first other way to treat the line that has another verdict, or else the one that fails earliest.
    pub fn dissent(
        &self,
        formula: &Formula,
        target: &Target,
        range: &Range,
        modelled: &Decision,
    ) -> Result<Option<Dissent>> {
        let variants = variants(formula);
        let decider = self.shared(variants.len().min(4) as u64);
        let mut earliest: Option<Dissent> = None;
        for variant in variants {
            let line = formula.read_also(&formula.source().text, |request| {
                request.variant = variant.clone()
            })?;
            let decision = decider.decide(&line, target, range)?;
            let right_to = &earliest
                .as_ref()
                .map_or(modelled, |earliest| &earliest.decision)
                .right_to;
            match (modelled.verdict, decision.verdict) {
                (Verdict::Wrong, Verdict::Wrong) if decision.right_to < *right_to => {
                    earliest = Some(Dissent { variant, decision })
                }
                // A way that could not be searched to the end does not contradict a failure.
                (Verdict::Wrong, Verdict::Unknown) => {}
                (own, other) if own != other => return Ok(Some(Dissent { variant, decision })),
                _ => {}
            }
        }
        Ok(earliest)
    }

    /// How far from the start of the range the line is proved right in every way.
    pub fn proved_to(&self, formula: &Formula, target: &Target, range: &Range) -> Result<Integer> {
        let mut end = range.to.clone().min(formula.domain().to.clone());
        for variant in std::iter::once(Variant::Modelled).chain(variants(formula)) {
            let Some(rest) = range
                .through(&end)
                .filter(|rest| formula.domain().holds(&rest.from))
            else {
                return Ok(range.from.clone() - 1);
            };
            let line = formula.read_also(&formula.source().text, |request| {
                request.variant = variant.clone()
            })?;
            end = self.decide(&line, target, &rest)?.right_to;
        }
        Ok(end)
    }

    /// Counts as far as that is quick, and gives the end of that.
    pub fn count(
        &self,
        formula: &Formula,
        target: &Target,
        range: Range,
    ) -> Result<(Integer, Count)> {
        let model = formula.model_for("the line", target);
        let (_, budget) = self.budgets(model.arithmetic.pace(), &range);
        if !self.is_thorough() {
            let end = round_down(&(range.from.clone() + budget));
            let visited = range.through(&end).unwrap_or(range.prefix(0));
            let search = self.search.over(visited.clone()).engine(Engine::Exhaustive);
            return Ok((visited.to, search.count(&model)?));
        }
        let binades = if self.sharers == 1 {
            ROUNDED_BINADES
        } else {
            0
        };
        let search = self.search.over(range).stage(0.8, 1.0).budget(budget);
        let (counted, count) = search.count_quickly(&model, binades)?;
        Ok((counted.to, count))
    }
}

/// The other ways in which the line may be treated.
pub fn variants(formula: &Formula) -> Vec<Variant> {
    let depends_on = |condition: Condition| formula.conditions().contains(&condition);
    let mut variants = library_variants(formula.program().library_constants.len());
    if [
        Condition::WideLiterals,
        Condition::RoundedStores,
        Condition::RoundedFloatRoot,
    ]
    .into_iter()
    .any(depends_on)
    {
        variants.extend([Variant::NarrowLiterals, Variant::WideStores]);
    }
    if depends_on(Condition::FusedAsGcc) {
        variants.extend([Variant::Unfused, Variant::FusedAsClang]);
    }
    variants
}

fn library_variants(constants: usize) -> Vec<Variant> {
    let mut all = vec![vec![Ordering::Equal; constants]];
    for place in 0..constants {
        let bases = if constants <= COMBINED_CONSTANTS {
            all.len()
        } else {
            1
        };
        for base in 0..bases {
            for side in [Ordering::Less, Ordering::Greater] {
                let mut sides = all[base].clone();
                sides[place] = side;
                all.push(sides);
            }
        }
    }
    all.into_iter().skip(1).map(Variant::LibraryOff).collect()
}
