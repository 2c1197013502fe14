//! The `explain` command, which shows the computation at one k.

use super::{Outcome, models::Models, options::TextOrJson};
use crate::app::render::explain_json::in_json;
use crate::exact::number::parse_integer;
use crate::{Explanation, Integer, Range, Result, explain};

/// Show why the result does or does not go wrong at one k
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor explain 102334155
  phloor explain 102334155 --formula 'long double phi=(1+sqrt(5))/2; (long long)(k*phi)'")]
pub struct ExplainCommand {
    /// The k to explain
    #[arg(value_name = "K", allow_hyphen_values = true, value_parser = parse_integer)]
    k: Integer,
    #[command(flatten)]
    output: TextOrJson,
    #[command(flatten)]
    models: Models,
}

impl ExplainCommand {
    pub fn run(self) -> Result<Outcome> {
        let chosen = self.models.choose((&self.k).min(&Integer::ZERO))?;
        let explanations = chosen.models.iter().map(|model| explain(model, &self.k));
        let explanations = explanations.collect::<Result<Vec<_>>>()?;
        chosen.warn(&Range::single(&self.k));
        let mut parts = vec![explanations[0].truth()];
        parts.extend(explanations.iter().map(Explanation::account));
        self.output
            .print(parts.join("\n"), in_json(&explanations), Outcome::Done)
    }
}
