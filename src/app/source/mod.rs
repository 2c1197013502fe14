//! The cuts of a source file, each lifted out as a line that `formula` can read.
//!
//! tree-sitter stands in front of the line reader and does not replace it. It shows where the `cuts`
//! are and what the `names` in them stand for; `lift` writes that out as one line. A tree with errors
//! is used as far as it goes.

pub mod cuts;
mod lift;
mod macros;
mod mend;
mod names;
mod outside;
mod roles;
mod tree;

use crate::error::{Error, Result};
use crate::language::Language;
pub use lift::Lifted;
use macros::Macros;
use names::Names;
use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// No real source comes near these.
pub const MOST_BYTES: usize = 2 << 20;
const MOST_LEVELS: usize = 1000;
const PARSING_TIME: Duration = Duration::from_secs(10);
const MARK: &str = "phloor:";

pub struct Source<'a> {
    pub text: &'a str,
    pub language: Language,
    tree: Tree,
    macros: Macros,
    names: Names,
}

/// A comment that gives a line its flags.
pub struct Mark {
    /// Counted from 1.
    pub line: usize,
    pub flags: String,
}

/// The text with each line ending as a line feed, and plain spaces for those that copying from a page leaves.
/// Lines and columns are counted in this.
pub fn with_plain_spacing(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{3000}'], " ")
}

fn grammar(language: Language) -> Result<tree_sitter::Language> {
    Ok(match language {
        Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        Language::Java => tree_sitter_java::LANGUAGE.into(),
        Language::Python => tree_sitter_python::LANGUAGE.into(),
        Language::JavaScript | Language::TypeScript => {
            tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()
        }
        Language::Rust => tree_sitter_rust::LANGUAGE.into(),
        Language::Go | Language::Pascal => {
            return Err(Error::Input(crate::language::not_modelled(
                language.title(),
            )));
        }
    })
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

/// The first of these fields that a node has.
fn field<'t>(node: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

/// Every named node in the order of the text, unless they are nested too deeply to be walked by recursion.
fn all_nodes(tree: &Tree) -> Option<Vec<Node<'_>>> {
    let mut nodes = Vec::new();
    let mut waiting = vec![(tree.root_node(), 0)];
    while let Some((node, level)) = waiting.pop() {
        if level > MOST_LEVELS {
            return None;
        }
        nodes.push(node);
        waiting.extend(
            children(node)
                .into_iter()
                .rev()
                .map(|child| (child, level + 1)),
        );
    }
    Some(nodes)
}

impl<'a> Source<'a> {
    /// `defined` are the macros that a compiler's flags give.
    pub fn parse(
        text: &'a str,
        language: Language,
        defined: &[(String, String)],
    ) -> Result<Source<'a>> {
        let refused = |why: &str| Error::Refused(format!("{why}: give the line itself"));
        if text.len() > MOST_BYTES {
            return Err(refused("a source may have 2 MiB"));
        }
        let mut parser = Parser::new();
        parser
            .set_language(&grammar(language)?)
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
        let tree = parser.parse_with_options(
            &mut |at, _| &text.as_bytes()[at.min(text.len())..],
            None,
            Some(options),
        );
        let tree = tree.ok_or_else(|| refused("the source could not be parsed in time"))?;
        let nodes =
            all_nodes(&tree).ok_or_else(|| refused("a source may have 1,000 levels of nesting"))?;
        let macros = Macros::new(text, language, &nodes, defined);
        let names = Names::new(text, language, tree.root_node(), &nodes);
        Ok(Source {
            text,
            language,
            tree,
            macros,
            names,
        })
    }

    fn text_of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// Whether a replacement must do without `math.`.
    pub fn lacks_imports(&self) -> bool {
        !self
            .text
            .lines()
            .any(|line| line.trim_end() == "import math")
    }

    /// A comment that stands alone belongs to the next line of code.
    pub fn marks(&self) -> Vec<Mark> {
        let nodes = all_nodes(&self.tree).unwrap_or_default();
        let is_comment = |node: &Node| node.kind().ends_with("comment");
        let mut marks = Vec::new();
        for (place, &node) in nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| is_comment(node))
        {
            let inside = self
                .text_of(node)
                .trim_start_matches(['/', '*', '#', '!'])
                .trim_end()
                .trim_end_matches("*/");
            let Some(flags) = inside
                .trim()
                .strip_prefix(MARK)
                .filter(|flags| !flags.starts_with(':'))
            else {
                continue;
            };
            let before = self.text[..node.start_byte()]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let next = nodes[place..]
                .iter()
                .find(|next| !is_comment(next) && next.start_byte() >= node.end_byte());
            let owner = next.filter(|_| before.trim().is_empty()).unwrap_or(&node);
            marks.push(Mark {
                line: owner.start_position().row + 1,
                flags: flags.trim().into(),
            });
        }
        marks
    }
}
