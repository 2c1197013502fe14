//! Cutting a range into the pieces of a linear form, and what counting them costs.
//!
//! Above 2^p, the input n rounds to a multiple of some v, and R(n) − n depends only on n mod 2v, so each
//! residue is a piece of its own. Each rounding after that cuts a piece where its operand changes its binade.

use super::piece::{Piece, Pieces};
use crate::exact::{exponent, floor, line::Line, pow2, range::Range};
use crate::model::linear::{Linear, RoundedInput};
use rug::{Integer, ops::DivRounding};

/// The spacing of the rounded input where it is widest on the range.
fn spacing(input: &RoundedInput, range: &Range) -> Integer {
    let largest = input
        .line
        .at(&range.from)
        .abs()
        .max(input.line.at(&range.to).abs());
    floor(&input.grid.ulp(&(largest - 1_u32).into())).max(1.into())
}

/// How many bits the rounded input loses on the range: in binary, how many binades it reaches above 2^p.
pub fn rounded_binades(form: &Linear, range: &Range) -> u32 {
    form.x
        .input
        .as_ref()
        .map_or(0, |input| spacing(input, range).significant_bits() - 1)
}

/// About how many strips a piece takes, judged at the ends of the range. With one rounding that counts as 1.
pub fn strips_per_piece(form: &Linear, range: &Range) -> u64 {
    if form.roundings() < 2 {
        return 1;
    }
    let at = |k: &Integer| {
        let n = Line {
            slope: form
                .x
                .input
                .as_ref()
                .map_or(1.into(), |input| input.line.slope.clone()),
            offset: form.x.n(k),
        };
        let piece = staged(form, start(form, &Range::single(k), Integer::ONE, n)).next()?;
        // Its stride is the number of residues that the stages asked for.
        (piece.plan().0 * piece.stride).to_u64()
    };
    let [first, last] = [&range.from, &range.to].map(|k| at(k).unwrap_or(u64::MAX));
    first.max(last)
}

/// About how many strips a range has, without making them.
pub fn estimate(form: &Linear, range: &Range) -> u64 {
    let residues = match rounded_binades(form, range) {
        0 => 0,
        binades => pow2(binades.min(60) + 2).min(range.len()).to_u64_wrapping(),
    };
    let size = |k: &Integer| exponent(&form.x.at(k));
    let binades = match (size(&range.from), size(&range.to)) {
        (Some(a), Some(b)) => a.abs_diff(b).min(range.len().significant_bits()),
        _ => range.len().significant_bits(),
    };
    let pieces = 2 * residues + u64::from(binades) * form.roundings() as u64 + 1;
    pieces.saturating_mul(strips_per_piece(form, range))
}

/// Every `stride`-th k of a range, before any stage.
fn start(form: &Linear, range: &Range, stride: &Integer, n: Line<Integer>) -> Piece {
    let line = &form.x.line;
    Piece {
        first: range.from.clone(),
        stride: stride.clone(),
        len: range.len().div_ceil(stride),
        x: Line {
            slope: line.slope.clone() * &n.slope,
            offset: line.slope.clone() * &n.offset + &line.offset,
        },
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
        let n = Line {
            slope: 1.into(),
            offset: range.from.clone(),
        };
        return staged(form, start(form, range, Integer::ONE, n)).collect();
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
    let mut pieces = Vec::new();
    for part in range.split(starts) {
        let period = match spacing(input, &part) {
            one if one == 1 => one,
            spacing => spacing * 2,
        };
        let stride = period.clone() / period.gcd(&line.slope);
        let end = part.from.clone() + &stride;
        let mut rest = Some(part);
        while let Some(range) = rest.filter(|range| range.from < end) {
            let n = Line {
                slope: Integer::from(&stride * &line.slope),
                offset: form.x.n(&range.from),
            };
            pieces.extend(staged(form, start(form, &range, &stride, n)));
            rest = range.after(&range.from);
        }
    }
    pieces
}
