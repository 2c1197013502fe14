//! `fix_code`, pasted into a program of each language, is accepted at every size and with slack.

use crate::common::*;
use crate::judge_faults::judge_source;
use std::fs;
use tempfile::tempdir;

/// The largest pile and slack. Each but the last of a kind is the edge of what its function takes.
const LIMITS: [(&str, Option<&str>); 6] = [
    ("3e9", None),
    ("2^63-2", None),
    ("1e40", None),
    ("3e9", Some("3e9")),
    ("2^63-2", Some("2^63-2")),
    ("1e24", Some("9e14")),
];

/// `program` makes a source from a function, whether piles pass 64 bits, and whether there is slack.
/// It reads T and the cases, and prints L or W for each.
fn check(name: &str, probe: &str, program: impl Fn(&str, bool, bool) -> String) {
    if !available(probe, probe) {
        return;
    }
    for (max_pile, max_slack) in LIMITS {
        let dir = tempdir().unwrap();
        let slack = max_slack.map_or(String::new(), |most| format!("max_slack = '{most}'"));
        let keys =
            format!("input = 'counted'\nmax_cases = 80000\nwin = 'W'\nlose = 'L'\nmax_pile = '{max_pile}'\n{slack}");
        fs::write(dir.path().join("p.toml"), keys).unwrap();
        // A command that names a source gets its fix in that language.
        let wrong =
            run_in(dir.path(), &format!("judge p.toml --max-pile {max_pile} --format json -- false {name}")).expect(1);
        let wrong: serde_json::Value = serde_json::from_str(&wrong).unwrap();
        let source = program(wrong["fix_code"].as_str().unwrap(), max_pile.starts_with("1e"), max_slack.is_some());
        let json = judge_source(&format!("'{}/p.toml' --time-limit 60", dir.path().display()), name, &source);
        assert_eq!(json["verdict"], "AC", "{source}\n{json:#}");
    }
}

fn either<'a>(condition: bool, yes: &'a str, no: &'a str) -> &'a str {
    if condition { yes } else { no }
}

fn c_program(function: &str, is_big: bool, has_slack: bool) -> String {
    format!(
        "{function}\n#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ char a[99], b[99], m[99]; scanf(\"%s\", a);\n\
         while (scanf(\"%s %s{}\", a, b, m) >= 2) puts(mover_loses({}{}) ? \"L\" : \"W\"); }}",
        either(has_slack, " %s", ""),
        either(is_big, "a, b", "atoll(a), atoll(b)"),
        either(has_slack, ", atoll(m)", ""),
    )
}

#[test]
fn c() {
    check("a.c", "gcc --version", c_program);
}

#[test]
fn cpp() {
    check("a.cpp", "g++ --version", c_program);
}

#[test]
fn python() {
    check("a.py", "python3 --version", |function, _, _| {
        format!(
            "{function}\nimport sys\ninput()\nprint('\\n'.join('WL'[mover_loses(*map(int, line.split()))] for line in sys.stdin))"
        )
    });
}

#[test]
fn javascript() {
    check("a.js", "node --version", |function, _, _| {
        format!(
            "{function}\nconst lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice(1);\n\
             console.log(lines.map(line => mover_loses(...line.split(' ')) ? 'L' : 'W').join('\\n'));"
        )
    });
}

#[test]
fn java() {
    check("Main.java", "javac -version", |function, is_big, has_slack| {
        let parse = either(is_big, "new java.math.BigInteger", "Long.parseLong");
        let arguments: Vec<String> = (0..2 + usize::from(has_slack)).map(|i| format!("{parse}(w[{i}])")).collect();
        format!(
            "public class Main {{\n{function}\npublic static void main(String[] x) throws Exception {{\n\
             var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)); in.readLine(); var out = new StringBuilder();\n\
             for (String line; (line = in.readLine()) != null;) {{ String[] w = line.split(\" \"); out.append(mover_loses({}) ? \"L\\n\" : \"W\\n\"); }}\n\
             System.out.print(out); }} }}",
            arguments.join(", ")
        )
    });
}

#[test]
fn rust() {
    check("a.rs", "rustc --version", |function, is_big, has_slack| {
        format!(
            "{function}\nfn main() {{ let mut out = String::new(); for line in std::io::stdin().lines().skip(1) {{\n\
             let line = line.unwrap(); let w: Vec<&str> = line.split(' ').collect();\n\
             out += if mover_loses({}{}) {{ \"L\\n\" }} else {{ \"W\\n\" }}; }} print!(\"{{out}}\"); }}",
            either(is_big, "w[0], w[1]", "w[0].parse().unwrap(), w[1].parse().unwrap()"),
            either(has_slack, ", w[2].parse().unwrap()", ""),
        )
    });
}

#[test]
fn go() {
    check("a.go", "go version", |function, is_big, has_slack| {
        let names = either(has_slack, "&a, &b, &m", "&a, &b");
        format!(
            "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\n{function}\nfunc main() {{\n\
             in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)\ndefer out.Flush()\nvar t int\nvar {} {}\n\
             for fmt.Fscan(in, &t); t > 0; t-- {{\nfmt.Fscan(in, {names})\n\
             if mover_loses({}) {{ fmt.Fprintln(out, \"L\") }} else {{ fmt.Fprintln(out, \"W\") }}\n}}\n}}",
            names.replace('&', ""),
            either(is_big, "big.Int", "int64"),
            names.replace('&', either(is_big, "&", "")),
        )
    });
}

#[test]
fn pascal() {
    check("a.pas", "fpc -iV", |function, is_big, has_slack| {
        let read = "function word: ansistring; var c: char; s: ansistring; begin s := ''; read(c); \
                    while c > ' ' do begin s := s + c; read(c) end; word := s end;\n\
                    function number: int64; var n: int64; code: integer; begin val(word, n, code); number := n end;";
        format!(
            "{function}\n{read}\nvar a, b: {}; m: int64; t: longint;\nbegin for t := 1 to number do begin a := {pile}; b := {pile}; {}\n\
             if mover_loses(a, b{}) then writeln('L') else writeln('W') end end.",
            either(is_big, "ansistring", "int64"),
            either(has_slack, "m := number;", ""),
            either(has_slack, ", m", ""),
            pile = either(is_big, "word", "number"),
        )
    });
}
