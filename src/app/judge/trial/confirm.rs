//! Turns the record of a trial into findings, each with a counterexample that has failed in a run of its own.

use super::{
    dialect::dialect,
    examiner::{Alignment, Examiner, Response},
    narrow::{halve, partition_point},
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
        let mut fails = |rung: usize| {
            let before = runs.len();
            for case in rungs[rung].iter().filter(|case| !question.is_small(case)) {
                runs.extend(Some(self.alone(case, record)?).filter(|it| !it.is_trouble()));
            }
            Ok(runs[before..].iter().any(Response::has_wrong_answer))
        };
        if rungs.is_empty() || !fails(0)? {
            return Ok(());
        }
        let lowest = &rungs[partition_point(1..rungs.len(), fails)? - 1][0];
        let is_kept = |it: &Answer| it.is_wrong || question.compare(&it.case, lowest).is_lt();
        record.answers.retain(is_kept);
        for response in runs {
            record.absorb(response);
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

    /// Lists the likely causes, some perhaps with no case. Output that is no answer at all is set aside, and the question explains the rest.
    fn suspicions(&self, record: &Record) -> Result<Vec<Suspicion>> {
        let question = &self.problem.question;
        let mut all = record.answers.clone();
        // If the program answered one case twice, the wrong answer is kept.
        all.sort_by_key(|answer| !answer.is_wrong);
        all.sort_by(|a, b| question.compare(&a.case, &b.case));
        all.dedup_by(|a, b| a.case == b.case);
        let (answers, others): (Vec<Answer>, Vec<Answer>) =
            all.into_iter().partition(|answer| answer.said.is_answer());
        let is_silent = |other: &&Answer| other.said == Said::NOTHING && !answers.is_empty();
        let (silent, garbled): (Vec<&Answer>, Vec<&Answer>) = others.iter().partition(is_silent);
        let [silent, mut garbled] =
            [silent, garbled].map(|group| Vec::from_iter(group.iter().map(|it| it.case.clone())));
        let fails = |case: &Case| {
            Ok(self.problem.allows(case) && self.alone(case, record)?.has_wrong_answer())
        };
        let mut faults = question.diagnose(&answers, &fails, dialect(self.program).fuses())?;
        // A value that has overflowed may be printed as nonsense. The format is not at fault if only large
        // cases get such a reply, an overflow is confirmed, and a still larger case gets a well-formed one.
        let mut overflows = faults
            .iter_mut()
            .filter(|it| it.fault.kind() == FaultKind::Overflow);
        if let Some(overflow) = overflows.next()
            && let Some((first, largest)) = garbled.first().zip(answers.last())
            && question.compare(&largest.case, first).is_gt()
            && !garbled.iter().any(|case| question.is_small(case))
        {
            overflow.cases.append(&mut garbled);
            overflow.cases.sort_by(|a, b| question.compare(a, b));
        }
        let suspicion = |cause, cases, is_hidden| Suspicion {
            cause,
            cases,
            is_hidden,
        };
        let mut suspicions = vec![
            suspicion(Cause::Stops, silent, false),
            suspicion(Cause::NotAnAnswer, garbled, false),
        ];
        for it in faults {
            suspicions.push(suspicion(Cause::Fault(it.fault), it.cases, it.is_hidden));
        }
        Ok(suspicions)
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
