//! A formula at one k, operation by operation, with the error that each adds.

use super::{
    program::{Node, Op, Program, Value},
    types::{Real, Repr, Type},
};
use crate::exact::{digits::scientific, interval::Interval};
use crate::model::{
    format::Format,
    trace::{StepValue, Trace, one_line},
};
use rug::{Integer, Rational};

/// Longer pieces of the text are shown by their two ends.
const SHOWN: usize = 44;

pub fn trace(program: &Program, k: &Integer) -> Trace {
    let (nodes, values, widest) = (&program.nodes, program.values(k), widest_later(program));
    let exact = |index: usize| values.get(index).and_then(Value::exact);
    let mut trace = Trace::default();
    for (index, node) in nodes.iter().enumerate().take(values.len() + 1).skip(1) {
        let args: Option<Vec<Rational>> = node.args.iter().map(|&arg| exact(arg)).collect();
        let unrounded = args.and_then(|args| unrounded(&node.op, &args));
        let error = exact(index).zip(unrounded).map(|(held, unrounded)| held - unrounded);
        let lossless = error.as_ref().is_some_and(|error| *error == 0);
        if lossless && index != program.output && (node.implicit || matches!(node.op, Op::Literal(_))) {
            continue;
        }
        let value = match values.get(index) {
            None => StepValue::Other(format!("undefined: {}", mishap(node, &values))),
            Some(Value::Real(x)) if !x.is_finite() => StepValue::Other(x.to_string()),
            Some(_) => StepValue::Number(exact(index).unwrap_or_default()),
        };
        let text = excerpt(program, node);
        if let (Some(error), Some(wide), false) = (&error, widest[index], lossless) {
            match node.repr {
                Repr::Real(format) if format < wide => trace.notes.push(format!(
                    "Narrow intermediate: `{text}` is rounded to {} bits (error {}) inside a {}-bit computation, which cannot restore them.",
                    format.precision,
                    scientific(error),
                    wide.precision
                )),
                Repr::Int(_) if node.op == Op::Div => trace.notes.push(format!("Narrow intermediate: `{text}` is an integer division, and drops its fraction.")),
                _ => {}
            }
        }
        trace.push(&if node.implicit { format!("{text}, converted") } else { text }, kind(node), value, error);
    }
    if let Some(last) = before_floor(program, &values) {
        trace.before_floor = exact(last);
        if let (Repr::Real(format), Some(value)) = (nodes[last].repr, &trace.before_floor) {
            trace.ulp = Some(format.ulp(value));
        }
    }
    trace
}

/// For each node, the widest format that its value flows into.
fn widest_later(program: &Program) -> Vec<Option<Format>> {
    let mut widest = vec![None; program.nodes.len()];
    for (index, node) in program.nodes.iter().enumerate().rev() {
        let own = if let Repr::Real(format) = node.repr { Some(format) } else { None };
        node.args.iter().for_each(|&arg| widest[arg] = widest[arg].max(widest[index]).max(own));
    }
    widest
}

/// The floating value of which the result is simply the floor, if there is one.
fn before_floor(program: &Program, values: &[Value]) -> Option<usize> {
    let mut index = program.output;
    while matches!(program.nodes[index].op, Op::Floor | Op::Trunc)
        || (program.nodes[index].op == Op::Convert && matches!(program.nodes[index].repr, Repr::Int(_)))
    {
        index = program.nodes[index].args[0];
    }
    let cut_earlier =
        |node: &Node| node.constant.is_none() && matches!(node.op, Op::Floor | Op::Ceil | Op::Trunc | Op::Round);
    let plain = matches!(values.get(index)?, Value::Real(_)) && !program.nodes[..=index].iter().any(cut_earlier);
    (plain && values[index].exact()?.floor() == values.get(program.output)?.exact()?).then_some(index)
}

/// What the operation would give with unlimited precision and no cut.
fn unrounded(op: &Op, args: &[Rational]) -> Option<Rational> {
    Some(match (op, args) {
        (Op::Literal(number), []) => number.clone(),
        (Op::Neg, [x]) => (-x).into(),
        (Op::Add, [x, y]) => (x + y).into(),
        (Op::Sub, [x, y]) => (x - y).into(),
        (Op::Mul, [x, y]) => (x * y).into(),
        (Op::Div, [x, y]) => (*y != 0).then(|| x / y)?.into(),
        (Op::Shr, [x, count]) => x.clone() >> count.numer().to_u8().map(u32::from)?,
        (Op::Sqrt, [x]) => Interval::point(x).sqrt(512)?.lo,
        (Op::Fma, [x, y, z]) => x.clone() * y + z,
        _ => args.first()?.clone(),
    })
}

fn mishap(node: &Node, values: &[Value]) -> &'static str {
    match node.op {
        Op::Convert => "out of range",
        Op::Shr => "shift count out of range",
        Op::Div if values[node.args[1]].exact().is_some_and(|divisor| divisor == 0) => "division by zero",
        _ => "signed overflow",
    }
}

/// The type, with the format where the name does not settle it.
fn kind(node: &Node) -> String {
    match (node.ty, node.repr) {
        (Type::Real(Real::LongDouble), Repr::Real(format)) | (Type::Real(_), Repr::Real(format @ Format::F80)) => {
            format!("{} ({format})", node.ty)
        }
        (ty, _) => ty.to_string(),
    }
}

fn excerpt(program: &Program, node: &Node) -> String {
    let text: Vec<char> = one_line(&program.text[node.span.clone()]).chars().collect();
    if text.len() <= SHOWN {
        return text.into_iter().collect();
    }
    format!(
        "{} ... {}",
        String::from_iter(&text[..SHOWN / 2 - 2]),
        String::from_iter(&text[text.len() - (SHOWN / 2 - 3)..])
    )
}
