//! What a report finds out: about each model, and about the truth.

pub mod growth;
pub mod pattern;
pub mod study;
pub mod truth;

use crate::app::judge::exposure::{Exposure, exposures};
use crate::exact::pow10;
use crate::model::format::Format;
use crate::text::digits::length;
use crate::{Integer, Model, Range, Rational, Result, Search, Target};
use pattern::Wedge;
use study::Study;
use truth::{distances, precisions};

/// The evaluations that a formula gets for each decade.
pub const BUDGET: u64 = 10_000_000;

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
            .filter_map(|study| study.first_positive().cloned());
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
