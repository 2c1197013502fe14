//! A source's text as it is rewritten. No edit adds or takes away a line, so a mend is a set of lines.

use crate::language::Language;
use regex_lite::{Captures, Regex};
use std::ops::Range;

const QUOTED: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

#[derive(Clone, PartialEq)]
pub struct Draft {
    /// Each line ends with a line feed alone.
    pub text: String,
    pub language: Language,
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("phloor's own patterns are sound")
}

impl Draft {
    pub fn new(text: &str, language: Language) -> Draft {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Draft { text, language }
    }

    pub fn lines(&self) -> Vec<&str> {
        self.text.split('\n').collect()
    }

    /// The text with blanks for its comments. Each byte keeps its place.
    pub fn code(&self) -> String {
        let comment = match self.language {
            Language::Python => r#"#.*|(?s:""".*?"""|'{3}.*?'{3})"#,
            Language::Pascal => r"//.*|(?s:\{.*?\}|\(\*.*?\*\))",
            Language::C
            | Language::Cpp
            | Language::Go
            | Language::Java
            | Language::JavaScript
            | Language::Rust
            | Language::TypeScript => r"//.*|(?s:/\*.*?\*/)",
        };
        let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
        let blanked = |found: &Captures| match found.get(1) {
            Some(comment) => comment.as_str().bytes().map(blank).collect(),
            None => found[0].to_owned(),
        };
        regex(&format!("({comment})|{QUOTED}"))
            .replace_all(&self.text, blanked)
            .into()
    }

    /// The spans ascend, and do not overlap.
    pub fn splice(&mut self, edits: Vec<(Range<usize>, String)>) {
        for (span, new) in edits.into_iter().rev() {
            let lines = |text: &str| text.matches('\n').count();
            let lost = lines(&self.text[span.clone()]).saturating_sub(lines(&new));
            self.text.replace_range(span, &(new + &"\n".repeat(lost)));
        }
    }

    /// Replaces each match outside the comments for which `new` gives a text.
    pub fn replace(&mut self, pattern: &str, mut new: impl FnMut(&Captures) -> Option<String>) {
        let code = self.code();
        let edit = |found: Captures| {
            // What stays as it was may hold a comment, which the match has as blanks.
            let (old, new) = (found.get(0)?, new(&found)?);
            let pairs = old.as_str().chars().zip(new.chars());
            let same: usize = pairs
                .take_while(|(a, b)| a == b)
                .map(|(c, _)| c.len_utf8())
                .sum();
            Some((old.start() + same..old.end(), new[same..].to_owned()))
        };
        self.splice(
            regex(pattern)
                .captures_iter(&code)
                .filter_map(edit)
                .collect(),
        );
    }

    /// The places of the lines in which another draft differs.
    pub fn changes(&self, other: &Draft) -> Vec<usize> {
        let pairs = self.lines().into_iter().zip(other.lines()).enumerate();
        pairs
            .filter(|(_, (old, new))| old != new)
            .map(|(place, _)| place)
            .collect()
    }

    /// This draft with the other's lines at these places.
    pub fn taking(&self, other: &Draft, places: &[usize]) -> Draft {
        let mut lines = self.lines();
        let others = other.lines();
        for &place in places {
            lines[place] = others[place];
        }
        Draft::new(&lines.join("\n"), self.language)
    }
}
