//! Counting the failures of one piece.
//!
//! Adding their period to x adds it to the value of the snaps. So for each value v that they give in
//! one period, the pairs of t and computed value v + i·period are the lattice points of a strip. A value
//! is too high when it is above the truth's line, and too low unless it is above that line less 1.

use super::{
    lattice::Strip,
    piece::Piece,
    snap::{self, Edge},
    steps,
};
use crate::exact::{floor, line::Line, staircase::Staircase, target::Target};
use crate::search::failure::Count;
use rug::{Integer, Rational};

/// A strip takes about as long as so many [`steps`].
pub const STEPS_PER_STRIP: u64 = 1000;

/// How many of the piece's values, with the `whole` line in k added, are too high and too low.
pub fn count(piece: &Piece, whole: &Line<Integer>, target: &Target) -> Count {
    let truth = target.staircase(&piece.extent());
    let is_cheaper = |needed: &u64| *needed <= piece.plan().0 * &piece.width * STEPS_PER_STRIP;
    if let Some(needed) = steps::needed(piece, whole, &truth).filter(is_cheaper) {
        return steps::count(piece, whole, &truth, needed);
    }
    let mut total = Count::default();
    for column in piece.columns() {
        total.absorb(&by_floor_sums(&column, whole, &truth));
    }
    total
}

/// For a piece of width 1.
fn by_floor_sums(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Count {
    let mut count = against(piece, whole, truth);
    if let Some(ties) = odd_ties(piece, truth) {
        let lowered = Staircase {
            start: truth.start.clone() - 1,
            ..truth.clone()
        };
        let counted = against(&ties, whole, truth);
        let due = against(&ties, whole, &lowered);
        count.too_high += due.too_high - counted.too_high;
        count.too_low += due.too_low - counted.too_low;
    }
    count
}

/// The part of it where a truth with ties to even is 1 below its line's floor.
fn odd_ties(piece: &Piece, truth: &Staircase) -> Option<Piece> {
    if !truth.to_even {
        return None;
    }
    let (t, period) = truth.odd_ties(&piece.first, &piece.stride)?;
    (t < piece.len).then(|| piece.part(&t, &period))
}

/// The count against the plain floor of a line.
fn against(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Count {
    let (strips, peels) = piece.plan();
    if let Some(len) = piece.len.to_u64().filter(|len| *len <= strips) {
        let plain = Staircase {
            to_even: false,
            ..truth.clone()
        };
        return steps::count(piece, whole, &plain, len);
    }
    if !peels {
        return in_strips(piece, whole, truth);
    }
    let mut total = Count::default();
    for part in piece.clone().peeled() {
        total.absorb(&against(&part, whole, truth));
    }
    total
}

fn in_strips(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Count {
    // Everything is counted in units of 1/scale, which make x and the truth whole. The period is whole too.
    let scale = truth
        .scale
        .clone()
        .lcm(piece.x.offset.denom())
        .lcm(piece.x.slope.denom());
    let unit = Rational::from((1, &scale));
    let in_units = |x: &Rational| floor(&(x.clone() * &scale));
    let x = in_units(&piece.x.offset);
    let slope = in_units(&piece.x.slope);
    let period = in_units(&snap::period(&piece.snaps));
    let first_past = |edge: Edge| snap::inverse(&piece.snaps, edge).first(Rational::ZERO, &unit);
    // The truth, less the whole line that the model adds after its cut.
    let finer = Integer::from(&scale / &truth.scale);
    let rise = (truth.rise.clone() * &finer - whole.slope.clone() * &scale) * &piece.stride;
    let start = truth.numerator(&piece.first) * finer - whole.at(&piece.first) * &scale;

    let mut count = Count {
        too_low: piece.len.clone(),
        ..Count::default()
    };
    let mut from = first_past(Edge::from(snap::value(&piece.snaps, &piece.x.offset)));
    let end = from.clone() + &period;
    while from < end {
        let value = snap::value(&piece.snaps, &(unit.clone() * &from));
        let line = &start - in_units(&value);
        let to = first_past(Edge::above(value));
        // The points (t, i) with from ≤ x − i·period < to.
        let strip = Strip {
            columns: piece.len.clone(),
            slope: slope.clone(),
            denominator: period.clone(),
            lower: (&x - &to).into(),
            upper: (&x - &from).into(),
        };
        count.too_high += strip.above(&rise, &line);
        count.too_low -= strip.above(&rise, &(line - &scale));
        from = to;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::linear::Behaviour;
    use crate::search::count::pieces;
    use crate::{Formula, Model, Platform, Range};

    #[test]
    fn steps_and_floor_sums_agree_with_the_definition() {
        let mut rng = fastrand::Rng::with_seed(15);
        let mut widest = Integer::new();
        for (line, slope) in [
            ("mpfr:5", "phi"),
            ("mpfr:7:up", "0.7"),
            ("mpfr:4:zero", "1/50"),
            ("digits:2", "2.5"),
            ("f32", "pi"),
            ("(float)(3*k+1)*-0.4f*-2", "2.4"),
            ("k/7.0f*21", "3"),
            ("rint(k/6.0*3)", "1/2"),
            ("2*k-(long long)(k/10.0f*5)", "1.5"),
        ] {
            for rounding in ["floor", "ceil", "round", "roundeven"] {
                let target: Target = format!("{rounding}(k*{slope})").parse().unwrap();
                let model =
                    Model::for_target(line, &target, Platform::X86_64).unwrap_or_else(|_| {
                        Formula::parse(line, Platform::X86_64)
                            .unwrap()
                            .model_for(line, &target)
                    });
                let bits = if line.contains(':') {
                    rng.u32(9..13)
                } else {
                    rng.u32(22..30)
                };
                let from =
                    ((1_i64 << bits) - rng.i64(..).rem_euclid(500)) * [1, -1][rng.usize(..2)];
                let range = Range::new(from, from + 400).unwrap();
                let Behaviour::Linear(form) = model.arithmetic.behaviour(&range) else {
                    panic!("{line} has no form on {range}");
                };
                let mut totals = [Count::default(), Count::default(), Count::default()];
                for piece in pieces::of(&form, &range) {
                    let truth = target.staircase(&piece.extent());
                    widest = widest.max(piece.width.clone());
                    totals[0].absorb(&count(&piece, &form.whole, &target));
                    for column in piece.columns() {
                        totals[1].absorb(&by_floor_sums(&column, &form.whole, &truth));
                    }
                }
                for k in range.values() {
                    let error = model.compute(&k).unwrap().unwrap() - target.at(&k);
                    totals[2].too_high += u32::from(error > 0);
                    totals[2].too_low += u32::from(error < 0);
                }
                assert!(
                    totals[0] == totals[2] && totals[1] == totals[2],
                    "{model:?} on {range}: {totals:?}"
                );
            }
        }
        assert!(widest > 100);
    }
}
