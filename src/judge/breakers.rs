//! The legal cases that break a shortcut, or a proof that there are none.

use super::{catalogue::Shortcut, hardness::Game, problem::Problem};
use crate::error::{Error, Result};
use crate::exact::range::Range;
use crate::game::{Position, spoiled};
use crate::model::Model;
use crate::search::Search;
use rug::Integer;

/// How many failures are turned into cases.
const FAILURES: usize = 16;
/// How many evaluations the search for them may take.
const BUDGET: u64 = 10_000_000;

pub struct Breakers {
    /// From small to large.
    pub cases: Vec<Position>,
    /// Whether no legal case at all breaks it.
    pub proved_safe: bool,
}

/// The cases with slack 0 that the first failures of a model of φ spoil.
pub fn of_model(problem: &Problem, model: &Model) -> Result<Breakers> {
    let from = Integer::max(Game::new(0).last_k(&problem.min_pile, false) - 2, Integer::ZERO);
    let to: Integer = problem.last_k() + 2;
    let reachable = Range::between(from.clone(), to.clone().min(model.largest_k()));
    let (mut failures, mut complete) = (Vec::new(), to <= model.largest_k());
    if let Some(range) = reachable {
        match Search::new(range).budget(BUDGET).first_few(model, FAILURES, &mut failures) {
            Err(Error::Refused(_)) => complete = false,
            Err(error) => return Err(error),
            Ok(_) => {}
        }
    }
    let mut cases: Vec<Position> = failures
        .iter()
        .flat_map(|failure| spoiled(model.slope(), &failure.k, &failure.exact, failure.computed.as_ref()))
        .flatten()
        .filter(|case| problem.allows(case))
        .collect();
    cases.sort();
    // On the diagonals outside that range the losing position is more than two stones outside the
    // limits, so a floor that is off by less cannot bring it inside.
    let outside = [
        Range::between(Integer::new(), from - 1),
        Range::between(to + 1, problem.max_pile.clone().min(model.largest_k())),
    ];
    let near = |range: &Range| model.bound(range).is_some_and(|error| error.magnitude() < 1);
    let proved_safe = cases.is_empty() && complete && failures.len() < FAILURES && outside.iter().flatten().all(near);
    Ok(Breakers { cases, proved_safe })
}

/// The breakers of a catalogued shortcut: by a search if it is a model, otherwise among `hard`.
pub(super) fn of_shortcut(problem: &Problem, shortcut: &Shortcut, hard: &[Position]) -> Result<Breakers> {
    let searched = shortcut.model().map(|model| of_model(problem, model)).transpose()?;
    let pool = searched.as_ref().map_or(hard, |searched| &searched.cases);
    let mut cases: Vec<Position> = shortcut.wrong_on(pool).into_iter().map(|place| pool[place].clone()).collect();
    cases.sort();
    Ok(Breakers { cases, proved_safe: searched.is_some_and(|searched| searched.proved_safe) })
}
