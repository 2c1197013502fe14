//! Lists the readings of a line, which are the ways to fill in what its text leaves open.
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
        // A language that was only guessed states nothing, unless the others agree.
        let is_whole = formula.variable().is_length
            || [formula]
                .into_iter()
                .chain(formula.rivals())
                .all(Formula::takes_only_integers);
        let is_open = stride.is_none() && given.target.is_none() && !is_whole;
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

    /// The less likely readings.
    pub fn others(&self) -> Vec<Reading> {
        let fractional = self.fractional(&self.likely[0]);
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
        others
    }

    /// What keeps the line from being proved right, even if every reading is. `of_rest` is the doubt
    /// about the rest of the line, if this is only a part.
    pub fn doubt(&self, of_rest: Option<Doubt>) -> Option<Doubt> {
        let line = &self.likely[0].formula;
        let doubts = [
            line.early_division().map(Doubt::EarlyDivision),
            has_untried_bits(line).then_some(Doubt::Library),
            of_rest.or(line.has_idle_cut().then_some(Doubt::Part)),
            (self.basis == Basis::Guessed).then_some(Doubt::Unstated),
        ];
        doubts.into_iter().flatten().next()
    }

    /// The reading with decimals, if the variable is only guessed to be whole and the line has a meaning then.
    fn fractional(&self, whole: &Reading) -> Option<Reading> {
        // The difference of two fractions has rounding errors that no one value has.
        let may_be_fractional = self.basis == Basis::Guessed
            && whole.inputs == Inputs::Whole
            && whole.target.slope().as_rational().is_some()
            && !whole.formula.variable().is_difference;
        let stride = Stride::of_decimals(DOUBTED_DECIMALS);
        let line = may_be_fractional.then(|| whole.formula.in_steps(&stride).ok())??;
        let cuts = line.all_cuts().next().is_some() && line.is_whole(line.program().value);
        cuts.then(|| self.beside(whole, line, &stride, Inputs::Decimals))?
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

/// Whether an unknown is a call such as `Math.random()`.
pub fn is_random(name: &str) -> bool {
    name.to_lowercase().contains("random")
}

/// The line with ever more decimals. If the slope is a power of ten, the line was written for its number of
/// decimals, so those come first.
fn with_decimals(formula: &Formula, given: &Given) -> Result<Vec<Reading>> {
    if is_random(&formula.variable().name) {
        return Err(Error::Refused(
            "a random number is not written in decimals, so there is no exact value to compare the line with"
                .into(),
        ));
    }
    let with = |decimals: u32| {
        let stride = Stride::of_decimals(decimals);
        given.on_steps(formula.in_steps(&stride)?, stride, Inputs::Decimals)
    };
    // A range may hold only values with many decimals, and a line that rounds twice has a meaning only for few.
    let finest = with(DECIMALS).or_else(|refusal| with(1).map_err(|_| refusal))?;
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
            Err(Error::Refused(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(readings)
}

/// The line in the other languages that compute it otherwise, and with a variable of 32 bits.
fn other_lines(formula: &Formula) -> Vec<Formula> {
    let cuts = |line: &Formula| line.all_cuts().next().is_some();
    // The same steps may overflow in a language whose integers are bounded.
    let is_unbounded = formula.variable().ty == Type::Big;
    let rivals = formula.rivals().iter().filter(|rival| {
        (is_unbounded || !formula.has_steps_of(rival)) && cuts(rival) == cuts(formula)
    });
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

/// Whether a library rounds a value that varies, or too many constants, or one by more than an ulp.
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
        || formula.conditions().contains(&Condition::RoundedWholePower)
        || program
            .nodes
            .iter()
            .any(|node| node.constant.is_none() && may_be_inexact(node))
}

impl Reading {
    /// This reading with each other way in which compilers and libraries may treat the line.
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
