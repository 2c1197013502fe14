//! The lines at fault in C, C++, Python and Rust, and the changes that were tried on them.
//!
//! Each test compiles and judges a source many times. `tests/suite/judge/mends.rs` has the quicker ones.

use crate::common::{judging::*, *};

#[test]
fn cpp_with_a_line_that_is_wrong_but_unused() {
    let source = "#include <cmath>\n#include <cstdio>\n#include <utility>\nusing namespace std;\ntypedef double real;\nconst real phi = (1 + sqrt(5.0)) / 2;\n\
                  int unused(int n) { return (int)(n * phi); }\nint main() {\n int a, b;\n while (scanf(\"%d %d\", &a, &b) == 2) {\n  if (a > b) swap(a, b);\n  \
                  int k = b - a;\n  real t = k * phi;\n  printf(\"%d\\n\", a != (int)floor(t));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.cpp", source, &[14, 13]);
}

#[test]
fn rust_with_a_shadowed_name() {
    let source = "fn main() {\n let phi = (1.0 + 5f64.sqrt()) / 2.0;\n for line in std::io::stdin().lines() {\n  \
                  let w: Vec<i64> = line.unwrap().split(' ').map(|x| x.parse().unwrap()).collect();\n  let k: i64 = (w[0] - w[1]).abs();\n  \
                  let low = (k as f64 * phi).floor() as i64;\n  println!(\"{}\", u8::from(low != w[0].min(w[1])));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.rs", source, &[6, 2]);
}

/// A C program for hdu6869, with a <= b, d = m + 1 and k = (b - a)/d. Its own lines start at 7.
fn with_slack(lines: &str) -> String {
    format!(
        "#include <math.h>\n#include <stdio.h>\nint main(void) {{ long long a, b, m; scanf(\"%*d\");\n\
    while (scanf(\"%lld %lld %lld\", &a, &b, &m) == 3) {{\nif (a > b) {{ long long t = a; a = b; b = t; }}\n\
    long long d = m + 1, k = (b - a) / d;\n{lines}\n}} }}\n"
    )
}

#[test]
fn a_cut_that_is_right_is_not_blamed() {
    let source = with_slack(
        "double low = (2 - d + sqrt(d*d + 4)) / 2;\ndouble high = (2 + d + sqrt(d*d + 4)) / 2;\n\
    long long x = low * k;\nlong long y = high * k;\nputs((b - a) % d == 0 && x == a && y == b ? \"0\" : \"1\");",
    );
    assert_one_edit_mends("hdu6869", "a.c", &source, &[8]);
}

#[test]
fn every_faulty_line_is_shown_in_a_diff_and_the_file_stays() {
    let source = "#include <math.h>\n#include <stdio.h>\nint main(void) {\n int a, b; const double p = (1 + sqrt(5)) / 2;\n \
    while (scanf(\"%d %d\", &a, &b) == 2) {\n  int k = a < b ? b - a : a - b;\n  int x = (int)(k * p); // k * p\n  int y = (int)(k * p * p);\n  \
    puts(x + y == a + b && (x == a || x == b) && y - x == k ? \"0\" : \"1\");\n }\n}\n";
    assert_mended("poj1067", "a.c", source, &["precision"], &[4, 7, 8]);
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("a.c"), source).unwrap();
    let text = run_in(dir.path(), "judge poj1067 a.c").expect(1);
    assert_holds(
        &text,
        &[
            "+ int a, b;\n@@ -7 +7 @@\n-  int x = (int)(k * p); // k * p\n+  int x = ",
            "; // k * p // the fraction stands for phi = (1+sqrt(5))/2, and is exact for k up to 1e9\n@@ -8 +8 @@",
            "With this change: AC",
        ],
    );
    assert!(
        !text.contains("mover_loses") && !text.contains("1e-9"),
        "{text}"
    );
    assert_eq!(read(dir.path().join("a.c")), source);
}

#[test]
fn faults_behind_others_are_mended_in_turn() {
    let source = "#include <stdio.h>\nint main(void) {\n __int64 a, b, t;\n while (scanf(\"%lld%lld\", &a, &b)) {\n  if (a > b) t = a, a = b, b = t;\n  \
    t = (b - a) * 1.618033988749895;\n  if (printf(\"%d\\n\", t != a) < 0) break;\n }\n}\n";
    let json = assert_mended(
        "hdu1527",
        "a.c",
        source,
        &["portability", "end-of-input", "precision"],
        &[3, 4, 6],
    );
    assert!(json["verdict"] == "CE" && json["findings"][2]["uncovered"] == true);
}

#[test]
fn piles_that_outgrow_an_int_are_widened_with_their_cut() {
    let source = "#include <math.h>\n#include <stdio.h>\nint main(void) {\n int a, b;\n for (scanf(\"%*d\"); scanf(\"%d %d\", &a, &b) == 2;) {\n  \
    if (a > b) a ^= b, b ^= a, a ^= b;\n  puts(a == (int)((b - a) * (1 + sqrt(5)) / 2) ? \"B\" : \"A\");\n }\n}\n";
    let json = assert_mended(
        "51nod1185",
        "a.c",
        source,
        &["precision", "overflow"],
        &[4, 5, 7],
    );
    assert_eq!(json["mend"]["verdict"], "AC");
}

#[test]
fn advice_on_the_end_of_the_input_is_for_what_the_source_uses() {
    let source = "#include <iostream>\nint main() {\n for (long long a, b;;) {\n  std::cin >> a >> b;\n  long long k = a < b ? b - a : a - b;\n  \
    std::cout << !(a*b <= k*(a + b) && (a + 1)*(b + 1) > k*(a + b + 2)) << std::string(999, ' ') << '\\n';\n }\n}\n";
    let json = assert_mended(
        "poj1067 --max-pile 30",
        "a.cpp",
        source,
        &["end-of-input"],
        &[4],
    );
    assert!(!json.to_string().contains("scanf"), "{json:#}");
}

#[test]
fn without_a_mend_the_lines_are_only_suspect() {
    // A tolerance that is written in this way is not one that a fix makes smaller.
    let source = read(root().join("tests/solutions/slime_bisection.cpp"));
    let source = source.replace("1e-12", "0.000000000001");
    let bisected = judge_source("hdu6869", "a.cpp", &source);
    assert!(bisected["mend"].is_null(), "{bisected:#}");
    assert_eq!(line_numbers(&bisected, true), [20, 22]);
}

#[test]
fn a_precision_that_is_set_late_is_shown_on_its_least_input() {
    let source = format!(
        "from decimal import Decimal, getcontext\n{}import sys\nfor line in sys.stdin:\n    root = Decimal(2).sqrt()\n    \
    getcontext().prec = 300\n    print(total(int(line)))\n",
        lasers("int((root - 1) * n)", "//2")
    );
    let json = assert_mended(
        "dodge-the-lasers --max-n 1e40",
        "a.py",
        &source,
        &["precision"],
        &[1],
    );
    assert_eq!(json["counterexample"]["input"], "51422757785981\n");
    assert_holds(json["diagnosis"].as_str().unwrap(), &["28 decimals"]);
}

#[test]
fn a_typed_constant_is_made_longer_with_its_scale() {
    let source = format!(
        "C = 41421356237309504880\n{}{EACH_LINE}",
        lasers("divmod(C * n, 10**20)[0]", "//2")
    );
    assert_mended(
        "dodge-the-lasers --max-n 1e20",
        "a.py",
        &source,
        &["precision"],
        &[1, 3],
    );
}

#[test]
fn a_precision_that_is_kept_in_a_variable_is_raised() {
    let source = format!(
        "from decimal import Decimal, getcontext\nDIGITS = 21\ngetcontext().prec = DIGITS\nROOT = Decimal(2).sqrt() - 1\n{}{EACH_LINE}",
        lasers("int(ROOT * n)", "//2")
    );
    assert_one_edit_mends("dodge-the-lasers --max-n 1e20", "a.py", &source, &[3, 2]);
}

#[test]
fn a_wrong_function_gets_its_finding_and_its_mend() {
    let source = format!(
        "from decimal import *\ngetcontext().prec = 21\n{}def solution(s):\n    return str(total(long(s)))\n",
        lasers("int((Decimal(2).sqrt() - 1) * n)", "//2")
    );
    assert_mended(
        "dodge-the-lasers --max-n 1e20",
        "a.py",
        &source,
        &["python-2", "precision"],
        &[2, 7],
    );
}
