//! Running lines in the real implementation of each language.

use crate::common::*;
use phloor::Integer;
use std::fmt::Write;

/// A line, and the values of its variable to run it on.
pub struct Trial {
    /// The variable's declaration, unless it has the language's usual type.
    pub declaration: Option<String>,
    pub variable: String,
    /// Any other declarations, and the expression.
    pub body: String,
    pub ks: Vec<Integer>,
}

pub struct Implementation {
    pub language: &'static str,
    file: &'static str,
    command: &'static str,
    usual_declaration: &'static str,
    /// Prints the value of EXPRESSION, or `undefined`.
    function: &'static str,
    call: &'static str,
    program: &'static str,
}

const C: Implementation = Implementation {
    language: "c",
    file: "a.c",
    command: "gcc -w -ffp-contract=off a.c -lm && ./a.out",
    usual_declaration: "long long NAME",
    function: r#"void fINDEX(const char *k_) { DECLARATION; NAME = atoll(k_); OTHERS printf("%lld\n", (long long)(EXPRESSION)); }"#,
    call: r#"fINDEX("K");"#,
    program: "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\nFUNCTIONS int main(void) { CALLS }",
};

pub const IMPLEMENTATIONS: [Implementation; 6] = [
    C,
    Implementation {
        language: "c++",
        file: "a.cpp",
        command: "g++ -w -std=c++20 -ffp-contract=off a.cpp && ./a.out",
        program: "#include <cmath>\n#include <cstdio>\n#include <cstdlib>\nusing namespace std;\nFUNCTIONS int main() { CALLS }",
        ..C
    },
    Implementation {
        language: "java",
        file: "A.java",
        command: "java A.java",
        usual_declaration: "long NAME",
        function: r#"static void fINDEX(String k_) { DECLARATION; NAME = 0; NAME += Long.parseLong(k_);
            try { OTHERS System.out.println((long)(EXPRESSION)); } catch (ArithmeticException e_) { System.out.println("undefined"); } }"#,
        call: r#"fINDEX("K");"#,
        program: "public class A { FUNCTIONS public static void main(String[] a) { CALLS } }",
    },
    Implementation {
        language: "python",
        file: "a.py",
        command: "python3 a.py",
        usual_declaration: "NAME: int",
        function: "def fINDEX(NAME):\n try: OTHERS print(int(EXPRESSION))\n except (ArithmeticError, ValueError): print('undefined')",
        call: "fINDEX(K)",
        program: "import math\nfrom math import sqrt, floor\nFUNCTIONS\nCALLS",
    },
    Implementation {
        language: "javascript",
        file: "a.js",
        command: "node a.js",
        usual_declaration: "let NAME",
        function: "function fINDEX(NAME) { try { OTHERS console.log(`${BigInt(Math.trunc(EXPRESSION))}`) } catch (e_) { console.log('undefined') } }",
        call: "fINDEX(K);",
        program: "FUNCTIONS CALLS",
    },
    Implementation {
        language: "rust",
        file: "a.rs",
        command: "rustc -C overflow-checks=on --cap-lints allow a.rs && ./a",
        usual_declaration: "let NAME: i64",
        function: r#"fn fINDEX(k_: &str) { DECLARATION; NAME = k_.parse().unwrap();
            println!("{}", std::panic::catch_unwind(|| { OTHERS (EXPRESSION).to_string() }).unwrap_or("undefined".into())); }"#,
        call: r#"fINDEX("K");"#,
        program: "FUNCTIONS fn main() { std::panic::set_hook(Box::new(|_| {})); CALLS }",
    },
];

impl Implementation {
    pub fn works(&self) -> bool {
        let tool = self.command.split(' ').next().unwrap();
        available(tool, &format!("command -v {tool}"))
    }

    /// The values of each trial, with `None` where the program throws or panics.
    pub fn run(&self, trials: &[Trial]) -> Vec<Vec<Option<Integer>>> {
        let mut functions = String::new();
        let mut calls = String::new();
        for (index, trial) in trials.iter().enumerate() {
            let (others, expression) = trial
                .body
                .split_at(trial.body.rfind(';').map_or(0, |at| at + 1));
            let function = self
                .function
                .replace(
                    "DECLARATION",
                    trial
                        .declaration
                        .as_deref()
                        .unwrap_or(self.usual_declaration),
                )
                .replace("NAME", &trial.variable)
                .replace("INDEX", &index.to_string())
                .replace("OTHERS", others)
                .replace("EXPRESSION", expression);
            writeln!(functions, "{function}").unwrap();
            for k in &trial.ks {
                writeln!(
                    calls,
                    "{}",
                    self.call
                        .replace("INDEX", &index.to_string())
                        .replace('K', &k.to_string())
                )
                .unwrap();
            }
        }
        let dir = tempfile::tempdir().unwrap();
        let source = self
            .program
            .replace("CALLS", &calls)
            .replace("FUNCTIONS", &functions);
        std::fs::write(dir.path().join(self.file), source).unwrap();
        let output = shell(dir.path(), self.command).expect(0);
        let mut values = output
            .lines()
            .map(|line| (line != "undefined").then(|| line.parse().unwrap()));
        trials
            .iter()
            .map(|trial| trial.ks.iter().map(|_| values.next().unwrap()).collect())
            .collect()
    }
}
