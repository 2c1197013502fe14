//! The faults that a question's diagnosis can find in a solution.

use crate::app::judge::{case::Case, shortcuts::Label};
use crate::exact::rounding::Rounding;
use crate::game::Position;
use crate::text::digits::log10;
use rug::{Integer, Rational};

/// A cause of wrong answers. Each question's diagnosis knows some of them.
#[derive(Debug)]
pub enum Fault {
    /// It is wrong on small cases, which have nothing else in common.
    SmallCases,
    Unexplained,

    // The faults of a solution of Wythoff's game.
    /// It has the two answers the wrong way round.
    Swapped,
    /// It is wrong on small positions of this shape.
    Shape(Shape),
    /// It rounds kφ in this way, and not down.
    OtherRounding(Rounding),
    Likeness(Likeness),
    /// The answers are those of an exact product with a constant that is this far from φ.
    Constant(Rational),
    /// It is exact but within about this distance of an integer, whatever the size.
    Tolerance(Rational),
    /// It is wrong only where kα is very near an integer, as if it had about this many bits.
    OnlyWhenHard(u32),
    Modulus(Integer),
    /// It fails from where this value reaches 2 to this power.
    Overflow(StoredValue, u32),
    /// It is wrong for piles from 2 to this power, in a way that what is wrong below does not explain.
    Width(u32),
    /// It misses every losing position after this k.
    ShortTable(Integer),
    /// It is wrong on no more than two diagonals.
    Isolated,

    // The faults of a solution that computes a floor or a sum.
    /// Of the small cases, it is wrong only on those where r is a square.
    Squares,
    Imprecise {
        /// The shortcuts that predict every answer.
        like: Vec<Label>,
        /// What the easiest of its wrong cases takes, and the hardest case within the limits.
        has: Option<Precision>,
        needs: Option<Precision>,
    },
    /// A value does not fit an integer of one of these widths, which ascend. There is at least one.
    TooNarrow(Vec<u32>),
    /// Its answer has the right remainder, but is negative or not below the modulus.
    Unreduced,
}

/// What the rest of the judge knows of a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    Precision,
    /// A value does not fit, or has lost its high bits.
    Overflow,
    Logic,
    /// The answer is right but for a multiple of the modulus.
    Unreduced,
    Unexplained,
    Other,
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        match self {
            Fault::SmallCases
            | Fault::Swapped
            | Fault::Shape(_)
            | Fault::OtherRounding(_)
            | Fault::Squares => FaultKind::Logic,
            Fault::Likeness(_)
            | Fault::Constant(_)
            | Fault::Tolerance(_)
            | Fault::OnlyWhenHard(_)
            | Fault::Imprecise { .. } => FaultKind::Precision,
            Fault::Modulus(modulus) if modulus.is_power_of_two() => FaultKind::Overflow,
            Fault::Width(_) | Fault::Overflow(..) | Fault::TooNarrow(_) => FaultKind::Overflow,
            Fault::Modulus(_) | Fault::ShortTable(_) => FaultKind::Other,
            Fault::Unreduced => FaultKind::Unreduced,
            Fault::Isolated | Fault::Unexplained => FaultKind::Unexplained,
        }
    }
}

/// A fault, and the cases that it gets wrong, from small to large.
pub struct Explained {
    pub fault: Fault,
    pub cases: Vec<Case>,
    /// Whether another fault hides it, so that it stands without a counterexample.
    pub is_hidden: bool,
}

impl Explained {
    pub fn new(fault: Fault, cases: Vec<Case>) -> Explained {
        Explained {
            fault,
            cases,
            is_hidden: false,
        }
    }
}

/// About how many decimals are right in a constant with this error.
pub fn right_decimals(error: &Rational) -> u32 {
    -log10(error) as u32
}

/// A kind of position that a solution may get wrong by its logic. A diagnosis takes them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    LargerFirst,
    SmallerFirst,
    EqualPiles,
    EmptyPile,
    ZeroZero,
}

impl Shape {
    /// The narrowest shape that a position has, apart from the order of its piles. An ordinary one has none.
    pub fn of(case: &Position) -> Option<Shape> {
        let special = [Shape::ZeroZero, Shape::EqualPiles, Shape::EmptyPile];
        special.into_iter().find(|shape| shape.covers(case))
    }

    pub fn covers(self, case: &Position) -> bool {
        match self {
            Shape::ZeroZero => *case.larger() == 0,
            Shape::EqualPiles => case.a == case.b,
            Shape::EmptyPile => *case.smaller() == 0,
            Shape::LargerFirst => case.a > case.b,
            Shape::SmallerFirst => case.a < case.b,
        }
    }
}

/// Shortcuts that predict the answers of a solution of the game.
#[derive(Debug)]
pub struct Likeness {
    /// The commonest first.
    pub shortcuts: Vec<Label>,
    /// Where the first of them first fails, if it is a model.
    pub first_k: Option<Integer>,
    /// The cases whose answers they do not predict.
    pub exceptions: Vec<Case>,
    /// If they predict only the answers for piles below a power of 2: its exponent.
    pub below_bits: Option<u32>,
    /// For decimal arithmetic: a precision that fails within the limits, and one that is proved enough.
    pub digits: Option<[u32; 2]>,
}

/// A value that solutions of the game keep in an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StoredValue {
    LargerPile,
    SmallerPile,
    K,
    KSquared,
    FiveKSquared,
}

/// The precision that it takes to get a floor right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// Significant bits of the product.
    pub bits: f64,
    /// Decimals of the slope.
    pub decimals: f64,
}
