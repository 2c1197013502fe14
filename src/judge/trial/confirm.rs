//! From a record to findings, each with a counterexample that has failed in a run of its own.

use super::{
    examiner::{Alignment, Examiner, Response},
    narrow::halve,
    record::Record,
};
use crate::error::Result;
use crate::game::Position;
use crate::judge::{
    diagnosis::{Explained, diagnose, onset},
    finding::{Cause, Counterexample, Finding, Place},
};
use std::slice;

/// How many of a cause's cases are run alone, from the smallest and again from all over.
const CONFIRMATIONS: usize = 8;

impl Examiner<'_> {
    /// Completes the findings of the record.
    pub fn confirm(&self, record: &mut Record) -> Result<()> {
        self.explain_wrong_answers(record)?;
        if !record
            .findings
            .iter()
            .any(|finding| matches!(finding.cause, Cause::Overflow(_)))
        {
            let overflow = self.trace_run_failures(record)?;
            record.findings.extend(overflow);
        }
        if let Some((alignment, batch)) = &record.odd_shape {
            let cases = halve(batch, |cases| Ok(self.ask(cases)?.alignment == *alignment))?;
            let cause = if *alignment == Alignment::RunTogether {
                Cause::RunTogether
            } else {
                Cause::ExtraOutput
            };
            record.findings.push(Finding {
                cause,
                counterexample: Some(self.ask(cases)?.counterexample(cases)),
            });
        }
        Ok(())
    }

    fn explain_wrong_answers(&self, record: &mut Record) -> Result<()> {
        if record.wrong.is_empty() {
            return Ok(());
        }
        let fails = |case: &Position| {
            Ok(self
                .alone(case, record)?
                .first_wrong(slice::from_ref(case))
                .is_some())
        };
        let mut findings = Vec::new();
        let mut unconfirmed = None;
        let explained = diagnose(self.problem, record.answers.clone(), &fails)?;
        let is_swapped = explained
            .iter()
            .any(|explained| matches!(explained.cause, Cause::Swapped));
        for Explained { cause, cases } in explained {
            match self.smallest_confirmed(&cases, record)? {
                Some(counterexample) => findings.push(Finding {
                    cause,
                    counterexample: Some(counterexample),
                }),
                // Swapping the answers hides a wrong floor, which will show once that is mended.
                None if is_swapped
                    && matches!(&cause, Cause::Precision(likeness) if likeness.first_k.is_some()) =>
                {
                    findings.push(Finding {
                        cause,
                        counterexample: None,
                    });
                }
                None => {
                    unconfirmed =
                        unconfirmed.or(cases.iter().find_map(|case| record.wrong.get(case)))
                }
            }
        }
        if findings.is_empty() {
            unconfirmed = record
                .wrong
                .iter()
                .min_by_key(|(case, _)| *case)
                .map(|(_, given)| given);
        }
        if let Some((batch, answer)) = unconfirmed {
            let in_batch = self.narrow_batch(batch)?;
            record.is_unsteady |= in_batch.is_none();
            let got = self.problem.saying(&answer.said);
            let once = Counterexample {
                cases: batch.to_vec(),
                got,
                first_wrong: Some(answer.clone()),
                saved: None,
            };
            findings.push(in_batch.unwrap_or(Finding {
                cause: Cause::Unrepeatable,
                counterexample: Some(once),
            }));
        }
        record.findings.extend(findings);
        Ok(())
    }

    /// A program that does not stop at the end of its input is not waited for.
    fn alone(&self, case: &Position, record: &Record) -> Result<Response> {
        let never_ends = |finding: &Finding| {
            matches!(
                finding.cause,
                Cause::RunFailure {
                    place: Place::EndOfInput,
                    ..
                }
            )
        };
        let cases = slice::from_ref(case);
        if !record.findings.iter().any(never_ends) {
            return self.ask(cases);
        }
        let response = self.probe(cases)?;
        Ok(Response {
            run_failure: None,
            got: response.got.lines().take(1).collect(),
            ..response
        })
    }

    fn smallest_confirmed(
        &self,
        cases: &[Position],
        record: &Record,
    ) -> Result<Option<Counterexample>> {
        let from_all_over = cases
            .iter()
            .skip(CONFIRMATIONS)
            .step_by(cases.len() / CONFIRMATIONS + 1);
        for case in cases.iter().take(CONFIRMATIONS).chain(from_all_over) {
            let response = self.alone(case, record)?;
            let alone = slice::from_ref(case);
            if response.run_failure.is_none() && response.first_wrong(alone).is_some() {
                return Ok(Some(response.counterexample(alone)));
            }
        }
        Ok(None)
    }

    /// The overflow behind a crash or a hang, if there is one.
    fn trace_run_failures(&self, record: &Record) -> Result<Option<Finding>> {
        let breaks = |case: &Position| {
            Ok(self
                .probe(slice::from_ref(case))?
                .fails(slice::from_ref(case)))
        };
        for finding in &record.findings {
            let Cause::RunFailure {
                place: Place::Case | Place::Count,
                ..
            } = finding.cause
            else {
                continue;
            };
            let cases = finding
                .counterexample
                .iter()
                .flat_map(|example| &example.cases);
            let last_k = cases.map(Position::difference).max().unwrap_or_default();
            let Some((cause, first)) = onset::of_run_failure(self.problem, &last_k, &breaks)?
            else {
                continue;
            };
            let response = self.ask(slice::from_ref(&first))?;
            let first = [first];
            if response.fails(&first) {
                return Ok(Some(Finding {
                    cause,
                    counterexample: Some(response.counterexample(&first)),
                }));
            }
        }
        Ok(None)
    }
}
