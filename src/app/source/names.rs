//! Where each name of a source is declared, and every place at which it may get a value.

use super::{children, field};
use crate::formula::{languages::rules_of, syntax::places::is_arithmetic};
use crate::language::Language;
use std::{collections::HashMap, ops::Range};
use tree_sitter::Node;

const FUNCTIONS: [&str; 11] = [
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
    "function_item",
    "closure_expression",
    "lambda_expression",
    "lambda",
];
const LOOPS: [&str; 10] = [
    "for_statement",
    "while_statement",
    "do_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "for_in_statement",
    "for_expression",
    "while_expression",
    "loop_expression",
    "for_in_clause",
];
const BLOCKS: [&str; 3] = ["compound_statement", "block", "statement_block"];
const CLASSES: [&str; 2] = ["class_body", "field_declaration_list"];
/// A name inside one of these gets no value when the whole does.
const PLACES: [&str; 8] = [
    "subscript",
    "subscript_expression",
    "array_access",
    "index_expression",
    "attribute",
    "field_expression",
    "field_access",
    "member_expression",
];
/// These take their arguments by value.
const READERS: [&str; 8] = [
    "printf", "fprintf", "min", "max", "abs", "sqrt", "floor", "pow",
];

/// One name in one scope.
pub struct Binding {
    pub name: String,
    scope: Range<usize>,
    /// It is visible from here on.
    pub at: usize,
    pub is_local: bool,
    is_member: bool,
    is_constant: bool,
    pub ty: Option<String>,
    pub writes: Vec<Write>,
}

pub struct Write {
    pub at: usize,
    /// The expression, unless the value comes in another way.
    pub value: Option<Range<usize>>,
    /// The innermost loop around it.
    pub within: Option<Range<usize>>,
}

#[derive(Clone)]
struct Context {
    scope: Range<usize>,
    is_local: bool,
    is_member: bool,
    within: Option<Range<usize>>,
}

/// The value that a declaration gives.
enum Start {
    Unset,
    Unknown,
    With(Range<usize>),
}

/// A function that the source defines.
pub struct Function {
    pub has_loop: bool,
    takes_references: bool,
}

#[derive(Default)]
pub struct Names {
    bindings: HashMap<String, Vec<Binding>>,
    pub functions: HashMap<String, Function>,
}

struct Collector<'a> {
    text: &'a str,
    language: Language,
    file: Context,
    names: Names,
    /// Writes to names, with the scope that an undeclared one would get. They are placed once all is declared.
    writes: Vec<(&'a str, Write, Context)>,
    members_written: Vec<(&'a str, usize)>,
}

impl Names {
    pub fn new(text: &str, language: Language, root: Node, nodes: &[Node]) -> Names {
        let file = Context {
            scope: 0..text.len() + 1,
            is_local: false,
            is_member: false,
            within: None,
        };
        let mut collector = Collector {
            text,
            language,
            file: file.clone(),
            names: Names::default(),
            writes: Vec::new(),
            members_written: Vec::new(),
        };
        for &node in nodes.iter().filter(|node| FUNCTIONS.contains(&node.kind())) {
            collector.note_function(node);
        }
        collector.walk(root, &file);
        collector.place_writes()
    }

    /// What a name means at a place: its latest declaration in the innermost scope.
    pub fn find(&self, name: &str, at: usize) -> Option<&Binding> {
        let all = self.bindings.get(name)?;
        Names::visible(all, at).map(|place| &all[place])
    }

    fn visible(all: &[Binding], at: usize) -> Option<usize> {
        let is_visible = |place: &usize| all[*place].scope.contains(&at) && all[*place].at <= at;
        (0..all.len())
            .filter(is_visible)
            .max_by_key(|&place| (all[place].scope.start, all[place].at))
    }
}

/// The name at the heart of a C declarator, and whether that declares a plain value.
fn declared_name(node: Node) -> Option<(Node, bool)> {
    match node.kind() {
        "identifier" | "field_identifier" => Some((node, true)),
        "init_declarator" | "variable_declarator" => {
            declared_name(field(node, &["declarator", "name"])?)
        }
        "reference_declarator" => declared_name(node.named_child(0)?),
        "pointer_declarator" | "array_declarator" => {
            declared_name(field(node, &["declarator"])?).map(|(name, _)| (name, false))
        }
        _ => None,
    }
}

/// The names that a pattern gives values to.
fn targets(node: Node) -> Vec<Node> {
    match node.kind() {
        "identifier" | "shorthand_property_identifier_pattern" => vec![node],
        kind if PLACES.contains(&kind) => Vec::new(),
        _ => children(node).into_iter().flat_map(targets).collect(),
    }
}

impl<'a> Collector<'a> {
    fn text_of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn note_function(&mut self, node: Node) {
        let head = field(node, &["declarator"]);
        let Some(name) =
            field(node, &["name"]).or(head.and_then(|head| field(head, &["declarator"])))
        else {
            return;
        };
        let body = field(node, &["body"]).map_or("", |body| self.text_of(body));
        let function = Function {
            has_loop: crate::formula::syntax::words::words(body)
                .iter()
                .any(|word| ["for", "while", "loop"].contains(&word.text)),
            takes_references: head.is_some_and(|head| self.text_of(head).contains('&')),
        };
        self.names
            .functions
            .insert(self.text_of(name).into(), function);
    }

    fn walk(&mut self, node: Node, outer: &Context) {
        let kind = node.kind();
        let is_python = self.language == Language::Python;
        let mut context = outer.clone();
        if FUNCTIONS.contains(&kind) {
            context = Context {
                scope: node.byte_range(),
                is_local: true,
                is_member: false,
                within: None,
            };
        } else if CLASSES.contains(&kind) {
            context = Context {
                scope: node.byte_range(),
                is_local: false,
                is_member: true,
                within: None,
            };
        } else if !is_python && (BLOCKS.contains(&kind) || LOOPS.contains(&kind)) {
            context.scope = node.byte_range();
        }
        if LOOPS.contains(&kind) {
            context.within = Some(node.byte_range());
        }
        self.note_declarations(node, &context);
        self.note_writes(node, &context);
        // The parameters of a mere prototype declare nothing.
        let is_prototype =
            |child: &Node| child.kind() == "function_declarator" && kind != "function_definition";
        for child in children(node)
            .into_iter()
            .filter(|child| !is_prototype(child))
        {
            self.walk(child, &context);
        }
    }

    fn note_declarations(&mut self, node: Node, context: &Context) {
        let ty = field(node, &["type"])
            .map(|ty| self.text_of(ty).trim_start_matches(':').trim().to_owned());
        let value =
            |node: Node| field(node, &["value", "default_value"]).map(|value| value.byte_range());
        match node.kind() {
            "declaration"
            | "field_declaration"
            | "local_variable_declaration"
            | "constant_declaration" => {
                let head = &self.text[node.start_byte()
                    ..field(node, &["declarator"])
                        .map_or(node.start_byte(), |first| first.start_byte())];
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    let Some((name, is_plain)) = declared_name(declarator) else {
                        continue;
                    };
                    let qualifier = if head.contains("volatile") {
                        "volatile "
                    } else {
                        ""
                    };
                    let ty = ty
                        .as_ref()
                        .filter(|_| is_plain)
                        .map(|ty| format!("{qualifier}{ty}"));
                    let is_constant = head.contains("const") || head.contains("final");
                    let value = value(declarator).or(value(node));
                    self.declare(name, ty, value.map_or(Start::Unset, Start::With), context)
                        .is_constant = is_constant;
                }
            }
            "variable_declarator" | "let_declaration" | "const_item" | "static_item"
                if self.language != Language::Java =>
            {
                let Some(pattern) = field(node, &["name", "pattern"]) else {
                    return;
                };
                let is_plain = pattern.kind() == "identifier";
                for name in targets(pattern) {
                    let value = if is_plain {
                        value(node).map_or(Start::Unset, Start::With)
                    } else {
                        Start::Unknown
                    };
                    let binding =
                        self.declare(name, ty.clone().filter(|_| is_plain), value, context);
                    // Rust's `let` may read an earlier name that it shadows.
                    if node.kind() == "let_declaration" {
                        binding.at = node.end_byte();
                    }
                }
            }
            "parameter_declaration" | "optional_parameter_declaration" | "for_range_loop" => {
                if let Some((name, is_plain)) = field(node, &["declarator"]).and_then(declared_name)
                {
                    self.declare(name, ty.filter(|_| is_plain), Start::Unknown, context);
                }
            }
            "formal_parameter"
            | "enhanced_for_statement"
            | "parameter"
            | "required_parameter"
            | "optional_parameter"
            | "for_expression"
            | "typed_default_parameter"
            | "default_parameter"
            | "typed_parameter" => {
                let pattern = field(node, &["name", "pattern"]).or(node.named_child(0));
                let is_plain = pattern.is_some_and(|pattern| pattern.kind() == "identifier");
                for name in pattern.into_iter().flat_map(targets) {
                    self.declare(
                        name,
                        ty.clone().filter(|_| is_plain),
                        Start::Unknown,
                        context,
                    );
                }
            }
            "parameters"
            | "lambda_parameters"
            | "closure_parameters"
            | "inferred_parameters"
            | "arrow_function"
            | "lambda_expression" => {
                let body = field(node, &["body"]);
                for name in children(node)
                    .into_iter()
                    .filter(|child| child.kind() == "identifier" && Some(*child) != body)
                {
                    self.declare(name, None, Start::Unknown, context);
                }
            }
            "assignment" if ty.is_some() => {
                if let Some(name) =
                    field(node, &["left"]).filter(|left| left.kind() == "identifier")
                {
                    self.declare(name, ty, Start::Unset, context);
                }
            }
            _ => {}
        }
    }

    fn declare(
        &mut self,
        name: Node,
        ty: Option<String>,
        start: Start,
        context: &Context,
    ) -> &mut Binding {
        let write = |value: Option<Range<usize>>| Write {
            at: name.start_byte(),
            value,
            within: context.within.clone(),
        };
        let writes = match start {
            Start::Unset => None,
            Start::Unknown => Some(write(None)),
            Start::With(value) => Some(write(Some(value))),
        };
        let is_ordered = context.is_local && self.language != Language::Python;
        let at = if is_ordered {
            name.start_byte()
        } else {
            context.scope.start
        };
        let name = self.text_of(name);
        let all = self.names.bindings.entry(name.into()).or_default();
        // Outside Rust, a second declaration in one scope is in another branch of an `#if`, or is the same name.
        let earlier = all
            .iter()
            .position(|binding| binding.scope == context.scope)
            .filter(|_| self.language != Language::Rust);
        let place = earlier.unwrap_or_else(|| {
            all.push(Binding::new(name, at, ty, context));
            all.len() - 1
        });
        all[place].writes.extend(writes);
        &mut all[place]
    }

    fn note_writes(&mut self, node: Node, context: &Context) {
        let operator = field(node, &["operator"]).map_or("=", |operator| self.text_of(operator));
        let is_cpp = self.language == Language::Cpp;
        let (left, value) = match node.kind() {
            "assignment" if field(node, &["right"]).is_none() => return,
            "assignment" | "assignment_expression" | "named_expression" => (
                field(node, &["left", "name"]),
                field(node, &["right", "value"]).filter(|_| operator == "="),
            ),
            "augmented_assignment"
            | "augmented_assignment_expression"
            | "compound_assignment_expr"
            | "for_in_statement"
            | "for_in_clause"
            | "for_statement" => (field(node, &["left"]), None),
            "update_expression" => (node.named_child(0), None),
            "pointer_expression" if operator == "&" => (field(node, &["argument"]), None),
            "reference_expression" if self.text_of(node).contains("mut ") => {
                (field(node, &["value"]), None)
            }
            "binary_expression" if is_cpp && operator == ">>" && self.is_stream(node) => {
                (field(node, &["right"]), None)
            }
            "call_expression" if is_cpp && self.may_change_arguments(node) => {
                for argument in field(node, &["arguments"])
                    .into_iter()
                    .flat_map(children)
                    .filter(|argument| argument.kind() == "identifier")
                {
                    self.write(argument, None, context);
                }
                return;
            }
            _ => return,
        };
        let Some(left) = left else { return };
        if let Some(member) = field(left, &["field"]) {
            self.members_written
                .push((self.text_of(member), left.start_byte()));
        }
        for name in targets(left) {
            self.write(
                name,
                value
                    .filter(|_| name == left)
                    .map(|value| value.byte_range()),
                context,
            );
        }
    }

    fn write(&mut self, name: Node, value: Option<Range<usize>>, context: &Context) {
        let write = Write {
            at: name.start_byte(),
            value,
            within: context.within.clone(),
        };
        self.writes
            .push((self.text_of(name), write, context.clone()));
    }

    /// Whether a chain of `>>` starts at a name that is no number of the source.
    fn is_stream(&self, mut node: Node) -> bool {
        while let Some(left) = field(node, &["left"]) {
            node = left;
        }
        let known = self
            .names
            .find(self.text_of(node), node.start_byte())
            .and_then(|binding| binding.ty.as_ref());
        node.kind().ends_with("identifier") && known.is_none_or(|ty| ty.contains("stream"))
    }

    fn may_change_arguments(&self, call: Node) -> bool {
        let name = field(call, &["function"])
            .map_or("", |name| self.text_of(name).trim_start_matches("std::"));
        match self.names.functions.get(name) {
            Some(function) => function.takes_references,
            None => !READERS.contains(&name) && !is_arithmetic(name, rules_of(Language::Cpp)),
        }
    }

    /// In Python an assignment makes a name local to its function, unless that says otherwise.
    fn is_own_local(&self, name: &str, context: &Context) -> bool {
        let says_otherwise = |line: &str| {
            let names = line
                .trim()
                .strip_prefix("global ")
                .or(line.trim().strip_prefix("nonlocal "));
            names.is_some_and(|names| names.split(',').any(|listed| listed.trim() == name))
        };
        self.language == Language::Python
            && context.is_local
            && !self.text[context.scope.clone()].lines().any(says_otherwise)
    }

    fn place_writes(mut self) -> Names {
        for (name, write, context) in std::mem::take(&mut self.writes) {
            let is_known_here = self
                .names
                .find(name, write.at)
                .is_some_and(|binding| binding.scope == context.scope);
            let is_new_local = !is_known_here && self.is_own_local(name, &context);
            let all = self.names.bindings.entry(name.into()).or_default();
            let place = Names::visible(all, write.at)
                .filter(|_| !is_new_local)
                .unwrap_or_else(|| {
                    let home = if is_new_local { &context } else { &self.file };
                    all.push(Binding::new(name, home.scope.start, None, home));
                    all.len() - 1
                });
            if !all[place].is_constant || write.value.is_some() {
                all[place].writes.push(write);
            }
        }
        for (name, at) in self.members_written {
            for member in self
                .names
                .bindings
                .get_mut(name)
                .into_iter()
                .flatten()
                .filter(|binding| binding.is_member)
            {
                member.writes.push(Write {
                    at,
                    value: None,
                    within: None,
                });
            }
        }
        self.names
    }
}

impl Binding {
    fn new(name: &str, at: usize, ty: Option<String>, context: &Context) -> Binding {
        let Context {
            scope,
            is_local,
            is_member,
            ..
        } = context.clone();
        Binding {
            name: name.into(),
            scope,
            at,
            is_local,
            is_member,
            is_constant: false,
            ty,
            writes: Vec::new(),
        }
    }

    /// The expression that gives it its only value, if there is one.
    pub fn definition(&self) -> Option<Range<usize>> {
        if let [write] = &self.writes[..] {
            write.value.clone()
        } else {
            None
        }
    }
}
