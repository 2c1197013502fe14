//! The tokens of a source that do more than read a name, by spelling, and the imports that may add to them.

use super::{
    kinds::Kind,
    outside::{self, Headers, IMPORTS},
    roles::{Binding, Content, Role, is_member, role},
    tree::{Node, Tree},
};
use crate::formula::{
    languages::{is_cut_name, library::stem, rules_of},
    syntax::{
        places::is_arithmetic,
        words::{split_root, words},
    },
    types::Type,
};
use crate::{Language, Platform};
use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    path::Path,
};

pub struct Mention {
    pub node: usize,
    pub at: usize,
    pub role: Role,
    pub is_member: bool,
}

type Mentions = HashMap<String, Vec<Mention>>;

#[derive(Default)]
pub struct Names {
    /// In the order of the text.
    tokens: Mentions,
    /// Those of the preprocessor, which know no scopes.
    macros: Mentions,
    /// The lists of arguments, by the last word of what is called, and by a method's first word with a point.
    calls: HashMap<String, Vec<usize>>,
    pub spellings: HashSet<String>,
    pub headers: Headers,
    /// In each of these spans, an import or a missing header may have brought in any name.
    pub wildcards: Vec<Range<usize>>,
    /// Where C++ has the overloads of `std` without the prefix.
    pub overloads: Vec<Range<usize>>,
}

impl Mention {
    pub fn binding(&self) -> Option<&Binding> {
        match &self.role {
            Role::Binds(binding) => Some(binding),
            _ => None,
        }
    }
}

fn note(tokens: &mut Mentions, name: &str, node: Node, role: Role) {
    tokens.entry(name.into()).or_default().push(Mention {
        node: node.index,
        at: node.span().start,
        is_member: is_member(node) && !matches!(role, Role::Binds(_)),
        role,
    });
}

fn is_token(node: &Node) -> bool {
    let is_name = node.is(Kind::Name);
    let is_new_type = node.is_any("primitive_type") && node.grammar_field() == "declarator";
    (is_name || is_new_type) && node.children().next().is_none()
}

impl Names {
    /// `defined` are the macros that a compiler's flags give. Without a `folder`, no header is found.
    pub fn new(
        tree: &Tree,
        language: Language,
        defined: &[(String, String)],
        folder: Option<&Path>,
    ) -> Names {
        let mut names = Names::default();
        let root = tree.node(0);
        for (name, value) in defined {
            let binding = Binding::of(root, Content::Alias(value.clone()));
            note(
                &mut names.macros,
                name,
                root,
                Role::Binds(Binding { end: 0, ..binding }),
            );
        }
        let tokens = tree.nodes().filter(is_token);
        names.spellings = tokens.map(|token| token.text().into()).collect();
        for node in tree.nodes() {
            match node.grammar_kind() {
                "preproc_arg" => names.note_macro_body(node),
                "preproc_include" => names.note_header(node, folder),
                "argument_list" | "arguments" => names.note_call(node),
                _ if node.is_any(IMPORTS) => names.note_wildcard(node, language),
                _ if is_token(&node) => names.note_token(node, language),
                _ => {}
            }
        }
        names
    }

    fn note_token(&mut self, token: Node, language: Language) {
        let call = Some(token.up()).filter(|list| list.is_any("argument_list"));
        let callee = call
            .and_then(|list| list.up().child_in("function"))
            .map_or("", Node::text);
        let role = match token.lineage().take(8).find(|node| node.is_any(IMPORTS)) {
            Some(import) => outside::role(token, import),
            // A macro may do anything with its arguments.
            None if self.is_function_macro(callee) => Role::Strange,
            None => role(token, language),
        };
        if token.up().is_any("preproc_def preproc_function_def") {
            note(&mut self.macros, token.text(), token, role);
        } else if !matches!(role, Role::Read) {
            note(&mut self.tokens, token.text(), token, role);
        }
    }

    fn note_call(&mut self, arguments: Node) {
        let callee = arguments
            .up()
            .child_in("function name constructor type")
            .map_or("", Node::text);
        let owner = arguments.up().child_in("object").map_or(callee, Node::text);
        let (root, rest) = split_root(owner);
        let is_method = owner != callee || rest.starts_with(['.', '-', '[']);
        let keys = [stem(callee).into()]
            .into_iter()
            .chain(is_method.then(|| format!("{root}.")));
        for key in keys.filter(|_| !is_cut_name(callee)) {
            self.calls.entry(key).or_default().push(arguments.index);
        }
    }

    pub fn calls_of(&self, name: &str) -> &[usize] {
        self.calls.get(name).map_or(&[], Vec::as_slice)
    }

    fn is_function_macro(&self, name: &str) -> bool {
        self.headers.macros.contains(name)
            || self
                .of_macros(name)
                .iter()
                .any(|token| token.binding().is_none())
    }

    fn note_header(&mut self, include: Node, folder: Option<&Path>) {
        let text = include.text();
        if text.contains("<math.h>") {
            self.overloads.push(onward(include));
        } else if !text.contains('<') || text.contains("tgmath") {
            self.headers.at.get_or_insert(include.span().start);
            let name = text.split('"').nth(1).unwrap_or_default();
            if !folder.is_some_and(|folder| self.headers.include(folder, name)) {
                self.wildcards.push(include.span().start..usize::MAX);
            }
        }
    }

    fn note_wildcard(&mut self, import: Node, language: Language) {
        let library = &rules_of(language).library;
        if import
            .text()
            .split_whitespace()
            .eq(["using", "namespace", "std;"])
        {
            self.overloads.push(onward(import));
        }
        match outside::wildcard(import) {
            Some(prefix) if outside::is_modelled(&prefix) => {
                for name in &self.spellings {
                    let path = format!("{prefix}{name}");
                    let function = (library.function)(&path, Type::DOUBLE, Platform::default());
                    if function.is_some() || (library.constant)(&path).is_some() {
                        let binding = Binding::of(import, Content::Alias(path));
                        note(&mut self.tokens, name, import, Role::Binds(binding));
                    }
                }
            }
            Some(_) if language == Language::Python => {
                self.wildcards.push(import.span().start..usize::MAX)
            }
            Some(_) => self.wildcards.push(onward(import)),
            None => {}
        }
    }

    /// The body of a macro is not parsed, so unless it is plain arithmetic it may do anything to its names.
    fn note_macro_body(&mut self, body: Node) {
        let part = |field: &str| body.up().child_in(field).map_or("", Node::text);
        let all = words(body.text());
        let rules = rules_of(Language::Cpp);
        let calls = all
            .iter()
            .any(|word| word.is_called() && !is_arithmetic(word.path, rules));
        let changes = ["=", "&", "++", "--", ">>", ";"]
            .iter()
            .any(|sign| body.text().contains(sign));
        let parameters = words(part("parameters"));
        for word in &all {
            let is_own = parameters.iter().any(|own| own.text == word.text);
            let is_value = !(is_own || word.is_called() || word.stands_as_type());
            if part("directive").ends_with("undef") || (is_value && (calls || changes)) {
                note(&mut self.macros, word.text, body, Role::Strange);
            }
        }
    }

    pub fn of_macros(&self, name: &str) -> &[Mention] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn of_code(&self, name: &str) -> &[Mention] {
        self.tokens.get(name).map_or(&[], Vec::as_slice)
    }
}

/// From a statement to the end of its block.
fn onward(statement: Node) -> Range<usize> {
    statement.span().start..Binding::of(statement, Content::Unset).scope.end
}
