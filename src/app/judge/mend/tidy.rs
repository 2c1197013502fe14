//! Finishes a fix as a programmer would: what it has left unused goes, and what it needs is imported.

use super::{definitions::definitions, remedy::CATALOGUE};
use crate::app::judge::draft::{Draft, Edit, regex};
use crate::app::source::{
    kinds::{Field, Kind},
    tree::{Node, Tree},
};
use crate::language::Language;
use std::{collections::HashMap, ops::Range};

/// At most this many definitions are removed. Each takes a parse of the source.
const MOST_REMOVALS: usize = 16;
/// What must stay above any import: a package clause, a docstring, or a future statement.
const PREAMBLE: &str = r#"^(?:package\b|from +__future__|["'])"#;

/// The finished text of each line of the source. An entry has several lines where an import is added.
pub fn tidied(source: &Draft, draft: &Draft, filled: &dyn Fn(&str) -> String) -> Vec<String> {
    let mut tidy = draft.clone();
    let tree = source.tree();
    if let Some(tree) = &tree {
        remove_unused(&mut tidy, &uses(tree, source.language));
    }
    let mut lines: Vec<String> = tidy.lines().into_iter().map(String::from).collect();
    for place in draft.changes(&tidy) {
        lines[place] = lines[place].trim_end().into();
    }
    let preamble = regex(PREAMBLE);
    let top = tree.and_then(|tree| {
        let mut statements = tree.node(0).children();
        let first = statements.find(|node| !preamble.is_match(node.text()))?;
        Some(tree.line_of(first.span().start) - 1)
    });
    let (before, after) = (source.code(), tidy.code());
    for import in &CATALOGUE.import {
        if import.language == source.language.name() && import.is_needed(&before, &after) {
            let line = &mut lines[top.unwrap_or(0)];
            *line = format!("{}\n{line}", filled(&import.text));
            line.truncate(line.trim_end().len());
        }
    }
    lines
}

fn normalised(name: &str, language: Language) -> String {
    match language {
        Language::Pascal => name.to_lowercase(),
        _ => name.into(),
    }
}

/// How often each word occurs other than where it is defined. A word in a macro or a string counts too.
fn uses(tree: &Tree, language: Language) -> HashMap<String, i64> {
    let mut uses = HashMap::new();
    let mut count = |word, change| *uses.entry(normalised(word, language)).or_default() += change;
    for word in regex(r"\w+").find_iter(&tree.code) {
        count(word.as_str(), 1);
    }
    for definition in definitions(tree) {
        count(definition.name, -1);
    }
    uses
}

/// Removes the definitions of each name that was used before the fix, and no longer is.
fn remove_unused(draft: &mut Draft, earlier: &HashMap<String, i64>) {
    for _ in 0..MOST_REMOVALS {
        let Some(tree) = draft.tree() else { return };
        let now = uses(&tree, draft.language);
        let mut unused = definitions(&tree);
        unused.retain(|definition| {
            let name = normalised(definition.name, draft.language);
            earlier.get(&name).is_some_and(|uses| *uses > 0) && now[&name] == 0
        });
        // A declaration stays if an assignment to its name must.
        let removal = |name: &str| {
            let own = unused
                .iter()
                .filter(|other| other.name.eq_ignore_ascii_case(name));
            let spans = own.map(|own| span_to_remove(own.site, draft));
            spans.collect::<Option<Vec<_>>>()?.pop()
        };
        let Some(span) = unused.iter().find_map(|first| removal(first.name)) else {
            return;
        };
        draft.splice(vec![Edit {
            span,
            ..Edit::default()
        }]);
    }
}

/// What must go so that a defined name goes: an item of a list with its comma, or a whole statement.
/// `None` if the program would lose anything else with it.
fn span_to_remove(node: Node, draft: &Draft) -> Option<Range<usize>> {
    let start = node.span().start;
    let end = start + node.text().trim_end().len();
    let with_following = |pattern: &str| {
        let following = regex(pattern).find(&draft.text[end..]);
        Some(start..end + following?.end())
    };
    let is_effect = |inner: &Node| matches!(inner.kind(), Kind::Assignment | Kind::Update);
    let assigns = node
        .children()
        .chain([node])
        .any(|it| it.is(Kind::Assignment));
    let is_item = |other: &Node| {
        other.field() == Field::Name || matches!(other.kind(), Kind::Declarator | Kind::Import)
    };
    let items: Vec<Node> = node.up().children().filter(is_item).collect();
    match node.up().kind() {
        _ if node.family().filter(is_effect).count() > usize::from(assigns) => None,
        _ if matches!(node.field(), Field::Right | Field::Value) => None,
        // Python does not allow an empty block.
        Kind::Block if node.up().children().count() == 1 => None,
        Kind::Block => with_following(r"^;?[ \t]*(?:(?://|#).*)?"),
        _ if items.len() > 1 => with_following(r"^[ \t]*,[ \t]*").or_else(|| {
            let before = draft.text[..start].trim_end().strip_suffix(',');
            Some(before.map_or(start, str::len)..end)
        }),
        Kind::Assignment
        | Kind::Declaration
        | Kind::Declarator
        | Kind::Import
        | Kind::Macro
        | Kind::Statement
        | Kind::TypeAlias => span_to_remove(node.up(), draft),
        _ => None,
    }
}
