//! Finds the marks `phloor: FLAGS` and `phloor: ignore`. They are looked for in the text and not in
//! the tree, so that none can go unseen.

use super::Source;
use crate::formula::syntax::words::split_root;
use std::ops::Range;

const MARK: &str = "phloor";

pub struct Mark<'a> {
    /// The line that the mark stands on, counted from 1.
    pub line: usize,
    /// Whether it stands in a comment, and not in a string.
    pub is_comment: bool,
    pub flags: &'a str,
    /// The code that it speaks of.
    pub span: Range<usize>,
}

impl Mark<'_> {
    /// Whether the mark is `phloor: ignore`, with or without a reason after it.
    pub fn silences(&self) -> bool {
        self.is_comment && split_root(self.flags).0.eq_ignore_ascii_case("ignore")
    }
}

/// Whether a text may have a mark. This is far quicker than parsing it.
pub fn may_have_marks(text: &str) -> bool {
    text.to_ascii_lowercase().contains(MARK)
}

impl<'a> Source<'a> {
    pub fn marks(&self) -> Vec<Mark<'a>> {
        let lower = self.text.to_ascii_lowercase();
        let mark = |(at, _): (usize, &str)| {
            let rest = self.text[at + MARK.len()..]
                .trim_start_matches([' ', '\t'])
                .strip_prefix([':', '\u{ff1a}'])?;
            let line = rest.lines().next().unwrap_or_default();
            let ends = ["*/", " //", "\"\"\""].into_iter();
            let end = ends.filter_map(|end| line.find(end)).min();
            // `phloor::` starts a path.
            (!rest.starts_with(':') || rest.starts_with(": ")).then(|| Mark {
                line: self.tree.line_of(at),
                is_comment: self.tree.code.as_bytes()[at] == b' ',
                flags: line[..end.unwrap_or(line.len())].trim(),
                span: self.marked_span(at),
            })
        };
        lower.match_indices(MARK).filter_map(mark).collect()
    }

    /// The statements on a mark's line, with their blocks, or, if that has no code, on the next line that has.
    fn marked_span(&self, at: usize) -> Range<usize> {
        let code = &self.tree.code;
        let is_code = |c: char| !c.is_whitespace();
        let start = self.span_of_line(self.tree.line_of(at)).start;
        let first = start + code[start..].find(is_code).unwrap_or(0);
        let mut span = self.span_of_line(self.tree.line_of(first));
        let last = code[..span.end].rfind(is_code).unwrap_or(first);
        for at in [first, last.max(first)] {
            let statement = self.tree.node_at(at).statement();
            if statement.head().contains(&at) && statement.index > 0 {
                span = span.start.min(statement.span().start)..span.end.max(statement.span().end);
            }
        }
        span
    }

    pub fn span_of_line(&self, line: usize) -> Range<usize> {
        self.tree.span_of_line(line)
    }
}
