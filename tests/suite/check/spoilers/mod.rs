//! A quick sample of the spoilers, in Python and C++. The conformance tests run them all.

mod harness;

use fastrand::Rng;
use harness::SUBJECTS;

#[test]
fn a_spoiled_program_does_not_pass() {
    let mut rng = Rng::with_seed(25);
    for (subject, count) in SUBJECTS
        .iter()
        .zip([10, 3])
        .filter(|(subject, _)| subject.works())
    {
        subject.assert_spoilers_are_seen(count, &mut rng);
    }
}

#[test]
fn a_pasted_replacement_runs_and_is_exact() {
    SUBJECTS[0].assert_replacements_are_exact(2, &mut Rng::with_seed(26));
}
