//! Follows the computation of one model at one k, step by step.

use crate::error::Result;
use crate::model::{
    Model,
    trace::{Step, Trace},
};
use crate::text::digits::{as_optional_text, as_text};
use rug::{Integer, Rational};
use serde::Serialize;

/// The exact value is known to this many bits beyond its distance from an integer: more than any model has.
const BITS: u32 = 20_000;

/// The computation of one model at one k. It displays as the text that `phloor explain` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The input.
    #[serde(serialize_with = "as_text")]
    pub k: Integer,
    /// The value of the model's [`Target`](crate::Target).
    #[serde(serialize_with = "as_text")]
    pub exact: Integer,
    /// The model's value, or `None` where it has none.
    #[serde(serialize_with = "as_optional_text")]
    pub computed: Option<Integer>,
    #[serde(skip)]
    pub(crate) model: Model,
    /// kα + β, to far more digits than are shown.
    #[serde(skip)]
    pub(crate) product: Rational,
    #[serde(flatten)]
    pub(crate) trace: Trace,
}

/// Follows a model's computation at one k.
///
/// # Errors
/// If the model [does not take](Model::largest_k) that k.
///
/// ```
/// use phloor::{Model, Slope};
/// let explanation = phloor::explain(&Model::new("f64", &Slope::phi())?, 102_334_155)?;
/// assert_ne!(explanation.computed, Some(explanation.exact.clone()));
/// assert!(explanation.to_string().contains("165580140 267914295"));
/// assert_eq!(explanation.steps()[0].what, "stored constant");
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn explain(model: &Model, k: impl Into<Integer>) -> Result<Explanation> {
    let k: Integer = k.into();
    let target = model.target();
    Ok(Explanation {
        computed: model.compute(&k)?,
        exact: target.at(&k),
        model: model.clone(),
        trace: model.arithmetic.trace(&k, target),
        product: target.real_value(&k, BITS),
        k,
    })
}

impl Explanation {
    /// The values of the computation in order, each with the error that it adds.
    pub fn steps(&self) -> &[Step] {
        &self.trace.steps
    }
}

impl PartialEq for Explanation {
    fn eq(&self, other: &Explanation) -> bool {
        let same_model =
            self.model.name() == other.model.name() && self.model.target() == other.model.target();
        same_model
            && (&self.k, &self.computed, &self.trace) == (&other.k, &other.computed, &other.trace)
    }
}

impl Eq for Explanation {}
