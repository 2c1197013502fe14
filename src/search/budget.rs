//! Works out how far a search gets within its budget of evaluations, before it starts.

use super::{Search, count::safe::Prover};
use crate::error::Error;
use crate::exact::{range::Range, reader};
use crate::model::Model;
use crate::text::digits::{brief, round_down};
use rug::Integer;

/// The evaluations that a formula may take, unless the engine is exhaustive.
pub const EVALUATIONS: u64 = 10_000_000_000;
/// The budget is spent in this many parts, each with a bound of its own.
const PARTS: u64 = 32;
/// A proof may pass over a stretch without any evaluation, and a huge range may hold such stretches without end. So
/// each costs a share of the budget, which pays for so many of them: blocks beforehand, and the far cheaper spans of the
/// search itself.
const FORESEEN_PROOFS: u64 = 1000;
const SEARCHED_PROOFS: f64 = 100_000.0;
/// For each evaluation of the budget, so many nanoseconds may go into a proof that a part needs none.
const PROOF: f64 = 0.002;

impl Search {
    /// The longest prefix of the range on which these models can be listed without a refusal. That is all of it,
    /// unless a formula would need more than 10^10 evaluations.
    ///
    /// ```
    /// use phloor::{Formula, Platform, Range, Search, Slope};
    /// let model = Formula::parse("(k+k*sqrt(5))/2", Platform::X86_64)?.model("mine", &Slope::phi());
    /// let listable = Search::new(Range::new(1, 10_u64.pow(18))?).listable(&[model]);
    /// assert!(*listable.to() < 10_u64.pow(14));
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn listable(&self, models: &[Model]) -> Range {
        self.shortest_listable(models)
            .map_or(self.range.clone(), |(_, range)| range)
    }

    /// The model that cuts a listing shortest, and its range, if any cuts it.
    pub(super) fn shortest_listable<'m>(&self, models: &'m [Model]) -> Option<(&'m Model, Range)> {
        models
            .iter()
            .filter(|model| self.has_budget(model))
            .map(|model| (model, self.within_budget(model, &model.parts(&self.range))))
            .filter(|(_, range)| *range != self.range)
            .min_by(|a, b| a.1.to.cmp(&b.1.to))
    }

    /// The part of the range that the model takes or, if there is none, the first k.
    pub(super) fn taken_by(&self, model: &Model) -> Range {
        let taken = self.range.within(&model.arithmetic.domain());
        taken.unwrap_or_else(|| self.range.prefix(0))
    }

    /// A prefix of the range with a round length, on which the `listed` parts are within the budget.
    pub(super) fn within_budget(&self, model: &Model, listed: &[Range]) -> Range {
        let mut affordable = self.taken_by(model);
        // Rounding the end moves the blocks, so the shorter range is checked again.
        loop {
            let mut left = Integer::from(self.budget);
            let ends = listed
                .iter()
                .filter_map(|part| part.within(&affordable))
                .find_map(|part| reach(model, part, &mut left, self.budget));
            let Some(end) = ends else { return affordable };
            affordable.to =
                &affordable.from - Integer::from(1) + round_down(&(end - &affordable.from + 1));
        }
    }

    /// How many evaluations are charged for a span in which none is made.
    pub(super) fn proof_cost(&self) -> f64 {
        self.budget.min(EVALUATIONS) as f64 / SEARCHED_PROOFS
    }

    pub(crate) fn over_budget(&self, model: &Model, end: &Integer) -> Error {
        let why = format!(
            "searching {} on this range would take more work than evaluating it {} times",
            model.name(),
            brief(&self.budget.into())
        );
        Error::too_far(&why, end)
    }
}

/// The words before the number that ends a refusal. The number is kept in the text because programs
/// rely on `Error::Refused` holding one `String`.
const AS_FAR_AS: &str = ". Within that limit, it gets as far as k = ";

impl Error {
    /// Refuses work that stays within its limit only up to k = `end`.
    pub(super) fn too_far(why: &str, end: &Integer) -> Error {
        Error::Refused(format!("{why}{AS_FAR_AS}{}", brief(end)))
    }

    /// The last k that a [`Search`] can reach, if this error refuses it because its range is too long.
    /// That k is below the range if the search cannot even start. It holds for the method that was refused:
    /// one that was stopped on its way may have got a little further than [`Search::count`] would go.
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let search = Search::new(Range::new(1, phloor::parse_whole("1e300")?)?);
    /// let refusal = search.count(&Model::new("f64", &Slope::phi())?).unwrap_err();
    /// assert!(refusal.reach().unwrap() > u128::MAX);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn reach(&self) -> Option<Integer> {
        match self {
            Error::Refused(text) => reader::whole(text.rsplit_once(AS_FAR_AS)?.1).ok(),
            _ => None,
        }
    }
}

/// How many k of a range one bound leaves to be evaluated.
pub fn evaluations(model: &Model, range: &Range) -> Integer {
    match model.window(range) {
        Some(window) if window.is_empty() => Integer::new(),
        Some(window) => window.orbit(range).count(),
        None => range.len(),
    }
}

/// Spends evaluations on a range. If they run out, gives the k up to which they suffice.
fn reach(model: &Model, mut rest: Range, left: &mut Integer, budget: u64) -> Option<Integer> {
    let proof_cost = budget / FORESEEN_PROOFS + 1;
    let mut bits = 30;
    while rest.len() > *left {
        let part = left.clone().min((budget / PARTS + 1).into());
        let cost = |block: &Range| {
            let candidates = evaluations(model, block);
            if candidates > part && Prover::with_time(model, budget as f64 * PROOF).proves(block) {
                Integer::new()
            } else {
                candidates
            }
        };
        let longest = rest
            .longest_prefix(bits, |block| cost(block) <= part)
            .filter(|_| *left >= proof_cost);
        // What is left of the budget reaches at least that many values further.
        let Some(longest) = longest else {
            return Some(rest.from + &*left - 1);
        };
        let block = rest.prefix(longest);
        let evaluations = cost(&block);
        *left -= if evaluations == 0 {
            proof_cost.into()
        } else {
            evaluations
        };
        rest = rest.after(&block.to)?;
        bits = longest;
    }
    *left -= rest.len();
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{pow2, rounding::Cut};
    use crate::model::linear::{Behaviour, Linear};
    use crate::model::{Arithmetic, Origin};

    /// The exact ⌊k/2^100⌋, of which nothing is known but that it is constant on each step.
    struct Stairs;

    impl Arithmetic for Stairs {
        fn compute(&self, k: &Integer) -> Option<Integer> {
            Some(k.clone() >> 100)
        }

        fn behaviour(&self, range: &Range) -> Behaviour {
            let value = range.from.clone() >> 100_u32;
            if value == range.to.clone() >> 100_u32 {
                Behaviour::Linear(Box::new(Linear::exact(0.into(), value.into(), Cut::Floor)))
            } else {
                Behaviour::Unknown
            }
        }
    }

    #[test]
    fn proofs_without_evaluations_use_up_the_budget() {
        let target = "floor(k/2^100)".parse().unwrap();
        let model = Model::wrap("stairs".into(), Origin::Other, &target, Stairs);
        let range = Range::new(pow2(100), pow2(200)).unwrap();
        let search = Search::new(range).threads(1).budget(50);
        let refusal = search.first(&model).unwrap_err();
        // One span of evaluations would use up so small a budget, so only proofs can have come this far.
        assert!(refusal.reach().unwrap() > 100 * pow2(100));
        let listable = search.listable(&[model]);
        assert!(listable.to > 20 * pow2(100) && listable.to < 51 * pow2(100));
    }

    #[test]
    fn a_search_that_was_stopped_accepts_the_range_that_it_reached() {
        let model = Model::from_fn("twice", &"floor(k*2)".parse().unwrap(), |k| Some(2 * k));
        for threads in [1, 2] {
            let up_to = |end: Integer| {
                let search = Search::new(Range::new(1, end).unwrap());
                search.threads(threads).budget(3_000_000).first(&model)
            };
            let reach = up_to(pow2(60)).unwrap_err().reach().unwrap();
            assert!(reach >= 3_000_000 && up_to(reach).unwrap().is_none());
        }
    }
}
