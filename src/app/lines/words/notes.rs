//! What was assumed about a line, and what else to know.

use super::words::{at, decimals_words, failure_words};
use crate::app::render::{
    provenance::{advice, target_words},
    shell::Suggestion,
};
use crate::check::{Check, Verdict, warnings::Warning};

pub fn notes(check: &Check) -> Vec<String> {
    let details = &check.details;
    let mut notes = Vec::new();
    if let Some(part) = &details.part {
        notes.push(format!(
            "only `{part}` was checked; what stands around it is not modelled, and was set aside"
        ));
    }
    for (part, verdict) in &details.other_parts {
        let verdict = match verdict {
            Verdict::Right => "right on its range",
            Verdict::Wrong => "wrong too",
            Verdict::Unknown => "undecided",
        };
        notes.push(format!("`{part}` is {verdict}; check it alone for more"));
    }
    notes.extend(fewer_decimals(check));
    let flag = &target_words(&check.target)[0];
    for guess in &check.guesses {
        notes.push(format!(
            "guessed that {} stands for {}; {flag} overrides that",
            guess.written, guess.constant
        ));
    }
    if let Some((ty, first)) = &details.narrow {
        notes.push(format!(
            "if {} is a 32-bit {ty}, then {}",
            check.variable,
            failure_words(check, &details.step, first)
        ));
    }
    if let Some((plainer, (step, ..))) = details.plainer.as_ref().zip(details.replaced.as_ref()) {
        notes.push(format!(
            "the plainer {} is proved up to {}",
            plainer.text,
            step.end(&plainer.exact_to)
        ));
    }
    match other_languages(check) {
        Some(note) => notes.push(note),
        None if details.may_be_python => {
            notes.push("read as C++, but the line may be Python; if so, use --lang python".into())
        }
        None => {}
    }
    for warning in &check.warnings {
        match warning {
            Warning::ReadAs(_) | Warning::OtherLanguage { .. } => {}
            Warning::OtherTarget { k, .. } => notes.push(in_the_variable(check, warning, k)),
            Warning::Depends(_) => notes.push(advice(warning)),
        }
    }
    if details.has_variants && details.dissent.is_none() {
        notes.push(
            "the other ways that phloor knows were tried too, and none changes the verdict".into(),
        );
    }
    notes.extend(listing(check));
    notes
}

/// A failure with fewer decimals than the one that is shown.
fn fewer_decimals(check: &Check) -> Option<String> {
    let (decimals, decision) = check
        .details
        .grids
        .iter()
        .find(|(_, decision)| decision.verdict == Verdict::Wrong)?;
    let step = crate::check::settings::Step::of_decimals(*decimals);
    let first = decision
        .first
        .as_ref()
        .filter(|_| step != check.details.step)?;
    Some(format!(
        "it fails with {} too: {}",
        decimals_words(*decimals),
        failure_words(check, &step, first)
    ))
}

fn in_the_variable(check: &Check, warning: &Warning, k: &rug::Integer) -> String {
    advice(warning).replace(&format!("at k = {k}"), &at(check, &check.details.step, k))
}

/// One note for all the languages that would give other values, with the earliest difference.
fn other_languages(check: &Check) -> Option<String> {
    let mut rivals = Vec::new();
    for warning in &check.warnings {
        if let Warning::OtherLanguage { other, k, .. } = warning {
            rivals.push((k, other.title(), warning));
        }
    }
    rivals.sort_by(|a, b| a.0.cmp_abs(b.0));
    let ((k, _, earliest), later) = rivals.split_first()?;
    let later: Vec<&str> = later.iter().map(|(_, title, _)| *title).collect();
    let too = if later.is_empty() {
        String::new()
    } else {
        format!("; it also differs in {}", later.join(" and "))
    };
    Some(in_the_variable(check, earliest, k) + &too)
}

/// The command that lists the failures of a fractional variable.
fn listing(check: &Check) -> Option<String> {
    let command = Suggestion::phloor("scan")
        .flag("--formula", check.details.in_steps.as_ref()?)
        .dialect(check.details.source.dialect.language(check.language))
        .flag("--exact", &check.target)
        .flag("--from", check.range.from())
        .flag("--to", crate::text::digits::brief(&check.counted_to))
        .flag("--limit", 1000);
    Some(format!("to list the failures, in steps k: {command}"))
}
