//! Puts into words why a model's result is right or wrong at one k.

use super::{amount, sums};
use crate::check::explanation::Explanation;
use crate::exact::{
    line::Line,
    pow10,
    range::Range,
    rounding::{Cut, Rounding},
};
use crate::game::{Position, Role};
use crate::model::{
    linear::Behaviour,
    trace::{Culprit, Remark, StepValue, Trace, one_line},
};
use crate::text::{
    digits::{decimal, length, log10},
    table::{Table, cells},
};
use rug::{Integer, Rational};
use std::fmt;

impl Explanation {
    /// The nearest point at which the rounding changes, and the exact value less that.
    fn nearest(&self) -> (Rational, Rational) {
        let half = Rational::from((u32::from(self.model.target().rounding().is_to_nearest()), 2));
        let nearest = (self.product.clone() + &half).round() - half;
        (nearest.clone(), self.product.clone() - nearest)
    }

    /// Where the exact value lies, as in "4.37e-9 below 165580141", unless it is on that point.
    fn place(&self) -> Option<String> {
        let (nearest, distance) = self.nearest();
        let side = if distance < 0 { "below" } else { "above" };
        (distance != 0).then(|| {
            format!(
                "{} {side} {}",
                amount(&distance.abs()),
                decimal(&nearest, 1)
            )
        })
    }

    /// What kα + β is called, and what its rounding is.
    fn nouns(&self) -> (&'static str, &'static str) {
        let target = self.model.target();
        let rounding = match target.rounding() {
            Rounding::Floor => "floor",
            Rounding::Ceil => "ceiling",
            _ => "result",
        };
        (
            if target.has_offset() {
                "value"
            } else {
                "product"
            },
            rounding,
        )
    }

    /// Enough decimals to see how near kα is to an integer.
    fn places(&self) -> usize {
        let (_, distance) = self.nearest();
        if distance == 0 {
            6
        } else {
            6 + (-log10(&distance)) as usize
        }
    }

    /// The part that all models share: the exact product and its rounding.
    pub(crate) fn truth(&self) -> String {
        let target = self.model.target();
        let (product, rounding) = self.nouns();
        let place = self
            .place()
            .map_or(String::new(), |place| format!(", {place}"));
        let what = if target.is_plain_floor() {
            format!("slope {}", target.slope())
        } else {
            target.to_string()
        };
        let value = decimal(&self.product, self.places());
        let k = &self.k;
        let exact = &self.exact;
        let sum = sums::account(target, k).unwrap_or_default();
        format!(
            "k = {k}, {what}\nexact {product:<8}{value}{place}\nexact {rounding:<8}{exact}\n{sum}"
        )
    }

    /// The part of an explanation that belongs to this model: its steps and its result.
    pub(crate) fn account(&self) -> String {
        let verdict = match &self.computed {
            None => "undefined".into(),
            Some(computed) if *computed == self.exact => format!("{computed}, right"),
            Some(computed) => {
                let side = if *computed > self.exact {
                    "high"
                } else {
                    "low"
                };
                format!(
                    "{computed}, too {side} by {}",
                    Integer::from(computed - &self.exact).abs()
                )
            }
        };
        let mut lines: Vec<String> = self
            .model
            .source()
            .map(|source| one_line(&source.text))
            .into_iter()
            .collect();
        lines.extend(self.step_table().to_string().lines().map(String::from));
        lines.extend(
            self.trace
                .ulp
                .iter()
                .map(|ulp| format!("One ulp of the product is {}.", amount(ulp))),
        );
        lines.push(self.reason());
        lines.extend(self.trace.remarks.iter().map(remark));
        lines.extend(self.spoiled());
        format!(
            "{}: {verdict}\n  {}\n",
            self.model.name(),
            lines.join("\n  ")
        )
    }

    fn step_table(&self) -> Table {
        let rows = self.trace.steps.iter().map(|step| {
            // A small number gets more decimals, so that each shows about as many digits as kα.
            let whole = step.value.show(0).trim_matches(['-', '.']).len();
            let places = self.places() + length(&self.exact).saturating_sub(whole);
            cells![
                step.what.clone(),
                step.kind.clone(),
                step.value.show(places),
                step.error.as_ref().map(amount)
            ]
        });
        Table::new(["step", "type", "value", "error of this step"], rows)
    }

    /// The cause of a failure in a sentence or two, with the steps left out.
    pub(crate) fn cause(&self) -> String {
        let is_plain = !self.model.target().has_offset() && self.place().is_some();
        let exact = is_plain.then(|| decimal(&self.product, self.places()));
        self.trace.cause(exact).unwrap_or_else(|| self.reason())
    }

    fn reason(&self) -> String {
        let Some(computed) = &self.computed else {
            return "The model has no value here, which counts as a failure.".into();
        };
        let right = *computed == self.exact;
        let (product, rounding) = self.nouns();
        let true_cut = self.model.target().cut_on(&Range::single(&self.k));
        let place = self
            .place()
            .unwrap_or_else(|| format!("exactly {}", decimal(&self.product, 1)));
        let Some((value, cut)) = &self.trace.before_cut else {
            let outcome = if right { "do not change" } else { "change" };
            let shown = decimal(&self.product, self.places());
            let errors = self
                .constant_error()
                .unwrap_or("the errors of the steps".into());
            return format!(
                "The exact {product} is {shown}, and {errors} {outcome} the {rounding}."
            );
        };
        // Rounding halves up is the floor of one half more, which is how such a target is written.
        let adds_half =
            *cut == Cut::HalfUp && true_cut == Cut::Floor && self.model.target().has_offset();
        let value = &if adds_half {
            value.clone() + cut.shift(false)
        } else {
            value.clone()
        };
        if true_cut.of(value) != *computed {
            let how = direction(*cut);
            let value = decimal(value, self.places());
            return format!(
                "The value {value} is {how}, but the exact {product}, {place}, is {}.",
                direction(true_cut)
            );
        }
        let error = Rational::from(value - &self.product);
        if error == 0 {
            return format!("The value is exact, so the {rounding} is right.");
        }
        let up = error > 0;
        let border = Rational::from(self.exact.clone() + u32::from(up)) - true_cut.shift(false);
        let room = (self.product.clone() - &border).abs();
        let (side, edge) = if up {
            ("too high", "below")
        } else {
            ("too low", "above")
        };
        let error = if error.clone().abs() * pow10(6000) < 1 {
            "next to nothing".into()
        } else {
            amount(&error.abs())
        };
        let (joint, only, outcome) = if right {
            ("but", "", "holds")
        } else {
            ("and", "only ", "goes wrong")
        };
        let room = if room == 0 {
            "exactly".into()
        } else {
            format!("{only}{} {edge}", amount(&room))
        };
        let border = decimal(&border, 1);
        format!(
            "The value is {side} by {error}, {joint} the exact {product} is {room} {border}, so the {rounding} {outcome}."
        )
    }

    /// For a line in integers, the error of the fraction that it multiplies by.
    fn constant_error(&self) -> Option<String> {
        let Behaviour::Linear(linear) = self.model.arithmetic.behaviour(&Range::single(&self.k))
        else {
            return None;
        };
        let rounds = !linear.stages.is_empty() || linear.x.input.is_some();
        let is_plain = !rounds && linear.whole == Line::default() && linear.x.line.slope != 0;
        let error = Some(self.model.slope().error_of(&linear.x.line.slope))
            .filter(|error| is_plain && *error != 0)?;
        let side = if error > 0 { "high" } else { "low" };
        let size = error.abs();
        let total = amount(&(size.clone() * &self.k).abs());
        Some(format!(
            "the constant is {} too {side}. Its errors add up to {total}, and",
            amount(&size)
        ))
    }

    fn spoiled(&self) -> Vec<String> {
        let role = Role::of(self.model.target())
            .filter(|_| self.k >= 0 && self.computed.as_ref() != Some(&self.exact));
        let Some(role) = role else { return Vec::new() };
        let game = if role.slack == 0 {
            String::new()
        } else {
            format!(" with slack {}", role.slack)
        };
        let [losing, other] =
            role.spoiled(&self.k, &self.exact, self.computed.as_ref(), &Integer::ZERO);
        if self.computed.is_none() {
            return vec![format!(
                "Spoils every position whose piles differ by {}{game}, from 0 {} on.",
                other.b, other.b
            )];
        }
        let line = |(Position { a, b, .. }, truth, answer): (Position, &str, &str)| {
            (a >= 0)
                .then(|| format!("Spoils the position {a} {b}{game}: the mover {truth}, but the model says {answer}."))
        };
        [(losing, "loses", "wins"), (other, "wins", "loses")]
            .into_iter()
            .filter_map(line)
            .collect()
    }
}

impl Trace {
    /// The cause of a failure, if one step is to blame. `exact` is the exact value before it is rounded.
    pub(crate) fn cause(&self, exact: Option<String>) -> Option<String> {
        let undefined = self.steps.iter().find_map(|step| match &step.value {
            StepValue::Other(why) => Some(format!("`{}` is {why}.", step.what)),
            StepValue::Number(_) => None,
        });
        let overflows =
            |it: &&Remark| matches!(it, Remark::Wraps { .. } | Remark::Saturates { .. });
        if let Some(overflow) = undefined.or(self.remarks.iter().find(overflows).map(remark)) {
            return Some(overflow);
        }
        let loss = self
            .culprit
            .as_ref()
            .map(|Culprit { text, kind }| format!("The type {kind} cannot hold `{text}` exactly."));
        let rounding = self.before_cut.as_ref().map(|(value, cut)| {
            // The shortest digits that give the same double are those that a program would print.
            let is_double = value.to_f64() == *value && !value.is_integer();
            let shown = if is_double {
                value.to_f64().to_string()
            } else {
                decimal(value, 22)
            };
            let exact = exact.map_or(String::new(), |exact| {
                format!("The exact value is {exact} before rounding. ")
            });
            let (how, result) = (direction(*cut), cut.of(value));
            format!("{exact}The line computes {shown}, and that is {how} to {result}.")
        });
        let sentences = Vec::from_iter(loss.into_iter().chain(rounding));
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

fn direction(cut: Cut) -> &'static str {
    match cut {
        Cut::Floor => "rounded down",
        Cut::Ceil => "rounded up",
        Cut::Trunc => "rounded toward zero",
        Cut::HalfAway => "rounded (ties away from zero)",
        Cut::HalfUp => "rounded (ties up)",
        Cut::HalfDown => "rounded (ties down)",
        Cut::HalfEven => "rounded (ties to even)",
    }
}

fn remark(remark: &Remark) -> String {
    match remark {
        Remark::NarrowRounding {
            text,
            bits,
            error,
            wide_bits,
        } => format!(
            "Narrow intermediate: `{text}` is rounded to {bits} bits (error {}) inside a {wide_bits}-bit computation, which cannot restore them.",
            amount(error)
        ),
        Remark::IntegerDivision { text } => {
            format!("Narrow intermediate: `{text}` is an integer division, and drops its fraction.")
        }
        Remark::Wraps { text, kind } => {
            format!("`{text}` does not fit the type {kind}, so it wraps around.")
        }
        Remark::Saturates { text, kind } => {
            format!("`{text}` does not fit the type {kind}, so it stops at the limit of that type.")
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.truth(), self.account())
    }
}
