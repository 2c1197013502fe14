//! The words for what `judge` finds, and the files that it writes.

pub mod audit;
mod findings;
pub mod package;
pub mod problems;
pub mod test_sets;
pub mod verdict;

use crate::judge::problem::words::Slop;

fn slop_name(slop: Slop) -> &'static str {
    match slop {
        Slop::Encoding => "a byte-order mark, or an encoding other than UTF-8",
        Slop::CarriageReturn => "carriage returns",
        Slop::LeadingSpace => "a space at the start of a line",
        Slop::OddSpace => "a tab, a double space or an unusual space",
        Slop::TrailingSpace => "a space at the end of a line",
        Slop::BlankLine => "a blank line",
        Slop::NoFinalNewline => "no final newline",
        Slop::NumberForm => "a number with a sign or a leading zero",
        Slop::LineBreaks => "a case that is not alone on one line",
    }
}
