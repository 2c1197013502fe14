//! Finding the tests in a folder or a zip file, in any of the layouts that judges use.

use super::naming::{FileKind, is_helper, is_wrong_on_purpose, packages, role_of};
use crate::app::judge::tree::{Tree, is_hidden};
use crate::error::Result;
use std::{collections::BTreeMap, fs::File, path::Path};

/// Files are named by their paths below the top, with `/` between the parts.
#[derive(Default)]
pub struct Test {
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
}

pub struct TestFiles {
    tree: Tree,
    pub tests: Vec<Test>,
    /// Inputs that a Kattis package holds to show that its validator rejects them.
    pub invalid_inputs: Vec<String>,
    /// How many files it holds to show that wrong output is rejected.
    pub wrong_on_purpose: usize,
    /// All other files.
    pub skipped: Vec<String>,
}

impl TestFiles {
    pub fn open(path: &Path) -> Result<TestFiles> {
        let mut skipped = Vec::new();
        let tree = Tree::open(path, &mut skipped)?;
        let names = tree.names();
        let mut files = TestFiles {
            tree,
            tests: Vec::new(),
            invalid_inputs: Vec::new(),
            wrong_on_purpose: 0,
            skipped,
        };
        files.sort_into_tests(names);
        let of_tests = files
            .tests
            .iter()
            .flat_map(|test| test.inputs.iter().chain(&test.answers));
        files.tree.check(of_tests.chain(&files.invalid_inputs))?;
        Ok(files)
    }

    fn sort_into_tests(&mut self, names: Vec<String>) {
        let mut tests: BTreeMap<String, Test> = BTreeMap::new();
        let mut others = Vec::new();
        let packages = packages(&names);
        for name in names {
            let is_invalid = name
                .split('/')
                .any(|part| part.starts_with("invalid_input"));
            match role_of(&name) {
                _ if is_wrong_on_purpose(&name) => self.wrong_on_purpose += 1,
                _ if is_helper(&name, &packages) => self.skipped.push(name),
                Some((FileKind::Input, _)) if is_invalid => self.invalid_inputs.push(name),
                Some((FileKind::Input, test)) => tests.entry(test).or_default().inputs.push(name),
                Some((FileKind::Answer, test)) if !is_invalid => {
                    tests.entry(test).or_default().answers.push(name)
                }
                _ => others.push(name),
            }
        }
        // Polygon's inputs have no ending: they are numbers, or the names of its answers. Hydro's may add `.txt`.
        for name in others {
            let is_number = name
                .rsplit('/')
                .next()
                .is_some_and(|last| last.bytes().all(|byte| byte.is_ascii_digit()));
            let lower = name.to_lowercase();
            let key = lower.strip_suffix(".txt").unwrap_or(&lower);
            let lacks_input = tests.get(key).map(|test| test.inputs.is_empty());
            if !is_hidden(&name) && lacks_input.unwrap_or(is_number) {
                tests.entry(key.into()).or_default().inputs.push(name);
            } else {
                self.skipped.push(name);
            }
        }
        for test in tests.into_values() {
            // Without an input beside them, these are a compiled solution and a library, not answers.
            let is_no_answer = |name: &String| {
                name.rsplit('/')
                    .next()
                    .is_some_and(|last| last == "a.out" || last.starts_with("lib"))
            };
            if test.inputs.is_empty() && test.answers.iter().all(is_no_answer) {
                self.skipped.extend(test.answers);
            } else {
                self.tests.push(test);
            }
        }
        self.skipped.sort();
    }

    pub fn read(&self, name: &str) -> Result<File> {
        self.tree.read(name)
    }
}
