//! A finding or a note in words: what is wrong, and what to do about it.

use super::{
    flaw_name,
    question::{Worded, is_mended_by_code, of_fault, plain, wording},
};
use crate::app::judge::{
    case::{Case, Said},
    finding::{Cause, Cure, Extent, Finding, Note},
    problem::{Layout, Problem},
};
use crate::app::render::shell::Suggestion;
use crate::app::runner::{process::RunFailure, program::Files};
use crate::error::quoted;
use crate::text::units::counted;

/// Whether pasting the exact function may mend this fault.
pub fn wants_code(problem: &Problem, finding: &Finding) -> bool {
    match (&finding.cause, &finding.counterexample) {
        (Cause::Fault(fault), _) => is_mended_by_code(fault),
        (Cause::RunFailure { place, .. }, Some(example)) => {
            *place == Extent::Case && !problem.question.is_small(&example.cases[0])
        }
        _ => false,
    }
}

/// `file` is the name of the source.
pub fn word(problem: &Problem, finding: &Finding, file: &str) -> Worded {
    let cases = finding
        .counterexample
        .as_ref()
        .map_or(&[][..], |example| &example.cases);
    let case = cases.first().cloned().unwrap_or_default();
    let line = format!("`{case}`");
    let words = (0..problem.question.words().len())
        .map(|place| quoted(&problem.saying(1, &Said::Word(place))));
    let answers = words
        .reduce(|first, next| format!("{first} or {next}"))
        .unwrap_or("the integer in plain digits".into());
    let print_exactly =
        format!("print exactly {answers}, one line for each case, and nothing else");
    match &finding.cause {
        Cause::NotAnAnswer => plain(
            "format",
            "prints something that is not an answer: format, not precision",
            print_exactly,
        ),
        Cause::ExtraOutput => plain(
            "format",
            "prints more than the answers: format, not precision",
            print_exactly,
        ),
        Cause::RunTogether => plain(
            "format",
            "prints several answers on one line: format, not precision",
            "print one answer a line",
        ),
        Cause::Stops => plain(
            "stops-early",
            format!("it stops at {line}, which is a legal case here"),
            "answer every case, and stop only where the input ends",
        ),
        Cause::Fault(fault) => of_fault(problem, fault, &case),
        Cause::Cured(cure) => of_cure(problem, *cure, finding, file),
        Cause::NoBuild => unreachable!("a trial keeps that finding only with its cure"),
        Cause::OtherFiles(files) => plain(
            "files",
            format!("it passes the sample only if it may {}", channels(files)),
            channels(&problem.files),
        ),
        Cause::Misreads(layout) => plain(
            "input",
            format!(
                "it misreads the input: it fails on this one, and is right when it is given {} instead",
                layout_words(*layout)
            ),
            format!("read {}", layout_words(problem.layout)),
        ),
        Cause::Unknown => plain(
            "unexplained",
            format!("wrong on {line}, also alone; no cause was confirmed"),
            "",
        ),
        Cause::OnlyInBatch => plain(
            "batch",
            "wrong only in a batch: each of these cases is right when it is run alone",
            "read every case, print one line for each, and reset all state between cases",
        ),
        Cause::ManyCases => plain(
            "many-cases",
            format!(
                "wrong only in a batch of {} or more, though those that were run alone are right",
                counted(cases.len(), "case")
            ),
            room_for_cases(problem),
        ),
        Cause::Unrepeatable => plain(
            "unrepeatable",
            "wrong once and right on the same input again",
            "look for uninitialised values, randomness or the clock",
        ),
        Cause::RunFailure { run_failure, place } => {
            of_run_failure(problem, *run_failure, *place, cases)
        }
    }
}

fn layout_words(layout: Layout) -> &'static str {
    match layout {
        Layout::Single => "one case",
        Layout::Counted => "T and then T cases",
        Layout::UntilEof => "only the cases, up to the end of the file",
        Layout::Board => "M and N, then T, and then T cases",
    }
}

fn room_for_cases(problem: &Problem) -> String {
    match problem.max_cases {
        Some(most) => format!("make room for {most} cases, or answer each as it is read"),
        None => "answer each case as it is read".into(),
    }
}

fn of_run_failure(problem: &Problem, what: RunFailure, place: Extent, cases: &[Case]) -> Worded {
    let did = what;
    let many = counted(cases.len(), "case");
    let goes_on = what.is_timeout() || what == RunFailure::Output;
    match place {
        Extent::EndOfInput if goes_on => plain(
            "end-of-input",
            format!("it does not stop at the end of the input: it {did}"),
            "stop at the end of the file, when a read fails",
        ),
        Extent::EndOfInput => plain(
            "end-of-input",
            format!("it answers, and fails at the end of the input: it {did}"),
            "stop at the end of the file, when a read fails, and exit with status 0",
        ),
        Extent::Count if what.is_timeout() => plain(
            "many-cases",
            format!("too slow for {many} in one input: it {did}"),
            "spend less on each case or, if the real limit is longer, give it with --time-limit",
        ),
        Extent::Count => plain(
            "many-cases",
            format!("fails on {many} in one input, and not on fewer: it {did}"),
            room_for_cases(problem),
        ),
        Extent::Case | Extent::Everywhere => {
            let (kind, fix) = if what.is_timeout() {
                (
                    "timeout",
                    "if the real limit is longer, give it with --time-limit",
                )
            } else if goes_on {
                ("output", "")
            } else {
                ("crash", "")
            };
            let diagnosis = if place == Extent::Everywhere {
                format!("it fails on every input that was tried: it {did}")
            } else {
                format!(
                    "on the one case `{}` ({}) it {did}",
                    cases[0],
                    wording(problem).place(&cases[0])
                )
            };
            plain(kind, diagnosis, fix)
        }
    }
}

fn channels(files: &Files) -> String {
    let name =
        |file: &Option<String>, standard: &str| file.as_deref().map_or(standard.into(), quoted);
    let input = name(&files.input, "standard input");
    format!(
        "read {input} and write {}",
        name(&files.output, "standard output")
    )
}

fn of_cure(problem: &Problem, cure: Cure, finding: &Finding, file: &str) -> Worded {
    let example = finding.counterexample.as_ref();
    let at = example.map_or(String::new(), |example| {
        wording(problem).place(&example.cases[0])
    });
    let line = finding.lines.first().map_or(0, |blame| blame.line);
    let only_windows = "which works only with Windows compilers";
    match cure {
        Cure::NoBreakSpace => plain(
            "no-break-space",
            format!(
                "line {line} has a no-break or full-width space, as code copied from a blog often does"
            ),
            "replace each with an ordinary space",
        ),
        Cure::WindowsType => plain(
            "portability",
            format!("it uses __int64, {only_windows}"),
            "use long long, with %lld",
        ),
        Cure::WindowsFormat => plain(
            "portability",
            format!("it uses %I64d, {only_windows}"),
            "use %lld",
        ),
        Cure::PythonTwo => {
            let command = Suggestion::phloor("judge")
                .word(&problem.name)
                .word("--")
                .word("python2")
                .word(file);
            plain(
                "python-2",
                "this is Python 2, and it was run as Python 3",
                format!("make the change that is shown, or run it with {command}"),
            )
        }
        Cure::TrueDivision => plain(
            "true-division",
            format!(
                "`/` on line {line} makes a float, which has 53 bits and is printed with a point"
            ),
            "divide integers with `//`",
        ),
        Cure::Overflow => plain(
            "overflow",
            format!("an integer overflow on line {line}, from {at}"),
            "compute the product in a wider type",
        ),
        Cure::Rounding => plain(
            "precision",
            format!("line {line} keeps too few digits, first seen at {at}"),
            "make the change that is shown",
        ),
        Cure::Files | Cure::EndOfInput => unreachable!("these cures leave a cause as it is"),
    }
}

pub fn note(problem: &Problem, note: &Note) -> String {
    match note {
        Note::UsedFiles => format!(
            "It uses file I/O: its answers were read from {}. A judge that wants standard output would see none.",
            quoted(problem.files.output.as_deref().unwrap_or_default())
        ),
        Note::Driven(entry) => format!(
            "The source reads no input, so `{entry}` was called for each case, and what it returned was judged."
        ),
        Note::Sloppy(flaws) => {
            let kinds: Vec<&str> = flaws.iter().map(|flaw| flaw_name(*flaw)).collect();
            format!(
                "A strict judge may reject its output, which has {}.",
                kinds.join("; ")
            )
        }
        Note::NeedsLongDouble(case) => format!(
            "The source uses long double. If it relies on that, it fails where long double is double (MSVC, Apple silicon), as on `{}`.",
            case
        ),
    }
}
