//! Finds what a model's failing k have in common.
//!
//! Written as sums of the denominators of the slope's convergents, they have only large terms. Plotted by their
//! distance from an integer, they lie in a wedge that widens as k grows.

use super::{decade_starts, study::Study};
use crate::exact::interval::Interval;
use crate::exact::sieve::near;
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::{Integer, Model, Range, Rational, Result, Search};

/// The wedge reaches to this many failures, and is drawn with at most this many k and this many points on an edge.
const FAILURES: usize = 30;
const MOST_POINTS: usize = 600;
const EDGE_POINTS: u32 = 120;

/// Gives the least term that a failure can have, below an integer and above one, up to the end of each decade
/// from the first failure on. There is none on a side where no k can fail. The decades end
/// where the proved error is too large to exclude any term.
pub fn least_terms(
    study: &Study,
    numeration: &Numeration,
) -> impl Iterator<Item = (Integer, [Option<Term>; 2])> {
    let decades = study.range.split(decade_starts(&study.range));
    let ends = decades.into_iter().map(|decade| decade.to);
    let ends = ends.filter(|to| study.first_positive().is_some_and(|first| to >= first));
    ends.map_while(|to| {
        let error = study.model.bound(&Range::between(1.into(), to.clone())?)?;
        let is_telling = error.magnitude() < numeration.telling_distance();
        let sides = [(error.hi, true), (-error.lo, false)].map(|(distance, is_below)| {
            // No k has a term that is larger than itself.
            let term = numeration.least_term(&distance, is_below);
            term.filter(|term| term.denominator <= to)
        });
        is_telling.then_some((to, sides))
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
    pub numeration: Numeration,
    /// Every k from 1 to `last` whose distance is within `height`.
    pub points: Vec<WedgePoint>,
    pub last: Integer,
    pub height: Rational,
    /// At some k, the distances between which the proved error lets a k fail.
    pub edges: Vec<(Integer, Interval)>,
}

impl<'a> Wedge<'a> {
    /// Finds a model's wedge. It has none if it has no failure from 1 on, or no proved bound up to there.
    pub fn of(study: &Study<'a>, search: &Search) -> Result<Option<Wedge<'a>>> {
        let (Some(_), Some(range)) = (study.first_positive(), study.range.starting(Integer::ONE))
        else {
            return Ok(None);
        };
        let quiet = search.over(range).quiet();
        let last = quiet.first_few(study.model, FAILURES)?.failures.pop();
        Ok(last.and_then(|last| Wedge::up_to(study.model, last.k, search.range())))
    }

    /// Finds the wedge as far as the failure at `end`. Its numeration serves the `whole` range of the report.
    fn up_to(model: &'a Model, end: Integer, whole: &Range) -> Option<Wedge<'a>> {
        let range = Range::between(1.into(), end)?;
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
        let last = points.last()?.k.clone();
        let edge = |step: u32| {
            let k = (last.clone() * step / EDGE_POINTS).max(1.into());
            let error = model.bound(&Range::single(&k))?;
            let lowest = (-error.hi).clamp(&-height.clone(), Rational::ZERO);
            let highest = (-error.lo).clamp(Rational::ZERO, &height);
            Some((k, Interval::new(lowest, highest)))
        };
        let edges = (0..=EDGE_POINTS).filter_map(edge).collect();
        Some(Wedge {
            model,
            numeration: Numeration::new(model.slope(), whole.to()),
            points,
            last,
            height,
            edges,
        })
    }
}
