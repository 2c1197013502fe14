//! Builds the [`Check`] of a line that has been read: its verdict, count, cause and replacement.
//!
//! The verdict comes from the results of the line's readings:
//!
//! | the likeliest reading | every other | the inputs | verdict |
//! |---|---|---|---|
//! | wrong | any | any | wrong |
//! | right | right | stated | right |
//! | right | right | guessed | unknown |
//! | right | one is wrong, or cannot be decided | any | unknown |

use super::{
    Basis, Check, Verdict,
    decider::Decider,
    explanation::explain,
    reading::{Given, Inputs, Reading},
    readings, replacement,
    ruling::{Doubt, Refutation, Ruling},
    settings::Stride,
    warnings::Warning,
};
use crate::error::Result;
use crate::exact::rounding::Rounding;
use crate::formula::Formula;
use crate::search::failure::Count;

/// Checks one line. `of_rest` is the doubt about the rest of the line, if this is only a part.
pub fn of(
    formula: &Formula,
    given: &Given,
    stride: Option<&Stride>,
    of_rest: &Option<Doubt>,
    decider: &Decider,
) -> Result<Check> {
    let (likely, basis) = readings::likely(formula, given, stride)?;
    let mut proved = Vec::new();
    let (reading, mut ruling) = decide_likely(&likely, decider, &mut proved)?;
    if let Ruling::Right(_) = ruling {
        let others = readings::others(&likely, basis, given);
        let line = &likely[0].formula;
        let doubt = first_doubt(others, &decider.shared(2), &mut proved)?
            .or(line.early_division().map(Doubt::EarlyDivision))
            .or(readings::has_untried_bits(line).then_some(Doubt::Library))
            .or(of_rest.clone())
            .or(line.has_idle_cut().then_some(Doubt::Part))
            .or((basis == Basis::Guessed).then_some(Doubt::Unstated));
        ruling = doubt.map_or(ruling, Ruling::Unknown);
    }
    let Reading { target, range, .. } = reading;
    let conditions = formula.conditions().iter().cloned();
    let mut check = Check {
        language: reading.formula.language(),
        target: target.clone(),
        guesses: reading.guesses.clone(),
        ties_to_even: target.rounding() == Rounding::RoundEven,
        range: range.clone(),
        verdict: ruling.verdict(),
        unknown_reason: ruling.unknown_reason(),
        basis,
        counted_to: ruling.right_to(reading),
        right_to: ruling.right_to(reading),
        first: None,
        explanation: None,
        count: Count::default(),
        replacement: None,
        warnings: match decider.is_thorough() {
            true => reading.formula.warnings(target, range),
            false => conditions.map(Warning::Depends).collect(),
        },
        variable: formula.variable().name.clone(),
        step: reading.stride.size.clone(),
        set: Vec::new(),
        reading: reading.clone(),
        ruling,
        sooner: None,
        proved,
        parts: Vec::new(),
    };
    let wants_replacement = match &check.ruling {
        Ruling::Unknown(Doubt::Unstated | Doubt::Part) => decider.is_thorough(),
        Ruling::Right(method) => {
            check.count.method = method.clone();
            decider.is_thorough()
        }
        Ruling::Wrong(first) => {
            let before = reading.through(&check.right_to);
            let variants = before.iter().flat_map(|it| it.variants().skip(1));
            let doubt = first_doubt(variants, &decider.shared(4), &mut Vec::new())?;
            if let Some(Doubt::Refuted(sooner)) = doubt {
                check.sooner = Some(sooner);
            }
            let model = reading.formula.model_for("the line", target);
            let rest = range.starting(&first.k).unwrap_or(range.clone());
            (check.counted_to, check.count) = decider.count(&model, rest)?;
            check.explanation = Some(explain(&model, &first.k)?);
            check.first = Some(first.clone());
            true
        }
        // A replacement is for the likeliest inputs, and would harm others.
        Ruling::Unknown(Doubt::Refuted(other)) => other.reading.stride == reading.stride,
        Ruling::Unknown(doubt) => matches!(doubt, Doubt::Unsearched(..) | Doubt::Library),
    };
    if wants_replacement && !given.skips_replacement {
        add_replacement(&mut check, given, decider)?;
    }
    Ok(check)
}

/// The ruling on the likely readings, and the one that it is about. Those that are right are added to `proved`.
fn decide_likely<'a>(
    likely: &'a [Reading],
    decider: &Decider,
    proved: &mut Vec<Reading>,
) -> Result<(&'a Reading, Ruling)> {
    let each = decider.shared(likely.len().min(2));
    let mut so_far: Option<(&Reading, Ruling)> = None;
    for reading in likely {
        let ruling = each.decide(reading)?;
        match (&ruling, &mut so_far) {
            (Ruling::Wrong(first), Some((_, known))) if reading.is_guessed_tie(&first.k) => {
                if let Ruling::Right(_) = known {
                    let (reading, first) = (reading.clone(), first.clone());
                    *known = Ruling::Unknown(Doubt::Tie(Refutation { reading, first }.into()));
                }
                break;
            }
            (Ruling::Wrong(_), _) => return Ok((reading, ruling)),
            (Ruling::Right(_), _) => proved.push(reading.clone()),
            (Ruling::Unknown(_), _) => {}
        }
        // The first undecided reading is shown, or else the finest.
        let replaces = |(shown, known): &(&Reading, Ruling)| {
            let is_finer = reading.stride.size < shown.stride.size;
            known.verdict() == Verdict::Right && (is_finer || ruling.verdict() != Verdict::Right)
        };
        if so_far.as_ref().is_none_or(replaces) {
            so_far = Some((reading, ruling));
        }
    }
    Ok(so_far.expect("a line has a likely reading"))
}

/// The doubt that the first of these readings raises that is not right. Those before it are added to `proved`.
fn first_doubt(
    readings: impl IntoIterator<Item = Reading>,
    decider: &Decider,
    proved: &mut Vec<Reading>,
) -> Result<Option<Doubt>> {
    for reading in readings {
        match decider.decide(&reading)? {
            Ruling::Right(_) => proved.push(reading),
            Ruling::Unknown(doubt) => return Ok(Some(doubt)),
            Ruling::Wrong(first) => {
                return Ok(Some(Doubt::Refuted(Refutation { reading, first }.into())));
            }
        }
    }
    Ok(None)
}

/// Adds a replacement that reaches past the first failure, if there is one.
fn add_replacement(check: &mut Check, given: &Given, decider: &Decider) -> Result<()> {
    let reading = &check.reading;
    let division = reading.formula.early_division();
    // A replacement would keep an integer division that comes too soon, unless the target was given.
    if (division.is_none() || given.target.is_some())
        && let Some(mut found) = replacement::find(reading, given, check.basis, decider)?
    {
        let end = reading.steps_in(&found.stride, &found.proved.to);
        found.exact_to = end.min(reading.range.to.clone());
        if check.first.as_ref().is_none_or(|it| found.exact_to >= it.k) {
            check.replacement = Some(found);
            return Ok(());
        }
    }
    // A line in whole numbers that no replacement improves on, such as JavaScript's `Math.floor(n*7/10)`,
    // is what phloor itself suggests. It is not called wrong for outgrowing its type at a guessed input.
    let nodes = reading.formula.program().nodes.iter();
    let mut constants = nodes.filter_map(|node| node.constant.as_ref()?.exact());
    let is_whole = reading.inputs == Inputs::Whole && constants.all(|it| it.is_integer());
    let is_open_ended = check.basis == Basis::Guessed && given.to.is_none();
    if let Some(first) = check.first.take_if(|_| is_whole && is_open_ended) {
        let doubt = division.map_or(Doubt::AtItsLimit(first), Doubt::EarlyDivision);
        check.ruling = Ruling::Unknown(doubt);
        check.right_to = check.ruling.right_to(reading);
        check.verdict = check.ruling.verdict();
        check.unknown_reason = check.ruling.unknown_reason();
        (check.explanation, check.sooner) = (None, None);
    }
    Ok(())
}
