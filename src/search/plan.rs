//! Cutting a range into spans of about equal cost, and choosing how to search each.
//!
//! Cost is measured in bytes of expected output, so that spans bound memory as well as time. A
//! block is a run of spans that share one bound for each model.

use super::{Engine, safe, screen::Screen};
use crate::exact::{interval::Interval, pow2, range::Range};
use crate::model::{Model, word_limit};
use rug::{Integer, Rational};
use std::sync::Arc;

/// What a k costs that is visited and gives no row: by a vector screen, and otherwise.
const SCREENED_BYTES: f64 = 0.125;
const VISITED_BYTES: f64 = 16.0;

/// How one model's failures in a span are found.
#[derive(Debug)]
pub enum Plan {
    /// It is proved to have none.
    Skip,
    /// Among the candidates that this error bound leaves.
    Sieve(Interval),
    /// By visiting every k. `unbounded` says that this is for want of a bound.
    Visit { unbounded: bool },
}

/// One unit of work.
pub struct Span {
    pub range: Range,
    pub plans: Arc<[Plan]>,
}

/// The share of all k that an error bound leaves as candidates, up to 1.
pub fn density(error: Option<&Interval>) -> Rational {
    error.map_or(1.into(), |error| error.clone().with_zero().width().min(1.into()))
}

/// Prices ranges for one model.
pub struct Pricer<'a> {
    pub model: &'a Model,
    engine: Engine,
    word_limit: Integer,
    slope_bits: u32,
    /// The model is proved safe from the planner's position up to here.
    safe_through: Integer,
    screen: Option<Screen>,
}

impl<'a> Pricer<'a> {
    pub fn new(model: &'a Model, engine: Engine) -> Pricer<'a> {
        let slope = model.slope();
        let slope_bits = slope.floor(1).significant_bits();
        Pricer {
            model,
            engine,
            word_limit: word_limit(slope),
            slope_bits,
            safe_through: (-1).into(),
            screen: Screen::new(model),
        }
    }

    /// The memory that a row takes, as numbers and as text.
    pub fn row_bytes(&self, range: &Range) -> f64 {
        if range.to <= self.word_limit {
            80.0
        } else {
            250.0 + 1.6 * f64::from(range.to.significant_bits() + self.slope_bits)
        }
    }

    /// The plan for a range, and its cost.
    pub fn price(&self, range: &Range) -> (Plan, f64) {
        if range.to <= self.safe_through {
            return (Plan::Skip, 0.0);
        }
        let error = self.model.bound(range);
        let share = density(error.as_ref());
        let rows = (share.clone() * range.len()).to_f64() * self.row_bytes(range);
        match (self.engine, error) {
            (Engine::Auto, Some(error)) if share < 0.5 => (Plan::Sieve(error), rows),
            (Engine::Sieve, Some(error)) if share < 1 => (Plan::Sieve(error), rows),
            // The bound only sizes the span here; it has no say in what is found.
            (_, error) => {
                let each = match &self.screen {
                    _ if range.to > self.word_limit => self.row_bytes(range),
                    Some(screen) if range.to < screen.end() => SCREENED_BYTES,
                    _ => VISITED_BYTES,
                };
                let unbounded = error.is_none() && self.engine != Engine::Exhaustive;
                (Plan::Visit { unbounded }, rows.max(range.len().to_f64() * each))
            }
        }
    }
}

/// The spans of a range, in order.
pub struct Planner<'a> {
    pricers: Vec<Pricer<'a>>,
    /// The cost that a span aims at.
    target: f64,
    /// Spans hold 2^bits values.
    bits: u32,
    /// What is left of the current block, and of the range after it.
    block: Option<Span>,
    rest: Option<Range>,
}

impl<'a> Planner<'a> {
    pub fn new(models: &'a [Model], engine: Engine, range: Range, target: f64) -> Planner<'a> {
        let pricers = models.iter().map(|model| Pricer::new(model, engine)).collect();
        Planner { pricers, target, bits: 24, block: None, rest: Some(range) }
    }

    fn cost(&self, range: &Range) -> f64 {
        self.pricers.iter().map(|pricer| pricer.price(range).1).sum()
    }

    /// Leaps over a stretch for any model that makes the span short and does not fail in it.
    fn leap(&mut self, rest: &Range) -> bool {
        let (span, costly) = (rest.prefix(self.bits), self.target / (8 * self.pricers.len()) as f64);
        let mut leapt = false;
        for pricer in self.pricers.iter_mut().filter(|pricer| pricer.engine != Engine::Exhaustive) {
            if pricer.price(&span).1 > costly
                && let Some(end) = safe::leap(pricer.model, rest, self.bits)
            {
                (pricer.safe_through, leapt) = (end, true);
            }
        }
        leapt
    }

    fn next_block(&mut self) -> Option<Span> {
        let rest = self.rest.take()?;
        loop {
            self.bits = rest.longest_prefix(self.bits, |span| self.cost(span) <= self.target).unwrap_or(0);
            if rest.len() <= pow2(self.bits) || !self.leap(&rest) {
                break;
            }
        }
        // Share the bounds among more spans where that loosens them only a little.
        let span = rest.prefix(self.bits);
        let span_cost = self.cost(&span).max(self.target / 2.0);
        let mut longer = [8, 4]
            .into_iter()
            .filter(|more| pow2(self.bits + more) <= rest.from)
            .map(|more| rest.prefix(self.bits + more));
        let cheap =
            |block: &Range| self.cost(block) <= 1.1 * span_cost * Rational::from((block.len(), span.len())).to_f64();
        let range = longer.find(cheap).unwrap_or(span);
        self.rest = rest.after(&range.to);
        Some(Span { plans: self.pricers.iter().map(|pricer| pricer.price(&range).0).collect(), range })
    }
}

impl Iterator for Planner<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let Span { range: block, plans } = self.block.take().or_else(|| self.next_block())?;
        let range = block.prefix(self.bits);
        self.block = block.after(&range.to).map(|range| Span { range, plans: plans.clone() });
        Some(Span { range, plans })
    }
}
