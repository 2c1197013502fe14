//! What `check` prints.

use super::provenance::{advice, reading, target_words};
use crate::check::{Check, Verdict, warnings::Warning};
use crate::formula::Formula;
use crate::text::{
    digits::{brief, grouped},
    units::counted,
};
use serde_json::{Value, json};

/// What was assumed, and what else to know.
fn notes(check: &Check) -> Vec<String> {
    let flag = &target_words(&check.target)[0];
    let guesses = check.guesses.iter().map(|guess| {
        format!(
            "guessed that {} stands for {}; {flag} overrides that",
            guess.written, guess.constant
        )
    });
    let is_about_language =
        |warning: &&Warning| matches!(warning, Warning::ReadAs(_) | Warning::OtherLanguage { .. });
    let others = check
        .warnings
        .iter()
        .filter(|warning| !is_about_language(warning))
        .map(advice);
    guesses
        .chain(other_languages(check))
        .chain(others)
        .collect()
}

/// One note for all the languages that would give other values, with the earliest difference.
fn other_languages(check: &Check) -> Option<String> {
    let mut rivals = Vec::new();
    for warning in &check.warnings {
        if let Warning::OtherLanguage { other, k, .. } = warning {
            rivals.push((k.clone().abs(), other.title(), warning));
        }
    }
    rivals.sort_by(|a, b| a.0.cmp(&b.0));
    let ((_, _, earliest), later) = rivals.split_first()?;
    let later: Vec<&str> = later.iter().map(|(_, title, _)| *title).collect();
    let too = if later.is_empty() {
        String::new()
    } else {
        format!("; it also differs in {}", later.join(" and "))
    };
    Some(advice(earliest) + &too)
}

pub fn text(formula: &Formula, check: &Check) -> String {
    let source = formula.source();
    let name = &formula.variable().name;
    let between = |to| format!("{} <= {name} <= {}", brief(check.range.from()), brief(to));
    let unnamed = if source.dialect.language.is_none() {
        "; --lang chooses another language"
    } else {
        ""
    };
    let variable = if formula.variable().is_difference {
        "k is the difference of the piles"
    } else {
        &format!("{name} is {}", source.variable)
    };
    let renamed = if name == "k" {
        String::new()
    } else {
        format!(", with k = {name}")
    };
    let mut lines = vec![
        (
            "Read as",
            format!("{}, where {variable}{unnamed}", reading(source)),
        ),
        (
            "Meant",
            format!(
                "{}{renamed}, for {}",
                check.target,
                between(check.range.to())
            ),
        ),
    ];
    let provided = if source.conditions.is_empty() {
        ""
    } else {
        ", on the condition below"
    };
    match (check.verdict, check.first.as_ref().zip(check.explanation.as_ref())) {
        (_, Some((first, explanation))) => {
            let right = if first.k > *check.range.from() {
                format!("right up to {name} = {}; ", check.right_to)
            } else {
                String::new()
            };
            let gives = first.computed.as_ref().map_or("has no value".into(), |computed| format!("gives {computed}"));
            lines.push(("Verdict", format!("WRONG: {right}at {name} = {} it {gives}, not {}", first.k, first.exact)));
            lines.push(("Why", explanation.cause()));
            let further = if check.counted_to < *check.range.to() { "; counting further is slow" } else { "" };
            lines.push((
                "Wrong",
                format!(
                    "{} for {}{further}",
                    counted(grouped(&check.count.failures()), "value"),
                    between(&check.counted_to)
                ),
            ));
        }
        (Verdict::Right, _) => {
            lines.push(("Verdict", format!("RIGHT: proved for every {name} of that range{provided}")))
        }
        _ => lines.push((
            "Verdict",
            format!(
                "UNKNOWN: right for {}; the rest could not be searched in time, so try a smaller --to",
                between(&check.right_to)
            ),
        )),
    }
    match &check.replacement {
        Some(replacement) => {
            lines.push((
                if check.verdict == Verdict::Right {
                    "Or use"
                } else {
                    "Use"
                },
                replacement.text.clone(),
            ));
            let short = if replacement.exact_to < *check.range.to() {
                "; nothing found in the language's integers reaches further"
            } else {
                ""
            };
            lines.push((
                "",
                format!(
                    "integers only, and proved exact for {}{short}",
                    between(&replacement.exact_to)
                ),
            ));
        }
        None => lines.push((
            "Use",
            "big integers: no line in the language's own is exact from the start of this range"
                .into(),
        )),
    }
    lines.extend(notes(check).into_iter().map(|note| ("Note", note)));
    lines
        .into_iter()
        .map(|(label, text)| format!("{label:<9}{text}\n"))
        .collect()
}

pub fn json(check: &Check) -> Value {
    let first = check.first.as_ref().map(|first| {
        let computed = first
            .computed
            .as_ref()
            .map_or("undefined".into(), ToString::to_string);
        json!({ "k": first.k.to_string(), "exact": first.exact.to_string(), "computed": computed })
    });
    json!({
        "lang": check.language,
        "exact": check.target,
        "guessed": !check.guesses.is_empty(),
        "from": check.range.from().to_string(),
        "to": check.range.to().to_string(),
        "verdict": check.verdict,
        "right_to": check.right_to.to_string(),
        "first": first,
        "why": check.explanation.as_ref().map(|explanation| explanation.cause()),
        "failures": check.count.failures().to_string(),
        "counted_to": check.counted_to.to_string(),
        "replacement": check.replacement.as_ref().map(|replacement| &replacement.text),
        "replacement_to": check.replacement.as_ref().map(|replacement| replacement.exact_to.to_string()),
        "notes": notes(check),
    })
}
