//! The `explain` command, which shows the computation at one k.

use super::{
    Outcome,
    models::Models,
    options::{TextOrJson, integer},
};
use crate::app::render::explain_json::in_json;
use crate::{Explanation, Integer, Range, Result, explain};

/// Show why the result does or does not go wrong at one k
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor explain 102334155
  phloor explain 102334155 --formula 'long double phi=(1+sqrt(5))/2; (long long)(k*phi)'")]
pub struct ExplainCommand {
    /// The k to explain
    #[arg(value_name = "K", allow_hyphen_values = true)]
    k: String,
    #[command(flatten)]
    output: TextOrJson,
    #[command(flatten)]
    models: Models,
}

impl ExplainCommand {
    pub fn run(self) -> Result<Outcome> {
        let k = integer("K", &self.k)?;
        let chosen = self.models.choose(&k.clone().min(Integer::new()))?;
        let explanations = chosen
            .models
            .iter()
            .map(|model| explain(model, &k))
            .collect::<Result<Vec<_>>>()?;
        chosen.warn(&Range::single(&k));
        let truth = explanations.first().map(Explanation::truth);
        let parts: Vec<String> = truth
            .into_iter()
            .chain(explanations.iter().map(Explanation::account))
            .collect();
        self.output
            .print(parts.join("\n"), in_json(&explanations), Outcome::Done)
    }
}
