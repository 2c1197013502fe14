//! Traces a formula at one k, operation by operation, with the error that each adds.

use crate::exact::rounding::Cut;
use crate::formula::{
    languages::rules_of,
    program::{Node, Op, Overflow, Program, Value},
    types::{Real, Repr, Type},
};
use crate::model::{
    format::Format,
    trace::{Remark, StepValue, Trace, one_line},
};
use rug::{Integer, Rational};

/// Longer pieces of the text are shown by their two ends.
pub const SHOWN: usize = 44;

pub fn trace(program: &Program, k: &Integer) -> Trace {
    let nodes = &program.nodes;
    let values = program.values(k);
    let widest = widest_later(program);
    let exact = |index: usize| values.get(index).and_then(Value::exact);
    let is_used = |index: usize| {
        index == program.output || nodes.iter().any(|node| node.args.contains(&index))
    };
    let mut trace = Trace::default();
    for (index, node) in nodes.iter().enumerate().take(values.len() + 1).skip(1) {
        let args = node.args_in(&values);
        let error = exact(index)
            .zip(unrounded(node, &args))
            .map(|(held, unrounded)| held - unrounded);
        let lossless = error.as_ref().is_some_and(|error| *error == 0);
        let is_plain = lossless
            && index != program.output
            && (node.implicit || matches!(node.op, Op::Literal(_)));
        // A product that was fused has no value of its own.
        if is_plain || (node.op == Op::Mul && !node.ty.is_integer() && !is_used(index)) {
            continue;
        }
        let value = match values.get(index) {
            None => StepValue::Other(format!("undefined: {}", why_undefined(node, &args))),
            Some(Value::Real(x)) if !x.is_finite() => StepValue::Other(x.to_string()),
            Some(_) => StepValue::Number(exact(index).unwrap_or_default()),
        };
        if let Some(error) = error.clone().filter(|_| !lossless) {
            let remark = remark(program, node, error, widest[index]);
            trace.remarks.extend(remark);
        }
        let mut text = excerpt(program, node);
        if node.implicit && node.op == Op::Convert {
            text += ", converted";
        }
        trace.push(&text, kind(program, node), value, error);
    }
    if let Some((last, cut)) = before_cut(program, &values) {
        trace.before_cut = exact(last).map(|value| (value, cut));
        if let (Repr::Real(format), Some(value)) = (nodes[last].repr, exact(last)) {
            trace.ulp = Some(format.ulp(&value));
        }
    }
    trace
}

/// What is worth saying about a step with this error, whose value flows into the format `widest`.
fn remark(
    program: &Program,
    node: &Node,
    error: Rational,
    widest: Option<Format>,
) -> Option<Remark> {
    let text = excerpt(program, node);
    let kind = kind(program, node);
    let overflowed = error.clone().abs() >= 1;
    match (node.repr, widest) {
        (Repr::Real(format), Some(wide)) if format < wide => Some(Remark::NarrowRounding {
            text,
            bits: format.precision,
            error,
            wide_bits: wide.precision,
        }),
        (Repr::Int(_), _) if overflowed && node.overflow == Overflow::Wraps => {
            Some(Remark::Wraps { text, kind })
        }
        (Repr::Int(_), _) if overflowed && node.overflow == Overflow::Saturates => {
            Some(Remark::Saturates { text, kind })
        }
        (Repr::Int(_), Some(_)) if node.op == Op::Div => Some(Remark::IntegerDivision { text }),
        _ => None,
    }
}

/// For each node, the widest format that its value flows into.
fn widest_later(program: &Program) -> Vec<Option<Format>> {
    let mut widest = vec![None; program.nodes.len()];
    for (index, node) in program.nodes.iter().enumerate().rev() {
        for &arg in &node.args {
            widest[arg] = widest[arg].max(widest[index]).max(node.repr.format());
        }
    }
    widest
}

/// The floating value of which the result is simply a cut, if there is one, and that cut.
fn before_cut(program: &Program, values: &[Value]) -> Option<(usize, Cut)> {
    let nodes = &program.nodes;
    let mut index = program.output;
    let mut found = None;
    loop {
        let node = &nodes[index];
        found = match node.op {
            Op::Cut(cut) => Some(cut),
            Op::ParseInt => Some(Cut::Trunc),
            Op::Convert if nodes[node.args[0]].ty.is_integer() && node.args[0] != 0 => found,
            Op::Convert if node.ty.is_integer() => Some(Cut::Trunc),
            _ => break,
        };
        index = node.args[0];
    }
    let cut_earlier = |node: &Node| node.constant.is_none() && matches!(node.op, Op::Cut(_));
    let plain =
        matches!(values.get(index)?, Value::Real(_)) && !nodes[..=index].iter().any(cut_earlier);
    (plain && found?.of(&values[index].exact()?) == values.get(program.output)?.exact()?)
        .then_some((index, found?))
}

/// What the operation would give with unlimited precision and no cut.
pub fn unrounded(node: &Node, args: &[&Value]) -> Option<Rational> {
    let numbers: Option<Vec<Rational>> = args.iter().map(|value| value.exact()).collect();
    Some(match (&node.op, &numbers?[..]) {
        (Op::Literal(number) | Op::Named(_, number), []) => number.clone(),
        (Op::Convert | Op::Cut(_) | Op::ParseInt, [x]) => x.clone(),
        (Op::Add, [x, y]) => (x + y).into(),
        (Op::Sub, [x, y]) => (x - y).into(),
        (Op::Div | Op::FloorDiv, [x, y]) => (*y != 0).then(|| x / y)?.into(),
        (Op::Shr, [x, count]) => x.clone() >> count.numer().to_u16().map(u32::from)?,
        _ if node.ty.is_integer() => node.unfitted(&Integer::ZERO, args)?.into(),
        _ => node.finer().apply(&Integer::ZERO, args)?.exact()?,
    })
}

fn why_undefined(node: &Node, args: &[&Value]) -> &'static str {
    let divides_by_zero = matches!(args, [_, divisor] if divisor.exact() == Some(0.into()));
    match (&node.op, node.repr) {
        (Op::Div | Op::Rem | Op::FloorDiv | Op::Mod, _) if divides_by_zero => "division by zero",
        (Op::Convert, Repr::Int(_)) if matches!(args, [Value::Int(_)]) => {
            "a negative number is shifted left"
        }
        (Op::Convert | Op::Function(_) | Op::Pow, _) | (Op::Mul | Op::Div, Repr::Real(_)) => {
            "out of range"
        }
        (Op::Sqrt | Op::Isqrt, _) => "root of a negative number",
        (Op::ExactInteger, _) => "not a whole number",
        (Op::Shl | Op::Shr, _) if node.unfitted(&Integer::ZERO, args).is_none() => {
            "shift count out of range"
        }
        (_, Repr::Int(int)) if int.unsigned => "unsigned overflow",
        _ => "signed overflow",
    }
}

/// The type, with the format where the name does not settle it.
pub fn kind(program: &Program, node: &Node) -> String {
    let name = (rules_of(program.language).types.name)(node.ty);
    match (node.ty, node.repr) {
        (Type::Real(Real::LongDouble), Repr::Real(format))
        | (Type::Real(_), Repr::Real(format @ Format::F80)) => {
            format!("{name} ({format})")
        }
        _ if node.op == Op::Fma => format!("{name}, fused"),
        _ => name,
    }
}

pub fn excerpt(program: &Program, node: &Node) -> String {
    let text: Vec<char> = one_line(program.text_of(node)).chars().collect();
    if text.len() <= SHOWN {
        return text.into_iter().collect();
    }
    format!(
        "{} ... {}",
        String::from_iter(&text[..SHOWN / 2 - 2]),
        String::from_iter(&text[text.len() - (SHOWN / 2 - 3)..])
    )
}
