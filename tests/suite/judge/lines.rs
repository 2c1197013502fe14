//! The line at fault, and the one edit that mends it.

use crate::common::{judging::*, *};

#[test]
fn c_with_macros() {
    let source = "#include <math.h>\n#include <stdio.h>\n#define ll long long\n#define PHI (1+sqrt(5))/2\nint main(void) {\n ll a, b;\n \
                  while (scanf(\"%lld %lld\", &a, &b) == 2) {\n  if (a > b) { ll t = a; a = b; b = t; }\n  int low = (b - a) * PHI;\n  \
                  puts(a == low ? \"0\" : \"1\");\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.c", source, 9);
}

#[test]
fn cpp_with_a_line_that_is_wrong_but_unused() {
    let source = "#include <cmath>\n#include <cstdio>\n#include <utility>\nusing namespace std;\ntypedef double real;\nconst real phi = (1 + sqrt(5.0)) / 2;\n\
                  int unused(int n) { return (int)(n * phi); }\nint main() {\n int a, b;\n while (scanf(\"%d %d\", &a, &b) == 2) {\n  if (a > b) swap(a, b);\n  \
                  int k = b - a;\n  real t = k * phi;\n  printf(\"%d\\n\", a != (int)floor(t));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.cpp", source, 14);
}

#[test]
fn python_without_the_import_that_a_root_would_need() {
    let source = "import sys\r\nPHI = (1 + 5 ** 0.5) / 2\r\nfor line in sys.stdin:\r\n    a, b = sorted(map(int, line.split()))\r\n    print(int(a != int((b - a) * PHI)))\r\n";
    assert_one_edit_mends("poj1067", "a.py", source, 5);
}

#[test]
fn rust_with_a_shadowed_name() {
    let source = "fn main() {\n let phi = (1.0 + 5f64.sqrt()) / 2.0;\n for line in std::io::stdin().lines() {\n  \
                  let w: Vec<i64> = line.unwrap().split(' ').map(|x| x.parse().unwrap()).collect();\n  let k: i64 = (w[0] - w[1]).abs();\n  \
                  let low = (k as f64 * phi).floor() as i64;\n  println!(\"{}\", u8::from(low != w[0].min(w[1])));\n }\n}\n";
    assert_one_edit_mends("poj1067", "a.rs", source, 6);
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
        4,
    );
}

#[test]
fn a_slope_that_depends_on_the_case_is_evaluated_and_one_from_a_loop_is_suspect() {
    let closed = judge("hdu6869", "slime_closed_form.cpp");
    assert_eq!(
        closed["findings"][0]["lines"][0]["suspect"], false,
        "{closed:#}"
    );
    let bisected = judge("hdu6869", "slime_bisection.cpp");
    assert_eq!(
        bisected["findings"][0]["lines"][0]["suspect"], true,
        "{bisected:#}"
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
