//! Computes with the exact values of a line's expressions, as functions of k.
//!
//! A value is a polynomial in k plus multiples of cuts of lines. Whole terms move into a cut, and a
//! floor of a floor over a whole number is one floor. The line has a meaning if one cut is left.

use crate::exact::{constant::Constant, line::Line, rounding::Cut};
use crate::formula::program::algebra::Exact;
use rug::{Integer, Rational};

const MOST_TERMS: usize = 5;

/// The coefficients of 1, k, k², …
type Polynomial = Vec<Constant>;

/// A multiple of a rounded linear function: factor·cut(line).
#[derive(Clone)]
struct Stair {
    factor: Rational,
    cut: Cut,
    line: Polynomial,
}

#[derive(Clone)]
pub struct Sum {
    smooth: Polynomial,
    stairs: Vec<Stair>,
}

fn term(x: &Polynomial, power: usize) -> Constant {
    x.get(power).cloned().unwrap_or_else(|| Constant::whole(0))
}

fn added(x: &Polynomial, y: &Polynomial) -> Option<Polynomial> {
    let sums = (0..x.len().max(y.len())).map(|i| term(x, i).plus(&term(y, i)).ok());
    Some(Sum::polynomial(sums.collect::<Option<_>>()?).smooth)
}

fn multiplied(x: &Polynomial, y: &Polynomial) -> Option<Polynomial> {
    let mut total = Polynomial::new();
    for (power, a) in x.iter().enumerate() {
        let shifted = (0..power)
            .map(|_| Some(Constant::whole(0)))
            .chain(y.iter().map(|b| a.times(b).ok()));
        total = added(&total, &shifted.collect::<Option<_>>()?)?;
    }
    (total.len() <= MOST_TERMS).then_some(total)
}

fn scaled(x: &Polynomial, by: &Rational) -> Option<Polynomial> {
    multiplied(x, &vec![Constant::number(by).ok()?])
}

fn is_whole(x: &[Constant]) -> bool {
    x.iter()
        .all(|coefficient| coefficient.as_rational().is_some_and(Rational::is_integer))
}

impl Sum {
    /// The polynomial with these coefficients of 1, k, k², …
    pub fn polynomial(mut smooth: Polynomial) -> Sum {
        while smooth.pop_if(|last| last.sign().is_eq()).is_some() {}
        let stairs = Vec::new();
        Sum { smooth, stairs }
    }

    pub fn constant(x: Constant) -> Sum {
        Sum::polynomial(vec![x])
    }

    /// Whether k has only whole coefficients, also inside the cuts.
    pub fn has_whole_slopes(&self) -> bool {
        let is_whole_slope = |line: &Polynomial| line.get(1..).is_none_or(is_whole);
        let is_whole_stair =
            |stair: &Stair| stair.factor.is_integer() && is_whole_slope(&stair.line);
        is_whole_slope(&self.smooth) && self.stairs.iter().all(is_whole_stair)
    }

    pub fn as_constant(&self) -> Option<Constant> {
        (self.smooth.len() <= 1 && self.stairs.is_empty()).then(|| term(&self.smooth, 0))
    }

    /// Whether it is never negative from k = `from` on, or never positive. `None` if it is both.
    pub fn is_negative(&self, from: &Integer) -> Option<bool> {
        let from = Constant::number(from).ok()?;
        let at = |line: &Polynomial| term(line, 1).times(&from).ok()?.plus(&term(line, 0)).ok();
        let mut start = at(&self.smooth)?;
        let mut slope = term(&self.smooth, 1);
        for Stair { factor, cut, line } in &self.stairs {
            let value = factor.clone() * at(line)?.cut(*cut)?;
            start = start.plus(&Constant::number(value).ok()?).ok()?;
            slope = slope.plus(&term(&scaled(line, factor)?, 1)).ok()?;
        }
        let signs = [start.sign(), slope.sign()];
        let negative = signs.iter().any(|sign| sign.is_lt());
        let positive = signs.iter().any(|sign| sign.is_gt());
        (self.smooth.len() <= 2 && !(negative && positive)).then_some(negative)
    }

    /// The root of a constant, or of the square of a line that is not negative.
    pub fn sqrt(&self, from: &Integer) -> Option<Sum> {
        if let Some(constant) = self.as_constant() {
            return constant.sqrt().ok().map(Sum::constant);
        }
        let [constant, linear, square] = &self.smooth[..] else {
            return None;
        };
        let slope = square.sqrt().ok()?;
        let offset = linear.over(&slope.times(&Constant::whole(2)).ok()?).ok()?;
        let is_square = self.stairs.is_empty() && offset.times(&offset).ok()?.same_as(constant);
        let root = Sum::polynomial(vec![offset, slope]);
        (is_square && root.is_negative(from) == Some(false)).then_some(root)
    }

    /// The value as one rounding of one linear function. Where the line is whole anyway, the cut is `idle`.
    pub fn into_stair(self, idle: Cut) -> Option<(Cut, Polynomial)> {
        match &self.stairs[..] {
            [] => Some((idle, self.smooth)),
            [Stair { factor, cut, line }] if factor.clone().abs() == 1 => {
                let movable =
                    self.smooth.is_empty() || !(cut.looks_at_sign() || *cut == Cut::HalfEven);
                let cut = if *factor < 0 { cut.mirrored() } else { *cut };
                movable.then_some((cut, added(&scaled(line, factor)?, &self.smooth)?))
            }
            _ => None,
        }
    }
}

impl Exact for Sum {
    fn line(Line { slope, offset }: Line<Rational>) -> Option<Sum> {
        let offset = Constant::number(offset).ok()?;
        Some(Sum::polynomial(vec![offset, Constant::number(slope).ok()?]))
    }

    fn as_number(&self) -> Option<Rational> {
        self.as_constant()?.as_rational().cloned()
    }

    /// Unlike other exact values, a sum may be divided by an irrational constant.
    fn recip(self) -> Option<Sum> {
        self.as_constant()?.recip().ok().map(Sum::constant)
    }

    fn plus(mut self, other: Sum) -> Option<Sum> {
        for stair in other.stairs {
            let is_same = |known: &&mut Stair| {
                known.cut == stair.cut
                    && (0..2).all(|i| term(&known.line, i).same_as(&term(&stair.line, i)))
            };
            match self.stairs.iter_mut().find(is_same) {
                Some(known) => known.factor += stair.factor,
                None => self.stairs.push(stair),
            }
        }
        self.stairs.retain(|stair| stair.factor != 0);
        self.smooth = added(&self.smooth, &other.smooth)?;
        Some(self)
    }

    fn times(self, other: Sum) -> Option<Sum> {
        let (Sum { smooth, mut stairs }, other) = if other.stairs.is_empty() {
            (self, other)
        } else {
            (other, self)
        };
        for stair in &mut stairs {
            stair.factor *= other.as_number()?;
        }
        let smooth = multiplied(&smooth, &other.smooth)?;
        other.stairs.is_empty().then_some(Sum { smooth, stairs })
    }

    fn cut(self, cut: Cut) -> Option<Sum> {
        if let Some(constant) = self.as_constant() {
            return Sum::number(constant.cut(cut)?.into());
        }
        let stairs = self.stairs.iter().cloned();
        let (whole, partial): (Vec<_>, Vec<_>) =
            stairs.partition(|stair| stair.factor.is_integer());
        if partial.is_empty() && is_whole(&self.smooth) {
            return Some(self);
        }
        let line = match &partial[..] {
            _ if (cut.looks_at_sign() || cut == Cut::HalfEven) && !whole.is_empty() => return None,
            [] => self.smooth,
            [stair]
                if stair.cut == cut
                    && matches!(cut, Cut::Floor | Cut::Ceil)
                    && *stair.factor.numer() == 1 =>
            {
                let inside = scaled(&self.smooth, &stair.factor.clone().recip())?;
                let inside = is_whole(&inside).then_some(inside)?;
                scaled(&added(&stair.line, &inside)?, &stair.factor)?
            }
            _ => return None,
        };
        let of_stairs = |stairs: Vec<Stair>| {
            let smooth = Vec::new();
            Sum { smooth, stairs }
        };
        let factor = (line.len() == 2).then(|| 1.into())?;
        of_stairs(whole).plus(of_stairs(vec![Stair { factor, cut, line }]))
    }
}
