//! The shortcuts that solutions take to floors and their sums.

use super::{
    fix,
    inexact::{Recursion, Stored},
    limits::{Alpha, Multiples},
    series::Floors,
};
use crate::app::judge::{
    case::{Case, Said},
    shortcuts::{Answering, Breakers, Shortcut},
};
use crate::error::Result;
use crate::exact::{pow2, pow10, range::Range, rounding::Cut, target::Target};
use crate::model::{Model, format::Format};
use crate::search::Search;
use rug::{Integer, Rational};

/// The decimals that people type.
const DECIMALS: [u32; 6] = [3, 6, 9, 15, 50, 100];
/// Sums are slow, so fewer breakers are searched for than could be kept.
const BREAKERS: usize = 8;

/// What stands for a real number.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Storage {
    Binary(Format),
    /// Cut off after so many decimals.
    Decimal(u32),
}

/// What is computed with too few digits.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Inexact {
    /// The stored slope, while all else is exact.
    Constant,
    /// Each floor. A sum keeps its slope as (a√d + b)/c through a Euclid-like recursion.
    EachFloor,
}

pub struct Approximation {
    question: Multiples,
    inexact: Inexact,
    digits: Storage,
}

/// The shortcuts that apply, the commonest first.
pub fn all(question: &Multiples) -> Vec<Shortcut<Approximation>> {
    let hardest = question
        .hard_cases()
        .iter()
        .take(20)
        .filter_map(|case| question.precision_for(case))
        .map(|precision| precision.decimals as u32)
        .max();
    // A case that defeats the longest constant that can fail is the hardest to defeat it with.
    let longest = hardest.map_or(DECIMALS[DECIMALS.len() - 1], |decimals| {
        decimals.saturating_sub(1)
    });
    let shorter = DECIMALS.into_iter().filter(|decimals| *decimals < longest);
    let decimals = shorter.chain([longest]).map(Storage::Decimal);
    let binary = [Format::F64, Format::F80, Format::F32].map(Storage::Binary);
    let each_floor = binary.into_iter().chain(decimals.clone());
    with_digits(
        question,
        each_floor,
        binary.into_iter().take(2).chain(decimals),
    )
}

fn with_digits(
    question: &Multiples,
    each_floor: impl Iterator<Item = Storage>,
    constant: impl Iterator<Item = Storage>,
) -> Vec<Shortcut<Approximation>> {
    let is_quadratic = match &question.alpha {
        Alpha::Fixed(slope) => slope.as_quadratic().is_some(),
        Alpha::Root(_) => true,
    };
    let applies = |digits: &Storage| {
        if question.series.is_sum {
            is_quadratic
        } else {
            matches!(digits, Storage::Binary(_))
        }
    };
    let each_floor = each_floor
        .filter(applies)
        .map(|digits| (Inexact::EachFloor, digits));
    let shortcut = |(inexact, digits)| {
        Approximation {
            question: question.clone(),
            inexact,
            digits,
        }
        .shortcut()
    };
    each_floor
        .chain(constant.map(|digits| (Inexact::Constant, digits)))
        .map(shortcut)
        .collect()
}

impl Approximation {
    fn shortcut(self) -> Shortcut<Approximation> {
        let c_name = |format: Format| format.c_name().unwrap_or_default();
        let (name, description) = match (self.inexact, self.digits) {
            (Inexact::EachFloor, Storage::Binary(format)) => (
                format.to_string(),
                format!("each floor taken in {}", c_name(format)),
            ),
            (Inexact::EachFloor, Storage::Decimal(decimals)) => (
                format!("root:{decimals}"),
                format!("each floor taken with {decimals} decimals of the square root"),
            ),
            (Inexact::Constant, Storage::Binary(format)) => (
                format!("slope:{format}"),
                format!("the slope as a {}, and all else exact", c_name(format)),
            ),
            (Inexact::Constant, Storage::Decimal(decimals)) => (
                format!("dec:{decimals}"),
                format!("a slope with {decimals} decimals"),
            ),
        };
        let program = self.program();
        let mut shortcut = Shortcut::new(name, description, self);
        shortcut.label.program = program;
        shortcut
    }

    /// For a package, if C++ can write it in a few lines.
    fn program(&self) -> Option<(String, String)> {
        let question = &self.question;
        let real = |format: Format| match format.c_name() {
            Some(name) if format != Format::F80 => name,
            _ => "long double",
        };
        let stem = |format: Format| real(format).replace(' ', "_");
        let file = match (self.inexact, self.digits) {
            (Inexact::EachFloor, Storage::Binary(format)) => {
                return Some((
                    stem(format),
                    fix::in_floating_point(question, real(format))?,
                ));
            }
            // These would add nothing to the constants of other lengths.
            (Inexact::EachFloor, _) | (_, Storage::Decimal(3 | 9 | 15 | 50)) => return None,
            (Inexact::Constant, Storage::Binary(format)) => format!("slope_in_{}", stem(format)),
            (Inexact::Constant, Storage::Decimal(6)) => "short_slope".into(),
            (Inexact::Constant, Storage::Decimal(decimals)) => {
                format!("slope_with_{decimals}_decimals")
            }
        };
        Some((file, fix::with_constant(question, &self.constant()?)?))
    }

    /// A number with these digits, given its floors.
    fn stored(&self, floor: impl Fn(&Integer) -> Integer) -> Stored {
        match self.digits {
            Storage::Decimal(decimals) => {
                Stored::Exact((floor(&pow10(decimals)), pow10(decimals)).into())
            }
            Storage::Binary(format) => {
                // Far more bits than any format has, even of the smallest slope.
                let unit = pow2(1300);
                Stored::Binary(format, format.round(Rational::from((floor(&unit), unit))))
            }
        }
    }

    /// A fixed slope as it is stored.
    fn constant(&self) -> Option<Rational> {
        let Alpha::Fixed(slope) = &self.question.alpha else {
            return None;
        };
        match self.stored(|unit| slope.floor(unit)) {
            Stored::Exact(x) => Some(x),
            Stored::Binary(_, x) => x.to_rational(),
        }
    }

    fn floors(&self, case: &Case) -> Box<dyn Floors> {
        let question = &self.question;
        let is_constant = self.inexact == Inexact::Constant;
        let quadratic = match &question.alpha {
            _ if is_constant || !question.series.is_sum => None,
            Alpha::Fixed(slope) => slope.as_quadratic().map(|x| {
                let sign = if x.minus { -1 } else { 1 };
                [sign.into(), x.a.clone(), x.b.clone(), x.d.clone()]
            }),
            Alpha::Root(_) => Some([1.into(), 0.into(), 1.into(), case.numbers[1].clone()])
                .filter(|[.., r]| !r.is_perfect_square()),
        };
        if let Some([a, b, c, d]) = quadratic {
            let root = self.stored(|unit| (unit.clone().square() * &d).sqrt());
            return Box::new(Recursion { a, b, c, d, root });
        }
        match self.stored(|unit| question.floor(case, unit)) {
            Stored::Binary(_, x) if is_constant || question.series.is_sum => {
                Box::new(x.to_rational().unwrap_or_default())
            }
            stored => Box::new(stored),
        }
    }

    /// The shortcut as a model of ⌊nα⌋, if all its floors are those.
    fn model(&self) -> Option<Model> {
        let Alpha::Fixed(slope) = &self.question.alpha else {
            return None;
        };
        let target = Target::from(slope.clone());
        match (self.inexact, self.digits) {
            (Inexact::EachFloor, Storage::Binary(format)) if !self.question.series.is_sum => {
                Some(Model::binary(format, &target))
            }
            (Inexact::EachFloor, _) => None,
            (Inexact::Constant, _) => Some(Model::ratio(
                self.constant()?,
                Rational::new(),
                Cut::Floor,
                &target,
            )),
        }
    }

    pub fn said(&self, case: &Case) -> Said {
        self.question
            .answer_by(&*self.floors(case), &case.numbers[0])
    }
}

impl Answering for Approximation {
    fn answers(&self, cases: &[&Case]) -> Vec<Said> {
        cases.iter().map(|case| self.said(case)).collect()
    }

    fn search(&self, ns: &Range) -> Result<Option<Breakers>> {
        let Some(model) = self.model() else {
            return Ok(None);
        };
        // A sum takes every floor from 1 on.
        let from = if self.question.series.is_sum {
            Integer::new()
        } else {
            ns.from.clone()
        };
        let failures = Search::new(Range::new(from, &ns.to)?)
            .first_few(&model, BREAKERS)?
            .failures;
        // Wrong floors below the least n may cancel in a sum, so those are left to the hard cases.
        if failures.first().is_some_and(|first| first.k < ns.from) {
            return Ok(None);
        }
        Ok(Some(Breakers {
            proved_safe: failures.is_empty(),
            cases: failures
                .into_iter()
                .map(|failure| Case {
                    numbers: vec![failure.k],
                })
                .collect(),
        }))
    }
}
