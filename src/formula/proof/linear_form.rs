//! A formula's linear form on a block, where it has one, by one rule for each operation.
//!
//! The analysis says which operations round, wrap or keep one sign on the block. A value is followed
//! from a line, through roundings, constant factors and added lines, to a cut.

use super::analysis::{Fact, Fit, Unbounded, facts};
use crate::exact::{exponent, line::Line, range::Range, rounding::Cut, staircase::Staircase};
use crate::formula::{
    program::{Node, Op, Program, is_power_of_two},
    types::Repr,
};
use crate::model::{
    format::Format,
    grid::Grid,
    linear::{Argument, Behaviour, Linear, RoundedInput, Stage},
};
use rug::{Integer, Rational};

#[derive(Clone, Debug)]
enum Shape {
    Exact(Argument),
    /// The first stage is a rounding.
    Rounded(Argument, Vec<Stage>),
    Cut(Linear),
    /// A cut times a fraction, of which a floor may be taken next.
    Scaled(Linear, Rational),
}

pub fn behaviour(program: &Program, range: &Range) -> Behaviour {
    let facts = match facts(program, range) {
        Ok(facts) => facts,
        Err(Unbounded::Undefined) => return Behaviour::Undefined,
        Err(Unbounded::Unknown) => return Behaviour::Unknown,
    };
    let mut shapes: Vec<Option<Shape>> = Vec::with_capacity(facts.len());
    for (node, fact) in program.nodes.iter().zip(&facts) {
        let args: Option<Vec<Shape>> = node.args.iter().map(|&arg| shapes[arg].clone()).collect();
        let signs: Vec<Option<Sign>> = node.args.iter().map(|&arg| Sign::of(&facts[arg])).collect();
        shapes.push(match fact.quantity.value.as_line() {
            Some(line) => Some(Shape::Exact(Argument { input: None, line })),
            None => args.and_then(|args| step(node, args, &signs)?.fitted(node, &fact.fit)),
        });
    }
    match shapes
        .swap_remove(program.output)
        .and_then(Shape::into_linear)
    {
        Some(form) => Behaviour::Linear(Box::new(form)),
        None => Behaviour::Unknown,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    NotNegative,
    NotPositive,
}

impl Sign {
    fn of(fact: &Fact) -> Option<Sign> {
        if fact.range.lo >= 0 {
            Some(Sign::NotNegative)
        } else {
            (fact.range.hi <= 0).then_some(Sign::NotPositive)
        }
    }
}

/// The cut as it acts on numbers of this sign, if that is known.
fn sided(cut: Cut, sign: Option<Sign>) -> Cut {
    sign.map_or(cut, |sign| cut.on_side(sign == Sign::NotPositive))
}

/// The operation's exact result; for an integer type, after its cut.
fn step(node: &Node, args: Vec<Shape>, signs: &[Option<Sign>]) -> Option<Shape> {
    let mut args = args.into_iter();
    let Some(x) = args.next() else {
        return Some(Shape::Exact(Argument {
            input: None,
            line: Line::k(),
        }));
    };
    let y = args.next();
    let constant = y.as_ref().and_then(Shape::as_constant);
    let count = || constant.as_ref()?.numer().to_u32();
    let reciprocal = || {
        constant
            .clone()
            .filter(|divisor| *divisor != 0)
            .map(Rational::recip)
    };
    match node.op {
        Op::Convert if node.ty.is_integer() => x.cut(sided(Cut::Trunc, signs[0])),
        Op::Convert | Op::ExactInteger => Some(x),
        Op::Abs if signs[0]? == Sign::NotNegative => Some(x),
        Op::Neg | Op::Abs => x.scaled(Rational::NEG_ONE),
        Op::Add => x.plus(y?),
        Op::Sub => x.plus(y?.scaled(Rational::NEG_ONE)?),
        Op::Mul => x.times(y?),
        Op::Fma => x.times(y?)?.plus(args.next()?),
        Op::Div if node.ty.is_integer() => {
            let cut = sided(Cut::Trunc, signs[0]);
            x.scaled(&reciprocal()?)?.cut(if reciprocal()? < 0 {
                cut.mirrored()
            } else {
                cut
            })
        }
        Op::Div => x.scaled(&reciprocal()?),
        Op::FloorDiv => x.scaled(&reciprocal()?)?.cut(Cut::Floor),
        Op::Shl => x.scaled(&(Rational::from(1) << count()?)),
        Op::Shr => x.scaled(&(Rational::from(1) >> count()?))?.cut(Cut::Floor),
        Op::ParseInt => x.cut(sided(Cut::Trunc, signs[0])),
        Op::Cut(cut) => x.cut(sided(cut, signs[0])),
        _ => None,
    }
}

fn scaled(x: Argument, by: &Rational) -> Argument {
    Argument {
        line: Line {
            slope: x.line.slope * by,
            offset: x.line.offset * by,
        },
        input: x.input,
    }
}

fn as_whole_line(x: &Argument) -> Option<Line<Integer>> {
    let plain = (x.input.is_none() || x.line.slope == 0)
        && x.line.slope.is_integer()
        && x.line.offset.is_integer();
    plain.then(|| Line {
        slope: x.line.slope.numer().clone(),
        offset: x.line.offset.numer().clone(),
    })
}

/// The stages that give `by` times the value from `by` times x. Rounding to nearest commutes with ± a power of two.
fn rescaled(stages: Vec<Stage>, by: &Rational) -> Vec<Stage> {
    let stage = |stage: Stage| match stage {
        Stage::Add(line) => Stage::Add(Line {
            slope: line.slope * by,
            offset: line.offset * by,
        }),
        other => other,
    };
    stages.into_iter().map(stage).collect()
}

/// Whether all its values but zero are normal numbers of the format, as multiples of a large enough unit.
fn stays_normal(x: &Argument, stages: &[Stage], format: Format) -> bool {
    let of_line = |line: &Line<Rational>| {
        line.slope
            .denom()
            .clone()
            .lcm(line.offset.denom())
            .significant_bits()
    };
    let of_stage = |stage: &Stage| match stage {
        Stage::Round(grid) => grid.digits,
        Stage::Scale(factor) => factor.denom().significant_bits(),
        Stage::Add(line) => of_line(line),
    };
    // A last rounding leaves the least size as it is.
    let stages = match stages {
        [before @ .., Stage::Round(_)] => before,
        all => all,
    };
    let bits = match exponent(&x.line.slope) {
        // A plain multiple of a whole number is never below its slope.
        Some(size) if stages.is_empty() && x.line.offset == 0 => (1 - size).max(0) as u32,
        _ => of_line(&x.line) + stages.iter().map(of_stage).sum::<u32>(),
    };
    format
        .max_exponent
        .is_none_or(|max| (bits as i32) < max - 2)
}

impl Shape {
    fn constant(offset: Rational) -> Shape {
        Shape::Exact(Argument {
            input: None,
            line: Line {
                slope: Rational::new(),
                offset,
            },
        })
    }

    fn as_constant(&self) -> Option<Rational> {
        if let Shape::Exact(x) = self {
            (x.line.slope == 0).then(|| x.line.offset.clone())
        } else {
            None
        }
    }

    fn times(self, other: Shape) -> Option<Shape> {
        match self.as_constant() {
            Some(factor) => other.scaled(&factor),
            None => self.scaled(&other.as_constant()?),
        }
    }

    fn scaled(self, by: &Rational) -> Option<Shape> {
        Some(match self {
            Shape::Exact(x) => Shape::Exact(scaled(x, by)),
            Shape::Rounded(..) if *by == 0 => return None,
            Shape::Rounded(x, stages) if is_power_of_two(by) => {
                Shape::Rounded(scaled(x, by), rescaled(stages, by))
            }
            Shape::Rounded(x, stages) => {
                let sign = by.clone().signum();
                let mut stages = rescaled(stages, &sign);
                stages.push(Stage::Scale(by.clone().abs()));
                Shape::Rounded(scaled(x, &sign), stages)
            }
            Shape::Cut(form) if *by < 0 => {
                let whole = Line {
                    slope: -form.whole.slope,
                    offset: -form.whole.offset,
                };
                let mirrored = Linear {
                    x: scaled(form.x, Rational::NEG_ONE),
                    stages: rescaled(form.stages, Rational::NEG_ONE),
                    cut: form.cut.mirrored(),
                    whole,
                };
                Shape::Cut(mirrored).scaled(&-by.clone())?
            }
            Shape::Cut(form) if *by == 1 => Shape::Cut(form),
            Shape::Cut(form) => Shape::Scaled(form, by.clone()),
            Shape::Scaled(form, factor) => Shape::Cut(form).scaled(&(factor * by))?,
        })
    }

    fn plus(self, other: Shape) -> Option<Shape> {
        match (self, other) {
            (Shape::Exact(a), Shape::Exact(b)) => {
                let input = match (a.line.slope == 0, b.line.slope == 0) {
                    (true, _) => b.input,
                    (_, true) => a.input,
                    _ => (a.input == b.input).then_some(a.input)?,
                };
                Some(Shape::Exact(Argument {
                    input,
                    line: Line {
                        slope: a.line.slope + b.line.slope,
                        offset: a.line.offset + b.line.offset,
                    },
                }))
            }
            (Shape::Rounded(x, mut stages), Shape::Exact(added))
            | (Shape::Exact(added), Shape::Rounded(x, mut stages)) => {
                let runs_along =
                    added.input == x.input && added.line.slope.cmp0() == x.line.slope.cmp0();
                let is_monotone = added.line.slope == 0 || runs_along;
                stages.push(Stage::Add(added.line));
                is_monotone.then_some(Shape::Rounded(x, stages))
            }
            (Shape::Cut(mut form), Shape::Exact(line))
            | (Shape::Exact(line), Shape::Cut(mut form)) => {
                let line = as_whole_line(&line)?;
                form.whole = Line {
                    slope: form.whole.slope + line.slope,
                    offset: form.whole.offset + line.offset,
                };
                Some(Shape::Cut(form))
            }
            _ => None,
        }
    }

    fn cut(self, cut: Cut) -> Option<Shape> {
        let whole = Line::default();
        Some(match self {
            Shape::Exact(x) if as_whole_line(&x).is_some() => Shape::Exact(x),
            Shape::Exact(x) => Shape::Cut(Linear {
                x,
                stages: Vec::new(),
                cut,
                whole,
            }),
            Shape::Rounded(x, stages) => Shape::Cut(Linear {
                x,
                stages,
                cut,
                whole,
            }),
            Shape::Cut(form) => Shape::Cut(form),
            // ⌊⌊x⌋/n⌋ = ⌊x/n⌋, where nothing is rounded.
            Shape::Scaled(form, factor) => {
                let is_floor = matches!(
                    form.cut,
                    Cut::Floor | Cut::Ceil | Cut::HalfUp | Cut::HalfDown
                );
                if !(is_floor
                    && form.stages.is_empty()
                    && form.x.input.is_none()
                    && cut == Cut::Floor
                    && *factor.numer() == 1)
                {
                    return None;
                }
                let line = Staircase::new(
                    &(form.x.line.slope + form.whole.slope),
                    &(form.x.line.offset + form.whole.offset),
                    form.cut,
                );
                Shape::Exact(scaled(
                    Argument {
                        input: None,
                        line: Line {
                            slope: line.slope(),
                            offset: line.offset(),
                        },
                    },
                    &factor,
                ))
                .cut(cut)?
            }
        })
    }

    fn fitted(self, node: &Node, fit: &Fit) -> Option<Shape> {
        let format = match (fit, node.repr) {
            (Fit::Shifted(by), _) => return self.plus(Shape::constant(by.into())),
            (Fit::Rounded(format), Repr::Real(_)) => *format,
            _ => return Some(self),
        };
        let precision = format.precision;
        match self {
            Shape::Rounded(x, stages) if !stays_normal(&x, &stages, format) => None,
            Shape::Rounded(x, mut stages) => {
                // What was only scaled by a power of two since it was rounded is held exactly.
                if !matches!(stages.last(), Some(Stage::Round(grid)) if grid.digits <= precision) {
                    stages.push(Stage::Round(Grid::binary(precision)));
                }
                Some(Shape::Rounded(x, stages))
            }
            Shape::Exact(x) if !stays_normal(&x, &[], format) => None,
            Shape::Exact(x) => Some(
                match as_whole_line(&x).filter(|line| node.op == Op::Convert && line.slope != 0) {
                    Some(line) => {
                        let sign = line.slope.clone().signum();
                        let line = Line {
                            slope: line.slope * &sign,
                            offset: line.offset * &sign,
                        };
                        Shape::Exact(Argument {
                            input: Some(RoundedInput {
                                line,
                                grid: Grid::binary(precision),
                            }),
                            line: Line {
                                slope: sign.into(),
                                offset: 0.into(),
                            },
                        })
                    }
                    None if x.line.offset == 0
                        && is_power_of_two(&x.line.slope)
                        && x.input
                            .as_ref()
                            .is_some_and(|input| input.grid.digits <= precision) =>
                    {
                        Shape::Exact(x)
                    }
                    None => Shape::Rounded(x, vec![Stage::Round(Grid::binary(precision))]),
                },
            ),
            Shape::Cut(_) | Shape::Scaled(..) => None,
        }
    }

    fn into_linear(self) -> Option<Linear> {
        match self {
            Shape::Exact(x) => Some(Linear {
                x,
                stages: Vec::new(),
                cut: Cut::Floor,
                whole: Line::default(),
            }),
            Shape::Cut(form) => Some(form),
            Shape::Rounded(..) | Shape::Scaled(..) => None,
        }
    }
}
