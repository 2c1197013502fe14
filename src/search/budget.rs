//! How far a search gets within a number of evaluations, known before it starts.

use super::{Engine, Search};
use crate::error::Error;
use crate::exact::{
    digits::{brief, round_down},
    orbit::Orbit,
    range::Range,
};
use crate::model::Model;
use rug::Integer;

/// The evaluations that a formula may take, unless the engine is exhaustive.
pub const EVALUATIONS: u64 = 10_000_000_000;
/// The budget is spent in this many parts, each with a bound of its own.
const PARTS: u64 = 32;

/// A range that is longer than its budget.
pub struct Shortfall {
    pub affordable: Range,
    pub error: Error,
}

/// The tightest shortfall among the formulas.
pub fn shortfall(search: &Search, models: &[Model]) -> Option<Shortfall> {
    let formulas = models.iter().filter(|model| model.formula().is_some());
    formulas.filter_map(|model| shortfall_of(search, model)).min_by(|a, b| a.affordable.to.cmp(&b.affordable.to))
}

pub fn shortfall_of(search: &Search, model: &Model) -> Option<Shortfall> {
    if search.engine == Engine::Exhaustive {
        return None;
    }
    // Round the end for the message, and check that a search up to that end is within the budget.
    let mut affordable = search.range.clone();
    loop {
        let end = reach(model, &affordable, search.budget);
        if end == affordable.to {
            break;
        }
        affordable.to = &affordable.from - Integer::from(1) + round_down(&(end - &affordable.from + 1));
    }
    (affordable != search.range).then(|| {
        let error = Error::Refused(format!(
            "{} needs more than {} evaluations on this range: use --to {}, or --engine exhaustive to lift the limit",
            model.name(),
            brief(&search.budget.into()),
            brief(&affordable.to)
        ));
        Shortfall { affordable, error }
    })
}

/// How many k of a range one bound leaves to be evaluated.
pub fn evaluations(model: &Model, range: &Range) -> Integer {
    let orbit = model.bound(range).and_then(|error| Orbit::new(model.slope(), range, &error));
    orbit.map_or_else(|| range.len(), |orbit| orbit.count())
}

/// A k up to which `budget` evaluations suffice.
fn reach(model: &Model, range: &Range, budget: u64) -> Integer {
    let (mut rest, mut left, mut bits) = (range.clone(), Integer::from(budget), 30);
    while rest.len() > left {
        let part = left.clone().min((budget / PARTS + 1).into());
        let longest =
            rest.longest_prefix(bits, |block| evaluations(model, block) <= part).filter(|_| left > budget / 1000);
        // What is left of the budget reaches at least that many values further.
        let Some(longest) = longest else { return rest.from + left - 1 };
        let block = rest.prefix(longest);
        left -= evaluations(model, &block);
        let Some(next) = rest.after(&block.to) else { break };
        (rest, bits) = (next, longest);
    }
    rest.to
}
