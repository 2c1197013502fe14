//! What a model's failing k have in common: the terms of their sums, and the wedge in which they lie.

use crate::error::Result;
use crate::exact::{
    interval::Interval,
    range::Range,
    sieve::{
        near,
        ostrowski::{Numeration, Term},
    },
};
use crate::model::Model;
use crate::search::Search;
use rug::{Integer, Rational};

/// The wedge reaches to this many failures, and is drawn with at most this many k and this many points on an edge.
const FAILURES: usize = 30;
const MOST_POINTS: usize = 600;
const EDGE_POINTS: u32 = 120;

/// The least smallest term of a failure from 1 to `to` that lies below an integer, and above one.
/// There is none on a side where no k can fail.
pub struct LeastTerms {
    pub to: Integer,
    pub below: Option<Term>,
    pub above: Option<Term>,
}

/// `None` where the proved error is too large to exclude any term.
pub fn least_terms(model: &Model, numeration: &Numeration, to: &Integer) -> Option<LeastTerms> {
    let error = model.bound(&Range::between(1.into(), to.clone())?)?;
    // No k has a term that is larger than itself.
    let least = |distance: Rational, is_below: bool| {
        let term = numeration.least_term(&distance, is_below);
        term.filter(|term| term.denominator <= *to)
    };
    (error.magnitude() < numeration.telling_distance()).then(|| LeastTerms {
        to: to.clone(),
        below: least(error.hi, true),
        above: least(-error.lo, false),
    })
}

/// A k, and how far kα lies above the nearest integer.
pub struct WedgePoint {
    pub k: Integer,
    pub distance: Rational,
    pub fails: bool,
}

pub struct Wedge<'a> {
    pub model: &'a Model,
    /// Every k from 1 to the last of them whose distance is within `height`.
    pub points: Vec<WedgePoint>,
    pub height: Rational,
    /// At some k, the distances between which the proved error lets a k fail.
    pub edges: Vec<(Integer, Interval)>,
}

impl<'a> Wedge<'a> {
    /// `None` for a model with no failure from 1 on, or no proved bound up to there.
    pub fn of(model: &'a Model, search: &Search) -> Result<Option<Wedge<'a>>> {
        let Some(range) = search
            .range()
            .within(&model.arithmetic.domain())
            .and_then(|range| range.starting(Integer::ONE))
        else {
            return Ok(None);
        };
        let failures = search
            .over(range)
            .quiet()
            .first_few(model, FAILURES)?
            .failures;
        Ok(failures
            .last()
            .and_then(|last| Wedge::up_to(model, &last.k)))
    }

    fn up_to(model: &'a Model, last: &Integer) -> Option<Wedge<'a>> {
        let range = Range::between(1.into(), last.clone())?;
        let target = model.target();
        let height = (model.bound(&range)?.magnitude() * 2_u32).min((1, 2).into());
        let point = |k: Integer| {
            let product = target.real_value(&k, 32);
            WedgePoint {
                distance: product.clone() - product.round(),
                fails: model.fails(&k),
                k,
            }
        };
        let points: Vec<WedgePoint> = near::within(target, &range, height.clone())
            .take(MOST_POINTS)
            .map(point)
            .filter(|near| *near.distance.as_abs() <= height)
            .collect();
        let end = points.last()?.k.clone();
        let edge = |step: u32| {
            let k = (end.clone() * step / EDGE_POINTS).max(1.into());
            let error = model.bound(&Range::single(&k))?;
            let lowest = (-error.hi).clamp(&-height.clone(), Rational::ZERO);
            let highest = (-error.lo).clamp(Rational::ZERO, &height);
            Some((k, Interval::new(lowest, highest)))
        };
        let edges = (0..=EDGE_POINTS).filter_map(edge).collect();
        Some(Wedge {
            model,
            points,
            height,
            edges,
        })
    }
}
