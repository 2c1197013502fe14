//! The shortcuts that solutions take to floors and their sums.

use super::{
    fix,
    inexact::{Recursion, Stored},
    least::Hunt,
    limits::{Alpha, Multiples, with_n},
};
use crate::app::judge::{
    case::{Case, Said},
    shortcuts::{Answering, Breakers, Shortcut, about_root},
};
use crate::error::Result;
use crate::exact::{pow2, pow10, range::Range, slope::Slope};
use crate::model::format::Format;
use rug::{Integer, Rational};

/// The decimals that people type.
const DECIMALS: [u32; 6] = [3, 6, 9, 15, 50, 100];
/// Every r is searched only if that takes at most this many steps of a recursion, or single floors.
const MOST_STEPS: u32 = 20_000;
/// Otherwise, so many of the hardest cases below the smallest known to be wrong are tried.
const SUSPECTS: usize = 300;

/// How a program stores a real number.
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
    /// The same, where the recursion is the textbook's and multiplies by the slope itself at every step.
    Beatty,
}

/// One inexact way to answer a question about floors: what it approximates, and with how many digits.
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
    let binary = [Format::F64, Format::F80, Format::F32, Format::F128].map(Storage::Binary);
    let is_phi = matches!(&question.alpha, Alpha::Fixed(slope) if *slope == Slope::phi());
    let mut kinds = Vec::new();
    if question.has_beatty_recursion() {
        kinds.extend(binary.map(|digits| (Inexact::Beatty, digits)));
    }
    if question.has_recursion() || !question.series.is_sum {
        kinds.extend(binary.map(|digits| (Inexact::EachFloor, digits)));
    }
    if question.has_recursion() {
        kinds.extend(decimals.clone().map(|digits| (Inexact::EachFloor, digits)));
    }
    let constants = binary.into_iter().take(2).chain(decimals);
    kinds.extend(constants.map(|digits| (Inexact::Constant, digits)));
    // For φ people write the textbook's recursion, and for √2 they multiply by √2 − 1.
    let usual = match kinds[0].0 {
        Inexact::Beatty if is_phi => Inexact::Beatty,
        _ => Inexact::EachFloor,
    };
    kinds.sort_by_key(|(inexact, _)| *inexact != usual);
    let shortcut = |(inexact, digits)| {
        let question = question.clone();
        Approximation {
            question,
            inexact,
            digits,
        }
        .shortcut(inexact == usual)
    };
    kinds.into_iter().map(shortcut).collect()
}

impl Approximation {
    /// Gives it a name and a description. The usual way to use a type is named after the type alone.
    fn shortcut(self, is_usual: bool) -> Shortcut<Approximation> {
        let root = |format| {
            if self.question.series.is_sum || matches!(self.question.alpha, Alpha::Root(_)) {
                about_root(format)
            } else {
                ""
            }
        };
        let (digits, in_words) = match self.digits {
            Storage::Binary(format) => (
                format.to_string(),
                format.c_name().unwrap_or_default().to_owned() + root(format),
            ),
            Storage::Decimal(decimals) => (decimals.to_string(), format!("{decimals} decimals")),
        };
        let (family, description) = match (self.inexact, self.digits) {
            (Inexact::Beatty, _) => (
                "beatty",
                format!("Beatty's recursion, with floor(n * slope) in {in_words}"),
            ),
            (Inexact::EachFloor, Storage::Decimal(_)) => (
                "root",
                format!("Euclid's recursion, with {in_words} of the square root"),
            ),
            (Inexact::EachFloor, _) if !self.question.series.is_sum => {
                ("", format!("floor(n * slope) in {in_words}"))
            }
            (Inexact::EachFloor, _) => (
                "euclid",
                format!("Euclid's recursion, with each floor taken in {in_words}"),
            ),
            (Inexact::Constant, Storage::Decimal(_)) => ("dec", format!("a slope with {in_words}")),
            (Inexact::Constant, _) => (
                "slope",
                format!("the slope stored in {in_words}, and all else exact"),
            ),
        };
        let name = match self.digits {
            Storage::Binary(_) if is_usual => digits,
            _ => format!("{family}:{digits}"),
        };
        let program = self.program();
        let mut shortcut = Shortcut::new(name, description, self);
        shortcut.label.program = program;
        shortcut
    }

    /// The name and text of a package's wrong submission, if C++ can write this shortcut in a few lines.
    fn program(&self) -> Option<(String, String)> {
        let question = &self.question;
        let real = |format: Format| match format.c_name() {
            Some(name) if format != Format::F80 => name,
            _ => "long double",
        };
        let stem = |format: Format| real(format).replace(' ', "_");
        let file = match (self.inexact, self.digits) {
            (Inexact::Beatty, _) | (_, Storage::Binary(Format::F128)) => return None,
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

    /// A real number x as this shortcut stores it. `floor` gives ⌊kx⌋ for any k.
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

    /// The recursion that it takes for the slope of a case, if any.
    fn recursion(&self, case: &Case) -> Option<Recursion> {
        let [a, b, c, d] = match &self.question.alpha {
            _ if self.inexact == Inexact::Constant || !self.question.series.is_sum => None,
            Alpha::Fixed(slope) => slope.as_quadratic().map(|x| {
                let sign = if x.minus { -1 } else { 1 };
                [sign.into(), x.a.clone(), x.b.clone(), x.d.clone()]
            }),
            Alpha::Root(_) => Some([1.into(), 0.into(), 1.into(), case.numbers[1].clone()])
                .filter(|[.., r]| !r.is_perfect_square()),
        }?;
        Some(Recursion {
            slope: [a, b, c],
            root: self.stored(|unit| (unit.clone().square() * &d).sqrt()),
            d,
            is_beatty: self.inexact == Inexact::Beatty,
        })
    }

    /// What it multiplies by where it takes no recursion.
    fn factor(&self, case: &Case) -> Stored {
        match self.stored(|unit| self.question.floor(case, unit)) {
            Stored::Binary(_, x)
                if self.inexact == Inexact::Constant || self.question.series.is_sum =>
            {
                Stored::Exact(x.to_rational().unwrap_or_default())
            }
            stored => stored,
        }
    }

    /// The first of these n at which a floor does harm, with the slope of `case`.
    fn first_suspect(&self, hunt: &mut Hunt, case: &Case, ns: &Range) -> Option<Integer> {
        let Some(recursion) = self.recursion(case) else {
            let exact = self.question.stand_in(&with_n(case, ns.to.clone()));
            return hunt.first_stray(&self.factor(case), &exact, &Rational::new(), ns);
        };
        let divisors = self.question.series.divisors.iter();
        divisors
            .filter_map(|divisor| hunt.first_in(&recursion, *divisor, &ns.to))
            .min()
    }
}

impl Answering for Approximation {
    fn answer(&self, case: &Case) -> Said {
        let n = &case.numbers[0];
        match self.recursion(case) {
            Some(recursion) => self.question.answer_by(&recursion, n),
            None => self.question.answer_by(&self.factor(case), n),
        }
    }

    fn search(&self, limits: &[Range], ceiling: &Integer) -> Result<Breakers> {
        let question = &self.question;
        let least_n = &limits[0].from;
        // A sum takes every floor from 1 on, so a wrong one below the least n makes that n a suspect.
        let from = if question.series.is_sum {
            Integer::new()
        } else {
            least_n.clone()
        };
        let steps = match self.inexact {
            Inexact::Constant => 1,
            _ => 1 + ceiling.significant_bits() * question.series.divisors.len() as u32,
        };
        let slopes = match limits.get(1) {
            None => vec![question.largest_case()],
            Some(rs) if rs.len() * steps <= MOST_STEPS => {
                rs.values().map(|r| Case::new([ceiling, &r])).collect()
            }
            Some(_) => {
                let mut cases = question.with_limit(ceiling.clone()).hard_cases();
                cases.truncate(SUSPECTS);
                return Ok(Breakers {
                    cases,
                    is_proved: false,
                });
            }
        };
        let mut ns = Range {
            from,
            to: ceiling.clone(),
        };
        let mut hunt = Hunt::default();
        let mut cases = Vec::new();
        for case in &slopes {
            if let Some(n) = self.first_suspect(&mut hunt, case, &ns) {
                ns.to = n.max(least_n.clone());
                cases.push(with_n(case, ns.to.clone()));
            }
        }
        Ok(Breakers {
            cases,
            is_proved: hunt.is_complete(),
        })
    }
}
