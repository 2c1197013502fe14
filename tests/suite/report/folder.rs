//! What a report does to the files that are in its folder.

use crate::common::*;
use std::{fs, path::Path};
use tempfile::tempdir;

/// A quick report in `r`. One on a fraction has no `wedge.csv`.
fn report(dir: &Path, options: &str) -> Ran {
    run_in(
        dir,
        &format!("report --out r --to 1000 --model bf16 {options}"),
    )
}

#[test]
fn a_file_that_no_report_wrote_is_replaced_only_by_force() {
    for name in ["README.md", "summary.csv"] {
        let dir = tempdir().unwrap();
        let folder = dir.path().join("r");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join(name), "mine").unwrap();
        report(dir.path(), "--slope pi").refused(2, &[name, "does not list it", "--force"]);
        assert_eq!(names(&folder), [name]);
        assert_eq!(read(folder.join(name)), "mine");
        report(dir.path(), "--slope pi --force").expect(0);
        shell(&folder, "sha256sum --strict -c phloor-report.sha256").expect(0);
    }
}

#[test]
fn an_edited_file_is_left_until_it_is_forced() {
    let dir = tempdir().unwrap();
    let file = |name: &str| read(dir.path().join("r").join(name));
    report(dir.path(), "--slope pi").expect(0);
    shell(
        dir.path(),
        "echo mine | tee -a r/README.md r/wedge.csv r/notes.txt",
    )
    .expect(0);
    for _ in 0..2 {
        let ran = report(dir.path(), "--slope 0.7");
        assert_holds(
            &ran.err,
            &["README.md was edited", "--force", "wedge.csv was edited"],
        );
        ran.expect(0);
        assert!(file("README.md").ends_with("mine\n") && file("index.html").contains("k*0.7"));
    }
    assert!(!dir.path().join("r/wedge.svg").exists());
    report(dir.path(), "--slope 0.7 --force").expect(0);
    assert!(!file("README.md").ends_with("mine\n"));
    assert!(file("wedge.csv").ends_with("mine\n") && file("notes.txt") == "mine\n");
}

#[test]
fn links_and_modes_are_kept() {
    let dir = tempdir().unwrap();
    report(dir.path(), "--slope pi").expect(0);
    let relink = "mv r/errors.csv kept.csv; ln -s ../kept.csv r/errors.csv; cp kept.csv old.csv; chmod 600 r/summary.csv";
    shell(dir.path(), relink).expect(0);
    report(dir.path(), "--slope 0.7").expect(0);
    let look = "stat -c %a r/summary.csv; readlink r/errors.csv; cmp -s old.csv kept.csv";
    assert_eq!(shell(dir.path(), look).expect(1), "600\n../kept.csv\n");
}

#[test]
fn a_manifest_is_read_as_editors_save_it_and_reaches_no_other_folder() {
    let dir = tempdir().unwrap();
    report(dir.path(), "--slope pi").expect(0);
    let resave = r"echo mine > outside; cd r; sha256sum ../outside $PWD/../outside >> *.sha256; sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' *.sha256";
    shell(dir.path(), resave).expect(0);
    let ran = report(dir.path(), "--slope 0.7");
    assert!(ran.code == 0 && !ran.err.contains("edited"), "{ran:?}");
    assert_eq!(read(dir.path().join("outside")), "mine\n");
}

#[test]
fn a_report_without_a_manifest_is_replaced_only_by_force() {
    let dir = tempdir().unwrap();
    let archive = root().join("tests/released/report.tar.gz");
    shell(
        dir.path(),
        &format!("tar -xzf '{}'; cp -r r old", archive.display()),
    )
    .expect(0);
    report(dir.path(), "--slope pi").refused(2, &["index.html", "--force"]);
    shell(dir.path(), "diff -r old r").expect(0);
    report(dir.path(), "--slope pi --force").expect(0);
    shell(
        dir.path(),
        "cd r; sha256sum --strict -c phloor-report.sha256",
    )
    .expect(0);
}

/// A library that kills its process at step `KILL_AT`. A step is a removal, or the sync that precedes a rename.
const KILLER: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
int raise(int);
static int calls;
#define KILLING(name) int name(long argument) { \
    if (++calls == atoi(getenv("KILL_AT"))) raise(9); \
    return ((int (*)(long))dlsym(RTLD_NEXT, #name))(argument); }
KILLING(fsync) KILLING(unlink)
"#;

#[test]
#[cfg(target_os = "linux")]
fn the_next_run_recovers_from_a_kill_at_any_step() {
    let dir = tempdir().unwrap();
    put(dir.path(), "killer.c", KILLER);
    shell(dir.path(), "gcc -w -shared -fPIC killer.c -o killer.so").expect(0);
    // A report with an offset is quick, and has fewer files than the first one here.
    let [killed, next] = ["k*0.7+0.5", "k*0.9+0.5"]
        .map(|line| format!("report --out r --to 1000 --formula '{line}'"));
    run_in(dir.path(), &next).expect(0);
    shell(dir.path(), "mv r clean").expect(0);
    report(dir.path(), "--slope pi").expect(0);
    let keep = "echo mine | tee {r,clean}/README.md.backup.tmp; mv r old";
    shell(dir.path(), keep).expect(0);
    for step in (1..).step_by(2) {
        let line = format!(
            "rm -rf r; cp -r old r; KILL_AT={step} LD_PRELOAD=./killer.so $PHLOOR {killed}; exit"
        );
        if shell(dir.path(), &line).code == 0 {
            assert!(step > 9, "no rename was interrupted");
            break;
        }
        let ran = run_in(dir.path(), &next);
        assert!(ran.code == 0 && !ran.err.contains("edited"), "{ran:?}");
        shell(dir.path(), "diff -r clean r").expect(0);
    }
}
