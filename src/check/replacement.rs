//! Finds a line to write in place of a wrong one, which does no harm where it is pasted.
//!
//! The program has other inputs than those that were tried. So fractions are snapped to a grid only
//! where the user or the line names one, and negative inputs keep what the line means for them.

use super::{
    Basis,
    decider::Decider,
    reading::{Given, Inputs, Reading},
    settings::Stride,
    writer::Writer,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::formula::{
    is_like_a_length,
    program::{Node, Op},
    syntax::{
        places::enclosed,
        words::{replaced, words},
    },
    types::{Int, Type},
};
use crate::text::digits::{as_text, round_down};
use itertools::{Itertools, chain};
use rug::Integer;
use serde::Serialize;

/// Negative inputs may need more bits, so a range is also tried with a round end that has this many fewer.
const SPARED_BITS: [u32; 3] = [0, 2, 12];

/// An exact line to write in place of the one that was checked, in the same language and with the same names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replacement {
    /// Any declaration of the variable, then one expression.
    pub text: String,
    /// It is proved exact from the start of the range up to here.
    #[serde(serialize_with = "as_text")]
    pub exact_to: Integer,
    /// Where the expression starts in the text.
    #[serde(skip)]
    pub(crate) start: usize,
    /// All the inputs that it is proved for, in steps of `stride`.
    #[serde(skip)]
    pub(crate) proved: Range,
    #[serde(skip)]
    pub(crate) stride: Stride,
    /// Whether it may have a wider type than the line, whose own does not hold the results that were asked for.
    #[serde(skip)]
    pub is_wider: bool,
    /// Whether it is not proved for negative inputs, although [`Checker::replacing_negatives`](crate::Checker::replacing_negatives)
    /// asked for that.
    #[serde(skip)]
    pub lacks_negatives: bool,
}

impl Replacement {
    /// The expression to paste, which is the text without the declaration.
    pub fn expression(&self) -> &str {
        &self.text[self.start..]
    }

    /// The replacement in brackets where it needs them, to stand for one part of a line.
    pub(super) fn enclosed(self) -> Replacement {
        let text = self.text[..self.start].to_owned() + &enclosed(self.expression());
        Replacement { text, ..self }
    }
}

/// What the place of a replacement asks of it.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// Whether inputs may be negative, although the range starts at 0.
    pub has_negatives: bool,
    /// Whether the code around it depends on the line's type.
    pub keeps_type: bool,
    /// Whether a whole variable without a declaration may still be a float, as Python's `90.0` is.
    pub may_be_float: bool,
    /// The type that the replacement must have, if any.
    pub result_type: Option<Type>,
    /// Names of the library that the file does not import, or gives another meaning.
    pub barred: Vec<&'static str>,
}

impl Surroundings {
    pub fn allows(&self, expression: &str) -> bool {
        let words = words(expression);
        !words.iter().any(|word| self.barred.contains(&word.text))
    }
}

fn is_unsigned(ty: Type) -> bool {
    matches!(ty, Type::Int(Int { unsigned: true, .. }))
}

impl Reading {
    /// Whether the inputs are known to lie on the grid that was tried, so that they may be snapped to it.
    pub fn has_known_grid(&self) -> bool {
        self.inputs != Inputs::Decimals || self.own_decimals().is_some()
    }

    /// With a whole step, this reading for every whole number between the steps too.
    fn for_every_whole_number(&self) -> Option<Reading> {
        if self.inputs != Inputs::Whole || self.stride.size == 1 {
            return Some(self.clone());
        }
        let size = self.stride.size.numer();
        Some(Reading {
            formula: self.formula.reread(|request| request.step = None).ok()?,
            target: self.target_of_value()?,
            range: Range::new(self.range.from.clone() * size, self.range.to.clone() * size).ok()?,
            stride: Stride::of_decimals(0),
            ..self.clone()
        })
    }

    /// Whether the operand that a replacement works on can be negative.
    fn takes_negatives(&self) -> bool {
        let (line, variable) = (&self.formula, self.formula.variable());
        // A replacement keeps an operand such as `abs(x)` or `(uint8_t)x`, which is never negative.
        let is_abs = |node: &Node| node.op == Op::Abs && line.is_bare(node);
        let has_abs = variable.spelled != variable.name && line.program().nodes.iter().any(is_abs);
        line.domain().from < 0
            && !is_like_a_length(&variable.name)
            && !variable.spelled_type.is_some_and(is_unsigned)
            && !has_abs
    }

    /// The type of the line's result. A line with a given target or an irrational slope is a formula
    /// for an integer, even if it ends in a floating `floor`.
    fn result_type(&self, given: &Given) -> Type {
        let line = &self.formula;
        let is_formula = given.target.is_some() || self.target.slope().as_rational().is_none();
        if given.around.keeps_type || (!is_formula && line.has_whole_value()) {
            line.value_type()
        } else {
            line.kept_type()
        }
    }

    /// This reading from minus `end` to `end`, if the line has a meaning there.
    fn around_zero(&self, end: &Integer) -> Option<Reading> {
        let range = Range::between(-end.clone(), end.clone())?;
        let target = self.formula.meaning(&range.from)?.target;
        Some(Reading {
            target,
            range,
            ..self.clone()
        })
    }
}

/// Finds the plainest replacement that is exact on the reading's range, or else the one that reaches furthest.
pub fn find(
    reading: &Reading,
    given: &Given,
    basis: Basis,
    decider: &Decider,
) -> Result<Option<Replacement>> {
    let on_grid = reading.for_every_whole_number();
    let Some(mut reading) = on_grid.filter(Reading::has_known_grid) else {
        return Ok(None);
    };
    let mut around = given.around.clone();
    let mut decider = decider.shared(16);
    decider.search = decider.search.stage(1.0, 1.0);
    // A replacement in a narrow type must not overflow where the line did not.
    if reading.formula.variable().ty < Type::I64 && around.keeps_type && around.has_negatives {
        reading.range.to = reading.natural_end().max(reading.range.to.clone());
    }
    let may_be_fractional =
        reading.inputs == Inputs::Whole && reading.target.slope().as_rational().is_some();
    // `BigInt` throws on a fraction, so it is not brought in on a guess.
    if may_be_fractional && basis == Basis::Guessed && reading.formula.value_type() != Type::Big {
        around.barred.push("BigInt");
    }
    let line = &reading.formula;
    let ty = reading.result_type(given);
    around.may_be_float &= may_be_fractional
        && ty == Type::Big
        && !line.rules().semantics.keeps_results_floating
        && !line.takes_only_integers();
    let whole_numbers = |ty: Type| ty.stored(line.source().dialect.platform).whole_numbers();
    let held = whole_numbers(ty);
    // An operand such as `(int)x` holds less than its variable.
    if let (Some(operand), Inputs::Whole) = (line.variable().spelled_type, reading.inputs) {
        let held = reading.range.within(&whole_numbers(operand));
        reading.range = held.unwrap_or(reading.range);
    }
    // Only a range that was asked for can make the type give way.
    let must_keep = around.keeps_type || line.rules().semantics.keeps_results_floating;
    let end = reading.last_within(reading.range.to.clone(), held.to.clone());
    if given.to.is_none() {
        reading.range.to = end.clone().max(reading.range.from.clone());
    }
    let fits = end >= reading.range.to && reading.target.at(&reading.range.from) >= held.from;
    around.result_type = (must_keep || fits).then_some(ty);
    let mut writer = Writer {
        reading: &reading,
        around: &around,
        decider: &decider,
        best: None,
    };
    writer.by_any_means()?;
    let wants_negatives = around.has_negatives && given.target.is_none() && reading.range.from == 0;
    let has_negatives = wants_negatives && reading.takes_negatives();
    // In an unsigned type a negative value wraps or saturates, and no replacement is proved to do the same.
    let is_signed = !line.program().varying().any(|(_, it)| is_unsigned(it.ty));
    let best = match writer.best.take() {
        Some(best) if has_negatives && is_signed => for_both_signs(best, &writer, given)?,
        best => best,
    };
    // Only the difference of two piles is known not to be negative.
    let is_difference = reading.formula.variable().is_difference && !reading.is_for_phi();
    Ok(best.map(|best| Replacement {
        lacks_negatives: (has_negatives || (wants_negatives && is_difference))
            && best.proved.from >= 0,
        ..best
    }))
}

/// A replacement for negative inputs too, given the `usual` one that is proved from 0 up.
fn for_both_signs(
    usual: Replacement,
    writer: &Writer,
    given: &Given,
) -> Result<Option<Replacement>> {
    let reading = writer.reading;
    // Where nothing serves both signs, a pasted line still gets the usual replacement, with that condition.
    let is_pasted = !writer.around.keeps_type;
    let shorter = SPARED_BITS.map(|bits| round_down(&(usual.exact_to.clone() >> bits)));
    for end in chain([usual.exact_to.clone()], shorter).dedup() {
        let Some(both) = reading.around_zero(&end) else {
            // The root of a square is written for inputs from 0 up, and `abs` for all.
            let is_root = reading.target.slope().as_rational().is_none();
            return Ok((is_root || is_pasted).then_some(usual));
        };
        let mut writer = writer.on(&both);
        if writer.by_any_of(chain([usual.expression().into()], writer.own_cut()))? {
            return Ok(writer.best);
        }
        // The multiples of φ are hardly ever wanted for negative k, so they are not worth a longer line.
        if is_pasted && reading.is_for_phi() {
            break;
        }
        if let Some(mirrored) = mirrored(&usual, &writer)? {
            return Ok(Some(mirrored));
        }
        if writer.by_any_means()? || writer.by_any_of(writer.nearest_quotient())? {
            return Ok(writer.best);
        }
        // A range that was asked for is not given up for negative inputs. An operand that may be evaluated only once
        // cannot be asked for its sign.
        let is_as_asked = given.to.is_some() && usual.exact_to == reading.range.to;
        if is_pasted && (is_as_asked || !reading.formula.variable().is_plain()) {
            break;
        }
    }
    Ok(is_pasted.then_some(usual))
}

/// A choice between `usual` and its mirror image, if that is proved for the writer's negative inputs.
fn mirrored(usual: &Replacement, writer: &Writer) -> Result<Option<Replacement>> {
    let both = writer.reading;
    let variable = both.formula.variable();
    let name = &variable.name;
    // A choice between two narrow integers is an int.
    let applies = variable.is_plain()
        && variable.spelled == *name
        && writer.around.result_type.is_none_or(|ty| ty >= Type::I32);
    let by_sign = both.formula.rules().spelling.by_sign.filter(|_| applies);
    let Some((by_sign, negative)) = by_sign.zip(both.through(&Integer::ZERO)) else {
        return Ok(None);
    };
    let image = replaced(usual.expression(), |word| match word.before {
        _ if word.text != name => None,
        before if before.is_empty() || before.ends_with('(') => Some(format!("-{name}")),
        _ => Some(format!("(-{name})")),
    });
    let mut writer = writer.on(&negative);
    let is_proved = writer.by_any_of([format!("-{}", enclosed(&image))])?;
    Ok(writer.best.filter(|_| is_proved).map(|image| Replacement {
        text: usual.text[..usual.start].to_owned()
            + &by_sign(name, usual.expression(), image.expression()),
        proved: both.range.clone(),
        ..usual.clone()
    }))
}
