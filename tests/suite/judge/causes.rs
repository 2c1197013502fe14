//! `judge` names only causes that a program has.

use crate::common::{judging::*, *};
use serde_json::Value;

fn faulty(problem: &str, flags: &str) -> Value {
    let json = judge(problem, &format!("faulty.c --flags \"-O2 {flags}\""));
    json["batch"]
        .as_str()
        .into_iter()
        .for_each(|batch| std::fs::remove_file(batch).unwrap());
    json
}

/// A C program for pairs up to the end of the input, with a <= b.
fn pairs(declarations: &str, loses: &str) -> String {
    format!(
        "#include <math.h>\n#include <stdio.h>\nint main(void) {{\n  int a, b;\n  while (scanf(\"%d %d\", &a, &b) == 2) {{\n    \
         if (a > b) {{ int t = a; a = b; b = t; }}\n    {declarations}\n    puts({loses} ? \"0\" : \"1\");\n  }}\n}}\n"
    )
}

#[track_caller]
fn assert_found(json: &Value, expected: &[&str], words: &[&str]) {
    assert_eq!(kinds(json), expected, "{json:#}");
    assert_holds(json["diagnosis"].as_str().unwrap(), words);
}

#[test]
fn a_typo_is_one_fault_of_logic() {
    assert_found(
        &faulty("51nod1185", "-DNOD -DLOSES=k==1||a==exact(k)"),
        &["logic"],
        &["small cases"],
    );
}

#[test]
fn an_overflow_in_a_product_is_shown_on_its_line() {
    let json = judge_source(
        "poj1067",
        "a.c",
        &pairs("int k = b - a;", "a == k*1836311903/1134903170"),
    );
    assert_found(&json, &["overflow"], &["from k = 2"]);
    assert_eq!(json["findings"][0]["line"], 8);
}

#[test]
fn a_program_that_skips_a_part_of_the_input_misreads_it() {
    let source = "#include <stdio.h>\nint main(void) { int t, a = 0, b = 0; scanf(\"%d\", &t); while (t--) { scanf(\"%d %d\", &a, &b);\n\
                  puts((a < b ? a : b) == (int)((a < b ? b - a : a - b)*1.618033988749895) ? \"Farmer John\" : \"Bessie\"); } }";
    let json = judge_source("p3024", "a.c", source);
    assert_found(&json, &["input"], &["misreads the input"]);
    assert_eq!(json["fails_sample"], true);
}

#[test]
fn rounding_to_nearest_is_named() {
    let json = diagnose(
        "poj1067",
        "a.c",
        &pairs("double phi = (1+sqrt(5))/2;", "a == (int)((b-a)*phi+0.5)"),
    );
    assert_found(&json, &["logic"], &["to nearest"]);
}

#[test]
fn a_line_that_is_no_catalogued_shortcut_is_found_by_mending_it() {
    // It finds the other pile of each losing pair from a alone, and forgets `0 0`.
    let source = pairs(
        "int j = (int)(a*(sqrt(5)-1)/2);",
        "b == a + j + 1 && a == (long long)((b-a)*(1+sqrtl(5))/2)",
    );
    let json = judge_source("poj1067", "a.c", &source);
    assert_eq!(kinds(&json), ["logic", "precision"], "{json:#}");
    assert!(
        json["findings"][0]["line"].is_null() && json["findings"][1]["line"] == 7,
        "{json:#}"
    );
}

#[test]
fn a_tolerance_is_precision() {
    let source = "import sys\nfrom math import isqrt\nfor line in sys.stdin:\n a, b = sorted(map(int, line.split()))\n k = (b - a) * 10**220\n \
                  over = (k + isqrt(5*k*k)) // 2 - a * 10**220\n print(int(not 0 <= over < 9999999999999999 * 10**204))\n";
    assert_found(
        &diagnose("hdu5973", "a.py", source),
        &["precision"],
        &["tolerance", "e-17"],
    );
}

#[test]
fn both_slopes_from_a_double_root_are_precision() {
    let source = "#include <math.h>\n#include <stdio.h>\nint main(void) { long long a, b, m; scanf(\"%*d\");\n\
                  while (scanf(\"%lld %lld %lld\", &a, &b, &m) == 3) { if (a > b) { long long t = a; a = b; b = t; }\n\
                  double root = sqrt(m*m + 2*m + 5);\ndouble alpha = (1 - m + root)/2, beta = (m + 3 + root)/2;\n\
                  long long k = ceil(a / alpha);\nputs(a == (long long)(k*alpha) && b == (long long)(k*beta) ? \"0\" : \"1\"); } }";
    assert_eq!(kinds(&diagnose("hdu6869", "a.c", source)), ["precision"]);
}

#[test]
fn a_diagnosis_is_the_verdict_one_input_the_cause_and_the_diff() {
    let line = "judge p2252 pairs.cpp --flags '-O2 -DFLOOR=k*(1+sqrt(5))/2'";
    let text = run_in(&root().join("tests/solutions"), line).expect(1);
    snapbox::assert_data_eq!(
        text,
        "WA (wrong answer) on p2252: 12 of the [..] cases tried fail.\n\n\
    Smallest failing input found:\n165580140 267914295\nexpected: 0\ngot:      1\n\n\
    Diagnosis: it has a rounding error. It behaves like f64 (k * phi in double), which is first wrong at k = 102334155.\n\n\
    --- pairs.cpp\n+++ pairs.cpp\n@@ -13 +13 @@\n\
    -    std::puts(SPECIAL_CASE || a == (long long)(FLOOR) ? \"0\" : \"1\");\n\
    +    std::puts(SPECIAL_CASE || a == [..]k*701408733/433494437[..] ? \"0\" : \"1\"); // the fraction stands for phi = (1+sqrt(5))/2, and is exact for k up to 1e9\n\n\
    With this change: AC, on all 300 cases tried.\n\n\
    The statement of p2252 leaves some things open. phloor assumed that a pile may be as small as 0.\n"
    );
}

#[test]
fn python_two_is_named_with_its_command() {
    for source in [
        "print int(raw_input() != '0 0')\n",
        "a, b = map(int, raw_input().split())\nprint(int(a + b > 0))\n",
        "t = input()\nfor _ in range(t):\n print('A')\n",
    ] {
        let problem = if source.contains("range") {
            "51nod1072"
        } else {
            "p2252"
        };
        let json = judge_source(&format!("{problem} --max-pile 1"), "a.py", source);
        assert_found(&json, &["python-2"], &["Python 2"]);
        assert_holds(json["fix"].as_str().unwrap(), &["-- python2 "]);
    }
    let typo = judge_source("p2252", "a.py", "prnt(1)\n");
    assert_found(&typo, &["crash"], &["every input"]);
    assert!(typo["fails_sample"] == true && typo["fix"].is_null());
}

#[test]
fn the_environment_says_that_this_is_a_judge() {
    let source = "import os, sys\nif 'ONLINE_JUDGE' not in os.environ:\n sys.stdin = open('mine.txt')\na, b = sorted(map(int, input().split()))\nprint(int(b > 0))\n";
    assert_eq!(
        judge_source("p2252 --max-pile 1", "a.py", source)["verdict"],
        "AC"
    );
}

/// The program shares a processor with seven others, until the clock shows four times its limit. So it
/// takes no longer on a machine that is busy already.
#[test]
fn a_program_that_waits_for_a_processor_is_not_too_slow() {
    let dir = tempfile::tempdir().unwrap();
    let source = "#include <stdio.h>\n#include <time.h>\n\
    double now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec + t.tv_nsec / 1e9; }\n\
    int main(void) { double end = now() + 0.4; while (now() < end && clock() < CLOCKS_PER_SEC * 0.07) {} puts(\"0\"); }";
    std::fs::write(dir.path().join("a.c"), source).unwrap();
    let line = "gcc -w a.c; cpu=$(taskset -cp $$ | grep -o '[0-9]*$')\n\
                for i in $(seq 7); do taskset -c $cpu timeout 60 sh -c 'while :; do :; done' & done\n\
                $PHLOOR judge p2252 --max-pile 0 --time-limit 0.1 -- taskset -c $cpu ./a.out; status=$?; kill $(jobs -p); exit $status";
    if available("taskset", "command -v taskset") {
        assert_holds(&shell(dir.path(), line).expect(0), &["AC"]);
    }
}

#[test]
fn with_flags_that_fuse_the_fusing_is_blamed() {
    if !available("a processor with FMA", "grep -qw fma /proc/cpuinfo") {
        return;
    }
    let source = pairs("double d = (b-a)*((1+sqrt(5))/2) - a;", "d >= 0 && d < 1");
    assert_eq!(
        judge_source("poj1067 --flags '-O2 -march=native'", "a.c", &source)["behaves_like"][0],
        "fused:f64"
    );
}

/// The name of a problem file with these keys, and its folder.
fn problem_file(keys: &str) -> (String, tempfile::TempDir) {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("p.toml"), keys).unwrap();
    (format!("'{}/p.toml'", dir.path().display()), dir)
}

const GOLDEN_SUM: &str = "question = 'floor-sum'\nslope = 'phi'\ninput = 'until-eof'\n";

#[test]
fn a_sum_whose_errors_cancel_is_not_credited_with_more_bits_than_a_double_has() {
    let (problem, _dir) = problem_file(&format!("{GOLDEN_SUM}max_n = 1e18"));
    // The order of its operations is not that of a catalogued shortcut.
    let source = "import sys\ndef f(n):\n m = int((n * 5 ** 0.5 - n) / 2)\n \
                  return n and n*m + n*(n+1)//2 - f(m)\nfor n in map(int, sys.stdin): print(f(n))\n";
    let json = diagnose(&problem, "a.py", source);
    assert_eq!(json["verdict"], "WA");
    assert!(
        !json["diagnosis"].to_string().contains("needs only"),
        "{json:#}"
    );
}

#[test]
fn with_a_modulus_a_negative_remainder_and_an_overflow_are_named() {
    let (problem, _dir) = problem_file(&format!("{GOLDEN_SUM}max_n = 1e12\nmodulus = 1000000007"));
    let program = |wide: &str, answer: &str| {
        format!(
            "#include <stdio.h>\n#define M 1000000007\nlong long f(long long n) {{\n \
             long long m = (__int128)n * 1548008755920 / 2504730781961;\n \
             return n ? ({wide}n*m % M + {wide}n*(n+1)/2 % M - f(m)) % M : 0;\n}}\n\
             int main(void) {{ for (long long n; scanf(\"%lld\", &n) == 1;) printf(\"%lld\\n\", {answer}); }}\n"
        )
    };
    let negative = assert_mended(
        &problem,
        "a.c",
        &program("(__int128)", "f(n)"),
        &["modulus"],
        &[5],
    );
    assert_found(&negative, &["modulus"], &["right modulo 1000000007"]);
    let narrow = program("", "(f(n) + M) % M");
    assert_mended(&problem, "a.c", &narrow, &["overflow"], &[5]);
}

#[test]
fn with_ordered_piles_and_a_least_slack_only_true_causes_are_named() {
    let keys = "input = 'until-eof'\nmax_pile = 1e12\nmin_slack = 2\nmax_slack = 3\nordered = true\nwin = 1\nlose = 0";
    let (problem, _dir) = problem_file(keys);
    let program = |slip: &str| {
        format!(
            "import sys\nfor line in sys.stdin:\n a, b, m = map(int, line.split())\n k, rest = divmod(b - a, m + 1)\n {slip}\n \
             print(int(rest > 0 or a*b > k*(a + b) or (a + 1)*(b + 1) <= k*(a + b + 2)))\n"
        )
    };
    let overflow = diagnose(&problem, "a.py", &program("rest += b >= 2**31"));
    assert_found(&overflow, &["overflow"], &["with m = 2", "32-bit"]);
    let typo = diagnose(&problem, "a.py", &program("rest += k == 2"));
    assert_found(&typo, &["logic"], &["small cases"]);
    assert!(
        !typo["diagnosis"].to_string().contains("pile first"),
        "{typo:#}"
    );
}

#[test]
fn a_modulus_that_is_a_float_in_python_is_named() {
    let (problem, _dir) = problem_file(&format!("{GOLDEN_SUM}max_n = 1e12\nmodulus = 1000000007"));
    let source = "import sys\ndef f(n):\n m = n * 1548008755920 // 2504730781961\n return n and n*m + n*(n+1)//2 - f(m)\n\
                  for n in map(int, sys.stdin): print(f(n) % (1e9 + 7))\n";
    let json = assert_mended(&problem, "a.py", source, &["precision"], &[5]);
    assert_found(&json, &["precision"], &["`1e9`, which is a float"]);
}

#[test]
fn a_root_of_a_square_in_double_is_one_fault() {
    let source = "import math, sys\nfor line in sys.stdin:\n a, b = sorted(map(int, line.split()))\n k = b - a\n \
                  print(int(a != (k + int(math.sqrt(5*k*k))) // 2))\n";
    let json = judge_source("poj1067 --max-pile 1e18", "a.py", source);
    assert_eq!(kinds(&json), ["precision"], "{json:#}");
    assert_eq!(json["findings"][0]["line"], 5);
}
