//! What a solution or a shortcut says of a position.

use crate::app::judge::case::Said;
use crate::game::Position;

/// The outcome of a position for the player who moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForMover {
    Wins,
    Loses,
    /// The result of a shortcut whose language leaves it undefined.
    Undefined,
}

impl ForMover {
    pub fn that(mover_loses: bool) -> ForMover {
        if mover_loses {
            ForMover::Loses
        } else {
            ForMover::Wins
        }
    }

    /// Whether it is the other answer than the right one.
    pub fn is_wrong_for(self, case: &Position) -> bool {
        self == ForMover::that(!case.mover_loses())
    }

    /// The outcome as one of a problem's words, which are in the order `win`, `lose`.
    pub fn said(self) -> Said {
        match self {
            ForMover::Wins => Said::Word(0),
            ForMover::Loses => Said::Word(1),
            ForMover::Undefined => Said::NOTHING,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub case: Position,
    pub said: ForMover,
}

impl Claim {
    pub fn is_wrong(&self) -> bool {
        self.said.is_wrong_for(&self.case)
    }
}
