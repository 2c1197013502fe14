//! The roundings that no token spells: C converts a value to the type of wherever it goes, and so do
//! Java's `+=` and Python's `%d`.

use super::{
    Source,
    kinds::{Field, Kind},
    lift::Lifter,
    lookup::{Assumption, Origin},
    tree::{Node, is_among},
};
use crate::{Checker, Language};
use regex_lite::Regex;
use std::sync::LazyLock;

/// A field of Python's `%`, up to its letter.
static FIELD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[-+ #\d.]*([a-zA-Z%])").expect("it is well formed"));

/// A silent conversion of a value to an integer type.
pub struct Conversion {
    /// The value with the conversion spelled out.
    pub expression: String,
    /// The running total to which the value is added before the conversion, if there is one.
    pub total: Option<Assumption>,
}

impl Conversion {
    pub fn of(expression: &str) -> Conversion {
        Conversion {
            expression: expression.into(),
            total: None,
        }
    }
}

impl Source<'_> {
    /// The conversion to an integer type that a node's value meets where it stands, if any.
    pub(super) fn conversion(&self, node: Node, asked: &Checker) -> Option<Conversion> {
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
            let spelled = || Conversion::of(&format!("int({})", node.text()));
            return is_formatted_as_integer(value)?.then(spelled);
        }
        let is_c = self.language.is_c_family();
        let holder = if is_scaling { node } else { value.up() };
        let is_added = is_among(holder.operator(), "+= -=");
        let converts = match holder.kind() {
            Kind::Assignment if is_scaling => true,
            Kind::Assignment => {
                value.field() == Field::Right && (is_added || (is_c && holder.operator() == "="))
            }
            _ => false,
        };
        let target = holder
            .child(Field::Left)
            .filter(|_| converts)
            .map(Node::text);
        let written = match target {
            Some(name) if is_c || self.language == Language::Java => {
                let found = self.look_up(name, node);
                let is_pointer = found
                    .bindings
                    .iter()
                    .any(|it| it.levels > name.matches('[').count());
                let given = asked.given_type(name).map(String::from);
                given.or(found.ty.filter(|_| !is_pointer))?
            }
            None if is_c => self.destination(value)?.text().into(),
            _ => return None,
        };
        // The sign of C's plain `char` varies, and the signed one holds less.
        let sign = if is_c && written == "char" {
            "signed "
        } else {
            ""
        };
        let (ty, spelled) =
            Lifter::new(self, asked).resolve(&(sign.to_owned() + &written), node)?;
        let total = target.filter(|_| is_added);
        ty.is_integer().then(|| Conversion {
            expression: if is_scaling {
                node.text().into()
            } else {
                format!("({spelled})({})", node.text())
            },
            total: total.map(|name| Assumption::new(name, "0", Origin::Total)),
        })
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
                let parameters = self
                    .tree
                    .node(function.token)
                    .up()
                    .child(Field::Parameters)?;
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
    let field = fields
        .filter(|field| &field[1] != "%")
        .nth(earlier.count())?;
    Some(is_among(&field[1], "d i u"))
}
