//! `scan`, `count`, `first` and `explain` on the command line, with bad input and faults.

use crate::common::*;
use rustix::process::Signal;
use std::{fs, os::unix::fs::PermissionsExt, path::Path};
use tempfile::tempdir;

const HEADER: &str = "k,model,exact,computed,error\n";

#[test]
fn scan_writes_rows_in_order_and_a_summary() {
    let ran =
        run("scan --from 4807526976 --to 4807526976 --model EXTENDED,double --model f64,mpfr:128");
    assert_holds(
        &ran.err,
        &[
            "f80: 1 failure (1 too high, 0 too low), first at k = 4807526976; complete for",
            "mpfr:128: no failures",
        ],
    );
    assert_eq!(
        ran.expect(0),
        format!(
            "{HEADER}4807526976,f80,7778742048,7778742049,1\n4807526976,f64,7778742048,7778742049,1\n"
        )
    );
    assert!(
        run("scan --from 1e400 --to 1e400 --model f64")
            .expect(0)
            .ends_with(",undefined,\n")
    );
}

#[test]
fn count_and_first_render_in_three_formats() {
    assert_eq!(
        run("count --to 1e9 --model f64,f80 --format csv").expect(0),
        "model,from,to,failures,too_high,too_low,undefined,first_k,method\n\
         f64,1,1000000000,95,95,0,0,102334155,closed-form\nf80,1,1000000000,0,0,0,0,,closed-form\n"
    );
    let json: serde_json::Value =
        serde_json::from_str(&run("first --to 1e9 --format json").expect(0)).unwrap();
    assert_eq!(
        (&json[0]["k"], &json[1]["k"], &json[1]["searched_to"]),
        (&"102334155".into(), &().into(), &"1000000000".into())
    );
    assert_holds(
        &run("first --model mpfr:10000").expect(0),
        &["none up to 1e1000"],
    );
    assert_holds(
        &run("count --from 1e100 --to 1e100+999 --model f64").expect(0),
        &["1000", "closed-form"],
    );
}

#[test]
fn explain_gives_the_reason_and_the_spoiled_positions() {
    let text = run("explain 102334155").expect(0);
    assert_holds(
        &text,
        &[
            "165580140.99999999562",
            "4.37e-9 below",
            "5.43e-17",
            "2.98e-8",
            "goes wrong",
            "floor holds",
        ],
    );
    assert_holds(&text, &["165580140 267914295", "165580141 267914296"]);
    for k in ["0", "1", "2^53+1", "1e1000"] {
        assert_holds(
            &run(&format!(
                "explain {k} --model f32,mpfr:2,mpfr:10000,dec:0,dec:4000"
            ))
            .expect(0),
            &["exact floor", "dec:4000"],
        );
    }
}

#[test]
fn bad_input_gets_one_line() {
    for (line, cause) in [
        ("scan --from 10 --to 9", "reversed"),
        ("scan --to 2.5", "fraction"),
        ("scan --to 9 --limit -5", "negative"),
        ("count --to 1e999999999", "too large"),
        ("first --to 9^9^9", "too large"),
        ("scan --to 9 --model f65", "unknown model `f65`"),
        ("scan --to 9 --model mpfr:1", "from 2 to 10000"),
        ("scan --to 9 --model dec:4001", "from 0 to 4000"),
        ("scan --to 9 --engine fast", "unknown engine"),
        ("scan --to 9 --threads 0", "1 or more"),
        ("scan --to 9 --max-size lots", "not a size"),
        ("scan --to 9 --platform vax", "unknown platform"),
        ("scan", "--to"),
        ("scna", "'scan'"),
        ("count --to 9 --format xml", "table, csv, json"),
        (
            "count --model f64 --to 1e300",
            "Within that limit, it gets as far as",
        ),
    ] {
        run(line).refused(2, &[cause]);
    }
}

#[test]
fn a_file_that_is_too_large_is_refused_before_it_is_written() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "scan --to 1e13 --model f64 -o big.csv")
        .refused(2, &["8942434911 rows", "count", "--limit"]);
    run_in(dir.path(), "scan --to 1e1000 -o big.csv").refused(2, &["at least"]);
    run_in(dir.path(), "scan --from 1e200 --to 2e200 -o big.csv").refused(2, &["at least"]);
    run_in(dir.path(), "scan --to 1e18 --limit 1e12 -o big.csv").refused(2, &["1e12 rows"]);
    assert!(names(dir.path()).is_empty());
    let ran = run_in(dir.path(), "scan --to 1e11 --model f64 -o ok.csv");
    let size = fs::metadata(dir.path().join("ok.csv")).unwrap().len();
    assert_holds(
        &ran.err,
        &[&format!("933413 rows, about {:.1} MB", size as f64 / 1e6)],
    );
    run_in(
        dir.path(),
        &format!("scan --to 1e11 --model f64 -o ok.csv --max-size {size}"),
    )
    .expect(0);
    run_in(
        dir.path(),
        &format!(
            "scan --to 1e11 --model f64 -o ok.csv --max-size {}",
            size - 1
        ),
    )
    .refused(2, &["933413"]);
}

/// Runs the command that a stopped scan printed, and joins the two lists.
fn go_on(dir: &Path, message: &str, partial: &str, extra: &str) -> String {
    let line = message
        .lines()
        .find_map(|line| line.strip_prefix("  phloor "))
        .unwrap();
    let line = line
        .split(" --max-size")
        .next()
        .unwrap()
        .split(" -o ")
        .next()
        .unwrap();
    read(dir.join(partial))
        + run_in(dir, &format!("{line} {extra}"))
            .expect(0)
            .strip_prefix(HEADER)
            .unwrap()
}

#[test]
fn a_file_of_unknown_size_stops_at_a_whole_k() {
    let dir = tempdir().unwrap();
    let line = "scan --from 2^66 --to 2^66+3000 --model f64,f32 --slope sqrt(2)";
    let whole = run(line).expect(0);
    // The size that is known beforehand counts one digit for each error, and these have more.
    let ran = run_in(
        dir.path(),
        &format!("{line} -o a.csv --max-size {}", whole.len() - 9000),
    );
    assert_eq!(
        (ran.code, names(dir.path())),
        (2, vec!["a.csv.partial".into()]),
        "{ran:?}"
    );
    assert!(read(dir.path().join("a.csv.partial")).len() <= whole.len() - 9000);
    assert!(go_on(dir.path(), &ran.err, "a.csv.partial", "") == whole);
}

#[test]
fn limit_cuts_the_list_and_says_so() {
    let ran = run("scan --to 1e18 --limit 2");
    assert_holds(
        &ran.err,
        &["ends after 2 rows because of --limit", "f64: 2 failures"],
    );
    assert_eq!(ran.expect(0).lines().count(), 3);
    assert!(!run("scan --to 1e9 --limit 95").err.contains("cut"));
    assert_eq!(run("scan --to 1e9 --limit 0").expect(0), HEADER);
}

fn start_long_scan(dir: &Path) -> std::process::Child {
    let child = interruptible(
        dir,
        "scan --to 1e15 --model f64,f80 --engine exhaustive --max-size 1e18 -o a.csv",
    )
    .spawn()
    .unwrap();
    let has_rows =
        |name: &String| name.ends_with(".tmp") && fs::metadata(dir.join(name)).unwrap().len() > 200;
    wait_until("rows", || names(dir).iter().any(has_rows));
    child
}

#[test]
fn ctrl_c_keeps_the_rows_and_every_earlier_file() {
    for which in [Signal::INT, Signal::HUP] {
        interrupt_a_scan(which);
    }
}

fn interrupt_a_scan(which: Signal) {
    let dir = tempdir().unwrap();
    for name in ["a.csv", "a.csv.partial"] {
        fs::write(dir.path().join(name), "earlier").unwrap();
    }
    let child = start_long_scan(dir.path());
    signal(&child, which);
    let ran: Ran = child.wait_with_output().unwrap().into();
    assert_eq!(
        (ran.code, names(dir.path())),
        (
            130,
            ["a.csv", "a.csv.2.partial", "a.csv.partial"]
                .map(String::from)
                .to_vec()
        )
    );
    assert_eq!(
        read(dir.path().join("a.csv")) + &read(dir.path().join("a.csv.partial")),
        "earlierearlier"
    );
    assert_holds(&ran.err, &["-o a-2.csv"]);
    let joined = go_on(
        dir.path(),
        &ran.err.replace(" --engine exhaustive", ""),
        "a.csv.2.partial",
        "--limit 1000",
    );
    assert_eq!(
        joined,
        run(&format!(
            "scan --to 1e15 --model f64,f80 --limit {}",
            joined.lines().count() - 1
        ))
        .expect(0)
    );
}

#[test]
fn a_kill_or_a_failed_write_never_damages_the_earlier_file() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.csv"), "earlier").unwrap();
    shell(dir.path(), "ulimit -f 100; $PHLOOR scan --to 1e10 -o a.csv")
        .refused(3, &["cannot write a.csv"]);
    assert_eq!(names(dir.path()), ["a.csv"]);
    let mut child = start_long_scan(dir.path());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(read(dir.path().join("a.csv")), "earlier");
    run("scan --to 1e10 -o /dev/full").refused(3, &["No space left"]);
    run_in(dir.path(), "scan --to 1e15 -o missing/a.csv").refused(3, &["missing/a.csv"]);
    run_in(dir.path(), "scan --to 1e15 -o .").refused(3, &["directory"]);
}

#[test]
fn devices_pipes_and_links_behave_as_on_unix() {
    let dir = tempdir().unwrap();
    let expected = run("scan --to 1e9").expect(0);
    let sh = |line: &str| shell(dir.path(), line).expect(0);
    assert_eq!(
        sh("set -o pipefail; $PHLOOR scan --to 1e1000 --max-size 1 | head -n 96"),
        expected
    );
    assert_eq!(
        sh("mkfifo p; $PHLOOR scan --to 1e9 -o p & cat p; wait $! && test -p p"),
        expected
    );
    assert_eq!(
        sh("$PHLOOR scan --to 1e9 -o /dev/null && test -c /dev/null"),
        ""
    );
    assert_eq!(
        sh("(echo x; $PHLOOR scan --to 1e9 -o /dev/stdout) > out; cat out"),
        format!("x\n{expected}")
    );
    assert_eq!(
        sh("umask 022; ln -s real link; $PHLOOR scan --to 1e9 -o link && test -L link && cat real"),
        expected
    );
    let mode = || {
        fs::metadata(dir.path().join("real"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!(mode(), 0o644);
    sh("chmod 600 real; $PHLOOR scan --to 1e9 -o real");
    assert_eq!(mode(), 0o600);
}
