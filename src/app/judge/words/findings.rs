//! Puts a finding or a note into words: what is wrong, and what to do about it.

use super::{
    flaw_name,
    phrases::{Phrasebook, Worded},
    question::{is_mended_by_code, of_fault, place},
};
use crate::app::judge::{
    case::Said,
    finding::{Blame, Cause, Cure, Extent, Finding, Note},
    problem::Problem,
};
use crate::app::render::shell::Suggestion;
use crate::app::runner::{process::RunFailure, program::Files};
use crate::error::quoted;
use crate::text::units::counted;
use itertools::Itertools;
use minijinja::{Value, context, value::Serde};
use serde::Serialize;
use std::sync::LazyLock;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("findings.toml")));

/// Whether pasting the exact function may fix this fault.
pub fn wants_code(problem: &Problem, finding: &Finding) -> bool {
    match &finding.cause {
        Cause::Fault(fault) => is_mended_by_code(fault),
        Cause::RunFailure(_, Extent::Case) => !problem.question.is_small(&finding.input()[0]),
        _ => false,
    }
}

/// The diagnosis of a finding, and the advice. `file` is the name of the source.
pub fn word(problem: &Problem, finding: &Finding, file: &str) -> Worded {
    let mut worded = of_cause(problem, finding, file);
    if let Some((cure, line)) = finding.narrowing {
        let values = context! { line, is_root => cure == Cure::DoubleRoot };
        worded.diagnosis = PHRASES.text("narrowing", values) + &worded.diagnosis;
    }
    worded
}

fn of_cause(problem: &Problem, finding: &Finding, file: &str) -> Worded {
    let cases = finding.input();
    let at = cases.first().map(|case| place(problem, case));
    let answer = |place| quoted(&problem.saying(1, &Said::Word(place)));
    let common = context! {
        case => cases.first().map(ToString::to_string),
        at => at.clone(),
        many => counted(cases.len(), "case"),
        line => finding.lines.first().map(|blame| blame.line),
        answers => Vec::from_iter((0..problem.question.words().len()).map(answer)),
        max_cases => problem.max_cases,
        names => entry_names(problem),
    };
    let say = |key: &str, own: Value| PHRASES.finding(key, context! { ..own, ..common.clone() });
    let plain = |key: &str| say(key, context! {});
    match &finding.cause {
        Cause::Fault(fault) => {
            let is_narrowed = finding.narrowing.is_some();
            of_fault(problem, fault, context! { at, is_narrowed })
        }
        Cause::NotAnAnswer => plain("not-an-answer"),
        Cause::ReturnsNothing(name) => say("returns-nothing", context! { name => name.as_str() }),
        Cause::NoEntry => plain("no-entry"),
        Cause::ExtraOutput => plain("extra-output"),
        Cause::RunTogether => plain("run-together"),
        Cause::Stops => plain("stops"),
        Cause::Unknown => plain("unknown"),
        Cause::OnlyInBatch => plain("only-in-batch"),
        Cause::ManyCases => plain("wrong-on-many"),
        Cause::Unrepeatable => plain("unrepeatable"),
        Cause::OtherFiles(files) => {
            let [instead, wanted] = [files, &problem.files].map(channels);
            say("other-files", context! { instead, wanted })
        }
        Cause::Misreads(other) => {
            let described = |layout| PHRASES.text(&name_of(layout), context! {});
            let [instead, wanted] = [*other, problem.layout].map(described);
            say("misreads", context! { instead, wanted })
        }
        Cause::RunFailure(how, extent) => {
            let values =
                context! { did => how.to_string(), everywhere => *extent == Extent::Everywhere };
            say(of_run_failure(*how, *extent), values)
        }
        Cause::Cured(Cure::TypesetSign) => {
            let sign = finding.lines.iter().find_map(replaced_sign);
            say("typeset-sign", context! { sign })
        }
        Cause::Cured(Cure::PreStandard) => {
            let quote = |it: &Blame| format!("line {} ({})", it.line, quoted(it.code.trim()));
            let lines = Vec::from_iter(finding.lines.iter().map(quote));
            say("pre-standard", context! { lines })
        }
        Cause::Cured(Cure::PythonTwo) => {
            let judge = Suggestion::phloor("judge").word(&problem.name);
            let command = judge.word("--").word("python2").word(file).to_string();
            // A command gets no driver.
            let command = problem.entry.is_none().then_some(command);
            say("python-two", context! { command })
        }
        Cause::Cured(cure) => plain(&name_of(cure)),
        Cause::NoBuild => unreachable!("the compiler's messages stand in its place"),
    }
}

/// The name that a variant of an enum has in phloor's TOML files.
fn name_of(variant: impl Serialize) -> String {
    Value::from(Serde(variant)).to_string()
}

/// The first character outside ASCII that a fix takes out of a line.
fn replaced_sign(blame: &Blame) -> Option<String> {
    let new = blame.replacement.as_ref()?;
    let mut signs = blame.code.chars().filter(|sign| !sign.is_ascii());
    let sign = signs.find(|sign| !new.contains(*sign))?;
    Some(format!("`{sign}` (U+{:04X})", u32::from(sign)))
}

fn entry_names(problem: &Problem) -> String {
    let names = problem.entry.iter().flat_map(|entry| &entry.names);
    names.map(|name| quoted(name)).join(" or ")
}

fn channels(files: &Files) -> String {
    let [input, output] = [&files.input, &files.output].map(|name| name.as_deref().map(quoted));
    PHRASES.text("channels", context! { input, output })
}

fn of_run_failure(what: RunFailure, extent: Extent) -> &'static str {
    let floods = what == RunFailure::Output;
    match extent {
        Extent::EndOfInput if what.is_timeout() || floods => "never-ends",
        Extent::EndOfInput => "fails-at-end",
        Extent::Count if what.is_timeout() => "slow-on-many",
        Extent::Count => "fails-on-many",
        _ if what.is_timeout() => "timeout",
        _ if floods => "output",
        _ => "crash",
    }
}

/// A note in words. `is_changed` is whether it is about the fixed source.
pub fn note(problem: &Problem, note: &Note, is_changed: bool) -> String {
    let output = problem.files.output.as_deref().map(quoted);
    let (key, values) = match note {
        Note::UsedFiles => ("used-files", context! { output }),
        Note::SmallStack(bytes) => ("small-stack", context! { kib => bytes / 1024 }),
        Note::SlowFunction(available) => ("slow-function", context! { available }),
        Note::Repeated => ("repeated", context! {}),
        Note::NoEntry => ("no-entry", context! { names => entry_names(problem) }),
        Note::Driven(entry) => ("driven", context! { entry => entry.as_str() }),
        Note::NotDriven(entry) => ("not-driven", context! { entry => entry.as_str() }),
        Note::Sloppy(flaws) => {
            let flaws = Vec::from_iter(flaws.iter().copied().map(flaw_name));
            ("sloppy", context! { flaws })
        }
        Note::NeedsLongDouble(case) => ("long-double", context! { case => case.to_string() }),
    };
    PHRASES.text(key, context! { is_changed, ..values })
}
