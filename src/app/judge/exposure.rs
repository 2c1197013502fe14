//! Finds which positions of each built-in game a model of ⌊kφ⌋ gets wrong. This is all that a report needs of the judge.

use super::{
    problem::Problem,
    question::{Question, wythoff::shortcuts::breakers::smallest},
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::model::Model;
use crate::search::Search;
use rug::Integer;

pub use super::question::wythoff::shortcuts::breakers::Spoiled;

/// One problem, and the positions within its limits that some models get wrong.
pub struct Exposure {
    pub name: String,
    /// The keys whose values no statement confirms.
    pub assumed: Vec<String>,
    pub max_pile: Integer,
    /// The last k whose losing position is within that.
    pub last_k: Integer,
    /// Whether a case ends with a slack. Only the slack 0 is searched.
    pub has_slack: bool,
    /// The least positions that each model gets wrong.
    pub spoiled: Vec<Spoiled>,
}

/// Finds what these models of ⌊kφ⌋ get wrong in each built-in problem. `search` gives its watcher.
pub fn exposures(models: &[Model], search: &Search) -> Result<Vec<Exposure>> {
    let mut exposures = Vec::new();
    for problem in Problem::built_in() {
        let Question::Wythoff(game) = problem.question else {
            continue;
        };
        let spoiled = |model: &Model| smallest(model, &game.piles, search);
        exposures.push(Exposure {
            name: problem.name,
            assumed: problem.assumed,
            last_k: game.last_k(),
            has_slack: game.has_slack,
            spoiled: models.iter().map(spoiled).collect::<Result<_>>()?,
            max_pile: game.piles.to,
        });
    }
    Ok(exposures)
}

/// The larger pile up to which a model is right on every position with piles in this range.
pub fn clear_through(model: &Model, piles: &Range, search: &Search) -> Result<Integer> {
    Ok(smallest(model, piles, search)?.clear_through)
}
