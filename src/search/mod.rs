//! Finds the k at which a model differs from the exact value.
//!
//! `list/` finds every failure, by a sieve or by visiting each k, and `count/` counts them without listing.
//! `need/` finds the precision that a range needs. `budget` refuses work that would take too long, and `confirm`
//! checks each list against a second count.

mod budget;
mod confirm;
mod count;
pub mod failure;
pub mod failures;
pub mod list;
pub mod need;

use crate::error::{Error, Result, quoted};
use crate::exact::range::Range;
use crate::model::Model;
use crate::threads::{cores, within_limits};
use failure::{Failure, Method};
use list::pipeline::Job;
use rug::Integer;
use std::{fmt, ops::ControlFlow, str::FromStr, sync::Arc};

/// How failures are found. All engines find the same failures.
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
            _ => Err(Error::Input(format!(
                "unknown engine {}: choose auto, sieve or exhaustive",
                quoted(text)
            ))),
        }
    }
}

type Watcher = Arc<dyn Fn(f64) -> ControlFlow<()> + Send + Sync>;

/// The first few failures of a model.
#[derive(Default)]
pub(crate) struct Firsts {
    pub failures: Vec<Failure>,
    /// The model has no other failure up to this k.
    pub searched_to: Integer,
    /// Whether the search ended at that k because its budget was used up.
    pub out_of_budget: bool,
    pub method: Method,
}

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
    watcher: Option<Watcher>,
}

impl Search {
    /// A search of `range` with [`Engine::Auto`] on every core.
    pub fn new(range: Range) -> Search {
        Search {
            range,
            engine: Engine::Auto,
            threads: cores(),
            budget: budget::EVALUATIONS,
            watcher: None,
        }
    }

    /// Chooses the engine that finds the failures.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Search {
        Search { engine, ..self }
    }

    /// Chooses how many threads work: at least one, and at most four a core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Search {
        Search {
            threads: within_limits(threads),
            ..self
        }
    }

    /// The range that is searched.
    pub fn range(&self) -> &Range {
        &self.range
    }

    /// Lets `watcher` follow long work and cancel it. The watcher is often told which share is done, from 0 to
    /// 1, and from any thread. When it breaks, the work ends with [`Error::Interrupted`].
    ///
    /// ```
    /// use phloor::{Error, Model, Range, Search, Slope};
    /// use std::ops::ControlFlow;
    /// let search = Search::new(Range::new(1, 10_u64.pow(18))?).watch(|_share| ControlFlow::Break(()));
    /// let listing = phloor::write_csv(&search, &[Model::new("f64", &Slope::phi())?], std::io::sink());
    /// assert!(matches!(listing, Err(Error::Interrupted)));
    /// # Ok::<(), phloor::Error>(())
    /// ```
    #[must_use]
    pub fn watch(self, watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Search {
        Search {
            watcher: Some(Arc::new(watcher)),
            ..self
        }
    }

    /// The same search of another range.
    #[must_use]
    pub(crate) fn over(&self, range: Range) -> Search {
        Search {
            range,
            ..self.clone()
        }
    }

    /// The same search as one stage of longer work, from one share of that to another.
    pub(crate) fn stage(&self, from: f64, to: f64) -> Search {
        match self.watcher.clone() {
            Some(watcher) => self
                .clone()
                .watch(move |share| watcher(from + share * (to - from))),
            None => self.clone(),
        }
    }

    /// The same search, which can be cancelled but shows no progress.
    pub(crate) fn quiet(&self) -> Search {
        self.stage(0.0, 0.0)
    }

    /// Tells the watcher which share is done, and fails if that cancels.
    pub(crate) fn report(&self, share: f64) -> Result<()> {
        match &self.watcher {
            Some(watcher) if watcher(share).is_break() => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }

    /// Chooses how many evaluations a formula may take.
    pub(crate) fn budget(self, budget: u64) -> Search {
        Search { budget, ..self }
    }

    /// Calls `each` with every failure, by ascending k and then in the order of `models`, until it breaks.
    ///
    /// # Errors
    /// [`Error::Input`] if the range holds a k that a model [does not take](Model::largest_k).
    /// [`Error::Refused`] once a formula has taken 10^10 evaluations, unless the engine is exhaustive.
    /// [`Error::Interrupted`] if the [watcher](Search::watch) cancels.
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
    pub fn scan(
        &self,
        models: &[Model],
        mut each: impl FnMut(Failure) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run(models, Job::default(), |batch| {
            batch.failures().try_for_each(&mut each)
        })
    }

    /// Finds the failure with the least k, or `None` if the range has none.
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
        let mut firsts = self.first_few(model, 1)?;
        if firsts.out_of_budget {
            Err(self.over_budget(model, &firsts.searched_to))
        } else {
            Ok(firsts.failures.pop())
        }
    }

    /// Finds the first `wanted` failures, or all if there are fewer. At least one must be wanted.
    pub(crate) fn first_few(&self, model: &Model, wanted: usize) -> Result<Firsts> {
        let job = Job {
            stops_early: self.engine != Engine::Exhaustive && model.arithmetic.is_always_linear(),
            ..Job::default()
        };
        let mut firsts = Firsts::default();
        let outcome = self.run(std::slice::from_ref(model), job, |batch| {
            let stream = &batch.streams[0];
            firsts.method.absorb(&stream.count.method);
            for failure in stream.rows.failures() {
                firsts.searched_to.clone_from(&failure.k);
                firsts.failures.push(failure);
                if firsts.failures.len() == wanted {
                    return ControlFlow::Break(());
                }
            }
            firsts.searched_to.clone_from(&batch.through);
            ControlFlow::Continue(())
        });
        match outcome {
            Err(Error::Refused(_)) => firsts.out_of_budget = true,
            other => other?,
        }
        Ok(firsts)
    }

    /// Fails if the range holds a k that one of the models does not take.
    fn admit(&self, models: &[Model]) -> Result<()> {
        models.iter().try_for_each(|model| model.admit(&self.range))
    }

    /// Whether the budget limits the evaluations of this model.
    fn has_budget(&self, model: &Model) -> bool {
        self.engine != Engine::Exhaustive && !model.arithmetic.is_always_linear()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("range", &self.range)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
