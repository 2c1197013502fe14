//! Steps from one candidate of an [orbit](super::orbit) to the next: by a rise, a fall or both.

use crate::exact::pow2;
use rug::Integer;
use std::ops::{Add, Sub};

/// A gap between two candidates. Adding `time` to k moves the position on the circle by `shift`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap<T, S> {
    pub time: T,
    pub shift: S,
}

/// An iterator over the candidates of an orbit, for numbers of any size.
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

/// The place of a gap in [`Walk::gaps`].
fn gap_number(rises: bool, falls: bool) -> u8 {
    u8::from(rises) + 2 * u8::from(falls) - 1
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

    /// The three amounts that a step can add to k: a rise, a fall, and both together.
    pub fn gaps(&self) -> [Integer; 3] {
        [
            self.rise.time.clone(),
            self.fall.time.clone(),
            Integer::from(&self.rise.time + &self.fall.time),
        ]
    }

    /// Passes up to `most` candidates, and says by which of the gaps it left each.
    pub fn take_gaps(&mut self, most: usize) -> Vec<u8> {
        let mut taken = Vec::new();
        while taken.len() < most && self.peek().is_some() {
            taken.push(self.advance());
            if self.peek().is_some() {
                self.advance_in_words(most, &mut taken);
            }
        }
        taken
    }

    /// Steps by the first 61 bits of the positions and the times, until those leave a doubt.
    fn advance_in_words(&mut self, most: usize, taken: &mut Vec<u8>) {
        use std::hint::select_unpredictable as select;
        let spare = |size: &Integer| size.significant_bits().saturating_sub(61);
        let unit = spare(&Integer::from(&self.rise_below + &self.rise.shift));
        let top = |size: &Integer| Integer::from(size >> unit).to_i64_wrapping();
        let rest = Integer::from(&self.to - &self.k);
        let tick = spare(&rest);
        // Times are rounded up, so it never passes the end.
        let gap = |gap: &Gap<Integer, Integer>| Gap {
            time: (Integer::from(&gap.time >> tick) + 1_u32)
                .min(pow2(61))
                .to_i64_wrapping(),
            shift: top(&gap.shift),
        };
        let rise = gap(&self.rise);
        let fall = gap(&self.fall);
        let rise_below = top(&self.rise_below);
        let mut position = top(&self.position);
        let mut time_left = (rest >> tick).to_i64_wrapping();
        let mut rise_count = 0_u64;
        let mut fall_count = 0_u64;
        // Each step moves the position by less than one unit from the true one.
        for doubt in 1..=(most - taken.len()) as u64 {
            let margin = position
                .abs_diff(fall.shift)
                .min(position.abs_diff(rise_below));
            if time_left < 0 || margin <= doubt {
                break;
            }
            let rises = position < fall.shift;
            let falls = position >= rise_below;
            position += select(rises, rise.shift, 0) - select(falls, fall.shift, 0);
            time_left -= select(rises, rise.time, 0) + select(falls, fall.time, 0);
            rise_count += u64::from(rises);
            fall_count += u64::from(falls);
            taken.push(gap_number(rises, falls));
        }
        self.position += &self.rise.shift * rise_count;
        self.position -= &self.fall.shift * fall_count;
        self.k += &self.rise.time * rise_count;
        self.k += &self.fall.time * fall_count;
    }

    /// Passes the next candidate, and says by which of the gaps.
    fn advance(&mut self) -> u8 {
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
        gap_number(rises, falls)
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
