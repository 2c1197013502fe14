//! `reports/verify.py` accepts whole lists, and no other.

use crate::common::*;
use std::fs;
use tempfile::tempdir;

fn verify(csv: &str, options: &str) -> Ran {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.csv"), csv).unwrap();
    shell(
        dir.path(),
        &format!(
            "python3 '{}/reports/verify.py' a.csv {options}",
            root().display()
        ),
    )
}

#[test]
fn it_accepts_the_kept_lists_and_what_scan_writes() {
    let kept = |name: &str| read(root().join("reports").join(name));
    assert_holds(
        &verify(&kept("f64-to-1e10.csv"), "--to 1e10").expect(0),
        &["all 8881 failures"],
    );
    assert_holds(
        &verify(&kept("f80-to-1e12.csv"), "--to 1e12").expect(0),
        &["all 33908 failures"],
    );
    let small: Vec<String> = (2..=24).map(|bits| format!("mpfr:{bits}")).collect();
    for options in [
        format!("--from 0 --to 3000 --model {}", small.join(",")),
        "--to 3e17 --model f128,mpfr:111,mpfr:112,mpfr:200".into(),
        "--from 1e18 --to 1000000000000001000 --model f32,f64,f80".into(),
    ] {
        verify(&run(&format!("scan {options}")).expect(0), &options).expect(0);
    }
}

#[test]
fn it_rejects_a_row_that_is_dropped_added_repeated_or_changed() {
    let list = read(root().join("reports/f64-to-1e10.csv"));
    let first = "102334155,f64,165580140,165580141,1\n";
    let second = "141422324,f64,228826126,228826127,1\n";
    for (changed, cause) in [
        (list.replacen(second, "", 1), "8880 rows, but 8881"),
        (
            list.replacen(first, &format!("10,f64,16,17,1\n{first}"), 1),
            "line 2 is no failure",
        ),
        (list.replacen(second, first, 1), "line 3 is repeated"),
        (
            list.replacen("228826127,1", "228826128,2", 1),
            "line 3 is no failure",
        ),
        (list.lines().take(1).collect(), "no rows"),
    ] {
        verify(&changed, "--to 1e10").refused(1, &[cause]);
    }
    verify(&list, "--to 1e10 --model f80").refused(1, &["f80 has 0 rows, but 3"]);
}
