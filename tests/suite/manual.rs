//! The manual is true: its transcripts, links and help.

use crate::common::{transcripts::run_transcripts, *};
use pulldown_cmark::{Event, Parser, Tag};

fn pages() -> Vec<String> {
    names(&root().join("docs"))
        .iter()
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into()])
        .collect()
}

#[test]
fn transcripts_of_the_manual() {
    assert!(
        pages()
            .iter()
            .map(|page| run_transcripts(&root().join(page)))
            .sum::<usize>()
            > 10
    );
}

#[test]
fn links_lead_somewhere() {
    for page in pages()
        .into_iter()
        .chain([
            "CHANGELOG.md".into(),
            "reports/pitfall.md".into(),
            "reports/pitfall.zh.md".into(),
            "reports/README.md".into(),
        ])
        .map(|page| root().join(page))
    {
        for event in Parser::new(&read(&page)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = if file.is_empty() {
                    page.clone()
                } else {
                    page.with_file_name(file)
                };
                let heading = format!("# {}\n", anchor.replace('-', " "));
                let has_anchor = || {
                    anchor.is_empty()
                        || read(&target)
                            .to_lowercase()
                            .replace(',', "")
                            .contains(&heading)
                };
                assert!(
                    file.starts_with("https:") || (target.exists() && has_anchor()),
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
        assert_holds(
            &run(&format!("{name} --help")).expect(0),
            &["Example", &format!("phloor {name}")],
        );
        assert_holds(&completions, &[name]);
        assert_holds(&run("--help").expect(0), &[&format!("\n  {name} ")]);
    }
    assert_holds(
        &completions,
        &["auto sieve exhaustive", "mingw64", "javascript"],
    );
    assert_eq!(
        run("--version").expect(0),
        format!("phloor {}\n", env!("CARGO_PKG_VERSION"))
    );
}
