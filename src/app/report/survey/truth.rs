//! Computes the figures that depend only on the target: how near it comes to an integer, and where each precision fails.

use crate::exact::{
    pow2,
    range::largest,
    sieve::{convergents::records, near},
};
use crate::model::{Origin, format::Format};
use crate::{Integer, Model, Range, Rational, Result, Search, Target};
use std::collections::BTreeSet;

/// Every precision up to this is searched, and about as many more up to the widest model's.
pub const EVERY_PRECISION_TO: u32 = 128;
/// About how many near k are kept.
const NEAR: usize = 150;

/// Finds the k up to `to` whose product is unusually near a change of rounding, and gives their signed distances.
/// The k in `also` are included in any case.
pub fn distances(
    target: &Target,
    to: &Integer,
    also: impl Iterator<Item = Integer>,
) -> Vec<(Integer, Rational)> {
    let halves = target.rounding().is_to_nearest();
    let distance = |k: &Integer| {
        let x = target.real_value(k, 32) + Rational::from((u32::from(halves), 2));
        x.clone() - x.round()
    };
    let near: Vec<Integer> = if target.has_offset() || halves {
        // The nearest of a few candidates in each binade.
        let nearest = |bits: u32| {
            let binade = Range::between(pow2(bits), (pow2(bits + 1) - 1_u32).min(to.clone()))?;
            near::nearest(target, &binade, 8)
                .chain([binade.from.clone()])
                .min_by_key(|k| distance(k).abs())
        };
        (0..to.significant_bits())
            .step_by(to.significant_bits() as usize / NEAR + 1)
            .filter_map(nearest)
            .collect()
    } else {
        let all = records(target.slope(), &to.clone().max(Integer::new()));
        // An odd stride keeps both sides, which take turns.
        let stride = (all.len() / NEAR) | 1;
        all.into_iter().step_by(stride).collect()
    };
    let ks = BTreeSet::from_iter(near.into_iter().chain(also).filter(|k| *k > 0));
    ks.into_iter().map(|k| (k.clone(), distance(&k))).collect()
}

/// Finds the first failure of each precision, and then of each standard type.
pub fn precisions(models: &[Model], search: &Search) -> Result<Vec<(Format, Option<Integer>)>> {
    let bits = |model: &Model| match model.origin {
        Origin::Binary(format, ..) => format.precision,
        _ => 0,
    };
    let widest = models.iter().map(bits).fold(EVERY_PRECISION_TO, u32::max);
    let wider = (EVERY_PRECISION_TO + 1..widest + 1)
        .rev()
        .step_by((widest / EVERY_PRECISION_TO) as usize)
        .rev();
    let formats: Vec<Format> = (2..=EVERY_PRECISION_TO)
        .chain(wider)
        .map(Format::unbounded)
        .chain(Format::STANDARD)
        .collect();
    let positive = search.over(Range::new(1, largest())?);
    let mut firsts = Vec::new();
    for &format in &formats {
        let share = firsts.len() as f64 / formats.len() as f64;
        search.report(share)?;
        let model = Model::binary(format, models[0].target());
        let first = positive.stage(share, share).first(&model)?;
        firsts.push((format, first.map(|failure| failure.k)));
    }
    Ok(firsts)
}
