//! Proves bounds on each of a formula's values over a block of k, by one rule for each operation.
//!
//! The result is a whole number, so it is ⌊y⌋ for the y that has its floor, and that is the band which
//! the sieve needs. There is none on a block where an overflow, an infinity or a domain error can
//! neither be ruled out nor shown for every k.

use super::{
    enclosure::Enclosure,
    quantity::{Quantity, just_below},
};
use crate::exact::{
    dyadic, exponent, floor, interval::Interval, pow2, range::Range, rounding::Cut,
};
use crate::formula::{
    program::{
        Node, Op, Overflow, Program,
        algebra::{self, Exact},
        definition::PLAINLY_WRITTEN,
        is_power_of_two,
    },
    types::{Int, Repr},
};
use crate::model::{Band, format::Format};
use itertools::izip;
use rug::{Integer, Rational};

/// Below 2^this, Python's floating `//` is the floor of the exact quotient.
const EXACT_QUOTIENT_BITS: i32 = 50;

/// Why a block has no enclosure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unbounded {
    /// No k of it has a value.
    Undefined,
    Unknown,
}

/// How the exact result of an operation becomes a value of its type.
#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    Unchanged,
    Rounded(Format),
    /// By wrapping round, which adds this.
    Shifted(Integer),
}

pub fn band(program: &Program, range: &Range) -> Option<Band> {
    let block = Block::analysed(program, range).ok()?;
    let same_floor = &block.quantities[program.output].same_floor;
    let (slope, offsets) = same_floor.slope_and_rest(&block.ks);
    Some(Band { slope, offsets })
}

/// Writes down the program's result on a block as a `T`, if it can be. The enclosures show which
/// operations round, wrap or keep one sign there, and `fitted` applies that to an exact result.
pub fn follow<T: Exact>(
    program: &Program,
    range: &Range,
    fitted: impl Fn(T, &Node, &Fit) -> Option<T>,
) -> Result<T, Unbounded> {
    let block = Block::analysed(program, range)?;
    let mut values: Vec<Option<T>> = Vec::with_capacity(block.nodes.len());
    for (node, quantity, fit) in izip!(block.nodes, &block.quantities, &block.fits) {
        let args: Option<Vec<T>> = node.args.iter().map(|&arg| values[arg].clone()).collect();
        let is_negative = || block.is_negative(&block.quantities[node.args[0]]);
        values.push(match quantity.value.as_line() {
            Some(line) => T::line(line),
            None => {
                args.and_then(|args| fitted(algebra::step(node, args, is_negative)?, node, fit))
            }
        });
    }
    values.swap_remove(program.output).ok_or(Unbounded::Unknown)
}

struct Block<'a> {
    ks: Interval,
    nodes: &'a [Node],
    /// For each node, what is proved of its value, and how its exact result became that.
    quantities: Vec<Quantity>,
    fits: Vec<Fit>,
}

impl<'a> Block<'a> {
    fn analysed(program: &'a Program, range: &Range) -> Result<Block<'a>, Unbounded> {
        let mut block = Block {
            ks: Interval::of(range),
            nodes: &program.nodes,
            quantities: Vec::new(),
            fits: Vec::new(),
        };
        for node in block.nodes {
            let (quantity, fit) = block.step(node, &node.args_in(&block.quantities))?;
            block.quantities.push(quantity);
            block.fits.push(fit);
        }
        Ok(block)
    }

    /// Whether x is never positive on the block, or never negative. `None` if it may be both.
    fn is_negative(&self, x: &Quantity) -> Option<bool> {
        let Interval { lo, hi } = self.range(x);
        (lo >= 0 || hi <= 0).then_some(lo < 0)
    }

    fn step(&self, node: &Node, args: &[&Quantity]) -> Result<(Quantity, Fit), Unbounded> {
        if node.constant.is_some() {
            let number = node.number().ok_or(Unbounded::Unknown)?;
            return Ok((Quantity::constant(number), Fit::Unchanged));
        }
        // An operation on constants has been folded, unless it has no value.
        let is_constant = |&arg: &usize| self.nodes[arg].constant.is_some();
        if node.op != Op::K && node.args.iter().all(is_constant) {
            return Err(Unbounded::Undefined);
        }
        let exact = self.exact(node, args).ok_or(Unbounded::Unknown)?;
        let (held, fit) = match node.repr {
            Repr::Int(int) => self.fitted(self.cut(&exact, Cut::Trunc), int, node.overflow)?,
            Repr::Big => (self.cut(&exact, Cut::Trunc), Fit::Unchanged),
            Repr::Real(format) => self.rounded(exact, format, node, args)?,
        };
        Ok((held.tidied(&self.ks), fit))
    }

    /// The operation's result before it is fitted to its type.
    fn exact(&self, node: &Node, args: &[&Quantity]) -> Option<Quantity> {
        let count = |count: &Quantity| {
            let count = count.value.as_constant()?.numer().to_u32()?;
            (count < node.repr.shift_limit()).then(|| pow2(count))
        };
        let rest = |x: &Quantity, y: &Quantity, cut: Cut| {
            let quotient = self.cut(&self.quotient(x, y)?, cut);
            Some(x.plus(&self.product(y, &quotient).negated()))
        };
        let root = |x: &Quantity| x.value.sqrt(&self.range(x), &self.ks);
        Some(match (&node.op, args) {
            (Op::K, []) => Quantity::whole(Enclosure::polynomial(vec![0.into(), 1.into()])),
            (Op::Convert, [x]) => (*x).clone(),
            (Op::ExactInteger, [x]) if x.is_whole() => (*x).clone(),
            (Op::Abs, [x]) if !self.is_negative(x)? => (*x).clone(),
            (Op::Neg | Op::Abs, [x]) => x.negated(),
            (Op::Add, [x, y]) => x.plus(y),
            (Op::Sub, [x, y]) => x.plus(&y.negated()),
            (Op::Mul, [x, y]) => self.product(x, y),
            (Op::Fma, [x, y, z]) => self.product(x, y).plus(z),
            (Op::Div, [x, y]) => self.quotient(x, y)?,
            (Op::FloorDiv, [x, y]) => {
                let is_exact = |q: &Quantity| {
                    node.ty.is_integer() || self.range(q).magnitude() < dyadic(EXACT_QUOTIENT_BITS)
                };
                self.quotient(x, y).filter(is_exact)?.floor()
            }
            // A positive divisor rules out an overflow of the quotient.
            (Op::Rem, [x, y]) if node.ty.is_integer() && self.range(y).lo > 0 => {
                rest(x, y, Cut::Trunc)?
            }
            (Op::Mod, [x, y]) if node.ty.is_integer() => rest(x, y, Cut::Floor)?,
            (Op::Shl, [x, by]) => x.scaled(&count(by)?.into()),
            (Op::Shr, [x, by]) => {
                let shifted = x.scaled(&(1, count(by)?).into()).floor();
                let Interval { lo, hi } = self.range(&shifted);
                // Shifting all the way leaves only the sign.
                let is_sign = lo == hi
                    && by.value.as_constant()? >= 31
                    && [-1, 0].iter().any(|sign| lo == *sign);
                if is_sign {
                    Quantity::constant(lo)
                } else {
                    shifted
                }
            }
            (Op::Sqrt, [x]) => Quantity::new(root(x)?, None),
            (Op::Isqrt, [x]) => Quantity::new(root(x)?, None).floor(),
            (Op::Cut(cut), [x]) => self.cut(x, *cut),
            (Op::ParseInt, [x]) => {
                let Interval { lo, hi } = self.range(x);
                let is_plain = |size: Rational| PLAINLY_WRITTEN.contains(&size);
                let keeps_sign = (lo > 0) == (hi > 0);
                (keeps_sign && is_plain(lo.abs()) && is_plain(hi.abs()))
                    .then(|| self.cut(x, Cut::Trunc))?
            }
            _ => return None,
        })
    }

    fn range(&self, x: &Quantity) -> Interval {
        let range = x.value.range(&self.ks);
        if !x.is_whole() {
            return range;
        }
        // It is also the floor of the number that has its floor.
        let floors = x.same_floor.range(&self.ks);
        Interval::new(
            range.lo.ceil().max(floors.lo.floor()),
            range.hi.floor().min(floors.hi.floor()),
        )
    }

    fn product(&self, x: &Quantity, y: &Quantity) -> Quantity {
        match (x.value.as_constant(), y.value.as_constant()) {
            (_, Some(factor)) => x.scaled(&factor),
            (Some(factor), _) => y.scaled(&factor),
            _ => Quantity::new(
                x.value.times(&y.value, &self.ks),
                x.grain.clone().zip(y.grain.as_ref()).map(|(a, b)| a * b),
            ),
        }
    }

    fn quotient(&self, x: &Quantity, y: &Quantity) -> Option<Quantity> {
        match y.value.as_constant().filter(|divisor| *divisor != 0) {
            Some(divisor) => Some(x.scaled(&divisor.recip())),
            None => Some(Quantity::new(x.value.over(&y.value, &self.ks)?, None)),
        }
    }

    /// A cut that looks at the sign is a floor only where the sign is proved.
    fn cut(&self, x: &Quantity, cut: Cut) -> Quantity {
        let half = || Quantity::constant((1, 2));
        match cut {
            _ if x.is_whole() => x.clone(),
            Cut::Floor => x.floor(),
            Cut::HalfUp => x.plus(&half()).floor(),
            Cut::Ceil | Cut::HalfDown => self.cut(&x.negated(), cut.mirrored()).negated(),
            Cut::HalfEven => {
                Quantity::new(x.value.plus(&half().value).widened(&just_below()), None).floor()
            }
            Cut::Trunc | Cut::HalfAway => match self.is_negative(x) {
                Some(negative) => self.cut(x, cut.on_side(negative)),
                None => Quantity::whole(x.value.clone().widened(&Interval::new(-1, 1))),
            },
        }
    }

    fn fitted(
        &self,
        whole: Quantity,
        int: Int,
        overflow: Overflow,
    ) -> Result<(Quantity, Fit), Unbounded> {
        let range = self.range(&whole);
        let limits = int.limits();
        let turns = |n: &Rational| (floor(n) - &limits.from) >> int.bits;
        let below = range.hi < limits.from;
        let above = range.lo > limits.to;
        match overflow {
            _ if range.lo >= limits.from && range.hi <= limits.to => Ok((whole, Fit::Unchanged)),
            Overflow::Undefined if below || above => Err(Unbounded::Undefined),
            Overflow::Saturates if below => Ok((Quantity::constant(limits.from), Fit::Unchanged)),
            Overflow::Saturates if above => Ok((Quantity::constant(limits.to), Fit::Unchanged)),
            Overflow::Wraps if turns(&range.lo) == turns(&range.hi) => {
                let shift = -(turns(&range.lo) << int.bits);
                Ok((whole.plus(&Quantity::constant(&shift)), Fit::Shifted(shift)))
            }
            _ => Err(Unbounded::Unknown),
        }
    }

    /// Rounds x to the nearest value of the format, which is written RN(x) below.
    fn rounded(
        &self,
        x: Quantity,
        format: Format,
        node: &Node,
        args: &[&Quantity],
    ) -> Result<(Quantity, Fit), Unbounded> {
        let range = self.range(&x);
        let top = format.max_exponent.unwrap_or(i32::MAX);
        let size = range.magnitude();
        // The last binade is given up, since rounding in it can overflow.
        if exponent(&size).unwrap_or(0) >= top {
            let throws = node.op == Op::Convert && node.overflow == Overflow::Undefined;
            let all_overflow = range.lo >= dyadic(top) || range.hi <= -dyadic(top);
            return Err(if throws && all_overflow {
                Unbounded::Undefined
            } else {
                Unbounded::Unknown
            });
        }
        let on_grid = |grain: &Integer| {
            grain.is_power_of_two() && size.clone() * grain <= dyadic(format.precision as i32)
        };
        if x.grain.as_ref().is_some_and(on_grid) || self.never_rounds(node, args, &range) {
            return Ok((x, Fit::Unchanged));
        }
        let half_ulp = format.ulp(&size) >> 1_u32;
        let value = x.value.clone().widened(&Interval::within(half_ulp.clone()));
        // While integers are representable, RN(x) never drops below ⌊x⌋. It does not reach the next
        // integer either if x is a multiple of something larger than half an ulp.
        let keeps_floor = half_ulp <= 0.5
            && x.grain
                .as_ref()
                .is_some_and(|grain| half_ulp.clone() * grain < 1);
        let from_floor = x.same_floor.up_to(&value).filter(|_| half_ulp <= 0.5);
        // Otherwise ⌊RN(x)⌋ = ⌊x + u/2⌋ for an ulp u < 1, and the same holds in halves for u < 1/2.
        let nearest_zero = range.lo.max(-range.hi).max(Rational::new());
        let lifted = x.value.widened(&Interval::new(
            format.ulp(&nearest_zero) >> 1_u32,
            half_ulp.clone(),
        ));
        let same_half = (half_ulp < 0.25).then(|| lifted.clone());
        let rounded = Quantity {
            same_half,
            ..Quantity::new(value, x.grain.filter(|grain| *grain == 1))
        };
        let floors = [
            keeps_floor.then_some(x.same_floor),
            (half_ulp < 0.5).then_some(lifted),
            from_floor,
        ];
        Ok((rounded.or_same_floor(floors), Fit::Rounded(format)))
    }

    /// Whether the operation's exact result is representable, given that its arguments are.
    fn never_rounds(&self, node: &Node, args: &[&Quantity], range: &Interval) -> bool {
        let power_of_two =
            |x: &Quantity| x.value.as_constant().is_some_and(|c| is_power_of_two(&c));
        let is_held = || {
            let from = self.nodes[node.args[0]].repr.format();
            from.is_some() && from <= node.repr.format()
        };
        // Above the subnormals of every format.
        let normal = range.lo > dyadic(-120) || range.hi < -dyadic(-120);
        match (&node.op, args) {
            (Op::Neg | Op::Abs | Op::Cut(_) | Op::ParseInt | Op::ExactInteger, _) => true,
            (Op::Convert, _) => is_held(),
            (Op::Mul, [x, y]) => normal && (power_of_two(x) || power_of_two(y)),
            (Op::Div, [_, y]) => normal && power_of_two(y) && is_held(),
            _ => false,
        }
    }
}
