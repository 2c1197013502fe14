//! The first screen of a report: each verdict, its first failure, and the mend.

use super::{Writer, ends};
use crate::app::render::{needs::IntegerLine, provenance::way, results::premises};
use crate::app::report::survey::study::Study;
use crate::game::Role;
use crate::model::{Origin, grid::Direction};
use crate::text::table::{Table, cells};
use crate::{Failure, Integer, Model, Range, Replacement, Result, Search, Target, Warning};
use minijinja::{Value, context, value::Serde};

/// For a larger k, a multiplier is too long to be of use.
const MOST_MULTIPLIED_BITS: u32 = 128;

fn kind(model: &Model) -> Value {
    match &model.origin {
        Origin::Binary(format, direction) => context! {
            type => format.c_name(),
            bits => format.precision,
            way => (*direction != Direction::Nearest).then(|| way(*direction)),
        },
        Origin::Digits(digits) => context! { digits },
        Origin::Formula(source) => {
            context! { language => source.language.title(), variable => &source.variable }
        }
        Origin::Decimal(_) | Origin::Other => context! {},
    }
}

/// What casts doubt on the way that a line was read, or on its truth.
fn doubts(study: &Study) -> Value {
    let target = study.model.target();
    let warnings = study
        .formula
        .iter()
        .flat_map(|line| line.warnings(target, &study.range));
    warnings
        .filter(|warning| !matches!(warning, Warning::ReadAs(_) | Warning::Depends(_)))
        .map(|warning| warning.to_string())
        .collect()
}

fn verdict(study: &Study) -> Value {
    let model = study.model;
    let failure = |failure: &Failure| {
        context! {
            k => failure.k.to_string(),
            exact => failure.exact.to_string(),
            computed => failure.computed.as_ref().map(Integer::to_string),
        }
    };
    let mend =
        |mend: Replacement| context! { text => mend.text, last => mend.exact_to.to_string() };
    // Other games have piles too, but whoever asks about their slope is seldom playing one.
    let has_piles = Role::of(model.target()).is_some_and(|role| role.slack == 0);
    context! {
        name => model.name(),
        kind => kind(model),
        line => model.source().map(|source| &source.text),
        taken => ends(&study.range),
        first => study.first().map(failure),
        safe => study.safe.as_ref().map(ends),
        safe_pile => study.safe_pile.as_ref().filter(|_| has_piles).map(Integer::to_string),
        premises => premises(model),
        fails_at_zero => study.range.from == 1 && model.fails(&Integer::ZERO),
        doubts => doubts(study),
        mend => study.mend().map(mend),
    }
}

/// What mends any named model.
fn in_integers(target: &Target, range: &Range) -> Result<Option<IntegerLine>> {
    let exact = IntegerLine::exact(target, range);
    if exact.is_some() || range.magnitude().significant_bits() > MOST_MULTIPLIED_BITS {
        return Ok(exact);
    }
    let magic = Search::new(range.clone()).multiply_shift(target)?;
    Ok(magic.map(|magic| IntegerLine::shifted(&magic, target, range)))
}

impl Writer<'_> {
    pub(super) fn answer(&mut self) -> Result<()> {
        let survey = self.survey;
        let target = survey.target;
        self.data("summary.csv", &summary(&survey.studies));
        let needs_mend = |study: &Study| study.formula.is_none() && study.first().is_some();
        let in_integers = if survey.studies.iter().any(needs_mend) {
            in_integers(target, &survey.range)?
        } else {
            None
        };
        let guesses = survey.meaning.iter().flat_map(|meaning| &meaning.guesses);
        let values = context! {
            models => Value::from_iter(survey.studies.iter().map(verdict)),
            in_integers => Serde(in_integers),
            is_meant => survey.meaning.is_some(),
            guesses => Value::from_iter(guesses.map(|guess| (&guess.written, guess.constant.to_string()))),
            slope => target.slope().to_string(),
            offset => target.offset().to_string(),
            is_wythoff => *target == Target::default(),
            commands => self.commands("count", |study| Some(study.searched.clone())),
        };
        self.section(include_str!("answer.md.jinja"), values);
        Ok(())
    }
}

fn summary(studies: &[Study]) -> Table {
    let row = |study: &Study| {
        cells![
            study.model.name(),
            study.model.source().map(|source| source.text.as_str()),
            study.safe.as_ref().map(Range::to),
            study.safe_pile.as_ref(),
            study.first().map(|first| &first.k),
            study.counted.as_ref().map(|_| study.total().failures()),
            study.counted.as_ref().map(|counted| counted.to()),
            study.safe.as_ref().map(Range::from)
        ]
    };
    let columns = [
        "model",
        "formula",
        "safe_to_k",
        "safe_to_pile",
        "first_k",
        "failures",
        "counted_to",
        "safe_from_k",
    ];
    Table::new(columns, studies.iter().map(row))
}
