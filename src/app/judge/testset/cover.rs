//! A few cases that defeat each shortcut several times, chosen greedily.

use crate::app::judge::{case::Case, catalogue::Mistakes, question::Question};
use rug::Integer;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

/// In how many families each shortcut should be defeated, so that a special case does not save it.
const SEVERAL: usize = 3;

/// Which defeats of a shortcut are counted.
#[derive(Clone, Copy)]
enum Counted {
    OnePerFamily,
    All,
}

/// A key that cases share if one special case in a program would fix them all.
type Family = Vec<Integer>;

/// How the cases that are chosen so far defeat one shortcut.
#[derive(Clone, Default)]
struct Tally {
    families: HashSet<Family>,
    defeats: usize,
}

impl Tally {
    /// What one more defeat in this family is worth: more, the more are still lacking.
    fn gain(&self, family: &Family, counted: Counted) -> usize {
        match counted {
            Counted::OnePerFamily if self.families.contains(family) => 0,
            Counted::OnePerFamily => SEVERAL.saturating_sub(self.families.len()),
            Counted::All => SEVERAL.saturating_sub(self.defeats),
        }
    }
}

struct Cover<'a> {
    question: &'a Question,
    pool: &'a [Case],
    /// For the place of each case that is not chosen yet, the shortcuts that it defeats.
    victims: BTreeMap<usize, Vec<usize>>,
    tallies: Vec<Tally>,
}

impl<'a> Cover<'a> {
    fn gain(&self, place: usize, counted: Counted) -> usize {
        let family = self.question.family(&self.pool[place]);
        self.victims[&place]
            .iter()
            .map(|&victim| self.tallies[victim].gain(&family, counted))
            .sum()
    }

    /// Takes the first of the cases that gain most, unless none gains anything.
    fn take_best(&mut self, counted: Counted) -> Option<&'a Case> {
        let gains = self
            .victims
            .keys()
            .map(|&place| (self.gain(place, counted), Reverse(place)));
        let (_, Reverse(place)) = gains.max().filter(|(gain, _)| *gain > 0)?;
        let case = &self.pool[place];
        for victim in self.victims.remove(&place)? {
            self.tallies[victim]
                .families
                .insert(self.question.family(case));
            self.tallies[victim].defeats += 1;
        }
        Some(case)
    }
}

/// Chooses cases from the pool that defeat each shortcut several times. `shortcuts` says where each is wrong.
pub fn cover<'a>(
    question: &'a Question,
    shortcuts: &[Mistakes],
    pool: &'a [Case],
) -> Vec<&'a Case> {
    let mut victims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (victim, shortcut) in shortcuts.iter().enumerate() {
        for &place in &shortcut.wrong {
            victims.entry(place).or_default().push(victim);
        }
    }
    let mut cover = Cover {
        question,
        pool,
        victims,
        tallies: vec![Tally::default(); shortcuts.len()],
    };
    let mut chosen = Vec::new();
    // The second round serves a shortcut that fails in too few families.
    for counted in [Counted::OnePerFamily, Counted::All] {
        while let Some(case) = cover.take_best(counted) {
            chosen.push(case);
        }
    }
    chosen
}
