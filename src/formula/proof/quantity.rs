//! Represents what is proved of one of a formula's values on a block of k.
//!
//! A floor moves a value by up to 1, which would leave every k a candidate. So a quantity x has two
//! enclosures: one of x itself, and one of some y with ⌊y⌋ = ⌊x⌋. The second survives floors, by
//! ⌊x⌋ + n = ⌊x + n⌋ and ⌊⌊x⌋/n⌋ = ⌊x/n⌋ for whole n > 0.

use super::enclosure::Enclosure;
use crate::exact::{dyadic, interval::Interval};
use rug::{Integer, Rational};

/// A finer grain than 2^-this is forgotten. Every format has subnormals finer than that.
const GRAIN_BITS: u32 = 128;

#[derive(Clone, Debug)]
pub struct Quantity {
    pub value: Enclosure,
    /// Encloses a number that has the same floor.
    pub same_floor: Enclosure,
    /// Encloses a number that lies between the same multiples of 1/2, which serves `x + 0.5`.
    pub same_half: Option<Enclosure>,
    /// A g > 0 for which g times the value is always whole.
    pub grain: Option<Integer>,
}

/// The interval from −η to 0, for some η > 0 that is too small to matter.
pub fn just_below() -> Interval {
    Interval::new(-dyadic(-300), 0)
}

impl Quantity {
    pub fn new(value: Enclosure, grain: Option<Integer>) -> Quantity {
        let grain = grain.filter(|grain| grain.significant_bits() <= GRAIN_BITS);
        Quantity {
            same_floor: value.clone(),
            same_half: None,
            value,
            grain,
        }
    }

    /// A quantity whose values are whole numbers.
    pub fn whole(value: Enclosure) -> Quantity {
        Quantity::new(value, Some(1.into()))
    }

    pub fn constant(value: impl Into<Rational>) -> Quantity {
        let value: Rational = value.into();
        Quantity::new(Enclosure::constant(&value), Some(value.denom().clone()))
    }

    pub fn is_whole(&self) -> bool {
        self.grain.as_ref().is_some_and(|grain| *grain == 1)
    }

    /// Takes the narrowest of the ways to enclose a number with the same floor.
    pub fn or_same_floor(
        mut self,
        others: impl IntoIterator<Item = Option<Enclosure>>,
    ) -> Quantity {
        for other in others.into_iter().flatten() {
            if other.slack.width() < self.same_floor.slack.width() {
                self.same_floor = other;
            }
        }
        self
    }

    /// The negated quantity. It uses −⌊y⌋ = ⌊1 − y − η⌋, which holds for every small enough η > 0.
    pub fn negated(&self) -> Quantity {
        let mirrored = || {
            let from_one = Enclosure::constant(1).minus(&self.same_floor);
            from_one.widened(&just_below())
        };
        Quantity::new(self.value.negated(), self.grain.clone())
            .or_same_floor([self.is_whole().then(mirrored)])
    }

    /// The sum of two quantities. It uses ⌊x + n⌋ = ⌊x⌋ + n for whole n, and the same holds in halves.
    pub fn plus(&self, other: &Quantity) -> Quantity {
        let grains = self.grain.clone().zip(other.grain.as_ref());
        let grain = grains.map(|(a, b)| a.lcm(b));
        let shifted = |x: &Quantity, n: &Quantity| match n.grain.as_ref()?.to_u8()? {
            1 => Some(x.same_floor.plus(&n.value)),
            2 => Some(x.same_half.as_ref()?.plus(&n.value)),
            _ => None,
        };
        Quantity::new(self.value.plus(&other.value), grain)
            .or_same_floor([shifted(self, other), shifted(other, self)])
    }

    /// The quantity times a constant. It uses ⌊x/n⌋ = ⌊⌊x⌋/n⌋ for whole n > 0.
    pub fn scaled(&self, factor: &Rational) -> Quantity {
        if *factor < 0 {
            return self.negated().scaled(&Rational::from(-factor));
        }
        let divided = (*factor.numer() == 1).then(|| self.same_floor.scaled(factor));
        let grain = self.grain.clone().map(|grain| grain * factor.denom());
        Quantity::new(self.value.scaled(factor), grain).or_same_floor([divided])
    }

    pub fn floor(&self) -> Quantity {
        if self.is_whole() {
            return self.clone();
        }
        if let Some(floor) = self.same_floor.exact_floor() {
            return Quantity::whole(floor);
        }
        let value = self.same_floor.clone().widened(&Interval::new(-1, 0));
        Quantity {
            same_floor: self.same_floor.clone(),
            ..Quantity::whole(value)
        }
    }

    pub fn tidied(self, ks: &Interval) -> Quantity {
        Quantity {
            value: self.value.tidied(ks),
            same_floor: self.same_floor.tidied(ks),
            same_half: self.same_half.map(|enclosure| enclosure.tidied(ks)),
            grain: self.grain,
        }
    }
}
