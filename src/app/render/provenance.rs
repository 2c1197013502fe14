//! Describes how a result was made: phloor's version, the exact value, and the definition of each model.

use super::shell::Suggestion;
use crate::check::warnings::Warning;
use crate::exact::target::Target;
use crate::model::{Model, Origin, dialect::Source, format::Format, grid::Direction};
use crate::text::units::counted;
use crate::{Dialect, Formula};
use serde_json::{Value, json};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Nearest => "ties to even",
        Direction::Up => "upward",
        Direction::Down => "downward",
        Direction::Zero => "toward zero",
    }
}

/// Describes what a model computes, in words that complete "The model is …".
pub fn definition(model: &Model) -> String {
    let rounding = model.target().rounding();
    match &model.origin {
        Origin::Binary(format, direction, of_slope) => {
            let range = match format.c_name() {
                Some(name) => format!("as {name} does"),
                None => "with no limit on the exponent".into(),
            };
            let r = match direction {
                Direction::Nearest => "RN",
                _ => "R",
            };
            let (stored, literal) = if of_slope == direction {
                (r, "")
            } else {
                ("RN", ", and RN to nearest")
            };
            format!(
                "{rounding}({r}({r}(k) * {stored}(slope))), where {r} rounds to {} bits, {}{literal}, {range}",
                format.precision,
                way(*direction)
            )
        }
        Origin::Digits(digits) => format!(
            "{rounding}(RN(RN(k) * RN(slope))), where RN rounds to {}, ties to even",
            counted(digits, "significant decimal digit")
        ),
        Origin::Decimal(decimals) => format!(
            "{rounding}(k * c) exactly, where c is the slope truncated after {}",
            counted(decimals, "decimal")
        ),
        Origin::Formula(source) => format!(
            "a line of {}, whose variable is {}",
            reading(source),
            source.variable
        ),
        Origin::Other => "a function of the caller's".into(),
    }
}

/// Names a line's language and, for C and C++, the platform's rules that affect it.
pub fn reading(source: &Source) -> String {
    let title = source.language.title();
    let platform = source.dialect.platform;
    if !source.depends_on_platform {
        return title.into();
    }
    let abi = platform.abi();
    let mut rules = vec![
        format!("long double is {}", abi.long_double),
        format!("long has {} bits", abi.long_bits),
    ];
    if abi.evaluates_in > Format::F64 {
        rules.push("intermediates have 80 bits".into());
    }
    let not = if source.dialect.fuses() { "" } else { "not " };
    rules.push(format!("a*b+c is {not}fused"));
    format!("{title} on {platform} ({})", rules.join(", "))
}

/// Adds to a JSON row of `count` or `first` the fields that say how it was made.
pub fn with_provenance(mut row: Value, model: &Model) -> Value {
    let source = model.source();
    let of_c = source.filter(|source| source.depends_on_platform);
    let conditions = source.iter().flat_map(|source| &source.conditions);
    row["version"] = json!(VERSION);
    row["truth"] = json!(model.target());
    row["definition"] = json!(definition(model));
    row["formula"] = json!(source.map(|source| &source.text));
    row["lang"] = json!(source.map(|source| source.language));
    row["platform"] = json!(of_c.map(|source| source.dialect.platform));
    row["fuse"] = json!(of_c.map(|source| source.dialect.fuses()));
    row["conditions"] = Value::from_iter(conditions.map(ToString::to_string));
    row
}

/// Gives the flag that chooses a target.
pub fn target_flag(target: &Target) -> Suggestion {
    if target.is_plain_floor() {
        Suggestion::default().flag("--slope", target.slope())
    } else {
        Suggestion::default().flag("--exact", target)
    }
}

/// Gives the dialect in which a line's text parses as it did. That names the language if the text alone would suggest
/// another, as it may once the values of `--set` stand before it.
pub fn dialect_for(source: &Source) -> Dialect {
    match Formula::parse_as(&source.text, source.dialect) {
        Ok(alone) if alone.language() != source.language => {
            source.dialect.language(source.language)
        }
        _ => source.dialect,
    }
}

/// Gives the flags that choose these models again. There must be at least one, and they must share a target.
pub fn model_flags(models: &[&Model]) -> Suggestion {
    let named = models.iter().filter(|model| model.source().is_none());
    let names: Vec<&str> = named.map(|model| model.name()).collect();
    let sources: Vec<&Source> = models.iter().filter_map(|model| model.source()).collect();
    let flags = Suggestion::default()
        .flags("--model", (!names.is_empty()).then(|| names.join(",")))
        .flags("--formula", sources.iter().map(|source| &source.text));
    let target = models[0].target();
    match sources.first() {
        // Without this flag, a line might be compared with its own meaning instead.
        Some(source) => flags.dialect(dialect_for(source)).then(target_flag(target)),
        None if *target == Target::default() => flags,
        None => flags.then(target_flag(target)),
    }
}

/// Writes a warning, followed by the flag that settles it.
pub fn advice(warning: &Warning) -> String {
    match warning {
        Warning::ReadAs(_) => format!("{warning}; --lang chooses another language"),
        Warning::OtherLanguage { other, .. } => {
            format!("{warning}; if it is {}, use --lang {other}", other.title())
        }
        Warning::OtherTarget { meant, .. } => match meant {
            Some(meant) => format!("{warning}; try {}", target_flag(meant)),
            None => format!("{warning}; say what it does with --slope or --exact"),
        },
        Warning::Depends(_) => warning.to_string(),
    }
}
