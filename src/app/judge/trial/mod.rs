//! Runs a program on the hard cases, and comes to a verdict.
//!
//! The `examiner` makes one run, the `schedule` decides which are made and keeps their `record`, and
//! `confirm` turns that into findings.

mod calls;
mod confirm;
pub mod dialect;
pub mod examiner;
mod narrow;
mod notes;
mod record;
mod rivals;
mod sample;
mod schedule;
mod sweep;
mod verdict;

use super::{
    case::{Cases, QUICK, spread},
    entry::is_driven,
    finding::{Cause, Finding, Note},
    problem::{Problem, largest::has_largest_input},
};
use crate::app::runner::{process::Feed, program::Program};
use crate::error::Result;
use examiner::Examiner;
use record::Record;
use schedule::Schedule;
use std::{sync::OnceLock, time::Duration};
pub use verdict::{JudgeVerdict, Judgement};

/// The most cases in one run. Where a statement sets no limit, a slow solution may still be meant to pass.
const BATCH: usize = 20_000;
const BATCH_WITHOUT_LIMIT: usize = 1000;
/// The share of the progress bar that making the cases takes.
const MAKING: f64 = 0.1;

/// The problem and the settings that programs are judged with.
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub time_limit: Duration,
    pub thorough: bool,
    pub threads: usize,
    /// A callback that is told which share of the work is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
    /// The problem's cases, which are made by the first trial that needs them.
    pub cases: &'a OnceLock<Cases>,
}

impl Trial<'_> {
    /// The problem's cases. The first call makes them.
    pub(super) fn cases(&self) -> &Cases {
        let progress = |share: f64| (self.progress)(share * MAKING);
        self.cases.get_or_init(|| self.problem.cases(0, &progress))
    }

    pub(super) fn examiner<'e>(&'e self, program: &'e Program) -> Examiner<'e> {
        Examiner {
            problem: self.problem,
            program,
            cases: self.cases(),
            time_limit: self.time_limit,
            times: None.into(),
        }
    }

    /// Gives the verdict on a built program, and its findings, which name no lines of the source yet.
    pub(super) fn examine_built(&self, program: &Program, cases: &Cases) -> Result<Judgement> {
        let mut examiner = self.examiner(program);
        examiner.cases = cases;
        let mut record = Record::default();
        let fails_sample = examiner.fails_sample(&mut record)? && !self.problem.sample.is_empty();
        let fewer = self.cases_for_slow_function(&examiner)?;
        examiner.cases = fewer.as_ref().unwrap_or(cases);
        if record.findings.is_empty() {
            record = self.examine(&examiner, self.threads)?;
        }
        // Runs that share a folder may have got in each other's way.
        let is_repeated = record.is_unsteady && program.runs_here && self.threads > 1;
        if is_repeated {
            record = self.examine(&examiner, 1)?;
        }
        if examiner.times().is_none() {
            program.check_tools()?;
            examiner.widen_to_every_input(&mut record)?;
        }
        let verdict = record.verdict();
        let mut notes = notes::all(&examiner, &record)?;
        notes.extend(is_repeated.then_some(Note::Repeated));
        if examiner.cases.all.len() < cases.all.len() && verdict != JudgeVerdict::TimeLimit {
            notes.push(Note::SlowFunction(cases.all.len()));
        }
        self.sort(&mut record.findings);
        record.findings.dedup_by(|later, earlier| {
            matches!(later.cause, Cause::Unknown) && later.input() == earlier.input()
        });
        let available = cases.all.len() + record.added_cases;
        let has_more = match self.batch_size() {
            1 => examiner.cases.all.len() > QUICK,
            size => size >= sweep::LEAST_BATCH && self.problem.question.sweep().is_some(),
        };
        let least_wrong = usize::from(verdict == JudgeVerdict::WrongAnswer);
        Ok(Judgement {
            verdict,
            cases: record.cases.min(available),
            available,
            wrong: record.wrong.len().max(least_wrong),
            // A run that failed only once is no failure of the sample.
            fails_sample: fails_sample && !record.findings.is_empty(),
            findings: record.findings,
            notes,
            run_failure: record.run_failure,
            largest_input: record.largest_input,
            swept: record.swept,
            could_run_more: has_more && !self.thorough,
            ..Judgement::default()
        })
    }

    /// Fewer cases, if the program is a function that would take too long over them all.
    fn cases_for_slow_function(&self, examiner: &Examiner) -> Result<Option<Cases>> {
        if self.thorough || !is_driven(self.problem) {
            return Ok(None);
        }
        let cases = examiner.cases;
        let mut trial_run = self.problem.sorted(spread(&cases.all, self.batch_size()));
        // The largest are the slowest, so they give a cautious estimate.
        trial_run.reverse();
        let input = self.problem.input(&trial_run);
        let run = examiner.run(Feed::Whole(&input), self.time_limit)?;
        let answered = calls::answered_in_time(&run);
        Ok(answered.map(|answered| calls::fewer_cases(cases, &trial_run, answered)))
    }

    /// Sorts findings by their counterexamples, from small to large. Those that others hide come last.
    pub(super) fn sort(&self, findings: &mut [Finding]) {
        let rank = |it: &Finding| (it.is_uncovered, it.input().is_empty(), it.input().len());
        findings.sort_by(|a, b| match (a.input(), b.input()) {
            ([x, ..], [y, ..]) if rank(a) == rank(b) => self.problem.question.compare(x, y),
            _ => rank(a).cmp(&rank(b)),
        });
    }

    /// Makes all the runs, and confirms what they show.
    fn examine(&self, examiner: &Examiner, threads: usize) -> Result<Record> {
        let size = self.batch_size();
        let may_sweep = self.thorough && size > 1;
        let sweep_from = if may_sweep { 2.0 * MAKING } else { 1.0 };
        let stage = |from: f64, to: f64| move |share| (self.progress)(from + share * (to - from));
        let mut schedule = Schedule::new(examiner, threads);
        if size == 1 && !self.thorough {
            schedule.run_quick(&stage(MAKING, sweep_from))?;
        } else {
            schedule.run_all(size, &stage(MAKING, sweep_from))?;
        }
        if has_largest_input(self.problem) && schedule.record.is_orderly() {
            schedule.run_largest_input()?;
        }
        if self.thorough && schedule.record.is_orderly() {
            schedule.sweep(size, &stage(sweep_from, 1.0))?;
        }
        if size > 1 {
            examiner.look_below(&mut schedule.record)?;
        }
        examiner.confirm(&mut schedule.record)?;
        Ok(schedule.record)
    }

    /// How many cases go into one run. It is well under the largest T, so that a fault in the number of cases spoils no answer.
    pub(super) fn batch_size(&self) -> usize {
        let size = match self.problem.cases_per_input(4 * BATCH) {
            _ if self.problem.max_cases.is_none() => {
                self.problem.cases_per_input(BATCH_WITHOUT_LIMIT)
            }
            most if most >= 4 * sweep::LEAST_BATCH => most / 4,
            most => most,
        };
        size.min(self.problem.question.cases_per_run())
    }
}
