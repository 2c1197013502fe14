//! Builds the [`Check`] of a line that has been read: its verdict, count, cause and replacement.

use super::{
    Basis, Check,
    decider::Decider,
    explanation::explain,
    reading::Given,
    readings::Readings,
    replacement::{self, Replacement},
    ruling::{Doubt, Ruling, fold},
    settings::Stride,
    warnings::Warning,
};
use crate::error::Result;
use crate::exact::rounding::Rounding;
use crate::formula::Formula;
use crate::search::failure::Count;

pub fn of(
    formula: &Formula,
    given: &Given,
    stride: Option<&Stride>,
    of_rest: Option<Doubt>,
    decider: &Decider,
) -> Result<Check> {
    let mut proved = Vec::new();
    let readings = Readings::of(formula, given, stride)?;
    let (reading, ruling) = fold(&readings, readings.doubt(of_rest), decider, &mut proved)?;
    let right_to = ruling.right_to(&reading);
    let mut check = Check {
        language: reading.formula.language(),
        target: reading.target.clone(),
        guesses: reading.guesses.clone(),
        ties_to_even: reading.target.rounding() == Rounding::RoundEven,
        range: reading.range.clone(),
        verdict: ruling.verdict(),
        unknown_reason: ruling.unknown_reason(),
        basis: readings.basis,
        counted_to: right_to.clone(),
        right_to,
        first: None,
        explanation: None,
        count: Count::default(),
        replacement: None,
        warnings: formula
            .conditions()
            .iter()
            .cloned()
            .map(Warning::Depends)
            .collect(),
        variable: formula.variable().name.clone(),
        step: reading.stride.size.clone(),
        set: Vec::new(),
        reading,
        ruling,
        proved,
        parts: Vec::new(),
    };
    let reading = &check.reading;
    if decider.is_thorough() {
        check.warnings = reading.formula.warnings(&reading.target, &reading.range);
    }
    let wants_replacement = match &check.ruling {
        Ruling::Unknown(Doubt::Unstated | Doubt::Part) => decider.is_thorough(),
        Ruling::Right(method) => {
            check.count.method = method.clone();
            decider.is_thorough()
        }
        Ruling::Wrong { first, .. } => {
            let model = reading.formula.model_for("the line", &reading.target);
            let rest = reading
                .range
                .starting(&first.k)
                .unwrap_or(reading.range.clone());
            (check.counted_to, check.count) = decider.count(&model, rest)?;
            check.explanation = Some(explain(&model, &first.k)?);
            check.first = Some(first.clone());
            true
        }
        // A replacement is for the likeliest inputs, and would harm others.
        Ruling::Unknown(Doubt::Refuted(other)) => other.reading.stride == reading.stride,
        Ruling::Unknown(doubt) => matches!(doubt, Doubt::Unsearched(..) | Doubt::Library),
    };
    if wants_replacement && !given.skips_replacement {
        let reaches_past_failure = |found: &Replacement| {
            check
                .first
                .as_ref()
                .is_none_or(|first| found.exact_to >= first.k)
        };
        let found =
            replacement::find(reading, given, check.basis, decider)?.map(|found| Replacement {
                exact_to: reading
                    .steps_in(&found.stride, &found.proved.to)
                    .min(reading.range.to.clone()),
                ..found
            });
        let is_open_ended = check.basis == Basis::Guessed && given.to.is_none();
        let is_line = |found: &Replacement| {
            let same = reading
                .formula
                .read_also(&found.text, |request| request.is_pasted = true);
            is_open_ended && same.is_ok_and(|same| same.has_steps_of(&reading.formula))
        };
        match found {
            Some(found) if reaches_past_failure(&found) => check.replacement = Some(found),
            Some(found) if is_line(&found) => return Ok(at_its_limit(check)),
            _ => {}
        }
    }
    Ok(check)
}

/// A line that phloor itself would suggest, such as JavaScript's `Math.floor(n*7/10)`, is not called
/// wrong for failing beyond the inputs that it is suggested for.
fn at_its_limit(mut check: Check) -> Check {
    if let Some(first) = check.first.take() {
        check.ruling = Ruling::Unknown(Doubt::AtItsLimit(first));
    }
    Check {
        verdict: check.ruling.verdict(),
        unknown_reason: check.ruling.unknown_reason(),
        explanation: None,
        ..check
    }
}
