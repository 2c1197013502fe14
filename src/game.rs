//! Wythoff's game: who wins, and the positions that a wrong floor spoils.
//!
//! With slack m, a move takes any number of stones from one pile, or x and y from the two with
//! |x − y| ≤ m. The mover loses exactly at (⌊kα⌋, ⌊kα⌋ + k(m + 1)), where α is the positive root of
//! α² + (m − 1)α − (m + 1). The ordinary game has m = 0 and α = φ.

use crate::exact::{constant::quadratic::Quadratic, rounding::Rounding, target::Target};
use rug::Integer;
use std::cmp::Ordering;

/// Two piles, and the slack of the game that they belong to.
///
/// Positions are ordered by the larger pile, then the smaller, then the slack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub a: Integer,
    pub b: Integer,
    pub slack: Integer,
}

impl Position {
    pub fn new(
        a: impl Into<Integer>,
        b: impl Into<Integer>,
        slack: impl Into<Integer>,
    ) -> Position {
        Position {
            a: a.into(),
            b: b.into(),
            slack: slack.into(),
        }
    }

    /// The position on diagonal k with this smaller pile.
    pub fn on_diagonal(k: &Integer, smaller: Integer, slack: &Integer) -> Position {
        let larger = Integer::from(slack + 1) * k + &smaller;
        Position::new(smaller, larger, slack)
    }

    pub fn smaller(&self) -> &Integer {
        (&self.a).min(&self.b)
    }

    pub fn larger(&self) -> &Integer {
        (&self.a).max(&self.b)
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Position) -> Ordering {
        let [own, others] = [self, other].map(|it| (it.larger(), it.smaller(), &it.slack, &it.a));
        own.cmp(&others)
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Position) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Which pile, of which game, the values of a target are the losing sizes of.
pub struct Role {
    pub slack: Integer,
    /// Whether it is the larger pile, as ⌊kφ²⌋ is.
    is_larger: bool,
}

impl Role {
    /// The role of a target, or `None` if it belongs to no game.
    pub fn of(target: &Target) -> Option<Role> {
        let floors =
            matches!(target.rounding(), Rounding::Floor | Rounding::Trunc) && !target.has_offset();
        let slope = target.slope().as_quadratic()?;
        let is_larger = *slope == Quadratic::of(3, 5, 2);
        let slack = if is_larger {
            Integer::new()
        } else {
            slope.slack()?
        };
        floors.then_some(Role { slack, is_larger })
    }

    /// The difference of the piles on diagonal 1.
    pub fn gap(&self) -> Integer {
        self.slack.clone() + 1
    }

    /// The position that a program takes for losing when it computes `value` at k. A pile may be negative.
    pub fn position(&self, k: &Integer, value: &Integer) -> Position {
        let mut smaller = value.clone();
        if self.is_larger {
            smaller -= k;
        }
        Position::on_diagonal(k, smaller, &self.slack)
    }

    /// The positions that a failure spoils: the one that loses, and the one that is taken for it.
    /// Without a value it spoils the whole diagonal, and the second is the least of that.
    pub fn spoiled(
        &self,
        k: &Integer,
        exact: &Integer,
        computed: Option<&Integer>,
        least_pile: &Integer,
    ) -> [Position; 2] {
        let least = || Position::on_diagonal(k, least_pile.clone(), &self.slack);
        [
            self.position(k, exact),
            computed.map_or_else(least, |value| self.position(k, value)),
        ]
    }
}
