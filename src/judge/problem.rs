//! A judge's problem: the shape of its input, its limits and its two answers. Problems are TOML files.

use super::{hardness::Game, input::read_all};
use crate::error::{Error, Result, quoted};
use crate::exact::{digits::brief, number::parse_whole};
use crate::game::Position;
use crate::runner::program::decoded;
use rug::Integer;
use serde::Deserialize;
use std::{fs, path::Path};
use toml::{Spanned, Value};

/// The version of the file format. Every earlier one must still be read.
const FORMAT: u32 = 1;

const BUILT_IN: [&str; 9] = [
    include_str!("problems/p3024.toml"),
    include_str!("problems/p2252.toml"),
    include_str!("problems/p6270.toml"),
    include_str!("problems/poj1067.toml"),
    include_str!("problems/hdu1527.toml"),
    include_str!("problems/hdu5973.toml"),
    include_str!("problems/hdu6869.toml"),
    include_str!("problems/51nod1072.toml"),
    include_str!("problems/51nod1185.toml"),
];

/// The keys whose values a file may mark as assumed.
const ASSUMABLE: [&str; 5] = ["input", "max_cases", "min_pile", "max_pile", "max_slack"];

/// How the cases stand in an input.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// One case.
    Single,
    /// `T`, then T cases.
    Counted,
    /// Cases until the end of the file.
    UntilEof,
    /// `M N`, `T`, then T cases `X Y` with X < M and Y < N.
    Board,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    title: Option<String>,
    input: Layout,
    max_cases: Option<Spanned<Value>>,
    min_pile: Option<Spanned<Value>>,
    max_pile: Spanned<Value>,
    max_slack: Option<Spanned<Value>>,
    win: Spanned<Value>,
    lose: Spanned<Value>,
    #[serde(default)]
    assumed: Vec<Spanned<String>>,
    sample: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub layout: Layout,
    pub max_cases: Option<u64>,
    pub min_pile: Integer,
    pub max_pile: Integer,
    /// If set, each case ends with its slack.
    pub max_slack: Option<Integer>,
    /// The answers for when the mover wins, and loses.
    pub win: String,
    pub lose: String,
    /// The keys whose values no statement confirms.
    pub assumed: Vec<String>,
    pub sample: Vec<Position>,
}

impl Problem {
    pub fn built_in() -> Vec<Problem> {
        BUILT_IN
            .iter()
            .map(|text| Problem::parse(text, Path::new("built-in")).expect("the built-in problems are valid"))
            .collect()
    }

    /// A built-in problem by its name, or the problem in a file.
    pub fn find(name: &Path) -> Result<Problem> {
        let built_in = Problem::built_in();
        if let Some(problem) = built_in.iter().find(|problem| name.as_os_str().eq_ignore_ascii_case(&problem.name)) {
            return Ok(problem.clone());
        }
        if name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            return Problem::parse(&decoded(&fs::read(name).map_err(Error::file("read", name))?), name);
        }
        let names: Vec<&str> = built_in.iter().map(|problem| problem.name.as_str()).collect();
        Err(Error::Input(format!(
            "unknown problem {}: choose {}, or give a FILE.toml",
            quoted(&name.to_string_lossy()),
            names.join(", ")
        )))
    }

    fn parse(text: &str, path: &Path) -> Result<Problem> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let fault = |at: usize, cause: &str| {
            Error::Input(format!("{}:{}: {cause}", path.display(), text[..at].matches('\n').count() + 1))
        };
        let syntax = |error: toml::de::Error| {
            fault(error.span().map_or(0, |span| span.start), &error.message().replace('\n', "; "))
        };
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<u32>>,
        }
        if let Some(format) =
            toml::from_str::<Version>(text).map_err(syntax)?.format.filter(|format| *format.get_ref() != FORMAT)
        {
            return Err(fault(
                format.span().start,
                &format!("this phloor reads format {FORMAT}, not {}", format.get_ref()),
            ));
        }
        let file: File = toml::from_str(text).map_err(syntax)?;
        // Anything but a string is taken as it was typed, so that 1e23 never goes through a float.
        let typed = |value: &Spanned<Value>| value.get_ref().as_str().unwrap_or(&text[value.span()]).to_owned();
        let number = |value: &Spanned<Value>| {
            parse_whole(&typed(value)).map_err(|error| fault(value.span().start, &error.to_string()))
        };
        let optional = |value: &Option<Spanned<Value>>| value.as_ref().map(number).transpose();
        let answer = |value: &Spanned<Value>| typed(value).split_whitespace().collect::<Vec<_>>().join(" ");
        let name = file.name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let mut problem = Problem {
            title: file.title.unwrap_or_else(|| name.clone()),
            name,
            layout: file.input,
            max_cases: optional(&file.max_cases)?.map(|most| most.to_u64().unwrap_or(u64::MAX)),
            min_pile: optional(&file.min_pile)?.unwrap_or_default(),
            max_pile: number(&file.max_pile)?,
            max_slack: optional(&file.max_slack)?,
            win: answer(&file.win),
            lose: answer(&file.lose),
            assumed: file.assumed.iter().map(|key| key.get_ref().clone()).collect(),
            sample: Vec::new(),
        };
        if let Some(key) = file.assumed.iter().find(|key| !ASSUMABLE.contains(&key.get_ref().as_str())) {
            return Err(fault(
                key.span().start,
                &format!("{} cannot be assumed: choose from {}", quoted(key.get_ref()), ASSUMABLE.join(", ")),
            ));
        }
        if problem.max_pile < problem.min_pile {
            return Err(fault(file.max_pile.span().start, "max_pile is below min_pile"));
        }
        if problem.win == problem.lose || problem.win.is_empty() || problem.lose.is_empty() {
            return Err(fault(file.lose.span().start, "win and lose must be two different answers, neither empty"));
        }
        if let Some(value) = file.max_cases.filter(|_| problem.max_cases == Some(0)) {
            return Err(fault(value.span().start, "max_cases must be at least 1"));
        }
        if let Some(sample) = file.sample {
            problem.sample = read_all(&problem, sample.as_bytes(), &format!("{}: sample", path.display()))?;
        }
        Ok(problem)
    }

    /// The same problem with another limit on the piles.
    pub fn with_max_pile(mut self, max_pile: Integer) -> Result<Problem> {
        if max_pile < self.min_pile {
            return Err(Error::Input(format!(
                "--max-pile is below the smallest pile of {}: give at least {}",
                self.name,
                brief(&self.min_pile)
            )));
        }
        self.sample.retain(|case| *case.larger() <= max_pile);
        self.assumed.retain(|key| key != "max_pile");
        Ok(Problem { max_pile, ..self })
    }

    pub fn allows(&self, case: &Position) -> bool {
        let slack_fits = case.slack >= 0 && case.slack <= *self.max_slack.as_ref().unwrap_or(&Integer::ZERO);
        slack_fits && *case.smaller() >= self.min_pile && *case.larger() <= self.max_pile
    }

    /// The last k whose losing position with slack 0 is within the limit on the piles.
    pub fn last_k(&self) -> Integer {
        Game::new(0).last_k(&self.max_pile, true)
    }

    /// How many cases one input may hold, but no more than `wanted`.
    pub fn cases_per_input(&self, wanted: usize) -> usize {
        let most = if self.layout == Layout::Single { Some(1) } else { self.max_cases };
        most.map_or(wanted, |most| most.min(wanted as u64) as usize)
    }

    /// The exact answer.
    pub fn answer(&self, case: &Position) -> &str {
        if case.mover_loses() { &self.lose } else { &self.win }
    }

    /// A case as it stands in an input.
    pub fn line(&self, case: &Position) -> String {
        let Position { a, b, slack } = case;
        if self.max_slack.is_some() { format!("{a} {b} {slack}") } else { format!("{a} {b}") }
    }

    /// A whole legal input that holds these cases.
    pub fn input(&self, cases: &[Position]) -> String {
        let side = |pile: fn(&Position) -> &Integer| cases.iter().map(pile).max().cloned().unwrap_or_default() + 1;
        let head = match self.layout {
            Layout::Single | Layout::UntilEof => String::new(),
            Layout::Counted => format!("{}\n", cases.len()),
            Layout::Board => format!("{} {}\n{}\n", side(|case| &case.a), side(|case| &case.b), cases.len()),
        };
        cases.iter().fold(head, |text, case| text + &self.line(case) + "\n")
    }

    /// The exact output for these cases.
    pub fn output(&self, cases: &[Position]) -> String {
        cases.iter().flat_map(|case| [self.answer(case), "\n"]).collect()
    }
}
