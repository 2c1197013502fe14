//! `fix_code`, pasted into a program of each language, is accepted at every size and with slack.

use crate::common::fixes::{assert_fix_is_accepted, either};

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
    assert_fix_is_accepted("a.c", "gcc --version", c_program);
}

#[test]
fn cpp() {
    assert_fix_is_accepted("a.cpp", "g++ --version", c_program);
}

#[test]
fn python() {
    assert_fix_is_accepted("a.py", "python3 --version", |function, _, _| {
        format!(
            "{function}\nimport sys\ninput()\nprint('\\n'.join('WL'[mover_loses(*map(int, line.split()))] for line in sys.stdin))"
        )
    });
}

#[test]
fn rust() {
    assert_fix_is_accepted("a.rs", "rustc --version", |function, is_big, has_slack| {
        format!(
            "{function}\nfn main() {{ let mut out = String::new(); for line in std::io::stdin().lines().skip(1) {{\n\
             let line = line.unwrap(); let w: Vec<&str> = line.split(' ').collect();\n\
             out += if mover_loses({}{}) {{ \"L\\n\" }} else {{ \"W\\n\" }}; }} print!(\"{{out}}\"); }}",
            either(
                is_big,
                "w[0], w[1]",
                "w[0].parse().unwrap(), w[1].parse().unwrap()"
            ),
            either(has_slack, ", w[2].parse().unwrap()", ""),
        )
    });
}

#[test]
fn javascript() {
    assert_fix_is_accepted("a.js", "node --version", |function, _, _| {
        format!(
            "{function}\nconst lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice(1);\n\
             console.log(lines.map(line => mover_loses(...line.split(' ')) ? 'L' : 'W').join('\\n'));"
        )
    });
}

#[test]
fn java() {
    assert_fix_is_accepted(
        "Main.java",
        "javac -version",
        |function, is_big, has_slack| {
            let parse = either(is_big, "new java.math.BigInteger", "Long.parseLong");
            let arguments: Vec<String> = (0..2 + usize::from(has_slack))
                .map(|i| format!("{parse}(w[{i}])"))
                .collect();
            format!(
                "public class Main {{\n{function}\npublic static void main(String[] x) throws Exception {{\n\
             var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)); in.readLine(); var out = new StringBuilder();\n\
             for (String line; (line = in.readLine()) != null;) {{ String[] w = line.split(\" \"); out.append(mover_loses({}) ? \"L\\n\" : \"W\\n\"); }}\n\
             System.out.print(out); }} }}",
                arguments.join(", ")
            )
        },
    );
}

#[test]
fn go() {
    assert_fix_is_accepted("a.go", "go version", |function, is_big, has_slack| {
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
    assert_fix_is_accepted("a.pas", "fpc -iV", |function, is_big, has_slack| {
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
