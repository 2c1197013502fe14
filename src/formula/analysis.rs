//! A proved bound on a formula's error over a block of k, by one rule for each operation.
//!
//! A floor moves a value by up to 1, which would leave every k a candidate. So each quantity x has
//! two enclosures: one of x itself, and one of some y with ⌊y⌋ = ⌊x⌋. The second survives floors,
//! by ⌊x⌋ + n = ⌊x + n⌋ and ⌊⌊x⌋/n⌋ = ⌊x/n⌋ for whole n > 0. The result is a whole number, so it is
//! ⌊y⌋, and y − kα is the error that the sieve needs.
//!
//! There is no bound on a block where an overflow, a wrap-around, an infinity or a domain error
//! cannot be ruled out.

use super::{
    enclosure::Enclosure,
    program::{Node, Op, Program},
    types::Repr,
};
use crate::exact::{dyadic, exponent, interval::Interval, range::Range};
use crate::model::format::Format;
use rug::{Integer, Rational};

/// A finer grain than 2^-this is forgotten. Every format has subnormals finer than that.
const GRAIN_BITS: u32 = 128;

#[derive(Clone, Debug)]
struct Quantity {
    value: Enclosure,
    /// Encloses a number that has the same floor.
    same_floor: Enclosure,
    /// A g > 0 for which g times the value is always whole.
    grain: Option<Integer>,
}

pub fn bound(program: &Program, range: &Range, alpha: &Interval) -> Option<Interval> {
    let block = Block { ks: Interval::of(range), nodes: &program.nodes };
    let mut quantities: Vec<Quantity> = Vec::with_capacity(program.nodes.len());
    for node in &program.nodes {
        let args: Vec<&Quantity> = node.args.iter().map(|&arg| &quantities[arg]).collect();
        quantities.push(block.step(node, &args)?);
    }
    let line =
        Enclosure::polynomial(vec![0.into(), alpha.lo.clone()]).widened(&Interval::new(0, alpha.width() * &range.to));
    Some(quantities[program.output].same_floor.plus(&line.negated()).range(&block.ks).shortened(64))
}

fn narrowest(first: Enclosure, others: impl IntoIterator<Item = Option<Enclosure>>) -> Enclosure {
    others
        .into_iter()
        .flatten()
        .fold(first, |best, other| if other.slack.width() < best.slack.width() { other } else { best })
}

impl Quantity {
    fn new(value: Enclosure, grain: Option<Integer>) -> Quantity {
        Quantity {
            same_floor: value.clone(),
            value,
            grain: grain.filter(|grain| grain.significant_bits() <= GRAIN_BITS),
        }
    }

    fn constant(value: Rational) -> Quantity {
        Quantity::new(Enclosure::constant(&value), Some(value.denom().clone()))
    }

    fn is_whole(&self) -> bool {
        self.grain.as_ref().is_some_and(|grain| *grain == 1)
    }

    /// Takes the narrowest of the ways to enclose a number with the same floor.
    fn or_same_floor(mut self, others: impl IntoIterator<Item = Option<Enclosure>>) -> Quantity {
        self.same_floor = narrowest(self.same_floor, others);
        self
    }

    /// −⌊y⌋ = ⌊1 − y − η⌋ for every small enough η > 0.
    fn negated(&self) -> Quantity {
        let mirrored =
            || self.same_floor.negated().plus(&Enclosure::constant(1)).widened(&Interval::new(-dyadic(-300), 0));
        Quantity::new(self.value.negated(), self.grain.clone()).or_same_floor([self.is_whole().then(mirrored)])
    }

    /// ⌊x + n⌋ = ⌊x⌋ + n for whole n.
    fn plus(&self, other: &Quantity) -> Quantity {
        let grain = self.grain.clone().zip(other.grain.as_ref()).map(|(a, b)| a.lcm(b));
        let shifted = |x: &Quantity, n: &Quantity| n.is_whole().then(|| x.same_floor.plus(&n.value));
        Quantity::new(self.value.plus(&other.value), grain).or_same_floor([shifted(self, other), shifted(other, self)])
    }

    /// ⌊x/n⌋ = ⌊⌊x⌋/n⌋ for whole n > 0.
    fn scaled(&self, factor: &Rational) -> Quantity {
        if *factor < 0 {
            return self.negated().scaled(&Rational::from(-factor));
        }
        let divided = (*factor.numer() == 1).then(|| self.same_floor.scaled(factor));
        Quantity::new(self.value.scaled(factor), self.grain.clone().map(|grain| grain * factor.denom()))
            .or_same_floor([divided])
    }

    fn floor(&self) -> Quantity {
        if self.is_whole() {
            return self.clone();
        }
        let value = self.same_floor.clone().widened(&Interval::new(-1, 0));
        Quantity { value, same_floor: self.same_floor.clone(), grain: Some(1.into()) }
    }

    fn ceil(&self) -> Quantity {
        self.negated().floor().negated()
    }
}

struct Block<'a> {
    ks: Interval,
    nodes: &'a [Node],
}

impl Block<'_> {
    fn step(&self, node: &Node, args: &[&Quantity]) -> Option<Quantity> {
        if let Some(value) = &node.constant {
            return value.exact().map(Quantity::constant);
        }
        let exact = self.exact(node, args)?;
        let held = match node.repr {
            Repr::Int(int) => {
                let whole = self.toward_zero(&exact, Quantity::floor);
                let (range, (least, most)) = (self.range(&whole), int.limits());
                (range.lo >= least && range.hi <= most).then_some(whole)?
            }
            Repr::Real(format) => self.rounded(exact, format, node, args)?,
        };
        Some(Quantity {
            value: held.value.tidied(&self.ks),
            same_floor: held.same_floor.tidied(&self.ks),
            grain: held.grain,
        })
    }

    /// The operation's result before it is fitted to its type.
    fn exact(&self, node: &Node, args: &[&Quantity]) -> Option<Quantity> {
        Some(match (&node.op, args) {
            (Op::K, []) => Quantity::new(Enclosure::polynomial(vec![0.into(), 1.into()]), Some(1.into())),
            (Op::Convert, [x]) => (*x).clone(),
            (Op::Neg, [x]) => x.negated(),
            (Op::Add, [x, y]) => x.plus(y),
            (Op::Sub, [x, y]) => x.plus(&y.negated()),
            (Op::Mul, [x, y]) => self.product(x, y),
            (Op::Fma, [x, y, z]) => self.product(x, y).plus(z),
            (Op::Div, [x, y]) => match y.value.as_constant().filter(|divisor| *divisor != 0) {
                Some(divisor) => x.scaled(&divisor.recip()),
                None => Quantity::new(x.value.over(&y.value, &self.ks)?, None),
            },
            (Op::Shr, [x, count]) => {
                let Repr::Int(int) = node.repr else { return None };
                let count = count.value.as_constant()?.numer().to_u32().filter(|&count| count < int.bits)?;
                x.scaled(&dyadic(-(count as i32))).floor()
            }
            (Op::Sqrt, [x]) => Quantity::new(x.value.sqrt(&self.range(x), &self.ks)?, None),
            (Op::Floor, [x]) => x.floor(),
            (Op::Ceil, [x]) => x.ceil(),
            (Op::Trunc, [x]) => self.toward_zero(x, Quantity::floor),
            (Op::Round, [x]) => self.toward_zero(x, |x| x.plus(&Quantity::constant((1, 2).into())).floor()),
            _ => return None,
        })
    }

    fn range(&self, x: &Quantity) -> Interval {
        let range = x.value.range(&self.ks);
        if x.is_whole() { Interval::new(range.lo.ceil(), range.hi.floor()) } else { range }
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

    /// A rounding to whole numbers that is symmetric about zero, given what it does for x ≥ 0.
    /// It is a floor only where the sign is proved.
    fn toward_zero(&self, x: &Quantity, non_negative: impl Fn(&Quantity) -> Quantity) -> Quantity {
        if x.is_whole() {
            return x.clone();
        }
        match self.range(x) {
            range if range.lo >= 0 => non_negative(x),
            range if range.hi <= 0 => non_negative(&x.negated()).negated(),
            _ => Quantity::new(x.value.clone().widened(&Interval::new(-1, 1)), Some(1.into())),
        }
    }

    /// RN(x).
    fn rounded(&self, x: Quantity, format: Format, node: &Node, args: &[&Quantity]) -> Option<Quantity> {
        let range = self.range(&x);
        let size = range.magnitude();
        // The last binade is given up, since rounding in it can overflow.
        if exponent(&size).unwrap_or(0) >= format.max_exponent? {
            return None;
        }
        let on_grid = x
            .grain
            .as_ref()
            .is_some_and(|grain| grain.is_power_of_two() && size.clone() * grain <= dyadic(format.precision as i32));
        if on_grid || self.never_rounds(node, args, &range, format) {
            return Some(x);
        }
        let half_ulp = format.ulp(&size) >> 1_u32;
        let rounded =
            Quantity::new(x.value.clone().widened(&Interval::within(half_ulp.clone())), x.is_whole().then(|| 1.into()));
        // While integers are representable, RN(x) never drops below ⌊x⌋. It does not reach the next
        // integer either if x is a multiple of something larger than half an ulp.
        let keeps_floor = half_ulp <= 0.5 && x.grain.as_ref().is_some_and(|grain| half_ulp.clone() * grain < 1);
        // Otherwise ⌊RN(x)⌋ = ⌊x + u/2⌋ for x > 0 with an ulp u < 1.
        let lifted = (half_ulp < 0.5 && range.lo > 0)
            .then(|| x.value.widened(&Interval::new(format.ulp(&range.lo) >> 1_u32, half_ulp)));
        Some(rounded.or_same_floor([keeps_floor.then_some(x.same_floor), lifted]))
    }

    /// Whether the operation's exact result is representable, given that its arguments are.
    fn never_rounds(&self, node: &Node, args: &[&Quantity], range: &Interval, format: Format) -> bool {
        let power_of_two = |x: &Quantity| {
            x.value.as_constant().is_some_and(|c| c.numer().as_abs().is_power_of_two() && c.denom().is_power_of_two())
        };
        // Above the subnormals of every format.
        let normal = range.lo > dyadic(-120) || range.hi < -dyadic(-120);
        match (&node.op, args) {
            (Op::Neg | Op::Floor | Op::Ceil | Op::Trunc | Op::Round, _) => true,
            (Op::Convert, _) => matches!(self.nodes[node.args[0]].repr, Repr::Real(from) if from <= format),
            (Op::Mul, [x, y]) => normal && (power_of_two(x) || power_of_two(y)),
            (Op::Div, [_, y]) => normal && power_of_two(y),
            _ => false,
        }
    }
}
