//! The quickest way to evaluate a formula: every value is a `double`, and every operation a loop
//! that becomes vector code. AVX-512, or AVX2 and FMA, are chosen at run time; the same loops serve elsewhere.
//!
//! An integer is a `double` too, as long as it stays below 2^51 and inside its type. Then sums and
//! products are exact, and a rounded quotient or root cannot reach an integer that the true one does
//! not. If any value of a chunk leaves those limits, the whole chunk goes to the [`columns`](super::columns).

use crate::exact::{range::Range, rounding::Cut};
use crate::formula::{
    program::{Node, Op, Overflow, Program, Value},
    types::Repr,
};
use crate::model::{
    format::Format,
    kernels::{SMALL, all_small, small_to_double, small_to_word},
};
use multiversion::multiversion;
use std::cell::RefCell;

/// How many k are evaluated together. The columns of a usual formula then fit the first cache.
const LANES: usize = 256;
const MOST_NODES: usize = 200;

type Lanes = [f64; LANES];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Instruction {
    Constant(f64),
    Copy,
    Neg,
    Abs,
    Sqrt,
    Scale(f64),
    Add,
    Sub,
    Mul,
    Div,
    /// x − y·cut(x/y).
    Rest(Cut),
    Fma,
    SingleFma,
}

/// What is done to an instruction's results.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Finish {
    Nothing,
    /// 53 ≥ 2·24 + 2, so rounding the `double` result of + − × / √ to `float` rounds only once.
    Single,
    /// They must be finite.
    Finite,
    Cut(Cut),
    /// They are cut, and must lie within these limits.
    Integer(Cut, f64, f64),
}

#[derive(Debug)]
struct Operation {
    instruction: Instruction,
    args: [usize; 3],
    finish: Finish,
}

/// A program as steps, each of which fills the next column. The first column is k.
#[derive(Debug)]
pub struct Vectorised {
    steps: Vec<Operation>,
    output: usize,
}

fn number(node: &Node) -> Option<f64> {
    match (node.constant.as_ref()?, node.repr) {
        (Value::Int(n), _) => Some(n.to_f64()).filter(|n| n.abs() < SMALL),
        (Value::Real(x), Repr::Real(Format::F32 | Format::F64)) => Some(x.to_f64()),
        _ => None,
    }
}

/// What makes an instruction's results the values of a node. `None` if those need more than a `double`.
fn finish_of(node: &Node) -> Option<Finish> {
    let throws = node.overflow == Overflow::Undefined;
    let integer = |cut: Cut| {
        let Range { from, to } = node.repr.whole_numbers();
        Finish::Integer(
            cut,
            from.to_f64().max(1.0 - SMALL),
            to.to_f64().min(SMALL - 1.0),
        )
    };
    Some(match (node.repr, &node.op) {
        (Repr::Int(_) | Repr::Big, Op::FloorDiv | Op::Shr) => integer(Cut::Floor),
        (Repr::Int(_) | Repr::Big, _) => integer(Cut::Trunc),
        (Repr::Real(Format::F32 | Format::F64), Op::Cut(cut)) => Finish::Cut(*cut),
        (Repr::Real(Format::F32), _) => Finish::Single,
        (Repr::Real(Format::F64), Op::Mul | Op::Div | Op::Sqrt) if throws => Finish::Finite,
        (Repr::Real(Format::F64), _) => Finish::Nothing,
        (Repr::Real(_), _) => return None,
    })
}

/// The instruction for a node, and the nodes whose columns it reads.
fn instruction_of<'a>(node: &'a Node, nodes: &[Node]) -> Option<(Instruction, &'a [usize])> {
    let is_single = node.repr == Repr::Real(Format::F32);
    let arg = |place: usize| &nodes[node.args[place]];
    let constant = |place: usize| number(arg(place));
    let scale = |place: usize, by: f64| Some((Instruction::Scale(by), &node.args[place..=place]));
    let limit = f64::from(node.repr.shift_limit().min(1000));
    let count = || constant(1).filter(|count| (0.0..limit).contains(count));
    let has_exact_reciprocal =
        || arg(1).is_power_of_two() && constant(1).is_some_and(|x| x.recip().is_normal());
    let instruction = match node.op {
        Op::Convert | Op::Cut(_) => Instruction::Copy,
        Op::Neg => Instruction::Neg,
        Op::Abs => Instruction::Abs,
        Op::Sqrt | Op::Isqrt => Instruction::Sqrt,
        Op::Add => Instruction::Add,
        Op::Sub => Instruction::Sub,
        Op::Mul if constant(0).is_some() => return scale(1, constant(0)?),
        Op::Mul if constant(1).is_some() => return scale(0, constant(1)?),
        Op::Mul => Instruction::Mul,
        // A quotient of integers is rounded only once if the divisor has at most 28 bits.
        Op::Div if is_single && arg(1).ty.is_integer() && constant(1)? > f64::from(1 << 28) => {
            return None;
        }
        Op::Div if has_exact_reciprocal() => return scale(0, constant(1)?.recip()),
        Op::Div => Instruction::Div,
        Op::Fma if is_single => Instruction::SingleFma,
        Op::Fma => Instruction::Fma,
        _ if !node.ty.is_integer() => return None,
        Op::FloorDiv => Instruction::Div,
        // With a positive divisor, the quotient does not overflow.
        Op::Rem if constant(1)? > 0.0 => Instruction::Rest(Cut::Trunc),
        Op::Mod => Instruction::Rest(Cut::Floor),
        Op::Shl => return scale(0, 2_f64.powi(count()? as i32)),
        Op::Shr => return scale(0, 2_f64.powi(count()? as i32).recip()),
        _ => return None,
    };
    Some((instruction, &node.args))
}

impl Vectorised {
    pub fn new(program: &Program) -> Option<Vectorised> {
        let nodes = &program.nodes;
        if nodes.len() > MOST_NODES || nodes[program.output].constant.is_some() {
            return None;
        }
        let mut steps = Vec::new();
        let mut add_step = |instruction: Instruction, args: [usize; 3], finish: Finish| {
            steps.push(Operation {
                instruction,
                args,
                finish,
            });
            steps.len()
        };
        // The column of each node. A constant gets one only where it is read.
        let mut columns = vec![0; nodes.len()];
        for (index, node) in program.varying() {
            let (instruction, operands) = instruction_of(node, nodes)?;
            let mut args = [0; 3];
            for (column, &arg) in args.iter_mut().zip(operands) {
                if nodes[arg].constant.is_some() {
                    let fill = Instruction::Constant(number(&nodes[arg])?);
                    columns[arg] = add_step(fill, [0; 3], Finish::Nothing);
                }
                *column = columns[arg];
            }
            columns[index] = match (instruction, finish_of(node)?) {
                (Instruction::Copy, Finish::Nothing) => args[0],
                (_, finish) => add_step(instruction, args, finish),
            };
        }
        let output = columns[program.output];
        Some(Vectorised { steps, output })
    }

    /// Writes the values for `ks` to `out`, and returns false if one of them is beyond the limits.
    pub fn evaluate(&self, ks: &[i64], out: &mut [i64]) -> bool {
        self.with_columns(|columns| dispatch(self, columns, ks, out))
    }

    fn with_columns(&self, run: impl FnOnce(&mut [Lanes]) -> bool) -> bool {
        thread_local! { static COLUMNS: RefCell<Vec<Lanes>> = const { RefCell::new(Vec::new()) }; }
        COLUMNS.with_borrow_mut(|columns| {
            columns.resize(columns.len().max(self.steps.len() + 1), [0.0; LANES]);
            run(columns)
        })
    }

    #[inline(always)]
    fn run(&self, columns: &mut [Lanes], ks: &[i64], out: &mut [i64]) -> bool {
        if !all_small(ks) {
            return false;
        }
        for (ks, out) in ks.chunks(LANES).zip(out.chunks_mut(LANES)) {
            let inputs = columns[0].iter_mut().zip(ks);
            inputs.for_each(|(lane, &k)| *lane = small_to_double(k));
            for (index, step) in self.steps.iter().enumerate() {
                let (earlier, later) = columns.split_at_mut(index + 1);
                let lanes = &mut later[0][..ks.len()];
                apply(step.instruction, step.args.map(|arg| &earlier[arg]), lanes);
                if !finish(step.finish, lanes) {
                    return false;
                }
            }
            let outputs = out.iter_mut().zip(&columns[self.output]);
            outputs.for_each(|(out, &lane)| *out = small_to_word(lane));
        }
        true
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq", "x86_64+avx2+fma"))]
fn dispatch(vectorised: &Vectorised, columns: &mut [Lanes], ks: &[i64], out: &mut [i64]) -> bool {
    vectorised.run(columns, ks, out)
}

#[inline(always)]
fn apply(instruction: Instruction, [xs, ys, zs]: [&Lanes; 3], out: &mut [f64]) {
    macro_rules! each {
        (|$x:pat_param, $y:pat_param, $z:pat_param| $value:expr) => {
            for (((out, &$x), &$y), &$z) in out.iter_mut().zip(xs).zip(ys).zip(zs) {
                *out = $value;
            }
        };
    }
    match instruction {
        Instruction::Constant(value) => out.fill(value),
        Instruction::Copy => each!(|x, _, _| x),
        Instruction::Neg => each!(|x, _, _| -x),
        Instruction::Abs => each!(|x, _, _| x.abs()),
        Instruction::Sqrt => each!(|x, _, _| x.sqrt()),
        Instruction::Scale(factor) => each!(|x, _, _| x * factor),
        Instruction::Add => each!(|x, y, _| x + y),
        Instruction::Sub => each!(|x, y, _| x - y),
        Instruction::Mul => each!(|x, y, _| x * y),
        Instruction::Div => each!(|x, y, _| x / y),
        Instruction::Rest(cut) => each!(|x, y, _| x - y * cut.of_double(x / y)),
        Instruction::Fma => each!(|x, y, z| x.mul_add(y, z)),
        Instruction::SingleFma => each!(|x, y, z| (x as f32).mul_add(y as f32, z as f32).into()),
    }
}

/// Says whether all the lanes are within their limits.
#[inline(always)]
fn finish(finish: Finish, lanes: &mut [f64]) -> bool {
    macro_rules! each {
        (|$x:ident| $value:expr, $is_fine:expr) => {{
            let mut misfits = 0;
            for lane in lanes.iter_mut() {
                let $x = *lane;
                let $x = $value;
                misfits |= u64::from(!$is_fine);
                *lane = $x;
            }
            misfits == 0
        }};
    }
    // Adding zero turns −0 into the 0 that an integer has.
    match finish {
        Finish::Nothing => true,
        Finish::Single => each!(|x| f64::from(x as f32), true),
        Finish::Finite => lanes.iter().fold(true, |all, x| all & x.is_finite()),
        Finish::Cut(Cut::Floor) => each!(|x| x.floor(), true),
        Finish::Cut(Cut::Ceil) => each!(|x| x.ceil(), true),
        Finish::Cut(Cut::HalfAway) => each!(|x| x.round(), true),
        Finish::Cut(cut) => each!(|x| cut.of_double(x), true),
        Finish::Integer(Cut::Floor, least, most) => {
            each!(|x| x.floor() + 0.0, (least <= x) & (x <= most))
        }
        Finish::Integer(_, least, most) => each!(|x| x.trunc() + 0.0, (least <= x) & (x <= most)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Formula;
    use crate::model::{dialect::Dialect, word::Word};

    #[test]
    fn the_chosen_and_the_portable_kernels_agree_with_the_definition() {
        let mut rng = fastrand::Rng::with_seed(13);
        for text in [
            "k*(1+sqrt(5))/2.0",
            "(long long)(k/100.0*100)",
            "fmaf(k,0.618f,k)+fma(k,0.1,-3)",
            "(k*78913>>18)+(k<<3)%7-abs(k)/3",
            "round(k*1.15f)+ceil(-k*0.3)+rint(k*0.5)+1/(1.0/(k/1000))",
            "(n+math.isqrt(5*n*n))//2+n%-9+int(n/3)",
            "Math.round(n*0.25)+((n*0.57)|0)",
        ] {
            let formula = Formula::parse_as(text, Dialect::default()).unwrap();
            let vectorised = Vectorised::new(&formula.program).unwrap();
            let ks: Vec<i64> = (0..700)
                .map(|_| rng.i64(-1 << 23..1 << 23) >> rng.u32(0..23))
                .collect();
            let mut chosen = vec![0; ks.len()];
            let mut portable = vec![0; ks.len()];
            assert!(vectorised.evaluate(&ks, &mut chosen), "{text}");
            assert!(vectorised.with_columns(|columns| vectorised.run(columns, &ks, &mut portable)));
            let defined: Vec<i64> = ks
                .iter()
                .map(|&k| i64::of(formula.program.result(&k.into())))
                .collect();
            assert!(chosen == defined && portable == defined, "{text}");
        }
    }
}
