//! Finds a fraction that gives a target's exact values on a range.
//!
//! On a bounded range a target is ⌊(pk + b)/q⌋ for some whole p, b and q, with one b on each side of
//! zero for a rounding that looks at the sign, unless it has ties that go to even. The candidates for
//! p/q are the slope's best approximations, each proved or refuted by a search.

use crate::error::Result;
use crate::exact::{
    floor, pow10, range::Range, rounding::Cut, sieve::convergents::records, target::Target,
};
use crate::model::Model;
use crate::search::Search;
use crate::text::digits::as_decimal;
use itertools::Itertools;
use rug::{Integer, Rational};

/// With an offset, the denominator may have to be this many bits longer than k.
const EXTRA_BITS: u32 = 24;
/// How many of the hardest k a candidate is tried on before a search.
const WITNESSES: usize = 12;

/// The numbers of the formula ⌊(pk + b)/q⌋.
pub struct Fraction {
    pub p: Integer,
    pub q: Integer,
    pub b: Integer,
    /// Below this k, this takes the place of b.
    pub before_turn: Option<(Integer, Integer)>,
    /// The formula is exact from the start of the range up to this k.
    pub exact_to: Integer,
}

/// Finds the fractions for one target on the range of a search.
pub struct FractionFinder<'a> {
    target: &'a Target,
    search: Search,
    /// The k that come nearest to an integer, in ascending order.
    hardest: Vec<Integer>,
}

/// The denominators of a slope that is a fraction: as people would write it, and in lowest terms.
pub fn own_denominators(target: &Target) -> Vec<Integer> {
    let Some(slope) = target.slope().as_rational() else {
        return Vec::new();
    };
    let is_best_as_decimal = *slope.numer() != 1 && !slope.denom().is_power_of_two();
    let places = as_decimal(slope).and_then(|text| Some(text.split_once('.')?.1.len()));
    let decimal = places
        .filter(|places| is_best_as_decimal && *places <= 4)
        .map(|places| pow10(places as u32));
    let lowest = slope.denom().clone();
    decimal.into_iter().chain([lowest]).dedup().collect()
}

impl<'a> FractionFinder<'a> {
    pub fn new(target: &'a Target, search: Search) -> FractionFinder<'a> {
        FractionFinder {
            target,
            hardest: records(target.slope(), &search.range().magnitude()),
            search,
        }
    }

    /// The denominators of the slope's best approximations, in ascending order.
    pub fn denominators(&self) -> Vec<Integer> {
        let limit = (self.search.range().magnitude() + 1) << EXTRA_BITS;
        let longer = records(self.target.slope(), &limit);
        let all = self.hardest.iter().cloned().chain(longer);
        all.sorted().dedup().collect()
    }

    /// The fraction with this denominator that is exact furthest into the range. With `whole`, only
    /// one that is exact on all of it.
    pub fn fraction(&self, q: &Integer, whole: bool) -> Result<Option<Fraction>> {
        let range = self.search.range();
        let p = (self.target.slope().floor(q.clone() * 2) + 1) / 2;
        let mut found: Option<Fraction> = None;
        // Where the rounding looks at the sign, each side of the turn needs a b of its own.
        for side in range.split(self.target.seams().skip(1)) {
            let Some((b, exact_to)) = self.start(&p, q, &side, whole)? else {
                break;
            };
            let before = found.map(|it| it.b).filter(|before| *before != b);
            let stops = exact_to < side.to;
            found = Some(Fraction {
                p: p.clone(),
                q: q.clone(),
                b,
                before_turn: before.map(|before| (side.from, before)),
                exact_to,
            });
            if stops {
                break;
            }
        }
        Ok(found.filter(|it| !whole || it.exact_to == range.to))
    }

    /// The b that is exact furthest into one side, and how far.
    fn start(
        &self,
        p: &Integer,
        q: &Integer,
        side: &Range,
        whole: bool,
    ) -> Result<Option<(Integer, Integer)>> {
        let hardest = self.hardest.iter().rev().take(WITNESSES);
        let witnesses = hardest.flat_map(|k| [k.clone(), -k.clone()]);
        let witnesses = witnesses.chain([self.search.range().to.clone()]);
        let below = floor(&(self.target.staircase(side).offset() * q));
        let mut best: Option<(Integer, Integer)> = None;
        for b in [below.clone(), below + 1] {
            let (slope, offset) = (Rational::from((p, q)), Rational::from((&b, q)));
            let model = Model::ratio(slope, offset, Cut::Floor, self.target);
            if whole && witnesses.clone().any(|k| side.holds(&k) && model.fails(&k)) {
                continue;
            }
            let first = self.search.over(side.clone()).first(&model)?;
            let end = first.map_or(side.to.clone(), |failure| failure.k - 1);
            if end >= side.from && best.as_ref().is_none_or(|(_, furthest)| end > *furthest) {
                best = Some((b, end));
            }
        }
        Ok(best)
    }
}
