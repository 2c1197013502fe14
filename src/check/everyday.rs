//! A quick search of one line for a failure on the inputs that programs meet every day.
//!
//! A search of a project must be silent about sound code, and nearly every floating product is wrong
//! somewhere near 2^53. So only these inputs count: whole numbers below 2^31, and fractions with two
//! decimals, or with as many as a power of ten in the line shows.

use super::{
    Check,
    checker::Checker,
    decider::Decider,
    reading::{Given, Inputs, Reading},
    ruling::Ruling,
    settings::{Stride, first_row},
};
use crate::error::Result;
use crate::exact::{floor, rounding::Rounding};
use crate::formula::{Formula, program::Op};
use crate::search::{Search, failure::Failure};
use rug::Rational;

const LARGEST_INPUT: u32 = (1 << 31) - 1;
/// Most integer arithmetic overflows somewhere, so an overflow counts only this early.
const LARGEST_OVERFLOWING_INPUT: u32 = 999_999;
/// An overflow at a smaller input would show in the first run, so it is meant, as in a hash.
const LEAST_OVERFLOWING_INPUT: u32 = 16;
const EVERYDAY_DECIMALS: u32 = 2;
/// The search gets this share of the evaluations of a full check.
const SHARERS: u64 = 64;

impl Checker {
    /// The full check of the line, if it fails on an everyday input. A line for φ is held to all of
    /// its range. `is_whole` says that the variable is whole, whatever the line suggests.
    pub(crate) fn everyday_failure(&self, is_whole: bool) -> Result<Option<Check>> {
        let row = first_row(&self.settings)?;
        let formula = self.formula()?;
        let stride = match &self.step {
            Some(step) => Some(Stride::read(step, &row, &formula)?),
            None => is_whole.then(|| Stride::of_decimals(0)),
        };
        for reading in everyday_readings(&formula, &self.given, stride.as_ref())? {
            if is_for_phi(&reading) {
                return Ok(Some(self.run()?).filter(|check| check.first.is_some()));
            }
            let end = floor(&(Rational::from(LARGEST_INPUT) / &reading.stride.size));
            let Some(reading) = reading.over(reading.range.through(&end)) else {
                continue;
            };
            let decider = Decider {
                search: Search::new(reading.range.clone()).threads(1),
                sharers: SHARERS,
            };
            if let Ruling::Wrong { first, .. } = decider.decide(&reading)?
                && is_everyday(&reading, &first)
            {
                return self.check_that_shows(&reading, &first).map(Some);
            }
        }
        Ok(None)
    }

    /// A full check whose first failure is this one.
    fn check_that_shows(&self, reading: &Reading, first: &Failure) -> Result<Check> {
        let check = self.run()?;
        let value = reading.stride.size.clone() * &first.k;
        let own = check.first.as_ref().map(|own| check.step.clone() * &own.k);
        if own == Some(value) {
            return Ok(check);
        }
        // A replacement for this step would change the results between its steps.
        let on_step = self.clone().step(&reading.stride.value(&1.into()));
        Ok(Check {
            replacement: None,
            ..on_step.run()?
        })
    }
}

/// The line on the given step, or else on the steps that it is likely to meet.
fn everyday_readings(
    formula: &Formula,
    given: &Given,
    stride: Option<&Stride>,
) -> Result<Vec<Reading>> {
    let Some(floating) = formula.as_fractional().filter(|_| stride.is_none()) else {
        return Ok(vec![given.reading(formula, stride)?]);
    };
    let with = |decimals: u32| {
        let stride = Stride::of_decimals(decimals);
        given.on_steps(floating.in_steps(&stride)?, stride, Inputs::Decimals)
    };
    let usual = with(EVERYDAY_DECIMALS)?;
    let own = usual.own_decimals().filter(|own| *own > EVERYDAY_DECIMALS);
    own.map(with).into_iter().chain([Ok(usual)]).collect()
}

/// Whether the line's slope is φ, or differs from ±φ by a whole number, as 1/φ and φ² do.
fn is_for_phi(reading: &Reading) -> bool {
    let fraction = reading.target.slope().to_f64().fract();
    let golden = (5_f64.sqrt() - 1.0) / 2.0;
    (fraction.max(1.0 - fraction) - golden).abs() < 1e-12 && !is_in_integers(reading)
}

fn is_in_integers(reading: &Reading) -> bool {
    let mut nodes = reading.formula.program().nodes.iter();
    nodes.all(|node| node.ty.is_integer())
}

/// Whether a failure is one that the line's author would want to hear of.
fn is_everyday(reading: &Reading, failure: &Failure) -> bool {
    let computed = failure.computed.as_ref();
    let error = computed.map(|computed| (computed.clone() - &failure.exact).abs());
    let is_far_off =
        error.is_none_or(|error| error > 1 && error * 1000 > failure.exact.clone().abs());
    if is_far_off || is_in_integers(reading) {
        // A product that wraps round and is then shifted is a hash.
        let mut nodes = reading.formula.program().nodes.iter();
        let is_hash = failure.computed.is_some() && nodes.any(|node| node.op == Op::Shr);
        let value = reading.stride.size.clone() * &failure.k;
        return !is_hash && value >= LEAST_OVERFLOWING_INPUT && value <= LARGEST_OVERFLOWING_INPUT;
    }
    !is_tie(reading, failure)
}

/// Whether the exact value lies halfway between two integers, under `round` or an added half.
fn is_tie(reading: &Reading, failure: &Failure) -> bool {
    let target = &reading.target;
    let Some(slope) = target.slope().as_rational() else {
        return false;
    };
    let adds_half = target.rounding() != Rounding::Ceil
        && target
            .offset()
            .as_rational()
            .is_some_and(|offset| *offset.denom() == 2);
    let rounds = target.rounding().is_to_nearest() || adds_half;
    rounds && *(slope.clone() * &failure.k).denom() == 2
}
