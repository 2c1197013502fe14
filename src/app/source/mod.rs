//! Finds the places where a source file rounds a product to an integer, and writes each as one line.
//!
//! The syntax `tree` shows where the `cuts` and the silent `conversions` are. The `bindings` and
//! `imports` of the file, and its `headers`, tell a `lookup` what a name most likely means. `lift`
//! writes that out as a line that `formula` can read, unless there are `obstacles`. None of this is a
//! compiler's analysis, so a guarded line has its names examined again in `certainty`.

mod bindings;
pub mod certainty;
mod conversions;
pub mod cuts;
pub mod headers;
mod imports;
pub mod kinds;
mod languages;
pub mod lift;
pub mod lookup;
pub mod marks;
mod mend;
pub mod obstacles;
pub mod tree;

use crate::app::decode::decoded;
use crate::formula::languages::{rules::Rules, rules_of};
use crate::formula::{syntax::statements::read_type, types::Type};
use crate::{Checker, Error, Language, Result};
use bindings::Binding;
use headers::{Header, HeaderCache};
use languages::{Syntax, syntax_of};
use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::Path,
    sync::{Arc, OnceLock},
};
use tree::{Tree, refused};

/// The size of the largest source that is parsed.
pub const MOST_BYTES: usize = 2 << 20;

/// A parsed source file, with the names that it binds.
pub struct Source<'a> {
    pub text: &'a str,
    pub language: Language,
    syntax: &'static Syntax,
    tree: Tree,
    /// The bindings of each name, in the order of the text.
    bindings: HashMap<String, Vec<Binding>>,
    /// The folder of the file, and the headers that have been read so far for any file.
    surroundings: Option<(&'a Path, &'a HeaderCache)>,
    /// The file's local headers, which are read only when a name is looked for in them.
    headers: OnceLock<Vec<Arc<Header>>>,
}

/// Reads a source, or as much of it as shows that it is too large. Each line ends with a line feed,
/// and the odd spaces that copying from a web page leaves are plain ones.
pub fn read_source(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    // UTF-16 takes twice the room.
    let most = 2 * MOST_BYTES as u64 + 4;
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(Error::file("read", path))?;
    let text = decoded(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace(['\u{a0}', '\u{3000}'], " "))
}

impl<'a> Source<'a> {
    /// Parses a source. `defined` are the macros that a compiler's flags give.
    pub fn parse(
        text: &'a str,
        language: Language,
        defined: &[(String, String)],
    ) -> Result<Source<'a>> {
        if text.len() > MOST_BYTES {
            return Err(refused("it is larger than 2 MiB"));
        }
        let syntax = syntax_of(language.modelled()?);
        let tree = Tree::parse(text, language)?;
        Ok(Source {
            text,
            language,
            syntax,
            bindings: bindings::of(&tree, language, defined),
            tree,
            surroundings: None,
            headers: OnceLock::new(),
        })
    }

    /// Says where the file lies, so that its local headers can be found.
    pub fn in_folder(mut self, folder: &'a Path, cache: &'a HeaderCache) -> Source<'a> {
        self.surroundings = Some((folder, cache));
        self
    }

    fn bindings_of(&self, name: &str) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    fn rules(&self) -> &'static Rules {
        rules_of(self.language)
    }

    fn read_type(&self, text: &str, asked: &Checker) -> Option<Type> {
        read_type(text, self.rules(), asked.dialect.platform)
    }

    /// The line on which the node with this index starts.
    fn line_of(&self, node: usize) -> usize {
        self.tree.line_of(self.tree.node(node).span().start)
    }

    /// Whether the language's names have no fixed types.
    fn is_dynamic(&self) -> bool {
        self.rules().grammar.bare_assignment
    }
}
