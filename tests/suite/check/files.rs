//! `check` on source files.

use crate::common::*;
use serde_json::{Value, json};

fn on_file(name: &str, source: &str, arguments: &str) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join(name), source).unwrap();
    run_in(dir.path(), &format!("check {arguments}"))
}

/// The line, the verdict and the first failing value of each cut.
fn cuts(name: &str, source: &str, options: &str) -> Value {
    let ran = on_file(name, source, &format!("{name} --format json {options}"));
    let all: Vec<Value> = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    assert!(all.iter().all(|cut| cut["file"] == name));
    all.iter()
        .map(|cut| json!([cut["line"], cut["verdict"], cut["first"]["value"]]))
        .collect()
}

#[test]
fn each_language_is_read_with_its_own_types_and_constants() {
    for (name, source, line, first) in [
        (
            "a.c",
            "#define RATE 0.29\ntypedef unsigned count;\nint f(count n) {\n  return n * RATE;\n}\n",
            4,
            "100",
        ),
        (
            "a.cpp",
            "using namespace std;\nstruct A {\n  static constexpr float rate = 0.53f;\n  int f(int n) { return static_cast<int>(n * rate); }\n};\n",
            4,
            "100",
        ),
        (
            "A.java",
            "import static java.lang.Math.*;\nclass A {\n  long f(double price) { return (long) floor(price * CENTS); }\n  static final int CENTS = 100;\n}\n",
            3,
            "0.29",
        ),
        (
            "a.py",
            "import math as m\ndef f(n):\n    share = n * RATE\n    return max(1, m.floor(share))\nRATE = 29 / 100\n",
            4,
            "100",
        ),
        (
            "a.js",
            "const rate = 0.57;\nconst f = (items) => items[(items.length * rate) | 0];\n",
            2,
            "100",
        ),
        (
            "a.ts",
            "export function f(price: number): number {\n  return Math.trunc(\n    price * 100 // cents\n  );\n}\n",
            2,
            "0.29",
        ),
        (
            "a.rs",
            "const RATE: f64 = 0.29;\nfn f(n: u32) -> u32 {\n    let n = n as f64;\n    (n * RATE) as u32\n}\n",
            4,
            "100",
        ),
    ] {
        assert_eq!(
            cuts(name, source, "--to 1000"),
            json!([[line, "wrong", first]]),
            "{source}"
        );
    }
}

#[test]
fn a_name_that_may_change_is_an_unknown() {
    for change in [
        "rate = 0.5;",
        "rate *= 2;",
        "scanf(\"%lf\", &rate);",
        "cin >> n >> rate;",
        "load(rate);",
        "for (;;) rate++;",
    ] {
        let source = format!(
            "void load(double &x);\nint f(int n) {{\n double rate = 0.25;\n {change}\n return (int)(n * rate);\n}}\n"
        );
        assert_eq!(
            cuts("a.cpp", &source, ""),
            json!([[5, null, null]]),
            "{change}"
        );
    }
    let source = "rate = 0.25\ndef load():\n    global rate\n    rate = 0.29\ndef f(n):\n    return int(n * rate)\n";
    assert_holds(
        &on_file("a.py", source, "a.py").expect(2),
        &["a.py:6", "--set rate=VALUE", "1 not checked"],
    );
    assert_eq!(
        cuts("a.py", source, "--set rate=0.29"),
        json!([[6, "wrong", "100"]])
    );
    let own = "double sqrt(double x) { return 2; }\nint f(int n) { return (int)(n * sqrt(5)); }\n";
    assert_holds(&on_file("a.c", own, "a.c").expect(2), &["own function"]);
}

#[test]
fn without_the_namespace_floor_takes_a_double() {
    let source = "#include <cmath>\nconst long double phi = (1 + sqrtl(5)) / 2;\nlong long f(long long k) { return floor(k * phi); }\n";
    assert_eq!(
        cuts("a.cpp", source, "--to 1e10"),
        json!([[3, "wrong", "102334155"]])
    );
    assert_eq!(
        cuts(
            "a.cpp",
            &format!("{source}using namespace std;"),
            "--to 1e10"
        ),
        json!([[3, "wrong", "4807526976"]])
    );
}

#[test]
fn a_line_or_a_mark_chooses_the_cuts() {
    let source = "def f(n, t, fps):\n    a = int(n * 0.29)\n    # phloor: --set fps=24 --step 1/fps --to 3600\n    b = int(t * fps)\n    \
                  c = int(n * 0.5)  # phloor: --to 1e15\n    return n // 2\n";
    assert_eq!(
        cuts("a.py", source, ""),
        json!([[2, "wrong", "100"], [4, "right", null], [5, "right", null]])
    );
    assert_holds(
        &on_file("a.py", source, "a.py --marked").expect(0),
        &["2 cuts: 2 right"],
    );
    assert_holds(
        &on_file("a.py", source, "a.py:2").expect(1),
        &["a.py:2:9", "^^^^^^^^^^^^^", "n*29//100"],
    );
    on_file("a.py", source, "a.py:4").expect(0);
    on_file("a.py", source, "a.py:6").refused(2, &["a.py:6", "nothing there"]);
    on_file("a.py", source, "a.py:2 --marked").refused(2, &["no comment"]);
    on_file("a.py", "x = 1  # phloor: --to 5\n", "a.py --marked").refused(2, &["a.py:1"]);
    on_file("a.py", "x = int(n*0.5)  # phloor: --frm 5\n", "a.py").refused(2, &["a.py:1", "--frm"]);
    on_file(
        "a.py",
        "x = int(n*r)  # phloor: --to 5\ny = int(n*0.5)  # phloor: --to 5\n",
        "a.py --marked",
    )
    .expect(2);
    on_file("a.go", "package main", "a.go").refused(2, &["Go is not modelled"]);
    on_file("a.py", source, "missing.py:2").refused(3, &["missing.py"]);
}

#[test]
fn a_source_with_errors_is_read_as_far_as_it_goes() {
    let source = "#define rep(i, n) for (int i = 0; i < n; i++)\n#define int long long\nsigned main() {\n  int n; cin >> n;\n  rep(i, 3) {\n    cout << (int)(n * 0.29) << endl;\n  }\n";
    assert_eq!(
        cuts("a.cpp", source, "--to 1000"),
        json!([[6, "wrong", "100"]])
    );
}

#[test]
fn spaces_copied_from_a_page_are_spaces() {
    let source = "const double rate = 0.29;\nint f(int n) { return n * rate; }\n";
    for space in ["\u{a0}", "\u{3000}"] {
        assert_eq!(
            cuts("a.cpp", &source.replace(' ', space), "--to 1000"),
            json!([[2, "wrong", "100"]])
        );
    }
}
