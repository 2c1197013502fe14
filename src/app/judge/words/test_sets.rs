//! The files and the summary of `hack`.

use crate::app::judge::{
    catalogue::Standing,
    problem::Problem,
    shortcuts::Label,
    testset::hack::{TestSet, stem},
};
use crate::text::{
    table::{Table, cells},
    units::counted,
};

/// How many of the files that defeat a shortcut are named.
const NAMED_FILES: usize = 5;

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

pub fn table(set: &TestSet) -> Table {
    let row = |(shortcut, standing): &(Label, Standing)| {
        let defeated_by = match standing {
            Standing::Stopped { places, cases } => {
                let more = places.get(NAMED_FILES..).filter(|more| !more.is_empty());
                let more = more.map_or(String::new(), |more| format!(" and {} more", more.len()));
                format!(
                    "{}{more} ({})",
                    places[..places.len().min(NAMED_FILES)].join(" "),
                    counted(cases, "case")
                )
            }
            Standing::Safe => "none: it is exact within the limits".into(),
            Standing::Passes(case) => {
                format!("none, for want of room: add `{}`", case)
            }
            Standing::Undefined(..) | Standing::Unbroken => "none found, which is no proof".into(),
        };
        cells![shortcut.name.clone(), defeated_by]
    };
    Table::new(["shortcut", "defeated by"], set.standings.iter().map(row))
}
