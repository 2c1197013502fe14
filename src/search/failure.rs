//! Failures, batches of them, and their counts.

use crate::model::UNDEFINED;
use rug::Integer;
use std::fmt;

/// A k where a model's value is not ⌊kα⌋. [`Search::first`](crate::Search::first) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The k.
    pub k: Integer,
    /// The place of the model among those that were searched, from 0.
    pub model: usize,
    /// ⌊kα⌋.
    pub exact: Integer,
    /// The model's value, or `None` where it has none.
    pub computed: Option<Integer>,
}

impl Failure {
    /// computed − exact, or `None` where the model has no value.
    pub fn error(&self) -> Option<Integer> {
        self.computed.as_ref().map(|computed| (computed - &self.exact).into())
    }
}

/// A failure in machine words.
#[derive(Clone, Copy, Debug)]
pub struct WordRow {
    pub k: u64,
    pub model: usize,
    pub exact: i64,
    /// The value, or [`UNDEFINED`].
    pub computed: i64,
}

impl From<WordRow> for Failure {
    fn from(WordRow { k, model, exact, computed }: WordRow) -> Failure {
        Failure { k: k.into(), model, exact: exact.into(), computed: (computed != UNDEFINED).then(|| computed.into()) }
    }
}

/// Failures by ascending k, then by model. One of the two lists is empty.
#[derive(Debug, Default)]
pub struct Rows {
    pub words: Vec<WordRow>,
    pub big: Vec<Failure>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.words.len() + self.big.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn k(&self, index: usize) -> Integer {
        self.words.get(index).map_or_else(|| self.big[index].k.clone(), |row| row.k.into())
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.words.truncate(len);
        self.big.truncate(len);
    }

    /// Drops the rows above k.
    pub(super) fn keep_through(&mut self, k: &Integer) {
        self.words.truncate(self.words.partition_point(|row| row.k <= *k));
        self.big.truncate(self.big.partition_point(|row| row.k <= *k));
    }

    pub(super) fn into_failures(self) -> impl Iterator<Item = Failure> {
        self.words.into_iter().map(Failure::from).chain(self.big)
    }

    /// The counts of these rows, for each of `models` models.
    pub(super) fn tally(&self, models: usize) -> Vec<Count> {
        let mut tallies = vec![([0_u64; 3], 0); models];
        let mut note = |index: usize, model: usize, kind: usize| {
            let (kinds, first) = &mut tallies[model];
            kinds[kind] += 1;
            *first = index;
        };
        for (index, row) in self.words.iter().enumerate().rev() {
            note(index, row.model, usize::from(row.computed < row.exact) + usize::from(row.computed == UNDEFINED));
        }
        for (index, row) in self.big.iter().enumerate().rev() {
            note(index, row.model, row.computed.as_ref().map_or(2, |computed| usize::from(*computed < row.exact)));
        }
        let count = |([high, low, undefined], first): ([u64; 3], usize)| Count {
            too_high: high.into(),
            too_low: low.into(),
            undefined: undefined.into(),
            first_k: (high + low + undefined > 0).then(|| self.k(first)),
            method: Method::default(),
        };
        tallies.into_iter().map(count).collect()
    }
}

/// How many failures a range holds, exactly. [`Search::count`](crate::Search::count) has an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Count {
    /// How often computed > exact.
    pub too_high: Integer,
    /// How often computed < exact.
    pub too_low: Integer,
    /// How often the model has no value.
    pub undefined: Integer,
    /// The least failing k.
    pub first_k: Option<Integer>,
    /// How the count was made.
    pub method: Method,
}

impl Count {
    /// The number of failures of all three kinds.
    pub fn failures(&self) -> Integer {
        Integer::from(&self.too_high + &self.too_low) + &self.undefined
    }

    /// Adds the count of a later range.
    pub(crate) fn absorb(&mut self, later: Count) {
        self.too_high += later.too_high;
        self.too_low += later.too_low;
        self.undefined += later.undefined;
        self.first_k = self.first_k.take().or(later.first_k);
        self.method.closed_form |= later.method.closed_form;
        self.method.sieve |= later.method.sieve;
        self.method.exhaustive |= later.method.exhaustive;
        self.method.unbounded += later.method.unbounded;
    }
}

/// The ways by which a count was made. It displays as `closed-form`, `sieve` or `exhaustive`, or
/// as several of them joined by `+`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    pub(super) closed_form: bool,
    pub(super) sieve: bool,
    pub(super) exhaustive: bool,
    /// How many k were visited because no bound could be proved for them.
    pub(super) unbounded: u64,
}

impl Method {
    #[doc(hidden)]
    pub fn visited_without_bound(&self) -> u64 {
        self.unbounded
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways = [(self.closed_form, "closed-form"), (self.sieve, "sieve"), (self.exhaustive, "exhaustive")];
        let used: Vec<&str> = ways.into_iter().filter_map(|(used, name)| used.then_some(name)).collect();
        f.write_str(&used.join("+"))
    }
}
