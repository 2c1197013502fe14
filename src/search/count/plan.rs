//! Chooses the quickest way to count a piece.
//!
//! Times are estimates for one core of an ordinary machine. They come from the sizes of the numbers and never from a
//! clock, so a count is made in the same way, or refused, on every machine.

use super::{piece::Piece, snap, solids::Solids, steps};
use crate::exact::{polytope, staircase::Staircase};
use rug::Integer;

pub type Nanoseconds = f64;

/// The time to make a piece and to set out on it.
pub const PIECE: Nanoseconds = 10e3;
const STRIP: Nanoseconds = 10e3;
const LEAST_POLYTOPE: Nanoseconds = 50e3;
const STEP: Nanoseconds = 6.0;
/// Past these sizes of k and of a significand, steps leave machine words and take this long.
const WORD_K_BITS: u32 = 130;
const WORD_SIGNIFICAND_BITS: u32 = 66;
const BIG_STEP: Nanoseconds = 600.0;

pub enum Way {
    /// Floor sums, for single k and a chain of snaps that has few values in a period.
    Strips,
    /// Barvinok's method, which takes one rounding more.
    Solids,
    /// Trying so many runs one by one.
    Steps(u64),
    /// Splitting the piece by [`Piece::columns`].
    Columns,
    /// Splitting it by [`Piece::peeled`].
    Peeled,
    /// Splitting it into residues whose divisor is 1.
    Undivided,
}

/// How many times as long a floor sum takes for k of so many bits as for k in machine words.
pub fn slowdown(k_bits: u32) -> f64 {
    let size = f64::from(k_bits / 128 + 1);
    (size * size + 3.0) / 4.0
}

/// The quickest way to count a piece, with its time.
pub fn cheapest(piece: &Piece, truth: &Staircase) -> (Nanoseconds, Way) {
    let fallback = if piece.is_single() {
        Way::Strips
    } else {
        Way::Columns
    };
    let mut best = (f64::INFINITY, fallback);
    // A way is priced only if the least that it could take is less than the best so far.
    let mut offer = |way: Way, least: Nanoseconds, price: &dyn Fn() -> Nanoseconds| {
        if least < best.0 {
            let time = price().max(least);
            if time < best.0 {
                best = (time, way);
            }
        }
    };
    let k_bits = piece.first.significant_bits();
    if piece.is_single() {
        let strips = snap::values_per_period(&piece.snaps).to_f64();
        offer(Way::Strips, strips * STRIP * slowdown(k_bits), &|| 0.0);
    }
    if let Some(runs) = steps::needed(piece, truth) {
        let index = |snap: &snap::Snap| (piece.x.offset.clone() / &snap.unit).abs().to_f64();
        let is_big = k_bits > WORD_K_BITS
            || index(&piece.snaps[0]) > 2_f64.powi(WORD_SIGNIFICAND_BITS as i32);
        let step = if is_big { BIG_STEP } else { STEP };
        offer(Way::Steps(runs), STRIP + runs as f64 * step, &|| 0.0);
    }
    let has_three_variables = piece.snaps.len() > 1 || !piece.is_single();
    if has_three_variables && k_bits < polytope::MOST_BITS && piece.extent().is_some() {
        let size = f64::from(k_bits / 128 + 1);
        let least = Solids::number(piece).to_f64() * LEAST_POLYTOPE * size * size;
        offer(Way::Solids, least, &|| Solids::new(piece, truth).time());
    }
    // A split is priced by one of its parts.
    let mut offer_split = |way: Way, parts: &Integer, part: &dyn Fn() -> Piece| {
        let parts = parts.to_f64();
        offer(way, parts * (PIECE + STRIP), &|| {
            parts * (PIECE + cheapest(&part(), truth).0)
        });
    };
    let undivided = || piece.part(&Integer::ZERO, &piece.divisor);
    if !piece.is_single() {
        offer_split(Way::Columns, &piece.width, &|| Piece {
            width: 1.into(),
            ..undivided()
        });
    }
    if piece.divisor > 1 {
        offer_split(Way::Undivided, (&piece.divisor).min(&piece.len), &undivided);
    }
    if piece.snaps.len() > 1 {
        let first = || piece.clone().peeled().next().expect("it has a run");
        let modulus = piece.peeling_modulus();
        offer_split(Way::Peeled, (&modulus).min(&piece.len), &first);
    }
    best
}
