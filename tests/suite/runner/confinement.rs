//! What a submission may do, and what it may not.

use crate::common::{
    confinement::{assert_only_trust_lets_it_out, can_confine, with_failing_call},
    *,
};
use serde_json::Value;
use std::{path::Path, process::Command};
use tempfile::tempdir;

/// Right on piles of at most 1, given `LOSES`.
const C: &str = "#include <stdio.h>\nint main(void) { int a, b; while (scanf(\"%d%d\", &a, &b) == 2) printf(\"%d\\n\", a + b != LOSES); }\n";
const PYTHON: &str = "for line in open(0): print(int(line.split() != ['0', '0']))\n";

fn judged(dir: &Path, arguments: &str) -> Value {
    let ran = shell(
        dir,
        &format!("$PHLOOR judge poj1067 --max-pile 1 --format json {arguments}"),
    );
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn a_program_reaches_only_its_own_things() {
    assert_only_trust_lets_it_out("");
}

#[test]
fn a_compiler_reads_local_headers_and_nothing_else() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    let define = "#define LOSES 0\n";
    let rival = format!("{define}#ifndef LOSES\nint main() {{}}\n#endif\n");
    for (name, text) in [
        ("class/lib/outer.h", "#include \"inner.inc\"\n"),
        ("class/lib/inner.inc", define),
        ("class/part.c", define),
        ("class/answers.txt", define),
        ("class/rival.c", &rival),
        ("class/bob/src/bob.py", PYTHON),
        ("class/bob/his.h", define),
        ("outside/mine.h", define),
    ] {
        put(dir.path(), name, text);
    }
    std::os::unix::fs::symlink("../outside/mine.h", dir.path().join("class/linked.h")).unwrap();
    let with = |name: &str, flags: &str| {
        put(dir.path(), "class/a.c", format!("#include \"{name}\"\n{C}"));
        judged(dir.path(), &format!("class/a.c {flags}"))
    };
    for (name, flags) in [
        ("lib/outer.h", ""),
        ("part.c", ""),
        ("mine.h", "--flags -Ioutside"),
    ] {
        assert_eq!(with(name, flags)["verdict"], "AC", "{name}");
    }
    for name in [
        "answers.txt",
        "rival.c",
        "bob/his.h",
        "../outside/mine.h",
        "linked.h",
    ] {
        let json = with(name, "");
        assert_eq!(json["verdict"], "CE", "{name}");
        assert_holds(json["denied"].as_str().unwrap(), &[name]);
        assert_eq!(with(name, "--trust")["verdict"], "AC", "{name}");
    }
}

#[test]
fn a_classmates_source_is_hidden_in_any_form() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    let wide = "\u{feff}int main() {}"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    put(dir.path(), "wide.c", Vec::from_iter(wide));
    put(
        dir.path(),
        "function.c",
        "int solution(int n) { return n; }",
    );
    for name in ["wide.c", "function.c"] {
        put(
            dir.path(),
            "a.c",
            format!("#include \"{name}\"\nint main(void) {{}}"),
        );
        let text = run_in(dir.path(), "judge dodge-the-lasers --max-n 1 a.c").expect(1);
        assert_holds(&text, &["CE", "ran confined", name]);
    }
}

#[test]
fn a_sanitizer_does_not_fail_an_honest_program() {
    let dir = tempdir().unwrap();
    put(dir.path(), "a.c", C);
    let json = judged(dir.path(), "a.c --flags '-DLOSES=0 -fsanitize=address'");
    assert_eq!(json["verdict"], "AC", "{json:#}");
}

#[test]
fn a_program_that_is_refused_something_is_told_so() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    put(dir.path(), "table", "");
    put(
        dir.path(),
        "a.py",
        format!("open({:?})\n{PYTHON}", dir.path().join("table")),
    );
    let line = "judge poj1067 --max-pile 1";
    let text = run_in(dir.path(), &format!("{line} a.py")).expect(1);
    assert_holds(&text, &["RE", "ran confined", "PermissionError", "--trust"]);
    assert_holds(
        &run_in(dir.path(), &format!("{line} .")).expect(1),
        &["confined"],
    );
    assert_eq!(judged(dir.path(), "a.py --trust")["verdict"], "AC");
    assert_eq!(judged(dir.path(), "-- python3 a.py")["verdict"], "AC");
    put(dir.path(), "a.py", "1 / 0");
    assert!(judged(dir.path(), "a.py")["denied"].is_null());
}

#[test]
fn its_folder_holds_no_more_than_is_stated() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    // The files are sparse, so the test costs no disk.
    let many = "for name in 'abc': open(name, 'w').truncate(100 << 20)\n";
    let nameless = "import os, tempfile, time
files = [tempfile.TemporaryFile() for _ in 'abc']
for file in files: file.truncate(100 << 20)
while os.environ['HOME'] == os.getcwd(): time.sleep(1)\n";
    let within = "open('a', 'w').truncate(250 << 20)\n";
    for (start, verdict) in [(many, "RE"), (nameless, "RE"), (within, "AC")] {
        put(dir.path(), "a.py", format!("{start}{PYTHON}"));
        let json = judged(dir.path(), "a.py --time-limit 20");
        assert_eq!(json["verdict"], verdict, "{json:#}");
        if verdict == "RE" {
            assert_holds(json["cause"].as_str().unwrap(), &["256 MiB in its folder"]);
            assert_eq!(judged(dir.path(), "a.py --trust")["verdict"], "AC");
        }
    }
}

#[test]
fn a_toolchain_in_a_home_folder_works_and_opens_nothing_else() {
    if !can_confine() {
        return;
    }
    let dir = tempdir().unwrap();
    let home = dir.path();
    // The environment is the home folder itself, behind a launcher that cannot run confined.
    put(home, "share/secret", "");
    put(
        home,
        "shims/python3",
        format!(
            "#!/bin/sh\ncat {0:?}/share/secret && exec {0:?}/bin/python3 \"$@\"",
            home
        ),
    );
    shell(home, "python3 -m venv --without-pip . && chmod +x shims/* && for site in lib/*/site-packages; do touch $site/mine.py; done").expect(0);
    put(home, "honest.py", format!("import mine\n{PYTHON}"));
    put(
        home,
        "nosy.py",
        format!("open({:?})\n{PYTHON}", home.join("share/secret")),
    );
    let line = "PATH=$PWD/shims:$PATH HOME=$PWD $PHLOOR judge poj1067 --max-pile 1 honest.py nosy.py --format csv";
    let rows = records(&shell(home, line).expect(1));
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["AC", "RE"]);
    assert_eq!(rows.last().unwrap()["kind"], "confined");
}

#[test]
fn where_nothing_can_be_confined_no_source_runs_unasked() {
    let dir = tempdir().unwrap();
    put(dir.path(), "class/a.py", PYTHON);
    shell(dir.path(), "python3 -m zipfile -c class.zip class").expect(0);
    let without_landlock = |arguments: &str, error: i32| {
        let mut judge = Command::new(PHLOOR);
        let line = format!("judge poj1067 --max-pile 1 {arguments}");
        judge.args(line.split(' ')).current_dir(&dir);
        with_failing_call(judge, libc::SYS_landlock_create_ruleset, error)
    };
    for sources in ["class/a.py", "class", "class.zip", "class/a.py class/a.py"] {
        without_landlock(sources, libc::ENOSYS).refused(2, &["--trust", "Landlock"]);
    }
    without_landlock("class --trust", libc::ENOSYS).expect(0);
    without_landlock("-- python3 class/a.py", libc::ENOSYS).expect(0);
    // On an old kernel, its age would be the cause.
    if can_confine() {
        for (error, cause) in [
            (libc::EOPNOTSUPP, "module is disabled"),
            (libc::EPERM, "container, forbids"),
            (libc::ENOSYS, "hidden by the seccomp filter"),
        ] {
            without_landlock("class/a.py", error).refused(2, &[cause]);
        }
    }
}

#[test]
fn the_suite_passes_without_landlock_and_says_what_it_lacks() {
    let mut suite = Command::new(std::env::current_exe().unwrap());
    suite.args([
        "a_program_reaches_only_its_own_things",
        "a_zip_file_is_judged_as_its_folder_is",
    ]);
    let ran = with_failing_call(suite, libc::SYS_landlock_create_ruleset, libc::ENOSYS);
    assert_holds(&ran.err, &["SKIPPED: a test needs Landlock"]);
    assert_holds(&ran.expect(0), &["2 passed"]);
}
