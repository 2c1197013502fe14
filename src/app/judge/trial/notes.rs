//! Collects the notes of a verdict: things that are no fault here, but may matter on another judge.

use super::{examiner::Examiner, record::Record, verdict::JudgeVerdict};
use crate::app::judge::{
    catalogue::Catalogue,
    draft::{Draft, regex},
    entry,
    finding::Note,
    problem::tokens::FormatFlaw,
};
use crate::app::os;
use crate::app::runner::process::RunFailure;
use crate::error::Result;
use crate::language::Language;

fn names_long_double(source: Draft) -> bool {
    let pattern = match source.language {
        Language::Pascal => r"(?i)\bextended\b",
        Language::C | Language::Cpp => r"\blong +double\b|\bsqrtl\b",
        _ => return false,
    };
    regex(pattern).is_match(&source.code())
}

pub fn all(examiner: &Examiner, record: &Record) -> Result<Vec<Note>> {
    use FormatFlaw::{CarriageReturn, NoFinalNewline, TrailingSpace};
    let problem = examiner.problem;
    let mut notes = Vec::new();
    if record.verdict() == JudgeVerdict::Accepted {
        if Draft::of(examiner.program).is_some_and(names_long_double) {
            let cases = problem.sorted(examiner.cases.all.clone());
            let of_double = Catalogue::new(problem)?.breakers(0, &cases)?.cases;
            notes.extend(of_double.into_iter().next().map(Note::NeedsLongDouble));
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
