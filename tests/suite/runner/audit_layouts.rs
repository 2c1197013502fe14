//! `audit` on test sets as judges hand them out.

use crate::common::*;
use serde_json::{Value, json};
use std::{fs, path::Path};
use tempfile::tempdir;

fn audit(dir: &Path, arguments: &str, code: i32) -> Value {
    serde_json::from_str(&run_in(dir, &format!("audit {arguments} --format json")).expect(code))
        .unwrap()
}

#[test]
fn every_layout_is_read_from_a_folder_and_from_a_zip_file() {
    for (input, answer) in [
        ("tests/01", "tests/01.a"),
        ("input1.txt", "output1.txt"),
        ("input1.in", "output1.out"),
        ("input1.in", "input1.out"),
        ("game_input1.in", "game_output1.out"),
        ("game_input_1.txt", "game_output_1.txt"),
        ("GameInput-01.txt", "GameAnswer-01.txt"),
        ("in/7.txt", "out/7.txt"),
        ("inputs/big.in", "outputs/big.out"),
        ("input_1.dat", "expected_output_1.dat"),
        ("1-in.txt", "1-ans.txt"),
        ("input.txt", "output.txt"),
        ("a.in", "a.out"),
        ("I.1", "O.1"),
        ("1.in", "1.out"),
        ("1.IN.txt", "1.out.TXT"),
        ("data/secret/big.in", "data/secret/big.ans"),
        ("input/input00.txt", "output/output00.txt"),
        ("测试/第一.in", "测试/第一.out"),
    ] {
        for (said, code) in [("0\n", 0), ("1\n", 1)] {
            let dir = tempdir().unwrap();
            for (name, text) in [
                (input, "3 5\n"),
                (answer, said),
                ("notes.md", ""),
                ("gen_input1.py", ""),
                ("about_output.txt", ""),
                ("__MACOSX/._1.in", "\0"),
            ] {
                put(&dir.path().join("t"), name, text);
            }
            shell(dir.path(), "cd t && python3 -m zipfile -c ../t.zip *").expect(0);
            for place in ["t", "t.zip"] {
                let json = audit(dir.path(), &format!("p2252 {place} --max-pile 9"), code);
                assert!(
                    json["inputs"] == 1 && json["cases"] == 1,
                    "{input}: {json:#}"
                );
                assert_eq!(
                    json["faults"].as_array().unwrap().len(),
                    code as usize,
                    "{input}"
                );
                assert_holds(&json["skipped"].to_string(), &["notes.md", "__MACOSX"]);
            }
        }
    }
}

#[test]
fn the_closest_names_are_paired_and_a_tie_is_named() {
    let dir = tempdir().unwrap();
    for (stem, input, answer) in [
        ("in1", "1 2", "0"),
        ("out1", "1 1", "1"),
        ("1", "3 5", "0"),
        ("input1", "3 4", "1"),
        ("a", "3 4", "1"),
        ("A", "3 5", "0"),
    ] {
        put(dir.path(), &format!("t/{stem}.in"), input);
        put(dir.path(), &format!("t/{stem}.out"), answer);
    }
    assert_eq!(audit(dir.path(), "p2252 t", 0)["inputs"], 6);
    for name in ["input1.txt", "in1.txt", "output1.txt"] {
        put(&dir.path().join("u"), name, "1 2");
    }
    run_in(dir.path(), "audit p2252 u").refused(2, &["ambiguous", "input1.txt", "in1.txt"]);
    for name in ["game_input2.in", "game-in-2.txt", "game_output2.out"] {
        put(&dir.path().join("t"), name, "1 2");
    }
    run_in(dir.path(), "audit p2252 t").refused(
        2,
        &[
            "ambiguous",
            "game_input2.in",
            "game-in-2.txt",
            "game_output2.out",
        ],
    );
}

#[test]
fn links_repeated_names_and_paths_that_leave_are_named_and_not_read() {
    let dir = tempdir().unwrap();
    put(dir.path(), "outside", "secret");
    let script = "import zipfile
z = zipfile.ZipFile('t.zip', 'w')
for name, text in [('./1.in', '1 2'), ('1.out', '0'), ('2.in', 'x'), ('2.in', 'y'), ('3.in', 'x'), ('.//3.in', 'y'), ('../4.in', 'x'), ('/5.in', 'x')]:
    z.writestr(zipfile.ZipInfo(name), text)
link = zipfile.ZipInfo('6.in')
link.external_attr = 0o120777 << 16
z.writestr(link, '../outside')";
    put(dir.path(), "pack.py", script);
    put(dir.path(), "t/1.in", "1 2");
    put(dir.path(), "t/1.out", "0");
    shell(
        dir.path(),
        "python3 pack.py; cd t; ln -s ../outside 6.in; ln -s 1.in 7.in; ln -s 1.out 7.out",
    )
    .expect(0);
    let link = "a link that is not followed: 6.in";
    assert_holds(
        &run_in(dir.path(), "audit p2252 t.zip").expect(0),
        &[
            "1 input ",
            link,
            "several files have: 2.in",
            "several files have: 3.in",
            "leaves the archive: ../4.in",
            "leaves the archive: /5.in",
        ],
    );
    assert_holds(
        &run_in(dir.path(), "audit p2252 t").expect(0),
        &["2 inputs", link],
    );
}

#[test]
fn invalid_inputs_are_meant_to_be_illegal() {
    let dir = tempdir().unwrap();
    for (name, text) in [
        ("secret/1.in", "3 5\n"),
        ("secret/1.ans", "0\n"),
        ("invalid_input/negative.in", "-1 2\n"),
    ] {
        put(&dir.path().join("data"), name, text);
    }
    assert_eq!(audit(dir.path(), "p2252 data", 0)["invalid_inputs"], 1);
    put(dir.path(), "data/invalid_input/fine.in", "1 2\n");
    assert_eq!(
        audit(dir.path(), "p2252 data", 1)["faults"][0]["kind"],
        "legal input"
    );
}

#[test]
fn a_zip_file_that_is_damaged_or_too_large_is_refused() {
    let dir = tempdir().unwrap();
    put(dir.path(), "1.in", "3 5\n".repeat(1000));
    put(dir.path(), "1.out", "0\n".repeat(1000));
    shell(dir.path(), "python3 -m zipfile -c t.zip 1.in 1.out").expect(0);
    let sound = fs::read(dir.path().join("t.zip")).unwrap();
    let size_at = sound
        .windows(4)
        .position(|window| window == b"PK\x01\x02")
        .unwrap()
        + 24;
    let with_size = |size: u32| {
        [
            &sound[..size_at],
            &size.to_le_bytes(),
            &sound[size_at + 4..],
        ]
        .concat()
    };
    for (bytes, words) in [
        (with_size(2 << 30), "1 GiB"),
        (with_size(8), "1.in"),
        (sound[..60].to_vec(), "as a zip file"),
    ] {
        put(dir.path(), "bad.zip", bytes);
        run_in(dir.path(), "audit poj1067 bad.zip").refused(2, &["bad.zip", words]);
    }
}

#[test]
fn strict_wants_plain_form_and_no_wrong_shortcut() {
    let dir = tempdir().unwrap();
    shell(
        dir.path(),
        "$PHLOOR hack poj1067 --out t && $PHLOOR audit poj1067 t --strict",
    )
    .expect(0);
    for (input, slop) in [
        ("1 2\r\n", "carriage returns"),
        ("\u{feff}1 2\n", "byte-order mark"),
        (" 1 2\n", "start of a line"),
        ("1 2 \n", "end of a line"),
        ("1\t2\n", "a tab"),
        ("1 2\n\n", "blank line (line 2)"),
        ("1 2", "no final newline"),
        ("01 2\n", "leading zero"),
        ("1\n2\n", "not alone on one line"),
    ] {
        put(dir.path(), "t/01.in", input);
        put(dir.path(), "t/01.out", "0\n");
        assert_holds(
            &audit(dir.path(), "poj1067 t --strict", 1)["sloppy"].to_string(),
            &["01.in", slop],
        );
    }
    assert_eq!(audit(dir.path(), "poj1067 t", 0)["faults"], json!([]));
    put(dir.path(), "weak/1.in", "1\n3 5\n");
    put(dir.path(), "weak/1.out", "B\n");
    let json = audit(dir.path(), "51nod1072 weak --max-pile 75024 --strict", 1);
    let nine = json["shortcuts"]
        .as_array()
        .unwrap()
        .iter()
        .find(|shortcut| shortcut["name"] == "dec:9")
        .unwrap();
    assert_eq!(nine["counterexample"]["input"], "1\n46367 75024\n");
}

#[test]
fn judge_and_audit_read_answers_alike() {
    let dir = tempdir().unwrap();
    put(
        dir.path(),
        "p.toml",
        "input = 'until-eof'\nmax_pile = 9\nwin = '先手'\nlose = '后手'",
    );
    for filter in ["sed 's/^/  /'", "iconv -t GBK", "iconv -t UTF-16", "sed G"] {
        let answer = format!("$PHLOOR solve p.toml | {filter}");
        let line = format!(
            "mkdir -p t; echo 1 2 1 3 >t/1.in; (<t/1.in {answer}) >t/1.out; $PHLOOR audit p.toml t"
        );
        shell(dir.path(), &line).expect(0);
        assert_holds(
            &shell(
                dir.path(),
                &format!("$PHLOOR judge p.toml -- bash -c \"{answer}\""),
            )
            .expect(0),
            &["A strict judge"],
        );
    }
}
