//! Reports and the pitfall page on a phone: what the first screen says, and that nothing is cut off.

use super::browser::{Browser, WIDTH, in_each_browser};
use crate::common::*;
use serde_json::json;
use tempfile::TempDir;

fn report(options: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    run_in(dir.path(), &format!("report -o . {options}")).expect(0);
    dir
}

/// Each is a script that lists the elements with one kind of fault.
const FAULTS: [(&str, &str); 6] = [
    (
        "code runs out of its box",
        "all('pre').filter((box) => box.scrollWidth > box.clientWidth)",
    ),
    (
        "a table is cut off without a hint, or has a hint though it fits",
        "all('table').filter((table) => (table.getBoundingClientRect().right > all('h1')[0].getBoundingClientRect().right + 0.01) \
         != (table.offsetTop - table.parentNode.offsetTop > 0))",
    ),
    (
        "a table's first column scrolls away or covers the others, or its last is out of reach",
        "all('.scroll').filter((box) => box.scrollWidth > box.clientWidth).filter((box) => { box.scrollLeft = 1e6; \
         const [frame, first, last] = [box, box.querySelector('td'), box.querySelector('td:last-child')].map((node) => node.getBoundingClientRect()); \
         return Math.abs(first.left - frame.left) > 1 || first.width > 0.65 * frame.width || last.right > frame.right + 1; })",
    ),
    (
        "a flag breaks across lines",
        "all('code').filter((code) => { const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT); \
         while (texts.nextNode()) for (const flag of texts.currentNode.data.matchAll(/--[a-z]+/g)) { \
         const range = new Range(); range.setStart(texts.currentNode, flag.index); range.setEnd(texts.currentNode, flag.index + flag[0].length); \
         if (range.getClientRects().length > 1) return true; } })",
    ),
    (
        "a plot's text runs over its edge",
        "all('svg text').filter((text) => { const [box, plot] = [text, text.ownerSVGElement].map((node) => node.getBoundingClientRect()); \
         return text.textContent.trim() && (box.left < plot.left || box.right > plot.right || box.bottom > plot.bottom); })",
    ),
    (
        "a button is too small for a finger",
        "all('button, input').filter((node) => node.offsetHeight < 44 || node.offsetWidth < 44)",
    ),
];

fn assert_whole(browser: &mut Browser, width: u32, page: &str) {
    let page_width = browser.value("document.documentElement.scrollWidth");
    assert_eq!(page_width, width, "{page}");
    for (fault, script) in FAULTS {
        let found = browser.value(&format!("{script}.map((node) => node.textContent)"));
        assert_eq!(found, json!([]), "{page} at {width} px: {fault}");
    }
}

#[test]
fn nothing_is_cut_off_without_a_sign() {
    let reports = [
        "--model mpfr:24..64 --to 1e12",
        "--slope 0.7 --from -1e4 --to 1e4 --model bf16,f64:down:literal --formula 'int(n*0.7)' --lang python",
        "--to 1e100 --model mpfr:300",
    ]
    .map(report);
    let kept = ["index.html", "pitfall.html", "pitfall.zh.html"];
    let kept = kept.map(|name| root().join("reports").join(name));
    let made = reports.each_ref().map(|dir| dir.path().join("index.html"));
    in_each_browser(|browser| {
        for width in [WIDTH, 390] {
            browser.resize(width);
            for page in kept.iter().chain(&made) {
                browser.open(page);
                assert_whole(browser, width, &page.display().to_string());
            }
        }
    });
}

#[test]
fn the_first_screen_has_the_answer() {
    let line = report("--formula 'int(n*0.7)' --lang python --to 1e9");
    let kept = |name: &str| root().join("reports").join(name);
    let firsts = ["double", "k = 102334155", "long double", "k = 4807526976"];
    in_each_browser(|browser| {
        for (page, advice) in [
            ("pitfall.html", "Use integers"),
            ("pitfall.zh.html", "请只用整数"),
        ] {
            browser.open(&kept(page));
            assert_holds(&browser.first_screen(), &[&firsts[..], &[advice]].concat());
            assert_eq!(
                browser.value(
                    "all('.scroll').filter((box) => box.scrollWidth > box.clientWidth).length"
                ),
                0
            );
        }
        browser.open(&kept("index.html"));
        assert_holds(
            &browser.first_screen(),
            &["k = 102,334,155", "k = 4,807,526,976"],
        );
        browser.open(&line.path().join("index.html"));
        assert_holds(
            &browser.first_screen(),
            &[
                "int(n*0.7)",
                "first fails at k = 90",
                "62, not 63",
                "n*7//10",
            ],
        );
    });
}
