//! What to write in the place of an expression.

use crate::app::judge::{finding::Blame, problem::Problem};
use crate::app::source::{Source, cuts::Cut};
use crate::check::{Verdict, decision::Decider, question::Given, replacement};
use crate::error::Result;
use crate::exact::target::Target;
use crate::formula::{Formula, Request};
use crate::model::dialect::Dialect;
use crate::search::Search;

pub struct Mender<'a> {
    pub problem: &'a Problem,
    pub dialect: Dialect,
    pub source: &'a Source<'a>,
}

impl Mender<'_> {
    /// For a line that is wrong within the limits, if one is proved on all of them. Without a
    /// `target`, the line is taken to mean itself over the reals.
    pub fn replacement(&self, cut: &Cut, target: Option<&Target>) -> Result<Option<String>> {
        let is_plain = cut.refusal.is_none() && !cut.is_statement;
        let formula = is_plain
            .then(|| Formula::parse_pasted(&cut.lifted[0].text, &Request::new(self.dialect)).ok());
        let Some(formula) = formula.flatten() else {
            return Ok(None);
        };
        let limit = self.problem.limit();
        let given = Given {
            target: target.cloned(),
            from: 0.into(),
            to: Some(limit.clone().into()),
            lacks_imports: self.source.lacks_imports(),
        };
        let Some(question) = given
            .question(&formula, None)
            .ok()
            .filter(|_| formula.domain().holds(&limit))
        else {
            return Ok(None);
        };
        let decider = Decider {
            search: Search::new(question.range.clone()).threads(1),
            sharers: 4,
        };
        if target.is_none()
            && decider
                .decide(&formula, &question.target, &question.range)?
                .verdict
                != Verdict::Wrong
        {
            return Ok(None);
        }
        let best = replacement::find(&question, &decider)?
            .best
            .filter(|best| best.exact_to == limit);
        Ok(best.map(|best| self.in_place(cut, best.text.rsplit("; ").next().unwrap_or_default())))
    }

    /// With brackets, unless nothing around it binds more tightly than a sum does.
    fn in_place(&self, cut: &Cut, expression: &str) -> String {
        let before = self.source.text[..cut.span.start].trim_end();
        let after = self.source.text[cut.span.end..].trim_start_matches([' ', '\t']);
        let is_free_before = before.ends_with(['=', '(', ',', '<', '>', '[', '{', ';', ':'])
            || ["return", "if", "&&", "||"]
                .iter()
                .any(|word| before.ends_with(word));
        let is_free_after = after.is_empty()
            || after.starts_with([')', ';', ',', ']', '}', '=', '!', '?', ':', '\n', '#'])
            || ["&&", "||", "{", "<<", "else", "if"]
                .iter()
                .any(|word| after.starts_with(word));
        if is_free_before && is_free_after {
            expression.into()
        } else {
            format!("({expression})")
        }
    }
}

/// The text with these expressions mended. They are in the order of the text.
pub fn edited(text: &str, blames: &[Blame]) -> String {
    let mut text = text.to_owned();
    for blame in blames.iter().rev() {
        if let Some(mend) = &blame.mend {
            text.replace_range(blame.span.clone(), mend);
        }
    }
    text
}
