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
