//! From a line that has been read to all that is said about it.

use super::{
    Check,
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
    doubts: Vec<Doubt>,
    decider: &Decider,
) -> Result<Check> {
    let mut proved = Vec::new();
    let readings = Readings::of(formula, given, stride)?;
    let (reading, ruling) = fold(&readings, &doubts, decider, &mut proved)?;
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
        doubts,
        parts: Vec::new(),
    };
    let reading = &check.reading;
    if decider.is_thorough() {
        check.warnings = reading.formula.warnings(&reading.target, &reading.range);
    }
    let wants_replacement = match &check.ruling {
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
        let found = replacement::find(reading, given, decider)?.map(|found| Replacement {
            exact_to: reading
                .steps_in(&found.stride, &found.proved.to)
                .min(reading.range.to.clone()),
            ..found
        });
        check.replacement = found.filter(reaches_past_failure);
    }
    Ok(check)
}
