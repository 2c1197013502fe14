//! A few cases that defeat each shortcut several times, chosen greedily.

use crate::game::Position;
use crate::judge::shortcuts::Shortcut;
use rug::Integer;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

/// On how many diagonals each shortcut should be defeated, so that a special case does not save it.
const SEVERAL: usize = 3;

/// Which defeats of a shortcut are counted.
#[derive(Clone, Copy)]
enum Counted {
    OnePerDiagonal,
    All,
}

/// The k of a case, if it has one, and its slack.
type Diagonal = (Option<Integer>, Integer);

fn diagonal(case: &Position) -> Diagonal {
    (case.diagonal(), case.slack.clone())
}

/// How the cases that are chosen so far defeat one shortcut.
#[derive(Clone, Default)]
struct Tally {
    diagonals: HashSet<Diagonal>,
    defeats: usize,
}

impl Tally {
    /// What one more defeat on this diagonal is worth: more, the more are still lacking.
    fn gain(&self, diagonal: &Diagonal, counted: Counted) -> usize {
        match counted {
            Counted::OnePerDiagonal if self.diagonals.contains(diagonal) => 0,
            Counted::OnePerDiagonal => SEVERAL.saturating_sub(self.diagonals.len()),
            Counted::All => SEVERAL.saturating_sub(self.defeats),
        }
    }
}

struct Cover<'a> {
    pool: &'a [Position],
    /// For the place of each case that is not chosen yet, the shortcuts that it defeats.
    victims: BTreeMap<usize, Vec<usize>>,
    tallies: Vec<Tally>,
}

impl<'a> Cover<'a> {
    fn gain(&self, place: usize, counted: Counted) -> usize {
        let diagonal = diagonal(&self.pool[place]);
        self.victims[&place]
            .iter()
            .map(|&victim| self.tallies[victim].gain(&diagonal, counted))
            .sum()
    }

    /// Takes the first of the cases that gain most, unless none gains anything.
    fn take_best(&mut self, counted: Counted) -> Option<&'a Position> {
        let gains = self
            .victims
            .keys()
            .map(|&place| (self.gain(place, counted), Reverse(place)));
        let (_, Reverse(place)) = gains.max().filter(|(gain, _)| *gain > 0)?;
        let case = &self.pool[place];
        for victim in self.victims.remove(&place)? {
            self.tallies[victim].diagonals.insert(diagonal(case));
            self.tallies[victim].defeats += 1;
        }
        Some(case)
    }
}

pub fn cover<'a>(shortcuts: &[Shortcut], pool: &'a [Position]) -> Vec<&'a Position> {
    let mut victims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (victim, shortcut) in shortcuts.iter().enumerate() {
        for place in shortcut.wrong_on(pool) {
            victims.entry(place).or_default().push(victim);
        }
    }
    let mut cover = Cover {
        pool,
        victims,
        tallies: vec![Tally::default(); shortcuts.len()],
    };
    let mut chosen = Vec::new();
    // The second round serves a shortcut that fails on too few diagonals.
    for counted in [Counted::OnePerDiagonal, Counted::All] {
        while let Some(case) = cover.take_best(counted) {
            chosen.push(case);
        }
    }
    chosen
}
