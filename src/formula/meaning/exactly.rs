//! Proves that a line in integers computes exactly one floor of a linear function of k.
//!
//! An enclosure forgets that the quotient and the remainder in `k/q*p + k%q*p/q` belong together. A
//! [`Sum`] does not, and it is exact where the analysis has proved that nothing overflows and which
//! way each division cuts.

use super::{step, sum::Sum};
use crate::exact::{
    constant::Constant, line::Line, range::Range, rounding::Cut, staircase::Staircase,
    target::Target,
};
use crate::formula::{
    program::{Node, Op, Program},
    proof::analysis::{Fact, Fit, facts},
    types::Type,
};
use rug::Integer;

/// Whether the program takes a remainder of integers. No other needs this.
pub fn applies(program: &Program) -> bool {
    let is_remainder = |node: &Node| matches!(node.op, Op::Rem | Op::Mod) && node.ty.is_integer();
    program
        .nodes
        .iter()
        .any(|node| node.constant.is_none() && is_remainder(node))
}

/// Whether a program with an exact square root has the target's values for every k from `from` on.
/// In unbounded integers whose divisions are floors, what a line means is what it computes.
pub fn has_target(program: &Program, target: &Target, from: &Integer) -> bool {
    let is_exact = |node: &Node| {
        let op = &node.op;
        node.ty == Type::Big
            && matches!(
                op,
                Op::K
                    | Op::Literal(_)
                    | Op::Neg
                    | Op::Add
                    | Op::Sub
                    | Op::Mul
                    | Op::FloorDiv
                    | Op::Isqrt
            )
    };
    let applies =
        program.nodes.iter().all(is_exact) && program.nodes.iter().any(|node| node.op == Op::Isqrt);
    applies
        && super::values(program, from, &mut Vec::new())
            .iter()
            .all(Option::is_some)
        && super::of(program, rug::Rational::ONE, from)
            .is_some_and(|meaning| meaning.guesses.is_empty() && meaning.target == *target)
}

/// The program's values on a range.
pub fn staircase(program: &Program, range: &Range) -> Option<Staircase> {
    let facts = facts(program, range).ok()?;
    let mut sums: Vec<Option<Sum>> = Vec::new();
    for (node, fact) in program.nodes.iter().zip(&facts) {
        let args: Option<Vec<Sum>> = node.args.iter().map(|&arg| sums[arg].clone()).collect();
        sums.push(match fact.quantity.value.as_line() {
            Some(Line { slope, offset }) => Sum::line(&slope, &offset),
            None if node.ty.is_integer() && fact.fit == Fit::Unchanged => {
                args.and_then(|args| exact_step(node, args, &facts, &range.from))
            }
            None => None,
        });
    }
    let (cut, line) = sums.swap_remove(program.output)?.into_stair(Cut::Floor)?;
    let [offset, slope] = <[Constant; 2]>::try_from(line).ok()?;
    Some(Staircase::new(
        slope.as_rational()?,
        offset.as_rational()?,
        cut,
    ))
}

/// Only the operations that need no guess at a sign.
fn exact_step(node: &Node, args: Vec<Sum>, facts: &[Fact], from: &Integer) -> Option<Sum> {
    let range = |place: usize| &facts[node.args[place]].range;
    match node.op {
        Op::Convert if facts[node.args[0]].quantity.is_whole() => args.into_iter().next(),
        Op::Neg | Op::Add | Op::Sub | Op::Mul | Op::FloorDiv | Op::Mod | Op::Shl | Op::Shr => {
            step(node, args, from, &mut Vec::new())
        }
        Op::Div | Op::Rem if range(1).lo > 0 && (range(0).lo >= 0 || range(0).hi <= 0) => {
            let [x, y] = <[Sum; 2]>::try_from(args).ok()?;
            let divisor = y.as_constant()?.as_rational()?.clone();
            let cut = Cut::Trunc.on_side(range(0).lo < 0);
            let quotient = x
                .clone()
                .times_number(divisor.clone().recip())?
                .cut(cut, from)?;
            if node.op == Op::Div {
                Some(quotient)
            } else {
                x.plus(quotient.times_number(-divisor)?)
            }
        }
        _ => None,
    }
}
