//! Running `judge`.

use super::*;
use serde_json::Value;
use std::fs;
use tempfile::{TempDir, tempdir};

/// Each problem, with the arguments that make `exact.py` solve it.
pub const PROBLEMS: [(&str, &str); 9] = [
    ("p3024", "3 2 Bessie 'Farmer John'"),
    ("p2252", "0 2 1 0"),
    ("p6270", "0 2 1 0"),
    ("poj1067", "0 2 1 0"),
    ("hdu1527", "0 2 1 0"),
    ("hdu5973", "0 2 1 0"),
    ("hdu6869", "1 3 1 0"),
    ("51nod1072", "1 2 A B"),
    ("51nod1185", "1 2 A B"),
];

pub fn judge(problem: &str, rest: &str) -> Value {
    let ran = run_in(
        &root().join("tests/solutions"),
        &format!("judge {problem} --format json {rest}"),
    );
    let json: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.code, i32::from(json["verdict"] != "AC"));
    json
}

/// The command for `exact.py`.
pub fn exact_solution(arguments: &str) -> String {
    format!(
        "python3 -S '{}/tests/solutions/exact.py' {arguments}",
        root().display()
    )
}

/// Requires WA with a counterexample that an independent solution confirms. Gives its last line.
pub fn wrong(problem: &str, rest: &str, like: &str) -> String {
    let json = judge(problem, rest);
    assert!(
        json["verdict"] == "WA" && json["batch"].is_null(),
        "{json:#}"
    );
    assert!(
        json["behaves_like"][0].as_str().unwrap().contains(like),
        "{json:#}"
    );
    let example = &json["counterexample"];
    let name = problem.split(' ').next().unwrap();
    let input = example["input"].as_str().unwrap();
    let arguments = PROBLEMS.iter().find(|known| known.0 == name).unwrap().1;
    for solution in [
        exact_solution(arguments),
        format!("$PHLOOR solve {problem}"),
    ] {
        assert_eq!(
            shell(root(), &format!("printf '{input}' | {solution}"))
                .expect(0)
                .trim(),
            example["expected"]
        );
    }
    assert_ne!(example["got"], example["expected"]);
    input.lines().last().unwrap().into()
}

/// Judges a source, and removes the batches that are saved.
pub fn judge_source(problem: &str, name: &str, source: &str) -> Value {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join(name), source).unwrap();
    without_batches(judge(
        problem,
        &format!("'{}'", dir.path().join(name).display()),
    ))
}

/// Judges a source in C or Python as a command, so that no time goes into a fix.
pub fn diagnose(problem: &str, name: &str, source: &str) -> Value {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join(name), source).unwrap();
    let folder = dir.path().display();
    let command = if name.ends_with(".py") {
        format!("-- python3 '{folder}/{name}'")
    } else {
        shell(dir.path(), &format!("gcc -w -O2 {name} -lm")).expect(0);
        format!("-- '{folder}/a.out'")
    };
    without_batches(judge(problem, &command))
}

/// A solution of `tests/solutions` that is compiled already, so that `judge` spends no time on a fix.
pub struct Compiled(TempDir);

impl Compiled {
    pub fn new(name: &str, flags: &str) -> Compiled {
        let dir = tempdir().unwrap();
        let source = root().join("tests/solutions").join(name);
        let line = format!("g++ -w -O2 {flags} '{}'", source.display());
        shell(dir.path(), &line).expect(0);
        Compiled(dir)
    }

    /// The arguments with which `judge` runs it.
    pub fn command(&self) -> String {
        format!("-- '{}/a.out'", self.0.path().display())
    }
}

fn without_batches(json: Value) -> Value {
    for finding in json["findings"].as_array().unwrap() {
        finding["batch"]
            .as_str()
            .into_iter()
            .for_each(|batch| fs::remove_file(batch).unwrap());
    }
    json
}

pub fn judge_file(dir: &Path, name: &str, source: &[u8]) -> Ran {
    fs::write(dir.join(name), source).unwrap();
    command(dir, "judge p2252 --max-pile 1")
        .arg(dir.join(name))
        .output()
        .unwrap()
        .into()
}

/// A source with this name must be judged, though its name is awkward and its text is in GBK.
pub fn assert_awkward_source_runs(ending: &str, source: &str) {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("local.h"), "#include <cstdio>\n").unwrap();
    // The second byte of the last character is a backslash in GBK.
    let source = source.replace("COMMENT", "威佐夫博弈 誠");
    let ran = judge_file(
        dir.path(),
        &format!("-我的 'a' \"b\" $(c);.{ending}"),
        &encoding_rs::GBK.encode(&source).0,
    );
    assert_holds(&ran.expect(1), &["WA", "0 0\nexpected: 0\ngot:      1"]);
}

pub fn kinds(json: &Value) -> Vec<&str> {
    json["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect()
}

/// The lines of all the findings that have a replacement, or else those that are suspect.
pub fn lines(json: &Value, are_suspect: bool) -> Vec<&Value> {
    let findings = json["findings"].as_array().unwrap().iter();
    let mut lines: Vec<&Value> = findings
        .flat_map(|finding| finding["lines"].as_array().unwrap())
        .filter(|line| line["suspect"] == are_suspect)
        .collect();
    lines.sort_by_key(|line| line["line"].as_u64());
    lines
}

pub fn line_numbers(json: &Value, are_suspect: bool) -> Vec<u64> {
    lines(json, are_suspect)
        .iter()
        .map(|line| line["line"].as_u64().unwrap())
        .collect()
}

/// The source with each replacement that the findings give.
pub fn with_replacements(source: &str, json: &Value) -> String {
    let mut text: Vec<String> = source.split('\n').map(String::from).collect();
    for entry in lines(json, false) {
        let line = &mut text[entry["line"].as_u64().unwrap() as usize - 1];
        let [code, replacement] = ["code", "replacement"].map(|key| entry[key].as_str().unwrap());
        *line = line.replace(code, replacement);
    }
    text.join("\n")
}

/// The source must have faults of these kinds and be blamed on just these lines. With the replacements
/// made it must get the verdict that was promised, which is AC if every fault is mended.
#[track_caller]
pub fn assert_mended(
    problem: &str,
    name: &str,
    source: &str,
    faults: &[&str],
    blamed: &[u64],
) -> Value {
    let json = judge_source(problem, name, source);
    assert_eq!(kinds(&json), faults, "{json:#}");
    assert_eq!(line_numbers(&json, false), blamed, "{json:#}");
    let text = with_replacements(source, &json);
    let verdict = &judge_source(problem, name, &text)["verdict"];
    let is_whole = json["findings"]
        .as_array()
        .unwrap()
        .iter()
        .all(|finding| finding["mended"] == true);
    assert!(
        *verdict == json["mend"]["verdict"]
            && (*verdict == "AC") == is_whole
            && json["mend"]["least"] == true,
        "{text}\n{json:#}"
    );
    json
}

/// The fault must be on the first of these lines, and the fix must change just them. The others are
/// those that it tidies. Gives the fixed source.
#[track_caller]
pub fn assert_one_edit_mends(problem: &str, name: &str, source: &str, changed: &[u64]) -> String {
    let mut in_order = changed.to_vec();
    in_order.sort_unstable();
    let json = assert_mended(problem, name, source, &["precision"], &in_order);
    assert!(
        json["findings"][0]["line"] == changed[0] && json["mend"]["verdict"] == "AC",
        "{json:#}"
    );
    with_replacements(source, &json)
}

/// The sum of ⌊i√2⌋ in Python, as the function `total`. `floor` is ⌊n(√2 − 1)⌋, and `halve` divides by 2.
pub fn lasers(floor: &str, halve: &str) -> String {
    format!(
        "def total(n):\n    m = {floor}\n    return n and n*m + n*(n+1){halve} - m*(m+1){halve} - total(m)\n"
    )
}

/// The problems with a number for an answer: the name or keys of each, whether n passes 63 bits, and the call.
const NUMBER_PROBLEMS: [(&str, bool, &str); 8] = [
    (
        "question='floor-sum'\nslope='phi'\nmax_n='2e18'\ninput='until-eof'",
        true,
        "floor_sum",
    ),
    (
        "question='floor-sum'\nslope='phi'\nmax_n='1e18'\nmodulus=998244353\ninput='until-eof'",
        false,
        "floor_sum",
    ),
    (
        "question='sign-sum'\nslope='sqrt(3)'\nmax_n='1e25'\nmodulus=1000000007\ninput='until-eof'",
        true,
        "sign_sum",
    ),
    ("p5172", false, "sign_sum"),
    ("dodge-the-lasers", true, "floor_sum"),
    (
        "question='floor'\nslope='e'\nmax_n='1e9'\ninput='until-eof'",
        false,
        "exact_floor",
    ),
    (
        "question='floor'\nslope='sqrt(r)'\nmin_n=0\nmax_n='1e30'\nmin_r='1e18-500'\nmax_r='1e18'\ninput='counted'",
        true,
        "exact_floor",
    ),
    (
        "question='sign-sum'\nslope='1/pi'\nmin_n=0\nmax_n='1e25'\ninput='until-eof'",
        true,
        "sign_sum",
    ),
];

/// `program` makes a source from the functions, the name of the last, whether n is big, and whether cases
/// have an r. Those that have come after their number.
pub fn assert_number_fix_is_accepted(
    name: &str,
    program: impl Fn(&str, &str, bool, bool) -> String,
) {
    let dir = tempdir().unwrap();
    for (keys, is_big, function) in NUMBER_PROBLEMS {
        fs::write(dir.path().join("p.toml"), keys).unwrap();
        let problem = if keys.contains('=') {
            format!("'{}/p.toml'", dir.path().display())
        } else {
            keys.into()
        };
        let wrong = judge(&problem, &format!("-- false {name}"));
        let source = program(
            wrong["fix_code"].as_str().unwrap(),
            function,
            is_big,
            keys == "p5172" || keys.contains("max_r"),
        );
        let json = judge_source(&format!("{problem} --time-limit 20"), name, &source);
        assert_eq!(json["verdict"], "AC", "{source}\n{json:#}");
    }
}

/// Audits the folder `t`.
pub fn audit(dir: &Path, problem: &str, code: i32) -> Value {
    serde_json::from_str(&run_in(dir, &format!("audit {problem} t --format json")).expect(code))
        .unwrap()
}

/// The tests of `hack` must be legal, have the answers of `exact.py`, and stop every shortcut that can fail.
pub fn assert_hack_defeats_all(problem: &str, arguments: &str) {
    let dir = tempdir().unwrap();
    let fates = run_in(dir.path(), &format!("hack {problem} --out t")).expect(0);
    assert!(names(&dir.path().join("t")).len() <= 50);
    shell(
        dir.path(),
        &format!(
            "for f in t/*.in; do {} <$f | cmp - ${{f%in}}out || exit 1; done",
            exact_solution(arguments)
        ),
    )
    .expect(0);
    for shortcut in audit(dir.path(), problem, 0)["shortcuts"]
        .as_array()
        .unwrap()
    {
        assert!(
            ["stopped", "safe", "unbroken"].contains(&shortcut["status"].as_str().unwrap()),
            "{problem}: {shortcut}"
        );
    }
    assert!(
        !fates.contains("(1 case)") || problem == "p3024" || problem == "51nod1072",
        "{fates}"
    );
}

/// The end of a Python program that prints `total` for each line of its input.
pub const EACH_LINE: &str = "import sys\nfor line in sys.stdin: print(total(int(line)))\n";

/// A Python function that has the exact `total` to hand. `last` is its last line.
pub fn exact_function(name: &str, last: &str) -> String {
    let total = lasers("isqrt(2*n*n) - n", "//2");
    format!("from math import isqrt\n{total}def {name}(s):\n    {last}\n")
}

/// The last line of an [`exact_function`] that is right.
pub const RETURNS: &str = "return str(total(int(s)))";
