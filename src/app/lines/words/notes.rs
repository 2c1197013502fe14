//! What was assumed about a line, and what else to know.

use super::verdict::{at, decimals_words, failure_words};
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
            _ => notes.push(in_the_variable(check, warning)),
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
    let step = crate::check::settings::Stride::of_decimals(*decimals);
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

/// A warning about a difference at one k, with that k as a value of the variable.
fn in_the_variable(check: &Check, warning: &Warning) -> String {
    let at = |k| at(check, &check.details.step, k);
    let shown = |value: &Option<rug::Integer>| {
        value
            .as_ref()
            .map_or("no value".into(), ToString::to_string)
    };
    match warning {
        Warning::OtherLanguage {
            read_as,
            other,
            k,
            computed,
            other_computed,
        } => format!(
            "read as {}, but {title} accepts it too, and {} gives {} in place of {}; if it is {title}, use --lang {other}",
            read_as.title(),
            at(k),
            shown(other_computed),
            shown(computed),
            title = other.title()
        ),
        Warning::OtherTarget {
            target,
            k,
            computed,
            exact,
            meant,
        } => {
            let flag =
                meant
                    .as_ref()
                    .map_or("say what it does with --slope or --exact".into(), |meant| {
                        let [name, value] = target_words(meant);
                        format!("try {}", Suggestion::default().flag(&name, value))
                    });
            format!(
                "it does not compute {target}: {} it gives {computed}, not {exact}; {flag}",
                at(k)
            )
        }
        _ => advice(warning),
    }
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
    let ((_, _, earliest), later) = rivals.split_first()?;
    let later: Vec<&str> = later.iter().map(|(_, title, _)| *title).collect();
    let too = if later.is_empty() {
        String::new()
    } else {
        format!("; it also differs in {}", later.join(" and "))
    };
    Some(in_the_variable(check, earliest) + &too)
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
