//! Fits a replacement into the place of a cut in its source.

use super::{
    Source,
    cuts::FoundCut,
    kinds::{
        Field,
        Kind::{Binary, Call, Cast, Conditional, Element, Member, Other, Unary, Update},
    },
    lift::Lifted,
    lookup::Origin,
    tree::{Node, is_among},
};
use crate::formula::syntax::{places::bracketed_len, words::in_name};
use crate::{Checker, Dialect, Error, Integer, Replacement, Result, Target};

/// The words of a library that a replacement may use.
const LIBRARY: [&str; 8] = [
    "math", "numpy", "Math", "round", "int", "llround", "BigInt", "Number",
];
const MATH_HEADERS: [&str; 3] = ["<math.h>", "<cmath>", "<bits/stdc++.h>"];

impl Source<'_> {
    /// The cuts of the whole source, with nothing said about its names. Too many count as none.
    pub fn all_cuts(&self, dialect: Dialect) -> Vec<FoundCut> {
        self.cuts(0..self.text.len(), &Checker::line("", dialect))
            .unwrap_or_default()
    }

    /// The checker of one of a cut's lines. Its replacement uses only what the file has imported.
    pub fn checker(&self, cut: &FoundCut, lifted: &Lifted, asked: &Checker) -> Checker {
        let site = self.tree.node(cut.node);
        let is_barred = |name: &&str| match *name {
            "math" | "numpy" => self.alias(name, site).is_none_or(|(text, _)| text != *name),
            "llround" => !MATH_HEADERS.iter().any(|header| self.includes(header)),
            _ => self.is_dynamic() && !self.look_up(name, site).bindings.is_empty(),
        };
        let barred: Vec<&str> = LIBRARY.into_iter().filter(is_barred).collect();
        asked.lifted(&lifted.text, &barred)
    }

    /// Whether a line has no guessed value or type, which a replacement would fix for good.
    pub fn is_settled(&self, lifted: &Lifted) -> bool {
        let has_types = self.is_dynamic() || lifted.unknowns.iter().all(|it| it.ty.is_some());
        let mut origins = lifted.assumptions.iter().map(|it| &it.origin);
        has_types && origins.all(|origin| *origin == Origin::Total)
    }

    /// The text for the cut's span. There is none if the line's variable means something else there, as behind a `*`,
    /// or if a call or a `++` would run once more.
    pub fn in_place(&self, cut: &FoundCut, expression: &str) -> Option<String> {
        let (node, lifted) = (self.tree.node(cut.node), &cut.lifted[0]);
        let is_compound = is_among(node.operator(), "*= /= //= >>=");
        let assigned = node.child(Field::Left).filter(|_| is_compound);
        let followed = lifted.followed.iter().map(|&index| self.tree.node(index));
        let mut repeated = followed.chain(assigned).flat_map(Node::family);
        let declared = |name: &str| lifted.statements.iter().filter(|it| it.0 == name).count();
        let mut unary = node.family().filter(|it| it.is(Unary));
        if unary.any(|it| it.text().starts_with('*'))
            || repeated.any(|it| it.is(Call) || it.is(Update))
            || lifted.unknowns.iter().any(|it| declared(&it.name) > 1)
        {
            return None;
        }
        let cast = bracketed_len(expression)
            .filter(|_| self.rules().grammar.prefix_casts && expression.starts_with('('));
        let arguments =
            expression[cast.unwrap_or(0)..].trim_start_matches(|c| in_name(c) || c == '.');
        let is_call =
            arguments.starts_with('(') && bracketed_len(arguments) == Some(arguments.len());
        let binds_tightly =
            [Binary, Unary, Cast, Member, Element, Conditional, Other].contains(&node.up().kind());
        Some(match assigned {
            Some(name) => format!("{} = {expression}", name.text()),
            None if binds_tightly && !is_call => format!("({expression})"),
            None => expression.into(),
        })
    }

    /// The replacement that is exact furthest toward `limit`, on whole inputs. Without
    /// a `target`, the cut is taken to mean itself over the reals, and is mended only if it is wrong.
    pub fn mend(
        &self,
        cut: &FoundCut,
        dialect: Dialect,
        target: Option<&Target>,
        limit: &Integer,
    ) -> Result<Option<Replacement>> {
        if cut.obstacle.is_some() {
            return Ok(None);
        }
        let mut asked = Checker::line("", dialect).to(limit);
        if let Some(target) = target {
            asked = asked.target(target.clone());
        }
        match self.checker(cut, &cut.lifted[0], &asked).mend() {
            // The line's variable does not hold the limit, or the line has no meaning of its own.
            Err(Error::Input(_) | Error::Refused(_)) => Ok(None),
            found => found,
        }
    }
}
