//! Finds the least legal positions that a model of ⌊kφ⌋ gets wrong, or proves that there are none.
//!
//! A failure at k spoils positions on diagonal k only, whose larger pile is at least k. But it may
//! spoil any of them: a value far too low names a small one, and an undefined value spoils them all.
//! So the smallest spoiled position is known only once every k up to its larger pile is accounted for.

use crate::error::Result;
use crate::exact::{ceil, floor, range::Range};
use crate::game::{Position, Role};
use crate::model::Model;
use crate::search::Search;
use rug::Integer;

/// How many failures are taken at a time, and how often.
const FAILURES: usize = 16;
const ROUNDS: usize = 64;
/// How many evaluations the search for them may take.
const BUDGET: u64 = 10_000_000;

/// What a model spoils among the positions with piles in a range.
pub struct Spoiled {
    /// Some of the legal positions that the shortcut gets wrong, from small to large.
    pub cases: Vec<Position>,
    /// The shortcut is right on every position whose larger pile is at most this.
    pub clear_through: Integer,
    /// Whether the first case is proved the smallest or, if there is none, the model proved safe.
    pub is_settled: bool,
}

/// Finds the smallest positions that a model spoils, if its target is a pile of some game.
/// `search` gives its watcher.
pub fn smallest(model: &Model, piles: &Range, search: &Search) -> Result<Spoiled> {
    let mut cases: Vec<Position> = Vec::new();
    let Some(role) = Role::of(model.target()) else {
        return Ok(Spoiled {
            cases,
            clear_through: (-1).into(),
            is_settled: false,
        });
    };
    let mut next = Integer::new();
    let mut largest = piles.to.clone();
    for _ in 0..ROUNDS {
        let last = Integer::from(&largest - &piles.from) / role.gap();
        let Some(rest) = Range::between(next.clone(), last.min(model.largest_k())) else {
            break;
        };
        let is_harmless =
            |block: &Range| spoils_nothing_between(model, &role, block, &piles.from, &largest);
        if let Some(bits) = rest.longest_prefix(rest.len().significant_bits(), is_harmless) {
            next = rest.prefix(bits).to + 1;
        }
        let Some(rest) = rest.starting(&next) else {
            continue;
        };
        let firsts = search
            .over(rest)
            .budget(BUDGET)
            .first_few(model, FAILURES)?;
        let spoiled = firsts.failures.iter().flat_map(|failure| {
            role.spoiled(
                &failure.k,
                &failure.exact,
                failure.computed.as_ref(),
                &piles.from,
            )
        });
        cases.extend(spoiled.filter(|case| piles.holds(&case.a) && piles.holds(&case.b)));
        cases.sort();
        largest = cases.first().map_or(largest, |case| case.b.clone());
        next = firsts.searched_to + 1;
        if firsts.out_of_budget {
            break;
        }
    }
    let unsearched_from = next * role.gap() + &piles.from;
    let spoiled_from = cases
        .first()
        .map_or(piles.to.clone() + 1, |case| case.b.clone());
    Ok(Spoiled {
        is_settled: unsearched_from > largest,
        clear_through: unsearched_from.min(spoiled_from) - 1,
        cases,
    })
}

/// Whether the bound puts all that a block could spoil below the least pile or above the largest.
fn spoils_nothing_between(
    model: &Model,
    role: &Role,
    block: &Range,
    least: &Integer,
    largest: &Integer,
) -> bool {
    let Some(error) = model.bound(block) else {
        return false;
    };
    let lowest = model.target().at(&block.from) + floor(&error.lo).min(Integer::new());
    let highest = model.target().at(&block.to) + ceil(&error.hi).max(Integer::new());
    role.position(&block.from, &lowest).b > *largest
        || role.position(&block.to, &highest).a < *least
}
