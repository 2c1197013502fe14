//! What the name of a file says about it, in any of the layouts that judges use.
//!
//! The last word for a role in a name says whether it is an input or an answer. The files of one test
//! have the same name but for that word, or failing that, but for all such words.

use crate::app::judge::file_tree::is_hidden;
use regex_lite::Regex;
use std::{ops::Range, sync::LazyLock};

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Input,
    Answer,
}

/// The words that say which of the two a file is.
const ROLES: [(FileKind, &[&str]); 2] = [
    (FileKind::Input, &["in", "inp", "input", "inputs", "输入"]),
    (
        FileKind::Answer,
        &[
            "ou", "out", "output", "outputs", "ans", "answer", "answers", "expected", "输出",
            "答案",
        ],
    ),
];

/// A word of a name. The longer words for roles count also at the end of another, as in `gameinput`.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("[a-z]*?(inputs?|outputs?|answers?)|(输入|输出|答案|[a-z]+)")
        .expect("it is well formed")
});

/// The folders of a package whose files no solution is run on.
const HELPERS: [&str; 6] = [
    "checker-tests",
    "validator-tests",
    "stresses",
    "statements",
    "statement-sections",
    "valid_output",
];
const WRONG_ON_PURPOSE: [&str; 2] = ["invalid_output", "invalid_answer"];
/// The file that marks the top of a Polygon or a Kattis package, and the folder of its tests.
const PACKAGES: [(&str, &str); 2] = [("problem.xml", "tests/"), ("problem.yaml", "data/")];

pub fn is_wrong_on_purpose(name: &str) -> bool {
    name.split('/').any(|part| WRONG_ON_PURPOSE.contains(&part))
}

/// The top of each package among these files, with the folder of its tests.
pub fn packages(names: &[String]) -> Vec<(String, String)> {
    let mut packages = Vec::new();
    for name in names {
        let (top, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let tests = PACKAGES
            .iter()
            .find(|(mark, _)| *mark == file)
            .map(|(_, tests)| format!("{top}{tests}"));
        // Hydro has a `problem.yaml` too, but another folder.
        let tests = tests.filter(|tests| names.iter().any(|name| name.starts_with(tests)));
        packages.extend(tests.map(|tests| (top.into(), tests)));
    }
    packages
}

/// Whether a file belongs to a package, but is no test. Kattis keeps what one test may read in `NAME.files/`.
pub fn is_helper(name: &str, packages: &[(String, String)]) -> bool {
    let is_in_package = packages.iter().any(|(top, _)| name.starts_with(top));
    let is_in_tests = packages.iter().any(|(_, tests)| name.starts_with(tests));
    (is_in_package && !is_in_tests)
        || name.contains(".files/")
        || name.split('/').any(|part| HELPERS.contains(&part))
}

/// The name of a file that may belong to a test.
pub struct TestName {
    pub name: String,
    /// `None` without a word for a role, as in Polygon's `01`.
    pub kind: Option<FileKind>,
    /// The name without the word that gives its role.
    pub close_key: String,
    /// The name without any word for a role, its punctuation or its capitals.
    pub loose_key: String,
    /// Whether it looks so much like a test that it is a fault for it to have no partner.
    pub needs_partner: bool,
}

/// The words for roles in a path, whose last part starts at `file_at`.
fn role_words(path: &str, file_at: usize) -> Vec<(Range<usize>, FileKind)> {
    let mut found = Vec::new();
    for word in WORD
        .captures_iter(path)
        .filter_map(|groups| groups.get(1).or(groups.get(2)))
    {
        let after = &path[word.end()..];
        let starts_numbered =
            word.start() == file_at && after.strip_prefix('.').is_some_and(is_number);
        let kind = match word.as_str() {
            // Polygon's `01.a`, and USACO's `I.1` and `O.1`.
            "a" if after.is_empty() && path.ends_with(".a") => Some(FileKind::Answer),
            "i" if starts_numbered => Some(FileKind::Input),
            "o" if starts_numbered => Some(FileKind::Answer),
            word => ROLES
                .iter()
                .find(|(_, words)| words.contains(&word))
                .map(|(kind, _)| *kind),
        };
        found.extend(kind.map(|kind| (word.range(), kind)));
    }
    found
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl TestName {
    /// Reads a file's name. `None` for a hidden file, and for one whose ending shows that it is something else.
    pub fn of(name: &str) -> Option<TestName> {
        let lower = name.to_ascii_lowercase();
        let path = [".txt", ".dat"]
            .iter()
            .find_map(|ending| lower.strip_suffix(ending))
            .unwrap_or(&lower);
        let file_at = path.rfind('/').map_or(0, |slash| slash + 1);
        let file = &path[file_at..];
        let words = role_words(path, file_at);
        // Only the file's own name and that of its folder give it a role.
        let last = words
            .last()
            .filter(|(at, _)| path[at.end..].matches('/').count() <= 1);
        let ending = file.rsplit_once('.').map(|(_, ending)| ending);
        let ends_in_role = last.zip(ending).is_some_and(|((at, _), ending)| {
            at.start == path.len() - ending.len()
                && path[at.end..].bytes().all(|byte| byte.is_ascii_digit())
        });
        let is_text = ends_in_role || path != lower || ending.is_none_or(is_number);
        if !is_text || is_hidden(name) {
            return None;
        }
        let without = |words: &[(Range<usize>, FileKind)]| {
            let mut key = name[..path.len()].to_owned();
            words
                .iter()
                .rev()
                .for_each(|(at, _)| key.replace_range(at.clone(), "*"));
            key
        };
        let loose = without(&words).to_lowercase();
        let pieces = loose
            .split(|c: char| !c.is_alphanumeric())
            .filter(|piece| !piece.is_empty());
        let needs_partner = match last {
            // These are a compiled solution and a library.
            _ if file == "a.out" || (file.starts_with("lib") && file.ends_with(".a")) => false,
            Some((at, _)) => {
                ends_in_role
                    || *at == (file_at..path.len())
                    || file.contains(|c: char| c.is_ascii_digit())
            }
            None => is_number(&lower[file_at..]),
        };
        Some(TestName {
            name: name.into(),
            kind: last.map(|(_, kind)| *kind),
            close_key: without(&words[words.len().saturating_sub(1)..]),
            loose_key: pieces.collect::<Vec<_>>().join(" "),
            needs_partner,
        })
    }
}
