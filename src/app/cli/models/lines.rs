//! Reads the lines of `--formula`, with values for their other names.

use crate::check::settings::{check_divisions, is_sweep};
use crate::error::quoted;
use crate::formula::Request;
use crate::{Dialect, Error, Formula, Result};
use itertools::Itertools;

/// A name and its value.
type Setting<'a> = (&'a str, &'a str);

/// People use these names without declaring them. Each value is the nearest double.
const CONSTANTS: [Setting; 6] = [
    ("phi", PHI),
    ("Phi", PHI),
    ("PHI", PHI),
    ("φ", PHI),
    ("pi", PI),
    ("PI", PI),
];
const PHI: &str = "1.618033988749895";
const PI: &str = "3.141592653589793";

pub struct NamedLine {
    pub name: String,
    pub formula: Formula,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

/// Reads each distinct line once, and names it by its place. `set` holds the values of `--set`.
pub fn read(texts: &[String], set: &[String], dialect: Dialect) -> Result<Vec<NamedLine>> {
    let settings: Vec<Setting> = set.iter().map(|text| setting(text)).try_collect()?;
    let with_constants = [&CONSTANTS[..], &settings].concat();
    let mut unused = settings.clone();
    let mut lines = Vec::new();
    for (place, text) in texts.iter().enumerate() {
        if texts[..place].contains(text) {
            continue;
        }
        let name = format!("formula{}", place + 1);
        let (formula, used) = with_values(text, &settings, dialect)
            .or_else(|error| with_values(text, &with_constants, dialect).or(Err(error)))
            .map_err(|error| Error::Input(format!("{name}: {error}")))?;
        unused.retain(|setting| !used.contains(setting));
        let assumed = used.iter().filter(|setting| !settings.contains(setting));
        let mut notes = Vec::from_iter(assumed.map(|(constant, value)| {
            format!("{constant} is taken as the double {value}; for another, declare it first")
        }));
        let variable = &formula.variable().name;
        if variable.contains('(') {
            notes.push(format!("the call {} is its variable", quoted(variable)));
        }
        lines.push(NamedLine {
            name,
            formula,
            notes,
        });
    }
    match unused.first() {
        Some((name, _)) => Err(Error::Input(format!(
            "--set: {} is set twice, or no --formula needs a value for it",
            quoted(name)
        ))),
        None => Ok(lines),
    }
}

fn setting(text: &str) -> Result<Setting<'_>> {
    let (name, value) = text.split_once('=').unwrap_or_default();
    match (name.trim(), value.trim()) {
        (name, value) if !name.is_empty() && !value.is_empty() && !is_sweep(value) => {
            Ok((name, value))
        }
        _ => Err(Error::Input(format!(
            "--set: {} is not one name with one value, as in fps=29.97: a comma is no decimal mark, and only `phloor check` takes a list",
            quoted(text)
        ))),
    }
}

/// The line after a statement for each setting that it reads, and those settings.
fn with_values<'a>(
    text: &str,
    settings: &[Setting<'a>],
    dialect: Dialect,
) -> Result<(Formula, Vec<Setting<'a>>)> {
    let mut statements = String::new();
    let mut starts = Vec::new();
    for &(name, value) in settings.iter().filter(|(name, _)| text.contains(name)) {
        starts.push((statements.len(), (name, value)));
        statements += &format!("{name}={value}; ");
    }
    let formula = parse(&format!("{statements}{text}"), dialect, !starts.is_empty())?;
    check_divisions(&formula, statements.len())?;
    let is_used =
        |(start, _): &&(usize, Setting)| formula.program().used_assignments.contains(start);
    let used = Vec::from_iter(starts.iter().filter(is_used).map(|(_, setting)| *setting));
    if used.len() < starts.len() {
        return with_values(text, &used, dialect);
    }
    Ok((formula, used))
}

/// A call such as `len(a)` may be the variable. One around a product is rather a misspelt function.
fn parse(text: &str, dialect: Dialect, is_pasted: bool) -> Result<Formula> {
    let request = Request {
        is_pasted,
        ..Request::new(dialect)
    };
    let formula = Formula::parse_pasted(text, &request)?;
    if formula.variable().name.contains(['*', '/']) {
        return Formula::parse_as(text, dialect);
    }
    Ok(formula)
}
