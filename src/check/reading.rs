//! Defines a reading: one set of assumptions about a line's inputs, types, compiler and exact value.

use super::{Guess, replacement::Surroundings, settings::Stride};
use crate::error::{Error, Result, quoted};
use crate::exact::{ceil, floor, pow10, range::Range, slope::Slope, target::Target};
use crate::formula::{
    Formula, meaning,
    types::{Repr, Type},
};
use crate::text::digits::length;
use itertools::Itertools;
use rug::{Integer, Rational};

/// No floating type keeps more decimals than this.
const MOST_DECIMALS: u32 = 33;

/// What the user has said about the inputs and the exact value.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub target: Option<Target>,
    pub from: Rational,
    pub to: Option<Rational>,
    pub around: Surroundings,
    pub skips_replacement: bool,
}

/// A line whose variable goes in steps, with its target and its range in those steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub formula: Formula,
    pub target: Target,
    pub guesses: Vec<Guess>,
    pub range: Range,
    pub stride: Stride,
    pub inputs: Inputs,
}

/// The kind of values that a reading gives the line's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Whole,
    /// Fractions, in a step that the user gave.
    Steps,
    /// Fractions with some number of decimals, which is a guess.
    Decimals,
}

impl Given {
    /// The reading with a whole variable, or with one that goes in the step that was asked for.
    pub fn reading(&self, formula: &Formula, stride: Option<&Stride>) -> Result<Reading> {
        let mut ends = [&self.from].into_iter().chain(&self.to);
        if let (None, Some(end)) = (stride, ends.find(|end| !end.is_integer())) {
            return Err(Error::Input(format!(
                "the range has an end at {end}, but the variable is a whole number: pass --step, or give whole ends"
            )));
        }
        let Some(stride) = stride.filter(|stride| stride.size != 1) else {
            return self.on_steps(formula.clone(), Stride::of_decimals(0), Inputs::Whole);
        };
        let inputs = match stride.size.is_integer() {
            true => Inputs::Whole,
            false => Inputs::Steps,
        };
        if inputs == Inputs::Steps && formula.variable().is_difference {
            return Err(Error::Refused(format!(
                "{} is one variable only if both names are whole, since a difference of fractions has rounding errors of its own",
                quoted(&formula.variable().spelled)
            )));
        }
        let reading = self.on_steps(formula.in_steps(stride)?, stride.clone(), inputs)?;
        if reading.range.magnitude() == 0 && self.to.as_ref() != Some(&self.from) {
            return Err(Error::Input(
                "the step is larger than the range, so only 0 would be checked: give a smaller --step or a larger --to".into(),
            ));
        }
        Ok(reading)
    }

    /// The reading whose variable is guessed to have so many decimals.
    pub fn with_decimals(&self, formula: &Formula, decimals: u32) -> Result<Reading> {
        let stride = Stride::of_decimals(decimals);
        self.on_steps(formula.in_steps(&stride)?, stride, Inputs::Decimals)
    }

    /// The reading of a line that has already been read with this stride.
    pub fn on_steps(&self, formula: Formula, stride: Stride, inputs: Inputs) -> Result<Reading> {
        let from = ceil(&(self.from.clone() / &stride.size));
        let (target, guesses) = match &self.target {
            Some(target) => (scaled(target, &stride)?, Vec::new()),
            None => meant(&formula, &from)?,
        };
        let mut reading = Reading {
            formula,
            target,
            guesses,
            range: Range::single(&from),
            stride,
            inputs,
        };
        let to = match &self.to {
            Some(to) => floor(&(to.clone() / &reading.stride.size)),
            None => reading.natural_end().max(from.clone()),
        };
        if self.to.as_ref().is_some_and(|to| *to >= self.from) && to < from {
            return Err(Error::Refused(
                "the range holds no multiple of the step".into(),
            ));
        }
        reading.range = Range::new(from, to)?;
        Ok(reading)
    }
}

/// A target that the user gave for the variable's value, as one for its number of steps.
fn scaled(target: &Target, stride: &Stride) -> Result<Target> {
    let why = "the slope times the step is past the limits: keep it from 10^-300 to 10^300";
    target.scaled(&stride.size).ok_or(Error::Input(why.into()))
}

/// What a line computes over the reals from k = `from` on, and the constants that were guessed to find that.
fn meant(formula: &Formula, from: &Integer) -> Result<(Target, Vec<Guess>)> {
    let Some(meaning) = formula.meaning(from) else {
        let obstacle = meaning::obstacle(formula.program(), from);
        return Err(Error::Refused(format!(
            "phloor can prove only a variable times a positive constant that is rounded once to an integer, and {obstacle}: say what the line should compute with --slope or --exact"
        )));
    };
    let guesses = meaning.guesses.into_iter().map(|guess| Guess {
        written: guess.written,
        constant: guess.constant.to_string(),
    });
    Ok((meaning.target, guesses.unique().collect()))
}

impl Reading {
    /// This reading on another range, if there is such a range.
    pub fn over(&self, range: Option<Range>) -> Option<Reading> {
        Some(Reading {
            range: range?,
            ..self.clone()
        })
    }

    /// This reading up to k, unless its range starts later.
    pub fn through(&self, k: &Integer) -> Option<Reading> {
        self.over(self.range.through(k))
    }

    /// How many of this reading's steps fit into k steps of another size.
    pub fn steps_in(&self, other: &Stride, k: &Integer) -> Integer {
        floor(&(other.size.clone() * k / &self.stride.size))
    }

    /// The target as a function of the variable's value, and not of its number of steps.
    pub fn target_of_value(&self) -> Option<Target> {
        self.target.scaled(&self.stride.size.clone().recip())
    }

    /// Whether the line multiplies a whole number by φ, 1/φ or φ², as a solution of Wythoff's game does.
    pub fn is_for_phi(&self) -> bool {
        let is_slope =
            |text: &str| text.parse::<Slope>().ok().as_ref() == Some(self.target.slope());
        self.stride.size == 1 && ["phi", "1/phi", "phi^2"].into_iter().any(is_slope)
    }

    /// Whether the exact value at k lies halfway between two integers, under `round` or an added half.
    pub fn is_tie(&self, k: &Integer) -> bool {
        let target = &self.target;
        let is_half = |x: &Rational| *x.denom() == 2;
        let adds_half = target.offset().as_rational().is_some_and(is_half);
        let product = target.slope().as_rational().map(|slope| slope.clone() * k);
        (target.rounding().is_to_nearest() || adds_half) && product.as_ref().is_some_and(is_half)
    }

    /// Whether k is a tie at a fraction that phloor guessed. `round(price*100)` is the fix for prices
    /// with two decimals, so it is not wrong for failing at 0.145.
    pub fn is_guessed_tie(&self, k: &Integer) -> bool {
        self.inputs == Inputs::Decimals && self.stride.size != 1 && self.is_tie(k)
    }

    /// How many decimals the slope turns into a whole number, if it is a power of ten.
    pub fn own_decimals(&self) -> Option<u32> {
        let slope = self.target.slope().as_rational()?.clone() / &self.stride.size;
        let decimals = length(slope.numer()) as u32 - 1;
        (decimals <= MOST_DECIMALS && slope == pow10(decimals)).then_some(decimals)
    }

    /// The largest k for which the variable and the exact result fit their types. A fractional variable
    /// and its result go only as far as its type keeps every decimal digit.
    pub fn natural_end(&self) -> Integer {
        let (formula, stride) = (&self.formula, &self.stride);
        let platform = formula.source().dialect.platform;
        let stored = formula.variable().ty.stored(platform);
        let mut largest_k = stored.whole_numbers().to / stride.size.numer();
        let mut largest_result = formula.kept_type().stored(platform).whole_numbers().to;
        if formula.kept_type() == Type::Big {
            largest_k = largest_k.min(pow10(18) / stride.size.numer());
        }
        if let (Repr::Real(format), Inputs::Steps | Inputs::Decimals) = (stored, self.inputs) {
            let digits = (f64::from(format.precision - 1) * std::f64::consts::LOG10_2) as u32;
            largest_k = pow10(digits) / stride.digits();
            largest_result = largest_result.min(pow10(digits));
        }
        self.last_within(largest_k, largest_result)
    }

    /// The largest k up to `largest_k` whose exact result is at most `largest_result`.
    pub fn last_within(&self, largest_k: Integer, largest_result: Integer) -> Integer {
        let staircase = self.target.staircase(&Range::single(&largest_k));
        let too_large = staircase.reaches(&(largest_result + 1));
        too_large.map_or(largest_k.clone(), |k| largest_k.min(k - 1))
    }
}
