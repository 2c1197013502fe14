//! C expressions as one more model.
//!
//! The [`parser`] reads the text and has the [`builder`] apply C's typing rules, which gives a flat
//! [`program`] of typed operations. That is evaluated one k at a time by MPFR, many at a time in
//! [`columns`], and over a whole range of k by the [`analysis`], which proves the sieve's bound.

mod analysis;
mod builder;
mod columns;
mod enclosure;
mod extended;
mod fault;
mod lexer;
mod literal;
mod narrate;
mod parser;
mod program;
mod types;

use crate::error::Result;
use crate::exact::{interval::Interval, range::Range, slope::Slope};
use crate::model::{Model, Shape, Shortcut, platform::Platform, trace::Trace};
use program::Program;
use rug::Integer;
use std::sync::Arc;

/// A line of C that computes ⌊kα⌋ from a `long long k`: optional declarations, then an expression.
///
/// ```
/// use phloor::{Formula, Platform, Range, Search, Slope};
/// let formula = Formula::parse("k/((sqrt(5)-1)/2)", Platform::X86_64)?;
/// let count = Search::new(Range::new(1, 10_u64.pow(9))?).count(&formula.model("mine", &Slope::phi()))?;
/// assert_eq!((count.too_high, count.too_low), (4.into(), 11.into()));
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    program: Arc<Program>,
}

impl Formula {
    /// Reads a formula with the types of `platform`.
    ///
    /// # Errors
    /// On a syntax error, an unknown name, syntax of another language that C would read differently,
    /// more than 10,000 characters or more than 100 levels of nesting. The message marks the place.
    pub fn parse(text: &str, platform: Platform) -> Result<Formula> {
        Ok(Formula { program: Arc::new(parser::parse(text, platform)?) })
    }

    /// The formula as a model of `slope`. Output shows it as `name`.
    pub fn model(&self, name: &str, slope: &Slope) -> Model {
        Model::wrap(name.into(), slope, OnSlope { program: self.program.clone(), alpha: slope.enclose(512) })
    }

    /// Things that the user should hear about before trusting the results.
    #[doc(hidden)]
    pub fn warnings(&self, slope: &Slope) -> Vec<String> {
        self.program.warnings.iter().cloned().chain(self.slope_hint(slope)).collect()
    }

    /// Says so if the formula is far from the slope at every k that it is tried on.
    fn slope_hint(&self, slope: &Slope) -> Option<String> {
        let samples: Vec<(u32, Integer)> =
            [1000, 10_007, 1_000_003].into_iter().filter_map(|k| Some((k, self.program.result(&k.into())?))).collect();
        let misses = |slope: &Slope, share: u32, (k, value): &(u32, Integer)| {
            (slope.floor(*k) - value).abs() > slope.floor(*k) / share + 2
        };
        let (k, value) = samples.last().filter(|_| samples.iter().all(|sample| misses(slope, 50, sample)))?;
        let fits =
            |text: &&str| text.parse().is_ok_and(|slope| !samples.iter().any(|sample| misses(&slope, 1000, sample)));
        let known =
            ["phi", "phi^2", "(-1+sqrt(5))/2", "sqrt(2)", "sqrt(3)", "sqrt(5)", "(2+sqrt(2))/1"].into_iter().find(fits);
        let advice = known.map_or("name its constant with --slope".into(), |text| format!("try --slope '{text}'"));
        Some(format!(
            "it does not approximate k * {slope}: at k = {k} it gives {value}, not {}; {advice}",
            slope.floor(*k)
        ))
    }
}

struct OnSlope {
    program: Arc<Program>,
    /// Encloses α.
    alpha: Interval,
}

impl Shortcut for OnSlope {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        self.program.result(k)
    }

    fn compute_words(&self, ks: &[u64], out: &mut [i64]) {
        columns::evaluate(&self.program, ks, out);
    }

    fn bound(&self, range: &Range) -> Option<Interval> {
        analysis::bound(&self.program, range, &self.alpha)
    }

    fn trace(&self, k: &Integer) -> Trace {
        narrate::trace(&self.program, k)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Formula(&self.program.text)
    }
}
