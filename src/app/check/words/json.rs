//! What `check --format json` prints. Numbers are strings.

use super::{
    doubts::{doubt_words, type_name, way_out},
    line::fix_condition,
    notes::{assumptions, details, ways_out},
    trial,
    verdict::beside_verdict,
};
use crate::check::{ruling::Doubt, settings::Stride, witness::Trial};
use crate::{
    Basis, Check, Explanation, Failure, Integer, Language, Target, UnknownReason, Verdict,
};
use itertools::chain;
use serde::Serialize;
use std::collections::BTreeMap;

/// The result for one line. A trial of everyday values has no range, so it leaves those fields null.
#[derive(Default, Serialize)]
pub struct CheckJson<'a> {
    lang: Option<Language>,
    part: Option<&'a str>,
    variable: Option<&'a str>,
    r#type: Option<String>,
    step: Option<String>,
    set: BTreeMap<&'a str, String>,
    inputs: Option<Basis>,
    exact: Option<&'a Target>,
    guessed: bool,
    from: Option<String>,
    to: Option<String>,
    verdict: Option<Verdict>,
    right_to: Option<String>,
    first: Option<FailureJson>,
    doubt: Option<DoubtJson>,
    why: Option<String>,
    failures: Option<String>,
    counted_to: Option<String>,
    replacement: Option<&'a str>,
    replacement_if: Option<String>,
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
    reason: Option<UnknownReason>,
    why: String,
    way_out: String,
    first: Option<FailureJson>,
}

impl FailureJson {
    fn of(failure: &Failure, step: &Stride) -> FailureJson {
        FailureJson::new(&failure.k, &failure.exact, failure.computed.as_ref(), step)
    }

    fn new(k: &Integer, exact: &Integer, computed: Option<&Integer>, step: &Stride) -> FailureJson {
        FailureJson {
            k: k.to_string(),
            value: step.value(k),
            exact: exact.to_string(),
            computed: computed.map_or("undefined".into(), Integer::to_string),
        }
    }
}

fn given_values(set: &[(String, String)]) -> impl Iterator<Item = (&str, String)> {
    set.iter().map(|(name, value)| (&name[..], value.clone()))
}

impl CheckJson<'_> {
    pub fn of(check: &Check) -> CheckJson<'_> {
        let stride = &check.reading.stride;
        let doubt = check.ruling.doubt().map(|doubt| DoubtJson {
            reason: check.unknown_reason,
            why: doubt_words(doubt, check),
            way_out: way_out(doubt, &check.reading),
            first: match doubt {
                Doubt::Refuted(other) | Doubt::Tie(other) => {
                    Some(FailureJson::of(&other.first, &other.reading.stride))
                }
                Doubt::AtItsLimit(first) => Some(FailureJson::of(first, stride)),
                _ => None,
            },
        });
        let mut notes = Vec::from_iter(doubt.as_ref().map(|doubt| doubt.why.clone()));
        notes.extend(chain(beside_verdict(check), ways_out(check)));
        notes.extend(chain(details(check), assumptions(check)));
        let replacement = check.replacement.as_ref();
        CheckJson {
            lang: Some(check.language),
            part: check.parts.first().map(|(part, _)| &part[..]),
            variable: Some(&check.variable),
            r#type: Some(type_name(&check.reading.formula)),
            step: Some(stride.value(Integer::ONE)),
            set: given_values(&check.set).collect(),
            inputs: Some(check.basis),
            exact: Some(&check.target),
            guessed: !check.guesses.is_empty(),
            from: Some(check.range.from().to_string()),
            to: Some(check.range.to().to_string()),
            verdict: Some(check.verdict),
            right_to: Some(check.right_to.to_string()),
            first: check.first.as_ref().map(|it| FailureJson::of(it, stride)),
            why: check.explanation.as_ref().map(Explanation::cause),
            failures: Some(check.count.failures().to_string()),
            counted_to: Some(check.counted_to.to_string()),
            replacement: replacement.map(|replacement| &replacement.text[..]),
            replacement_if: fix_condition(check),
            replacement_to: replacement.map(|replacement| replacement.exact_to.to_string()),
            doubt,
            notes,
        }
    }

    pub fn of_trial(trial: &Trial) -> CheckJson<'_> {
        let line = &trial.line;
        let (value, ty) = trial.values().first().map(|(_, it, ty)| (it, *ty)).unzip();
        let value = value.cloned().unwrap_or_default();
        let stride = Stride::of_value(&value);
        let k = value / &stride.size;
        let witness = trial.witness.as_ref();
        let mut first =
            witness.map(|it| FailureJson::new(k.numer(), &it.exact, it.computed.as_ref(), &stride));
        let doubt = (trial.verdict() != Verdict::Wrong).then(|| DoubtJson {
            reason: Some(match line.early_division() {
                Some(_) => UnknownReason::IntegerDivision,
                None if witness.is_some() => UnknownReason::InputsNotStated,
                None => UnknownReason::OnlySampled,
            }),
            why: trial::outcome(trial),
            way_out: trial::next_step(trial).unwrap_or_default(),
            first: first.take(),
        });
        CheckJson {
            lang: Some(line.language()),
            part: trial.part.as_deref(),
            variable: line.program().unknowns.first().map(|it| &it.name[..]),
            r#type: ty.map(line.rules().types.name),
            step: ty.map(|_| stride.value(Integer::ONE)),
            set: chain(given_values(&trial.set), trial::value_texts(trial).skip(1)).collect(),
            inputs: Some(Basis::Guessed),
            verdict: Some(trial.verdict()),
            first,
            doubt,
            why: trial::cause(trial),
            notes: chain(trial::next_step(trial), trial::assumptions(trial)).collect(),
            ..CheckJson::default()
        }
    }
}
