//! Works out what a line is meant to compute, which is the same line over the reals, as a [`Target`].

pub mod exactly;
pub mod fractions;
pub mod guess;
mod sum;

use super::{
    program::{Function, Node, Op, Program},
    types::Repr,
};
use crate::error::quoted;
use crate::exact::{
    constant::Constant,
    reader::well_known,
    rounding::{Cut, Rounding},
    slope::Slope,
    target::Target,
};
use guess::StandIn;
use rug::{Integer, Rational};
use sum::{Sum, is_whole};

const MOST_NODES: usize = 400;

/// What a line is meant to compute, and the constants that were guessed to find that.
pub struct Meaning {
    pub target: Target,
    pub guesses: Vec<StandIn>,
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

fn leaf(node: &Node, guesses: &mut Vec<StandIn>) -> Option<Sum> {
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

fn step(node: &Node, args: Vec<Sum>, from: &Integer, guesses: &mut Vec<StandIn>) -> Option<Sum> {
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
        Op::ParseInt => x.cut(Cut::Trunc, from),
        Op::Cut(cut) => x.cut(cut, from),
        Op::Pow => Sum::constant(x.as_constant()?.power(&constant?).ok()?),
        Op::Function(which) => Sum::constant(function(which, &x.as_constant()?)?),
        Op::K | Op::Literal(_) | Op::Named(..) => None,
    }
}

/// Each node over the reals, for k from `from` on.
fn values(program: &Program, from: &Integer, guesses: &mut Vec<StandIn>) -> Vec<Option<Sum>> {
    let mut values: Vec<Option<Sum>> = Vec::new();
    for (index, node) in program.nodes.iter().enumerate() {
        let args: Option<Vec<Sum>> = node.args.iter().map(|&arg| values[arg].clone()).collect();
        let args = args.filter(|_| index < MOST_NODES);
        values.push(args.and_then(|args| step(node, args, from, guesses)));
    }
    values
}

/// The value over the reals of a line that has no variable.
pub fn of_constant(program: &Program) -> Option<Constant> {
    values(program, &Integer::ZERO, &mut Vec::new())
        .swap_remove(program.value)?
        .as_constant()
}

/// If the line has no variable and its rounding errors change its result: that, and the exact one.
pub fn wrong_constant(program: &Program) -> Option<(Rational, Rational)> {
    let output = &program.nodes[program.output];
    let computed = output.constant.as_ref()?.exact()?;
    let exact = values(program, &Integer::ZERO, &mut Vec::new()).swap_remove(program.output)?;
    let exact = exact.as_constant()?.as_rational()?.clone();
    let is_floating = program.nodes[1..].iter().any(|node| !node.ty.is_integer());
    (is_floating && computed != exact).then_some((computed, exact))
}

/// For each node, whether a whole variable is only multiplied by whole numbers on the way to it.
pub fn whole_slopes(program: &Program) -> Vec<bool> {
    let mut whole: Vec<bool> = Vec::new();
    for (node, value) in program
        .nodes
        .iter()
        .zip(values(program, &Integer::ZERO, &mut Vec::new()))
    {
        whole.push(
            value.is_some_and(|value| value.has_whole_slopes())
                && node.args.iter().all(|&arg| whole[arg]),
        );
    }
    whole
}

/// What keeps a line from having a meaning, to follow "and".
pub fn obstacle(program: &Program, from: &Integer) -> String {
    if program.nodes[program.output].constant.is_some() {
        return "this line has no variable".into();
    }
    let values = values(program, from, &mut Vec::new());
    let stuck = values
        .iter()
        .position(Option::is_none)
        .unwrap_or(program.value);
    format!(
        "{} does not have that form",
        quoted(program.text_of(&program.nodes[stuck]))
    )
}

/// The meaning for k from `from` on, if it is a rounding of a rising line. The variable is k times `step`.
pub fn of(program: &Program, step: &Rational, from: &Integer) -> Option<Meaning> {
    let mut guesses = Vec::new();
    let written = match program.cuts().next_back().map(|node| &node.op) {
        Some(Op::Cut(cut)) => *cut,
        _ => Cut::Floor,
    };
    let value = values(program, from, &mut guesses).swap_remove(program.output)?;
    let (cut, line) = value.into_stair(written)?;
    let [mut offset, mut slope] = <[Constant; 2]>::try_from(line).ok()?;
    let in_integers = program
        .nodes
        .iter()
        .all(|node| node.constant.is_none() || node.ty.is_integer() || node.is_power_of_two());
    let fixed_point = |x: &Rational| guess::of_multiplier(x).or_else(|| guess::of_decimal(x, None));
    let factor = slope
        .as_rational()
        .map(|slope| Rational::from(slope / step));
    if let Some(guess) = factor
        .filter(|x| in_integers && step.is_integer() && *x > 0)
        .as_ref()
        .and_then(fixed_point)
    {
        let guessed = guess.constant.times(&Constant::number(step).ok()?).ok()?;
        // An offset of whole steps is one of the constant's steps too.
        let steps = offset
            .over(&slope)
            .ok()
            .filter(|steps| is_whole(&vec![steps.clone()]));
        offset = steps.map_or(Some(offset), |steps| steps.times(&guessed).ok())?;
        slope = guessed;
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
        Cut::HalfUp | Cut::HalfAway => (Rounding::Round, offset),
        Cut::HalfEven => (Rounding::RoundEven, offset),
    };
    let target = Target::with_offset(Slope::from_constant(slope).ok()?, offset, rounding).ok()?;
    Some(Meaning { target, guesses })
}
