//! One rule of a remedy: which nodes of the syntax tree it changes, and how.

use crate::app::judge::draft::{Draft, Edit, regex};
use crate::app::source::{kinds::Kind, tree::Node};
use regex_lite::Regex;
use serde::Deserialize;

/// A rule as `remedies.toml` writes it. The keys are explained there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default)]
    at: Vec<Kind>,
    operator: Option<String>,
    inside: Option<String>,
    outside: Option<String>,
    find: String,
    put: String,
    comment: Option<String>,
}

/// One character, or a group with up to three levels of brackets.
const BALANCED: &str = r"(?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))";

/// Whether the pattern matches the node, or one that holds it in the same statement.
fn is_within(node: Node, pattern: &Regex) -> bool {
    let statement = node.statement().index;
    node.lineage()
        .take_while(|outer| outer.index >= statement)
        .any(|outer| pattern.is_match(outer.text()))
}

impl Rule {
    /// Changes every place that the rule selects. `filled` fills in the placeholders of a text.
    pub fn apply(&self, draft: &mut Draft, filled: &dyn Fn(&str) -> String) {
        let Some(tree) = draft.tree() else {
            return;
        };
        let [inside, outside] = [&self.inside, &self.outside].map(|it| it.as_deref().map(regex));
        let is_selected = |node: &Node| {
            let is_of_kind = match &self.at[..] {
                [] => node.index == 0,
                kinds => kinds.contains(&node.kind()),
            };
            let has_operator = |operator: &String| operator == node.operator();
            is_of_kind
                && self.operator.as_ref().is_none_or(has_operator)
                && inside.as_ref().is_none_or(|it| is_within(*node, it))
                && !outside.as_ref().is_some_and(|it| is_within(*node, it))
        };
        let find = regex(&self.find.replace("{balanced}", BALANCED));
        let put = filled(&self.put);
        let mut edits = Vec::new();
        for node in tree.nodes().filter(is_selected) {
            for found in find.captures_iter(node.text()) {
                let old = found.get(0).expect("a match has a span");
                let expanded = |template: &str| {
                    let mut text = String::new();
                    found.expand(template, &mut text);
                    text
                };
                let new = expanded(&put);
                edits.extend((new != old.as_str()).then(|| Edit {
                    comment: self.comment.as_ref().map(|it| expanded(&filled(it))),
                    ..Edit::between(node.span().start + old.start(), old.as_str(), &new)
                }));
            }
        }
        draft.splice(edits);
    }
}
