//! The source is laid out as `docs/architecture.md` says.

use crate::common::*;
use regex_lite::Regex;

/// The parts in the table on that page, from the top down.
fn parts() -> Vec<String> {
    let row = Regex::new(r"(?m)^\| `([a-z/]+?)(?:/|\.rs)` \|").unwrap();
    let page = read(root().join("docs/architecture.md"));
    row.captures_iter(&page)
        .map(|found| found[1].to_owned())
        .collect()
}

/// Each path that the text names from the crate's root, with `/` between its first two parts.
fn imports(text: &str, depth: usize) -> Vec<String> {
    let mut found = Vec::new();
    let from_root = Regex::new(r"\bcrate::(app::)?(\{[^;]*|\w+)").unwrap();
    let first_name = Regex::new(r"^\w+").unwrap();
    for path in from_root.captures_iter(text) {
        let prefix = if path.get(1).is_some() { "app/" } else { "" };
        let mut level = 0;
        let is_break = |c: char| {
            level += i32::from(c == '{') - i32::from(c == '}');
            level == 1 && "{,".contains(c)
        };
        let items = path[2].split(is_break);
        found.extend(items.filter_map(|item| {
            Some(format!(
                "{prefix}{}",
                first_name.find(item.trim())?.as_str()
            ))
        }));
    }
    // Climbing out of its own part would get round this test.
    let climb = format!("use {}", "super::".repeat(depth));
    assert!(
        !text.lines().any(|line| line.starts_with(&climb)),
        "{climb}"
    );
    found
}

#[test]
fn imports_run_down_the_table_and_one_gate_opens_the_application() {
    let parts = parts();
    let place = |name: &str| {
        parts
            .iter()
            .position(|part| name == part || name.starts_with(&format!("{part}/")))
    };
    let source = root().join("src");
    let mut upwards = Vec::new();
    let mut edges = 0;
    for file in walkdir::WalkDir::new(&source)
        .into_iter()
        .map(Result::unwrap)
    {
        let name = file.path().strip_prefix(&source).unwrap().to_str().unwrap();
        let Some(name) = name
            .strip_suffix(".rs")
            .filter(|name| !["lib", "main", "app/mod"].contains(name))
        else {
            continue;
        };
        let own = place(name).unwrap_or_else(|| panic!("the table has no row for {name}"));
        let text = read(file.path());
        assert!(!text.contains("feature = \"cli\""), "{name}");
        // Tests and examples may use anything.
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: Vec<&str> = code
            .lines()
            .filter(|line| !line.trim().starts_with("//"))
            .collect();
        let depth =
            name.trim_end_matches("/mod").split('/').count() + 1 - parts[own].split('/').count();
        for import in imports(&code.join("\n"), depth) {
            edges += 1;
            // What `lib.rs` exports is the whole library, which only the application may use.
            let is_allowed = place(&import).map_or(name.starts_with("app/"), |other| other >= own);
            if !is_allowed && !name.ends_with("/tests") {
                upwards.push(format!("{name} uses {import}"));
            }
        }
    }
    assert!(edges > 500 && upwards.is_empty(), "{upwards:#?}");
}
