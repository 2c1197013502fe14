//! Why a model's floor does or does not go wrong at one k.

use super::table::{Table, cells};
use crate::error::Result;
use crate::exact::{
    digits::{decimal, length, log10, scientific},
    pow10,
};
use crate::game::{Position, believed_losing};
use crate::model::{
    Model,
    trace::{Trace, one_line},
};
use rug::{Integer, Rational};
use std::fmt;

/// One model at one k. It displays as the text that `phloor explain` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// ⌊kα⌋.
    pub exact: Integer,
    /// The model's value, or `None` where it has none.
    pub computed: Option<Integer>,
    model: Model,
    k: Integer,
    /// kα, to far more digits than are shown.
    product: Rational,
    trace: Trace,
}

/// Follows a model's computation at one k.
///
/// # Errors
/// If k is negative or above the model's [largest k](Model::largest_k).
///
/// ```
/// use phloor::{Model, Slope};
/// let explanation = phloor::explain(&Model::new("f64", &Slope::phi())?, 102_334_155)?;
/// assert_ne!(explanation.computed, Some(explanation.exact.clone()));
/// assert!(explanation.to_string().contains("165580140 267914295"));
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn explain(model: &Model, k: impl Into<Integer>) -> Result<Explanation> {
    let (k, slope): (Integer, _) = (k.into(), model.slope());
    let computed = model.compute(&k)?;
    let size = k.significant_bits();
    let product = slope.enclose(size + slope.separation_bits(size) + 20_000).lo * &k;
    Ok(Explanation {
        exact: slope.floor(&k),
        computed,
        model: model.clone(),
        trace: model.shortcut.trace(&k),
        product,
        k,
    })
}

impl Explanation {
    /// The integer nearest to kα, and kα minus that integer.
    fn nearest(&self) -> (Integer, Rational) {
        let nearest = Integer::from(self.product.round_ref());
        (nearest.clone(), self.product.clone() - nearest)
    }

    /// Where kα lies, as in "4.37e-9 below 165580141", unless it is zero.
    fn place(&self) -> Option<String> {
        let (nearest, distance) = self.nearest();
        let side = if distance < 0 { "below" } else { "above" };
        (distance != 0).then(|| format!("{} {side} {nearest}", scientific(&distance.abs())))
    }

    /// Enough decimals to see how near kα is to an integer.
    fn places(&self) -> usize {
        let (_, distance) = self.nearest();
        if distance == 0 { 6 } else { 6 + (-log10(&distance)) as usize }
    }

    /// The part that all models share: the true product and its floor.
    #[doc(hidden)]
    pub fn truth(&self) -> String {
        let place = self.place().map_or(String::new(), |place| format!(", {place}"));
        let product = decimal(&self.product, self.places());
        format!(
            "k = {}, slope {}\ntrue product  {product}{place}\nexact floor   {}\n",
            self.k,
            self.model.slope(),
            self.exact
        )
    }

    /// The part that belongs to this model.
    #[doc(hidden)]
    pub fn account(&self) -> String {
        let verdict = match &self.computed {
            None => "undefined".into(),
            Some(computed) if *computed == self.exact => format!("{computed}, right"),
            Some(computed) => {
                let side = if *computed > self.exact { "high" } else { "low" };
                format!("{computed}, too {side} by {}", Integer::from(computed - &self.exact).abs())
            }
        };
        let mut lines: Vec<String> = self.model.formula().map(one_line).into_iter().collect();
        lines.extend(self.steps().to_string().lines().map(String::from));
        lines.extend(self.trace.ulp.iter().map(|ulp| format!("One ulp of the product is {}.", scientific(ulp))));
        lines.push(self.reason());
        lines.extend(self.trace.notes.iter().cloned());
        lines.extend(self.spoiled());
        format!("{}: {verdict}\n  {}\n", self.model.name(), lines.join("\n  "))
    }

    fn steps(&self) -> Table {
        let rows = self.trace.steps.iter().map(|step| {
            // A small number gets more decimals, so that each shows about as many digits as kα.
            let whole = step.value.show(0).trim_matches(['-', '.']).len();
            let places = self.places() + length(&self.exact).saturating_sub(whole);
            cells![step.what.clone(), step.kind.clone(), step.value.show(places), step.error.as_ref().map(scientific)]
        });
        Table::new(["step", "type", "value", "error"], rows)
    }

    fn reason(&self) -> String {
        let Some(computed) = &self.computed else {
            return "The model has no value here, which counts as a failure.".into();
        };
        let right = *computed == self.exact;
        let Some(error) = self.trace.before_floor.as_ref().map(|value| Rational::from(value - &self.product)) else {
            let outcome =
                if right { "leave the result on the exact floor" } else { "move the result off the exact floor" };
            let place = self.place().unwrap_or_else(|| "0".into());
            return format!("The true product is {place}, and the errors of the steps above {outcome}.");
        };
        if error == 0 {
            return "The value is exact, so the floor is right.".into();
        }
        let up = error > 0;
        let border = self.exact.clone() + u32::from(up);
        let room = scientific(&(self.product.clone() - &border).abs());
        let (side, edge) = if up { ("too high", "below") } else { ("too low", "above") };
        let error =
            if error.clone().abs() * pow10(6000) < 1 { "next to nothing".into() } else { scientific(&error.abs()) };
        if right {
            format!(
                "The value is {side} by {error}, but the true product is {room} {edge} {border}, so the floor holds."
            )
        } else {
            format!(
                "The value is {side} by {error}, and the true product is only {room} {edge} {border}, so the floor goes wrong."
            )
        }
    }

    fn spoiled(&self) -> Vec<String> {
        if self.computed.as_ref() == Some(&self.exact) {
            return Vec::new();
        }
        let line = |floor: &Integer, truth: &str, answer: &str| {
            let Position { a, b, slack } = believed_losing(self.model.slope(), &self.k, floor)?;
            let game = if slack == 0 { String::new() } else { format!(" with slack {slack}") };
            Some(format!("Spoils the position {a} {b}{game}: the mover {truth}, but the model says {answer}."))
        };
        let losing = line(&self.exact, "loses", if self.computed.is_some() { "wins" } else { "nothing reliable" });
        losing.into_iter().chain(self.computed.as_ref().and_then(|computed| line(computed, "wins", "loses"))).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.truth(), self.account())
    }
}
