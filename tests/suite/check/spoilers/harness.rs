//! Programs whose marked line passes `check --marked`, spoiled by one small change and run with the real toolchain.
//!
//! Each language has a file of five parts, with `----` between them:
//! 1. a program that prints f(n) for each n from -1000 to 1000, with slots in capitals;
//! 2. the slots of the right program, one a line;
//! 3. the spoilers, one a line: slots or further files, with ` ¦ ` between them;
//! 4. in the same form, wrong programs that a plain search must report;
//! 5. in the same form, wrong programs whose replacement is pasted in.
//!
//! `NAME` is the constant's name, `GOOD` a factor that is exact and `BAD` one that is not.

use crate::common::*;
use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;

const SLOTS: [&str; 10] = [
    "HEAD",
    "CONSTANT",
    "OPEN",
    "SIGNATURE",
    "BODY",
    "CUT",
    "CLOSE",
    "MAIN",
    "CALL",
    "TAIL",
];

pub struct Subject {
    file: &'static str,
    command: &'static str,
    cases: &'static str,
}

pub const SUBJECTS: [Subject; 6] = [
    Subject {
        file: "a.py",
        command: "python3 -B a.py",
        cases: include_str!("python.txt"),
    },
    Subject {
        file: "a.cpp",
        command: "g++ -w -std=c++17 a.cpp && ./a.out",
        cases: include_str!("cpp.txt"),
    },
    Subject {
        file: "a.c",
        command: "gcc -w a.c -lm && ./a.out",
        cases: include_str!("c.txt"),
    },
    Subject {
        file: "Main.java",
        command: "java Main.java",
        cases: include_str!("java.txt"),
    },
    Subject {
        file: "a.js",
        command: "node a.js",
        cases: include_str!("javascript.txt"),
    },
    Subject {
        file: "a.rs",
        command: "rustc --edition 2021 --cap-lints allow a.rs && ./a",
        cases: include_str!("rust.txt"),
    },
];

/// The words that stand for `NAME`, `GOOD` and `BAD`.
type Words = [&'static str; 3];

fn words(rng: &mut Rng) -> Words {
    [
        &["RATE", "share", "k2"],
        &["0.25", "0.5", "0.375"],
        &["0.29", "0.57", "0.58"],
    ]
    .map(|choices| *rng.choice(choices).unwrap())
}

impl Subject {
    pub fn works(&self) -> bool {
        let tool = self.command.split(' ').next().unwrap();
        available(tool, &format!("command -v {tool}"))
    }

    fn part(&self, place: usize) -> &'static str {
        self.cases.split("----\n").nth(place).unwrap()
    }

    /// A folder with the program, whose slots are as the change says, or else those of the right one.
    fn write(&self, change: &str, [name, good, bad]: Words) -> TempDir {
        let dir = tempfile::tempdir().unwrap();
        let finished = |text: &str| {
            text.replace("NAME", name)
                .replace("GOOD", good)
                .replace("BAD", bad)
        };
        let mut program = self.part(0).to_owned();
        for entry in change
            .split(" ¦ ")
            .chain(self.part(1).lines())
            .chain(SLOTS)
            .filter(|entry| !entry.is_empty())
        {
            let (slot, text) = entry.split_once(' ').unwrap_or((entry, ""));
            let text = text.replace("\\n", "\n");
            if SLOTS.contains(&slot) {
                program = program.replace(slot, &text);
            } else {
                std::fs::write(dir.path().join(slot), finished(&text) + "\n").unwrap();
            }
        }
        std::fs::write(dir.path().join(self.file), finished(&program)).unwrap();
        dir
    }

    fn check(&self, dir: &TempDir, options: &str) -> Ran {
        run_in(dir.path(), &format!("check {} {options}", self.file))
    }

    fn output(&self, dir: &TempDir) -> Vec<f64> {
        let out = shell(dir.path(), self.command).expect(0);
        out.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Tries a sample of so many spoilers. Each must change the output, and must keep `check` from passing, with a
    /// failure or a reason to show for it: bad input also exits with 2.
    pub fn assert_spoilers_are_seen(&self, count: usize, rng: &mut Rng) {
        let right = |[_, good, _]: Words| {
            Vec::from_iter(
                (-1000..=1000).map(|n| (f64::from(n) * good.parse::<f64>().unwrap()).floor()),
            )
        };
        let plain = words(rng);
        let dir = self.write("", plain);
        assert_eq!(self.output(&dir), right(plain));
        self.check(&dir, "--marked").expect(0);
        self.check(&dir, "").expect(0);
        let of_guard = self.part(2).lines().map(|spoiler| (spoiler, "--marked"));
        let of_search = self.part(3).lines().map(|spoiler| (spoiler, ""));
        let mut spoilers = Vec::from_iter(of_guard.chain(of_search));
        rng.shuffle(&mut spoilers);
        let mut missed = Vec::new();
        for (spoiler, options) in spoilers.into_iter().take(count) {
            let words = words(rng);
            let dir = self.write(spoiler, words);
            assert!(
                self.output(&dir)[1000..] != right(words)[1000..],
                "this spoils nothing: {spoiler}"
            );
            let ran = self.check(&dir, &format!("{options} --format json"));
            let places: Vec<Value> = serde_json::from_str(&ran.out).unwrap_or_default();
            let explains = |place: &Value| match ran.code {
                1 => place["verdict"] == "wrong",
                2 => place["verdict"].is_null() && place["reason"].is_string(),
                _ => false,
            };
            if !places.iter().any(explains) {
                missed.push(spoiler);
            }
        }
        assert!(missed.is_empty(), "{} passes with {missed:#?}", self.file);
    }

    /// Pastes the replacement into so many wrong programs. The truth is the same program with a factor
    /// a little further from 0 or nearer to it, since every product is whole or well away from that.
    pub fn assert_replacements_are_exact(&self, count: usize, rng: &mut Rng) {
        for change in self.part(4).lines().take(count) {
            let [name, good, bad] = words(rng);
            let dir = self.write(change, [name, good, bad]);
            let cuts: Vec<Value> =
                serde_json::from_str(&self.check(&dir, "--format json").expect(1)).unwrap();
            let cut = cuts.iter().find(|cut| cut["verdict"] == "wrong").unwrap();
            let field = |name: &str| cut[name].as_str().unwrap_or_else(|| panic!("{cut:#}"));
            let path = dir.path().join(self.file);
            let wrong = read(&path);
            let output_of = |program: String| {
                std::fs::write(&path, program).unwrap();
                self.output(&dir)
            };
            let mended = output_of(wrong.replacen(field("code"), field("replacement"), 1));
            let larger = output_of(wrong.replace(bad, &format!("{bad}0000001")));
            let smaller = output_of(wrong.replace(bad, &format!("({bad} - 1e-9)")));
            for (place, value) in mended.iter().enumerate() {
                let needs_smaller = place < 1000 && change.contains("floor");
                let exact = if needs_smaller {
                    smaller[place]
                } else {
                    larger[place]
                };
                assert_eq!(
                    *value,
                    exact,
                    "{} in {change}, line {place}",
                    field("replacement")
                );
            }
        }
    }
}
