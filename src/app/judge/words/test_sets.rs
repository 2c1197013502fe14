//! The files that `hack` writes, and the table that it prints.

use super::shortcuts::{self, least_case};
use crate::app::judge::{
    catalogue::Tested,
    problem::Problem,
    testset::hack::{TestSet, stem},
};
use crate::text::units::counted;

/// How many of the files that defeat a shortcut are named.
const NAMED_FILES: usize = 2;

/// Where the files of a test set go.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Arrangement {
    /// 01.in and 01.out, for Luogu, Hydro and online-judge-tools
    Flat,
    /// data/sample and data/secret, with .in and .ans
    Kattis,
}

/// The names and contents of a test set's files.
pub fn files(problem: &Problem, set: &TestSet, arrangement: Arrangement) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (test, cases) in set.tests.iter().enumerate() {
        let (folder, ending) = match (arrangement, test) {
            (Arrangement::Flat, _) => ("", "out"),
            (Arrangement::Kattis, 0) => ("data/sample/", "ans"),
            (Arrangement::Kattis, _) => ("data/secret/", "ans"),
        };
        let stem = stem(test);
        files.push((format!("{folder}{stem}.in"), problem.input(cases)));
        files.push((format!("{folder}{stem}.{ending}"), problem.output(cases)));
    }
    files
}

/// For each shortcut, the files that defeat it and the least case that does.
pub fn text(problem: &Problem, set: &TestSet) -> String {
    let middle = |tested: &Tested| {
        let files = &tested.standing.wrong_at;
        let cases = counted(tested.standing.wrong_cases, "case");
        let defeated_by = match files.len() {
            0 if !tested.breakers.cases.is_empty() => "no test had room for it".into(),
            0 if tested.breakers.is_proved => "none: it is exact within the limits".into(),
            0 => "none found, which is no proof".into(),
            1..=NAMED_FILES => format!("{} ({cases})", files.join(" ")),
            _ => {
                let (named, more) = files.split_at(NAMED_FILES);
                format!("{} and {} more ({cases})", named.join(" "), more.len())
            }
        };
        (defeated_by, least_case(&tested.breakers))
    };
    let headings = ["defeated by", "least case that breaks it"];
    shortcuts::table(problem, &set.shortcuts, headings, middle)
}
