//! `judge` on programs that misbehave, and on sources as people save them.

use crate::common::judging::{assert_awkward_source_runs, judge, judge_file};
use crate::common::*;
use std::fs;
use tempfile::tempdir;

/// The state of each process that has this text on its command line, such as `S` for sleeping.
fn states(marker: &str) -> Vec<String> {
    let state = |process: fs::DirEntry| {
        let line = fs::read(process.path().join("cmdline")).ok()?;
        String::from_utf8_lossy(&line).find(marker)?;
        let stat = fs::read_to_string(process.path().join("stat")).ok()?;
        Some(stat.rsplit_once(") ")?.1[..1].to_owned())
    };
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(state).collect()
}

/// Whether any process has this text on its command line.
pub fn alive(marker: &str) -> bool {
    !states(marker).is_empty()
}

/// A sleep that no other test uses.
pub fn marker(test: u32) -> String {
    format!("60.{}{test}", std::process::id())
}

#[test]
fn every_misbehaviour_ends_in_a_verdict_and_leaves_nothing() {
    let nap = marker(1);
    for (limit, script, verdict, cause) in [
        (0.2, "while :; do :; done".into(), "TLE", Some("CPU time")),
        (0.2, format!("sleep {nap}"), "TLE", Some("on the clock")),
        (
            0.2,
            format!("setsid sleep {nap} & (setsid sleep {nap} &); trap '' TERM; sleep {nap}"),
            "TLE",
            Some("on the clock"),
        ),
        (
            20.0,
            format!("for i in $(seq 200); do sleep {nap} & done; wait"),
            "RE",
            Some("processes"),
        ),
        (20.0, "yes".into(), "OLE", Some("16 MiB")),
        (20.0, "yes >&2".into(), "OLE", Some("16 MiB")),
        (20.0, "kill -SEGV $$".into(), "RE", Some("SIGSEGV")),
        (20.0, "exit 7".into(), "RE", Some("status 7")),
        (20.0, format!("setsid sleep {nap} & echo 1"), "WA", None),
    ] {
        let json = judge(
            "p2252",
            &format!("--max-pile 0 --threads 1 --time-limit {limit} -- sh -c \"{script}\""),
        );
        assert_eq!(json["verdict"], verdict, "{script}: {json:#}");
        match cause {
            Some(cause) => assert_holds(json["cause"].as_str().unwrap(), &[cause]),
            None => assert!(json["cause"].is_null(), "{json:#}"),
        }
        assert!(!alive(&nap), "{script}");
    }
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    use rustix::process::Signal;
    // The last is stopped while it makes its cases.
    for (problem, which) in [
        ("p2252", Signal::INT),
        ("p2252", Signal::TERM),
        ("p2252", Signal::HUP),
        ("hdu6869 --max-pile 1e1000", Signal::INT),
    ] {
        let dir = tempdir().unwrap();
        let nap = marker(2);
        let source = format!("import os, time\nos.system('setsid sleep {nap} &')\ntime.sleep(60)");
        fs::write(dir.path().join("a.py"), source).unwrap();
        let child = interruptible(dir.path(), &format!("judge {problem} a.py --time-limit 60"))
            .env("TMPDIR", dir.path())
            .spawn()
            .unwrap();
        wait_until("the work", || {
            if problem == "p2252" {
                alive(&nap)
            } else {
                names(dir.path()).len() > 1
            }
        });
        signal(&child, which);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert!(!alive(&nap));
        assert_eq!(names(dir.path()), ["a.py"]);
    }
}

#[test]
fn killing_phloor_outright_ends_all_that_it_started() {
    for how in ["a.py", "a.py --trust", "-- python3 a.py"] {
        let dir = tempdir().unwrap();
        let nap = marker(3).replace("60.", "600.");
        let source =
            format!("import os\nos.system('(setsid env -i sleep {nap}1 &); sleep {nap}2')");
        put(dir.path(), "a.py", source);
        let mut child = command(dir.path(), &format!("judge p2252 --time-limit 600 {how}"))
            .env("TMPDIR", dir.path())
            .spawn()
            .unwrap();
        wait_until("its children", || alive(&format!("sleep\0{nap}2")));
        child.kill().unwrap();
        child.wait().unwrap();
        wait_until("their end", || {
            !alive(&nap) && names(dir.path()) == ["a.py"]
        });
    }
}

#[test]
fn a_program_is_suspended_with_phloor_and_its_files_are_private() {
    use rustix::process::Signal;
    use std::os::unix::fs::PermissionsExt;
    let dir = tempdir().unwrap();
    let nap = marker(5);
    put(
        dir.path(),
        "a.py",
        format!("import os; os.system('setsid sleep {nap}')"),
    );
    let line = "judge p2252 a.py --time-limit 60 --threads 1";
    let child = interruptible(dir.path(), line)
        .env("TMPDIR", dir.path())
        .spawn()
        .unwrap();
    let sleep = format!("sleep\0{nap}");
    wait_until("the program", || alive(&sleep));
    let folder = dir.path().join(&names(dir.path())[1]);
    let mode = folder.metadata().unwrap().permissions().mode();
    // Ctrl-Z sends TSTP, which is ignored where the tests run without a terminal's shell.
    signal(&child, Signal::STOP);
    wait_until("it to stop", || states(&sleep) == ["T"]);
    signal(&child, Signal::CONT);
    wait_until("it to go on", || states(&sleep) == ["S"]);
    signal(&child, Signal::INT);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(mode & 0o777, 0o700);
}

#[test]
fn a_low_hard_limit_on_the_stack_is_named() {
    let dir = tempdir().unwrap();
    let line = "ulimit -s 8192; $PHLOOR judge p2252 --max-pile 1 -- sh -c 'kill -SEGV $$'";
    assert_holds(
        &shell(dir.path(), line).expect(1),
        &["RE", "8192 KiB", "hard limit"],
    );
}

#[test]
fn a_class_names_each_file_that_it_leaves() {
    let dir = tempdir().unwrap();
    let first_only = "for i, line in enumerate(open(0)): print(int('1' in line and i == 0))";
    put(dir.path(), "class/a.py", first_only);
    let line = "mkdir tmp; TMPDIR=$PWD/tmp $PHLOOR judge poj1067 --max-pile 1 class";
    let ran = shell(dir.path(), line);
    let left = names(&dir.path().join("tmp"));
    assert_eq!(left.len(), 1);
    assert_holds(&ran.err, &[&left[0]]);
}

#[test]
fn solve_shows_a_problem_file_as_text() {
    let dir = tempdir().unwrap();
    put(
        dir.path(),
        "p.toml",
        "input = 'single'\nmax_pile = 9\nwin = \"\\u001b[2J\"\nlose = 'b'\nprefix = \"\\u009b\"",
    );
    assert_eq!(
        shell(dir.path(), "echo 1 1 | $PHLOOR solve p.toml").expect(0),
        "\\u{9b}\\u{1b}[2J\n"
    );
}

#[test]
fn a_full_disk_is_no_verdict_and_time_is_limited_without_proc() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.c"), "int main(void) {}").unwrap();
    // No package can give this right, so its lack is said but is no failure.
    if shell(dir.path(), "unshare -rm mount -t tmpfs none /mnt").code != 0 {
        return say_skipped("the right to make mounts of its own (`unshare -rm`)");
    }
    for (size, program, cause) in [
        ("12k", "a.c", "temporary folder"),
        ("8k", "-- $PHLOOR solve poj1067", "temporary folder"),
        ("9m,noexec", "a.c", "mounted `noexec`"),
    ] {
        let line = format!(
            "unshare -rm sh -c 'mount -t tmpfs -o size={size} none /mnt; TMPDIR=/mnt $PHLOOR judge poj1067 {program}'"
        );
        let ran = shell(dir.path(), &line);
        assert!(
            ran.code == 3 && ran.out.is_empty() && ran.err.contains(cause),
            "{ran:?}"
        );
    }
    let line = "unshare -rm sh -c 'mount -t tmpfs -o size=12k none /mnt; TMPDIR=/mnt $PHLOOR judge poj1067 a.c a.c'";
    shell(dir.path(), line).expect(3);
    fs::write(
        dir.path().join("busy.py"),
        "import time\nwhile time.process_time() < 0.35: pass",
    )
    .unwrap();
    let line = "unshare -rm sh -c 'mount -t tmpfs none /proc; $PHLOOR judge p2252 --max-pile 0 --time-limit 0.2 -- python3 busy.py'";
    assert_holds(&shell(dir.path(), line).expect(1), &["TLE"]);
}

#[test]
fn one_case_an_input_gets_the_quick_trial_and_names_are_tamed() {
    let dir = tempdir().unwrap();
    let keys = "name = \"a\\u001b[2J\"\ninput = 'counted'\nmax_cases = 1\nmax_pile = 1e9\nwin = 1\nlose = 0";
    fs::write(dir.path().join("p.toml"), keys).unwrap();
    assert_holds(
        &shell(dir.path(), "$PHLOOR judge p.toml -- $PHLOOR solve p.toml").expect(0),
        &["all 300 cases", "a\\u{1b}[2J"],
    );
    let thorough = shell(
        dir.path(),
        "$PHLOOR judge p.toml --thorough --max-pile 18 -- $PHLOOR solve p.toml",
    );
    assert_holds(&thorough.expect(0), &["all 361 cases"]);
    let ran = shell(dir.path(), r"$PHLOOR judge p.toml -- printf '\033[31m'");
    assert!(
        ran.code == 1
            && ran.out.contains("got:      \\u{1b}[31m")
            && !(ran.out + &ran.err).contains('\u{1b}')
    );
}

#[test]
fn a_crash_in_a_batch_is_narrowed_to_one_case() {
    let json = judge(
        "poj1067",
        "pairs.cpp --flags '-DFLOOR=(k>1000?throw+0:k*((1+sqrtl(5))/2))'",
    );
    assert_eq!(json["verdict"], "RE");
    let piles: Vec<i64> = json["counterexample"]["input"]
        .as_str()
        .unwrap()
        .split_whitespace()
        .map(|pile| pile.parse().unwrap())
        .collect();
    assert!(piles.len() == 2 && piles[0].abs_diff(piles[1]) > 1000);
}

#[test]
fn awkward_names_and_gbk_comments_work() {
    assert_awkward_source_runs(
        "c",
        "// COMMENT\n#include <stdio.h>\nint main(void) { puts(\"1\"); }",
    );
    assert_awkward_source_runs(
        "cpp",
        "#include \"local.h\"\n// COMMENT\nint main() { std::puts(\"1\"); }",
    );
    assert_awkward_source_runs("py", "# COMMENT\nprint(1)");
    assert_awkward_source_runs("py", "# coding: gbk\n# COMMENT\nprint(1)");
    assert_awkward_source_runs("rs", "// COMMENT\nfn main() { println!(\"1\"); }");
}

#[test]
fn compile_errors_and_missing_tools_are_named() {
    let dir = tempdir().unwrap();
    assert_holds(
        &judge_file(dir.path(), "a.cpp", b"int main() { oops; }").expect(1),
        &["CE", "a.cpp:1", "oops"],
    );
    assert_holds(
        &judge_file(dir.path(), "a.py", b"def (").expect(1),
        &["CE", "SyntaxError"],
    );
    let ran: Ran = command(dir.path(), "judge p2252 a.cpp")
        .env("PATH", dir.path())
        .output()
        .unwrap()
        .into();
    assert!(
        ran.code == 3 && ran.err.contains("cannot run `g++`"),
        "{ran:?}"
    );
    judge_file(dir.path(), "a.rb", b"").refused(2, &["after `--`"]);
    run("judge p2252 missing.cpp").refused(3, &["missing.cpp"]);
    run("judge p9999 a.cpp").refused(2, &["unknown problem", "p2252"]);
    run("judge p2252 a.cpp --time-limit nan").refused(2, &["seconds"]);
}
