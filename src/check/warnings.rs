//! Finds what a user should know about a formula before trusting a search of it.

use crate::exact::{range::Range, slope::Slope, target::Target};
use crate::formula::{Formula, languages::ASSUMED, types::Int};
use crate::language::Language;
use crate::model::{Model, dialect::Condition, word::Word};
use crate::search::Search;
use crate::text::digits::{as_optional_text, as_text};
use itertools::chain;
use rug::Integer;
use serde::Serialize;
use std::iter::zip;

/// How many small k are tried, and which share of them a formula for another target gets wrong.
const SMALL: i64 = 200;
const WRONG_ONE_IN: usize = 20;
/// How many failures of each reading of a line are compared, within how many evaluations.
const FAILURES: usize = 32;
const EVALUATIONS: u64 = 100_000;

/// Something to know about a formula. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    /// No language was named, and the line is not C++.
    ReadAs(Language),
    /// Another language accepts the line too, and gives another value.
    #[non_exhaustive]
    OtherLanguage {
        /// The language that the line was read in.
        read_as: Language,
        /// The other language.
        other: Language,
        /// A k where they differ.
        #[serde(serialize_with = "as_text")]
        k: Integer,
        /// The line's value as it was read.
        #[serde(serialize_with = "as_optional_text")]
        computed: Option<Integer>,
        /// Its value in the other language.
        #[serde(serialize_with = "as_optional_text")]
        other_computed: Option<Integer>,
    },
    /// The formula computes something else than the target, already at small k.
    #[non_exhaustive]
    OtherTarget {
        /// The target that it was compared with.
        target: Target,
        /// A k where they differ.
        #[serde(serialize_with = "as_text")]
        k: Integer,
        /// The formula's value there.
        #[serde(serialize_with = "as_text")]
        computed: Integer,
        /// The target's value there.
        #[serde(serialize_with = "as_text")]
        exact: Integer,
        /// The target that it seems to be meant for, if that can be told.
        meant: Option<Target>,
    },
    /// The results depend on the compiler or its library.
    Depends(Condition),
}

impl Formula {
    /// What to know before trusting a search of this formula on a range.
    ///
    /// Other languages are compared at sample points and at the first failures of each, so a rare
    /// difference may go unseen. Name the language to be sure.
    ///
    /// ```
    /// use phloor::{Formula, Platform, Range, Target, Warning};
    /// let formula = Formula::parse("round(k*1.618033988749895)", Platform::X86_64)?;
    /// let warnings = formula.warnings(&Target::default(), &Range::new(1, 1000)?);
    /// assert!(matches!(&warnings[..], [Warning::OtherTarget { meant: Some(meant), .. }] if meant.to_string() == "round(k*phi)"));
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn warnings(&self, target: &Target, range: &Range) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.source().dialect.language.is_none() && self.language() != ASSUMED {
            warnings.push(Warning::ReadAs(self.language()));
        }
        if let Some(range) = range.within(self.domain()) {
            let model = self.model_for("", target);
            for rival in self.rivals() {
                warnings.extend(other_language(self, &model, rival, &range));
            }
            warnings.extend(other_target(self, &model, &range));
        }
        warnings.extend(self.conditions().iter().cloned().map(Warning::Depends));
        warnings
    }
}

/// The k of a range that are nearest to zero, and some of every size beyond.
fn samples(range: &Range) -> Vec<Integer> {
    let nearest = Integer::new().clamp(&range.from, &range.to);
    let mut rng = fastrand::Rng::with_seed(0);
    let sizes =
        (4..=range.len().significant_bits().min(128)).map(|bits| rng.u128(..) >> (128 - bits));
    let steps = chain(0..16, sizes).flat_map(|it| [nearest.clone() + it, nearest.clone() - it]);
    let all = steps.chain([range.from.clone(), range.to.clone()]);
    all.filter(|k| range.holds(k)).collect()
}

/// A warning if the line gives another value in a rival language, at a sample or at an early failure of either.
fn other_language(line: &Formula, model: &Model, rival: &Formula, ks: &Range) -> Option<Warning> {
    let other = rival.model_for("", model.target());
    let range = ks.within(rival.domain())?;
    let search = Search::new(range.clone()).threads(1).budget(EVALUATIONS);
    let compared = (!line.has_steps_of(rival)).then_some([model, &other]);
    let searched = compared.into_iter().flatten();
    let firsts = searched.filter_map(|model| search.first_few(model, FAILURES).ok());
    let failures = firsts.flat_map(|it| it.failures).map(|failure| failure.k);
    chain(samples(&range), failures).find_map(|k| {
        let (computed, other_computed) =
            (model.arithmetic.compute(&k), other.arithmetic.compute(&k));
        // A result past 64 bits is no reason to doubt the language.
        let is_small = || Int::signed(64).holds(&(model.target().at(&k) * 2));
        (computed != other_computed && is_small()).then(|| Warning::OtherLanguage {
            read_as: line.language(),
            other: rival.language(),
            k,
            computed,
            other_computed,
        })
    })
}

/// A warning if the line misses the target at many small k, in a way that rounding errors do not explain.
fn other_target(formula: &Formula, model: &Model, range: &Range) -> Option<Warning> {
    let target = model.target();
    let sizes = chain(1..=SMALL, [1000, 10_007]);
    let positive = sizes.clone().filter(|_| range.to > 0);
    let negative = sizes.filter(|_| range.from < 0).map(|size| -size);
    let mut ks = Vec::from_iter(positive.chain(negative));
    ks.retain(|&k| formula.domain().holds(&k.into()));
    let mut words = vec![0; ks.len()];
    model.arithmetic.compute_narrow(&ks, &mut words);
    let defined = zip(ks, words).filter(|(_, word)| *word > i64::TOO_WIDE);
    let values: Vec<(Integer, Integer)> = defined.map(|(k, it)| (k.into(), it.into())).collect();
    let misses =
        |target: &Target| Vec::from_iter(values.iter().filter(|(k, it)| target.at(k) != *it));
    let missed = misses(target);
    if missed.is_empty() || missed.len() * WRONG_ONE_IN < values.len() {
        return None;
    }
    let fits = |other: &Target| 2 * misses(other).len() < missed.len();
    let meaning = formula.meaning(&range.from.clone().min(Integer::new()));
    let meant = meaning.map(|it| {
        let adapted = with_slope(&it.target, target.slope());
        adapted.filter(fits).unwrap_or(it.target)
    });
    let is_far = |(k, value): &&(Integer, Integer)| {
        (target.at(k) - value).abs() > target.at(k).abs() / 50 + 2
    };
    let (k, computed) = match &meant {
        // The example must be one that the other target explains, and not an ordinary rounding error.
        Some(meant) if fits(meant) => missed.iter().find(|(k, value)| meant.at(k) == *value)?,
        None if missed.iter().rev().take(2).all(is_far) => missed[0],
        _ => return None,
    };
    Some(Warning::OtherTarget {
        target: target.clone(),
        k: k.clone(),
        computed: computed.clone(),
        exact: target.at(k),
        meant,
    })
}

/// With nearly the right constant, it is the rounding or the offset that was meant otherwise. So this is
/// the target with that slope in place of its own, if the two are near.
fn with_slope(target: &Target, slope: &Slope) -> Option<Target> {
    const NEAR: f64 = 1e-3;
    if (target.slope().to_f64() / slope.to_f64() - 1.0).abs() >= NEAR {
        return None;
    }
    let mut offset = target.offset();
    if offset.as_rational().is_none() {
        // It is a multiple of the slope, as in floor((k+1)*phi).
        let scaled = offset.times(&slope.to_constant().ok()?).ok()?;
        offset = scaled.over(&target.slope().to_constant().ok()?).ok()?;
    }
    Target::with_offset(slope.clone(), offset, target.rounding()).ok()
}
