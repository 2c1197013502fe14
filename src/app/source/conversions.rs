//! Finds the roundings that no token spells. C converts a value to the type of wherever it goes, and so
//! do Java's `+=` and Python's `%d`.

use super::{
    Source,
    kinds::{Field, Kind},
    lift::Lifter,
    tree::{Node, is_among},
};
use crate::{Checker, Language};
use regex_lite::Regex;
use std::sync::LazyLock;

/// A field of Python's `%`, up to its letter.
static FIELD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[-+ #\d.]*([a-zA-Z%])").expect("it is well formed"));

impl Source<'_> {
    /// If a node's value is silently converted to an integer type: the value with that conversion spelled
    /// out, and the name of any running total to which it is added first.
    pub(super) fn conversion(
        &self,
        node: Node,
        asked: &Checker,
    ) -> Option<(String, Option<String>)> {
        let is_scaling = node.is(Kind::Assignment) && is_among(node.operator(), "*= /=");
        let is_number = match node.kind() {
            Kind::Binary => is_among(node.operator(), "+ - * / % >>"),
            Kind::Unary | Kind::Call | Kind::Cast | Kind::Name => true,
            _ => is_scaling,
        };
        if !is_number {
            return None;
        }
        let is_passed_on = |node: &Node| match node.up().kind() {
            Kind::Brackets | Kind::Conditional => node.field() != Field::Condition,
            // As in `int tax(n * 0.29);`.
            Kind::Arguments => node.up().field() == Field::Value,
            _ => false,
        };
        let value = node.lineage().find(|node| !is_passed_on(node))?;
        if self.language == Language::Python {
            let spelled = || (format!("int({})", node.text()), None);
            return is_formatted_as_integer(value)?.then(spelled);
        }
        let is_c = self.language.is_c_family();
        let holder = if is_scaling { node } else { value.up() };
        let is_added = is_among(holder.operator(), "+= -=");
        let is_stored = holder.is(Kind::Assignment) && value.field() == Field::Right;
        let converts =
            is_scaling || (is_stored && (is_added || (is_c && holder.operator() == "=")));
        let target = holder.child(Field::Left).filter(|_| converts);
        let mut written = match target.map(Node::text) {
            Some(name) if is_c || self.language == Language::Java => {
                let (found, indexes) = (self.look_up(name, node), name.matches('[').count());
                let is_pointer = found.bindings.iter().any(|it| it.levels > indexes);
                let given = asked.given_type(name).map(String::from);
                given.or(found.ty.filter(|_| !is_pointer))?
            }
            None if is_c => self.destination(value)?.text().into(),
            _ => return None,
        };
        // The sign of C's plain `char` varies, and the signed one holds less.
        if is_c && written == "char" {
            written = "signed char".into();
        }
        let (ty, spelled) = Lifter::new(self, asked).resolve(&written, node)?;
        let expression = match is_scaling {
            true => node.text().into(),
            false => format!("({spelled})({})", node.text()),
        };
        let total = target.filter(|_| is_added).map(|it| it.text().into());
        ty.is_integer().then_some((expression, total))
    }

    /// The type of the variable, result or parameter that a value of C or C++ becomes.
    fn destination<'t>(&'t self, value: Node<'t>) -> Option<Node<'t>> {
        let parent = value.up();
        let (declarator, declaration) = match (parent.kind(), value.field()) {
            (Kind::Declarator, Field::Value) => (parent, parent.up()),
            (Kind::Declaration | Kind::Parameter, Field::Value) => (parent, parent),
            (Kind::Return, _) => {
                let function = parent.enclosing(Kind::Function)?;
                let mut head = function.child(Field::Name)?.children();
                if let Some(trailing) = head.find(|part| part.is(Kind::ResultType)) {
                    return trailing.children().next();
                }
                (function, function)
            }
            (Kind::Arguments, _) => {
                // Of several functions of one name, any may be meant.
                let found = self.look_up(parent.up().callee(), value);
                let function = found.current.filter(|_| found.is_bound_once())?;
                let signature = self.tree.node(function.token).up();
                let parameters = signature.child(Field::Parameters)?;
                let mut pairs = parent.children().zip(parameters.children());
                let (_, parameter) = pairs.find(|(argument, _)| argument.index == value.index)?;
                (parameter, parameter)
            }
            _ => return None,
        };
        let is_pointer = declarator.child(Field::Name)?.is(Kind::Pointer);
        declaration.child(Field::Type).filter(|_| !is_pointer)
    }
}

/// Whether Python's `%` writes this value with `%d`. `None` if it is not formatted by `%` at all.
fn is_formatted_as_integer(value: Node) -> Option<bool> {
    let is_in_tuple = value.up().is(Kind::Collection);
    let values = if is_in_tuple { value.up() } else { value };
    let format = values.up().child(Field::Left).filter(|format| {
        format.is(Kind::String) && values.up().operator() == "%" && values.field() == Field::Right
    })?;
    let earlier = values.children().take_while(|it| it.index < value.index);
    let fields = FIELD.captures_iter(format.text());
    let field = fields.filter(|it| &it[1] != "%").nth(earlier.count())?;
    Some(is_among(&field[1], "d i u"))
}
