//! `check` on lines and source files.

pub mod paths;
mod place;
pub mod search;
pub mod words;

use crate::Verdict;

/// The worst of some verdicts. Nothing is proved by none.
pub fn worst(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let rank = |verdict: &Verdict| (*verdict == Verdict::Wrong, *verdict == Verdict::Unknown);
    verdicts
        .into_iter()
        .max_by_key(rank)
        .unwrap_or(Verdict::Unknown)
}
