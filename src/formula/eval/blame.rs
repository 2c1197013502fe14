//! The step of a formula that loses the digits, found by running it again without that step's rounding.

use super::narrate::{FINE, excerpt, kind, unrounded};
use crate::formula::{
    program::{Node, Op, Program, Value},
    types::Repr,
};
use crate::model::trace::Culprit;
use rug::{Integer, Rational};

/// A longer formula is not worth a run for each of its steps.
const MOST_NODES: usize = 200;

/// Of the roundings without which the result would be `exact`, the one with the largest relative error.
pub fn culprit(program: &Program, k: &Integer, exact: &Integer) -> Option<Culprit> {
    if program.nodes.len() > MOST_NODES || program.result(k)? == *exact {
        return None;
    }
    let values = program.values(k);
    let mut roundings: Vec<(Rational, usize, Rational)> = Vec::new();
    for (index, node) in program.nodes.iter().enumerate() {
        let args: Vec<&Value> = node.args.iter().map(|&arg| &values[arg]).collect();
        let rounds = !node.ty.is_integer() && !matches!(node.op, Op::Cut(_) | Op::ParseInt);
        if let Some((held, due)) = values[index].exact().zip(unrounded(node, &args))
            && rounds
            && held != due
            && due != 0
        {
            let error = held - &due;
            roundings.push(((error.clone() / due).abs(), index, error));
        }
    }
    roundings.sort();
    let is_confirmed = |index: usize| result_without(program, k, index).as_ref() == Some(exact);
    let (_, index, error) = roundings
        .into_iter()
        .rev()
        .find(|(_, index, _)| is_confirmed(*index))?;
    let node = &program.nodes[index];
    Some(Culprit {
        text: excerpt(program, node),
        kind: kind(program, node),
        error,
    })
}

/// The result if one node is not rounded. No cut is then rounded either.
fn result_without(program: &Program, k: &Integer, spared: usize) -> Option<Integer> {
    let mut values: Vec<Value> = Vec::new();
    for (index, node) in program.nodes.iter().enumerate() {
        let is_fine = index == spared || matches!(node.op, Op::Cut(_));
        let repr = if is_fine { Repr::Real(FINE) } else { node.repr };
        let args: Vec<&Value> = node.args.iter().map(|&arg| &values[arg]).collect();
        values.push(
            Node {
                repr,
                ..node.clone()
            }
            .apply(k, &args)?,
        );
    }
    Some(values[program.output].exact()?.into_numer_denom().0)
}
