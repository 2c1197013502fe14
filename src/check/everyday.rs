//! Searches one line quickly for a failure on the inputs that programs meet every day.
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
    witness::{Trial, Witness},
};
use crate::error::Result;
use crate::exact::{floor, pow10};
use crate::formula::{Formula, types::Type};
use crate::search::failure::Failure;
use rug::{Integer, Rational};

const LARGEST_INPUT: u32 = (1 << 31) - 1;
/// Most integer arithmetic overflows somewhere, so an overflow counts only this early.
const LARGEST_OVERFLOWING_INPUT: u32 = 999_999;
/// An overflow at a smaller input would show in the first run, so it is meant, as in a hash.
const LEAST_OVERFLOWING_INPUT: u32 = 16;
const EVERYDAY_DECIMALS: u32 = 2;
/// The search gets this share of the evaluations of a full check.
const SHARERS: u64 = 64;
/// A line that the engine cannot search is tried on so many values.
const TRIES: usize = 600;

impl Checker {
    /// The full check of the line, if it fails on an everyday input. A line for φ is held to all of
    /// its range. `is_whole` says that the variable is whole, whatever the line suggests, and
    /// `end` that it is no larger than that.
    pub(crate) fn everyday_failure(
        &self,
        is_whole: bool,
        end: Option<u64>,
    ) -> Result<Option<Check>> {
        let formula = self.formula()?;
        let given = self.stride(&first_row(&self.settings)?, &formula)?;
        let stride = given.or(is_whole.then(|| Stride::of_decimals(0)));
        let decider = Decider::new(self.search.clone().threads(1), SHARERS);
        for reading in everyday_readings(&formula, &self.given, stride.as_ref())? {
            if reading.is_for_phi() && !is_in_integers(&formula) && end.is_none() {
                return Ok(Some(self.run()?).filter(|check| check.first.is_some()));
            }
            let largest = largest_input(&reading).min(end.unwrap_or(u64::MAX).into());
            let end = floor(&(largest / &reading.stride.size));
            let Some(reading) = reading.through(&end) else {
                continue;
            };
            if let Ruling::Wrong(first) = decider.decide(&reading)?
                && is_everyday(&reading, &first)
            {
                return self.check_that_shows(&reading, &first).map(Some);
            }
        }
        Ok(None)
    }

    /// A trial with an everyday witness, for a floating line with at most one unknown that the engine
    /// cannot search, or that divides integers too soon.
    pub(crate) fn everyday_witness(&self) -> Option<Trial> {
        let formula = self.formula().ok()?;
        let floating = formula.with_floating_variable();
        let rounds_fractions = floating.is_ok_and(|it| it.program().cuts().next().is_some());
        if is_in_integers(&formula) && !rounds_fractions {
            return None;
        } else if formula.early_division().is_some() {
            return idle_rounding(formula);
        }
        let trial = self.try_values(TRIES, |_| false).ok()??;
        let witness = trial.witness.as_ref().filter(|it| !it.is_tie)?;
        let mut values = trial.values().iter().map(|(_, value, _)| value);
        let is_everyday = values.all(|it| pow10(EVERYDAY_DECIMALS).is_divisible(it.denom()));
        let is_small = *witness.exact.as_abs() <= LARGEST_INPUT;
        (is_everyday && is_small && trial.part.is_none()).then_some(trial)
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
            basis: check.basis,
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
    let with = |decimals: u32| given.with_decimals(&floating, decimals);
    let usual = with(EVERYDAY_DECIMALS)?;
    let own = usual.own_decimals().filter(|own| *own > EVERYDAY_DECIMALS);
    own.map(with).into_iter().chain([Ok(usual)]).collect()
}

/// A factor such as 255 or 65535 scales a colour or a sample, which is at most 1.
fn largest_input(reading: &Reading) -> Rational {
    let slope = reading.target.slope().as_rational();
    let levels = slope.map(|slope| slope.clone() / &reading.stride.size + 1_u32);
    let is_scale = |it: Rational| it.is_integer() && it >= 256 && it.numer().is_power_of_two();
    let is_share = reading.inputs == Inputs::Decimals && levels.is_some_and(is_scale);
    if is_share { 1 } else { LARGEST_INPUT }.into()
}

fn is_in_integers(line: &Formula) -> bool {
    line.program().nodes.iter().all(|node| node.ty.is_integer())
}

/// Whether a failure is one that the line's author would want to hear of.
fn is_everyday(reading: &Reading, failure: &Failure) -> bool {
    let is_near = |computed: &Integer| {
        let error = (computed.clone() - &failure.exact).abs();
        error == 1 || error * 1000 < *failure.exact.as_abs()
    };
    if failure.computed.as_ref().is_some_and(is_near) && !is_in_integers(&reading.formula) {
        return !reading.is_tie(&failure.k);
    }
    let value = reading.stride.size.clone() * &failure.k;
    (LEAST_OVERFLOWING_INPUT..=LARGEST_OVERFLOWING_INPUT).contains(&value)
}

/// The first input at which a line such as C's `ceil(n/4)` differs from the same line with a floating
/// variable, if its rounding does nothing at all.
fn idle_rounding(line: Formula) -> Option<Trial> {
    let (name, ty) = (line.variable().name.clone(), line.variable().ty);
    let types = vec![(name.clone(), (line.rules().types.name)(Type::DOUBLE))];
    let floating = line.reread(|request| request.types = types.clone()).ok()?;
    let meant = floating.meaning(&Integer::ZERO)?.target;
    let mut inputs = (1..=i8::MAX).map(Integer::from);
    let computed = |k: &Integer| line.program().result(k);
    let is_idle = |k: Integer| computed(&k) == Some(meant.slope().floor(&k));
    if !inputs.clone().all(is_idle) {
        return None;
    }
    let k = inputs.find(|k| computed(k) != Some(meant.at(k)))?;
    let witness = Some(Witness {
        computed: computed(&k),
        exact: meant.at(&k),
        values: vec![(name, k.into(), ty)],
        ..Witness::default()
    });
    let trial = Trial::new(line, Vec::new());
    Some(Trial { witness, ..trial })
}
