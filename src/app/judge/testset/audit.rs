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
    shortcuts::Breakers,
};
use crate::error::{Error, Result};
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
        let passes = |tested: &&Tested| {
            matches!(tested.standing, Standing::Passes) && !tested.breakers.cases.is_empty()
        };
        self.shortcuts.iter().filter(passes).count()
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

/// Where a shortcut was first wrong, and first undefined.
#[derive(Clone, Default)]
struct Marks {
    wrong: Option<String>,
    undefined: Option<String>,
}

struct Auditor<'a> {
    problem: &'a Problem,
    files: &'a TestFiles,
    catalogue: &'a Catalogue<'a>,
    marks: Vec<Marks>,
    audit: Audit,
}

/// Checks the tests in a folder or a zip file. `progress` is told which share is done.
pub fn audit(problem: &Problem, path: &Path, progress: &dyn Fn(f64)) -> Result<Audit> {
    let files = TestFiles::open(path)?;
    let catalogue = Catalogue::new(problem)?;
    let labels = catalogue.labels();
    let inputs = files.tests.iter().map(|test| test.inputs.len()).sum();
    if inputs == 0 {
        return Err(Error::Input(format!(
            "{} holds no .in file, nor any input named like input1.txt, I.1 or 01: give the folder of the tests",
            path.display()
        )));
    }
    let audit = Audit {
        inputs,
        wrong_on_purpose: files.wrong_on_purpose,
        skipped: files.skipped.clone(),
        ..Audit::default()
    };
    let mut auditor = Auditor {
        problem,
        files: &files,
        catalogue: &catalogue,
        marks: vec![Marks::default(); labels.len()],
        audit,
    };
    for (place, test) in files.tests.iter().enumerate() {
        progress(0.5 * place as f64 / files.tests.len() as f64);
        auditor.check(test)?;
    }
    let Auditor {
        marks, mut audit, ..
    } = auditor;
    for name in &files.invalid_inputs {
        match is_valid(problem, files.read(name)?, name) {
            Ok(true) => audit.defects.push(Defect::LegalInput(name.clone())),
            Ok(false) | Err(Error::Input(_)) => audit.invalid_inputs += 1,
            Err(error) => return Err(error),
        }
    }
    let cases = problem.cases(0, &|share| progress(0.5 + 0.2 * share));
    let open = Vec::from_iter((0..labels.len()).filter(|&at| marks[at].wrong.is_none()));
    let searching = |share: f64| progress(0.7 + 0.3 * share);
    let mut found = catalogue
        .all_breakers(&open, &cases, &searching)?
        .into_iter();
    for (label, marks) in labels.into_iter().zip(marks) {
        let (standing, breakers) = match marks.wrong {
            Some(place) => {
                let places = vec![place];
                (Standing::Stopped { places, cases: 1 }, Breakers::default())
            }
            None => (
                marks
                    .undefined
                    .map_or(Standing::Passes, Standing::Undefined),
                found.next().unwrap_or_default(),
            ),
        };
        audit.shortcuts.push(Tested {
            label,
            standing,
            breakers,
        });
    }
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
            let before = self.marks.clone();
            match self.read(input, &test.answers) {
                Err(Error::Input(message)) => {
                    self.audit.defects.push(Defect::IllegalInput(message));
                    self.marks = before;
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
            answer_files.push(AnswerFile {
                lines,
                wrong: WrongAnswers {
                    file: file.clone(),
                    ..WrongAnswers::default()
                },
            });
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
                cases
                    .iter()
                    .try_for_each(|case| file.check(self.problem, case))?;
            }
            self.mark(cases, |place| format!("{name}:{}", lines[place]));
            total += cases.len() as u64;
            if cases.len() < CHUNK {
                break;
            }
        }
        self.audit.cases += total;
        let mut sloppy = vec![(name.to_owned(), input.flaws())];
        for AnswerFile {
            mut lines,
            mut wrong,
        } in answer_files
        {
            wrong.surplus = lines.next().map_err(unread(&wrong.file))?;
            sloppy.push((wrong.file.clone(), lines.flaws()));
            if wrong.first.is_some() || wrong.too_few.is_some() || wrong.surplus.is_some() {
                self.audit.defects.push(Defect::WrongAnswers(wrong));
            }
        }
        self.audit
            .sloppy
            .extend(sloppy.into_iter().filter(|(_, flaws)| !flaws.is_empty()));
        Ok(())
    }

    fn mark(&mut self, cases: &[Case], place_of: impl Fn(usize) -> String) {
        let open: Vec<usize> = (0..self.marks.len())
            .filter(|&shortcut| self.marks[shortcut].wrong.is_none())
            .collect();
        for (&shortcut, mistakes) in open.iter().zip(self.catalogue.mistakes(&open, cases)) {
            let marks = &mut self.marks[shortcut];
            marks.wrong = mistakes.wrong.first().map(|&place| place_of(place));
            if marks.undefined.is_none() {
                marks.undefined = mistakes.undefined.map(&place_of);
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
                wrong.too_few = wrong
                    .too_few
                    .or(Some((wrong.cases - 1, self.lines.number())))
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
