//! Every flag that a message suggests exists on the command that it is suggested for.

use crate::common::*;
use std::collections::{BTreeSet, HashMap};

/// Each command, with what it needs to get as far as a mistake.
const WITH_MODELS: [&str; 5] = [
    "scan --to 99",
    "count --to 99",
    "first --to 99",
    "explain 9",
    "report -o taken --to 9",
];

/// Mistakes that any of those can make.
const OF_MODELS: [&str; 14] = [
    "--formula t*fps",
    "--formula t*fps --set fps=1,2",
    "--formula t*2.5 --set fps=1",
    "--formula a*b*c",
    "--formula k*k",
    "--formula int(x*100) --lang python",
    "--formula k*0.7 --formula k*0.8",
    "--formula round(k*phi)",
    "--formula k*0.7 --slope 0.8",
    "--formula k//2",
    "--formula 'my_t k; k*0.7'",
    "--formula 'int64(math.Floor(k*0.7))'",
    "--exact floor(k*pi+1)",
    "--model mpfr:2..5000",
];

const OTHERS: [&str; 23] = [
    "scan --to 1e18 -o big.csv",
    "scan --to 1e18 --formula (k+k*sqrt(5))/2",
    "scan --to 1e9 --limit 1",
    "scan --to 9 --threads 0",
    "count --to 1e30 --model f64",
    "count --to 1e18 --formula k*sqrt(k)/sqrt(k)*1.618",
    "first --from 9 --to 1",
    "need --from 9 --to 1",
    "need --to 9 --exact floor(k*pi+1)",
    "report -o taken",
    "report -o taken --from 1e19",
    "check t*fps",
    "check k*k",
    "check int(n*0.29)",
    "check int(t*29.97) --lang python --step 0.1 --to 1e5",
    "check k*0.7 --marked",
    "check k*0.7 --set x",
    "check k*0.7 --from 9 --to 1",
    "hack p3024 -o tests --package",
    "hack p3024 -o tests",
    "audit p3024 tests --max-pile 0",
    "judge p3024 missing.cpp --time-limit 0",
    "judge p3024 missing.cpp --flags \"'\"",
];

fn is_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").unwrap_or_default();
    word == "-o" || name.starts_with(|c: char| c.is_ascii_lowercase())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
}

/// A flag is meant for `command`, unless it stands in a `phloor` command of its own. That ends with its
/// line, or with a backtick.
fn suggestions<'a>(
    message: &'a str,
    command: &'a str,
    commands: &[&str],
) -> Vec<(&'a str, &'a str)> {
    let mut found = Vec::new();
    for stretch in message.split(['\n', '`']) {
        let mut meant = command;
        let mut before = "";
        for word in words(stretch) {
            if before == "phloor" && commands.contains(&word) {
                meant = word;
            } else if is_flag(word) {
                found.push((meant, word));
            }
            before = word;
        }
    }
    found
}

#[test]
fn every_suggested_flag_exists_on_its_command() {
    let commands = [
        "scan", "count", "first", "explain", "need", "report", "check", "hack", "audit", "judge",
        "solve",
    ];
    let helps: HashMap<&str, String> = commands
        .map(|name| (name, run(&format!("{name} --help")).expect(0)))
        .into();
    // Only the lines that define a flag count, and not the prose of the help.
    let has = |command: &str, flag: &str| {
        let definitions = helps[command]
            .lines()
            .filter(|line| line.trim_start().starts_with('-'));
        definitions
            .flat_map(|line| words(line.trim_start().split("  ").next().unwrap()))
            .any(|word| word == flag)
            || helps[command].contains(&format!("alias: {flag}"))
            || helps[command].contains(&format!("aliases: {flag}"))
    };
    let dir = tempfile::tempdir().unwrap();
    shell(
        dir.path(),
        "mkdir taken; touch taken/summary.csv; $PHLOOR hack p3024 -o tests",
    )
    .expect(0);
    let of_models = WITH_MODELS
        .iter()
        .flat_map(|start| OF_MODELS.map(|mistake| format!("{start} {mistake}")));
    let mut seen = BTreeSet::new();
    for line in of_models.chain(OTHERS.map(String::from)) {
        let ran = run_in(dir.path(), &line);
        assert!(
            !ran.err.contains("see --help"),
            "{line} is not even parsed: {}",
            ran.err
        );
        let said = ran.out + &ran.err;
        for (command, flag) in suggestions(&said, line.split(' ').next().unwrap(), &commands) {
            assert!(
                has(command, flag),
                "{command} has no {flag}, but {line} says:\n{said}"
            );
            seen.insert(format!("{command} {flag}"));
        }
    }
    assert!(seen.len() > 40 && seen.contains("first --set"), "{seen:?}");
}
