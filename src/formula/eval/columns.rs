//! Evaluates a formula for many k at once, one operation at a time, in machine types.
//!
//! Only the ordinary cases are handled. A k that meets anything else (binary128, an integer
//! past 2^127, an unusual extended number) is deferred to the definition in [`Program::result`].

use super::extended::Extended;
use crate::formula::{
    program::{
        Node, Op, Overflow, Program, Value,
        definition::{parse_int, python_divmod},
    },
    types::{Int, Repr},
};
use crate::model::{format::Format, word::Word};
use Column::{Doubles, Integers, LongDoubles};

/// One node's values. A `float` is held as the `double` of the same value, and a long double is the x87's.
enum Column {
    Integers(Vec<i128>),
    Doubles(Vec<f64>),
    LongDoubles(Vec<Extended>),
}

/// What has become of one k. The first fault decides, since later values mean nothing.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Fine,
    Undefined,
    Deferred,
}

struct Lanes(Vec<State>);

pub fn evaluate<W: Word>(program: &Program, ks: &[W], out: &mut [W]) {
    let mut lanes = Lanes(vec![State::Fine; ks.len()]);
    let results = run(program, ks, &mut lanes);
    for (i, (out, state)) in out.iter_mut().zip(lanes.0).enumerate() {
        *out = match (state, &results) {
            (State::Fine, Some(Integers(results))) => W::narrowing(results[i]),
            (State::Undefined, _) => W::UNDEFINED,
            _ => W::of(program.result(&ks[i].into())),
        };
    }
}

/// Whether all of the program's operations are done here, so that only unusual values are deferred.
pub fn handles(program: &Program) -> bool {
    run::<i64>(program, &[], &mut Lanes(Vec::new())).is_some()
}

fn run<W: Word>(program: &Program, ks: &[W], lanes: &mut Lanes) -> Option<Column> {
    let nodes = &program.nodes;
    let mut last_use: Vec<usize> = (0..nodes.len()).collect();
    for (index, node) in nodes.iter().enumerate() {
        node.args.iter().for_each(|&arg| last_use[arg] = index);
    }
    last_use[program.output] = nodes.len();
    let mut columns: Vec<Option<Column>> = nodes.iter().map(|_| None).collect();
    columns[0] = Some(Integers(ks.iter().map(|&k| k.into()).collect()));
    for (index, node) in program.varying() {
        for &arg in &node.args {
            if columns[arg].is_none() {
                columns[arg] = Some(repeated(&nodes[arg], ks.len())?);
            }
        }
        let args: Vec<&Column> = node.args.iter().flat_map(|&arg| &columns[arg]).collect();
        columns[index] = Some(lanes.column(node, &args)?);
        for &arg in node.args.iter().filter(|&&arg| last_use[arg] == index) {
            columns[arg] = None;
        }
    }
    let output = columns[program.output].take();
    output.or_else(|| repeated(&nodes[program.output], ks.len()))
}

/// The column of a constant.
fn repeated(node: &Node, len: usize) -> Option<Column> {
    Some(match (node.constant.as_ref()?, node.repr) {
        (Value::Int(n), _) => Integers(vec![n.to_i128()?; len]),
        (Value::Real(x), Repr::Real(Format::F32 | Format::F64)) => Doubles(vec![x.to_f64(); len]),
        (Value::Real(x), Repr::Real(Format::F80)) => {
            let (significand, exponent) = x.to_integer_exp()?;
            let x = Extended::new(significand < 0, significand.abs().to_u128()?, exponent)?;
            LongDoubles(vec![x; len])
        }
        _ => return None,
    })
}

fn pairs<'a, T: Copy>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = (T, T)> + 'a {
    a.iter().copied().zip(b.iter().copied())
}

/// Fits integers to the type of a node, as far as 128 bits reach.
#[derive(Clone, Copy)]
struct Fitter {
    bits: u32,
    least: i128,
    most: i128,
    overflow: Overflow,
}

impl Fitter {
    fn new(node: &Node) -> Fitter {
        let (least, most) = match node.repr {
            Repr::Int(Int {
                bits,
                unsigned: true,
            }) => (0, i128::MAX >> 127_u32.saturating_sub(bits)),
            Repr::Int(Int { bits, .. }) => (i128::MIN >> (128 - bits), i128::MAX >> (128 - bits)),
            _ => (i128::MIN, i128::MAX),
        };
        Fitter {
            bits: node.repr.shift_limit(),
            least,
            most,
            overflow: node.overflow,
        }
    }

    #[inline]
    fn fit(self, n: i128) -> Result<i128, State> {
        match self.overflow {
            _ if (self.least..=self.most).contains(&n) => Ok(n),
            Overflow::Undefined => Err(State::Undefined),
            Overflow::Saturates => Ok(n.clamp(self.least, self.most)),
            Overflow::Wraps if self.bits == 128 => Err(State::Deferred),
            // most − least is the mask of the type's bits.
            Overflow::Wraps => {
                Ok((n.wrapping_sub(self.least) & (self.most - self.least)) + self.least)
            }
        }
    }
}

#[inline]
fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

#[inline]
fn quotient(a: i128, b: i128) -> Result<i128, State> {
    match (i64::try_from(a), i64::try_from(b)) {
        _ if b == 0 => Err(State::Undefined),
        // A shift is many times quicker, and the usual divisor is 2.
        (Ok(a @ 0..), Ok(b @ 1..)) if b & (b - 1) == 0 => Ok((a >> b.trailing_zeros()).into()),
        (Ok(a), Ok(b @ 1..)) => Ok((a / b).into()),
        _ => a.checked_div(b).ok_or(State::Deferred),
    }
}

#[inline]
fn floored(a: i128, b: i128) -> Result<i128, State> {
    quotient(a, b).map(|cut| cut - i128::from((a < 0) != (b < 0) && cut * b != a))
}

impl Lanes {
    /// Collects the values, and marks each lane that has none.
    #[inline]
    fn collect<T: Default>(&mut self, values: impl Iterator<Item = Result<T, State>>) -> Vec<T> {
        let settle = |(value, state): (Result<T, State>, &mut State)| {
            value.unwrap_or_else(|fault| {
                *state = if *state == State::Fine { fault } else { *state };
                T::default()
            })
        };
        values.zip(&mut self.0).map(settle).collect()
    }

    #[inline]
    fn or_defer<T: Default>(&mut self, values: impl Iterator<Item = Option<T>>) -> Vec<T> {
        self.collect(values.map(|value| value.ok_or(State::Deferred)))
    }

    /// The values of a node, unless its operation is not done here.
    fn column(&mut self, node: &Node, args: &[&Column]) -> Option<Column> {
        let op = &node.op;
        Some(match node.repr {
            Repr::Int(_) | Repr::Big => Integers(self.integer(op, Fitter::new(node), args)?),
            Repr::Real(Format::F80) => LongDoubles(self.extended(op, args)?),
            // Where the language throws, the definition decides what is not finite.
            Repr::Real(Format::F64) if node.overflow == Overflow::Undefined => {
                let values = self.hardware::<false>(op, args)?.into_iter();
                Doubles(self.or_defer(values.map(|x| x.is_finite().then_some(x))))
            }
            Repr::Real(Format::F64) => Doubles(self.hardware::<false>(op, args)?),
            Repr::Real(Format::F32) => Doubles(self.hardware::<true>(op, args)?),
            Repr::Real(_) => return None,
        })
    }

    fn integer(&mut self, op: &Op, fitter: Fitter, args: &[&Column]) -> Option<Vec<i128>> {
        let fit = |n: Option<i128>| fitter.fit(n.ok_or(State::Deferred)?);
        let limit = fitter.bits.min(128);
        let count = |n: i128| u32::try_from(n).ok().filter(|count| *count < limit);
        Some(match (op, args) {
            (Op::Convert, [Integers(a)]) => self.collect(a.iter().map(|&a| fitter.fit(a))),
            (Op::Convert, [Doubles(x)]) => self.collect(x.iter().map(|&x| match x.abs() {
                size if size < 2_f64.powi(63) => fitter.fit((x as i64).into()),
                size if size < 2_f64.powi(127) => fitter.fit(truncate_wide(x)),
                _ if fitter.bits < 128 && fitter.overflow == Overflow::Undefined => {
                    Err(State::Undefined)
                }
                _ => Err(State::Deferred),
            })),
            (Op::Convert, [LongDoubles(x)]) => self.collect(x.iter().map(|x| fit(x.truncated()))),
            (Op::Neg, [Integers(a)]) => self.collect(a.iter().map(|a| fit(a.checked_neg()))),
            (Op::Abs, [Integers(a)]) => self.collect(a.iter().map(|a| fit(a.checked_abs()))),
            (Op::Isqrt, [Integers(a)]) => self.or_defer(a.iter().map(|a| a.checked_isqrt())),
            (_, [Integers(a), Integers(b)]) => match op {
                Op::Add => self.collect(pairs(a, b).map(|(a, b)| fit(a.checked_add(b)))),
                Op::Sub => self.collect(pairs(a, b).map(|(a, b)| fit(a.checked_sub(b)))),
                Op::Mul => self.collect(pairs(a, b).map(|(a, b)| fit(product(a, b)))),
                Op::Div => self.collect(pairs(a, b).map(|(a, b)| fitter.fit(quotient(a, b)?))),
                Op::Rem => self
                    .collect(pairs(a, b).map(|(a, b)| fitter.fit(quotient(a, b)?).map(|_| a % b))),
                Op::FloorDiv => self.collect(pairs(a, b).map(|(a, b)| fitter.fit(floored(a, b)?))),
                Op::Mod => self.collect(
                    pairs(a, b).map(|(a, b)| Ok(a.wrapping_sub(floored(a, b)?.wrapping_mul(b)))),
                ),
                Op::Shr => self.or_defer(pairs(a, b).map(|(a, b)| Some(a >> count(b)?))),
                Op::Shl => self.collect(pairs(a, b).map(|(a, b)| {
                    let by = count(b).filter(|&by| by < 127);
                    fit(by.and_then(|by| product(a, 1 << by)))
                })),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// 53 ≥ 2·24 + 2, so rounding the `double` result of + − × / √ to `float` rounds only once.
    fn hardware<const SINGLE: bool>(&mut self, op: &Op, args: &[&Column]) -> Option<Vec<f64>> {
        let round = |x: f64| if SINGLE { f64::from(x as f32) } else { x };
        Some(match (op, args) {
            (Op::Convert, [Integers(a)]) => {
                let convert = |&a: &i128| match i64::try_from(a) {
                    Ok(a) if SINGLE => f64::from(a as f32),
                    Ok(a) => a as f64,
                    Err(_) => convert_wide(a, SINGLE),
                };
                a.iter().map(convert).collect()
            }
            (Op::Convert, [LongDoubles(x)]) => {
                self.or_defer(x.iter().map(|x| x.to_hardware(SINGLE)))
            }
            (Op::Convert, [Doubles(x)]) => x.iter().map(|&x| round(x)).collect(),
            (Op::Neg, [Doubles(x)]) => x.iter().map(|&x| -x).collect(),
            (Op::Sqrt, [Doubles(x)]) => x.iter().map(|&x| round(x.sqrt())).collect(),
            (Op::Abs, [Doubles(x)]) => x.iter().map(|&x| x.abs()).collect(),
            (Op::Cut(cut), [Doubles(x)]) => x.iter().map(|&x| cut.of_double(x)).collect(),
            (Op::ParseInt, [Doubles(x)]) => x.iter().map(|&x| parse_int(x)).collect(),
            (Op::ExactInteger, [Doubles(x)]) => {
                self.or_defer(x.iter().map(|&x| (x.fract() == 0.0).then_some(x)))
            }
            (Op::Div, [Integers(a), Integers(b)]) => {
                self.or_defer(pairs(a, b).map(|(a, b)| true_quotient(a, b, SINGLE)))
            }
            (_, [Doubles(x), Doubles(y)]) => match op {
                Op::Add => pairs(x, y).map(|(x, y)| round(x + y)).collect(),
                Op::Sub => pairs(x, y).map(|(x, y)| round(x - y)).collect(),
                Op::Mul => pairs(x, y).map(|(x, y)| round(x * y)).collect(),
                Op::Div => pairs(x, y).map(|(x, y)| round(x / y)).collect(),
                Op::Rem => pairs(x, y).map(|(x, y)| x % y).collect(),
                Op::FloorDiv => pairs(x, y).map(|(x, y)| python_divmod(x, y).0).collect(),
                Op::Mod => pairs(x, y).map(|(x, y)| python_divmod(x, y).1).collect(),
                _ => return None,
            },
            (Op::Fma, [Doubles(x), Doubles(y), Doubles(z)]) => {
                let fused = |((x, y), &z): ((f64, f64), &f64)| {
                    if SINGLE {
                        (x as f32).mul_add(y as f32, z as f32).into()
                    } else {
                        x.mul_add(y, z)
                    }
                };
                pairs(x, y).zip(z).map(fused).collect()
            }
            _ => return None,
        })
    }

    fn extended(&mut self, op: &Op, args: &[&Column]) -> Option<Vec<Extended>> {
        Some(match (op, args) {
            (Op::Convert, [Integers(a)]) => {
                self.or_defer(a.iter().map(|&a| Extended::new(a < 0, a.unsigned_abs(), 0)))
            }
            (Op::Convert, [Doubles(x)]) => self.or_defer(x.iter().map(|&x| Extended::from_f64(x))),
            (Op::Div, [Integers(a), Integers(b)]) => {
                let exactly =
                    |n: i128| Extended::new(n < 0, u64::try_from(n.unsigned_abs()).ok()?.into(), 0);
                self.or_defer(pairs(a, b).map(|(a, b)| exactly(a)?.quotient(exactly(b)?)))
            }
            (Op::Neg, [LongDoubles(x)]) => x.iter().map(|x| x.negated()).collect(),
            (Op::Sqrt, [LongDoubles(x)]) => self.or_defer(x.iter().map(|x| x.sqrt())),
            (Op::Abs, [LongDoubles(x)]) => x.iter().map(|x| x.abs()).collect(),
            (Op::Cut(cut), [LongDoubles(x)]) => self.or_defer(x.iter().map(|x| x.whole(*cut))),
            (_, [LongDoubles(x), LongDoubles(y)]) => match op {
                Op::Add => self.or_defer(pairs(x, y).map(|(x, y)| x.sum(y))),
                Op::Sub => self.or_defer(pairs(x, y).map(|(x, y)| x.sum(y.negated()))),
                Op::Mul => self.or_defer(pairs(x, y).map(|(x, y)| x.product(y))),
                Op::Div => self.or_defer(pairs(x, y).map(|(x, y)| x.quotient(y))),
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// a/b rounded once, for |b| < 2^64. The long quotient has at least 63 bits, and its last shows any rest.
#[inline]
fn true_quotient(a: i128, b: i128, single: bool) -> Option<f64> {
    let top = a.unsigned_abs();
    let bottom = u128::from(u64::try_from(b.unsigned_abs()).ok().filter(|b| *b != 0)?);
    let shift = top.leading_zeros().min(127);
    let whole = (top << shift) / bottom;
    let rest = (top << shift) % bottom;
    let long = whole | u128::from(rest != 0);
    let rounded = if single {
        f64::from(long as f32)
    } else {
        long as f64
    };
    let size = rounded / 2_f64.powi(shift as i32);
    Some(if (a < 0) != (b < 0) { -size } else { size })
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
    if single {
        f64::from(n as f32)
    } else {
        n as f64
    }
}
