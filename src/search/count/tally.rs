//! Counting the failures of one piece.
//!
//! Adding their period to x adds it to the value of the snaps. So for each value v that they give in
//! one period, the pairs of t and computed value v + i·period are the lattice points of a strip. A value
//! is too high when it is above the truth's line, and too low unless it is above that line less 1.

use super::{
    lattice::Strip,
    piece::Piece,
    snap::{self, Edge},
};
use crate::exact::{floor, line::Line, range::Range, staircase::Staircase, target::Target};
use crate::search::failure::Count;
use rug::{Integer, Rational};

/// How many of the piece's values, with the `whole` line in k added, are too high and too low.
pub fn count(piece: &Piece, whole: &Line<Integer>, target: &Target) -> Count {
    let last = Integer::from(&piece.len - 1) * &piece.stride + &piece.first;
    let truth = target.staircase(&Range {
        from: piece.first.clone(),
        to: last,
    });
    let mut count = against(piece, whole, &truth);
    if let Some(ties) = odd_ties(piece, &truth) {
        let lowered = Staircase {
            start: truth.start.clone() - 1,
            ..truth.clone()
        };
        let counted = against(&ties, whole, &truth);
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
    if piece.len <= strips {
        return one_by_one(piece, whole, truth);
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

fn one_by_one(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Count {
    let mut count = Count::default();
    for single in piece.clone().residues(piece.len.clone()) {
        let computed = snap::value(&single.snaps, &single.x.offset) + whole.at(&single.first);
        let exact = floor(&Rational::from((
            truth.numerator(&single.first),
            &truth.scale,
        )));
        count.too_high += u32::from(computed > exact);
        count.too_low += u32::from(computed < exact);
    }
    count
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
