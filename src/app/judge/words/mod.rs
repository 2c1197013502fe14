//! The words for what `judge` finds, and the files that it writes.

pub mod audit;
pub mod class;
mod escape;
mod findings;
mod json;
pub mod outcome;
pub mod package;
mod phrases;
pub mod problems;
mod question;
mod shortcuts;
pub mod test_sets;
pub mod text;

use crate::app::judge::problem::tokens::FormatFlaw;

fn flaw_name(flaw: FormatFlaw) -> &'static str {
    match flaw {
        FormatFlaw::Encoding => "a byte-order mark, or an encoding other than UTF-8",
        FormatFlaw::CarriageReturn => "carriage returns",
        FormatFlaw::LeadingSpace => "a space at the start of a line",
        FormatFlaw::OddSpace => "a tab, a double space or an unusual space",
        FormatFlaw::TrailingSpace => "a space at the end of a line",
        FormatFlaw::BlankLine => "a blank line",
        FormatFlaw::NoFinalNewline => "no final newline",
        FormatFlaw::NumberForm => "a number with a sign or a leading zero",
        FormatFlaw::LineBreaks => "a case that is not alone on one line",
    }
}
