//! Checking an existing test set: are the inputs legal, are the answers exact, and what would pass?

use super::{
    answers::Answers,
    breakers,
    cases::Cases,
    catalogue::{Shortcut, catalogue},
    input::Input,
    problem::Problem,
};
use crate::error::{Error, Result};
use crate::game::Position;
use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

/// How many cases are held in memory.
const CHUNK: usize = 2048;

pub struct Audit {
    pub inputs: usize,
    /// The cases of the legal inputs.
    pub cases: u64,
    pub faults: Vec<Fault>,
    pub shortcuts: Vec<(Shortcut, Standing)>,
}

pub struct Fault {
    pub kind: FaultKind,
    /// The file, the line and the cause.
    pub message: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    IllegalInput,
    WrongAnswer,
    MissingFile,
}

/// What the tests do to a shortcut.
pub enum Standing {
    /// It is wrong on the case at this `file:line`.
    Stopped(String),
    /// It is wrong on no test, but it is on this legal case.
    Passes(Position),
    /// It is wrong on no test, but C leaves its result undefined at this `file:line`.
    Undefined(String, Option<Position>),
    /// No legal case breaks it.
    Safe,
    /// Neither the tests nor the hard cases break it, which is no proof.
    Unbroken,
}

/// Where a shortcut was first wrong, and first undefined.
#[derive(Clone, Default)]
struct Marks {
    wrong: Option<String>,
    undefined: Option<String>,
}

pub fn audit(problem: &Problem, dir: &Path) -> Result<Audit> {
    let (files, shortcuts) = (files_in(dir)?, catalogue(problem)?);
    let ends_in = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let shown = |path: &Path| path.strip_prefix(dir).unwrap_or(path).display().to_string();
    let mut tests: BTreeMap<PathBuf, (Vec<&Path>, Vec<&Path>)> = Default::default();
    for file in files.iter().filter(|file| ends_in(file, &["in", "out", "ans"])) {
        let (inputs, answers) = tests.entry(file.with_extension("")).or_default();
        if ends_in(file, &["in"]) { inputs } else { answers }.push(file);
    }
    let mut audit = Audit {
        inputs: tests.values().map(|(inputs, _)| inputs.len()).sum(),
        cases: 0,
        faults: Vec::new(),
        shortcuts: Vec::new(),
    };
    if audit.inputs == 0 {
        return Err(Error::Input(format!("{} holds no .in file: give the folder of the tests", dir.display())));
    }
    let mut marks = vec![Marks::default(); shortcuts.len()];
    for (inputs, answers) in tests.values() {
        let alone = match (&inputs[..], &answers[..]) {
            // A compiled solution, not an answer.
            ([], [program]) if program.ends_with("a.out") => None,
            ([], [answer, ..]) => Some(format!("{}: there is no .in file beside it", shown(answer))),
            ([input, ..], []) => Some(format!("{}: there is no .out or .ans file beside it", shown(input))),
            _ => None,
        };
        audit.faults.extend(alone.map(|message| Fault { kind: FaultKind::MissingFile, message }));
        for input in inputs {
            let answers = answers.iter().map(|path| Answers::open(path, shown(path))).collect::<Result<Vec<_>>>()?;
            let mut test = Test { problem, shortcuts: &shortcuts, name: shown(input), marks: marks.clone(), answers };
            match test.read(input) {
                Ok(cases) => {
                    for answers in test.answers {
                        audit.faults.extend(
                            answers.finish(cases)?.map(|message| Fault { kind: FaultKind::WrongAnswer, message }),
                        );
                    }
                    (audit.cases, marks) = (audit.cases + cases, test.marks);
                }
                Err(Error::Input(message)) => audit.faults.push(Fault { kind: FaultKind::IllegalInput, message }),
                Err(error) => return Err(error),
            }
        }
    }
    let hard = Cases::new(problem, 0).in_order();
    for (shortcut, marks) in shortcuts.into_iter().zip(marks) {
        let standing = standing(problem, &shortcut, marks, &hard)?;
        audit.shortcuts.push((shortcut, standing));
    }
    Ok(audit)
}

fn standing(problem: &Problem, shortcut: &Shortcut, marks: Marks, hard: &[Position]) -> Result<Standing> {
    if let Some(place) = marks.wrong {
        return Ok(Standing::Stopped(place));
    }
    let breakers = breakers::of_shortcut(problem, shortcut, hard, &crate::Search::new(problem.piles()))?;
    Ok(match (marks.undefined, breakers.cases.into_iter().next()) {
        (Some(place), case) => Standing::Undefined(place, case),
        (None, Some(case)) => Standing::Passes(case),
        (None, None) if breakers.proved_safe => Standing::Safe,
        (None, None) => Standing::Unbroken,
    })
}

/// The files below a folder, without hidden ones such as those that macOS adds to archives.
fn files_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(dir).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(dir).to_owned();
                return Err(Error::file("read", &path)(
                    error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
                ));
            }
        }
    }
    Ok(files)
}

/// One input as it is read, with its answer files.
struct Test<'a> {
    problem: &'a Problem,
    shortcuts: &'a [Shortcut],
    name: String,
    marks: Vec<Marks>,
    answers: Vec<Answers>,
}

impl Test<'_> {
    /// Gives the number of cases, or [`Error::Input`] if the input is illegal.
    fn read(&mut self, path: &Path) -> Result<u64> {
        let mut input = Input::open(self.problem, File::open(path).map_err(Error::file("read", path))?, &self.name)?;
        let (mut chunk, mut total) = (vec![Position::default(); CHUNK], 0);
        loop {
            let mut lines = Vec::new();
            while lines.len() < CHUNK && input.next(&mut chunk[lines.len()])? {
                lines.push(input.line());
            }
            let cases = &chunk[..lines.len()];
            for answers in &mut self.answers {
                cases.iter().try_for_each(|case| answers.check(self.problem, case))?;
            }
            for (shortcut, marks) in
                self.shortcuts.iter().zip(&mut self.marks).filter(|(_, marks)| marks.wrong.is_none())
            {
                for ((predicted, case), line) in shortcut.predict(cases).into_iter().zip(cases).zip(&lines) {
                    if predicted != Some(case.mover_loses()) {
                        if predicted.is_some() { &mut marks.wrong } else { &mut marks.undefined }
                            .get_or_insert_with(|| format!("{}:{line}", self.name));
                    }
                }
            }
            total += cases.len() as u64;
            if cases.len() < CHUNK {
                return Ok(total);
            }
        }
    }
}
