//! The rewrites that are worth trying, and on which findings. They are listed in `remedies.toml`.

use super::{cuts, roots};
use crate::app::judge::{
    draft::{Draft, regex},
    finding::{Cause, Cure, Extent, Finding},
    problem::Problem,
    question::{FaultKind, same_floors},
};
use crate::app::runner::program::Program;
use crate::error::Result;
use crate::text::digits::length;
use serde::Deserialize;
use std::sync::LazyLock;

/// One character of a line, or a group with up to three levels of brackets.
const INSIDE: &str = r"(?:[^()\n]|\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))";
/// Beyond twice the digits of the limit, which is about what the hardest case takes.
const SPARE_DIGITS: usize = 18;

#[derive(Deserialize)]
struct Remedies {
    remedy: Vec<Remedy>,
}

pub static REMEDIES: LazyLock<Vec<Remedy>> = LazyLock::new(|| {
    let all: Remedies = toml::from_str(include_str!("remedies.toml")).expect("the list is sound");
    all.remedy
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    pub cure: Cure,
    pub languages: Vec<String>,
    symptoms: Vec<Symptom>,
    rewrite: Option<Rewrite>,
    #[serde(default)]
    edits: Vec<(String, String)>,
    spares: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Rewrite {
    /// Each cut becomes an exact floor, if its slope is near one of the question's.
    CutsAsFloors,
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
    Unexplained,
}

impl Symptom {
    /// `None` where no rewrite would help.
    pub fn of(finding: &Finding) -> Option<Symptom> {
        Some(match &finding.cause {
            Cause::NoBuild => Symptom::NoBuild,
            Cause::OtherFiles(_) => Symptom::Files,
            Cause::NotAnAnswer | Cause::Stops | Cause::ExtraOutput => Symptom::NoAnswer,
            Cause::Unknown | Cause::OnlyInBatch | Cause::Unrepeatable => Symptom::Unexplained,
            Cause::RunFailure { place, .. } => match place {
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
                FaultKind::Other => return None,
            },
            _ => return None,
        })
    }
}

impl Remedy {
    pub fn treats(&self, finding: &Finding) -> bool {
        Symptom::of(finding).is_some_and(|symptom| self.symptoms.contains(&symptom))
    }

    /// Whether it may cure a rounding, be that only on the way to another fault.
    pub fn mends_rounding(&self) -> bool {
        self.cure == Cure::Rounding || self.rewrite.is_some()
    }

    /// Whether its success says more about a finding than was known.
    pub fn explains(&self, finding: &Finding) -> bool {
        match (self.cure, Symptom::of(finding)) {
            (Cure::Files | Cure::EndOfInput, _) => false,
            (Cure::Rounding, symptom) => symptom == Some(Symptom::Unexplained),
            (Cure::Overflow, symptom) => {
                !matches!(symptom, Some(Symptom::Overflow | Symptom::Rounding))
            }
            _ => true,
        }
    }

    /// The draft with the remedy made wherever it can be. `program` says how it is compiled.
    pub fn apply(&self, given: &Draft, problem: &Problem, program: &Program) -> Result<Draft> {
        let limit = problem.limit();
        let digits = 2 * length(&limit) + SPARE_DIGITS;
        let slopes = problem.question.slopes();
        let mut draft = given.clone();
        if self.rewrite == Some(Rewrite::LongerConstants) {
            roots::lengthen(&mut draft, &slopes, digits);
        }
        let fraction = slopes
            .first()
            .map(|slope| same_floors(slope, &limit))
            .unwrap_or_default();
        for (pattern, replacement) in &self.edits {
            let replacement = replacement
                .replace("{digits}", &digits.to_string())
                .replace("{bits}", &(digits * 10 / 3).to_string())
                .replace("{p}", &fraction.numer().to_string())
                .replace("{q}", &fraction.denom().to_string());
            draft.replace(&pattern.replace("{inside}", INSIDE), |found| {
                let mut new = String::new();
                found.expand(&replacement, &mut new);
                Some(new)
            });
        }
        match self.rewrite {
            Some(Rewrite::CutsAsFloors) => cuts::make_exact(&mut draft, program, &slopes, &limit)?,
            Some(Rewrite::CutsAsMeant) => cuts::make_exact(&mut draft, program, &[], &limit)?,
            _ => {}
        }
        let mut places = given.changes(&draft);
        if let Some(spared) = self.spares.as_deref().map(regex) {
            let code = given.code();
            let lines: Vec<&str> = code.split('\n').collect();
            places.retain(|&place| !spared.is_match(lines[place]));
        }
        Ok(given.taking(&draft, &places))
    }
}
