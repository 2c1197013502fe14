//! A line to write instead, the plainest that is proved.
//!
//! Each candidate is written out, read back as any other line is, and searched. What is offered is
//! therefore the text that was proved, and not only the idea behind it.

use super::{
    decision::Decider,
    fraction::{Finder, Fraction, own_denominators},
    question::Question,
    settings::Stride,
    template::{Operand, Template},
};
use crate::error::Result;
use crate::exact::{range::Range, rounding::Rounding};
use crate::formula::{Formula, syntax::places::bracketed_len, types::Type};
use crate::text::digits::as_text;
use rug::{Integer, Rational, ops::DivRounding};
use serde::Serialize;

/// No bounded integer type holds a longer denominator.
const WIDEST_BITS: u32 = 128;
/// So many fractions that are exact on the whole range are written out at most.
const MOST_FRACTIONS: usize = 8;

/// A line in the same language and with the same names, which is exact.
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
}

impl Replacement {
    /// The text without the declaration.
    pub(crate) fn expression(&self) -> &str {
        &self.text[self.start..]
    }
}

#[derive(Default)]
pub struct Offer {
    /// The plainest of those that reach furthest.
    pub best: Option<Replacement>,
    /// One without big integers, where the best needs them.
    pub plainer: Option<Replacement>,
}

struct Writer<'a> {
    question: &'a Question,
    decider: Decider,
    offer: Offer,
}

pub fn find(question: &Question, decider: &Decider) -> Result<Offer> {
    if !question.is_fractional && question.step.size != 1 {
        return for_every_whole_number(question, decider);
    }
    let mut decider = decider.shared(16);
    decider.search = decider.search.stage(1.0, 1.0);
    let mut writer = Writer {
        question,
        decider,
        offer: Offer::default(),
    };
    let _ = writer.by_rounding()? || writer.by_square_root()? || writer.by_fraction()?;
    Ok(writer.offer)
}

/// For a whole step, a replacement serves the numbers between the steps too.
fn for_every_whole_number(question: &Question, decider: &Decider) -> Result<Offer> {
    let size = question.step.size.numer();
    let formula = question.formula.reread(|request| request.step = None)?;
    let range = Range::new(
        question.range.from.clone() * size,
        question.range.to.clone() * size,
    );
    let Some((target, range)) = question.target_of_value().zip(range.ok()) else {
        return Ok(Offer::default());
    };
    let step = Stride::of_decimals(0);
    let mut offer = find(
        &Question {
            formula,
            target,
            range,
            step,
            ..question.clone()
        },
        decider,
    )?;
    for found in offer.best.iter_mut().chain(&mut offer.plainer) {
        found.exact_to = found.exact_to.clone().div_floor(size);
    }
    Ok(offer)
}

/// Each `by_` method says whether it has found a replacement for the whole range.
impl Writer<'_> {
    fn formula(&self) -> &Formula {
        &self.question.formula
    }

    /// Reads an expression back after the statements of `context`, or else after the variable's
    /// declaration, and keeps it if it is proved further than any before.
    fn consider(&mut self, expression: &str, context: Option<&str>, range: &Range) -> Result<bool> {
        let formula = self.formula();
        let variable = formula.variable();
        let declaration = if variable.is_declared && !variable.is_difference {
            (formula.rules().spelling.declaration)(&variable.name, variable.ty) + " "
        } else {
            String::new()
        };
        let read = formula.read_also(
            &format!("{}{expression}", context.unwrap_or(&declaration)),
            |request| {
                request.is_pasted = true;
                request.variable_type = Some(variable.ty);
            },
        );
        let Ok(line) = read else { return Ok(false) };
        let exact_to = self
            .decider
            .proved_to(&line, &self.question.target, range)?;
        let is_whole = exact_to == self.question.range.to;
        let furthest = self.offer.best.as_ref().map(|best| &best.exact_to);
        if exact_to >= range.from && furthest.is_none_or(|furthest| exact_to > *furthest) {
            self.offer.best = Some(Replacement {
                start: declaration.len(),
                text: declaration + expression,
                exact_to,
            });
        }
        Ok(is_whole)
    }

    /// The nearest integer to an expression, in the type of the line's result.
    fn nearest(&self, expression: &str) -> String {
        let rounded =
            (self.formula().rules().spelling.nearest)(expression, self.formula().result_type());
        let needs_big = self.formula().rules().semantics.keeps_results_floating
            && self.formula().kept_type() == Type::Big;
        if needs_big {
            (self.formula().rules().spelling.cast)(&rounded, Type::Big)
        } else {
            rounded
        }
    }

    /// Where each step is meant to give a whole number, the line only has to round to the nearest.
    fn by_rounding(&mut self) -> Result<bool> {
        let Question {
            formula,
            target,
            range,
            is_fractional,
            ..
        } = self.question;
        let program = formula.program();
        let is_whole = *is_fractional
            && target
                .slope()
                .as_rational()
                .is_some_and(Rational::is_integer);
        let Some(cut) = program
            .cuts()
            .next_back()
            .filter(|_| is_whole && !target.has_offset())
        else {
            return Ok(false);
        };
        let mut argument = program.text_of(&program.nodes[cut.args[0]]);
        while argument.starts_with('(') && bracketed_len(argument) == Some(argument.len()) {
            argument = argument[1..argument.len() - 1].trim();
        }
        self.consider(
            &self.nearest(argument),
            Some(&program.text[..program.last_statement]),
            range,
        )
    }

    /// An exact square root of unbounded integers serves every k ≥ 0.
    fn by_square_root(&mut self) -> Result<bool> {
        let Question {
            formula,
            target,
            range,
            ..
        } = self.question;
        let variable = formula.variable();
        let spelling = &formula.rules().spelling;
        let applies = variable.ty.is_integer()
            && target.is_plain_floor()
            && range.from >= 0
            && !self.question.lacks_imports;
        let text = || {
            let slope = target.slope().as_quadratic().filter(|_| applies)?;
            slope.integer_formula(
                &variable.spelled,
                spelling.integer_root?,
                spelling.floor_division?,
            )
        };
        match text() {
            Some(text) => self.consider(&text.replace(' ', ""), None, range),
            None => Ok(false),
        }
    }

    /// k as the line can write it: its variable, or the number of steps that a fractional one is.
    fn operand(&self) -> Operand {
        let Question {
            formula,
            step,
            is_fractional,
            ..
        } = self.question;
        let variable = formula.variable();
        let rules = formula.rules();
        if !is_fractional {
            let is_open = rules.semantics.variable == Type::I64
                && (!variable.is_declared || variable.is_difference);
            return Operand {
                text: variable.spelled.clone(),
                ty: (!is_open).then_some(variable.ty),
            };
        }
        let by = |symbol: char, n: &Integer| {
            if *n == 1 {
                String::new()
            } else {
                format!("{symbol}{n}{}", rules.spelling.point)
            }
        };
        let steps = format!(
            "{}{}{}",
            variable.spelled,
            by('*', step.size.denom()),
            by('/', step.size.numer())
        );
        let ty = rules.semantics.variable;
        let text = (rules.spelling.nearest)(&steps, ty);
        let text = if rules.spelling.brackets_casts {
            format!("({text})")
        } else {
            text
        };
        // Java rounds a float to an int.
        Operand {
            text,
            ty: (variable.ty != Type::FLOAT).then_some(ty),
        }
    }

    /// The language's own rounding of a floating quotient, where `/` never cuts.
    fn in_floats(
        &self,
        rounding: Rounding,
        p: &Integer,
        b: &Integer,
        q: &Integer,
    ) -> Option<String> {
        let name = self.formula().rules().spelling.cut?(rounding)?;
        let k = self.operand();
        let product = if *p == 1 {
            k.text
        } else {
            format!("{}*{p}", k.text)
        };
        let top = if *b == 0 {
            product
        } else {
            format!("({product}{b:+})")
        };
        let is_plain = !self.formula().rules().semantics.keeps_results_floating
            || self.formula().kept_type() != Type::Big;
        is_plain.then(|| {
            if *q == 1 {
                top
            } else {
                format!("{name}({top}/{q})")
            }
        })
    }

    fn by_fraction(&mut self) -> Result<bool> {
        let Question {
            formula,
            target,
            range,
            ..
        } = self.question;
        let own = own_denominators(target);
        if let Some(q) = own.first().filter(|_| !target.has_offset())
            && let Some(text) = self.in_floats(
                target.rounding(),
                &target.slope().floor(q),
                &Integer::ZERO,
                q,
            )
        {
            if self.consider(&text, None, range)? {
                return Ok(true);
            }
            self.offer.plainer = self.offer.best.clone();
        }
        let operand = self.operand();
        let templates = Template::all(formula, target, &operand);
        let finder = Finder::new(target, self.decider.search.over(range.clone()));
        let is_found = self.write_any(&finder, &own, &templates)?
            || self.by_approximation(&finder, &templates)?;
        self.offer
            .plainer
            .take_if(|plainer| Some(&*plainer) == self.offer.best.as_ref());
        Ok(is_found)
    }

    /// Tries the fractions with these denominators, in the plainest template first.
    fn write_any(
        &mut self,
        finder: &Finder,
        denominators: &[Integer],
        templates: &[Template],
    ) -> Result<bool> {
        let mut fractions = Vec::new();
        for q in denominators {
            fractions.extend(finder.fraction(q, true)?.map(|(fraction, _)| fraction));
        }
        self.write_fractions(&fractions, templates)
    }

    fn write_fractions(&mut self, fractions: &[Fraction], templates: &[Template]) -> Result<bool> {
        let range = &self.question.range;
        let in_floats = fractions
            .iter()
            .filter(|fraction| fraction.before_turn.is_none() && self.offer.plainer.is_none());
        let in_floats =
            in_floats.filter(|Fraction { p, .. }| (range.magnitude() * p).significant_bits() <= 53);
        let mut texts: Vec<String> = in_floats
            .filter_map(|Fraction { p, q, b, .. }| self.in_floats(Rounding::Floor, p, b, q))
            .collect();
        let in_integers = templates.iter().flat_map(|template| {
            fractions
                .iter()
                .filter_map(|fraction| template.write(fraction, range))
        });
        texts.extend(in_integers.take(2));
        for text in texts {
            if self.consider(&text, None, range)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The simplest fraction that is exact on the range and fits a type, or else the one that reaches furthest.
    fn by_approximation(&mut self, finder: &Finder, templates: &[Template]) -> Result<bool> {
        let denominators = finder.denominators();
        let mut tried = 0;
        for q in &denominators {
            if let Some((fraction, _)) = finder.fraction(q, true)? {
                if self.write_fractions(&[fraction], templates)? {
                    return Ok(true);
                }
                tried += 1;
                if tried == MOST_FRACTIONS {
                    break;
                }
            }
        }
        let mut best: Option<(String, Range)> = None;
        for q in denominators
            .iter()
            .filter(|q| q.significant_bits() <= WIDEST_BITS)
        {
            let Some((fraction, exact)) = finder.fraction(q, false)? else {
                continue;
            };
            for template in templates {
                let reach = exact.exact_prefix(|prefix| template.fits(&fraction, prefix));
                if let Some(reach) =
                    reach.filter(|reach| best.as_ref().is_none_or(|best| reach.to > best.1.to))
                {
                    best = template.write(&fraction, &reach).map(|text| (text, reach));
                }
            }
        }
        match best {
            Some((text, reach)) => self.consider(&text, None, &reach),
            None => Ok(false),
        }
    }
}
