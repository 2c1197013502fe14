//! Reads the remedies of `remedies.toml`: the rewrites that are worth trying, and on which findings.

use super::{cuts, roots, rule::Rule};
use crate::app::judge::{
    draft::{Draft, regex},
    finding::{Cause, Cure, Extent, Finding},
    problem::Problem,
    question::{FaultKind, same_floors},
};
use crate::app::runner::program::Program;
use crate::error::Result;
use crate::exact::pow10;
use crate::language::Language;
use crate::text::digits::{brief, decimal, length};
use serde::Deserialize;
use std::sync::LazyLock;

/// The hardest case needs about twice as many digits as the limit has. A fix takes this many more.
const SPARE_DIGITS: usize = 18;

/// The contents of `remedies.toml`, which explains the keys.
#[derive(Deserialize)]
pub struct Catalogue {
    pub remedy: Vec<Remedy>,
    pub import: Vec<Import>,
}

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| toml::from_str(include_str!("remedies.toml")).expect("the list is sound"));

/// A rewrite of a source that may cure a finding.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    pub cure: Cure,
    languages: Vec<String>,
    symptoms: Vec<Symptom>,
    requires: Option<String>,
    rewrite: Option<Rewrite>,
    #[serde(default)]
    rules: Vec<Rule>,
    #[serde(default)]
    pub shows_roundings: bool,
}

/// A line that a fix needs at the top of the source once it uses a name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    pub language: String,
    name: String,
    unless: Option<String>,
    pub text: String,
}

impl Import {
    /// Whether a change from one code to the other has brought in the name.
    pub fn is_needed(&self, before: &str, after: &str) -> bool {
        let name = regex(&format!(r"(?:^|[^.\w])(?:{})\b", self.name));
        let is_there = |pattern: &String| regex(pattern).is_match(before);
        let is_new = name.is_match(after) && !name.is_match(before);
        is_new && !self.unless.as_ref().is_some_and(is_there)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Rewrite {
    /// Each cut becomes an exact floor, if its slope is near one of the question's.
    CutsAsFloors,
    /// The same, but never with an integer square root, which an old compiler may lack.
    CutsAsFractions,
    /// Each cut that is wrong becomes what it means over the reals.
    CutsAsMeant,
    /// The typed digits of a slope go on for as long as the limits need.
    LongerConstants,
}

/// What is seen of a fault before any experiment.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    NoBuild,
    /// No input gets an answer.
    NoRun,
    /// Some input gets none.
    NoAnswer,
    Files,
    EndOfInput,
    Logic,
    Overflow,
    Rounding,
    /// The answer is right but for a multiple of the modulus.
    Unreduced,
    Unexplained,
}

impl Symptom {
    /// The symptom of a finding, or `None` where no rewrite would help.
    pub fn of(finding: &Finding) -> Option<Symptom> {
        Some(match &finding.cause {
            Cause::NoBuild => Symptom::NoBuild,
            Cause::OtherFiles(_) => Symptom::Files,
            Cause::NotAnAnswer | Cause::Stops | Cause::ExtraOutput => Symptom::NoAnswer,
            Cause::Unknown | Cause::OnlyInBatch | Cause::Unrepeatable => Symptom::Unexplained,
            Cause::RunFailure(_, extent) => match extent {
                Extent::Case => Symptom::NoAnswer,
                Extent::Everywhere => Symptom::NoRun,
                Extent::EndOfInput => Symptom::EndOfInput,
                Extent::Count => return None,
            },
            Cause::Fault(fault) if finding.counterexample.is_some() => match fault.kind() {
                FaultKind::Logic => Symptom::Logic,
                FaultKind::Overflow => Symptom::Overflow,
                FaultKind::Precision => Symptom::Rounding,
                FaultKind::Unexplained => Symptom::Unexplained,
                FaultKind::Unreduced => Symptom::Unreduced,
                FaultKind::Other => return None,
            },
            _ => return None,
        })
    }
}

impl Remedy {
    /// Whether the remedy is tried on this finding.
    pub fn treats(&self, finding: &Finding) -> bool {
        Symptom::of(finding).is_some_and(|symptom| self.symptoms.contains(&symptom))
    }

    /// Whether the remedy may cure a rounding error, if only on the way to another fault.
    pub fn mends_rounding(&self) -> bool {
        self.cure == Cure::Rounding || self.rewrite.is_some()
    }

    /// Whether the remedy's success says more about a finding than was known.
    pub fn explains(&self, finding: &Finding) -> bool {
        match (self.cure, Symptom::of(finding)) {
            (Cure::Files | Cure::Remainder | Cure::EndOfInput, _) => false,
            (Cure::Rounding, symptom) => symptom == Some(Symptom::Unexplained),
            (Cure::Overflow, symptom) => {
                !matches!(symptom, Some(Symptom::Overflow | Symptom::Rounding))
            }
            _ => true,
        }
    }

    /// The draft with the remedy made wherever it can be. `program` says how it is compiled.
    pub fn apply(&self, given: &Draft, problem: &Problem, program: &Program) -> Result<Draft> {
        let mut draft = given.clone();
        let is_for_language = self.languages.iter().any(|it| it == given.language.name());
        let is_missing = |pattern: &String| !regex(pattern).is_match(&given.code());
        if !is_for_language || self.requires.as_ref().is_some_and(is_missing) {
            return Ok(draft);
        }
        let slopes = problem.question.slopes();
        if self.rewrite == Some(Rewrite::LongerConstants) {
            roots::lengthen(&mut draft, &slopes, digits(problem));
        }
        let filled = placeholders(problem, given.language);
        for rule in &self.rules {
            rule.apply(&mut draft, &filled);
        }
        let (slopes, allows_roots) = match self.rewrite {
            Some(Rewrite::CutsAsFloors) => (&slopes[..], true),
            Some(Rewrite::CutsAsFractions) => (&slopes[..], false),
            Some(Rewrite::CutsAsMeant) => (&[][..], true),
            Some(Rewrite::LongerConstants) | None => return Ok(draft),
        };
        cuts::make_exact(&mut draft, program, slopes, &problem.limit(), allows_roots)?;
        Ok(draft)
    }
}

/// The number of decimal digits that is enough for any case within the limits.
fn digits(problem: &Problem) -> usize {
    2 * length(&problem.limit()) + SPARE_DIGITS
}

/// The function that fills in the placeholders of `remedies.toml` for a problem.
pub fn placeholders(problem: &Problem, language: Language) -> impl Fn(&str) -> String + use<> {
    let (limit, digits) = (problem.limit(), digits(problem));
    let mut values = vec![
        ("{digits}", digits.to_string()),
        ("{bits}", (digits * 10 / 3).to_string()),
        ("{limit}", brief(&limit)),
    ];
    if let Some(slope) = problem.question.slopes().first() {
        let unit = pow10(digits as u32);
        let decimals = decimal(&(slope.floor(&unit), unit).into(), digits);
        let fraction = same_floors(slope, &limit);
        let root = cuts::integer_root(slope, "int64(${k})", language);
        values.extend([
            ("{slope}", cuts::spelled_out(slope)),
            ("{decimals}", decimals),
            ("{p}", fraction.numer().to_string()),
            ("{q}", fraction.denom().to_string()),
            ("{root}", root.unwrap_or_default()),
        ]);
    }
    move |text| {
        let fill = |text: String, (name, value): &(&str, String)| text.replace(name, value);
        values.iter().fold(text.into(), fill)
    }
}
