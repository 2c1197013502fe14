//! Works out what a line is meant to compute, which is the same line over the reals, as a [`Target`].

pub mod exactly;
pub mod fractions;
pub mod guess;
mod sum;

use super::program::{
    Function, Node, Op, Program,
    algebra::{self, Exact},
};
use crate::error::quoted;
use crate::exact::{
    constant::Constant,
    line::Line,
    reader::well_known,
    rounding::{Cut, Rounding},
    slope::Slope,
    target::Target,
};
use guess::StandIn;
use rug::{Integer, Rational};
use sum::Sum;

const MOST_NODES: usize = 400;

/// What a line is meant to compute, and the constants that were guessed to find that.
pub struct Meaning {
    pub target: Target,
    pub guesses: Vec<StandIn>,
}

fn function(function: Function, x: &Constant) -> Option<Constant> {
    let is = |n: i32| x.as_rational().is_some_and(|x| *x == n);
    match function {
        Function::Log => x.log().ok(),
        Function::Log2 => x.log_to(2).ok(),
        Function::Log10 => x.log_to(10).ok(),
        Function::Exp => x.exp().ok(),
        Function::Cbrt => x.cbrt().ok(),
        Function::Acos if is(-1) => Some(Constant::pi()),
        Function::Acos if is(0) => Some(well_known("pi/2")),
        Function::Atan if is(1) => Some(well_known("pi/4")),
        Function::Acos | Function::Atan => None,
    }
}

/// A program's nodes over the reals, and the constants that were guessed for its literals.
#[derive(Default)]
struct Values {
    sums: Vec<Option<Sum>>,
    guesses: Vec<StandIn>,
}

impl Values {
    /// The value of the next node, for k from `from` on.
    fn step(&mut self, node: &Node, from: &Integer) -> Option<Sum> {
        let args = node.args.iter().map(|&arg| self.sums[arg].clone());
        let args: Vec<Sum> = args.collect::<Option<_>>()?;
        let constant = match (&node.op, &args[..]) {
            (Op::K, _) => return Sum::line(Line::k()),
            (Op::Literal(number), _) => {
                let bits = node.repr.format().map(|format| format.precision);
                let Some(guess) = bits.and_then(|_| guess::of_decimal(number, bits)) else {
                    return Sum::number(number.clone());
                };
                self.guesses.push(guess.clone());
                guess.constant
            }
            (Op::Named(text, _), _) => well_known(text),
            (Op::Pow, [x, y]) => x.as_constant()?.power(&y.as_constant()?).ok()?,
            (Op::Function(which), [x]) => function(*which, &x.as_constant()?)?,
            (Op::Sqrt, [x]) => return x.sqrt(from),
            (Op::Isqrt, [x]) => return x.sqrt(from)?.cut(Cut::Floor),
            _ => return algebra::step(node, args.clone(), || args[0].is_negative(from)),
        };
        Some(Sum::constant(constant))
    }
}

/// Reads a program over the reals, for k from `from` on.
fn values(program: &Program, from: &Integer) -> Values {
    let mut values = Values::default();
    for node in program.nodes.iter().take(MOST_NODES) {
        let sum = values.step(node, from);
        values.sums.push(sum);
    }
    values.sums.resize(program.nodes.len(), None);
    values
}

/// The value over the reals of a line that has no variable.
pub fn of_constant(program: &Program) -> Option<Constant> {
    let sums = values(program, &Integer::ZERO).sums;
    sums[program.value].as_ref()?.as_constant()
}

/// If the line has no variable and its rounding errors change its result: that, and the exact one.
pub fn wrong_constant(program: &Program) -> Option<(Rational, Rational)> {
    let computed = program.nodes[program.output].number()?;
    let sums = values(program, &Integer::ZERO).sums;
    let exact = sums[program.output].as_ref()?.as_number()?;
    let is_floating = program.nodes[1..].iter().any(|node| !node.ty.is_integer());
    (is_floating && computed != exact).then_some((computed, exact))
}

/// For each node, whether a whole variable is only multiplied by whole numbers on the way to it.
pub fn whole_slopes(program: &Program) -> Vec<bool> {
    let sums = values(program, &Integer::ZERO).sums;
    let mut whole: Vec<bool> = Vec::new();
    for (node, sum) in program.nodes.iter().zip(sums) {
        let were_whole = node.args.iter().all(|&arg| whole[arg]);
        whole.push(were_whole && sum.is_some_and(|sum| sum.has_whole_slopes()));
    }
    whole
}

/// What keeps a line from having a meaning, to follow "and".
pub fn obstacle(program: &Program, from: &Integer) -> String {
    if program.nodes[program.output].constant.is_some() {
        return "this line has no variable".into();
    }
    let sums = values(program, from).sums;
    let stuck = sums.iter().position(Option::is_none);
    let text = program.text_of(&program.nodes[stuck.unwrap_or(program.value)]);
    format!("{} does not have that form", quoted(text))
}

/// The meaning for k from `from` on, if it is a rounding of a rising line. The variable is k times `step`.
pub fn of(program: &Program, step: &Rational, from: &Integer) -> Option<Meaning> {
    let written = match program.cuts().next_back().map(|node| &node.op) {
        Some(Op::Cut(cut)) => *cut,
        _ => Cut::Floor,
    };
    let Values { sums, mut guesses } = values(program, from);
    let (cut, line) = sums[program.output].clone()?.into_stair(written)?;
    let [mut offset, mut slope] = <[Constant; 2]>::try_from(line).ok()?;
    let in_integers = program
        .nodes
        .iter()
        .all(|node| node.constant.is_none() || node.ty.is_integer() || node.is_power_of_two());
    // In a line in integers, the slope may be a constant in fixed point.
    if in_integers
        && step.is_integer()
        && let Some(factor) = slope.as_rational().map(|slope| slope.clone() / step)
        && factor > 0
        && let Some(guess) =
            guess::of_multiplier(&factor).or_else(|| guess::of_decimal(&factor, None))
    {
        let guessed = guess.constant.times(&Constant::number(step).ok()?).ok()?;
        // An offset of whole steps is one of the constant's steps too.
        if let Ok(steps) = offset.over(&slope)
            && steps.as_rational().is_some_and(Rational::is_integer)
        {
            offset = steps.times(&guessed).ok()?;
        }
        slope = guessed;
        guesses.push(guess);
    }
    let is_negative = Sum::polynomial(vec![offset.clone(), slope.clone()]).is_negative(from);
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
