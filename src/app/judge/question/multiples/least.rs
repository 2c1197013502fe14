//! Finds the least n at which an inexact floor can spoil an answer.
//!
//! On a block of k, a computed floor lies between the floors of two lines. Floor sums tell at once
//! whether those ever leave the values that do no harm, and a block where they do is halved.
//!
//! A step of the recursion for a sum forgives a floor that is too high, up to ⌊(n + 1)x⌋: the points
//! that it then counts too many are those that the next step takes off again.

use super::{
    inexact::{Recursion, Step, Stored},
    series::Floors,
};
use crate::exact::{
    ceil, floor, line::Line, pow2, range::Range, rounding::Cut, sieve::floor_sum::floor_sum,
    staircase::Staircase,
};
use rug::{Integer, Rational};
use std::cmp::Ordering;

/// How many blocks of word size one search may examine. A block of larger numbers counts for more.
const BUDGET: u32 = 100_000;

/// A search for suspects, which are the n at which a floor first does harm.
#[derive(Default)]
pub struct Hunt {
    spent: u32,
}

impl Hunt {
    /// Whether nothing was passed over for want of budget.
    pub fn is_complete(&self) -> bool {
        self.spent <= BUDGET
    }

    /// The first k whose floor by `factor` is not from ⌊k·exact⌋ to ⌊k·exact + leeway⌋.
    pub fn first_stray(
        &mut self,
        factor: &Stored,
        exact: &Rational,
        leeway: &Rational,
        ks: &Range,
    ) -> Option<Integer> {
        let lowest = line(exact, Rational::new());
        let highest = line(exact, leeway.clone());
        let mut blocks = vec![ks.clone()];
        while let Some(block) = blocks.pop().filter(|_| self.is_complete()) {
            self.spent += 1 + (block.to.significant_bits() / 64).pow(2);
            let Some([lower, upper]) = band(factor, &block) else {
                return Some(block.from);
            };
            if !is_ever_below(&lower, &lowest, &block) && !is_ever_below(&highest, &upper, &block) {
                continue;
            }
            if block.from < block.to {
                let middle = Integer::from(&block.from + &block.to) >> 1_u32;
                blocks.extend(
                    block
                        .after(&middle)
                        .into_iter()
                        .chain(block.through(&middle)),
                );
                continue;
            }
            let product = exact.clone() * &block.from;
            let harmless = floor(&product)..=floor(&(product + leeway));
            if factor
                .floor(&block.from)
                .is_none_or(|value| !harmless.contains(&value))
            {
                return Some(block.from);
            }
        }
        None
    }

    /// The first n up to `last` for which some step of the recursion takes a floor that does harm.
    pub fn first_in(
        &mut self,
        recursion: &Recursion,
        divisor: u32,
        last: &Integer,
    ) -> Option<Integer> {
        let mut clear = last.clone();
        let mut slope = recursion.start(divisor);
        let mut steps: Vec<Step> = Vec::new();
        loop {
            // Up to `clear` the earlier steps do no harm, so the n that reaches this one rises with the first n.
            let reaching = |n: &Integer| steps.iter().try_fold(n.clone(), |n, step| step.next(&n));
            let Some(ks) = Range::between(1.into(), reaching(&clear).unwrap_or_default()) else {
                break;
            };
            let step = recursion.step(slope);
            // A step that comes again gets a smaller n than it did before.
            let is_repeated = |step: &Step| steps.iter().any(|seen| seen.fraction == step.fraction);
            if !self.is_complete() || step.as_ref().is_some_and(is_repeated) {
                break;
            }
            let stray = match &step {
                Some(step) => self.first_of_step(&recursion.d, step, &ks),
                None => Some(ks.from),
            };
            if let Some(k) = stray {
                let is_short = |ns: &Range| reaching(&ns.to).is_some_and(|n| n < k);
                let ns = Range {
                    from: 0.into(),
                    to: clear,
                };
                clear = ns.exact_prefix(is_short).map_or(ns.from, |ns| ns.to);
            }
            let Some(step) = step else { break };
            slope = step.mirror.clone();
            steps.push(step);
        }
        (clear < *last).then(|| clear + 1)
    }

    fn first_of_step(&mut self, d: &Integer, step: &Step, ks: &Range) -> Option<Integer> {
        // No ka√d is within 1/(2|ka|√d + 1) of an integer, so a root with these bits gives the same floors.
        let [a, b, c] = &step.fraction;
        let unit =
            pow2(2 * (ks.to.significant_bits() + a.significant_bits()) + d.significant_bits() + 8);
        let root = Rational::from(((unit.clone().square() * d).sqrt(), unit));
        let x = (root * a + b) / c;
        if floor(&x) != 0 {
            return Some(ks.from.clone());
        }
        self.first_stray(&step.factor, &(x.clone() + step.added), &x, ks)
    }
}

fn line(slope: &Rational, offset: Rational) -> Line<Rational> {
    Line {
        slope: slope.clone(),
        offset,
    }
}

/// Two lines between whose floors every computed floor of the block lies. `None` for a factor below 0 or without a value.
fn band(factor: &Stored, block: &Range) -> Option<[Line<Rational>; 2]> {
    let (slope, offsets) = match factor {
        Stored::Exact(x) => (x.clone(), Default::default()),
        Stored::Binary(format, x) => {
            let x = x.to_rational()?;
            let [first, last] = [&block.from, &block.to].map(|k| format.ulp(&(x.clone() * k)));
            let offsets = if last <= 1 && block.to.significant_bits() <= format.precision {
                // A product is rounded up to an integer from half a unit below it. A tie may go either way.
                [
                    first / 2_u32 - Rational::from((1, x.denom() * pow2(format.precision))),
                    last / 2_u32,
                ]
            } else {
                [last.clone() * -3, last * 3]
            };
            (x, offsets)
        }
    };
    (slope >= 0).then(|| offsets.map(|offset| line(&slope, offset)))
}

/// Whether the floor of `one` is below that of `other` at any k of the block.
fn is_ever_below(one: &Line<Rational>, other: &Line<Rational>, block: &Range) -> bool {
    let rise = Rational::from(&other.slope - &one.slope);
    let lead = Rational::from(&other.offset - &one.offset);
    // Only where the line itself is below can its floor be, and there it is never above.
    let part = match rise.cmp0() {
        Ordering::Greater => block.after(&floor(&(-lead / rise))),
        Ordering::Less => block.through(&(ceil(&(-lead / rise)) - 1)),
        Ordering::Equal => (lead > 0).then(|| block.clone()),
    };
    part.is_some_and(|part| {
        let [one, other] = [one, other].map(|line| {
            let stairs = Staircase::new(&line.slope, &line.offset, Cut::Floor);
            floor_sum(
                &part.len(),
                &stairs.scale,
                &stairs.rise,
                &stairs.numerator(&part.from),
            )
        });
        one < other
    })
}
