//! Constants as quotients of sums of products, so that what is exactly rational is seen to be.
//!
//! Roots and logarithms of fractions are split into those of primes. Then √8/2 and √2 are the same
//! term, and log 4/log 8 cancels to 2/3. Whatever has no rule becomes an atom named by its text.
//! Equal forms prove equal values. Unequal forms prove nothing, and are told apart by their digits.

use super::quadratic::Quadratic;
use rug::{Integer, Rational, ops::Pow};
use std::collections::{BTreeMap, BTreeSet};

/// A longer sum is given up.
const MOST_TERMS: usize = 24;
/// A form is given up if a coefficient's numerator and denominator together have more bits than this.
pub const MOST_BITS: u32 = 24_000;
/// Factors above this stay together.
const LARGEST_DIVISOR: u32 = 1 << 14;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Atom {
    /// A factor above 1. Its exponent in a term lies between 0 and 1.
    Whole(Integer),
    /// The natural logarithm of such a factor.
    Log(Integer),
    E,
    /// A positive number, by its text.
    Positive(String),
    /// The natural logarithm of one, which may be negative.
    LogOfPositive(String),
}

/// A product of atoms, each with its exponent.
type Term = BTreeMap<Atom, Rational>;

/// Terms with their coefficients, none of them zero.
#[derive(Clone, Debug, Default, PartialEq)]
struct Sum(BTreeMap<Term, Rational>);

/// A constant as a quotient of two sums of products. The denominator `bottom` is 1 unless it has several terms.
#[derive(Clone, Debug)]
pub struct Symbolic {
    top: Sum,
    bottom: Sum,
}

/// The factors of a positive fraction, with their exponents.
fn factors(x: &Rational) -> Vec<(Integer, i32)> {
    let mut found = Vec::new();
    for (part, sign) in [(x.numer(), 1), (x.denom(), -1)] {
        let mut rest = part.clone();
        for divisor in std::iter::once(2).chain((3..LARGEST_DIVISOR).step_by(2)) {
            if rest < divisor * divisor {
                break;
            }
            if rest.is_divisible_u(divisor) {
                found.push((
                    divisor.into(),
                    sign * rest.remove_factor_mut(&divisor.into()) as i32,
                ));
            }
        }
        let mut exponent = sign;
        while rest > 1 && rest.is_perfect_power() {
            let degree = (2..)
                .find(|&n| rest.clone().root(n).pow(n) == rest)
                .unwrap_or(1);
            rest = rest.root(degree);
            exponent *= degree as i32;
        }
        found.extend((rest > 1).then_some((rest, exponent)));
    }
    found
}

impl Sum {
    fn number(x: Rational) -> Sum {
        Sum::product(x, [])
    }

    /// One term. Whole powers of whole numbers move into its coefficient.
    fn product(
        mut coefficient: Rational,
        powers: impl IntoIterator<Item = (Atom, Rational)>,
    ) -> Sum {
        let mut term = Term::new();
        for (atom, exponent) in powers {
            *term.entry(atom).or_default() += exponent;
        }
        for (atom, exponent) in &mut term {
            if let Atom::Whole(base) = atom {
                let whole = crate::exact::floor(exponent);
                *exponent -= &whole;
                coefficient *= Rational::from(base).pow(whole.to_i32_wrapping());
            }
        }
        term.retain(|_, exponent| *exponent != 0);
        Sum((coefficient != 0)
            .then_some((term, coefficient))
            .into_iter()
            .collect())
    }

    fn single(&self) -> Option<(&Term, &Rational)> {
        self.0.iter().next().filter(|_| self.0.len() == 1)
    }

    fn coefficient(&self, term: &Term) -> Rational {
        self.0.get(term).cloned().unwrap_or_default()
    }

    fn plus(mut self, other: &Sum, factor: &Rational) -> Sum {
        for (term, coefficient) in &other.0 {
            *self.0.entry(term.clone()).or_default() += Rational::from(coefficient * factor);
        }
        self.0.retain(|_, coefficient| *coefficient != 0);
        self
    }

    fn times(&self, other: &Sum) -> Sum {
        let mut total = Sum::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let term = Sum::product(
                    (a * b).into(),
                    left.clone().into_iter().chain(right.clone()),
                );
                total = total.plus(&term, Rational::ONE);
            }
        }
        total
    }

    fn is_small(&self) -> bool {
        let bits = |x: &Rational| x.numer().significant_bits() + x.denom().significant_bits();
        self.0.len() <= MOST_TERMS
            && self
                .0
                .values()
                .all(|coefficient| bits(coefficient) <= MOST_BITS)
    }

    /// The radicands, if it holds nothing but square roots of whole numbers.
    fn square_roots(&self) -> Option<BTreeSet<&Atom>> {
        let mut powers = self.0.keys().flatten();
        let is_root = |atom: &Atom, exponent: &Rational| {
            matches!(atom, Atom::Whole(_)) && *exponent.denom() == 2
        };
        powers
            .clone()
            .all(|(atom, exponent)| is_root(atom, exponent))
            .then(|| powers.by_ref().map(|p| p.0).collect())
    }

    /// The same with the other sign of one square root.
    fn conjugate(&self, root: &Atom) -> Sum {
        let turned = |(term, coefficient): (&Term, &Rational)| {
            (
                term.clone(),
                if term.contains_key(root) {
                    -coefficient.clone()
                } else {
                    coefficient.clone()
                },
            )
        };
        Sum(self.0.iter().map(turned).collect())
    }
}

fn inverse((term, coefficient): (&Term, &Rational)) -> Sum {
    Sum::product(
        coefficient.clone().recip(),
        term.iter()
            .map(|(atom, exponent)| (atom.clone(), -exponent.clone())),
    )
}

/// Each operation gives `None` where it has no rule, or its result would be too long.
impl Symbolic {
    fn of(top: Sum) -> Symbolic {
        Symbolic {
            top,
            bottom: Sum::number(1.into()),
        }
    }

    pub fn number(x: Rational) -> Symbolic {
        Symbolic::of(Sum::number(x))
    }

    /// The positive number with this text.
    pub fn positive(text: &str) -> Symbolic {
        Symbolic::of(Sum::product(
            1.into(),
            [(Atom::Positive(text.into()), 1.into())],
        ))
    }

    /// The logarithm of the positive number with this text.
    pub fn log_of_positive(text: &str) -> Symbolic {
        Symbolic::of(Sum::product(
            1.into(),
            [(Atom::LogOfPositive(text.into()), 1.into())],
        ))
    }

    fn quotient(mut top: Sum, mut bottom: Sum) -> Option<Symbolic> {
        while let Some(root) = bottom
            .square_roots()
            .and_then(|roots| roots.first().copied().cloned())
        {
            if !(top.is_small() && bottom.is_small()) {
                return None;
            }
            let conjugate = bottom.conjugate(&root);
            top = top.times(&conjugate);
            bottom = bottom.times(&conjugate);
        }
        if !(top.is_small() && bottom.is_small()) {
            return None;
        }
        let divisor = inverse(bottom.0.iter().next()?);
        if bottom.single().is_some() {
            return Some(Symbolic::of(top.times(&divisor)));
        }
        let mut guesses = top
            .0
            .iter()
            .map(|(term, c)| Sum::product(c.clone(), term.clone()).times(&divisor));
        let exact = guesses.find(|guess| guess.times(&bottom) == top);
        Some(match exact {
            Some(guess) => Symbolic::of(guess),
            None if top.0.is_empty() => Symbolic::of(top),
            None => Symbolic { top, bottom },
        })
    }

    pub fn plus(&self, other: &Symbolic) -> Option<Symbolic> {
        if self.bottom == other.bottom {
            return Symbolic::quotient(
                self.top.clone().plus(&other.top, Rational::ONE),
                self.bottom.clone(),
            );
        }
        let top = self
            .top
            .times(&other.bottom)
            .plus(&other.top.times(&self.bottom), Rational::ONE);
        Symbolic::quotient(top, self.bottom.times(&other.bottom))
    }

    pub fn times(&self, other: &Symbolic) -> Option<Symbolic> {
        Symbolic::quotient(self.top.times(&other.top), self.bottom.times(&other.bottom))
    }

    pub fn negated(&self) -> Symbolic {
        Symbolic {
            top: Sum::default().plus(&self.top, Rational::NEG_ONE),
            bottom: self.bottom.clone(),
        }
    }

    pub fn recip(&self) -> Option<Symbolic> {
        Symbolic::quotient(self.bottom.clone(), self.top.clone())
    }

    fn as_sum(&self) -> Option<&Sum> {
        self.bottom.single().map(|_| &self.top)
    }

    /// All its factors, if it is one product of positive ones.
    fn positive_factors(&self) -> Option<Vec<(Atom, Rational)>> {
        let (term, coefficient) = self.as_sum()?.single()?;
        let positive = *coefficient > 0
            && !term
                .keys()
                .any(|atom| matches!(atom, Atom::LogOfPositive(_)));
        let whole = |(factor, exponent): (Integer, i32)| (Atom::Whole(factor), exponent.into());
        positive.then(|| {
            factors(coefficient)
                .into_iter()
                .map(whole)
                .chain(term.clone())
                .collect()
        })
    }

    fn from_factors(factors: Vec<(Atom, Rational)>) -> Option<Symbolic> {
        let bits = |(atom, exponent): &(Atom, Rational)| match atom {
            Atom::Whole(base) => exponent.to_f64().abs() * f64::from(base.significant_bits()),
            _ => {
                f64::from(exponent.numer().significant_bits() + exponent.denom().significant_bits())
            }
        };
        let small = factors.iter().map(bits).sum::<f64>() <= f64::from(MOST_BITS);
        small.then(|| Symbolic::of(Sum::product(1.into(), factors)))
    }

    /// A power of a positive number.
    pub fn power(&self, exponent: &Rational) -> Option<Symbolic> {
        if let Some(factors) = self.positive_factors() {
            return Symbolic::from_factors(
                factors
                    .into_iter()
                    .map(|(atom, power)| (atom, power * exponent))
                    .collect(),
            );
        }
        let mut base = match exponent.denom().to_u32() {
            Some(1) => self.clone(),
            Some(2) => self.denested_root()?,
            _ => return None,
        };
        if *exponent < 0 {
            base = base.recip()?;
        }
        let mut left = exponent.numer().as_abs().to_u32()?;
        let mut total = Symbolic::number(1.into());
        while left > 0 {
            if left % 2 == 1 {
                total = total.times(&base)?;
            }
            left /= 2;
            if left > 0 {
                base = base.times(&base)?;
            }
        }
        Some(total)
    }

    /// √(a ± √d) = √((a + r)/2) ± √((a − r)/2), where r = √(a² − d) is rational.
    fn denested_root(&self) -> Option<Symbolic> {
        let Quadratic { a, d, b, minus } = self.quadratic()?;
        let square = a.clone().square() - d;
        let r = (a > 0 && square.is_perfect_square()).then(|| square.sqrt())?;
        let root =
            |top: Integer| Symbolic::number((top, b.clone() * 2).into()).power(&(1, 2).into());
        let large = root(a.clone() + &r)?;
        let small = root(a - r)?;
        large.plus(&if minus { small.negated() } else { small })
    }

    pub fn log(&self) -> Option<Symbolic> {
        let mut total = Sum::default();
        for (atom, exponent) in self.positive_factors()? {
            let log = match atom {
                Atom::Whole(base) => Some(Atom::Log(base)),
                Atom::Positive(text) => Some(Atom::LogOfPositive(text)),
                Atom::E => None,
                _ => return None,
            };
            total = total.plus(
                &Sum::product(1.into(), log.map(|log| (log, 1.into()))),
                &exponent,
            );
        }
        Some(Symbolic::of(total))
    }

    pub fn exp(&self) -> Option<Symbolic> {
        let factor = |(term, coefficient): (&Term, &Rational)| {
            let atom = match term.iter().collect::<Vec<_>>()[..] {
                [] => Atom::E,
                [(Atom::Log(base), power)] if *power == 1 => Atom::Whole(base.clone()),
                [(Atom::LogOfPositive(text), power)] if *power == 1 => Atom::Positive(text.clone()),
                _ => return None,
            };
            Some((atom, coefficient.clone()))
        };
        Symbolic::from_factors(self.as_sum()?.0.iter().map(factor).collect::<Option<_>>()?)
    }

    pub fn rational(&self) -> Option<Rational> {
        let sum = self.as_sum()?;
        sum.0
            .keys()
            .all(Term::is_empty)
            .then(|| sum.coefficient(&Term::new()))
    }

    pub fn quadratic(&self) -> Option<Quadratic> {
        let sum = self.as_sum().filter(|sum| sum.square_roots().is_some())?;
        let [(root, factor)] = sum
            .0
            .iter()
            .filter(|(term, _)| !term.is_empty())
            .collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let bases = root.keys().filter_map(|atom| {
            if let Atom::Whole(base) = atom {
                Some(base)
            } else {
                None
            }
        });
        let radicand: Integer = bases.product();
        (!radicand.is_perfect_square())
            .then(|| Quadratic::new(&sum.coefficient(&Term::new()), factor, &radicand))
    }

    /// The fractions k and n with k·self + offset = n, if the forms show any. `self` is irrational,
    /// so there is at most one pair.
    pub fn rational_point(&self, offset: &Symbolic) -> Option<(Rational, Rational)> {
        // k·p + q = n·r. Taking multiples of r from p and q removes one of r's terms, and n with it.
        let p = self.top.times(&offset.bottom);
        let q = offset.top.times(&self.bottom);
        let r = self.bottom.times(&offset.bottom);
        let (pivot, unit) = r.0.iter().next()?;
        let p_share = p.coefficient(pivot) / unit;
        let q_share = q.coefficient(pivot) / unit;
        let p = p.plus(&r, &-p_share.clone());
        let q = q.plus(&r, &-q_share.clone());
        let (term, coefficient) = p.0.iter().next()?;
        let k = -q.coefficient(term) / coefficient;
        q.plus(&p, &k)
            .0
            .is_empty()
            .then(|| (k.clone(), k * p_share + q_share))
    }
}
