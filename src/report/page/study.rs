//! What a report finds out about one model.

use crate::error::{Error, Result};
use crate::exact::{digits::length, floor, pow10, range::Range};
use crate::game::{believed_losing, spoiled};
use crate::model::Model;
use crate::search::{
    Search,
    failure::{Count, Failure},
};
use rug::Integer;

/// The evaluations that a formula gets.
pub const BUDGET: u64 = 10_000_000;
/// How many failures are listed.
const LISTED: usize = 5;

pub struct Study<'a> {
    pub model: &'a Model,
    /// The first few failures from k = 1.
    pub failures: Vec<Failure>,
    /// That list is complete up to here.
    pub searched_to: Integer,
    /// The counts are complete up to here.
    pub counted_to: Integer,
    /// From the decade of the first failure on.
    pub decades: Vec<(Range, Count)>,
}

impl<'a> Study<'a> {
    pub fn new(model: &'a Model, to: &Integer, progress: &dyn Fn(f64)) -> Result<Study<'a>> {
        let search = Search::new(Range::new(1, to.clone().min(model.largest_k()))?).budget(BUDGET);
        let reach = search.quick_count_end(model);
        let counted_to = if reach == *to { reach.clone() } else { pow10(length(&reach) as u32 - 1) };
        let mut failures = Vec::new();
        let searched_to = match search.first_few(model, LISTED, &mut failures) {
            Err(Error::Refused(_)) => reach,
            Err(error) => return Err(error),
            Ok(_) => failures.get(LISTED - 1).map_or(search.range().to(), |last| &last.k).clone(),
        };
        let mut decades = Vec::new();
        if let Some(first) = failures.first() {
            let powers = length(&(first.k.clone() - 1)) as u32..=length(&counted_to) as u32;
            for (done, power) in powers.clone().enumerate() {
                let from = if power == 1 { 1.into() } else { pow10(power - 1) + 1 };
                if let Some(range) = Range::between(from, pow10(power).min(counted_to.clone())) {
                    decades.push((range.clone(), Search::new(range).count(model)?));
                }
                progress((done + 1) as f64 / powers.clone().count() as f64);
            }
        }
        Ok(Study { model, failures, searched_to, counted_to, decades })
    }

    /// The model is right for every k from 1 up to this.
    pub fn safe_k(&self) -> Integer {
        self.failures.first().map_or(self.searched_to.clone(), |first| first.k.clone() - 1)
    }

    /// A size up to which no position off the main diagonal is spoiled, if the slope has a game.
    pub fn safe_pile(&self) -> Option<Integer> {
        let slope = self.model.slope();
        let next: Integer = self.searched_to.clone() + 1;
        let losing = believed_losing(slope, &next, &slope.floor(&next))?;
        let least = self
            .failures
            .iter()
            .flat_map(|failure| spoiled(slope, &failure.k, &failure.exact, failure.computed.as_ref()))
            .flatten()
            .map(|position| position.b)
            .fold(losing.b.clone(), Integer::min);
        // Further diagonals were not searched. A floor that is too low there names a smaller position,
        // though never one below the difference of the piles.
        let difference = losing.difference();
        let further = Range::between(next, least.clone()).filter(|range| range.to <= self.model.largest_k());
        let lowest = further.and_then(|range| self.model.bound(&range)).map(|error| floor(&error.lo) + losing.b);
        Some(least.min(lowest.unwrap_or_default().max(difference)) - 1)
    }

    pub fn total(&self) -> Count {
        let mut total = Count::default();
        self.decades.iter().for_each(|(_, count)| total.absorb(count.clone()));
        total
    }
}
