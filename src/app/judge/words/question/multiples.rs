//! The questions about floors and their sums in words, and as a package.

use super::{Package, Summary, Worded, Wording, plain};
use crate::app::judge::{
    case::Case,
    question::{
        QuestionRules,
        multiples::{Alpha, Multiples, MultiplesFault, fix, hardness::Precision},
    },
    trial::sweep::Swept,
    words::escape::{tex_code, tex_number},
};
use crate::app::render::template::fill;
use crate::error::Result;
use crate::language::Language;
use crate::text::digits::brief;
use minijinja::context;

impl Multiples {
    fn slope_text(&self) -> String {
        match &self.alpha {
            Alpha::Fixed(slope) => slope.to_string(),
            Alpha::Root(_) => "sqrt(r)".into(),
        }
    }

    /// The function and its arguments, as a submission calls it.
    fn call(&self) -> String {
        let n = if fix::fits_words(self) {
            "whole(word[0])"
        } else {
            "word[0]"
        };
        let r = if matches!(self.alpha, Alpha::Root(_)) {
            ", whole(word[1])"
        } else {
            ""
        };
        format!("{}({n}{r})", self.series.function)
    }
}

impl Wording for Multiples {
    fn summary(&self, mark: &dyn Fn(&str) -> &'static str) -> Summary {
        let limit = |field: crate::app::judge::question::Field| {
            let symbol = field.symbol;
            let [least, most] = ["min", "max"].map(|end| mark(&format!("{end}_{symbol}")));
            format!(
                "{symbol} {}{least} to {}{most}",
                brief(field.limits.from()),
                brief(field.limits.to())
            )
        };
        let slope = self.slope_text();
        let factor = if slope.contains(['+', '-', '/']) {
            format!("({slope})")
        } else {
            slope
        };
        Summary {
            limits: self.fields().into_iter().map(limit).collect(),
            answer: self.series.text.replace("ALPHA", &factor),
        }
    }

    fn place(&self, case: &Case) -> String {
        let fields = self.fields().into_iter().zip(&case.numbers);
        let numbers: Vec<String> = fields
            .map(|(field, number)| format!("{} = {number}", field.symbol))
            .collect();
        numbers.join(" with ")
    }

    fn about_fix(&self, _: bool) -> String {
        format!("This is exact for n up to {}:", brief(self.ns.to()))
    }

    fn coverage(&self) -> String {
        format!(
            "small cases, the n whose multiple is nearest an integer at every scale, their multiples and neighbours,\n\
             round numbers, the limits and random cases, with n up to {}",
            brief(self.ns.to())
        )
    }

    fn sweep(&self, _: Option<&Swept>) -> String {
        "every hard case".into()
    }

    fn package(&self) -> Result<Package> {
        let (alpha, meaning) = match &self.alpha {
            Alpha::Fixed(_) => (
                r"\alpha",
                format!(r", where $\alpha$ is {}", tex_code(&self.slope_text())),
            ),
            Alpha::Root(_) => (r"\sqrt{r}", String::new()),
        };
        let limit = |field: crate::app::judge::question::Field| {
            format!(
                r"${} \le {} \le {}$",
                tex_number(field.limits.from()),
                field.symbol,
                tex_number(field.limits.to())
            )
        };
        let limits: Vec<String> = self.fields().into_iter().map(limit).collect();
        Ok(Package {
            story: fill(
                include_str!("multiples_story.tex.jinja"),
                context! { formula => self.series.tex.replace("ALPHA", alpha), meaning },
            ),
            limits: limits.join(" and "),
            answer: "that integer, in plain decimal digits".into(),
            exact: fix::exact(self, Language::Cpp).code,
            exact_call: self.call(),
            wrong_call: self.call(),
        })
    }
}

fn amount(precision: Precision) -> String {
    format!(
        "about {:.0} bits, or {:.0} decimals of the slope",
        precision.bits, precision.decimals
    )
}

pub fn word(question: &Multiples, fault: &MultiplesFault, case: &Case) -> Worded {
    let at = question.place(case);
    let exact = format!(
        "compute with integers only, as {} does",
        question.series.function
    );
    match fault {
        MultiplesFault::Logic {
            is_about_squares: true,
        } => plain(
            "logic",
            "fails on small cases: logic, not precision. It is wrong where r is a square",
            "treat a whole square root apart: every product is then whole",
        ),
        MultiplesFault::Logic { .. } => plain(
            "logic",
            "fails on small cases: logic, not precision",
            "compare it with adding every term for small n",
        ),
        MultiplesFault::Overflow { widths } => Worded {
            behaves_like: widths.iter().map(|bits| format!("int{bits}")).collect(),
            ..plain(
                "overflow",
                format!(
                    "an integer overflow: a value does not fit {} bits, first seen at {at}",
                    widths
                        .iter()
                        .map(u32::to_string)
                        .collect::<Vec<_>>()
                        .join(" or ")
                ),
                format!("hold every product in a wider type, or {exact}"),
            )
        },
        MultiplesFault::Unexplained => plain(
            "unexplained",
            format!(
                "right on the small cases, but no cause was confirmed; first seen wrong at {at}"
            ),
            exact,
        ),
        MultiplesFault::Precision { like, has, needs } => {
            let mut diagnosis = match like.first() {
                Some(best) => format!(
                    "behaves like {}: first seen wrong at {at} (like {})",
                    best.name, best.description
                ),
                None => format!(
                    "first seen wrong at {at}, where the product is very near an integer, and right on the ordinary cases before that"
                ),
            };
            // A shortcut's name says how precise it is.
            if let (Some(has), []) = (has, &like[..]) {
                diagnosis += &format!(". It behaves as if it had {}", amount(*has));
            }
            diagnosis += &match needs {
                Some(needs) => format!(
                    ". The hardest case found within the limits needs {}",
                    amount(*needs)
                ),
                None => ". Some products are whole, so no precision is sure to be enough".into(),
            };
            let behaves_like: Vec<String> = like.iter().map(|label| label.name.clone()).collect();
            Worded {
                roundings: behaves_like.clone(),
                behaves_like,
                ..plain("precision", diagnosis, exact)
            }
        }
    }
}
