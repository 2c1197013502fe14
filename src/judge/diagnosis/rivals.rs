//! Choosing the case that tells most, where each case costs a run.

use super::is_small;
use crate::error::Result;
use crate::game::Position;
use crate::judge::{
    finding::Answer,
    problem::{Problem, answers::Said},
    shortcuts::{Shortcut, catalogue::catalogue},
};

/// The shortcuts that would have given the answers so far, each with its predictions for a list of cases.
pub struct Rivals(Vec<Vec<Said>>);

fn as_prediction(said: &Said) -> Said {
    Said::that(*said == Said::Loses)
}

impl Rivals {
    /// Small cases are left out, so that a slip there rules out no shortcut.
    pub fn new(problem: &Problem, cases: &[Position], answers: &[Answer]) -> Result<Rivals> {
        let large = answers
            .iter()
            .filter(|answer| !is_small(problem, &answer.case));
        let (seen, said): (Vec<_>, Vec<_>) = large
            .map(|answer| (answer.case.clone(), as_prediction(&answer.said)))
            .unzip();
        let matches = |shortcut: &Shortcut| shortcut.predict(&seen) == said;
        Ok(Rivals(
            catalogue(problem)?
                .into_iter()
                .filter(matches)
                .map(|shortcut| shortcut.predict(cases))
                .collect(),
        ))
    }

    /// Drops the shortcuts that would not have said this of the case at `place`.
    pub fn observe(&mut self, place: usize, said: &Said) {
        self.0
            .retain(|predictions| predictions[place] == as_prediction(said));
    }

    /// The place of the case that divides the remaining shortcuts most evenly, if any divides them.
    pub fn most_telling(&self) -> Option<usize> {
        let saying =
            |place: usize, what: Said| self.0.iter().filter(|all| all[place] == what).count();
        let minority = |place: &usize| saying(*place, Said::Wins).min(saying(*place, Said::Loses));
        (0..self.0.first()?.len())
            .rev()
            .max_by_key(minority)
            .filter(|place| minority(place) > 0)
    }
}
