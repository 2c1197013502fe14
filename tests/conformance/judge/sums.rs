//! The exact functions for sums in each language, and their packages under `verifyproblem`.

use crate::common::{judging::*, *};

#[test]
fn python() {
    assert_number_fix_is_accepted("a.py", |functions, name, _, has_r| {
        format!(
            "{functions}\nimport sys\nfor line in list(sys.stdin)[{}:]:\n    print({name}(*map(int, line.split())))\n",
            u8::from(has_r)
        )
    });
}

#[test]
fn cpp() {
    assert_number_fix_is_accepted("a.cpp", |functions, name, is_big, has_r| {
        let ty = if is_big { "std::string" } else { "long long" };
        let [skip, read, pass] = if has_r {
            ["std::cin >> r;", ">> r", ", r"]
        } else {
            [""; 3]
        };
        format!(
            "{functions}\n#include <iostream>\nint main() {{ {ty} n; long long r; {skip} while (std::cin >> n {read}) std::cout << {name}(n{pass}) << '\\n'; }}"
        )
    });
}

#[test]
fn java() {
    if !available("javac", "javac -version") {
        return;
    }
    assert_number_fix_is_accepted("Main.java", |functions, name, is_big, has_r| {
        let parse = if is_big {
            "new java.math.BigInteger"
        } else {
            "Long.parseLong"
        };
        let [skip, pass] = if has_r {
            ["in.next();", ", in.nextLong()"]
        } else {
            [""; 2]
        };
        format!(
            "public class Main {{\n{functions}\npublic static void main(String[] x) {{ var in = new java.util.Scanner(System.in); {skip}\n\
             while (in.hasNext()) System.out.println({name}({parse}(in.next()){pass})); }} }}"
        )
    });
}

#[test]
fn javascript() {
    if !available("node", "node --version") {
        return;
    }
    assert_number_fix_is_accepted("a.js", |functions, name, _, has_r| {
        format!(
            "{functions}\nconst lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice({});\n\
             console.log(lines.map(line => {name}(...line.split(' '))).join('\\n'));",
            u8::from(has_r)
        )
    });
}

#[test]
fn packages_verify() {
    let path = tools_path();
    if !available(
        "problemtools, with LaTeX",
        &format!("{path} verifyproblem --help && command -v lualatex"),
    ) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for (problem, wrong) in [
        ("p5172", "double.cpp"),
        ("dodge-the-lasers", "short_slope.cpp"),
    ] {
        let line = format!(
            "rm -rf sum; $PHLOOR hack {problem} --out sum --layout kattis --package >&2 && {path} verifyproblem -j 2 sum"
        );
        assert_holds(&shell(dir.path(), &line).expect(0), &["0 errors", wrong]);
        run_in(dir.path(), &format!("audit {problem} sum --strict")).expect(0);
    }
}

#[test]
fn each_usual_way_to_solve_p5172_gets_a_fix() {
    let folder = root().join("tests/solutions/p5172");
    for name in names(&folder) {
        let source = read(folder.join(&name));
        let json = judge_source("p5172 --time-limit 20", &name, &source);
        assert_eq!(kinds(&json), ["precision"], "{json:#}");
        let fixed = with_replacements(&source, &json);
        let again = judge_source("p5172 --time-limit 20", &name, &fixed);
        assert_eq!(again["verdict"], "AC", "{fixed}");
    }
}
