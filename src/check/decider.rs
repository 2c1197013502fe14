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
    sharers: u64,
}

impl Decider {
    pub fn new(search: Search, sharers: u64) -> Decider {
        Decider { search, sharers }
    }

    pub fn shared(&self, ways: usize) -> Decider {
        Decider::new(self.search.clone(), self.sharers * ways as u64)
    }

    pub fn is_thorough(&self) -> bool {
        self.sharers <= MOST_THOROUGH_ROWS
    }

    /// The evaluations for finding the first failure, and for counting. A variable of 32 bits is worth
    /// visiting whole, since that decides.
    fn budgets(&self, pace: Pace, range: &Range) -> (u64, u64) {
        let is_worth_visiting = range.len() <= 1_u64 << 32 && self.sharers == 1;
        let (deciding, counting) = match pace {
            Pace::Vector if is_worth_visiting => (1 << 33, 20_000_000),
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
        let (formula, range) = (&reading.formula, &reading.range);
        if exactly::has_target(formula.program(), &reading.target, &range.from) {
            return Ok(Ruling::Right(Method::default()));
        }
        let model = formula.model_for("the line", &reading.target);
        if !self.is_thorough() {
            // Visiting the first few values is quicker than proving a bound.
            let glance = self.search.over(range.prefix(GLANCE_BITS));
            if let Some(first) = glance.engine(Engine::Exhaustive).first(&model)? {
                return Ok(Ruling::Wrong(first));
            }
        }
        let (budget, _) = self.budgets(model.arithmetic.pace(), range);
        let search = self.search.over(range.clone()).stage(0.0, 0.8);
        let mut firsts = search.budget(budget).first_few(&model, 1)?;
        Ok(match firsts.failures.pop() {
            Some(first) => Ruling::Wrong(first),
            None if firsts.out_of_budget => {
                let reading = reading.clone().into();
                Ruling::Unknown(Doubt::Unsearched(reading, firsts.searched_to))
            }
            None => Ruling::Right(firsts.method),
        })
    }

    /// How far from the start of its range a reading is proved right, whatever the compiler and library.
    pub fn proved_to(&self, reading: &Reading) -> Result<Integer> {
        let mut end = reading.range.to.clone();
        for variant in reading.variants() {
            if let Some(rest) = variant.through(&end) {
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
