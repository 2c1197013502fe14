//! Running the transcripts of a page, and comparing their output.
//!
//! In a `console` block, a line that starts with `$ ` is run by bash, and the lines after it are its
//! output and errors together; `...` stands for any lines and `[..]` for any text. A block of code
//! whose first line is a comment that holds only a file name is saved under that name first.

use super::*;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::fs;

/// The language and text of each fenced block.
pub fn blocks(markdown: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(markdown);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let inside = events
                .by_ref()
                .take_while(|event| *event != Event::End(TagEnd::CodeBlock));
            blocks.push((
                language.to_string(),
                inside
                    .filter_map(|event| {
                        if let Event::Text(text) = event {
                            Some(text.to_string())
                        } else {
                            None
                        }
                    })
                    .collect(),
            ));
        }
    }
    blocks
}

/// Gives the number of commands that were run.
pub fn run_transcripts(page: &Path) -> usize {
    let dir = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for (language, text) in blocks(&read(page)) {
        if let [_, name] = text
            .lines()
            .next()
            .unwrap_or("")
            .split(' ')
            .collect::<Vec<_>>()[..]
            && (text.starts_with("// ") || text.starts_with("# "))
        {
            fs::write(dir.path().join(name), &text).unwrap();
        }
        for exchange in format!("\n{}", text.trim_end())
            .split("\n$ ")
            .skip(1)
            .filter(|_| language == "console")
        {
            let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let ran = shell(
                dir.path(),
                &format!(
                    "exec 2>&1; phloor() {{ \"$PHLOOR\" \"$@\"; }}\n{}",
                    line.replace("./dev run", "phloor")
                ),
            );
            snapbox::assert_data_eq!(
                ran.out.trim_end().to_owned() + "\n",
                format!("{expected}\n")
            );
            commands += 1;
        }
    }
    commands
}
