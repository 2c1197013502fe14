//! What `check --format json` prints. Numbers are strings.

use super::{
    doubts::{doubt_words, type_name, way_out},
    notes::{assumptions, details, other_truth, ways_out},
    verdict::beside_verdict,
};
use crate::check::{
    ruling::{Doubt, Ruling},
    settings::Stride,
};
use crate::{Check, Failure, Integer, Language, Target, Verdict};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct CheckJson<'a> {
    lang: Language,
    part: Option<&'a str>,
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
    doubt: Option<DoubtJson>,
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

#[derive(Serialize)]
struct DoubtJson {
    why: String,
    way_out: String,
    first: Option<FailureJson>,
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

impl DoubtJson {
    fn of(doubt: &Doubt, check: &Check) -> DoubtJson {
        DoubtJson {
            why: doubt_words(doubt, &check.reading),
            way_out: way_out(doubt, &check.reading),
            first: match doubt {
                Doubt::Refuted(other) => Some(FailureJson::of(&other.first, &other.reading.stride)),
                _ => None,
            },
        }
    }
}

impl CheckJson<'_> {
    pub fn of(check: &Check) -> CheckJson<'_> {
        let stride = &check.reading.stride;
        let doubt = match &check.ruling {
            Ruling::Unknown(doubt) => Some(DoubtJson::of(doubt, check)),
            _ => None,
        };
        let mut notes = Vec::from_iter(doubt.as_ref().map(|doubt| doubt.why.clone()));
        notes.extend(
            [other_truth(check), beside_verdict(check), ways_out(check)]
                .into_iter()
                .flatten(),
        );
        notes.extend([assumptions(check), details(check)].concat());
        let replacement = check.replacement.as_ref();
        CheckJson {
            lang: check.language,
            part: check.parts.first().map(|(part, _)| &part[..]),
            variable: &check.variable,
            r#type: type_name(&check.reading.formula),
            step: stride.value(Integer::ONE),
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
                .map(|first| FailureJson::of(first, stride)),
            why: check
                .explanation
                .as_ref()
                .map(|explanation| explanation.cause()),
            failures: check.count.failures().to_string(),
            counted_to: check.counted_to.to_string(),
            replacement: replacement.map(|replacement| &replacement.text[..]),
            replacement_to: replacement.map(|replacement| replacement.exact_to.to_string()),
            doubt,
            notes,
        }
    }
}
