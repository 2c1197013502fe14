//! The `count` command, which counts failures without listing them.

use super::{
    Outcome,
    models::Models,
    options::{Bounds, OutputFormat, Rendering, Searching, too_long},
    terminal::{Progress, end_with, note_unbounded},
};
use crate::app::render::results;
use crate::exact::pow10;
use crate::text::digits::brief;
use crate::{Error, Integer, Model, Result, Search};

/// Count the failures exactly, without listing them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor count --to 1e18 --model f64,f80,f128
  phloor count --to 1e9 --formula 'k/((sqrt(5)-1)/2)' --format json")]
pub struct CountCommand {
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    rendering: Rendering,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl CountCommand {
    pub fn run(self) -> Result<Outcome> {
        let search = self.searching.over(self.bounds.get()?)?;
        let chosen = self.models.choose(search.range().from())?;
        let mut countable = Vec::new();
        let mut refusals = Vec::new();
        for model in &chosen.models {
            match refusal(&search, model) {
                Some(refusal) => refusals.push(refusal),
                None => countable.push(model),
            }
        }
        if !countable.is_empty() {
            chosen.warn(search.range());
            let mut counts = Vec::new();
            for &model in &countable {
                let count = Progress::new(model.name()).watch(&search).count(model)?;
                note_unbounded(model, &count.method);
                counts.push(results::count_row(model, search.range(), &count));
            }
            if self.rendering.format == OutputFormat::Table {
                self.models.explain_defaults(&chosen.models);
            }
            self.rendering
                .print(&results::count_table(counts), countable)?;
        }
        end_with(refusals)
    }
}

/// Why the model cannot be counted on the whole range, and a range on which it can.
fn refusal(search: &Search, model: &Model) -> Option<Error> {
    if let Err(error) = model.admit(search.range()) {
        return Some(error);
    }
    let reach = search.countable(model);
    if reach == *search.range() {
        return None;
    }
    // Counting is dearest far from zero, so a range that starts far below zero needs another start.
    let starts = (0..1000).map(|power| -pow10(power));
    let starts = Vec::from_iter(starts.filter(|from| search.range().holds(from)));
    let is_countable = |from: &Integer| {
        let range = search.range().starting(from);
        range.is_some_and(|range| search.over(range.clone()).countable(model) == range)
    };
    Some(
        match starts[..starts.partition_point(is_countable)].last() {
            Some(from) if *reach.to() < 0 => Error::Refused(format!(
                "counting {} would take too long so far below zero; use --from {}",
                model.name(),
                brief(from)
            )),
            _ => too_long(search.uncountable(model, &reach), Some(model), reach.to()),
        },
    )
}
