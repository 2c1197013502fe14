//! What a solution or a shortcut says of a position.

use crate::app::judge::case::Said;
use crate::game::Position;

/// For the player who moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Wins,
    Loses,
    /// Of a shortcut that its language gives no value.
    Undefined,
}

impl Outcome {
    pub fn that(mover_loses: bool) -> Outcome {
        if mover_loses {
            Outcome::Loses
        } else {
            Outcome::Wins
        }
    }

    /// Whether it is the other answer than the right one.
    pub fn is_wrong_for(self, case: &Position) -> bool {
        self == Outcome::that(!case.mover_loses())
    }

    /// The words are in the order `win`, `lose`.
    pub fn said(self) -> Said {
        match self {
            Outcome::Wins => Said::Word(0),
            Outcome::Loses => Said::Word(1),
            Outcome::Undefined => Said::NOTHING,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub case: Position,
    pub said: Outcome,
}

impl Claim {
    pub fn is_wrong(&self) -> bool {
        self.said.is_wrong_for(&self.case)
    }
}
