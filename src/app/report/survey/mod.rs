//! What a report finds out: about each model, and about the truth.

pub mod growth;
pub mod pattern;

use crate::app::judge::exposure::{Exposure, clear_through, exposures};
use crate::error::Result;
use crate::exact::{
    floor, pow2, pow10,
    range::{Range, largest},
    sieve::{convergents::records, near},
    target::Target,
};
use crate::game::Role;
use crate::model::{Model, Origin, format::Format};
use crate::search::{
    Search,
    failure::{Count, Failure},
};
use crate::text::digits::length;
use pattern::Wedge;
use rug::{Float, Integer, Rational};

/// The evaluations that a formula gets for each decade.
pub const BUDGET: u64 = 10_000_000;
/// Every precision up to this is searched, and about as many more up to the widest model's.
pub const EVERY_PRECISION_TO: u32 = 128;
/// How many failures are listed, at how many points an error is bounded, and about how many near k are kept.
const LISTED: usize = 5;
const SAMPLES: u32 = 160;
const NEAR: usize = 150;

pub struct Survey<'a> {
    pub target: &'a Target,
    pub range: Range,
    pub studies: Vec<Study<'a>>,
    /// Positive k whose true value is unusually near a point where the rounding changes, with that value less the point.
    pub distances: Vec<(Integer, Rational)>,
    /// The first failure of each precision, and then of each standard type. None with an offset.
    pub precisions: Vec<(Format, Option<Integer>)>,
    /// That of the first model that has one. None unless the truth is an irrational multiple, cut at integers.
    pub wedge: Option<Wedge<'a>>,
    /// For ⌊kφ⌋: each judge problem, and what each model spoils of it.
    pub problems: Vec<Exposure>,
}

pub struct Study<'a> {
    pub model: &'a Model,
    /// The part of the report's range that the model takes.
    pub range: Range,
    /// The first few failures, which are all up to `searched_to`.
    pub failures: Vec<Failure>,
    pub searched_to: Integer,
    /// The counts are complete for this.
    pub counted: Option<Range>,
    /// The counted decades, from that of the first failure on.
    pub decades: Vec<(Range, Count)>,
    /// No position of the game with piles up to this is spoiled.
    pub safe_pile: Option<Integer>,
    /// The proved bound on the error at some positive k.
    pub bounds: Vec<(Integer, Rational)>,
}

/// A range in decades: each ends at a power of ten, or starts at minus one.
pub fn decades(range: &Range) -> Vec<Range> {
    let powers = (1..=length(&range.magnitude()) as u32).map(pow10);
    range.split(
        powers
            .flat_map(|power| [-power.clone(), power + 1])
            .chain([Integer::new()]),
    )
}

impl<'a> Survey<'a> {
    /// The models share one target, and there is at least one.
    pub fn new(models: &'a [Model], search: &Search) -> Result<Survey<'a>> {
        let target = models[0].target();
        let range = search.range().clone();
        let search = search.clone().budget(BUDGET);
        let stage = |done: usize| {
            search.stage(
                done as f64 / (models.len() + 1) as f64,
                (done + 1) as f64 / (models.len() + 1) as f64,
            )
        };
        let studies = models
            .iter()
            .enumerate()
            .map(|(done, model)| Study::new(model, &stage(done)))
            .collect::<Result<Vec<_>>>()?;
        let firsts = studies
            .iter()
            .filter_map(|study| Some(study.failures.first()?.k.clone()));
        let distances = distances(target, &range.to, firsts);
        let precisions = if target.has_offset() {
            Vec::new()
        } else {
            precisions(models, &stage(models.len()))?
        };
        let has_pattern = target.slope().as_rational().is_none()
            && !target.has_offset()
            && !target.rounding().is_to_nearest();
        let mut wedge = None;
        for study in studies
            .iter()
            .filter(|study| has_pattern && !study.failures.is_empty())
        {
            if wedge.is_none() {
                wedge = Wedge::of(study.model, &search)?;
            }
        }
        let problems = if *target == Target::default() {
            exposures(models, &search.stage(1.0, 1.0))?
        } else {
            Vec::new()
        };
        Ok(Survey {
            target,
            range,
            studies,
            distances,
            precisions,
            wedge,
            problems,
        })
    }
}

impl<'a> Study<'a> {
    fn new(model: &'a Model, search: &Search) -> Result<Study<'a>> {
        let range = search.range().within(&model.arithmetic.domain());
        let search = search.over(range.map_or_else(
            || model.admit(search.range()).map(|()| search.range().clone()),
            Ok,
        )?);
        let range = search.range();
        let firsts = search.quiet().first_few(model, LISTED)?;
        let safe_to = firsts
            .failures
            .first()
            .map_or(firsts.searched_to.clone(), |first| first.k.clone() - 1);
        let (counted, decades) = count_decades(model, &search, &safe_to)?;
        let bound = |range: &Range| Some(model.bound(range)?.magnitude());
        let sample = |i: u32| {
            let k = (Float::with_val(64, &range.to).log2() * i / SAMPLES)
                .exp2()
                .to_rational()?;
            Some(floor(&k).min(range.to.clone())).filter(|k| *k > 0)
        };
        let mut ks: Vec<Integer> = (0..=SAMPLES).filter_map(sample).collect();
        ks.dedup();
        Ok(Study {
            safe_pile: safe_pile(model, &search)?,
            range: range.clone(),
            bounds: ks
                .into_iter()
                .filter_map(|k| Some((k.clone(), bound(&Range::single(&k))?)))
                .collect(),
            model,
            failures: firsts.failures,
            searched_to: firsts.searched_to,
            counted,
            decades,
        })
    }

    /// The model is right for every k from the start of the range up to this.
    pub fn safe_k(&self) -> Integer {
        self.failures
            .first()
            .map_or(self.searched_to.clone(), |first| first.k.clone() - 1)
    }

    pub fn total(&self) -> Count {
        let mut total = Count::default();
        self.decades
            .iter()
            .for_each(|(_, count)| total.absorb(count));
        total
    }
}

type DecadeCounts = Vec<(Range, Count)>;

/// Counts outward from zero on each side, up to the first decade that would be slow.
fn count_decades(
    model: &Model,
    search: &Search,
    safe_to: &Integer,
) -> Result<(Option<Range>, DecadeCounts)> {
    let all = decades(search.range());
    let (negative, positive) = all.split_at(all.partition_point(|decade| decade.from < 0));
    let mut covered: Vec<&Range> = Vec::new();
    let mut counts = Vec::new();
    for side in [
        negative.iter().rev().collect::<Vec<_>>(),
        positive.iter().collect(),
    ] {
        for decade in side {
            if decade.to > *safe_to {
                let share = covered.len() as f64 / all.len() as f64;
                let search = search.over(decade.clone()).stage(share, share);
                if search.quick_count_end(model) < decade.to {
                    break;
                }
                counts.push((decade.clone(), search.count(model)?));
            }
            covered.push(decade);
        }
    }
    counts.sort_by(|a: &(Range, Count), b| a.0.from.cmp(&b.0.from));
    let ends = covered
        .iter()
        .map(|decade| &decade.from)
        .min()
        .zip(covered.iter().map(|decade| &decade.to).max());
    Ok((
        ends.map(|(from, to)| Range {
            from: from.clone(),
            to: to.clone(),
        }),
        counts,
    ))
}

/// Within the piles whose losing positions the range holds.
fn safe_pile(model: &Model, search: &Search) -> Result<Option<Integer>> {
    let next = search.range().to.clone() + 1;
    let Some(role) = Role::of(model.target()).filter(|_| next > 1) else {
        return Ok(None);
    };
    let piles = Range {
        from: Integer::new(),
        to: role.position(&next, &model.slope().floor(&next)).b - 1,
    };
    let pile = clear_through(model, &piles, &search.stage(1.0, 1.0))?;
    Ok((pile >= 0).then_some(pile))
}

fn distances(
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
        all.iter()
            .step_by((all.len() / NEAR) | 1)
            .cloned()
            .collect()
    };
    let mut ks: Vec<Integer> = near.into_iter().chain(also).filter(|k| *k > 0).collect();
    ks.sort();
    ks.dedup();
    ks.into_iter().map(|k| (k.clone(), distance(&k))).collect()
}

fn precisions(models: &[Model], search: &Search) -> Result<Vec<(Format, Option<Integer>)>> {
    let bits = |model: &Model| {
        if let Origin::Binary(format, _) = model.origin {
            format.precision
        } else {
            0
        }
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
    let first = |(done, &format): (usize, &Format)| {
        let share = done as f64 / formats.len() as f64;
        search.report(share)?;
        let search = search
            .over(Range {
                from: 1.into(),
                to: largest(),
            })
            .stage(share, share);
        Ok((
            format,
            search
                .first(&Model::binary(format, models[0].target()))?
                .map(|failure| failure.k),
        ))
    };
    formats.iter().enumerate().map(first).collect()
}
