//! The text of a source while it is being rewritten.
//!
//! No edit adds or removes a line, so a fix is a set of lines, and any of them can be left out.

use crate::app::runner::program::Program;
use crate::app::source::{
    MOST_BYTES,
    kinds::Kind,
    tree::{Node, Tree},
};
use crate::language::Language;
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use std::ops::Range;

/// A source's text and its language.
#[derive(Clone, PartialEq)]
pub struct Draft {
    /// Each line ends with a line feed alone.
    pub text: String,
    pub language: Language,
}

/// A replacement for a span of a draft.
#[derive(Default)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
    /// An explanation, which goes at the end of the line.
    pub comment: Option<String>,
}

/// Compiles one of phloor's own patterns.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("phloor's own patterns are sound")
}

impl Edit {
    /// The edit that turns `old`, which stands at `start`, into `new`. It leaves alone what the two
    /// share at either end, because that may hold a comment which `old` has as blanks.
    pub fn between(start: usize, old: &str, new: &str) -> Edit {
        let is_shared = |(a, b): &(char, char)| a == b;
        let bytes = |(shared, _): (char, char)| shared.len_utf8();
        let forward = old.chars().zip(new.chars());
        let head: usize = forward.take_while(is_shared).map(bytes).sum();
        let backward = old[head..].chars().rev().zip(new[head..].chars().rev());
        let tail: usize = backward.take_while(is_shared).map(bytes).sum();
        Edit {
            span: start + head..start + old.len() - tail,
            text: new[head..new.len() - tail].into(),
            comment: None,
        }
    }
}

impl Draft {
    pub fn new(text: &str, language: Language) -> Draft {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Draft { text, language }
    }

    /// The source of a program, unless that is a command.
    pub fn of(program: &Program) -> Option<Draft> {
        program.source().map(|it| Draft::new(&it.text, it.language))
    }

    pub fn lines(&self) -> Vec<&str> {
        self.text.split('\n').collect()
    }

    /// The syntax tree, unless the text is past the parser's limits.
    pub fn tree(&self) -> Option<Tree> {
        let text = Some(&self.text).filter(|text| text.len() <= MOST_BYTES)?;
        Tree::parse(text, self.language).ok()
    }

    /// The text with blanks for its comments and docstrings. Each byte keeps its place.
    pub fn code(&self) -> String {
        let Some(tree) = self.tree() else {
            return self.text.clone();
        };
        let mut code = tree.code.clone();
        let is_docstring = |node: &Node| node.is(Kind::String) && node.up().is(Kind::Statement);
        for span in tree.nodes().filter(is_docstring).map(Node::span) {
            code.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        code
    }

    /// Makes the edits. Of those that overlap or start at the same place, only the first is made.
    pub fn splice(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup_by(|later, earlier| {
            later.span.start < earlier.span.end || later.span.start == earlier.span.start
        });
        let breaks = |text: &str| text.matches('\n').count();
        let mut text = String::new();
        let mut comments = Vec::new();
        let (mut done, mut line) = (0, 0);
        for edit in edits {
            line += breaks(&self.text[done..edit.span.start]);
            comments.extend(edit.comment.map(|comment| (line, comment)));
            let replaced = breaks(&self.text[edit.span.clone()]);
            text += &self.text[done..edit.span.start];
            text += &edit.text;
            text += &"\n".repeat(replaced.saturating_sub(breaks(&edit.text)));
            (done, line) = (edit.span.end, line + replaced);
        }
        self.text = text + &self.text[done..];
        self.annotate(&comments);
    }

    /// Adds each comment to the line with its index, unless a backslash continues that line.
    fn annotate(&mut self, comments: &[(usize, String)]) {
        let mut lines: Vec<String> = self.lines().into_iter().map(String::from).collect();
        for (place, comment) in comments {
            let comment = match self.language {
                Language::Python => format!("  # {comment}"),
                _ => format!(" // {comment}"),
            };
            let line = &mut lines[*place];
            if !line.ends_with('\\') && !line.contains(&comment) {
                *line = line.trim_end().to_owned() + &comment;
            }
        }
        self.text = lines.join("\n");
    }

    /// Replaces each match outside the comments for which `new` gives a text.
    pub fn replace(&mut self, pattern: &str, mut new: impl FnMut(&Captures) -> Option<String>) {
        let code = self.code();
        let edit = |found: Captures| {
            let old = found.get(0)?;
            Some(Edit::between(old.start(), old.as_str(), &new(&found)?))
        };
        let pattern = regex(pattern);
        self.splice(pattern.captures_iter(&code).filter_map(edit).collect());
    }

    /// The indexes of the lines in which another draft differs.
    pub fn changes(&self, other: &Draft) -> Vec<usize> {
        let pairs = self.lines().into_iter().zip(other.lines());
        pairs.positions(|(old, new)| old != new).collect()
    }

    /// This draft, with the other's lines at these indexes.
    pub fn taking(&self, other: &Draft, places: &[usize]) -> Draft {
        let mut lines = self.lines();
        let others = other.lines();
        for &place in places {
            lines[place] = others[place];
        }
        Draft::new(&lines.join("\n"), self.language)
    }
}
