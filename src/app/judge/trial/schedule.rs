//! Decides which runs are made. They go in parallel, but their results are taken in order, and those after a
//! run that changes the plan are dropped. So the number of threads has no say in a verdict.

use super::{
    examiner::{Examiner, Response},
    narrow::Narrowed,
    record::{Batch, Record},
    rivals::Rivals,
};
use crate::app::judge::{
    case::{Case, QUICK, Said},
    finding::{Cause, Counterexample, Extent, Finding},
};
use crate::app::runner::process::RunFailure;
use crate::error::Result;
use crate::threads::map_until;
use std::{
    collections::VecDeque,
    sync::atomic::{AtomicUsize, Ordering},
};

/// The quick trial stops after this many wrong answers to cases that are not small.
const QUICK_WRONG: usize = 12;
/// From this many on, cases that tell the matching shortcuts apart go first.
const TELLING_FROM: usize = 4;
/// How many cases that break a run are avoided before the trial gives up.
const MOST_OBSTACLES: usize = 4;
/// A program that is slow, or does not stop, is given the quick cases in about this many runs.
const SALVAGE_RUNS: usize = 10;

pub struct Schedule<'a> {
    pub examiner: &'a Examiner<'a>,
    pub threads: usize,
    /// A callback that is told which share of the current stage is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
    pub record: Record,
    /// The cases that broke a run.
    pub obstacles: Vec<Case>,
    /// Whether nothing more is to be learnt from further runs.
    pub is_over: bool,
}

impl Schedule<'_> {
    /// Runs all the batches, going round the cases that break a run.
    pub fn run_all(&mut self, batches: Vec<Batch>, quick: &[Case]) -> Result<()> {
        let mut waiting = VecDeque::from(batches);
        let done = AtomicUsize::new(0);
        let total = waiting.len();
        while !self.is_over && !waiting.is_empty() {
            self.run_until(&mut waiting, |_, _| false, (&done, total), quick)?;
        }
        Ok(())
    }

    /// Records a run that was not one of the scheduled ones.
    pub fn follow_up(&mut self, batch: &Batch, response: Response) -> Result<()> {
        let mut waiting = VecDeque::new();
        self.take(batch, response, &mut waiting, &[])?;
        self.run_all(waiting.into(), &[])
    }

    /// Runs the first of `cases` one at a time, and only a few more once it is clear that the program is wrong.
    pub fn run_quick(&mut self, cases: &[Case]) -> Result<()> {
        let problem = self.examiner.problem;
        let single = |case: &Case| Batch::from([case.clone()]);
        let mut waiting: VecDeque<Batch> = cases.iter().take(QUICK).map(single).collect();
        let done = AtomicUsize::new(0);
        let mut rivals: Option<Rivals> = None;
        while !self.is_over && !waiting.is_empty() {
            let wrong = self
                .record
                .wrong
                .keys()
                .filter(|case| !problem.question.is_small(case))
                .count();
            if wrong >= QUICK_WRONG {
                break;
            }
            if wrong >= TELLING_FROM && rivals.is_none() {
                rivals = Some(Rivals::new(problem, cases, &self.record.answers)?);
            }
            let Some(place) = rivals.as_ref().and_then(Rivals::most_telling) else {
                let is_news = |batch: &Batch, response: &Response| {
                    !problem.question.is_small(&batch[0]) && response.first_wrong(batch).is_some()
                };
                self.run_until(&mut waiting, is_news, (&done, QUICK), &[])?;
                continue;
            };
            let batch = single(&cases[place]);
            let response = self.examiner.ask(&batch)?;
            if let Some(rivals) = &mut rivals {
                rivals.observe(place, &response.said[0]);
            }
            waiting.retain(|other| *other != batch);
            waiting.truncate(QUICK.saturating_sub(self.record.cases + 1));
            self.take(&batch, response, &mut waiting, &[])?;
        }
        Ok(())
    }

    /// Runs batches from the front, up to the first that fails as a whole or that `is_news` picks out.
    fn run_until(
        &mut self,
        waiting: &mut VecDeque<Batch>,
        is_news: impl Fn(&Batch, &Response) -> bool + Sync,
        (done, total): (&AtomicUsize, usize),
        quick: &[Case],
    ) -> Result<()> {
        let examiner = self.examiner;
        let progress = self.progress;
        let run = |batch: &Batch| {
            let response = examiner.ask(batch)?;
            progress(done.fetch_add(1, Ordering::Relaxed) as f64 / total as f64);
            Ok((batch.clone(), response))
        };
        let is_last = |(batch, response): &(Batch, Response)| {
            response.is_trouble() || is_news(batch, response)
        };
        let responses: Result<Vec<_>> =
            map_until(waiting.make_contiguous(), self.threads, run, is_last);
        for (batch, response) in responses? {
            waiting.pop_front();
            self.take(&batch, response, waiting, quick)?;
        }
        Ok(())
    }

    fn take(
        &mut self,
        batch: &Batch,
        mut response: Response,
        waiting: &mut VecDeque<Batch>,
        quick: &[Case],
    ) -> Result<()> {
        // The runs beside it may have slowed it down, or used the same files.
        let is_exposed = self.examiner.program.runs_here
            || response.run_failure.is_some_and(RunFailure::is_timeout);
        if response.is_trouble() && is_exposed && self.threads > 1 && self.obstacles.is_empty() {
            response = self.examiner.ask(batch)?;
            if !response.is_trouble() {
                self.threads = 1;
            }
        }
        if !response.is_trouble() {
            self.record.absorb(batch, response);
            return Ok(());
        }
        let narrowed = self.examiner.narrow(batch, response)?;
        let place = narrowed.place;
        let first = narrowed.cases[0].clone();
        let is_general = place != Extent::Case || narrowed.is_slow_on_large;
        self.note(narrowed)?;
        if is_general {
            self.is_over = true;
            return self.salvage(quick, place);
        }
        // After two large cases there will be many more, and only smaller ones can still be tried.
        let large = self
            .obstacles
            .iter()
            .chain([&first])
            .filter(|case| !self.examiner.problem.question.is_small(case))
            .count();
        let question = &self.examiner.problem.question;
        let is_last = large >= 2 || self.obstacles.len() + 1 >= MOST_OBSTACLES;
        let is_worth_trying = |case: &&Case| {
            !question.is_like(&first, case) && (!is_last || question.compare(case, &first).is_lt())
        };
        let thinned = |batch: &Batch| {
            batch
                .iter()
                .filter(is_worth_trying)
                .cloned()
                .collect::<Batch>()
        };
        *waiting = [batch]
            .into_iter()
            .chain(&*waiting)
            .map(thinned)
            .filter(|batch| !batch.is_empty())
            .collect();
        self.obstacles.push(first);
        self.is_over = self.obstacles.len() > MOST_OBSTACLES
            || (self.obstacles.len() == 1 && self.breaks_on_anything(waiting)?);
        Ok(())
    }

    /// Whether a program that has given no answer yet cannot answer an ordinary case either.
    fn breaks_on_anything(&self, waiting: &VecDeque<Batch>) -> Result<bool> {
        let is_ordinary = |case: &&Case| self.examiner.problem.question.is_ordinary(case);
        let has_answered = self
            .record
            .answers
            .iter()
            .any(|answer| answer.said.is_answer());
        match waiting
            .iter()
            .flat_map(|batch| batch.iter())
            .find(is_ordinary)
        {
            Some(case) if !has_answered => Ok(self
                .examiner
                .probe(std::slice::from_ref(case))?
                .is_trouble()),
            _ => Ok(false),
        }
    }

    /// Records a run that failed as a whole, unless its fault is known already.
    pub fn note(
        &mut self,
        Narrowed {
            place,
            cases,
            response,
            ..
        }: Narrowed,
    ) -> Result<()> {
        let counterexample = Some(response.counterexample(&cases));
        let Some(run_failure) = response.run_failure else {
            if place == Extent::Case {
                self.record.absorb(&cases.into(), response);
            } else {
                self.record.cases += cases.len();
                self.record
                    .findings
                    .push(self.examiner.batch_finding(&cases, &response)?);
            }
            return Ok(());
        };
        self.record.cases += cases.len();
        // A slip on a small case and a failure on a large one are two faults.
        let is_on_small =
            |example: &Counterexample| self.examiner.problem.question.is_small(&example.cases[0]);
        let is_same = |known: &Finding| {
            let is_at_place =
                matches!(known.cause, Cause::RunFailure { place: other, .. } if other == place);
            is_at_place
                && known.counterexample.as_ref().map(is_on_small)
                    == counterexample.as_ref().map(is_on_small)
        };
        if !self.record.findings.iter().any(is_same) {
            self.record.findings.push(Finding::new(
                Cause::RunFailure { run_failure, place },
                counterexample,
            ));
        }
        self.record
            .run_failure
            .get_or_insert((run_failure, response.stderr));
        Ok(())
    }

    /// Gets what answers it can from a program that fails on many cases, or at the end of any input.
    fn salvage(&mut self, quick: &[Case], place: Extent) -> Result<()> {
        let size = if place == Extent::EndOfInput {
            QUICK
        } else {
            QUICK / SALVAGE_RUNS
        };
        for cases in quick
            .chunks(self.examiner.problem.cases_per_input(size))
            .take(SALVAGE_RUNS)
        {
            let response = if place == Extent::EndOfInput {
                self.examiner.probe(cases)?
            } else {
                self.examiner.ask(cases)?
            };
            let is_whole =
                response.said.len() == cases.len() && response.said.iter().all(Said::is_answer);
            if !is_whole || (place != Extent::EndOfInput && response.is_trouble()) {
                break;
            }
            self.record.absorb(&cases.into(), response);
        }
        Ok(())
    }
}
