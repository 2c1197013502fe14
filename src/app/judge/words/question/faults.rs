//! Chooses the sentence for each fault that a question's diagnosis finds, and gives its values.

use crate::app::judge::{
    question::fault::{Fault, Precision, Shape, StoredValue, right_decimals},
    shortcuts::Label,
    words::phrases::{Phrasebook, Worded},
};
use crate::exact::pow2;
use crate::text::digits::scientific;
use minijinja::{Value, context};

/// A fault in the words of its question, whose sentences also take these facts.
pub fn word(fault: &Fault, phrases: &'static Phrasebook, facts: Value) -> Worded {
    let plain = |key: &str| phrases.finding(key, facts.clone());
    let with =
        |key: &str, values: Value| phrases.finding(key, context! { ..values, ..facts.clone() });
    let resembling = |key: &str, shortcuts: &[Label], values: Value| {
        let names = Vec::from_iter(shortcuts.iter().map(|label| label.name.clone()));
        let description = shortcuts.first().map(|best| best.description.as_str());
        let values = context! { name => names.first().cloned(), description, ..values };
        Worded {
            roundings: names.clone(),
            behaves_like: names,
            ..with(key, values)
        }
    };
    match fault {
        Fault::SmallCases => plain("small"),
        Fault::Unexplained => plain("unexplained"),
        Fault::Swapped => plain("swapped"),
        Fault::Shape(Shape::ZeroZero) => plain("zero-zero"),
        Fault::Shape(Shape::EqualPiles) => plain("equal-piles"),
        Fault::Shape(Shape::EmptyPile) => plain("empty-pile"),
        Fault::Shape(Shape::LargerFirst) => plain("larger-first"),
        Fault::Shape(Shape::SmallerFirst) => plain("smaller-first"),
        Fault::OtherRounding(rounding) => with(
            "other-rounding",
            context! { to_nearest => rounding.is_to_nearest() },
        ),
        Fault::Likeness(likeness) => {
            let exceptions = Vec::from_iter(likeness.exceptions.iter().map(ToString::to_string));
            let values = context! {
                first_k => likeness.first_k.as_ref().map(ToString::to_string),
                exceptions => exceptions.clone(),
                below_bits => likeness.below_bits,
                digits => likeness.digits.map(Vec::from),
            };
            Worded {
                exceptions,
                ..resembling("likeness", &likeness.shortcuts, values)
            }
        }
        Fault::Constant(error) => {
            let decimals = right_decimals(error);
            Worded {
                roundings: vec![format!("a constant with about {decimals} decimals")],
                ..with(
                    "constant",
                    context! { decimals, error => scientific(error) },
                )
            }
        }
        Fault::Tolerance(size) => with("tolerance", context! { size => scientific(size) }),
        Fault::OnlyWhenHard(bits) => with("only-when-hard", context! { bits => *bits }),
        Fault::Modulus(modulus) => {
            let bits = [32, 64].into_iter().find(|bits| *modulus == pow2(*bits));
            with("modulus", context! { bits, modulus => modulus.to_string() })
        }
        Fault::Overflow(stored, bits) => {
            let value = match stored {
                StoredValue::LargerPile | StoredValue::SmallerPile => "pile",
                StoredValue::K => "k",
                StoredValue::KSquared => "k*k",
                StoredValue::FiveKSquared => "5*k*k",
            };
            let width = bits.next_multiple_of(2);
            with(
                "overflow",
                context! { value, width, unsigned => width == *bits },
            )
        }
        Fault::Width(bits) => with("width", context! { bits => *bits }),
        Fault::ShortTable(last) => with("short-table", context! { last => last.to_string() }),
        Fault::Isolated => plain("isolated"),
        Fault::Squares => plain("squares"),
        Fault::Imprecise { like, has, needs } => {
            let values = context! { has => has.map(amount), needs => needs.map(amount) };
            resembling("precision", like, values)
        }
        Fault::TooNarrow(widths) => Worded {
            behaves_like: widths.iter().map(|bits| format!("int{bits}")).collect(),
            ..with("overflow", context! { widths => widths.clone() })
        },
        Fault::Unreduced => plain("unreduced"),
    }
}

fn amount(Precision { bits, decimals }: Precision) -> String {
    format!("about {bits:.0} bits, or {decimals:.0} decimals of the constant")
}
