//! `fix_code`, pasted into a program of C, C++, Python or Rust, is accepted at every size and with slack.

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
