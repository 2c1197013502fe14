//! Chooses the commands with which `verify.py` checks a report, and notes what is beyond that script.

use crate::app::render::shell::Suggestion;
use crate::app::report::survey::{Survey, study::Study};
use crate::model::{Origin, format::Format};
use crate::text::digits::{as_decimal, brief};
use crate::{Integer, Range, Target};
use minijinja::{Value, context};

/// The script's floor sums take k with up to this many bits more than the precision.
const EXTRA_BITS: u32 = 8;

fn reaches(format: Format, k: &Integer) -> bool {
    k.significant_bits() <= format.precision + EXTRA_BITS
}

/// Writes the slope as the script reads it, if the script can check this target.
fn slope(target: &Target) -> Option<String> {
    let slope = Some(target.slope()).filter(|_| target.is_plain_floor())?;
    match slope.as_rational() {
        Some(x) => as_decimal(x).or(Some(x.to_string())),
        None => slope.as_quadratic().map(ToString::to_string),
    }
}

/// Gives the templates the commands for each model and for the precisions, unless none can be checked.
pub fn values(survey: &Survey) -> Option<Value> {
    let slope = slope(survey.target)?;
    let slope = Some(&slope).filter(|slope| *slope != "phi");
    let script = Suggestion::default().word("python3").word("verify.py");
    let verify = |file: &str| script.clone().word(file).flags("--slope", slope);
    let model = |study: &Study| {
        let name = study.model.name();
        let Origin::Binary(format, ..) = study.model.origin else {
            return context! { name, is_binary => false };
        };
        let is_near = |range: &&Range| reaches(format, &range.magnitude());
        let command = |file, from, to| {
            let start = verify(file).flag("--only", name);
            start
                .flag("--from", brief(from))
                .flag("--to", brief(to))
                .posix()
        };
        let decades = study.decades.iter().map(|(range, _)| range);
        let (near, far): (Vec<_>, Vec<_>) = decades.partition(is_near);
        context! {
            name,
            is_binary => true,
            first => Some(&study.searched).filter(is_near).map(|range| command("first-failures.csv", range.from(), range.to())),
            counts => near.first().zip(near.last()).map(|(first, last)| command("decades.csv", first.from(), last.to())),
            has_far_counts => !far.is_empty(),
        }
    };
    let is_near = |(format, first): &(Format, Option<Integer>)| {
        first.as_ref().is_some_and(|k| reaches(*format, k))
    };
    Some(context! {
        models => Value::from_iter(survey.studies.iter().map(model)),
        precisions => survey.precisions.iter().all(is_near).then(|| verify("precision.csv").posix()),
    })
}
