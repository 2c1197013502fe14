//! Finds the least position that breaks a shortcut which is not a model of ⌊kφ⌋.
//!
//! With M = m + 1, a rounding shortcut errs by at most `share`·k(M + 2). So it can be wrong only where
//! kα is that near an integer, and those k are listed and tried for each slack in turn.

use super::Algorithm;
use crate::app::judge::question::wythoff::hardness::{Game, Pile};
use crate::exact::{floor, range::Range, sieve::near, slope::Slope};
use crate::game::Position;
use rug::{Integer, Rational, ops::DivRounding};

/// The search gives up its proof after this many slacks, or this many k in all.
const MOST_SLACKS: usize = 20_001;
const MOST_DIAGONALS: usize = 200_000;

/// The wrong positions with piles from `least_pile` to `ceiling`, and whether the least is surely among them.
pub fn by_rounding(
    algorithm: &Algorithm,
    share: f64,
    least_pile: &Integer,
    ceiling: &Integer,
    slacks: &Range,
) -> (Vec<Position>, bool) {
    let share = Rational::from_f64(share).expect("a bound is finite");
    // The ceiling may be far above the least case. One slack could then use up the budget on large k,
    // so every slack is searched among smaller piles first. Nothing fails below about 1/√share.
    let mut largest: Integer =
        (floor(&share.clone().recip()).sqrt() * 4_u32 + least_pile + 1_u32) * 4_u32;
    loop {
        largest = largest.min(ceiling.clone());
        let (wrong, is_complete) = up_to(algorithm, &share, least_pile, largest.clone(), slacks);
        if !wrong.is_empty() || !is_complete || largest >= *ceiling {
            return (wrong, is_complete);
        }
        largest *= 4;
    }
}

/// One round of [`by_rounding`], for the piles up to `largest`.
fn up_to(
    algorithm: &Algorithm,
    share: &Rational,
    least_pile: &Integer,
    mut largest: Integer,
    slacks: &Range,
) -> (Vec<Position>, bool) {
    let mut wrong = Vec::new();
    let mut diagonals = 0;
    for (tried, slack) in slacks.values().enumerate() {
        let gap = slack.clone() + 1_u32;
        let last_k = |largest: &Integer| Integer::from(largest - least_pile) / &gap;
        // kα is over 1/(k(M + 2)) from any integer, and this bound on k(M + 2) falls as M grows.
        let size = Rational::from((largest.clone() - least_pile, &gap)) * (gap.clone() + 2_u32);
        if last_k(&largest) == 0 || size.clone().square() * share < 1 {
            break;
        }
        if tried == MOST_SLACKS {
            return (wrong, false);
        }
        let game = Game::new(&slack);
        let error = size * share;
        let first_k = first_k(&game, &(least_pile - floor(&error) - 1)).max(1.into());
        let Some(ks) = Range::between(first_k, last_k(&largest)) else {
            continue;
        };
        for k in near::within(&Slope::wythoff(&slack).into(), &ks, error) {
            if k > last_k(&largest) {
                break;
            }
            diagonals += 1;
            let taken = algorithm.losing_pair(&k, &slack);
            let Some(taken) = taken.filter(|_| diagonals <= MOST_DIAGONALS) else {
                return (wrong, false);
            };
            // Only the position that it takes for losing, and the one that does lose, can be answered wrongly.
            let losing = game.losing(&k);
            if taken == losing {
                continue;
            }
            for case in [taken, losing] {
                let is_legal = *least_pile <= case.a && case.a <= case.b && case.b <= largest;
                if is_legal && algorithm.loses(&case) == Some(!case.mover_loses()) {
                    largest.clone_from(&case.b);
                    wrong.push(case);
                }
            }
        }
    }
    (wrong, true)
}

/// Positions among which is the least wrong one, for a shortcut with a table that ends or with a modulus.
/// Only the least slack is needed, since a larger one moves each of them to a larger pile.
pub fn by_size(algorithm: &Algorithm, piles: &Range, slack: &Integer) -> Vec<Position> {
    let game = Game::new(slack);
    let mut suspects = match algorithm {
        Algorithm::UpTo(last_k) | Algorithm::Overflows(last_k) => {
            vec![game.losing(&first_k(&game, piles.from()).max(last_k.clone() + 1))]
        }
        // The smaller pile is off by a multiple of the modulus. With the least multiple that reaches
        // the least pile, k may be 0. Each multiple below that needs a larger k than the one before.
        Algorithm::Modulo(modulus) => {
            let reaching = piles.from().clone().div_ceil(modulus);
            let multiples = (-2..=1).map(|step| (reaching.clone() + step) * modulus);
            let lookalike = |by: Integer| {
                let k = first_k(&game, &(piles.from().clone() - &by));
                game.losing(&k).moved(&by, &by)
            };
            multiples.filter(|by| *by != 0).map(lookalike).collect()
        }
        _ => Vec::new(),
    };
    suspects.retain(|case| piles.holds(&case.b));
    suspects
}

/// The least k whose losing position has a smaller pile of at least this.
fn first_k(game: &Game, pile: &Integer) -> Integer {
    if *pile <= 0 {
        return Integer::new();
    }
    game.last_k(Pile::Smaller, &(pile.clone() - 1)) + 1
}
