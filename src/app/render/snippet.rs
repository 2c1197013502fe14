//! Shows a piece of source code as a compiler's message would.

use crate::text::tame::{is_unruly, tame_name};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// Writes the file name and position, and then the lines with the span underlined.
pub fn snippet(name: &str, text: &str, span: &Range<usize>, first_line: usize) -> String {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end..]
        .find('\n')
        .map_or(text.len(), |len| span.end + len);
    // Each byte keeps its place.
    let quiet = |c: char| {
        if is_unruly(c) && !"\n\t".contains(c) {
            " ".repeat(c.len_utf8())
        } else {
            c.into()
        }
    };
    let lines: String = text[start..end].chars().map(quiet).collect();
    let annotation = AnnotationKind::Primary.span(span.start - start..span.end - start);
    let name = tame_name(name);
    let source = Snippet::source(&lines)
        .line_start(first_line)
        .path(&name)
        .annotation(annotation);
    Renderer::plain().render(&[Group::with_level(Level::NOTE).element(source)])
}
