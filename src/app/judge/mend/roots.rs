//! Where a source gets its slope from: a square root in floating point, or typed digits.

use crate::app::judge::draft::{Draft, regex};
use crate::exact::{pow10, slope::Slope};

const ROOT: &str = r"(?i)\bsqrt[lfq]?\b|\*\* *\(?0?\.5|\bpow\(.*, *0?\.5";
/// Decimals after a point, or a run of digits that is too long to be anything else.
const TYPED: &str = r"(\d*\.)(\d{3,})|\b()(\d{9,})";

/// If these digits are those of a slope, but for a rounded last one: the same with `decimals` of them,
/// and how many they have.
fn continuation(typed: &str, slopes: &[Slope], decimals: usize) -> Option<(String, usize)> {
    let sure = &typed[..3.max(typed.len() - 2)];
    slopes.iter().find_map(|slope| {
        let all = format!("{:0>decimals$}", slope.floor(pow10(decimals as u32)));
        let whole = all.len() - decimals;
        let start = [whole, 0]
            .into_iter()
            .find(|&start| all[start..].starts_with(sure))?;
        Some((all[start..].into(), typed.len().checked_sub(whole - start)?))
    })
}

/// The digits of a match of `TYPED`, after any point.
fn parts<'t>(found: &regex_lite::Captures<'t>) -> Option<(&'t str, &'t str)> {
    let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
    groups.next().zip(groups.next())
}

/// Gives each typed slope this many decimals. Where it is typed as a whole number, its scale follows.
pub fn lengthen(draft: &mut Draft, slopes: &[Slope], decimals: usize) {
    let mut scales = Vec::new();
    draft.replace(TYPED, |found| {
        let (point, typed) = parts(found)?;
        let (longer, scale) = continuation(typed, slopes, decimals)?;
        scales.extend(point.is_empty().then_some(scale));
        Some(format!("{point}{longer}"))
    });
    for scale in scales {
        draft.replace(&format!(r"\b{scale}(n?)\b"), |found| {
            Some(format!("{decimals}{}", &found[1]))
        });
    }
}

/// The places of the lines that hold an inexact slope, or multiply by a name that such a line sets.
pub fn suspects(draft: &Draft, slopes: &[Slope]) -> Vec<usize> {
    let code = draft.code();
    let [root, typed, product] = [ROOT, TYPED, r"[*/]|multiply"].map(regex);
    let holds_slope = |text: &str| {
        let is_slope = |digits: &str| {
            digits.len() < 2000 && continuation(digits, slopes, digits.len()).is_some()
        };
        let mut numbers = typed.captures_iter(text).filter_map(|found| parts(&found));
        root.is_match(text) || numbers.any(|(_, digits)| is_slope(digits))
    };
    let setting = regex(r"(?:#define +(\w+)|(\w+) *:?=)((?:[^=;,(\n]|\([^;=\n]*\))*)");
    // A root that is cut at once is no slope any more.
    let whole = regex(r"\b(?:int|long|ll|LL|__int128|i64|u64|int64)\b");
    let is_cut = |statement: &&str| whole.is_match(statement) && !statement.contains("double");
    let names: Vec<String> = code
        .split([';', '\n', '{'])
        .filter(|statement| !is_cut(statement))
        .flat_map(|statement| setting.captures_iter(statement))
        .filter(|found| holds_slope(&found[3]))
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().into()))
        .collect();
    let word = regex(r"\w+");
    let uses_slope = |line: &str| {
        word.find_iter(line)
            .any(|word| names.iter().any(|name| name == word.as_str()))
    };
    let is_import = regex(r"^\s*(?:import|from|using|use)\b");
    let is_suspect = |line: &str| {
        !is_import.is_match(line)
            && (holds_slope(line) || (uses_slope(line) && product.is_match(line)))
    };
    let lines = code.split('\n').enumerate();
    lines
        .filter(|(_, line)| is_suspect(line))
        .map(|(place, _)| place)
        .collect()
}
