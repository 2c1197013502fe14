//! The positions that a solution is tried on.

use super::{landmarks, limits::Wythoff};
use crate::app::judge::{
    case::{distinct, random_up_to, spread},
    question::wythoff::hardness::{Diagonal, Game, Pile, across_slacks},
};
use crate::game::Position;
use fastrand::Rng;
use rug::Integer;
use std::collections::HashMap;

/// How many of the quick cases may be diagonals that set a record, with two cases each.
const QUICK_RECORDS: usize = 90;
/// The side of the grid that comes first, and of the full one.
const FIRST_GRID: u32 = 5;
const FULL_GRID: u32 = 22;
/// How many of the hardest diagonals are taken: of the whole range, and of each smaller scale.
const HARDEST: usize = 300;
const PER_SCALE: usize = 6;
/// So many of the least slacks get the same treatment, with fewer diagonals.
const THOROUGH_SLACKS: usize = 8;
/// How many slacks are taken for their hardness alone, and how many more at each size of pile.
const HARDEST_SLACKS: usize = 6000;
const SLACKS_PER_SCALE: usize = 30;
const RANDOM: usize = 300;
/// Legal cases in groups, each with its most telling cases first. Groups may overlap.
pub struct Groups {
    pub small: Vec<Position>,
    /// From small to large.
    pub records: Vec<Position>,
    pub hardest: Vec<Position>,
    round: Vec<Position>,
    limits: Vec<Position>,
    lookalikes: Vec<Position>,
    random: Vec<Position>,
    /// The full grid, and all the neighbours of the hard diagonals in both orders.
    rest: Vec<Position>,
}

impl Groups {
    /// Makes the groups for a problem. `progress` is told which share is done.
    pub fn new(problem: &Wythoff, seed: u64, progress: &dyn Fn(f64)) -> Groups {
        let slacks = || problem.slacks().values().take(THOROUGH_SLACKS);
        let mut records = Vec::new();
        let mut hardest = Vec::new();
        for (place, slack) in slacks().enumerate() {
            let game = Game::new(slack);
            let last_k = game.last_k(Pile::Larger, &problem.max_pile);
            records.extend(game.records(&last_k));
            hardest.extend(game.nearest(&last_k, if place == 0 { HARDEST } else { HARDEST / 10 }));
            let scales =
                (2..last_k.significant_bits()).step_by(2 + last_k.significant_bits() as usize / 64);
            hardest.extend(
                scales.flat_map(|shift| game.nearest(&(last_k.clone() >> shift), PER_SCALE)),
            );
            progress((place + 1) as f64 / (2 * slacks().count()) as f64);
        }
        records.sort_by(|a, b| a.losing.cmp(&b.losing));
        let mut rest = grid(problem, FULL_GRID, slacks().take(4));
        rest.extend(records.iter().chain(&hardest).flat_map(neighbourhood));
        if problem.max_slack.is_some() {
            let across = hardest_slacks(across_slacks(
                &problem.slacks(),
                &problem.max_pile,
                &|share| progress(0.5 + share / 2.0),
            ));
            rest.extend(across.iter().step_by(20).flat_map(neighbourhood));
            rest.extend(
                across
                    .iter()
                    .flat_map(Diagonal::spoiled)
                    .map(|case| case.swapped()),
            );
            hardest.extend(across);
        }
        hardest.sort_by(|a, b| b.hardness.total_cmp(&a.hardness));
        let limits = landmarks::limits(problem);
        rest.extend(limits.iter().map(Position::swapped));
        let legal = |mut cases: Vec<Position>| {
            if problem.is_ordered {
                let in_order = |case: &Position| case.clone().min(case.swapped());
                cases = distinct(&Vec::from_iter(cases.iter().map(in_order)));
            }
            cases.retain(|case| problem.allows(case));
            cases
        };
        Groups {
            small: legal(grid(problem, FIRST_GRID, slacks().take(2))),
            records: legal(records.iter().flat_map(Diagonal::spoiled).collect()),
            hardest: legal(hardest.iter().flat_map(Diagonal::spoiled).collect()),
            round: legal(landmarks::round(problem)),
            limits: legal(limits),
            lookalikes: legal(landmarks::lookalikes(problem)),
            random: legal(random(problem, seed)),
            rest: legal(rest),
        }
    }

    /// The groups that are neither small nor records, a few cases of each in turn.
    pub fn mixed(&self) -> Vec<&Position> {
        let shares = [
            (&self.hardest, 4),
            (&self.limits, 1),
            (&self.random, 1),
            (&self.lookalikes, 1),
            (&self.round, 5),
        ];
        let mut mixed = Vec::new();
        for turn in 0..shares
            .iter()
            .map(|(group, _)| group.len())
            .max()
            .unwrap_or(0)
        {
            for (group, share) in shares {
                mixed.extend(group.iter().skip(turn * share).take(share));
            }
        }
        mixed
    }

    /// Every case once: small cases, then records from small to large, so that the first wrong
    /// answers are the smallest, and then the other groups.
    pub fn in_order(&self) -> Vec<Position> {
        let pairs: Vec<&[Position]> = self.records.chunks(2).collect();
        let first = self
            .small
            .iter()
            .chain(spread(&pairs, QUICK_RECORDS).into_iter().flatten());
        distinct(
            first
                .chain(self.mixed())
                .chain(&self.records)
                .chain(&self.rest),
        )
    }
}

fn grid(problem: &Wythoff, side: u32, slacks: impl Iterator<Item = Integer>) -> Vec<Position> {
    let pile = |offset: u32| problem.min_pile.clone() + offset;
    let mut cases: Vec<Position> = slacks
        .flat_map(|slack| {
            (0..side * side).map(move |i| Position::new(pile(i / side), pile(i % side), &slack))
        })
        .collect();
    cases.sort();
    cases
}

/// The losing position and its neighbours on and off the diagonal, in both orders.
fn neighbourhood(diagonal: &Diagonal) -> Vec<Position> {
    let near = [(0, 0), (1, 1), (-1, -1), (0, 1), (1, 0)]
        .map(|(on_a, on_b)| diagonal.losing.moved(on_a, on_b));
    near.into_iter()
        .flat_map(|case| [case.swapped(), case])
        .collect()
}

fn hardest_slacks(mut diagonals: Vec<Diagonal>) -> Vec<Diagonal> {
    diagonals.sort_by(|a, b| b.hardness.total_cmp(&a.hardness));
    let mut taken = 0;
    let mut at_scale = HashMap::new();
    diagonals.retain(|diagonal| {
        let here: &mut usize = at_scale
            .entry(diagonal.losing.b.significant_bits())
            .or_default();
        taken += 1;
        *here += 1;
        taken <= HARDEST_SLACKS || *here <= SLACKS_PER_SCALE
    });
    diagonals
}

/// Losing positions, their neighbours and plain pairs, half of them at the full size.
fn random(problem: &Wythoff, seed: u64) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut up_to = |most: &Integer, full: bool| {
        let value = random_up_to(&mut rng, most);
        if full {
            value
        } else {
            value >> rng.u32(0..=most.significant_bits())
        }
    };
    let width = Integer::from(&problem.max_pile - &problem.min_pile);
    let case = |i: usize| {
        let full = i.is_multiple_of(2);
        let slack = up_to(&(problem.slacks().len() - 1), false) + &problem.min_slack;
        let a = up_to(&width, full) + &problem.min_pile;
        let b = up_to(&width, full) + &problem.min_pile;
        let game = Game::new(&slack);
        let losing = game.losing(&game.last_k(Pile::Larger, &b));
        let step = if a.is_odd() { 1 } else { -1 };
        match i % 3 {
            0 => losing.swapped(),
            1 => losing.moved(step, step),
            _ => Position::new(a, b, slack),
        }
    };
    (0..RANDOM).map(case).collect()
}
