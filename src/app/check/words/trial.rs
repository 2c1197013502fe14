//! Puts into words what came of trying everyday values in a line.

use super::{
    doubts::{DIVIDE_IN_FLOATS, early_division_words},
    labelled,
    notes::{language_note, part_note},
    verdict::{gives, in_part},
};
use crate::Rational;
use crate::app::render::shell::Suggestion;
use crate::check::witness::Trial;
use crate::formula::types::Type;
use crate::text::digits::{as_decimal, grouped};

/// A value as `--set` would take it, so with a point if only that makes it floating.
pub fn value_text(trial: &Trial, value: &Rational, ty: Type) -> String {
    let needs_point =
        value.is_integer() && !ty.is_integer() && trial.line.rules().is_statically_typed();
    as_decimal(value).unwrap_or(value.to_string()) + if needs_point { ".0" } else { "" }
}

/// The verdict without its first word.
pub fn outcome(trial: &Trial) -> String {
    let Some(witness) = &trial.witness else {
        if let Some(division) = trial.line.early_division() {
            return early_division_words(&division);
        }
        let names = trial.line.program().unknowns.iter();
        return format!(
            "no failure was found in {} tries with everyday values of {}, which is no proof",
            grouped(&trial.tried.into()),
            Vec::from_iter(names.map(|unknown| &unknown.name[..])).join(", ")
        );
    };
    let values = witness.values.iter();
    let values =
        values.map(|(name, value, ty)| format!("{name} = {}", value_text(trial, value, *ty)));
    let values = Vec::from_iter(values).join(", ");
    let at = if values.is_empty() {
        values
    } else {
        format!("at {values} ")
    };
    let failure = format!("{at}it {}, not {}", gives(&witness.computed), witness.exact);
    if witness.is_tie {
        format!("the only failures that were found are ties, as {failure}")
    } else {
        failure
    }
}

/// Which values phloor chose, and how to give the real ones.
pub fn next_step(trial: &Trial) -> Option<String> {
    if trial.witness.is_none() && trial.line.early_division().is_some() {
        return Some(DIVIDE_IN_FLOATS.into());
    }
    let (variable, others) = trial.line.program().unknowns.split_first()?;
    let set = |flags: Suggestion, name: &str| flags.flag("--set", format!("{name}=VALUE"));
    let flags = others
        .iter()
        .map(|unknown| &unknown.name[..])
        .fold(Suggestion::default(), set);
    Some(if others.is_empty() {
        format!(
            "phloor can only sample a line of this form, and chose the values of {}. Pass --from, --to or --step to choose where it samples.",
            variable.name
        )
    } else {
        format!("phloor chose the values. Pass {flags} to give the real ones.")
    })
}

/// What the trial took for granted.
pub fn assumptions(trial: &Trial) -> Vec<String> {
    let line = &trial.line;
    let mut all = Vec::from_iter(trial.part.as_deref().map(part_note));
    all.extend(language_note(line));
    let values = trial.witness.iter().flat_map(|witness| &witness.values);
    let open = values
        .zip(&line.program().unknowns)
        .filter(|(_, unknown)| unknown.ty.is_none());
    let types =
        open.map(|((name, _, ty), _)| format!("{name} as {}", (line.rules().types.name)(*ty)));
    let types = Vec::from_iter(types).join(", ");
    if line.rules().is_statically_typed() && !types.is_empty() {
        all.push(format!(
            "phloor took {types}. Pass --type to give other types."
        ));
    }
    all
}

/// What `check` prints for a trial.
pub fn trial_text(trial: &Trial) -> String {
    let word = match trial.verdict() {
        crate::Verdict::Wrong => "WRONG",
        _ => "UNKNOWN",
    };
    let verdict = format!(
        "{word}{}: {}",
        in_part(trial.part.as_deref()),
        outcome(trial)
    );
    let mut lines = vec![
        (
            "Meant",
            "what the line would give with no rounding error".into(),
        ),
        ("Verdict", verdict),
    ];
    let cause = trial
        .witness
        .as_ref()
        .and_then(|witness| witness.trace.cause(None));
    lines.extend(cause.map(|cause| ("Why", cause)));
    lines.extend(next_step(trial).map(|text| ("Next", text)));
    lines.extend(assumptions(trial).into_iter().map(|text| ("Assumed", text)));
    labelled(lines)
}
