//! `check` on the cuts of a source file.

use super::{flags::LineFlags, outcome};
use crate::app::cli::{Outcome, terminal::Progress};
use crate::app::decode::decoded;
use crate::app::lines::words::file::{Entry, FileCheck};
use crate::app::source::{self, Lifted, Source, cuts::Reception, with_plain_spacing};
use crate::error::quoted;
use crate::{Error, Language, Result};
use std::{
    ffi::OsStr,
    fs::File,
    io::Read,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

/// A file, or one line of it.
pub struct Place {
    path: PathBuf,
    line: Option<usize>,
    language: Language,
}

/// A line that was asked for by name or by a mark must be checked, so that no guard passes in silence.
pub fn outcome_of(report: &FileCheck) -> Outcome {
    let checks = report
        .entries
        .iter()
        .flat_map(|entry| entry.result.iter().flatten());
    let is_unguarded = report
        .entries
        .iter()
        .any(|entry| entry.is_wanted && entry.result.is_err());
    match outcome(checks.clone()) {
        Outcome::Done if is_unguarded || checks.count() == 0 => Outcome::Undecided,
        outcome => outcome,
    }
}

impl Place {
    /// `None` if the argument is a line of code.
    pub fn named(argument: &OsStr) -> Result<Option<Place>> {
        let text = argument.to_string_lossy();
        let numbered = text
            .rsplit_once(':')
            .and_then(|(path, line)| Some((Path::new(path), line.parse().ok()?)));
        let (path, line) = numbered.map_or((Path::new(argument), None), |(path, line)| {
            (path, Some(line))
        });
        if !path.is_file() && text.contains(['(', '*', '=']) {
            return Ok(None);
        }
        match Language::of(path) {
            Some(language) => Ok(Some(Place {
                path: path.into(),
                line,
                language: language.modelled()?,
            })),
            None if path.exists() && text.contains(['.', '/']) => Err(Error::Input(format!(
                "{} is no source file in C, C++, Java, Python, JavaScript, TypeScript or Rust",
                path.display()
            ))),
            None => Ok(None),
        }
    }

    pub fn check(&self, flags: &LineFlags, only_marked: bool) -> Result<FileCheck> {
        let mut bytes = Vec::new();
        // UTF-16 takes twice the room.
        let most = 2 * source::MOST_BYTES as u64 + 4;
        File::open(&self.path)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(Error::file("read", &self.path))?;
        let text = with_plain_spacing(&decoded(&bytes));
        let name = self.path.display().to_string();
        let language = flags.dialect()?.language.unwrap_or(self.language);
        let source = Source::parse(&text, language, &[])
            .map_err(|error| Error::Refused(format!("{name}: {error}")))?;
        let mut marks = source.marks();
        marks.retain(|mark| self.line.is_none_or(|line| line == mark.line));
        if only_marked && marks.is_empty() {
            return Err(Error::Input(format!(
                "{name} has no comment `phloor: FLAGS` to check: mark a line, or leave --marked out"
            )));
        }
        let mut entries: Vec<Entry> = Vec::new();
        for mark in &marks {
            let in_place = |error: Error| Error::Input(format!("{name}:{}: {error}", mark.line));
            let own = flags.with_comment(&mark.flags).map_err(in_place)?;
            entries
                .extend(check_lines(&source, mark.line..=mark.line, &own, &[]).map_err(in_place)?);
        }
        if !only_marked && (self.line.is_none() || marks.is_empty()) {
            let lines = self.line.map_or(1..=usize::MAX, |line| line..=line);
            let others =
                check_lines(&source, lines, flags, &entries).map_err(|error| match self.line {
                    Some(line) => Error::Input(format!("{name}:{line}: {error}")),
                    None => Error::Input(format!("{name}: {error}")),
                })?;
            entries.extend(others);
        }
        entries.sort_by_key(|entry| entry.span.start);
        Ok(FileCheck {
            name,
            text: text.clone(),
            entries,
        })
    }
}

/// The cuts on these lines that are not `done`.
fn check_lines(
    source: &Source,
    lines: RangeInclusive<usize>,
    flags: &LineFlags,
    done: &[Entry],
) -> Result<Vec<Entry>> {
    let dialect = flags.dialect()?.language(source.language);
    let kept: Vec<&str> = flags
        .settings()?
        .into_iter()
        .map(|(name, _)| name.trim())
        .collect();
    let has = |lifted: &Lifted, name: &str| {
        lifted.unknowns.iter().any(|unknown| unknown == name)
            || (!name.chars().all(char::is_alphanumeric) && lifted.text.contains(name))
    };
    let checker = |lifted: &Lifted| {
        let checker = flags.checker(&lifted.text, dialect, |name| {
            has(lifted, name) || flags.steps_by(name)
        })?;
        Ok::<_, Error>(if source.lacks_imports() {
            checker.without_imports()
        } else {
            checker
        })
    };
    // A flag that is malformed is no fault of a cut.
    checker(&Lifted::default())?;
    let reason = |error: Error| {
        error
            .to_string()
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let receive =
        |lifted: &Lifted| match checker(lifted).and_then(|checker| checker.cuts_as_a_whole()) {
            Ok(true) => Reception::Accepted,
            Ok(false) => Reception::NoCut,
            Err(error) => Reception::Refused(reason(error)),
        };
    let is_wanted = lines.start() == lines.end();
    let mut cuts = source.cuts(lines, &kept, &receive);
    if cuts.is_empty() && done.is_empty() {
        return Err(Error::Input(
            "nothing there multiplies and then cuts to an integer".into(),
        ));
    }
    let is_used = |name: &&&str| {
        flags.steps_by(name)
            || cuts
                .iter()
                .flat_map(|cut| &cut.lifted)
                .any(|lifted| has(lifted, name))
    };
    if let Some(name) = kept.iter().find(|name| !is_used(name)) {
        return Err(Error::Input(format!(
            "{} is set, but no cut there has it",
            quoted(name)
        )));
    }
    cuts.retain(|cut| {
        done.iter()
            .all(|entry| entry.span.end <= cut.span.start || cut.span.end <= entry.span.start)
    });
    let bar = Progress::new("check");
    let mut entries = Vec::new();
    for (place, cut) in cuts.iter().enumerate() {
        bar.set(place as f64 / cuts.len() as f64);
        let result = match &cut.refusal {
            Some(why) => Err(why.clone()),
            None => checker(&cut.lifted[0])?.run_all().map_err(reason),
        };
        entries.push(Entry {
            span: cut.span.clone(),
            line: *cut.lines.start(),
            is_wanted,
            is_sweep: flags.is_sweep(),
            result,
        });
    }
    Ok(entries)
}
