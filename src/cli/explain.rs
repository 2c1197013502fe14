use super::{
    Outcome,
    options::{Models, whole},
    terminal::print,
};
use crate::{Explanation, Result, explain};

/// Show why the floor does or does not go wrong at one k
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor explain 102334155
  phloor explain 102334155 --formula 'long double phi=(1+sqrt(5))/2; (long long)(k*phi)'")]
pub struct Explain {
    /// The k to explain
    #[arg(value_name = "K", allow_negative_numbers = true)]
    k: String,
    #[command(flatten)]
    models: Models,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let k = whole("K", &self.k)?;
        let explanations = self.models.get()?.iter().map(|model| explain(model, &k)).collect::<Result<Vec<_>>>()?;
        let truth = explanations.first().map(Explanation::truth);
        print(truth.into_iter().chain(explanations.iter().map(Explanation::account)).collect::<Vec<_>>().join("\n"))?;
        Ok(Outcome::Done)
    }
}
