//! The files that `hack` writes, and the table that it prints.

use super::shortcuts::{least_case, legend};
use crate::app::judge::{
    catalogue::{Standing, Tested},
    problem::Problem,
    testset::hack::{TestSet, stem},
};
use crate::text::{
    table::{Table, cells},
    units::counted,
};

/// How many of the files that defeat a shortcut are named.
const NAMED_FILES: usize = 2;

/// Where the files of a test set go.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Flat,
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
        files.push((format!("{folder}{}.in", stem(test)), problem.input(cases)));
        files.push((
            format!("{folder}{}.{ending}", stem(test)),
            problem.output(cases),
        ));
    }
    files
}

/// For each shortcut, the files that defeat it and the least case that does.
pub fn text(problem: &Problem, set: &TestSet) -> String {
    let row = |tested: &Tested| {
        let defeated_by = match &tested.standing {
            Standing::Stopped { places, cases } => {
                let (named, more) = places.split_at(places.len().min(NAMED_FILES));
                let more = match more.len() {
                    0 => String::new(),
                    more => format!(" and {more} more"),
                };
                format!("{}{more} ({})", named.join(" "), counted(cases, "case"))
            }
            _ if !tested.breakers.cases.is_empty() => "no test had room for it".into(),
            _ if tested.breakers.is_proved => "none: it is exact within the limits".into(),
            _ => "none found, which is no proof".into(),
        };
        let has_case = !tested.breakers.cases.is_empty();
        cells![
            tested.label.name.clone(),
            defeated_by,
            has_case.then(|| least_case(&tested.breakers)),
            tested.label.description.clone()
        ]
    };
    let columns = [
        "shortcut",
        "defeated by",
        "least case that breaks it",
        "what it computes",
    ];
    let table = Table::new(columns, set.shortcuts.iter().map(row));
    format!("{table}\n{}\n", legend(problem))
}
