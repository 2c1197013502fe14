//! What became of one program, and the words that every form of its verdict shares.

use crate::app::judge::{
    problem::Problem,
    trial::{JudgeVerdict, Judgement},
};
use crate::app::runner::process::RunFailure;
use crate::error::Error;
use crate::text::tame::{tame, tame_name};

/// The most cases of a failing input that are shown. A longer input is only saved.
pub(super) const SHOWN_CASES: usize = 4;
/// How much of a program's output or errors is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;
const CONFINED: &str = "A confined program cannot use the network, or any file outside its own submission. If it has a good reason to, and you trust it, judge that one source with --trust.";

/// What became of one program.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    /// The name of its source, or its command.
    pub name: &'a str,
    /// Its judgement, or why it has none.
    pub result: Result<&'a Judgement, &'a Error>,
}

impl Entry<'_> {
    pub fn is_accepted(&self) -> bool {
        matches!(self.result, Ok(it) if it.verdict == JudgeVerdict::Accepted)
    }

    pub(super) fn is_interrupted(&self) -> bool {
        matches!(self.result, Err(Error::Interrupted))
    }

    /// The sentences about this program that a table has no room for.
    pub fn remarks(&self) -> Vec<String> {
        let name = tame_name(self.name);
        let mut remarks = Vec::from_iter(self.obstacle());
        for file in self.result.into_iter().flat_map(Judgement::saved_files) {
            let file = tame_name(&file.to_string_lossy());
            remarks.push(format!(
                "{name}: an input on which it fails is saved as {file}"
            ));
        }
        remarks
    }

    /// What confinement denied the program, or why it has no verdict.
    pub(super) fn obstacle(&self) -> Option<String> {
        let name = tame_name(self.name);
        Some(match self.result {
            Ok(judgement) => format!(
                "{name} ran confined, and could not use something that it asked for: {}\n{CONFINED}",
                tame(judgement.denied.as_ref()?)
            ),
            Err(Error::Interrupted) => return None,
            Err(error) => format!("{name}: no verdict: {}", tame_name(&error.to_string())),
        })
    }
}

/// A verdict's usual abbreviation, and its name in full.
pub(super) fn verdict_names(verdict: JudgeVerdict) -> (&'static str, &'static str) {
    match verdict {
        JudgeVerdict::Accepted => ("AC", "accepted"),
        JudgeVerdict::WrongAnswer => ("WA", "wrong answer"),
        JudgeVerdict::TimeLimit => ("TLE", "time limit exceeded"),
        JudgeVerdict::RuntimeError => ("RE", "runtime error"),
        JudgeVerdict::OutputLimit => ("OLE", "output limit exceeded"),
        JudgeVerdict::CompileError => ("CE", "compile error"),
    }
}

/// The sentence that says what ended a run or the compiler.
pub(super) fn ending(verdict: JudgeVerdict, failure: RunFailure) -> String {
    match verdict {
        JudgeVerdict::CompileError => format!("The compiler {failure}."),
        _ => format!("The program {failure}."),
    }
}

/// The start of a program's text, without anything that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    let shorten = |line: &str| match line.parse::<rug::Integer>() {
        // A number is shown whole, since it may differ only in its last digit.
        Ok(_) => tame(line),
        Err(_) => tame(&line.chars().take(SHOWN_CHARACTERS).collect::<String>()),
    };
    let mut lines: Vec<String> = text.lines().take(SHOWN_LINES).map(shorten).collect();
    lines.extend(text.lines().nth(SHOWN_LINES).map(|_| "...".into()));
    lines.join("\n")
}
