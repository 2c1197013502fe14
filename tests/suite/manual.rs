//! The transcripts in the manual are run, and their output is compared.
//!
//! In a `console` block, a line that starts with `$ ` is run by bash, and the lines after it are its
//! output and errors together; `...` stands for any lines and `[..]` for any text. A block of code
//! whose first line is a comment that holds only a file name is saved under that name first.

use crate::common::*;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::{fs, path::Path};

/// The language and text of each fenced block.
pub fn blocks(markdown: &str) -> Vec<(String, String)> {
    let (mut events, mut blocks) = (Parser::new(markdown), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let inside = events.by_ref().take_while(|event| *event != Event::End(TagEnd::CodeBlock));
            blocks.push((
                language.to_string(),
                inside
                    .filter_map(|event| if let Event::Text(text) = event { Some(text.to_string()) } else { None })
                    .collect(),
            ));
        }
    }
    blocks
}

/// Gives the number of commands that were run.
fn run_transcripts(page: &Path) -> usize {
    let (dir, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for (language, text) in blocks(&read(page)) {
        if let [_, name] = text.lines().next().unwrap_or("").split(' ').collect::<Vec<_>>()[..]
            && (text.starts_with("// ") || text.starts_with("# "))
        {
            fs::write(dir.path().join(name), &text).unwrap();
        }
        for exchange in format!("\n{}", text.trim_end()).split("\n$ ").skip(1).filter(|_| language == "console") {
            let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let ran = shell(
                dir.path(),
                &format!("exec 2>&1; phloor() {{ \"$PHLOOR\" \"$@\"; }}\n{}", line.replace("./dev run", "phloor")),
            );
            snapbox::assert_data_eq!(ran.out.trim_end().to_owned() + "\n", format!("{expected}\n"));
            commands += 1;
        }
    }
    commands
}

fn pages() -> Vec<String> {
    names(&root().join("docs")).iter().map(|name| format!("docs/{name}")).chain(["README.md".into()]).collect()
}

#[test]
fn transcripts_of_the_manual() {
    assert!(pages().iter().map(|page| run_transcripts(&root().join(page))).sum::<usize>() > 10);
}

#[test]
fn claims_of_the_pitfall_page() {
    assert!(run_transcripts(&root().join("reports/pitfall.md")) > 15);
}

#[test]
fn the_chinese_page_has_the_same_transcripts() {
    let code = |page: &str| blocks(&read(root().join("reports").join(page)));
    assert_eq!(code("pitfall.zh.md"), code("pitfall.md"));
    assert_holds(&read(root().join("reports/pitfall.md")), &["(pitfall.zh.md)"]);
    assert_holds(&read(root().join("reports/pitfall.zh.md")), &["(pitfall.md)"]);
}

#[test]
fn links_lead_somewhere() {
    for page in pages()
        .into_iter()
        .chain(["reports/pitfall.md".into(), "reports/pitfall.zh.md".into(), "reports/README.md".into()])
        .map(|page| root().join(page))
    {
        for event in Parser::new(&read(&page)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    file.starts_with("https:") || page.with_file_name(file).exists(),
                    "{}: {dest_url}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn every_command_has_examples_and_completes() {
    let completions = run("completions bash").expect(0);
    for name in [
        "scan",
        "check",
        "count",
        "first",
        "explain",
        "need",
        "report",
        "problems",
        "solve",
        "hack",
        "judge",
        "audit",
        "completions",
    ] {
        assert_holds(&run(&format!("{name} --help")).expect(0), &["Example", &format!("phloor {name}")]);
        assert_holds(&completions, &[name]);
        assert_holds(&run("--help").expect(0), &[&format!("\n  {name} ")]);
    }
    assert_holds(&completions, &["auto sieve exhaustive", "mingw64", "javascript"]);
    assert_eq!(run("--version").expect(0), format!("phloor {}\n", env!("CARGO_PKG_VERSION")));
}
