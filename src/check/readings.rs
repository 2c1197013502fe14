//! Lists the readings of a line, which are the ways to fill in what its text leaves open.
//!
//! A new kind of uncertainty is a new entry in this list, and never a new verdict.

use super::{
    Basis,
    reading::{Given, Inputs, Reading},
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
use itertools::{Itertools, chain, repeat_n};
use std::cmp::Ordering;

/// A fractional variable is tried with up to this many decimals, unless its slope needs more.
const DECIMALS: u32 = 6;
/// A variable that is only likely to be whole is also tried with this many, as money has.
const DOUBTED_DECIMALS: u32 = 2;
/// Of more library constants than this, not every combination of last bits is tried.
const COMBINED_CONSTANTS: usize = 3;

/// The likely readings of a line, and whether its inputs are stated. A failure in any of them makes the line
/// wrong. They differ only in their decimals.
pub fn likely(
    formula: &Formula,
    given: &Given,
    stride: Option<&Stride>,
) -> Result<(Vec<Reading>, Basis)> {
    // A language that was only guessed states nothing, unless the others agree.
    let mut languages = chain([formula], formula.rivals());
    let is_whole = formula.variable().is_length || languages.all(Formula::takes_only_integers);
    if stride.is_some() || given.target.is_some() || is_whole {
        return Ok((vec![given.reading(formula, stride)?], Basis::Stated));
    }
    let likely = match formula.as_fractional() {
        Some(floating) => with_decimals(&floating, given)?,
        None => vec![given.reading(formula, None)?],
    };
    match likely[0].is_for_phi() {
        true => Ok((likely, Basis::Stated)),
        false => Ok((likely, Basis::Guessed)),
    }
}

/// The less likely readings of a line.
pub fn others(likely: &[Reading], basis: Basis, given: &Given) -> Vec<Reading> {
    let guessed = Some(&likely[0]).filter(|_| basis == Basis::Guessed);
    let fractional = guessed.and_then(|whole| fractional(whole, given));
    let mut others = Vec::new();
    for base in chain(likely, &fractional) {
        others.extend(base.variants().filter(|it| !likely.contains(it)));
        for line in other_lines(&base.formula) {
            let reading = given.on_steps(line, base.stride.clone(), base.inputs);
            let reading = reading.ok().and_then(|it| it.beside(base));
            others.extend(reading.iter().flat_map(Reading::variants));
        }
    }
    others
}

/// The reading with decimals of a variable that is only guessed to be whole, if the line has a meaning then.
fn fractional(whole: &Reading, given: &Given) -> Option<Reading> {
    // The difference of two fractions has rounding errors that no one value has.
    if whole.inputs != Inputs::Whole
        || whole.target.slope().as_rational().is_none()
        || whole.formula.variable().is_difference
    {
        return None;
    }
    let reading = given.with_decimals(&whole.formula, DOUBTED_DECIMALS).ok()?;
    let rounds = reading.formula.rounds() && reading.formula.has_whole_value();
    reading.beside(whole).filter(|_| rounds)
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
    let with = |decimals: u32| given.with_decimals(formula, decimals);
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
    // The same steps may overflow in a language whose integers are bounded.
    let is_unbounded = formula.variable().ty == Type::Big;
    let rivals = formula.rivals().iter().filter(|rival| {
        (is_unbounded || !formula.has_steps_of(rival)) && rival.rounds() == formula.rounds()
    });
    let narrowed = |line: &Formula| {
        let is_integer = line.variable().ty.is_integer();
        let ty = Some(if is_integer { Type::I32 } else { Type::FLOAT });
        let read = || line.read_again(|request| request.variable_type = ty).ok();
        line.has_open_type().then(read).flatten()
    };
    let mut lines = Vec::from_iter(narrowed(formula));
    for rival in rivals {
        lines.extend(chain(narrowed(rival), [rival.clone()]));
    }
    lines
}

/// Whether a library rounds a value that varies, or too many constants, or one by more than an ulp.
pub fn has_untried_bits(formula: &Formula) -> bool {
    let (program, conditions) = (formula.program(), formula.conditions());
    let has_power = conditions.contains(&Condition::RoundedFunction("pow".into()));
    let may_be_inexact = |node: &Node| match node.op {
        _ if node.constant.is_some() => false,
        Op::Sqrt => has_power || node.ty == Type::Real(Real::Quad),
        Op::Mul => has_power && node.args[0] == node.args[1] && !node.ty.is_integer(),
        _ => false,
    };
    program.library_constants.len() > COMBINED_CONSTANTS
        || conditions.contains(&Condition::RoundedWholePower)
        || program.nodes.iter().any(may_be_inexact)
}

impl Reading {
    /// This reading on those of another's values that its own variable holds.
    fn beside(&self, base: &Reading) -> Option<Reading> {
        let end = self.steps_in(&base.stride, &base.range.to);
        let mut range = self.range.through(&end)?.within(self.formula.domain())?;
        if self.inputs == Inputs::Decimals {
            let kept = self.natural_end();
            range = range.within(&Range::between(-kept.clone(), kept)?)?;
        }
        self.over(Some(range))
    }

    /// This reading, and then the same with each other way in which compilers and libraries may treat the line.
    pub fn variants(&self) -> impl Iterator<Item = Reading> {
        use Condition::{FusedAsGcc, RoundedFloatRoot, RoundedStores, WideLiterals};
        let (program, conditions) = (self.formula.program(), self.formula.conditions());
        // Each constant of the library may be right, one ulp too low or one too high.
        let sides = [Ordering::Equal, Ordering::Less, Ordering::Greater];
        let constants = program.library_constants.len().min(COMBINED_CONSTANTS);
        let combinations = repeat_n(sides, constants).multi_cartesian_product();
        let mut variants = Vec::from_iter(combinations.skip(1).map(Variant::LibraryOff));
        let is_of_x87 = |it| matches!(it, &(WideLiterals | RoundedStores | RoundedFloatRoot));
        if conditions.iter().any(is_of_x87) {
            variants.extend([Variant::NarrowLiterals, Variant::WideStores]);
        }
        if conditions.contains(&FusedAsGcc) {
            variants.extend([Variant::Unfused, Variant::FusedAsClang]);
        }
        let with = |variant: Variant| {
            let line = self.formula.read_again(|it| it.variant = variant.clone());
            Some(Reading {
                formula: line.ok()?,
                ..self.clone()
            })
        };
        chain([self.clone()], variants.into_iter().filter_map(with))
    }
}
