//! Checking an existing test set: are the inputs legal, are the answers exact, and what would pass?

use super::files::{Test, TestFiles};
use crate::app::judge::{
    case::Case,
    catalogue::{Catalogue, Standing, Tested},
    problem::{
        Problem,
        answers::Lines,
        input::{Input, unread},
        tokens::FormatFlaws,
    },
};
use crate::error::{Error, Result};
use itertools::Itertools;
use std::{collections::BTreeMap, io::Read, path::Path};

/// How many cases are held in memory.
const CHUNK: usize = 2048;

/// What `audit` found in a set of tests.
#[derive(Default)]
pub struct Audit {
    pub inputs: usize,
    /// The cases of the legal inputs.
    pub cases: u64,
    pub defects: Vec<Defect>,
    /// The files that are not in plain form.
    pub sloppy: Vec<(String, FormatFlaws)>,
    /// How many inputs are meant to be illegal, and are.
    pub invalid_inputs: usize,
    /// How many files hold output that is meant to be wrong.
    pub wrong_on_purpose: usize,
    /// Each file that was not read, with the reason.
    pub skipped: BTreeMap<String, String>,
    /// No cases are searched for where the tests already stop a shortcut.
    pub shortcuts: Vec<Tested>,
}

impl Audit {
    /// How many shortcuts that are known to be wrong get through the tests.
    pub fn passing(&self) -> usize {
        let passing = self.shortcuts.iter().filter(|one| one.gets_through());
        passing.count()
    }
}

/// A fault of a test set, for which `audit` exits with 1.
pub enum Defect {
    /// The reader's error, with the file and the line.
    IllegalInput(String),
    /// This input is filed as invalid, but a validator would accept it.
    LegalInput(String),
    WrongAnswers(WrongAnswers),
    NoAnswerFor(String),
    NoInputFor(String),
}

/// What is wrong with an answer file.
#[derive(Default)]
pub struct WrongAnswers {
    pub file: String,
    pub count: u64,
    pub first: Option<WrongLine>,
    /// How many answers it has, if that is too few, and its last line.
    pub too_few: Option<(u64, u64)>,
    /// The first line after the last answer.
    pub surplus: Option<(u64, String)>,
    pub cases: u64,
}

pub struct WrongLine {
    pub line: u64,
    pub case: Case,
    pub expected: String,
    pub got: String,
}

struct Auditor<'a> {
    problem: &'a Problem,
    files: &'a TestFiles,
    catalogue: &'a Catalogue<'a>,
    standings: Vec<Standing>,
    audit: &'a mut Audit,
}

/// Checks the tests in a folder or a zip file. `progress` is told which share is done.
pub fn audit(problem: &Problem, path: &Path, progress: &(dyn Fn(f64) + Sync)) -> Result<Audit> {
    let files = TestFiles::open(path)?;
    let catalogue = Catalogue::new(problem)?;
    let inputs = files.tests.iter().map(|test| test.inputs.len()).sum();
    if inputs == 0 {
        return Err(Error::Input(format!(
            "{} holds no .in file, nor any input named like input1.txt, I.1 or 01: give the folder of the tests",
            path.display()
        )));
    }
    let mut audit = Audit {
        inputs,
        wrong_on_purpose: files.wrong_on_purpose,
        skipped: files.skipped.clone(),
        ..Audit::default()
    };
    let mut auditor = Auditor {
        problem,
        files: &files,
        catalogue: &catalogue,
        standings: vec![Standing::default(); catalogue.shortcuts.len()],
        audit: &mut audit,
    };
    for (place, test) in files.tests.iter().enumerate() {
        progress(0.5 * place as f64 / files.tests.len() as f64);
        auditor.check(test)?;
    }
    let standings = auditor.standings;
    audit.sloppy.retain(|(_, flaws)| !flaws.is_empty());
    for name in &files.invalid_inputs {
        match is_valid(problem, files.read(name)?, name) {
            Ok(true) => audit.defects.push(Defect::LegalInput(name.clone())),
            Ok(false) | Err(Error::Input(_)) => audit.invalid_inputs += 1,
            Err(error) => return Err(error),
        }
    }
    let cases = problem.cases(0, &|share| progress(0.5 + 0.2 * share));
    audit.shortcuts = catalogue.tested(&cases, &standings, &|share| progress(0.7 + 0.3 * share))?;
    Ok(audit)
}

/// Whether a package's validator would accept an input, which must be in plain form and hold a case.
fn is_valid(problem: &Problem, file: impl Read, name: &str) -> Result<bool> {
    let mut input = Input::open(problem, file, name)?;
    let mut case = Case::default();
    let mut has_case = false;
    while input.next(&mut case)? {
        has_case = true;
    }
    Ok(has_case && input.flaws().is_empty())
}

impl Auditor<'_> {
    fn check(&mut self, test: &Test) -> Result<()> {
        match (test.inputs.first(), test.answers.first()) {
            (Some(input), None) => self.audit.defects.push(Defect::NoAnswerFor(input.clone())),
            (None, Some(answer)) => self.audit.defects.push(Defect::NoInputFor(answer.clone())),
            _ => {}
        }
        for input in &test.inputs {
            // An illegal input stops no shortcut.
            let before = self.standings.clone();
            match self.read(input, &test.answers) {
                Err(Error::Input(message)) => {
                    self.audit.defects.push(Defect::IllegalInput(message));
                    self.standings = before;
                }
                other => other?,
            }
        }
        Ok(())
    }

    /// Gives [`Error::Input`] if the input is illegal.
    fn read(&mut self, name: &str, answer_names: &[String]) -> Result<()> {
        let mut input = Input::open(self.problem, self.files.read(name)?, name)?;
        let mut answer_files = Vec::new();
        for file in answer_names {
            let lines = Lines::new(self.problem, self.files.read(file)?).map_err(unread(file))?;
            let wrong = WrongAnswers {
                file: file.clone(),
                ..WrongAnswers::default()
            };
            answer_files.push(AnswerFile { lines, wrong });
        }
        let mut chunk = vec![Case::default(); CHUNK];
        let mut total = 0;
        loop {
            let mut lines = Vec::new();
            while lines.len() < CHUNK && input.next(&mut chunk[lines.len()])? {
                lines.push(input.line());
            }
            let cases = &chunk[..lines.len()];
            for file in &mut answer_files {
                for case in cases {
                    file.check(self.problem, case)?;
                }
            }
            self.try_shortcuts(cases, |place| format!("{name}:{}", lines[place]));
            total += cases.len() as u64;
            if cases.len() < CHUNK {
                break;
            }
        }
        self.audit.cases += total;
        self.audit.sloppy.push((name.to_owned(), input.flaws()));
        for mut file in answer_files {
            let mut wrong = file.wrong;
            wrong.surplus = file.lines.next().map_err(unread(&wrong.file))?;
            let flaws = file.lines.flaws();
            self.audit.sloppy.push((wrong.file.clone(), flaws));
            if wrong.first.is_some() || wrong.too_few.is_some() || wrong.surplus.is_some() {
                self.audit.defects.push(Defect::WrongAnswers(wrong));
            }
        }
        Ok(())
    }

    /// Tries the shortcuts that no test has stopped yet on these cases.
    fn try_shortcuts(&mut self, cases: &[Case], place_of: impl Fn(usize) -> String) {
        let open = Vec::from_iter(self.standings.iter().positions(|one| !one.is_stopped()));
        for (&shortcut, mistakes) in open.iter().zip(self.catalogue.mistakes(&open, cases)) {
            let standing = &mut self.standings[shortcut];
            let first_wrong = mistakes.wrong.first().map(|&place| place_of(place));
            standing.wrong_at.extend(first_wrong);
            if standing.undefined_at.is_none() {
                standing.undefined_at = mistakes.undefined.map(&place_of);
            }
        }
    }
}

struct AnswerFile<'a> {
    lines: Lines<'a>,
    wrong: WrongAnswers,
}

impl AnswerFile<'_> {
    /// Takes the next line as the answer to this case.
    fn check(&mut self, problem: &Problem, case: &Case) -> Result<()> {
        let wrong = &mut self.wrong;
        wrong.cases += 1;
        match self.lines.next().map_err(unread(&wrong.file))? {
            None => {
                let end = (wrong.cases - 1, self.lines.number());
                wrong.too_few.get_or_insert(end);
            }
            Some((_, got)) if problem.said(wrong.cases, &got) == problem.question.answer(case) => {}
            Some((line, got)) => {
                wrong.count += 1;
                let expected = problem.answer_line(wrong.cases, case);
                wrong.first.get_or_insert_with(|| WrongLine {
                    line,
                    case: case.clone(),
                    expected,
                    got,
                });
            }
        }
        Ok(())
    }
}
