//! What a source says about a failure. A hint never decides a verdict.

use super::examiner::Examiner;
use crate::app::judge::{
    case::{Case, Said},
    finding::{Cause, Finding, Hint, Note, Place},
    problem::Problem,
    question::FaultKind,
};
use crate::app::runner::{process::RunFailure, source::SourceFile};
use crate::error::Result;
use crate::language::Language;

/// The calls that open a file, in lower case. The name is the first text in quotes after one.
const OPENERS: [&str; 8] = [
    "open(",
    "stream ",
    "stream(",
    "assign(",
    "file(",
    "filereader(",
    "filewriter(",
    "filesync(",
];
const FILE_ENDINGS: [&str; 4] = [".in", ".out", ".txt", ".ans"];

pub fn of_compile_error(source: &SourceFile, messages: &str) -> Vec<Hint> {
    let has_odd_space = |line: &str| {
        line.split("//")
            .next()
            .is_some_and(|code| code.contains(['\u{a0}', '\u{3000}']))
    };
    let odd_space = source
        .text
        .lines()
        .position(has_odd_space)
        .map(|place| Hint::NoBreakSpace(place + 1));
    let windows_type = (source.language.is_c_family() && messages.contains("__int64"))
        .then_some(Hint::WindowsType);
    // Python itself says so of a `print` statement.
    let is_python_two =
        source.language == Language::Python && messages.contains("Missing parentheses in call to");
    odd_space
        .into_iter()
        .chain(windows_type)
        .chain(is_python_two.then(|| Hint::PythonTwo(source.name())))
        .collect()
}

/// What Python 2 has under these names.
const PYTHON_TWO_NAMES: &str =
    "raw_input = input; input = lambda *_: eval(raw_input()); xrange = range; long = int\n";

/// Blames Python 2 for a crash that goes away once its names are supplied.
pub fn python_two(
    examiner: &Examiner,
    findings: &mut [Finding],
    run_failure: Option<&(RunFailure, String)>,
) -> Result<()> {
    let is_telling = |(_, errors): &(RunFailure, String)| {
        ["NameError", "TypeError", "ValueError"]
            .iter()
            .any(|name| errors.contains(name))
    };
    let source = examiner
        .program
        .source
        .as_ref()
        .filter(|source| source.language == Language::Python);
    let crash = findings.iter_mut().find(|finding| {
        matches!(
            finding.cause,
            Cause::RunFailure {
                place: Place::Everywhere,
                ..
            }
        )
    });
    let (Some(source), Some(crash), true) = (source, crash, run_failure.is_some_and(is_telling))
    else {
        return Ok(());
    };
    let cases = crash
        .counterexample
        .as_ref()
        .map_or(&[][..], |example| &example.cases);
    if let Some(edited) = examiner.program.edited(
        examiner.runner,
        format!("{PYTHON_TWO_NAMES}{}", source.text),
    )? {
        let response = examiner.with(examiner.problem, &edited).ask(cases)?;
        if response.said.first().is_some_and(Said::is_answer) {
            crash.cause = Cause::Hint(Hint::PythonTwo(source.name()));
        }
    }
    Ok(())
}

/// The names of the data files that the source opens.
fn opened_files(source: &SourceFile) -> Vec<&str> {
    let opens = |line: &&str| {
        OPENERS
            .iter()
            .any(|opener| line.to_lowercase().replace(" (", "(").contains(opener))
    };
    let is_data = |text: &&str| FILE_ENDINGS.iter().any(|ending| text.ends_with(ending));
    let code = source
        .text
        .lines()
        .filter_map(|line| line.split("//").next());
    code.filter(opens)
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
        .filter(is_data)
        .collect()
}

/// Puts a hint in the place of the findings that would mislead beside it. `has_worked` is whether the
/// program has told any case from another.
pub fn apply(
    problem: &Problem,
    source: &SourceFile,
    has_worked: bool,
    findings: &mut Vec<Finding>,
) {
    let files = &problem.files;
    let opened = opened_files(source);
    let is_known = |name: &&&str| {
        [&files.input, &files.output]
            .iter()
            .any(|file| file.as_deref() == Some(**name))
    };
    let needs_files = !files.are_optional && (files.input.is_some() || files.output.is_some());
    let file_hint = match opened.iter().find(|name| !is_known(name)) {
        Some(name) => Some(Hint::OpensFile((*name).into())),
        None => (needs_files && opened.is_empty()).then_some(Hint::OpensNoFile),
    };
    if let Some(hint) = file_hint.filter(|_| !has_worked) {
        replace(findings, hint, |cause| {
            !matches!(
                cause,
                Cause::RunFailure {
                    place: Place::Count,
                    ..
                }
            )
        });
    } else if source.language.is_c_family() && source.text.contains("%I64") && !cfg!(windows) {
        // Elsewhere that format moves only 32 bits, and leaves the others as they were.
        replace(findings, Hint::WindowsFormat, |cause| match cause {
            Cause::Fault(fault) => match fault.kind() {
                FaultKind::Overflow(bits) => bits <= 32,
                FaultKind::Narrow | FaultKind::Unexplained => true,
                _ => !has_worked,
            },
            Cause::Unknown | Cause::OnlyInBatch | Cause::Unrepeatable => true,
            _ => !has_worked,
        });
    }
}

fn replace(findings: &mut Vec<Finding>, hint: Hint, explains: impl Fn(&Cause) -> bool) {
    let explained: Vec<Finding> = findings
        .extract_if(.., |finding| explains(&finding.cause))
        .collect();
    if let Some(first) = explained.into_iter().next() {
        findings.insert(
            0,
            Finding {
                cause: Cause::Hint(hint),
                ..first
            },
        );
    }
}

/// For an accepted program whose source names an extended type, if `double` would not do.
pub fn long_double(problem: &Problem, source: &SourceFile, hard: &[Case]) -> Result<Option<Note>> {
    let is_named = match source.language {
        Language::Pascal => source.text.to_lowercase().contains("extended"),
        language => {
            language.is_c_family()
                && ["long double", "sqrtl"]
                    .iter()
                    .any(|word| source.text.contains(word))
        }
    };
    if !is_named {
        return Ok(None);
    }
    // Every catalogue starts with `double`.
    let breakers = crate::app::judge::shortcuts::Catalogue::new(problem)?
        .breakers(0, &problem.sorted(hard.to_vec()))?;
    Ok(breakers.cases.into_iter().next().map(Note::NeedsLongDouble))
}
