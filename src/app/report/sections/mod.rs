//! Writes the text of a report. Each section is a template, and all are filled in with the same values.

mod markdown;
mod model;
mod verification;

use super::plot::Plot;
use super::survey::{Survey, study::Study, truth::EVERY_PRECISION_TO};
use crate::app::judge::exposure::{Exposure, Spoiled};
use crate::app::render::provenance::{VERSION, model_flags, target_flag};
use crate::app::render::{needs::IntegerLine, shell::Suggestion};
use crate::exact::range::largest;
use crate::model::format::Format;
use crate::text::{digits::brief, table::Table};
use crate::{Integer, Model, Result, Search, Target};
use minijinja::{Value, context, value::Serde};
use std::collections::{BTreeMap, BTreeSet};

const SECTIONS: [&str; 11] = [
    include_str!("macros.md.jinja"),
    include_str!("answer.md.jinja"),
    include_str!("counts.md.jinja"),
    include_str!("bounds.md.jinja"),
    include_str!("distance.md.jinja"),
    include_str!("pattern.md.jinja"),
    include_str!("precision.md.jinja"),
    include_str!("problems.md.jinja"),
    include_str!("failures.md.jinja"),
    include_str!("provenance.md.jinja"),
    include_str!("verification.md.jinja"),
];

/// For a larger k, a multiplier is too long to be of use.
const MOST_MULTIPLIED_BITS: u32 = 128;

/// Writes the report as Markdown. The tables and plots come with the names of their files, and `undrawn` names the models
/// that the distance plot lacks.
pub fn write(
    survey: &Survey,
    tables: &[(&str, Table)],
    plots: &[(&str, Plot)],
    undrawn: &[&str],
) -> Result<String> {
    let target = survey.target;
    let slope = target.slope();
    let shown = survey.shown();
    let data = tables.iter().map(|(name, table)| (name, table.objects()));
    let plots = plots.iter().map(|(name, plot)| (name, &plot.description));
    let guesses = survey.meaning.iter().flat_map(|meaning| &meaning.guesses);
    let guesses = guesses.map(|guess| (&guess.written, guess.constant.to_string()));
    let values = context! {
        version => VERSION,
        largest => largest().to_string(),
        truth => target.to_string(),
        slope => slope.to_string(),
        offset => target.has_offset().then(|| target.offset().to_string()),
        period => slope.as_rational().map(|slope| slope.denom().to_string()),
        is_wythoff => *target == Target::default(),
        is_golden => slope == Target::default().slope(),
        is_quadratic => slope.as_quadratic().is_some(),
        is_to_nearest => target.rounding().is_to_nearest(),
        is_meant => survey.meaning.is_some(),
        guesses => Value::from_iter(guesses),
        range => Serde(&survey.range),
        decades => Serde(&survey.decades),
        models => Value::from_iter(survey.studies.iter().map(model::verdict)),
        shown => Value::from_iter(shown.iter().map(|study| model::details(study, survey))),
        in_integers => Serde(in_integers(survey)?),
        data => Serde(BTreeMap::from_iter(data)),
        plots => Serde(BTreeMap::from_iter(plots)),
        undrawn => Serde(undrawn),
        is_fibonacci => survey.wedge.as_ref().map(|wedge| wedge.numeration.is_fibonacci()),
        precision => precision(target),
        judges => judges(survey),
        verification => verification::values(survey),
    };
    Ok(markdown::fill(&SECTIONS.concat(), values))
}

/// Completes a command line with the flags that choose these models, of which there is at least one.
fn command(start: Suggestion, models: &[&Model]) -> String {
    start.then(model_flags(models)).posix()
}

/// Finds an exact line in integers to replace the named models, if one of them fails.
fn in_integers(survey: &Survey) -> Result<Option<IntegerLine>> {
    let Survey { target, range, .. } = survey;
    let needs_fix = |study: &Study| study.formula.is_none() && study.first().is_some();
    if !survey.studies.iter().any(needs_fix) {
        return Ok(None);
    }
    let exact = IntegerLine::exact(target, range);
    if exact.is_some() || range.magnitude().significant_bits() > MOST_MULTIPLIED_BITS {
        return Ok(exact);
    }
    let magic = Search::new(range.clone()).multiply_shift(target)?;
    Ok(magic.map(|magic| IntegerLine::shifted(&magic, target, range)))
}

fn precision(target: &Target) -> Value {
    let types = Format::STANDARD.map(|format| (format.to_string(), format.c_name()));
    let every = format!("mpfr:2..{EVERY_PRECISION_TO}");
    let commands = ["f32,f64,f80,f128", &every].map(|names| {
        let first = Suggestion::phloor("first").flag("--model", names);
        let truth = (*target != Target::default()).then(|| target_flag(target));
        first.then(truth.unwrap_or_default()).posix()
    });
    context! { types, commands }
}

fn judges(survey: &Survey) -> Value {
    let finding = |(study, spoiled): (&Study, &Spoiled)| {
        context! {
            name => study.model.name(),
            case => spoiled.cases.first().map(|case| format!("{} {}", case.a, case.b)),
            is_settled => spoiled.is_settled,
            clear_through => spoiled.clear_through.to_string(),
        }
    };
    let problem = |problem: &Exposure| {
        context! {
            name => &problem.name,
            is_assumed => !problem.assumed.is_empty(),
            has_slack => problem.has_slack,
            max_pile => problem.max_pile.to_string(),
            models => Value::from_iter(survey.studies.iter().zip(&problem.spoiled).map(finding)),
        }
    };
    let first = |end: &Integer| {
        let shown = survey.shown().into_iter().map(|study| study.model);
        let reaching = Vec::from_iter(shown.filter(|model| *end <= model.largest_k()));
        let start = Suggestion::phloor("first").flag("--from", 0);
        (!reaching.is_empty()).then(|| command(start.flag("--to", brief(end)), &reaching))
    };
    let ends = BTreeSet::from_iter(survey.problems.iter().map(|problem| &problem.last_k));
    context! {
        problems => Value::from_iter(survey.problems.iter().map(problem)),
        commands => Value::from_iter(ends.into_iter().filter_map(first)),
    }
}
