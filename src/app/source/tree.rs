//! A source's syntax tree as one flat list, in which every step to a parent or a sibling is quick.

use crate::error::{Error, Result};
use crate::formula::syntax::words::replaced;
use crate::language::{Language, not_modelled};
use std::{
    iter::successors,
    ops::{ControlFlow, Range},
    time::{Duration, Instant},
};
use tree_sitter::{ParseOptions, ParseState, Parser};

/// No real source comes near these.
const MOST_LEVELS: usize = 1000;
const PARSING_TIME: Duration = Duration::from_secs(10);

/// The kinds of node that hold statements.
const BLOCKS: &str = "translation_unit module program source_file compound_statement block statement_block \
    constructor_body class_body field_declaration_list declaration_list preproc_if preproc_ifdef preproc_else";
const FUNCTIONS: &str = "function_definition method_declaration constructor_declaration function_declaration \
    function_expression generator_function generator_function_declaration arrow_function method_definition \
    function_item closure_expression lambda_expression lambda";
/// Rust's macros whose arguments are plain expressions.
const PLAIN_MACROS: &str = "print println eprint eprintln write writeln format panic dbg vec assert assert_eq \
    assert_ne debug_assert debug_assert_eq";

pub struct Tree {
    /// The text with spaces in place of its comments, so that each byte keeps its place.
    pub code: String,
    entries: Vec<Slot>,
    line_starts: Vec<usize>,
    /// Where it multiplies or divides.
    products: Vec<usize>,
}

struct Slot {
    kind: &'static str,
    field: &'static str,
    span: Range<usize>,
    parent: Option<usize>,
    /// The index after that of its last descendant.
    end: usize,
}

/// A named node, or an operator.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    pub index: usize,
}

/// Whether a list of words, with spaces between them, has this one.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn refused(why: &str) -> Error {
    Error::Refused(format!("{why}: give the line itself"))
}

fn too_deep() -> Error {
    refused("a source may have 1,000 levels of nesting")
}

/// Each `<` may open a template, and the parser keeps every such guess in memory until the statement ends.
fn has_too_many_angles(text: &str) -> bool {
    text.split([';', '{', '}']).any(|statement| {
        statement.matches('<').count() - 2 * statement.matches("<<").count() > MOST_LEVELS
    })
}

fn parsed(code: &str, grammar: tree_sitter::Language) -> Result<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser
        .set_language(&grammar)
        .expect("the grammar suits this tree-sitter");
    let started = Instant::now();
    let mut watch = |_: &ParseState| {
        if started.elapsed() < PARSING_TIME {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut watch);
    let mut read = |at: usize, _| &code.as_bytes()[at.min(code.len())..];
    let tree = parser.parse_with_options(&mut read, None, Some(options));
    tree.ok_or_else(|| refused("the source could not be parsed in time"))
}

fn parsed_as(code: &str, language: Language) -> Result<tree_sitter::Tree> {
    match language {
        Language::C | Language::Cpp => parsed(code, tree_sitter_cpp::LANGUAGE.into()),
        Language::Java => parsed(code, tree_sitter_java::LANGUAGE.into()),
        Language::Python => parsed(code, tree_sitter_python::LANGUAGE.into()),
        Language::Rust => parsed(code, tree_sitter_rust::LANGUAGE.into()),
        // `<a>b` is a cast in one of TypeScript's grammars, and an element in the other.
        Language::JavaScript | Language::TypeScript => {
            let plain = parsed(code, tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into())?;
            if plain.root_node().has_error() {
                parsed(code, tree_sitter_typescript::LANGUAGE_TSX.into())
            } else {
                Ok(plain)
            }
        }
        Language::Go | Language::Pascal => Err(Error::Input(not_modelled(language.title()))),
    }
}

/// Makes each plain macro a call, or for `vec!` an array, so that its arguments are parsed.
fn without_plain_macros(text: &str) -> String {
    let marked = replaced(text, |word| {
        let is_plain = is_among(word.text, PLAIN_MACROS)
            && text[word.span.end..].starts_with('!')
            && !word.after.starts_with("!=");
        is_plain.then(|| " ".repeat(word.text.len() - 1) + "\0")
    });
    marked.replace("\0!", "  ")
}

impl Tree {
    /// A tree with errors is used as far as it goes.
    pub fn parse(text: &str, language: Language) -> Result<Tree> {
        if language != Language::Python && has_too_many_angles(text) {
            return Err(too_deep());
        }
        let code = if language == Language::Rust {
            without_plain_macros(text)
        } else {
            text.into()
        };
        let syntax = parsed_as(&code, language)?;
        let line_starts = [0]
            .into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let mut tree = Tree {
            code,
            entries: Vec::new(),
            line_starts,
            products: Vec::new(),
        };
        tree.add(&mut syntax.walk(), None, 0)?;
        tree.entries[0].span = 0..text.len();
        let is_product = |node: &Node| match node.kind() {
            "preproc_arg" => node.text().contains(['*', '/']),
            kind => kind.starts_with(['*', '/']) && !node.up().is("pointer_expression"),
        };
        tree.products = tree
            .nodes()
            .filter(is_product)
            .map(|node| node.span().start)
            .collect();
        Ok(tree)
    }

    fn add(
        &mut self,
        cursor: &mut tree_sitter::TreeCursor,
        parent: Option<usize>,
        level: usize,
    ) -> Result<()> {
        let node = cursor.node();
        let field = cursor.field_name().unwrap_or_default();
        let mut span = node.byte_range();
        // A macro's body takes in a comment at its end.
        let comment = match node.kind() {
            "preproc_arg" => self.code[span.clone()]
                .find("//")
                .map(|len| span.start + len),
            kind => kind.ends_with("comment").then_some(span.start),
        };
        if let Some(start) = comment {
            self.code
                .replace_range(start..span.end, &" ".repeat(span.end - start));
            span.end = start;
        }
        if level > MOST_LEVELS {
            return Err(too_deep());
        } else if parent.is_some() && (span.is_empty() || !(node.is_named() || field == "operator"))
        {
            return Ok(());
        }
        let index = self.entries.len();
        self.entries.push(Slot {
            kind: node.kind(),
            field,
            span,
            parent,
            end: 0,
        });
        if cursor.goto_first_child() {
            self.add(cursor, Some(index), level + 1)?;
            while cursor.goto_next_sibling() {
                self.add(cursor, Some(index), level + 1)?;
            }
            cursor.goto_parent();
        }
        self.entries[index].end = self.entries.len();
        Ok(())
    }

    /// The root has the index 0.
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    /// In the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len()).map(|index| self.node(index))
    }

    /// The smallest node that holds this byte.
    pub fn node_at(&self, at: usize) -> Node<'_> {
        let last = self.node(self.entries.partition_point(|entry| entry.span.start <= at) - 1);
        last.lineage()
            .find(|node| node.span().contains(&at))
            .unwrap_or(self.node(0))
    }

    /// Counted from 1.
    pub fn line_of(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    pub fn span_of_line(&self, line: usize) -> Range<usize> {
        let start = |index: usize| {
            self.line_starts
                .get(index)
                .copied()
                .unwrap_or(self.code.len())
        };
        start(line.saturating_sub(1))..start(line)
    }

    /// The places in a span where it multiplies or divides.
    pub fn products_in(&self, span: &Range<usize>) -> &[usize] {
        let before = |end: usize| self.products.partition_point(|&at| at < end);
        &self.products[before(span.start)..before(span.end)]
    }

    pub fn multiplies_in(&self, span: &Range<usize>) -> bool {
        !self.products_in(span).is_empty()
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Slot {
        &self.tree.entries[self.index]
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// Whether its kind is in a list.
    pub fn is(self, kinds: &str) -> bool {
        is_among(self.kind(), kinds)
    }

    /// What it is to its parent, or nothing.
    pub fn field(self) -> &'static str {
        self.entry().field
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'t str {
        &self.tree.code[self.span()]
    }

    /// Its parent. The root is its own.
    pub fn up(self) -> Node<'t> {
        self.tree.node(self.entry().parent.unwrap_or(0))
    }

    /// Itself, and then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Node<'t>> {
        successors(Some(self), |node| (node.index > 0).then(|| node.up()))
    }

    /// Itself, and then its descendants.
    pub fn family(self) -> impl Iterator<Item = Node<'t>> {
        (self.index..self.entry().end).map(|index| self.tree.node(index))
    }

    pub fn next(self) -> Option<Node<'t>> {
        let index = self.entry().end;
        (index < self.up().entry().end).then(|| self.tree.node(index))
    }

    pub fn children(self) -> impl Iterator<Item = Node<'t>> {
        let first = self.family().nth(1);
        successors(first, |child| child.next())
    }

    /// Its first child in any of a list of fields.
    pub fn child(self, fields: &str) -> Option<Node<'t>> {
        self.children()
            .find(|child| is_among(child.field(), fields))
    }

    pub fn operator(self) -> &'static str {
        self.children()
            .take(2)
            .find(|child| child.field() == "operator")
            .map_or("", Node::kind)
    }

    pub fn is_function(self) -> bool {
        self.is(FUNCTIONS)
    }

    pub fn is_loop(self) -> bool {
        ["for_", "while_", "loop_", "do_"]
            .iter()
            .any(|word| self.kind().contains(word))
    }

    /// The innermost function that it stands in.
    pub fn function(self) -> Option<Node<'t>> {
        self.up().lineage().find(|node| node.is_function())
    }

    pub fn statement(self) -> Node<'t> {
        self.lineage()
            .find(|node| node.up().is(BLOCKS))
            .unwrap_or(self)
    }

    /// Its span, up to the first block in it.
    pub fn head(self) -> Range<usize> {
        let block = self.family().find(|node| node.is(BLOCKS));
        self.span().start..block.map_or(self.span().end, |block| block.span().start)
    }
}
