//! The record of what the runs of a trial have shown so far.

use super::{
    examiner::{Alignment, Batch, Response},
    verdict::{JudgeVerdict, Swept},
};
use crate::app::judge::{
    case::{Answer, Case},
    finding::{Cause, Finding},
    problem::tokens::FormatFlaws,
};
use crate::app::runner::process::RunFailure;
use std::collections::HashMap;

#[derive(Default)]
pub struct Record {
    pub answers: Vec<Answer>,
    /// For each case that got a wrong answer: the batch in which it did, and what was said.
    pub wrong: HashMap<Case, (Batch, Answer)>,
    /// How many cases were run.
    pub cases: usize,
    /// The first batch whose answers came in another shape than one a line.
    pub odd_shape: Option<(Alignment, Batch)>,
    pub findings: Vec<Finding>,
    /// The first run that did not end well, and its errors.
    pub run_failure: Option<(RunFailure, String)>,
    /// Whether a run failed and did not when it was repeated.
    pub is_unsteady: bool,
    pub flaws: FormatFlaws,
    pub used_files: bool,
    pub largest_input: Option<usize>,
    /// How many cases `--thorough` has added, and what they cover if none failed.
    pub added_cases: usize,
    pub swept: Option<Swept>,
}

impl Record {
    /// Takes in the answers of a run.
    pub fn absorb(&mut self, response: Response) {
        let batch = &response.cases;
        self.cases += batch.len();
        self.used_files |= response.used_file;
        self.flaws.extend(&response.flaws);
        if response.alignment != Alignment::Plain && !response.is_trouble() {
            self.odd_shape
                .get_or_insert_with(|| (response.alignment, batch.clone()));
        }
        for answer in (0..response.said.len()).map(|place| response.answer(place)) {
            if answer.is_wrong {
                let given = (batch.clone(), answer.clone());
                self.wrong.insert(answer.case.clone(), given);
            }
            self.answers.push(answer);
        }
    }

    /// Takes in a failed run as the counterexample of a cause.
    pub fn blame(&mut self, cause: Cause, response: Response) {
        self.findings.push(response.finding(cause));
        if let Some(run_failure) = response.run_failure {
            self.run_failure
                .get_or_insert((run_failure, response.stderr));
        }
    }

    /// The verdict so far. A wrong answer goes before any other fault.
    pub fn verdict(&self) -> JudgeVerdict {
        let mut examples = self.findings.iter().flat_map(|it| &it.counterexample);
        match self.run_failure {
            _ if examples.any(|example| example.first_wrong.is_some()) => JudgeVerdict::WrongAnswer,
            Some((RunFailure::Cpu(_) | RunFailure::Wall(_), _)) => JudgeVerdict::TimeLimit,
            Some((RunFailure::Output, _)) => JudgeVerdict::OutputLimit,
            Some(_) => JudgeVerdict::RuntimeError,
            None => JudgeVerdict::Accepted,
        }
    }

    /// Whether every run so far ended well, with one line for each case.
    pub fn is_orderly(&self) -> bool {
        self.findings.is_empty()
            && self.odd_shape.is_none()
            && self.answers.iter().all(|answer| answer.said.is_answer())
    }
}
