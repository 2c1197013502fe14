//! Comparing what a lifted line computes with what the program said.

use crate::app::judge::{
    case::{Answer, Case, Said},
    finding::Finding,
    problem::Problem,
};
use crate::app::source::cuts::Cut;
use crate::exact::target::Target;
use crate::formula::{Formula, Request, Variant};
use crate::model::{Model, dialect::Dialect, trace::Remark};
use rug::Integer;
use std::collections::HashSet;

/// A line stands for a truth if their slopes are within this share of each other.
const NEAR: f64 = 0.02;
/// A line may miss this many answers, if for each of them it predicts this many wrong ones.
const MOST_EXCEPTIONS: usize = 8;
const PREDICTED_PER_EXCEPTION: usize = 3;
/// A line that is read anew for each case is compared on this many wrong answers, and as many right ones.
const SAMPLED: usize = 60;

pub struct Reader<'a> {
    pub problem: &'a Problem,
    pub dialect: Dialect,
    pub answers: &'a [Answer],
}

/// A line that is wrong at a counterexample in the way that the program is.
pub struct Match {
    pub target: Target,
    /// Whether it is so by an overflow.
    pub overflows: bool,
    /// Whether it also gives nearly all the program's other answers.
    pub predicts_all: bool,
}

/// A lifted text, and the unknown that a case's parameter goes into, if any.
struct Guise<'a> {
    text: &'a str,
    parameter: Option<&'a str>,
}

impl Reader<'_> {
    /// The answers that the `others` explain are left out.
    pub fn compare(&self, cut: &Cut, finding: &Finding, others: &[&Finding]) -> Option<Match> {
        let example = finding.counterexample.as_ref()?.first_wrong.as_ref()?;
        let mut guises = Vec::new();
        for lifted in &cut.lifted {
            match cut.refusal {
                None => guises.push(Guise {
                    text: &lifted.text,
                    parameter: None,
                }),
                Some(_) => guises.extend(lifted.unknowns.iter().map(|name| Guise {
                    text: &lifted.text,
                    parameter: Some(name),
                })),
            }
        }
        guises
            .iter()
            .find_map(|guise| self.compare_as(guise, example, others))
    }

    fn formula(&self, guise: &Guise, parameter: Option<&Integer>) -> Option<Formula> {
        let setting = match guise.parameter {
            Some(name) => format!("{name}={}; ", parameter?),
            None => String::new(),
        };
        let request = Request {
            is_pasted: true,
            variant: Variant::Wrapping,
            ..Request::new(self.dialect)
        };
        Formula::parse_pasted(&(setting + guise.text), &request).ok()
    }

    fn compare_as(&self, guise: &Guise, example: &Answer, others: &[&Finding]) -> Option<Match> {
        let question = &self.problem.question;
        let factor = question.factor(&example.case)?;
        let formula = self.formula(guise, factor.parameter.as_ref())?;
        let slope = formula.meaning(&Integer::ZERO)?.target.slope().to_f64();
        let is_near =
            |(_, target): &(usize, Target)| (slope / target.slope().to_f64() - 1.0).abs() < NEAR;
        let (place, target) = question
            .targets(factor.parameter.as_ref())
            .into_iter()
            .enumerate()
            .find(is_near)?;
        let model = formula.model_for("", &target);
        let predict = |case: &Case| -> Option<Said> {
            let factor = question.factor(case)?;
            let own: Model = match guise.parameter {
                Some(_) => self
                    .formula(guise, factor.parameter.as_ref())?
                    .model_for("", &target),
                None => model.clone(),
            };
            question.said_if(case, place, &own.compute(factor.k).ok()??)
        };
        if predict(&example.case)? != example.said {
            return None;
        }
        let elsewhere: HashSet<&Case> = others.iter().flat_map(|other| &other.cases).collect();
        let (wrong, right): (Vec<&Answer>, Vec<&Answer>) = self
            .answers
            .iter()
            .filter(|answer| !elsewhere.contains(&answer.case))
            .partition(|answer| answer.is_wrong);
        let tally = |answers: &[&Answer]| {
            let stride = if guise.parameter.is_some() {
                answers.len() / SAMPLED + 1
            } else {
                1
            };
            let agreements: Vec<bool> = answers
                .iter()
                .step_by(stride)
                .filter_map(|answer| Some(predict(&answer.case)? == answer.said))
                .collect();
            let agreed = agreements.iter().filter(|agrees| **agrees).count();
            (agreed, agreements.len() - agreed)
        };
        let (predicted, unpredicted) = tally(&wrong);
        let missed = unpredicted + tally(&right).1;
        let remarks = model.arithmetic.trace(&factor.k, &target).remarks;
        Some(Match {
            overflows: remarks
                .iter()
                .any(|remark| matches!(remark, Remark::Wraps { .. })),
            predicts_all: missed <= MOST_EXCEPTIONS
                && predicted >= PREDICTED_PER_EXCEPTION * missed,
            target,
        })
    }
}
