//! Finding the expressions of a source that multiply and then cut to an integer.

use super::{
    Lifted, Source, children, field,
    lift::{CUTS, shows_floating},
};
use crate::formula::languages::{library::stem, rules_of};
use crate::language::Language;
use std::ops::{Range, RangeInclusive};
use tree_sitter::Node;

/// Through how many names a value that varies is followed back.
const DEPTH: usize = 3;
/// A longer expression is only searched for shorter ones.
const MOST_BYTES: usize = 1000;
const OPERATORS: [&str; 11] = ["+", "-", "*", "/", "//", "%", "**", ">>", ">>>", "<<", "|"];

pub struct Cut {
    pub span: Range<usize>,
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// Followed back as far as is accepted, or else from as far as can be to not at all.
    pub lifted: Vec<Lifted>,
    /// Why it was not accepted.
    pub refusal: Option<String>,
    /// Whether it is a statement, which no expression can replace.
    pub is_statement: bool,
}

/// What is made of a lifted expression.
pub enum Reception {
    Accepted,
    /// It can be read, and cuts nothing.
    NoCut,
    Refused(String),
}

struct Finder<'a> {
    source: &'a Source<'a>,
    lines: RangeInclusive<usize>,
    kept: &'a [&'a str],
    receive: &'a dyn Fn(&Lifted) -> Reception,
    cuts: Vec<Cut>,
}

fn lines_of(node: Node) -> RangeInclusive<usize> {
    node.start_position().row + 1..=node.end_position().row + 1
}

impl Source<'_> {
    /// The largest expressions on these lines that `receive` accepts, and the other cuts. The names
    /// that are `kept` stay unknowns.
    pub fn cuts(
        &self,
        lines: RangeInclusive<usize>,
        kept: &[&str],
        receive: &dyn Fn(&Lifted) -> Reception,
    ) -> Vec<Cut> {
        let mut finder = Finder {
            source: self,
            lines,
            kept,
            receive,
            cuts: Vec::new(),
        };
        finder.search(self.tree.root_node(), None, None);
        finder.cuts
    }
}

impl Finder<'_> {
    fn operator(&self, node: Node) -> &str {
        field(node, &["operator"]).map_or("", |operator| self.source.text_of(operator))
    }

    fn callee(&self, node: Node) -> Option<String> {
        let is_call = ["call_expression", "call", "method_invocation"].contains(&node.kind());
        let callee = field(node, &["function", "name"]).filter(|_| is_call)?;
        let name = field(callee, &["field"]).unwrap_or(callee);
        Some(self.source.macros.expand(self.source.text_of(name), &[]))
    }

    /// Whether the node itself is written as a cut.
    fn is_cut(&self, node: Node) -> bool {
        let source = self.source;
        if let Some(name) = self.callee(node) {
            let stem = stem(&name);
            let plain = stem
                .strip_suffix(['f', 'l'])
                .filter(|plain| CUTS.contains(plain))
                .unwrap_or(stem);
            let ty = name
                .strip_prefix("static_cast<")
                .map_or(name.as_str(), |ty| ty.trim_end_matches('>'));
            // `(ll)(x)` looks like a call to a parser that knows no macros.
            return CUTS.contains(&plain) || source.is_whole(ty.trim_matches(['(', ')']));
        }
        let has_numbers = rules_of(source.language).semantics.bits_of_reals;
        match (node.kind(), self.operator(node)) {
            ("cast_expression" | "type_cast_expression", _) => {
                field(node, &["type"]).is_some_and(|ty| source.is_whole(source.text_of(ty)))
            }
            ("binary_expression" | "binary_operator", "//" | ">>" | ">>>") => true,
            ("binary_expression", "|") | ("unary_expression", "~") => has_numbers,
            ("binary_expression", "/") => !has_numbers,
            _ => false,
        }
    }

    /// Whether it is arithmetic with a cut in it.
    fn holds_cut(&self, node: Node) -> bool {
        let passes_on = match node.kind() {
            "binary_expression" | "binary_operator" => OPERATORS.contains(&self.operator(node)),
            kind => [
                "parenthesized_expression",
                "cast_expression",
                "type_cast_expression",
            ]
            .contains(&kind),
        };
        self.is_cut(node)
            || (passes_on
                && children(node)
                    .into_iter()
                    .any(|child| self.holds_cut(child)))
    }

    /// The type that C converts a child of this node to without a word. `returned` is the function's.
    fn conversion(&self, node: Node, child: Node, returned: Option<&str>) -> Option<String> {
        let source = self.source;
        let of_name = |name: Node| {
            source
                .names
                .find(source.text_of(name), node.end_byte())?
                .ty
                .clone()
        };
        let ty = match node.kind() {
            "init_declarator" if field(node, &["value"]) == Some(child) => {
                of_name(field(node, &["declarator"])?)
            }
            "assignment_expression"
                if field(node, &["right"]) == Some(child) && self.operator(node) == "=" =>
            {
                of_name(field(node, &["left"])?)
            }
            "return_statement" => returned.map(String::from),
            _ => None,
        };
        ty.filter(|ty| {
            matches!(source.language, Language::C | Language::Cpp) && source.is_whole(ty)
        })
    }

    fn search(&mut self, node: Node, converted: Option<String>, returned: Option<&str>) {
        let lines = lines_of(node);
        if lines.end() < self.lines.start() || lines.start() > self.lines.end() {
            return;
        }
        let text = self.source.text_of(node);
        let is_scaling =
            ["*=", "/="].contains(&self.operator(node)) && self.source.language != Language::Python;
        let is_short = text.len() <= MOST_BYTES;
        let is_candidate = is_short
            && (converted.is_some()
                || is_scaling
                || self.holds_cut(node)
                || self.is_macro_with_cut(node));
        let mut refused = None;
        if is_candidate && (node.kind() != "parenthesized_expression" || converted.is_some()) {
            let expression = converted
                .as_ref()
                .map_or(text.into(), |ty| format!("({ty})({text})"));
            match self.offer(node, &expression, is_scaling) {
                Some(cut) if cut.refusal.is_none() => return self.cuts.push(cut),
                other => refused = other,
            }
        }
        let found = self.cuts.len();
        let own = field(node, &["type"])
            .filter(|_| node.kind() == "function_definition")
            .map(|ty| self.source.text_of(ty));
        let returned = if node.kind() == "lambda_expression" {
            None
        } else {
            own.or(returned)
        };
        for child in children(node) {
            self.search(child, self.conversion(node, child, returned), returned);
        }
        // Only a floating value shows that a conversion cuts, and only integers that a division does.
        let is_surely_cut = |cut: &Cut| {
            let is_floating = cut.lifted.iter().any(|lifted| shows_floating(&lifted.text));
            match (self.is_cut(node), self.operator(node)) {
                (true, "/") => !is_floating || converted.is_some(),
                (true, _) => true,
                (false, _) => is_floating && converted.is_some(),
            }
        };
        if self.cuts.len() == found {
            self.cuts.extend(refused.filter(is_surely_cut));
        }
    }

    fn is_macro_with_cut(&self, node: Node) -> bool {
        let text = self.source.text_of(node);
        let is_use = node.kind() == "identifier"
            && node
                .parent()
                .is_some_and(|parent| !parent.kind().starts_with("preproc"));
        is_use && self.source.macros.expand(text, &[]).contains(['*', '/'])
    }

    /// `None` if it is no cut of a product.
    fn offer(&self, node: Node, expression: &str, is_statement: bool) -> Option<Cut> {
        let mut cut = Cut {
            span: node.byte_range(),
            lines: lines_of(node),
            lifted: Vec::new(),
            refusal: None,
            is_statement,
        };
        for depth in (0..=DEPTH).rev() {
            let lifted = self
                .source
                .lift(expression, node.start_byte(), depth, self.kept);
            if cut
                .lifted
                .last()
                .is_some_and(|deeper| deeper.text == lifted.text)
                || !self.multiplies(&lifted.text)
            {
                continue;
            }
            let reception = match &lifted.own_function {
                Some(name) => Reception::Refused(format!("`{name}` is the source's own function")),
                None => (self.receive)(&lifted),
            };
            match reception {
                Reception::Accepted => {
                    return Some(Cut {
                        lifted: vec![lifted],
                        refusal: None,
                        ..cut
                    });
                }
                Reception::NoCut => return None,
                Reception::Refused(why) => cut.refusal = Some(why),
            }
            cut.lifted.push(lifted);
        }
        cut.refusal.is_some().then_some(cut)
    }

    /// A mere division of integers, as in `n / 2`, is always right.
    fn multiplies(&self, line: &str) -> bool {
        let divides_as_reals = shows_floating(line)
            || matches!(
                self.source.language,
                Language::Python | Language::JavaScript | Language::TypeScript
            );
        line.contains('*')
            || (line.replace("//", "").contains('/') && divides_as_reals)
            || (line.contains("//") && shows_floating(line))
    }
}
