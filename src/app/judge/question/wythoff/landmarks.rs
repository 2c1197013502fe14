//! Cases at the places where programs, not slopes, go wrong: the limits, the edges of integer types,
//! round numbers where a table ends, and positions that a remainder cannot tell from a losing one.

use super::{
    hardness::{Game, Pile},
    limits::Wythoff,
};
use crate::app::judge::{case::spread, question::fault::StoredValue};
use crate::exact::{pow2, range::Range};
use crate::game::Position;
use itertools::iproduct;
use rug::Integer;

/// The primes that contest programs reduce by, and what a 32-bit or a 64-bit value does.
const MODULI: [u128; 5] = [1 << 32, 1_000_000_007, 998_244_353, 1_000_000_009, 1 << 64];
/// Where integer types run out of bits, and where `double` does.
const INTEGER_BITS: [u32; 5] = [31, 32, 63, 64, 127];
const DOUBLE_BITS: u32 = 53;
/// How many powers of each base are taken.
const MOST_POWERS: usize = 200;

pub fn moduli() -> [Integer; 5] {
    MODULI.map(Integer::from)
}

/// Where a value of the game with one slack outgrows an integer type.
#[derive(Clone, Debug, PartialEq)]
pub struct IntegerEdge {
    pub stored: StoredValue,
    /// The value reaches 2 to this power,
    pub bits: u32,
    /// first at this k.
    pub k: Integer,
}

impl IntegerEdge {
    pub fn new(game: &Game, stored: StoredValue, bits: u32) -> IntegerEdge {
        let largest = pow2(bits) - 1_u32;
        let last_k = match stored {
            StoredValue::LargerPile => game.last_k(Pile::Larger, &largest),
            StoredValue::SmallerPile => game.last_k(Pile::Smaller, &largest),
            StoredValue::K => largest,
            StoredValue::KSquared => largest.sqrt(),
            StoredValue::FiveKSquared => (largest / 5_u32).sqrt(),
        };
        IntegerEdge {
            stored,
            bits,
            k: last_k + 1,
        }
    }

    /// By ascending k.
    pub fn all(game: &Game) -> Vec<IntegerEdge> {
        let values = [
            StoredValue::LargerPile,
            StoredValue::SmallerPile,
            StoredValue::K,
            StoredValue::KSquared,
            StoredValue::FiveKSquared,
        ];
        let edge = |(stored, bits)| IntegerEdge::new(game, stored, bits);
        let mut edges = Vec::from_iter(iproduct!(values, INTEGER_BITS).map(edge));
        edges.sort_by(|a, b| a.k.cmp(&b.k));
        edges
    }
}

/// The losing positions of k and its two neighbours, then the positions beside each on its diagonal.
fn around(game: &Game, k: &Integer) -> Vec<Position> {
    let ks = [0, -1, 1].map(|step| k.clone() + step);
    let losing = ks.iter().filter(|k| **k >= 0).map(|k| game.losing(k));
    let moves = iproduct!([0, 1, -1], losing);
    moves.map(|(step, case)| case.moved(step, step)).collect()
}

/// The least slack, the next and the largest.
fn slacks(problem: &Wythoff) -> Vec<Integer> {
    let Range { from, to } = problem.slacks.clone();
    let mut slacks = vec![from.clone(), to.clone().min(from + 1), to];
    slacks.dedup();
    slacks
}

/// The positions at the limits of the problem, and at the edges of integer types.
pub fn limits(problem: &Wythoff) -> Vec<Position> {
    let least = &problem.piles.from;
    let most = &problem.piles.to;
    let mut cases = Vec::new();
    let mut ordinary = Vec::new();
    for slack in slacks(problem) {
        let game = Game::new(&slack);
        let corner = Position::new(most, most, &slack);
        let last_k = game.last_k(Pile::Larger, most);
        cases.extend([
            game.losing(&last_k),
            Position::new(least, most, &slack),
            corner.moved(0, -1),
            corner,
        ]);
        ordinary.extend(around(&game, &last_k));
        ordinary.extend(around(&game, &(game.last_k(Pile::Smaller, least) + 1)));
        for edge in INTEGER_BITS.into_iter().chain([DOUBLE_BITS]).map(pow2) {
            let ks = [Pile::Larger, Pile::Smaller].map(|pile| game.last_k(pile, &edge));
            ordinary.extend(ks.iter().chain([&edge]).flat_map(|k| around(&game, k)));
            let corner = Position::new(&edge, &edge, &slack);
            // The last two look like the losing 1 2 to a type that drops the high bits.
            ordinary.extend([
                corner.moved(-1, -1),
                corner.moved(1, 2),
                Position::new(1, edge + 2, &slack),
                corner,
            ]);
        }
    }
    let game = problem.first_game();
    let edges = IntegerEdge::all(&game);
    cases.extend(edges.iter().map(|edge| game.losing(&edge.k)));
    cases.extend(ordinary);
    cases.extend(edges.iter().flat_map(|edge| around(&game, &edge.k)));
    cases
}

/// The powers of 2 and 10 as k and as either pile, and then their neighbours.
pub fn round(problem: &Wythoff) -> Vec<Position> {
    let powers = |base: u32| {
        let all = (1..).map(|exponent| Integer::from(Integer::u_pow_u(base, exponent)));
        let within = Vec::from_iter(all.take_while(|power| *power <= problem.piles.to));
        spread(&within, MOST_POWERS)
    };
    let mut numbers = [powers(2), powers(10)].concat();
    numbers.sort();
    let game = problem.first_game();
    // Every number is a pile of exactly one losing position.
    let holding = |pile: &Integer| {
        let losing = game.losing(&game.last_k(Pile::Smaller, pile));
        if losing.a == *pile {
            losing
        } else {
            game.losing(&game.last_k(Pile::Larger, pile))
        }
    };
    let mut cases: Vec<Position> = numbers
        .iter()
        .flat_map(|number| [game.losing(number), holding(number)])
        .collect();
    for number in &numbers {
        cases.extend(around(&game, number));
        for pile in [0, -1, 1].map(|step| number.clone() + step) {
            let losing = holding(&pile);
            cases.extend([
                losing.moved(1, 1),
                losing.swapped(),
                losing,
                Position::new(&pile, &pile, &problem.slacks.from),
            ]);
        }
    }
    for slack in slacks(problem).iter().chain(&numbers) {
        if *slack > problem.slacks.from && *slack <= problem.slacks.to {
            cases.extend(around(&Game::new(slack), &2.into()));
        }
    }
    cases
}

/// Winning positions that differ from a losing one by a modulus.
pub fn lookalikes(problem: &Wythoff) -> Vec<Position> {
    let mut cases = Vec::new();
    for slack in slacks(problem) {
        let game = Game::new(slack);
        let first_k = game.last_k(Pile::Smaller, &problem.piles.from);
        let last_k = game.last_k(Pile::Larger, &problem.piles.to);
        let ks = [
            first_k.clone() + 1,
            first_k.clone() + 1000,
            first_k,
            last_k.clone() / 3,
            last_k,
        ];
        let steps = [(1, 1), (0, 1), (-1, -1), (1, 2), (1, 0), (0, -1), (2, 2)];
        for (k, (on_a, on_b), by) in iproduct!(ks, steps, moduli()) {
            cases.push(game.losing(&k).moved(by.clone() * on_a, by * on_b));
        }
    }
    cases
}

/// Whether a program that keeps the piles, k or its floor modulo this would take a position for losing.
pub fn loses_modulo(case: &Position, modulus: &Integer) -> bool {
    let game = Game::new(&case.slack);
    let gap = case.slack.clone() + 1_u32;
    let matches = |difference: Integer| {
        let losing = game.losing(&(difference.clone() / &gap));
        difference.is_divisible(&gap) && losing.a.is_congruent(case.smaller(), modulus)
    };
    let reduced = Position::new(
        case.a.clone() % modulus,
        case.b.clone() % modulus,
        &case.slack,
    );
    matches(case.difference()) || matches(case.difference() % modulus) || reduced.mover_loses()
}
