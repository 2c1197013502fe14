//! Each kind of fault is found, named, and shown by a counterexample of its own.

use crate::common::{faults::*, judging::diagnose, *};
use std::fs;
use tempfile::tempdir;

#[test]
fn remainders_and_narrow_values_are_found() {
    let modulo = faulty(
        "51nod1185",
        &["LOSES a % 1000000007 == exact(k) % 1000000007"],
    );
    assert_findings(&modulo, "WA", &[("modulus", "", &["mod:1000000007"])]);
    assert_findings(
        &faulty("51nod1185", &["LOSES (int)(a - exact(k)) == 0"]),
        "WA",
        &[("modulus", "", &["a 32-bit value"])],
    );
    assert_findings(
        &faulty("51nod1185", &["EACH a = (int)a"]),
        "WA",
        &[("overflow", "", &["int32:pile"])],
    );
}

#[test]
fn a_slip_never_hides_the_precision_fault() {
    let both = "LOSES k && a == (long long)(k*((1+sqrt(5))/2)) && b == (long long)(k*((1+sqrt(5))/2)*((1+sqrt(5))/2))";
    let zero: (&str, &str, &[&str]) = ("logic", "0 0", &["`0 0`"]);
    assert_findings(
        &faulty("poj1067", &[both]),
        "WA",
        &[
            zero,
            (
                "precision",
                "63245985 102334154",
                &["both-piles-squared:f64"],
            ),
        ],
    );
    let searches = "EACH double p = (1+sqrt(5))/2; int j = a/p + 1, is_pair = (int)(j*p) == a && (int)(j*p*p) == b; \
                    j--; is_pair |= j && (int)(j*p) == a && (int)(j*p*p) == b";
    let any_pair = (
        "precision",
        "63245985 102334154",
        &["keeps too few digits"][..],
    );
    assert_findings(
        &faulty_source("poj1067", &[searches, "LOSES is_pair"]),
        "WA",
        &[zero, any_pair],
    );
    let like_f64: (&str, &str, &[&str]) =
        ("precision", "165580140 267914295", &["behaves like f64"]);
    for problem in ["poj1067", "p2252"] {
        assert_findings(
            &faulty(problem, &[&format!("LOSES a != b && {DOUBLE}")]),
            "WA",
            &[zero, like_f64],
        );
    }
    let double = format!("LOSES {DOUBLE}");
    for (slip, finding) in [
        (
            "EACH if (!b) return 0",
            (
                "stops-early",
                "0 0",
                &["stops at `0 0`, which is a legal case here"][..],
            ),
        ),
        ("EACH if (!b) continue", ("stops-early", "0 0", &[])),
        ("EACH if (!b) return 1", ("crash", "0 0", &["status 1"])),
        (
            "EACH a += was_swapped",
            ("logic", "1 0", &["larger pile first"]),
        ),
        (
            "FIRST answers[0] = \"0\", answers[1] = \"1\"",
            ("logic", "0 0", &["wrong way round"]),
        ),
        (
            "FIRST puts(\"Enter:\")",
            ("format", "0 0", &["more than the answers"]),
        ),
    ] {
        let json = faulty("poj1067", &[slip, &double]);
        let precision = if slip.contains("answers") {
            ("precision", "", like_f64.2)
        } else {
            like_f64
        };
        assert_findings(&json, "WA", &[finding, precision]);
    }
    let two = faulty("poj1067", &[&format!("LOSES k != 65536 && {DOUBLE}")]);
    assert_findings(&two, "WA", &[("isolated", "106039 171575", &[]), like_f64]);
}

#[test]
fn a_special_case_is_listed_as_an_exception() {
    let json = faulty(
        "p2252",
        &[&format!(
            "LOSES (a == 433494437 && b == 701408733) ? a == exact(k) : {DOUBLE}"
        )],
    );
    assert_findings(
        &json,
        "WA",
        &[(
            "precision",
            "165580140 267914295",
            &["like f64", "except at `433494437 701408733`"],
        )],
    );
}

#[test]
fn ways_of_rounding_are_named() {
    let c_floor = faulty("poj1067", &["LOSES a == floor(k * ((1 + sqrtl(5)) / 2))"]);
    assert_findings(
        &c_floor,
        "WA",
        &[(
            "precision",
            "165580140 267914295",
            &["floor takes a double", "floorl"],
        )],
    );
    for (problem, epsilon) in [("p2252", "1e-8"), ("poj1067", "1e-7")] {
        let json = faulty(
            problem,
            &[&format!(
                "LOSES a == (long long)(k * (1 + sqrtl(5)) / 2 + {epsilon})"
            )],
        );
        assert_findings(
            &json,
            "WA",
            &[("precision", "", &["an epsilon added", epsilon])],
        );
    }
}

fn python_decimal(digits: u32, skip: usize, answers: &str, each: &str) -> String {
    format!(
        "import sys, time\nfrom decimal import Decimal, getcontext\ngetcontext().prec = {digits}\nphi = (1 + Decimal(5).sqrt()) / 2\n\
         words = list(map(int, sys.stdin.read().split()))[{skip}:]\nfor a, b in zip(words[::2], words[1::2]):\n {each}\n \
         print('{answers}'[min(a, b) == int(abs(a - b) * phi)])\n"
    )
}

#[test]
fn significant_digits_are_counted() {
    for (problem, source, words) in [
        (
            "51nod1185",
            python_decimal(28, 1, "AB", "pass"),
            ["28 significant digits", "37 are enough"],
        ),
        (
            "hdu5973",
            python_decimal(120, 0, "10", "pass"),
            ["120 significant digits", "201 are enough"],
        ),
        (
            "hdu5973",
            python_decimal(77, 0, "10", "pass"),
            ["sig:77", "201 are enough"],
        ),
    ] {
        assert_findings(
            &diagnose(&format!("{problem} --time-limit 20"), "a.py", &source),
            "WA",
            &[("precision", "", &words)],
        );
    }
}

#[test]
fn overflows_and_short_tables_are_traced_to_their_start() {
    let overflow: (&str, &str, &[&str]) = (
        "overflow",
        "33533 54258",
        &["int32:5*k*k", "from k = 20725"],
    );
    for problem in ["poj1067", "p2252 --max-pile 1e6"] {
        assert_findings(
            &faulty(
                problem,
                &["LOSES a == (k + (long long)sqrt((int)(5*k*k))) / 2"],
            ),
            "WA",
            &[overflow],
        );
    }
    let table = faulty("poj1067", &["LOSES k <= 123456 && a == exact(k)"]);
    assert_findings(
        &table,
        "WA",
        &[("table", "", &["table:123456", "go on to k = 381966011"])],
    );
}

#[test]
fn answers_on_one_line_are_a_matter_of_format() {
    for separator in ["END \" \"", "END \"\""] {
        assert_findings(
            &faulty("51nod1185", &[separator]),
            "WA",
            &[("format", "", &["one answer a line"])],
        );
    }
}

#[test]
fn the_source_gives_hints_but_no_verdict() {
    let files =
        "FIRST freopen(\"cowcheck.in\", \"r\", stdin); freopen(\"cowcheck.out\", \"w\", stdout)";
    let usaco = faulty_source("p3024", &[files]);
    assert_findings(&usaco, "AC", &[]);
    assert_holds(&usaco["notes"].to_string(), &["file I/O", "cowcheck.out"]);
    assert_findings(
        &faulty_source("poj1067", &[files]),
        "WA",
        &[("files", "2 1", &["cowcheck.in", "standard input"])],
    );
    assert_findings(
        &faulty_source(
            "poj1067",
            &["FIRST if (0) freopen(\"a.in\", \"r\", stdin), printf(\"%I64d\", a)"],
        ),
        "AC",
        &[],
    );
    let windows = faulty_source(
        "51nod1185",
        &["READ (a = b = 0, scanf(\"%I64d %I64d\", &a, &b) == 2)"],
    );
    assert_findings(
        &windows,
        "WA",
        &[("portability", "", &["only with Windows compilers", "%lld"])],
    );
    assert_findings(
        &faulty_source("51nod1185", &["FIRST __int64 n"]),
        "CE",
        &[("portability", "", &["long long"])],
    );
    assert_findings(
        &faulty_source("poj1067", &["FIRST int\u{a0}n"]),
        "CE",
        &[("no-break-space", "", &["line 1"])],
    );
    let extended = faulty_source("p2252", &["LOSES a == (long long)(k * (1 + sqrtl(5)) / 2)"]);
    assert_findings(&extended, "AC", &[]);
    assert_holds(
        &extended["notes"].to_string(),
        &["where long double is double", "165580140 267914295"],
    );
}

#[test]
fn a_problem_may_have_a_terminator_a_prefix_and_files() {
    let dir = tempdir().unwrap();
    let keys = "input = 'until-eof'\nmax_pile = 1e9\nwin = 1\nlose = 0\nterminator = '0 0'\nprefix = 'Case #1: '\n";
    let plain = dir.path().join("p.toml");
    let with_files = dir.path().join("f.toml");
    fs::write(&plain, keys).unwrap();
    fs::write(
        &with_files,
        format!("{keys}input_file = 'g.in'\noutput_file = 'g.out'"),
    )
    .unwrap();
    let sh = |line: &str| shell(dir.path(), line);
    assert_eq!(
        sh("echo 0 1 1 2 0 0 | $PHLOOR solve p.toml").expect(0),
        "Case #1: 1\nCase #2: 0\n"
    );
    sh("echo 1 2 | $PHLOOR solve p.toml").refused(2, &["without the closing `0 0`"]);
    sh("echo 0 0 1 2 | $PHLOOR solve p.toml").refused(2, &["comes after the closing"]);
    sh("$PHLOOR hack p.toml --out t && $PHLOOR audit p.toml t --strict").expect(0);
    let each = "EACH static int n; if (!b) break; printf(\"Case #%d: \", ++n)";
    let opens = "FIRST freopen(\"g.in\", \"r\", stdin); freopen(\"g.out\", \"w\", stdout)";
    let plain = format!("'{}'", plain.display());
    let with_files = format!("'{}'", with_files.display());
    assert_findings(&faulty_source(&plain, &[each]), "AC", &[]);
    assert_findings(&faulty_source(&with_files, &[each, opens]), "AC", &[]);
    assert_findings(
        &faulty_source(&with_files, &[each]),
        "WA",
        &[("files", "", &["g.in", "g.out"])],
    );
    assert_findings(
        &faulty_source(&plain, &["EACH if (!b) break"]),
        "WA",
        &[("format", "", &["Case #1: 1"])],
    );
    sh("$PHLOOR judge f.toml -- sh -c \"$PHLOOR solve $PWD/p.toml g.in >g.out\"").expect(0);
    assert_eq!(names(dir.path()), ["f.toml", "p.toml", "t"]);
}

#[test]
fn a_command_whose_wrong_answer_does_not_come_again_is_told_so() {
    for (threads, verdict, is_noted) in [(2, "AC", true), (1, "WA", false)] {
        let dir = tempdir().unwrap();
        let once = format!(
            "EACH if (k == 1024 && a == exact(k) && fopen(\"{}/seen\", \"wx\")) a++",
            dir.path().display()
        );
        let json = faulty(&format!("poj1067 --threads {threads}"), &[&once]);
        let has_note = json["notes"].to_string().contains("did not come again");
        assert!(
            json["verdict"] == verdict && has_note == is_noted,
            "{json:#}"
        );
    }
}
