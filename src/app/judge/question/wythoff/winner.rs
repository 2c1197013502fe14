//! Who wins from a position, and the positions around it.

use crate::exact::slope::Slope;
use crate::game::Position;
use rug::Integer;

impl Position {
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
        mover_loses(&self.a, &self.b, &self.slack)
    }
}

/// What a solution says of a position.
pub struct Claim {
    pub case: Position,
    /// Whether it says that the player to move loses.
    pub loses: bool,
}

impl Claim {
    pub fn is_wrong(&self) -> bool {
        self.loses != self.case.mover_loses()
    }
}

/// Whether the player to move loses, exactly. It takes the numbers apart, so that a case need not be copied.
pub fn mover_loses(a: &Integer, b: &Integer, slack: &Integer) -> bool {
    let word = |n: &Integer| n.to_u64().filter(|&n| n < 1 << 62);
    if let (Some(a), Some(b), Some(slack)) = (word(a), word(b), word(slack)) {
        return loses_in_words(a.min(b), a.abs_diff(b), slack);
    }
    let k = Position::new(a, b, slack).diagonal();
    k.is_some_and(|k| Slope::wythoff(slack).floor(k) == *a.min(b))
}

/// For x ≥ 0 and k > 0, x < kα exactly when x² + (m − 1)kx − (m + 1)k² < 0, so no root is needed.
/// With all numbers below 2^62, each product is below 2^126.
fn loses_in_words(smaller: u64, difference: u64, slack: u64) -> bool {
    let k = if slack == 0 {
        difference
    } else {
        difference / (slack + 1)
    };
    if k == 0 || k * (slack + 1) != difference {
        return smaller == 0 && difference == 0;
    }
    let x = i128::from(smaller);
    let d = i128::from(difference);
    let k = i128::from(k);
    let below = |x: i128| x * (x + d - 2 * k) < d * k;
    below(x) && !below(x + 1)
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
                assert_eq!(
                    Position::new(a, b, slack).mover_loses(),
                    loses,
                    "{a} {b} {slack}"
                );
                losing.extend(loses.then_some((a, b)));
            }
        }
    }

    #[test]
    fn agrees_with_the_smallest_unused_number_construction() {
        for slack in [0_u64, 1, 2, 5, 100] {
            let mut used = HashSet::new();
            let mut a = 0_u64;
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
            let k = Integer::from(rng.u64(1..) >> rng.u32(0..64)) + 1;
            let slack = Integer::from(rng.u64(..) >> rng.u32(0..64));
            let exact = Slope::wythoff(&slack).floor(&k);
            for offset in -1..=1 {
                assert_eq!(
                    Position::on_diagonal(&k, exact.clone() + offset, &slack).mover_loses(),
                    offset == 0
                );
            }
        }
    }
}
