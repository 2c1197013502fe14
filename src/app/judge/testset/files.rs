//! Finding the tests in a folder or a zip file, in any of the layouts that judges use.

use super::naming::{FileKind, TestName, is_helper, is_wrong_on_purpose, packages};
use crate::app::judge::file_tree::{FileTree, LeftOut};
use crate::error::{Error, Result};
use crate::text::tame::tame_name;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    path::Path,
};

/// The files of one test, named by their paths below the top, with `/` between the parts.
#[derive(Default)]
pub struct Test {
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
}

impl Test {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().chain(&self.answers)
    }

    /// The inputs and the answers among these files.
    fn of(files: &[TestName]) -> Test {
        Test {
            inputs: names_of(files, Some(FileKind::Input)),
            answers: names_of(files, Some(FileKind::Answer)),
        }
    }

    fn is_whole(&self) -> bool {
        !self.inputs.is_empty() && !self.answers.is_empty()
    }

    fn ambiguous(&self) -> Error {
        Error::Input(format!(
            "it is ambiguous whether {} is the input for {}: name each answer after its input, as in 1.in and 1.out",
            tame_name(&self.inputs.join(" or ")),
            tame_name(&self.answers.join(" and "))
        ))
    }
}

/// The files of a folder or a zip file, sorted into tests and others.
pub struct TestFiles {
    tree: FileTree,
    pub tests: Vec<Test>,
    /// Inputs that a Kattis package holds to show that its validator rejects them.
    pub invalid_inputs: Vec<String>,
    /// How many files it holds to show that wrong output is rejected.
    pub wrong_on_purpose: usize,
    /// All other files, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

impl TestFiles {
    pub fn open(path: &Path) -> Result<TestFiles> {
        let (tree, left_out) = FileTree::open(path)?;
        let mut skipped = BTreeMap::new();
        for (name, why) in left_out {
            match why {
                LeftOut::Unreadable(error) => return Err(error),
                _ => skipped.insert(name, why.to_string()),
            };
        }
        let names = tree.names();
        let mut files = TestFiles {
            tree,
            tests: Vec::new(),
            invalid_inputs: Vec::new(),
            wrong_on_purpose: 0,
            skipped,
        };
        let candidates = files.set_aside(names);
        files.pair(candidates)?;
        let of_tests = files.tests.iter().flat_map(Test::names);
        files.tree.check(of_tests.chain(&files.invalid_inputs))?;
        Ok(files)
    }

    fn skip(&mut self, name: String) {
        self.skipped.insert(name, "not a test".into());
    }

    /// Deals with the files that are no tests, and gives the rest.
    fn set_aside(&mut self, names: Vec<String>) -> Vec<TestName> {
        let mut candidates = Vec::new();
        let packages = packages(&names);
        for name in names {
            let is_invalid = name
                .split('/')
                .any(|part| part.starts_with("invalid_input"));
            match TestName::of(&name) {
                _ if is_wrong_on_purpose(&name) => self.wrong_on_purpose += 1,
                _ if is_helper(&name, &packages) => self.skip(name),
                Some(file) if !is_invalid => candidates.push(file),
                Some(file) if file.kind == Some(FileKind::Input) && file.needs_partner => {
                    self.invalid_inputs.push(name)
                }
                _ => self.skip(name),
            }
        }
        candidates
    }

    fn pair(&mut self, candidates: Vec<TestName>) -> Result<()> {
        let mut paired = BTreeSet::new();
        let mut unpaired = Vec::new();
        for group in grouped(candidates, |file| &file.close_key) {
            let test = Test::of(&group);
            let is_copy = |name: &String| are_copies(name, &test.inputs[0]);
            if !test.is_whole() {
                unpaired.extend(group);
            } else if !test.inputs.iter().all(is_copy) {
                return Err(test.ambiguous());
            } else {
                paired.insert(group[0].loose_key.clone());
                self.tests.push(test);
            }
        }
        for group in grouped(unpaired, |file| &file.loose_key) {
            let mut test = Test::of(&group);
            if test.inputs.is_empty() {
                test.inputs = names_of(&group, None);
            }
            let is_test = test.is_whole();
            if is_test && test.inputs.len() > 1 {
                return Err(test.ambiguous());
            }
            for file in group {
                let is_beside_test =
                    file.kind.is_none() && (is_test || paired.contains(&file.loose_key));
                let mut lone = Test::default();
                if is_test && test.names().any(|name| *name == file.name) {
                    continue;
                } else if !file.needs_partner || is_beside_test {
                    self.skip(file.name);
                    continue;
                } else if file.kind == Some(FileKind::Answer) {
                    lone.answers.push(file.name);
                } else {
                    lone.inputs.push(file.name);
                }
                self.tests.push(lone);
            }
            self.tests.extend(is_test.then_some(test));
        }
        self.tests.sort_by_key(|test| test.names().next().cloned());
        Ok(())
    }

    pub fn read(&self, name: &str) -> Result<File> {
        self.tree.read(name)
    }
}

fn grouped(files: Vec<TestName>, key: fn(&TestName) -> &String) -> Vec<Vec<TestName>> {
    let mut groups: BTreeMap<String, Vec<TestName>> = BTreeMap::new();
    for file in files {
        groups.entry(key(&file).clone()).or_default().push(file);
    }
    groups.into_values().collect()
}

fn names_of(files: &[TestName], kind: Option<FileKind>) -> Vec<String> {
    let wanted = files.iter().filter(|file| file.kind == kind);
    wanted.map(|file| file.name.clone()).collect()
}

/// Whether two names differ only by an added ending, as `1.in` and `1.in.txt` do.
fn are_copies(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(str::to_lowercase);
    one.starts_with(&other) || other.starts_with(&one)
}
