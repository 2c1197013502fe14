//! The cuts of a source file, each lifted out as a line that `formula` can read.
//!
//! tree-sitter stands in front of the line reader and does not replace it. The `tree` shows where the
//! `cuts` and silent `conversions` are. The `roles` of its tokens and what comes from `outside` are
//! gathered in `names`. A `lookup` there says what a name means, or raises a doubt. `expand` and `lift`
//! write that out as one line.

mod conversions;
pub mod cuts;
mod expand;
mod feeders;
pub mod kinds;
mod languages;
mod lift;
mod lookup;
mod marks;
mod mend;
mod names;
mod outside;
mod roles;
pub mod tree;

use crate::formula::languages::{rules::Rules, rules_of};
use crate::{Checker, Dialect, Language, Result};
use languages::{Syntax, syntax_of};
use names::Names;
use std::path::Path;
use tree::{Tree, refused};

/// No real source comes near this.
pub const MOST_BYTES: usize = 2 << 20;

pub struct Source<'a> {
    pub text: &'a str,
    pub language: Language,
    syntax: &'static Syntax,
    tree: Tree,
    names: Names,
    /// A text that may change anything, and its place.
    hatch: Option<(usize, &'static str)>,
    /// The nodes that are written as cuts, in order.
    written_cuts: Vec<usize>,
}

/// The text with each line ending as a line feed, and plain spaces for those that copying from a page leaves.
/// Lines and columns are counted in this.
pub fn with_plain_spacing(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{3000}'], " ")
}

impl<'a> Source<'a> {
    /// `defined` are the macros that a compiler's flags give.
    pub fn parse(
        text: &'a str,
        language: Language,
        defined: &[(String, String)],
    ) -> Result<Source<'a>> {
        Source::new(text, language, defined, None)
    }

    /// For a file in a folder, whose headers are read too.
    pub fn in_folder(text: &'a str, language: Language, folder: &Path) -> Result<Source<'a>> {
        Source::new(text, language, &[], Some(folder))
    }

    fn new(
        text: &'a str,
        language: Language,
        defined: &[(String, String)],
        folder: Option<&Path>,
    ) -> Result<Source<'a>> {
        if text.len() > MOST_BYTES {
            return Err(refused("a source may have 2 MiB"));
        }
        let tree = Tree::parse(text, language)?;
        let names = Names::new(&tree, language, defined, folder);
        let mut source = Source {
            text,
            language,
            hatch: outside::hatch(&tree.code, language),
            syntax: syntax_of(language)?,
            tree,
            names,
            written_cuts: Vec::new(),
        };
        let asked = Checker::line("", Dialect::default());
        let cuts = source
            .tree
            .nodes()
            .filter(|&node| source.is_written_as_cut(node, &asked));
        source.written_cuts = cuts.map(|node| node.index).collect();
        Ok(source)
    }

    fn rules(&self) -> &'static Rules {
        rules_of(self.language)
    }

    /// Whether a name has no fixed type.
    fn is_dynamic(&self) -> bool {
        self.rules().grammar.bare_assignment
    }
}
