//! Collects the notes of a verdict: things that are no fault here, but may matter on another judge.

use super::{record::Record, verdict::JudgeVerdict};
use crate::app::judge::{
    case::Cases,
    catalogue::Catalogue,
    draft::{Draft, regex},
    entry,
    finding::Note,
    problem::{Problem, tokens::FormatFlaw},
};
use crate::app::os;
use crate::app::runner::{process::RunFailure, program::Program};
use crate::error::Result;
use crate::language::Language;

fn names_long_double(program: &Program) -> bool {
    program.source().is_some_and(|source| {
        let pattern = match source.language {
            Language::Pascal => r"(?i)\bextended\b",
            Language::C | Language::Cpp => r"\blong +double\b|\bsqrtl\b",
            _ => return false,
        };
        regex(pattern).is_match(&Draft::new(&source.text, source.language).code())
    })
}

pub fn all(
    problem: &Problem,
    program: &Program,
    cases: &Cases,
    record: &Record,
) -> Result<Vec<Note>> {
    use FormatFlaw::{CarriageReturn, NoFinalNewline, TrailingSpace};
    let mut notes = Vec::new();
    if record.verdict() == JudgeVerdict::Accepted {
        if names_long_double(program) {
            let of_double =
                Catalogue::new(problem)?.breakers(0, &problem.sorted(cases.all.clone()))?;
            notes.extend(
                of_double
                    .cases
                    .into_iter()
                    .next()
                    .map(Note::NeedsLongDouble),
            );
        }
        // Judges let the end of a line and of the output pass.
        let is_risky =
            |flaw: &FormatFlaw| !matches!(flaw, TrailingSpace | CarriageReturn | NoFinalNewline);
        let flaws: Vec<FormatFlaw> = record.flaws.keys().copied().filter(is_risky).collect();
        notes.extend((!flaws.is_empty()).then_some(Note::Sloppy(flaws)));
    }
    let has_crashed = matches!(
        record.run_failure,
        Some((RunFailure::Killed(_) | RunFailure::Status(_), _))
    );
    if has_crashed && os::stack_bytes() < os::STACK_BYTES {
        notes.push(Note::SmallStack(os::stack_bytes()));
    }
    // The file of a driver is none of the source's.
    notes.extend((record.used_files && !entry::is_driven(problem)).then_some(Note::UsedFiles));
    Ok(notes)
}
