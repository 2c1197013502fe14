//! The limits of a problem about Wythoff's game, and how its cases stand for positions.

use super::hardness::{Game, Pile};
use crate::app::judge::case::{Case, Said};
use crate::exact::range::Range;
use crate::game::Position;
use rug::Integer;

/// A wrong answer with piles up to this far above the least cannot come from rounding.
const SMALL: u32 = 100;

/// A problem that asks who wins Wythoff's game.
#[derive(Clone, Debug)]
pub struct Wythoff {
    pub piles: Range,
    /// Whether the first pile is promised to be at most the second.
    pub is_ordered: bool,
    /// Whether each case ends with its slack. If not, the only slack is 0.
    pub has_slack: bool,
    pub slacks: Range,
    /// The answers for when the mover wins, and loses.
    pub words: [String; 2],
}

pub(super) fn slack_of(case: &Case) -> &Integer {
    static NONE: Integer = Integer::new();
    case.numbers.get(2).unwrap_or(&NONE)
}

pub fn position(case: &Case) -> Position {
    Position::new(&case.numbers[0], &case.numbers[1], slack_of(case))
}

/// The answer as one of a problem's words, which are in the order `win`, `lose`.
pub(super) fn said(mover_loses: bool) -> Said {
    Said::Word(mover_loses.into())
}

/// The key that orders cases: the larger pile, the smaller pile, the slack and the first pile.
pub(super) fn size(case: &Case) -> [&Integer; 4] {
    let a = &case.numbers[0];
    let b = &case.numbers[1];
    [a.max(b), a.min(b), slack_of(case), a]
}

impl Wythoff {
    pub fn case(&self, Position { a, b, slack }: Position) -> Case {
        let numbers = if self.has_slack {
            vec![a, b, slack]
        } else {
            vec![a, b]
        };
        Case { numbers }
    }

    pub(super) fn all_cases(&self, positions: impl IntoIterator<Item = Position>) -> Vec<Case> {
        positions.into_iter().map(|one| self.case(one)).collect()
    }

    /// The game with the least legal slack.
    pub fn first_game(&self) -> Game {
        Game::new(&self.slacks.from)
    }

    pub(super) fn has_small_piles(&self, larger: &Integer) -> bool {
        *larger <= self.piles.from.clone() + SMALL
    }

    /// The last k whose losing position with the least slack is within the limit on the piles.
    pub fn last_k(&self) -> Integer {
        self.first_game().last_k(Pile::Larger, &self.piles.to)
    }
}
