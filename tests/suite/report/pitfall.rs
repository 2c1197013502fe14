//! The text of the pitfall page. Its transcripts and its calculator are tried in `tests/conformance`.

use crate::common::{transcripts::blocks, *};
use std::collections::BTreeSet;

/// What the page shows of its Markdown, and the rest.
fn parts(name: &str) -> (String, String) {
    let text = read(root().join("reports").join(name));
    let (page, rest) = text.split_once("<!-- end of the page -->").unwrap();
    (page.into(), rest.into())
}

fn long_numbers(text: &str) -> BTreeSet<&str> {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.filter(|digits| digits.len() > 6).collect()
}

#[test]
fn its_figures_are_those_of_the_transcripts_in_both_languages() {
    let (english, transcripts) = parts("pitfall.md");
    let (chinese, _) = parts("pitfall.zh.md");
    assert_eq!(long_numbers(&chinese), long_numbers(&english));
    let checked = long_numbers(&transcripts);
    let unchecked = Vec::from_iter(long_numbers(&english).difference(&checked).copied());
    // These are quoted from a belief.
    assert_eq!(unchecked, ["100000000", "99999998", "99999999"]);
}

#[test]
fn the_chinese_page_has_the_same_programs_with_its_own_comments() {
    let [english, chinese] = ["pitfall.md", "pitfall.zh.md"].map(|name| blocks(&parts(name).0));
    assert_eq!(english.len(), chinese.len());
    for ((_, english), (_, chinese)) in english.iter().zip(&chinese) {
        assert_eq!(english.lines().count(), chinese.lines().count());
        for (line, translated) in english.lines().zip(chinese.lines()) {
            let comment = line
                .trim()
                .strip_prefix("# ")
                .or(line.trim().strip_prefix("// "));
            if comment.is_some_and(|words| words.contains(' ') && !words.contains('*')) {
                assert!(!translated.is_ascii(), "{translated}");
            } else {
                assert_eq!(translated, line);
            }
        }
    }
}

#[test]
fn a_pitfall_page_needs_no_other_file() {
    for (name, other) in [
        ("pitfall.html", "pitfall.zh.html"),
        ("pitfall.zh.html", "pitfall.html"),
    ] {
        let page =
            read(root().join("reports").join(name)).replace("http://www.w3.org/2000/svg", "");
        assert!(
            !page.contains("http") && !page.contains("src=") && page.matches("<svg ").count() == 2
        );
        for stray in ["[..]", "slack", "mpfr", "README", ".csv", ".md", "$ phloor"] {
            assert!(!page.contains(stray), "{name}: {stray}");
        }
        for link in page.split("href=\"").skip(1) {
            let link = link.split('"').next().unwrap();
            let anchor = link.strip_prefix('#').map(|anchor| {
                anchor.starts_with('%') || page.contains(&format!("id=\"{anchor}\""))
            });
            assert!(anchor.unwrap_or(link == other), "{name}: {link}");
        }
    }
}

#[test]
fn it_is_the_same_whatever_the_report_is_about() {
    let dir = tempfile::tempdir().unwrap();
    run_in(
        dir.path(),
        "report -o . --to 50 --model mpfr:150 --formula k*1.618",
    )
    .expect(0);
    assert!(read(dir.path().join("pitfall.html")) == read(root().join("reports/pitfall.html")));
}
