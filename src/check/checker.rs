//! Holds the question about a line, and checks the line for each combination of the values that are set.

use super::{
    Basis, Check, UnknownReason, Verdict, answer,
    decider::Decider,
    parts,
    reading::Given,
    replacement::{self, Replacement},
    ruling::Doubt,
    settings::{self, Row, Stride},
};
use crate::error::{Error, Result, quoted};
use crate::exact::{ceil, range::Range, target::Target};
use crate::formula::{
    Formula, Request,
    languages::guess,
    syntax::words::{places_of, replaced},
    types::Type,
};
use crate::language::Language;
use crate::model::dialect::Dialect;
use crate::search::Search;
use crate::threads::{self, cores};
use rug::{Integer, Rational};
use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Checks whether one line of code is exact on a range, and if not, finds the cause and a fix.
///
/// Unless a target is given, the line or a part of it must multiply one variable by a constant. For any other line,
/// `phloor check` tries sample values, but this gives an error.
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
    pub(super) text: String,
    pub(crate) dialect: Dialect,
    /// The language to read the line in, if the dialect names none and several accept it.
    preferred: Option<Language>,
    pub(super) given: Given,
    pub(crate) step: Option<String>,
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) types: Vec<(String, String)>,
    /// Holds the watcher; its range is not used.
    pub(super) search: Search,
}

impl Checker {
    /// Compares the line with itself over the reals, from 0 up to the largest value for which the
    /// variable and the exact result fit their types. In Python that is 10^18.
    ///
    /// A variable that the line shows to be fractional is tried with 0 to 6 decimals, as far as its
    /// type keeps every digit. The line is right only if its inputs are [stated](crate::Basis), and only
    /// if it is right with a variable of 32 bits too, unless the variable has a [type](Checker::type_of).
    pub fn new(formula: &Formula) -> Checker {
        let mut checker = Checker::line(&formula.source().text, formula.source().dialect);
        checker.preferred = Some(formula.language());
        checker.given.around.may_be_float = false;
        checker
    }

    /// Checks a line as it stands in a program, with the defaults of [`Checker::new`]. Any further
    /// unknowns must be [set](Checker::set), and what cannot be modelled around its rounding is set aside.
    pub fn line(text: &str, dialect: Dialect) -> Checker {
        let mut given = Given::default();
        given.around.may_be_float = true;
        Checker {
            text: text.into(),
            dialect,
            // A platform has a say only in C and C++.
            preferred: guess::usual(text).filter(|_| dialect == Dialect::default()),
            given,
            step: None,
            settings: Vec::new(),
            types: Vec::new(),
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

    /// Chooses the first value of the variable, which need not be whole.
    #[must_use]
    pub fn from_value(mut self, from: impl Into<Rational>) -> Checker {
        self.given.from = from.into();
        self
    }

    /// Chooses the last value of the variable, which need not be whole.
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

    /// Gives a name its type in the line's language, or says which type another's name stands for.
    ///
    /// ```
    /// use phloor::{Checker, Dialect, Verdict};
    /// let line = Checker::line("n*29/100", Dialect::default()).to(1_000_000_000);
    /// assert_eq!(line.run()?.verdict, Verdict::Unknown);
    /// assert_eq!(line.type_of("n", "long long").run()?.verdict, Verdict::Right);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    #[must_use]
    pub fn type_of(mut self, name: &str, ty: &str) -> Checker {
        self.types.retain(|(known, _)| known != name.trim());
        self.types.push((name.trim().into(), ty.trim().into()));
        self
    }

    /// Makes a replacement keep the line's meaning for the negatives of the range too.
    #[must_use]
    pub fn replacing_negatives(mut self) -> Checker {
        self.given.around.has_negatives = true;
        self
    }

    /// Leaves out the search for a [`Replacement`], which is often the slowest part of a check.
    #[must_use]
    pub fn without_replacement(mut self) -> Checker {
        self.given.skips_replacement = true;
        self
    }

    /// Reports progress to `watcher`, which may cancel the check, as [`Search::watch`] does.
    #[must_use]
    pub fn watch(
        mut self,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Checker {
        self.search = self.search.watch(watcher);
        self
    }

    /// Does the check, which takes a few seconds at most.
    ///
    /// # Errors
    /// [`Error::Refused`] if no target was given and the line is no rounding of a rising line over
    /// the reals. [`Error::Input`] if the line cannot be read, the range is reversed or passes what the
    /// variable holds, the step is no positive fraction, or a name is set that the line lacks or that
    /// has several values. [`Error::Interrupted`] if the watcher cancels.
    pub fn run(&self) -> Result<Check> {
        let [row] = &settings::rows(&self.settings)?[..] else {
            let why = "several values are set, and each has a check of its own: use run_all";
            return Err(Error::Input(why.into()));
        };
        self.run_row(row, &Decider::new(self.search.clone(), 1))
    }

    /// Does a check for each combination of the values that are set. Together they take the time of a few.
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
        let is_undecided = |it: &&mut Check| it.unknown_reason == Some(UnknownReason::OutOfTime);
        let undecided = Vec::from_iter(checks.iter_mut().filter(is_undecided));
        if 4 * undecided.len() <= rows.len() {
            let rows: Vec<Row> = undecided.iter().map(|check| check.set.clone()).collect();
            let again = self.run_rows(&rows, &self.search.stage(0.8, 1.0))?;
            for (check, again) in undecided.into_iter().zip(again) {
                *check = again;
            }
        }
        Ok(checks)
    }

    fn run_rows(&self, rows: &[Row], search: &Search) -> Result<Vec<Check>> {
        let decider = Decider::new(search.quiet().threads(1), rows.len() as u64);
        let done = AtomicUsize::new(0);
        threads::map(rows, cores(), |row| {
            search.report(done.fetch_add(1, Ordering::Relaxed) as f64 / rows.len() as f64)?;
            self.run_row(row, &decider)
        })
    }

    /// Finds only the replacement, for whole inputs. Without a target there is one only for a wrong line.
    pub(crate) fn mend(&self) -> Result<Option<Replacement>> {
        let reading = self.given.reading(&self.formula()?, None)?;
        let decider = Decider::new(self.search.clone().threads(1), 4);
        if self.given.target.is_none() && decider.decide(&reading)?.verdict() != Verdict::Wrong {
            return Ok(None);
        }
        let mut given = self.given.clone();
        given.around.may_be_float = false;
        replacement::find(&reading, &given, Basis::Stated, &decider)
    }

    /// The same question about a line that was lifted from a file, and so has its types written out.
    pub(crate) fn lifted(&self, text: &str, barred: &[&'static str]) -> Checker {
        let mut checker = self.clone();
        checker.text = text.into();
        checker.types.clear();
        let is_used = |name: &str| self.steps_by(name) || !places_of(name, text).is_empty();
        checker.settings.retain(|(name, _)| is_used(name));
        checker.given.around.keeps_type = true;
        checker.given.around.barred = barred.to_vec();
        checker
    }

    pub(crate) fn sets(&self, name: &str) -> bool {
        self.settings.iter().any(|(set, _)| set == name)
    }

    pub(crate) fn given_type(&self, name: &str) -> Option<&str> {
        let (_, ty) = self.types.iter().find(|(typed, _)| typed == name)?;
        Some(ty)
    }

    /// Whether the end of the range, or what the line is meant to compute, was given.
    pub(crate) fn states_range(&self) -> bool {
        self.given.to.is_some() || self.given.target.is_some()
    }

    /// Whether the step is written with this name.
    pub(crate) fn steps_by(&self, name: &str) -> bool {
        !places_of(name, self.step.as_deref().unwrap_or_default()).is_empty()
    }

    /// Whether a list or a range is set, even of one value.
    pub(crate) fn is_sweep(&self) -> bool {
        self.settings.iter().any(|(_, it)| settings::is_sweep(it))
    }

    /// The whole line, with the first of the values that are set.
    pub(crate) fn formula(&self) -> Result<Formula> {
        self.read(&settings::first_row(&self.settings)?, &self.text, None)
    }

    /// Whether the line as a whole cuts anything that may be wrong, or else why it cannot be checked.
    pub(crate) fn cuts_as_a_whole(&self) -> Result<bool> {
        let formula = self.formula()?;
        if !cuts_in_last_statement(&formula) {
            return Ok(false);
        }
        self.checkable(formula).map(|_| true)
    }

    /// The line, or else why it cannot be checked.
    fn checkable(&self, formula: Formula) -> Result<Formula> {
        if self.can_check(&formula) {
            return Ok(formula);
        }
        if !formula.multiplies_or_rounds() {
            return Err(Error::Input(format!(
                "{} neither multiplies nor rounds, so it is no line to check: give a line such as 'int(n*0.29)'",
                quoted(&self.text)
            )));
        }
        self.given.reading(&formula, None)?;
        let why =
            "the line's result is not an integer, and phloor checks only roundings to an integer";
        Err(Error::Refused(why.into()))
    }

    /// Reads a text after the values of a row. With `values`, any number of names may be unknown.
    pub(super) fn read(
        &self,
        row: &Row,
        text: &str,
        values: Option<Vec<(String, Rational, Type)>>,
    ) -> Result<Formula> {
        let request = Request {
            is_pasted: !row.is_empty() || values.is_some(),
            preferred: self.preferred,
            values,
            types: self.types.clone(),
            ..Request::new(self.dialect)
        };
        let text = replaced(text, |word| {
            let ty = self.given_type(word.text)?;
            word.stands_as_type().then(|| ty.into())
        });
        Formula::parse_pasted(&(settings::statements(row) + &text), &request)
    }

    /// Checks each part. The answer is the worst, and of several wrong ones the first to fail.
    fn run_row(&self, row: &Row, decider: &Decider) -> Result<Check> {
        let whole = self.read(row, &self.text, None);
        let division = whole.as_ref().ok().and_then(Formula::early_division);
        let mut parts = self.parts(row, whole.as_ref().ok());
        let of_rest = division.map_or(Doubt::Part, Doubt::EarlyDivision);
        let of_rest = (!parts.is_empty()).then_some(of_rest);
        if parts.is_empty() {
            parts.push((&self.text, self.checkable(whole?)?));
        }
        self.check_settings(row, &parts)?;
        let (decider, mut checks) = (decider.shared(parts.len()), Vec::new());
        for (part, line) in parts {
            let stride = self.stride(row, &line)?;
            let check = answer::of(&line, &self.given, stride.as_ref(), &of_rest, &decider)?;
            checks.push((part, check));
        }
        checks.sort_by_key(|(_, check)| {
            let first = check.first.as_ref().map(|first| first.k.clone().abs());
            (first.is_none(), first)
        });
        let verdicts = Vec::from_iter(checks.iter().map(|(it, of)| (it.to_string(), of.verdict)));
        let (_, mut check) = checks.swap_remove(0);
        check.set = row.clone();
        if of_rest.is_some() {
            check.parts = verdicts;
            check.replacement = check.replacement.map(Replacement::enclosed);
        }
        Ok(check)
    }

    /// The step that was given, if any, with the values of this row.
    pub(super) fn stride(&self, row: &Row, formula: &Formula) -> Result<Option<Stride>> {
        let read = |step: &str| Stride::read(step, row, formula);
        self.step.as_deref().map(read).transpose()
    }

    /// Refuses a type or a value that is given to a name which none of the parts reads, and a value that
    /// loses its fraction.
    pub(super) fn check_settings(&self, row: &Row, parts: &[(&str, Formula)]) -> Result<()> {
        let refused = |name: &str, why: &str| Err(Error::Input(format!("{} {why}", quoted(name))));
        for (name, _) in &self.types {
            if places_of(name, &self.text).is_empty() {
                return refused(name, "is given a type, but the line has no name like that");
            }
        }
        settings::check_divisions(&parts[0].1, settings::statements(row).len())?;
        for (place, (name, _)) in row.iter().enumerate() {
            let at = settings::statements(&row[..place]).len();
            let reads = |(_, line): &(_, Formula)| line.program().used_assignments.contains(&at);
            if !parts.iter().any(reads) && !self.steps_by(name) {
                return refused(name, "is set, but the line has no unknown of that name");
            }
        }
        Ok(())
    }

    /// Each part of the line that can be checked, with its text, unless the `whole` line can be.
    fn parts(&self, row: &Row, whole: Option<&Formula>) -> Vec<(&str, Formula)> {
        // Where the result does not use a rounding, the statements before the last are checked too.
        let statements = match whole {
            Some(line) if line.has_idle_cut() => parts::MOST_CUTS,
            Some(line) if self.can_check(line) => 0,
            _ => 1,
        };
        let (mut parts, mut text) = (Vec::new(), &self.text[..]);
        for _ in 0..statements {
            let (context, statement) = parts::last_statement(text);
            parts.extend(parts::find(statement, &|part: &str| {
                let formula = self.read(row, &format!("{context}{part}"), None).ok()?;
                (cuts_in_last_statement(&formula) && self.can_check(&formula)).then_some(formula)
            }));
            text = context;
        }
        parts
    }

    /// Whether the line does anything, and has an exact value to be compared with. A line that
    /// rounds and then goes on to a fraction has none, since no cast is made up for it.
    pub(super) fn can_check(&self, formula: &Formula) -> bool {
        let has_meaning = |line: &Formula| {
            let is_whole = line.has_whole_value() || !line.rounds();
            is_whole && line.meaning(&ceil(&self.given.from)).is_some()
        };
        let has_truth = || match formula.with_floating_variable() {
            Ok(floating) if floating.rounds() && !formula.rounds() => has_meaning(&floating),
            _ => has_meaning(formula) || formula.as_fractional().iter().any(has_meaning),
        };
        formula.multiplies_or_rounds() && (self.given.target.is_some() || has_truth())
    }
}

/// Whether the last statement of a line rounds. A variable that may be fractional is taken to be so,
/// unless only a bare cut would then cut.
fn cuts_in_last_statement(formula: &Formula) -> bool {
    let cuts_fractions = |line: Formula| line.last_cuts().any(|cut| !line.is_bare(cut));
    let likeliest = formula.as_fractional().unwrap_or(formula.clone());
    likeliest.last_cuts().count() > 0 || formula.with_floating_variable().is_ok_and(cuts_fractions)
}
