//! Solutions that are a function, and read no input.

use crate::common::{judging::*, *};

/// For the tests in which precision plays no part. Its cases are much quicker to make.
const TINY: &str = "dodge-the-lasers --max-n 300";

#[test]
fn an_exact_function_is_accepted_whatever_its_own_tests_print() {
    let source = format!(
        "from math import isqrt\n{}def solution(s):\n    return str(total(int(s)))\nprint(solution('77'))\n\
    if __name__ == '__main__':\n    raise SystemExit(1)\n",
        lasers("isqrt(2*n*n) - n", "//2")
    );
    let json = judge_source("dodge-the-lasers", "a.py", &source);
    assert_eq!(json["verdict"], "AC", "{json:#}");
    assert_eq!(json["notes"].as_array().unwrap().len(), 1);
    assert_holds(&json["notes"].to_string(), &["`solution` was called"]);
}

#[test]
fn a_source_that_reads_its_input_gets_no_driver() {
    let source =
        "import sys\ndef solution(s):\n    return s\nfor line in sys.stdin:\n    print('x')\n";
    let json = judge_source(TINY, "a.py", source);
    assert_eq!(kinds(&json), ["format"]);
    assert_holds(&json["notes"].to_string(), &["only `solution` judged"]);
}

#[test]
fn a_problem_file_names_its_function() {
    let dir = tempfile::tempdir().unwrap();
    let keys =
        "input = 'counted'\nprefix = 'Case 1: '\nmax_pile = 1000\nwin = true\nlose = false\n";
    let write =
        |entry: &str| std::fs::write(dir.path().join("p.toml"), format!("{keys}{entry}")).unwrap();
    write("entry = 'wins'\nentry_takes = 'integers'");
    let problem = format!("'{}/p.toml'", dir.path().display());
    let test = "a*b > k*(a + b) or (a + 1)*(b + 1) <= k*(a + b + 2)";
    for (name, source) in [
        (
            "a.py",
            format!("class Solution:\n def wins(self, a, b):\n  k = abs(a - b)\n  return {test}\n"),
        ),
        (
            "a.cpp",
            format!(
                "bool wins(long a, long b) {{ long k = a < b ? b - a : a - b; return {test}; }}\nint main() {{ return 1; }}"
            ),
        ),
    ] {
        let json = judge_source(&problem, name, &source);
        assert_eq!(json["verdict"], "AC", "{json:#}");
    }
    for (entry, named) in [
        ("entry = 'f(); g'", "name of a function"),
        ("entry_takes = 'integers'", "needs `entry`"),
        ("entry = 'f'\nentry_takes = 'floats'", "strings or integers"),
    ] {
        write(entry);
        run_in(dir.path(), "solve p.toml").refused(2, &["p.toml:", named]);
    }
}

#[test]
fn a_function_may_have_any_of_its_names_and_is_told_them() {
    let json = judge_source(TINY, "a.py", &exact_function("answer", RETURNS));
    assert_eq!(json["verdict"], "AC", "{json:#}");
    let json = judge_source(TINY, "a.py", &exact_function("solve", RETURNS));
    assert_eq!(kinds(&json), ["no-entry"]);
    assert_holds(&json["fix"].to_string(), &["`solution` or `answer`"]);
}

#[test]
fn only_a_program_is_told_how_many_cases_an_input_was_assumed_to_hold() {
    let dir = tempfile::tempdir().unwrap();
    let function = exact_function("solution", RETURNS);
    let program = format!("{function}import sys\nfor n in sys.stdin: print(solution(n))\n");
    for (source, is_told) in [(function, false), (program, true)] {
        put(dir.path(), "a.py", source);
        let text = run_in(dir.path(), &format!("judge {TINY} a.py")).expect(0);
        assert_eq!(text.contains("several cases"), is_told, "{text}");
    }
}

#[test]
fn a_function_that_returns_nothing_is_told_so() {
    let source = exact_function("solution", "str(total(int(s)))");
    assert_mended(TINY, "a.py", &source, &["no-return"], &[6]);
    let json = judge_source(TINY, "a.py", &exact_function("solution", "pass"));
    assert_holds(&json["diagnosis"].to_string(), &["returned nothing"]);
}

#[test]
fn a_function_in_a_declared_encoding_is_judged_and_fixed() {
    let dir = tempfile::tempdir().unwrap();
    let wrong = exact_function("solution", "str(total(int(s)))");
    let source = format!("# -*- coding: gbk -*-\n# 求和，递归法\n{wrong}");
    put(dir.path(), "a.py", encoding_rs::GBK.encode(&source).0);
    let json = judge(TINY, &format!("'{}/a.py'", dir.path().display()));
    assert_eq!(
        [&json["verdict"], &json["mend"]["verdict"]],
        ["WA", "AC"],
        "{json:#}"
    );
}
