//! Problems as TOML files: the built-in ones, and a user's own.

use super::{
    input::read_all,
    problem::{Layout, Problem},
};
use crate::error::{Error, Result, quoted};
use crate::exact::number::parse_whole;
use crate::runner::program::decoded;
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<Value>,
    name: Option<String>,
    title: Option<String>,
    input: Spanned<String>,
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
        // Anything but a string is taken as it was typed, so that 1e23 never goes through a float.
        let typed = |value: &Spanned<Value>| value.get_ref().as_str().unwrap_or(&text[value.span()]).to_owned();
        let number = |value: &Spanned<Value>| {
            parse_whole(&typed(value)).map_err(|error| fault(value.span().start, &error.to_string()))
        };
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<Value>>,
        }
        if let Some(format) = toml::from_str::<Version>(text).map_err(syntax)?.format
            && number(&format)? != FORMAT
        {
            return Err(fault(
                format.span().start,
                &format!("this phloor reads format {FORMAT}, not {}", typed(&format)),
            ));
        }
        let file: File = toml::from_str(text).map_err(syntax)?;
        let optional = |value: &Option<Spanned<Value>>| value.as_ref().map(number).transpose();
        let answer = |value: &Spanned<Value>| typed(value).split_whitespace().collect::<Vec<_>>().join(" ");
        let name = file.name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let layout = match file.input.get_ref().trim().to_lowercase().as_str() {
            "single" => Layout::Single,
            "counted" => Layout::Counted,
            "until-eof" => Layout::UntilEof,
            "board" => Layout::Board,
            other => {
                return Err(fault(
                    file.input.span().start,
                    &format!("unknown input {}: choose single, counted, until-eof or board", quoted(other)),
                ));
            }
        };
        let mut problem = Problem {
            title: file.title.unwrap_or_else(|| name.clone()),
            name,
            layout,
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
}
