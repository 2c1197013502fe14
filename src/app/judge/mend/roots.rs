//! Finds where a source gets its slope from: a square root in floating point, or typed digits.

use super::definitions::{Definition, definitions};
use crate::app::judge::draft::{Draft, Edit, regex};
use crate::app::source::{kinds::Kind, tree::Node};
use crate::exact::{pow10, slope::Slope};
use std::collections::HashSet;

const ROOT: &str = r"(?i)\bsqrt(?:[lfq]|f128)?\b|\*\* *\(?0?\.5|\bpow\(.*, *0?\.5";
/// Decimals after a point, or a run of digits that is too long to be anything else.
const TYPED: &str = r"(\d*\.)(\d{3,})|\b()(\d{9,})";
/// The types that hold a fraction, or may.
const REAL: &str = r"(?i)double|float|decimal|\b(?:f32|f64|real|extended|single|auto|var|number)\b";
/// A definition whose whole value is rounded to an integer.
const ROUNDED: &str = r"^[^=]*= *(?:\w+\.)?(?:int|int64|floor|trunc|round)\(.*\)$";
/// An inexact value is followed through at most this many names.
const MOST_STEPS: usize = 8;

/// If these digits are those of a slope, but for a rounded last one: that slope, its digits with
/// `decimals` decimals, and how many decimals were typed.
fn continuation<'s>(
    typed: &str,
    slopes: &'s [Slope],
    decimals: usize,
) -> Option<(&'s Slope, String, usize)> {
    let sure = &typed[..3.max(typed.len() - 2)];
    slopes.iter().find_map(|slope| {
        let all = format!("{:0>decimals$}", slope.floor(pow10(decimals as u32)));
        let whole = all.len() - decimals;
        let start = [whole, 0]
            .into_iter()
            .find(|&start| all[start..].starts_with(sure))?;
        let typed_decimals = typed.len().checked_sub(whole - start)?;
        Some((slope, all[start..].into(), typed_decimals))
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
    let longer = |found: regex_lite::Captures| {
        let (point, typed) = parts(&found)?;
        let (slope, longer, scale) = continuation(typed, slopes, decimals)?;
        scales.extend(point.is_empty().then_some(scale));
        Some(Edit {
            span: found.get(0)?.range(),
            text: format!("{point}{longer}"),
            comment: Some(format!("{decimals} decimals of {slope}")),
        })
    };
    let (code, typed) = (draft.code(), regex(TYPED));
    draft.splice(typed.captures_iter(&code).filter_map(longer).collect());
    for scale in scales {
        draft.replace(&format!(r"\b{scale}(n?)\b"), |found| {
            Some(format!("{decimals}{}", &found[1]))
        });
    }
}

/// The indexes of the lines that hold an inexact slope, or use a name whose value comes from one.
pub fn suspects(draft: &Draft, slopes: &[Slope]) -> Vec<usize> {
    let Some(tree) = draft.tree() else {
        return Vec::new();
    };
    let [root, typed, real, rounded, word] = [ROOT, TYPED, REAL, ROUNDED, r"\w+"].map(regex);
    let is_slope =
        |digits: &str| digits.len() < 2000 && continuation(digits, slopes, digits.len()).is_some();
    let is_inexact = |text: &str, names: &HashSet<&str>| {
        let mut numbers = typed.captures_iter(text).filter_map(|found| parts(&found));
        root.is_match(text)
            || numbers.any(|(_, digits)| is_slope(digits))
            || word.find_iter(text).any(|it| names.contains(it.as_str()))
    };
    let mut all = definitions(&tree);
    all.retain(|definition| !definition.site.up().is(Kind::Import));
    let is_real = |definition: &&Definition| real.is_match(definition.whole.text());
    let aliases: HashSet<&str> = all.iter().filter(is_real).map(|it| it.name).collect();
    let is_whole = |definition: &&Definition| match definition.declared_type() {
        Some(ty) => !real.is_match(ty) && !aliases.contains(ty),
        None => rounded.is_match(definition.whole.text()),
    };
    let whole: HashSet<&str> = all.iter().filter(is_whole).map(|it| it.name).collect();
    let mut names = HashSet::new();
    for _ in 0..MOST_STEPS {
        for definition in all.iter().filter(|it| !whole.contains(it.name)) {
            if is_inexact(definition.whole.text(), &names) {
                names.insert(definition.name);
            }
        }
    }
    let defined: HashSet<usize> = all.iter().map(|it| it.site.span().start).collect();
    let is_suspect = |node: &Node| {
        let is_token = matches!(node.kind(), Kind::Name | Kind::Number | Kind::MacroBody)
            || (node.is(Kind::String) && node.up().is(Kind::Arguments))
            || (node.operator() == "**" || node.callee().ends_with("pow"));
        is_token
            && !defined.contains(&node.span().start)
            && node.enclosing(Kind::Import).is_none()
            && node.enclosing(Kind::Parameters).is_none()
            && is_inexact(node.text(), &names)
    };
    let line = |node: Node| tree.line_of(node.span().start) - 1;
    tree.nodes().filter(is_suspect).map(line).collect()
}
