//! Problems as TOML files: the built-in ones, and a user's own.

mod question;

use super::{EntryFunction, Layout, Problem, input::read_all};
use crate::app::decode::decoded;
use crate::app::judge::draft::regex;
use crate::app::runner::program::Files;
use crate::error::{Error, Result, quoted};
use crate::exact::number::parse_whole;
use rug::Integer;
use serde::{Deserialize, de::DeserializeOwned};
use std::{fs, path::Path, slice};
use toml::{Spanned, Value};

/// The version of the file format. Every earlier one must still be read.
const FORMAT: u32 = 1;

/// The files of `built_in/`, as `build.rs` lists them.
const BUILT_IN: &[&str] = include!(concat!(env!("OUT_DIR"), "/problems.rs"));

/// The keys whose values a file may mark as assumed.
const ASSUMABLE: [&str; 10] = [
    "input",
    "max_cases",
    "min_pile",
    "max_pile",
    "min_slack",
    "max_slack",
    "min_n",
    "max_n",
    "min_r",
    "max_r",
];

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(rename = "format")]
    _format: Option<Value>,
    name: Option<String>,
    title: Option<String>,
    input: Spanned<String>,
    max_cases: Option<Spanned<Value>>,
    min_pile: Option<Spanned<Value>>,
    max_pile: Option<Spanned<Value>>,
    min_slack: Option<Spanned<Value>>,
    max_slack: Option<Spanned<Value>>,
    ordered: Option<Spanned<Value>>,
    win: Option<Spanned<Value>>,
    lose: Option<Spanned<Value>>,
    question: Option<Spanned<String>>,
    slope: Option<Spanned<Value>>,
    min_n: Option<Spanned<Value>>,
    max_n: Option<Spanned<Value>>,
    min_r: Option<Spanned<Value>>,
    max_r: Option<Spanned<Value>>,
    modulus: Option<Spanned<Value>>,
    terminator: Option<Spanned<Value>>,
    prefix: Option<Spanned<String>>,
    input_file: Option<Spanned<String>>,
    output_file: Option<Spanned<String>>,
    entry: Option<Spanned<Value>>,
    entry_takes: Option<Spanned<String>>,
    #[serde(default)]
    standard_io: bool,
    #[serde(default)]
    assumed: Vec<Spanned<String>>,
    sample: Option<String>,
}

impl Problem {
    pub fn built_in() -> Vec<Problem> {
        let parse = |text: &&str| File::new(text, Path::new("built-in")).problem();
        BUILT_IN
            .iter()
            .map(parse)
            .collect::<Result<_>>()
            .expect("the built-in problems are valid")
    }

    /// A built-in problem by its name, or the problem in a file.
    pub fn find(name: &Path) -> Result<Problem> {
        let built_in = Problem::built_in();
        if let Some(problem) = built_in
            .iter()
            .find(|problem| name.as_os_str().eq_ignore_ascii_case(&problem.name))
        {
            return Ok(problem.clone());
        }
        if name
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        {
            return File::new(
                &decoded(&fs::read(name).map_err(Error::file("read", name))?),
                name,
            )
            .problem();
        }
        let names: Vec<&str> = built_in
            .iter()
            .map(|problem| problem.name.as_str())
            .collect();
        Err(Error::Input(format!(
            "unknown problem {}: choose {}, or give a FILE.toml",
            quoted(&name.to_string_lossy()),
            names.join(", ")
        )))
    }
}

struct File<'a> {
    text: String,
    path: &'a Path,
}

impl<'a> File<'a> {
    fn new(text: &str, path: &'a Path) -> File<'a> {
        File {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            path,
        }
    }

    fn fault_at(&self, offset: usize, cause: &str) -> Error {
        Error::Input(format!(
            "{}:{}: {cause}",
            self.path.display(),
            self.text[..offset].matches('\n').count() + 1
        ))
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: &str) -> Error {
        self.fault_at(value.span().start, cause)
    }

    fn keys<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            self.fault_at(
                error.span().map_or(0, |span| span.start),
                &error.message().replace('\n', "; "),
            )
        })
    }

    /// The text of a value. Anything but a string is taken as it was typed, so that 1e23 never goes through a float.
    fn typed<'v>(&'v self, value: &'v Spanned<Value>) -> &'v str {
        value.get_ref().as_str().unwrap_or(&self.text[value.span()])
    }

    fn words(&self, value: &Spanned<Value>) -> Vec<String> {
        self.typed(value)
            .split_whitespace()
            .map(String::from)
            .collect()
    }

    fn number(&self, value: &Spanned<Value>) -> Result<Integer> {
        parse_whole(self.typed(value)).map_err(|error| self.fault(value, &error.to_string()))
    }

    fn layout(&self, input: &Spanned<String>) -> Result<Layout> {
        match input.get_ref().trim().to_lowercase().as_str() {
            "single" => Ok(Layout::Single),
            "counted" => Ok(Layout::Counted),
            "until-eof" => Ok(Layout::UntilEof),
            "board" => Ok(Layout::Board),
            other => {
                let cause = format!(
                    "unknown input {}: choose single, counted, until-eof or board",
                    quoted(other)
                );
                Err(self.fault(input, &cause))
            }
        }
    }

    /// The prefix, with its spaces reduced as the answer checker reduces those of an output.
    fn prefix(&self, prefix: &Spanned<String>) -> Result<String> {
        let text = prefix.get_ref();
        if text.contains(['{', '%', '\n']) {
            return Err(self.fault(
                prefix,
                "give the prefix as it stands before the first answer, such as \"Case #1: \"",
            ));
        }
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(
            if text.ends_with(char::is_whitespace) && !words.is_empty() {
                words + " "
            } else {
                words
            },
        )
    }

    fn file_name(&self, name: &Spanned<String>) -> Result<String> {
        let text = name.get_ref();
        if text.contains(['/', '\\', ':', '\0']) || ["", ".", ".."].contains(&text.as_str()) {
            return Err(self.fault(
                name,
                &format!("{} is not a plain file name, such as game.in", quoted(text)),
            ));
        }
        Ok(text.clone())
    }

    fn entry(&self, keys: &Keys) -> Result<Option<EntryFunction>> {
        let takes_integers = match &keys.entry_takes {
            None => false,
            Some(takes) => match takes.get_ref().trim().to_lowercase().as_str() {
                _ if keys.entry.is_none() => {
                    return Err(self.fault(takes, "`entry_takes` needs `entry`"));
                }
                "strings" => false,
                "integers" => true,
                _ => return Err(self.fault(takes, "`entry_takes` is strings or integers")),
            },
        };
        let Some(key) = &keys.entry else {
            return Ok(None);
        };
        let listed = match key.get_ref() {
            Value::Array(values) => values.as_slice(),
            value => slice::from_ref(value),
        };
        let name = |value: &Value| {
            let name = value.as_str()?.trim();
            regex(r"^[A-Za-z_]\w*$").is_match(name).then(|| name.into())
        };
        match listed.iter().map(name).collect::<Option<Vec<String>>>() {
            Some(names) if !names.is_empty() => Ok(Some(EntryFunction {
                names,
                takes_integers,
            })),
            _ => Err(self.fault(
                key,
                "`entry` is the name of a function alone, such as \"solution\", or a list such as [\"solution\", \"answer\"]",
            )),
        }
    }

    fn optional(&self, value: &Option<Spanned<Value>>) -> Result<Option<Integer>> {
        value.as_ref().map(|value| self.number(value)).transpose()
    }

    fn problem(&self) -> Result<Problem> {
        if let Some(format) = self.keys::<Version>()?.format
            && self.number(&format)? != FORMAT
        {
            return Err(self.fault(
                &format,
                &format!(
                    "this phloor reads format {FORMAT}, not {}",
                    self.typed(&format)
                ),
            ));
        }
        let keys: Keys = self.keys()?;
        let file_name = |name: &Option<Spanned<String>>| {
            name.as_ref().map(|name| self.file_name(name)).transpose()
        };
        let name = keys.name.clone().unwrap_or_else(|| {
            self.path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        });
        let mut problem = Problem {
            title: keys.title.clone().unwrap_or_else(|| name.clone()),
            name,
            layout: self.layout(&keys.input)?,
            max_cases: self
                .optional(&keys.max_cases)?
                .map(|most| most.to_u64().unwrap_or(u64::MAX)),
            question: self.question(&keys)?,
            terminator: keys
                .terminator
                .iter()
                .flat_map(|value| self.words(value))
                .collect(),
            prefix: keys
                .prefix
                .as_ref()
                .map(|prefix| self.prefix(prefix))
                .transpose()?
                .unwrap_or_default(),
            files: Files {
                input: file_name(&keys.input_file)?,
                output: file_name(&keys.output_file)?,
                are_optional: keys.standard_io,
            },
            entry: self.entry(&keys)?,
            assumed: keys
                .assumed
                .iter()
                .map(|key| key.get_ref().clone())
                .collect(),
            sample: Vec::new(),
        };
        self.check(&keys, &problem)?;
        if let Some(sample) = keys.sample {
            problem.sample = read_all(
                &problem,
                sample.as_bytes(),
                &format!("{}: sample", self.path.display()),
            )?;
        }
        Ok(problem)
    }

    /// Checks that the keys agree with each other.
    fn check(&self, keys: &Keys, problem: &Problem) -> Result<()> {
        if let Some(key) = keys
            .assumed
            .iter()
            .find(|key| !ASSUMABLE.contains(&key.get_ref().as_str()))
        {
            let cause = format!(
                "{} cannot be assumed: choose from {}",
                quoted(key.get_ref()),
                ASSUMABLE.join(", ")
            );
            return Err(self.fault(key, &cause));
        }
        if let Some(name) = keys
            .output_file
            .as_ref()
            .filter(|_| problem.files.input == problem.files.output)
        {
            return Err(self.fault(name, "input_file and output_file must differ"));
        }
        let terminator = keys.terminator.as_ref();
        let rules = [
            (
                keys.max_cases.as_ref(),
                problem.max_cases == Some(0),
                "max_cases must be at least 1",
            ),
            (
                terminator,
                problem.layout != Layout::UntilEof,
                "a terminator needs input = \"until-eof\"",
            ),
            (
                terminator,
                problem.terminator.len() > problem.numbers_in_case(),
                "the terminator is longer than a case",
            ),
            (
                terminator,
                !problem.has_case(),
                "the terminator leaves no legal case",
            ),
        ];
        for (value, is_broken, cause) in rules {
            if let Some(value) = value.filter(|_| is_broken) {
                return Err(self.fault(value, cause));
            }
        }
        Ok(())
    }
}
