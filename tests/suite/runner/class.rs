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
