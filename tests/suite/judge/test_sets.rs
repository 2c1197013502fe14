//! `problems`, `solve`, `hack` and `audit`.

use crate::common::judging::{PROBLEMS, assert_hack_defeats_all, audit};
use crate::common::*;
use std::fs;
use tempfile::tempdir;

fn solve(problem: &str, input: impl AsRef<[u8]>) -> Ran {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("x.in"), input).unwrap();
    run_in(dir.path(), &format!("solve {problem} x.in"))
}

#[test]
fn problems_are_listed_with_what_is_assumed() {
    let text = run("problems").expect(0);
    assert_holds(&text, &PROBLEMS.map(|(name, _)| name));
    assert_holds(&text, &["piles 0* to 1e9 ", "m to 1e8,", "* assumed"]);
}

#[test]
fn solve_answers_the_samples_and_the_known_hacks() {
    assert_eq!(solve("p3024", "3 3\n1\n1 1\n").expect(0), "Bessie\n");
    assert_eq!(
        solve("POJ1067", "2 1\n8 4\n4 7\n165580140 267914295\n0 0\n").expect(0),
        "0\n1\n0\n0\n0\n"
    );
    assert_eq!(
        solve(
            "51nod1185",
            "4\n3 5\n3 4\n1 9\n72723460248140 117669030460993"
        )
        .expect(0),
        "B\nA\nA\nA\n"
    );
    assert_eq!(
        solve("hdu6869", "2\n1401839 4629962 2\n8209 67395890 8208\n").expect(0),
        "1\n0\n"
    );
    assert_eq!(
        solve("hdu6869", "4\n1 2 0\n2 4 0\n1 2 1\n2 6 1\n").expect(0),
        "0\n1\n1\n0\n"
    );
    let k = n("3e999");
    let phi = phloor::Slope::phi();
    let a = phi.floor(&k);
    let b = phi.floor(&k) + &k;
    assert_eq!(
        solve(
            "poj1067 --max-pile 1e1000",
            format!("{a} {b}\n{} {}", a.clone() + 1, b.clone() + 1)
        )
        .expect(0),
        "0\n1\n"
    );
}

#[test]
fn files_are_read_however_they_were_saved() {
    // Long enough that every kind of separator falls across the end of a buffer somewhere.
    let clean = "2 1\n8 4\n14 7\n".repeat(30_000);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for variant in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", clean.trim_end()).into_bytes(),
        clean
            .replace(' ', "\t  ")
            .replace('\n', " \n\n")
            .into_bytes(),
        clean.replace(' ', "\u{3000}").into_bytes(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        clean.replace('\n', " ").into_bytes(),
        clean.replace(' ', "\n").into_bytes(),
        encoding_rs::GBK
            .encode(&clean.replace(' ', "\u{3000}"))
            .0
            .into_owned(),
        utf16(
            &format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            u16::to_le_bytes,
        ),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
    ] {
        assert!(solve("poj1067", variant).expect(0) == "0\n1\n1\n".repeat(30_000));
    }
    solve("poj1067", utf16("2 1\n", u16::to_le_bytes)).refused(2, &["UTF-16", "byte-order mark"]);
}

#[test]
fn bad_input_gets_the_file_the_line_and_the_cause() {
    for (problem, input, place, cause) in [
        (
            "51nod1072",
            "3\r\n1 2\r\n3 5\r\n",
            "x.in:3",
            "ends after 2 cases, but should have 3",
        ),
        (
            "51nod1072",
            "1\n1 2\n\n3 5\n",
            "x.in:4",
            "comes after the 1 case",
        ),
        ("51nod1072", "10001\n", "x.in:1", "past the limit of 10000"),
        ("51nod1072", "1\n0 2\n", "x.in:2", "below the limit of 1"),
        ("51nod1072", "", "x.in:1", "the number of cases"),
        ("51nod1072", "3 5\n3 4\n1 9\n", "x.in:1", "missing or extra"),
        ("poj1067", "1 2\n3\n4 5\n6\n", "x.in:2", "missing or extra"),
        ("poj1067", "1 2\n3", "x.in:2", "the second pile"),
        (
            "poj1067",
            "1 2\n3 five\n",
            "x.in:2",
            "`five` is not a whole number",
        ),
        ("poj1067", "1 1e3\n", "x.in:1", "not a whole number"),
        ("poj1067", "1 -2\n", "x.in:1", "below the limit of 0"),
        ("p2252", "1 1000000001\n", "x.in:1", "past the limit of 1e9"),
        (
            "p2252",
            &format!("1 {}\n", "9".repeat(5000)),
            "x.in:1",
            "past the limit of 1e9",
        ),
        ("p3024", "3 3\n1\n1 3\n", "x.in:3", "past the limit of 2"),
        ("hdu6869", "1\n1 2 100000001\n", "x.in:2", "the slack"),
    ] {
        solve(problem, input).refused(2, &[place, cause]);
    }
}

#[test]
fn a_problem_of_ones_own_is_a_toml_file() {
    let dir = tempdir().unwrap();
    let with = |text: &str, line: &str| {
        fs::write(dir.path().join("mine.toml"), text).unwrap();
        shell(dir.path(), line)
    };
    let text = "\u{feff}input = \"until-eof\"\r\nmax_pile = 1e23\r\nmax_slack = \"10^30\"\r\nwin = \"First\"\r\nlose = 2\r\n";
    assert_eq!(
        with(text, "echo 1 100000000000000000000000 99999999999999999999998 3 5 1 | $PHLOOR solve mine.toml").expect(0),
        "2\nFirst\n"
    );
    with(
        &format!("{}format = '1'", text.replace("until-eof", "UNTIL-EOF")),
        "$PHLOOR hack mine.toml --out t && $PHLOOR audit mine.toml t",
    )
    .expect(0);
    for (bad, place, cause) in [
        (
            text.replace("max_pile", "max_pil"),
            "mine.toml:2",
            "unknown field `max_pil`",
        ),
        (text.replace("1e23", "2.5"), "mine.toml:2", "fraction"),
        (
            text.replace("until-eof", "pairs"),
            "mine.toml:1",
            "until-eof",
        ),
        (
            text.replace("lose = 2", "lose = 'First'"),
            "mine.toml:5",
            "different",
        ),
        (
            format!("{text}format = 2\nnew_key = 1"),
            "mine.toml:6",
            "reads format 1",
        ),
    ] {
        with(&bad, "$PHLOOR solve mine.toml </dev/null").refused(2, &[place, cause]);
    }
}

#[test]
fn hack_defeats_all_that_can_fail_with_legal_inputs_and_exact_answers() {
    // The conformance tests take the other problems, whose sets are much larger.
    for (problem, arguments) in &PROBLEMS[..2] {
        assert_hack_defeats_all(problem, arguments);
    }
}

#[test]
fn tiny_and_odd_limits_still_give_legal_tests() {
    for limits in [
        "max_pile = 0",
        "max_pile = 3",
        "min_pile = 1e15\nmax_pile = '1e15+9'",
        "max_pile = 50\nmax_slack = 1e9",
        "max_pile = 12\nmax_cases = 2",
    ] {
        let dir = tempdir().unwrap();
        fs::write(
            dir.path().join("p.toml"),
            format!("input = 'counted'\nwin = 'W'\nlose = 'L'\n{limits}"),
        )
        .unwrap();
        shell(
            dir.path(),
            "$PHLOOR hack p.toml --out t && $PHLOOR audit p.toml t && $PHLOOR judge p.toml -- $PHLOOR solve p.toml",
        )
        .expect(0);
    }
}

#[test]
fn hack_repeats_itself_and_overwrites_only_when_forced() {
    let dir = tempdir().unwrap();
    let sh = |line: &str| shell(dir.path(), line);
    sh("for out in a b; do $PHLOOR hack p2252 --out $out --seed 7; done; $PHLOOR hack p2252 --out c; diff -r a b && ! diff -r a c").expect(0);
    sh("rm a/01.*; echo mine > a/02.out; $PHLOOR hack p2252 --out a").refused(2, &["--force"]);
    assert!(read(dir.path().join("a/02.out")) == "mine\n" && !dir.path().join("a/01.in").exists());
    sh("$PHLOOR hack p2252 --out a --force && diff -r a c").expect(0);
    sh("$PHLOOR hack poj1067 --out k --layout kattis && $PHLOOR audit poj1067 k").expect(0);
    assert_eq!(read(dir.path().join("k/data/sample/01.ans")), "0\n1\n0\n");
    assert_eq!(
        names(&dir.path().join("k/data/secret"))[..2],
        ["02.ans", "02.in"]
    );
}

#[test]
fn audit_finds_faults_and_what_would_pass() {
    let dir = tempdir().unwrap();
    let put = |name: &str, text: &str| {
        fs::create_dir_all(dir.path().join("t/deep")).unwrap();
        fs::write(dir.path().join("t").join(name), text).unwrap();
    };
    put("1.in", "\u{feff}2 1\r\n4180 6764\r\n");
    put("a.out", "a program");
    put("1.ans", "0 \r\n\r\n0");
    let json = audit(dir.path(), "poj1067", 0);
    let shortcut = |name: &str| {
        json["shortcuts"]
            .as_array()
            .unwrap()
            .iter()
            .find(|shortcut| shortcut["name"] == name)
            .unwrap()
    };
    assert_eq!(
        (&shortcut("f32")["at"], &shortcut("f80")["status"]),
        (&"1.in:2".into(), &"safe".into())
    );
    assert_eq!(
        shortcut("f64")["counterexample"]["input"],
        "165580140 267914295\n"
    );
    for (name, text) in [
        ("deep/2.in", "165580140 267914295"),
        ("deep/2.out", "1"),
        ("3.in", "1 x"),
        ("3.out", "1"),
        ("4.in", "1 2 3 5"),
        ("4.out", "0"),
        ("5.in", "1 2"),
    ] {
        put(name, text);
    }
    let text = run_in(dir.path(), "audit poj1067 t").expect(1);
    assert_holds(
        &text,
        &[
            "wrong answer: deep/2.out:1: the file says",
            "holds only once the wrong answers are corrected",
            "illegal input: 3.in:1",
            "4.out:1: the file ends after 1 answer of 2",
            "missing file: 5.in",
        ],
    );
    run("audit poj1067 .ci").refused(2, &["no .in file"]);
    run("audit poj1067 nowhere").refused(3, &["nowhere"]);
}

#[test]
fn a_package_needs_the_kattis_layout() {
    run("hack p2252 --out never --package").refused(2, &["--layout kattis"]);
}
