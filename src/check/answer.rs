//! Builds the [`Check`] of a line that has been read: its verdict, count, cause and replacement.

use super::{
    Basis, Check,
    decider::Decider,
    explanation::explain,
    reading::{Given, Inputs, Reading},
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
        check.replacement = found.filter(reaches_past_failure);
        let is_open_ended = check.basis == Basis::Guessed && given.to.is_none();
        if check.replacement.is_none() && is_open_ended && has_only_whole_numbers(reading) {
            return Ok(at_its_limit(check));
        }
    }
    Ok(check)
}

/// Whether the inputs and all the constants of a line are whole, as those of a replacement are.
fn has_only_whole_numbers(reading: &Reading) -> bool {
    let nodes = reading.formula.program().nodes.iter();
    let mut constants = nodes.filter_map(|node| node.constant.as_ref()?.exact());
    reading.inputs == Inputs::Whole && constants.all(|constant| constant.is_integer())
}

/// A line in whole numbers that no replacement improves on, such as JavaScript's `Math.floor(n*7/10)`,
/// is what phloor itself suggests. It is not called wrong for outgrowing its type at a guessed input.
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
