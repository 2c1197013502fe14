//! The cases that a problem asks about and the answers to them, in a form that suits every question.

use itertools::Itertools;
use rug::Integer;
use std::{fmt, hash::Hash};

/// How many cases a quick trial runs. The first so many cover every kind of case.
pub const QUICK: usize = 300;

/// The numbers of one case, as they stand in an input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub numbers: Vec<Integer>,
}

impl Case {
    pub fn new(numbers: impl IntoIterator<Item = impl Into<Integer>>) -> Case {
        let numbers = numbers.into_iter().map(Into::into).collect();
        Case { numbers }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numbers.iter().format(" "))
    }
}

/// What a line of output, or a shortcut, says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Said {
    /// One of the question's words, by its place among them.
    Word(usize),
    Number(Integer),
    /// Text that is no answer, or nothing.
    Other(String),
}

impl Said {
    /// What a program says that prints nothing, or a shortcut whose result its language leaves undefined.
    pub const NOTHING: Said = Said::Other(String::new());

    pub fn is_answer(&self) -> bool {
        !matches!(self, Said::Other(_))
    }
}

/// What a solution said for a case.
#[derive(Clone, Debug)]
pub struct Answer {
    pub case: Case,
    pub said: Said,
    pub is_wrong: bool,
}

/// The cases that a solution is tried on. They come from the mathematics, not from known bugs.
#[derive(Clone)]
pub struct Cases {
    /// Every case once: the small ones, then hard ones from small to large, and then the rest.
    pub all: Vec<Case>,
    /// Two small cases that any test set should have.
    pub basics: Vec<Case>,
    /// Some of the hardest, the very hardest first.
    pub hardest: Vec<Case>,
    /// From small to large, those that are harder than any smaller one, or about as hard.
    pub records: Vec<Case>,
    /// A few cases of each kind, with the kinds taking turns.
    pub varied: Vec<Case>,
    /// How many cases at the start of `all` are small.
    pub small: usize,
}

impl Cases {
    /// How many cases `hardest` and `varied` need at most.
    pub const CHOSEN: usize = 40;
}

/// The items without repeats, in their order.
pub fn distinct<'a, T: Clone + Eq + Hash + 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<T> {
    items.into_iter().unique().cloned().collect()
}

/// Mixes groups of cases, which take turns. Each group comes with the number of cases that it gives in a turn.
pub fn in_turns(groups: &[(Vec<Case>, usize)]) -> Vec<Case> {
    let turns = groups.iter().map(|(group, _)| group.len()).max();
    let mut mixed = Vec::new();
    for turn in 0..turns.unwrap_or(0) {
        for (group, share) in groups {
            mixed.extend(group.iter().skip(turn * share).take(*share).cloned());
        }
    }
    mixed
}

/// A number from 0 to `most`.
pub fn random_up_to(rng: &mut fastrand::Rng, most: &Integer) -> Integer {
    let words: Vec<u64> = (0..most.significant_bits() / 64 + 2)
        .map(|_| rng.u64(..))
        .collect();
    Integer::from_digits(&words, rug::integer::Order::Lsf) % Integer::from(most + 1)
}

/// At most `most` of the items: the first third of that, and then evenly up to the last.
pub fn spread<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let (first, rest) = items.split_at(items.len().min(most / 3));
    // Records lie on either side of an integer by turns, and an odd step keeps both sides.
    let step = rest.len().div_ceil(most - most / 3) | 1;
    let rest = rest.iter().rev().step_by(step).rev();
    first.iter().chain(rest).cloned().collect()
}
