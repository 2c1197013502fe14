//! Decides which runs are made. They go in parallel, but their results are taken in order, and those after a
//! run that changes the plan are dropped. So the number of threads has no say in a verdict.

use super::{
    examiner::{Batch, Examiner, Response},
    narrow::Narrowed,
    record::Record,
    rivals::Rivals,
};
use crate::app::judge::{
    case::{Case, QUICK},
    finding::{Cause, Extent, Finding},
    problem::largest::largest_input,
};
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

/// The runs of one trial that are still to be made, and the record of the others.
pub struct Schedule<'a> {
    pub examiner: &'a Examiner<'a>,
    pub threads: usize,
    pub record: Record,
    waiting: VecDeque<Batch>,
    /// The cases that broke a run.
    obstacles: Vec<Case>,
    /// The extent of a failure that no choice of cases gets round, once there is one.
    dead_end: Option<Extent>,
}

impl<'a> Schedule<'a> {
    pub fn new(examiner: &'a Examiner<'a>, threads: usize) -> Schedule<'a> {
        Schedule {
            examiner,
            threads,
            record: Record::default(),
            waiting: VecDeque::new(),
            obstacles: Vec::new(),
            dead_end: None,
        }
    }

    /// Runs all the cases in batches of this size: the small ones, and then the others from small to large.
    /// `progress` is told which share of the runs is done.
    pub fn run_all(&mut self, size: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<()> {
        let Examiner { problem, cases, .. } = self.examiner;
        let (small, large) = cases.all.split_at(cases.small);
        let large = problem.sorted(large.to_vec());
        // Only the first case of an input shows a program that is set up too late.
        let alone = cases.hardest.chunks(1).take(if size > 1 { 2 } else { 0 });
        let batches = small.chunks(size).chain(large.chunks(size)).chain(alone);
        self.waiting = batches.map(Batch::from).collect();
        self.run_waiting(progress)?;
        self.dead_end.map_or(Ok(()), |extent| self.salvage(extent))
    }

    /// Runs the batches that wait, going round the cases that break a run.
    pub fn run_waiting(&mut self, progress: &(dyn Fn(f64) + Sync)) -> Result<()> {
        let count_run = counter(self.waiting.len(), progress);
        while !self.waiting.is_empty() {
            self.run_until(|_| false, &count_run)?;
        }
        Ok(())
    }

    /// Runs the first cases one at a time, and only a few more once it is clear that the program is wrong.
    pub fn run_quick(&mut self, progress: &(dyn Fn(f64) + Sync)) -> Result<()> {
        let (problem, cases) = (self.examiner.problem, &self.examiner.cases.all);
        let is_large = |case: &Case| !problem.question.is_small(case);
        let is_news = |it: &Response| is_large(&it.cases[0]) && it.has_wrong_answer();
        self.waiting = cases.chunks(1).take(QUICK).map(Batch::from).collect();
        let count_run = counter(QUICK, progress);
        let mut rivals: Option<Rivals> = None;
        while !self.waiting.is_empty() {
            let wrong = self.record.wrong.keys().filter(|it| is_large(it)).count();
            if wrong >= QUICK_WRONG {
                break;
            } else if wrong >= TELLING_FROM && rivals.is_none() {
                rivals = Some(Rivals::new(problem, cases, &self.record.answers)?);
            }
            if let Some(rivals) = &mut rivals
                && let Some(place) = rivals.most_telling()
            {
                let response = self.examiner.ask([cases[place].clone()])?;
                rivals.observe(place, &response.said[0]);
                self.waiting.retain(|batch| *batch != response.cases);
                let room = QUICK.saturating_sub(self.record.cases + 1);
                self.waiting.truncate(room);
                self.take(response)?;
            } else {
                self.run_until(is_news, &count_run)?;
            }
        }
        Ok(())
    }

    /// Runs the longest legal input. It holds only cases that the program has got right, so that just their number is tried.
    pub fn run_largest_input(&mut self) -> Result<()> {
        let problem = self.examiner.problem;
        let right = self.record.answers.iter().filter(|answer| !answer.is_wrong);
        let pool = problem.sorted(right.map(|answer| &answer.case));
        let batch = Batch::from_iter(largest_input(problem, &pool, 0).into_iter().cloned());
        if batch.is_empty() {
            return Ok(());
        }
        self.record.largest_input = Some(batch.len());
        let response = self.examiner.ask(batch)?;
        if response.is_trouble() {
            self.note(self.examiner.narrow(response)?)?;
        } else if response.fails() {
            let narrowed = self.examiner.narrow_batch(&response.cases)?;
            let finding = narrowed.unwrap_or_else(|| response.finding(Cause::Unrepeatable));
            self.record.findings.push(finding);
        }
        Ok(())
    }

    /// Runs batches from the front, up to the first that fails as a whole or that `is_news` picks out.
    fn run_until(
        &mut self,
        is_news: impl Fn(&Response) -> bool + Sync,
        count_run: &(impl Fn() + Sync),
    ) -> Result<()> {
        let run = |batch: &Batch| self.examiner.ask(batch.clone()).inspect(|_| count_run());
        let is_last = |response: &Response| response.is_trouble() || is_news(response);
        for response in map_until(self.waiting.make_contiguous(), self.threads, run, is_last)? {
            self.waiting.pop_front();
            self.take(response)?;
        }
        Ok(())
    }

    /// Records a run. If it failed as a whole, the waiting batches are changed so that they avoid the cause.
    pub fn take(&mut self, mut response: Response) -> Result<()> {
        let batch = response.cases.clone();
        // The runs beside it may have slowed it down, or used the same files.
        let is_exposed = self.examiner.program.runs_here || response.is_slow();
        if response.is_trouble() && is_exposed && self.threads > 1 && self.obstacles.is_empty() {
            response = self.examiner.ask(batch.clone())?;
            if !response.is_trouble() {
                self.threads = 1;
            }
        }
        if !response.is_trouble() {
            self.record.absorb(response);
            return Ok(());
        }
        let narrowed = self.examiner.narrow(response)?;
        let first = narrowed.response.cases[0].clone();
        self.dead_end = narrowed.is_general.then_some(narrowed.extent);
        self.note(narrowed)?;
        if self.dead_end.is_some() {
            self.waiting.clear();
            return Ok(());
        }
        self.waiting.push_front(batch);
        self.avoid(&first)
    }

    /// Takes the cases out of the waiting batches that are likely to break a run as this one did.
    fn avoid(&mut self, obstacle: &Case) -> Result<()> {
        let question = &self.examiner.problem.question;
        self.obstacles.push(obstacle.clone());
        let count = self.obstacles.len();
        // After two large cases there will be many more, and only smaller ones can still be tried.
        let large = self.obstacles.iter().filter(|it| !question.is_small(it));
        let is_last = large.count() >= 2 || count >= MOST_OBSTACLES;
        let is_worth_trying = |case: &&Case| {
            !question.is_like(obstacle, case)
                && (!is_last || question.compare(case, obstacle).is_lt())
        };
        for batch in &mut self.waiting {
            *batch = batch.iter().filter(is_worth_trying).cloned().collect();
        }
        self.waiting.retain(|batch| !batch.is_empty());
        if count > MOST_OBSTACLES || (count == 1 && self.breaks_on_anything()?) {
            self.waiting.clear();
        }
        Ok(())
    }

    /// Whether a program that has given no answer yet cannot answer an ordinary case either.
    fn breaks_on_anything(&self) -> Result<bool> {
        let has_answered = self.record.answers.iter().any(|it| it.said.is_answer());
        let mut waiting = self.waiting.iter().flat_map(|batch| batch.iter());
        match waiting.find(|case| self.examiner.problem.question.is_ordinary(case)) {
            Some(case) if !has_answered => Ok(self.examiner.probe([case.clone()])?.is_trouble()),
            _ => Ok(false),
        }
    }

    /// Records a run that failed as a whole, unless its fault is known already.
    fn note(&mut self, narrowed: Narrowed) -> Result<()> {
        let (extent, response) = (narrowed.extent, narrowed.response);
        if response.run_failure.is_none() && extent == Extent::Case {
            self.record.absorb(response);
            return Ok(());
        }
        self.record.cases += response.cases.len();
        // A slip on a small case and a failure on a large one are two faults.
        let is_small = |cases: &[Case]| self.examiner.problem.question.is_small(&cases[0]);
        let is_same = |known: &Finding| {
            known.extent() == Some(extent) && is_small(known.input()) == is_small(&response.cases)
        };
        match response.run_failure {
            None => self
                .record
                .findings
                .push(self.examiner.batch_finding(&response)?),
            Some(_) if self.record.findings.iter().any(is_same) => {}
            Some(how) => self.record.blame(Cause::RunFailure(how, extent), response),
        }
        Ok(())
    }

    /// Gets what answers it can from a program that fails on many cases, or at the end of any input.
    fn salvage(&mut self, extent: Extent) -> Result<()> {
        let Examiner { problem, cases, .. } = self.examiner;
        let is_at_end = extent == Extent::EndOfInput;
        let runs = if is_at_end { 1 } else { SALVAGE_RUNS };
        let run = if is_at_end {
            Examiner::probe
        } else {
            Examiner::ask
        };
        let quick = &cases.all[..cases.all.len().min(QUICK)];
        let size = problem.cases_per_input(QUICK / runs);
        for batch in quick.chunks(size).take(SALVAGE_RUNS) {
            let response = run(self.examiner, batch)?;
            let answers = response.said.iter().filter(|said| said.is_answer());
            if answers.count() < batch.len() || (!is_at_end && response.is_trouble()) {
                break;
            }
            self.record.absorb(response);
        }
        Ok(())
    }
}

/// A function that is called after each of so many runs, and tells `progress` which share is done.
fn counter(total: usize, progress: &(dyn Fn(f64) + Sync)) -> impl Fn() + Sync {
    let done = AtomicUsize::new(0);
    move || progress(done.fetch_add(1, Ordering::Relaxed) as f64 / total as f64)
}
