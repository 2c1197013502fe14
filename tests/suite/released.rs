//! What an earlier release stored still opens. `tests/released` holds files that release b218e26 wrote or read.
//!
//! The library examples of earlier releases are kept as the examples of today's documentation, which the tests run.

use crate::common::*;

#[test]
fn its_problem_files_test_sets_and_lists_are_read() {
    let dir = root().join("tests/released");
    assert_holds(
        &run_in(&dir, "audit mine.toml tests").expect(0),
        &["mine: 2 inputs", "every answer exact"],
    );
    assert_eq!(
        run("scan --to 3e8").expect(0),
        read(dir.join("failures.csv"))
    );
}
