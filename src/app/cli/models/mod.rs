//! The options that choose the exact value, the models and the formulas.

mod lines;
mod truth;

use super::{choices::Offering, terminal::say};
use crate::app::render::{provenance::advice, shell::Suggestion};
use crate::error::quoted;
use crate::formula::meaning::Meaning;
use crate::language::MODELLED;
use crate::model::platform::PLATFORMS;
use crate::{
    Dialect, Error, Formula, Integer, Language, Model, Platform, Range, Result, Slope, Target,
    Warning,
};
use clap::{Args, builder::TypedValueParser};
use std::str::FromStr;

#[derive(Args, Clone)]
pub struct TargetFlags {
    /// The exact constant that k is multiplied by, such as 0.7, 1/phi, log10(2) or wythoff:3. It is short for --exact 'floor(k*S)' [default: phi, or the constant in your line]
    #[arg(
        long,
        value_name = "S",
        allow_hyphen_values = true,
        conflicts_with = "exact"
    )]
    slope: Option<String>,
    /// The exact value to compare with: floor, ceil, trunc, round or roundeven of a*k+b, such as 'ceil(k*1.1)'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    exact: Option<String>,
}

fn parsed<T: FromStr<Err = Error>>(flag: &str, text: Option<&str>) -> Result<Option<T>> {
    let value = text.map(str::parse).transpose();
    value.map_err(|error| Error::Input(format!("{flag}: {error}")))
}

impl TargetFlags {
    /// These flags if either is given, and otherwise the others.
    pub fn or(self, other: TargetFlags) -> TargetFlags {
        if self.slope.is_some() || self.exact.is_some() {
            self
        } else {
            other
        }
    }

    pub fn given(&self) -> Result<Option<Target>> {
        let slope: Option<Slope> = parsed("--slope", self.slope.as_deref())?;
        let exact: Option<Target> = parsed("--exact", self.exact.as_deref())?;
        Ok(exact.or(slope.map(Target::from)))
    }
}

#[derive(Args, Clone)]
pub struct DialectFlags {
    /// The language of a line [default: the only one that accepts it, else c++]
    #[arg(long, value_name = "L", value_parser = Offering(MODELLED.map(Language::name).into()).try_map(|name| name.parse::<Language>()))]
    lang: Option<Language>,
    /// What the types of C and C++ mean [default: x86-64]
    #[arg(long, value_name = "P", value_parser = Offering(PLATFORMS.map(|rules| rules.names[0]).into()).try_map(|name| name.parse::<Platform>()))]
    platform: Option<Platform>,
    /// Whether C and C++ fuse a*b+c into one rounding [default: on for the ARM platforms]
    #[arg(long, value_name = "SWITCH", value_parser = ["on", "off"], ignore_case = true)]
    fuse: Option<String>,
}

impl DialectFlags {
    /// Each of these flags that is given, and the others in place of the rest.
    pub fn or(self, other: DialectFlags) -> DialectFlags {
        DialectFlags {
            lang: self.lang.or(other.lang),
            platform: self.platform.or(other.platform),
            fuse: self.fuse.or(other.fuse),
        }
    }

    pub fn get(&self) -> Dialect {
        Dialect {
            language: self.lang,
            platform: self.platform.unwrap_or_default(),
            fuse: self.fuse.as_ref().map(|it| it.eq_ignore_ascii_case("on")),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Models")]
pub struct Models {
    /// The ways to compute: f16, bf16, f32, f64 (or double), f80, f128, long-double, or mpfr:P for P bits. Add :up, :down or
    /// :zero for another rounding direction, and then :literal to keep the constant rounded to nearest. digits:D rounds every
    /// step to D significant digits. dec:D keeps D decimals of the constant and multiplies exactly. mpfr:24..64 is every
    /// precision from 24 to 64 bits [default: f64,f80,mpfr:128]
    #[arg(long = "model", value_name = "M[,M...]", value_delimiter = ',')]
    names: Vec<String>,
    /// A line of code of your own, which declarations may precede. The output calls your lines formula1, formula2 and so on
    #[arg(long = "formula", value_name = "TEXT", allow_hyphen_values = true)]
    formulas: Vec<String>,
    /// A value for a name in a line other than its variable, such as fps=25
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    reading: DialectFlags,
    #[command(flatten)]
    truth: TargetFlags,
}

/// The models in the order given, each once.
pub struct Chosen {
    pub models: Vec<Model>,
    /// For each of them, the formula that it is.
    pub formulas: Vec<Option<Formula>>,
    /// What the lines mean in real numbers, if the exact value was taken from that.
    pub meaning: Option<Meaning>,
}

const MOST_MODELS: usize = 1000;

/// The names, with each range such as `mpfr:24..64:up` written out.
fn unfolded(names: &[String]) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for name in names {
        let Some((before, after)) = name.trim().split_once("..") else {
            all.push(name.clone());
            continue;
        };
        let (family, first) = before.split_once(':').unwrap_or_default();
        let (last, suffix) = after.split_at(after.find(':').unwrap_or(after.len()));
        let sizes = match (first.parse::<u64>(), last.parse::<u64>()) {
            (Ok(first), Ok(last)) if first <= last => first..=last,
            _ => {
                return Err(Error::Input(format!(
                    "{} is not a range of models: write the smaller size first, as in mpfr:24..64",
                    quoted(name)
                )));
            }
        };
        all.extend(
            sizes
                .take(MOST_MODELS + 1)
                .map(|size| format!("{family}:{size}{suffix}")),
        );
    }
    if all.len() > MOST_MODELS {
        return Err(Error::Input(format!(
            "--model takes at most {MOST_MODELS} models"
        )));
    }
    Ok(all)
}

impl Models {
    /// Makes the models for a range that starts at `from`. The meaning of a line can depend on that.
    pub fn choose(&self, from: &Integer) -> Result<Chosen> {
        let dialect = self.reading.get();
        let given = self.truth.given()?;
        let lines = lines::read(&self.formulas, &self.set, dialect)?;
        let meaning = match given {
            Some(_) => None,
            None => truth::own_meaning(&lines, from)?,
        };
        meaning.iter().map(truth::announcement).for_each(say);
        if given.is_none() && meaning.is_none() {
            let notes = lines.iter().map(|line| truth::taken_for_phi(line, from));
            notes.flatten().for_each(say);
        }
        let meant = meaning.as_ref().map(|meaning| meaning.target.clone());
        let target = given.or(meant).unwrap_or_default();
        let defaults = ["f64", "f80", "mpfr:128"].map(String::from);
        let names = if self.names.is_empty() && self.formulas.is_empty() {
            &defaults[..]
        } else {
            &self.names
        };
        if target.has_offset() && !names.is_empty() {
            return Err(Error::Input(format!(
                "{target} adds a constant to the product, and the named models only multiply. Write the computation out with --formula"
            )));
        }
        if names
            .iter()
            .any(|name| name.to_lowercase().starts_with("float128"))
        {
            say("note: float128 is taken as binary128; NumPy's float128 on x86 is f80");
        }
        let mut models: Vec<Model> = Vec::new();
        for name in unfolded(names)? {
            let model = Model::for_target(&name, &target, dialect.platform)?;
            if models.iter().all(|earlier| earlier.name() != model.name()) {
                models.push(model);
            }
        }
        let mut formulas = vec![None; models.len()];
        for line in lines {
            for note in &line.notes {
                say(format_args!("note: {}: {note}", line.name));
            }
            models.push(line.formula.model_for(&line.name, &target));
            formulas.push(Some(line.formula));
        }
        Ok(Chosen {
            models,
            formulas,
            meaning,
        })
    }

    /// Says what was computed, if no flag has named the models.
    pub fn explain_defaults(&self, chosen: &[Model]) {
        if self.names.is_empty() && self.formulas.is_empty() {
            say(format_args!(
                "These are the failures of {} in double (f64), x87 long double (f80) and 128-bit precision (mpfr:128).",
                chosen[0].target()
            ));
        }
    }

    /// The flags that choose the same models on another command line.
    pub fn flags(&self) -> Suggestion {
        let names = Some(self.names.join(",")).filter(|names| !names.is_empty());
        Suggestion::default()
            .flags("--model", names)
            .dialect(self.reading.get())
            .flags("--slope", &self.truth.slope)
            .flags("--exact", &self.truth.exact)
            .flags("--set", &self.set)
            .flags("--formula", &self.formulas)
    }
}

impl Chosen {
    /// Says what there is to know about the formulas on this range.
    pub fn warn(&self, range: &Range) {
        (0..self.models.len()).for_each(|place| self.warn_about(place, range));
    }

    pub fn warn_about(&self, place: usize, range: &Range) {
        let model = &self.models[place];
        let Some(formula) = &self.formulas[place] else {
            return;
        };
        for warning in formula.warnings(model.target(), range) {
            let level = match warning {
                Warning::ReadAs(_) | Warning::Depends(_) => "note",
                _ => "warning",
            };
            say(format!("{level}: {}: {}", model.name(), advice(&warning)));
        }
    }
}
