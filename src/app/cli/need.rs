use super::{
    Outcome,
    models::TargetFlags,
    options::{OutputFormat, Rendering, integer, print_as_json, range},
    terminal::{Progress, print, say},
};
use crate::app::render::needs;
use crate::model::format::Format;
use crate::{Error, Model, Result, Search};

/// Say how many bits a range needs, or which constant, or which multiplier and shift
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor need --to 1e18
  phloor need --to 2^32-1 --slope 1/10
  phloor need --from -2620 --to 2620 --slope 'log10(2)' --format json")]
pub struct Need {
    /// The first k, which may be negative
    #[arg(
        long,
        value_name = "K",
        default_value = "0",
        allow_hyphen_values = true
    )]
    from: String,
    /// The last k
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    truth: TargetFlags,
    #[command(flatten)]
    rendering: Rendering,
}

impl Need {
    pub fn run(self) -> Result<Outcome> {
        let range = range(integer("--from", &self.from)?, integer("--to", &self.to)?)?;
        let target = self.truth.get()?;
        if target.has_offset() {
            return Err(Error::Input(format!(
                "need takes no offset, and {target} has one: `phloor check` finds a line in integers for it"
            )));
        }
        let search = Search::new(range.clone());
        let found = Progress::new("need").watch(&search).needs(&target)?;
        let first = |format| {
            Ok((
                format,
                search
                    .first(&Model::binary(format, &target))?
                    .map(|failure| failure.k),
            ))
        };
        match self.rendering.format {
            OutputFormat::Table => {
                let firsts = Format::STANDARD
                    .into_iter()
                    .map(first)
                    .collect::<Result<Vec<_>>>()?;
                print(needs::text(&target, &range, &found, &firsts))?;
            }
            OutputFormat::Csv => {
                print(needs::table(&range, &found).csv())?;
                if let Some(undecided) = &found.undecided {
                    say(format_args!(
                        "note: {} is not known: {}",
                        undecided.field, undecided.reason
                    ));
                }
            }
            OutputFormat::Json => print_as_json(needs::json(&target, &range, &found))?,
        }
        Ok(Outcome::Done)
    }
}
