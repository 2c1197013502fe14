//! Submissions of several files, and who may use which file.

use crate::common::*;
use tempfile::tempdir;

/// Each is right on piles of at most 1, given a function `wins`.
const C: &str = "#include <stdio.h>\nint main(void) { int a, b; while (scanf(\"%d%d\", &a, &b) == 2) printf(\"%d\\n\", wins(a, b)); }\n";
const PYTHON: &str = "for line in open(0): print(wins(line))\n";
const C_WINS: &str = "int wins(int a, int b) { return a + b > 0; }\n";
const PYTHON_WINS: &str = "def wins(line):\n    return int('1' in line)\n";

fn class(files: &[(&str, &str)]) -> tempfile::TempDir {
    let dir = tempdir().unwrap();
    for (name, text) in files {
        put(&dir.path().join("class"), name, text);
    }
    dir
}

/// Each row's name below the top, with its verdict.
fn rows(dir: &tempfile::TempDir, arguments: &str) -> Vec<String> {
    let line = format!("$PHLOOR judge poj1067 --max-pile 1 --format csv {arguments}");
    let mut rows = super::class::verdicts(&shell(dir.path(), &line).out);
    rows.dedup();
    rows
}

#[test]
fn a_students_files_belong_together_and_to_nobody_else() {
    let dir = class(&[
        ("alice.c", &format!("#include \"bob/include/sol.h\"\n{C}")),
        ("bob/include/sol.h", C_WINS),
        (
            "bob/src/main.c",
            &format!("#include \"../include/sol.h\"\n{C}"),
        ),
        (
            "carol/game.c",
            &format!("{C_WINS}#ifdef TEST\nint main() {{}}\n#endif\n"),
        ),
        ("carol/main.c", &format!("int wins(int, int);\n{C}")),
        (
            "dave/one.py",
            &format!("from rules.game import wins\n{PYTHON}"),
        ),
        ("dave/rules/game.py", PYTHON_WINS),
        (
            "dave/two.py",
            &format!("from rules import game\nwins = game.wins\n{PYTHON}"),
        ),
        ("erin.py", "import frank"),
        ("frank.py", &format!("{PYTHON_WINS}{PYTHON}")),
    ]);
    shell(dir.path(), "ln -s ../frank.py class/dave/three.py").expect(0);
    let wanted = [
        "alice.c CE",
        "bob/src/main.c AC",
        "carol/main.c AC",
        "dave/one.py AC",
        "dave/two.py AC",
        "erin.py RE",
        "frank.py AC",
    ];
    assert_eq!(rows(&dir, "class"), wanted);
    assert_eq!(rows(&dir, "class/bob --trust"), ["bob/src/main.c AC"]);
    assert_eq!(rows(&dir, "class/dave/one.py"), ["dave/one.py AC"]);
    let table = run_in(
        dir.path(),
        "judge poj1067 --max-pile 1 class/alice.c class/frank.py",
    );
    if confinement::can_confine() {
        assert_holds(
            &table.expect(1),
            &["class/alice.c:1:10: fatal error: bob/include/sol.h"],
        );
    }
}

#[test]
fn students_stay_apart_in_a_wrapping_folder_and_in_groups() {
    let thief = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../bob')\nfrom game import wins\n";
    let dir = class(&[
        ("week/a/ann/main.py", &format!("{thief}{PYTHON}")),
        ("week/a/bob/game.py", PYTHON_WINS),
        (
            "week/a/zed.py",
            &format!("from bob.game import wins\n{PYTHON}"),
        ),
        (
            "week/a/bob/main.py",
            &format!("from game import wins\n{PYTHON}"),
        ),
        (
            "week/eve.py",
            &format!("from a.bob.game import wins\n{PYTHON}"),
        ),
    ]);
    assert_eq!(
        rows(&dir, "class"),
        [
            "week/a/ann/main.py RE",
            "week/a/bob/main.py AC",
            "week/a/zed.py RE",
            "week/eve.py RE"
        ]
    );
}

#[test]
fn a_flat_export_and_a_project_with_tests_are_told_apart() {
    let imports = format!("from bob_2_game import wins\n{PYTHON}");
    let dir = class(&[
        ("ann_1_main.py", &imports),
        ("bob_2_game.py", PYTHON_WINS),
        ("bob_2_main.py", &imports),
        ("cat/game.c", C_WINS),
        (
            "cat/main.cpp",
            &format!("extern \"C\" int wins(int, int);\n{C}"),
        ),
        (
            "dan/game.py",
            &format!("{PYTHON_WINS}def run():\n {PYTHON}"),
        ),
        ("dan/main.py", "import game; game.run()"),
        ("dan/test_game.py", "import game"),
    ]);
    assert_eq!(
        rows(&dir, "class"),
        [
            "ann_1_main.py RE",
            "bob_2_main.py AC",
            "cat/main.cpp AC",
            "dan/main.py AC"
        ]
    );
    assert_eq!(rows(&dir, "class/dan"), ["dan/main.py AC"]);
}

#[test]
fn a_declared_encoding_beats_a_guess() {
    let dir = tempdir().unwrap();
    let start = b"# coding: latin-1\nassert len('\xe9\xe8') == 2\n";
    let source = [start, PYTHON_WINS.as_bytes(), PYTHON.as_bytes()].concat();
    put(dir.path(), "class/a.py", source);
    assert_eq!(rows(&dir, "class"), ["a.py AC"]);
}

#[test]
fn an_archive_in_a_class_is_judged_or_gets_a_row_that_says_why_not() {
    let dir = class(&[
        ("game.py", PYTHON_WINS),
        ("main.py", &format!("from game import wins\n{PYTHON}")),
        ("broken.zip", "no zip"),
        ("other.rar", ""),
    ]);
    let pack = "cd class; python3 -m zipfile -c ann.zip *.py; rm *.py; python3 -m zipfile -c ../class.zip *";
    shell(dir.path(), pack).expect(0);
    assert_eq!(
        rows(&dir, "class.zip"),
        ["ann.zip/main.py AC", "broken.zip none", "other.rar none"]
    );
}

#[test]
fn names_in_a_zip_file_are_decoded_together_unless_they_are_flagged() {
    let dir = tempdir().unwrap();
    // Python flags a name that is not ASCII, so the others are patched in afterwards.
    let pack = "import zipfile
names = '谢伟 王芳 李娜 张敏 刘静 陈强'.split()
with zipfile.ZipFile('class.zip', 'w') as z:
    for name in [f'NAM{i}' for i in range(6)] + ['José']: z.writestr(name + '.rar', '')
data = open('class.zip', 'rb').read()
for i, name in enumerate(names): data = data.replace(b'NAM%d' % i, name.encode('gbk'))
open('class.zip', 'wb').write(data)";
    put(dir.path(), "pack.py", pack);
    shell(dir.path(), "python3 pack.py").expect(0);
    let names = ["José", "刘静", "张敏", "李娜", "王芳", "谢伟", "陈强"];
    assert_eq!(
        rows(&dir, "class.zip"),
        names.map(|name| format!("{name}.rar none"))
    );
}

#[test]
fn a_fix_is_found_for_a_submission_that_is_a_folder() {
    let main = "from piles import cases\nfor a, b in cases():\n    print(int(a != int((b - a) * 1.618033988749895)))\n";
    let piles = "def cases():\n    return [sorted(map(int, line.split())) for line in open(0)]\n";
    let dir = class(&[
        ("ann/main.py", main),
        ("ann/piles.py", piles),
        ("bob.py", "("),
    ]);
    let json = run_in(dir.path(), "judge poj1067 class --format json").expect(1);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json[0]["mend"]["verdict"], "AC", "{json:#}");
    assert_eq!(json[1]["file"], "class/bob.py");
}

#[test]
fn a_mistyped_or_missing_name_is_bad_input() {
    let dir = class(&[("a.py", "")]);
    run_in(dir.path(), "judge p2252 class/a.py class/b.py").refused(2, &["class/b.py"]);
    run_in(dir.path(), "judge p2252 clas/").refused(2, &["no file or folder"]);
    run_in(dir.path(), "judge class/a.py").refused(2, &["PROBLEM is missing", "p2252"]);
    run_in(dir.path(), "judge p2252").refused(2, &["SOURCE is missing"]);
}

#[test]
fn a_tilde_in_the_flags_is_the_home_folder() {
    let dir = class(&[("a.c", &format!("#include <game.h>\n{C}"))]);
    put(dir.path(), "library/game.h", C_WINS);
    let line = "HOME=$PWD $PHLOOR judge poj1067 --max-pile 1 class/a.c --flags '-I ~/library'";
    shell(dir.path(), line).expect(0);
}
