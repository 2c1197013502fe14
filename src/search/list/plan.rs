//! Cuts a range into spans of about equal cost, and chooses how to search each.
//!
//! Cost is measured in bytes of expected output, so that spans bound memory as well as time. A
//! block is a run of spans that share one bound for each model.

use super::screen::Screen;
use crate::exact::{pow2, range::Range, sieve::orbit::Window, staircase::Staircase};
use crate::model::{
    Model, Pace,
    word::{Gauge, Width},
};
use crate::search::{Engine, Search, count::safe::Prover, failure::Method};
use rug::{Integer, Rational};
use std::sync::Arc;

/// What a k costs that is visited and gives no row: by a vector screen, a vector kernel, or otherwise.
const SCREENED_BYTES: f64 = 0.125;
const VECTOR_BYTES: f64 = 4.0;
const VISITED_BYTES: f64 = 16.0;

/// How one model's failures in a span are found.
#[derive(Debug)]
pub struct Plan {
    /// The exact value, as the floor of a line.
    pub line: Staircase,
    pub way: Way,
}

#[derive(Debug)]
pub enum Way {
    /// The model is proved to have no failure.
    Safe,
    /// Its failures lie in this window.
    Sieve(Window),
    /// Every k is tried. If it is `unbounded`, that is because no bound could be proved.
    Visit { unbounded: bool },
}

impl Way {
    pub fn method(&self, range: &Range) -> Method {
        let mut method = Method::default();
        match self {
            Way::Safe | Way::Sieve(_) => method.sieve = true,
            Way::Visit { unbounded } => {
                method.exhaustive = true;
                method.visited_without_bound =
                    range.len().to_u64_wrapping() * u64::from(*unbounded);
            }
        }
        method
    }
}

/// A stretch of k that one thread searches at a time, with a plan for each model.
pub struct Span {
    pub range: Range,
    pub plans: Arc<[Plan]>,
}

impl Span {
    /// The part of the span above k, with the same plans.
    pub fn after(&self, k: &Integer) -> Option<Span> {
        Some(Span {
            range: self.range.after(k)?,
            plans: self.plans.clone(),
        })
    }
}

/// Estimates what searching a range costs for one model, and chooses how to search it.
#[derive(Clone)]
pub struct Pricer<'a> {
    pub model: &'a Model,
    pub gauge: Gauge,
    engine: Engine,
    prover: Prover<'a>,
    /// The model is proved safe from the planner's position up to here.
    safe_through: Option<Integer>,
}

impl<'a> Pricer<'a> {
    pub fn new(model: &'a Model, search: &'a Search) -> Pricer<'a> {
        Pricer {
            model,
            gauge: Gauge::new(model.target()),
            engine: search.engine,
            prover: Prover::of_search(model, search),
            safe_through: None,
        }
    }

    /// The memory that a row takes, as numbers and as text.
    pub fn row_bytes(&self, range: &Range) -> f64 {
        match self.gauge.width(range) {
            Width::Narrow => 80.0,
            Width::Wide if range.len().significant_bits() <= 63 => 150.0,
            _ => 100.0 + self.gauge.bits(range),
        }
    }

    fn visit_bytes(&self, range: &Range) -> f64 {
        match (self.gauge.width(range), self.model.arithmetic.pace()) {
            (Width::Narrow, _) if Screen::covers(self.model, range) => SCREENED_BYTES,
            (Width::Narrow, Pace::Vector) => VECTOR_BYTES,
            (Width::Narrow, Pace::Words) => VISITED_BYTES,
            _ => self.row_bytes(range),
        }
    }

    /// The way to search a range, and its cost.
    fn price(&self, range: &Range) -> (Way, f64) {
        if self.safe_through.as_ref() >= Some(&range.to) {
            return (Way::Safe, 0.0);
        }
        let window = self.model.window(range);
        let share = window.as_ref().map_or(1.into(), Window::share);
        let rows = (share.clone() * range.len()).to_f64() * self.row_bytes(range);
        match (self.engine, window) {
            (Engine::Auto | Engine::Sieve, Some(window)) if window.is_empty() => (Way::Safe, 0.0),
            (Engine::Auto, Some(window)) if share < 0.5 => (Way::Sieve(window), rows),
            (Engine::Sieve, Some(window)) if share < 1 => (Way::Sieve(window), rows),
            // The bound only sizes the span here; it has no say in what is found.
            (_, window) => {
                let unbounded = window.is_none() && self.engine != Engine::Exhaustive;
                // A formula may be right where nothing is proved. If not, the span is sent in parts.
                let is_unknown = share == 1 && !self.model.arithmetic.is_always_linear();
                let rows = if is_unknown { rows / 8.0 } else { rows };
                let visits = range.len().to_f64() * self.visit_bytes(range);
                (Way::Visit { unbounded }, rows.max(visits))
            }
        }
    }

    fn plan(&mut self, range: &Range) -> Plan {
        let way = match self.price(range).0 {
            Way::Sieve(window) if window.orbit(range).walk().peek().is_none() => Way::Safe,
            way => way,
        };
        match &way {
            Way::Safe => {}
            Way::Sieve(window) => self.prover.earn(window.share(), range),
            Way::Visit { .. } => self.prover.earn(1.into(), range),
        }
        Plan {
            line: self.model.target().staircase(range),
            way,
        }
    }
}

/// What searching a range costs for all these models.
pub fn total_cost(pricers: &[Pricer], range: &Range) -> f64 {
    pricers.iter().map(|pricer| pricer.price(range).1).sum()
}

/// The spans of a range that lies between the seams of all its models, in order.
pub struct Planner<'a> {
    pricers: Vec<Pricer<'a>>,
    /// The cost that a span aims at.
    aim: f64,
    /// Spans hold 2^bits values.
    bits: u32,
    /// What is left of the current block, and of the range after it.
    block: Option<Span>,
    rest: Option<Range>,
}

impl<'a> Planner<'a> {
    pub fn new(pricers: Vec<Pricer<'a>>, range: Range, aim: f64) -> Planner<'a> {
        // A first guess: all of a range that is safe, and otherwise what a vector kernel visits.
        let bits = if total_cost(&pricers, &range) == 0.0 {
            range.len().significant_bits()
        } else {
            (aim / VECTOR_BYTES).log2() as u32
        };
        Planner {
            pricers,
            aim,
            bits,
            block: None,
            rest: Some(range),
        }
    }

    /// Leaps over a stretch for any model that makes the span short and does not fail in it.
    fn leap(&mut self, rest: &Range) -> bool {
        let span = rest.prefix(self.bits);
        let costly = self.aim / (8 * self.pricers.len()) as f64;
        let mut leapt = false;
        for pricer in &mut self.pricers {
            if pricer.engine != Engine::Exhaustive
                && pricer.price(&span).1 > costly
                && let Some(end) = pricer.prover.leap(rest, self.bits)
            {
                pricer.safe_through = Some(end);
                leapt = true;
            }
        }
        leapt
    }

    fn next_block(&mut self) -> Option<Span> {
        let rest = self.rest.take()?;
        loop {
            self.bits = rest
                .longest_prefix(self.bits, |span| {
                    total_cost(&self.pricers, span) <= self.aim
                })
                .unwrap_or(0);
            if rest.len() <= pow2(self.bits) || !self.leap(&rest) {
                break;
            }
        }
        // Share the bounds among more spans where that loosens them only a little.
        let span = rest.prefix(self.bits);
        let span_cost = total_cost(&self.pricers, &span).max(self.aim / 2.0);
        let mut longer = [8, 4]
            .into_iter()
            .filter(|more| pow2(self.bits + more) <= *rest.from.as_abs())
            .map(|more| rest.prefix(self.bits + more));
        let cheap = |block: &Range| {
            let spans = Rational::from((block.len(), span.len())).to_f64();
            total_cost(&self.pricers, block) <= 1.1 * span_cost * spans
        };
        let range = longer.find(cheap).unwrap_or(span);
        self.rest = rest.after(&range.to);
        let plans = self.pricers.iter_mut().map(|pricer| pricer.plan(&range));
        Some(Span {
            plans: plans.collect(),
            range,
        })
    }
}

impl Iterator for Planner<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let block = self.block.take().or_else(|| self.next_block())?;
        let range = block.range.prefix(self.bits);
        self.block = block.after(&range.to);
        Some(Span { range, ..block })
    }
}
