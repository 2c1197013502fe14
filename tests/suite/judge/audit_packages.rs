//! `audit` on whole packages, and on Hydro's names.

use crate::common::*;
use serde_json::Value;
use std::fs;

const HARD: &str = "165580140 267914295\n";

fn audited(files: &[(&str, &str)]) -> Value {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    }
    serde_json::from_str(&run_in(dir.path(), "audit p2252 . --format json").expect(0)).unwrap()
}

#[test]
fn only_the_tests_of_a_polygon_package_count() {
    let json = audited(&[
        ("problem.xml", ""),
        ("tests/01", "1 2\n"),
        ("tests/01.a", "0\n"),
        ("files/tests/checker-tests/01", HARD),
        ("files/tests/checker-tests/01.a", "1\n"),
        ("files/tests/validator-tests/01", "-1 2\n"),
        ("stresses/001", "gen 5"),
    ]);
    assert!(
        json["inputs"] == 1 && json["shortcuts"][0]["status"] == "passes",
        "{json:#}"
    );
    assert_eq!(json["skipped"].as_array().unwrap().len(), 5);
}

#[test]
fn invalid_output_is_wrong_on_purpose() {
    let json = audited(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1 2\n"),
        ("data/secret/1.ans", "0\n"),
        ("data/invalid_output/1.in", HARD),
        ("data/invalid_output/1.ans", "0\n"),
        ("data/invalid_output/1.out", "1\n"),
    ]);
    assert!(
        json["inputs"] == 1 && json["wrong_on_purpose"] == 3,
        "{json:#}"
    );
}

#[test]
fn hydro_has_more_names() {
    for (input, answer) in [
        ("game.in1", "game.ou1"),
        ("game_input1.txt", "game_output1.txt"),
        ("1.txt", "1.out"),
    ] {
        let json = audited(&[(input, HARD), (answer, "0\n"), ("problem.yaml", "")]);
        assert_eq!(json["shortcuts"][0]["at"], format!("{input}:1"));
    }
}

#[test]
fn a_method_of_packing_that_is_not_read_is_named() {
    let dir = tempfile::tempdir().unwrap();
    for (number, name) in [(12, "bzip2"), (14, "LZMA")] {
        shell(
            dir.path(),
            "echo 1 2 >1.in; rm -f t.zip; python3 -m zipfile -c t.zip 1.in",
        )
        .expect(0);
        let mut bytes = fs::read(dir.path().join("t.zip")).unwrap();
        let directory = bytes
            .windows(4)
            .position(|mark| mark == b"PK\x01\x02")
            .unwrap();
        bytes[8] = number;
        bytes[directory + 10] = number;
        fs::write(dir.path().join("t.zip"), bytes).unwrap();
        run_in(dir.path(), "audit p2252 t.zip").refused(2, &[name, "unpack it"]);
    }
}

#[test]
fn an_invalid_input_may_be_invalid_by_its_form_alone() {
    let json = audited(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1 2\n"),
        ("data/secret/1.ans", "0\n"),
        ("data/secret/1.files/table.in", "no test\n"),
        ("data/secret/1.files/2", "no test\n"),
        ("data/invalid_input/spaces.in", "4  7\n"),
        ("data/invalid_input/zero.in", "04 7\n"),
        ("data/invalid_input/newline.in", "4 7"),
    ]);
    assert!(
        json["inputs"] == 1 && json["invalid_inputs"] == 3,
        "{json:#}"
    );
}
