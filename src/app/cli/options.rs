//! The options that several commands share.

use super::{Outcome, choices::Offering, terminal::print};
use crate::app::judge::problem::Problem;
use crate::app::render::{provenance::with_provenance, shell::Suggestion};
use crate::exact::number::parse_integer;
use crate::text::{
    digits::brief,
    table::Table,
    tame::{is_unruly, tame, tame_name},
};
use crate::threads::{cores, within_limits};
use crate::{Engine, Error, Integer, Model, Range, Result, Search, parse_whole};
use clap::{Args, ValueEnum};
use serde::Serialize;
use std::{io, path::PathBuf};

/// Reads the number given to a flag, which may not be negative.
pub fn whole(flag: &str, text: &str) -> Result<Integer> {
    parse_whole(text).map_err(|error| Error::Input(format!("{flag}: {error}")))
}

/// Reads `--threads`.
pub fn threads(text: Option<&str>) -> Result<usize> {
    match text.map(|text| whole("--threads", text)).transpose()? {
        Some(threads) if threads == 0 => Err(Error::Input(
            "--threads: 0 threads can do no work: give 1 or more".into(),
        )),
        Some(threads) => Ok(within_limits(threads.to_usize().unwrap_or(usize::MAX))),
        None => Ok(cores()),
    }
}

/// A refusal of a range that is too long, with the flags that get round it.
pub fn too_long(refusal: Error, model: Option<&Model>, end: &Integer) -> Error {
    let Error::Refused(why) = refusal else {
        return refusal;
    };
    let mut advice = format!("--to {}", brief(end));
    if *end < 0 {
        advice = format!("a --from nearer to 0, or {advice}");
    }
    if model.is_none_or(|model| model.source().is_some()) {
        advice += ", or --engine exhaustive to try every k, however long that takes";
    }
    Error::Refused(format!("{why}; use {advice}"))
}

#[derive(Args)]
pub struct Start {
    /// The first k, which may be negative
    #[arg(long, value_name = "K", default_value = "1", allow_hyphen_values = true, value_parser = parse_integer)]
    pub from: Integer,
}

#[derive(Args)]
pub struct Bounds {
    #[command(flatten)]
    start: Start,
    /// The last k, such as 1000000, 1e18, 10^18 or 2^53+1
    #[arg(long, value_name = "K", allow_hyphen_values = true, value_parser = parse_integer)]
    to: Integer,
}

impl Start {
    pub fn up_to(&self, to: &Integer) -> Result<Range> {
        Range::new(&self.from, to).map_err(|_| {
            Error::Input(format!(
                "the range is reversed: --from {} is above --to {}; make --to the larger",
                brief(&self.from),
                brief(to)
            ))
        })
    }
}

impl Bounds {
    pub fn get(&self) -> Result<Range> {
        self.start.up_to(&self.to)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Searching {
    /// How failures are found; all find the same ones
    #[arg(long, value_name = "E", default_value = "auto", value_parser = Offering(vec!["auto", "sieve", "exhaustive"]))]
    engine: String,
    /// How many threads work [default: one a core]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    threads: Option<String>,
}

impl Searching {
    pub fn over(&self, range: Range) -> Result<Search> {
        let search = Search::new(range).engine(self.engine.parse::<Engine>()?);
        Ok(search.threads(threads(self.threads.as_deref())?))
    }

    /// The flags that choose the same search on another command line.
    pub fn flags(&self) -> Suggestion {
        let engine = Some(&self.engine).filter(|engine| *engine != "auto");
        let flags = Suggestion::default().flags("--engine", engine);
        flags.flags("--threads", &self.threads)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OutputFormat {
    Table,
    Csv,
    Json,
}

#[derive(Args)]
pub struct Rendering {
    /// How to print the result
    #[arg(
        long,
        value_name = "F",
        value_enum,
        default_value = "table",
        ignore_case = true
    )]
    pub format: OutputFormat,
}

impl Rendering {
    /// Prints a table that has a row for each of the models. JSON also says what made each row.
    pub fn print<'m>(
        &self,
        table: &Table,
        models: impl IntoIterator<Item = &'m Model>,
    ) -> Result<()> {
        match self.format {
            OutputFormat::Table => print(table),
            OutputFormat::Csv => print(table.csv()),
            OutputFormat::Json => {
                let rows = table.objects().into_iter().zip(models);
                print_as_json(Vec::from_iter(
                    rows.map(|(row, model)| with_provenance(row, model)),
                ))
            }
        }
    }
}

pub fn print_as_json(value: impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(&value).expect("every key is a text") + "\n";
    let mut text = String::new();
    for c in json.chars() {
        // JSON leaves these in a string as they are, but a terminal may act on them.
        if c > '~' && is_unruly(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    print(text)
}

#[derive(Args)]
pub struct ProblemChoice {
    /// A name from `phloor problems`, or a FILE.toml
    pub problem: PathBuf,
    /// Another limit for the piles, or for n, up to 1e1000
    #[arg(
        long,
        visible_alias = "max-n",
        value_name = "K",
        allow_hyphen_values = true,
        value_parser = parse_whole
    )]
    max_pile: Option<Integer>,
}

impl ProblemChoice {
    pub fn get(&self) -> Result<Problem> {
        let problem = Problem::find(&self.problem)?;
        let Some(limit) = self.max_pile.clone() else {
            return Ok(problem);
        };
        let name = tame_name(&problem.name);
        let least = brief(&problem.question.fields()[0].limits.from);
        problem.with_limit(limit).ok_or(Error::Input(format!(
            "--max-pile (or --max-n) is below the smallest case of {name}: give at least {least}"
        )))
    }
}

#[derive(Args)]
pub struct TextOrJson {
    /// How to print the result
    #[arg(long, value_parser = ["table", "json"], default_value = "table", ignore_case = true)]
    format: String,
}

impl TextOrJson {
    /// Prints a result as text or as JSON, and passes on its outcome.
    pub fn print(&self, text: String, json: impl Serialize, outcome: Outcome) -> Result<Outcome> {
        let printed = if self.format.eq_ignore_ascii_case("json") {
            print_as_json(json)
        } else {
            print(tame(&text))
        };
        unless_reader_left(printed, outcome)
    }
}

/// Gives the outcome of a command, even if the reader of its output has gone.
pub fn unless_reader_left(printed: Result<()>, outcome: Outcome) -> Result<Outcome> {
    match printed {
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => Ok(outcome),
        printed => printed.map(|()| outcome),
    }
}
