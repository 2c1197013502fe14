//! The `scan` command, which lists every failure as CSV.

use super::{
    Outcome,
    destination::{Destination, unused},
    models::Models,
    options::{Bounds, Searching, too_long},
    signals,
    terminal::{Progress, note_unbounded, say},
};
use crate::app::render::{results, shell::Suggestion};
use crate::csv::{CsvRows, header};
use crate::error::quoted;
use crate::exact::{floor, number::parse_fraction};
use crate::search::list::{Ending, Listing, Quota};
use crate::text::{
    digits::brief,
    units::{bytes, counted},
};
use crate::{Error, Integer, Model, Range, Result, Search, parse_whole};
use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
};

/// A file from this size on is announced.
const BIG_BYTES: u64 = 10_000_000;

/// List every failure as CSV: k,model,exact,computed,error
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor scan --to 1e10 -o failures.csv
  phloor scan --from 1e100 --to 1e100+1000 --model mpfr:400,dec:99
  phloor scan --to 1e9 --formula 'k/((sqrt(5)-1)/2)'")]
pub struct ScanCommand {
    #[command(flatten)]
    bounds: Bounds,
    /// Write to this file, which appears only when it is whole [default: standard output]
    #[arg(short, long, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write only the first ROWS rows
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, value_parser = parse_whole)]
    limit: Option<Integer>,
    /// The largest file to write, such as 500MB or 2e10; a pipe has no limit
    #[arg(
        long,
        value_name = "BYTES",
        default_value = "10GB",
        allow_hyphen_values = true
    )]
    max_size: String,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    searching: Searching,
}

impl ScanCommand {
    pub fn run(self) -> Result<Outcome> {
        let search = self.searching.over(self.bounds.get()?)?;
        let chosen = self.models.choose(search.range().from())?;
        if let Err(error) = search.check_listing(&chosen.models, &self.quota()) {
            return Err(match error {
                Error::Refused(_) => too_long(error, None, search.listable(&chosen.models).to()),
                other => other,
            });
        }
        chosen.warn(search.range());
        self.list(&search, &chosen.models)
    }

    fn quota(&self) -> Quota {
        let rows = self.limit.as_ref().map(|n| n.to_u64().unwrap_or(u64::MAX));
        Quota { rows, bytes: None }
    }

    fn list(&self, search: &Search, models: &[Model]) -> Result<Outcome> {
        let mut quota = self.quota();
        let header = header();
        let room = size_in_bytes(&self.max_size)?.checked_sub(header.len() as u64);
        let destination = Destination::open(self.output.as_deref())?;
        let encoder = CsvRows::new(models);
        if destination.is_regular() {
            let too_small = || {
                Error::Input(format!(
                    "--max-size is too small for the header: give at least {} bytes",
                    header.len()
                ))
            };
            quota.bytes = Some(room.ok_or_else(too_small)?);
            signals::defer_interrupt();
            self.announce(search, models, &encoder, &quota)?;
        }
        let listing = {
            // A bar would be torn up by rows on the same screen.
            let search = if destination.file().is_terminal() {
                search.clone()
            } else {
                Progress::new("scan").watch(search)
            };
            let mut out = destination.file();
            destination.while_syncing(|| {
                out.write_all(&header)
                    .map_err(Error::io("cannot write the rows"))?;
                search.list(models, &encoder, quota, &mut out)
            })
        };
        let listing = listing.map_err(|error| match (error, &self.output) {
            (Error::Io { source, .. }, Some(path)) => Error::file("write", path)(source),
            (error, _) => error,
        })?;
        self.finish(listing, destination, models, search.range())
    }

    /// Says how large a big file will be, and refuses one that is known to be too large.
    fn announce(
        &self,
        search: &Search,
        models: &[Model],
        encoder: &CsvRows,
        quota: &Quota,
    ) -> Result<()> {
        let most = quota.bytes.unwrap_or(u64::MAX);
        if search.rough_size(models, encoder, quota) < most.min(BIG_BYTES) {
            return Ok(());
        }
        let size = search.size(models, encoder, quota)?;
        let rows = counted(brief(&size.rows), "row");
        let figures = if size.exact {
            format!("{rows}, about {}", bytes(&size.bytes))
        } else {
            format!("at least {rows} and {}", bytes(&size.bytes))
        };
        if size.bytes > most {
            return Err(Error::Refused(format!(
                "the list has {figures}, which is more than --max-size {}: use `phloor count` for the numbers, --limit for the first rows, or a larger --max-size",
                self.max_size
            )));
        }
        if size.bytes >= BIG_BYTES {
            say(format_args!("The file will have {figures}."));
        } else if !size.exact {
            say(format_args!(
                "The file's size cannot be known beforehand; the scan stops at {}.",
                self.max_size
            ));
        }
        Ok(())
    }

    fn finish(
        &self,
        listing: Listing,
        destination: Destination,
        models: &[Model],
        range: &Range,
    ) -> Result<Outcome> {
        let through = listing.through;
        let partial = match listing.ending {
            Ending::Complete | Ending::RowLimit => destination.commit().map(|()| None)?,
            _ => destination.keep_partial()?,
        };
        let rows: Integer = listing.counts.iter().map(crate::Count::failures).sum();
        if let Ending::RowLimit = listing.ending {
            say(format_args!(
                "The list ends after {} because of --limit, so it covers only a part of the range. The next failure is at k = {}.",
                counted(&rows, "row"),
                through.clone() + 1
            ));
        }
        self.models.explain_defaults(models);
        let complete = Range::new(range.from(), &through).ok();
        for (model, count) in models.iter().zip(&listing.counts) {
            say(results::summary(model, count, complete.as_ref()));
            note_unbounded(model, &count.method);
        }
        let error = match listing.ending {
            Ending::Complete | Ending::RowLimit => return Ok(Outcome::Done),
            Ending::Interrupted => Error::Interrupted,
            Ending::SizeLimit => Error::Refused(format!(
                "the list reached --max-size {}: use `phloor count`, --limit or a larger --max-size",
                self.max_size
            )),
            Ending::Budget(error) => too_long(error, None, &through),
        };
        let place = partial.map_or("were written".into(), |path| {
            format!("are in {}", path.display())
        });
        let verb = match error {
            Error::Interrupted => "Interrupted",
            _ => "Stopped",
        };
        say(format_args!(
            "{verb}. The finished rows {place}. To go on into a new file:"
        ));
        let command = self.continuation(&(through + 1), range.to(), &rows);
        say(format_args!("  {command}"));
        Err(error)
    }

    /// The command that lists the rest.
    fn continuation(&self, from: &Integer, to: &Integer, written: &Integer) -> Suggestion {
        let max_size = Some(&self.max_size).filter(|size| *size != "10GB");
        let command = Suggestion::phloor("scan")
            .flag("--from", brief(from))
            .flag("--to", brief(to))
            .then(self.models.flags())
            .then(self.searching.flags())
            .flags("--limit", self.limit.clone().map(|limit| limit - written))
            .flags("--max-size", max_size);
        let first = self
            .output
            .as_deref()
            .filter(|path| path.as_os_str() != "-" && !path.starts_with("/dev"))
            .unwrap_or(Path::new("failures.csv"));
        let stem = first.file_stem().unwrap_or_default().to_string_lossy();
        let ending = first.extension().map_or(String::new(), |ending| {
            format!(".{}", ending.to_string_lossy())
        });
        let mut next =
            unused(|number| first.with_file_name(format!("{stem}-{}{ending}", number + 1)));
        if next.as_os_str().as_encoded_bytes().starts_with(b"-") {
            next = Path::new(".").join(next);
        }
        command.flag("-o", next.display())
    }
}

/// Reads `2e10`, `500MB` or `1.5 GiB`.
fn size_in_bytes(text: &str) -> Result<u64> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit = lower[number.len()..].trim_end_matches('b');
    let (base, prefix) = unit
        .strip_suffix('i')
        .map_or((1000_u64, unit), |prefix| (1024, prefix));
    let refused = |cause: String| Error::Input(format!("--max-size: {cause}"));
    let prefixes = ["", "k", "m", "g", "t", "p"];
    let power = prefixes.iter().position(|known| *known == prefix);
    let Some(power) = power.filter(|_| !number.is_empty()) else {
        let cause = "is not a size: write it like 500MB, 1.5GiB or 2e10";
        return Err(refused(format!("{} {cause}", quoted(text))));
    };
    let size = parse_fraction(number).map_err(|error| refused(error.to_string()))?;
    if size < 0 {
        return Err(refused(format!("{} is negative", quoted(text))));
    }
    let size = floor(&(size * base.pow(power as u32)));
    Ok(size.to_u64().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::interval::Interval;
    use crate::model::{Arithmetic, Band, Origin, linear::Behaviour};
    use crate::{Rational, Slope};
    use clap::{Args, FromArgMatches};

    /// A model that claims a share of its true bound.
    struct Claiming {
        model: Model,
        share: Rational,
        has_form: bool,
    }

    fn claiming(share: Rational, has_form: bool) -> Model {
        let model = Model::new("f64", &Slope::phi()).unwrap();
        let target = model.target().clone();
        let claiming = Claiming {
            model,
            share,
            has_form,
        };
        Model::wrap("f64".into(), Origin::Other, &target, claiming)
    }

    impl Arithmetic for Claiming {
        fn compute(&self, k: &Integer) -> Option<Integer> {
            self.model.arithmetic.compute(k)
        }

        fn band(&self, range: &Range) -> Option<Band> {
            let Band { slope, offsets } = self.model.arithmetic.band(range)?;
            Some(Band {
                slope,
                offsets: Interval::new(offsets.lo * &self.share, offsets.hi * &self.share),
            })
        }

        fn behaviour(&self, range: &Range) -> Behaviour {
            if self.has_form {
                self.model.arithmetic.behaviour(range)
            } else {
                Behaviour::Unknown
            }
        }
    }

    #[test]
    fn a_count_catches_a_bound_that_is_too_tight_with_or_without_a_closed_form() {
        let search =
            Search::new(Range::new(1, 10_u64.pow(10)).unwrap()).engine(crate::Engine::Sieve);
        for has_form in [true, false] {
            let count = |share: Rational| search.count(&claiming(share, has_form));
            assert_eq!(count(1.into()).unwrap().method.confirmed, has_form);
            assert!(matches!(count((1, 4).into()), Err(Error::Inconsistent(_))));
        }
    }

    #[test]
    fn a_bound_that_is_too_tight_is_caught_and_leaves_no_file() {
        for (share, status, files) in [
            (Rational::from(1), None, 1),
            (Rational::from((1, 4)), Some(3), 0),
        ] {
            let dir = tempfile::tempdir().unwrap();
            let output = dir.path().join("a.csv");
            let words = ["scan", "--to", "1e10", "-o", output.to_str().unwrap()];
            let command = ScanCommand::augment_args(clap::Command::new("scan"));
            let scan = ScanCommand::from_arg_matches(&command.get_matches_from(words)).unwrap();
            let model = claiming(share, true);
            let outcome = scan.list(&Search::new(scan.bounds.get().unwrap()), &[model]);
            let error = outcome.err();
            assert_eq!(error.as_ref().map(crate::app::cli::status_of), status);
            assert_eq!(dir.path().read_dir().unwrap().count(), files);
        }
    }
}
