//! The error report: one Markdown text, the HTML made from it, its plots and its CSV files.

mod answer;
mod counts;
mod document;

mod pattern;

mod middle;

use super::{
    html, inventory, pitfall,
    plot::{Plot, figures},
};
use crate::app::render::{provenance::model_flags, shell::Suggestion};
use crate::app::report::survey::{Study, Survey};
use crate::error::Result;
use crate::exact::{range::Range, target::Target};
use crate::model::Model;
use document::Document;

/// The names and contents of a report's files.
pub fn files(survey: &Survey) -> Result<Vec<(String, String)>> {
    let letter = if survey.target.slope() == Target::default().slope() {
        'φ'
    } else {
        'α'
    };
    let subject = if survey.target.is_plain_floor() {
        format!("⌊k{letter}⌋")
    } else {
        format!(
            "{}(k{letter}{})",
            survey.target.rounding(),
            if survey.target.has_offset() {
                " + β"
            } else {
                ""
            }
        )
    };
    let mut writer = Writer {
        doc: Document::new(format!("Where shortcuts for {subject} go wrong")),
        survey,
        letter,
    };
    writer.opening(&subject);
    writer.answer();
    writer.counts()?;
    writer.error_sizes();
    writer.distance()?;
    writer.pattern()?;
    writer.precision()?;
    writer.problems();
    writer.first_failures();
    writer.provenance();
    let mut files = writer.doc.into_files();
    if *survey.target == Target::default() {
        let pages = pitfall::EDITIONS.map(|edition| (edition.file.into(), edition.html(&files)));
        files.extend(pages);
    }
    Ok(files)
}

struct Writer<'a> {
    doc: Document,
    survey: &'a Survey<'a>,
    /// The letter that the page uses for the slope.
    letter: char,
}

impl Writer<'_> {
    /// A command line that chooses these models.
    fn command<'m>(
        &self,
        start: Suggestion,
        models: impl IntoIterator<Item = &'m Model>,
    ) -> String {
        start.then(model_flags(models, self.survey.target)).posix()
    }

    /// One command for each model that has a range for it.
    fn commands(&self, name: &str, range: impl Fn(&Study) -> Option<Range>) -> Vec<String> {
        let command = |study: &Study| {
            let start = Suggestion::phloor(name).range(&range(study)?);
            Some(self.command(start, [study.model]))
        };
        self.survey.studies.iter().filter_map(command).collect()
    }

    /// The part of the range in which a model's first failures were searched.
    fn searched(&self, study: &Study) -> Option<Range> {
        self.survey
            .range
            .starting(&study.model.least_k())?
            .through(&study.searched_to)
    }

    fn figure(&mut self, name: &str, plot: &Plot) -> Result<()> {
        plot.svg()
            .map(|svg| self.doc.figure(name, plot.description, svg))
    }
}
