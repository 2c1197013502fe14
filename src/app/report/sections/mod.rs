//! The text of a report. Each section has a file that gathers its figures, and a template with its words.

mod answer;
mod bounds;
mod counts;
mod distance;
mod failures;
mod markdown;
mod pattern;
mod precision;
mod problems;
mod provenance;

use super::{
    Files,
    plot::Plot,
    survey::{Survey, study::Study},
};
use crate::app::render::{provenance::model_flags, shell::Suggestion};
use crate::text::table::{Cell, Table};
use crate::{Model, Range, Result, Target};
use minijinja::{Value, context};
use std::collections::BTreeMap;

/// The Markdown, and the plots and CSV files that it refers to.
pub fn write(survey: &Survey) -> Result<(String, Files)> {
    let mut writer = Writer {
        survey,
        markdown: String::new(),
        files: Vec::new(),
    };
    writer.answer()?;
    writer.counts()?;
    writer.bounds();
    writer.distance()?;
    writer.pattern()?;
    writer.precision()?;
    writer.problems();
    writer.failures();
    writer.provenance();
    Ok((writer.markdown, writer.files))
}

struct Writer<'a> {
    survey: &'a Survey<'a>,
    markdown: String,
    files: Files,
}

impl Writer<'_> {
    /// Adds a section. Beside its own values, every template knows the truth, the range and the models that are shown.
    fn section(&mut self, template: &str, values: Value) {
        let target = self.survey.target;
        let is_golden = target.slope() == Target::default().slope();
        let shown = self.survey.shown();
        let line = |study: &&Study| {
            Some(context! { name => study.model.name(), text => &study.model.source()?.text })
        };
        let shared = context! {
            shown => Value::from_iter(shown.iter().map(|study| study.model.name())),
            shown_lines => Value::from_iter(shown.iter().filter_map(line)),
            truth => target.to_string(),
            letter => if is_golden { "φ" } else { "α" },
            is_golden,
            is_fraction => target.slope().as_rational().is_some(),
            has_offset => target.has_offset(),
            is_to_nearest => target.rounding().is_to_nearest(),
            range => ends(&self.survey.range),
        };
        self.markdown += &markdown::fill(template, context! { ..values, ..shared });
    }

    /// Adds a CSV file, and gives its rows for a template.
    fn data(&mut self, name: &str, table: &Table) -> Value {
        self.files.push((name.into(), table.csv()));
        rows(table)
    }

    /// Adds a plot, and gives the Markdown that shows it.
    fn figure(&mut self, name: &str, plot: &Plot) -> Result<String> {
        self.files.push((name.into(), plot.svg()?));
        Ok(format!("![{}]({name})", plot.description))
    }

    /// A command line that chooses these models.
    fn command<'m>(
        &self,
        start: Suggestion,
        models: impl IntoIterator<Item = &'m Model>,
    ) -> String {
        start.then(model_flags(models, self.survey.target)).posix()
    }

    /// One command for each shown model that has a range for it.
    fn commands(&self, name: &str, range: impl Fn(&Study) -> Option<Range>) -> Vec<String> {
        let command = |study: &&Study| {
            let start = Suggestion::phloor(name).range(&range(study)?);
            Some(self.command(start, [study.model]))
        };
        self.survey.shown().iter().filter_map(command).collect()
    }
}

fn ends(range: &Range) -> Value {
    context! { first => range.from().to_string(), last => range.to().to_string() }
}

/// The end of a decade that is further from zero.
fn far_end(decade: &Range) -> String {
    if decade.from < 0 {
        decade.from.to_string()
    } else {
        decade.to.to_string()
    }
}

/// Each row as its texts by column. An empty cell is an empty text.
fn rows(table: &Table) -> Value {
    let named = |row: &Vec<Cell>| {
        let texts = row.iter().map(Cell::to_string);
        BTreeMap::from_iter(table.columns.iter().cloned().zip(texts))
    };
    table.rows.iter().map(named).collect()
}
