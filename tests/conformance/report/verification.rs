//! The commands that end a report verify it, in its own folder.

use crate::common::{transcripts::blocks, *};

#[test]
fn every_command_at_the_end_of_a_report_succeeds() {
    for (options, confirmed) in [
        ("", "f64: 892890432778390054 failures"),
        (
            "--slope 'sqrt(7)' --from -1e9 --to 1e12 --model f32,f64:down,f80:zero",
            "f64:down: all",
        ),
        ("--slope 1/3 --model f16,f64", "mpfr:128: the first failure"),
    ] {
        let dir = tempfile::tempdir().unwrap();
        run_in(dir.path(), &format!("report -o . {options}")).expect(0);
        let (_, commands) = blocks(&read(dir.path().join("README.md"))).pop().unwrap();
        let output = shell(dir.path(), &format!("set -e\n{commands}")).expect(0);
        assert_holds(&output, &[confirmed]);
    }
}
