//! What `check --format json` prints. Numbers are strings.

use super::{
    notes::notes,
    verdict::{both_sides, other_decimals, way_out},
};
use crate::check::settings::Stride;
use crate::{Check, Failure, Integer, Language, Target, Verdict};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct CheckJson<'a> {
    lang: Language,
    variable: &'a str,
    r#type: String,
    step: String,
    set: BTreeMap<&'a str, &'a str>,
    exact: &'a Target,
    guessed: bool,
    from: String,
    to: String,
    verdict: Verdict,
    right_to: String,
    first: Option<FailureJson>,
    why: Option<String>,
    failures: String,
    counted_to: String,
    replacement: Option<&'a str>,
    replacement_to: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct FailureJson {
    k: String,
    value: String,
    exact: String,
    computed: String,
}

/// A cut of a file, with one row of values.
#[derive(Serialize)]
pub struct CutJson<'a> {
    pub file: &'a str,
    pub line: usize,
    pub code: &'a str,
    #[serde(flatten)]
    pub result: ResultJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum ResultJson<'a> {
    Checked(Box<CheckJson<'a>>),
    Unchecked { verdict: (), reason: &'a str },
}

impl FailureJson {
    fn of(failure: &Failure, step: &Stride) -> FailureJson {
        let computed = failure.computed.as_ref();
        FailureJson {
            k: failure.k.to_string(),
            value: step.value(&failure.k),
            exact: failure.exact.to_string(),
            computed: computed.map_or("undefined".into(), ToString::to_string),
        }
    }
}

impl CheckJson<'_> {
    pub fn of(check: &Check) -> CheckJson<'_> {
        let details = &check.details;
        let mut all_notes = Vec::from_iter(other_decimals(check));
        if let Some(dissent) = &details.dissent {
            all_notes.extend(both_sides(check, dissent));
            all_notes.push(way_out(check, dissent));
        }
        all_notes.extend(notes(check));
        let replacement = check.replacement.as_ref();
        CheckJson {
            lang: check.language,
            variable: &check.variable,
            r#type: details.type_name.clone(),
            step: details.step.value(Integer::ONE),
            set: check
                .set
                .iter()
                .map(|(name, value)| (&name[..], &value[..]))
                .collect(),
            exact: &check.target,
            guessed: !check.guesses.is_empty(),
            from: check.range.from().to_string(),
            to: check.range.to().to_string(),
            verdict: check.verdict,
            right_to: check.right_to.to_string(),
            first: check
                .first
                .as_ref()
                .map(|first| FailureJson::of(first, &details.step)),
            why: check
                .explanation
                .as_ref()
                .map(|explanation| explanation.cause()),
            failures: check.count.failures().to_string(),
            counted_to: check.counted_to.to_string(),
            replacement: replacement.map(|replacement| &replacement.text[..]),
            replacement_to: replacement.map(|replacement| replacement.exact_to.to_string()),
            notes: all_notes,
        }
    }
}
