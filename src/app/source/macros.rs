//! Words that stand for other text: macros without parameters, names of types, and imports.

use super::field;
use crate::formula::languages::library::FUNCTIONS;
use crate::formula::syntax::words::replaced;
use crate::language::Language;
use std::collections::HashMap;
use tree_sitter::Node;

/// Macros may nest this deep, and grow to this size.
const MOST_LEVELS: usize = 24;
const MOST_BYTES: usize = 20_000;

/// A word that is defined in two ways has `None`, and is left as it is.
pub struct Macros(HashMap<String, Option<String>>);

impl Macros {
    pub fn new(
        text: &str,
        language: Language,
        nodes: &[Node],
        defined: &[(String, String)],
    ) -> Macros {
        let mut macros = Macros(HashMap::new());
        for &node in nodes {
            let part = |names: &[&str]| field(node, names).map(|part| &text[part.byte_range()]);
            let whole = &text[node.byte_range()];
            match node.kind() {
                "preproc_def" => {
                    let value = part(&["value"]).and_then(|value| value.split("//").next());
                    macros.define(part(&["name"]), value);
                }
                "type_definition" => macros.define(part(&["declarator"]), part(&["type"])),
                "alias_declaration" | "type_item" => {
                    macros.define(part(&["name"]), part(&["type"]))
                }
                "aliased_import" => macros.define(part(&["alias"]), part(&["name"])),
                "import_declaration" if whole.contains("static") && whole.contains("Math.") => {
                    for name in FUNCTIONS
                        .iter()
                        .chain(&["PI", "E"])
                        .filter(|name| whole.contains('*') || whole.contains(**name))
                    {
                        macros.define(Some(name), Some(&format!("Math.{name}")));
                    }
                }
                "use_declaration" => macros.use_constants(whole),
                _ => {}
            }
        }
        if language == Language::Java {
            for (boxed, plain) in [
                ("Integer", "int"),
                ("Long", "long"),
                ("Double", "double"),
                ("Float", "float"),
            ] {
                macros.define(Some(boxed), Some(plain));
            }
        }
        macros.0.extend(
            defined
                .iter()
                .map(|(name, value)| (name.clone(), Some(value.clone()))),
        );
        macros
    }

    fn define(&mut self, name: Option<&str>, value: Option<&str>) {
        let Some((name, value)) = name.zip(value) else {
            return;
        };
        let value = Some(value.replace("\\\n", " ").trim().to_owned());
        let known = self.0.entry(name.into()).or_insert(value.clone());
        if *known != value {
            *known = None;
        }
    }

    /// For Rust's `use std::f64::consts::{E, PI};`.
    fn use_constants(&mut self, statement: &str) {
        let Some((path, names)) = statement
            .trim_start_matches("use ")
            .split_once("::consts::")
        else {
            return;
        };
        for name in names
            .split(['{', '}', ',', ';', ' '])
            .filter(|name| !name.is_empty())
        {
            self.define(Some(name), Some(&format!("{path}::consts::{name}")));
        }
    }

    /// The text as the compiler sees it, but for the words that are `kept`.
    pub fn expand(&self, text: &str, kept: &[&str]) -> String {
        let is_too_deep = kept.len() > MOST_LEVELS || text.len() > MOST_BYTES;
        let budget = std::cell::Cell::new(MOST_BYTES);
        replaced(text, |word| {
            let value = self.0.get(word.text)?.as_ref()?;
            // Java's boxed types are also the owners of functions.
            let is_owner = word.after.starts_with('.')
                && word.text.starts_with(char::is_uppercase)
                && !value.contains("::");
            if kept.contains(&word.text) || is_owner || is_too_deep || budget.get() == 0 {
                return None;
            }
            let expanded = self.expand(value, &[kept, &[word.text]].concat());
            budget.set(budget.get().saturating_sub(expanded.len()));
            Some(expanded)
        })
    }
}
