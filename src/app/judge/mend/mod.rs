//! Finds a fix by experiment: a copy of the source is rewritten and judged, and what cures it is kept.
//!
//! A `remedy` rewrites every place that it might help, and the `experiment` keeps the lines that
//! change the outcome. The copy is then judged in full, and what it still gets wrong is treated in
//! turn. So a line is blamed, and a cause in the source named, only by what a run has shown.

mod cuts;
mod definitions;
mod experiment;
mod remedy;
mod roots;
mod rule;
mod tidy;

use super::{
    case::{Case, Cases, QUICK, distinct, spread},
    draft::Draft,
    entry::Driver,
    finding::{Blame, Cause, Cure, Finding},
    question::Fault,
    trial::{Judgement, Trial},
};
use crate::app::runner::program::Program;
use crate::error::Result;
use crate::language::Language;
use experiment::{Experiment, Success};
use itertools::Itertools;
use remedy::Symptom;
use std::{
    iter::{repeat, zip},
    mem,
};

/// How many copies are made at most: with a compiler, and without.
const COMPILED_COPIES: usize = 20;
const SCRIPT_COPIES: usize = 40;
/// How many copies are judged in full at most.
const ROUNDS: usize = 4;
/// Java is slow to start, so where a run takes one case its copy gets only so many more than were wrong.
const JAVA_CASES: usize = 48;
const MOST_SUSPECTS: usize = 8;

/// Searches for a fix. Each finding gets its lines, and those that show only once others are fixed are added.
pub fn mend(
    trial: &Trial,
    program: &Program,
    driver: Option<&Driver>,
    source: &Draft,
    judgement: &mut Judgement,
) -> Result<()> {
    let cases = trial.cases();
    let copies = match source.language {
        Language::Python | Language::JavaScript => SCRIPT_COPIES,
        _ => COMPILED_COPIES,
    };
    let mut experiment = Experiment {
        source,
        trial,
        original: program,
        driver,
        copies,
        is_least: true,
        rejected: Vec::new(),
    };
    let seen: Vec<_> = judgement.findings.iter().map(likeness).collect();
    let mut open = mem::take(&mut judgement.findings);
    let mut mended: Vec<(Finding, Vec<usize>)> = Vec::new();
    let mut draft = source.clone();
    let mut is_widened = false;
    experiment.find_narrowing(source, &mut open)?;
    for _ in 0..ROUNDS {
        let Some(success) = experiment.treat(&draft, &open)? else {
            break;
        };
        let is_slow =
            source.language == Language::Java && trial.batch_size() == 1 && !trial.thorough;
        let fewer = is_slow.then(|| thinned(cases, &open));
        let mut after = trial.examine_built(&success.program, fewer.as_ref().unwrap_or(cases))?;
        let is_arithmetic = matches!(success.remedy.cure, Cure::Rounding | Cure::Overflow);
        let gross_before = open.iter().positions(is_gross);
        let gross_left = gross_before.filter(|place| !success.cured.contains(place));
        if is_arithmetic
            && after.findings.iter().filter(|it| is_gross(it)).count() > gross_left.count()
        {
            experiment.rejected.push(success.remedy);
            continue;
        }
        let before = mem::replace(&mut open, mem::take(&mut after.findings));
        let places = draft.changes(&success.draft);
        let cure = Some(success.remedy.cure);
        match mended.iter_mut().find(|(other, _)| other.cure == cure) {
            Some((_, earlier)) => earlier.extend(places),
            None => mended.extend(zip(cured(&success, before), repeat(places))),
        }
        for finding in &mut open {
            finding.is_uncovered = !seen.contains(&likeness(finding));
        }
        judgement.notes = mem::take(&mut after.notes);
        is_widened |= success.remedy.shows_roundings;
        draft = success.draft;
        judgement.mend = Some(Box::new(after));
        judgement.is_mend_least = experiment.is_least;
    }
    let (old, new) = (source.lines(), experiment.finished(&draft));
    let blame = |place: usize, is_mended: bool| Blame {
        line: place + 1,
        code: old[place].into(),
        replacement: is_mended.then(|| new[place].clone()),
    };
    // A line that serves two findings is listed under the first.
    let mut unlisted = Vec::from_iter((0..old.len()).filter(|&place| old[place] != new[place]));
    for (mut finding, places) in mended {
        let own = unlisted.extract_if(.., |place| places.contains(place));
        finding.lines = own.map(|place| blame(place, true)).collect();
        judgement.findings.push(finding);
    }
    // The lines that were only tidied come after those that were at fault.
    let is_fixed = |finding: &&mut Finding| !finding.lines.is_empty();
    if let Some(finding) = judgement.findings.iter_mut().rfind(is_fixed) {
        let tidied = unlisted.into_iter().map(|place| blame(place, true));
        finding.lines.extend(tidied);
    }
    judgement.findings.extend(open);
    let wants_suspects = |finding: &&mut Finding| match finding.cure {
        Some(cure) => is_widened && cure == Cure::Rounding,
        None => finding.fault_kind().is_some() && may_be_rounding(finding),
    };
    if let Some(finding) = judgement.findings.iter_mut().rfind(wants_suspects) {
        let mut places = roots::suspects(&draft, &trial.problem.question.slopes());
        places.extend(cuts::after_loops(&draft, program));
        places.retain(|&place| finding.lines.iter().all(|blame| blame.line != place + 1));
        let shown = places.into_iter().sorted().dedup().take(MOST_SUSPECTS);
        finding.lines.extend(shown.map(|place| blame(place, false)));
    }
    Ok(())
}

/// The cases that were wrong, and a few of the others.
fn thinned(cases: &Cases, findings: &[Finding]) -> Cases {
    let quick = &cases.all[..cases.all.len().min(QUICK)];
    let few = spread(quick, JAVA_CASES);
    let wrong = findings.iter().flat_map(|finding| &finding.cases);
    let all = distinct(few.iter().chain(wrong));
    Cases {
        small: cases.small.min(JAVA_CASES / 3),
        all,
        ..cases.clone()
    }
}

/// What a finding of a copy shares with the same finding of the source.
fn likeness(finding: &Finding) -> (Option<Symptom>, Vec<Case>) {
    (Symptom::of(finding), finding.input().to_vec())
}

fn may_be_rounding(finding: &Finding) -> bool {
    matches!(
        Symptom::of(finding),
        Some(Symptom::Rounding | Symptom::Unexplained)
    )
}

/// Whether no rounding or overflow accounts for a fault. A change of arithmetic must not add such a one.
fn is_gross(finding: &Finding) -> bool {
    !may_be_rounding(finding) && Symptom::of(finding) != Some(Symptom::Overflow)
}

/// What one change cures is one fault, shown by its smallest input. If it has cured a rounding error and
/// something else, each is shown.
fn cured(success: &Success, findings: Vec<Finding>) -> Vec<Finding> {
    let remedy = success.remedy;
    let is_rounding_error = |finding: &Finding| match (Symptom::of(finding), &finding.cause) {
        (Some(Symptom::Rounding), _) => remedy.mends_rounding(),
        // What else went wrong past the width of a type was the same rounding error.
        (Some(Symptom::Unexplained), _) | (_, Cause::Fault(Fault::Width(_))) => {
            remedy.cure == Cure::Rounding
        }
        _ => false,
    };
    let all = findings.into_iter().enumerate();
    let cured = all.filter_map(|(place, it)| success.cured.contains(&place).then_some(it));
    let mut shown = Vec::from_iter(cured.unique_by(is_rounding_error));
    for finding in &mut shown {
        if remedy.explains(finding) {
            finding.cause = Cause::Cured(remedy.cure);
        }
        finding.cure = Some(remedy.cure);
    }
    shown
}
