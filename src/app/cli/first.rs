//! The `first` command, which finds each model's first failure.

use super::{
    Outcome,
    models::Models,
    options::{OutputFormat, Rendering, Searching, Start, too_long},
    terminal::{Progress, end_with, note_unbounded, print},
};
use crate::app::render::results;
use crate::exact::number::parse_integer;
use crate::{Integer, Result};

/// Find each model's first failure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor first --model f32,f64,f80,f128
  phloor first --formula 'floor(k*phi)'
  phloor first --model mpfr:1000 --slope 'sqrt(2)'
  phloor first --from 1e9 --to 1e10 --model f80 --format csv")]
pub struct FirstCommand {
    #[command(flatten)]
    start: Start,
    /// The last k to look at [default: as far as k may go]
    #[arg(long, value_name = "K", allow_hyphen_values = true, value_parser = parse_integer)]
    to: Option<Integer>,
    #[command(flatten)]
    rendering: Rendering,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl FirstCommand {
    pub fn run(self) -> Result<Outcome> {
        let chosen = self.models.choose(&self.start.from)?;
        let mut firsts = Vec::new();
        let mut refusals = Vec::new();
        for (place, model) in chosen.models.iter().enumerate() {
            let furthest = model.largest_k().max(self.start.from.clone());
            let range = self.start.up_to(self.to.as_ref().unwrap_or(&furthest))?;
            let search = self.searching.over(range.clone())?;
            let mut found = Progress::new(model.name())
                .watch(&search)
                .first_few(model, 1)?;
            chosen.warn_about(place, &range.through(&found.searched_to).unwrap_or(range));
            note_unbounded(model, &found.method);
            if found.out_of_budget {
                let refusal = search.over_budget(model, &found.searched_to);
                refusals.push(too_long(refusal, Some(model), &found.searched_to));
            }
            firsts.push(results::First {
                model,
                failure: found.failures.pop(),
                searched_to: found.searched_to,
            });
        }
        match self.rendering.format {
            OutputFormat::Table => {
                self.models.explain_defaults(&chosen.models);
                print(results::first_text(&firsts))?;
            }
            _ => self
                .rendering
                .print(&results::first_table(&firsts), &chosen.models)?,
        }
        end_with(refusals)
    }
}
