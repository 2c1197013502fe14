//! Problems as TOML files: the built-in ones, and a user's own.

mod keys;
mod question;

use super::{EntryFunction, Layout, Problem, input::read_all};
use crate::app::decode::decoded;
use crate::app::judge::{draft::regex, question::Question};
use crate::app::runner::program::Files;
use crate::error::{Error, Result, quoted};
use itertools::Itertools;
use keys::{File, Key};
use question::{GAME_KEYS, MULTIPLES_KEYS};
use std::{fs, path::Path};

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

/// The keys that do not depend on the question.
const COMMON_KEYS: &[&str] = &[
    "format",
    "name",
    "title",
    "question",
    "input",
    "max_cases",
    "terminator",
    "prefix",
    "input_file",
    "output_file",
    "standard_io",
    "entry",
    "entry_takes",
    "assumed",
    "sample",
];

const LAYOUTS: [(&str, Layout); 4] = [
    ("single", Layout::Single),
    ("counted", Layout::Counted),
    ("until-eof", Layout::UntilEof),
    ("board", Layout::Board),
];

impl Problem {
    pub fn built_in() -> Vec<Problem> {
        let parse = |text: &&str| read(text, Path::new("built-in"));
        let all: Result<_> = BUILT_IN.iter().map(parse).collect();
        all.expect("the built-in problems are valid")
    }

    /// A built-in problem by its name, or the problem in a file.
    pub fn find(name: &Path) -> Result<Problem> {
        let built_in = Problem::built_in();
        let is_named = |problem: &&Problem| name.as_os_str().eq_ignore_ascii_case(&problem.name);
        if let Some(problem) = built_in.iter().find(is_named) {
            return Ok(problem.clone());
        }
        let ending = name.extension().unwrap_or_default();
        if ending.eq_ignore_ascii_case("toml") {
            let bytes = fs::read(name).map_err(Error::file("read", name))?;
            return read(&decoded(&bytes), name);
        }
        Err(Error::Input(format!(
            "unknown problem {}: choose {}, or give a FILE.toml",
            quoted(&name.to_string_lossy()),
            built_in.iter().map(|problem| &problem.name).join(", ")
        )))
    }
}

fn read(text: &str, path: &Path) -> Result<Problem> {
    let file = &File::parse(text, path)?;
    // A later format may have other keys, so this comes first.
    if let Some(key) = file.get("format")
        && key.number()? != FORMAT
    {
        let cause = format!("this phloor reads format {FORMAT}, not {}", key.typed());
        return Err(key.fault(cause));
    }
    let known = [COMMON_KEYS, GAME_KEYS, MULTIPLES_KEYS].concat();
    if let Some(key) = file.keys().find(|key| !known.contains(&key.name)) {
        let (name, known) = (quoted(key.name), known.join(", "));
        return Err(key.fault(format!("unknown field {name}: choose from {known}")));
    }
    let stem = || {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    };
    let name = file.optional("name", Key::string)?.unwrap_or_else(stem);
    let max_cases = file.optional("max_cases", Key::number)?;
    let terminator = file.get("terminator").map_or("", Key::typed);
    let mut problem = Problem {
        title: file.optional("title", Key::string)?.unwrap_or(name.clone()),
        name,
        layout: file.required("input")?.choice(&LAYOUTS)?,
        max_cases: max_cases.map(|most| most.to_u64().unwrap_or(u64::MAX)),
        question: question::read(file)?,
        terminator: terminator.split_whitespace().map(String::from).collect(),
        prefix: file.optional("prefix", prefix)?.unwrap_or_default(),
        files: Files {
            input: file.optional("input_file", file_name)?,
            output: file.optional("output_file", file_name)?,
            are_optional: file.optional("standard_io", Key::flag)?.unwrap_or(false),
        },
        entry: entry(file)?,
        assumed: file.optional("assumed", assumed)?.unwrap_or_default(),
        sample: Vec::new(),
    };
    check(file, &problem)?;
    if let Some(sample) = file.optional("sample", Key::string)? {
        let name = format!("{}: sample", path.display());
        problem.sample = read_all(&problem, sample.as_bytes(), &name)?;
    }
    Ok(problem)
}

/// The prefix, with its spaces reduced as the answer checker reduces those of an output.
fn prefix(key: Key) -> Result<String> {
    let text = key.string()?;
    if text.contains(['{', '%', '\n']) {
        let cause = "give the prefix as it stands before the first answer, such as \"Case #1: \"";
        return Err(key.fault(cause));
    }
    let mut words = text.split_whitespace().join(" ");
    if text.ends_with(char::is_whitespace) && !words.is_empty() {
        words.push(' ');
    }
    Ok(words)
}

fn file_name(key: Key) -> Result<String> {
    let name = key.string()?;
    if name.contains(['/', '\\', ':', '\0']) || ["", ".", ".."].contains(&name.as_str()) {
        let name = quoted(&name);
        return Err(key.fault(format!("{name} is not a plain file name, such as game.in")));
    }
    Ok(name)
}

fn assumed(key: Key) -> Result<Vec<String>> {
    let names = key.strings()?;
    if let Some(other) = names.iter().find(|it| !ASSUMABLE.contains(&it.as_str())) {
        let (other, known) = (quoted(other), ASSUMABLE.join(", "));
        return Err(key.fault(format!("{other} cannot be assumed: choose from {known}")));
    }
    Ok(names)
}

fn entry(file: &File) -> Result<Option<EntryFunction>> {
    let Some(key) = file.get("entry") else {
        file.forbid(&["entry_takes"], "needs `entry`")?;
        return Ok(None);
    };
    let names = Vec::from_iter(key.strings()?.iter().map(|name| name.trim().to_owned()));
    let is_name = |name: &String| regex(r"^[A-Za-z_]\w*$").is_match(name);
    if names.is_empty() || !names.iter().all(is_name) {
        return Err(key.fault(
            "`entry` is the name of a function alone, such as \"solution\", or a list such as [\"solution\", \"answer\"]",
        ));
    }
    let takes = |key: Key| key.choice(&[("strings", false), ("integers", true)]);
    let takes_integers = file.optional("entry_takes", takes)?.unwrap_or(false);
    Ok(Some(EntryFunction {
        names,
        takes_integers,
    }))
}

/// Checks that the keys agree with each other. Each rule applies only if the file gives the key that it names.
fn check(file: &File, problem: &Problem) -> Result<()> {
    if problem.layout == Layout::Board && !matches!(problem.question, Question::Wythoff(_)) {
        file.forbid(&["input"], "can be board only for the question wythoff")?;
    }
    if problem.files.input == problem.files.output {
        file.forbid(&["output_file"], "must differ from `input_file`")?;
    }
    if problem.max_cases == Some(0) {
        file.forbid(&["max_cases"], "must be at least 1")?;
    }
    if problem.layout != Layout::UntilEof {
        file.forbid(&["terminator"], "needs input = \"until-eof\"")?;
    }
    if problem.terminator.len() > problem.numbers_in_case() {
        file.forbid(&["terminator"], "is longer than a case")?;
    }
    if !problem.has_case() {
        file.forbid(&["terminator"], "leaves no legal case")?;
    }
    Ok(())
}
