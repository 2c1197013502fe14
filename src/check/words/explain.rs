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
use itertools::{Itertools, chain};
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
        let (size, side) = (amount(&distance.as_abs()), sums::side(&distance));
        (distance != 0).then(|| format!("{size} {side} {}", decimal(&nearest, 1)))
    }

    /// What kα + β is called, and what its rounding is.
    fn nouns(&self) -> (&'static str, &'static str) {
        let has_offset = self.model.target().has_offset();
        let product = if has_offset { "value" } else { "product" };
        match self.model.target().rounding() {
            Rounding::Floor => (product, "floor"),
            Rounding::Ceil => (product, "ceiling"),
            _ => (product, "result"),
        }
    }

    /// Enough decimals to see how near kα is to an integer.
    fn places(&self) -> usize {
        let (_, distance) = self.nearest();
        if distance == 0 {
            return 6;
        }
        6 + (-log10(&distance)) as usize
    }

    /// kα + β, with those decimals.
    fn shown(&self) -> String {
        decimal(&self.product, self.places())
    }

    /// The part that all models share: the exact product and its rounding.
    pub(crate) fn truth(&self) -> String {
        let target = self.model.target();
        let (product, rounding) = self.nouns();
        let value = chain([self.shown()], self.place()).join(", ");
        let what = match target.is_plain_floor() {
            true => format!("slope {}", target.slope()),
            false => target.to_string(),
        };
        let (k, exact) = (&self.k, &self.exact);
        let sum = sums::account(target, k).unwrap_or_default();
        format!("k = {k}, {what}\nexact {product:<8}{value}\nexact {rounding:<8}{exact}\n{sum}")
    }

    /// The part of an explanation that belongs to this model: its steps and its result.
    pub(crate) fn account(&self) -> String {
        let verdict = match &self.computed {
            None => "undefined".into(),
            Some(computed) if *computed == self.exact => format!("{computed}, right"),
            Some(computed) => {
                let error = Integer::from(computed - &self.exact);
                format!("{computed}, {} by {}", too(error > 0), error.abs())
            }
        };
        let mut lines = Vec::from_iter(self.model.source().map(|it| one_line(&it.text)));
        lines.extend(self.step_table().to_string().lines().map(String::from));
        if let Some(ulp) = &self.trace.ulp {
            lines.push(format!("One ulp of the product is {}.", amount(ulp)));
        }
        lines.push(self.reason());
        lines.extend(self.trace.remarks.iter().map(remark));
        lines.extend(self.spoiled());
        let (name, lines) = (self.model.name(), lines.join("\n  "));
        format!("{name}: {verdict}\n  {lines}\n")
    }

    fn step_table(&self) -> Table {
        let rows = self.trace.steps.iter().map(|step| {
            // A small number gets more decimals, so that each shows about as many digits as kα.
            let whole = step.value.show(0).trim_matches(['-', '.']).len();
            let places = self.places() + length(&self.exact).saturating_sub(whole);
            let (value, error) = (step.value.show(places), step.error.as_ref().map(amount));
            cells![step.what.clone(), step.kind.clone(), value, error]
        });
        Table::new(["step", "type", "value", "error of this step"], rows)
    }

    /// The cause of a failure in a sentence or two, with the steps left out.
    pub(crate) fn cause(&self) -> String {
        let is_plain = !self.model.target().has_offset() && self.place().is_some();
        let exact = is_plain.then(|| self.shown());
        self.trace.cause(exact).unwrap_or_else(|| self.reason())
    }

    fn reason(&self) -> String {
        let Some(computed) = &self.computed else {
            return "The model has no value here, which counts as a failure.".into();
        };
        let right = *computed == self.exact;
        let (product, rounding) = self.nouns();
        let true_cut = self.model.target().cut_on(&Range::single(&self.k));
        let Some((value, cut)) = &self.trace.before_cut else {
            let outcome = if right { "do not change" } else { "change" };
            let (shown, errors) = (self.shown(), self.constant_error());
            let errors = errors.unwrap_or("the errors of the steps".into());
            return format!(
                "The exact {product} is {shown}, and {errors} {outcome} the {rounding}."
            );
        };
        // Rounding halves up is the floor of one half more, which is how such a target is written.
        let mut value = value.clone();
        if *cut == Cut::HalfUp && true_cut == Cut::Floor && self.model.target().has_offset() {
            value += cut.shift(false);
        }
        if true_cut.of(&value) != *computed {
            let (own, exact) = (direction(*cut), direction(true_cut));
            let value = decimal(&value, self.places());
            let exactly = format!("exactly {}", decimal(&self.product, 1));
            let place = self.place().unwrap_or(exactly);
            return format!(
                "The value {value} is {own}, but the exact {product}, {place}, is {exact}."
            );
        }
        let error = value - &self.product;
        if error == 0 {
            return format!("The value is exact, so the {rounding} is right.");
        }
        let (side, edge) = (too(error > 0), sums::side(&error.as_neg()));
        let border = self.exact.clone() + u32::from(error > 0) - true_cut.shift(false);
        let error = match error.abs() {
            size if size.clone() * pow10(6000) < 1 => "next to nothing".into(),
            size => amount(&size),
        };
        let (joint, only, outcome) = match right {
            true => ("but", "", "holds"),
            false => ("and", "only ", "goes wrong"),
        };
        let room = match (self.product.clone() - &border).abs() {
            room if room == 0 => "exactly".into(),
            room => format!("{only}{} {edge}", amount(&room)),
        };
        let border = decimal(&border, 1);
        format!(
            "Carried through all the steps, these errors leave the value {side} by {error}, {joint} the exact {product} is {room} {border}, so the {rounding} {outcome}."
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
        let (size, side) = (amount(&error.as_abs()), too(error > 0));
        let total = amount(&(error * &self.k).abs());
        Some(format!(
            "the constant is {size} {side}. Its errors add up to {total}, and"
        ))
    }

    /// The positions of the game in which a failure names the wrong winner, a sentence each.
    fn spoiled(&self) -> Vec<String> {
        let fails = self.k >= 0 && self.computed.as_ref() != Some(&self.exact);
        let Some(role) = Role::of(self.model.target()).filter(|_| fails) else {
            return Vec::new();
        };
        let game = match role.slack == 0 {
            true => String::new(),
            false => format!(" with slack {}", role.slack),
        };
        let [losing, other] =
            role.spoiled(&self.k, &self.exact, self.computed.as_ref(), &Integer::ZERO);
        if self.computed.is_none() {
            let b = other.b;
            return vec![format!(
                "In Wythoff's game{game}, the model names no winner whenever the piles differ by {b}, as 0 {b} do."
            )];
        }
        let line = |Position { a, b, .. }, truth: &str, answer: &str| {
            (a >= 0)
                .then(|| format!("Wrong winner in Wythoff's game{game} for the piles {a} {b}: the first player {truth}, but the model says that this player {answer}."))
        };
        chain(line(losing, "loses", "wins"), line(other, "wins", "loses")).collect()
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
        let mut sentences = Vec::new();
        if let Some(Culprit { text, kind }) = &self.culprit {
            sentences.push(format!("The type `{kind}` cannot hold `{text}` exactly."));
        }
        if let Some((value, cut)) = &self.before_cut {
            sentences.extend(exact.map(|it| format!("The exact value is {it} before rounding.")));
            // The shortest digits that give the same double are those that a program would print.
            let shown = match value.to_f64() {
                double if double == *value && !value.is_integer() => double.to_string(),
                _ => decimal(value, 22),
            };
            let (how, result) = (direction(*cut), cut.of(value));
            sentences.push(match *value == result {
                true => format!(
                    "The line's value is already {shown} before it is rounded to an integer."
                ),
                false => format!("The line computes {shown}, and that is {how} to {result}."),
            });
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

fn too(is_high: bool) -> &'static str {
    if is_high { "too high" } else { "too low" }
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
