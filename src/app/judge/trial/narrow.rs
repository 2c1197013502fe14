//! Narrows a run that failed as a whole: to one case, to the end of the input, or to a number of cases.

use super::examiner::{Batch, Examiner, Response};
use crate::app::judge::{
    case::{Case, Said},
    finding::{Cause, Extent, Finding},
    problem::Layout,
};
use crate::app::runner::process::RunFailure;
use crate::error::Result;
use std::ops::Range;

/// With fewer cases than this, it is not their number that matters.
const MANY: usize = 20;

/// The run on an input that fails in the same way as a larger one.
pub struct Narrowed {
    pub extent: Extent,
    pub response: Response,
    /// Whether many other cases are likely to fail as it does, so that going round it is of no use.
    pub is_general: bool,
}

impl Narrowed {
    fn new(extent: Extent, response: Response) -> Narrowed {
        Narrowed {
            extent,
            response,
            is_general: extent != Extent::Case,
        }
    }
}

impl Examiner<'_> {
    /// Finds the smallest part of a batch on which the program still crashes, stalls or answers wrongly.
    pub fn narrow(&self, mut response: Response) -> Result<Narrowed> {
        let question = &self.problem.question;
        if let Some(case) = response.slow_call.take() {
            let is_general = !question.is_small(&case);
            let alone = Response {
                cases: [case].into(),
                said: vec![Said::NOTHING],
                is_wrong: vec![true],
                got: String::new(),
                ..response
            };
            return Ok(Narrowed {
                is_general,
                ..Narrowed::new(Extent::Case, alone)
            });
        }
        let (batch, is_slow) = (response.cases.clone(), response.is_slow());
        if response.run_failure.is_some()
            && let Some(mut at_end) = self.fails_at_end(&batch[..1])?
        {
            at_end.run_failure = response.run_failure;
            return Ok(Narrowed::new(Extent::EndOfInput, at_end));
        } else if batch.len() == 1 {
            return Ok(Narrowed::new(Extent::Case, response));
        }
        let run = if is_slow { Self::probe } else { Self::ask };
        let fails = |cases: &[Case]| Ok(run(self, Batch::from(cases))?.is_trouble());
        let part = halve(&batch, fails)?;
        if part.len() == 1
            && let Some(alone) = self.failure(part)?
        {
            return Ok(Narrowed::new(Extent::Case, alone));
        }
        if is_slow {
            let largest = batch.iter().max_by(|a, b| question.compare(a, b));
            let alone = self.ask(Vec::from_iter(largest.cloned()))?;
            if alone.run_failure.is_some() {
                return Ok(Narrowed {
                    is_general: true,
                    ..Narrowed::new(Extent::Case, alone)
                });
            }
        } else {
            let again = self.ask(shortest_prefix(part, fails)?)?;
            if again.is_trouble() {
                response = again;
            }
        }
        Ok(Narrowed::new(Extent::Count, response))
    }

    /// A run on the one case, if that goes wrong only once the case has been answered or the input has ended.
    fn fails_at_end(&self, one: &[Case]) -> Result<Option<Response>> {
        let response = self.probe(one)?;
        let is_at_end = match response.run_failure {
            None => false,
            Some(_) if response.said.first().is_some_and(Said::is_answer) => true,
            // Its answer may be lost in a buffer.
            Some(RunFailure::Cpu(_)) if self.problem.layout == Layout::UntilEof => {
                self.waits_after(one)? && self.probe([])?.run_failure.is_some()
            }
            Some(_) => false,
        };
        Ok(is_at_end.then_some(response))
    }

    /// Finds the shortest failing part of a batch that got a wrong answer, though its cases are right alone.
    pub fn narrow_batch(&self, batch: &[Case]) -> Result<Option<Finding>> {
        let fails = |cases: &[Case]| Ok(self.ask(cases)?.fails());
        if batch.len() == 1 || !fails(batch)? {
            return Ok(None);
        }
        let shortest = self.failure(shortest_prefix(halve(batch, fails)?, fails)?)?;
        shortest.map(|it| self.batch_finding(&it)).transpose()
    }

    /// The finding for a batch that fails. The batch is blamed only if its cases are right alone: all of a few, or some of many.
    pub fn batch_finding(&self, response: &Response) -> Result<Finding> {
        let count = response.cases.len();
        let wrong = response.first_wrong().map(|answer| answer.case);
        let others = response.cases.iter().rev().step_by(count.div_ceil(MANY));
        for case in wrong.iter().chain(others) {
            if let Some(alone) = self.failure([case.clone()])? {
                return Ok(alone.finding(Cause::Unknown));
            }
        }
        Ok(response.finding(match count {
            MANY.. => Cause::ManyCases,
            _ => Cause::OnlyInBatch,
        }))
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
    let lengths = cases.len() / 2 + 1..cases.len();
    Ok(&cases[..partition_point(lengths, |length| Ok(!fails(&cases[..length])?))?])
}

/// Finds by bisection the first number of a range that fails a test, or else the range's end.
pub fn partition_point(
    mut range: Range<usize>,
    mut test: impl FnMut(usize) -> Result<bool>,
) -> Result<usize> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if test(middle)? {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    Ok(range.end)
}
