//! The `need` command, which says how much precision a range needs.

use super::{
    Outcome,
    models::TargetFlags,
    options::{Bounds, OutputFormat, Rendering, print_as_json},
    terminal::{Progress, print, say},
};
use crate::app::render::needs;
use crate::model::format::Format;
use crate::{Error, Model, Result, Search, Undecided};

/// Say how many bits or decimals are enough for a range, and how to do without floating point
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor need --to 1e18
  phloor need --to 2^32-1 --slope 1/10
  phloor need --from -2620 --to 2620 --slope 'log10(2)' --format json")]
#[command(mut_arg("from", |from| from.default_value("0")))]
pub struct NeedCommand {
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    truth: TargetFlags,
    #[command(flatten)]
    rendering: Rendering,
}

impl NeedCommand {
    pub fn run(self) -> Result<Outcome> {
        let range = self.bounds.get()?;
        let target = self.truth.given()?.unwrap_or_default();
        if target.has_offset() {
            return Err(Error::Input(format!(
                "{target} adds an offset to the product, which `need` does not support; `phloor check` can find an exact line in integers for it"
            )));
        }
        let search = Search::new(range.clone());
        let found = Progress::new("need").watch(&search).needs(&target)?;
        match self.rendering.format {
            OutputFormat::Table => {
                let first = |format| search.first(&Model::binary(format, &target));
                let firsts = Format::STANDARD.into_iter().map(first);
                let firsts: Vec<_> = firsts.collect::<Result<_>>()?;
                print(needs::text(&target, &range, &found, &firsts))?;
            }
            OutputFormat::Csv => {
                print(needs::table(&target, &range, &found).csv())?;
                if let Some(Undecided { field, reason, .. }) = &found.undecided {
                    say(format_args!("note: {field} is not known: {reason}"));
                }
            }
            OutputFormat::Json => print_as_json(needs::json(&target, &range, &found))?,
        }
        Ok(Outcome::Done)
    }
}
