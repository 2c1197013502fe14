use super::{
    Outcome,
    options::{Models, Rendering, Searching, Span},
    terminal::{Progress, say},
};
use crate::{Result, report::results};

/// Count the failures exactly, without listing them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor count --to 1e18 --model f64,f80,f128
  phloor count --to 1e9 --formula 'k/((sqrt(5)-1)/2)' --format json")]
pub struct Count {
    #[command(flatten)]
    span: Span,
    #[command(flatten)]
    rendering: Rendering,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        let search = self.searching.over(self.span.get()?)?;
        let models = self.models.get()?;
        search.check_count(&models)?;
        let mut counts = Vec::new();
        for model in &models {
            let count = Progress::new(model.name()).watch(&search).count(model)?;
            results::unbounded_note(model, &count.method).into_iter().for_each(say);
            counts.push(count);
        }
        self.rendering.print(&results::count_table(
            models.iter().zip(&counts).map(|(model, count)| (model, search.range(), count)),
        ))?;
        Ok(Outcome::Done)
    }
}
