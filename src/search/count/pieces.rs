//! Cutting a range into the pieces of a linear form, and what counting them costs.
//!
//! Above 2^p, the input n rounds to a multiple of some v, and R(n) − n depends only on n mod 2v. So each run of
//! residues with one R(n) is a piece. Each rounding after that cuts a piece where its operand changes its binade.

use super::{
    piece::{Piece, Pieces},
    snap::{self, Edge, Snap},
    steps,
    tally::STEPS_PER_STRIP,
};
use crate::exact::{exponent, floor, line::Line, pow2, range::Range, target::Target};
use crate::model::linear::{Linear, RoundedInput, Stage};
use rug::{Integer, Rational, ops::DivRounding};

/// Making a piece takes about as long as so many steps.
const STEPS_PER_PIECE: u64 = 4 * STEPS_PER_STRIP;
/// Past these sizes of k and of a significand, steps leave machine words, and are so many times as slow.
const WORD_K_BITS: u32 = 130;
const WORD_SIGNIFICAND_BITS: u32 = 64;
const BIG_STEP: u32 = 100;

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

/// After how many k the error of the rounded input repeats, where it has this spacing.
fn stride(input: &RoundedInput, spacing: &Integer) -> Integer {
    let period = spacing.clone() << u32::from(*spacing > 1);
    period.clone() / period.gcd(&input.line.slope)
}

/// The largest cost of the pieces that start at the ends of a range, with the stride that each began with.
fn dearest(form: &Linear, range: &Range, cost: impl Fn(Piece, Integer) -> Option<Integer>) -> u64 {
    let at = |k: &Integer| {
        let single = Range::single(k);
        let input = form.x.input.as_ref();
        let stride = input.map_or(1.into(), |input| stride(input, &spacing(input, &single)));
        let piece = staged(form, start(form, &single, &stride, 1.into())).next()?;
        cost(piece, stride)?.to_u64()
    };
    at(&range.from)
        .zip(at(&range.to))
        .map_or(u64::MAX, |(first, last)| first.max(last))
}

/// About how many strips one k of each stride takes in a binade. With one rounding that counts as 1.
pub fn strips_per_piece(form: &Linear, range: &Range) -> u64 {
    if form.roundings() < 2 {
        return 1;
    }
    // The stride has grown by the number of residues that the stages asked for.
    dearest(form, range, |piece, stride| {
        Some(piece.plan().0 * piece.stride / stride)
    })
}

/// At most how many steps a binade takes, or `u64::MAX` if that grows with k.
pub fn steps_per_binade(form: &Linear, target: &Target, range: &Range) -> u64 {
    let input = form.x.input.as_ref();
    let is_wide =
        |stage: &Stage| matches!(stage, Stage::Round(grid) if grid.bits() > WORD_SIGNIFICAND_BITS);
    let is_big =
        range.magnitude().significant_bits() > WORD_K_BITS || form.stages.iter().any(is_wide);
    dearest(form, range, |piece, stride| {
        if stride > 1 && form.whole.slope != 0 {
            return None;
        }
        let runs = input.map_or(1.into(), |input| {
            stride.clone().min(input.line.slope.clone() * 2)
        });
        let pieces = runs * &piece.stride / stride;
        let periods = steps::period(&piece, &form.whole, &target.staircase(range))
            .map(|period| period * &pieces);
        let values = input.map(|input| input.grid.exact_to());
        let steps = periods.into_iter().chain(values).min()?;
        Some(steps * if is_big { BIG_STEP } else { 1 } + pieces * STEPS_PER_PIECE)
    })
}

/// About how many strips a range costs, without making them.
pub fn estimate(form: &Linear, target: &Target, range: &Range) -> u64 {
    let residues = match rounded_binades(form, range) {
        0 => 0,
        binades => pow2(binades.min(60) + 2).min(range.len()).to_u64_wrapping(),
    };
    let size = |k: &Integer| exponent(&form.x.at(k));
    let binades = u64::from(match (size(&range.from), size(&range.to)) {
        (Some(a), Some(b)) => a.abs_diff(b).min(range.len().significant_bits()),
        _ => range.len().significant_bits(),
    });
    let pieces = 2 * residues + binades * form.roundings() as u64 + 1;
    let strips = pieces.saturating_mul(strips_per_piece(form, range));
    let steps = steps_per_binade(form, target, range).saturating_mul(binades + 1);
    strips.min(steps / STEPS_PER_STRIP)
}

/// The `width` values from every `stride`-th k of a range, before any stage.
fn start(form: &Linear, range: &Range, stride: &Integer, width: Integer) -> Piece {
    let line = &form.x.line;
    let n = Line {
        slope: form
            .x
            .input
            .as_ref()
            .map_or(Integer::ONE, |input| &input.line.slope)
            .clone()
            * stride,
        offset: form.x.n(&range.from),
    };
    Piece {
        first: range.from.clone(),
        stride: stride.clone(),
        len: range.len().div_ceil(stride),
        width,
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
        return staged(form, start(form, range, Integer::ONE, 1.into())).collect();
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
    let runs = parts.iter().flat_map(|part| runs(form, input, part));
    runs.flat_map(|piece| staged(form, piece)).collect()
}

/// The pieces of a range on which the input keeps its spacing, before any stage.
fn runs(form: &Linear, input: &RoundedInput, range: &Range) -> Vec<Piece> {
    let spacing = spacing(input, range);
    let stride = stride(input, &spacing);
    let rounding = [Snap {
        cut: input
            .grid
            .direction
            .cut()
            .on_side(input.line.at(&range.from) < 0),
        unit: spacing.into(),
        after: Rational::new(),
    }];
    // The first k after this one whose input rounds to more.
    let next = |k: &Integer| {
        let edge = snap::inverse(&rounding, Edge::above(form.x.n(k).into()));
        edge.first(&(&input.line.offset).into(), &(&input.line.slope).into())
    };
    if stride == 1 {
        return vec![start(form, range, &stride, 1.into())];
    }
    // Whole strides start at the end of the first run, so that they cut no run in two.
    let first = next(&range.from).min(range.to.clone() + 1);
    let strides = (range.to.clone() + 1 - &first) / &stride;
    let mut pieces = Vec::new();
    for part in range.split([strides * &stride + &first, first]) {
        let end = (part.from.clone() + &stride).min(part.to.clone() + 1);
        let mut rest = Some(part);
        while let Some(range) = rest.filter(|range| range.from < end) {
            let last = next(&range.from).min(end.clone()) - 1;
            pieces.push(start(
                form,
                &range,
                &stride,
                Integer::from(&last - &range.from) + 1,
            ));
            rest = range.after(&last);
        }
    }
    pieces
}
