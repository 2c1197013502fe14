//! Formats the results of `explain` as JSON.

use crate::check::words::sums::{nearest_distance, side, slope_for};
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::text::digits::scientific;
use crate::{Explanation, Integer, Step, Target};
use serde::Serialize;

#[derive(Serialize)]
pub struct ExplainJson<'a> {
    k: String,
    truth: &'a Target,
    exact: String,
    sum: Option<SumJson>,
    models: Vec<ModelJson<'a>>,
}

#[derive(Serialize)]
struct SumJson {
    terms: Vec<TermJson>,
    side: &'static str,
    distance: String,
}

#[derive(Serialize)]
struct TermJson {
    times: String,
    denominator: String,
    index: usize,
    fibonacci: Option<usize>,
}

#[derive(Serialize)]
struct ModelJson<'a> {
    model: &'a str,
    computed: Option<String>,
    right: bool,
    steps: &'a [Step],
}

fn sum(explanation: &Explanation) -> Option<SumJson> {
    let k = &explanation.k;
    let numeration = Numeration::new(slope_for(explanation.model.target(), k)?, k);
    let terms = numeration.sum(k);
    let distance = nearest_distance(&numeration, &terms);
    let is_fibonacci = numeration.is_fibonacci();
    let term = |term: &Term| TermJson {
        times: term.times.to_string(),
        denominator: term.denominator.to_string(),
        index: term.index,
        fibonacci: is_fibonacci.then_some(term.index + 1),
    };
    Some(SumJson {
        terms: terms.iter().map(term).collect(),
        side: side(&distance),
        distance: scientific(&distance.abs()),
    })
}

fn model(explanation: &Explanation) -> ModelJson<'_> {
    ModelJson {
        model: explanation.model.name(),
        computed: explanation.computed.as_ref().map(Integer::to_string),
        right: explanation.computed.as_ref() == Some(&explanation.exact),
        steps: explanation.steps(),
    }
}

/// Gives the JSON for one or more explanations, which share one k and one target.
pub fn in_json(explanations: &[Explanation]) -> ExplainJson<'_> {
    let first = &explanations[0];
    ExplainJson {
        k: first.k.to_string(),
        truth: first.model.target(),
        exact: first.exact.to_string(),
        sum: sum(first),
        models: explanations.iter().map(model).collect(),
    }
}
