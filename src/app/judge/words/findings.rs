//! Puts a finding or a note into words: what is wrong, and what to do about it.

use super::{
    flaw_name,
    phrases::{Phrasebook, Worded},
    question::{is_mended_by_code, of_fault, place},
};
use crate::app::judge::{
    case::Said,
    finding::{Cause, Cure, Extent, Finding, Note},
    problem::{Layout, Problem},
};
use crate::app::render::shell::Suggestion;
use crate::app::runner::{process::RunFailure, program::Files};
use crate::error::quoted;
use crate::text::units::counted;
use minijinja::{Value, context};
use std::sync::LazyLock;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("findings.toml")));

/// Whether pasting the exact function may fix this fault.
pub fn wants_code(problem: &Problem, finding: &Finding) -> bool {
    match (&finding.cause, &finding.counterexample) {
        (Cause::Fault(fault), _) => is_mended_by_code(fault),
        (Cause::RunFailure(_, place), Some(example)) => {
            *place == Extent::Case && !problem.question.is_small(&example.cases[0])
        }
        _ => false,
    }
}

/// The diagnosis of a finding, and the advice. `file` is the name of the source.
pub fn word(problem: &Problem, finding: &Finding, file: &str) -> Worded {
    let mut worded = of_cause(problem, finding, file);
    if let Some((cure, line)) = finding.narrowing {
        let values = context! { line, is_root => cure == Cure::DoubleRoot };
        worded
            .diagnosis
            .insert_str(0, &PHRASES.text("narrowing", values));
    }
    worded
}

fn of_cause(problem: &Problem, finding: &Finding, file: &str) -> Worded {
    let cases = finding
        .counterexample
        .as_ref()
        .map_or(&[][..], |example| &example.cases);
    let at = cases.first().map(|case| place(problem, case));
    let plain = |key: &'static str| (key, context! {});
    let (key, values) = match &finding.cause {
        Cause::Fault(fault) => {
            let is_narrowed = finding.narrowing.is_some();
            return of_fault(problem, fault, context! { at, is_narrowed });
        }
        Cause::NotAnAnswer => plain("not-an-answer"),
        Cause::ReturnsNothing(name) => ("returns-nothing", context! { name => name.as_str() }),
        Cause::NoEntry => ("no-entry", context! { names => entry_names(problem) }),
        Cause::ExtraOutput => plain("extra-output"),
        Cause::RunTogether => plain("run-together"),
        Cause::Stops => plain("stops"),
        Cause::Unknown => plain("unknown"),
        Cause::OnlyInBatch => plain("only-in-batch"),
        Cause::ManyCases => plain("wrong-on-many"),
        Cause::Unrepeatable => plain("unrepeatable"),
        Cause::OtherFiles(files) => (
            "other-files",
            context! { instead => channels(files), wanted => channels(&problem.files) },
        ),
        Cause::Misreads(other) => (
            "misreads",
            context! { instead => layout(*other), wanted => layout(problem.layout) },
        ),
        Cause::RunFailure(run_failure, place) => of_run_failure(*run_failure, *place),
        Cause::Cured(Cure::NoBreakSpace) => plain("no-break-space"),
        Cause::Cured(Cure::TypesetSign) => {
            let changed = finding.lines.iter().flat_map(|blame| {
                let is_gone = |sign: &char| {
                    blame
                        .replacement
                        .as_ref()
                        .is_some_and(|new| !new.contains(*sign))
                };
                blame
                    .code
                    .chars()
                    .filter(move |sign| !sign.is_ascii() && is_gone(sign))
            });
            let sign = changed
                .map(|sign| format!("`{sign}` (U+{:04X})", u32::from(sign)))
                .next();
            ("typeset-sign", context! { sign })
        }
        Cause::Cured(Cure::Gets) => plain("gets"),
        Cause::Cured(Cure::PreStandard) => {
            let lines = finding
                .lines
                .iter()
                .map(|it| format!("line {} ({})", it.line, quoted(it.code.trim())));
            ("pre-standard", context! { lines => Vec::from_iter(lines) })
        }
        Cause::Cured(Cure::MissingReturn) => plain("missing-return"),
        Cause::Cured(Cure::WindowsType) => plain("windows-type"),
        Cause::Cured(Cure::WindowsFormat) => plain("windows-format"),
        Cause::Cured(Cure::FloatLiteral) => plain("float-literal"),
        Cause::Cured(Cure::TrueDivision) => plain("true-division"),
        Cause::Cured(Cure::Overflow) => plain("line-overflows"),
        Cause::Cured(Cure::Rounding) => plain("line-rounds"),
        Cause::Cured(Cure::PythonTwo) => {
            let judge = Suggestion::phloor("judge").word(&problem.name);
            let command = judge.word("--").word("python2").word(file).to_string();
            // A command gets no driver.
            (
                "python-two",
                context! { command => problem.entry.is_none().then_some(command) },
            )
        }
        Cause::NoBuild
        | Cause::Cured(
            Cure::Files
            | Cure::Remainder
            | Cure::EndOfInput
            | Cure::DoubleRoot
            | Cure::DoubleLiteral,
        ) => {
            unreachable!("a trial gives these causes to no finding")
        }
    };
    let answers: Vec<String> = (0..problem.question.words().len())
        .map(|place| quoted(&problem.saying(1, &Said::Word(place))))
        .collect();
    let values = context! {
        case => cases.first().map(ToString::to_string),
        at,
        many => counted(cases.len(), "case"),
        line => finding.lines.first().map(|blame| blame.line),
        answers,
        max_cases => problem.max_cases,
        ..values
    };
    PHRASES.finding(key, values)
}

fn entry_names(problem: &Problem) -> String {
    let names = problem.entry.iter().flat_map(|entry| &entry.names);
    Vec::from_iter(names.map(|name| quoted(name))).join(" or ")
}

fn layout(layout: Layout) -> String {
    let key = match layout {
        Layout::Single => "single",
        Layout::Counted => "counted",
        Layout::UntilEof => "until-eof",
        Layout::Board => "board",
    };
    PHRASES.text(key, context! {})
}

fn channels(files: &Files) -> String {
    let [input, output] = [&files.input, &files.output].map(|name| name.as_deref().map(quoted));
    PHRASES.text("channels", context! { input, output })
}

fn of_run_failure(what: RunFailure, extent: Extent) -> (&'static str, Value) {
    let floods = what == RunFailure::Output;
    let key = match extent {
        Extent::EndOfInput if what.is_timeout() || floods => "never-ends",
        Extent::EndOfInput => "fails-at-end",
        Extent::Count if what.is_timeout() => "slow-on-many",
        Extent::Count => "fails-on-many",
        _ if what.is_timeout() => "timeout",
        _ if floods => "output",
        _ => "crash",
    };
    let everywhere = extent == Extent::Everywhere;
    (key, context! { did => what.to_string(), everywhere })
}

/// A note in words. `is_changed` is whether it is about the fixed source.
pub fn note(problem: &Problem, note: &Note, is_changed: bool) -> String {
    let (key, values) = match note {
        Note::UsedFiles => (
            "used-files",
            context! { output => problem.files.output.as_deref().map(quoted) },
        ),
        Note::SmallStack(bytes) => ("small-stack", context! { kib => bytes / 1024 }),
        Note::SlowFunction(available) => ("slow-function", context! { available }),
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
