//! Wythoff's game in words, and as a package.

use super::{Package, Summary, Worded, Wording, plain};
use crate::app::judge::{
    case::Case,
    question::wythoff::{
        Wythoff,
        fault::{GameFault, Likeness, LogicError, right_decimals},
        fix::{PileSize, fix_code},
        landmarks::{IntegerEdge, StoredValue},
        position,
        shortcuts::catalogue::C_FLOOR,
    },
    trial::sweep::Swept,
    words::escape::{c_string, tex_code, tex_number},
};
use crate::app::render::template::fill;
use crate::error::{Error, Result, quoted};
use crate::exact::pow2;
use crate::game::Position;
use crate::language::Language;
use crate::text::digits::{brief, scientific};
use minijinja::context;
use rug::Rational;

const EXACT: &str = "decide with integers only, as mover_loses does";
const NO_SHORTCUT: &str = "no catalogued shortcut predicts its wrong answers";

impl Wording for Wythoff {
    fn summary(&self, mark: &dyn Fn(&str) -> &'static str) -> Summary {
        let mut limits = vec![format!(
            "piles {}{} to {}{}",
            self.min_pile,
            mark("min_pile"),
            brief(&self.max_pile),
            mark("max_pile")
        )];
        limits.extend(
            self.max_slack
                .iter()
                .map(|most| format!("m to {}{}", brief(most), mark("max_slack"))),
        );
        Summary {
            limits,
            answer: self.words.join(" / "),
        }
    }

    fn place(&self, case: &Case) -> String {
        diagonal(self, &position(case))
    }

    fn about_fix(&self, has_code: bool) -> String {
        if has_code {
            format!(
                "This is exact for piles up to {}, in either order. Call it as soon as they are read, before a pile is overwritten:",
                brief(&self.max_pile)
            )
        } else {
            "With k = |a - b|/(m + 1) whole, mover_loses is a*b <= k*(a+b) && (a+1)*(b+1) > k*(a+b+2), in big integers.".into()
        }
    }

    fn coverage(&self) -> String {
        format!(
            "a small grid, the k whose multiple is nearest an integer at every scale, round numbers, the limits\n\
             and random cases, with piles up to {}",
            brief(&self.max_pile)
        )
    }

    fn sweep(&self, swept: Option<&Swept>) -> String {
        let Some(swept) = swept else {
            return "every losing pair and its neighbours up to k = 1e6".into();
        };
        let game = if self.top_slack() > 0 {
            " with m = 0"
        } else {
            ""
        };
        let share = if swept.is_all {
            "all of them"
        } else {
            "not all of them"
        };
        let ks = format!("{} to {}", brief(&swept.ks.from), brief(&swept.ks.to));
        format!("every losing pair{game} and its neighbours for k from {ks}: that is {share}")
    }

    fn package(&self) -> Result<Package> {
        let exact = fix_code(self, Language::Cpp).ok_or_else(|| {
            Error::Refused(
                "a package cannot hold a solution for piles above 2^63 with a slack above 9e14"
                    .into(),
            )
        })?;
        let slack = self.max_slack.is_some();
        let mut limits = format!(
            "${} \\le a, b \\le {}$",
            tex_number(&self.min_pile),
            tex_number(&self.max_pile)
        );
        limits.extend(
            self.max_slack
                .iter()
                .map(|most| format!(" and $0 \\le m \\le {}$", tex_number(most))),
        );
        let [win, lose] = self.words.each_ref().map(|word| tex_code(word));
        Ok(Package {
            story: fill(include_str!("wythoff_story.tex.jinja"), context! { slack }),
            limits,
            answer: format!("{win} if the player who moves first wins, and {lose} if not"),
            exact,
            exact_call: call(self, PileSize::of(self)),
            wrong_call: call(self, PileSize::Word),
        })
    }
}

/// For a `mover_loses` that takes piles of this size.
fn call(problem: &Wythoff, size: PileSize) -> String {
    let piles = if size == PileSize::Big {
        "word[0].c_str(), word[1].c_str()"
    } else {
        "whole(word[0]), whole(word[1])"
    };
    let slack = if problem.max_slack.is_some() {
        ", whole(word[2])"
    } else {
        ""
    };
    let [win, lose] = problem.words.each_ref().map(|word| c_string(word));
    format!("(mover_loses({piles}{slack}) ? {lose} : {win})")
}

fn constant_name(error: &Rational) -> String {
    format!("a constant with about {} decimals", right_decimals(error))
}

/// The diagonal of a case, with its slack where cases have one.
fn diagonal(problem: &Wythoff, case: &Position) -> String {
    let k = case.difference() / (case.slack.clone() + 1);
    if problem.max_slack.is_some() {
        format!("k = {k} with m = {}", case.slack)
    } else {
        format!("k = {k}")
    }
}

pub fn word(problem: &Wythoff, fault: &GameFault, case: &Case) -> Worded {
    // A fault that another hides has no counterexample.
    let at = if case.numbers.is_empty() {
        String::new()
    } else {
        problem.place(case)
    };
    match fault {
        GameFault::Swapped => plain(
            "logic",
            "has the two answers the wrong way round: logic, not precision",
            format!(
                "print {} when the player who moves wins",
                quoted(&problem.words[0])
            ),
        ),
        GameFault::LogicError(logic_error) => of_slip(*logic_error),
        GameFault::Precision(likeness) => of_likeness(problem, likeness, &at),
        GameFault::Constant(error) => {
            let name = constant_name(error);
            let diagnosis = format!(
                "behaves like {name}, off by about {}: first seen wrong at {at}",
                scientific(error)
            );
            Worded {
                behaves_like: vec![format!("constant:{}", right_decimals(error))],
                roundings: vec![name],
                ..plain("precision", diagnosis, EXACT)
            }
        }
        GameFault::Tolerance(size) => plain(
            "precision",
            format!(
                "behaves like a tolerance: at every size it is wrong just where k*alpha is within about {} of an integer, first seen at {at}",
                scientific(size)
            ),
            format!("compare without a tolerance: {EXACT}"),
        ),
        GameFault::OnlyWhenHard(bits) => plain(
            "precision",
            format!(
                "wrong only where k*alpha is very near an integer, as if it had about {bits} bits, and right on the ordinary cases beside those; first seen at {at}"
            ),
            EXACT,
        ),
        GameFault::OtherRounding(rounding) => plain(
            "logic",
            format!(
                "it rounds k*phi {}, where the floor is needed: logic, not precision",
                if rounding.is_to_nearest() {
                    "to nearest"
                } else {
                    "up"
                }
            ),
            format!("round down, or {EXACT}"),
        ),
        GameFault::Modulus(modulus) => {
            let (diagnosis, fix) = match [32, 64].into_iter().find(|bits| *modulus == pow2(*bits)) {
                Some(bits) => (
                    format!("keeps a {bits}-bit value: it"),
                    "hold the piles and each difference in a wider type",
                ),
                None => (
                    format!("compares modulo {modulus}: it"),
                    "compare whole values, not remainders",
                ),
            };
            let diagnosis = format!(
                "{diagnosis} cannot tell a losing position from one that is a multiple of {modulus} away, as at {at}"
            );
            Worded {
                behaves_like: vec![format!("mod:{modulus}")],
                ..plain("modulus", diagnosis, fix)
            }
        }
        GameFault::Overflow(edge) => of_overflow(edge, &at),
        GameFault::Width(bits) => plain(
            "overflow",
            format!(
                "for piles above 2^{bits} something else goes wrong too, such as an integer overflow"
            ),
            "hold the piles, and every product, in a type that is wide enough",
        ),
        GameFault::ShortTable(last) => {
            let diagnosis = format!(
                "right up to k = {last}, and misses the losing positions after that: like a table that is too short"
            );
            let fix = format!("go on to k = {}, or {EXACT}", problem.last_k());
            Worded {
                behaves_like: vec![format!("table:{last}")],
                ..plain("table", diagnosis, fix)
            }
        }
        GameFault::Isolated => plain(
            "isolated",
            format!("wrong at {at} and hardly anywhere else, and {NO_SHORTCUT}"),
            EXACT,
        ),
        GameFault::Unexplained => plain(
            "unexplained",
            format!("right on the small cases, but {NO_SHORTCUT}, first seen at {at}"),
            EXACT,
        ),
    }
}

fn of_slip(logic_error: LogicError) -> Worded {
    let (kind, fix) = match logic_error {
        LogicError::ZeroZero => (
            " at `0 0`",
            "a player with no stones cannot move, and loses",
        ),
        LogicError::EqualPiles => (
            " with equal piles",
            "the player who moves takes both piles and wins, unless they are empty",
        ),
        LogicError::EmptyPile => (
            " with an empty pile",
            "the player who moves takes the other pile and wins, unless that is empty too",
        ),
        LogicError::LargerFirst => (
            " with the larger pile first",
            "take the piles in either order",
        ),
        LogicError::SmallerFirst => (
            " with the smaller pile first",
            "take the piles in either order",
        ),
        LogicError::Small => ("", EXACT),
    };
    let detail = if kind.is_empty() {
        String::new()
    } else {
        format!(". It is wrong{kind}")
    };
    plain(
        "logic",
        format!("fails on small cases: logic, not precision{detail}"),
        fix,
    )
}

fn of_likeness(problem: &Wythoff, likeness: &Likeness, at: &str) -> Worded {
    let best = &likeness.shortcuts[0].label;
    let place = likeness
        .first_k
        .as_ref()
        .map_or(format!("first seen wrong at {at}"), |k| {
            format!("first wrong at k = {k}")
        });
    let mut diagnosis = format!(
        "behaves like {}: {place} (like {})",
        best.name, best.description
    );
    let exceptions: Vec<String> = likeness
        .exceptions
        .iter()
        .map(|claim| problem.case(claim.case.clone()).to_string())
        .collect();
    if !exceptions.is_empty() {
        diagnosis += &format!(", except at `{}`", exceptions.join("`, `"));
    }
    diagnosis.extend(
        likeness
            .below_bits
            .map(|bits| format!(". That holds for piles below 2^{bits}")),
    );
    let fix = match likeness.digits {
        Some((too_few, enough)) => {
            format!(
                "it needs more than {too_few} significant digits, and {enough} are enough; or {EXACT}"
            )
        }
        None if best.name == C_FLOOR => {
            format!("use floorl, which keeps the long double; or {EXACT}")
        }
        None => EXACT.into(),
    };
    let behaves_like: Vec<String> = likeness
        .shortcuts
        .iter()
        .map(|shortcut| shortcut.label.name.clone())
        .collect();
    Worded {
        roundings: behaves_like.clone(),
        exceptions,
        behaves_like,
        ..plain("precision", diagnosis, fix)
    }
}

fn of_overflow(edge: &IntegerEdge, at: &str) -> Worded {
    let (name, value) = match edge.stored {
        StoredValue::LargerPile | StoredValue::SmallerPile => ("pile", "a pile"),
        StoredValue::K => ("k", "k"),
        StoredValue::KSquared => ("k*k", "k*k"),
        StoredValue::FiveKSquared => ("5*k*k", "5*k*k"),
    };
    let width = edge.bits.next_multiple_of(2);
    let diagnosis = format!(
        "an integer overflow from {at}, where {value} no longer fits a {width}-bit integer"
    );
    let fix = format!("hold the piles and every product in a wider type, or {EXACT}");
    let sign = if width == edge.bits { "u" } else { "" };
    Worded {
        behaves_like: vec![format!("{sign}int{width}:{name}")],
        ..plain("overflow", diagnosis, fix)
    }
}
