//! `judge` against the compiler, and `solve` against `scanf`.

use crate::timing::{Bench, RATIO_COLUMNS, TURNS, header};

/// A problem of each layout, with how many numbers come before the cases, whether it has slack, and its answers.
const PROBLEMS: [(&str, u8, u8, &str, &str); 5] = [
    ("51nod1185", 1, 0, "A", "B"),
    ("hdu6869", 1, 1, "1", "0"),
    ("p2252", 0, 0, "1", "0"),
    ("p3024", 3, 0, "Bessie", "Farmer John"),
    ("poj1067", 0, 0, "1", "0"),
];

pub fn speed(bench: &mut Bench) {
    header(&["problem", "judging", "compiling", "ratio", "target"]);
    for (problem, head, slack, win, lose) in PROBLEMS {
        let flags =
            format!(r#"-O2 -DHEAD={head} -DSLACK={slack} -DWIN=\""{win}"\" -DLOSE=\""{lose}"\""#);
        let compile = format!("g++ {flags} \"$ROOT/benches/solution.cpp\"");
        // It must be accepted, so every case is run.
        let judge =
            format!("$PHLOOR judge {problem} \"$ROOT/benches/solution.cpp\" --flags '{flags}'");
        let [judging, compiling] = bench.time_by_turns([&judge, &compile], 3);
        let verdict = bench.verdict(judging <= 3.0 * compiling);
        println!(
            "| `{problem}` | {judging:.2} s | {compiling:.2} s | {:.2} | 3, {verdict} |",
            judging / compiling
        );
    }
    println!();
    header(&[
        "a right solution of `p2252`",
        "two threads",
        "one thread",
        "ratio",
        "target",
    ]);
    for source in ["exact_pair.py", "ExactPair.java"] {
        let judge = |threads: u8| {
            format!(
                "$PHLOOR judge p2252 \"$ROOT/benches/{source}\" --threads {threads} >verdict{threads}"
            )
        };
        let [two, one] = bench.time_by_turns([&judge(2), &judge(1)], 3);
        bench.run("cmp verdict1 verdict2");
        bench.costs(&format!("`{source}`"), two, one, 0.6, "s");
    }
    bench.run(
        "awk 'BEGIN { srand(1); for (i = 0; i < 1e6; i++) printf \"%d %d\\n\", rand() * 1e9, rand() * 1e9 }' >pairs",
    );
    bench.run("g++ -O2 -DFLOOR='k*((1+sqrtl(5))/2)' \"$ROOT/tests/solutions/pairs.cpp\"");
    let lines = [
        "$PHLOOR solve poj1067 <pairs >ours",
        "./a.out <pairs >theirs",
    ];
    let [ours, theirs] = bench.time_by_turns(lines, TURNS);
    bench.run("cmp ours theirs");
    println!();
    header(&RATIO_COLUMNS);
    bench.faster(
        "`solve poj1067` on a million pairs, against `scanf`",
        ours,
        theirs,
        1.0,
    );
}

/// A folder of sources, confining them, mending one, and `audit`.
pub fn class(bench: &mut Bench) {
    bench.run("mkdir class");
    for pupil in 0..4 {
        let constant = ["(1+sqrt(5))/2", "(1+sqrtl(5))/2", "1.618"][pupil % 3];
        bench.run(&format!(
            "(echo '#include <bits/stdc++.h>'; echo '#define FLOOR k*({constant})'; cat \"$ROOT/tests/solutions/pairs.cpp\") >class/{pupil}.cpp"
        ));
        let digits = &"1.618033988749895"[..3 * pupil + 8];
        for (ending, source) in [("py", PYTHON), ("js", JAVASCRIPT)] {
            let source = source.replace("PHI", digits);
            bench.run(&format!(
                "cat >class/{pupil}.{ending} <<'END'\n{source}\nEND"
            ));
        }
    }
    let judge =
        |arguments: &str| format!("$PHLOOR judge poj1067 --format csv {arguments}; test $? -le 1");
    let singly = format!("for file in class/*; do {}; done >singly", judge("$file"));
    let lines = [
        &judge("class >together"),
        &judge("class --trust >trusted"),
        &singly,
    ];
    let [folder, trusted, singly] = bench.time_by_turns(lines.map(String::as_str), 3);
    bench.run("cmp together trusted && cmp <(sort -u together) <(sort -u singly)");
    header(&RATIO_COLUMNS);
    bench.costs(
        "12 sources confined, against `--trust`",
        folder,
        trusted,
        1.1,
        "s",
    );
    bench.costs(
        "12 sources in a folder, against one after another",
        folder,
        singly,
        0.6,
        "s",
    );

    // One case a run, of a program that starts at once, is where confining each run weighs most.
    bench.run("mkdir right; for pupil in 1 2 3 4; do (echo '#define FLOOR k*1836311903/1134903170'; cat \"$ROOT/tests/solutions/pairs.cpp\") >right/$pupil.cpp; done");
    let [confined, trusted] = bench.time_by_turns(
        [
            "$PHLOOR judge p2252 right",
            "$PHLOOR judge p2252 right --trust",
        ],
        5,
    );
    bench.costs(
        "4 right C++ sources of `p2252` confined, against `--trust`",
        confined * 1e3,
        trusted * 1e3,
        1.1,
        "ms",
    );

    let fix = "$PHLOOR judge poj1067 class/0.cpp >mended; grep -q 'this change: AC' mended";
    let [mending, compiling] = bench.time_by_turns([fix, "g++ -O2 class/0.cpp"], 3);
    bench.costs(
        "judging and fixing a wrong C++ source, against compiling it",
        mending,
        compiling,
        10.0,
        "s",
    );

    bench.run(
        "mkdir audited; awk 'BEGIN { srand(1); for (i = 0; i < 2e6; i++) printf \"%d %d\\n\", rand() * 1e9, rand() * 1e9 }' >audited/1.in",
    );
    let lines = [
        "$PHLOOR solve poj1067 audited/1.in >audited/1.out",
        "$PHLOOR audit poj1067 audited",
    ];
    let [solving, auditing] = bench.time_by_turns(lines, TURNS);
    bench.costs(
        "`audit` of two million cases, against `solve`",
        auditing * 1e3,
        solving * 1e3,
        4.0,
        "ms",
    );
}

const PYTHON: &str = "import sys
for line in sys.stdin:
    a, b = sorted(map(int, line.split()))
    print(int(a != int((b - a) * PHI)))";

const JAVASCRIPT: &str =
    "for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) {
  const [a, b] = line.split(' ').map(Number).sort((x, y) => x - y);
  console.log(a == Math.floor((b - a) * PHI) ? '0' : '1');
}";

/// `p5172`, against a solution in integers.
pub fn sums(bench: &mut Bench) {
    bench.run("(echo '#include <bits/stdc++.h>'; cat \"$ROOT/tests/solutions/sum.cpp\") >sum.cpp");
    let [compiling, judging] =
        bench.time_by_turns(["g++ -O2 sum.cpp", "$PHLOOR judge p5172 sum.cpp"], 3);
    header(&RATIO_COLUMNS);
    bench.costs(
        "`judge p5172`, against compiling",
        judging,
        compiling,
        3.0,
        "s",
    );
    bench.run(
        "awk 'BEGIN { srand(1); print 1e4; for (i = 0; i < 1e4; i++) printf \"%d %d\\n\", 1 + rand() * 1e9, 1 + rand() * 1e4 }' >sums",
    );
    let [ours, theirs] = bench.time_by_turns(
        ["$PHLOOR solve p5172 <sums >ours", "./a.out <sums >theirs"],
        9,
    );
    bench.run("cmp ours theirs");
    bench.costs(
        "`solve p5172` on 10,000 cases, against that solution",
        ours * 1e3,
        theirs * 1e3,
        1.0,
        "ms",
    );
}
