//! `problems PROBLEM`, and the keys `modulus`, `min_slack` and `ordered`.

use crate::common::*;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const GAME: &str = "input = 'until-eof'\nwin = 'W'\nlose = 'L'\n";
const PHI_SUM: &str = "input = 'until-eof'\nquestion = 'floor-sum'\nslope = 'phi'\n";

/// A folder whose `p.toml` has these keys.
fn problem(keys: &str) -> TempDir {
    let dir = tempdir().unwrap();
    put(dir.path(), "p.toml", keys);
    dir
}

fn json(dir: &TempDir, line: &str) -> Value {
    serde_json::from_str(&run_in(dir.path(), &format!("{line} --format json")).expect(0)).unwrap()
}

/// A shortcut's counterexample, which is empty if there is none, and whether that is proved.
#[track_caller]
fn least<'a>(json: &'a Value, name: &str) -> (&'a str, bool) {
    let mut shortcuts = json["shortcuts"].as_array().unwrap().iter();
    let row = shortcuts.find(|row| row["name"] == name).unwrap();
    let input = row["counterexample"]["input"].as_str().unwrap_or_default();
    (input.trim_end(), row["proved"].as_bool().unwrap())
}

#[test]
fn the_table_gives_each_shortcut_its_largest_safe_limit() {
    let text = run("problems p2252").expect(0);
    let row = |name: &str| text.lines().find(|row| row.starts_with(name)).unwrap();
    assert_holds(row("p2252"), &["piles 0* to 1e9"]);
    assert_holds(
        row("f64 "),
        &[
            "267914294",
            "165580140 267914295 (proved least)",
            "k * phi in double",
        ],
    );
    assert_holds(row("f80 "), &["at least 1e9", "no such case (proved)"]);
    // What a program does once an integer overflows is not modelled.
    assert_holds(row("int32:5*k*k"), &["at most", "(least found)"]);
    assert_holds(&text, &["phloor assumed that a pile may be as small as 0."]);
    run("problems --max-pile 5").refused(2, &["PROBLEM"]);
}

#[test]
fn the_least_case_with_slack_does_not_depend_on_the_limit() {
    let dir = problem(&format!(
        "{GAME}min_pile = 1\nmax_pile = 1e12\nmin_slack = 500\nmax_slack = 520"
    ));
    let wanted = ("263682 135269892 512", true);
    let found = json(&dir, "problems p.toml");
    assert_eq!(least(&found, "closed-form:f64"), wanted);
    assert_eq!(least(&found, "closed-form:f128"), ("", true));
    assert_eq!(found["shortcuts"][0]["safe_limit"], "135269891");
    let at_the_edge = json(&dir, "problems p.toml --max-pile 135269892");
    assert_eq!(least(&at_the_edge, "closed-form:f64"), wanted);
    let below = json(&dir, "problems p.toml --max-pile 135269891");
    assert_eq!(least(&below, "closed-form:f64"), ("", true));
    put(dir.path(), "t/1.in", "1 2 500\n");
    put(dir.path(), "t/1.out", "W\n");
    let audit = json(&dir, "audit p.toml t");
    for row in found["shortcuts"].as_array().unwrap() {
        let name = row["name"].as_str().unwrap();
        assert_eq!(least(&audit, name), least(&found, name));
    }
}

#[test]
fn the_textbook_recursion_is_in_the_catalogue() {
    let dir = problem(&format!("{PHI_SUM}max_n = 5e15"));
    let found = json(&dir, "problems p.toml");
    assert_eq!(least(&found, "f64"), ("2783377641436349", true));
    assert_eq!(least(&found, "f80"), ("", true));
    for row in found["shortcuts"].as_array().unwrap() {
        let description = row["description"].as_str().unwrap();
        assert!(
            description.contains("'s recursion") || description.contains("slope "),
            "{row}"
        );
    }
}

#[test]
fn tests_keep_the_promises_of_order_and_least_slack() {
    let dir = problem(&format!(
        "{GAME}max_pile = 1e5\nordered = true\nmin_slack = 3\nmax_slack = 5"
    ));
    let sh = |line: &str| shell(dir.path(), line);
    let table = sh("$PHLOOR hack p.toml --out k --layout kattis --package").expect(0);
    assert_holds(
        &table,
        &["(proved least)", "both piles but not the remainder"],
    );
    let inputs = sh("cat k/data/*/*.in").expect(0);
    assert!(inputs.lines().count() > 500);
    for case in inputs.lines() {
        let numbers = Vec::from_iter(case.split(' ').map(n));
        assert!(numbers[0] <= numbers[1] && numbers[2] >= 3, "{case}");
    }
    let statement = read(dir.path().join("k/problem_statement/problem.en.tex"));
    assert_holds(&statement, &[r"a \le b \le", r"$3 \le m \le 5$"]);
    sh("g++ k/input_validators/validate.cpp").expect(0);
    sh("./a.out <k/data/secret/02.in").expect(42);
    for (case, cause) in [
        ("7 4 3", "is below the first"),
        ("4 7 2", "below the limit of 3"),
    ] {
        sh(&format!("echo {case} | ./a.out")).expect(43);
        sh(&format!("echo {case} | $PHLOOR solve p.toml")).refused(2, &["<stdin>:1", cause]);
    }
}

#[test]
fn multiples_of_the_modulus_are_among_the_tests() {
    let dir = problem(&format!("{PHI_SUM}max_n = 1e6\nmodulus = 10007"));
    let inputs = shell(dir.path(), "$PHLOOR hack p.toml --out t >&2 && cat t/*.in").expect(0);
    assert_holds(
        &inputs,
        &["\n10006\n10007\n10008\n", "\n20014\n", "\n990693\n"],
    );
}

#[test]
fn a_modulus_gives_the_remainder_from_zero_up() {
    let solve = |keys: &str, input: &str| {
        shell(
            problem(keys).path(),
            &format!("echo {input} | $PHLOOR solve p.toml"),
        )
    };
    // The floors are 1, 3, 4, 6 and 8.
    let keys = format!("{PHI_SUM}max_n = 9\nmodulus = 7\n");
    assert_eq!(solve(&keys, "2 3 5").expect(0), "4\n1\n1\n");
    let signs = keys.replace("floor-sum", "sign-sum");
    assert_eq!(solve(&signs, "2 5").expect(0), "5\n1\n");
    for (keys, cause) in [
        (keys.replace('7', "1"), "`modulus` must be from 2"),
        (
            format!("{keys}ordered = true"),
            "belongs to the question wythoff",
        ),
        (
            format!("{GAME}max_pile = 9\nmodulus = 7"),
            "another question",
        ),
        (
            format!("{GAME}max_pile = 9\nmin_slack = 1"),
            "needs `max_slack`",
        ),
        (
            format!("{GAME}max_pile = 9\nmin_slack = 2\nmax_slack = 1"),
            "below min_slack",
        ),
        (
            format!("{GAME}max_pile = 9\nordered = 'yes'"),
            "true or false",
        ),
        (format!("{GAME}max_pile = 9\nentry = []"), "or a list"),
    ] {
        solve(&keys, "1").refused(2, &["p.toml:", cause]);
    }
}
