//! Searches source files for the places that round a product, and decides which flags hold for each.

use super::{
    paths::SourcePath,
    place::{Demand, Place},
};
use crate::app::source::{
    Source,
    certainty::Question,
    cuts::FoundCut,
    headers::HeaderCache,
    marks::{Mark, may_have_marks},
    read_source,
};
use crate::error::quoted;
use crate::formula::syntax::words::places_of;
use crate::threads::{self, cores};
use crate::{Checker, Error, Result};
use itertools::Itertools;
use std::{
    collections::HashMap,
    convert::Infallible,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

/// What is asked of a set of files.
pub struct FileSearch<'a> {
    pub files: &'a [SourcePath],
    /// Gives the question for the flags of a mark, or for none.
    pub ask: &'a (dyn Fn(&str) -> Result<Checker> + Sync),
    /// Whether only the marked statements count, each of which must then be decided.
    pub is_guard: bool,
}

/// What was found in one file.
#[derive(Default)]
pub struct FileReport {
    pub name: String,
    /// The text of the file, unless it has no places.
    pub text: String,
    pub places: Vec<Place>,
    /// Why a file in a folder was passed over, if it was.
    pub skipped: Option<String>,
}

impl FileSearch<'_> {
    /// A report for each file that could be searched, in order, and the errors of the others. `progress`
    /// gets the share that is done.
    pub fn run(&self, progress: impl Fn(f64) + Sync) -> (Vec<FileReport>, Vec<Error>) {
        let headers = HeaderCache::default();
        let done = AtomicUsize::new(0);
        let Ok(results) = threads::map(self.files, cores(), |file| {
            progress(done.fetch_add(1, Ordering::Relaxed) as f64 / self.files.len() as f64);
            Ok::<_, Infallible>(self.report(file, &headers))
        });
        results.into_iter().partition_result()
    }

    fn report(&self, file: &SourcePath, headers: &HeaderCache) -> Result<FileReport> {
        let mut report = FileReport::default();
        let name = file.path.display().to_string();
        // A generated or unreadable file in a folder is no error.
        let may_skip = !file.is_named && !self.is_guard;
        match self.search(file, headers) {
            Ok((_, places)) if places.is_empty() => {}
            Ok(found) => (report.text, report.places) = found,
            Err(error @ Error::Input(_)) => return Err(error),
            Err(error) if may_skip => report.skipped = Some(error.to_string()),
            Err(Error::Refused(why)) => return Err(Error::Refused(format!("{name}: {why}"))),
            Err(error) => return Err(error),
        }
        Ok(FileReport { name, ..report })
    }

    /// The text of a file, and its places in order.
    fn search(&self, file: &SourcePath, headers: &HeaderCache) -> Result<(String, Vec<Place>)> {
        let text = read_source(&file.path)?;
        if self.is_guard && !may_have_marks(&text) {
            return Ok((text, Vec::new()));
        }
        let folder = file.path.parent().unwrap_or(Path::new("."));
        let source = Source::parse(&text, file.language, &[])?.in_folder(folder, headers);
        let threads = (cores() / self.files.len()).max(1);
        let mut places = threads::map(&self.tasks(&source, file)?, threads, |(cut, asked)| {
            let demand = match file.line {
                _ if self.is_guard => Demand::Guard,
                None if !asked.states_range() => Demand::Everyday,
                _ => Demand::EveryFailure,
            };
            Ok::<_, Error>(Place::of(&source, cut, asked, demand))
        })?;
        places.sort_by_key(|place| place.span.start);
        // A failure is shown once, at the innermost place that has it.
        places.dedup_by(|inner, outer| {
            let is_repeated =
                outer.trial.is_some() && inner.is_finding() && inner.span.end <= outer.span.end;
            if is_repeated {
                std::mem::swap(inner, outer);
            }
            is_repeated
        });
        Ok((text, places))
    }

    /// The cuts that were asked for, each with the flags of the nearest marks around it.
    fn tasks(&self, source: &Source, file: &SourcePath) -> Result<Vec<(FoundCut, Checker)>> {
        let whole = 0..source.text.len();
        let span = file.line.map_or(whole, |line| source.span_of_line(line));
        let mut marks = source.marks();
        marks.retain(|mark| mark.span.start < span.end && span.start < mark.span.end);
        // Prose may name phloor too. A guard takes every mark, so that none is lost in silence.
        let is_meant = |mark: &Mark| mark.is_comment && mark.flags.starts_with('-');
        marks.retain(|mark| self.is_guard || mark.silences() || is_meant(mark));
        let distance = |mark: &Mark| (mark.span.len(), !mark.silences());
        marks.sort_by_key(distance);
        let unmarked = (!self.is_guard).then_some(None);
        let mut tasks = Vec::new();
        let mut nearest = HashMap::new();
        for mark in marks.iter().map(Some).chain(unmarked) {
            let line = mark.map(|mark| mark.line).or(file.line);
            let at = line.map_or(String::new(), |line| format!(":{line}"));
            let in_place =
                |why: String| Error::Input(format!("{}{at}: {why}", file.path.display()));
            let is_silenced = mark.is_some_and(Mark::silences);
            let flags = mark.filter(|_| !is_silenced).map_or("", |mark| mark.flags);
            let mut asked = (self.ask)(flags).map_err(|error| in_place(error.to_string()))?;
            asked.dialect = asked.dialect.language(source.language);
            let reach = mark.map_or(&span, |mark| &mark.span);
            let mut cuts =
                source.cuts(reach.start.max(span.start)..reach.end.min(span.end), &asked)?;
            let fault = (!is_silenced).then(|| self.fault(source, &cuts, &asked, mark, file));
            fault.flatten().map(in_place).map_or(Ok(()), Err)?;
            let own = mark.map(distance);
            cuts.retain(|cut| *nearest.entry(cut.node).or_insert(own) == own && !is_silenced);
            tasks.extend(cuts.into_iter().map(|cut| (cut, asked.clone())));
        }
        Ok(tasks)
    }

    /// What is amiss with a mark, or with the flags of the command line, given the cuts that they are for.
    fn fault(
        &self,
        source: &Source,
        cuts: &[FoundCut],
        asked: &Checker,
        mark: Option<&Mark>,
        file: &SourcePath,
    ) -> Option<String> {
        let contradiction = mark.and_then(|mark| source.contradiction(mark, cuts, asked));
        if let Some(Question { name, line, .. }) = contradiction {
            return Some(format!(
                "the mark contradicts what line {line} says about `{name}`: correct its flag, or leave that out"
            ));
        }
        if cuts.is_empty() {
            let is_needed = self.is_guard || (mark.is_none() && file.line.is_some());
            return is_needed.then(|| {
                "phloor finds nothing there that multiplies and then rounds to an integer".into()
            });
        }
        // A flag of the command line may be meant for another file, or for another mark.
        let own_flags = mark.map(|mark| mark.flags);
        let is_own = |name: &str| {
            own_flags.map_or(self.files.len() == 1, |it| !places_of(name, it).is_empty())
        };
        let lines = || cuts.iter().flat_map(|cut| &cut.lifted);
        let is_read = |name: &str| lines().any(|it| !places_of(name, &it.text).is_empty());
        let set = asked
            .settings
            .iter()
            .filter(|(name, _)| !is_read(name) && !asked.steps_by(name));
        let typed = asked
            .types
            .iter()
            .filter(|(name, _)| places_of(name, source.text).is_empty());
        let (name, _) = set.chain(typed).find(|(name, _)| is_own(name))?;
        Some(format!(
            "{} is given a value or a type, but nothing that is checked has that name",
            quoted(name)
        ))
    }
}
