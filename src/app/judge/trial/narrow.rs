//! Narrows a run that failed as a whole: to one case, to the end of the input, or to a number of cases.

use super::examiner::{Examiner, Response};
use crate::app::judge::{
    case::{Case, Said},
    finding::{Cause, Extent, Finding},
    problem::Layout,
};
use crate::app::runner::process::RunFailure;
use crate::error::Result;

/// With fewer cases than this, it is not their number that matters.
const MANY: usize = 20;

/// An input that fails in the same way as a larger one, and its run.
pub struct Narrowed {
    pub place: Extent,
    pub cases: Vec<Case>,
    pub response: Response,
    /// Whether it is too slow on the largest case, so that many others may be as slow.
    pub is_slow_on_large: bool,
}

impl Narrowed {
    fn new(place: Extent, cases: &[Case], response: Response) -> Narrowed {
        Narrowed {
            place,
            cases: cases.to_vec(),
            response,
            is_slow_on_large: false,
        }
    }
}

impl Examiner<'_> {
    /// Finds the smallest part of a batch on which the program still crashes, stalls or answers wrongly.
    pub fn narrow(&self, batch: &[Case], response: Response) -> Result<Narrowed> {
        if let Some(case) = response.slow_call.clone() {
            let alone = Response {
                said: vec![Said::NOTHING],
                is_wrong: vec![true],
                got: String::new(),
                ..response
            };
            return Ok(Narrowed {
                is_slow_on_large: !self.problem.question.is_small(&case),
                ..Narrowed::new(Extent::Case, &[case], alone)
            });
        }
        let is_slow = response.run_failure.is_some_and(RunFailure::is_timeout);
        let fails = |cases: &[Case]| {
            Ok(if is_slow {
                self.probe(cases)?
            } else {
                self.ask(cases)?
            }
            .is_trouble())
        };
        if response.run_failure.is_some()
            && let Some(at_end) = self.fails_at_end(&batch[..1])?
        {
            let response = Response {
                run_failure: response.run_failure,
                ..at_end
            };
            return Ok(Narrowed::new(Extent::EndOfInput, &batch[..1], response));
        }
        let part = halve(batch, fails)?;
        if part.len() == 1 {
            let alone = if batch.len() == 1 {
                None
            } else {
                Some(self.ask(part)?)
            };
            if alone.as_ref().is_none_or(|alone| alone.fails(part)) {
                return Ok(Narrowed::new(Extent::Case, part, alone.unwrap_or(response)));
            }
        }
        if is_slow {
            let largest = batch
                .iter()
                .max_by(|a, b| self.problem.question.compare(a, b));
            let largest = largest.map_or(batch, std::slice::from_ref);
            let alone = self.ask(largest)?;
            if alone.run_failure.is_some() {
                return Ok(Narrowed {
                    is_slow_on_large: true,
                    ..Narrowed::new(Extent::Case, largest, alone)
                });
            }
            return Ok(Narrowed::new(Extent::Count, batch, response));
        }
        let cases = shortest_prefix(part, fails)?;
        let again = self.ask(cases)?;
        let (cases, response) = if again.is_trouble() {
            (cases, again)
        } else {
            (batch, response)
        };
        Ok(Narrowed::new(Extent::Count, cases, response))
    }

    /// A run on the one case, if that goes wrong only once the case has been answered or the input has ended.
    fn fails_at_end(&self, one: &[Case]) -> Result<Option<Response>> {
        let response = self.probe(one)?;
        let Some(run_failure) = response.run_failure else {
            return Ok(None);
        };
        if response.said.first().is_some_and(Said::is_answer) {
            return Ok(Some(response));
        }
        // Its answer may be lost in a buffer. But it waits quietly for as long as the input does not end.
        let may_wait =
            self.problem.layout == Layout::UntilEof && matches!(run_failure, RunFailure::Cpu(_));
        let waits = may_wait
            && matches!(
                self.probe_without_end(one)?.run_failure,
                Some(RunFailure::Wall(_))
            );
        Ok((waits && self.probe(&[])?.run_failure.is_some()).then_some(response))
    }

    /// Finds the shortest failing part of a batch that got a wrong answer, though its cases are right alone.
    pub fn narrow_batch(&self, batch: &[Case]) -> Result<Option<Finding>> {
        let fails = |cases: &[Case]| Ok(self.ask(cases)?.fails(cases));
        if batch.len() == 1 || !fails(batch)? {
            return Ok(None);
        }
        let cases = shortest_prefix(halve(batch, fails)?, fails)?;
        let response = self.ask(cases)?;
        response
            .fails(cases)
            .then(|| self.batch_finding(cases, &response))
            .transpose()
    }

    /// The finding for a batch that fails. The batch is blamed only if its cases are right alone: all of a few, or some of many.
    pub fn batch_finding(&self, cases: &[Case], response: &Response) -> Result<Finding> {
        let wrong = response.first_wrong(cases).map(|answer| answer.case);
        for case in wrong
            .iter()
            .chain(cases.iter().rev().step_by(cases.len().div_ceil(MANY)))
        {
            let alone = std::slice::from_ref(case);
            let response = self.ask(alone)?;
            if response.fails(alone) {
                return Ok(Finding::new(
                    Cause::Unknown,
                    Some(response.counterexample(alone)),
                ));
            }
        }
        let cause = if cases.len() >= MANY {
            Cause::ManyCases
        } else {
            Cause::OnlyInBatch
        };
        Ok(Finding::new(cause, Some(response.counterexample(cases))))
    }
}

/// Takes a half that fails, the first if both do, until neither does.
pub fn halve(mut cases: &[Case], fails: impl Fn(&[Case]) -> Result<bool>) -> Result<&[Case]> {
    while cases.len() > 1 {
        let (first, second) = cases.split_at(cases.len() / 2);
        if fails(first)? {
            cases = first;
        } else if fails(second)? {
            cases = second;
        } else {
            break;
        }
    }
    Ok(cases)
}

/// Narrows a batch that fails although its first half does not, by finding how many of its cases it takes.
fn shortest_prefix(cases: &[Case], fails: impl Fn(&[Case]) -> Result<bool>) -> Result<&[Case]> {
    let mut fine = cases.len() / 2;
    let mut failing = cases.len();
    while fine + 1 < failing {
        let middle = (fine + failing) / 2;
        if fails(&cases[..middle])? {
            failing = middle;
        } else {
            fine = middle;
        }
    }
    Ok(&cases[..failing])
}
