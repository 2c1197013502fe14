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
        report(dir.path(), "--slope pi")
            .refused(2, &[name, "not from an earlier report", "--force"]);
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
fn a_report_of_an_earlier_release_is_kept_whole_and_then_replaced() {
    let dir = tempdir().unwrap();
    let archive = root().join("tests/released/report.tar.gz");
    let unpack = format!(
        "tar -xzf '{}'; echo mine >> r/README.md; cp -r r old; echo mine > r/notes.csv",
        archive.display()
    );
    shell(dir.path(), &unpack).expect(0);
    assert_holds(&report(dir.path(), "--slope pi").err, &["earlier-1"]);
    shell(dir.path(), "diff -r old r/earlier-1 && mv r replaced").expect(0);
    report(dir.path(), "--slope pi").expect(0);
    assert_eq!(
        shell(dir.path(), "diff -r replaced r").out,
        "Only in replaced: earlier-1\nOnly in replaced: notes.csv\n"
    );
}
