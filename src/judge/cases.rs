//! The cases that a solution is tried on. They come from the mathematics, not from known bugs.

use super::{
    hardness::{Diagonal, Game, across_slacks},
    problem::Problem,
};
use crate::exact::pow2;
use crate::game::Position;
use fastrand::Rng;
use rug::{Integer, integer::Order};
use std::collections::{HashMap, HashSet};

/// The side of the grid that comes first, and of the full one.
const FIRST_GRID: u32 = 5;
const FULL_GRID: u32 = 22;
/// How many of the hardest diagonals are taken: of the whole range, and of each smaller scale.
const HARDEST: usize = 300;
const PER_SCALE: usize = 6;
/// The slacks below this get the same treatment, with fewer diagonals.
const THOROUGH_SLACKS: u32 = 8;
/// How many slacks are taken for their hardness alone, and how many more at each size of pile.
const HARDEST_SLACKS: usize = 6000;
const SLACKS_PER_SCALE: usize = 30;
/// Where integer types and `double` run out of bits.
const EDGES: [u32; 5] = [31, 32, 53, 63, 64];
const RANDOM: usize = 300;

/// Legal cases in groups, each with its most telling cases first. Groups may overlap.
pub struct Cases {
    pub small: Vec<Position>,
    /// From small to large.
    pub records: Vec<Position>,
    pub limits: Vec<Position>,
    pub hardest: Vec<Position>,
    pub random: Vec<Position>,
    /// The full grid, and all the neighbours of the hard diagonals in both orders.
    pub rest: Vec<Position>,
}

impl Cases {
    pub fn new(problem: &Problem, seed: u64) -> Cases {
        let slacks = || (0..THOROUGH_SLACKS).filter(|slack| *slack <= problem.top_slack());
        let (mut records, mut hardest) = (Vec::new(), Vec::new());
        for slack in slacks() {
            let game = Game::new(slack);
            let last_k = game.last_k(&problem.max_pile, true);
            records.extend(game.records(&last_k));
            hardest.extend(game.nearest(&last_k, if slack == 0 { HARDEST } else { HARDEST / 10 }));
            let scales = (2..last_k.significant_bits()).step_by(2 + last_k.significant_bits() as usize / 64);
            hardest.extend(scales.flat_map(|shift| game.nearest(&(last_k.clone() >> shift), PER_SCALE)));
        }
        records.sort_by(|a, b| a.losing.cmp(&b.losing));
        let mut rest = grid(problem, FULL_GRID, slacks().take(4));
        rest.extend(records.iter().chain(&hardest).flat_map(neighbourhood));
        if let Some(max_slack) = &problem.max_slack {
            let across = hardest_slacks(across_slacks(max_slack, &problem.max_pile));
            rest.extend(across.iter().step_by(20).flat_map(neighbourhood));
            rest.extend(across.iter().flat_map(Diagonal::spoiled).map(|case| case.swapped()));
            hardest.extend(across);
        }
        hardest.sort_by(|a, b| b.hardness.total_cmp(&a.hardness));
        let limits = limits(problem);
        rest.extend(limits.iter().map(Position::swapped));
        let legal = |cases: Vec<Position>| distinct(cases.into_iter().filter(|case| problem.allows(case)));
        Cases {
            small: legal(grid(problem, FIRST_GRID, slacks().take(2))),
            records: legal(records.iter().flat_map(Diagonal::spoiled).collect()),
            limits: legal(limits),
            hardest: legal(hardest.iter().flat_map(Diagonal::spoiled).collect()),
            random: legal(random(problem, seed)),
            rest: legal(rest),
        }
    }

    /// Every case once. The first 300 are a fair trial by themselves: small cases, then the records
    /// from small to large, so that the first wrong answers are the smallest, then some of each group.
    pub fn in_order(&self) -> Vec<Position> {
        let pairs: Vec<&[Position]> = self.records.chunks(2).collect();
        let records = pairs.iter().rev().step_by(pairs.len().div_ceil(90).max(1)).rev().copied().flatten();
        let first =
            self.small.iter().chain(records).chain(self.limits.iter().take(16)).chain(self.random.iter().take(12));
        let turned = self.hardest.iter().take(8).map(Position::swapped);
        let groups = [&self.hardest, &self.records, &self.limits, &self.random, &self.rest];
        distinct(
            first
                .chain(self.hardest.iter().take(140))
                .cloned()
                .chain(turned)
                .chain(groups.into_iter().flatten().cloned()),
        )
    }
}

/// The cases without repeats, in their order.
pub fn distinct(cases: impl IntoIterator<Item = Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    cases.into_iter().filter(|case| seen.insert(case.clone())).collect()
}

fn grid(problem: &Problem, side: u32, slacks: impl Iterator<Item = u32>) -> Vec<Position> {
    let pile = |offset: u32| problem.min_pile.clone() + offset;
    let mut cases: Vec<Position> = slacks
        .flat_map(|slack| (0..side * side).map(move |i| Position::new(pile(i / side), pile(i % side), slack)))
        .collect();
    cases.sort();
    cases
}

/// The losing position and its neighbours on and off the diagonal, in both orders.
fn neighbourhood(diagonal: &Diagonal) -> Vec<Position> {
    let Position { a, b, slack } = &diagonal.losing;
    let near =
        [(0, 0), (1, 1), (-1, -1), (0, 1), (1, 0)].map(|(da, db)| Position::new(a.clone() + da, b.clone() + db, slack));
    near.into_iter().flat_map(|case| [case.swapped(), case]).collect()
}

fn hardest_slacks(mut diagonals: Vec<Diagonal>) -> Vec<Diagonal> {
    diagonals.sort_by(|a, b| b.hardness.total_cmp(&a.hardness));
    let (mut taken, mut at_scale) = (0, HashMap::new());
    diagonals.retain(|diagonal| {
        let here: &mut usize = at_scale.entry(diagonal.losing.b.significant_bits()).or_default();
        (taken, *here) = (taken + 1, *here + 1);
        taken <= HARDEST_SLACKS || *here <= SLACKS_PER_SCALE
    });
    diagonals
}

fn limits(problem: &Problem) -> Vec<Position> {
    let (least, most) = (&problem.min_pile, &problem.max_pile);
    let top_slack = problem.top_slack();
    let mut cases = Vec::new();
    for slack in [Integer::new(), top_slack.clone().min(1.into()), top_slack] {
        let game = Game::new(&slack);
        let around = |k: Integer| {
            [-1, 0, 1]
                .map(|step| k.clone() + step)
                .into_iter()
                .filter(|k| *k >= 0)
                .flat_map(|k| game.diagonal(k).spoiled())
        };
        let pair = |a: Integer, b: Integer| Position::new(a, b, &slack);
        cases.extend([
            pair(most.clone(), most.clone()),
            pair(least.clone(), most.clone()),
            pair(most.clone(), most.clone() - 1),
        ]);
        cases.extend(around(game.last_k(most, true)).chain(around(game.last_k(least, false))));
        for edge in EDGES.map(pow2) {
            cases.extend(
                [game.last_k(&edge, true), game.last_k(&edge, false), edge.clone()].into_iter().flat_map(around),
            );
            // The last two look like the losing 1 2 to a type that drops the high bits.
            cases.extend([(-1, -1), (0, 0), (1, 2)].map(|(a, b)| pair(edge.clone() + a, edge.clone() + b)));
            cases.push(pair(1.into(), edge + 2));
        }
    }
    cases
}

/// Losing positions, their neighbours and plain pairs, half of them at the full size.
fn random(problem: &Problem, seed: u64) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut up_to = |most: &Integer, full: bool| {
        let words: Vec<u64> = (0..most.significant_bits() / 64 + 2).map(|_| rng.u64(..)).collect();
        let value = Integer::from_digits(&words, Order::Lsf) % Integer::from(most + 1);
        if full { value } else { value >> rng.u32(0..=most.significant_bits()) }
    };
    let spread = Integer::from(&problem.max_pile - &problem.min_pile);
    let case = |i: usize| {
        let (full, slack) = (i.is_multiple_of(2), up_to(&problem.top_slack(), false));
        let (a, b) = (up_to(&spread, full) + &problem.min_pile, up_to(&spread, full) + &problem.min_pile);
        let game = Game::new(&slack);
        let diagonal = game.diagonal(game.last_k(&b, true));
        match i % 3 {
            0 => diagonal.losing.swapped(),
            1 => diagonal.beside(if a.is_odd() { 1 } else { -1 }),
            _ => Position::new(a, b, slack),
        }
    };
    (0..RANDOM).map(case).collect()
}
