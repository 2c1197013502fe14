use super::{
    Outcome,
    options::{Format, Rendering, SlopeOption, print_json, whole},
    terminal::print,
};
use crate::{Result, need, report::results};

/// Say how much precision a range needs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor need --to 1e18
  phloor need --to 1e100 --slope 'sqrt(2)' --format csv")]
pub struct Need {
    /// The last k
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    slope: SlopeOption,
    #[command(flatten)]
    rendering: Rendering,
}

impl Need {
    pub fn run(self) -> Result<Outcome> {
        let (to, slope) = (whole("--to", &self.to)?, self.slope.get()?);
        let need = need(&slope, &to)?;
        let table = results::need_table(&to, &need);
        match self.rendering.format {
            Format::Table => print(results::need_text(&slope, &to, &need)?)?,
            Format::Csv => print(table.csv())?,
            Format::Json => print_json(table.objects().swap_remove(0))?,
        }
        Ok(Outcome::Done)
    }
}
