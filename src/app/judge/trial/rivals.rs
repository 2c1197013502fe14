//! Chooses the case that best tells the likely shortcuts apart, where each case costs a run.

use crate::app::judge::{
    case::{Answer, Case, Said},
    problem::Problem,
    shortcuts::Shortcut,
};
use crate::error::Result;
use itertools::Itertools;

/// The shortcuts that would have given the answers so far, each with its predictions for a list of cases.
pub struct Rivals(Vec<Vec<Said>>);

impl Rivals {
    /// Keeps the shortcuts that match the answers. Small cases are left out, so that a slip there rules out none.
    pub fn new(problem: &Problem, cases: &[Case], answers: &[Answer]) -> Result<Rivals> {
        let mut rivals = Vec::new();
        for Shortcut { method, .. } in problem.question.shortcuts()? {
            let allows = |answer: &Answer| {
                problem.question.is_small(&answer.case)
                    || method.answer(&answer.case) == answer.said
            };
            if answers.iter().all(allows) {
                rivals.push(cases.iter().map(|case| method.answer(case)).collect());
            }
        }
        Ok(Rivals(rivals))
    }

    /// Drops the shortcuts that would not have said this of the case at `place`.
    pub fn observe(&mut self, place: usize, said: &Said) {
        self.0.retain(|predictions| predictions[place] == *said);
    }

    /// The place of the case that divides the remaining shortcuts most evenly, if any divides them.
    pub fn most_telling(&self) -> Option<usize> {
        let minority = |place: &usize| {
            let said = self.0.iter().map(|predictions| &predictions[*place]);
            let votes = said.filter(|said| said.is_answer()).counts();
            votes.values().sum::<usize>() - votes.values().max().unwrap_or(&0)
        };
        (0..self.0.first()?.len())
            .rev()
            .max_by_key(minority)
            .filter(|place| minority(place) > 0)
    }
}
