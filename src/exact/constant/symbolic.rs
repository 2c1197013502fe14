//! Constants as quotients of sums of products, so that what is exactly rational is seen to be.
//!
//! Roots and logarithms of fractions are split into those of primes. Then √8/2 and √2 are the same
//! term, and log 4/log 8 cancels to 2/3. Whatever has no rule becomes an atom named by its text.
//! Equal forms prove equal values. Unequal forms prove nothing, and are told apart by their digits.

use super::quadratic::Quadratic;
use itertools::Itertools;
use rug::{Integer, Rational, ops::Pow};
use std::collections::BTreeMap;

/// A form is given up if one of its sums has more terms than this.
const MOST_TERMS: usize = 24;
/// A form is given up if a coefficient's numerator and denominator together have more bits than this.
pub const MOST_BITS: u32 = 24_000;
/// Trial division stops here, so a product of larger primes counts as one factor.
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
                let times = rest.remove_factor_mut(&divisor.into()) as i32;
                found.push((divisor.into(), sign * times));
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
        let term = (coefficient != 0).then_some((term, coefficient));
        Sum(term.into_iter().collect())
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
                let powers = left.clone().into_iter().chain(right.clone());
                total = total.plus(&Sum::product((a * b).into(), powers), Rational::ONE);
            }
        }
        total
    }

    fn is_small(&self) -> bool {
        let bits = |x: &Rational| x.numer().significant_bits() + x.denom().significant_bits();
        self.0.len() <= MOST_TERMS && self.0.values().all(|x| bits(x) <= MOST_BITS)
    }

    /// The radicand of each root in each term, if the sum holds nothing but square roots of whole numbers.
    fn radicands(&self) -> Option<Vec<&Integer>> {
        let powers = self.0.keys().flatten();
        let radicands = powers.map(|(atom, exponent)| match atom {
            Atom::Whole(base) if *exponent.denom() == 2 => Some(base),
            _ => None,
        });
        radicands.collect()
    }

    /// The sum with the other sign of the least square root, if it holds such roots and nothing else.
    fn conjugate(&self) -> Option<Sum> {
        let root = Atom::Whole(self.radicands()?.into_iter().min()?.clone());
        let mut conjugate = self.clone();
        for (term, coefficient) in &mut conjugate.0 {
            if term.contains_key(&root) {
                *coefficient *= -1;
            }
        }
        Some(conjugate)
    }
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
        let atom = Atom::Positive(text.into());
        Symbolic::of(Sum::product(1.into(), [(atom, 1.into())]))
    }

    fn quotient(mut top: Sum, mut bottom: Sum) -> Option<Symbolic> {
        // Multiplying by conjugates clears the denominator of square roots, one at a time.
        loop {
            if !(top.is_small() && bottom.is_small()) {
                return None;
            }
            let Some(conjugate) = bottom.conjugate() else {
                break;
            };
            top = top.times(&conjugate);
            bottom = bottom.times(&conjugate);
        }
        let (term, coefficient) = bottom.0.first_key_value()?;
        let powers = term.clone().into_iter().map(|(atom, power)| (atom, -power));
        let divisor = Sum::product(coefficient.clone().recip(), powers);
        if bottom.single().is_some() {
            return Some(Symbolic::of(top.times(&divisor)));
        }
        // The quotient may still be one term, which is then some term above over the first one below.
        for (term, coefficient) in &top.0 {
            let guess = Sum::product(coefficient.clone(), term.clone()).times(&divisor);
            if guess.times(&bottom) == top {
                return Some(Symbolic::of(guess));
            }
        }
        if top.0.is_empty() {
            return Some(Symbolic::of(top));
        }
        Some(Symbolic { top, bottom })
    }

    pub fn plus(&self, other: &Symbolic) -> Option<Symbolic> {
        if self.bottom == other.bottom {
            let top = self.top.clone().plus(&other.top, Rational::ONE);
            return Symbolic::quotient(top, self.bottom.clone());
        }
        let top = self.top.times(&other.bottom);
        let top = top.plus(&other.top.times(&self.bottom), Rational::ONE);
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

    /// The factors of the constant with their exponents, if it is one product of positive numbers.
    fn positive_factors(&self) -> Option<Vec<(Atom, Rational)>> {
        let (term, coefficient) = self.as_sum()?.single()?;
        let may_be_negative = |atom: &Atom| matches!(atom, Atom::LogOfPositive(_));
        if *coefficient <= 0 || term.keys().any(may_be_negative) {
            return None;
        }
        let whole = |(factor, exponent): (Integer, i32)| (Atom::Whole(factor), exponent.into());
        let wholes = factors(coefficient).into_iter().map(whole);
        Some(wholes.chain(term.clone()).collect())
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
        if let Some(mut factors) = self.positive_factors() {
            for (_, power) in &mut factors {
                *power *= exponent;
            }
            return Symbolic::from_factors(factors);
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
            let term = Sum::product(1.into(), log.map(|log| (log, 1.into())));
            total = total.plus(&term, &exponent);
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
        let has_no_atom = sum.0.keys().all(Term::is_empty);
        has_no_atom.then(|| sum.coefficient(&Term::new()))
    }

    pub fn quadratic(&self) -> Option<Quadratic> {
        let sum = self.as_sum()?;
        let roots = sum.0.iter().filter(|(term, _)| !term.is_empty());
        let (_, factor) = roots.exactly_one().ok()?;
        let radicand: Integer = sum.radicands()?.into_iter().product();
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
        let cancels = q.plus(&p, &k).0.is_empty();
        cancels.then(|| (k.clone(), k * p_share + q_share))
    }
}
