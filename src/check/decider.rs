//! Searches one reading of a line, within its share of the evaluations that a check may take.

use super::{
    reading::Reading,
    ruling::{Doubt, Ruling},
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::formula::meaning::exactly;
use crate::model::{Model, Pace};
use crate::search::{
    Engine, Search,
    failure::{Count, Method},
};
use crate::text::digits::round_down;
use rug::Integer;

/// So many nanoseconds go into closed forms, which is enough to count a `double` up to 2^64.
const COUNTING_TIME: f64 = 600e6;
/// In a longer sweep, the rows get no warnings, and are counted only by visiting.
const MOST_THOROUGH_ROWS: u64 = 32;
/// Each row of such a sweep is first tried on 2^this values.
const GLANCE_BITS: u32 = 11;

/// Runs searches that share the evaluations of one check with other searches.
#[derive(Clone, Debug)]
pub struct Decider {
    /// Holds the watcher and the threads; its range is not used.
    pub search: Search,
    /// How many searches share the evaluations.
    pub sharers: u64,
}

impl Decider {
    pub fn shared(&self, ways: usize) -> Decider {
        Decider {
            search: self.search.clone(),
            sharers: self.sharers * ways as u64,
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

    /// The ruling on this reading alone.
    pub fn decide(&self, reading: &Reading) -> Result<Ruling> {
        let Reading {
            formula,
            target,
            range,
            ..
        } = reading;
        if exactly::has_target(formula.program(), target, &range.from) {
            return Ok(Ruling::Right(Method::default()));
        }
        let model = formula.model_for("the line", target);
        let wrong = |first| Ruling::Wrong {
            first,
            sooner: None,
        };
        if !self.is_thorough() {
            // Visiting the first few values is quicker than proving a bound.
            let glance = self
                .search
                .over(range.prefix(GLANCE_BITS))
                .engine(Engine::Exhaustive);
            if let Some(first) = glance.first(&model)? {
                return Ok(wrong(first));
            }
        }
        let (budget, _) = self.budgets(model.arithmetic.pace(), range);
        let search = self
            .search
            .over(range.clone())
            .stage(0.0, 0.8)
            .budget(budget);
        let mut firsts = search.first_few(&model, 1)?;
        if let Some(first) = firsts.failures.pop() {
            return Ok(wrong(first));
        }
        if firsts.out_of_budget {
            return Ok(Ruling::Unknown(Doubt::Unsearched(
                reading.clone().into(),
                firsts.searched_to,
            )));
        }
        Ok(Ruling::Right(firsts.method))
    }

    /// How far from the start of its range a reading is proved right, whatever the compiler and library.
    pub fn proved_to(&self, reading: &Reading) -> Result<Integer> {
        let mut end = reading.range.to.clone();
        for variant in [reading.clone()].into_iter().chain(reading.variants()) {
            if let Some(rest) = variant.over(reading.range.through(&end)) {
                end = self.decide(&rest)?.right_to(&rest);
            }
        }
        Ok(end)
    }

    /// Counts the failures as far as counting is quick, and gives the last k that was counted.
    pub fn count(&self, model: &Model, range: Range) -> Result<(Integer, Count)> {
        let (_, budget) = self.budgets(model.arithmetic.pace(), &range);
        if !self.is_thorough() {
            let end = round_down(&(range.from.clone() + budget));
            let visited = range.through(&end).unwrap_or(range.prefix(0));
            let search = self.search.over(visited.clone()).engine(Engine::Exhaustive);
            return Ok((visited.to, search.tally(model)?));
        }
        let search = self.search.over(range).stage(0.8, 1.0).budget(budget);
        let (counted, count) = search.count_quickly(model, COUNTING_TIME / self.sharers as f64)?;
        Ok((counted.to, count))
    }
}
