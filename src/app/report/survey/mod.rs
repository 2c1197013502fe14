//! Computes the figures of a report, both for each model and for the exact value.

pub mod growth;
pub mod pattern;
pub mod study;
pub mod truth;

use crate::app::judge::exposure::{Exposure, exposures};
use crate::exact::pow10;
use crate::formula::meaning::Meaning;
use crate::model::format::Format;
use crate::text::digits::length;
use crate::{Formula, Integer, Model, Range, Rational, Result, Search, Target};
use pattern::Wedge;
use study::Study;
use truth::{distances, precisions};

/// The evaluations that a formula gets for each search for its first failures.
const BUDGET: u64 = 10_000_000;

/// More models than this would make a table too wide, and a plot too full.
const MOST_SHOWN: usize = 6;

pub struct Survey<'a> {
    pub target: &'a Target,
    /// What the user's lines mean in real numbers, if the target was taken from that.
    pub meaning: Option<&'a Meaning>,
    pub range: Range,
    /// The range in decades, which are also split where a model's variable reaches its limit.
    pub decades: Vec<Range>,
    pub studies: Vec<Study<'a>>,
    /// The positive k whose exact product is unusually near a point where the rounding changes, with the signed distance.
    pub distances: Vec<(Integer, Rational)>,
    /// The first failure of each precision, and then of each standard type. It is empty if there is an offset.
    pub precisions: Vec<(Format, Option<Integer>)>,
    /// The wedge of the first shown model that has one. It needs an irrational slope, no offset and no rounding to nearest.
    pub wedge: Option<Wedge<'a>>,
    /// For ⌊kφ⌋, each judge problem with the cases that each model gets wrong.
    pub problems: Vec<Exposure>,
}

/// Gives the k at which a decade starts: zero, each negative power of ten, and one past each positive one.
fn decade_starts(range: &Range) -> impl Iterator<Item = Integer> {
    let powers = (1..=length(&range.magnitude()) as u32).map(pow10);
    let starts = powers.flat_map(|power| [-power.clone(), power + 1]);
    starts.chain([Integer::new()])
}

impl<'a> Survey<'a> {
    /// Surveys one or more models that share a target. `formulas` has an entry for each.
    pub fn new(
        models: &'a [Model],
        formulas: &'a [Option<Formula>],
        meaning: Option<&'a Meaning>,
        search: &Search,
    ) -> Result<Survey<'a>> {
        let target = models[0].target();
        let range = search.range().clone();
        let search = search.clone().budget(BUDGET);
        let share = |done: usize| done as f64 / (models.len() + 1) as f64;
        let stage = |done: usize| search.stage(share(done), share(done + 1));
        let domains = models.iter().map(|model| model.arithmetic.domain());
        let seams = domains.flat_map(|domain| [domain.from, domain.to + 1]);
        let decades = range.split(decade_starts(&range).chain(seams));
        let mut studies = Vec::new();
        for (done, (model, formula)) in models.iter().zip(formulas).enumerate() {
            studies.push(Study::new(model, formula.as_ref(), &decades, &stage(done))?);
        }
        let firsts = studies.iter().filter_map(Study::first_positive);
        let mut survey = Survey {
            target,
            meaning,
            distances: distances(target, &range.to, firsts.cloned()),
            range,
            decades,
            studies,
            precisions: Vec::new(),
            wedge: None,
            problems: Vec::new(),
        };
        if !target.has_offset() {
            survey.precisions = precisions(models, &stage(models.len()))?;
        }
        if *target == Target::default() {
            survey.problems = exposures(models, &search.stage(1.0, 1.0))?;
        }
        let has_pattern = target.slope().as_rational().is_none()
            && !target.has_offset()
            && !target.rounding().is_to_nearest();
        if has_pattern {
            let shown = survey.shown().into_iter();
            let mut wedges = shown.filter_map(|study| Wedge::of(study, &search).transpose());
            survey.wedge = wedges.next().transpose()?;
        }
        Ok(survey)
    }

    /// Chooses the models that the tables and plots show: the user's lines, and then an even spread of the named ones.
    pub fn shown(&self) -> Vec<&Study<'a>> {
        let is_line = |study: &&Study| study.formula.is_some();
        let (mut lines, named): (Vec<&Study>, Vec<&Study>) = self.studies.iter().partition(is_line);
        lines.truncate(MOST_SHOWN);
        let room = (MOST_SHOWN - lines.len()).min(named.len());
        let spread = (0..room).map(|i| named[i * (named.len() - 1) / (room - 1).max(1)]);
        spread.chain(lines).collect()
    }
}
