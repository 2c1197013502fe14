//! The positions that a solution is tried on.

use super::{
    hardness::{Diagonal, Game, Pile, across_slacks},
    landmarks,
    limits::{Wythoff, position},
};
use crate::app::judge::{
    case::{Case, Cases, distinct, in_turns, random_up_to, spread},
    question::rules::QuestionRules,
};
use crate::game::Position;
use fastrand::Rng;
use itertools::iproduct;
use rug::Integer;
use std::collections::HashMap;

/// How many of the quick cases may be diagonals that set a record, with two cases each.
const QUICK_RECORDS: usize = 90;
/// The side of the grid that comes first, and of the full one.
const FIRST_GRID: usize = 5;
const FULL_GRID: usize = 22;
/// How many of the hardest diagonals are taken: of the whole range, and of each smaller scale.
const HARDEST: usize = 300;
const PER_SCALE: usize = 6;
/// So many of the least slacks get the same treatment, with fewer diagonals.
const THOROUGH_SLACKS: usize = 8;
/// How many slacks are taken for their hardness alone, and how many more at each size of pile.
const HARDEST_SLACKS: usize = 6000;
const SLACKS_PER_SCALE: usize = 30;
const RANDOM: usize = 300;

/// Makes the cases for a problem. Small ones come first, and then records from small to large, so that the
/// first wrong answers are the smallest. `progress` is told which share is done.
pub fn all(problem: &Wythoff, seed: u64, progress: &dyn Fn(f64)) -> Cases {
    let (records, mut hardest) = of_least_slacks(problem, &|share| progress(share / 2.0));
    let mut rest = grid(problem, FULL_GRID, 4);
    rest.extend(records.iter().chain(&hardest).flat_map(neighbourhood));
    if problem.has_slack {
        let across = hardest_slacks(problem, &|share| progress(0.5 + share / 2.0));
        rest.extend(across.iter().step_by(20).flat_map(neighbourhood));
        rest.extend(spoiled(&across).iter().map(Position::swapped));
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
        problem.legal(problem.all_cases(cases))
    };
    let small = legal(grid(problem, FIRST_GRID, 2));
    let records = legal(spoiled(&records));
    let hardest = legal(spoiled(&hardest));
    let mixed = in_turns(&[
        (hardest.clone(), 4),
        (legal(limits), 1),
        (legal(random(problem, seed)), 1),
        (legal(landmarks::lookalikes(problem)), 1),
        (legal(landmarks::round(problem)), 5),
    ]);
    let pairs: Vec<&[Case]> = records.chunks(2).collect();
    let quick_records = spread(&pairs, QUICK_RECORDS).concat();
    let in_order = [&small, &quick_records, &mixed, &records, &legal(rest)];
    let losing = small.iter().rfind(|case| position(case).mover_loses());
    Cases {
        all: distinct(in_order.into_iter().flatten()),
        basics: small.first().into_iter().chain(losing).cloned().collect(),
        hardest: hardest.into_iter().take(Cases::CHOSEN).collect(),
        varied: mixed.into_iter().take(Cases::CHOSEN).collect(),
        small: small.len(),
        records,
    }
}

/// For the least few slacks: the diagonals that set a record, from small to large, and the hardest at every scale.
fn of_least_slacks(problem: &Wythoff, progress: &dyn Fn(f64)) -> (Vec<Diagonal>, Vec<Diagonal>) {
    let slacks = Vec::from_iter(problem.slacks.values().take(THOROUGH_SLACKS));
    let mut records = Vec::new();
    let mut hardest = Vec::new();
    for (place, slack) in slacks.iter().enumerate() {
        let game = Game::new(slack);
        let last_k = game.last_k(Pile::Larger, &problem.piles.to);
        records.extend(game.records(&last_k));
        hardest.extend(game.nearest(&last_k, if place == 0 { HARDEST } else { HARDEST / 10 }));
        let bits = last_k.significant_bits();
        for shift in (2..bits).step_by(2 + bits as usize / 64) {
            hardest.extend(game.nearest(&(last_k.clone() >> shift), PER_SCALE));
        }
        progress((place + 1) as f64 / slacks.len() as f64);
    }
    records.sort_by(|a, b| a.losing.cmp(&b.losing));
    (records, hardest)
}

/// The two positions of each diagonal that a small error spoils.
fn spoiled(diagonals: &[Diagonal]) -> Vec<Position> {
    let both =
        |Diagonal { losing, side, .. }: &Diagonal| [losing.clone(), losing.moved(*side, *side)];
    diagonals.iter().flat_map(both).collect()
}

/// Every position with one of the `side` least sizes in each pile, and one of so many least slacks.
fn grid(problem: &Wythoff, side: usize, slacks: usize) -> Vec<Position> {
    let piles = Vec::from_iter(problem.piles.values().take(side));
    let triples = iproduct!(problem.slacks.values().take(slacks), &piles, &piles);
    let mut cases = Vec::from_iter(triples.map(|(slack, a, b)| Position::new(a, b, slack)));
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

/// The hardest diagonals of all slacks, and some more at each size of pile.
fn hardest_slacks(problem: &Wythoff, progress: &dyn Fn(f64)) -> Vec<Diagonal> {
    let mut diagonals = across_slacks(&problem.slacks, &problem.piles.to, progress);
    diagonals.sort_by(|a, b| b.hardness.total_cmp(&a.hardness));
    let mut taken = 0;
    let mut at_scale = HashMap::new();
    diagonals.retain(|diagonal| {
        let scale = diagonal.losing.b.significant_bits();
        let here: &mut usize = at_scale.entry(scale).or_default();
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
    let width = Integer::from(&problem.piles.to - &problem.piles.from);
    let case = |i: usize| {
        let full = i.is_multiple_of(2);
        let slack = up_to(&(problem.slacks.len() - 1), false) + &problem.slacks.from;
        let a = up_to(&width, full) + &problem.piles.from;
        let b = up_to(&width, full) + &problem.piles.from;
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
