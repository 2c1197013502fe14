//! Reads the judge's sentences, which stand in TOML files as Jinja templates. Rust chooses one and gives its values.

use crate::app::render::template::fill;
use minijinja::Value;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
pub struct Phrasebook {
    texts: HashMap<String, String>,
    findings: HashMap<String, Phrase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Phrase {
    kind: String,
    diagnosis: String,
    #[serde(default)]
    fix: String,
    behaves_like: Option<String>,
}

/// A finding in words.
pub struct Worded {
    /// The kind of fault, as an identifier for programs.
    pub kind: &'static str,
    pub behaves_like: Vec<String>,
    pub diagnosis: String,
    /// The advice, which is empty if there is nothing to say beyond the input.
    pub fix: String,
    /// The cases that the diagnosis does not account for.
    pub exceptions: Vec<String>,
    /// The ways of rounding that predict the answers, in words where they have no name.
    pub roundings: Vec<String>,
}

impl Phrasebook {
    pub fn new(toml: &str) -> Phrasebook {
        toml::from_str(toml).expect("phloor's own sentences are sound")
    }

    pub fn text(&self, key: &str, values: Value) -> String {
        fill(&self.texts[key], values)
    }

    pub fn finding(&'static self, key: &str, values: Value) -> Worded {
        let phrase = &self.findings[key];
        let filled = |template: &String| fill(template, values.clone());
        Worded {
            kind: &phrase.kind,
            behaves_like: phrase.behaves_like.iter().map(filled).collect(),
            diagnosis: filled(&phrase.diagnosis),
            fix: filled(&phrase.fix),
            exceptions: Vec::new(),
            roundings: Vec::new(),
        }
    }
}
