//! From a line that has been read to all that is said about it.

use super::{
    Check, Verdict,
    decision::{Decider, Decision, Dissent, variants},
    explanation::explain,
    question::{Given, Question},
    replacement::{self, Replacement},
    settings::Stride,
    warnings::Warning,
};
use crate::error::{Error, Result};
use crate::exact::{floor, rounding::Rounding, target::Target};
use crate::formula::{
    Formula,
    syntax::places::bracketed_len,
    types::{Repr, Type},
};
use crate::language::Language;
use crate::model::{dialect::Source, format::Format};
use crate::search::failure::Failure;
use rug::Integer;
use std::sync::Arc;

/// A replacement for a fractional variable serves at least this many decimals, as money has.
const LEAST_REPLACED_DECIMALS: u32 = 2;

/// What the command says beyond the fields of a [`Check`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub source: Arc<Source>,
    pub step: Stride,
    pub type_name: String,
    pub is_type_assumed: bool,
    pub is_difference: bool,
    pub is_fractional: bool,
    /// The truth in the variable itself.
    pub meant: Option<Target>,
    /// Where the numbers of decimals were chosen here: each that was tried, with what came of it.
    pub grids: Vec<(u32, Decision)>,
    /// The verdict on the line as it is modelled, whatever the dissent.
    pub modelled: Decision,
    pub dissent: Option<Dissent>,
    /// Whether other ways to treat the line were tried.
    pub has_variants: bool,
    /// The constants of its library, each with a literal of the same value.
    pub library_constants: Vec<(String, String)>,
    /// A type of 32 bits, and where that fails although the assumed one is right.
    pub narrow: Option<(String, Failure)>,
    /// The step that the replacement is proved for, the end of that proof, and whether that is the range's.
    pub replaced: Option<(Stride, Integer, bool)>,
    /// A plainer replacement that does not reach as far, in those steps.
    pub plainer: Option<Replacement>,
    /// The line with k as its variable, for listing its failures.
    pub in_steps: Option<String>,
    pub may_be_python: bool,
    /// The part of the line that was checked, unless that is all of it, and the other such parts.
    pub part: Option<String>,
    pub other_parts: Vec<(String, Verdict)>,
}

struct Decided {
    question: Question,
    modelled: Decision,
    dissent: Option<Dissent>,
}

impl Decided {
    fn new(question: Question, decider: &Decider) -> Result<Decided> {
        let Question {
            formula,
            target,
            range,
            ..
        } = &question;
        let modelled = match decider.glance(formula, target, range)? {
            Some(wrong) => wrong,
            None => decider.decide(formula, target, range)?,
        };
        let dissent = decider.dissent(formula, target, range, &modelled)?;
        Ok(Decided {
            question,
            modelled,
            dissent,
        })
    }

    /// What holds in every way that the line may be treated.
    fn overall(&self) -> Decision {
        match &self.dissent {
            Some(dissent) if dissent.decision.verdict != self.modelled.verdict => Decision {
                verdict: Verdict::Unknown,
                right_to: self
                    .modelled
                    .right_to
                    .clone()
                    .min(dissent.decision.right_to.clone()),
                ..self.modelled.clone()
            },
            _ => self.modelled.clone(),
        }
    }
}

pub fn of(
    formula: &Formula,
    given: &Given,
    step: Option<&Stride>,
    decider: &Decider,
) -> Result<Check> {
    let is_open = step.is_none() && given.target.is_none();
    let Some(floating) = is_open.then(|| formula.as_fractional()).flatten() else {
        let decided = Decided::new(given.question(formula, step)?, decider)?;
        return complete(&decided, &decided.question, decider);
    };
    let mut grids = by_decimals(&floating, given, decider)?;
    let overall: Vec<(u32, Decision)> = grids
        .iter()
        .map(|(decimals, decided)| (*decimals, decided.overall()))
        .collect();
    let with = |verdict: Verdict| {
        overall
            .iter()
            .rposition(|(_, decision)| decision.verdict == verdict)
    };
    let undecided = overall
        .iter()
        .position(|(_, decision)| decision.verdict == Verdict::Unknown);
    let (decimals, shown) = grids.swap_remove(
        with(Verdict::Wrong)
            .or(undecided)
            .unwrap_or(overall.len() - 1),
    );
    let replaced = given.with_decimals(&floating, decimals.max(LEAST_REPLACED_DECIMALS))?;
    let mut check = complete(&shown, &replaced, decider)?;
    check.details.grids = overall;
    Ok(check)
}

/// Tries ever more decimals until some fail. If the slope is a power of ten, its own number of
/// decimals is what the line was written for, so that is tried even after fewer have failed.
fn by_decimals(formula: &Formula, given: &Given, decider: &Decider) -> Result<Vec<(u32, Decided)>> {
    // The most decimals have the most values, so a range that holds any holds one of these.
    let finest = given.with_decimals(formula, 6)?;
    let own = finest.own_decimals();
    let decider = decider.shared(2);
    let mut grids: Vec<(u32, Decided)> = Vec::new();
    for decimals in 0..=finest.most_decimals() {
        let has_failed = grids
            .iter()
            .any(|(_, decided)| decided.overall().verdict == Verdict::Wrong);
        if has_failed && Some(decimals) != own {
            continue;
        }
        match given.with_decimals(formula, decimals) {
            Ok(question) => grids.push((decimals, Decided::new(question, &decider)?)),
            Err(Error::Refused(_)) if decimals < 6 => {}
            Err(error) => return Err(error),
        }
    }
    Ok(grids)
}

/// `replaced` has the inputs that a replacement must serve.
fn complete(decided: &Decided, replaced: &Question, decider: &Decider) -> Result<Check> {
    let question = &decided.question;
    let Question {
        formula,
        target,
        range,
        step,
        ..
    } = question;
    let Decision {
        verdict,
        first,
        right_to,
        count,
    } = decided.overall();
    let (counted_to, count) = match &first {
        Some(first) => decider.count(
            formula,
            target,
            range.after(&(first.k.clone() - 1)).unwrap_or(range.clone()),
        )?,
        None => (decided.modelled.right_to.clone(), count),
    };
    let model = formula.model_for("the line", target);
    let offer = replacement::find(replaced, decider)?;
    let in_own_steps = |found: &Replacement| Replacement {
        exact_to: floor(&(replaced.step.size.clone() * &found.exact_to / &step.size))
            .min(range.to.clone()),
        ..found.clone()
    };
    let is_thorough = decider.is_thorough();
    let variable = formula.variable();
    let details = Details {
        source: formula.source().clone(),
        step: step.clone(),
        type_name: (formula.rules().types.name)(variable.ty),
        is_type_assumed: !variable.is_declared,
        is_difference: variable.is_difference,
        is_fractional: question.is_fractional,
        meant: question.target_of_value(),
        grids: Vec::new(),
        modelled: decided.modelled.clone(),
        dissent: decided.dissent.clone(),
        has_variants: !variants(formula).is_empty(),
        library_constants: library_constants(formula),
        narrow: if is_thorough {
            narrow(question, &right_to, decider)?
        } else {
            None
        },
        replaced: offer.best.as_ref().map(|best| {
            (
                replaced.step.clone(),
                best.exact_to.clone(),
                best.exact_to == replaced.range.to,
            )
        }),
        plainer: offer.plainer,
        in_steps: first.as_ref().and_then(|first| in_steps(question, first)),
        may_be_python: may_be_python(formula),
        part: None,
        other_parts: Vec::new(),
    };
    let warnings = if is_thorough {
        formula.warnings(target, range)
    } else {
        formula
            .conditions()
            .iter()
            .cloned()
            .map(Warning::Depends)
            .collect()
    };
    Ok(Check {
        language: formula.language(),
        target: target.clone(),
        guesses: question.guesses.clone(),
        ties_to_even: target.rounding() == Rounding::RoundEven,
        range: range.clone(),
        verdict,
        right_to,
        explanation: first
            .as_ref()
            .map(|first| explain(&model, &first.k))
            .transpose()?,
        first,
        count,
        counted_to,
        replacement: offer.best.as_ref().map(in_own_steps),
        warnings,
        variable: variable.name.clone(),
        step: step.size.clone(),
        set: Vec::new(),
        details,
    })
}

/// Where a variable of 32 bits fails, if the line does not declare its own and is right there.
fn narrow(
    question: &Question,
    right_to: &Integer,
    decider: &Decider,
) -> Result<Option<(String, Failure)>> {
    let Question {
        formula,
        target,
        range,
        step,
        ..
    } = question;
    let variable = formula.variable();
    if variable.is_declared || formula.rules().semantics.variable != Type::I64 {
        return Ok(None);
    }
    let ty = if variable.ty.is_integer() {
        Type::I32
    } else {
        Type::FLOAT
    };
    let Ok(line) = formula.read_also(&formula.source().text, |request| {
        request.variable_type = Some(ty)
    }) else {
        return Ok(None);
    };
    let mut shared = range
        .through(right_to)
        .and_then(|right| right.within(line.domain()));
    if question.is_fractional {
        // A float keeps six digits.
        shared =
            shared.and_then(|shared| shared.through(&(Integer::from(1_000_000) / step.digits())));
    }
    let Some(shared) = shared else {
        return Ok(None);
    };
    let first = decider.shared(8).decide(&line, target, &shared)?.first;
    Ok(first.map(|first| ((formula.rules().types.name)(ty), first)))
}

fn library_constants(formula: &Formula) -> Vec<(String, String)> {
    let program = formula.program();
    let literal = |value: &rug::Float| match value.prec() {
        precision if precision <= Format::F32.precision => format!("{:e}", value.to_f32()),
        precision
            if precision <= Format::F64.precision
                && (0.001..1e6).contains(&value.to_f64().abs()) =>
        {
            value.to_f64().to_string()
        }
        precision if precision <= Format::F64.precision => format!("{:e}", value.to_f64()),
        _ => value.to_string(),
    };
    let constants = program.library_constants.iter();
    constants
        .map(|constant| {
            (
                program.text[constant.span.clone()].into(),
                literal(&constant.value),
            )
        })
        .collect()
}

/// The line after a statement that makes its variable from k, where that computes just the same.
fn in_steps(question: &Question, first: &Failure) -> Option<String> {
    let Question {
        formula,
        step,
        range,
        ..
    } = question;
    let variable = formula.variable();
    let source = formula.source();
    if step.size.is_integer() || variable.is_difference || variable.name == "k" {
        return None;
    }
    // A quotient of doubles is rounded once if both are exact, also to a float if the divisor is short.
    let divisor_bits = match variable.ty.evaluated(source.dialect.platform) {
        Repr::Real(Format::F64) => 53,
        Repr::Real(Format::F32) => 28,
        _ => return None,
    };
    let (top, bottom) = step.size.clone().into_numer_denom();
    if (range.magnitude() * &top).significant_bits() > 53
        || bottom.significant_bits() > divisor_bits
    {
        return None;
    }
    let k = (formula.rules().spelling.cast)("k", Type::DOUBLE);
    let factor = if top == 1 {
        String::new()
    } else {
        format!("*{top}.0")
    };
    let text = format!("{}={k}{factor}/{bottom}.0; {}", variable.name, source.text);
    let line = Formula::parse_as(&text, source.dialect.language(formula.language())).ok()?;
    (line.program().result(&first.k) == first.computed).then_some(text)
}

/// Whether no language was named, and `int(...)` stands around the whole of a line that Python takes.
fn may_be_python(formula: &Formula) -> bool {
    let program = formula.program();
    let value = program.text[program.last_statement..]
        .rsplit('=')
        .next()
        .unwrap_or_default();
    let value = value
        .trim()
        .trim_start_matches("return")
        .trim_end_matches(';')
        .trim();
    let is_int_call = value
        .strip_prefix("int")
        .is_some_and(|rest| bracketed_len(rest) == Some(rest.len()));
    is_int_call
        && formula
            .rivals()
            .iter()
            .any(|rival| rival.language() == Language::Python)
}
