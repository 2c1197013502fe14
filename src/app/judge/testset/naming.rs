//! What the name of a file says about it, in any of the layouts that judges use.

use crate::app::judge::tree::is_hidden;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Input,
    Answer,
}

/// How a name is cut into its role and the test that it belongs to: by a start and an end, in lower case.
const PATTERNS: [(&str, &str, FileKind); 12] = [
    ("input", ".in", FileKind::Input),
    ("output", ".out", FileKind::Answer),
    ("output", ".ans", FileKind::Answer),
    ("", ".in", FileKind::Input),
    ("", ".out", FileKind::Answer),
    ("", ".ans", FileKind::Answer),
    ("", ".a", FileKind::Answer),
    ("i.", "", FileKind::Input),
    ("o.", "", FileKind::Answer),
    ("input", "", FileKind::Input),
    ("output", "", FileKind::Answer),
    ("answer", "", FileKind::Answer),
];

/// Hydro numbers a test after one of these, which follows the name of the problem.
const NUMBERED: [(&str, FileKind); 6] = [
    (".in", FileKind::Input),
    (".ou", FileKind::Answer),
    (".out", FileKind::Answer),
    (".ans", FileKind::Answer),
    ("_input", FileKind::Input),
    ("_output", FileKind::Answer),
];

/// The folders of a package whose files no solution is run on.
const HELPERS: [&str; 6] = [
    "checker-tests",
    "validator-tests",
    "stresses",
    "statements",
    "statement-sections",
    "valid_output",
];
const WRONG_ON_PURPOSE: [&str; 2] = ["invalid_output", "invalid_answer"];
/// The file that marks the top of a Polygon or a Kattis package, and the folder of its tests.
const PACKAGES: [(&str, &str); 2] = [("problem.xml", "tests/"), ("problem.yaml", "data/")];

pub fn is_wrong_on_purpose(name: &str) -> bool {
    name.split('/').any(|part| WRONG_ON_PURPOSE.contains(&part))
}

/// The top of each package among these files, with the folder of its tests.
pub fn packages(names: &[String]) -> Vec<(String, String)> {
    let mut packages = Vec::new();
    for name in names {
        let (top, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let tests = PACKAGES
            .iter()
            .find(|(mark, _)| *mark == file)
            .map(|(_, tests)| format!("{top}{tests}"));
        // Hydro has a `problem.yaml` too, but another folder.
        let tests = tests.filter(|tests| names.iter().any(|name| name.starts_with(tests)));
        packages.extend(tests.map(|tests| (top.into(), tests)));
    }
    packages
}

/// Whether a file belongs to a package, but not to its tests.
pub fn is_helper(name: &str, packages: &[(String, String)]) -> bool {
    let is_in_package = packages.iter().any(|(top, _)| name.starts_with(top));
    let is_in_tests = packages.iter().any(|(_, tests)| name.starts_with(tests));
    (is_in_package && !is_in_tests) || name.split('/').any(|part| HELPERS.contains(&part))
}

/// For a name such as `game.in1` or `game_output1`.
fn numbered(file: &str) -> Option<(FileKind, String)> {
    let start = file.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = Some(&file[start.len()..]).filter(|number| !number.is_empty())?;
    NUMBERED
        .iter()
        .find_map(|&(mark, role)| Some((role, format!("{}:{number}", start.strip_suffix(mark)?))))
}

/// What a file is, and a key that the files of one test share.
pub fn role_of(name: &str) -> Option<(FileKind, String)> {
    let lower = name.to_lowercase();
    let (folder, file) = lower.split_at(lower.rfind('/').map_or(0, |slash| slash + 1));
    let file = file.strip_suffix(".txt").unwrap_or(file);
    let cut = |&(start, end, role): &(&str, &str, FileKind)| {
        let test = file.strip_prefix(start)?.strip_suffix(end)?;
        let is_numbered = test
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"_-.".contains(&byte));
        // `input1` and `1` are two tests, and so are `I.1` and `1`.
        let family = if start.is_empty() {
            ""
        } else if start.len() == 2 {
            "i:"
        } else {
            "input:"
        };
        (start.is_empty() || is_numbered).then_some((role, format!("{family}{test}")))
    };
    let (role, test) = PATTERNS
        .iter()
        .find_map(cut)
        .or_else(|| numbered(file))
        .filter(|_| !is_hidden(name))?;
    // HackerRank and others keep inputs and answers in two folders.
    let shared = ["/input/", "/output/", "/in/", "/out/"]
        .iter()
        .find_map(|own| {
            format!("/{folder}")
                .strip_suffix(own)
                .map(|above| format!("{above}/:/"))
        });
    Some((role, shared.unwrap_or_else(|| folder.into()) + &test))
}
