//! Writes the plainest expression that is exact for a reading.
//!
//! Each candidate is written out, read back as any other line is, and searched. What is offered is
//! therefore the text that was proved, and not only the idea behind it.

use super::{
    decider::Decider,
    fraction::{Fraction, FractionFinder, own_denominators},
    reading::{Inputs, Reading},
    replacement::{Replacement, Surroundings},
    template::{Operand, Template},
};
use crate::error::Result;
use crate::exact::{range::Range, rounding::Rounding};
use crate::formula::{Formula, syntax::places::bracketed_len, types::Type};
use rug::{Integer, Rational};

/// No bounded integer type holds a longer denominator.
const WIDEST_BITS: u32 = 128;
/// So many fractions that are exact on the whole range are written out at most.
const MOST_FRACTIONS: usize = 8;

/// Tries candidate expressions for one reading, and keeps the best.
pub struct Writer<'a> {
    reading: &'a Reading,
    around: &'a Surroundings,
    decider: &'a Decider,
    /// The plainest of those that reach furthest.
    pub best: Option<Replacement>,
}

/// Each method that gives a `bool` says whether it has found a replacement for the whole range.
impl<'a> Writer<'a> {
    pub fn new(reading: &'a Reading, around: &'a Surroundings, decider: &'a Decider) -> Writer<'a> {
        Writer {
            reading,
            around,
            decider,
            best: None,
        }
    }

    pub fn by_any_means(&mut self) -> Result<bool> {
        Ok(self.by_rounding()?
            || self.by_square_root()?
            || self.by_own_cut()?
            || self.by_fraction()?)
    }

    fn formula(&self) -> &'a Formula {
        &self.reading.formula
    }

    /// The variable's declaration, if the line has one, in the line's own words.
    fn declaration(&self) -> String {
        let formula = self.formula();
        let variable = formula.variable();
        let is_typed_outside = formula
            .request()
            .types
            .iter()
            .any(|(name, _)| *name == variable.name);
        if !variable.is_declared || variable.is_difference || is_typed_outside {
            return String::new();
        }
        let ty = &formula.names_of(variable.ty)[0];
        (formula.rules().spelling.declaration)(&variable.name, ty) + " "
    }

    /// Reads an expression in the place of the line, with a variable of this type.
    fn read(&self, expression: &str, ty: Type) -> Option<Formula> {
        let formula = self.formula();
        let variable = formula.variable();
        let after = |context: &str| {
            let line = formula.read_also(&format!("{context}{expression}"), |request| {
                request.is_pasted = true;
                request.variable_type = Some(ty);
            });
            line.ok()
                .filter(|line| line.variable().name == variable.name || variable.is_difference)
        };
        // An expression may use the names that the line's earlier statements set.
        let earlier = &formula.program().text[..formula.program().last_statement];
        after(&self.declaration()).or_else(|| after(earlier))
    }

    /// The expression with the type that the line's result has, and as it is then read.
    fn in_result_type(&self, expression: &str) -> Option<(String, Formula)> {
        let formula = self.formula();
        let own = formula.variable().ty;
        let line = self.read(expression, own)?;
        let Some(ty) = self.around.result_type else {
            return Some((expression.into(), line));
        };
        let name = formula.names_of(ty).pop()?;
        // In Python, `n*7//10` is a float if n is 90.0.
        let stays_whole =
            !self.around.may_be_float || self.read(expression, Type::DOUBLE)?.value_type() == ty;
        if line.value_type() == ty && line.names_of(ty).pop()? == name && stays_whole {
            return Some((expression.into(), line));
        }
        let cast = (formula.rules().spelling.cast)(expression, &name);
        let line = self.read(&cast, own)?;
        Some((cast, line))
    }

    /// Reads an expression back, and keeps it if it is proved further into the range than any before.
    pub fn consider(&mut self, expression: &str, range: &Range) -> Result<bool> {
        let variable = self.formula().variable();
        let repeats = !variable.is_plain() && expression.matches(&variable.spelled).count() > 1;
        let typed = self.in_result_type(expression);
        let Some((expression, line)) =
            typed.filter(|(text, _)| self.around.allows(text) && !repeats)
        else {
            return Ok(false);
        };
        let declaration = self.declaration();
        let held = range
            .within(line.domain())
            .filter(|held| held.from == range.from);
        let Some(candidate) = self.reading.over(held) else {
            return Ok(false);
        };
        let exact_to = self.decider.proved_to(&Reading {
            formula: line,
            ..candidate
        })?;
        let is_whole = exact_to == self.reading.range.to;
        let is_further = self
            .best
            .as_ref()
            .is_none_or(|best| exact_to > best.exact_to);
        if let Some(proved) = range.through(&exact_to).filter(|_| is_further) {
            self.best = Some(Replacement {
                start: declaration.len(),
                text: declaration + &expression,
                stride: self.reading.stride.clone(),
                is_wider: self.around.result_type.is_none(),
                lacks_negatives: false,
                exact_to,
                proved,
            });
        }
        Ok(is_whole)
    }

    /// The nearest integer to an expression. Without the library's function, it must not be negative.
    fn nearest(&self, expression: &str, ty: Type) -> String {
        let rules = self.formula().rules();
        let rounded = (rules.spelling.nearest)(expression);
        if self.around.allows(&rounded) {
            rounded
        } else {
            let name = self.formula().names_of(ty).pop().unwrap_or_default();
            (rules.spelling.cast)(&format!("{expression}+0.5"), &name)
        }
    }

    /// Where each step is meant to give a whole number, the line only has to round to the nearest.
    fn by_rounding(&mut self) -> Result<bool> {
        let Reading {
            formula,
            target,
            range,
            inputs,
            ..
        } = self.reading;
        let program = formula.program();
        let is_whole = target
            .slope()
            .as_rational()
            .is_some_and(Rational::is_integer)
            && !target.has_offset();
        let Some(cut) = program
            .cuts()
            .next_back()
            .filter(|_| is_whole && *inputs != Inputs::Whole)
        else {
            return Ok(false);
        };
        let mut argument = program.text_of(&program.nodes[cut.args[0]]);
        while argument.starts_with('(') && bracketed_len(argument) == Some(argument.len()) {
            argument = argument[1..argument.len() - 1].trim();
        }
        self.consider(&self.nearest(argument, formula.result_type()), range)
    }

    /// An exact square root of unbounded integers serves every k ≥ 0.
    fn by_square_root(&mut self) -> Result<bool> {
        let Reading {
            formula,
            target,
            range,
            ..
        } = self.reading;
        let variable = formula.variable();
        let spelling = &formula.rules().spelling;
        let applies = variable.ty.is_integer() && target.is_plain_floor() && range.from >= 0;
        let text = || {
            let slope = target.slope().as_quadratic().filter(|_| applies)?;
            slope.integer_formula(
                &variable.spelled,
                spelling.integer_root?,
                spelling.floor_division?,
            )
        };
        match text() {
            Some(text) => self.consider(&text.replace(' ', ""), range),
            None => Ok(false),
        }
    }

    /// k as the line can write it: its variable, or the number of steps that a fractional one is.
    fn operand(&self) -> Operand {
        let Reading {
            formula,
            stride: step,
            inputs,
            ..
        } = self.reading;
        let variable = formula.variable();
        let rules = formula.rules();
        if *inputs == Inputs::Whole {
            return Operand {
                text: variable.spelled.clone(),
                ty: variable.spelled_type,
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
        // Rust rounds to a floating type, and Java rounds a float to an int.
        let has_type = !rules.spelling.brackets_casts && variable.ty != Type::FLOAT;
        Operand {
            text: self.nearest(&steps, ty),
            ty: has_type.then_some(ty),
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

    /// The line's own rounding, of a quotient in place of its product.
    pub fn by_own_cut(&mut self) -> Result<bool> {
        let Reading { target, range, .. } = self.reading;
        let own = own_denominators(target);
        let q = own.first().filter(|_| !target.has_offset());
        match q.and_then(|q| {
            self.in_floats(
                target.rounding(),
                &target.slope().floor(q),
                &Integer::ZERO,
                q,
            )
        }) {
            Some(text) => self.consider(&text, range),
            None => Ok(false),
        }
    }

    /// Rounds a floating quotient to the nearest. In integers, halves away from zero need the sign,
    /// and so a second look at the variable.
    pub fn by_nearest_quotient(&mut self) -> Result<bool> {
        let Reading { target, range, .. } = self.reading;
        let applies = target.rounding() == Rounding::Round && !target.has_offset();
        let Some(q) = own_denominators(target).pop().filter(|_| applies) else {
            return Ok(false);
        };
        let rules = self.formula().rules();
        let k = rules.cast(&self.operand().text, Type::DOUBLE);
        let quotient = format!("{k}*{}.0/{q}.0", target.slope().floor(&q));
        self.consider(&(rules.spelling.nearest)(&quotient), range)
    }

    fn by_fraction(&mut self) -> Result<bool> {
        let Reading {
            formula,
            target,
            range,
            ..
        } = self.reading;
        let operand = self.operand();
        let templates = Template::all(formula, target, &operand);
        let finder = FractionFinder::new(target, self.decider.search.over(range.clone()));
        Ok(
            self.write_any(&finder, &own_denominators(target), &templates)?
                || self.by_approximation(&finder, &templates)?,
        )
    }

    /// Tries the fractions with these denominators, in the plainest template first.
    fn write_any(
        &mut self,
        finder: &FractionFinder,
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
        let range = &self.reading.range;
        let in_floats = fractions
            .iter()
            .filter(|fraction| fraction.before_turn.is_none());
        let in_floats =
            in_floats.filter(|Fraction { p, .. }| (range.magnitude() * p).significant_bits() <= 53);
        let mut texts: Vec<String> = in_floats
            .filter_map(|Fraction { p, q, b, .. }| self.in_floats(Rounding::Floor, p, b, q))
            .collect();
        let in_integers = templates.iter().flat_map(|template| {
            fractions
                .iter()
                .filter(|fraction| !(self.around.keeps_type && template.may_overflow(fraction)))
                .filter_map(|fraction| template.write(fraction, range))
        });
        texts.extend(in_integers.take(2));
        for text in texts {
            if self.consider(&text, range)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The simplest fraction that is exact on the range and fits a type, or else the one that reaches furthest.
    fn by_approximation(
        &mut self,
        finder: &FractionFinder,
        templates: &[Template],
    ) -> Result<bool> {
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
            Some((text, reach)) => self.consider(&text, &reach),
            None => Ok(false),
        }
    }
}
