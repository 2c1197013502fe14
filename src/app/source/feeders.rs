//! The products and floating sums that go into a name before any cut, where the text cannot follow them.

use super::{
    Source,
    kinds::Kind,
    lift::shows_floating,
    names::Mention,
    roles::Content,
    tree::{Node, is_among},
};
use crate::formula::{
    languages::is_cut_name,
    syntax::{
        places::is_of_library,
        words::{in_name, last_word, split_root, words},
    },
};
use std::ops::Range;

/// A value is traced back through so many others at most, and so many places are enough to find.
const MOST_FEEDERS: usize = 6;
/// Of more products than this in one place, some are taken to be uncut.
const MOST_PRODUCTS: usize = 32;
/// Names are looked for in so many characters at the start of a place.
const MOST_CHARACTERS: usize = 200;

/// A place that gives a name values, with the part of it that counts.
type Supplier<'t> = (Node<'t>, Range<usize>);

fn whole(node: Node) -> Supplier {
    (node, node.span())
}

/// The names after the first in `a.b[i].c(x)`, without those in brackets.
fn members(place: &str) -> Vec<&str> {
    let is_linked = |before: &str| {
        let is_outside = before.matches(['(', '[']).count() == before.matches([')', ']']).count();
        is_outside && [".", "->", "::"].iter().any(|link| before.ends_with(link))
    };
    let starts = place
        .char_indices()
        .filter(|&(at, c)| in_name(c) && is_linked(&place[..at]));
    starts.map(|(at, _)| split_root(&place[at..]).0).collect()
}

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

    fn start_of(&self, span: Range<usize>) -> &str {
        let text = &self.tree.code[span];
        let end = text.char_indices().nth(MOST_CHARACTERS);
        &text[..end.map_or(text.len(), |(at, _)| at)]
    }

    fn arguments_of(&self, callee: &str) -> impl Iterator<Item = Supplier<'_>> + use<'_> {
        let lists = self.names.calls_of(callee).iter();
        lists.map(|&list| whole(self.tree.node(list)))
    }

    fn suppliers(&self, token: &Mention) -> Vec<Supplier<'_>> {
        let node = self.tree.node(token.node);
        let statement = node.statement();
        let function = node
            .enclosing(Kind::Function)
            .filter(|function| function.index >= statement.index);
        match token.binding().map(|binding| &binding.value) {
            Some(&Content::Expression(index)) => vec![whole(self.tree.node(index))],
            Some(Content::Input) if node.up().is(Kind::Loop) => {
                Vec::from_iter(node.up().child_in("right value").map(whole))
            }
            // A parameter has them from the calls of its function or its class, and from what stands before a callback.
            Some(Content::Input) => {
                let start = statement.span().start;
                let named = words(self.start_of(start..node.span().start));
                let class = statement
                    .up()
                    .up()
                    .child_in("name")
                    .filter(|_| !statement.up().up().is(Kind::Function));
                let callees = named
                    .iter()
                    .map(|word| word.text)
                    .chain(class.map(Node::text));
                let chain = function.map(|function| (statement, start..function.span().start));
                callees
                    .flat_map(|callee| self.arguments_of(callee))
                    .chain(chain)
                    .collect()
            }
            Some(_) => Vec::new(),
            None => vec![function.map_or((statement, statement.head()), whole)],
        }
    }

    /// Some of the places with a product or a floating sum that goes into a name, a member, an element or the
    /// result of a call, through at most `levels` other names.
    pub(super) fn feeders(&self, place: &str, site: Node, levels: usize) -> Vec<Node<'_>> {
        let (root, _) = split_root(place);
        let found = self.look_up(root, site);
        let starts_floating = found
            .declaration
            .is_some_and(|own| match (&own.ty, &own.value) {
                (Some(ty), _) => shows_floating(ty),
                (None, &Content::Expression(index)) => {
                    shows_floating(self.start_of(self.tree.node(index).span()))
                }
                (None, _) => false,
            });
        let mut tokens = found.tokens;
        tokens.extend(
            members(place)
                .into_iter()
                .flat_map(|member| self.names.of_code(member)),
        );
        let is_traced = levels > 0 && tokens.len() <= MOST_FEEDERS;
        // What a method is given, its owner may keep.
        let kept = self
            .arguments_of(&format!("{root}."))
            .filter(|_| !is_of_library(&format!("{root}.")));
        let suppliers = tokens
            .into_iter()
            .flat_map(|token| self.suppliers(token))
            .chain(kept);
        let mut feeders = Vec::new();
        for (count, (node, span)) in suppliers.enumerate() {
            let result = node
                .child_in("type return_type")
                .filter(|_| node.is(Kind::Function));
            let gives_integer = result.is_some_and(|ty| is_cut_name(last_word(ty.text())));
            let text = self.start_of(span.clone());
            let adds =
                is_among(node.operator(), "+ -") || text.contains("+=") || text.contains("-=");
            if feeders.len() >= MOST_FEEDERS {
                break;
            } else if gives_integer || (node.operator() != "/" && self.is_cut(node)) {
                continue;
            } else if self.has_uncut_product(&span)
                || (adds && (starts_floating || shows_floating(text)))
            {
                feeders.push(node);
            } else if is_traced && count < MOST_FEEDERS {
                for word in words(text)
                    .iter()
                    .filter(|word| word.path != place)
                    .take(MOST_FEEDERS)
                {
                    feeders.extend(self.feeders(word.path, node, levels - 1));
                }
            }
        }
        feeders
    }
}
