//! What reaches into a source from elsewhere: imports, the headers beside it, and code made at run time.

use super::{
    MOST_BYTES,
    roles::{Binding, Content, Role},
    tree::{Node, is_among},
};
use crate::Language;
use crate::app::decode::decoded;
use crate::formula::syntax::words::{in_name, words};
use std::{collections::HashSet, fs, path::Path};

pub const IMPORTS: &str =
    "import_statement import_from_statement import_declaration use_declaration using_declaration";
/// The first words of the libraries that phloor models.
const LIBRARIES: &str = "math numpy java std core";
/// These bring in no name that a cut could use in another sense.
const HARMLESS: &str = "super sys collections itertools functools heapq bisect string typing";
/// Of more local headers than this, the rest count as missing.
const MOST_HEADERS: usize = 100;

/// The first text that may change any name, or the arithmetic itself, and its place.
pub fn hatch(code: &str, language: Language) -> Option<(usize, &'static str)> {
    let hatches: &[&str] = match language {
        Language::C | Language::Cpp => &[
            "Ofast",
            "fast-math",
            "fesetround",
            "FP_CONTRACT",
            "fma\"",
            "fma,",
        ],
        Language::Python => &[
            "exec(",
            "globals()",
            "sys.modules",
            "builtins",
            "__builtins__",
            "import __main__",
        ],
        Language::Java => &["getDeclaredField(", "getField("],
        Language::Rust => &["include!"],
        Language::JavaScript | Language::TypeScript => {
            &["eval(", "with(", "with (", "globalThis[", "Math["]
        }
        Language::Go | Language::Pascal => unreachable!("no file of {language} is read"),
    };
    let joins = |c: char| in_name(c) || (c == '.' && language != Language::Java);
    let mut found = hatches
        .iter()
        .flat_map(|&hatch| code.match_indices(hatch).map(move |(at, _)| (at, hatch)));
    found.find(|(at, _)| !code[..*at].ends_with(joins))
}

/// The path that stands before a list of names or a `*` in an import, as in `math.` or `std::f64::`.
fn prefix(import: Node) -> String {
    if let Some(module) = import.child_in("module_name") {
        return format!("{}.", module.text());
    }
    let (before, _) = import.text().split_once(['{', '*']).unwrap_or_default();
    before.rsplit(' ').next().unwrap_or_default().into()
}

pub fn is_modelled(path: &str) -> bool {
    is_among(words(path).first().map_or("", |word| word.text), LIBRARIES)
}

/// An import binds the last word of each path, or the name that it gives that.
pub fn role(token: Node, import: Node) -> Role {
    let after = import.text()[token.span().end - import.span().start..].trim_start();
    let goes_on = [".", "::", "as ", "import"]
        .iter()
        .any(|sign| after.starts_with(sign));
    if goes_on || import.text().starts_with("using namespace") {
        return Role::Read;
    }
    let is_path = |node: &Node| {
        node.up()
            .is_any("dotted_name scoped_identifier qualified_identifier")
    };
    let path = match token.grammar_field() {
        "alias" => token.up().child_in("name path"),
        _ => token.lineage().find(|node| !is_path(node)),
    };
    let origin = prefix(import) + path.map_or("", Node::text);
    let value = if is_modelled(&origin) {
        Content::Alias(origin)
    } else {
        Content::Input
    };
    Role::Binds(Binding::of(import, value))
}

/// The path before the `*` of an import that may bring in any value or function.
pub fn wildcard(import: Node) -> Option<String> {
    let prefix = prefix(import);
    let is_of_types = import.is_any("import_declaration") && !import.text().contains("static");
    let is_harmless = is_among(prefix.trim_end_matches(['.', ':']), HARMLESS);
    let is_open = !(is_of_types || is_harmless || import.is_any("import_statement"));
    (is_open && import.text().contains('*')).then_some(prefix)
}

/// The words of the local headers. They are not parsed: a name that they mention is a doubt.
#[derive(Default)]
pub struct Headers {
    /// Where the first is included.
    pub at: Option<usize>,
    pub mentioned: HashSet<String>,
    /// Those after `#define` or `#undef`, which reach into functions too.
    pub macros: HashSet<String>,
    read: HashSet<String>,
}

impl Headers {
    /// Reads a header and those that it includes, and says whether all were found.
    pub fn include(&mut self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        if !self.read.insert(path.display().to_string()) {
            return true;
        }
        let is_small = |file: fs::Metadata| file.is_file() && file.len() <= MOST_BYTES as u64;
        let is_readable = self.read.len() <= MOST_HEADERS && path.metadata().is_ok_and(is_small);
        let Some(bytes) = is_readable.then(|| fs::read(&path).ok()).flatten() else {
            return false;
        };
        let mut has_all = true;
        for word in words(&decoded(&bytes)) {
            self.mentioned.insert(word.text.into());
            if word.before.ends_with("define") || word.before.ends_with("undef") {
                self.macros.insert(word.text.into());
            }
            if word.text == "include" && word.after.starts_with('"') {
                let inner = word.after.split('"').nth(1).unwrap_or_default();
                has_all &= self.include(path.parent().unwrap_or(folder), inner);
            }
        }
        has_all
    }
}
