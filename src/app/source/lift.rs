//! Writes an expression of a source as one line, after the declarations that it depends on.

use super::{
    Source,
    bindings::Content,
    kinds::{Field, Kind},
    lookup::{Assumption, Lookup, Origin, is_zero},
    tree::{Node, is_among},
};
use crate::check::parts::MOST_BYTES;
use crate::formula::{
    Formula,
    languages::{library::FUNCTIONS, rules::Declaration},
    syntax::{
        lexer::{self, tokens},
        places::is_of_library,
        words::{Word, replaced, split_root, words},
    },
    types::Type,
};
use crate::{Checker, Language};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Past these limits a name is not looked up, and so is an unknown.
const MOST_LEVELS: usize = 24;
const MOST_NAMES: usize = 1000;

/// An expression as a line that `formula` can read, with what is known about its names.
#[derive(Clone, Debug, Default)]
pub struct Lifted {
    pub text: String,
    pub unknowns: Vec<Unknown>,
    pub assumptions: Vec<Assumption>,
    /// Whether an unknown is a floating value that an earlier loop has worked out.
    pub has_value_from_loop: bool,
    /// Each name whose value or meaning is in the text, with the index of the node that uses it.
    pub(super) relies_on: Vec<(String, usize)>,
    /// A function that is named as the library's is, but that the source defines.
    pub(super) own_function: Option<String>,
    /// Whether a macro in the text multiplies or divides. The tree does not show its body.
    pub(super) has_product_in_macro: bool,
    /// The indexes of the values of the varying names that were followed.
    pub(super) followed: Vec<usize>,
    /// The constants of the source that the step is written with, each with its value.
    pub step_values: BTreeSet<(String, String)>,
    /// Each name that the line declares, with its statement.
    pub(super) statements: Vec<(String, String)>,
}

/// A name that has no value in a lifted line.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: String,
    /// The index of the node that uses it.
    pub(super) site: usize,
    pub(super) ty: Option<Type>,
}

pub struct Lifter<'a> {
    source: &'a Source<'a>,
    asked: &'a Checker,
    /// The name that stays the variable, while each other takes its likely value at this position.
    choice: Option<(&'a str, usize)>,
    /// How many names have been looked up.
    names: usize,
    /// While a constant is being written: whether it has turned out to be none.
    has_missed: Option<bool>,
    level: usize,
    pub lifted: Lifted,
}

impl<'a> Lifter<'a> {
    pub fn new(source: &'a Source, asked: &'a Checker) -> Lifter<'a> {
        Lifter {
            source,
            asked,
            choice: None,
            names: 0,
            has_missed: None,
            level: 0,
            lifted: Lifted::default(),
        }
    }

    /// Makes every name but `variable` take one of the values that it has somewhere in the source.
    pub fn assuming(mut self, variable: &'a str, position: usize) -> Lifter<'a> {
        self.choice = Some((variable, position));
        self
    }

    /// Constants are always written out. Values that vary are followed back through `depth` names.
    pub fn lift(mut self, expression: &str, site: Node, depth: usize) -> Lifted {
        let expression = self.write(expression, site, depth);
        let statements = self.lifted.statements.iter().map(|(_, text)| text.as_str());
        let line = String::from_iter(statements) + &expression;
        self.lifted.text = self.with_c_functions(line, site);
        self.lifted
    }

    /// The type that a text names at a place, if phloor models it, with its aliases written out.
    pub fn resolve(&mut self, written: &str, site: Node) -> Option<(Type, String)> {
        // Rust computes with a reference as with its value.
        let written = written.trim_start_matches('&');
        let mut boxed = self.source.syntax.boxed_types.iter();
        let plain = boxed.find_map(|(boxed, plain)| (*boxed == written).then_some(*plain));
        let text = self.asked.given_type(written).or(plain).unwrap_or(written);
        let text = self.write_constant(text, site).unwrap_or(text.into());
        Some((self.source.read_type(&text, self.asked)?, text))
    }

    /// A text on one line with its aliases written out. Each name in it gets its statement.
    fn write(&mut self, text: &str, site: Node, depth: usize) -> String {
        let text = text.replace("\\\n", " ").split_whitespace().join(" ");
        let tokens = tokens(&text, self.source.rules(), true, true).unwrap_or_default();
        if tokens.is_empty() || self.level > MOST_LEVELS || self.names > MOST_NAMES {
            self.miss();
            return text;
        }
        self.level += 1;
        let words = words(&text);
        let (mut written, mut done) = (String::new(), 0);
        for token in tokens.iter().filter(|it| it.kind == lexer::Kind::Name) {
            if self.has_missed == Some(true) {
                break;
            }
            // A line cannot declare `*p`, so C's is written `p[0]`, and Rust's is written `p`.
            let name = token.text.trim_start_matches('*');
            let start = token.at + token.text.len() - name.len();
            let is_element = start > token.at && self.source.language.is_c_family();
            let name = name.to_owned() + if is_element { "[0]" } else { "" };
            // A method is no word of its own.
            if let Some(word) = words.iter().find(|word| word.span.start == start) {
                written += &text[done..token.at];
                written += &self.write_name(&name, word, site, depth);
                done = token.at + token.text.len();
            }
        }
        self.level -= 1;
        written + &text[done..]
    }

    /// As `write`, for a text without unknowns. Any other text leaves no trace.
    fn write_constant(&mut self, text: &str, site: Node) -> Option<String> {
        let (before, outer) = (self.lifted.clone(), self.has_missed.replace(false));
        let text = self.write(text, site, 0);
        if std::mem::replace(&mut self.has_missed, outer) == Some(true) {
            self.lifted = before;
            return None;
        }
        Some(text)
    }

    /// Notes that something in the text has no value.
    fn miss(&mut self) {
        self.has_missed = self.has_missed.and(Some(true));
    }

    /// The text for a name, a member or an element, which starts with this word.
    fn write_name(&mut self, name: &str, word: &Word, site: Node, depth: usize) -> String {
        let (source, rules) = (self.source, self.source.rules());
        self.names += 1;
        let (root, rest) = split_root(name);
        if let Some(ty) = self.asked.given_type(name)
            && word.stands_as_type()
        {
            return ty.into();
        }
        let alias = source.alias(root, site).filter(|_| !self.asked.sets(name));
        if let Some((text, assumption)) = alias.filter(|(text, _)| text != root) {
            self.lifted.relies_on.push((root.into(), site.index));
            self.assume(assumption);
            let body = tokens(&text, rules, true, true).unwrap_or_default();
            self.lifted.has_product_in_macro |= body.iter().any(|it| is_among(it.text, "* /"));
            return self.write(&(text + rest), site, depth);
        }
        let found = source.look_up(name, site);
        let is_syntax = is_among(name, "as static_cast volatile const");
        let is_known = rules.types.keywords.contains(&name)
            || (rules.types.named)(name).is_some()
            || (rules.library.constant)(name).is_some();
        if is_of_library(name) || (word.is_called() && word.path == name) {
            let is_own = |it: &&str| source.look_up(it, site).is_defined_here();
            let own = [root, name].into_iter().find(is_own);
            self.lifted.own_function = own.map(String::from).or(self.lifted.own_function.take());
        } else if !is_syntax && (!is_known || !found.bindings.is_empty()) {
            self.declare(name, &found, site, depth);
        }
        name.into()
    }

    /// Adds the statement that declares a name, after those of the names in its value.
    fn declare(&mut self, name: &str, found: &Lookup, site: Node, depth: usize) {
        let written = self.asked.given_type(name).or(found.ty.as_deref());
        let (ty, spelled) = written.and_then(|ty| self.resolve(ty, site)).unzip();
        let is_set = self.asked.sets(name);
        let is_from_loop = self.source.is_from_loop(found, site);
        let value = (!is_set && !is_from_loop).then(|| self.write_value(name, found, site, depth));
        let value = value.flatten();
        if let Some(value) = &value {
            if self.asked.steps_by(name) {
                self.lifted.step_values.insert((name.into(), value.clone()));
            }
            self.lifted.relies_on.push((name.into(), site.index));
        } else if !is_set {
            self.miss();
            let is_whole = ty.is_some_and(Type::is_integer);
            self.lifted.has_value_from_loop |= !is_whole && is_from_loop;
            self.lifted.unknowns.retain(|other| other.name != name);
            let (name, site) = (name.into(), site.index);
            self.lifted.unknowns.push(Unknown { name, site, ty });
        }
        let statement = (name.to_owned(), self.statement(name, spelled, value));
        if !self.lifted.statements.contains(&statement) {
            self.lifted.statements.push(statement);
        }
    }

    /// A name's settled constant, or else the value that it was last given, or else a likely constant.
    fn write_value(
        &mut self,
        name: &str,
        found: &Lookup,
        site: Node,
        depth: usize,
    ) -> Option<String> {
        let source = self.source;
        let settled = found.settled_value(name).filter(|&it| is_arithmetic(it));
        if let Some(text) = settled.and_then(|value| self.write_constant(value.text(), value)) {
            let member = found.current.filter(|it| it.may_be_overridden());
            let origin = member.map(|it| Origin::Line(source.line_of(it.token)));
            self.assume(origin.map(|origin| Assumption::new(name, &text, origin)));
            return Some(text);
        }
        if let Some(value) = self.followed_value(name, found, site).filter(|_| depth > 0) {
            self.lifted.followed.push(value.index);
            // The value of `x *= a + b` is `x * (a + b)`.
            let operator = value.operator().trim_end_matches('=');
            let text = match (value.kind(), value.child(Field::Right)) {
                (Kind::Assignment, Some(by)) => format!("{name} {operator} ({})", by.text()),
                _ => value.text().into(),
            };
            return Some(self.write(&text, value, depth - 1));
        }
        let (_, position) = self.choice.filter(|(variable, _)| *variable != name)?;
        let mut values = found.values.clone();
        // A name that is worked out from itself, as in `x = x + 1`, has no one value.
        let mut parts = values.iter().flat_map(|value| value.family());
        if found.is_changed() || parts.any(|part| part.text() == name) {
            return None;
        }
        values.retain(|&value| is_arithmetic(value) && !is_zero(value));
        let position = position.min(values.len());
        values.rotate_left(position);
        let write = |value: Node| Some((value.index, self.write_constant(value.text(), value)?));
        let (index, text) = values.into_iter().find_map(write)?;
        let origin = Origin::Line(source.line_of(index));
        self.assume(Some(Assumption::new(name, &text, origin)));
        Some(text)
    }

    fn assume(&mut self, assumption: Option<Assumption>) {
        let new = assumption.filter(|it| !self.lifted.assumptions.contains(it));
        self.lifted.assumptions.extend(new);
    }

    /// The expression that a name was last given, if that can stand in the line: it is arithmetic on
    /// other names without a rounding of its own, and none of those has changed since.
    fn followed_value(&self, name: &str, found: &Lookup, site: Node) -> Option<Node<'a>> {
        let source = self.source;
        let binding = found.current.filter(|binding| binding.owner.is_none())?;
        let (Content::Expression(index) | Content::Change(index)) = binding.content else {
            return None;
        };
        let value = source.tree.node(index);
        let at = site.span().start;
        let has_run = binding.end <= at && value.statement().up().span().contains(&at);
        let current = |word: &str, at: Node| source.look_up(word, at).current.map(|it| it.token);
        let is_steady =
            |it: &Word| it.text == name || current(it.text, value) == current(it.text, site);
        let rounds = |node: Node| node.operator() != "/" && source.is_cut(node, self.asked);
        let is_worth_it = value.family().any(is_product) || value.is(Kind::Cast);
        let can_follow = (is_arithmetic(value) || is_among(value.operator(), "*= /="))
            && (has_run || found.is_bound_once())
            && (is_worth_it || value.is(Kind::Name))
            && value.family().any(|node| node.is(Kind::Name))
            && !value.family().any(rounds)
            && words(value.text()).iter().all(is_steady);
        can_follow.then_some(value)
    }

    /// The statement that declares a name with a type, a value or both.
    fn statement(&self, name: &str, ty: Option<String>, value: Option<String>) -> String {
        let grammar = &self.source.rules().grammar;
        let declarer = grammar.declarers.first().unwrap_or(&"");
        let ty = ty.filter(|_| self.source.language != Language::JavaScript);
        let head = match (ty, grammar.declaration) {
            (Some(ty), Declaration::TypeFirst) => format!("{ty} {name}"),
            (Some(ty), Declaration::TypeAfterColon) => format!("{declarer} {name}: {ty}"),
            (None, _) if value.is_some() => format!("{declarer} {name}"),
            (None, _) => return String::new(),
        };
        value.map_or(format!("{head}; "), |value| format!("{head} = {value}; "))
    }

    /// Without `using namespace std` or `math.h`, C++ has only C's `floor`, which takes a `double`.
    fn with_c_functions(&self, line: String, site: Node) -> String {
        let source = self.source;
        let has_overloads = || source.alias("std", site).is_some() || source.includes("<math.h>");
        let is_function = |word: &Word| word.is_called() && FUNCTIONS.contains(&word.text);
        let in_c = replaced(&line, |word| {
            is_function(word).then(|| format!("__builtin_{}", word.text))
        });
        if source.language != Language::Cpp || in_c == line || has_overloads() {
            return line;
        }
        let read = |text: &str| Formula::parse_as(text, self.asked.dialect).ok();
        let differs = |(plain, in_c): (Formula, Formula)| !plain.has_steps_of(&in_c);
        let is_different = read(&line).zip(read(&in_c)).is_some_and(differs);
        if is_different { in_c } else { line }
    }
}

/// Whether a node multiplies or divides.
pub fn is_product(node: Node) -> bool {
    !node.is(Kind::Update) && is_among(node.operator(), "* / ** // *= /= //=")
}

/// Whether a node has the form of a number that is worked out, and is short enough for a line.
fn is_arithmetic(value: Node) -> bool {
    use Kind::{Binary, Brackets, Call, Cast, Element, Member, Name, Number, Unary};
    let kinds = [
        Number, Name, Member, Element, Call, Cast, Binary, Unary, Brackets,
    ];
    kinds.contains(&value.kind()) && value.span().len() <= MOST_BYTES
}
