//! The tests of reports that take many seconds: their verifying commands, and their longest counts.

use crate::common::{transcripts::blocks, *};

#[test]
fn every_command_at_the_end_of_a_report_succeeds() {
    for (options, confirmed) in [
        ("", "f64: 892890432778390054 failures"),
        (
            "--slope 'sqrt(7)' --from -1e9 --to 1e12 --model f32,f64:down,f80:zero",
            "f64:down: the list has all",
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

#[test]
fn the_longest_range_is_counted_to_2_to_the_128_and_beyond() {
    let dir = tempfile::tempdir().unwrap();
    let options = "--to 1e1000 --model f32,f64,dec:30,mpfr:10000 --formula k*1.618";
    run_in(dir.path(), &format!("report -o . {options}")).expect(0);
    assert!(!read(dir.path().join("index.html")).contains("NaN"));
    for row in &records(&read(dir.path().join("summary.csv")))[..4] {
        assert!(n(&row["counted_to"]) >= n("1e38"), "{row:?}");
    }
}
