//! Finds the names that an import brings into a source.

use super::{
    bindings::{Content, WILDCARD},
    kinds::{Field, Kind},
    languages::Syntax,
    tree::{Node, is_among},
};
use crate::formula::syntax::words::split_root;

/// Each name that the import binds, with its token. One from a library that phloor models is an
/// alias for its full path. An import of everything binds [`WILDCARD`] to the start of such a path.
pub fn names<'t>(import: Node<'t>, syntax: &Syntax) -> Vec<(&'t str, Node<'t>, Content)> {
    let content = |path: String| {
        if is_among(split_root(&path).0, syntax.libraries) {
            Content::Alias(path)
        } else {
            Content::Input
        }
    };
    if let Some(wildcard) = import.family().find(|node| node.is(Kind::Wildcard)) {
        let is_path = |node: &Node| node.is(Kind::Member) || node.is(Kind::Name);
        let module = import.family().find(is_path).map_or("", Node::text);
        let start = content(format!("{module}{}", syntax.link));
        return vec![(WILDCARD, wildcard, start)];
    }
    let bound = |token: Node<'t>| {
        let is_whole_path = |node: &Node| !node.up().is(Kind::Member) || node.next().is_some();
        let path = token.lineage().find(is_whole_path)?;
        let (item, origin) = match path.up().kind() {
            Kind::Member => return None,
            Kind::Renaming if path.next().is_some() => return None,
            Kind::Renaming => (path.up(), path.up().children().next()?),
            _ if path.field() == Field::Module => return None,
            _ => (path, path),
        };
        // The `math` of `from math import floor`, or the `std::f64` of `use std::f64::{…}`.
        let outer = item
            .up()
            .lineage()
            .take_while(|it| it.index >= import.index);
        let modules = outer.filter_map(|node| node.child(Field::Module));
        let full_path = modules.fold(origin.text().to_owned(), |rest, module| {
            format!("{}{}{rest}", module.text(), syntax.link)
        });
        Some((token.text(), token, content(full_path)))
    };
    let tokens = import.family().filter(|node| node.is(Kind::Name));
    tokens.filter_map(bound).collect()
}
