//! Pasting `fix_code` into a program, and judging that.

use super::{judging::judge_source, *};
use std::fs;
use tempfile::tempdir;

/// The largest pile and slack. Each but the last of a kind is the edge of what its function takes.
const LIMITS: [(&str, Option<&str>); 6] = [
    ("3e9", None),
    ("2^63-2", None),
    ("1e40", None),
    ("3e9", Some("3e9")),
    ("2^63-2", Some("2^63-2")),
    ("1e24", Some("9e14")),
];

/// `program` makes a source from a function, whether piles pass 64 bits, and whether there is slack.
/// It reads T and the cases, and prints L or W for each.
pub fn assert_fix_is_accepted(
    name: &str,
    probe: &str,
    program: impl Fn(&str, bool, bool) -> String,
) {
    if !available(probe, probe) {
        return;
    }
    for (max_pile, max_slack) in LIMITS {
        let dir = tempdir().unwrap();
        let slack = max_slack.map_or(String::new(), |most| format!("max_slack = '{most}'"));
        let keys = format!(
            "input = 'counted'\nmax_cases = 80000\nwin = 'W'\nlose = 'L'\nmax_pile = '{max_pile}'\n{slack}"
        );
        fs::write(dir.path().join("p.toml"), keys).unwrap();
        // A command that names a source gets its fix in that language.
        let wrong = run_in(
            dir.path(),
            &format!("judge p.toml --max-pile {max_pile} --format json -- false {name}"),
        )
        .expect(1);
        let wrong: serde_json::Value = serde_json::from_str(&wrong).unwrap();
        let source = program(
            wrong["fix_code"].as_str().unwrap(),
            max_pile.starts_with("1e"),
            max_slack.is_some(),
        );
        let json = judge_source(
            &format!("'{}/p.toml' --time-limit 60", dir.path().display()),
            name,
            &source,
        );
        assert_eq!(json["verdict"], "AC", "{source}\n{json:#}");
    }
}

pub fn either<'a>(condition: bool, yes: &'a str, no: &'a str) -> &'a str {
    if condition { yes } else { no }
}
