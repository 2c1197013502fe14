//! What a line is meant to compute: the same line over the reals, as a [`Target`].
//!
//! A value is a polynomial in k plus multiples of cuts of lines. Whole terms move into a cut, and a
//! floor of a floor over a whole number is one floor. The line has a meaning if one cut is left.

pub mod guess;

use super::{
    program::{Function, Node, Op, Program},
    types::Repr,
};
use crate::exact::{
    constant::Constant,
    reader::well_known,
    rounding::{Cut, Rounding},
    slope::Slope,
    target::Target,
};
use guess::Guess;
use rug::{Integer, Rational};

const MOST_TERMS: usize = 5;
const MOST_NODES: usize = 400;

pub struct Meaning {
    pub target: Target,
    pub guesses: Vec<Guess>,
    /// Whether the line sends halves to the even integer, where the target sends them away from zero.
    pub ties_to_even: bool,
}

/// The coefficients of 1, k, k², …
type Polynomial = Vec<Constant>;

/// factor·cut(line).
#[derive(Clone)]
struct Stair {
    factor: Rational,
    cut: Cut,
    line: Polynomial,
}

#[derive(Clone, Default)]
struct Sum {
    smooth: Polynomial,
    stairs: Vec<Stair>,
}

fn term(x: &Polynomial, power: usize) -> Constant {
    x.get(power).cloned().unwrap_or_else(|| Constant::whole(0))
}

fn added(x: &Polynomial, y: &Polynomial) -> Option<Polynomial> {
    let mut sum: Polynomial = (0..x.len().max(y.len()))
        .map(|i| term(x, i).plus(&term(y, i)).ok())
        .collect::<Option<_>>()?;
    while sum.pop_if(|last| last.sign().is_eq()).is_some() {}
    Some(sum)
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

fn is_whole(x: &Polynomial) -> bool {
    x.iter()
        .all(|coefficient| coefficient.as_rational().is_some_and(Rational::is_integer))
}

impl Sum {
    fn constant(x: Constant) -> Option<Sum> {
        Some(Sum {
            smooth: added(&vec![x], &Vec::new())?,
            stairs: Vec::new(),
        })
    }

    fn as_constant(&self) -> Option<Constant> {
        (self.smooth.len() <= 1 && self.stairs.is_empty()).then(|| term(&self.smooth, 0))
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
        Some(Sum {
            smooth: added(&self.smooth, &other.smooth)?,
            stairs: self.stairs,
        })
    }

    fn times(self, other: Sum) -> Option<Sum> {
        let (Sum { smooth, mut stairs }, other) = if other.stairs.is_empty() {
            (self, other)
        } else {
            (other, self)
        };
        for stair in &mut stairs {
            stair.factor *= other.as_constant()?.as_rational()?;
        }
        other.stairs.is_empty().then_some(Sum {
            smooth: multiplied(&smooth, &other.smooth)?,
            stairs,
        })
    }

    fn times_number(self, by: impl Into<Rational>) -> Option<Sum> {
        self.times(Sum::constant(Constant::number(by).ok()?)?)
    }

    /// Whether it is never negative from k = `from` on, or never positive. `None` if it is both.
    fn is_negative(&self, from: &Integer) -> Option<bool> {
        let at = |line: &Polynomial| {
            term(line, 1)
                .times(&Constant::number(from).ok()?)
                .ok()?
                .plus(&term(line, 0))
                .ok()
        };
        let mut start = at(&self.smooth)?;
        let mut slope = term(&self.smooth, 1);
        for Stair { factor, cut, line } in &self.stairs {
            start = start
                .plus(&Constant::number(factor.clone() * at(line)?.cut(*cut)?).ok()?)
                .ok()?;
            slope = slope.plus(&term(&scaled(line, factor)?, 1)).ok()?;
        }
        let signs = [start.sign(), slope.sign()];
        let negative = signs.iter().any(|sign| sign.is_lt());
        let positive = signs.iter().any(|sign| sign.is_gt());
        (self.smooth.len() <= 2 && !(negative && positive)).then_some(negative)
    }

    fn cut(self, cut: Cut, from: &Integer) -> Option<Sum> {
        if let Some(constant) = self.as_constant() {
            return Sum::constant(Constant::number(constant.cut(cut)?).ok()?);
        }
        let (whole, partial): (Vec<Stair>, Vec<Stair>) = self
            .stairs
            .iter()
            .cloned()
            .partition(|stair| stair.factor.is_integer());
        if partial.is_empty() && is_whole(&self.smooth) {
            return Some(self);
        }
        let cut = self
            .is_negative(from)
            .map_or(cut, |negative| cut.on_side(negative));
        let line = match &partial[..] {
            _ if (cut.looks_at_sign() || cut == Cut::HalfEven) && !whole.is_empty() => return None,
            [] => self.smooth,
            [stair]
                if stair.cut == cut
                    && matches!(cut, Cut::Floor | Cut::Ceil)
                    && *stair.factor.numer() == 1 =>
            {
                let inside =
                    scaled(&self.smooth, &stair.factor.clone().recip()).filter(is_whole)?;
                scaled(&added(&stair.line, &inside)?, &stair.factor)?
            }
            _ => return None,
        };
        let stairs = (line.len() == 2).then(|| {
            vec![Stair {
                factor: 1.into(),
                cut,
                line,
            }]
        })?;
        Sum {
            smooth: Vec::new(),
            stairs: whole,
        }
        .plus(Sum {
            smooth: Vec::new(),
            stairs,
        })
    }

    /// The root of a constant, or of the square of a line that is not negative.
    fn sqrt(self, from: &Integer) -> Option<Sum> {
        if let Some(constant) = self.as_constant() {
            return Sum::constant(constant.sqrt().ok()?);
        }
        let [constant, linear, square] = &self.smooth[..] else {
            return None;
        };
        let slope = square.sqrt().ok()?;
        let offset = linear.over(&slope.times(&Constant::whole(2)).ok()?).ok()?;
        let is_square = self.stairs.is_empty() && offset.times(&offset).ok()?.same_as(constant);
        Some(Sum {
            smooth: vec![offset, slope],
            stairs: Vec::new(),
        })
        .filter(|root| is_square && root.is_negative(from) == Some(false))
    }

    /// As one cut of one line.
    fn into_stair(self) -> Option<(Cut, Polynomial)> {
        match &self.stairs[..] {
            [] => Some((Cut::Floor, self.smooth)),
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

fn function(function: Function, x: &Constant) -> Option<Constant> {
    let whole = x
        .as_rational()
        .filter(|x| x.is_integer())
        .and_then(|x| x.numer().to_i32());
    match (function, whole) {
        (Function::Log, _) => x.log().ok(),
        (Function::Log2, _) => x.log_to(2).ok(),
        (Function::Log10, _) => x.log_to(10).ok(),
        (Function::Exp, _) => x.exp().ok(),
        (Function::Cbrt, _) => x.cbrt().ok(),
        (Function::Acos, Some(-1)) => Some(Constant::pi()),
        (Function::Acos, Some(0)) => Some(well_known("pi/2")),
        (Function::Atan, Some(1)) => Some(well_known("pi/4")),
        _ => None,
    }
}

fn leaf(node: &Node, guesses: &mut Vec<Guess>) -> Option<Sum> {
    match &node.op {
        Op::Literal(number) => {
            let guess = if let Repr::Real(format) = node.repr {
                guess::of_decimal(number, Some(format.precision))
            } else {
                None
            };
            guesses.extend(guess.clone());
            Sum::constant(
                guess
                    .map(|guess| guess.constant)
                    .or_else(|| Constant::number(number).ok())?,
            )
        }
        Op::Named(text, _) => Sum::constant(well_known(text)),
        _ => Some(Sum {
            smooth: vec![Constant::whole(0), Constant::whole(1)],
            stairs: Vec::new(),
        }),
    }
}

fn step(node: &Node, args: Vec<Sum>, from: &Integer, guesses: &mut Vec<Guess>) -> Option<Sum> {
    let mut args = args.into_iter();
    let Some(x) = args.next() else {
        return leaf(node, guesses);
    };
    let y = args.next();
    let constant = y.as_ref().and_then(Sum::as_constant);
    let quotient = || {
        x.clone()
            .times(Sum::constant(constant.as_ref()?.recip().ok()?)?)
    };
    let rest = |cut: Cut| {
        x.clone().plus(
            quotient()?
                .cut(cut, from)?
                .times(Sum::constant(constant.as_ref()?.negated())?)?,
        )
    };
    let power_of_two = || {
        Some(
            Rational::from(1)
                << constant
                    .as_ref()?
                    .as_rational()?
                    .numer()
                    .to_u16()
                    .map(u32::from)?,
        )
    };
    match node.op {
        Op::Convert if node.ty.is_integer() => x.cut(Cut::Trunc, from),
        Op::Convert | Op::ExactInteger => Some(x),
        Op::Abs if !x.is_negative(from)? => Some(x),
        Op::Neg | Op::Abs => x.times_number(-1),
        Op::Add => x.plus(y?),
        Op::Sub => x.plus(y?.times_number(-1)?),
        Op::Mul => x.times(y?),
        Op::Fma => x.times(y?)?.plus(args.next()?),
        Op::Div if node.ty.is_integer() => quotient()?.cut(Cut::Trunc, from),
        Op::Div => quotient(),
        Op::FloorDiv => quotient()?.cut(Cut::Floor, from),
        Op::Rem => rest(Cut::Trunc),
        Op::Mod => rest(Cut::Floor),
        Op::Shl => x.times_number(power_of_two()?),
        Op::Shr => x
            .times_number(power_of_two()?.recip())?
            .cut(Cut::Floor, from),
        Op::Sqrt => x.sqrt(from),
        Op::Isqrt => x.sqrt(from)?.cut(Cut::Floor, from),
        Op::Cut(cut) => x.cut(cut, from),
        Op::Pow => Sum::constant(x.as_constant()?.power(&constant?).ok()?),
        Op::Function(which) => Sum::constant(function(which, &x.as_constant()?)?),
        Op::K | Op::Literal(_) | Op::Named(..) => None,
    }
}

/// The meaning for k from `from` on, if it is a rounding of a rising line.
pub fn of(program: &Program, from: &Integer) -> Option<Meaning> {
    let mut values: Vec<Option<Sum>> = Vec::new();
    let mut guesses = Vec::new();
    for node in program.nodes.iter().take(MOST_NODES) {
        let args: Option<Vec<Sum>> = node.args.iter().map(|&arg| values[arg].clone()).collect();
        values.push(args.and_then(|args| step(node, args, from, &mut guesses)));
    }
    let (cut, line) = values.get(program.output)?.clone()?.into_stair()?;
    let [mut offset, mut slope] = <[Constant; 2]>::try_from(line).ok()?;
    let in_integers = program
        .nodes
        .iter()
        .all(|node| node.constant.is_none() || node.ty.is_integer() || node.is_power_of_two());
    let fixed_point = |x: &Rational| guess::of_multiplier(x).or_else(|| guess::of_decimal(x, None));
    if let Some(guess) = slope
        .as_rational()
        .filter(|x| in_integers && **x > 0)
        .and_then(fixed_point)
    {
        // An offset of whole steps is one of the constant's steps too.
        let steps = offset
            .over(&slope)
            .ok()
            .filter(|steps| is_whole(&vec![steps.clone()]));
        offset = steps.map_or(Some(offset), |steps| steps.times(&guess.constant).ok())?;
        slope = guess.constant.clone();
        guesses.push(guess);
    }
    let is_negative = Sum {
        smooth: vec![offset.clone(), slope.clone()],
        stairs: Vec::new(),
    }
    .is_negative(from);
    let half = Constant::number((1, 2)).ok()?;
    let (rounding, offset) = match cut {
        Cut::Floor => (Rounding::Floor, offset),
        Cut::Ceil => (Rounding::Ceil, offset),
        Cut::Trunc => (Rounding::Trunc, offset),
        Cut::HalfUp if is_negative != Some(false) => (Rounding::Floor, offset.plus(&half).ok()?),
        Cut::HalfDown => (Rounding::Ceil, offset.plus(&half.negated()).ok()?),
        Cut::HalfUp | Cut::HalfAway | Cut::HalfEven => (Rounding::Round, offset),
    };
    let target = Target::with_offset(Slope::from_constant(slope).ok()?, offset, rounding).ok()?;
    Some(Meaning {
        ties_to_even: cut == Cut::HalfEven && target.slope().as_rational().is_some(),
        target,
        guesses,
    })
}
