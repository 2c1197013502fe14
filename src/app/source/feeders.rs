//! The products that go into a name before any cut, where the text cannot follow them.

use super::{
    Source,
    lookup::{last_word, split_root},
    names::Mention,
    roles::Content,
    tree::Node,
};
use crate::formula::{languages::is_cut_name, syntax::words::words};
use std::ops::Range;

/// A value is traced back through so many others at most.
const MOST_FEEDERS: usize = 6;
/// Of more products than this in one place, some are taken to be uncut.
const MOST_PRODUCTS: usize = 32;

impl Source<'_> {
    /// Whether a product or a quotient in a span stands outside the cuts in it.
    pub(super) fn has_uncut_product(&self, span: &Range<usize>) -> bool {
        let is_uncut = |&at: &usize| {
            let lineage = self.tree.node_at(at).lineage();
            let mut inside = lineage
                .take_while(|node| node.span().start >= span.start && node.span().end <= span.end);
            !inside.any(|node| node.operator() != "/" && self.is_cut(node))
        };
        let products = self.tree.products_in(span);
        products.len() > MOST_PRODUCTS || products.iter().any(is_uncut)
    }

    /// Where the values come from that a token gives its name, each with the part of it that counts.
    fn suppliers(&self, token: &Mention) -> Vec<(Node<'_>, Range<usize>)> {
        let node = self.tree.node(token.node);
        let statement = node.statement();
        let function = node
            .function()
            .filter(|function| function.index >= statement.index);
        match token.binding().map(|binding| &binding.value) {
            Some(&Content::Expression(index)) => {
                vec![(self.tree.node(index), self.tree.node(index).span())]
            }
            // A parameter has them from the calls of its function, and from what stands before a callback.
            Some(Content::Input) if function.is_some() => {
                let start = statement.span().start;
                let before = words(&self.tree.code[start..node.span().start]);
                let calls = before
                    .iter()
                    .flat_map(|word| self.names.calls_of(word.text));
                let arguments =
                    calls.map(|&list| (self.tree.node(list), self.tree.node(list).span()));
                let chain = function.map(|function| (statement, start..function.span().start));
                arguments.chain(chain).collect()
            }
            Some(Content::Input) => {
                let source = node
                    .up()
                    .child("right value")
                    .filter(|_| node.up().is_loop());
                Vec::from_iter(source.map(|source| (source, source.span())))
            }
            Some(_) => Vec::new(),
            None if statement.is_function() => vec![(statement, statement.span())],
            None => vec![(statement, statement.head())],
        }
    }

    /// The places with a product that goes into a name, or into a function of that name, through at most
    /// `levels` other names.
    pub(super) fn feeders(&self, place: &str, site: Node, levels: usize) -> Vec<Node<'_>> {
        let mut tokens = self.look_up(split_root(place).0, site).tokens;
        let members = self.names.of_code(last_word(place)).iter();
        tokens.extend(members.filter(|token| token.is_member && place != last_word(place)));
        let is_few = tokens.len() <= MOST_FEEDERS;
        let mut feeders = Vec::new();
        for token in tokens {
            let suppliers = self.suppliers(token);
            let is_traced = levels > 0 && is_few && suppliers.len() <= MOST_FEEDERS;
            for (node, span) in suppliers {
                let result = node
                    .child("type return_type")
                    .filter(|_| node.is_function());
                let gives_integer = result.is_some_and(|ty| is_cut_name(last_word(ty.text())));
                if gives_integer || (node.operator() != "/" && self.is_cut(node)) {
                    continue;
                } else if self.has_uncut_product(&span) {
                    feeders.push(node);
                } else if is_traced && !node.is_function() {
                    let names = words(&self.tree.code[span]);
                    for word in names
                        .iter()
                        .filter(|word| word.text != place)
                        .take(MOST_FEEDERS)
                    {
                        feeders.extend(self.feeders(word.text, node, levels - 1));
                    }
                }
            }
        }
        feeders
    }
}
