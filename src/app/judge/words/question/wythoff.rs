//! The values for the sentences about Wythoff's game.

use super::wording::Wording;
use crate::app::judge::{
    case::Case,
    question::wythoff::{
        Wythoff,
        fault::{GameFault, Likeness, LogicError, right_decimals},
        fix::PileSize,
        landmarks::{IntegerEdge, StoredValue},
        position,
    },
    words::{
        escape::{c_string, tex_code},
        phrases::{Phrasebook, Worded},
    },
};
use crate::error::quoted;
use crate::exact::pow2;
use crate::text::digits::scientific;
use minijinja::{Value, context};
use std::sync::LazyLock;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("wythoff.toml")));

impl Wording for Wythoff {
    fn phrases(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn facts(&self) -> Value {
        let words =
            |escape: fn(&str) -> String| Vec::from_iter(self.words.iter().map(|word| escape(word)));
        context! {
            words => self.words.to_vec(),
            tex_words => words(tex_code),
            c_words => words(c_string),
            quoted_win => quoted(&self.words[0]),
            slack => self.max_slack.is_some(),
            has_other_slacks => self.top_slack() > self.min_slack,
            is_ordered => self.is_ordered,
            is_big => PileSize::of(self) == PileSize::Big,
            last_k => self.last_k().to_string(),
        }
    }

    fn place(&self, case: &Case) -> String {
        let position = position(case);
        let k = position.difference() / (position.slack.clone() + 1);
        match self.max_slack {
            Some(_) => format!("k = {k} with m = {}", position.slack),
            None => format!("k = {k}"),
        }
    }
}

pub fn word(problem: &Wythoff, fault: &GameFault, facts: Value) -> Worded {
    let plain = |key: &'static str| (key, context! {});
    let (key, values) = match fault {
        GameFault::Precision(likeness) => return of_likeness(problem, likeness, facts),
        GameFault::Constant(error) => {
            let decimals = right_decimals(error);
            let values = context! { decimals, error => scientific(error), ..facts };
            return Worded {
                roundings: vec![format!("a constant with about {decimals} decimals")],
                ..PHRASES.finding("constant", values)
            };
        }
        GameFault::Swapped => plain("swapped"),
        GameFault::LogicError(LogicError::ZeroZero) => plain("zero-zero"),
        GameFault::LogicError(LogicError::EqualPiles) => plain("equal-piles"),
        GameFault::LogicError(LogicError::EmptyPile) => plain("empty-pile"),
        GameFault::LogicError(LogicError::LargerFirst) => plain("larger-first"),
        GameFault::LogicError(LogicError::SmallerFirst) => plain("smaller-first"),
        GameFault::LogicError(LogicError::Small) => plain("small"),
        GameFault::Isolated => plain("isolated"),
        GameFault::Unexplained => plain("unexplained"),
        GameFault::Tolerance(size) => ("tolerance", context! { size => scientific(size) }),
        GameFault::OnlyWhenHard(bits) => ("only-when-hard", context! { bits => *bits }),
        GameFault::Width(bits) => ("width", context! { bits => *bits }),
        GameFault::ShortTable(last) => ("short-table", context! { last => last.to_string() }),
        GameFault::OtherRounding(rounding) => (
            "other-rounding",
            context! { to_nearest => rounding.is_to_nearest() },
        ),
        GameFault::Modulus(modulus) => {
            let bits = [32, 64].into_iter().find(|bits| *modulus == pow2(*bits));
            ("modulus", context! { bits, modulus => modulus.to_string() })
        }
        GameFault::Overflow(edge) => ("overflow", of_edge(edge)),
    };
    PHRASES.finding(key, context! { ..values, ..facts })
}

fn of_likeness(problem: &Wythoff, likeness: &Likeness, facts: Value) -> Worded {
    let best = &likeness.shortcuts[0].label;
    let cases = likeness
        .exceptions
        .iter()
        .map(|claim| problem.case(claim.case.clone()));
    let exceptions: Vec<String> = cases.map(|case| case.to_string()).collect();
    let labels = likeness.shortcuts.iter().map(|shortcut| &shortcut.label);
    let behaves_like: Vec<String> = labels.map(|label| label.name.clone()).collect();
    let values = context! {
        name => best.name.as_str(),
        description => best.description.as_str(),
        first_k => likeness.first_k.as_ref().map(ToString::to_string),
        exceptions => exceptions.clone(),
        below_bits => likeness.below_bits,
        digits => likeness.digits.map(|(too_few, enough)| vec![too_few, enough]),
        ..facts
    };
    Worded {
        roundings: behaves_like.clone(),
        behaves_like,
        exceptions,
        ..PHRASES.finding("likeness", values)
    }
}

fn of_edge(edge: &IntegerEdge) -> Value {
    let value = match edge.stored {
        StoredValue::LargerPile | StoredValue::SmallerPile => "pile",
        StoredValue::K => "k",
        StoredValue::KSquared => "k*k",
        StoredValue::FiveKSquared => "5*k*k",
    };
    let width = edge.bits.next_multiple_of(2);
    context! { value, width, unsigned => width == edge.bits }
}
