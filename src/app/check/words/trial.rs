//! Puts into words what came of trying everyday values in a line.

use super::{
    Labelled,
    doubts::{DIVIDE_IN_FLOATS, early_division_words},
    notes::{early_cut_note, language_note, part_note},
    verdict::{gives, in_part},
};
use crate::Verdict;
use crate::app::render::shell::Suggestion;
use crate::check::witness::Trial;
use crate::text::digits::{as_decimal, grouped};
use itertools::Itertools;

/// Each name with its value as `--set` would take it, so with a point if only that makes it floating.
pub fn value_texts(trial: &Trial) -> impl Iterator<Item = (&str, String)> {
    let is_typed = trial.line.rules().is_statically_typed();
    trial.values().iter().map(move |(name, value, ty)| {
        let needs_point = is_typed && value.is_integer() && !ty.is_integer();
        let text = as_decimal(value).unwrap_or(value.to_string());
        (&name[..], text + if needs_point { ".0" } else { "" })
    })
}

/// The verdict without its first word.
pub fn outcome(trial: &Trial) -> String {
    let Some(witness) = &trial.witness else {
        if let Some(division) = trial.line.early_division() {
            return early_division_words(&division);
        }
        let mut names = trial.line.program().unknowns.iter().map(|it| &it.name);
        let (tries, names) = (grouped(&trial.compared.into()), names.join(", "));
        let found = format!(
            "no failure was found in {tries} tries with everyday values of {names}, which is no proof"
        );
        if trial.tried == trial.compared {
            return found;
        }
        let skipped = grouped(&(trial.tried - trial.compared).into());
        return format!(
            "{found}. Another {skipped} were left out, because phloor has no exact value to compare with there, as for an irrational root or a number outside its type"
        );
    };
    let mut failure = gives(&witness.computed, &witness.exact);
    if !witness.values.is_empty() {
        let mut values = value_texts(trial).map(|(name, value)| format!("{name} = {value}"));
        failure = format!("at {} {failure}", values.join(", "));
    }
    if witness.is_tie {
        return format!("the only failures that were found are ties, as {failure}");
    }
    failure
}

/// The cause of the failure, if one step is to blame.
pub fn cause(trial: &Trial) -> Option<String> {
    trial.witness.as_ref()?.trace.cause(None)
}

/// Which values phloor chose, and how to give the real ones.
pub fn next_step(trial: &Trial) -> Option<String> {
    if trial.witness.is_none() && trial.line.early_division().is_some() {
        return Some(DIVIDE_IN_FLOATS.into());
    }
    let (variable, others) = trial.line.program().unknowns.split_first()?;
    if others.is_empty() {
        return Some(format!(
            "phloor can prove only a line that multiplies by a positive constant and rounds once, so it sampled values of {}. The flags --from, --to and --step say where it samples.",
            variable.name
        ));
    }
    let settings = others.iter().map(|it| format!("{}=VALUE", it.name));
    let flags = Suggestion::default().flags("--set", settings);
    Some(format!(
        "phloor chose the values. Pass {flags} to give the real ones."
    ))
}

/// What the trial took for granted.
pub fn assumptions(trial: &Trial) -> Vec<String> {
    let (line, rules) = (&trial.line, trial.line.rules());
    let mut all = Vec::from_iter(trial.part.as_deref().map(part_note));
    all.extend(language_note(line));
    all.extend(early_cut_note(line).filter(|_| trial.witness.is_none()));
    let mut types = Vec::new();
    for ((name, _, ty), unknown) in trial.values().iter().zip(&line.program().unknowns) {
        if rules.is_statically_typed() && unknown.ty.is_none() {
            types.push(format!("{name} as {}", (rules.types.name)(*ty)));
        }
    }
    let note = format!(
        "phloor took {}. Pass --type to give other types.",
        types.join(", ")
    );
    all.extend((!types.is_empty()).then_some(note));
    all
}

/// What `check` prints for a trial.
pub fn trial_text(trial: &Trial) -> String {
    let word = match trial.verdict() {
        Verdict::Wrong => "WRONG",
        _ => "UNKNOWN",
    };
    let part = in_part(trial.part.as_deref());
    let meant = "the same line in exact arithmetic";
    let mut lines = Labelled::default();
    lines.add("Meant", [meant.into()]);
    lines.add("Verdict", [format!("{word}{part}: {}", outcome(trial))]);
    lines.add("Why", cause(trial));
    lines.add("Next", next_step(trial));
    lines.add("Assumed", assumptions(trial));
    lines.text
}
