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
}

pub struct FractionFinder<'a> {
    target: &'a Target,
    search: Search,
    /// The parts of the range that each need a b of their own.
    sides: Vec<Range>,
    /// The k that come nearest to an integer.
    hardest: Vec<Integer>,
    witnesses: Vec<Integer>,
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
    let mut denominators: Vec<Integer> =
        decimal.into_iter().chain([slope.denom().clone()]).collect();
    denominators.dedup();
    denominators
}

impl<'a> FractionFinder<'a> {
    pub fn new(target: &'a Target, search: Search) -> FractionFinder<'a> {
        let range = search.range();
        let hardest = records(target.slope(), &range.magnitude());
        let witnesses = hardest
            .iter()
            .rev()
            .take(WITNESSES)
            .flat_map(|k| [k.clone(), -k.clone()]);
        let witnesses = witnesses.chain([range.to.clone()]).collect();
        FractionFinder {
            target,
            sides: range.split(target.seams().skip(1)),
            hardest,
            witnesses,
            search,
        }
    }

    /// The denominators of the slope's best approximations, in ascending order.
    pub fn denominators(&self) -> Vec<Integer> {
        let limit = (self.search.range().magnitude() + 1) << EXTRA_BITS;
        let mut denominators =
            [self.hardest.clone(), records(self.target.slope(), &limit)].concat();
        denominators.sort();
        denominators.dedup();
        denominators
    }

    /// The fraction with this denominator, and the prefix of the range on which it is exact. With
    /// `whole`, only one that is exact on all of it.
    pub fn fraction(&self, q: &Integer, whole: bool) -> Result<Option<(Fraction, Range)>> {
        let p = (self.target.slope().floor(q.clone() * 2) + 1) / 2;
        let mut starts = Vec::new();
        let mut exact_to = self.search.range().from.clone() - 1;
        for side in &self.sides {
            let Some((b, end)) = self.start(&p, q, side, whole)? else {
                break;
            };
            starts.push(b);
            exact_to = end;
            if exact_to < side.to {
                break;
            }
        }
        let Some(exact) = self
            .search
            .range()
            .through(&exact_to)
            .filter(|exact| !whole || exact == self.search.range())
        else {
            return Ok(None);
        };
        let b = starts.pop().unwrap_or_default();
        let before_turn = starts
            .pop()
            .filter(|before| *before != b)
            .map(|before| (self.sides[1].from.clone(), before));
        Ok(Some((
            Fraction {
                p,
                q: q.clone(),
                b,
                before_turn,
            },
            exact,
        )))
    }

    /// The b that is exact furthest into one side, and how far.
    fn start(
        &self,
        p: &Integer,
        q: &Integer,
        side: &Range,
        whole: bool,
    ) -> Result<Option<(Integer, Integer)>> {
        let below = floor(&(self.target.staircase(side).offset() * q));
        let mut best: Option<(Integer, Integer)> = None;
        for b in [below.clone(), below + 1] {
            let model = Model::ratio(
                Rational::from((p, q)),
                Rational::from((&b, q)),
                Cut::Floor,
                self.target,
            );
            if whole
                && self
                    .witnesses
                    .iter()
                    .any(|k| side.holds(k) && model.fails(k))
            {
                continue;
            }
            let end = self
                .search
                .over(side.clone())
                .first(&model)?
                .map_or(side.to.clone(), |failure| failure.k - 1);
            if end >= side.from && best.as_ref().is_none_or(|(_, furthest)| end > *furthest) {
                best = Some((b, end));
            }
        }
        Ok(best)
    }
}
