//! Writes the plainest expression that is exact for a reading.
//!
//! Each candidate is written out, read back as any other line is, and searched. What is offered is
//! therefore the text that was proved, and not only the idea behind it.

use super::{
    decider::Decider,
    fraction::{Fraction, FractionFinder, own_denominators},
    reading::{Inputs, Reading},
    replacement::{Replacement, Surroundings},
    template::Template,
};
use crate::error::Result;
use crate::exact::{range::Range, rounding::Rounding};
use crate::formula::{Formula, syntax::places::bracketed_len, types::Type};
use itertools::{Itertools, iproduct};
use rug::Integer;
use std::cmp::Reverse;

/// No bounded integer type holds a longer denominator.
const WIDEST_BITS: u32 = 128;
/// So many fractions that are exact on the whole range are written out at most.
const MOST_FRACTIONS: usize = 8;

/// Tries candidate expressions for one reading, and keeps the best.
pub struct Writer<'a> {
    pub reading: &'a Reading,
    pub around: &'a Surroundings,
    pub decider: &'a Decider,
    /// The plainest of those that reach furthest.
    pub best: Option<Replacement>,
}

/// Each method that gives a `bool` says whether it has found a replacement for the whole range.
impl<'a> Writer<'a> {
    /// A writer for another reading of the same line, which has found nothing yet.
    pub fn on(&self, reading: &'a Reading) -> Writer<'a> {
        Writer {
            reading,
            best: None,
            ..*self
        }
    }

    pub fn by_any_means(&mut self) -> Result<bool> {
        let plain = [self.rounded_product(), self.square_root(), self.own_cut()];
        Ok(self.by_any_of(plain.into_iter().flatten())? || self.by_fraction()?)
    }

    /// Tries expressions on the whole range, until one is proved there.
    pub fn by_any_of(&mut self, expressions: impl IntoIterator<Item = String>) -> Result<bool> {
        for expression in expressions {
            if self.consider(&expression, &self.reading.range)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The variable's declaration, if the line has one, in the line's own words.
    fn declaration(&self) -> String {
        let formula = &self.reading.formula;
        let variable = formula.variable();
        let mut types = formula.request().types.iter();
        let is_typed_outside = types.any(|(name, _)| *name == variable.name);
        if !variable.is_declared || variable.is_difference || is_typed_outside {
            return String::new();
        }
        let ty = &formula.names_of(variable.ty)[0];
        (formula.rules().spelling.declaration)(&variable.name, ty) + " "
    }

    /// Reads an expression in the place of the line, with a variable of this type.
    fn read(&self, expression: &str, ty: Type) -> Option<Formula> {
        let formula = &self.reading.formula;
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
        let formula = &self.reading.formula;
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
    fn consider(&mut self, expression: &str, range: &Range) -> Result<bool> {
        let variable = self.reading.formula.variable();
        let repeats = !variable.is_plain() && expression.matches(&variable.spelled).count() > 1;
        let typed = self.in_result_type(expression);
        let allowed = typed.filter(|(text, _)| self.around.allows(text) && !repeats);
        let Some((expression, formula)) = allowed else {
            return Ok(false);
        };
        let held = range.within(formula.domain());
        let Some(own) = self.reading.over(held.filter(|it| it.from == range.from)) else {
            return Ok(false);
        };
        let exact_to = self.decider.proved_to(&Reading { formula, ..own })?;
        let is_whole = exact_to == self.reading.range.to;
        let is_further = self.best.as_ref().is_none_or(|it| exact_to > it.exact_to);
        if let Some(proved) = range.through(&exact_to).filter(|_| is_further) {
            let declaration = self.declaration();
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
        let formula = &self.reading.formula;
        let rounded = (formula.rules().spelling.nearest)(expression);
        if self.around.allows(&rounded) {
            return rounded;
        }
        let name = formula.names_of(ty).pop().unwrap_or_default();
        (formula.rules().spelling.cast)(&format!("{expression}+0.5"), &name)
    }

    /// Where each step is meant to give a whole number, the line only has to round to the nearest.
    fn rounded_product(&self) -> Option<String> {
        let (formula, target) = (&self.reading.formula, &self.reading.target);
        let is_whole = target.slope().as_rational()?.is_integer() && !target.has_offset();
        if !is_whole || self.reading.inputs == Inputs::Whole {
            return None;
        }
        let program = formula.program();
        let cut = program.cuts().next_back()?;
        let mut argument = program.text_of(&program.nodes[cut.args[0]]);
        while argument.starts_with('(') && bracketed_len(argument) == Some(argument.len()) {
            argument = argument[1..argument.len() - 1].trim();
        }
        Some(self.nearest(argument, formula.result_type()))
    }

    /// An exact square root of unbounded integers serves every k ≥ 0.
    fn square_root(&self) -> Option<String> {
        let (formula, target) = (&self.reading.formula, &self.reading.target);
        let (variable, spelling) = (formula.variable(), &formula.rules().spelling);
        if !variable.ty.is_integer() || !target.is_plain_floor() || self.reading.range.from < 0 {
            return None;
        }
        let (root, division) = spelling.integer_root.zip(spelling.floor_division)?;
        let slope = target.slope().as_quadratic()?;
        let text = slope.integer_formula(&variable.spelled, root, division)?;
        Some(text.replace(' ', ""))
    }

    /// k as the line can write it: its variable, or the number of steps that a fractional one is.
    /// Its type comes with it, unless that may be any integer type.
    fn operand(&self) -> (String, Option<Type>) {
        let formula = &self.reading.formula;
        let (variable, rules) = (formula.variable(), formula.rules());
        let mut text = variable.spelled.clone();
        if self.reading.inputs == Inputs::Whole {
            return (text, variable.spelled_type);
        }
        let step = &self.reading.stride.size;
        for (symbol, n) in [('*', step.denom()), ('/', step.numer())] {
            if *n != 1 {
                text += &format!("{symbol}{n}{}", rules.spelling.point);
            }
        }
        let ty = rules.semantics.variable;
        // Rust rounds to a floating type, and Java rounds a float to an int.
        let has_type = !rules.spelling.brackets_casts && variable.ty != Type::FLOAT;
        (self.nearest(&text, ty), has_type.then_some(ty))
    }

    /// The language's own rounding of the floating quotient (pk + b)/q, where `/` never cuts.
    fn in_floats(&self, rounding: Rounding, [p, b, q]: [&Integer; 3]) -> Option<String> {
        let (formula, rules) = (&self.reading.formula, self.reading.formula.rules());
        let name = rules.spelling.cut?(rounding)?;
        if rules.semantics.keeps_results_floating && formula.kept_type() == Type::Big {
            return None;
        }
        let (mut text, _) = self.operand();
        if *p != 1 {
            text = format!("{text}*{p}");
        }
        if *b != 0 {
            text = format!("({text}{b:+})");
        }
        if *q != 1 {
            text = format!("{name}({text}/{q})");
        }
        Some(text)
    }

    /// The line's own rounding, of a quotient in place of its product.
    pub fn own_cut(&self) -> Option<String> {
        let target = &self.reading.target;
        let offset = target.offset().as_rational()?.clone();
        let of_slope = own_denominators(target).into_iter().next()?;
        let q = of_slope.lcm(offset.denom());
        let (p, b) = (target.slope().floor(&q), offset * &q);
        self.in_floats(target.rounding(), [&p, b.numer(), &q])
    }

    /// A floating quotient that is rounded to the nearest. In integers, halves away from zero need
    /// the sign, and so a second look at the variable.
    pub fn nearest_quotient(&self) -> Option<String> {
        let (rules, target) = (self.reading.formula.rules(), &self.reading.target);
        let applies = target.rounding() == Rounding::Round && !target.has_offset();
        let q = own_denominators(target).pop().filter(|_| applies)?;
        let (operand, _) = self.operand();
        let (k, p) = (rules.cast(&operand, Type::DOUBLE), target.slope().floor(&q));
        Some((rules.spelling.nearest)(&format!("{k}*{p}.0/{q}.0")))
    }

    /// Tries the slope's own fraction, then the simplest others that are exact on the range, and last
    /// those that reach furthest.
    fn by_fraction(&mut self) -> Result<bool> {
        let Reading { target, range, .. } = self.reading;
        let (operand, ty) = self.operand();
        let templates = Template::all(self.reading, &operand, ty);
        let finder = FractionFinder::new(target, self.decider.search.over(range.clone()));
        let exact = |q: &Integer| finder.fraction(q, true).transpose();
        let own: Vec<Fraction> = own_denominators(target)
            .iter()
            .filter_map(exact)
            .collect::<Result<_>>()?;
        if self.by_any_of(self.written(&own, &templates))? {
            return Ok(true);
        }
        let denominators = finder.denominators();
        for fraction in denominators.iter().filter_map(exact).take(MOST_FRACTIONS) {
            if self.by_any_of(self.written(&[fraction?], &templates))? {
                return Ok(true);
            }
        }
        let mut partial = Vec::new();
        let is_short = |q: &&Integer| q.significant_bits() <= WIDEST_BITS;
        for q in denominators.iter().filter(is_short) {
            partial.extend(finder.fraction(q, false)?);
        }
        self.by_furthest(&partial, &templates)
    }

    /// Tries each template with the fraction that takes it furthest, since not every form can be proved in time.
    fn by_furthest(&mut self, fractions: &[Fraction], templates: &[Template]) -> Result<bool> {
        let range = &self.reading.range;
        let by_reach = |(_, reach): &(String, Range)| Reverse(reach.to.clone());
        let furthest = |template: &Template| {
            let written = |fraction: &Fraction| {
                let fits = |prefix: &Range| template.write(fraction, prefix).is_some();
                let reach = range.through(&fraction.exact_to)?.exact_prefix(fits)?;
                Some((template.write(fraction, &reach)?, reach))
            };
            fractions.iter().filter_map(written).min_by_key(by_reach)
        };
        for (text, reach) in templates
            .iter()
            .filter_map(furthest)
            .sorted_by_key(by_reach)
        {
            let may_improve = self.best.as_ref().is_none_or(|it| reach.to > it.exact_to);
            if may_improve && self.consider(&text, &reach)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fractions as floating quotients, and then in the two plainest integer forms that fit.
    fn written(&self, fractions: &[Fraction], templates: &[Template]) -> Vec<String> {
        let Reading { formula, range, .. } = self.reading;
        let mut texts = Vec::new();
        for fraction @ Fraction { p, q, b, .. } in fractions {
            if fraction.before_turn.is_none() && (range.magnitude() * p).significant_bits() <= 53 {
                texts.extend(self.in_floats(Rounding::Floor, [p, b, q]));
            }
        }
        let write = |(template, fraction): (&Template, &Fraction)| {
            // In a file, no value of the variable may overflow a narrow type.
            if self.around.keeps_type && template.ty < Type::I64 {
                template.write(fraction, formula.domain())?;
            }
            template.write(fraction, range)
        };
        texts.extend(iproduct!(templates, fractions).filter_map(write).take(2));
        texts
    }
}
