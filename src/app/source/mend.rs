//! What to write in the place of a cut.

use super::{Source, cuts::FoundCut, tree::is_among};
use crate::formula::syntax::places::bracketed_len;
use crate::formula::syntax::words::in_name;
use crate::{Checker, Dialect, Error, Integer, Replacement, Result, Target};

/// The words of a library that a replacement may use.
const LIBRARY: [&str; 8] = [
    "math", "numpy", "Math", "round", "int", "llround", "BigInt", "Number",
];
/// Nothing in one of these binds more tightly than any expression does.
const LOOSE: &str = "argument_list arguments return_statement expression_statement parenthesized_expression \
    init_declarator variable_declarator let_declaration assignment assignment_expression jsx_expression tuple_expression";

impl Source<'_> {
    /// The cuts of the whole source, with nothing said about its names. Too many count as none.
    pub fn all_cuts(&self, dialect: Dialect) -> Vec<FoundCut> {
        self.cuts(0..self.text.len(), &Checker::line("", dialect))
            .unwrap_or_default()
    }

    /// The checker of a cut that was not refused.
    pub fn checker(&self, cut: &FoundCut, asked: &Checker) -> Checker {
        let is_barred = |name: &&str| {
            let found = self.look_up(name, self.tree.node(cut.node));
            let is_imported = found.alias() == Some(name);
            match *name {
                "math" | "numpy" => !is_imported,
                "llround" => !["math.h>", "<cmath>", "<bits/stdc++.h>"]
                    .iter()
                    .any(|header| self.tree.code.contains(header)),
                _ => !self.language.is_c_family() && !found.tokens.is_empty(),
            }
        };
        let barred: Vec<&str> = LIBRARY.into_iter().filter(is_barred).collect();
        asked.lifted(&cut.lifted[0].text, &cut.lifted[0].doubts, &barred)
    }

    /// The text for the cut's span. There is none if it needs a name that means something else there.
    pub fn in_place(&self, cut: &FoundCut, replacement: &Replacement) -> Option<String> {
        if cut.lifted[0].is_displaced {
            return None;
        }
        let node = self.tree.node(cut.node);
        let expression = replacement.expression();
        let cast = bracketed_len(expression)
            .filter(|_| self.rules().grammar.prefix_casts && expression.starts_with('('));
        let arguments =
            expression[cast.unwrap_or(0)..].trim_start_matches(|c| in_name(c) || c == '.');
        let is_call =
            arguments.starts_with('(') && bracketed_len(arguments) == Some(arguments.len());
        let is_last_in_block = node.up().is_any("block") && node.next().is_none();
        Some(
            match node
                .child_in("left")
                .filter(|_| is_among(node.operator(), "*= /= //= >>= |="))
            {
                Some(name) => format!("{} = {expression}", name.text()),
                None if is_call || is_last_in_block || node.up().is_any(LOOSE) => expression.into(),
                None => format!("({expression})"),
            },
        )
    }

    /// That text for the replacement that is exact furthest toward `limit`, on whole inputs. Without
    /// a `target`, the cut is taken to mean itself over the reals, and is mended only if it is wrong.
    pub fn mend(
        &self,
        cut: &FoundCut,
        dialect: Dialect,
        target: Option<&Target>,
        limit: &Integer,
    ) -> Result<Option<String>> {
        if cut.refusal.is_some() {
            return Ok(None);
        }
        let mut asked = Checker::line("", dialect).to(limit);
        if let Some(target) = target {
            asked = asked.target(target.clone());
        }
        match self.checker(cut, &asked).mend() {
            Ok(found) => Ok(found.and_then(|found| self.in_place(cut, &found))),
            // The line's variable does not hold the limit, or the line has no meaning of its own.
            Err(Error::Input(_) | Error::Refused(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
