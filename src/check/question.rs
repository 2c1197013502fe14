//! Which inputs a line is tried on, and what it is compared with.

use super::{Guess, settings::Stride};
use crate::error::{Error, Result};
use crate::exact::{ceil, floor, pow10, range::Range, target::Target};
use crate::formula::{
    Formula, meaning,
    types::{Repr, Type},
};
use crate::text::digits::length;
use rug::{Integer, Rational};

/// A fractional variable is tried with up to this many decimals, unless its slope needs more.
const DECIMALS: u32 = 6;
/// No type keeps more.
const MOST_DECIMALS: u32 = 33;

/// What the user has said of the inputs and the truth.
#[derive(Clone, Debug, Default)]
pub struct Given {
    pub target: Option<Target>,
    pub from: Rational,
    pub to: Option<Rational>,
    /// Whether a replacement must do without functions that need an import.
    pub lacks_imports: bool,
}

/// A line whose variable goes in steps, with its truth and its range in those steps.
#[derive(Clone, Debug)]
pub struct Question {
    pub formula: Formula,
    pub target: Target,
    pub guesses: Vec<Guess>,
    pub range: Range,
    pub step: Stride,
    /// Whether the variable is a floating one that need not be whole.
    pub is_fractional: bool,
    pub lacks_imports: bool,
}

/// The line with a floating variable, if it can have one.
fn with_floating_variable(formula: &Formula) -> Result<Formula> {
    if !formula.variable().ty.is_integer() {
        return Ok(formula.clone());
    }
    formula.reread(|request| request.variable_type = Some(Type::DOUBLE))
}

impl Formula {
    /// The line with a floating variable, if its text shows that the variable is fractional.
    pub(crate) fn as_fractional(&self) -> Option<Formula> {
        let variable = self.variable();
        // Where every number is floating, the type says nothing.
        if !variable.ty.is_integer()
            && variable.ty != self.rules().semantics.variable
            && !variable.is_difference
        {
            return Some(self.clone());
        }
        let floating = with_floating_variable(self).ok()?;
        let tenths = floating
            .read_also(&self.source().text, |request| {
                request.step = Some((1, 10).into())
            })
            .ok()?;
        let expects_fractions = meaning::expects_fractions(floating.program())
            && tenths.meaning(&Integer::ZERO).is_some();
        (expects_fractions && !variable.is_difference).then_some(floating)
    }
}

impl Given {
    /// For a whole variable, or one that goes in the step that was asked for.
    pub fn question(&self, formula: &Formula, step: Option<&Stride>) -> Result<Question> {
        let Some(step) = step else {
            if let Some(end) = [Some(&self.from), self.to.as_ref()]
                .into_iter()
                .flatten()
                .find(|end| !end.is_integer())
            {
                return Err(Error::Input(format!(
                    "the range has an end at {end}, but the variable is whole: give a step, or whole ends"
                )));
            }
            return self.on_steps(formula.clone(), Stride::of_decimals(0), false);
        };
        if step.size == 1 {
            return self.on_steps(formula.clone(), step.clone(), false);
        }
        let is_fractional = !step.size.is_integer();
        let typed = if is_fractional {
            with_floating_variable(formula)?
        } else {
            formula.clone()
        };
        let stepped = typed.reread(|request| request.step = Some(step.size.clone()))?;
        self.on_steps(stepped, step.clone(), is_fractional)
    }

    /// For a floating variable with this many decimals.
    pub fn with_decimals(&self, formula: &Formula, decimals: u32) -> Result<Question> {
        let step = Stride::of_decimals(decimals);
        let stepped = formula.reread(|request| request.step = Some(step.size.clone()))?;
        self.on_steps(stepped, step, true)
    }

    fn on_steps(&self, formula: Formula, step: Stride, is_fractional: bool) -> Result<Question> {
        let from = ceil(&(self.from.clone() / &step.size));
        let (target, guesses) = self.meant(&formula, &step, &from)?;
        let to = match &self.to {
            Some(to) => floor(&(to.clone() / &step.size)),
            None => natural_end(&formula, &target, &step, is_fractional).max(from.clone()),
        };
        if self.to.as_ref().is_some_and(|to| *to >= self.from) && to < from {
            return Err(Error::Refused(
                "the range holds no multiple of the step".into(),
            ));
        }
        let range = Range::new(from, to)?;
        Ok(Question {
            formula,
            target,
            guesses,
            range,
            step,
            is_fractional,
            lacks_imports: self.lacks_imports,
        })
    }

    fn meant(
        &self,
        formula: &Formula,
        step: &Stride,
        from: &Integer,
    ) -> Result<(Target, Vec<Guess>)> {
        if let Some(target) = &self.target {
            let scaled = target.scaled(&step.size).ok_or_else(|| {
                Error::Input(
                    "the slope times the step is past the limits: keep it from 10^-300 to 10^300"
                        .into(),
                )
            })?;
            return Ok((scaled, Vec::new()));
        }
        let meaning = formula.meaning(from).ok_or_else(|| {
            Error::Refused(format!(
                "phloor checks a variable times a positive constant, cut once to an integer, and {}, so the meaning must be given: use --slope or --exact",
                meaning::obstacle(formula.program(), from)
            ))
        })?;
        let mut guesses: Vec<Guess> = Vec::new();
        for guess in meaning.guesses {
            let guess = Guess {
                written: guess.written,
                constant: guess.constant.to_string(),
            };
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        Ok((meaning.target, guesses))
    }
}

impl Question {
    /// The truth for a step of 1.
    pub fn target_of_value(&self) -> Option<Target> {
        self.target.scaled(&self.step.size.clone().recip())
    }

    /// How many decimals the slope turns into a whole number, if it is a power of ten.
    pub fn own_decimals(&self) -> Option<u32> {
        let slope = self.target.slope().as_rational()?.clone() / &self.step.size;
        let decimals = length(slope.numer()) as u32 - 1;
        (decimals <= MOST_DECIMALS && slope == pow10(decimals)).then_some(decimals)
    }

    /// How many decimals are worth trying. A rounding to the nearest integer has its ties at one more.
    pub fn most_decimals(&self) -> u32 {
        let for_ties =
            u32::from(self.target.rounding().is_to_nearest() || self.target.has_offset());
        self.own_decimals()
            .map_or(DECIMALS, |own| DECIMALS.max(own + for_ties))
    }
}

/// The largest k for which the variable and the exact result fit their types. A fractional variable
/// and its result go only as far as its type keeps every decimal digit.
fn natural_end(formula: &Formula, target: &Target, step: &Stride, is_fractional: bool) -> Integer {
    let platform = formula.source().dialect.platform;
    let stored = formula.variable().ty.stored(platform);
    let mut largest_k = stored.whole_numbers().to / step.size.numer();
    let mut largest_result = formula.kept_type().stored(platform).whole_numbers().to;
    if formula.kept_type() == Type::Big {
        largest_k = largest_k.min(pow10(18) / step.size.numer());
    }
    if let (Repr::Real(format), true) = (stored, is_fractional) {
        let digits = (f64::from(format.precision - 1) * std::f64::consts::LOG10_2) as u32;
        largest_k = pow10(digits) / step.digits();
        largest_result = largest_result.min(pow10(digits));
    }
    let too_large = target
        .staircase(&Range::single(&largest_k))
        .reaches(&(largest_result + 1));
    too_large.map_or(largest_k.clone(), |k| largest_k.min(k - 1))
}
