//! What `hack` writes, under an independent solution and the real `oj` and `verifyproblem`.

use crate::common::judging::{PROBLEMS, assert_hack_defeats_all};
use crate::common::*;
use std::fs;
use tempfile::tempdir;

#[test]
fn hack_defeats_all_that_can_fail_in_the_larger_problems() {
    for (problem, arguments) in &PROBLEMS[2..] {
        assert_hack_defeats_all(problem, arguments);
    }
}

#[test]
fn the_flat_layout_works_with_oj_test() {
    let path = tools_path();
    if !available("online-judge-tools", &format!("{path} oj --version")) {
        return;
    }
    let dir = tempdir().unwrap();
    let special = "-DFLOOR='k*(1+sqrt(5))/2' -DSPECIAL_CASE='k==102334155||k==267914296'";
    let build = format!(
        "$PHLOOR hack p2252 --out t && g++ -O2 {special} '{}/tests/solutions/pairs.cpp'",
        root().display()
    );
    shell(dir.path(), &build).expect(0);
    // oj asks a server for its latest version unless its cache says that it just has.
    let cache = dir.path().join("cache/online-judge-tools");
    fs::create_dir_all(&cache).unwrap();
    let fresh = serde_json::json!({ "time": 99_999_999_999_u64, "version": "0.0.0" });
    fs::write(
        cache.join("pypi.json"),
        serde_json::json!({ "online-judge-tools": fresh, "online-judge-api-client": fresh })
            .to_string(),
    )
    .unwrap();
    let oj = |solution: &str| {
        shell(
            dir.path(),
            &format!("{path} XDG_CACHE_HOME=$PWD/cache oj test -d t -c \"{solution}\" 2>&1"),
        )
    };
    assert_holds(
        &oj("'$PHLOOR' solve p2252").expect(0),
        &["test success: 25 cases"],
    );
    assert_holds(&oj("./a.out").expect(1), &["test failed"]);
}

#[test]
fn a_package_verifies() {
    let path = tools_path();
    if !available(
        "problemtools, with LaTeX",
        &format!("{path} verifyproblem --help && command -v lualatex"),
    ) {
        return;
    }
    let dir = tempdir().unwrap();
    let own = "title = 'A & B: \"50%\" \\ #1'\ninput = 'until-eof'\nmax_pile = 1e20\nmax_slack = 9\nterminator = '0 0'\nprefix = 'Case #1: '\nwin = 'a_b'\nlose = '\"x\"'";
    fs::write(dir.path().join("own.toml"), own).unwrap();
    for (problem, wrong) in [
        ("p3024", "three_decimals.cpp"),
        ("own.toml", "both_piles.cpp"),
    ] {
        let line = format!(
            "rm -rf game; $PHLOOR hack {problem} --out game --layout kattis --package >&2 && {path} verifyproblem -j 2 game"
        );
        assert_holds(&shell(dir.path(), &line).expect(0), &["0 errors", wrong]);
        run_in(dir.path(), &format!("audit {problem} game --strict")).expect(0);
    }
}
