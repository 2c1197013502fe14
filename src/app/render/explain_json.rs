//! Formats the results of `explain` as JSON.

use crate::Explanation;
use crate::check::words::sums::{nearest_distance, side, slope_for};
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::text::digits::scientific;
use serde_json::{Value, json};

fn sum(explanation: &Explanation) -> Option<Value> {
    let k = &explanation.k;
    let numeration = Numeration::new(slope_for(explanation.model.target(), k)?, k);
    let terms = numeration.sum(k);
    let distance = nearest_distance(&numeration, &terms);
    let is_fibonacci = numeration.is_fibonacci();
    let term = |term: &Term| {
        json!({
            "times": term.times.to_string(),
            "denominator": term.denominator.to_string(),
            "index": term.index,
            "fibonacci": is_fibonacci.then_some(term.index + 1),
        })
    };
    Some(json!({
        "terms": Value::from_iter(terms.iter().map(term)),
        "side": side(&distance),
        "distance": scientific(&distance.abs()),
    }))
}

fn model(explanation: &Explanation) -> Value {
    json!({
        "model": explanation.model.name(),
        "computed": explanation.computed.as_ref().map(ToString::to_string),
        "right": explanation.computed.as_ref() == Some(&explanation.exact),
        "steps": explanation.steps(),
    })
}

/// Gives the JSON for one or more explanations, which share one k and one target.
pub fn in_json(explanations: &[Explanation]) -> Value {
    let first = &explanations[0];
    json!({
        "k": first.k.to_string(),
        "truth": first.model.target(),
        "exact": first.exact.to_string(),
        "sum": sum(first),
        "models": Value::from_iter(explanations.iter().map(model)),
    })
}
