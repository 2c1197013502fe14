//! Counts a piece with two roundings, as the lattice points of polytopes in three dimensions.
//!
//! That a chain of snaps takes x to its value v + i·period is a pair of inequalities in x and a new whole variable i.
//! Two chains, one after the other, give the variables (t, i, j). Where the input is rounded, they are (t, k, j) and the
//! first pair says that k lies in the run of t. Each k has exactly one point, in the polytope of the values v that it
//! goes through. A last pair says that the computed value is the exact one, so the points outside it are the failures.

use super::{
    Poll,
    piece::Piece,
    plan::Nanoseconds,
    snap::{self, Level, Snap},
};
use crate::error::Result;
use crate::exact::{
    floor,
    polytope::{self, Slab, Vector},
    range::Range,
    staircase::Staircase,
};
use crate::search::failure::Count;
use rug::{Integer, Rational};

/// So many polytopes share the splitting of their cones, and between such batches the work can be cancelled.
const BATCH: usize = 64;

pub struct Solids<'a> {
    piece: &'a Piece,
    /// The first chain is empty if the runs take its place.
    chains: (&'a [Snap], &'a [Snap]),
    /// The exact value, as a line in t for single k, and otherwise in k.
    truth: Staircase,
    normals: [Vector; 4],
}

impl<'a> Solids<'a> {
    /// Sets up the polytopes of a piece, which must hold some k.
    pub fn new(piece: &'a Piece, truth: &Staircase) -> Solids<'a> {
        let chains = Solids::chains(piece);
        let period = snap::period(chains.1);
        let zero = Integer::new;
        let (truth, [first, second, along]) = if piece.is_single() {
            let ts = Range {
                from: zero(),
                to: piece.len.clone() - 1,
            };
            let truth = truth.along(&piece.first, &piece.stride).shortened(&ts);
            let (a, b) = (piece.x.slope.clone() / snap::period(chains.0)).into_numer_denom();
            let (c, d) = (snap::period(chains.0) / &period).into_numer_denom();
            let along = [-truth.rise.clone(), zero(), zero()];
            (truth, [[a, -b, zero()], [zero(), c, -d], along])
        } else {
            let truth = truth.shortened(&piece.extent().expect("it holds some k"));
            let in_run = [-piece.stride.clone(), piece.divisor.clone(), zero()];
            let (c, d) = (piece.x.slope.clone() / &period).into_numer_denom();
            let along = [zero(), -truth.rise.clone(), zero()];
            (truth, [in_run, [c, zero(), -d], along])
        };
        let [by_t, by_k, _] = along;
        let error = [by_t, by_k, floor(&period) * &truth.scale];
        let normals = [[1.into(), zero(), zero()], first, second, error];
        Solids {
            piece,
            chains,
            truth,
            normals,
        }
    }

    /// The split of the snaps into two chains that makes the fewest polytopes.
    fn chains(piece: &Piece) -> (&[Snap], &[Snap]) {
        let places = (1..piece.snaps.len()).filter(|_| piece.is_single());
        let splits = places.map(|place| piece.snaps.split_at(place));
        splits
            .min_by_key(|chains| polytopes(*chains))
            .unwrap_or((&[], &piece.snaps))
    }

    /// How many polytopes the piece makes.
    pub fn number(piece: &Piece) -> Integer {
        polytopes(Solids::chains(piece))
    }

    pub fn time(&self) -> Nanoseconds {
        // A count beyond 2^128 needs more primes, and the time grows with their number.
        let slowdown = (f64::from(self.piece.first.significant_bits()) / 128.0).max(1.0);
        polytope::nanoseconds(&self.normals, polytopes(self.chains).to_f64()) * slowdown
    }

    pub fn count(&self, poll: Poll) -> Result<Count> {
        let Piece {
            first,
            width,
            len,
            x,
            ..
        } = self.piece;
        // The first slab after that of t, with the offset of the line that goes into the second chain.
        let starts: Vec<(Slab, Rational)> = if self.chains.0.is_empty() {
            let run = Slab {
                low: first.clone() - 1,
                high: first.clone() + width - 1,
            };
            vec![(run, x.offset.clone())]
        } else {
            let unit = snap::period(self.chains.0) / -self.normals[1][1].clone();
            let start = |level: Level| (slab(&level, &x.offset, &unit), level.value);
            snap::levels(self.chains.0).map(start).collect()
        };
        let unit = &(snap::period(self.chains.1) / -self.normals[2][2].clone());
        let mut polytopes = starts.iter().flat_map(|(start, offset)| {
            snap::levels(self.chains.1).map(move |level| {
                let high = &self.truth.start - floor(&level.value) * &self.truth.scale;
                let is_right = Slab {
                    low: high.clone() - &self.truth.scale,
                    high,
                };
                let ts = Slab {
                    low: (-1).into(),
                    high: len.clone() - 1,
                };
                [ts, start.clone(), slab(&level, offset, unit), is_right]
            })
        });
        let bits = Integer::from(len * width).significant_bits();
        let mut count = Count::default();
        loop {
            poll()?;
            let batch: Vec<[Slab; 4]> = polytopes.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                return Ok(count);
            }
            let [low, high] = polytope::count_outside(&self.normals, &batch, bits);
            count.too_low += low;
            count.too_high += high;
        }
    }
}

fn polytopes((first, second): (&[Snap], &[Snap])) -> Integer {
    snap::values_per_period(first) * snap::values_per_period(second)
}

/// The whole y for which offset + y·unit lies in the level.
fn slab(level: &Level, offset: &Rational, unit: &Rational) -> Slab {
    let [low, high] = [&level.from, &level.to].map(|edge| edge.first(offset, unit) - 1);
    Slab { low, high }
}
