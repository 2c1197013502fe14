//! Running a program on the hard cases, and coming to a verdict.

use super::{
    cases::Cases,
    diagnosis::{Answer, Diagnosis, Rivals, diagnose},
    problem::{Layout, Problem},
};
use crate::error::{Error, Result};
use crate::game::Position;
use crate::runner::{
    process::{Limits, Mishap, Run, Runner},
    program::Program,
};
use std::{collections::VecDeque, io::Write, path::PathBuf, time::Duration};

/// Where each case takes a run of its own: how many are tried, and after how many wrong it stops.
const QUICK_CASES: usize = 300;
const QUICK_WRONG: usize = 10;
/// From this many wrong on, cases that tell the matching shortcuts apart go first.
const TELLING_FROM: usize = 4;
/// The cases in one run. Where a statement sets no limit, a slow solution may still be meant to pass.
const BATCH: usize = 20_000;
const BATCH_WITHOUT_LIMIT: usize = 1000;
/// How many wrong cases of a batch are run alone before the fault is put down to the batch.
const CONFIRMATIONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

/// An input on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    /// A whole legal input that holds one case.
    pub input: String,
    pub expected: String,
    pub got: String,
    /// If the failure was seen only among other cases: the file that holds them all.
    pub batch: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// How many cases were run, how many there are, and how many got a wrong answer.
    pub cases: usize,
    pub available: usize,
    pub wrong: usize,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Option<Diagnosis>,
    /// What ended a run or the compiler, and what that wrote as errors.
    pub mishap: Option<(Mishap, String)>,
}

pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub runner: &'a Runner<'a>,
    pub time_limit: Duration,
    pub thorough: bool,
    /// Is told which share of the cases is done.
    pub progress: &'a dyn Fn(f64),
}

/// A wrong answer, and the batch in which it was given.
struct Wrong<'a> {
    answer: Answer,
    batch: &'a [Position],
}

impl Trial<'_> {
    pub fn judge(&self, program: &mut Program) -> Result<Judgement> {
        let mut judgement = Judgement {
            verdict: Verdict::Accepted,
            cases: 0,
            available: 0,
            wrong: 0,
            counterexample: None,
            diagnosis: None,
            mishap: None,
        };
        if let Some(Run { mishap, stdout, stderr }) = program.build(self.runner)? {
            return Ok(Judgement {
                verdict: Verdict::CompileError,
                mishap: mishap.map(|mishap| (mishap, stdout + &stderr)),
                ..judgement
            });
        }
        let batches = self.batches();
        let available: usize = batches.iter().map(Vec::len).sum();
        let planned = if self.is_quick() { available.min(QUICK_CASES) } else { available };
        let mut rivals = None;
        let (mut answers, mut wrong, mut broken) = (Vec::new(), Vec::new(), None);
        let mut waiting: VecDeque<usize> = (0..batches.len()).collect();
        while let Some(&next) = waiting.front().filter(|_| judgement.cases < planned) {
            if rivals.is_none() && self.is_quick() && wrong.len() >= TELLING_FROM {
                rivals = Some(Rivals::new(self.problem, &batches.concat(), &answers)?);
            }
            let place = rivals.as_ref().and_then(Rivals::most_telling).unwrap_or(next);
            waiting.retain(|&other| other != place);
            let batch = &batches[place];
            let run = self.run(program, batch)?;
            judgement.cases += batch.len();
            if let Some(mishap) = run.mishap {
                (judgement.mishap, broken) = (Some((mishap, run.stderr)), Some((mishap, batch)));
                break;
            }
            for answer in answers_in(&run.stdout, batch) {
                if answer.got != self.problem.answer(&answer.case) {
                    wrong.push(Wrong { answer: answer.clone(), batch });
                }
                rivals.iter_mut().for_each(|rivals| rivals.observe(place, &answer));
                answers.push(answer);
            }
            (self.progress)(judgement.cases as f64 / planned as f64);
            if self.is_quick() && wrong.len() >= QUICK_WRONG {
                break;
            }
        }
        (judgement.available, judgement.wrong) = (available, wrong.len());
        if !wrong.is_empty() {
            wrong.sort_by(|a, b| a.answer.case.cmp(&b.answer.case));
            answers.sort_by(|a, b| a.case.cmp(&b.case));
            let (counterexample, diagnosis) = self.wrong_answer(program, &wrong, &answers)?;
            (judgement.verdict, judgement.counterexample, judgement.diagnosis) =
                (Verdict::WrongAnswer, Some(counterexample), Some(diagnosis));
        } else if let Some((mishap, batch)) = broken {
            judgement.verdict = match mishap {
                Mishap::Cpu(_) | Mishap::Wall(_) => Verdict::TimeLimit,
                Mishap::Output => Verdict::OutputLimit,
                _ => Verdict::RuntimeError,
            };
            judgement.counterexample = Some(self.broken_run(program, mishap, batch)?);
        }
        Ok(judgement)
    }

    fn is_quick(&self) -> bool {
        self.problem.layout == Layout::Single && !self.thorough
    }

    /// The cases of each run, the small ones first.
    fn batches(&self) -> Vec<Vec<Position>> {
        let cases = Cases::new(self.problem, 0);
        let mut all = cases.in_order();
        let size =
            self.problem.cases_per_input(if self.problem.max_cases.is_some() { BATCH } else { BATCH_WITHOUT_LIMIT });
        let (small, large) = all.split_at_mut(cases.small.len());
        if size > 1 {
            large.sort();
        }
        small.chunks(size).chain(large.chunks(size)).map(<[Position]>::to_vec).collect()
    }

    fn run(&self, program: &Program, cases: &[Position]) -> Result<Run> {
        program.run(self.runner, &self.problem.input(cases), Limits::solution(self.time_limit))
    }

    fn counterexample(&self, Answer { case, got }: &Answer, batch: Option<&[Position]>) -> Result<Counterexample> {
        let save = |cases: &[Position]| -> std::io::Result<PathBuf> {
            let mut file = tempfile::Builder::new().prefix("phloor-batch-").suffix(".in").tempfile()?;
            file.write_all(self.problem.input(cases).as_bytes())?;
            Ok(file.keep()?.1)
        };
        Ok(Counterexample {
            input: self.problem.input(std::slice::from_ref(case)),
            expected: self.problem.answer(case).into(),
            got: got.clone(),
            batch: batch
                .filter(|batch| batch.len() > 1)
                .map(save)
                .transpose()
                .map_err(Error::io("cannot save the batch"))?,
        })
    }

    /// The smallest wrong case that is wrong again in a run of its own.
    fn wrong_answer(
        &self,
        program: &Program,
        wrong: &[Wrong],
        answers: &[Answer],
    ) -> Result<(Counterexample, Diagnosis)> {
        let spread = wrong.iter().skip(CONFIRMATIONS).step_by(wrong.len() / CONFIRMATIONS + 1);
        for Wrong { answer: Answer { case, .. }, .. } in wrong.iter().take(CONFIRMATIONS).chain(spread) {
            let alone = std::slice::from_ref(case);
            let run = self.run(program, alone)?;
            if let Some(again) = answers_in(&run.stdout, alone)
                .find(|again| run.mishap.is_none() && again.got != self.problem.answer(case))
            {
                return Ok((self.counterexample(&again, None)?, diagnose(self.problem, answers, &again)?));
            }
        }
        let Wrong { answer, batch } = &wrong[0];
        let diagnosis = if batch.len() > 1 {
            Diagnosis::plain(
                "wrong only in a batch: the wrong cases that were run again alone got right answers",
                "read every case, print one line for each, and reset all state between cases",
            )
        } else {
            Diagnosis::plain(
                "wrong once and right on the same input again",
                "look for uninitialised values, randomness or the clock",
            )
        };
        Ok((self.counterexample(answer, Some(batch))?, diagnosis))
    }

    /// Narrows a crash down to one case by bisection. Slow mishaps are left as they are.
    fn broken_run(&self, program: &Program, mishap: Mishap, batch: &[Position]) -> Result<Counterexample> {
        let answer = |case: &Position| Answer { case: case.clone(), got: String::new() };
        if batch.len() > 1 && matches!(mishap, Mishap::Status(_) | Mishap::Signal(_)) {
            let (mut fine, mut crashing) = (0, batch.len());
            while fine + 1 < crashing {
                let middle = (fine + crashing) / 2;
                *if self.run(program, &batch[..middle])?.mishap.is_some() { &mut crashing } else { &mut fine } = middle;
            }
            let alone = self.run(program, &batch[fine..crashing])?.mishap.is_some();
            return self.counterexample(&answer(&batch[fine]), (!alone).then_some(&batch[..crashing]));
        }
        self.counterexample(&answer(&batch[0]), Some(batch))
    }
}

/// One line for each case. The last case takes all that is left, so extra output is wrong too.
fn answers_in<'a>(output: &'a str, cases: &'a [Position]) -> impl Iterator<Item = Answer> + 'a {
    let mut lines = output.trim_ascii_end().splitn(cases.len(), '\n').map(str::trim_ascii_end);
    cases.iter().map(move |case| Answer { case: case.clone(), got: lines.next().unwrap_or_default().into() })
}
