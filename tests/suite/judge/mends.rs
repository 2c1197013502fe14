//! The lines at fault, and the change that was tried on them.

use crate::common::{judging::*, *};

#[test]
fn c_with_macros() {
    let source = "#include <math.h>\n#include <stdio.h>\n#define ll long long\n#define PHI (1+sqrt(5))/2\nint main(void) {\n ll a, b;\n \
                  while (scanf(\"%lld %lld\", &a, &b) == 2) {\n  if (a > b) { ll t = a; a = b; b = t; }\n  int low = (b - a) * PHI;\n  \
                  puts(a == low ? \"0\" : \"1\");\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.c", source, &[9, 4]);
}

#[test]
fn cpp_with_a_line_that_is_wrong_but_unused() {
    let source = "#include <cmath>\n#include <cstdio>\n#include <utility>\nusing namespace std;\ntypedef double real;\nconst real phi = (1 + sqrt(5.0)) / 2;\n\
                  int unused(int n) { return (int)(n * phi); }\nint main() {\n int a, b;\n while (scanf(\"%d %d\", &a, &b) == 2) {\n  if (a > b) swap(a, b);\n  \
                  int k = b - a;\n  real t = k * phi;\n  printf(\"%d\\n\", a != (int)floor(t));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.cpp", source, &[14, 13]);
}

#[test]
fn python_gets_an_integer_root_and_its_import() {
    let source = "import sys\r\nPHI = (1 + 5 ** 0.5) / 2\r\nfor line in sys.stdin:\r\n    a, b = sorted(map(int, line.split()))\r\n    print(int(a != int((b - a) * PHI)))\r\n";
    let fixed = assert_one_edit_mends("poj1067", "a.py", source, &[5, 1, 2]);
    assert_holds(
        &fixed,
        &["from math import isqrt\nimport sys", "isqrt(5 * "],
    );
    assert!(!fixed.contains("PHI"), "{fixed}");
    assert_holds(
        judge_source("poj1067", "a.py", source)["mend"]["diff"]
            .as_str()
            .unwrap(),
        &[
            "@@ -0,0 +1 @@\n+from math import isqrt\n@@ -2 +2,0 @@\n-PHI",
            "@@ -5 +5 @@",
        ],
    );
}

#[test]
fn rust_with_a_shadowed_name() {
    let source = "fn main() {\n let phi = (1.0 + 5f64.sqrt()) / 2.0;\n for line in std::io::stdin().lines() {\n  \
                  let w: Vec<i64> = line.unwrap().split(' ').map(|x| x.parse().unwrap()).collect();\n  let k: i64 = (w[0] - w[1]).abs();\n  \
                  let low = (k as f64 * phi).floor() as i64;\n  println!(\"{}\", u8::from(low != w[0].min(w[1])));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.rs", source, &[6, 2]);
}

#[test]
fn a_floor_for_an_answer_has_its_line_too() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(
        dir.path().join("p.toml"),
        "question = 'floor'\nslope = 'sqrt(2)'\nmax_n = 1e12\ninput = 'until-eof'",
    )
    .unwrap();
    let source = "import math\nimport sys\nfor n in map(int, sys.stdin):\n    print(math.floor(n * math.sqrt(2)))\n";
    assert_one_edit_mends(
        &format!("'{}/p.toml'", dir.path().display()),
        "a.py",
        source,
        &[4, 1],
    );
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
fn python_that_reads_past_the_end_is_mended_and_then_its_cut() {
    let source = "while True:\n    a, b = sorted(map(long, input().split()))\n    print(int(a != int((b - a) * 1.618033988749895)))\n";
    let faults = ["python-2", "end-of-input", "precision"];
    let json = judge_source("poj1067", "a.py", source);
    assert!(
        faults.iter().all(|kind| kinds(&json).contains(kind)) && json["mend"]["verdict"] == "AC",
        "{json:#}"
    );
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
fn python_two_is_named_though_another_fault_remains() {
    let source = "for _ in xrange(input()):\n a, b = sorted(map(int, raw_input().split()))\n k = b - a\n 1 // k\n \
    print('AB'[a*b <= k*(a + b) and (a + 1)*(b + 1) > k*(a + b + 2)])\n";
    let json = assert_mended(
        "51nod1072 --max-pile 30",
        "a.py",
        source,
        &["python-2", "crash"],
        &[1, 2],
    );
    assert_eq!(json["mend"]["verdict"], "RE");
}

#[test]
fn a_typo_gets_no_mend_and_no_guess() {
    let source = "#include <math.h>\n#include <stdio.h>\nint main(void) { int a, b; scanf(\"%*d\"); while (scanf(\"%d %d\", &a, &b) == 2) {\n\
    if (a > b) { int t = a; a = b; b = t; }\nputs((int)(a * (1 + sqrt(5)) / 2) + 1 == b ? \"B\" : \"A\"); } }";
    let json = judge_source("51nod1072", "a.c", source);
    assert_eq!(kinds(&json), ["logic"]);
    assert!(
        json["mend"].is_null()
            && json["findings"][0]["line"].is_null()
            && !json["fix"].to_string().contains("zeros"),
        "{json:#}"
    );
}

const EACH_LINE: &str = "import sys\nfor line in sys.stdin: print(total(int(line)))\n";

#[test]
fn a_true_division_is_named_whether_or_not_its_float_is_printed() {
    let source = format!(
        "from math import isqrt\n{}{EACH_LINE}",
        lasers("isqrt(2*n*n) - n", "/2")
    );
    for source in [
        source.replace("print(total(int(line)))", "print(int(total(int(line))))"),
        source,
    ] {
        let json = assert_mended(
            "dodge-the-lasers --max-n 1e12",
            "a.py",
            &source,
            &["true-division"],
            &[4],
        );
        assert_holds(
            json["diagnosis"].as_str().unwrap(),
            &["`/` on line 4 makes a float"],
        );
    }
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
fn a_root_replaces_a_float_with_its_imports_in_a_file_that_declares_gbk() {
    let dir = tempfile::tempdir().unwrap();
    let source = format!(
        "# -*- coding: gbk -*-\n\"\"\"求和\"\"\"\nfrom math import floor, sqrt\n{}{EACH_LINE}",
        lasers("floor((sqrt(2) - 1) * n)  # 取整", "//2")
    );
    std::fs::write(dir.path().join("a.py"), encoding_rs::GBK.encode(&source).0).unwrap();
    assert_holds(
        &run_in(dir.path(), "judge dodge-the-lasers --max-n 1e20 a.py").expect(1),
        &[
            "@@ -3 +3 @@\n-from math import floor, sqrt\n+from math import isqrt\n",
            "+    m = isqrt(2 * n * n) - n  # 取整",
            "With this change: AC",
        ],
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
fn a_root_that_is_taken_in_double_for_a_long_double_is_named() {
    let program = |constant: &str| {
        format!(
            "#include <math.h>\n#include <stdio.h>\nint main(void) {{\n long double unrelated = 1, phi = {constant};\n \
             for (long long a, b; scanf(\"%lld %lld\", &a, &b) == 2;) {{\n  long long k = a < b ? b - a : a - b, low = k * phi;\n  \
             printf(\"%d\\n\", low != (a < b ? a : b));\n }}\n}}\n"
        )
    };
    for (constant, words) in [
        (
            "(1 + sqrt(5)) / 2",
            "line 4 takes the square root in double",
        ),
        ("1.6180339887498948482", "line 4 holds a constant in double"),
    ] {
        let json = judge_source("poj1067", "a.c", &program(constant));
        assert_holds(json["diagnosis"].as_str().unwrap(), &[words]);
        let fixed = with_replacements(&program(constant), &json);
        assert_holds(&fixed, &["\n long double unrelated = 1;\n"]);
    }
}

#[test]
fn an_overflow_that_prints_nonsense_is_one_fault() {
    let dir = tempfile::tempdir().unwrap();
    let keys = "question = 'floor-sum'\nslope = 'phi'\nmax_n = 1e18\ninput = 'until-eof'";
    std::fs::write(dir.path().join("p.toml"), keys).unwrap();
    let source = "#include <math.h>\n#include <stdio.h>\ntypedef long long L;\nL sum(long long n) {\n \
        long long top = n * ((1 + sqrtl(5)) / 2), m = top - n;\n return n ? (L)top * (top + 1) / 2 - (L)m * (m + 1) / 2 - sum(m) : 0;\n}\n\
        void put(L x) { if (x / 10) put(x / 10); putchar('0' + x % 10); }\n\
        int main(void) { for (long long n; scanf(\"%lld\", &n) == 1; puts(\"\")) put(sum(n)); }\n";
    let problem = format!("'{}/p.toml'", dir.path().display());
    let json = judge_source(&problem, "a.c", source);
    assert_eq!(kinds(&json), ["overflow"], "{json:#}");
    assert_eq!(line_numbers(&json, false), [3], "{json:#}");
    assert_eq!(json["mend"]["verdict"], "AC");
    assert_holds(
        json["fix_code"].as_str().unwrap(),
        &["__int128 floor_sum(", "stands for phi"],
    );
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
fn a_source_past_the_limits_is_judged_without_a_line_and_refused_by_check() {
    let dir = tempfile::tempdir().unwrap();
    let program = "import sys\nfor line in sys.stdin:\n a, b = sorted(map(int, line.split()))\n print(int(a != int((b - a) * 1.618033988749895)))\n";
    let long = format!("{program}#{}\n", "x".repeat(3 << 20));
    let json = judge_source("poj1067", "a.py", &long);
    assert!(kinds(&json) == ["precision"] && json["findings"][0]["line"].is_null());
    std::fs::write(dir.path().join("long.py"), long).unwrap();
    std::fs::write(
        dir.path().join("deep.c"),
        format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000)),
    )
    .unwrap();
    run_in(dir.path(), "check long.py").refused(2, &["2 MiB"]);
    run_in(dir.path(), "check deep.c").refused(2, &["levels of nesting"]);
}
