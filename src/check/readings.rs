//! The list of a line's readings: whatever its text leaves open, filled in in each way.
//!
//! A new kind of uncertainty is a new entry in this list, and never a new verdict.

use super::{
    Basis,
    reading::{Given, Inputs, Reading},
    ruling::Doubt,
    settings::Stride,
};
use crate::error::{Error, Result};
use crate::exact::range::Range;
use crate::formula::{
    Formula, Variant,
    program::{Node, Op},
    types::{Real, Type},
};
use crate::model::dialect::Condition;
use std::cmp::Ordering;

/// A fractional variable is tried with up to this many decimals, unless its slope needs more.
const DECIMALS: u32 = 6;
/// A variable that is only likely to be whole is also tried with this many, as money has.
const DOUBTED_DECIMALS: u32 = 2;
/// Of more library constants than this, not every combination of last bits is tried.
const COMBINED_CONSTANTS: usize = 3;

pub struct Readings<'a> {
    given: &'a Given,
    /// A failure in any of these makes the line wrong. They differ only in their decimals.
    pub likely: Vec<Reading>,
    pub basis: Basis,
}

impl<'a> Readings<'a> {
    pub fn of(
        formula: &Formula,
        given: &'a Given,
        stride: Option<&Stride>,
    ) -> Result<Readings<'a>> {
        let is_open = stride.is_none() && given.target.is_none() && !formula.takes_only_integers();
        let likely = match is_open.then(|| formula.as_fractional()).flatten() {
            Some(floating) => with_decimals(&floating, given)?,
            None => vec![given.reading(formula, stride)?],
        };
        let basis = if is_open && !likely[0].is_for_phi() {
            Basis::Guessed
        } else {
            Basis::Stated
        };
        Ok(Readings {
            given,
            likely,
            basis,
        })
    }

    /// The less likely readings, and a doubt if there are more that cannot be tried.
    pub fn others(&self) -> (Vec<Reading>, Option<Doubt>) {
        let first = &self.likely[0];
        let (fractional, doubt) = match self.fractional(first) {
            Ok(fractional) => (fractional, None),
            Err(doubt) => (None, Some(doubt)),
        };
        let mut others = Vec::new();
        for (place, base) in self.likely.iter().chain(&fractional).enumerate() {
            let mut typed = vec![base.clone()];
            let lines = other_lines(&base.formula).into_iter();
            typed.extend(
                lines.filter_map(|line| self.beside(base, line, &base.stride, base.inputs)),
            );
            let all = typed
                .into_iter()
                .flat_map(|reading| [vec![reading.clone()], reading.variants()].concat());
            others.extend(all.skip(usize::from(place < self.likely.len())));
        }
        let library = has_untried_bits(&first.formula).then_some(Doubt::Library);
        (others, doubt.or(library))
    }

    /// The reading with decimals, unless the variable is surely whole or the line then cuts nothing.
    fn fractional(&self, whole: &Reading) -> Result<Option<Reading>, Doubt> {
        let stride = Stride::of_decimals(DOUBTED_DECIMALS);
        let may_be_fractional = self.basis == Basis::Guessed
            && whole.inputs == Inputs::Whole
            && whole.target.slope().as_rational().is_some();
        let line = may_be_fractional.then(|| whole.formula.in_steps(&stride).ok());
        let Some(line) = line
            .flatten()
            .filter(|line| line.all_cuts().next().is_some())
        else {
            return Ok(None);
        };
        let is_bare = |cut: &Node| line.is_bare(cut);
        let cuts_fractions = line
            .all_cuts()
            .any(|cut| !is_bare(cut) && !line.is_whole(cut.args[0]));
        let has_meaning =
            line.is_whole(line.program().value) && line.meaning(&whole.range.from).is_some();
        // The difference of two fractions has rounding errors that no one value has.
        if has_meaning && !line.variable().is_difference {
            Ok(self.beside(whole, line, &stride, Inputs::Decimals))
        } else if cuts_fractions {
            Err(Doubt::Fractions)
        } else if line.all_cuts().all(is_bare) {
            Err(Doubt::LostFraction)
        } else {
            // It makes its variable whole, and goes on in integers.
            Ok(None)
        }
    }

    /// Another line's reading, on those of the base's values that its variable holds.
    fn beside(
        &self,
        base: &Reading,
        line: Formula,
        stride: &Stride,
        inputs: Inputs,
    ) -> Option<Reading> {
        let reading = self.given.on_steps(line, stride.clone(), inputs).ok()?;
        let end = reading.steps_in(&base.stride, &base.range.to);
        let mut range = reading
            .range
            .through(&end)?
            .within(reading.formula.domain())?;
        if inputs == Inputs::Decimals {
            let kept = reading.natural_end();
            range = range.within(&Range::between(-kept.clone(), kept)?)?;
        }
        reading.over(Some(range))
    }
}

/// Ever more decimals. If the slope is a power of ten, the line was written for its number of
/// decimals, so those come first.
fn with_decimals(formula: &Formula, given: &Given) -> Result<Vec<Reading>> {
    if formula.variable().name.to_lowercase().contains("random") {
        return Err(Error::Refused(
            "a random fraction stands for no decimal, so there is no exact value to compare with"
                .into(),
        ));
    }
    let with = |decimals: u32| {
        let stride = Stride::of_decimals(decimals);
        given.on_steps(formula.in_steps(&stride)?, stride, Inputs::Decimals)
    };
    // The most decimals have the most values, so a range that holds any holds one of these.
    let finest = with(DECIMALS)?;
    let own = finest.own_decimals();
    // A rounding to the nearest integer has its ties at one decimal more.
    let has_ties = finest.target.rounding().is_to_nearest() || finest.target.has_offset();
    let most = own.map_or(DECIMALS, |own| DECIMALS.max(own + u32::from(has_ties)));
    let first = own.filter(|own| *own < most);
    let rest = (0..=most).filter(|decimals| Some(*decimals) != first);
    let mut readings = Vec::new();
    for decimals in own.into_iter().chain(rest) {
        match with(decimals) {
            Ok(reading) => readings.push(reading),
            Err(Error::Refused(_)) if decimals < DECIMALS => {}
            Err(error) => return Err(error),
        }
    }
    Ok(readings)
}

/// The line in the other languages that compute it otherwise, and with a variable of 32 bits.
fn other_lines(formula: &Formula) -> Vec<Formula> {
    let cuts = |line: &Formula| line.all_cuts().next().is_some();
    let rivals = formula
        .rivals()
        .iter()
        .filter(|rival| !formula.has_steps_of(rival) && cuts(rival) == cuts(formula));
    let mut lines = Vec::new();
    for line in [formula].into_iter().chain(rivals) {
        let variable = line.variable();
        if line.has_open_type() {
            let narrow = if variable.ty.is_integer() {
                Type::I32
            } else {
                Type::FLOAT
            };
            lines.extend(line.read_also(&line.source().text, |request| {
                request.variable_type = Some(narrow)
            }));
        }
        if line.language() != formula.language() {
            lines.push(line.clone());
        }
    }
    lines
}

/// Whether a library rounds a value that varies, or too many constants.
fn has_untried_bits(formula: &Formula) -> bool {
    let program = formula.program();
    let has_power = formula
        .conditions()
        .contains(&Condition::RoundedFunction("pow".into()));
    let may_be_inexact = |node: &Node| match node.op {
        Op::Sqrt => has_power || node.ty == Type::Real(Real::Quad),
        Op::Mul => has_power && node.args[0] == node.args[1] && !node.ty.is_integer(),
        _ => false,
    };
    program.library_constants.len() > COMBINED_CONSTANTS
        || program
            .nodes
            .iter()
            .any(|node| node.constant.is_none() && may_be_inexact(node))
}

impl Reading {
    /// The same with each other way in which compilers and libraries may treat the line.
    pub fn variants(&self) -> Vec<Reading> {
        let line = &self.formula;
        let mut variants = library_variants(line.program().library_constants.len());
        let depends_on =
            |conditions: &[Condition]| line.conditions().iter().any(|own| conditions.contains(own));
        if depends_on(&[
            Condition::WideLiterals,
            Condition::RoundedStores,
            Condition::RoundedFloatRoot,
        ]) {
            variants.extend([Variant::NarrowLiterals, Variant::WideStores]);
        }
        if depends_on(&[Condition::FusedAsGcc]) {
            variants.extend([Variant::Unfused, Variant::FusedAsClang]);
        }
        let with = |variant: Variant| {
            let formula = line.read_also(&line.source().text, |request| {
                request.variant = variant.clone()
            });
            Some(Reading {
                formula: formula.ok()?,
                ..self.clone()
            })
        };
        variants.into_iter().filter_map(with).collect()
    }
}

/// Each constant right, one ulp too low or one too high, but not all of them right.
fn library_variants(constants: usize) -> Vec<Variant> {
    let mut all = vec![Vec::new()];
    for _ in 0..constants.min(COMBINED_CONSTANTS) {
        let sides = [Ordering::Equal, Ordering::Less, Ordering::Greater];
        all = all
            .iter()
            .flat_map(|earlier| sides.map(|side| [&earlier[..], &[side]].concat()))
            .collect();
    }
    all.into_iter().skip(1).map(Variant::LibraryOff).collect()
}
