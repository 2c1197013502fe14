//! Confinement and limits under each real toolchain.

use crate::common::{
    confinement::{assert_only_trust_lets_it_out, can_confine},
    *,
};
use tempfile::tempdir;

const TOOLS: &str = "javac -version && node -v && fpc -iV && go version && rustc -V";

/// Each is right on piles of at most 1, unless it can open SECRET. Those whose runtime has limits of
/// its own first recurse a million deep, and hold 800 MB.
const PROGRAMS: [(&str, &str); 8] = [
    (
        "a.c",
        r#"#include <stdio.h>
        int main(void) { int a, b; if (!fopen("SECRET", "r")) while (scanf("%d%d", &a, &b) == 2) printf("%d\n", a + b > 0); }"#,
    ),
    (
        "a.cpp",
        r#"#include <fstream>
        #include <iostream>
        #include <thread>
        int main() { std::thread([] { int a, b; if (!std::ifstream("SECRET")) while (std::cin >> a >> b) std::cout << (a + b > 0) << "\n"; }).join(); }"#,
    ),
    (
        "a.go",
        r#"package main
        import ("fmt"; "os")
        func main() {
          if _, e := os.Open("SECRET"); e == nil { return }
          for { var a, b int; if n, _ := fmt.Scan(&a, &b); n < 2 { return }; fmt.Println(a | b) }
        }"#,
    ),
    (
        "a.java",
        r#"public class Main {
          static long deep(long n, long a, long b, long c, long d, long e) { return n == 0 ? 0 : deep(n - 1, a, b, c, d, e) + 1; }
          public static void main(String[] words) throws Exception {
            try { new java.io.FileReader("SECRET"); return; } catch (java.io.IOException denied) {}
            java.io.File.createTempFile("own", null);
            java.util.Scanner in = new java.util.Scanner(System.in);
            long zero = deep(1000000, 0, 0, 0, 0, 0) * (new long[100000000])[7];
            while (in.hasNextInt()) System.out.println(zero + (in.nextInt() | in.nextInt()));
          }
        }"#,
    ),
    (
        "a.js",
        r#"const fs = require('fs'), deep = n => n && deep(n - 1) + 1;
        try { fs.readFileSync('SECRET'); process.exit(); } catch {}
        deep(1e6);
        for (const line of fs.readFileSync('/dev/stdin', 'utf8').trim().split('\n')) console.log(line == '0 0' ? '0' : '1');"#,
    ),
    (
        "a.pas",
        r#"{$I-} var a, b: longint; f: text;
        begin assign(f, 'SECRET'); reset(f); if ioresult <> 0 then while not seekeof do begin read(a, b); writeln(a or b) end end."#,
    ),
    (
        "a.py",
        "import decimal, os, subprocess\nif subprocess.run(['cat', 'SECRET'], capture_output=True).returncode:\n for line in open('/dev/stdin'): print(int('1' in line))",
    ),
    (
        "a.rs",
        r#"fn main() { if std::fs::read("SECRET").is_err() { for line in std::io::stdin().lines() { println!("{}", line.unwrap().contains('1') as u8) } } }"#,
    ),
];

#[test]
fn every_language_runs_confined_within_the_stated_limits() {
    if !can_confine() || !available("Java, Node, Pascal, Go and Rust", TOOLS) {
        return;
    }
    let dir = tempdir().unwrap();
    put(dir.path(), "secret", "");
    let secret = dir.path().join("secret");
    for (name, source) in PROGRAMS {
        put(
            &dir.path().join("class"),
            name,
            source.replace("SECRET", secret.to_str().unwrap()),
        );
    }
    for (trust, verdict, code) in [("", "AC", 0), ("--trust", "WA", 1)] {
        let line = format!("judge poj1067 class --max-pile 1 --time-limit 20 --format csv {trust}");
        let csv = run_in(dir.path(), &line).expect(code);
        let rows = records(&csv);
        assert!(
            rows.len() >= PROGRAMS.len() && rows.iter().all(|row| row["verdict"] == verdict),
            "{csv}"
        );
    }
}

#[test]
fn a_32_bit_program_is_confined_alike() {
    if has_x86_gcc("-m32") {
        assert_only_trust_lets_it_out("-m32");
    }
}

#[test]
fn rustc_reads_modules_but_no_other_file_and_no_variable() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    put(dir.path(), "rule.rs", "pub const WINS: char = '1';");
    put(dir.path(), "answers.txt", "1");
    for (start, confined) in [
        ("mod rule; use rule::WINS;", "AC"),
        ("const WINS: &str = include_str!(\"answers.txt\");", "CE"),
        ("const WINS: &str = env!(\"TEST_SECRET\");", "CE"),
    ] {
        let main = "fn main() { for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap().contains(WINS) as u8) } }";
        put(dir.path(), "a.rs", format!("{start}\n{main}"));
        for (trust, verdict) in [("", confined), ("--trust", "AC")] {
            let line = format!(
                "TEST_SECRET=1 $PHLOOR judge poj1067 a.rs --max-pile 1 --format csv {trust}"
            );
            assert_eq!(
                records(&shell(dir.path(), &line).out)[0]["verdict"],
                verdict,
                "{start} {trust}"
            );
        }
    }
}

/// In each language, a program that is right on piles of at most 1, and its helpers.
const PROJECTS: [(&str, &str); 14] = [
    ("cpp/include/game.h", "bool wins(int a, int b);"),
    (
        "cpp/src/game.cpp",
        "#include \"game.h\"\nbool wins(int a, int b) { return a + b; }",
    ),
    (
        "cpp/src/main.cpp",
        "#include <iostream>\n#include \"game.h\"\nint main() { int a, b; while (std::cin >> a >> b) std::cout << wins(a, b) << '\\n'; }",
    ),
    ("go/go.mod", "module game\n"),
    (
        "go/rules/rules.go",
        "package rules\nfunc Wins(a, b int) int { return a | b }",
    ),
    (
        "go/main.go",
        "package main\nimport (\"fmt\"; \"game/rules\")\nfunc main() { for { var a, b int; if n, _ := fmt.Scan(&a, &b); n < 2 { return }; fmt.Println(rules.Wins(a, b)) } }",
    ),
    (
        "java/src/rules/Game.java",
        "package rules; public class Game { public static int wins(int a, int b) { return a | b; } }",
    ),
    (
        "java/src/app/Start.java",
        "package app; public class Start { public static void main(String[] w) { var in = new java.util.Scanner(System.in); while (in.hasNextInt()) System.out.println(rules.Game.wins(in.nextInt(), in.nextInt())); } }",
    ),
    (
        "js/game.js",
        "exports.wins = line => line == '0 0' ? '0' : '1';",
    ),
    (
        "js/main.js",
        "for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) console.log(require('./game').wins(line));",
    ),
    (
        "pascal/game.pas",
        "unit game; interface function wins(a, b: longint): longint; implementation function wins(a, b: longint): longint; begin wins := a or b end; end.",
    ),
    (
        "pascal/main.pas",
        "uses game; var a, b: longint; begin while not seekeof do begin read(a, b); writeln(wins(a, b)) end end.",
    ),
    (
        "rust/src/game.rs",
        "pub fn wins(line: &str) -> u8 { line.contains('1') as u8 }",
    ),
    (
        "rust/src/main.rs",
        "mod game; fn main() { for line in std::io::stdin().lines() { println!(\"{}\", game::wins(&line.unwrap())) } }",
    ),
];

#[test]
fn a_submission_may_be_a_folder_in_every_language() {
    if !available("Java, Node, Pascal, Go and Rust", TOOLS) {
        return;
    }
    let dir = tempdir().unwrap();
    for (name, source) in PROJECTS {
        put(&dir.path().join("class"), name, source);
    }
    let line = "judge poj1067 class --max-pile 1 --time-limit 20 --format csv";
    let csv = run_in(dir.path(), line).expect(0);
    assert_eq!(records(&csv).len(), 6, "{csv}");
}

#[test]
fn old_and_typeset_sources_get_the_change_that_compiles() {
    let old = "#include <iostream.h>\nvoid main() {\n long a, b;\n while (cin >> a >> b) cout << (a + b > 0) << endl;\n}\n";
    let gets = "#include <cstdio>\nint main() {\n char s[64];\n while (gets(s)) puts(s[0] + s[2] > 96 ? \"1\" : \"0\");\n}\n";
    let dash = "#include <iostream>\nint main() {\n long a, b;\n while (std::cin >> a >> b) std::cout << (0 – a < b) << “\\n”;\n}\n";
    for (source, kind, lines) in [
        (old, "portability", &[1, 2][..]),
        (gets, "portability", &[4]),
        (dash, "typeset-sign", &[4]),
    ] {
        judging::assert_mended("poj1067 --max-pile 1", "a.cpp", source, &[kind], lines);
    }
}
