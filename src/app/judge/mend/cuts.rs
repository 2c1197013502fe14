//! The cuts of a source, as `check` finds and mends them. Its doubts do not matter, since a run decides.

use crate::app::judge::{draft::Draft, trial::dialect::dialect};
use crate::app::runner::program::Program;
use crate::app::source::{Source, cuts::FoundCut};
use crate::error::Result;
use crate::exact::{slope::Slope, target::Target};
use crate::formula::{Formula, Request};
use crate::model::dialect::Dialect;
use rug::Integer;

/// A cut stands for a slope if its own is within this share of that.
const NEAR: f64 = 0.02;
/// Each replacement takes a proof, so a source with more cuts has only its first ones mended.
const MOST_CUTS: usize = 24;

/// With the macros that `-D` flags define. `None` if `check` cannot read it.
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

fn floor_near(cut: &FoundCut, dialect: Dialect, slopes: &[Slope]) -> Option<Target> {
    let formula = Formula::parse_pasted(&cut.lifted.first()?.text, &Request::new(dialect)).ok()?;
    let own = formula.meaning(&Integer::ZERO)?.target.slope().to_f64();
    let is_near = |slope: &&Slope| (own / slope.to_f64() - 1.0).abs() < NEAR;
    slopes.iter().find(is_near).cloned().map(Target::from)
}

/// Makes each cut exact up to `limit`: as the floor of the slope that it is near, or else as it is meant.
pub fn make_exact(
    draft: &mut Draft,
    program: &Program,
    slopes: &[Slope],
    limit: &Integer,
) -> Result<()> {
    let mut edits = Vec::new();
    if let Some((source, dialect)) = read(draft, program) {
        for cut in source.all_cuts(dialect).into_iter().take(MOST_CUTS) {
            let target = floor_near(&cut, dialect, slopes);
            let exact = source.mend(&cut, dialect, target.as_ref(), limit)?;
            edits.extend(exact.map(|exact| (cut.span, exact)));
        }
    }
    draft.splice(edits);
    Ok(())
}

/// The places of the lines that cut a floating value which a loop has worked out.
pub fn after_loops(draft: &Draft, program: &Program) -> Vec<usize> {
    let cuts = read(draft, program).map(|(source, dialect)| source.all_cuts(dialect));
    cuts.into_iter()
        .flatten()
        .filter(|cut| cut.lifted.iter().any(|lifted| lifted.has_value_from_loop))
        .map(|cut| cut.lines.start() - 1)
        .collect()
}
