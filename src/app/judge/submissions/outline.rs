//! What one file shows of its part in a submission: whether a program starts in it, and which files it asks for.

use crate::app::judge::{
    draft::{Draft, regex},
    entry::{defined_name, reads_input},
    problem::Problem,
};
use crate::app::runner::source::{Helper, is_code, read_text};
use crate::app::source::MOST_BYTES;
use crate::language::Language;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Folders that tools fill. A file in one may be imported, but is never judged.
const LIBRARIES: [&str; 4] = ["node_modules", "site-packages", "venv", "CMakeFiles"];

/// One file of a class or a submission.
#[derive(Default)]
pub struct Outline {
    pub path: PathBuf,
    /// Its relative path in the copy of a submission.
    pub place: PathBuf,
    /// The language of a source that could be judged. A header has none.
    pub language: Option<Language>,
    /// Whether it has `main`, or what stands for that in its language.
    pub has_main: bool,
    /// Whether it defines the function that the problem asks for.
    pub has_entry: bool,
    pub reads: bool,
    pub prints: bool,
    /// What it includes or imports, as relative paths that may lack an ending.
    pub mentions: BTreeSet<String>,
}

impl Outline {
    /// A source that cannot be read counts as a program, so that it gets a row which says so.
    pub fn read(path: PathBuf, place: PathBuf, problem: &Problem) -> Outline {
        let is_library = place
            .iter()
            .any(|part| LIBRARIES.iter().any(|it| part == *it));
        let text = (is_code(&path) && !is_library).then(|| read_text(&path));
        let mut outline = Outline {
            language: Language::of_program(&path).filter(|_| !is_library),
            path,
            place,
            ..Outline::default()
        };
        let Some(Ok(text)) = text else {
            outline.has_main = outline.language.is_some();
            return outline;
        };
        // Most of a very large source is a table of numbers, on which the patterns would be slow.
        let is_kept = |line: &&str| text.len() <= MOST_BYTES || line.contains(char::is_alphabetic);
        let text = String::from_iter(text.split_inclusive('\n').filter(is_kept));
        let language = outline.language.unwrap_or(Language::Cpp);
        let draft = Draft::new(&text, language);
        let code = draft.code();
        outline.mentions = mentions(&code, language);
        if outline.language.is_some() {
            let has = |pattern: &str| regex(pattern).is_match(&code);
            outline.reads = reads_input(&draft) || has(r#"\.in["']"#);
            outline.prints = has(r"\b(?:print|console\.log|stdout)\b");
            outline.has_entry = defined_name(problem, &draft).is_some();
            outline.has_main = match language {
                // A module often ends in tests of its own, but those read nothing.
                Language::Python => outline.reads && has("__main__"),
                Language::JavaScript => outline.reads && has(r"\brequire\.main\b"),
                Language::Pascal => !has(r"(?i)\A\s*unit\b"),
                _ => regex(r"\bmain\s*\(").is_match(&without_disabled_parts(&code)),
            };
        }
        outline
    }

    /// Whether it is in a language that runs a file from its top, and so needs no `main`.
    pub fn is_script(&self) -> bool {
        matches!(self.language, Some(Language::Python | Language::JavaScript))
    }

    /// Whether it may well be somebody's whole solution, even if another file asks for it.
    pub fn is_whole(&self) -> bool {
        self.has_main || self.has_entry || (self.is_script() && self.reads)
    }

    /// The name by which another file would ask for it, or for its header.
    pub fn stem(&self) -> String {
        stem(&self.place)
    }

    /// Whether its name shows that a tool loads it, as a package's first file or as unit tests.
    pub fn is_for_tools(&self) -> bool {
        regex(r"^(?:__init__|test_.*|.*[_.](?:test|spec))$").is_match(&self.stem())
    }

    /// The stems of the other files that it asks for.
    pub fn wanted_stems(&self) -> impl Iterator<Item = String> {
        let stems = self.mentions.iter().map(|name| stem(name.as_ref()));
        stems.filter(|wanted| *wanted != self.stem())
    }

    /// The helpers that these files are to this program. A source that none of them includes is linked.
    pub fn helpers(&self, files: &[&Outline]) -> Vec<Helper> {
        let mentions = files.iter().chain([&self]).flat_map(|file| &file.mentions);
        let included = BTreeSet::from_iter(mentions.map(|name| Path::new(name).file_name()));
        let helper = |file: &&Outline| {
            let is_linkable = match self.language {
                Some(Language::Cpp) => file.language.is_some_and(Language::is_c_family),
                Some(Language::C | Language::Go | Language::Java) => file.language == self.language,
                _ => false,
            };
            Helper {
                path: file.path.clone(),
                place: file.place.clone(),
                is_linked: is_linkable
                    && !file.has_main
                    && !included.contains(&file.place.file_name()),
            }
        };
        files.iter().map(helper).collect()
    }
}

/// The code without what `#if 0` or an `#ifdef` turns off by default, such as a helper's own test.
fn without_disabled_parts(code: &str) -> String {
    let enabled = code.replace("ifdef ONLINE_JUDGE", "if 1");
    let disabled =
        regex(r"(?ms)^[ \t]*#[ \t]*(?:if +0|ifdef)\b.*?^[ \t]*#[ \t]*(?:endif|else|elif)");
    disabled.replace_all(&enabled, "").into()
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

fn mentions(code: &str, language: Language) -> BTreeSet<String> {
    let pattern = match language {
        Language::Python => r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import\b *(\([^)]*|[^;\n]*)",
        Language::Java => r"()\b([A-Z]\w*)",
        Language::Pascal => r"(?i)()\buses\b([^;]*)",
        Language::JavaScript => r#"()["'](\.\.?/[^"'\n]{1,255})["']"#,
        _ => r#"()(?:"([^"\n]{1,255}\.[\w+]{1,3})"|\bmod\s+(\w+)\s*;)"#,
    };
    let mut names = BTreeSet::new();
    for found in regex(pattern).captures_iter(code) {
        let named = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        if !matches!(language, Language::Python | Language::Pascal) {
            names.insert(named.into());
            continue;
        }
        // `from a.b import c` asks for `a`, `a/b` and `a/b/c`.
        let package = found.get(1).map_or("", |it| it.as_str());
        for item in named.trim_start_matches('(').split(',') {
            let module = item.split_whitespace().next().unwrap_or_default();
            let parts = package.split('.').chain(module.split('.'));
            let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
            names.extend((1..=parts.len()).map(|count| parts[..count].join("/")));
        }
    }
    names
}
