//! The questions that a problem can ask: who wins Wythoff's game, or the value of a floor or a sum of floors.

pub mod multiples;
mod rules;
pub mod wythoff;

use super::{
    case::{Answer, Case, Cases, Said},
    shortcuts::{Shortcut, bound::Margin},
};
use crate::error::Result;
use crate::exact::slope::Slope;
use crate::language::Language;
use multiples::Multiples;
use rug::Integer;
pub use rules::{Explained, FaultKind, Field, Fix, Probe, QuestionRules, Sweep, same_floors};
use std::cmp::Ordering;
use wythoff::Wythoff;

/// What a problem asks about each case. [`QuestionRules`] describes the methods.
#[derive(Clone, Debug)]
pub enum Question {
    Wythoff(Wythoff),
    Multiples(Multiples),
}

impl Question {
    fn rules(&self) -> &dyn QuestionRules {
        match self {
            Question::Wythoff(question) => question,
            Question::Multiples(question) => question,
        }
    }

    pub fn fields(&self) -> Vec<Field> {
        self.rules().fields()
    }

    /// The same question with another limit on the first number of a case.
    pub fn with_limit(&self, most: Integer) -> Question {
        match self {
            Question::Wythoff(question) => Question::Wythoff(Wythoff {
                max_pile: most,
                ..question.clone()
            }),
            Question::Multiples(question) => Question::Multiples(question.with_limit(most)),
        }
    }

    pub fn words(&self) -> &[String] {
        self.rules().words()
    }

    pub fn answer(&self, case: &Case) -> Said {
        self.rules().answer(case)
    }

    pub fn size<'a>(&self, case: &'a Case) -> &'a Integer {
        self.rules().size(case)
    }

    pub fn compare(&self, a: &Case, b: &Case) -> Ordering {
        self.rules().compare(a, b)
    }

    pub fn is_small(&self, case: &Case) -> bool {
        self.rules().is_small(case)
    }

    pub fn is_ordinary(&self, case: &Case) -> bool {
        self.rules().is_ordinary(case)
    }

    pub fn is_like(&self, obstacle: &Case, case: &Case) -> bool {
        self.rules().is_like(obstacle, case)
    }

    pub fn family(&self, case: &Case) -> Vec<Integer> {
        self.rules().family(case)
    }

    pub fn cases_per_run(&self) -> usize {
        self.rules().cases_per_run()
    }

    pub fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases {
        self.rules().cases(seed, progress)
    }

    pub fn sweep(&self) -> Option<Sweep<'_>> {
        self.rules().sweep()
    }

    pub fn shortcuts(&self) -> Result<Vec<Shortcut>> {
        self.rules().shortcuts()
    }

    pub fn margin(&self, case: &Case) -> Option<Margin> {
        self.rules().margin(case)
    }

    /// Finds the faults behind a program's answers, which ascend and are all well formed.
    /// `fuses` is whether the program's compiler may fuse a product with a sum.
    pub fn diagnose(
        &self,
        answers: &[Answer],
        probe: Probe,
        fuses: bool,
    ) -> Result<Vec<Explained<Fault>>> {
        Ok(match self {
            Question::Wythoff(question) => {
                let found = question.diagnose(answers, probe, fuses)?.into_iter();
                found.map(|found| found.map(Fault::Wythoff)).collect()
            }
            Question::Multiples(question) => {
                let found = question.diagnose(answers, probe)?.into_iter();
                found.map(|found| found.map(Fault::Multiples)).collect()
            }
        })
    }

    /// Finds the fault behind a run on these cases that did not end well, with its first case.
    pub fn trace_failure(&self, cases: &[Case], probe: Probe) -> Result<Option<(Fault, Case)>> {
        let Question::Wythoff(question) = self else {
            return Ok(None);
        };
        let found = question.trace_failure(cases, probe)?;
        Ok(found.map(|(fault, first)| (Fault::Wythoff(fault), first)))
    }

    pub fn fix(&self, language: Language) -> Option<Fix> {
        self.rules().fix(language)
    }

    pub fn slopes(&self) -> Vec<Slope> {
        self.rules().slopes()
    }
}

/// A fault of a solution that only its question's own diagnosis can recognise.
#[derive(Debug)]
pub enum Fault {
    Wythoff(wythoff::fault::GameFault),
    Multiples(multiples::MultiplesFault),
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        match self {
            Fault::Wythoff(fault) => fault.kind(),
            Fault::Multiples(fault) => fault.kind(),
        }
    }
}
