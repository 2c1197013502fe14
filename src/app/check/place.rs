//! Searches one place of a source file for a failure.

use crate::app::source::{Source, cuts::FoundCut, lookup::Assumption, obstacles::Obstacle};
use crate::check::witness::Trial;
use crate::{Check, Checker, Verdict};
use std::ops::Range;

/// How much is asked of a place.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Demand {
    /// Only a failure on an everyday input counts.
    #[default]
    Everyday,
    EveryFailure,
    /// Every failure counts, and so does anything that leaves the line undecided.
    Guard,
}

/// An expression that rounds a product, with what came of searching it.
#[derive(Default)]
pub struct Place {
    pub span: Range<usize>,
    pub line: usize,
    demand: Demand,
    /// The full checks that were made, one for each row of values. A replacement is the text for the span.
    pub checks: Vec<Check>,
    /// A failure that was found by trying values, where the checks have none.
    pub trial: Option<Trial>,
    pub assumptions: Vec<Assumption>,
    pub obstacle: Option<Obstacle>,
}

impl Place {
    pub fn of(source: &Source, cut: &FoundCut, asked: &Checker, demand: Demand) -> Place {
        let mut place = Place {
            span: cut.span.clone(),
            line: *cut.lines.start(),
            demand,
            ..Place::default()
        };
        place.obstacle = place.search(source, cut, asked).err();
        place
    }

    /// Tries the cut's lines until one fails.
    fn search(&mut self, source: &Source, cut: &FoundCut, asked: &Checker) -> Result<(), Obstacle> {
        let is_guard = self.demand == Demand::Guard;
        let is_unstated = !is_guard && asked.step.is_none();
        let lifted = cut.lifted.last().ok_or(Obstacle::TooLong)?;
        if let Some(measure) = source.measure_behind(lifted).filter(|_| is_unstated) {
            return Err(Obstacle::Measured(measure));
        }
        let checker = source.checker(cut, lifted, asked);
        let is_worth_trying = match &cut.obstacle {
            Some(obstacle) => matches!(obstacle, Obstacle::Unread(_)),
            None => checker
                .formula()
                .is_ok_and(|it| it.early_division().is_some()),
        };
        if is_worth_trying && let Some(trial) = checker.everyday_witness() {
            (self.trial, self.assumptions) = (Some(trial), lifted.assumptions.clone());
            return Ok(());
        }
        cut.obstacle.clone().map_or(Ok(()), Err)?;
        for lifted in &cut.lifted {
            let mut checker = source.checker(cut, lifted, asked);
            checker.settings.extend(lifted.step_values.clone());
            let checks = if self.demand == Demand::Everyday && !checker.is_sweep() {
                let is_whole = source.has_whole_variable(lifted, asked);
                let end = source.end_of_loop(lifted);
                checker.everyday_failure(is_whole, end).map(Vec::from_iter)
            } else {
                checker.run_all()
            };
            self.checks = checks.map_err(|error| Obstacle::Unread(error.to_string()))?;
            self.assumptions = lifted.assumptions.clone();
            for check in &mut self.checks {
                let found = check.replacement.take();
                check.replacement = found.and_then(|mut found| {
                    found.text = source.in_place(cut, found.expression())?;
                    found.start = 0;
                    source.is_settled(lifted).then_some(found)
                });
            }
            if self.is_finding() {
                return Ok(());
            }
        }
        let question = is_guard.then(|| source.open_question(&cut.lifted[0], asked));
        question.flatten().map(Obstacle::Open).map_or(Ok(()), Err)
    }

    pub fn is_finding(&self) -> bool {
        self.trial.is_some() || self.checks.iter().any(|it| it.verdict == Verdict::Wrong)
    }

    /// The first check that had to be decided, and was not.
    pub fn undecided(&self) -> Option<&Check> {
        let unknown = self.checks.iter().find(|it| it.verdict == Verdict::Unknown);
        unknown.filter(|_| self.demand == Demand::Guard)
    }
}
