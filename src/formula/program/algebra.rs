//! Says what each operation computes when nothing is rounded, in terms of sums, products and cuts.
//!
//! A line's meaning over the reals, its linear form and its value in exact fractions are all found by
//! these rules. They differ only in how they write a value down, which is what [`Exact`] leaves open.

use super::{Node, Op};
use crate::exact::{dyadic, line::Line, rounding::Cut};
use rug::Rational;

/// A way to write down exact functions of k. A method gives `None` if its result cannot be written in that way.
pub trait Exact: Clone {
    fn line(line: Line<Rational>) -> Option<Self>;

    /// The value, if it is a rational constant.
    fn as_number(&self) -> Option<Rational>;

    fn plus(self, other: Self) -> Option<Self>;

    fn times(self, other: Self) -> Option<Self>;

    fn cut(self, cut: Cut) -> Option<Self>;

    fn number(offset: Rational) -> Option<Self> {
        let slope = Rational::new();
        Self::line(Line { slope, offset })
    }

    fn negated(self) -> Option<Self> {
        self.times(Self::number((-1).into())?)
    }

    fn recip(self) -> Option<Self> {
        Self::number(self.as_number().filter(|x| *x != 0)?.recip())
    }
}

/// The exact result of an operation; for an integer type, after its cut.
///
/// `is_negative` says whether the first argument is never positive, or never negative, if either is known.
pub fn step<T: Exact>(
    node: &Node,
    args: Vec<T>,
    is_negative: impl Fn() -> Option<bool>,
) -> Option<T> {
    let mut args = args.into_iter();
    let (x, y) = (args.next()?, args.next());
    let sided = |cut: Cut| is_negative().map_or(cut, |negative| cut.on_side(negative));
    let quotient = || x.clone().times(y.clone()?.recip()?);
    let whole_quotient = || match node.op {
        Op::FloorDiv | Op::Mod => quotient()?.cut(Cut::Floor),
        _ => quotient()?.cut(match y.as_ref()?.as_number() {
            Some(divisor) if divisor < 0 => sided(Cut::Trunc).mirrored(),
            Some(_) => sided(Cut::Trunc),
            // The sign of an irrational divisor is not known here.
            None => Cut::Trunc,
        }),
    };
    let count = || y.as_ref()?.as_number()?.numer().to_u16().map(i32::from);
    match node.op {
        Op::Convert if node.ty.is_integer() => x.cut(sided(Cut::Trunc)),
        Op::Convert | Op::ExactInteger => Some(x),
        Op::ParseInt => x.cut(sided(Cut::Trunc)),
        Op::Cut(cut) => x.cut(sided(cut)),
        Op::Abs if !is_negative()? => Some(x),
        Op::Neg | Op::Abs => x.negated(),
        Op::Add => x.plus(y?),
        Op::Sub => x.plus(y?.negated()?),
        Op::Mul => x.times(y?),
        Op::Fma => x.times(y?)?.plus(args.next()?),
        Op::Div if !node.ty.is_integer() => quotient(),
        Op::Div | Op::FloorDiv => whole_quotient(),
        Op::Rem | Op::Mod => {
            let multiple = whole_quotient()?.times(y?.negated()?)?;
            x.plus(multiple)
        }
        Op::Shl => x.times(T::number(dyadic(count()?))?),
        Op::Shr => x.times(T::number(dyadic(-count()?))?)?.cut(Cut::Floor),
        _ => None,
    }
}
