//! Judges one solution from start to end: it is compiled, tried on the hard cases, and fixed if it fails.

use super::{
    draft::Draft,
    entry::{Driver, is_nothing, reads_input, template},
    finding::{Cause, Counterexample, Finding, Note},
    mend::mend,
    problem::Problem,
    trial::{JudgeVerdict, Judgement, Trial},
};
use crate::app::decode::decoded;
use crate::app::runner::{
    process::{Limits, Run},
    program::Program,
};
use crate::app::source::MOST_BYTES;
use crate::error::{Error, Result};
use crate::threads::joined;
use std::{io::Write, thread};

/// Gives the verdict on a program, with the cause of each fault and a fix where one is found.
pub fn judge(asked: &Trial, mut program: Program) -> Result<Judgement> {
    let source = Draft::of(&program);
    let driver = source
        .as_ref()
        .and_then(|it| Driver::new(asked.problem, it));
    let entry = driver.as_ref().map(|driver| driver.name);
    let is_function = source.as_ref().is_some_and(|source| {
        asked.problem.entry.is_some() && template(source.language).is_some() && !reads_input(source)
    });
    let driver = driver.as_ref().filter(|_| is_function);
    if let Some((driver, source)) = driver.zip(source.as_ref()) {
        program = program.with_text(driver.program(source.clone()))?;
    }
    let problem = driver.map_or(asked.problem, |driver| &driver.problem);
    let trial = Trial { problem, ..*asked };
    let (built, cases) = thread::scope(|scope| {
        let making = scope.spawn(|| asked.cases());
        (program.build(), joined(making))
    });
    let mut judgement = match built? {
        Some(failed) => compile_error(failed),
        None => {
            let limits = Limits::solution(asked.time_limit);
            program.choose_folder(&problem.input(&cases.all[..1]), limits, &problem.files)?;
            trial.examine_built(&program, cases)?
        }
    };
    let has_failed = judgement.verdict != JudgeVerdict::Accepted;
    if let Some(source) = source.filter(|source| has_failed && source.text.len() <= MOST_BYTES) {
        mend(&trial, &program, driver, &source, &mut judgement)?;
    }
    if is_function {
        explain_function(entry, &mut judgement);
    } else if let Some(name) = entry.filter(|_| judgement.fails_sample) {
        judgement.notes.push(Note::NotDriven(name.into()));
    }
    // The compiler's messages say more than a finding could.
    let findings = &mut judgement.findings;
    findings.retain(|finding| !matches!(finding.cause, Cause::NoBuild));
    asked.sort(findings);
    for example in findings.iter_mut().flat_map(|it| &mut it.counterexample) {
        save(asked.problem, example).map_err(Error::io("cannot save the batch"))?;
    }
    Ok(Judgement {
        is_source: program.source().is_some(),
        language: program.language(),
        is_confined: program.is_confined(),
        denied: program.denial.get().filter(|_| has_failed).cloned(),
        ..judgement
    })
}

/// A source that reads no input prints no answer itself, so advice about the format of its output would
/// mislead. `entry` is the name of its function, unless it lacks the one that the problem asks for.
fn explain_function(entry: Option<&str>, judgement: &mut Judgement) {
    let mut is_explained = judgement.verdict == JudgeVerdict::Accepted;
    for finding in &mut judgement.findings {
        if let (Cause::NotAnAnswer, Some(example)) = (&finding.cause, &finding.counterexample) {
            finding.cause = match entry {
                Some(name) if is_nothing(&example.got) => Cause::ReturnsNothing(name.into()),
                None if example.got.is_empty() => Cause::NoEntry,
                _ => continue,
            };
            is_explained = true;
        }
    }
    match entry {
        Some(name) => judgement.notes.push(Note::Driven(name.into())),
        None => judgement
            .notes
            .extend((!is_explained).then_some(Note::NoEntry)),
    }
}

/// An input of several cases goes into a file that outlasts the trial.
fn save(problem: &Problem, example: &mut Counterexample) -> std::io::Result<()> {
    if example.cases.len() > 1 {
        let mut builder = tempfile::Builder::new();
        let mut file = builder.prefix("phloor-batch-").suffix(".in").tempfile()?;
        file.write_all(problem.input(&example.cases).as_bytes())?;
        example.saved = Some(file.keep()?.1);
    }
    Ok(())
}

fn compile_error(failed: Run) -> Judgement {
    let messages = decoded(&failed.output) + &failed.stderr;
    Judgement {
        verdict: JudgeVerdict::CompileError,
        findings: vec![Finding::new(Cause::NoBuild, None)],
        run_failure: failed.run_failure.map(|how| (how, messages)),
        ..Judgement::default()
    }
}
