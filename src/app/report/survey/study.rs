//! What a report finds out about one model.

use super::decades;
use crate::app::judge::exposure::clear_through;
use crate::exact::floor;
use crate::game::Role;
use crate::{Count, Failure, Integer, Model, Range, Rational, Result, Search};
use rug::Float;

/// How many failures are listed, and at how many points an error is bounded.
const LISTED: usize = 5;
const SAMPLES: u32 = 160;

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

impl<'a> Study<'a> {
    pub fn new(model: &'a Model, search: &Search) -> Result<Study<'a>> {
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
