//! Turns the record of a trial into findings, each with a counterexample that has failed in a run of its own.

use super::{
    dialect::dialect,
    examiner::{Alignment, Examiner, Response},
    narrow::halve,
    record::Record,
};
use crate::app::judge::{
    case::{Answer, Case, Said},
    finding::{Cause, Counterexample, Extent, Finding},
    question::FaultKind,
};
use crate::error::Result;

/// How many of a cause's cases are run alone, from the smallest and again from all over.
const CONFIRMATIONS: usize = 8;

/// So many hard cases in a row have both sides of an integer among them.
const RUNG: usize = 4;

/// A cause, and the cases that it gets wrong, before any of them has been run alone.
struct Suspicion {
    cause: Cause,
    cases: Vec<Case>,
    /// Whether another fault hides it, so that it stands without a counterexample.
    is_hidden: bool,
}

impl Examiner<'_> {
    /// A batch hides a wrong answer if an earlier case sets the program right. So the hard cases below
    /// the least wrong one are run alone: the largest first and, if any of those fails, by bisection.
    pub fn look_below(&self, record: &mut Record) -> Result<()> {
        let question = &self.problem.question;
        let wrong = record.wrong.keys().filter(|case| !question.is_small(case));
        let Some(least) = wrong.min_by(|a, b| question.compare(a, b)) else {
            return Ok(());
        };
        let records = &self.cases.records;
        let below = records.partition_point(|case| question.compare(case, least).is_lt());
        let rungs: Vec<&[Case]> = records[..below].rchunks(RUNG).collect();
        let mut runs = Vec::new();
        // The rungs before the one fail, and those from the other on do not.
        let (mut failing, mut fine) = (0, rungs.len());
        while failing < fine {
            let rung = match failing {
                0 => 0,
                _ => (failing + fine) / 2,
            };
            let mut fails = false;
            for case in rungs[rung].iter().filter(|case| !question.is_small(case)) {
                let response = self.alone(case, record)?;
                if !response.is_trouble() {
                    fails |= response.is_wrong[0];
                    runs.push(response);
                }
            }
            if fails {
                failing = rung + 1;
            } else {
                fine = rung;
            }
        }
        if let Some(lowest) = rungs[..failing].last() {
            record.answers.retain(|answer| {
                answer.is_wrong || question.compare(&answer.case, &lowest[0]).is_lt()
            });
            for response in runs {
                record.absorb(response);
            }
        }
        Ok(())
    }

    /// Completes the findings of the record.
    pub fn confirm(&self, record: &mut Record) -> Result<()> {
        self.explain_wrong_answers(record)?;
        let is_overflow = |finding: &Finding| finding.fault_kind() == Some(FaultKind::Overflow);
        if !record.findings.iter().any(is_overflow) {
            let overflow = self.trace_run_failures(record)?;
            record.findings.extend(overflow);
        }
        if let Some((alignment, batch)) = &record.odd_shape {
            let cases = halve(batch, |cases| Ok(self.ask(cases)?.alignment == *alignment))?;
            let cause = match alignment {
                Alignment::RunTogether => Cause::RunTogether,
                _ => Cause::ExtraOutput,
            };
            record.findings.push(self.ask(cases)?.finding(cause));
        }
        Ok(())
    }

    /// Blames every input in place of one case, if no run has ended well and a few more cases fail too.
    pub fn widen_to_every_input(&self, record: &mut Record) -> Result<()> {
        let is_on_case = |finding: &Finding| finding.extent() == Some(Extent::Case);
        let Some(first) = record.findings.iter().position(is_on_case) else {
            return Ok(());
        };
        for case in self.cases.basics.iter().chain(self.cases.varied.first()) {
            if self.probe([case.clone()])?.run_failure.is_none() {
                return Ok(());
            }
        }
        if let Cause::RunFailure(_, extent) = &mut record.findings[first].cause {
            *extent = Extent::Everywhere;
        }
        record.findings.retain(|finding| !is_on_case(finding));
        Ok(())
    }

    /// Lists the likely causes. Output that is no answer at all is set aside, and the question explains the rest.
    fn suspicions(&self, record: &Record) -> Result<Vec<Suspicion>> {
        let question = &self.problem.question;
        let mut all = record.answers.clone();
        // If the program answered one case twice, the wrong answer is kept.
        all.sort_by_key(|answer| !answer.is_wrong);
        all.sort_by(|a, b| question.compare(&a.case, &b.case));
        all.dedup_by(|a, b| a.case == b.case);
        let (answers, others): (Vec<Answer>, Vec<Answer>) =
            all.into_iter().partition(|answer| answer.said.is_answer());
        let (silent, garbled): (Vec<Answer>, Vec<Answer>) = others
            .into_iter()
            .partition(|other| other.said == Said::NOTHING && !answers.is_empty());
        let mut suspicions = Vec::new();
        for (cause, group) in [(Cause::Stops, silent), (Cause::NotAnAnswer, garbled)] {
            let cases: Vec<Case> = group.into_iter().map(|answer| answer.case).collect();
            if !cases.is_empty() {
                suspicions.push(Suspicion {
                    cause,
                    cases,
                    is_hidden: false,
                });
            }
        }
        let fails = |case: &Case| {
            Ok(self.problem.allows(case) && self.alone(case, record)?.has_wrong_answer())
        };
        for explained in question.diagnose(&answers, &fails, dialect(self.program).fuses())? {
            suspicions.push(Suspicion {
                cause: Cause::Fault(explained.fault),
                cases: explained.cases,
                is_hidden: explained.is_hidden,
            });
        }
        self.blame_overflow_for_garbled(&mut suspicions, &answers);
        Ok(suspicions)
    }

    /// A value that has overflowed may be printed as nonsense. The format is not at fault if only large
    /// cases get such a reply, an overflow is confirmed, and a still larger case gets a well-formed one.
    fn blame_overflow_for_garbled(&self, suspicions: &mut Vec<Suspicion>, answers: &[Answer]) {
        let question = &self.problem.question;
        let is_overflow = |suspicion: &Suspicion| matches!(&suspicion.cause, Cause::Fault(fault) if fault.kind() == FaultKind::Overflow);
        let is_consequence = |Suspicion { cause, cases, .. }: &Suspicion| {
            let is_larger = |answer: &Answer| question.compare(&answer.case, &cases[0]).is_gt();
            matches!(cause, Cause::NotAnAnswer)
                && !cases.iter().any(|case| question.is_small(case))
                && answers.last().is_some_and(is_larger)
        };
        if let Some(overflow) = suspicions.iter().position(is_overflow)
            && let Some(garbled) = suspicions.iter().position(is_consequence)
        {
            let both = [overflow, garbled].map(|place| suspicions[place].cases.clone());
            suspicions[overflow].cases = self.problem.sorted(both.concat());
            suspicions.remove(garbled);
        }
    }

    fn explain_wrong_answers(&self, record: &mut Record) -> Result<()> {
        if record.wrong.is_empty() {
            return Ok(());
        }
        let mut findings = Vec::new();
        let mut unconfirmed = None;
        for suspicion in self.suspicions(record)? {
            let cases = suspicion.cases;
            if let Some(response) = self.smallest_confirmed(&cases, record)? {
                let finding = response.finding(suspicion.cause);
                findings.push(Finding { cases, ..finding });
            } else if suspicion.is_hidden {
                findings.push(Finding::new(suspicion.cause, None));
            } else if unconfirmed.is_none() {
                unconfirmed = cases.iter().find_map(|case| record.wrong.get(case));
            }
        }
        if findings.is_empty() {
            let least = self.problem.sorted(record.wrong.keys())[0];
            unconfirmed = record.wrong.get(least);
        }
        if let Some((batch, answer)) = unconfirmed {
            let in_batch = self.narrow_batch(batch)?;
            record.is_unsteady |= in_batch.is_none();
            let once = Counterexample {
                cases: batch.to_vec(),
                got: self.problem.saying(1, &answer.said),
                first_wrong: Some(answer.clone()),
                saved: None,
            };
            findings.push(in_batch.unwrap_or(Finding::new(Cause::Unrepeatable, Some(once))));
        }
        record.findings.extend(findings);
        Ok(())
    }

    /// Runs one case alone, without waiting for a program that is known not to stop at the end of its input.
    fn alone(&self, case: &Case, record: &Record) -> Result<Response> {
        let never_ends = |finding: &Finding| finding.extent() == Some(Extent::EndOfInput);
        if !record.findings.iter().any(never_ends) {
            return self.ask([case.clone()]);
        }
        let mut response = self.probe([case.clone()])?;
        response.run_failure = None;
        response.got = response.got.lines().take(1).collect();
        Ok(response)
    }

    /// The run on the first of a choice of these cases that gets a wrong answer alone.
    fn smallest_confirmed(&self, cases: &[Case], record: &Record) -> Result<Option<Response>> {
        let (first, rest) = cases.split_at(cases.len().min(CONFIRMATIONS));
        let from_all_over = rest.iter().step_by(cases.len() / CONFIRMATIONS + 1);
        for case in first.iter().chain(from_all_over) {
            let response = self.alone(case, record)?;
            if response.run_failure.is_none() && response.has_wrong_answer() {
                return Ok(Some(response));
            }
        }
        Ok(None)
    }

    /// The overflow behind a crash or a hang, if there is one.
    fn trace_run_failures(&self, record: &Record) -> Result<Option<Finding>> {
        let question = &self.problem.question;
        let breaks =
            |case: &Case| Ok(self.problem.allows(case) && self.probe([case.clone()])?.fails());
        for finding in &record.findings {
            if let Some(Extent::Case | Extent::Count) = finding.extent()
                && let Some((fault, first)) = question.trace_failure(finding.input(), &breaks)?
                && let Some(response) = self.failure([first])?
            {
                return Ok(Some(response.finding(Cause::Fault(fault))));
            }
        }
        Ok(None)
    }
}
