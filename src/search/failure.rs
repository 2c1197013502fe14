//! The results of a search: single failures, and their counts.

use crate::error::Result;
use crate::text::digits::{as_optional_text, as_text};
use rug::Integer;
use serde::Serialize;
use std::fmt;

/// A k where a model's value is not the exact one. [`Search::first`](crate::Search::first) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The k.
    #[serde(serialize_with = "as_text")]
    pub k: Integer,
    /// The place of the model among those that were searched, from 0.
    pub model: usize,
    /// The value of the model's [`Target`](crate::Target).
    #[serde(serialize_with = "as_text")]
    pub exact: Integer,
    /// The model's value, or `None` where it has none.
    #[serde(serialize_with = "as_optional_text")]
    pub computed: Option<Integer>,
}

impl Failure {
    /// The computed value less the exact one, or `None` where the model has no value.
    pub fn error(&self) -> Option<Integer> {
        self.computed
            .as_ref()
            .map(|computed| (computed - &self.exact).into())
    }
}

/// How many failures a range holds, exactly. [`Search::count`](crate::Search::count) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// How often computed > exact.
    #[serde(serialize_with = "as_text")]
    pub too_high: Integer,
    /// How often computed < exact.
    #[serde(serialize_with = "as_text")]
    pub too_low: Integer,
    /// How often the model has no value.
    #[serde(serialize_with = "as_text")]
    pub undefined: Integer,
    /// The least failing k.
    #[serde(serialize_with = "as_optional_text")]
    pub first_k: Option<Integer>,
    /// How the count was made.
    pub method: Method,
}

impl Count {
    /// The number of failures of all three kinds.
    pub fn failures(&self) -> Integer {
        Integer::from(&self.too_high + &self.too_low) + &self.undefined
    }

    /// Adds up the counts of ranges that follow each other, and stops at the first error.
    pub(super) fn total(counts: impl IntoIterator<Item = Result<Count>>) -> Result<Count> {
        let mut total = Count::default();
        for count in counts {
            total.absorb(&count?);
        }
        Ok(total)
    }

    /// Adds the count of a later range.
    pub(crate) fn absorb(&mut self, later: &Count) {
        self.too_high += &later.too_high;
        self.too_low += &later.too_low;
        self.undefined += &later.undefined;
        if self.first_k.is_none() {
            self.first_k.clone_from(&later.first_k);
        }
        self.method.absorb(&later.method);
    }
}

/// The ways by which a count was made. It displays as `closed-form`, `sieve` or `exhaustive`, or
/// as several of them joined by `+`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Method {
    /// Some of the range was counted by floor sums, without listing.
    pub closed_form: bool,
    /// In some of it, a proved bound chose the k that were evaluated.
    pub sieve: bool,
    /// In some of it, every k was evaluated.
    pub exhaustive: bool,
    /// How many k were evaluated because no bound could be proved for them.
    pub visited_without_bound: u64,
    /// All that was listed had as many failures of each kind as a second count says it must: the closed form
    /// or, on a short range, a plain visit. Where neither reaches, only a sample is compared, and this is false.
    pub confirmed: bool,
}

impl Method {
    pub(super) fn absorb(&mut self, other: &Method) {
        self.closed_form |= other.closed_form;
        self.sieve |= other.sieve;
        self.exhaustive |= other.exhaustive;
        self.visited_without_bound += other.visited_without_bound;
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways = [
            (self.closed_form, "closed-form"),
            (self.sieve, "sieve"),
            (self.exhaustive, "exhaustive"),
        ];
        let used: Vec<&str> = ways
            .into_iter()
            .filter_map(|(used, name)| used.then_some(name))
            .collect();
        f.write_str(&used.join("+"))
    }
}
