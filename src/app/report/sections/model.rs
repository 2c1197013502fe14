//! Collects the values that a report's templates show for one model.

use super::command;
use crate::app::render::provenance::{definition, way};
use crate::app::render::{results::premises, shell::Suggestion};
use crate::app::report::data::bound;
use crate::app::report::survey::{Survey, growth::Growth, pattern::least_terms, study::Study};
use crate::check::words::sums;
use crate::exact::sieve::ostrowski::Term;
use crate::game::Role;
use crate::model::{Origin, grid::Direction};
use crate::text::digits::{brief, grouped, scientific};
use crate::{Integer, Model, Range, Rational, Warning};
use minijinja::{Value, context, value::Serde};

/// The page shows the least terms for this many decades of a model, from its first failure on.
const LEAST_TERMS_SHOWN: usize = 3;

fn kind(model: &Model) -> Value {
    match &model.origin {
        Origin::Binary(format, direction, _) => context! {
            format => format.to_string(),
            type => format.c_name(),
            bits => format.precision,
            way => (*direction != Direction::Nearest).then(|| way(*direction)),
        },
        Origin::Digits(digits) => context! { digits },
        Origin::Formula(source) => {
            context! { language => source.language.title(), variable => &source.variable }
        }
        Origin::Decimal(decimals) => context! { decimals },
        Origin::Other => context! {},
    }
}

/// Gives the values that the report shows for every model.
pub fn verdict(study: &Study) -> Value {
    let model = study.model;
    // Other games have piles too, but whoever asks about their slope is seldom playing one.
    let is_wythoff = Role::of(model.target()).is_some_and(|role| role.slack == 0);
    let has_piles = is_wythoff && study.range.from <= 1;
    let lines = study.formula.iter();
    let (conditions, warnings): (Vec<_>, Vec<_>) = lines
        .flat_map(|line| line.warnings(model.target(), &study.range))
        .filter(|warning| !matches!(warning, Warning::ReadAs(_)))
        .partition(|warning| matches!(warning, Warning::Depends(_)));
    context! {
        name => model.name(),
        kind => kind(model),
        definition => definition(model),
        line => model.source().map(|source| &source.text),
        taken => Serde(&study.range),
        first => Serde(study.first()),
        safe => Serde(&study.safe),
        safe_pile => study.safe_pile.as_ref().filter(|_| has_piles).map(Integer::to_string),
        fails_at_zero => study.range.from == 1 && model.fails(&Integer::ZERO),
        premises => premises(model),
        conditions => Value::from_iter(conditions.iter().map(Warning::to_string)),
        warnings => Value::from_iter(warnings.iter().map(Warning::to_string)),
        fix => Serde(study.fix()),
    }
}

/// Gives the further values for a model that the tables and plots show.
pub fn details(study: &Study, survey: &Survey) -> Value {
    let model = study.model;
    let law = Growth::of(model);
    let term = |term: Term| context! { name => sums::name(&term, true), value => term.denominator.to_string() };
    let least_terms = survey
        .wedge
        .iter()
        .flat_map(|wedge| least_terms(study, &wedge.numeration).take(LEAST_TERMS_SHOWN))
        .map(|(to, sides)| (to.to_string(), sides.map(|side| side.map(term))));
    let on = |name: &str, range: &Range| command(Suggestion::phloor(name).range(range), &[model]);
    let telling = study.first().map_or(study.searched.to(), |first| &first.k);
    context! {
        name => model.name(),
        line => model.source().map(|source| &source.text),
        taken => Serde(&study.range),
        searched => Serde(&study.searched),
        counted => Serde(study.counted()),
        total => Serde(study.total()),
        has_law => law.is_some(),
        decades => Value::from_iter(survey.decades.iter().map(|decade| in_decade(study, law.as_ref(), decade))),
        least_terms => Value::from_iter(least_terms),
        scan => on("scan", &study.searched),
        count => study.counted().map(|counted| on("count", &counted)),
        explain => command(Suggestion::phloor("explain").word(brief(telling)), &[model]),
    }
}

/// Gives a decade's cells for the tables. A cell is empty where its value is not known.
fn in_decade(study: &Study, law: Option<&Growth>, decade: &Range) -> Value {
    let found = study.decades.iter().find(|(range, _)| range == decade);
    let failures = found.map(|(_, count)| count.failures());
    let share = |n: &Integer| approximate(&Rational::from((n, decade.len())));
    context! {
        failures => failures.as_ref().map(grouped).unwrap_or_default(),
        share => failures.as_ref().map(share).unwrap_or_default(),
        law => law.and_then(|law| expected(law, decade)).unwrap_or_default(),
        bound => bound(study, decade).as_ref().map(approximate).unwrap_or_default(),
    }
}

/// Writes a number that is not negative to three significant digits, with an exponent only if it is far from 1.
fn approximate(x: &Rational) -> String {
    match x.to_f64() {
        size @ 0.001..1000.0 => format!("{size:.*}", (2.0 - size.log10().floor()) as usize),
        _ => scientific(x),
    }
}

/// Gives the number of failures that the growth law expects in a decade of positive k.
fn expected(law: &Growth, decade: &Range) -> Option<String> {
    let before = (decade.from.clone() - 1_u32).max(Integer::new());
    let failures = law.expected(&decade.to)? - law.expected(&before)?;
    let text = if failures < 1_000_000 {
        grouped(&failures)
    } else {
        scientific(&failures.into())
    };
    (decade.from >= 0).then_some(text)
}
