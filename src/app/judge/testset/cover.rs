//! A few cases that defeat each shortcut several times, chosen greedily.

use crate::app::judge::{case::Case, catalogue::Mistakes, question::Question};
use rug::Integer;
use std::collections::HashSet;

/// In how many families each shortcut should be defeated, so that a special case does not save it.
const SEVERAL: usize = 3;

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
    fn gain(&self, family: &Family, counts_families: bool) -> usize {
        match counts_families {
            true if self.families.contains(family) => 0,
            true => SEVERAL.saturating_sub(self.families.len()),
            false => SEVERAL.saturating_sub(self.defeats),
        }
    }
}

/// Chooses cases from the pool that defeat each shortcut several times. `shortcuts` says where each is wrong.
pub fn cover<'a>(question: &Question, shortcuts: &[Mistakes], pool: &'a [Case]) -> Vec<&'a Case> {
    // For each case that is not chosen yet, the shortcuts that it defeats.
    let mut victims = vec![Vec::new(); pool.len()];
    for (victim, shortcut) in shortcuts.iter().enumerate() {
        for &place in &shortcut.wrong {
            victims[place].push(victim);
        }
    }
    let families = Vec::from_iter(pool.iter().map(|case| question.family(case)));
    let mut tallies = vec![Tally::default(); shortcuts.len()];
    let mut chosen = Vec::new();
    // The second round serves a shortcut that fails in too few families.
    for counts_families in [true, false] {
        loop {
            let worth = |place: &usize| -> usize {
                let family = &families[*place];
                let gain = |&victim: &usize| tallies[victim].gain(family, counts_families);
                victims[*place].iter().map(gain).sum()
            };
            // Of the cases that are worth most, this takes the first.
            let best = (0..pool.len()).rev().max_by_key(worth);
            let Some(place) = best.filter(|place| worth(place) > 0) else {
                break;
            };
            for victim in victims[place].drain(..) {
                tallies[victim].families.insert(families[place].clone());
                tallies[victim].defeats += 1;
            }
            chosen.push(&pool[place]);
        }
    }
    chosen
}
