//! What each question gives for putting its problems and faults into words.

use crate::app::judge::{case::Case, words::phrases::Phrasebook};
use minijinja::Value;

pub trait Wording {
    /// Every question's book has the same texts.
    fn phrases(&self) -> &'static Phrasebook;

    /// The values that those take, beside the fields of a case.
    fn facts(&self) -> Value;

    /// Where a case lies, as in "k = 5".
    fn place(&self, case: &Case) -> String;
}
