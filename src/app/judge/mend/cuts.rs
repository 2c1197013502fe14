//! Rewrites a source's roundings to integers so that they are exact. They are found as `check` finds them.

use crate::app::judge::{
    draft::{Draft, Edit},
    trial::dialect::dialect,
};
use crate::app::render::template::fill;
use crate::app::runner::program::Program;
use crate::app::source::{Source, cuts::FoundCut};
use crate::error::Result;
use crate::exact::{slope::Slope, target::Target};
use crate::formula::{Formula, Request, types::Type};
use crate::language::Language;
use crate::model::dialect::Dialect;
use crate::text::digits::{brief, round_down};
use minijinja::context;
use rug::Integer;

/// A cut stands for a slope if its own is within this share of that.
const NEAR: f64 = 0.02;
/// Each replacement takes a proof, so a source with more cuts has only its first ones mended.
const MOST_CUTS: usize = 24;

/// Parses the draft with the macros that `-D` flags define. `None` if `check` cannot read it.
fn read<'a>(draft: &'a Draft, program: &Program) -> Option<(Source<'a>, Dialect)> {
    let defined: Vec<(String, String)> = program
        .flags()
        .iter()
        .filter_map(|flag| flag.strip_prefix("-D")?.split_once('='))
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let language = draft.language.modelled().ok()?;
    let source = Source::parse(&draft.text, language, &defined).ok()?;
    Some((source, dialect(program).language(language)))
}

/// ⌊kα⌋ with an integer square root, if α is a quadratic irrational whose root is added.
pub fn integer_root(slope: &Slope, k: &str, language: Language) -> Option<String> {
    let slope = slope.as_quadratic().filter(|slope| !slope.minus)?;
    let values = context! {
        language => language.name(),
        k,
        a => slope.a.as_abs().to_string(),
        is_subtracted => slope.a < 0,
        d => slope.d.to_string(),
        b => slope.b.to_string(),
    };
    Some(fill(include_str!("integer_root.jinja"), values))
}

/// A slope for a comment, with its formula if it has a name such as phi.
pub fn spelled_out(slope: &Slope) -> String {
    match slope
        .as_quadratic()
        .filter(|x| x.name().is_some() && !x.minus)
    {
        Some(x) => format!("{slope} = ({}+sqrt({}))/{}", x.a, x.d, x.b),
        None => slope.to_string(),
    }
}

/// The target with an integer square root and in the type of the line, if the language has such a root.
fn with_root(line: &Formula, target: &Target, language: Language) -> Option<String> {
    let computed_in = match language {
        Language::Python => Type::Big,
        Language::Java => Type::I64,
        Language::Rust => Type::I128,
        _ => return None,
    };
    let variable = line.variable();
    let applies = target.is_plain_floor() && variable.ty.is_integer();
    let root = integer_root(target.slope(), &variable.spelled, language).filter(|_| applies)?;
    Some(match line.result_type() {
        ty if ty == computed_in || computed_in == Type::Big => root,
        ty => line.rules().cast(&format!("({root})"), ty),
    })
}

/// Makes each cut exact up to `limit`: as the floor of the slope that it is near, or else as it is meant.
/// It is written with a fraction unless `allows_roots` and the language has an integer square root.
pub fn make_exact(
    draft: &mut Draft,
    program: &Program,
    slopes: &[Slope],
    limit: &Integer,
    allows_roots: bool,
) -> Result<()> {
    let Some((source, dialect)) = read(draft, program) else {
        return Ok(());
    };
    let mut edits = Vec::new();
    for cut in source.all_cuts(dialect).iter().take(MOST_CUTS) {
        let Some((line, meant)) = meaning(cut, dialect) else {
            continue;
        };
        let own = meant.slope().to_f64();
        let is_near = |slope: &&Slope| (own / slope.to_f64() - 1.0).abs() < NEAR;
        let near = slopes.iter().find(is_near).cloned().map(Target::from);
        let target = near.as_ref().unwrap_or(&meant);
        let (slope, k) = (spelled_out(target.slope()), &line.variable().spelled);
        let root = with_root(&line, target, draft.language).filter(|_| allows_roots);
        let (expression, comment) = if let Some(root) = root {
            (root, format!("{k} times {slope}, rounded down exactly"))
        } else if let Some(fraction) = source.mend(cut, dialect, near.as_ref(), limit)? {
            let reach = brief(&round_down(&fraction.exact_to));
            let comment =
                format!("the fraction stands for {slope}, and is exact for {k} up to {reach}");
            (fraction.expression().to_owned(), comment)
        } else {
            continue;
        };
        edits.extend(source.in_place(cut, &expression).map(|text| Edit {
            span: cut.span.clone(),
            text,
            comment: Some(comment),
        }));
    }
    draft.splice(edits);
    Ok(())
}

/// A cut as a line of code, and what that line means over the real numbers.
fn meaning(cut: &FoundCut, dialect: Dialect) -> Option<(Formula, Target)> {
    let lifted = cut.lifted.first().filter(|_| cut.obstacle.is_none())?;
    let line = Formula::parse_pasted(&lifted.text, &Request::new(dialect)).ok()?;
    let target = line.meaning(&Integer::ZERO)?.target;
    Some((line, target))
}

/// The indexes of the lines that round a floating value which a loop has computed.
pub fn after_loops(draft: &Draft, program: &Program) -> Vec<usize> {
    let cuts = read(draft, program).map(|(source, dialect)| source.all_cuts(dialect));
    cuts.into_iter()
        .flatten()
        .filter(|cut| cut.lifted.iter().any(|lifted| lifted.has_value_from_loop))
        .map(|cut| cut.lines.start() - 1)
        .collect()
}
