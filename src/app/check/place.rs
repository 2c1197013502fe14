//! Searches one place of a source file for a failure.

use crate::app::source::{Source, cuts::FoundCut, lookup::Assumption, obstacles::Obstacle};
use crate::check::witness::Trial;
use crate::{Check, Checker, Verdict};
use std::{collections::BTreeSet, ops::Range};

/// How much is asked of a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// Only a failure on an everyday input counts.
    Everyday,
    EveryFailure,
    /// Every failure counts, and so does anything that leaves the line undecided.
    Guard,
}

/// An expression that rounds a product, with what came of searching it.
pub struct Place {
    pub span: Range<usize>,
    pub line: usize,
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
            checks: Vec::new(),
            trial: None,
            assumptions: Vec::new(),
            obstacle: None,
        };
        place.obstacle = place.search(source, cut, asked, demand).err();
        place
    }

    /// Tries the cut's lines until one fails.
    fn search(
        &mut self,
        source: &Source,
        cut: &FoundCut,
        asked: &Checker,
        demand: Demand,
    ) -> Result<(), Obstacle> {
        let is_unstated = demand != Demand::Guard && !asked.has_step();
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
        self.trial = is_worth_trying
            .then(|| checker.everyday_witness())
            .flatten();
        if self.trial.is_some() {
            self.assumptions = lifted.assumptions.clone();
            return Ok(());
        }
        cut.obstacle.clone().map_or(Ok(()), Err)?;
        for lifted in &cut.lifted {
            let mut checker = source.checker(cut, lifted, asked);
            checker
                .settings
                .extend(BTreeSet::from_iter(lifted.step_values.clone()));
            let checks = if demand == Demand::Everyday && !checker.is_sweep() {
                let is_whole = source.has_whole_variable(lifted, asked);
                let end = source.end_of_loop(lifted);
                checker.everyday_failure(is_whole, end).map(Vec::from_iter)
            } else {
                checker.run_all()
            };
            self.checks = checks.map_err(|error| Obstacle::Unread(error.to_string()))?;
            self.assumptions = lifted.assumptions.clone();
            for check in &mut self.checks {
                let found = check
                    .replacement
                    .take()
                    .filter(|_| source.is_settled(lifted));
                check.replacement = found.and_then(|mut replacement| {
                    replacement.text = source.in_place(cut, replacement.expression())?;
                    replacement.start = 0;
                    Some(replacement)
                });
            }
            if self.is_finding() {
                return Ok(());
            }
        }
        let question =
            (demand == Demand::Guard).then(|| source.open_question(&cut.lifted[0], asked));
        question.flatten().map(Obstacle::Open).map_or(Ok(()), Err)
    }

    pub fn checks_with(&self, verdict: Verdict) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(move |it| it.verdict == verdict)
    }

    pub fn is_finding(&self) -> bool {
        self.trial.is_some() || self.checks_with(Verdict::Wrong).next().is_some()
    }

    /// Whether the place could not be searched, or, under a guard, could not be decided.
    pub fn is_open(&self, is_guard: bool) -> bool {
        let is_undecided = is_guard && self.checks_with(Verdict::Unknown).next().is_some();
        self.obstacle.is_some() || is_undecided
    }
}
