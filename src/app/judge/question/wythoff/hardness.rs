//! The diagonals of the game on which a floor is hardest to get right.
//!
//! A rounding error grows with the larger pile, and does harm once it passes the distance of kα from
//! an integer. So hardness is the pile divided by that distance.

use crate::app::judge::case::spread;
use crate::exact::{
    floor, pow2,
    range::Range,
    sieve::{
        convergents::{denominators, records, stand_in},
        near,
    },
    slope::Slope,
    target::Target,
};
use crate::game::Position;
use crate::text::digits::log10;
use rug::{Integer, Rational};
use std::collections::BTreeSet;

/// So many of the least slacks are tried, and this many next to each other landmark.
const SMALL_SLACKS: u32 = 20_000;
const NEAR_LANDMARK: u32 = 300;
/// At most so many records are taken, which is more than piles up to 10^100 have.
const MOST_RECORDS: usize = 500;

/// The positions with |a − b| = k(m + 1).
#[derive(Clone, Debug)]
pub struct Diagonal {
    /// The position on it that loses.
    pub losing: Position,
    /// +1 or −1: the way in which a small error would move the floor.
    pub side: i32,
    /// log10 of the hardness.
    pub hardness: f64,
}

/// One of the two piles of a losing position.
#[derive(Clone, Copy, PartialEq)]
pub enum Pile {
    Smaller,
    Larger,
}

/// The game with one slack.
pub struct Game {
    slack: Integer,
    slope: Slope,
}

impl Game {
    pub fn new(slack: impl Into<Integer>) -> Game {
        let slack: Integer = slack.into();
        Game {
            slope: Slope::wythoff(&slack),
            slack,
        }
    }

    pub fn diagonal(&self, k: Integer) -> Diagonal {
        let product = Target::from(self.slope.clone()).real_value(&k, 16);
        let smaller = floor(&product);
        let offset = product.clone() - product.round();
        let losing = Position::on_diagonal(&k, smaller, &self.slack);
        let hardness = if k == 0 {
            0.0
        } else {
            log10(&(Rational::from(&losing.b) / &offset))
        };
        Diagonal {
            losing,
            side: if offset < 0 { 1 } else { -1 },
            hardness,
        }
    }

    /// The losing position of diagonal k.
    pub fn losing(&self, k: &Integer) -> Position {
        Position::on_diagonal(k, self.slope.floor(k), &self.slack)
    }

    /// The last k whose losing position has this pile within `limit`.
    pub fn last_k(&self, pile: Pile, limit: &Integer) -> Integer {
        let gap = if pile == Pile::Larger {
            self.slack.clone() + 1
        } else {
            Integer::new()
        };
        let alpha = self.slope.enclose(limit.significant_bits() + 8).lo;
        let mut k = floor(&(Rational::from(limit.clone() + 1) / (alpha + &gap)));
        while k > 0 && self.slope.floor(&k) + &k * &gap > *limit {
            k -= 1;
        }
        k
    }

    /// The diagonals that come nearer to an integer, from their side, than all before them.
    /// Of very many, some are left out.
    pub fn records(&self, last_k: &Integer) -> Vec<Diagonal> {
        spread(&records(&self.slope, last_k), MOST_RECORDS)
            .into_iter()
            .map(|k| self.diagonal(k))
            .collect()
    }

    /// About `count` diagonals up to `last_k` whose kα is nearest an integer.
    pub fn nearest(&self, last_k: &Integer, count: usize) -> Vec<Diagonal> {
        let Some(range) = Range::between(1.into(), last_k.clone()) else {
            return Vec::new();
        };
        near::nearest(&self.slope.clone().into(), &range, count)
            .map(|k| self.diagonal(k))
            .collect()
    }
}

/// The hardest diagonal of each slack that is worth trying.
///
/// With M = m + 1, α − 1 = 1/(M + 1/(M + …)), so the i-th convergent has a pile near M^(i+1) and a
/// hardness near the square of that. The hardest slacks are those just under a root of the limit.
pub fn across_slacks(legal: &Range, max_pile: &Integer, progress: &dyn Fn(f64)) -> Vec<Diagonal> {
    let top = (&legal.to).min(max_pile);
    let roots = (1..=max_pile.significant_bits() / SMALL_SLACKS.ilog2())
        .map(|depth| max_pile.clone().root(depth).min(top.clone()));
    let mut slacks: BTreeSet<Integer> = legal.values().take(SMALL_SLACKS as usize).collect();
    slacks.extend(
        roots
            .take(8)
            .flat_map(|root| (0..NEAR_LANDMARK).map(move |below| root.clone() - below)),
    );
    slacks.extend(
        (0..top.significant_bits())
            .flat_map(|bits| [pow2(bits) - 1, pow2(bits), pow2(bits) * 3 / 2]),
    );
    // Huge piles make each slack slow to try, and leave less to tell the small ones apart.
    let stride = 1 + max_pile.significant_bits() as usize / 128;
    slacks.retain(|slack| *slack >= legal.from && slack <= top);
    let hardest = |(place, slack): (usize, &Integer)| {
        progress(place as f64 / slacks.len() as f64);
        let game = Game::new(slack);
        let last_k = game.last_k(Pile::Larger, max_pile);
        denominators(&stand_in(&game.slope, &last_k))
            .take_while(|q| *q <= last_k)
            .last()
            .map(|k| game.diagonal(k))
    };
    slacks
        .iter()
        .enumerate()
        .step_by(stride)
        .filter_map(hardest)
        .collect()
}
