//! Tries remedies on copies of a source, and keeps the least set of lines that cures a finding.

use super::{
    remedy::{CATALOGUE, Remedy, Symptom, placeholders},
    tidy::tidied,
};
use crate::app::judge::{
    case::{Case, Said, spread},
    draft::Draft,
    entry::Driver,
    finding::{Cure, Finding},
    trial::{Trial, examiner::Examiner},
};
use crate::app::runner::program::Program;
use crate::error::Result;
use crate::threads::map_until;
use std::ptr;

/// A copy is tried on so many of a finding's cases, and on fewer if each takes a run of its own.
const WITNESSES: usize = 200;
const LONE_WITNESSES: usize = 4;

/// The search for a fix of one source.
pub struct Experiment<'a> {
    pub source: &'a Draft,
    pub trial: &'a Trial<'a>,
    pub original: &'a Program<'a>,
    /// The driver that each copy gets, if the source is a function.
    pub driver: Option<&'a Driver<'a>>,
    /// How many more copies may be made.
    pub copies: usize,
    /// Whether the copies have sufficed to try leaving out each line.
    pub is_least: bool,
    /// The remedies that have cured a finding but brought a worse one.
    pub rejected: Vec<&'static Remedy>,
}

/// A rewritten copy that no longer has some of the findings.
pub struct Success<'a> {
    pub remedy: &'static Remedy,
    pub draft: Draft,
    pub program: Program<'a>,
    /// The indexes of those findings.
    pub cured: Vec<usize>,
}

impl<'a> Experiment<'a> {
    /// The first remedy that cures any of the findings, on as few lines as do as well as all of them.
    pub fn treat(&mut self, draft: &Draft, findings: &[Finding]) -> Result<Option<Success<'a>>> {
        let is_rejected = |remedy| self.rejected.iter().any(|other| ptr::eq(*other, remedy));
        let is_open = |remedy: &&Remedy| !remedy.cure.only_explains() && !is_rejected(*remedy);
        let remedies = CATALOGUE.remedy.iter().filter(is_open).collect();
        self.first_success(remedies, draft, findings)
    }

    /// Marks the findings whose counterexample is answered correctly once one value, which the source
    /// computes in `double` by mistake, is computed in `long double`.
    pub fn find_narrowing(&mut self, draft: &Draft, findings: &mut [Finding]) -> Result<()> {
        let remedies = CATALOGUE.remedy.iter().filter(|it| it.cure.only_explains());
        if let Some(success) = self.first_success(remedies.collect(), draft, findings)? {
            let line = draft.changes(&success.draft)[0] + 1;
            for place in success.cured {
                findings[place].narrowing = Some((success.remedy.cure, line));
            }
        }
        Ok(())
    }

    /// The finished text of each line of a draft.
    pub fn finished(&self, draft: &Draft) -> Vec<String> {
        let filled = placeholders(self.trial.problem, draft.language);
        tidied(self.source, draft, &filled)
    }

    fn first_success(
        &mut self,
        remedies: Vec<&'static Remedy>,
        draft: &Draft,
        findings: &[Finding],
    ) -> Result<Option<Success<'a>>> {
        let mut attempts: Vec<(&Remedy, Draft)> = Vec::new();
        for remedy in remedies {
            if findings.iter().any(|finding| remedy.treats(finding)) {
                let copy = remedy.apply(draft, self.trial.problem, self.original)?;
                if copy != *draft && attempts.iter().all(|(_, other)| *other != copy) {
                    attempts.push((remedy, copy));
                }
            }
        }
        attempts.truncate(self.copies);
        let attempt = |(remedy, copy): &(&'static Remedy, Draft)| {
            self.attempt(remedy, copy.clone(), findings)
        };
        let mut results = map_until(&attempts, self.trial.threads, attempt, Option::is_some)?;
        self.copies -= results.len();
        let success = results.pop().flatten();
        success
            .map(|success| self.pare(draft, success, findings))
            .transpose()
    }

    fn attempt(
        &self,
        remedy: &'static Remedy,
        draft: Draft,
        findings: &[Finding],
    ) -> Result<Option<Success<'a>>> {
        let mut text = self.finished(&draft).join("\n");
        if let Some(driver) = self.driver {
            text = driver.program(Draft::new(&text, draft.language));
        }
        let program = self.original.with_text(text)?;
        if program.compile()?.is_some() {
            return Ok(None);
        }
        let examiner = self.trial.examiner(&program);
        let mut cured = Vec::new();
        for (place, finding) in findings.iter().enumerate() {
            let is_beside =
                remedy.mends_rounding() && Symptom::of(finding) == Some(Symptom::Rounding);
            if (remedy.treats(finding) || is_beside) && self.is_cured(&examiner, remedy, finding)? {
                cured.push(place);
            }
        }
        let has_worked = cured.iter().any(|&place| remedy.treats(&findings[place]));
        Ok(has_worked.then_some(Success {
            remedy,
            draft,
            program,
            cured,
        }))
    }

    /// Whether a copy is rid of a finding. A remedy for rounding must be right on all the cases that were
    /// wrong. Other remedies may leave a rounding error to be found.
    fn is_cured(&self, copy: &Examiner, remedy: &Remedy, finding: &Finding) -> Result<bool> {
        let (input, symptom) = (finding.input(), Symptom::of(finding));
        if symptom == Some(Symptom::NoBuild) {
            return Ok(true);
        } else if symptom == Some(Symptom::NoRun) {
            let mut cases = copy.cases.all.chunks(1);
            let ordinary = cases.find(|it| copy.problem.question.is_ordinary(&it[0]));
            let response = copy.ask(ordinary.unwrap_or(input))?;
            return Ok(!response.is_trouble() || response.said.iter().any(Said::is_answer));
        } else if remedy.cure == Cure::EndOfInput {
            return Ok(!copy.ask(input)?.is_trouble());
        }
        let count = match remedy.cure {
            _ if remedy.mends_rounding() => finding.cases.len(),
            cure if cure.only_explains() => 0,
            // A rounding error may hide behind an overflow in the larger cases.
            Cure::Overflow => LONE_WITNESSES.max(finding.cases.len() / 10),
            _ => LONE_WITNESSES,
        };
        let witnesses = &finding.cases[..count.min(finding.cases.len())];
        Ok(!copy.ask(input)?.fails() && self.failures(copy.program, witnesses)? == 0)
    }

    /// On how many of a choice of these cases a copy fails.
    fn failures(&self, copy: &Program, cases: &[Case]) -> Result<usize> {
        let copy = self.trial.examiner(copy);
        let size = self.trial.batch_size().min(WITNESSES);
        let mut failures = 0;
        for input in spread(cases, size.max(LONE_WITNESSES)).chunks(size) {
            let response = copy.ask(input)?;
            let right = response.is_wrong.iter().filter(|is_wrong| !**is_wrong);
            failures += input.len() - right.filter(|_| !response.is_trouble()).count();
        }
        Ok(failures)
    }

    /// Leaves out each line in turn, for good if the copy is no worse without it.
    fn pare(
        &mut self,
        given: &Draft,
        mut best: Success<'a>,
        findings: &[Finding],
    ) -> Result<Success<'a>> {
        let mut kept = given.changes(&best.draft);
        // Each such space is an error by itself.
        if kept.len() == 1 || best.remedy.cure == Cure::NoBreakSpace {
            return Ok(best);
        }
        let failing = best.cured.iter().flat_map(|&place| &findings[place].cases);
        let controls = Vec::from_iter(failing.chain(&self.trial.cases().hardest).cloned());
        let least_failures = self.failures(&best.program, &controls)?;
        let mut needed = 0;
        while kept.len() > 1 && needed < kept.len() && self.copies > 0 {
            let without = |&place: &usize| -> Result<Option<Success<'a>>> {
                let mut fewer = kept.clone();
                fewer.remove(place);
                let draft = given.taking(&best.draft, &fewer);
                match self.attempt(best.remedy, draft, findings)? {
                    Some(other) if other.cured == best.cured => {
                        let failures = self.failures(&other.program, &controls)?;
                        Ok((failures <= least_failures).then_some(other))
                    }
                    _ => Ok(None),
                }
            };
            let places: Vec<usize> = (needed..kept.len()).take(self.copies).collect();
            let mut results = map_until(&places, self.trial.threads, without, Option::is_some)?;
            self.copies -= results.len();
            needed += results.len();
            if let Some(smaller) = results.pop().flatten() {
                needed -= 1;
                kept.remove(needed);
                best = smaller;
            }
        }
        self.is_least &= kept.len() == 1 || needed == kept.len();
        Ok(best)
    }
}
