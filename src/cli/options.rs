//! The options that several commands share.

use super::{
    Outcome,
    terminal::{print, say},
};
use crate::{
    Engine, Error, Formula, Integer, Model, Platform, Range, Result, Search, Slope, judge::problem::Problem,
    parse_whole, report::table::Table,
};
use clap::{Args, ValueEnum};
use std::{io, path::PathBuf};

/// Reads the number given to a flag.
pub fn whole(flag: &str, text: &str) -> Result<Integer> {
    parse_whole(text).map_err(|error| Error::Input(format!("{flag}: {error}")))
}

#[derive(Args)]
pub struct SlopeOption {
    /// The constant: phi, phi^2, sqrt(D), (A+sqrt(D))/B or wythoff:M
    #[arg(long, value_name = "S", default_value = "phi", allow_hyphen_values = true)]
    slope: String,
}

impl SlopeOption {
    pub fn get(&self) -> Result<Slope> {
        self.slope.parse()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Models")]
pub struct Models {
    /// f32, f64, f80, f128, long-double, mpfr:P or dec:D [default: f64,f80,mpfr:128]
    #[arg(long = "model", value_name = "M[,M...]", value_delimiter = ',')]
    names: Vec<String>,
    /// A C expression in k, after any declarations; shown as formula1, formula2, ...
    #[arg(long = "formula", value_name = "TEXT", allow_hyphen_values = true)]
    formulas: Vec<String>,
    /// What C's types mean: x86-64, msvc, aarch64 or i386
    #[arg(long, value_name = "P", default_value = "x86-64")]
    platform: String,
    #[command(flatten)]
    slope: SlopeOption,
}

impl Models {
    pub fn platform(&self) -> Result<Platform> {
        self.platform.parse()
    }

    /// The models in the order given, each once.
    pub fn get(&self) -> Result<Vec<Model>> {
        let (slope, platform) = (self.slope.get()?, self.platform()?);
        let defaults = ["f64", "f80", "mpfr:128"].map(String::from);
        let names = if self.names.is_empty() && self.formulas.is_empty() { &defaults[..] } else { &self.names };
        let mut models: Vec<Model> = Vec::new();
        for name in names {
            let model = Model::on_platform(name, &slope, platform)?;
            if models.iter().all(|earlier| earlier.name() != model.name()) {
                models.push(model);
            }
        }
        for text in &self.formulas {
            if models.iter().any(|earlier| earlier.formula() == Some(text)) {
                continue;
            }
            let name = format!("formula{}", models.iter().filter_map(Model::formula).count() + 1);
            let formula = Formula::parse(text, platform).map_err(|error| Error::Input(format!("{name}: {error}")))?;
            formula.warnings(&slope).iter().for_each(|warning| say(format_args!("warning: {name}: {warning}")));
            models.push(formula.model(&name, &slope));
        }
        Ok(models)
    }

    /// The words that choose the same models on another command line.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if !self.names.is_empty() {
            words.extend(flag("--model", &self.names.join(",")));
        }
        words.extend(self.formulas.iter().flat_map(|text| flag("--formula", text)));
        if self.platform != "x86-64" {
            words.extend(flag("--platform", &self.platform));
        }
        if self.slope.slope != "phi" {
            words.extend(flag("--slope", &self.slope.slope));
        }
        words
    }
}

pub fn flag(name: &str, value: &str) -> [String; 2] {
    [name.into(), value.into()]
}

#[derive(Args)]
pub struct Start {
    /// The first k
    #[arg(long, value_name = "K", default_value = "1", allow_hyphen_values = true)]
    from: String,
}

#[derive(Args)]
pub struct Span {
    #[command(flatten)]
    start: Start,
    /// The last k, such as 1000000, 1e18, 10^18 or 2^53+1
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: String,
}

impl Start {
    pub fn up_to(&self, to: Integer) -> Result<Range> {
        Range::new(self.get()?, to)
    }

    pub fn get(&self) -> Result<Integer> {
        whole("--from", &self.from)
    }
}

impl Span {
    pub fn get(&self) -> Result<Range> {
        self.start.up_to(whole("--to", &self.to)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Searching {
    /// auto, sieve or exhaustive; all give the same results
    #[arg(long, value_name = "E", default_value = "auto")]
    engine: String,
    /// How many threads work [default: one a core]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    threads: Option<String>,
}

impl Searching {
    pub fn over(&self, range: Range) -> Result<Search> {
        let search = Search::new(range).engine(self.engine.parse::<Engine>()?);
        match self.threads.as_deref().map(|text| whole("--threads", text)).transpose()? {
            Some(threads) if threads == 0 => {
                Err(Error::Input("--threads: 0 threads can do no work: give 1 or more".into()))
            }
            Some(threads) => Ok(search.threads(threads.to_usize().unwrap_or(usize::MAX))),
            None => Ok(search),
        }
    }

    /// The words that choose the same search on another command line.
    pub fn words(&self) -> Vec<String> {
        let engine = Some(flag("--engine", &self.engine)).filter(|_| self.engine != "auto");
        engine.into_iter().chain(self.threads.as_deref().map(|threads| flag("--threads", threads))).flatten().collect()
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Args)]
pub struct Rendering {
    /// How to print the result
    #[arg(long, value_name = "F", value_enum, default_value = "table", ignore_case = true)]
    pub format: Format,
}

impl Rendering {
    pub fn print(&self, table: &Table) -> Result<()> {
        match self.format {
            Format::Table => print(table),
            Format::Csv => print(table.csv()),
            Format::Json => print_json(table.objects().into()),
        }
    }
}

pub fn print_json(value: serde_json::Value) -> Result<()> {
    print(format_args!("{value:#}\n"))
}

#[derive(Args)]
pub struct ProblemChoice {
    /// A name from `phloor problems`, or a FILE.toml
    problem: PathBuf,
    /// Another limit for the piles, up to 1e1000
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    max_pile: Option<String>,
}

impl ProblemChoice {
    pub fn get(&self) -> Result<Problem> {
        let problem = Problem::find(&self.problem)?;
        match &self.max_pile {
            Some(text) => problem.with_max_pile(whole("--max-pile", text)?),
            None => Ok(problem),
        }
    }
}

#[derive(Args)]
pub struct Findings {
    /// How to print the result
    #[arg(long, value_parser = ["table", "json"], default_value = "table", ignore_case = true)]
    format: String,
}

impl Findings {
    /// Prints one of the two forms. The outcome stands even if the reader has gone.
    pub fn print(&self, text: String, json: serde_json::Value, outcome: Outcome) -> Result<Outcome> {
        match if self.format.eq_ignore_ascii_case("json") { print_json(json) } else { print(text) } {
            Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => Ok(outcome),
            printed => printed.map(|()| outcome),
        }
    }
}
