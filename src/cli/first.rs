use super::{
    Outcome,
    options::{Format, Models, Rendering, Searching, Start, whole},
    terminal::{Progress, print, say},
};
use crate::{Result, report::results};

/// Find each model's first failure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor first --model f32,f64,f80,f128
  phloor first --model mpfr:1000 --slope 'sqrt(2)'
  phloor first --from 1e9 --to 1e10 --model f80 --format csv")]
pub struct First {
    #[command(flatten)]
    start: Start,
    /// The last k to look at [default: as far as k may go]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: Option<String>,
    #[command(flatten)]
    rendering: Rendering,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl First {
    pub fn run(self) -> Result<Outcome> {
        let (from, to) = (self.start.get()?, self.to.as_deref().map(|text| whole("--to", text)).transpose()?);
        let models = self.models.get()?;
        let mut firsts = Vec::new();
        for model in &models {
            let range = self.start.up_to(to.clone().unwrap_or_else(|| model.largest_k().max(from.clone())))?;
            let (search, mut found) = (self.searching.over(range.clone())?, Vec::new());
            let method = Progress::new(model.name()).watch(&search).first_few(model, 1, &mut found)?;
            results::unbounded_note(model, &method).into_iter().for_each(say);
            firsts.push(results::First { model, range, failure: found.pop() });
        }
        match self.rendering.format {
            Format::Table => print(results::first_text(&firsts))?,
            _ => self.rendering.print(&results::first_table(&firsts))?,
        }
        Ok(Outcome::Done)
    }
}
