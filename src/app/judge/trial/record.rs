//! The record of what the runs of a trial have shown so far.

use super::{
    examiner::{Alignment, Response},
    verdict::JudgeVerdict,
};
use crate::app::judge::{
    case::{Answer, Case},
    finding::Finding,
    problem::tokens::FormatFlaws,
};
use crate::app::runner::process::RunFailure;
use std::{collections::HashMap, sync::Arc};

pub type Batch = Arc<[Case]>;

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
}

impl Record {
    /// Takes in the answers of a run.
    pub fn absorb(&mut self, batch: &Batch, response: Response) {
        self.cases += batch.len();
        self.used_files |= response.used_file;
        self.flaws.extend(&response.flaws);
        if response.alignment != Alignment::Plain && !response.is_trouble() {
            self.odd_shape
                .get_or_insert_with(|| (response.alignment, batch.clone()));
        }
        for ((case, said), is_wrong) in batch.iter().zip(response.said).zip(response.is_wrong) {
            let answer = Answer {
                case: case.clone(),
                said,
                is_wrong,
            };
            if answer.is_wrong {
                self.wrong
                    .insert(case.clone(), (batch.clone(), answer.clone()));
            }
            self.answers.push(answer);
        }
    }

    /// The verdict so far. A wrong answer goes before any other fault.
    pub fn verdict(&self) -> JudgeVerdict {
        let mut examples = self
            .findings
            .iter()
            .flat_map(|finding| &finding.counterexample);
        match self
            .run_failure
            .as_ref()
            .map(|(run_failure, _)| run_failure)
        {
            _ if examples.any(|example| example.first_wrong.is_some()) => JudgeVerdict::WrongAnswer,
            Some(RunFailure::Cpu(_) | RunFailure::Wall(_)) => JudgeVerdict::TimeLimit,
            Some(RunFailure::Output) => JudgeVerdict::OutputLimit,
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
