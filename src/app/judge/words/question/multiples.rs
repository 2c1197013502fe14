//! The values for the sentences about floors and their sums.

use super::wording::Wording;
use crate::app::judge::{
    case::Case,
    question::{
        QuestionRules,
        multiples::{Alpha, Multiples, MultiplesFault, fix, hardness::Precision},
    },
    words::{
        escape::tex_code,
        phrases::{Phrasebook, Worded},
    },
};
use minijinja::{Value, context};
use std::sync::LazyLock;

static PHRASES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("multiples.toml")));

impl Wording for Multiples {
    fn phrases(&self) -> &'static Phrasebook {
        &PHRASES
    }

    fn facts(&self) -> Value {
        let (slope, in_tex) = match &self.alpha {
            Alpha::Fixed(slope) => (slope.to_string(), r"\alpha"),
            Alpha::Root(_) => ("sqrt(r)".into(), r"\sqrt{r}"),
        };
        let is_compound = slope.contains(['+', '-', '/']);
        let factor = if is_compound {
            format!("({slope})")
        } else {
            slope.clone()
        };
        context! {
            formula => self.series.text.replace("ALPHA", &factor),
            tex_formula => self.series.tex.replace("ALPHA", in_tex),
            tex_slope => tex_code(&slope),
            modulus => self.modulus.as_ref().map(ToString::to_string),
            is_sum => self.series.is_sum,
            has_recursion => self.has_recursion(),
            has_beatty => self.has_beatty_recursion(),
            function => self.series.function,
            in_words => fix::fits_words(self),
        }
    }

    fn place(&self, case: &Case) -> String {
        let fields = self.fields().into_iter().zip(&case.numbers);
        let numbers = fields.map(|(field, number)| format!("{} = {number}", field.symbol));
        Vec::from_iter(numbers).join(" with ")
    }
}

fn amount(Precision { bits, decimals }: Precision) -> String {
    format!("about {bits:.0} bits, or {decimals:.0} decimals of the constant")
}

pub fn word(fault: &MultiplesFault, facts: Value) -> Worded {
    match fault {
        MultiplesFault::Logic { is_about_squares } => PHRASES.finding(
            if *is_about_squares {
                "squares"
            } else {
                "small"
            },
            facts,
        ),
        MultiplesFault::Unreduced => PHRASES.finding("unreduced", facts),
        MultiplesFault::Unexplained => PHRASES.finding("unexplained", facts),
        MultiplesFault::Overflow { widths } => Worded {
            behaves_like: widths.iter().map(|bits| format!("int{bits}")).collect(),
            ..PHRASES.finding("overflow", context! { widths => widths.clone(), ..facts })
        },
        MultiplesFault::Precision { like, has, needs } => {
            let behaves_like: Vec<String> = like.iter().map(|label| label.name.clone()).collect();
            let values = context! {
                name => like.first().map(|best| best.name.as_str()),
                description => like.first().map(|best| best.description.as_str()),
                has => has.map(amount),
                needs => needs.map(amount),
                ..facts
            };
            Worded {
                roundings: behaves_like.clone(),
                behaves_like,
                ..PHRASES.finding("precision", values)
            }
        }
    }
}
