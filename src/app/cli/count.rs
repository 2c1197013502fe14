use super::{
    Outcome,
    models::Models,
    options::{Bounds, Rendering, Searching, too_long},
    terminal::{Progress, say},
};
use crate::app::render::results;
use crate::{Model, Range, Result};

/// Count the failures exactly, without listing them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor count --to 1e18 --model f64,f80,f128
  phloor count --to 1e9 --formula 'k/((sqrt(5)-1)/2)' --format json")]
pub struct Count {
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    rendering: Rendering,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        let search = self.searching.over(self.bounds.get()?)?;
        let chosen = self.models.get()?;
        chosen
            .models
            .iter()
            .try_for_each(|model| model.admit(search.range()))?;
        let reaches = chosen
            .models
            .iter()
            .map(|model| (model, search.countable(model)));
        let (countable, refused): (Vec<(&Model, Range)>, Vec<_>) =
            reaches.partition(|(_, reach)| reach == search.range());
        let shortest = refused.iter().min_by(|a, b| a.1.to().cmp(b.1.to()));
        let refusal = shortest.map(|(model, reach)| {
            too_long(search.uncountable(model, reach), Some(model), reach.to())
        });
        // A formula that is out of reach does not hold up the others.
        if countable.is_empty() || refused.iter().any(|(model, _)| model.source().is_none()) {
            return refusal.map_or(Ok(Outcome::Done), Err);
        }
        chosen.warn(search.range());
        let mut counts = Vec::new();
        for (model, range) in &countable {
            let count = Progress::new(model.name()).watch(&search).count(model)?;
            results::unbounded_note(model, &count.method)
                .into_iter()
                .for_each(say);
            counts.push((*model, range, count));
        }
        let table = results::count_table(
            counts
                .iter()
                .map(|(model, range, count)| (*model, *range, count)),
        );
        self.rendering
            .print(&table, countable.iter().map(|(model, _)| *model))?;
        for (model, reach) in refused
            .iter()
            .filter(|other| shortest.is_some_and(|shortest| shortest.0.name() != other.0.name()))
        {
            say(format_args!("error: {}", search.uncountable(model, reach)));
        }
        refusal.map_or(Ok(Outcome::Done), Err)
    }
}
