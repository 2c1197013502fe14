//! Looks for values at which a line is wrong, where the line cannot be searched on a whole range.
//!
//! The engine needs one variable times a constant, and `int(t*fps)` or `int(t % 1 * 1000)` is not
//! that. But a failure needs no proof, only a *witness*: a value for each name at which the line
//! differs from the same line in exact fractions. So everyday values are tried, the simplest first.
//! Finding no witness proves nothing.

use super::{
    Basis, Check, Verdict,
    checker::Checker,
    parts,
    readings::is_random,
    settings::{self, Row, Stride},
};
use crate::error::{Error, Result};
use crate::exact::ceil;
use crate::formula::{
    Formula,
    meaning::fractions,
    program::{Op, Unknown},
    syntax::words::last_word,
    types::Type,
};
use crate::model::trace::Trace;
use itertools::chain;
use rug::{Integer, Rational};
use std::sync::LazyLock;

/// So many combinations of values take about a second for a short line.
const COMBINATIONS: usize = 30_000;
/// The bytes of a short line. A longer one gets fewer combinations.
const SHORT_LINE: usize = 60;
/// A failure at a smaller k is as ordinary as any witness.
const ORDINARY_K: u32 = 1_000_000;
const MOST_NAMES: usize = 8;
const LARGEST_EXPONENT: u32 = 16;
/// Names that usually stand for whole numbers, and are first tried only with those.
const COUNTS: [&str; 9] = [
    "n", "k", "i", "count", "qty", "quantity", "total", "fps", "frames",
];

/// Numbers up to 10^6 with up to three decimals, the simplest first: 1, 2, 10, 100, 0.1, 3, …
static EVERYDAY: LazyLock<Vec<Rational>> = LazyLock::new(|| {
    // Each scale in thousandths, and how much less usual than a plain whole number its multiples are.
    let scales = [
        (1000, 1),
        (10_000, 2),
        (100_000, 2),
        (100, 2),
        (10, 3),
        (1_000_000, 4),
        (1, 6),
        (10_000_000, 10),
        (100_000_000, 15),
        (1_000_000_000, 20),
    ];
    let mut values: Vec<(u64, u64)> = Vec::new();
    for (scale, weight) in scales {
        let digits = (1..=5000 / weight)
            .filter(|digits| digits % 10 != 0 && digits * scale <= 1_000_000_000);
        values.extend(digits.map(|digits| (digits * weight, digits * scale)));
    }
    values.sort_by_key(|(cost, _)| *cost);
    Vec::from_iter(values.iter().map(|&(_, value)| (value, 1000).into()))
});

/// What came of trying everyday values in a line.
pub struct Trial {
    /// The line as it was read, with the witness's values if there is one.
    pub line: Formula,
    /// The part that was tried, unless that was the whole line.
    pub part: Option<String>,
    /// The values that the user gave.
    pub set: Row,
    /// How many combinations of values were tried.
    pub tried: usize,
    /// How many of those gave the line an exact fraction to be compared with.
    pub compared: usize,
    pub witness: Option<Witness>,
}

/// Values at which a line differs from the same line in exact fractions.
#[derive(Default)]
pub struct Witness {
    /// The value of each unknown of the line, in their order, with the type that it was given.
    pub values: Vec<(String, Rational, Type)>,
    pub computed: Option<Integer>,
    pub exact: Integer,
    /// Whether this is only a tie under `round` at a guessed fraction, which does not make a line wrong.
    pub is_tie: bool,
    pub trace: Trace,
}

impl Trial {
    /// A trial of a whole line in which nothing has been tried yet.
    pub fn new(line: Formula, set: Row) -> Trial {
        Trial {
            line,
            part: None,
            set,
            tried: 0,
            compared: 0,
            witness: None,
        }
    }

    /// The values of the witness, if there is one.
    pub fn values(&self) -> &[(String, Rational, Type)] {
        self.witness.as_ref().map_or(&[], |it| &it.values)
    }

    pub fn verdict(&self) -> Verdict {
        match &self.witness {
            Some(witness) if !witness.is_tie => Verdict::Wrong,
            _ => Verdict::Unknown,
        }
    }

    /// The most convincing trial has the least rank. A negative result mostly comes from unlikely values.
    fn rank(&self) -> (bool, bool, bool) {
        let witness = self.witness.as_ref();
        witness.map_or((true, true, true), |it| (false, it.is_tie, it.exact < 0))
    }
}

/// All that `phloor check` finds out about a line.
pub enum Answer {
    /// The engine's check for each combination of the values that were set.
    Checked(Vec<Check>),
    Tried(Box<Trial>),
}

impl Checker {
    /// Checks the line with the engine. Unless that proves it or finds an ordinary failure, everyday
    /// values are tried in whatever the engine could not search.
    pub(crate) fn answer(&self) -> Result<Answer> {
        let checked = self.run_all();
        let check = checked.iter().flatten().next();
        let first = check.and_then(|check| check.first.as_ref());
        if self.is_sweep()
            || self.given.target.is_some()
            || first.is_some_and(|first| *first.k.as_abs() < ORDINARY_K)
            || check.is_some_and(|check| check.verdict == Verdict::Right)
        {
            return checked.map(Answer::Checked);
        }
        let set = settings::first_row(&self.settings)?;
        let is_stated = check.is_some_and(|check| check.basis == Basis::Stated);
        let is_refused = matches!(checked, Err(Error::Refused(_)));
        let is_searched =
            |line: Formula| self.can_check(&line) && (is_stated || !line.variable().is_difference);
        let is_decided =
            |text: &str| !is_refused && self.read(&set, text, None).is_ok_and(is_searched);
        let is_telling = |trial: &Trial| {
            let has_unknowns = !trial.line.program().unknowns.is_empty();
            trial.verdict() == Verdict::Wrong || (has_unknowns && checked.is_err())
        };
        match self.try_values(COMBINATIONS, is_decided)? {
            Some(trial) if is_telling(&trial) => Ok(Answer::Tried(trial.into())),
            _ => checked.map(Answer::Checked),
        }
    }

    /// Tries so many combinations of values in the line or in its parts, except those parts that
    /// `is_decided`. There is no trial if nothing in the line rounds to an integer.
    pub(crate) fn try_values(
        &self,
        combinations: usize,
        is_decided: impl Fn(&str) -> bool,
    ) -> Result<Option<Trial>> {
        let set = settings::first_row(&self.settings)?;
        let (context, statement) = parts::last_statement(&self.text);
        let read = |part: &str| {
            let text = format!("{context}{part}");
            let line = self.read(&set, &text, Some(Vec::new())).ok()?;
            // A whole line without unknowns, such as `int(0.29*100)`, is its own witness.
            let is_constant = line.program().unknowns.is_empty() && line.has_whole_value();
            (can_try(&line) || (is_constant && part == statement)).then_some(line)
        };
        let mut found = match read(statement) {
            Some(line) => vec![(statement, line)],
            None => parts::find(statement, &read),
        };
        if !found.is_empty() {
            self.check_settings(&set, &found)?;
        }
        found.retain(|(part, _)| !is_decided(&format!("{context}{part}")));
        let mut trials = Vec::new();
        for (part, line) in &found {
            let length = line.source().text.len().max(SHORT_LINE);
            let share = combinations * SHORT_LINE / length / found.len();
            trials.push(Trial {
                part: (*part != statement).then(|| part.to_string()),
                ..self.try_line(line, &set, share)?
            });
        }
        Ok(trials.into_iter().min_by_key(|it| (it.rank(), it.tried)))
    }

    /// Tries small whole numbers, then fractions for the names that are not like counts, and then for all.
    fn try_line(&self, line: &Formula, set: &Row, combinations: usize) -> Result<Trial> {
        let unknowns = &line.program().unknowns;
        let stride = self.stride(set, line)?;
        let mut best = Trial::new(line.clone(), set.clone());
        let mut earlier = None;
        for (round, share) in [8, 2, 1].into_iter().enumerate() {
            let list = |(place, unknown): (usize, &Unknown)| {
                let is_count = COUNTS.contains(&last_word(&unknown.name));
                let is_whole = unknown.is_whole || round == 0 || (round == 1 && is_count);
                let is_on_step = place == 0 || !unknown.is_like_a_constant;
                let step = stride.as_ref().filter(|_| is_on_step);
                let values = self.values_for(unknown, place == 0, step, is_whole);
                let values = values.filter(|value| {
                    round > 0 || *value <= 1000 || place == 0 && self.given.from > 0
                });
                values.take(combinations).collect()
            };
            let lists: Vec<Vec<Rational>> = unknowns.iter().enumerate().map(list).collect();
            if round == 2 && lists.iter().any(Vec::is_empty) {
                let why = "the range holds no everyday value: check --from, --to and --step";
                return Err(Error::Input(why.into()));
            }
            if earlier.replace(lists.clone()).as_ref() == Some(&lists) {
                continue;
            }
            let tuples = (1..=EVERYDAY.len()).flat_map(|product| tuples(&lists, product));
            for values in tuples.take((combinations - best.tried) / share + 1) {
                self.search
                    .report(best.tried as f64 / combinations as f64)?;
                best.tried = combinations.min(best.tried + 1);
                let outcome = compare_at(line, &values);
                best.compared = best
                    .tried
                    .min(best.compared + usize::from(outcome.is_some()));
                let Some((line, Some(mut witness))) = outcome else {
                    continue;
                };
                witness.is_tie &=
                    stride.is_none() && !values.iter().all(|value| value.is_integer());
                if (false, witness.is_tie, witness.exact < 0) < best.rank() {
                    (best.line, best.witness) = (line, Some(witness));
                }
                if best.rank() == (false, false, false) {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// The values to try for a name, the simplest first. The range applies only to the variable.
    fn values_for<'a>(
        &'a self,
        unknown: &'a Unknown,
        is_variable: bool,
        stride: Option<&Stride>,
        is_whole: bool,
    ) -> impl Iterator<Item = Rational> + use<'a> {
        let step = stride.map(|stride| stride.size.clone());
        let step = step.filter(|step| step.is_integer() || !unknown.is_whole);
        let to = self.given.to.as_ref().filter(|_| is_variable);
        let starts_late = is_variable && (self.given.from > 0 || to.is_some_and(|to| *to <= 0));
        let unit = step.clone().unwrap_or(1.into());
        let start = starts_late.then(|| ceil(&(self.given.from.clone() / &unit)));
        let whole = is_whole || step.is_some();
        let counts = EVERYDAY.iter().filter(move |it| it.is_integer() || !whole);
        let from = Some(&self.given.from).filter(|_| is_variable);
        let negatives = from.is_some_and(|from| *from < 0 && !starts_late);
        let signed = move |it: &Rational| chain([it.clone()], negatives.then(|| -it.clone()));
        chain(starts_late.then(Rational::new), counts.flat_map(signed))
            .map(move |count| (count + start.clone().unwrap_or_default()) * &unit)
            .filter(move |value| from.is_none_or(|from| value >= from))
            .filter(move |value| to.is_none_or(|to| value <= to))
            .filter(|value| !unknown.is_exponent || *value <= LARGEST_EXPONENT)
    }
}

/// Whether a line rounds to an integer, has a whole result, and is quick to evaluate.
fn can_try(line: &Formula) -> bool {
    let program = line.program();
    let is_huge = |op: &Op| matches!(op, Op::Literal(x) if x.numer().significant_bits() + x.denom().significant_bits() > 2000);
    let rounds = |line: &Formula| line.has_whole_value() && line.last_cuts().next().is_some();
    program.unknowns.len() <= MOST_NAMES
        && !program.unknowns.iter().any(|it| is_random(&it.name))
        && !program.nodes.iter().any(|node| is_huge(&node.op))
        && (rounds(line) || line.with_floating_variable().iter().any(rounds))
}

/// The combinations of one value from each list whose places, counted from 1, have this product.
fn tuples(lists: &[Vec<Rational>], product: usize) -> Vec<Vec<&Rational>> {
    let Some((last, others)) = lists.split_last() else {
        return Vec::from_iter((product == 1).then(Vec::new));
    };
    let least = if others.is_empty() { product } else { 1 };
    let places = (least..=product.min(last.len())).filter(|place| product.is_multiple_of(*place));
    let with = |place: usize| {
        let starts = tuples(others, product / place).into_iter();
        starts.map(move |start| [start, vec![&last[place - 1]]].concat())
    };
    places.flat_map(with).collect()
}

/// The line with these values for its unknowns, and what it gives if that is not exact. There is no result if the line
/// cannot be evaluated in exact fractions there.
fn compare_at(line: &Formula, values: &[&Rational]) -> Option<(Formula, Option<Witness>)> {
    let own = line.variable().ty;
    let floating = if own.is_integer() { Type::DOUBLE } else { own };
    let read = |whole: Type| {
        let mut typed = Vec::new();
        for (unknown, &value) in line.program().unknowns.iter().zip(values) {
            let ty = unknown.ty.unwrap_or(match value.is_integer() {
                true if unknown.is_whole && own.is_integer() => own,
                true => whole,
                false => floating,
            });
            typed.push((unknown.name.clone(), value.clone(), ty));
        }
        let line = line.read_again(|request| request.values = Some(typed.clone()));
        Some((line.ok().filter(Formula::has_whole_value)?, typed))
    };
    // Where `/` drops the fraction of two integers, a line that rounds a quotient has floating names.
    let as_floating = || read(floating).filter(|(line, _)| line.program().cuts().next().is_some());
    let is_typed = line.rules().is_statically_typed();
    let (line, values) = is_typed.then(as_floating).flatten().or_else(|| read(own))?;
    let program = line.program();
    let fractions = fractions::values(program).filter(|_| program.library_constants.is_empty())?;
    let exact = fractions[program.output].numer().clone();
    let computed = program.result(&Integer::ZERO);
    let witness = (computed.as_ref() != Some(&exact)).then(|| Witness {
        is_tie: fractions::has_tie(program, &fractions),
        trace: program.trace(&Integer::ZERO, &exact),
        values,
        computed,
        exact,
    });
    Some((line, witness))
}
