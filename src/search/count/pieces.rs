//! Cuts a range into the pieces of a linear form, and estimates the time that counting them takes.
//!
//! Above 2^p the input rounds to a multiple of some spacing, and the k that round to one value are a run. Each later
//! rounding cuts a piece where its operand changes its binade.

use super::{
    piece::{Piece, Pieces},
    plan::{self, Nanoseconds},
    snap::{self, Edge, Snap},
};
use crate::exact::{floor, line::Line, range::Range, staircase::Staircase, target::Target};
use crate::model::linear::{Linear, RoundedInput};
use itertools::Itertools;
use rug::{Integer, Rational, ops::DivRounding};

/// The spacing of the rounded input where it is widest on the range.
fn spacing(input: &RoundedInput, range: &Range) -> Integer {
    let [first, last] = [&range.from, &range.to].map(|k| input.line.at(k).abs());
    let largest = first.max(last);
    floor(&input.grid.ulp(&(largest - 1_u32).into())).max(1.into())
}

/// The exact line, less the whole line that the form adds after its last rounding, and without ties to even.
pub fn due(form: &Linear, truth: &Staircase) -> Staircase {
    Staircase {
        rise: &truth.rise - form.whole.slope.clone() * &truth.scale,
        start: &truth.start - form.whole.offset.clone() * &truth.scale,
        scale: truth.scale.clone(),
        to_even: false,
    }
}

/// About how long one binade of the range takes to count: the mean of the binades at its two ends.
pub fn binade_time(form: &Linear, target: &Target, range: &Range) -> Nanoseconds {
    let at = |k: &Integer| {
        // The middle of a binade stands for all of it.
        let k = &((k.clone().signum() * 3_u32) << k.significant_bits() >> 2_u32);
        let single = Range::single(k);
        let (start, parities) = match &form.x.input {
            Some(input) => Runs::new(form, input, &single).sample(k),
            None => (plain(form, &single), 1),
        };
        // Each rounding splits the binade once more, and an added line may split it into residues.
        let runs = (k.clone().abs() / 2_u32 * &start.divisor)
            .div_ceil(&start.stride)
            .max(1.into());
        let step = start.n.slope.clone();
        let mut piece = staged(form, start).next().expect("it holds k");
        let pieces = (piece.n.slope.clone() / step * (form.roundings() + 1)).min(runs.clone());
        piece.len = runs.div_ceil(&pieces);
        let (time, _) = plan::cheapest(&piece, &due(form, &target.staircase(&single)));
        (time + plan::PIECE) * pieces.to_f64() * f64::from(parities)
    };
    (at(&range.from) + at(&range.to)) / 2.0
}

/// How many binades the k from one number to another of the same sign reach into.
pub fn binades(from: &Integer, to: &Integer) -> f64 {
    f64::from(from.significant_bits().abs_diff(to.significant_bits()) + 1)
}

/// About how long the range takes to count.
pub fn time(form: &Linear, target: &Target, range: &Range) -> Nanoseconds {
    // Where nothing is rounded, one piece covers all binades.
    let is_exact = form.stages.is_empty() && form.x.input.is_none();
    let binades = binades(&range.from, &range.to);
    binade_time(form, target, range) * if is_exact { 1.0 } else { binades }
}

/// A range on which the input is exact, as one piece before any stage.
fn plain(form: &Linear, range: &Range) -> Piece {
    let input = form.x.input.as_ref();
    let n = Line {
        slope: input.map_or(1.into(), |input| input.line.slope.clone()),
        offset: form.x.n(&range.from),
    };
    Piece {
        first: range.from.clone(),
        stride: 1.into(),
        divisor: 1.into(),
        len: range.len(),
        width: 1.into(),
        x: form.x.line.along(&n.offset, &n.slope),
        n,
        snaps: Vec::new(),
    }
}

fn staged(form: &Linear, piece: Piece) -> impl Iterator<Item = Piece> {
    let mut pieces: Pieces = Box::new(std::iter::once(piece));
    for stage in &form.stages {
        pieces = Box::new(pieces.flat_map(move |piece| piece.through(stage)));
    }
    pieces.flat_map(|piece| piece.cut(form.cut))
}

/// The pieces of a range.
pub fn of(form: &Linear, range: &Range) -> Vec<Piece> {
    let Some(input @ RoundedInput { line, grid }) = &form.x.input else {
        return staged(form, plain(form, range)).collect();
    };
    // A new part starts where n reaches −2^e, and where it passes 2^e.
    let widest = spacing(input, range);
    let edges = (0..)
        .map(|binade| floor(&grid.radix.power(binade)))
        .take_while(|spacing| *spacing < widest)
        .map(|spacing| spacing * grid.exact_to());
    let starts = edges
        .flat_map(|edge| [-edge.clone(), edge + 1])
        .map(|n| (n - &line.offset).div_ceil(&line.slope));
    let parts = range.split(starts);
    let runs = parts
        .iter()
        .flat_map(|part| Runs::new(form, input, part).pieces(part));
    runs.flat_map(|piece| staged(form, piece)).collect()
}

/// The runs of a range on which the input keeps its spacing.
struct Runs<'a> {
    form: &'a Linear,
    input: &'a Line<Integer>,
    spacing: Integer,
    rounding: Snap,
}

impl<'a> Runs<'a> {
    fn new(form: &'a Linear, input: &'a RoundedInput, range: &Range) -> Runs<'a> {
        let spacing = spacing(input, range);
        let is_negative = input.line.at(&range.from) < 0;
        Runs {
            form,
            input: &input.line,
            rounding: Snap::new((&spacing).into(), input.grid.direction.cut(), is_negative),
            spacing,
        }
    }

    /// `len` runs, from the one that rounds to n on. Ties to even make every other run wider, so they lie a period apart.
    fn from(&self, n: Integer, len: Integer) -> Piece {
        let start_of = |edge: Edge| {
            let edge = snap::inverse(std::slice::from_ref(&self.rounding), edge);
            edge.first(&(&self.input.offset).into(), Rational::ONE)
        };
        let first = start_of(Edge::from((&n).into()));
        let stride = floor(&self.rounding.period());
        Piece {
            width: start_of(Edge::above((&n).into())) - &first,
            first,
            divisor: self.input.slope.clone(),
            len,
            x: self.form.x.line.along(&n, &stride),
            n: Line {
                slope: stride.clone(),
                offset: n,
            },
            stride,
            snaps: Vec::new(),
        }
    }

    /// A piece that starts with the run of k, and how many such pieces share the range.
    fn sample(&self, k: &Integer) -> (Piece, u32) {
        if self.spacing == 1 {
            return (plain(self.form, &Range::single(k)), 1);
        }
        let piece = self.from(self.form.x.n(k), 1.into());
        let parities = 1 + u32::from(piece.stride > self.spacing);
        (piece.in_lowest_terms(), parities)
    }

    /// The pieces of the range, before any stage. Its first run and its last may be cut short, and so stand alone.
    fn pieces(&self, range: &Range) -> Vec<Piece> {
        if self.spacing == 1 {
            return vec![plain(self.form, range)];
        }
        let [least, most] = [&range.from, &range.to].map(|k| self.form.x.n(k));
        let mut pieces = Vec::new();
        for n in [&least, &most].into_iter().dedup() {
            let mut run = self.from(n.clone(), 1.into());
            let end = (run.width + &run.first).min(range.to.clone() * &run.divisor + 1);
            run.first = run.first.max(range.from.clone() * &run.divisor);
            run.width = end - &run.first;
            pieces.push(run);
        }
        let period = floor(&self.rounding.period());
        for parity in 1..=1 + u32::from(period > self.spacing) {
            let n = self.spacing.clone() * parity + &least;
            let len = Integer::from(&most - &n).div_ceil(&period);
            pieces.push(self.from(n, len));
        }
        pieces.into_iter().map(Piece::in_lowest_terms).collect()
    }
}
