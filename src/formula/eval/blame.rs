//! Finds the step of a formula that causes a failure, by running it again without that step's rounding.

use super::narrate::{SHOWN, excerpt, kind, unrounded};
use crate::formula::program::{Op, Program, Value};
use crate::model::trace::Culprit;
use crate::text::digits::as_decimal;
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
        let args = node.args_in(&values);
        let rounds = !node.ty.is_integer() && !matches!(node.op, Op::Cut(_) | Op::ParseInt);
        if let Some((held, due)) = values[index].exact().zip(unrounded(node, &args))
            && rounds
            && held != due
            && due != 0
        {
            roundings.push((((held - &due) / &due).abs(), index, due));
        }
    }
    roundings.sort();
    let is_confirmed = |index: usize| result_without(program, k, index).as_ref() == Some(exact);
    let (_, index, due) = roundings
        .into_iter()
        .rev()
        .find(|(_, index, _)| is_confirmed(*index))?;
    let node = &program.nodes[index];
    // An input or a literal goes by its value, and any other step by its text.
    let is_input = node.span.is_empty() || matches!(node.op, Op::Literal(_));
    let value = as_decimal(&due).unwrap_or(due.to_string());
    Some(Culprit {
        text: if is_input && value.len() <= SHOWN {
            value
        } else {
            excerpt(program, node)
        },
        kind: kind(program, node),
    })
}

/// The result if one node is not rounded. No cut is then rounded either.
fn result_without(program: &Program, k: &Integer, spared: usize) -> Option<Integer> {
    let mut values: Vec<Value> = Vec::new();
    for (index, node) in program.nodes.iter().enumerate() {
        let is_fine = index == spared || matches!(node.op, Op::Cut(_));
        let node = if is_fine { &node.finer() } else { node };
        values.push(node.apply(k, &node.args_in(&values))?);
    }
    Some(values[program.output].exact()?.into_numer_denom().0)
}
