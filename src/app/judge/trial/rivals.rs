//! Chooses the case that best tells the likely shortcuts apart, where each case costs a run.

use crate::app::judge::{
    case::{Answer, Case, Said},
    problem::Problem,
};
use crate::error::Result;

/// The shortcuts that would have given the answers so far, each with its predictions for a list of cases.
pub struct Rivals(Vec<Vec<Said>>);

impl Rivals {
    /// Keeps the shortcuts that match the answers. Small cases are left out, so that a slip there rules out none.
    pub fn new(problem: &Problem, cases: &[Case], answers: &[Answer]) -> Result<Rivals> {
        let large = answers
            .iter()
            .filter(|answer| !problem.question.is_small(&answer.case));
        let (seen, said): (Vec<&Case>, Vec<Said>) = large
            .map(|answer| (&answer.case, answer.said.clone()))
            .unzip();
        let cases = Vec::from_iter(cases);
        let mut shortcuts = problem.question.shortcuts()?;
        shortcuts.retain(|shortcut| shortcut.method.answers(&seen) == said);
        let predictions = shortcuts
            .iter()
            .map(|shortcut| shortcut.method.answers(&cases));
        Ok(Rivals(predictions.collect()))
    }

    /// Drops the shortcuts that would not have said this of the case at `place`.
    pub fn observe(&mut self, place: usize, said: &Said) {
        self.0.retain(|predictions| predictions[place] == *said);
    }

    /// The place of the case that divides the remaining shortcuts most evenly, if any divides them.
    pub fn most_telling(&self) -> Option<usize> {
        let minority = |place: &usize| {
            let answers = || {
                self.0
                    .iter()
                    .map(|all| &all[*place])
                    .filter(|said| said.is_answer())
            };
            let agreeing = answers().map(|said| answers().filter(|other| *other == said).count());
            answers().count() - agreeing.max().unwrap_or(0)
        };
        (0..self.0.first()?.len())
            .rev()
            .max_by_key(minority)
            .filter(|place| minority(place) > 0)
    }
}
