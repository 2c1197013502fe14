//! What is asked about a line, and reading the line for each row of values.

use super::{
    Check, Verdict, answer, aside,
    decision::Decider,
    question::Given,
    replacement::{self, Replacement},
    settings::{self, Row, Stride},
};
use crate::error::{Error, Result};
use crate::exact::{ceil, range::Range, target::Target};
use crate::formula::{
    Formula, Request,
    languages::{LENIENT, rules_of},
    program::Op,
    syntax::places::is_arithmetic,
};
use crate::language::MODELLED;
use crate::model::dialect::Dialect;
use crate::search::Search;
use crate::threads;
use crate::threads::cores;
use rug::{Integer, Rational};
use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Checks one line of code, as `phloor check` does.
///
/// ```
/// use phloor::{Checker, Dialect, Formula, Language, Verdict};
/// let python = Dialect::default().language(Language::Python);
/// let check = Checker::new(&Formula::parse_as("int(n*0.29)", python)?).run()?;
/// assert_eq!((check.verdict, check.first.unwrap().k), (Verdict::Wrong, 100.into()));
/// assert_eq!(check.replacement.unwrap().text, "n*29//100");
///
/// let frames = Checker::line("int(t*fps)", python).set("fps", "24,25").step("1/fps").to(3600).run_all()?;
/// assert_eq!(frames[0].verdict, Verdict::Right);
/// assert_eq!(frames[1].first.as_ref().unwrap().k, 29);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    text: String,
    dialect: Dialect,
    given: Given,
    step: Option<String>,
    settings: Vec<(String, String)>,
    /// Holds the watcher; its range is not used.
    search: Search,
}

impl Checker {
    /// Compares the line with itself over the reals, from 0 up to the largest value for which the
    /// variable and the exact result fit their types. In Python that is 10^18.
    ///
    /// A variable that the line shows to be fractional is tried with 0 to 6 decimals, as far as its
    /// type keeps every digit.
    pub fn new(formula: &Formula) -> Checker {
        Checker::line(&formula.source().text, formula.source().dialect)
    }

    /// The same for a line as it stands in a program. It may have further unknowns, which are then
    /// [set](Checker::set), and what cannot be modelled around its cut is set aside.
    pub fn line(text: &str, dialect: Dialect) -> Checker {
        Checker {
            text: text.into(),
            dialect,
            given: Given::default(),
            step: None,
            settings: Vec::new(),
            search: Search::new(Range::single(&Integer::ZERO)),
        }
    }

    /// Says what the line is meant to compute, with k as the value of its variable.
    #[must_use]
    pub fn target(mut self, target: Target) -> Checker {
        self.given.target = Some(target);
        self
    }

    /// Chooses the first value of the variable.
    #[must_use]
    pub fn from(self, from: impl Into<Integer>) -> Checker {
        self.from_value(from.into())
    }

    /// Chooses the last value of the variable.
    #[must_use]
    pub fn to(self, to: impl Into<Integer>) -> Checker {
        self.to_value(to.into())
    }

    /// As [`Checker::from`], for a value that need not be whole.
    #[must_use]
    pub fn from_value(mut self, from: impl Into<Rational>) -> Checker {
        self.given.from = from.into();
        self
    }

    /// As [`Checker::to`], for a value that need not be whole.
    #[must_use]
    pub fn to_value(mut self, to: impl Into<Rational>) -> Checker {
        self.given.to = Some(to.into());
        self
    }

    /// Makes the variable go in steps such as `0.01`, `1/25` or `1/fps`. Each value is rounded once
    /// to the variable's type.
    #[must_use]
    pub fn step(mut self, step: &str) -> Checker {
        self.step = Some(step.into());
        self
    }

    /// Gives another unknown a value in the line's language, a list such as `24,25,30` or a range
    /// such as `1..4096`.
    #[must_use]
    pub fn set(mut self, name: &str, values: &str) -> Checker {
        self.settings.push((name.trim().into(), values.into()));
        self
    }

    /// As [`Search::watch`].
    #[must_use]
    pub fn watch(
        self,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Checker {
        Checker {
            search: self.search.watch(watcher),
            ..self
        }
    }

    /// Does the check, which takes a few seconds at most.
    ///
    /// # Errors
    /// [`Error::Refused`] if no target was given and the line is no rounding of a rising line over
    /// the reals. [`Error::Input`] if the line cannot be read, the range is reversed or passes what the
    /// variable holds, the step is no positive fraction, or a name is set that the line lacks or that
    /// has several values. [`Error::Interrupted`] if the watcher cancels.
    pub fn run(&self) -> Result<Check> {
        match &settings::rows(&self.settings)?[..] {
            [row] => self.run_row(
                row,
                &Decider {
                    search: self.search.clone(),
                    sharers: 1,
                },
            ),
            _ => Err(Error::Input(
                "several values are set, and each has a check of its own: use run_all".into(),
            )),
        }
    }

    /// A check for each combination of the values that are set. They share the time of a few.
    ///
    /// # Errors
    /// As [`Checker::run`], but for several values, of which there may be 10,000 combinations.
    pub fn run_all(&self) -> Result<Vec<Check>> {
        let rows = settings::rows(&self.settings)?;
        if rows.len() == 1 {
            return Ok(vec![self.run()?]);
        }
        let mut checks = self.run_rows(&rows, &self.search.stage(0.0, 0.8))?;
        // The rows that their share did not decide get all the time again, if that is much more.
        let mut undecided: Vec<&mut Check> = checks
            .iter_mut()
            .filter(|check| check.verdict == Verdict::Unknown)
            .collect();
        if 4 * undecided.len() <= rows.len() {
            let rows: Vec<Row> = undecided.iter().map(|check| check.set.clone()).collect();
            let again = self.run_rows(&rows, &self.search.stage(0.8, 1.0))?;
            for (check, again) in undecided.iter_mut().zip(again) {
                **check = again;
            }
        }
        Ok(checks)
    }

    fn run_rows(&self, rows: &[Row], search: &Search) -> Result<Vec<Check>> {
        let decider = Decider {
            search: search.quiet().threads(1),
            sharers: rows.len() as u64,
        };
        let done = AtomicUsize::new(0);
        threads::map(rows, cores(), |row| {
            search.report(done.fetch_add(1, Ordering::Relaxed) as f64 / rows.len() as f64)?;
            self.run_row(row, &decider)
        })
    }

    /// For whole inputs, only the replacement. Without a target there is one only for a wrong line.
    pub(crate) fn mend(&self) -> Result<Option<Replacement>> {
        let formula = self.read(&Row::new(), &self.text)?;
        let question = self.given.question(&formula, None)?;
        let decider = Decider {
            search: self.search.clone().threads(1),
            sharers: 4,
        };
        let is_wanted = self.given.target.is_some()
            || decider
                .decide(&formula, &question.target, &question.range)?
                .verdict
                == Verdict::Wrong;
        Ok(if is_wanted {
            replacement::find(&question, &decider)?.best
        } else {
            None
        })
    }

    /// Keeps a replacement from calling a library, which the line's file may not import.
    pub(crate) fn without_imports(mut self) -> Checker {
        self.given.lacks_imports = true;
        self
    }

    /// Whether the line as a whole cuts anything, or else why it cannot be checked as a whole.
    pub(crate) fn cuts_as_a_whole(&self) -> Result<bool> {
        let row = settings::rows(&self.settings)?.swap_remove(0);
        let formula = self.read(&row, &self.text)?;
        if !cuts_in_last_statement(&formula) {
            return Ok(false);
        }
        if !self.can_check(&formula) {
            self.given.question(&formula, None)?;
        }
        Ok(true)
    }

    fn read(&self, row: &Row, text: &str) -> Result<Formula> {
        let request = Request {
            is_pasted: !row.is_empty(),
            ..Request::new(self.dialect)
        };
        Formula::parse_pasted(&(settings::statements(row) + text), &request)
    }

    /// Of several cuts, the worst is the answer.
    fn run_row(&self, row: &Row, decider: &Decider) -> Result<Check> {
        let parts = self.parts(row)?;
        let mut checks = Vec::new();
        for (part, formula) in &parts {
            let step = self
                .step
                .as_ref()
                .map(|step| Stride::read(step, row, formula))
                .transpose()?;
            let mut check = answer::of(
                formula,
                &self.given,
                step.as_ref(),
                &decider.shared(parts.len() as u64),
            )?;
            check.set.clone_from(row);
            check.details.part.clone_from(part);
            checks.push(check);
        }
        let with = |verdict: Verdict| checks.iter().position(|check| check.verdict == verdict);
        let mut worst = checks.remove(with(Verdict::Wrong).or(with(Verdict::Unknown)).unwrap_or(0));
        worst.details.other_parts = checks
            .into_iter()
            .filter_map(|check| Some((check.details.part?, check.verdict)))
            .collect();
        Ok(worst)
    }

    /// The whole line if it can be checked, and otherwise each part of it that can, with its text.
    fn parts(&self, row: &Row) -> Result<Vec<(Option<String>, Formula)>> {
        let read = |text: &str| self.read(row, text);
        let whole = read(&self.text);
        let (context, statement) = aside::last_statement(&self.text);
        let mut parts = Vec::new();
        if !whole.as_ref().is_ok_and(|formula| self.can_check(formula)) {
            let read_part = |part: &str| {
                let formula = read(&format!("{context}{part}")).ok()?;
                (cuts_in_last_statement(&formula) && self.can_check(&formula)).then_some(formula)
            };
            let computes = |name: &str| {
                MODELLED
                    .into_iter()
                    .map(rules_of)
                    .chain([&LENIENT])
                    .any(|rules| is_arithmetic(name, rules))
            };
            let found = aside::parts(statement, &read_part, &computes);
            parts.extend(
                found
                    .into_iter()
                    .map(|(part, formula)| (Some(part.into()), formula)),
            );
        }
        if parts.is_empty() {
            parts.push((None, whole?));
        }
        let formulas: Vec<&Formula> = parts.iter().map(|(_, formula)| formula).collect();
        settings::check_names(row, &formulas, self.step.as_deref())?;
        Ok(parts)
    }

    /// Whether the line does anything, and there is a truth to compare it with.
    fn can_check(&self, formula: &Formula) -> bool {
        let is_only_a_place = formula.request().is_pasted
            && formula.program().nodes[formula.program().value]
                .span
                .is_empty();
        let has_meaning = |formula: &Formula| formula.meaning(&ceil(&self.given.from)).is_some();
        !is_only_a_place
            && (self.given.target.is_some()
                || has_meaning(formula)
                || formula
                    .as_fractional()
                    .is_some_and(|line| has_meaning(&line)))
    }
}

/// A division of integers is a cut too.
fn cuts_in_last_statement(formula: &Formula) -> bool {
    let floating = formula.as_fractional();
    let program = floating.as_ref().unwrap_or(formula).program();
    let divisions = program.nodes.iter().filter(|node| {
        node.constant.is_none()
            && (node.op == Op::FloorDiv
                || node.ty.is_integer() && matches!(node.op, Op::Div | Op::Shr))
    });
    program
        .cuts()
        .chain(divisions)
        .any(|node| node.span.end > program.last_statement)
}
