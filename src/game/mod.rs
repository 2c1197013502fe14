//! Wythoff's game: who wins, and the positions that a wrong floor spoils.
//!
//! With slack m, a move takes any number of stones from one pile, or x and y from the two with
//! |x − y| ≤ m. The mover loses exactly at (⌊kα⌋, ⌊kα⌋ + k(m + 1)), where α is the positive root of
//! α² + (m − 1)α − (m + 1). The ordinary game has m = 0 and α = φ.

#[cfg(feature = "cli")]
pub mod hardness;

use crate::exact::{rounding::Rounding, slope::Slope, target::Target};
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
    pub fn new(a: impl Into<Integer>, b: impl Into<Integer>, slack: impl Into<Integer>) -> Position {
        Position { a: a.into(), b: b.into(), slack: slack.into() }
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

    /// |a − b|.
    pub fn difference(&self) -> Integer {
        (self.larger() - self.smaller()).into()
    }

    pub fn swapped(&self) -> Position {
        Position::new(&self.b, &self.a, &self.slack)
    }

    /// The position with these many more stones in each pile.
    pub fn moved(&self, on_a: impl Into<Integer>, on_b: impl Into<Integer>) -> Position {
        Position::new(on_a.into() + &self.a, on_b.into() + &self.b, &self.slack)
    }

    /// The k with |a − b| = k(m + 1), if there is one.
    pub fn diagonal(&self) -> Option<Integer> {
        let (k, rest) = self.difference().div_rem(Integer::from(&self.slack + 1));
        (rest == 0).then_some(k)
    }

    /// Whether the player to move loses, exactly.
    pub fn mover_loses(&self) -> bool {
        let word = |n: &Integer| n.to_u64().filter(|&n| n < 1 << 62);
        if let (Some(a), Some(b), Some(slack)) = (word(&self.a), word(&self.b), word(&self.slack)) {
            return loses_in_words(a.min(b), a.abs_diff(b), slack);
        }
        self.diagonal().is_some_and(|k| Slope::wythoff(&self.slack).floor(k) == *self.smaller())
    }
}

/// For x ≥ 0 and k > 0, x < kα exactly when x² + (m − 1)kx − (m + 1)k² < 0, so no root is needed.
/// With all numbers below 2^62, each product is below 2^126.
fn loses_in_words(smaller: u64, difference: u64, slack: u64) -> bool {
    let k = if slack == 0 { difference } else { difference / (slack + 1) };
    if k == 0 || k * (slack + 1) != difference {
        return smaller == 0 && difference == 0;
    }
    let (x, d, k) = (i128::from(smaller), i128::from(difference), i128::from(k));
    let below = |x: i128| x * (x + d - 2 * k) < d * k;
    below(x) && !below(x + 1)
}

impl Ord for Position {
    fn cmp(&self, other: &Position) -> Ordering {
        (self.larger(), self.smaller(), &self.slack, &self.a).cmp(&(
            other.larger(),
            other.smaller(),
            &other.slack,
            &other.a,
        ))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Position) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Which pile of which game a target gives.
pub struct Role {
    pub slack: Integer,
    /// Whether it is the larger pile, as ⌊kφ²⌋ is.
    is_larger: bool,
}

impl Role {
    /// `None` if the target belongs to no game.
    pub fn of(target: &Target) -> Option<Role> {
        let floors = matches!(target.rounding(), Rounding::Floor | Rounding::Trunc) && !target.has_offset();
        let is_larger = *target.slope() == Slope::phi_squared();
        let slack = if is_larger { Integer::new() } else { target.slope().slack()? };
        floors.then_some(Role { slack, is_larger })
    }

    /// The difference of the piles on diagonal 1.
    pub fn gap(&self) -> Integer {
        self.slack.clone() + 1
    }

    /// The position that a program takes for losing when it computes `value` at k. A pile may be negative.
    pub fn position(&self, k: &Integer, value: &Integer) -> Position {
        Position::on_diagonal(k, if self.is_larger { Integer::from(value - k) } else { value.clone() }, &self.slack)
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
        [self.position(k, exact), computed.map_or_else(least, |value| self.position(k, value))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn agrees_with_a_search_of_the_game() {
        const SIZE: usize = 70;
        for slack in [0, 1, 2, 3, 7, 40] {
            let mut losing: Vec<(usize, usize)> = Vec::new();
            for (a, b) in (0..SIZE).flat_map(|a| (0..SIZE).map(move |b| (a, b))) {
                let can_move_to = |&(x, y): &(usize, usize)| {
                    x <= a && y <= b && (x == a || y == b || (a - x).abs_diff(b - y) <= slack)
                };
                let loses = !losing.iter().any(can_move_to);
                assert_eq!(Position::new(a, b, slack).mover_loses(), loses, "{a} {b} {slack}");
                losing.extend(loses.then_some((a, b)));
            }
        }
    }

    #[test]
    fn agrees_with_the_smallest_unused_number_construction() {
        for slack in [0_u64, 1, 2, 5, 100] {
            let (mut used, mut a) = (HashSet::new(), 0_u64);
            for k in 0..20_000 {
                while used.contains(&a) {
                    a += 1;
                }
                let b = a + k * (slack + 1);
                used.extend([a, b]);
                assert!(Position::new(b, a, slack).mover_loses());
                assert!(!Position::new(a + 1, b + 1, slack).mover_loses());
                assert_eq!(Slope::wythoff(&slack.into()).floor(k), a);
            }
        }
    }

    #[test]
    fn words_and_big_numbers_agree_across_their_border() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let (k, slack) =
                (Integer::from(rng.u64(1..) >> rng.u32(0..64)) + 1, Integer::from(rng.u64(..) >> rng.u32(0..64)));
            let exact = Slope::wythoff(&slack).floor(&k);
            for offset in -1..=1 {
                assert_eq!(Position::on_diagonal(&k, exact.clone() + offset, &slack).mover_loses(), offset == 0);
            }
        }
    }
}
