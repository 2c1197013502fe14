//! Finds a formula's linear form on a block of k, if it has one, so that its failures can be counted.
//!
//! The analysis says which operations round, wrap or keep one sign on the block. A value is followed
//! from a line, through roundings, constant factors and added lines, to a cut.

use super::analysis::{Fit, Unbounded, follow};
use crate::exact::{exponent, line::Line, range::Range, rounding::Cut, staircase::Staircase};
use crate::formula::program::{Node, Op, Program, algebra::Exact, is_power_of_two};
use crate::model::{
    format::Format,
    grid::Grid,
    linear::{Argument, Behaviour, Linear, RoundedInput, Stage},
};
use rug::{Integer, Rational};

/// A value on its way to a linear form.
#[derive(Clone, Debug)]
enum Shape {
    /// What the stages of a form give, before any cut. Without stages, that is its argument.
    Uncut(Linear),
    /// A form times a number that is not negative. If that is a fraction, a floor may be taken next.
    Cut(Linear, Rational),
}

pub fn behaviour(program: &Program, range: &Range) -> Behaviour {
    match follow(program, range, Shape::fitted) {
        Ok(Shape::Uncut(form)) if form.stages.is_empty() => Behaviour::Linear(Box::new(form)),
        Ok(Shape::Cut(form, factor)) if factor == 1 => Behaviour::Linear(Box::new(form)),
        Err(Unbounded::Undefined) => Behaviour::Undefined,
        _ => Behaviour::Unknown,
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

/// The form with each of its lines multiplied by a number. If that is ± a power of two, the value
/// before the cut is multiplied by it too, since rounding to nearest commutes with that.
fn rescaled(mut form: Linear, by: &Rational) -> Linear {
    let added = form.stages.iter_mut().filter_map(|stage| match stage {
        Stage::Add(line) => Some(line),
        _ => None,
    });
    for line in added.chain([&mut form.x.line]) {
        line.slope *= by;
        line.offset *= by;
    }
    form
}

/// Whether all its values but zero are normal numbers of the format, as multiples of a large enough unit.
fn stays_normal(Linear { x, stages, .. }: &Linear, format: Format) -> bool {
    let of_line = |line: &Line<Rational>| {
        let denominator = line.slope.denom().clone().lcm(line.offset.denom());
        denominator.significant_bits()
    };
    let of_stage = |stage: &Stage| match stage {
        Stage::Round(grid) => grid.digits,
        Stage::Scale(factor) => factor.denom().significant_bits(),
        Stage::Add(line) => of_line(line),
    };
    // A last rounding leaves the least size as it is.
    let stages = match &stages[..] {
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
    fn scaled(self, by: &Rational) -> Option<Shape> {
        Some(match self {
            Shape::Uncut(form) if form.stages.is_empty() || is_power_of_two(by) => {
                Shape::Uncut(rescaled(form, by))
            }
            Shape::Uncut(_) if *by == 0 => return None,
            Shape::Uncut(form) => {
                let mut form = rescaled(form, &by.clone().signum());
                form.stages.push(Stage::Scale(by.clone().abs()));
                Shape::Uncut(form)
            }
            Shape::Cut(form, factor) if *by < 0 => {
                let mut form = rescaled(form, Rational::NEG_ONE);
                form.cut = form.cut.mirrored();
                form.whole.slope *= -1;
                form.whole.offset *= -1;
                Shape::Cut(form, -factor * by)
            }
            Shape::Cut(form, factor) => Shape::Cut(form, factor * by),
        })
    }

    /// The value that a node holds, if this is its exact result.
    fn fitted(self, node: &Node, fit: &Fit) -> Option<Shape> {
        let (mut form, grid) = match (fit, self) {
            (Fit::Unchanged, shape) => return Some(shape),
            (Fit::Shifted(by), shape) => return shape.plus(Shape::number(by.into())?),
            (Fit::Rounded(format), Shape::Uncut(form)) if stays_normal(&form, *format) => {
                (form, Grid::binary(format.precision))
            }
            (Fit::Rounded(_), _) => return None,
        };
        let Argument { input, line } = &form.x;
        let converts_line = node.op == Op::Convert && form.stages.is_empty() && line.slope != 0;
        // What was only scaled by a power of two since it was rounded is held exactly.
        let last_grid = match (form.stages.last(), input) {
            (Some(Stage::Round(last)), _) => Some(last),
            (None, Some(input)) if line.offset == 0 && is_power_of_two(&line.slope) => {
                Some(&input.grid)
            }
            _ => None,
        };
        if let Some(mut line) = as_whole_line(&form.x).filter(|_| converts_line) {
            // The rounded input must rise with k, so its sign goes outside.
            let sign = line.slope.clone().signum();
            line.slope *= &sign;
            line.offset *= &sign;
            form.x.input = Some(RoundedInput { line, grid });
            form.x.line = Line::k();
            form.x.line.slope *= sign;
        } else if last_grid.is_none_or(|last| last.digits > grid.digits) {
            form.stages.push(Stage::Round(grid));
        }
        Some(Shape::Uncut(form))
    }
}

impl Exact for Shape {
    fn line(line: Line<Rational>) -> Option<Shape> {
        Some(Shape::Uncut(Linear {
            x: Argument { input: None, line },
            stages: Vec::new(),
            cut: Cut::Floor,
            whole: Line::default(),
        }))
    }

    fn as_number(&self) -> Option<Rational> {
        let Shape::Uncut(Linear { x, stages, .. }) = self else {
            return None;
        };
        (stages.is_empty() && x.line.slope == 0).then(|| x.line.offset.clone())
    }

    fn times(self, other: Shape) -> Option<Shape> {
        match self.as_number() {
            Some(factor) => other.scaled(&factor),
            None => self.scaled(&other.as_number()?),
        }
    }

    /// One of the two must be a line, with neither stages nor a cut.
    fn plus(self, other: Shape) -> Option<Shape> {
        let (shape, added) = match (self, other) {
            (shape, Shape::Uncut(added)) if added.stages.is_empty() => (shape, added.x),
            (Shape::Uncut(added), shape) if added.stages.is_empty() => (shape, added.x),
            _ => return None,
        };
        let is_level = added.line.slope == 0;
        match shape {
            Shape::Uncut(mut form) if form.stages.is_empty() => {
                if form.x.line.slope == 0 {
                    form.x.input = added.input;
                } else if !is_level && added.input != form.x.input {
                    return None;
                }
                form.x.line.slope += added.line.slope;
                form.x.line.offset += added.line.offset;
                Some(Shape::Uncut(form))
            }
            Shape::Uncut(mut form) => {
                let runs_along = added.input == form.x.input
                    && added.line.slope.cmp0() == form.x.line.slope.cmp0();
                form.stages.push(Stage::Add(added.line));
                (is_level || runs_along).then_some(Shape::Uncut(form))
            }
            Shape::Cut(mut form, factor) => {
                let line = as_whole_line(&added).filter(|_| factor == 1)?;
                form.whole.slope += line.slope;
                form.whole.offset += line.offset;
                Some(Shape::Cut(form, factor))
            }
        }
    }

    fn cut(self, cut: Cut) -> Option<Shape> {
        match self {
            Shape::Uncut(ref form)
                if form.stages.is_empty() && as_whole_line(&form.x).is_some() =>
            {
                Some(self)
            }
            Shape::Uncut(form) => Some(Shape::Cut(Linear { cut, ..form }, 1.into())),
            Shape::Cut(_, ref factor) if *factor == 1 => Some(self),
            // ⌊⌊x⌋/n⌋ = ⌊x/n⌋, where nothing is rounded.
            Shape::Cut(form, factor) => {
                let is_floor = !form.cut.looks_at_sign() && form.cut != Cut::HalfEven;
                let is_unrounded = form.stages.is_empty() && form.x.input.is_none();
                if !(is_floor && is_unrounded && cut == Cut::Floor && *factor.numer() == 1) {
                    return None;
                }
                let slope = form.x.line.slope + form.whole.slope;
                let offset = form.x.line.offset + form.whole.offset;
                let floor = Linear::of(&Staircase::new(&slope, &offset, form.cut));
                Shape::Uncut(rescaled(floor, &factor)).cut(cut)
            }
        }
    }
}
