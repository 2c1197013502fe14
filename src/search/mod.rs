//! Where truth and model differ.
//!
//! A `plan` cuts the range into spans and says for each model whether to sieve or to visit them.
//! `hunt` finds the failures of one span, and the `pipeline` runs spans on threads and hands
//! their rows on in order. `closed_form` counts without listing.

mod budget;
mod closed_form;
mod count;
pub mod failure;
mod hunt;
mod lattice;
pub mod listing;
pub mod need;
mod pipeline;
mod plan;
mod progress;
mod safe;
mod screen;
pub mod size;

use crate::error::{Error, Result, quoted};
use crate::exact::range::Range;
use crate::model::Model;
use failure::{Count, Failure, Method};
use pipeline::Job;
use std::{fmt, num::NonZero, ops::ControlFlow, str::FromStr, sync::Arc, thread};

/// How failures are found. All engines give the same results.
///
/// ```
/// assert_eq!("exhaustive".parse::<phloor::Engine>()?, phloor::Engine::Exhaustive);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The quicker of the other two for each block, and closed forms for counting.
    #[default]
    Auto,
    /// Steps from candidate to candidate wherever a proved bound rules out any k at all.
    Sieve,
    /// Visits every k, and has no limit on the number of evaluations.
    Exhaustive,
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Engine> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Engine::Auto),
            "sieve" => Ok(Engine::Sieve),
            "exhaustive" => Ok(Engine::Exhaustive),
            _ => Err(Error::Input(format!("unknown engine {}: choose auto, sieve or exhaustive", quoted(text)))),
        }
    }
}

/// Is told which share of the work is done, from 0 to 1.
type Observer = Arc<dyn Fn(f64) + Send + Sync>;

/// A range of k and the way to search it.
///
/// ```
/// use phloor::{Engine, Model, Range, Search, Slope};
/// let float = Model::new("f32", &Slope::phi())?;
/// let search = Search::new(Range::new(1, 1_000_000)?).engine(Engine::Exhaustive).threads(2);
/// assert_eq!(search.count(&float)?.failures(), 43_709);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    range: Range,
    engine: Engine,
    threads: usize,
    /// How many evaluations a formula may take.
    budget: u64,
    observer: Option<Observer>,
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

impl Search {
    /// A search of `range` with [`Engine::Auto`] on every core.
    pub fn new(range: Range) -> Search {
        Search { range, engine: Engine::Auto, threads: cores(), budget: budget::EVALUATIONS, observer: None }
    }

    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Search {
        Search { engine, ..self }
    }

    /// Chooses how many threads work: at least one, and at most four a core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Search {
        Search { threads: threads.clamp(1, 4 * cores()), ..self }
    }

    /// The range that is searched.
    pub fn range(&self) -> &Range {
        &self.range
    }

    /// The same search of another range.
    #[doc(hidden)]
    #[must_use]
    pub fn over(&self, range: Range) -> Search {
        Search { range, ..self.clone() }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn observer(self, observer: impl Fn(f64) + Send + Sync + 'static) -> Search {
        Search { observer: Some(Arc::new(observer)), ..self }
    }

    pub(crate) fn budget(self, budget: u64) -> Search {
        Search { budget, ..self }
    }

    /// Gives `each` every failure, by ascending k and then in the order of `models`, until it breaks.
    ///
    /// # Errors
    /// [`Error::Input`] if the range passes a model's [largest k](Model::largest_k).
    /// [`Error::Refused`] once a formula has taken 10^10 evaluations, unless the engine is exhaustive.
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// use std::ops::ControlFlow;
    /// let mut found = Vec::new();
    /// Search::new(Range::new(1, 10_u64.pow(10))?).scan(&[Model::new("f80", &Slope::phi())?], |failure| {
    ///     found.push(failure.k);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(found, [4_807_526_976_u64, 6_643_838_879, 9_615_053_952]);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn scan(&self, models: &[Model], mut each: impl FnMut(Failure) -> ControlFlow<()>) -> Result<()> {
        Job::new(self, models)?.run(|batch| batch.rows.into_failures().try_for_each(&mut each)).map(drop)
    }

    /// The failure with the least k, or `None` if the range has none.
    ///
    /// # Errors
    /// As [`Search::scan`].
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let search = Search::new(Range::new(1, 10_u64.pow(18))?);
    /// let failure = search.first(&Model::new("f128", &Slope::phi())?)?.unwrap();
    /// assert_eq!(failure.k, 61_305_790_721_611_591_u64);
    /// assert!(search.first(&Model::new("mpfr:128", &Slope::phi())?)?.is_none());
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn first(&self, model: &Model) -> Result<Option<Failure>> {
        let mut found = Vec::new();
        self.first_few(model, 1, &mut found).map(|_| found.pop())
    }

    /// Collects the first `wanted` failures, or all if there are fewer, and says how it searched.
    #[doc(hidden)]
    pub fn first_few(&self, model: &Model, wanted: usize, found: &mut Vec<Failure>) -> Result<Method> {
        let mut job = Job::new(self, std::slice::from_ref(model))?;
        if self.engine != Engine::Exhaustive && model.formula().is_none() {
            job.expect_to_stop_early();
        }
        let mut total = Count::default();
        let _ = job.run(|batch| {
            batch.counts.into_iter().for_each(|count| total.absorb(count));
            found.extend(batch.rows.into_failures().take(wanted - found.len()));
            if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(total.method)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("range", &self.range).field("engine", &self.engine).finish_non_exhaustive()
    }
}
