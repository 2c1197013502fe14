//! The shortcuts that solutions take to floors and their sums.

use super::{Alpha, Multiples, series::Floors};
use crate::app::judge::{
    case::{Case, Said},
    question::Rules,
    shortcuts::{Breakers, Catalogue, Label, Mistakes},
};
use crate::error::Result;
use crate::exact::{pow2, pow10, rounding::Cut, target::Target};
use crate::model::{Model, format::Format};
use crate::search::Search;
use crate::threads;
use rug::{Float, Integer, Rational, float::Round};
use std::convert::Infallible;

/// The decimals that people type.
pub const DECIMALS: [u32; 6] = [3, 6, 9, 15, 50, 100];
/// Sums are slow, so fewer breakers are looked for than could be kept.
const BREAKERS: usize = 8;

/// What stands for a real number.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Digits {
    Binary(Format),
    /// Cut off after so many decimals.
    Decimal(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shortcut {
    /// The slope is stored with these digits, and all else is exact.
    Constant(Digits),
    /// Each floor is taken with them. A sum keeps its slope as (a√d + b)/c through a Euclid-like recursion.
    EachFloor(Digits),
}

pub struct Listing<'a> {
    question: &'a Multiples,
    shortcuts: Vec<Shortcut>,
}

/// (a√d + b)/c, with an approximate √d.
struct Recursion {
    a: Integer,
    b: Integer,
    c: Integer,
    d: Integer,
    root: Stored,
}

enum Stored {
    Binary(Format, Float),
    Exact(Rational),
}

impl Stored {
    /// (ax + b)/c·n, cut toward zero, in the order in which it is usually written.
    fn cut(&self, a: &Integer, b: &Integer, c: &Integer, n: &Integer) -> Option<Integer> {
        match self {
            Stored::Exact(x) => Some(
                (Integer::from(a * x.numer()) + b * x.denom()) * n / Integer::from(c * x.denom()),
            ),
            Stored::Binary(format, x) => {
                let top = format.round(&format.round(&format.round(a) * x) + &format.round(b));
                let slope = format.round(&top / &format.round(c));
                Some(
                    format
                        .round(&slope * &format.round(n))
                        .to_integer_round(Round::Zero)?
                        .0,
                )
            }
        }
    }
}

impl Floors for Stored {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        self.cut(Integer::ONE, &Integer::ZERO, Integer::ONE, n)
    }

    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        if let Stored::Exact(x) = self {
            x.sum(n, divisor)
        } else {
            None
        }
    }
}

impl Floors for Recursion {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        self.root.cut(&self.a, &self.b, &self.c, n)
    }

    /// Below a line of slope x < 1 up to n lie n·⌊nx⌋ points, less those that lie below its mirror image.
    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        let [mut a, mut b, mut c, mut n] = [
            self.a.clone(),
            self.b.clone(),
            self.c.clone() * divisor,
            n.clone(),
        ];
        let mut total = Integer::new();
        // With right floors, n halves every two steps.
        for step in 0..2 * n.significant_bits() + 8 {
            if n == 0 {
                return Some(total);
            }
            let whole = self.root.cut(&a, &b, &c, Integer::ONE)?;
            b -= &whole * &c;
            let next = self
                .root
                .cut(&a, &b, &c, &n)
                .filter(|next| *next >= 0 && *next <= n)?;
            let part = ((whole * (n.clone() + 1_u32) * &n) >> 1_u32) + n * &next;
            total += if step % 2 == 0 { part } else { -part };
            let norm = a.clone().square() * &self.d - b.clone().square();
            let common = Integer::from(a.gcd_ref(&b)) * &c;
            let common = common.gcd(&norm);
            [a, b, c, n] = [a * &c / &common, -b * c / &common, norm / common, next];
        }
        None
    }
}

impl<'a> Listing<'a> {
    pub fn new(question: &'a Multiples) -> Listing<'a> {
        let is_quadratic = match &question.alpha {
            Alpha::Fixed(slope) => slope.as_quadratic().is_some(),
            Alpha::Root(_) => true,
        };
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
        let decimals = DECIMALS
            .into_iter()
            .filter(|decimals| *decimals < longest)
            .chain([longest])
            .map(Digits::Decimal);
        let binary = [Format::F64, Format::F80, Format::F32].map(Digits::Binary);
        let mut shortcuts = Vec::new();
        if !question.series.is_sum || is_quadratic {
            shortcuts.extend(binary.map(Shortcut::EachFloor));
        }
        if question.series.is_sum && is_quadratic {
            shortcuts.extend(decimals.clone().map(Shortcut::EachFloor));
        }
        shortcuts.extend(
            binary
                .into_iter()
                .take(2)
                .chain(decimals)
                .map(Shortcut::Constant),
        );
        Listing {
            question,
            shortcuts,
        }
    }

    /// A number with so many digits, given its floors.
    fn stored(digits: Digits, floor: impl Fn(&Integer) -> Integer) -> Stored {
        match digits {
            Digits::Decimal(decimals) => {
                Stored::Exact((floor(&pow10(decimals)), pow10(decimals)).into())
            }
            Digits::Binary(format) => {
                // Far more bits than any format has, even of the smallest slope.
                let unit = pow2(1300);
                Stored::Binary(format, format.round(Rational::from((floor(&unit), unit))))
            }
        }
    }

    fn floors(&self, shortcut: Shortcut, case: &Case) -> Box<dyn Floors> {
        let question = self.question;
        let (Shortcut::Constant(digits) | Shortcut::EachFloor(digits)) = shortcut;
        let quadratic = match &question.alpha {
            _ if shortcut == Shortcut::Constant(digits) || !question.series.is_sum => None,
            Alpha::Fixed(slope) => slope.as_quadratic().map(|x| {
                [
                    if x.minus { (-1).into() } else { 1.into() },
                    x.a.clone(),
                    x.b.clone(),
                    x.d.clone(),
                ]
            }),
            Alpha::Root(_) => Some([1.into(), 0.into(), 1.into(), case.numbers[1].clone()])
                .filter(|[.., r]| !r.is_perfect_square()),
        };
        if let Some([a, b, c, d]) = quadratic {
            let root = Listing::stored(digits, |unit| (unit.clone().square() * &d).sqrt());
            return Box::new(Recursion { a, b, c, d, root });
        }
        match Listing::stored(digits, |unit| question.floor(case, unit)) {
            Stored::Binary(_, x)
                if shortcut == Shortcut::Constant(digits) || question.series.is_sum =>
            {
                Box::new(x.to_rational().unwrap_or_default())
            }
            stored => Box::new(stored),
        }
    }

    /// The shortcut as a model of ⌊nα⌋, if all its floors are those.
    fn model(&self, shortcut: Shortcut) -> Option<Model> {
        let Alpha::Fixed(slope) = &self.question.alpha else {
            return None;
        };
        let target = Target::from(slope.clone());
        match shortcut {
            Shortcut::EachFloor(Digits::Binary(format)) if !self.question.series.is_sum => {
                Some(Model::binary(format, &target))
            }
            Shortcut::EachFloor(_) => None,
            Shortcut::Constant(digits) => {
                let constant = match Listing::stored(digits, |unit| slope.floor(unit)) {
                    Stored::Exact(x) => x,
                    Stored::Binary(_, x) => x.to_rational()?,
                };
                Some(Model::ratio(constant, Rational::new(), Cut::Floor, &target))
            }
        }
    }

    pub fn said(&self, shortcut: usize, case: &Case) -> Said {
        let floors = self.floors(self.shortcuts[shortcut], case);
        (self.question.series.answer)(&*floors, &case.numbers[0])
            .map_or(Said::NOTHING, Said::Number)
    }
}

impl Catalogue for Listing<'_> {
    fn labels(&self) -> Vec<Label> {
        let label = |shortcut: &Shortcut| {
            let c_name = |format: Format| format.c_name().unwrap_or_default();
            let (name, description) = match *shortcut {
                Shortcut::EachFloor(Digits::Binary(format)) => (
                    format.to_string(),
                    format!("each floor taken in {}", c_name(format)),
                ),
                Shortcut::EachFloor(Digits::Decimal(decimals)) => (
                    format!("root:{decimals}"),
                    format!("each floor taken with {decimals} decimals of the square root"),
                ),
                Shortcut::Constant(Digits::Binary(format)) => (
                    format!("slope:{format}"),
                    format!("the slope as a {}, and all else exact", c_name(format)),
                ),
                Shortcut::Constant(Digits::Decimal(decimals)) => (
                    format!("dec:{decimals}"),
                    format!("a slope with {decimals} decimals"),
                ),
            };
            Label { name, description }
        };
        self.shortcuts.iter().map(label).collect()
    }

    fn predict(&self, shortcut: usize, cases: &[Case]) -> Vec<Said> {
        cases.iter().map(|case| self.said(shortcut, case)).collect()
    }

    fn mistakes(&self, shortcuts: &[usize], cases: &[Case]) -> Vec<Mistakes> {
        let exact: Vec<Said> = cases
            .iter()
            .map(|case| self.question.answer(case))
            .collect();
        let Ok(all) = threads::map(shortcuts, threads::cores(), |&shortcut| {
            let said = self.predict(shortcut, cases);
            let wrong = (0..cases.len())
                .filter(|&place| said[place].is_answer() && said[place] != exact[place])
                .collect();
            Ok::<_, Infallible>(Mistakes {
                wrong,
                undefined: said.iter().position(|said| !said.is_answer()),
            })
        });
        all
    }

    fn breakers(&self, shortcut: usize, hard: &[Case]) -> Result<Breakers> {
        let mut failing = Vec::new();
        if let Some(model) = self.model(self.shortcuts[shortcut]) {
            // A sum takes every floor from 1 on.
            let ns = &self.question.ns;
            let from = if self.question.series.is_sum {
                Integer::new()
            } else {
                ns.from.clone()
            };
            let firsts =
                Search::new(crate::Range::new(from, &ns.to)?).first_few(&model, BREAKERS)?;
            if firsts.failures.is_empty() {
                return Ok(Breakers {
                    cases: Vec::new(),
                    proved_safe: true,
                });
            }
            failing.extend(firsts.failures.into_iter().map(|failure| Case {
                numbers: vec![failure.k.max(ns.from.clone())],
            }));
        }
        let mut pool: Vec<&Case> = failing.iter().chain(hard).collect();
        pool.sort_by(|a, b| self.question.compare(a, b));
        pool.dedup();
        let is_wrong = |case: &&Case| {
            let said = self.said(shortcut, case);
            said.is_answer() && said != self.question.answer(case)
        };
        Ok(Breakers {
            cases: pool
                .into_iter()
                .filter(is_wrong)
                .take(BREAKERS)
                .cloned()
                .collect(),
            proved_safe: false,
        })
    }
}
