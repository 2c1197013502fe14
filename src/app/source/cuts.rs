//! Finding the expressions of a source that multiply and then cut to an integer. Each is either lifted
//! into a line that can be checked, or is listed with the reason that it cannot.

use super::{
    Source,
    conversions::Conversion,
    expand::Expander,
    kinds::Kind,
    lift::{Lifted, Lifter},
    names::Mention,
    roles::names_cut,
    tree::{Node, is_among, refused},
};
use crate::check::{
    parts::{MOST_BYTES, MOST_CUTS, may_cut_a_product},
    ruling::{Doubt, Unsettled},
};
use crate::formula::{
    languages::is_cut_name,
    syntax::{
        lexer::tokens,
        words::{Word, last_word, words},
    },
};
use crate::{Checker, Language, Result};
use std::ops::{Range, RangeInclusive};

/// Through how many names a value that varies is followed back.
const DEPTH: usize = 3;
const MOST_IN_A_FILE: usize = 10_000;
const ARITHMETIC: &str = "+ - * / // % ** >> >>> << |";
/// Those that cut, if their operands are integers or the language makes them so.
const DIVISIONS: &str = "/ // //= >> >>= >>>";
/// Functions that multiply.
const PRODUCTS: &str = "fma fmaf fmal mul_add mul multiply ldexp imul multiplyExact \
    wrapping_mul checked_mul saturating_mul";
/// Their text is not parsed as code.
const RAW: &str = "ERROR token_tree preproc_function_def";

pub struct FoundCut {
    pub span: Range<usize>,
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// The one line that can be checked, or else each that was tried.
    pub lifted: Vec<Lifted>,
    /// Why none can.
    pub refusal: Option<String>,
    pub(super) node: usize,
}

/// What comes of lifting a node.
enum Attempt {
    Accepted(Lifted),
    NoCut,
    /// The lines that were tried, and the first reason against one.
    Failed(Vec<Lifted>, Option<String>),
}

struct CutFinder<'a> {
    source: &'a Source<'a>,
    asked: &'a Checker,
    within: Range<usize>,
    cuts: Vec<FoundCut>,
}

impl Source<'_> {
    /// The cuts that reach into a span, each as large as can be checked with what was `asked`.
    pub fn cuts(&self, within: Range<usize>, asked: &Checker) -> Result<Vec<FoundCut>> {
        let before = |at: usize| {
            self.written_cuts
                .partition_point(|&cut| self.tree.node(cut).span().start < at)
        };
        if before(within.end) - before(within.start) > MOST_IN_A_FILE {
            return Err(refused(
                "a source may have 10,000 casts, roundings and divisions",
            ));
        }
        let mut finder = CutFinder {
            source: self,
            asked,
            within,
            cuts: Vec::new(),
        };
        finder.search(self.tree.node(0));
        Ok(finder.cuts)
    }

    /// Whether the node itself is written as a cut. A type that is not surely floating may be whole.
    pub(super) fn is_written_as_cut(&self, node: Node, asked: &Checker) -> bool {
        let expanded = |text: &str| Expander::new(self, asked).expand(text, node);
        let may_be_whole = |ty: &str| match Expander::new(self, asked).resolve(ty, node) {
            (Some(ty), is_certain) => ty.is_integer() || !is_certain,
            (None, _) => {
                self.language != Language::Java && !ty.contains(['*', '&']) && ty != "void"
            }
        };
        let part = |field: &str| {
            node.child_in(field).map(|part| {
                part.child_in("field property attribute")
                    .unwrap_or(part)
                    .text()
            })
        };
        match (node.grammar_kind(), node.operator()) {
            ("call_expression" | "call" | "method_invocation", _) => {
                // `(ll)(x)` looks like a call to a parser that knows no macros.
                let name = part("function name")
                    .unwrap_or_default()
                    .trim_matches(['(', ')']);
                match name.strip_prefix("static_cast<") {
                    None if name == "toFixed" => {
                        node.text().ends_with("()") || node.text().ends_with("(0)")
                    }
                    Some(ty) => may_be_whole(ty.trim_end_matches('>')),
                    None => {
                        name.len() <= MOST_BYTES
                            && (is_cut_name(name)
                                || expanded(name)
                                    .split(' ')
                                    .next_back()
                                    .is_some_and(is_cut_name))
                    }
                }
            }
            ("cast_expression" | "type_cast_expression", _) => {
                let mut of_type = node.child_in("type").into_iter().flat_map(Node::family);
                !of_type.any(|part| part.is(Kind::Pointer))
                    && part("type").is_some_and(may_be_whole)
            }
            ("identifier", _) if !self.names.of_macros(node.text()).is_empty() => {
                let body = expanded(node.text());
                let divides = body.contains('*') && body.contains('/');
                !node
                    .up()
                    .is_any("preproc_def preproc_function_def preproc_ifdef preproc_defined")
                    && (divides || may_cut_a_product(&body))
            }
            (_, "/") => !self.is_dynamic(),
            (_, "%") => part("right").is_some_and(|divisor| is_among(divisor, "1 1.0")),
            (_, "|" | "|=" | "~" | "<<" | "&" | "^") => self.rules().semantics.bits_of_reals,
            (_, operator) => is_among(operator, DIVISIONS),
        }
    }

    pub(super) fn is_cut(&self, node: Node) -> bool {
        self.written_cuts.binary_search(&node.index).is_ok()
    }

    /// Whether it is arithmetic with a cut in it.
    fn holds_cut(&self, node: Node) -> bool {
        let passes_on = node
            .is_any("parenthesized_expression cast_expression type_cast_expression")
            || (node.is_any("binary_expression binary_operator")
                && is_among(node.operator(), ARITHMETIC));
        self.is_cut(node) || (passes_on && node.children().any(|child| self.holds_cut(child)))
    }

    /// Whether a line has one of these operators, outside any index. A function that multiplies is a `*`.
    fn has_operator(&self, line: &str, operators: &str) -> bool {
        let is_product = |(before, _): (&str, &str)| is_among(last_word(before), PRODUCTS);
        let mut calls = line.match_indices('(').map(|(at, _)| line.split_at(at));
        if is_among("*", operators) && calls.any(is_product) {
            return true;
        }
        match tokens(line, self.rules(), true, true) {
            Ok(tokens) => tokens.iter().any(|token| is_among(token.text, operators)),
            Err(_) => operators.split(' ').any(|operator| {
                line.split('"')
                    .step_by(2)
                    .any(|code| code.contains(operator))
            }),
        }
    }
}

impl CutFinder<'_> {
    fn search(&mut self, node: Node) {
        let source = self.source;
        let span = node.span();
        if span.end <= self.within.start || span.start >= self.within.end {
            return;
        }
        let conversion = source.conversion(node, self.asked);
        let attempt = self.attempt(node, conversion.as_ref());
        let cut = |lifted: Vec<Lifted>, refusal: Option<String>| FoundCut {
            lines: source.tree.line_of(span.start)..=source.tree.line_of(span.end - 1),
            span: span.clone(),
            lifted,
            refusal,
            node: node.index,
        };
        if let Attempt::Accepted(lifted) = attempt {
            return self.cuts.push(cut(vec![lifted], None));
        }
        let found = self.cuts.len();
        node.children().for_each(|child| self.search(child));
        if let Attempt::Failed(lifted, refusal) = attempt
            && let Some(why) = self.why_it_counts(node, conversion.as_ref(), &self.cuts[found..])
        {
            self.cuts
                .insert(found, cut(lifted, refusal.or(Some(why.into()))));
        }
    }

    /// Lifts the node in each way, until a line can be checked or shows that there is no cut.
    fn attempt(&self, node: Node, conversion: Option<&Conversion>) -> Attempt {
        let source = self.source;
        let is_small = node.text().len() <= MOST_BYTES
            && node.family().filter(|&inner| source.is_cut(inner)).count() <= MOST_CUTS;
        let holds_cut =
            is_small && !node.is_any("parenthesized_expression") && source.holds_cut(node);
        let is_lost = matches!(conversion, Some(Conversion::Unknown)) || node.operator() == "%";
        let expression = match conversion {
            Some(Conversion::To(ty)) if is_small && source.is_dynamic() => {
                format!("{ty}({})", node.text())
            }
            Some(Conversion::To(ty) | Conversion::Added { ty, .. }) if is_small => {
                format!("({ty})({})", node.text())
            }
            Some(Conversion::Scaling) if is_small => node.text().into(),
            _ if holds_cut => node.text().into(),
            _ => return Attempt::Failed(Vec::new(), None),
        };
        let mut tried: Vec<Lifted> = Vec::new();
        let mut refusal = None;
        for assumes in [false, true] {
            for depth in (0..=DEPTH).rev() {
                let mut lifted =
                    Lifter::new(source, self.asked, assumes).lift(&expression, node, depth);
                let has = |operators: &str| source.has_operator(&lifted.text, operators);
                let is_floating = lifted.is_floating;
                let multiplies = has("* **")
                    || (has("/") && source.is_dynamic())
                    || (has("/ //")
                        && (is_floating || node.family().any(|inner| is_cut_name(inner.callee()))));
                // Only a floating value shows that a conversion cuts.
                if !multiplies || !(holds_cut || is_floating) {
                    break;
                } else if tried.iter().any(|earlier| earlier.text == lifted.text) {
                    continue;
                }
                if let Some(Conversion::Added { to, .. }) = conversion {
                    let line = source.tree.line_of(node.span().start);
                    lifted.doubts.push(Doubt::Name {
                        name: to.clone(),
                        line,
                        open: Unsettled::Sum,
                    });
                }
                let cuts = || {
                    self.asked
                        .lifted(&lifted.text, &[], &[])
                        .cuts_as_a_whole()
                        .map_err(|error| error.to_string())
                };
                match lifted.refusal.clone().map_or_else(cuts, Err) {
                    Ok(true) => return Attempt::Accepted(lifted),
                    Ok(false) if lifted.doubts.is_empty() && !is_lost => return Attempt::NoCut,
                    Ok(false) => {}
                    Err(why) => refusal = refusal.or(why.lines().next().map(String::from)),
                }
                tried.push(lifted);
            }
        }
        Attempt::Failed(tried, refusal)
    }

    /// Why a node that could not be checked is to be listed, unless it cuts no product beyond the `inner` cuts.
    fn why_it_counts(
        &self,
        node: Node,
        conversion: Option<&Conversion>,
        inner: &[FoundCut],
    ) -> Option<&'static str> {
        let source = self.source;
        let is_raw = node.is_any(RAW) && !node.up().is_any("token_tree");
        let is_cut = source.is_cut(node);
        let is_argument = node.up().is_any("argument_list arguments keyword_argument");
        let is_listed = node
            .up()
            .is_any("conditional_expression ternary_expression pair list array");
        let is_kept = (is_listed && node.text() != "int") || node.up().is_any("default_parameter");
        if is_argument && names_cut(node) {
            let call = node
                .lineage()
                .find(|outer| {
                    outer.is_any("call call_expression method_invocation new_expression")
                })?
                .span();
            let is_fed = |word: &Word| !source.feeders(word.text, node, 1).is_empty();
            let may_cut = source.has_uncut_product(&call)
                || words(&source.tree.code[call])
                    .iter()
                    .take(MOST_CUTS)
                    .any(is_fed);
            return may_cut.then_some("the function is passed on, and may cut a product there");
        } else if is_kept && names_cut(node) {
            return Some("the function is kept for later, and may cut a product then");
        } else if !(is_raw || is_cut || conversion.is_some()) {
            return None;
        }
        let rest = without(node, inner);
        if is_raw {
            let name = node.up().child_in("macro").map_or("", Node::text);
            let is_own =
                |token: &Mention| source.tree.node(token.node).up().is_any("macro_definition");
            let feeds_own = rest.contains('*') && source.names.of_code(name).iter().any(is_own);
            return (feeds_own || may_cut_a_product(&rest))
                .then_some("it stands in a macro, or in code that could not be parsed");
        } else if rest.len() > MOST_BYTES {
            return source
                .tree
                .multiplies_in(&node.span())
                .then_some("it is longer than 1,000 bytes");
        }
        let lifted = Lifter::new(source, self.asked, true).lift(&rest, node, DEPTH);
        let has = |operators: &str| source.has_operator(&lifted.text, operators);
        let is_floating = lifted.is_floating;
        let is_division = is_among(node.operator(), DIVISIONS);
        let divides = if is_floating {
            node.operator() != "/" && has("* //")
        } else {
            has("*")
        };
        let may_be_fractional =
            is_floating || lifted.has_open_type || (source.is_dynamic() && has("/"));
        let outer = node
            .up()
            .lineage()
            .find(|outer| !outer.is_any("parenthesized_expression"))?;
        let is_number = |node: Node| node.text().starts_with(|c: char| c.is_ascii_digit());
        let is_factor = outer.operator() == "*" && !outer.children().any(is_number);
        match conversion {
            _ if is_division && divides => Some("it has more than one unknown"),
            Some(Conversion::Unknown) if is_division || !is_cut => {
                let varies = !lifted.unknowns.is_empty();
                let may_be_floating = is_floating || (source.is_dynamic() && lifted.has_open_type && has("*"));
                (may_be_floating && varies && has("* /")).then_some("it goes where the type is not known, and may be cut there")
            }
            None if is_division => None,
            _ if !may_be_fractional && !lifted.hides_product => None,
            _ if has("* / **") => Some("its types or values are not settled: give --type or --set"),
            _ if lifted.hides_product => Some("its value is worked out elsewhere, in a way that is not followed"),
            _ => (is_cut && is_factor).then_some("a bare value is cut and then multiplied, so any fraction is lost before the product"),
        }
    }
}

/// A node's text, with a whole number in place of each of these cuts in it.
fn without(node: Node, cuts: &[FoundCut]) -> String {
    let start = node.span().start;
    let mut rest = String::new();
    let mut done = start;
    for cut in cuts {
        if cut.span.start >= done {
            rest += &node.text()[done - start..cut.span.start - start];
            rest += "1";
            done = cut.span.end;
        }
    }
    rest + &node.text()[done - start..]
}
