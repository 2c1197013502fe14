//! What `explain` finds, as JSON.

use crate::check::{
    explanation::Explanation,
    words::sums::{side, slope_for},
};
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::text::digits::scientific;
use serde_json::{Value, json};

fn sum(explanation: &Explanation) -> Option<Value> {
    let k = &explanation.k;
    let numeration = Numeration::new(slope_for(explanation.model.target(), k)?, k);
    let terms = numeration.sum(k);
    let distance = numeration.distance(&terms);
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
        "terms": terms.iter().map(term).collect::<Vec<_>>(),
        "side": side(&distance),
        "distance": scientific(&distance.abs()),
    }))
}

/// They are of one k and one truth, and there is at least one.
pub fn in_json(explanations: &[Explanation]) -> Value {
    let first = &explanations[0];
    let model = |explanation: &Explanation| {
        json!({
            "model": explanation.model.name(),
            "computed": explanation.computed.as_ref().map(ToString::to_string),
            "right": explanation.computed.as_ref() == Some(&explanation.exact),
            "steps": explanation.steps(),
        })
    };
    json!({
        "k": first.k.to_string(),
        "truth": first.model.target(),
        "exact": first.exact.to_string(),
        "sum": sum(first),
        "models": explanations.iter().map(model).collect::<Vec<_>>(),
    })
}
