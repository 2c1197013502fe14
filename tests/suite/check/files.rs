//! `check` on source files: the search of a folder, and the guard of marked lines.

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

/// The value at which each finding of a plain search fails.
fn findings(name: &str, source: &str) -> Vec<Value> {
    let all = cuts(name, source, "");
    let wrong = all
        .as_array()
        .unwrap()
        .iter()
        .filter(|cut| cut[1] == "wrong");
    wrong.map(|cut| cut[2].clone()).collect()
}

#[test]
fn a_folder_is_searched_as_a_linter_does() {
    let dir = tempfile::tempdir().unwrap();
    let wrong = "def f(n):\n    return int(n * 0.29)\n";
    put(dir.path(), ".gitignore", "build/\n*_pb2.py\n");
    for name in [
        "src/a.py",
        "src/build/b.py",
        "src/c_pb2.py",
        "src/.venv/d.py",
        "src/e.txt",
    ] {
        put(dir.path(), name, wrong);
    }
    put(
        dir.path(),
        "src/sound/half.js",
        "const half = w => Math.ceil(w / 2);\nconst count = (t, hz) => Math.ceil(t * hz);",
    );
    put(dir.path(), "src/sound/empty.rs", "");
    put(dir.path(), "src/sound/deep.c", "a<b<".repeat(1000));
    let check = |arguments: &str| run_in(dir.path(), &format!("check {arguments}"));
    for paths in ["src", "src/", ".", "src/sound src/a.py ./src/a.py"] {
        let out = check(paths).expect(1);
        let totals = "1 finding in 4 files. phloor searched 2 places with a rounding, and 1 more could not be searched, and 1 file could not be read";
        assert_holds(
            &out,
            &["src/a.py:2:12", "WRONG: at n = 100", totals, "no proof"],
        );
        assert!(
            !["half.js", "RIGHT", "proved"]
                .iter()
                .any(|word| out.contains(word)),
            "{out}"
        );
    }
    assert_eq!(check("src/sound").expect(0).lines().count(), 1);
    let listed = [
        "half.js:1",
        "half.js:2",
        "`t` and `hz`",
        "deep.c was not read",
    ];
    assert_holds(&check("src/sound --verbose").expect(0), &listed);
    let all: Vec<Value> = serde_json::from_str(&check("src --format json").expect(1)).unwrap();
    let verdicts: Value = all.iter().map(|place| place["verdict"].clone()).collect();
    assert_eq!(verdicts, json!(["wrong", null, "none-found", null]));
    check("src/sound/empty.rs").expect(0);
    check("src/build/b.py").expect(1);
    check("src/e.txt --lang python").expect(1);
    check("src/e.txt").refused(2, &["e.txt", "--lang"]);
    check("src nowhere").refused(2, &["nowhere"]);
    check("src:3").refused(2, &["folder"]);
    check("src --marked").refused(2, &["there is none"]);
    check("src/a.py --set rate=2").refused(2, &["`rate`"]);
}

#[test]
fn a_finding_needs_an_everyday_input() {
    for (name, source, first) in [
        ("a.py", "int(len(rows) * 0.8)", None),
        ("a.py", "int(len(rows) * 0.7)", Some("90")),
        ("a.py", "int(price * 100)", Some("0.29")),
        ("a.py", "int(seconds * 1000)", Some("1.001")),
        ("a.py", "round(price * 100)", None),
        ("a.py", "round(n * 0.35)", None),
        ("a.py", "int(n * 0.35 + 0.5)", None),
        ("a.py", "n * 29 // 100", None),
        ("a.py", "t = time.time() - start\nint(t * 1000)", None),
        ("a.py", "n = round(x)\nint(n * 100)", None),
        ("a.py", "x = round(x, 2)\nint(x * 100)", Some("0.29")),
        ("a.py", "int(Decimal(text) * 100)", None),
        ("a.py", "from app import LIMIT\nint(LIMIT * 0.29)", None),
        ("a.py", "x = f()\nx *= 100\nint(x)", Some("0.29")),
        ("a.py", "'%s %d%%' % (name, share * 100)", Some("0.29")),
        ("a.py", "int(red * 255)", None),
        (
            "a.c",
            "#define TAX n * 0.7\nint f(int n) { return 1 == (int)(TAX); }",
            Some("90"),
        ),
        ("a.py", "for i in range(10): int(i * 0.7)", None),
        (
            "a.c",
            "void f() { for (int i = 0; i < 99; i++) g((int)(i * 0.7)); }",
            Some("90"),
        ),
        (
            "a.py",
            "from decimal import Decimal\ndef f(p): int(p * 100)",
            Some("0.29"),
        ),
        (
            "a.py",
            "def f(p):\n assert isinstance(p, Decimal)\n int(p * 100)",
            None,
        ),
        ("a.py", "s = '# phloor: ignore'; int(p * 100)", Some("0.29")),
        (
            "a.js",
            "const { floor } = Math; floor(p * 100);",
            Some("0.29"),
        ),
        ("a.py", "int(t % 1 * 10)", Some("1.2")),
        ("a.c", "int f(int n) { return ceil(n / 4); }", Some("1")),
        (
            "a.c",
            "int f(int n) { return n * 100 / 255 + 0.5; }",
            Some("2"),
        ),
        ("a.c", "int f(int n) { return n / 2 * 0.75; }", None),
        ("a.c", "int f(int n) { return n * 3 / 4; }", None),
        (
            "a.c",
            "int f(int n) { return n * 10000 / 3; }",
            Some("214749"),
        ),
        (
            "a.c",
            "unsigned f(unsigned n) { return n * 2654435761u >> 8; }",
            None,
        ),
        ("a.c", "int f(int n) { return n * 0.5f; }", Some("16777219")),
        (
            "a.c",
            "long f(long k) { return k * ((1 + sqrtl(5)) / 2); }",
            Some("4807526976"),
        ),
    ] {
        assert_eq!(findings(name, source), Vec::from_iter(first), "{source}");
    }
    let rare = "n = int(len(rows) * 0.8)";
    on_file("a.py", rare, "a.py:1").expect(1);
    on_file("a.py", rare, "a.py --to 1e16").expect(1);
    let constant = "WIDTH = 100\nleft = int(WIDTH * 0.29)";
    assert_holds(
        &on_file("a.py", constant, "a.py").expect(1),
        &["gives 28, not 29"],
    );
}

#[test]
fn a_name_takes_its_likeliest_value_and_the_finding_says_so() {
    for (name, source) in [
        ("a.py", "def f(n=5, rate=0.29): return int(n * rate)"),
        (
            "a.py",
            "class A:\n rate = 0.29\n def f(self, n): return int(n * self.rate)",
        ),
        (
            "a.py",
            "class A:\n def __init__(self, r=0.29): self.rate = r\n def f(self, n): return int(n * self.rate)",
        ),
        (
            "a.py",
            "RATES = {'low': 0.5, 'high': 0.29}\ndef f(n): return int(n * RATES['high'])",
        ),
        (
            "a.py",
            "RATES = {'low': 0.5, 'high': 0.29}\ndef f(n, kind): return int(n * RATES[kind])",
        ),
        (
            "a.py",
            "class A:\n RATE = 0.29\n def f(self, n): return int(n * self.RATE)",
        ),
        (
            "a.js",
            "const tax = { rate: 0.29 };\nconst f = n => Math.floor(n * tax.rate);",
        ),
        (
            "A.java",
            "class A { double rate = 0.29; int f(int n) { return (int) (n * rate); } }",
        ),
        (
            "a.c",
            "#include \"rates.h\"\nint f(count n) { return n * RATE; }",
        ),
    ] {
        let dir = tempfile::tempdir().unwrap();
        put(dir.path(), name, source);
        put(
            dir.path(),
            "rates.h",
            "typedef int count;\n#define RATE 0.29 // tax\n",
        );
        let out = run_in(dir.path(), &format!("check {name}")).expect(1);
        assert_holds(&out, &["n = 100 ", "to be `0.29`", "No fix"]);
    }
    let counted = "def f(n, rows):\n share = 0.29\n share += rows\n return int(n * share)";
    assert_eq!(cuts("a.py", counted, ""), json!([[4, null, null]]));
}

#[test]
fn a_comment_silences_its_statement() {
    let source = "a = int(n * 0.29)  # phloor: ignore\n# phloor: ignore, since n < 100\nb = (1 +\n int(n * 0.29))\nc = int(n * 0.29)\n";
    assert_eq!(cuts("a.py", source, ""), json!([[5, "wrong", "100"]]));
}

#[test]
fn a_guard_fails_where_a_name_may_change() {
    for change in [
        "rate = 0.5;",
        "rate *= 2;",
        "scanf(\"%lf\", &rate);",
        "cin >> n >> rate;",
        "load(rate);",
        "for (;;) rate++;",
    ] {
        let source = format!(
            "void load(double &x);\nint f(int n) {{\n double rate = 0.25;\n {change}\n return (int)(n * rate); // phloor: --to 1000\n}}\n"
        );
        let out = on_file("a.cpp", &source, "a.cpp --marked").expect(2);
        assert_holds(&out, &["a.cpp:5", "`rate`", "--set"]);
    }
    let source = "rate = 0.25\ndef load():\n    global rate\n    rate = 0.29\ndef f(n: int):\n    return int(n * rate)  # phloor: --to 1000\n";
    let out = on_file("a.py", source, "a.py --marked").expect(2);
    assert_holds(&out, &["a.py:6", "line 3", "--set rate=VALUE"]);
    assert_eq!(
        cuts("a.py", source, "--marked --set rate=0.29"),
        json!([[6, "wrong", "100"]])
    );
    let own = "double sqrt(double x) { return 2; }\nint f(int n) { return (int)(n * sqrt(5)); }\n";
    assert_holds(
        &on_file("a.c", own, "a.c --verbose").expect(0),
        &["own function"],
    );
}

#[test]
fn a_mark_may_not_contradict_its_source() {
    let frames = |flags: &str| {
        let source =
            format!("FPS = 24\nframe = int(t * FPS)  # phloor: {flags} --step 1/FPS --to 3600\n");
        on_file("a.py", &source, "a.py --marked")
    };
    frames("").expect(0);
    frames("--set FPS=24.0").expect(0);
    frames("--set FPS=24,25").expect(1);
    frames("--set FPS=30").refused(2, &["a.py:2", "contradicts", "line 1", "`FPS`"]);
    let whole = "int f(double p) {\n return p * 100; // phloor: --type p=int\n}";
    on_file("a.c", whole, "a.c --marked").refused(2, &["contradicts", "`p`"]);
    let typed =
        "class A { long f(int n) {\n return n * 3 / 4; // phloor: --type n=long --to 2e9\n} }";
    on_file("A.java", typed, "A.java --marked").refused(2, &["contradicts", "`n`"]);
}

#[test]
fn a_bad_mark_does_not_hide_the_findings_of_other_files() {
    let dir = tempfile::tempdir().unwrap();
    let contradicting = "FPS = 24\nint(t * FPS)  # phloor: --set FPS=30\n";
    put(dir.path(), "a.py", contradicting);
    put(dir.path(), "b.py", "int(n * 0.29)  # phloor: --to 1000\n");
    put(dir.path(), "c.py", "int(n * 0.5)  # phloor: --frm 5\n");
    for flags in ["", "--marked"] {
        let ran = run_in(dir.path(), &format!("check . {flags}"));
        assert_holds(&ran.err, &["a.py:2", "contradicts", "c.py:1", "--frm"]);
        assert_holds(&ran.expect(2), &["b.py:1", "at n = 100"]);
    }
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
            &source.replace("\nconst", "\nusing namespace std; const"),
            "--to 1e10"
        ),
        json!([[3, "wrong", "4807526976"]])
    );
}

#[test]
fn a_line_or_a_mark_chooses_the_cuts() {
    let source = "def f(n, t, fps):\n    a = int(n * 0.29)\n    # phloor: --set fps=24 --step 1/fps --to 3600\n    b = int(t * fps)\n    \
                  c = int(n * 0.5)  # phloor: --step 1 --to 1e15\n    return n // 2\n";
    assert_eq!(
        cuts("a.py", source, ""),
        json!([
            [2, "wrong", "100"],
            [4, "none-found", null],
            [5, "none-found", null]
        ])
    );
    assert_holds(
        &on_file("a.py", source, "a.py --marked").expect(0),
        &["searched 2 marked places"],
    );
    assert_holds(
        &on_file("a.py", source, "a.py:2").expect(1),
        &["a.py:2:9", "^^^^^^^^^^^^^", "n*29//100"],
    );
    on_file("a.py", source, "a.py:4").expect(0);
    on_file("a.py", source, "a.py:6").refused(2, &["a.py:6", "nothing there"]);
    on_file("a.py", source, "a.py:2 --marked").refused(2, &["there is none"]);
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

#[test]
fn a_guard_passes_or_catches_a_plain_constant_in_every_language() {
    for (name, source) in [
        (
            "a.c",
            "#include <math.h>\n#define RATE VALUE\nint g(int n) { return n + 1; }\nint f(int n) { return floor(n * RATE); }\n",
        ),
        (
            "a.cpp",
            "namespace { constexpr double rate = VALUE; }\nint g(long n) { return n + 1; }\nint f(int n) { return int(n * rate); }\n",
        ),
        (
            "A.java",
            "class A implements B {\n static final double RATE = VALUE;\n int g(long n) { return 1; }\n int f(int n) { return (int) (n * RATE); }\n}\n",
        ),
        (
            "B.java",
            "class B { int n; int f() { return (int) (this.n * VALUE); } }\n",
        ),
        (
            "c.rs",
            "struct Pane { w: u32 }\nimpl Pane { fn f(&self) -> u32 { (self.w as f64 * VALUE) as u32 } }\n",
        ),
        (
            "c.py",
            "RATE: Final = VALUE\ndef f(n: int): return int(n * RATE)\n",
        ),
        (
            "b.cpp",
            "namespace rates { constexpr double tax = VALUE; }\nint f(int n) { return int(n * rates::tax); }\n",
        ),
        (
            "b.rs",
            "impl Till { const TAX: f64 = VALUE; fn f(n: u32) -> u32 { (n as f64 * Self::TAX) as u32 } }\n",
        ),
        (
            "b.py",
            "a, b = map(int, input().split())\ndef f(n: int): return '%d%%' % (n * VALUE)\n",
        ),
        (
            "a.py",
            "from math import floor\nRATE = VALUE\ndef g(n): print(RATE)\ndef f(n): return floor(n * RATE)\n",
        ),
        (
            "a.jsx",
            "export const RATE = VALUE;\nconst g = n => <p>it's {n}</p>;\nconst f = n => <p>{Math.floor(n * RATE)}</p>;\n",
        ),
        (
            "a.rs",
            "const RATE: f64 = VALUE;\nfn g(n: u8) {}\nfn f(n: u32) { println!(\"{} {RATE}\", (n as f64 * RATE) as u32); }\n",
        ),
    ] {
        for (value, code) in [("0.25", 0), ("0.57", 1)] {
            let marked = with_mark(name, &source.replace("VALUE", value), "--step 1 --to 1000");
            let out = on_file(name, &marked, &format!("{name} --marked")).expect(code);
            assert_holds(&out, &["1 marked place"]);
        }
    }
}

/// The source with a mark on the last line that multiplies.
fn with_mark(name: &str, source: &str, flags: &str) -> String {
    let product = source.rfind(" * ").unwrap();
    let end = product + source[product..].lines().next().unwrap().len();
    let comment = if name.ends_with(".py") { "#" } else { "//" };
    format!(
        "{} {comment} phloor: {flags}{}",
        &source[..end],
        &source[end..]
    )
}

#[test]
fn an_open_question_is_settled_by_the_flag_that_it_names() {
    for (name, source, flag, value) in [
        (
            "a.c",
            "#ifndef R\n#define R 0.5\n#endif\nint f(int n) { return n * R; }",
            "--set R=",
            "0.25",
        ),
        (
            "a.c",
            "#ifdef X\ntypedef float real;\n#else\ntypedef double real;\n#endif\nint f(int n) { return n * (real)0.25; }",
            "--type real=",
            "double",
        ),
        (
            "a.cpp",
            "int f(Item *p) { return (int)(p->n * 0.25); }",
            "--type 'p->n=",
            "int'",
        ),
        (
            "a.rs",
            "fn f() { for n in 0..9 { g((n as f64 * 0.25) as u32); } }",
            "--type n=",
            "u32",
        ),
        (
            "a.py",
            "import numpy\ndef f(n): return int(n * 0.25)",
            "--type n=",
            "int",
        ),
    ] {
        let (source, plain) = (
            with_mark(name, source, "--to 1000"),
            format!("{name} --marked"),
        );
        assert_holds(
            &on_file(name, &source, &plain).expect(2),
            &["could not be decided: line", flag],
        );
        on_file(name, &source, &format!("{plain} {flag}{value}")).expect(0);
    }
}

#[test]
fn a_declared_type_is_not_replaced_by_a_wider_one() {
    let element = "int a[9];\nlong f(int i) { return a[i] * 30000001 / 60000000; }";
    assert_eq!(
        cuts("a.c", element, "--to 1000"),
        json!([[2, "wrong", "72"]])
    );
    let member =
        "struct item { float price; };\nlong f(struct item *p) { return lround(p->price * 100); }";
    assert_eq!(
        cuts("a.c", member, "--step 0.01 --to 1e6"),
        json!([[2, "wrong", "65536.02"]])
    );
    let decimal = "def f(s):\n    price = Decimal(s)\n    return int(price * 100)";
    assert_eq!(cuts("a.py", decimal, ""), json!([[3, null, null]]));
    let numpy = "import numpy as np\ndef f(n: int): return np.round(n) * 29 // 100";
    assert_eq!(
        cuts("a.py", numpy, "--to 1e18"),
        json!([[2, "wrong", "318047311615681925"]])
    );
}

#[test]
fn a_guard_needs_stated_inputs() {
    for (name, source) in [
        ("a.py", "int(sum(laps) * 10)  # phloor: --to 3600"),
        ("a.py", "int(n * 0.7)  # phloor: --step 1000 --to 500"),
        (
            "a.c",
            "int f(int n, int m) { return n * m * 0.5; } // phloor: --to 9",
        ),
    ] {
        assert_eq!(cuts(name, source, "--marked"), json!([[1, null, null]]));
        on_file(name, source, &format!("{name} --marked")).expect(2);
    }
    let difference =
        "int f(double a, double b) { return (b - a) * 10; } // phloor: --step 0.1 --to 9";
    assert_ne!(cuts("a.c", difference, "--marked")[0][1], "none-found");
}

#[test]
fn a_fix_that_is_pasted_in_is_no_finding() {
    for (name, source) in [
        ("a.py", "def f(price): return int(price * 100)"),
        (
            "a.js",
            "const f = width => Math.floor(parseInt(width) * 0.7);",
        ),
        ("a.c", "int f(short *p, int i) { return p[i++] * 0.35; }"),
        (
            "a.cpp",
            "long f(int n) { return static_cast<long>(n * 0.7); }",
        ),
        (
            "A.java",
            "class A { long f(double p) { return (long) (p * 100); } }",
        ),
        (
            "a.rs",
            "fn f(n: u32) -> usize { (n as f64 * 0.7) as usize }",
        ),
    ] {
        let out = on_file(name, source, &format!("{name} --format json")).expect(1);
        let place = serde_json::from_str::<Value>(&out).unwrap()[0].take();
        let text = |field: &str| place[field].as_str().unwrap_or_else(|| panic!("{out}"));
        let fixed = source.replace(text("code"), text("replacement"));
        for kept in ["parseInt(width)", "p[i++]", "as usize"] {
            assert_eq!(
                fixed.matches(kept).count(),
                source.matches(kept).count(),
                "{fixed}"
            );
        }
        on_file(name, &fixed, name).expect(0);
    }
}

#[test]
fn every_mark_is_accounted_for() {
    let guard = "a = int(n*0.5)  # phloor: --step 1 --to 1000\n";
    for marked in [
        "b = int(n*0.29)  # noqa: E501  # phloor: --to 1000  # why",
        "b = int(n*0.29)  #Phloor : --to 1000",
        "# phloor: --to 1000\nif int(n*0.5):\n    b = int(n*0.29)",
        "# PHLOOR:--to 1000\n\n# the tax\nb = (1 +\n int(n*0.29))",
        "b = (int(n*0.29) +\n 1)  # phloor: --to 1000",
    ] {
        on_file("a.py", &format!("{guard}{marked}\n"), "a.py --marked").expect(1);
    }
    on_file(
        "a.py",
        &format!("{guard}# phloor: --to 9\n"),
        "a.py --marked",
    )
    .refused(2, &["a.py:2"]);
    let in_doc =
        "function f(n) {\n /**\n  * phloor: --to 1000\n  */\n return Math.floor(n*0.29);\n}";
    assert_eq!(
        cuts("a.js", in_doc, "--marked"),
        json!([[5, "wrong", "100"]])
    );
    let on_macro = "#define TAX(n) ((int)((n)*0.29)) // phloor: --to 1000\n";
    on_file("a.c", on_macro, "a.c --marked").refused(2, &["a.c:1", "nothing there"]);
}

#[test]
fn a_replacement_needs_no_import_that_the_file_lacks() {
    let source = "long f(double price) { return (long)(price * 100); }";
    let out = on_file("a.c", source, "a.c --to 1000").expect(1);
    assert_holds(&out, &["use `price >= 0 ? ", "(price * 100+0.5) : -("]);
    assert!(!out.contains("llround"));
}

#[test]
fn a_replacement_spares_the_inputs_that_were_not_tried() {
    let replacement = |name: &str, source: &str| {
        let ran = on_file(name, source, &format!("{name} --format json"));
        serde_json::from_str::<Value>(&ran.out).unwrap()[0]["replacement"].take()
    };
    let untyped = "int f(Size s) { return int(s.width() * 0.57); }";
    assert_eq!(replacement("a.cpp", untyped), Value::Null);
    let random = "const pick = () => Math.floor(Math.random() * 100);";
    assert_eq!(replacement("a.js", random), Value::Null);
    let undeclared = "const f = n => Math.floor(n * 0.57);";
    assert_eq!(replacement("a.js", undeclared), "Math.floor(n*57/100)");
    let narrow = "fn f(n: i32) -> f32 { (n as f32 * 0.57).floor() }";
    assert_holds(&replacement("a.rs", narrow).to_string(), &["(n as i64)"]);
    assert_eq!(
        cuts("a.py", "def f(p): return p // 0.1", ""),
        json!([[1, "wrong", "0.3"]])
    );
}

#[test]
fn a_source_past_a_limit_is_refused() {
    on_file("a.cpp", &"a<b<".repeat(100_000), "a.cpp").refused(2, &["levels of nesting"]);
    on_file("a.py", &"x = int(n*0.5)\n".repeat(10_001), "a.py").refused(2, &["10,000"]);
    let nested = format!("x = {}n{}\n", "int(".repeat(300), "*0.5)".repeat(300));
    assert_holds(
        &on_file("a.py", &nested, "a.py").expect(0),
        &["searched 1 place"],
    );
}

#[test]
fn a_cast_to_a_pointer_rounds_nothing() {
    let source = "char *f(int n) { return (char *)(n * 8); }\nint g(int n) { return n * 0.29; }";
    assert_eq!(cuts("a.c", source, ""), json!([[2, "wrong", "100"]]));
}

#[test]
fn a_length_has_its_own_type() {
    let source = "const SHARE: usize = 80;\nfn f(v: &[u8]) -> usize { v.len() * SHARE / 100 }";
    assert_eq!(
        cuts("a.rs", source, "--to 1e18"),
        json!([[2, "wrong", "230584300921369396"]])
    );
}
