//! Turns a caller's own function into a model.

use super::{Arithmetic, Model, Origin, word::Word};
use crate::exact::{range::Range, target::Target};
use rug::Integer;

struct Closure<F>(F);

impl<F: Fn(i64) -> Option<i64> + Send + Sync> Arithmetic for Closure<F> {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        self.0(k.to_i64()?).map(Integer::from)
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        for (&k, out) in ks.iter().zip(out) {
            *out = self.0(k).map_or(i64::UNDEFINED, |value| value.max(i64::TOO_WIDE));
        }
    }

    fn domain(&self) -> Range {
        Range {
            from: i64::MIN.into(),
            to: i64::MAX.into(),
        }
    }
}

impl Model {
    /// Makes a model of `target` from your own function, which gives `None` where it has no value.
    ///
    /// Nothing is known of it, so a search visits every k, on several threads and perhaps more than
    /// once. Like a formula, it gets 10^10 evaluations unless the engine is exhaustive.
    ///
    /// ```
    /// use phloor::{Model, Range, Search};
    /// let percent = Model::from_fn("mine", &"floor(k*0.29)".parse()?, |k| Some((k as f64 * 0.29) as i64));
    /// assert_eq!(Search::new(Range::new(1, 1_000_000)?).count(&percent)?.failures(), 3515);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn from_fn(
        name: &str,
        target: &Target,
        value: impl Fn(i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Model {
        Model::wrap(name.into(), Origin::Other, target, Closure(value))
    }
}
