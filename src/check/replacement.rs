//! A line in integers that has the exact values.
//!
//! On a bounded range every truth is ⌊(pk + b)/q⌋ for some whole p, b and q, with one b on each side
//! of zero for a rounding that looks at the sign. The candidates for p/q are the slope's best
//! approximations, each proved or refuted by a search. A [`Template`] writes it so that nothing overflows.

use super::template::{Fraction, Template};
use crate::error::Result;
use crate::exact::{
    floor, range::Range, rounding::Cut, sieve::convergents::records, target::Target,
};
use crate::formula::Formula;
use crate::model::Model;
use crate::search::Search;
use crate::text::digits::as_text;
use rug::{Integer, Rational};
use serde::Serialize;

/// With an offset, the denominator may have to be this many bits longer than k.
const EXTRA_BITS: u32 = 24;
/// How many of the hardest k a candidate is tried on before a search.
const WITNESSES: usize = 12;
/// No bounded integer type holds a longer denominator.
const WIDEST_BITS: u32 = 128;

/// A line in the same language and variable that uses only integers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replacement {
    /// Any declaration of the variable, then one expression.
    pub text: String,
    /// It is proved exact from the start of the range up to here.
    #[serde(serialize_with = "as_text")]
    pub exact_to: Integer,
}

struct Finder<'a> {
    target: &'a Target,
    search: &'a Search,
    /// The parts of the range that each need a b of their own.
    sides: Vec<Range>,
    witnesses: Vec<Integer>,
}

pub fn find(formula: &Formula, target: &Target, search: &Search) -> Result<Option<Replacement>> {
    let range = search.range();
    if let Some(text) = by_square_root(formula, target, range) {
        return Ok(Some(Replacement {
            text,
            exact_to: range.to.clone(),
        }));
    }
    let templates = Template::all(formula, target);
    let mut denominators = records(target.slope(), &range.magnitude());
    let hardest = denominators
        .iter()
        .rev()
        .take(WITNESSES)
        .flat_map(|k| [k.clone(), -k.clone()]);
    let witnesses = hardest.chain([range.to.clone()]).collect();
    let finder = Finder {
        target,
        search,
        sides: range.split(target.seams().skip(1)),
        witnesses,
    };
    denominators.extend(records(
        target.slope(),
        &((range.magnitude() + 1) << EXTRA_BITS),
    ));
    denominators.sort();
    denominators.dedup();
    // A fraction is plainest as itself.
    denominators.splice(
        0..0,
        target
            .slope()
            .as_rational()
            .map(|slope| slope.denom().clone()),
    );
    for q in &denominators {
        if let Some((fraction, _)) = finder.fraction(q, true)?
            && let Some(text) = templates
                .iter()
                .find_map(|template| template.write(&fraction, range))
        {
            return Ok(Some(Replacement {
                text,
                exact_to: range.to.clone(),
            }));
        }
    }
    let mut best: Option<Replacement> = None;
    for q in denominators
        .iter()
        .filter(|q| q.significant_bits() <= WIDEST_BITS)
    {
        let Some((fraction, exact)) = finder.fraction(q, false)? else {
            continue;
        };
        for template in &templates {
            let Some(reach) = exact.exact_prefix(|prefix| template.fits(&fraction, prefix)) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| reach.to > best.exact_to) {
                best = template.write(&fraction, &reach).map(|text| Replacement {
                    text,
                    exact_to: reach.to,
                });
            }
        }
    }
    Ok(best)
}

/// An exact square root of unbounded integers serves every k ≥ 0.
fn by_square_root(formula: &Formula, target: &Target, range: &Range) -> Option<String> {
    let variable = formula.variable();
    let spelling = &formula.rules().spelling;
    let applies = variable.ty.is_integer() && target.is_plain_floor() && range.from >= 0;
    let text = target
        .slope()
        .as_quadratic()
        .filter(|_| applies)?
        .integer_formula(
            &variable.name,
            spelling.integer_root?,
            spelling.floor_division?,
        )?;
    Some(text.replace(' ', ""))
}

impl Finder<'_> {
    /// The fraction with this denominator, and the prefix of the range on which it is exact. With
    /// `whole`, only one that is exact on all of it.
    fn fraction(&self, q: &Integer, whole: bool) -> Result<Option<(Fraction, Range)>> {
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
