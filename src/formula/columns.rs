//! Evaluating a formula for many k at once, one operation at a time, in machine types.
//!
//! Only the ordinary cases are handled. A k that meets anything else (binary128, an unsigned value
//! past 2^127, an unusual extended number) is deferred to the definition in [`Program::result`].

use super::{
    extended::Extended,
    program::{Node, Op, Program, Value},
    types::{Int, Repr},
};
use crate::model::{UNDEFINED, format::Format, word};

/// One node's values. A `float` is held as the `double` of the same value.
enum Column {
    Int(Vec<i128>),
    Hardware(Vec<f64>),
    Extended(Vec<Extended>),
}

/// What has become of one k. The first mishap decides, since later values mean nothing.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Fine,
    Undefined,
    Deferred,
}

struct Lanes(Vec<State>);

pub fn evaluate(program: &Program, ks: &[u64], out: &mut [i64]) {
    let mut lanes = Lanes(vec![State::Fine; ks.len()]);
    let results = run(program, ks, &mut lanes);
    for (i, (out, state)) in out.iter_mut().zip(lanes.0).enumerate() {
        *out = match (state, &results) {
            (State::Fine, Some(Column::Int(results))) => word(results[i].try_into().ok()),
            (State::Undefined, _) => UNDEFINED,
            _ => program.result(&ks[i].into()).map_or(UNDEFINED, |value| word(value.to_i64())),
        };
    }
}

fn run(program: &Program, ks: &[u64], lanes: &mut Lanes) -> Option<Column> {
    let nodes = &program.nodes;
    let mut last_use: Vec<usize> = (0..nodes.len()).collect();
    for (index, node) in nodes.iter().enumerate() {
        node.args.iter().for_each(|&arg| last_use[arg] = index);
    }
    last_use[program.output] = nodes.len();
    let mut columns: Vec<Option<Column>> = nodes.iter().map(|_| None).collect();
    columns[0] = Some(Column::Int(ks.iter().map(|&k| k.into()).collect()));
    for (index, node) in nodes.iter().enumerate().skip(1).filter(|(_, node)| node.constant.is_none()) {
        for &arg in &node.args {
            if columns[arg].is_none() {
                columns[arg] = Some(repeated(&nodes[arg], ks.len())?);
            }
        }
        let args: Vec<&Column> = node.args.iter().flat_map(|&arg| &columns[arg]).collect();
        columns[index] = Some(match node.repr {
            Repr::Int(int) => Column::Int(lanes.integer(&node.op, int, &args)?),
            Repr::Real(Format::F80) => Column::Extended(lanes.extended(&node.op, &args)?),
            Repr::Real(Format::F64) => Column::Hardware(lanes.hardware::<false>(&node.op, &args)?),
            Repr::Real(Format::F32) => Column::Hardware(lanes.hardware::<true>(&node.op, &args)?),
            Repr::Real(_) => return None,
        });
        node.args.iter().filter(|&&arg| last_use[arg] == index).for_each(|&arg| columns[arg] = None);
    }
    columns[program.output].take().or_else(|| repeated(&nodes[program.output], ks.len()))
}

fn repeated(node: &Node, len: usize) -> Option<Column> {
    Some(match (node.constant.as_ref()?, node.repr) {
        (Value::Int(n), _) => Column::Int(vec![n.to_i128()?; len]),
        (Value::Real(x), Repr::Real(Format::F32 | Format::F64)) => Column::Hardware(vec![x.to_f64(); len]),
        (Value::Real(x), Repr::Real(Format::F80)) => {
            let (significand, exponent) = x.to_integer_exp()?;
            Column::Extended(vec![Extended::new(significand < 0, significand.abs().to_u128()?, exponent)?; len])
        }
        _ => return None,
    })
}

fn pairs<'a, T: Copy>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = (T, T)> + 'a {
    a.iter().copied().zip(b.iter().copied())
}

impl Lanes {
    /// Collects the values, and marks each lane that has none.
    #[inline]
    fn collect<T: Default>(&mut self, values: impl Iterator<Item = Result<T, State>>) -> Vec<T> {
        let settle = |(value, state): (Result<T, State>, &mut State)| {
            value.unwrap_or_else(|mishap| {
                *state = if *state == State::Fine { mishap } else { *state };
                T::default()
            })
        };
        values.zip(&mut self.0).map(settle).collect()
    }

    #[inline]
    fn or_defer<T: Default>(&mut self, values: impl Iterator<Item = Option<T>>) -> Vec<T> {
        self.collect(values.map(|value| value.ok_or(State::Deferred)))
    }

    fn integer(&mut self, op: &Op, int: Int, args: &[&Column]) -> Option<Vec<i128>> {
        let (least, most) = int.limits();
        let (least, most) = (least.to_i128()?, most.to_i128().unwrap_or(i128::MAX));
        let checked = |n: i128| if (least..=most).contains(&n) { Ok(n) } else { Err(State::Undefined) };
        // most − least is the mask of the type's bits, unless there are 128 of them.
        let wrapped = |n: i128| match checked(n) {
            Err(_) if int.bits == 128 => Err(State::Deferred),
            Err(_) => Ok((n.wrapping_sub(least) & (most - least)) + least),
            inside => inside,
        };
        let fit =
            |n: Option<i128>| n.ok_or(State::Deferred).and_then(|n| if int.unsigned { wrapped(n) } else { checked(n) });
        let narrow = |(a, b): (i128, i128)| i64::try_from(a).ok().zip(i64::try_from(b).ok());
        Some(match (op, args) {
            (Op::Convert, [Column::Int(a)]) => self.collect(a.iter().map(|&a| wrapped(a))),
            (Op::Convert, [Column::Hardware(x)]) => self.collect(x.iter().map(|&x| match x.abs() {
                size if size < 2_f64.powi(63) => checked((x as i64).into()),
                size if size < 2_f64.powi(127) => checked(truncate_wide(x)),
                _ => Err(if int.bits < 128 { State::Undefined } else { State::Deferred }),
            })),
            (Op::Convert, [Column::Extended(x)]) => {
                self.collect(x.iter().map(|x| x.truncated().ok_or(State::Deferred).and_then(checked)))
            }
            (Op::Neg, [Column::Int(a)]) => self.collect(a.iter().map(|a| fit(a.checked_neg()))),
            (Op::Add, [Column::Int(a), Column::Int(b)]) => {
                self.collect(pairs(a, b).map(|(a, b)| fit(a.checked_add(b))))
            }
            (Op::Sub, [Column::Int(a), Column::Int(b)]) => {
                self.collect(pairs(a, b).map(|(a, b)| fit(a.checked_sub(b))))
            }
            (Op::Mul, [Column::Int(a), Column::Int(b)]) => self.collect(pairs(a, b).map(|(a, b)| {
                fit(narrow((a, b)).map_or_else(|| a.checked_mul(b), |(a, b)| Some(i128::from(a) * i128::from(b))))
            })),
            (Op::Div, [Column::Int(a), Column::Int(b)]) => {
                self.collect(pairs(a, b).map(|(a, b)| match narrow((a, b)) {
                    _ if b == 0 => Err(State::Undefined),
                    // A shift is many times quicker, and the usual divisor is 2.
                    Some((a @ 0.., b @ 1..)) if b & (b - 1) == 0 => Ok((a >> b.trailing_zeros()).into()),
                    Some((a, b @ 1..)) => Ok((a / b).into()),
                    _ => fit(a.checked_div(b)),
                }))
            }
            (Op::Shr, [Column::Int(a), Column::Int(b)]) => self.collect(
                pairs(a, b)
                    .map(|(a, b)| if (0..int.bits.into()).contains(&b) { Ok(a >> b) } else { Err(State::Undefined) }),
            ),
            _ => return None,
        })
    }

    /// 53 ≥ 2·24 + 2, so rounding the `double` result of + − × / √ to `float` rounds only once.
    fn hardware<const SINGLE: bool>(&mut self, op: &Op, args: &[&Column]) -> Option<Vec<f64>> {
        let round = |x: f64| if SINGLE { f64::from(x as f32) } else { x };
        Some(match (op, args) {
            (Op::Convert, [Column::Int(a)]) => {
                let convert = |&a: &i128| match i64::try_from(a) {
                    Ok(a) if SINGLE => f64::from(a as f32),
                    Ok(a) => a as f64,
                    Err(_) => convert_wide(a, SINGLE),
                };
                a.iter().map(convert).collect()
            }
            (Op::Convert, [Column::Extended(x)]) => self.or_defer(x.iter().map(|x| x.to_hardware(SINGLE))),
            (Op::Convert, [Column::Hardware(x)]) => x.iter().map(|&x| round(x)).collect(),
            (Op::Neg, [Column::Hardware(x)]) => x.iter().map(|&x| -x).collect(),
            (Op::Sqrt, [Column::Hardware(x)]) => x.iter().map(|&x| round(x.sqrt())).collect(),
            (Op::Floor, [Column::Hardware(x)]) => x.iter().map(|&x| x.floor()).collect(),
            (Op::Ceil, [Column::Hardware(x)]) => x.iter().map(|&x| x.ceil()).collect(),
            (Op::Trunc, [Column::Hardware(x)]) => x.iter().map(|&x| x.trunc()).collect(),
            (Op::Round, [Column::Hardware(x)]) => x.iter().map(|&x| x.round()).collect(),
            (Op::Add, [Column::Hardware(x), Column::Hardware(y)]) => pairs(x, y).map(|(x, y)| round(x + y)).collect(),
            (Op::Sub, [Column::Hardware(x), Column::Hardware(y)]) => pairs(x, y).map(|(x, y)| round(x - y)).collect(),
            (Op::Mul, [Column::Hardware(x), Column::Hardware(y)]) => pairs(x, y).map(|(x, y)| round(x * y)).collect(),
            (Op::Div, [Column::Hardware(x), Column::Hardware(y)]) => pairs(x, y).map(|(x, y)| round(x / y)).collect(),
            (Op::Fma, [Column::Hardware(x), Column::Hardware(y), Column::Hardware(z)]) => {
                let fused = |((x, y), &z): ((f64, f64), &f64)| {
                    if SINGLE { (x as f32).mul_add(y as f32, z as f32).into() } else { x.mul_add(y, z) }
                };
                pairs(x, y).zip(z).map(fused).collect()
            }
            _ => return None,
        })
    }

    fn extended(&mut self, op: &Op, args: &[&Column]) -> Option<Vec<Extended>> {
        Some(match (op, args) {
            (Op::Convert, [Column::Int(a)]) => {
                self.or_defer(a.iter().map(|&a| Extended::new(a < 0, a.unsigned_abs(), 0)))
            }
            (Op::Convert, [Column::Hardware(x)]) => self.or_defer(x.iter().map(|&x| Extended::from_f64(x))),
            (Op::Neg, [Column::Extended(x)]) => x.iter().map(|x| x.negated()).collect(),
            (Op::Sqrt, [Column::Extended(x)]) => self.or_defer(x.iter().map(|x| x.sqrt())),
            (Op::Floor, [Column::Extended(x)]) => self.or_defer(x.iter().map(|x| x.whole(|negative, _| negative))),
            (Op::Ceil, [Column::Extended(x)]) => self.or_defer(x.iter().map(|x| x.whole(|negative, _| !negative))),
            (Op::Trunc, [Column::Extended(x)]) => self.or_defer(x.iter().map(|x| x.whole(|_, _| false))),
            (Op::Round, [Column::Extended(x)]) => {
                self.or_defer(x.iter().map(|x| x.whole(|_, fraction| fraction >= 1 << 63)))
            }
            (Op::Add, [Column::Extended(x), Column::Extended(y)]) => self.or_defer(pairs(x, y).map(|(x, y)| x.sum(y))),
            (Op::Sub, [Column::Extended(x), Column::Extended(y)]) => {
                self.or_defer(pairs(x, y).map(|(x, y)| x.sum(y.negated())))
            }
            (Op::Mul, [Column::Extended(x), Column::Extended(y)]) => {
                self.or_defer(pairs(x, y).map(|(x, y)| x.product(y)))
            }
            (Op::Div, [Column::Extended(x), Column::Extended(y)]) => {
                self.or_defer(pairs(x, y).map(|(x, y)| x.quotient(y)))
            }
            _ => return None,
        })
    }
}

/// This and the next are kept out of line, or the compiler would make their slow calls for every k.
#[cold]
#[inline(never)]
fn truncate_wide(x: f64) -> i128 {
    x as i128
}

#[cold]
#[inline(never)]
fn convert_wide(n: i128, single: bool) -> f64 {
    if single { f64::from(n as f32) } else { n as f64 }
}
