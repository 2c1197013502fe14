//! `judge` on sources in Java.

use crate::common::{judging::*, *};

fn has_java() -> bool {
    available("a JDK", "javac -version")
}

#[test]
fn a_machine_that_cannot_start_java_gives_no_verdict() {
    if !has_java() {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(
        dir.path().join("Main.java"),
        "public class Main { public static void main(String[] a) {} }",
    )
    .unwrap();
    let ran = shell(
        dir.path(),
        "ulimit -v 1000000; $PHLOOR judge p2252 Main.java",
    );
    assert!(
        ran.code == 3 && ran.out.is_empty() && ran.err.contains("a program that does nothing"),
        "{ran:?}"
    );
    assert_eq!(names(dir.path()), ["Main.java"]);
}

#[test]
fn awkward_names_and_gbk_comments_work() {
    if has_java() {
        assert_awkward_source_runs(
            "java",
            "// COMMENT\npublic class 解答 { public static void main(String[] a) { System.out.println(1); } }",
        );
    }
}

#[test]
fn a_long_root_is_measured() {
    if has_java() {
        let case = wrong("hdu5973", "LongRoot.java --time-limit 20", "decimals");
        assert!((54..=58).contains(&case.split(' ').next().unwrap().len()));
    }
}
