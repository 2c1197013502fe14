//! The cuts that no token spells: C converts a value to the type of wherever it goes, and so does Java's `+=`.

use super::{
    Source,
    expand::Expander,
    kinds::Kind,
    tree::{Node, is_among},
};
use crate::formula::{
    languages::{library::stem, rules_of},
    syntax::places::is_arithmetic,
};
use crate::{Checker, Language};
use regex_lite::Regex;
use std::sync::LazyLock;

/// The kinds of node that may be a number that is worked out.
const VALUES: &str = "binary_expression binary_operator unary_expression call_expression method_invocation cast_expression \
    identifier subscript_expression array_access field_expression field_access assignment_expression";
/// These take any number as it is.
const KEEPERS: &str =
    "printf fprintf sprintf snprintf min max fmin fmax sin cos tan hypot assert to_string";

/// A call in JavaScript whose name has one of these cuts the numbers that it is given.
const CUTTERS: &str = "Int8 Int16 Int32 Uint8 Uint16 Uint32 UInt Buffer .slice .splice .substr .subarray .repeat .padStart .padEnd .charAt";
/// A field of Python's `%`, up to its letter.
static FIELD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%(?:\(\w*\))?[-+ #\d.]*([a-zA-Z%])").expect("it is well formed"));

const WHOLE_FIELDS: &str = "d i u";

fn has_whole_field(format: &str) -> bool {
    FIELD
        .captures_iter(format)
        .any(|field| is_among(&field[1], WHOLE_FIELDS))
}

pub enum Conversion {
    /// To this whole type.
    To(String),
    /// The same, after it is added to a name.
    Added { ty: String, to: String },
    /// The node is a statement that scales a whole name.
    Scaling,
    /// To a type that may be whole.
    Unknown,
}

impl Source<'_> {
    /// `None` if the node's value surely stays as it is.
    pub(super) fn conversion(&self, node: Node, asked: &Checker) -> Option<Conversion> {
        let is_scaling = node.is_any("assignment_expression") && is_among(node.operator(), "*= /=");
        let is_arithmetic =
            !node.is_any("binary_expression") || is_among(node.operator(), "+ - * / % >>");
        if !(is_scaling || (node.is_any(VALUES) && is_arithmetic)) {
            return None;
        }
        let passes_on = |node: &Node| {
            node.up().is_any("parenthesized_expression tuple conditional_expression ternary_expression initializer_list array pair dictionary arrow_function") && node.grammar_field() != "condition"
        };
        let value = node.lineage().find(|node| !passes_on(node))?;
        let parent = if is_scaling { node } else { value.up() };
        let expander = Expander::new(self, asked);
        let is_assigned = parent.is_any("assignment_expression")
            && (is_scaling || value.grammar_field() == "right");
        let operator = parent.operator();
        let ty = match self.language {
            Language::C | Language::Cpp | Language::Java if is_assigned => {
                let converts = is_scaling
                    || is_among(operator, "+= -=")
                    || (operator == "=" && self.language != Language::Java);
                let (ty, doubt) =
                    expander.type_of(parent.child_in("left").filter(|_| converts)?.text(), node);
                ty.filter(|_| doubt.is_none())
            }
            Language::C | Language::Cpp => self.destination(value)?.map(|ty| ty.text().into()),
            Language::JavaScript | Language::TypeScript if is_assigned => {
                return (self.has_whole_arrays()
                    && parent.child_in("left")?.is_any("subscript_expression"))
                .then_some(Conversion::Unknown);
            }
            Language::JavaScript | Language::TypeScript if parent.is_any("arguments") => {
                let callee = parent.up().child_in("function constructor")?.text();
                let last = &callee[callee.rfind(')').unwrap_or(0)..];
                let cuts = CUTTERS.split(' ').any(|part| last.contains(part));
                let stores = is_among(stem(last), "fill set map") && self.has_whole_arrays();
                return (cuts || stores).then_some(Conversion::Unknown);
            }
            Language::Python if parent.is_any("argument_list") => {
                let format = parent
                    .children()
                    .next()
                    .filter(|first| first.is_any("string"))?;
                return has_whole_field(format.text()).then_some(Conversion::Unknown);
            }
            Language::Python if operator == "%" && value.grammar_field() == "right" => {
                let format = parent.child_in("left")?.text();
                let is_written_out = parent
                    .child_in("left")?
                    .is_any("string concatenated_string");
                if !is_written_out || value.is_any("dictionary") {
                    let may_cut = !is_written_out || has_whole_field(format);
                    return may_cut.then_some(Conversion::Unknown);
                }
                let mut fields = FIELD.captures_iter(format).filter(|field| &field[1] != "%");
                let place = node.lineage().find(|item| item.up().is_any("tuple"));
                let earlier = place.filter(|_| value.is_any("tuple")).map_or(0, |item| {
                    item.up()
                        .children()
                        .take_while(|other| other.index < item.index)
                        .count()
                });
                let letter = fields.nth(earlier)?;
                return is_among(&letter[1], WHOLE_FIELDS).then(|| Conversion::To("int".into()));
            }
            Language::Java
            | Language::JavaScript
            | Language::TypeScript
            | Language::Python
            | Language::Rust
            | Language::Go
            | Language::Pascal => return None,
        };
        // The sign of a plain `char` varies, and the signed one holds less.
        let ty = ty.map(|ty| {
            if ty == "char" && self.language.is_c_family() {
                "signed char".into()
            } else {
                ty
            }
        });
        match ty.map(|ty| (expander.resolve(&ty, node), ty)) {
            Some(((Some(known), _), ty)) if known.is_integer() => Some(match operator {
                _ if is_scaling => Conversion::Scaling,
                "+=" | "-=" if is_assigned => Conversion::Added {
                    ty,
                    to: parent.child_in("left")?.text().into(),
                },
                _ => Conversion::To(ty),
            }),
            Some(((Some(_), true), _)) => None,
            Some((_, ty))
                if is_among(&ty, "bool void String")
                    || ty.ends_with('*')
                    || (ty == "auto" && !is_assigned) =>
            {
                None
            }
            _ => Some(Conversion::Unknown),
        }
    }

    fn has_whole_arrays(&self) -> bool {
        let spellings = &self.names.spellings;
        let is_named = |size: &str| {
            ["Array", "ClampedArray"]
                .iter()
                .any(|end| spellings.contains(&format!("{size}{end}")))
        };

        spellings.contains("Buffer") || CUTTERS.split(' ').any(is_named)
    }

    /// If a value of C or C++ is converted where it stands: the type that it goes to, if that is known.
    fn destination<'t>(&'t self, value: Node<'t>) -> Option<Option<Node<'t>>> {
        let parent = value.up();
        let plain_type =
            |holder: Node<'t>, declarator: Node<'t>| match declarator.child_in("declarator") {
                Some(name) if name.is_any("pointer_declarator") => None,
                Some(name) if name.text().contains("->") => Some(
                    name.children()
                        .last()
                        .and_then(|arrow| arrow.children().next()),
                ),
                _ => Some(holder.child_in("type")),
            };
        match (parent.grammar_kind(), value.grammar_field()) {
            ("init_declarator", "value") => plain_type(parent.up(), parent),
            ("argument_list", _) if parent.up().is_any("init_declarator") => {
                plain_type(parent.up().up(), parent.up())
            }
            ("field_declaration" | "optional_parameter_declaration", "default_value") => {
                plain_type(parent, parent)
            }
            ("return_statement", _) => {
                let function = parent.enclosing(Kind::Function)?;
                let head = function.child_in("declarator");
                let is_deduced = function.is_any("lambda_expression")
                    && head.is_none_or(|head| !head.text().contains("->"));
                let is_kept_as_it_is =
                    function.up().up().child_in("type").map(Node::text) == Some("auto");
                if is_deduced {
                    // What takes the lambda may convert its result.
                    return (!is_kept_as_it_is).then_some(None);
                }
                plain_type(function, function)
            }
            ("argument_list", _) => {
                let callee = parent.up().child_in("function").map_or("", Node::text);
                let keeps = is_arithmetic(callee, rules_of(self.language))
                    || is_among(stem(callee), KEEPERS)
                    || callee.starts_with("static_cast");
                if keeps || self.is_cut(parent.up()) {
                    return None;
                }
                let place = parent
                    .children()
                    .take(100)
                    .position(|argument| argument.index == value.index);
                let heads = self
                    .names
                    .of_code(callee)
                    .iter()
                    .map(|token| self.tree.node(token.node).up());
                let types: Vec<Option<Node>> = heads
                    .map(|head| {
                        head.child_in("parameters")?
                            .children()
                            .nth(place?)?
                            .child_in("type")
                    })
                    .collect();
                let is_same = |ty: &Option<Node>| ty.map(Node::text) == types[0].map(Node::text);
                Some(
                    types
                        .first()
                        .copied()
                        .flatten()
                        .filter(|_| types.iter().all(is_same)),
                )
            }
            (
                "field_initializer"
                | "initializer_pair"
                | "compound_literal_expression"
                | "subscript_argument_list",
                _,
            ) => Some(None),
            _ => None,
        }
    }
}
