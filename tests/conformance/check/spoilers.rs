//! Every spoiler and every pasted replacement, in all six languages.

#[path = "../../suite/check/spoilers/harness.rs"]
mod harness;

use fastrand::Rng;
use harness::SUBJECTS;

#[test]
fn no_spoiled_program_passes() {
    let mut rng = Rng::with_seed(27);
    for subject in SUBJECTS.iter().filter(|subject| subject.works()) {
        subject.assert_spoilers_are_seen(usize::MAX, &mut rng);
    }
}

#[test]
fn pasted_replacements_compile_and_are_exact() {
    let mut rng = Rng::with_seed(28);
    for subject in SUBJECTS.iter().filter(|subject| subject.works()) {
        subject.assert_replacements_are_exact(usize::MAX, &mut rng);
    }
}
