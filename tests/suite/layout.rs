//! The source is laid out as `docs/architecture.md` says.

use crate::common::*;
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};

/// The parts in the table on that page, from the top down.
fn parts() -> Vec<String> {
    let row = Regex::new(r"(?m)^\| `([a-z/]+?)(?:/|\.rs)` \|").unwrap();
    let page = read(root().join("docs/architecture.md"));
    row.captures_iter(&page)
        .map(|found| found[1].to_owned())
        .collect()
}

/// A file without its comments and tests, since tests and examples may use anything.
fn code_of(text: &str) -> String {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
    Vec::from_iter(lines).join("\n")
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
        let depth =
            name.trim_end_matches("/mod").split('/').count() + 1 - parts[own].split('/').count();
        for import in imports(&code_of(&text), depth) {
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

/// Every path in the code, with the braces of its `use` trees multiplied out.
fn paths(code: &str) -> Vec<Vec<String>> {
    let innermost = Regex::new(r"((?:\w+::)+)\{([^{}]*)\}").unwrap();
    let mut code = code.to_owned();
    while innermost.is_match(&code) {
        let expand = |tree: &regex_lite::Captures| {
            let items = tree[2]
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty());
            Vec::from_iter(items.map(|item| format!("{}{item}", &tree[1]))).join(",")
        };
        code = innermost.replace_all(&code, expand).into_owned();
    }
    let path = Regex::new(r"\w+(::\w+)+").unwrap();
    path.find_iter(&code)
        .map(|path| path.as_str().split("::").map(String::from).collect())
        .collect()
}

/// The imports among these modules that lie on a circle of imports, or between two. A module is its path below
/// `app/judge`. A folder counts as one module beside its neighbours, and its `mod.rs` as one inside it.
fn in_circles(modules: &BTreeMap<Vec<String>, String>) -> BTreeSet<String> {
    let mut edges = BTreeSet::new();
    for (from, code) in modules {
        for path in paths(code) {
            let mut to = from.clone();
            for part in path {
                let inner = [&to[..], std::slice::from_ref(&part)].concat();
                match part.as_str() {
                    "crate" => to = vec![part],
                    "app" if to == ["crate"] => {}
                    "judge" if to == ["crate"] => to.clear(),
                    "super" => to.truncate(to.len().saturating_sub(1)),
                    _ if modules.contains_key(&inner) => to = inner,
                    _ => break,
                }
            }
            if to != *from && modules.contains_key(&to) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let beside = |module: &Vec<String>| match module.get(..=shared) {
                    Some(neighbour) => neighbour.join("/"),
                    None => format!("{}/mod", module.join("/")),
                };
                edges.insert((beside(from), beside(&to)));
            }
        }
    }
    loop {
        let (importers, imported): (BTreeSet<String>, BTreeSet<String>) =
            edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            return edges
                .iter()
                .map(|(from, to)| format!("{from} uses {to}"))
                .collect();
        }
    }
}

#[test]
fn no_files_or_folders_of_the_judge_import_each_other_in_a_circle() {
    let top = root().join("src/app/judge");
    let module = |name: &str| {
        let parts = name.split('/').filter(|part| *part != "mod");
        Vec::from_iter(parts.map(String::from))
    };
    let mut modules = BTreeMap::new();
    for file in walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap) {
        let name = file.path().strip_prefix(&top).unwrap().to_str().unwrap();
        if let Some(name) = name
            .strip_suffix(".rs")
            .filter(|name| !name.ends_with("/tests"))
        {
            modules.insert(module(name), code_of(&read(file.path())));
        }
    }
    assert_eq!(in_circles(&modules), BTreeSet::new());
    for (name, import) in [
        ("case", "use super::{catalogue::Catalogue, draft};"),
        (
            "question/rules",
            "use crate::app::judge::{question::{wythoff::fault}};",
        ),
        ("trial/verdict", "use super::Trial;"),
    ] {
        let mut spoiled = modules.clone();
        spoiled.insert(module(name), import.into());
        assert!(!in_circles(&spoiled).is_empty(), "{name}");
    }
}
