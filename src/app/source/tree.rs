//! Holds a source's syntax tree as one flat list, in which every step to a parent or a sibling is quick.

use super::{
    kinds::{FIELDS, Field, Kind},
    languages::{Syntax, syntax_of},
};
use crate::error::{Error, Result};
use crate::formula::syntax::words::replaced;
use crate::language::Language;
use std::{
    collections::HashMap,
    iter::successors,
    ops::{ControlFlow, Range},
    time::{Duration, Instant},
};
use tree_sitter::{ParseOptions, ParseState, Parser, TreeCursor};

/// No real source comes near these limits.
const MOST_LEVELS: usize = 1000;
const PARSING_TIME: Duration = Duration::from_secs(10);
/// Rust's macros whose arguments are plain expressions.
const PLAIN_MACROS: &str = "print println eprint eprintln write writeln format panic dbg vec assert assert_eq \
    assert_ne debug_assert debug_assert_eq";

/// The syntax tree of one source file.
pub struct Tree {
    /// The text with spaces in place of its comments, so that each byte keeps its place.
    pub code: String,
    slots: Vec<Slot>,
    line_starts: Vec<usize>,
}

struct Slot {
    kind: Kind,
    field: Field,
    span: Range<usize>,
    parent: usize,
    /// The index after that of its last descendant.
    end: usize,
}

/// A named node of a tree, or an operator. Comments, keywords and punctuation have no nodes.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    pub index: usize,
}

/// Whether a list of words, with spaces between them, has this one.
pub fn is_among(word: &str, list: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|listed| listed == word)
}

pub fn refused(why: &str) -> Error {
    Error::Refused(format!(
        "the file is too large to search, because {why}. Paste the line that you want checked"
    ))
}

fn too_deep() -> Error {
    refused("it has more than 1,000 levels of nesting")
}

/// Each `<` may open a template, and the parser keeps every such guess in memory until the statement ends.
fn has_too_many_angles(text: &str) -> bool {
    text.split([';', '{', '}']).any(|statement| {
        statement.matches('<').count() - 2 * statement.matches("<<").count() > MOST_LEVELS
    })
}

/// The tree from the first of the language's grammars that finds no error, or else from the last.
fn parsed(code: &str, syntax: &Syntax) -> Result<tree_sitter::Tree> {
    let started = Instant::now();
    let mut watch = |_: &ParseState| match started.elapsed() < PARSING_TIME {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let mut read = |at: usize, _| &code.as_bytes()[at.min(code.len())..];
    let mut parser = Parser::new();
    let mut tree = None;
    for grammar in syntax.grammars {
        parser
            .set_language(&grammar())
            .expect("the grammar suits this tree-sitter");
        let options = ParseOptions::new().progress_callback(&mut watch);
        tree = parser.parse_with_options(&mut read, None, Some(options));
        if !tree.as_ref().is_some_and(|it| it.root_node().has_error()) {
            break;
        }
    }
    tree.ok_or_else(|| refused("parsing it takes more than 10 seconds"))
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

/// The entries of a table, by the number that a grammar gives each of their names.
fn by_number<T: Copy>(table: &[(T, &str)], number: impl Fn(&str) -> u16) -> HashMap<u16, T> {
    let names = table
        .iter()
        .flat_map(|(entry, names)| names.split(' ').map(|name| (number(name), *entry)));
    names.filter(|(number, _)| *number > 0).collect()
}

impl Tree {
    /// Parses a source. A tree with syntax errors is used as far as it goes.
    pub fn parse(text: &str, language: Language) -> Result<Tree> {
        if language != Language::Python && has_too_many_angles(text) {
            return Err(too_deep());
        }
        let code = match language {
            Language::Rust => without_plain_macros(text),
            _ => text.into(),
        };
        let syntax = syntax_of(language);
        let parsed = parsed(&code, syntax)?;
        let grammar = parsed.language();
        let kinds = [syntax.common_kinds, syntax.kinds].concat();
        let kinds = by_number(&kinds, |name| grammar.id_for_node_kind(name, true));
        let fields = by_number(&FIELDS, |name| {
            grammar.field_id_for_name(name).map_or(0, u16::from)
        });
        let line_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut tree = Tree {
            code,
            slots: Vec::new(),
            line_starts: [0].into_iter().chain(line_ends).collect(),
        };
        let classify = |cursor: &TreeCursor| {
            let kind = kinds.get(&cursor.node().kind_id()).unwrap_or(&Kind::Other);
            let field = cursor.field_id().and_then(|id| fields.get(&id.get()));
            (*kind, *field.unwrap_or(&Field::Other))
        };
        tree.add(&mut parsed.walk(), &classify, 0, 0)?;
        tree.slots[0].span = 0..text.len();
        Ok(tree)
    }

    /// Adds the cursor's node and its descendants.
    fn add(
        &mut self,
        cursor: &mut TreeCursor,
        classify: &impl Fn(&TreeCursor) -> (Kind, Field),
        parent: usize,
        level: usize,
    ) -> Result<()> {
        let node = cursor.node();
        let (kind, field) = classify(cursor);
        let mut span = node.byte_range();
        // The grammar takes a comment at the end of a macro for a part of its body.
        let comment = match kind {
            Kind::MacroBody => self.code[span.clone()].find("//"),
            _ => (kind == Kind::Comment).then_some(0),
        };
        if let Some(start) = comment.map(|offset| span.start + offset) {
            self.code
                .replace_range(start..span.end, &" ".repeat(span.end - start));
            span.end = start;
        }
        if level > MOST_LEVELS {
            return Err(too_deep());
        } else if level > 0 && (span.is_empty() || !(node.is_named() || field == Field::Operator)) {
            return Ok(());
        }
        let index = self.slots.len();
        self.slots.push(Slot {
            kind,
            field,
            span,
            parent,
            end: 0,
        });
        if cursor.goto_first_child() {
            self.add(cursor, classify, index, level + 1)?;
            while cursor.goto_next_sibling() {
                self.add(cursor, classify, index, level + 1)?;
            }
            cursor.goto_parent();
        }
        self.slots[index].end = self.slots.len();
        Ok(())
    }

    /// The node with this index. The root has the index 0.
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    /// All nodes, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.node(0).family()
    }

    /// The smallest node that holds this byte.
    pub fn node_at(&self, at: usize) -> Node<'_> {
        let last = self.node(self.slots.partition_point(|slot| slot.span.start <= at) - 1);
        last.lineage()
            .find(|node| node.span().contains(&at))
            .unwrap_or(self.node(0))
    }

    /// The line that holds this byte, counted from 1.
    pub fn line_of(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    pub fn span_of_line(&self, line: usize) -> Range<usize> {
        let start = |index: usize| *self.line_starts.get(index).unwrap_or(&self.code.len());
        start(line.saturating_sub(1))..start(line)
    }

    /// The nodes that reach into a span, in the order of the text.
    pub fn nodes_over(&self, span: &Range<usize>) -> impl Iterator<Item = Node<'_>> {
        let before = |at: usize| self.slots.partition_point(|slot| slot.span.start < at);
        let (first, end) = (before(span.start), before(span.end));
        let earlier = self.node(first.saturating_sub(1)).lineage();
        let reaches = |node: &Node| node.index < first && node.span().end > span.start;
        let around = Vec::from_iter(earlier.filter(reaches)).into_iter().rev();
        around.chain((first..end).map(|index| self.node(index)))
    }
}

impl<'t> Node<'t> {
    fn slot(self) -> &'t Slot {
        &self.tree.slots[self.index]
    }

    pub fn kind(self) -> Kind {
        self.slot().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// What the node is to its parent.
    pub fn field(self) -> Field {
        self.slot().field
    }

    pub fn span(self) -> Range<usize> {
        self.slot().span.clone()
    }

    /// The node's text, with spaces in place of comments.
    pub fn text(self) -> &'t str {
        &self.tree.code[self.span()]
    }

    /// The node's parent. The root is its own parent.
    pub fn up(self) -> Node<'t> {
        self.tree.node(self.slot().parent)
    }

    /// The node itself, and then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Node<'t>> {
        successors(Some(self), |node| (node.index > 0).then(|| node.up()))
    }

    /// The node itself, and then its descendants.
    pub fn family(self) -> impl Iterator<Item = Node<'t>> {
        (self.index..self.slot().end).map(|index| self.tree.node(index))
    }

    /// The node's next sibling.
    pub fn next(self) -> Option<Node<'t>> {
        let index = self.slot().end;
        (index < self.up().slot().end).then(|| self.tree.node(index))
    }

    pub fn children(self) -> impl Iterator<Item = Node<'t>> {
        successors(self.family().nth(1), |child| child.next())
    }

    /// The node's first child in this field.
    pub fn child(self, field: Field) -> Option<Node<'t>> {
        self.children().find(|child| child.field() == field)
    }

    /// The node's operator, or an empty text if it has none.
    pub fn operator(self) -> &'t str {
        let mut first_two = self.children().take(2);
        let operator = first_two.find(|child| child.field() == Field::Operator);
        operator.map_or("", Node::text)
    }

    /// The text before the arguments of a call, such as `Math.floor`. Other nodes have an empty text.
    pub fn callee(self) -> &'t str {
        let arguments = self.children().find(|child| child.is(Kind::Arguments));
        let end = arguments.map_or(self.span().start, |list| list.span().start);
        self.tree.code[self.span().start..end].trim_end()
    }

    /// The nearest ancestor of this kind.
    pub fn enclosing(self, kind: Kind) -> Option<Node<'t>> {
        self.lineage().skip(1).find(|node| node.is(kind))
    }

    /// The innermost statement that holds the node.
    pub fn statement(self) -> Node<'t> {
        self.lineage()
            .find(|node| node.up().is(Kind::Block))
            .unwrap_or(self)
    }

    /// The node's span, up to the first block in it.
    pub fn head(self) -> Range<usize> {
        let block = self.family().find(|node| node.is(Kind::Block));
        self.span().start..block.map_or(self.span().end, |block| block.span().start)
    }
}
