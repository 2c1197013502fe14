//! What one token does to the name that it spells.
//!
//! This is a list of what is allowed. Syntax that it does not name is [`Role::Strange`], and so a
//! doubt, without more code. The kinds of all the grammars stand together, as their names rarely clash.

use super::{
    kinds::{Field, Kind},
    tree::{Node, is_among},
};
use crate::formula::{
    languages::{is_cut_name, library::stem, rules_of},
    syntax::{places::is_of_library, words::words},
};
use crate::language::Language;
use std::ops::Range;

/// A write to one of these may be a write to the name in it.
const PLACES: &str = "subscript subscript_expression array_access index_expression attribute field_expression \
    field_access member_expression qualified_identifier scoped_identifier scoped_type_identifier template_function";
const WRAPPERS: &str = "parenthesized_expression as_expression non_null_expression";
/// These read their children in every language.
const READERS: &str = "binary_expression binary_operator comparison_operator boolean_operator not_operator \
    unary_expression unary_operator cast_expression type_cast_expression sizeof_expression subscript_argument_list \
    condition_clause preproc_ifdef preproc_defined preproc_params preproc_if method_invocation method_reference type generic_type \
    type_arguments type_annotation sized_type_specifier export_specifier keyword_argument pair object";
/// These, and the fields after them, pass a value on. That is a read unless the language has references.
const CARRIERS: &str = "argument_list arguments return_statement expression_statement conditional_expression \
    ternary_expression interpolation template_substitution jsx_expression list tuple set array slice expression_list \
    initializer_list array_initializer block assert_statement tuple_expression array_expression range_expression \
    return_expression dimensions_expr";
const CARRYING_FIELDS: &str = "value right condition body size default_value";
const WRITERS: &str = "assignment assignment_expression augmented_assignment augmented_assignment_expression \
    compound_assignment_expr update_expression pointer_expression reference_expression";
/// These take their arguments by value, as the functions of arithmetic do.
const PURE: &str = "printf fprintf sprintf snprintf min max";

const DECLARATIONS: &str = "declaration field_declaration init_declarator variable_declarator let_declaration \
    const_item static_item";
const PARAMETERS: &str = "parameter_declaration optional_parameter_declaration for_range_loop formal_parameter \
    enhanced_for_statement parameter required_parameter optional_parameter default_parameter typed_default_parameter";
const BARE_PARAMETERS: &str =
    "parameters lambda_parameters closure_parameters inferred_parameters typed_parameter";

pub enum Role {
    Read,
    /// It may change the value, but declares nothing.
    Use,
    Binds(Binding),
    /// It may do anything.
    Strange,
}

pub struct Binding {
    /// It is in force here. Outside the branch or loop that it stands in, it may not have run.
    pub scope: Range<usize>,
    /// Its value is complete from here on.
    pub end: usize,
    /// Whether it makes a name, and does not only assign to one.
    pub declares: bool,
    pub ty: Option<String>,
    /// The levels of arrays and pointers above that type.
    pub levels: usize,
    pub value: Content,
    /// Whether the language forbids a write.
    pub is_constant: bool,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Unset,
    /// It comes from elsewhere, as a parameter's does.
    Input,
    /// The index of its expression.
    Expression(usize),
    /// The same, but each object may be given another without naming it.
    Default(usize),
    /// The word stands for this text, as a macro, a type's name or an import does.
    Alias(String),
}

impl Content {
    /// A name for a function that cuts, as in `fl = Math.floor`, stands for that.
    fn of(value: Node) -> Content {
        match words(value.text()).first() {
            Some(word) if word.path == value.text() && names_cut(value) => {
                Content::Alias(word.path.into())
            }
            _ => Content::Expression(value.index),
        }
    }
}

/// Whether it is the name of a library's function that cuts.
pub fn names_cut(node: Node) -> bool {
    let text = node.text();
    node.is_any("identifier attribute member_expression qualified_identifier scoped_identifier method_reference")
        && (is_among(text, "int parseInt") || (is_of_library(text) && is_cut_name(text)))
}

impl Binding {
    /// An untyped name that a statement makes.
    pub fn of(statement: Node, value: Content) -> Binding {
        let is_transparent = |node: &Node| {
            let is_unnamed =
                |node: Node| node.is_any("namespace_definition") && node.child_in("name").is_none();
            node.is_any("export_statement") || is_unnamed(*node) || is_unnamed(node.up())
        };
        let mut outer = statement.up().lineage();
        let block = outer
            .find(|node| !is_transparent(node))
            .unwrap_or(statement);
        let other_branch = block.child(Field::Alternative);
        Binding {
            scope: block.span().start
                ..other_branch.map_or(block.span().end, |branch| branch.span().start),
            end: statement.span().end,
            declares: true,
            ty: None,
            levels: 0,
            is_constant: matches!(value, Content::Alias(_))
                && !statement.is(Kind::Import)
                && !statement.is_any("expression_statement"),
            value,
        }
    }
}

/// Whether the token follows an owner, as in `a.rate`.
pub fn is_member(token: Node) -> bool {
    token.up().is_any(PLACES) && token.span().start > token.up().span().start && !is_index(token)
}

fn is_index(node: Node) -> bool {
    is_among(node.grammar_field(), "index subscript")
        || (node.up().is_any("index_expression") && node.next().is_none())
}

pub fn role(token: Node, language: Language) -> Role {
    let is_in_prototype = |node: Node| {
        node.is_any("parameter_list") && node.up().up().is_any("declaration field_declaration")
    };
    match binding(token, language) {
        Some(_) if token.lineage().take(6).any(is_in_prototype) => return Role::Read,
        Some(binding) => return Role::Binds(binding),
        None => {}
    }
    let is_outermost =
        |node: &Node| is_index(*node) || !(node.up().is_any(PLACES) || node.up().is_any(WRAPPERS));
    let node = token.lineage().find(is_outermost).unwrap_or(token);
    let parent = node.up();
    let is_arithmetic = |callee: &str| {
        rules_of(language)
            .library
            .spelling_of(stem(callee))
            .is_some()
    };
    let has_references = matches!(language, Language::Cpp | Language::Rust);
    let may_write = match (parent.grammar_kind(), node.grammar_field()) {
        // `Reader r(rate);` is parsed as the declaration of a function.
        ("parameter_declaration", "type") => parent.child_in("declarator").is_none(),
        (_, "type" | "return_type" | "index" | "subscript" | "constructor") => false,
        // A method of a number may take it by reference.
        (_, "function") => {
            has_references && node.is_any("field_expression") && !is_arithmetic(node.text())
        }
        ("binary_expression", "right") => {
            language == Language::Cpp && is_among(parent.operator(), ">> &")
        }
        ("cast_expression", _) => parent
            .child_in("type")
            .is_some_and(|ty| ty.text().contains('&')),
        _ if parent.is_any(READERS) || is_index(node) => false,
        _ if parent
            .is_any("list_pattern tuple_pattern as_pattern pair_pattern assignment_pattern")
            || parent.up().is_any("as_pattern_target delete_statement") =>
        {
            return Role::Strange;
        }
        // A module that is passed on can be patched.
        _ if is_among(node.text(), "Math math") => true,
        _ if parent.is_any(CARRIERS) || is_among(node.grammar_field(), CARRYING_FIELDS) => {
            let callee = parent
                .up()
                .child_in("function")
                .filter(|_| parent.is_any("argument_list"))
                .map(Node::text);
            has_references
                && !callee
                    .is_some_and(|callee| is_arithmetic(callee) || is_among(stem(callee), PURE))
        }
        _ if parent.is_any(WRITERS) => true,
        _ => return Role::Strange,
    };
    if may_write { Role::Use } else { Role::Read }
}

fn binding(token: Node, language: Language) -> Option<Binding> {
    let is_wrapped = |node: &Node| {
        node.up().is_any("reference_declarator")
            || (node.up().is_any("pointer_declarator array_declarator")
                && node.grammar_field() == "declarator")
    };
    let declarator = token.lineage().find(|node| !is_wrapped(node))?;
    let holder = declarator.up();
    let is_name = is_among(declarator.grammar_field(), "declarator name pattern");
    let text = |field: &str| {
        holder
            .child_in(field)
            .map(|part| part.text().replace("\\\n", " ").trim().to_owned())
    };
    let mut binding = match (holder.grammar_kind(), declarator.grammar_field()) {
        ("preproc_def", "name") => {
            return Some(Binding::of(
                holder,
                Content::Alias(text("value").unwrap_or_default()),
            ));
        }
        ("type_definition" | "alias_declaration" | "type_item", _)
            if is_name && declarator.index == token.index =>
        {
            return Some(Binding::of(holder, Content::Alias(text("type")?)));
        }
        ("assignment" | "assignment_expression", "left")
            if ["", "="].contains(&holder.operator()) =>
        {
            assignment(holder, language)
        }
        ("for_statement" | "for_in_clause", "left") => {
            let is_range = text("right")?.starts_with("range(");
            Binding {
                ty: is_range.then(|| "int".into()),
                ..input(holder)
            }
        }
        (_, "parameter" | "parameters") if holder.is(Kind::Function) => input(holder),
        _ if holder.is_any(BARE_PARAMETERS) || (is_name && holder.is_any(PARAMETERS)) => {
            input(holder)
        }
        _ if is_name && holder.is_any(DECLARATIONS) => declaration(declarator, language),
        _ => return None,
    };
    let wrappers = || {
        token
            .up()
            .lineage()
            .take_while(|node| node.index >= declarator.index)
    };
    binding.levels = wrappers()
        .filter(|node| !node.is_any("reference_declarator"))
        .count();
    if wrappers().any(|node| node.is_any("reference_declarator")) {
        binding.value = Content::Input;
    }
    Some(binding)
}

fn written_type(holder: Node) -> Option<String> {
    let ty = holder
        .child_in("type")?
        .text()
        .trim_start_matches(':')
        .trim();
    // Python's `Final` is no type, and may hold one.
    let inner = ty
        .strip_prefix("Final")
        .filter(|rest| !rest.starts_with(char::is_alphanumeric));
    Some(
        inner
            .map_or(ty, |rest| rest.trim_matches(['[', ']']))
            .to_owned(),
    )
    .filter(|ty| !ty.is_empty())
}

/// A parameter, or the variable of a loop.
fn input(holder: Node) -> Binding {
    let is_owner = |node: &Node| {
        node.is(Kind::Function)
            || node.is(Kind::Loop)
            || node.is_any("catch_clause template_declaration")
    };
    let owner = holder.lineage().find(is_owner).unwrap_or(holder);
    Binding {
        scope: if owner.is_any("for_in_clause") {
            owner.up().span()
        } else {
            owner.span()
        },
        end: owner.up().span().start,
        ty: written_type(holder).filter(|_| !holder.is(Kind::Function)),
        ..Binding::of(holder, Content::Input)
    }
}

fn assignment(holder: Node, language: Language) -> Binding {
    let statement = if holder.up().is_any("expression_statement") {
        holder.up()
    } else {
        holder
    };
    let value = holder.child_in("right");
    let is_python = language == Language::Python;
    let mut binding = Binding {
        declares: is_python,
        ty: written_type(holder).or(value.filter(|_| is_python).and_then(evident_type)),
        ..Binding::of(statement, value.map_or(Content::Unset, Content::of))
    };
    // One inside an expression may not run, and one in a class is not seen by its methods.
    if !statement
        .up()
        .is_any("block module program compound_statement statement_block constructor_body")
        || statement.up().up().is_any("class_definition")
    {
        binding.scope = statement.span();
    }
    binding
}

fn declaration(declarator: Node, language: Language) -> Binding {
    let holder = declarator.up();
    let statement = if holder.is(Kind::Declarator) {
        holder.up()
    } else {
        holder
    };
    let name = statement
        .child_in("declarator name pattern")
        .or(statement.children().next());
    let head = words(
        &statement.text()[..name.map_or(0, |name| name.span().start - statement.span().start)],
    );
    let says = |list: &str| head.iter().any(|word| is_among(word.text, list));
    let default = declarator
        .next()
        .filter(|next| next.grammar_field() == "default_value");
    let value = default
        .or(holder.child_in("value"))
        .map(|value| match value.children().next() {
            Some(only)
                if value.is_any("initializer_list argument_list") && only.next().is_none() =>
            {
                only
            }
            _ => value,
        });
    let ty = written_type(holder)
        .or(written_type(statement))
        .filter(|ty| !is_among(ty, "auto var"));
    let qualifier = if says("volatile") && language.is_c_family() {
        "volatile "
    } else {
        ""
    };
    Binding {
        end: value.map_or(declarator.span().end, |value| value.span().end),
        ty: ty
            .map(|ty| format!("{qualifier}{ty}"))
            .or(value.and_then(evident_type)),
        is_constant: if language == Language::Rust {
            !says("mut")
        } else {
            says("const constexpr final")
        },
        ..Binding::of(
            statement,
            match value {
                Some(value) if default.is_some() && !says("static") => {
                    Content::Default(value.index)
                }
                Some(value) => Content::of(value),
                None => Content::Unset,
            },
        )
    }
}

/// The type of an expression that ends in a conversion, or that makes a number of a class.
fn evident_type(value: Node) -> Option<String> {
    let callee = value
        .child_in("function")
        .filter(|_| value.is_any("call"))
        .map_or("", Node::text);
    let class = words(value.text())
        .into_iter()
        .find(|word| is_among(stem(word.path), "Decimal Fraction"));
    match callee {
        _ if value.is_any("cast_expression type_cast_expression") => written_type(value),
        "int" | "len" => Some("int".into()),
        _ if callee == "float"
            || is_among(
                stem(callee),
                "int16 int32 int64 uint32 uint64 float16 float32",
            ) =>
        {
            Some(callee.into())
        }
        _ => class.map(|word| word.path.into()),
    }
}
