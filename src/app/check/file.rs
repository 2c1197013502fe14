//! `check` on the cuts of a source file.

use super::worst;
use crate::app::decode::decoded;
use crate::app::source::{self, Source, cuts::FoundCut, with_plain_spacing};
use crate::check::ruling::{Doubt, Unsettled};
use crate::error::quoted;
use crate::formula::syntax::words::places_of;
use crate::threads::{self, cores};
use crate::{Check, Checker, Error, Language, Result, Verdict};
use std::{
    collections::{HashMap, HashSet},
    ffi::OsStr,
    fs::File,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

/// A file, or one line of it.
pub struct Place {
    path: PathBuf,
    line: Option<usize>,
    language: Language,
}

pub struct FileCheck {
    pub name: String,
    pub text: String,
    pub entries: Vec<CutResult>,
}

/// One cut.
pub struct CutResult {
    pub span: Range<usize>,
    pub line: usize,
    pub is_sweep: bool,
    /// A check for each row of values, or the reason that there is none. A replacement is the text for the span.
    pub result: Result<Vec<Check>, String>,
}

impl CutResult {
    /// `None` if it was not checked.
    pub fn verdict(&self) -> Option<Verdict> {
        let checks = self.result.as_ref().ok()?;
        Some(worst(checks.iter().map(|check| check.verdict)))
    }
}

impl FileCheck {
    /// It is right only if every cut was checked.
    pub fn verdict(&self) -> Verdict {
        worst(
            self.entries
                .iter()
                .map(|entry| entry.verdict().unwrap_or(Verdict::Unknown)),
        )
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
        // `n/box.h` divides by a member, unless there is a folder `n`.
        let is_quotient = line.is_none()
            && path.is_relative()
            && path.components().count() == 2
            && path.extension().is_some_and(|ending| ending.len() == 1)
            && !path.parent().is_some_and(Path::is_dir);
        if !path.is_file()
            && (text.contains(['(', '*', '=', '>', '|', ';']) || text.contains("//") || is_quotient)
        {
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

    fn read(&self) -> Result<String> {
        let mut bytes = Vec::new();
        // UTF-16 takes twice the room.
        let most = 2 * source::MOST_BYTES as u64 + 4;
        File::open(&self.path)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(Error::file("read", &self.path))?;
        Ok(with_plain_spacing(&decoded(&bytes)))
    }

    /// `ask` gives the question for the flags of a mark, or for none. `progress` gets the share that is done.
    pub fn check(
        &self,
        ask: impl Fn(&str) -> Result<Checker>,
        only_marked: bool,
        progress: impl Fn(f64) + Sync,
    ) -> Result<FileCheck> {
        let text = self.read()?;
        let name = self.path.display().to_string();
        let language = ask("")?.dialect.language.unwrap_or(self.language);
        let folder = self.path.parent().unwrap_or(Path::new("."));
        let source = Source::in_folder(&text, language, folder)
            .map_err(|error| Error::Refused(format!("{name}: {error}")))?;
        let cuts = self.cuts(&source, &name, ask, only_marked)?;
        let done = AtomicUsize::new(0);
        let mut entries = threads::map(&cuts, cores(), |(cut, asked)| {
            progress(done.fetch_add(1, Ordering::Relaxed) as f64 / cuts.len() as f64);
            Ok::<_, Error>(entry(&source, cut, asked))
        })?;
        entries.sort_by_key(|entry| entry.span.start);
        Ok(FileCheck {
            name,
            text,
            entries,
        })
    }

    /// The cuts that were asked for, each with its question. A mark that guards no cut is an error.
    fn cuts(
        &self,
        source: &Source,
        name: &str,
        ask: impl Fn(&str) -> Result<Checker>,
        only_marked: bool,
    ) -> Result<Vec<(FoundCut, Checker)>> {
        let span = self
            .line
            .map_or(0..source.text.len(), |line| source.span_of_line(line));
        let mut marks = source.marks();
        marks.retain(|mark| mark.span.start < span.end && span.start < mark.span.end);
        // Prose may name phloor too.
        marks.retain(|mark| only_marked || mark.flags.is_empty() || mark.flags.starts_with('-'));
        if only_marked && marks.is_empty() {
            return Err(Error::Input(format!(
                "{name} has no comment `phloor: FLAGS` to check: mark a line, or leave --marked out"
            )));
        }
        let mut questions: Vec<_> = marks
            .into_iter()
            .map(|mark| (Some(mark.line), mark.flags, mark.span))
            .collect();
        // A cut has the flags of the nearest marks around it.
        questions.sort_by_key(|(.., marked)| marked.len());
        if !only_marked && (self.line.is_none() || questions.is_empty()) {
            questions.push((self.line, "", span.clone()));
        }
        let mut all: Vec<(FoundCut, Checker)> = Vec::new();
        let mut nearest: HashMap<usize, usize> = HashMap::new();
        for (line, flags, marked) in questions {
            let place = line.map_or(name.into(), |line| format!("{name}:{line}"));
            let in_place = |error: Error| Error::Input(format!("{place}: {error}"));
            let mut asked = ask(flags).map_err(in_place)?;
            asked.dialect = asked.dialect.language(source.language);
            let mut cuts = source
                .cuts(
                    marked.start.max(span.start)..marked.end.min(span.end),
                    &asked,
                )
                .map_err(in_place)?;
            if cuts.is_empty() {
                return Err(in_place(Error::Input(
                    "nothing there multiplies and then cuts to an integer".into(),
                )));
            }
            let reach = line.map_or(usize::MAX, |_| marked.len());
            cuts.retain(|cut| *nearest.entry(cut.span.start).or_insert(reach) == reach);
            all.extend(cuts.into_iter().map(|cut| (cut, asked.clone())));
        }
        check_names(source, &all).map_err(|error| Error::Input(format!("{name}: {error}")))?;
        Ok(all)
    }
}

/// Refuses a name that is set but that no cut has, or one with a type that the file does not have.
fn check_names(source: &Source, cuts: &[(FoundCut, Checker)]) -> Result<()> {
    let unknowns: HashSet<&String> = cuts
        .iter()
        .flat_map(|(cut, _)| &cut.lifted)
        .flat_map(|lifted| &lifted.unknowns)
        .collect();
    let mut typed = HashSet::new();
    for (_, asked) in cuts {
        if let Some((name, _)) = asked
            .settings
            .iter()
            .find(|(name, _)| !unknowns.contains(name) && !asked.steps_by(name))
        {
            return Err(Error::Input(format!(
                "{} is set, but no cut there has it",
                quoted(name)
            )));
        }
        if let Some((name, _)) = asked
            .types
            .iter()
            .find(|(name, _)| typed.insert(name) && places_of(name, source.text).is_empty())
        {
            return Err(Error::Input(format!(
                "{} is given a type, but the file has no such name",
                quoted(name)
            )));
        }
    }
    Ok(())
}

fn entry(source: &Source, cut: &FoundCut, asked: &Checker) -> CutResult {
    let first_line = |error: Error| {
        error
            .to_string()
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let mut result = match &cut.refusal {
        Some(why) => Err(why.clone()),
        None => source.checker(cut, asked).run_all().map_err(first_line),
    };
    // A replacement would fix a value or a type that may be another.
    let is_assumed = |doubt: &Doubt| {
        matches!(
            doubt,
            Doubt::Name {
                open: Unsettled::Value(_) | Unsettled::Type,
                ..
            }
        )
    };
    for check in result.iter_mut().flatten() {
        let found = check
            .replacement
            .take()
            .filter(|_| !check.doubts.iter().any(is_assumed));
        check.replacement = found.and_then(|mut replacement| {
            replacement.text = source.in_place(cut, &replacement)?;
            replacement.start = 0;
            Some(replacement)
        });
    }
    CutResult {
        span: cut.span.clone(),
        line: *cut.lines.start(),
        is_sweep: asked.is_sweep(),
        result,
    }
}
