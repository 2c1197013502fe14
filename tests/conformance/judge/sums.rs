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

#[test]
fn floors_in_floating_point_fail_p5172_and_the_tests_of_hack() {
    let dir = tempfile::tempdir().unwrap();
    run_in(dir.path(), "hack p5172 --out tests").expect(0);
    for real in ["double", "long double"] {
        let json = judge("p5172", &format!("sum.cpp --flags \"-O2 '-DREAL={real}'\""));
        assert_eq!(kinds(&json), ["precision"], "{json:#}");
        assert_holds(
            json["diagnosis"].as_str().unwrap(),
            &["behaves like f", "needs about"],
        );
        assert!(!json["diagnosis"].to_string().contains("needs only"));
        assert_eq!(line_numbers(&json, false), [9], "{json:#}");
        assert_eq!(line_numbers(&json, true), [13, 34], "{json:#}");
        let example = &json["counterexample"];
        let [_, n, r] = example["input"]
            .as_str()
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect::<Vec<u128>>()[..]
        else {
            panic!()
        };
        if real == "double" {
            let sum: i64 = (1..=n)
                .map(|i| 1 - 2 * ((i * i * r).isqrt() % 2) as i64)
                .sum();
            assert_eq!(example["expected"], sum.to_string());
            assert_ne!(example["got"], example["expected"]);
        }
        let line = format!(
            "g++ -w -O2 '-DREAL={real}' '{}/tests/solutions/sum.cpp' || exit 9; for t in tests/*.in; do ./a.out <$t | cmp -s - ${{t%in}}out || exit 1; done",
            root().display()
        );
        shell(dir.path(), &line).expect(1);
    }
    assert_eq!(judge("p5172", "sum.cpp")["verdict"], "AC");
}

#[test]
fn each_wrong_solution_of_a_package_fails_the_test_that_it_names() {
    for (problem, wrong) in [
        ("p5172", &["double.cpp", "float.cpp", "long_double.cpp"][..]),
        (
            "dodge-the-lasers --max-n 1e9",
            &[
                "short_slope.cpp",
                "slope_in_double.cpp",
                "slope_with_16_decimals.cpp",
            ],
        ),
    ] {
        let dir = tempfile::tempdir().unwrap();
        run_in(
            dir.path(),
            &format!("hack {problem} --out . --layout kattis --package"),
        )
        .expect(0);
        assert_eq!(names(&dir.path().join("submissions/wrong_answer")), wrong);
        for name in wrong
            .iter()
            .filter(|name| cfg!(target_arch = "x86_64") || !name.starts_with("long"))
        {
            let file = format!("submissions/wrong_answer/{name}");
            let text = read(dir.path().join(&file));
            let test = &text.split_once("It fails on ").unwrap().1[..2];
            let line = format!(
                "g++ {file} && ./a.out <data/secret/{test}.in >out || exit 9; cmp -s out data/secret/{test}.ans"
            );
            shell(dir.path(), &line).expect(1);
        }
    }
}
