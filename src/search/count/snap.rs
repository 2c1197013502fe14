//! Snaps, which round to multiples of a fixed unit, and chains of them.
//!
//! Within one binade a floating-point rounding is a snap, and so is a rounding to an integer. A snap is monotone, and
//! adding its period to the operand adds that period to the result. A chain of snaps has the same two properties.

use crate::exact::{ceil, floor, rounding::Cut};
use rug::{Integer, Rational};

/// The rounding x ↦ cut(x/unit)·unit + after, whose cut does not look at the sign.
#[derive(Clone, Debug)]
pub struct Snap {
    pub unit: Rational,
    pub cut: Cut,
    pub after: Rational,
}

/// A lower limit. The numbers *past* it are those from `at` on or, if it is open, above `at`.
#[derive(Clone, Debug)]
pub struct Edge {
    pub at: Rational,
    pub is_open: bool,
}

impl Edge {
    pub fn from(at: Rational) -> Edge {
        Edge { at, is_open: false }
    }

    pub fn above(at: Rational) -> Edge {
        Edge { at, is_open: true }
    }

    /// The least n for which start + n·step is past the edge. The step is positive.
    pub fn first(&self, start: &Rational, step: &Rational) -> Integer {
        let steps = Rational::from(&self.at - start) / step;
        if self.is_open {
            floor(&steps) + 1
        } else {
            ceil(&steps)
        }
    }

    /// The edge of the negatives of the numbers that this edge leaves out.
    pub fn mirrored(self) -> Edge {
        Edge {
            at: -self.at,
            is_open: !self.is_open,
        }
    }
}

impl Snap {
    /// The snap with nothing added after it, for operands of one sign.
    pub fn new(unit: Rational, cut: Cut, is_negative: bool) -> Snap {
        Snap {
            unit,
            cut: cut.on_side(is_negative),
            after: Rational::new(),
        }
    }

    pub fn of(&self, x: &Rational) -> Rational {
        self.cut.of(&Rational::from(x / &self.unit)) * self.unit.clone() + &self.after
    }

    /// The period of the snap. It is one unit, or two for ties to even, which look at parity.
    pub fn period(&self) -> Rational {
        self.unit.clone() << u32::from(self.cut == Cut::HalfEven)
    }

    /// The x whose value is past an edge.
    fn inverse(&self, edge: &Edge) -> Edge {
        let least = edge.first(&self.after, &self.unit);
        let at = Rational::from(&least) - self.cut.shift(false);
        Edge {
            is_open: self.cut.of(&at) < least,
            at: at * &self.unit,
        }
    }
}

pub fn value(snaps: &[Snap], x: &Rational) -> Rational {
    snaps.iter().fold(x.clone(), |x, snap| snap.of(&x))
}

/// The edge of the x whose value after all the snaps is past this edge.
pub fn inverse(snaps: &[Snap], edge: Edge) -> Edge {
    snaps
        .iter()
        .rev()
        .fold(edge, |edge, snap| snap.inverse(&edge))
}

/// The period of a chain of one or more snaps, which is the least common multiple of theirs.
pub fn period(snaps: &[Snap]) -> Rational {
    let common = |a: Rational, b: Rational| Rational::from(&a / &b).denom() * a;
    snaps
        .iter()
        .map(Snap::period)
        .reduce(common)
        .unwrap_or_default()
}

/// The least number of steps of this size that make whole periods of a chain of snaps. Its errors then repeat.
pub fn steps_to_repeat(snaps: &[Snap], step: &Rational) -> Integer {
    match snaps {
        [] => 1.into(),
        _ => (step / period(snaps)).into_numer_denom().1,
    }
}

/// At most how many values a chain of snaps gives in one period.
pub fn values_per_period(snaps: &[Snap]) -> Integer {
    let widest = snaps.iter().map(|snap| &snap.unit).max();
    widest.map_or(1.into(), |unit| floor(&(period(snaps) / unit)))
}

/// A value of a chain of snaps, which it gives for the x that are past `from` and not past `to`.
pub struct Level {
    pub value: Rational,
    pub from: Edge,
    pub to: Edge,
}

/// The values that a chain gives in one period.
pub fn levels(snaps: &[Snap]) -> impl Iterator<Item = Level> {
    let level_at = |x: &Rational| {
        let value = value(snaps, x);
        let [from, to] = [Edge::from, Edge::above].map(|edge| inverse(snaps, edge(value.clone())));
        Level { value, from, to }
    };
    let first = level_at(Rational::ZERO);
    let end = period(snaps) + &first.value;
    // An edge is an edge of the first snap too, so half a unit further lies in the next level.
    let next = move |level: &Level| Some(level_at(&(snaps[0].unit.clone() / 2 + &level.to.at)));
    std::iter::successors(Some(first), next).take_while(move |level| level.value < end)
}
