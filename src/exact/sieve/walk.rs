//! Stepping from one candidate of an [orbit](super::orbit) to the next: by a rise, a fall or both.

use rug::Integer;
use std::ops::{Add, Sub};

/// Adding `time` to k moves the position by `shift`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap<T, S> {
    pub time: T,
    pub shift: S,
}

/// The candidates of an orbit, at any size.
#[derive(Clone, Debug)]
pub struct Walk {
    pub(super) k: Integer,
    pub(super) to: Integer,
    pub(super) position: Integer,
    /// A rise alone stays in the window from positions below this.
    pub(super) rise_below: Integer,
    pub(super) rise: Gap<Integer, Integer>,
    pub(super) fall: Gap<Integer, Integer>,
}

impl Iterator for Walk {
    type Item = Integer;

    fn next(&mut self) -> Option<Integer> {
        let k = self.peek()?.clone();
        self.advance();
        Some(k)
    }
}

impl Walk {
    /// The next candidate.
    pub fn peek(&self) -> Option<&Integer> {
        (self.k <= self.to).then_some(&self.k)
    }

    /// What a rise, a fall and both add to k.
    pub fn gaps(&self) -> [Integer; 3] {
        [
            self.rise.time.clone(),
            self.fall.time.clone(),
            Integer::from(&self.rise.time + &self.fall.time),
        ]
    }

    /// Passes the next candidate, and says by which of the gaps.
    pub fn advance(&mut self) -> usize {
        let rises = self.position < self.fall.shift;
        let falls = self.position >= self.rise_below;
        if rises {
            self.position += &self.rise.shift;
            self.k += &self.rise.time;
        }
        if falls {
            self.position -= &self.fall.shift;
            self.k += &self.fall.time;
        }
        usize::from(rises) + 2 * usize::from(falls) - 1
    }

    /// The same walk in machine words, as steps from `from`, for a range of fewer than 2^62 values.
    pub fn in_words(&self, from: &Integer) -> WordWalk {
        let sizes = [
            &self.position,
            &self.rise_below,
            &self.rise.shift,
            &self.fall.shift,
        ];
        if sizes.iter().all(|size| size.significant_bits() < 63) {
            WordWalk::Narrow(self.stepper(from, Integer::to_u64_wrapping))
        } else {
            WordWalk::Wide(self.stepper(from, Integer::to_u128_wrapping))
        }
    }

    pub(super) fn stepper<P>(&self, from: &Integer, word: fn(&Integer) -> P) -> Stepper<P> {
        // A time that is cut to 2^62 still leaves the range, and three of them add up without overflow.
        let time = |n: &Integer| n.to_u64().unwrap_or(u64::MAX).min(1 << 62);
        let gap = |gap: &Gap<Integer, Integer>| Gap {
            time: time(&gap.time),
            shift: word(&gap.shift),
        };
        Stepper {
            k: time(&(&self.k - from).into()),
            to: time(&(&self.to - from).into()),
            position: word(&self.position),
            rise_below: word(&self.rise_below),
            rise: gap(&self.rise),
            fall: gap(&self.fall),
        }
    }
}

/// A [`Walk`] in the narrowest machine words that hold its positions.
#[derive(Debug)]
pub enum WordWalk {
    Narrow(Stepper<u64>),
    Wide(Stepper<u128>),
}

impl WordWalk {
    /// Fills `out` with the next candidates, as far as there are any, and gives their number.
    pub fn fill<T>(&mut self, out: &mut [T], convert: impl Fn(u64) -> T) -> usize {
        match self {
            WordWalk::Narrow(stepper) => stepper.fill(out, convert),
            WordWalk::Wide(stepper) => stepper.fill(out, convert),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stepper<P> {
    k: u64,
    to: u64,
    position: P,
    rise_below: P,
    rise: Gap<u64, P>,
    fall: Gap<u64, P>,
}

impl<P: Copy + Ord + Default + Add<Output = P> + Sub<Output = P>> Stepper<P> {
    /// A function of its own keeps all its values in registers.
    #[inline(never)]
    fn fill<T>(&mut self, out: &mut [T], convert: impl Fn(u64) -> T) -> usize {
        use std::hint::select_unpredictable as select;
        let Stepper {
            mut k,
            to,
            mut position,
            rise_below,
            rise,
            fall,
        } = *self;
        let none = P::default();
        let mut len = 0;
        while len < out.len() && k <= to {
            out[len] = convert(k);
            len += 1;
            let rises = position < fall.shift;
            let falls = position >= rise_below;
            position = position + select(rises, rise.shift, none) - select(falls, fall.shift, none);
            k += select(rises, rise.time, 0) + select(falls, fall.time, 0);
        }
        self.k = k;
        self.position = position;
        len
    }
}
