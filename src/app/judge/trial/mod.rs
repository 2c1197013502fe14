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
pub mod sweep;
mod verdict;

use super::{
    case::{Cases, QUICK, spread},
    entry::is_driven,
    finding::{Cause, Finding, Note},
    problem::{
        Problem,
        largest::{has_largest_input, largest_input},
    },
};
use crate::app::runner::{process::RunFailure, program::Program};
use crate::error::Result;
use examiner::Examiner;
use record::{Batch, Record};
use schedule::Schedule;
use std::{sync::OnceLock, time::Duration};
use sweep::Swept;
pub use verdict::JudgeVerdict;

/// The most cases in one run. Where a statement sets no limit, a slow solution may still be meant to pass.
const BATCH: usize = 20_000;
const BATCH_WITHOUT_LIMIT: usize = 1000;
/// The share of the progress bar that making the cases takes.
pub const MAKING: f64 = 0.1;

#[derive(Debug, Default)]
pub struct Judgement {
    pub verdict: JudgeVerdict,
    /// How many cases were run, how many there are, and how many got a wrong answer.
    pub cases: usize,
    pub available: usize,
    pub wrong: usize,
    /// The faults, by their counterexamples from small to large.
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    /// What ended a run or the compiler, and what that wrote as errors.
    pub run_failure: Option<(RunFailure, String)>,
    /// The number of cases in the longest input, if that was made to be long.
    pub largest_input: Option<usize>,
    pub swept: Option<Swept>,
    /// Whether `--thorough` would run more.
    pub could_run_more: bool,
    pub fails_sample: bool,
    pub mend: Option<Box<Mend>>,
}

/// The fixed source, which has the replacements of all the findings.
#[derive(Debug)]
pub struct Mend {
    /// Its findings and notes are among those of the source.
    pub judgement: Judgement,
    /// Whether each line was shown to be needed.
    pub is_least: bool,
}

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
    pub(super) fn examiner<'e>(&'e self, program: &'e Program<'e>) -> Examiner<'e> {
        Examiner {
            problem: self.problem,
            program,
            time_limit: self.time_limit,
            times: None.into(),
        }
    }

    /// Gives the verdict on a built program, and its findings, which name no lines of the source yet.
    pub(super) fn examine_built(&self, program: &Program, cases: &Cases) -> Result<Judgement> {
        let examiner = self.examiner(program);
        let sampled = examiner.run_sample(cases)?;
        let available = cases.all.len();
        let fewer = self.cases_for_slow_function(&examiner, cases)?;
        let cases = fewer.as_ref().unwrap_or(cases);
        let (mut judgement, mut record) = match sampled.misreading {
            Some(record) => (Judgement::default(), record),
            None => self.examine(&examiner, cases, self.threads)?,
        };
        if record.is_unsteady && program.runs_here && self.threads > 1 {
            // Runs that share a folder may have got in each other's way.
            (judgement, record) = self.examine(&examiner, cases, 1)?;
        }
        if examiner.times().is_none() {
            program.check_tools()?;
            examiner.widen_to_every_input(&mut record, cases)?;
        }
        // A run that failed only once is no failure of the sample.
        judgement.fails_sample = sampled.fails && !record.findings.is_empty();
        judgement.available += available;
        judgement.verdict = record.verdict();
        judgement.cases = record.cases.min(judgement.available);
        judgement.wrong = record
            .wrong
            .len()
            .max(usize::from(judgement.verdict == JudgeVerdict::WrongAnswer));
        judgement.notes = notes::all(self.problem, program, cases, &record)?;
        if cases.all.len() < available && judgement.verdict != JudgeVerdict::TimeLimit {
            judgement.notes.push(Note::SlowFunction(available));
        }
        self.sort(&mut record.findings);
        record.findings.dedup_by(|later, earlier| {
            let [one, other] = [&*later, earlier].map(|finding| {
                finding
                    .counterexample
                    .as_ref()
                    .map(|example| &example.cases)
            });
            matches!(later.cause, Cause::Unknown) && one == other
        });
        Ok(Judgement {
            findings: record.findings,
            run_failure: record.run_failure,
            ..judgement
        })
    }

    /// Fewer cases, if the program is a function that would take too long over them all.
    fn cases_for_slow_function(&self, examiner: &Examiner, cases: &Cases) -> Result<Option<Cases>> {
        if self.thorough || !is_driven(self.problem) {
            return Ok(None);
        }
        let mut trial_run = self.problem.sorted(spread(&cases.all, self.batch_size()));
        // The largest are the slowest, so they give a cautious estimate.
        trial_run.reverse();
        let answered = examiner.calls_in_time(&trial_run)?;
        Ok(answered.map(|answered| calls::fewer_cases(cases, &trial_run, answered)))
    }

    /// Sorts findings by their counterexamples, from small to large. Those that others hide come last.
    pub(super) fn sort(&self, findings: &mut [Finding]) {
        findings.sort_by(|a, b| {
            let by_example = || match (&a.counterexample, &b.counterexample) {
                (Some(a), Some(b)) => {
                    let by_length = a.cases.len().cmp(&b.cases.len());
                    by_length.then_with(|| self.problem.question.compare(&a.cases[0], &b.cases[0]))
                }
                (a, b) => a.is_none().cmp(&b.is_none()),
            };
            a.is_uncovered.cmp(&b.is_uncovered).then_with(by_example)
        });
    }

    /// Makes all the runs. The judgement says so far only what was covered.
    fn examine(
        &self,
        examiner: &Examiner,
        cases: &Cases,
        threads: usize,
    ) -> Result<(Judgement, Record)> {
        let size = self.batch_size();
        let mut judgement = Judgement::default();
        let sweep_from = if self.thorough && size > 1 {
            2.0 * MAKING
        } else {
            1.0
        };
        let progress = &|share: f64| (self.progress)(MAKING + share * (sweep_from - MAKING));
        let mut schedule = Schedule {
            examiner,
            threads,
            progress,
            record: Record::default(),
            obstacles: Vec::new(),
            is_over: false,
        };
        let quick = &cases.all[..cases.all.len().min(QUICK)];
        if size == 1 && !self.thorough {
            schedule.run_quick(&cases.all)?;
        } else {
            schedule.run_all(batches(self.problem, cases, size), quick)?;
        }
        if has_largest_input(self.problem) && schedule.record.is_orderly() {
            judgement.largest_input = self.run_largest_input(&mut schedule)?;
        }
        let progress = &|share: f64| (self.progress)(sweep_from + share * (1.0 - sweep_from));
        if self.thorough
            && schedule.record.is_orderly()
            && let Some((swept, failing)) = examiner.sweep(size, schedule.threads, progress)?
        {
            schedule.record.cases += swept.cases;
            judgement.available +=
                swept.cases + failing.iter().map(|(batch, _)| batch.len()).sum::<usize>();
            judgement.swept = failing.is_empty().then_some(swept);
            for (batch, response) in failing {
                schedule.follow_up(&batch, response)?;
            }
        }
        judgement.could_run_more = !self.thorough
            && (size >= sweep::LEAST_BATCH && self.problem.question.sweep().is_some()
                || size == 1 && quick.len() < cases.all.len());
        if size > 1 {
            examiner.look_below(&mut schedule.record, cases)?;
        }
        examiner.confirm(&mut schedule.record)?;
        Ok((judgement, schedule.record))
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

    /// Runs the longest legal input. It holds only cases that the program has got right, so that just their number is tried.
    fn run_largest_input(&self, schedule: &mut Schedule) -> Result<Option<usize>> {
        let right = schedule
            .record
            .answers
            .iter()
            .filter(|answer| !answer.is_wrong);
        let pool = self.problem.sorted(right.map(|answer| &answer.case));
        let batch: Batch = largest_input(self.problem, &pool, 0)
            .into_iter()
            .cloned()
            .collect();
        if batch.is_empty() {
            return Ok(None);
        }
        let response = schedule.examiner.ask(&batch)?;
        if response.is_trouble() {
            let narrowed = schedule.examiner.narrow(&batch, response)?;
            schedule.note(narrowed)?;
        } else if response.fails(&batch) {
            let once = Finding::new(Cause::Unrepeatable, Some(response.counterexample(&batch)));
            schedule
                .record
                .findings
                .push(schedule.examiner.narrow_batch(&batch)?.unwrap_or(once));
        }
        Ok(Some(batch.len()))
    }
}

/// The cases of each run: the small ones, and then the others from small to large.
fn batches(problem: &Problem, cases: &Cases, size: usize) -> Vec<Batch> {
    let (small, large) = cases.all.split_at(cases.small);
    let large = problem.sorted(large);
    let large = large
        .chunks(size)
        .map(|cases| cases.iter().copied().cloned().collect());
    // Only the first case of an input shows a program that is set up too late.
    let alone = cases
        .hardest
        .iter()
        .take(if size > 1 { 2 } else { 0 })
        .map(|case| Batch::from([case.clone()]));
    small
        .chunks(size)
        .map(Batch::from)
        .chain(large)
        .chain(alone)
        .collect()
}
