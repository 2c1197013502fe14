//! The keys of a problem file that say what it asks.

use super::keys::{File, Key};
use crate::app::judge::question::{
    Question,
    multiples::{
        Alpha, LARGEST_R, Multiples,
        series::{SERIES, Series},
    },
    wythoff::Wythoff,
};
use crate::error::Result;
use crate::exact::range::Range;
use itertools::Itertools;
use rug::Integer;

pub const GAME_KEYS: &[&str] = &[
    "min_pile",
    "max_pile",
    "min_slack",
    "max_slack",
    "ordered",
    "win",
    "lose",
];
pub const MULTIPLES_KEYS: &[&str] = &["slope", "min_n", "max_n", "min_r", "max_r", "modulus"];

pub fn read(file: &File) -> Result<Question> {
    let mut choices = vec![("wythoff", None)];
    choices.extend(SERIES.map(|series| (series.name, Some(series))));
    let chosen = file.get("question").map(|key| key.choice(&choices));
    Ok(match chosen.transpose()?.flatten() {
        None => Question::Wythoff(wythoff(file)?),
        Some(series) => Question::Multiples(multiples(file, series)?),
    })
}

/// The range from `min_NAME`, which is `least` unless given, to `max_NAME`.
fn limits(file: &File, name: &str, least: u32) -> Result<Range> {
    let max = file.required(&format!("max_{name}"))?;
    let min = file.optional(&format!("min_{name}"), Key::number)?;
    let range = Range::between(min.unwrap_or(least.into()), max.number()?);
    range.ok_or_else(|| max.fault(format!("max_{name} is below min_{name}")))
}

fn wythoff(file: &File) -> Result<Wythoff> {
    let why = "belongs to another question than wythoff: set `question`, or leave it out";
    file.forbid(MULTIPLES_KEYS, why)?;
    let piles = limits(file, "pile", 0)?;
    let (win, lose) = (file.required("win")?, file.required("lose")?);
    let words = [win, lose].map(|key| key.typed().split_whitespace().join(" "));
    if words[0] == words[1] || words.iter().any(String::is_empty) {
        return Err(lose.fault("win and lose must be two different answers, neither empty"));
    }
    let has_slack = file.get("max_slack").is_some();
    let slacks = if has_slack {
        limits(file, "slack", 0)?
    } else {
        file.forbid(&["min_slack"], "needs `max_slack`")?;
        Range::single(&Integer::ZERO)
    };
    let is_ordered = file.optional("ordered", Key::flag)?.unwrap_or(false);
    Ok(Wythoff {
        piles,
        is_ordered,
        has_slack,
        slacks,
        words,
    })
}

fn multiples(file: &File, series: &'static Series) -> Result<Multiples> {
    let name = series.name;
    let why = format!("belongs to the question wythoff; {name} has `slope`, `min_n` and `max_n`");
    file.forbid(GAME_KEYS, &why)?;
    let slope = file.required("slope")?;
    let unspaced = slope.typed().split_whitespace().join("");
    let alpha = if unspaced.eq_ignore_ascii_case("sqrt(r)") {
        let rs = limits(file, "r", 1)?;
        if rs.from < 1 || rs.to > LARGEST_R {
            return Err(slope.fault("`min_r` and `max_r` must be from 1 to 10^18"));
        }
        Alpha::Root(rs)
    } else {
        file.forbid(&["min_r", "max_r"], "needs slope = \"sqrt(r)\"")?;
        let refused = |error: crate::Error| {
            let message = error.to_string();
            let first_line = message.lines().next().unwrap_or_default();
            slope.fault(format!("`slope`: {first_line}"))
        };
        Alpha::Fixed(slope.typed().parse().map_err(refused)?)
    };
    let ns = limits(file, "n", 1)?;
    let modulus = file.optional("modulus", Key::number)?;
    if modulus.as_ref().is_some_and(|by| *by < 2 || *by > i64::MAX) {
        file.forbid(&["modulus"], "must be from 2 to 2^63 - 1")?;
    }
    Ok(Multiples::new(series, alpha, ns, modulus))
}
