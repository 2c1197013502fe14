//! `judge` on several sources, a folder and a zip file.

use crate::common::*;
use std::fs;

const DOUBLE: &str = "import sys\nfor line in sys.stdin:\n a, b = sorted(map(int, line.split()))\n print(int(a != int((b - a) * 1.618033988749895)))\n";

#[test]
fn each_source_gets_a_row_whatever_becomes_of_the_others() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir_all(dir.path().join("class/deep")).unwrap();
    for (name, source) in [
        (
            "deep/exact.py",
            &*DOUBLE.replace(
                "int((b - a) * 1.618033988749895)",
                "(b - a) * 1836311903 // 1134903170",
            ),
        ),
        ("double.py", DOUBLE),
        ("broken.c", "int main( {"),
        (
            "shouts\u{1b}[2J.py",
            "import sys\nfor line in sys.stdin: print('=1+1\\x1b[2J')\n",
        ),
        ("notes.txt", ""),
        ("other.go", "package main"),
    ] {
        fs::write(dir.path().join("class").join(name), source).unwrap();
    }
    // Without a `go` that works, that source gets no verdict.
    let line = "mkdir bin; printf '#!/bin/sh\\nexit 1' >bin/go; chmod +x bin/go; PATH=$PWD/bin:$PATH $PHLOOR judge poj1067 class/ --format csv";
    let ran = shell(dir.path(), line);
    assert_holds(&ran.err, &["class/notes.txt", "class/other.go: no verdict"]);
    let csv = ran.expect(1);
    assert!(
        csv.starts_with("file,verdict,kind,behaves_like,line,input,expected,got\n")
            && !csv.contains('\u{1b}')
    );
    let rows = records(&csv);
    let column = |name: &str| {
        rows.iter()
            .map(|row| row[name].as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(column("verdict"), ["CE", "AC", "WA", "none", "WA"]);
    assert_eq!(
        [
            &rows[2]["line"],
            &rows[2]["behaves_like"],
            &rows[2]["input"]
        ],
        ["4", "f64", "165580140 267914295"]
    );
    assert!(rows[4]["got"].starts_with("'=1+1"));

    shell(
        dir.path(),
        "cd class; python3 -m zipfile -c ../class.zip deep double.py",
    )
    .expect(0);
    let table = run_in(dir.path(), "judge poj1067 class.zip").expect(1);
    assert_holds(
        &table,
        &[
            "class.zip/double.py",
            "precision (f64)",
            "1 of 2 sources accepted",
        ],
    );
    let json: serde_json::Value = serde_json::from_str(
        &run_in(dir.path(), "judge poj1067 class/deep --format json").expect(0),
    )
    .unwrap();
    assert_eq!(
        (&json[0]["file"], &json[0]["verdict"]),
        (&"class/deep/exact.py".into(), &"AC".into())
    );
    run_in(dir.path(), "judge poj1067 bin").expect(2);
}

const EXACT: &str = "for line in open(0): print(int(line.split() != ['0', '0']))\n";

pub fn verdicts(csv: &str) -> Vec<String> {
    let short = |row: &std::collections::HashMap<String, String>| {
        format!(
            "{} {}",
            row["file"].split_once('/').unwrap().1,
            row["verdict"]
        )
    };
    records(csv).iter().map(short).collect()
}

#[test]
fn a_zip_file_is_judged_as_its_folder_is() {
    let dir = tempfile::tempdir().unwrap();
    put(
        dir.path(),
        "class/ann/parts/main.inc",
        "int main(void) { int a, b; while (scanf(\"%d%d\", &a, &b) == 2) printf(\"%d\\n\", a + b > 0); }",
    );
    put(
        dir.path(),
        "class/ann/a.c",
        "#include <stdio.h>\n#include \"parts/main.inc\"\n",
    );
    put(dir.path(), "class/.git/hook.py", "");
    put(dir.path(), "class/huge.py", "#".repeat((16 << 20) + 1));
    put(dir.path(), "class/zoe.py", EXACT);
    shell(
        dir.path(),
        "cd class; python3 -m zipfile -c ../class.zip .git *",
    )
    .expect(0);
    for place in ["class", "class.zip"] {
        let ran = run_in(
            dir.path(),
            &format!("judge poj1067 --max-pile 1 {place} --format csv"),
        );
        assert_holds(
            &ran.err,
            &[
                "huge.py is larger than the 16 MiB",
                &format!("a hidden folder: {place}/.git/"),
            ],
        );
        assert_eq!(
            verdicts(&ran.expect(1)),
            ["ann/a.c AC", "huge.py none", "zoe.py AC"]
        );
    }
}

#[test]
fn a_link_out_is_listed_and_an_unreadable_folder_gets_a_row() {
    use std::os::unix::process::CommandExt;
    let dir = tempfile::tempdir().unwrap();
    for name in ["class/ann.py", "class/locked/bob.py", "elsewhere/eve.py"] {
        put(dir.path(), name, EXACT);
    }
    shell(
        dir.path(),
        "cd class; ln -s ../elsewhere/eve.py; ln -s ../elsewhere more; chmod 0 locked",
    )
    .expect(0);
    let mut judging = command(dir.path(), "judge poj1067 --max-pile 1 class --format csv");
    // SAFETY: `prctl` may be called between fork and exec. Root gives up its two rights to read anything.
    unsafe {
        judging.pre_exec(|| {
            libc::prctl(libc::PR_CAPBSET_DROP, 1);
            libc::prctl(libc::PR_CAPBSET_DROP, 2);
            Ok(())
        });
    }
    let ran: Ran = judging.output().unwrap().into();
    shell(dir.path(), "chmod 700 class/locked").expect(0);
    assert_holds(
        &ran.err,
        &[
            "not followed: class/eve.py",
            "not followed: class/more",
            "Permission denied",
        ],
    );
    assert_eq!(verdicts(&ran.expect(3)), ["ann.py AC", "locked none"]);
}

#[test]
fn an_interrupt_keeps_the_verdicts_that_were_reached() {
    let dir = tempfile::tempdir().unwrap();
    let nap = super::limits::marker(4);
    put(dir.path(), "class/a.py", EXACT);
    put(
        dir.path(),
        "class/b.py",
        format!("import os; os.system('sleep {nap}')"),
    );
    put(dir.path(), "class/c.py", EXACT);
    for format in ["table", "csv", "json"] {
        let line = format!(
            "judge poj1067 --max-pile 1 class --threads 1 --time-limit 60 --format {format}"
        );
        let child = interruptible(dir.path(), &line).spawn().unwrap();
        wait_until("the second source", || super::limits::alive(&nap));
        signal(&child, rustix::process::Signal::INT);
        let ran: Ran = child.wait_with_output().unwrap().into();
        let said = if format == "table" {
            &ran.out
        } else {
            &ran.err
        };
        assert_holds(said, &["partial", "2 of 3 sources not judged"]);
        let out = ran.expect(130);
        match format {
            "table" => assert_holds(&out, &["1 of 3 sources accepted"]),
            "csv" => assert_eq!(verdicts(&out), ["a.py AC", "b.py none", "c.py none"]),
            _ => {
                let json: serde_json::Value = serde_json::from_str(&out).unwrap();
                assert!(
                    json[0]["verdict"] == "AC" && json[2]["partial"] == true,
                    "{out}"
                );
            }
        }
    }
}
