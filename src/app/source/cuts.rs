//! Finds the expressions of a source that multiply and then round to an integer. Each is lifted into
//! a line that can be checked, or else has the reason that it cannot be.

use super::{
    Source,
    kinds::{Field, Kind},
    lift::{Lifted, Lifter, Unknown, is_product},
    lookup::{Assumption, Origin, is_in_capitals},
    obstacles::Obstacle,
    tree::{Node, is_among, refused},
};
use crate::check::parts::{MOST_BYTES, MOST_CUTS};
use crate::formula::{
    languages::is_cut_name,
    syntax::words::{last_word, split_root},
};
use crate::{Checker, Result};
use std::ops::{Range, RangeInclusive};

/// Through how many names a value that varies is followed back.
pub const DEPTH: usize = 3;
/// Of the likely values of a name, such as the entries of a table, so many are tried.
const MOST_VALUES: usize = 8;
const MOST_IN_A_FILE: usize = 10_000;
/// The operators that round, if their operands are integers or the language makes them so.
const DIVISIONS: &str = "/ // //= >> >>= >>>";

/// An expression that rounds a product to an integer.
pub struct FoundCut {
    pub span: Range<usize>,
    /// The lines that it stands on, counted from 1.
    pub lines: RangeInclusive<usize>,
    /// A line for each choice of likely values, or, beside an obstacle, each line that was tried.
    pub lifted: Vec<Lifted>,
    pub obstacle: Option<Obstacle>,
    /// The index of its node.
    pub node: usize,
}

impl Source<'_> {
    /// The cuts that reach into a span, each as large as can be checked with what was `asked`.
    pub fn cuts(&self, within: Range<usize>, asked: &Checker) -> Result<Vec<FoundCut>> {
        let nodes = || self.tree.nodes_over(&within);
        if nodes().filter(|&it| self.is_cut(it, asked)).count() > MOST_IN_A_FILE {
            let limit = "it has more than 10,000 casts, roundings and divisions";
            return Err(refused(limit));
        }
        let mut cuts: Vec<FoundCut> = Vec::new();
        for node in nodes() {
            let holds = |outer: &FoundCut| outer.span.end > node.span().start;
            let outer = cuts.last().filter(|outer| holds(outer));
            if outer.is_some_and(|outer| outer.obstacle.is_none()) {
                continue;
            }
            let Some(cut) = self.cut_at(node, asked) else {
                continue;
            };
            // A cut that cannot be checked gives way to one inside it that has all of its fractions.
            let is_inside =
                |it: Node| cut.span.contains(&it.span().start) && it.index >= node.index;
            let is_fraction = |it: &Node| {
                is_product(*it) || (it.is(Kind::Number) && self.is_floating(it.text(), asked))
            };
            let gives_way = |outer: &FoundCut| {
                let parts = self.tree.node(outer.node).family();
                parts.filter(is_fraction).all(is_inside)
            };
            cuts.pop_if(|outer| holds(outer) && gives_way(outer));
            cuts.push(cut);
        }
        Ok(cuts)
    }

    /// Whether a node is written as a rounding to an integer.
    pub(super) fn is_cut(&self, node: Node, asked: &Checker) -> bool {
        let is_integer = |ty: &str| {
            let known = Lifter::new(self, asked).resolve(ty, node);
            known.is_some_and(|(ty, _)| ty.is_integer())
        };
        match (node.kind(), node.operator()) {
            (Kind::Cast, _) => node
                .child(Field::Type)
                .map(Node::text)
                .is_some_and(is_integer),
            // `static_cast<int>(x)` and `(ll)(x)` are parsed as calls.
            (Kind::Call, _) => match split_root(node.callee()) {
                ("static_cast", ty) => is_integer(ty.trim_matches(['<', '>', ' '])),
                ("", ty) if is_integer(ty.trim_matches(['(', ')'])) => true,
                _ => {
                    let alias = self.alias(last_word(node.callee()), node);
                    let name = alias.as_ref().map_or(node.callee(), |(text, _)| text);
                    is_cut_name(last_word(name))
                }
            },
            (_, "/") => !self.is_dynamic(),
            (_, "|" | "~" | "<<") => self.rules().semantics.bits_of_reals,
            (_, operator) => is_among(operator, DIVISIONS),
        }
    }

    /// The cut that a node is, if it rounds a product.
    fn cut_at(&self, node: Node, asked: &Checker) -> Option<FoundCut> {
        let is_written = self.is_cut(node, asked);
        let as_written = || is_written.then(|| (node.text().into(), None));
        let (expression, total) = self.conversion(node, asked).or_else(as_written)?;
        let total = total.map(|name| Assumption::new(&name, "0", Origin::Total));
        let span = node.span();
        let cut = |lifted: Vec<Lifted>, obstacle: Option<Obstacle>| FoundCut {
            lines: self.tree.line_of(span.start)..=self.tree.line_of(span.end - 1),
            span: span.clone(),
            lifted,
            obstacle,
            node: node.index,
        };
        let inner_cuts = || node.family().filter(|&it| self.is_cut(it, asked));
        if span.len() > MOST_BYTES || inner_cuts().count() > MOST_CUTS {
            let multiplies = is_written && node.family().any(is_product);
            return multiplies.then(|| cut(Vec::new(), Some(Obstacle::TooLong)));
        }
        let lift = |lifter: Lifter, depth: usize| {
            let mut lifted = lifter.lift(&expression, node, depth);
            lifted.assumptions.extend(total.clone());
            lifted
        };
        // A line with as many names followed as can be is tried first, and one with guesses last.
        let (mut tried, mut obstacle) = (Vec::<(Lifted, usize)>::new(), None);
        for depth in (0..=DEPTH).rev() {
            let lifted = lift(Lifter::new(self, asked), depth);
            if !self.rounds_product(&lifted, node, asked) {
                break;
            } else if tried.iter().any(|(other, _)| other.text == lifted.text) {
                continue;
            }
            match self.examine(&lifted, asked) {
                Ok(is_cut) => return is_cut.then(|| cut(vec![lifted], None)),
                Err(why) => obstacle = Some(why),
            }
            tried.push((lifted, depth));
        }
        for (lifted, depth) in tried.iter().filter(|(it, _)| it.unknowns.len() > 1) {
            for variable in self.likeliest_first(&lifted.unknowns, asked) {
                let lifter = |position| Lifter::new(self, asked).assuming(variable, position);
                let mut lines: Vec<Lifted> = Vec::new();
                for line in (0..MOST_VALUES).map(|position| lift(lifter(position), *depth)) {
                    let is_new = lines.iter().all(|other| other.text != line.text);
                    if !is_new || !matches!(self.examine(&line, asked), Ok(true)) {
                        break;
                    }
                    lines.push(line);
                }
                if !lines.is_empty() {
                    return Some(cut(lines, None));
                }
            }
        }
        // A floating quotient is not rounded.
        if node.operator() == "/" && self.is_floating(&tried.last()?.0.text, asked) {
            return None;
        }
        let tried = tried.into_iter().map(|(lifted, _)| lifted).collect();
        Some(cut(tried, Some(obstacle?)))
    }

    /// Whether a lifted line has a product or a quotient whose fraction the node may drop.
    fn rounds_product(&self, lifted: &Lifted, node: Node, asked: &Checker) -> bool {
        let followed = lifted.followed.iter().map(|&index| self.tree.node(index));
        let parts = followed.chain([node]).flat_map(Node::family);
        let mut products = parts.filter(|&it| is_product(it)).peekable();
        let is_floating = || self.is_floating(&lifted.text, asked);
        if is_among(node.operator(), DIVISIONS) {
            // A plain quotient of integers is exact.
            let multiplies = products.any(|it| is_among(it.operator(), "* ** *="));
            return multiplies
                || lifted.has_product_in_macro
                || (node.operator() != ">>" && is_floating());
        }
        // A silent conversion shows only by a floating value that it rounds.
        let is_untyped = lifted.unknowns.iter().any(|unknown| unknown.ty.is_none());
        let may_round = (is_untyped || node.is(Kind::Call)) && self.is_cut(node, asked);
        let multiplies = products.peek().is_some() || lifted.has_product_in_macro;
        multiplies && (self.is_dynamic() || may_round || is_floating())
    }

    /// The unknowns in the order in which they are tried as the variable. A rate is mostly a fraction.
    fn likeliest_first<'u>(&self, unknowns: &'u [Unknown], asked: &Checker) -> Vec<&'u str> {
        let mut unknowns = Vec::from_iter(unknowns.iter().take(MOST_VALUES));
        unknowns.sort_by_cached_key(|it| {
            let values = self.about(it).values;
            let is_fraction = values.first().map(|it| self.is_floating(it.text(), asked));
            (is_in_capitals(&it.name), is_fraction)
        });
        unknowns.iter().map(|it| it.name.as_str()).collect()
    }
}
