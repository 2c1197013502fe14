//! Finds the places where a source declares a name or gives it a value.

use super::{
    imports,
    kinds::{Field, Kind},
    languages::syntax_of,
    tree::{Node, Tree, is_among},
};
use crate::Language;
use crate::formula::{
    languages::{is_cut_name, rules_of},
    syntax::{
        places::is_of_library,
        words::{last_word, words},
    },
};
use itertools::Itertools;
use std::{collections::HashMap, ops::Range};

/// The words by which a method names its own object or class.
pub const SELVES: &str = "self this cls Self";
/// The names under which an import of a whole module and an `#include` are recorded.
pub const WILDCARD: &str = "*";
pub const INCLUDE: &str = "#";

/// One place that declares a name, or gives it a value.
pub struct Binding {
    /// The index of the node that spells the name.
    pub token: usize,
    /// The byte from which on the name has this value.
    pub end: usize,
    /// Where the name can be seen. An assignment that declares nothing has no scope of its own.
    pub scope: Option<Range<usize>>,
    /// The class, namespace or object of which the name is a member.
    pub owner: Option<String>,
    /// The type as it is written.
    pub ty: Option<String>,
    /// The levels of arrays and pointers above that type.
    pub levels: usize,
    pub content: Content,
    /// Whether the language forbids another value.
    pub is_constant: bool,
}

/// What a binding gives its name.
#[derive(Clone, PartialEq)]
pub enum Content {
    Unset,
    /// A value from elsewhere, such as a parameter's.
    Input,
    /// The expression with this index.
    Expression(usize),
    /// The same, unless a caller or a constructor gives another value.
    Default(usize),
    /// A change of the earlier value by the node with this index, as in `n += 2` or `n++`.
    Change(usize),
    /// A text that the name stands for, as a macro, a type alias or an import does.
    Alias(String),
}

/// All the bindings of a source by their names. `defined` are the macros that a compiler's flags give.
pub fn of(
    tree: &Tree,
    language: Language,
    defined: &[(String, String)],
) -> HashMap<String, Vec<Binding>> {
    let mut all: HashMap<String, Vec<Binding>> = HashMap::new();
    let mut add = |name: &str, binding| all.entry(name.into()).or_default().push(binding);
    for (name, value) in defined {
        let binding = Binding::new(tree.node(0), tree.node(0), Content::Alias(value.clone()));
        add(name, Binding { end: 0, ..binding });
    }
    for node in tree.nodes() {
        if node.is(Kind::Import) {
            for (name, token, content) in imports::names(node, syntax_of(language)) {
                add(name, Binding::new(token, node, content));
            }
        } else if node.is(Kind::Include) {
            add(INCLUDE, Binding::new(node, node, Content::Input));
        } else if node.is(Kind::Name)
            && let Some(binding) = binding(node, language)
        {
            add(node.text(), binding);
        }
    }
    all
}

impl Binding {
    /// A name without a type that a statement declares for its function, its class or the file.
    fn new(token: Node, statement: Node, content: Content) -> Binding {
        let is_home = |node: &Node| node.is(Kind::Function) || class_name(*node).is_some();
        let home = statement.lineage().skip(1).find(is_home);
        Binding {
            token: token.index,
            end: statement.span().end,
            scope: Some(home.map_or(0..usize::MAX, Node::span)),
            owner: home.and_then(class_name).map(String::from),
            ty: None,
            levels: 0,
            is_constant: matches!(content, Content::Alias(_)),
            content,
        }
    }

    /// Whether the name belongs to a function.
    pub fn is_local(&self) -> bool {
        self.owner.is_none() && self.scope != Some(0..usize::MAX)
    }

    /// Whether the name is a member to which a subclass or an object may give another value.
    pub fn may_be_overridden(&self) -> bool {
        self.owner.is_some() && !self.is_constant
    }

    /// Whether the name can be seen at this byte.
    pub fn reaches(&self, at: usize) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.contains(&at))
    }

    pub fn is_change(&self) -> bool {
        matches!(self.content, Content::Change(_))
    }

    pub fn alias(&self) -> Option<&str> {
        match &self.content {
            Content::Alias(text) => Some(text),
            _ => None,
        }
    }

    /// The index of the expression that gives the name a value, if there is one.
    pub fn value(&self) -> Option<usize> {
        match self.content {
            Content::Expression(index) | Content::Default(index) => Some(index),
            _ => None,
        }
    }
}

impl Content {
    /// A name for a library's rounding function, as in `down = Math.floor`, is an alias.
    fn of(value: Node) -> Content {
        let text = value.text();
        if value.is(Kind::Member) && is_of_library(text) && is_cut_name(text) {
            Content::Alias(text.into())
        } else {
            Content::Expression(value.index)
        }
    }
}

/// The name of a class or a namespace, or the type that an `impl` is for.
pub fn class_name(node: Node<'_>) -> Option<&str> {
    let class = Some(node).filter(|node| node.is(Kind::Class))?;
    let name = class.child(Field::Name).or(class.child(Field::Type))?;
    Some(name.text())
}

/// What a name's token binds, if anything.
fn binding(token: Node, language: Language) -> Option<Binding> {
    let is_wrapped = |node: &Node| match node.up().kind() {
        Kind::Pointer => node.field() == Field::Name,
        Kind::Member => node.next().is_none(),
        kind => kind == Kind::Reference,
    };
    let place = token.lineage().find(|node| !is_wrapped(node))?;
    let holder = place.up();
    let new = |content: Content| Binding::new(token, holder, content);
    let mut binding = match (holder.kind(), place.field()) {
        (Kind::Assignment, Field::Left) => assignment(token, holder, language),
        (Kind::Update, _) if holder.operator() != "*" => Binding {
            scope: None,
            ..new(Content::Change(holder.index))
        },
        _ if place.is(Kind::Member) && !holder.is(Kind::Declarator) => return None,
        (Kind::Macro, Field::Name) if holder.child(Field::Parameters).is_none() => {
            let body = holder.child(Field::Value).map_or("", Node::text);
            Binding {
                scope: Some(0..usize::MAX),
                owner: None,
                ..new(Content::Alias(body.replace("\\\n", " ").trim().into()))
            }
        }
        (Kind::TypeAlias, Field::Name) if place.is(Kind::Name) => {
            let ty = holder.child(Field::Type).or(holder.child(Field::Value))?;
            new(Content::Alias(ty.text().into()))
        }
        // As in `const { floor } = Math`.
        (Kind::Pattern, _) if holder.next().is_some_and(|it| it.text() == "Math") => {
            new(Content::Alias(format!("Math.{}", token.text())))
        }
        (Kind::Macro | Kind::Function, Field::Name) | (Kind::Pattern, _) => new(Content::Input),
        (Kind::Class, Field::Name) if holder.child(Field::Body).is_some() => new(Content::Input),
        (Kind::Signature, Field::Name) => Binding::new(token, holder.up(), Content::Input),
        (Kind::Loop | Kind::Parameter, Field::Name | Field::Left | Field::Other)
        | (Kind::Function, Field::Parameters)
        | (Kind::Parameters, _) => parameter(token, holder),
        (Kind::Declaration | Kind::Declarator, Field::Name) => declaration(token, place, language),
        _ => return None,
    };
    for wrapper in token.lineage().take_while(|node| node.index >= place.index) {
        binding.levels += usize::from(wrapper.is(Kind::Pointer));
        if wrapper.is(Kind::Reference) {
            binding.content = Content::Input;
        }
    }
    if place.is(Kind::Member) {
        let owner = last_word(place.children().next()?.text());
        let own_class = place.enclosing(Kind::Class).and_then(class_name);
        let class = own_class.filter(|_| is_among(owner, SELVES));
        binding.owner = Some(class.unwrap_or(owner).into());
        binding.scope = None;
    }
    Some(binding)
}

fn written_type(holder: Node) -> Option<String> {
    let written = holder.child(Field::Type)?.text();
    // TypeScript's node has the colon in it, and Python's `Final` only holds a type.
    let ty = match words(written).first() {
        Some(word) if is_among(last_word(word.path), "Final ClassVar") => {
            written[word.path.len()..].trim_matches(['[', ']'])
        }
        _ => written.trim_start_matches(':').trim(),
    };
    (!ty.is_empty() && !is_among(ty, "auto var")).then(|| ty.into())
}

/// A parameter, or the variable of a loop.
fn parameter(token: Node, holder: Node) -> Binding {
    use Kind::{Block, Class, Declaration, Function, Loop};
    let is_home =
        |node: &Node| matches!(node.kind(), Function | Loop | Declaration | Class | Block);
    let mut home = holder.lineage().find(is_home).unwrap_or(holder);
    // The loop of a comprehension stands after the expression that uses its variable.
    if home.is(Loop) && home.child(Field::Body).is_none() {
        home = home.up();
    }
    let default = holder.child(Field::Value).filter(|_| !holder.is(Loop));
    let content = default.map_or(Content::Input, |value| Content::Default(value.index));
    let is_range = holder.child(Field::Right).map(Node::callee) == Some("range");
    let written = written_type(holder).filter(|_| !holder.is(Function));
    Binding {
        scope: Some(home.span()),
        end: home.span().start,
        owner: class_name(home).map(String::from),
        ty: written.or(is_range.then(|| "int".into())),
        ..Binding::new(token, holder, content)
    }
}

fn assignment(token: Node, holder: Node, language: Language) -> Binding {
    let content = match holder.child(Field::Right) {
        _ if !["", "="].contains(&holder.operator()) => Content::Change(holder.index),
        Some(value) => Content::of(value),
        None => Content::Unset,
    };
    let mut binding = Binding::new(token, holder, content);
    (binding.ty, binding.is_constant) = (written_type(holder), false);
    // Only where nothing else declares a name does an assignment do so.
    let grammar = &rules_of(language).grammar;
    if !grammar.declarers.is_empty() || !grammar.bare_assignment {
        (binding.scope, binding.owner) = (None, None);
    }
    binding
}

fn declaration(token: Node, place: Node, language: Language) -> Binding {
    let holder = place.up();
    let is_statement = |node: &Node| !node.is(Kind::Declarator);
    let statement = holder.lineage().find(is_statement).unwrap_or(holder);
    let first_name = statement.child(Field::Name).or(statement.children().next());
    let head_len = first_name.map_or(0, |name| name.span().start - statement.span().start);
    let head = words(&statement.text()[..head_len]);
    let says = |list: &str| head.iter().any(|word| is_among(word.text, list));
    // The value of `a` in C++'s `int a = 1, b = 2;` inside a class is the sibling after it.
    let is_member_of_cpp = language.is_c_family() && holder.is(Kind::Declaration);
    let mut value = match place.next() {
        next if is_member_of_cpp => next.filter(|next| next.field() == Field::Value),
        _ => holder.child(Field::Value),
    };
    // So is the value of `double a{1}` or `double a(1)` its only child.
    let is_list = |it: &Node| it.is(Kind::Collection) || it.is(Kind::Arguments);
    if let Some(list) = value.filter(is_list).filter(|_| language.is_c_family()) {
        value = list.children().exactly_one().ok().or(value);
    }
    let content = match value {
        Some(value) if is_member_of_cpp && !says("static") => Content::Default(value.index),
        Some(value) => Content::of(value),
        None => Content::Unset,
    };
    let mut binding = Binding::new(token, statement, content);
    if binding.is_local() {
        binding.scope = Some(statement.up().span());
    }
    // A bit field is narrower than its type.
    if !place.next().is_some_and(|next| next.is(Kind::Width)) {
        binding.ty = written_type(holder).or(written_type(statement));
    }
    if says("volatile") && language.is_c_family() {
        binding.ty = binding.ty.map(|ty| format!("volatile {ty}"));
    }
    binding.end = value.unwrap_or(place).span().end;
    binding.is_constant =
        says("const constexpr final readonly") || (language == Language::Rust && !says("mut"));
    binding
}
