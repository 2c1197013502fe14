//! `judge` against the compiler, and `solve` against `scanf`.

use crate::timing::{Bench, RATIO_COLUMNS, header};

/// Each problem, with how many numbers come before the cases, whether it has slack, and its answers.
const PROBLEMS: [(&str, u8, u8, &str, &str); 9] = [
    ("51nod1072", 1, 0, "A", "B"),
    ("51nod1185", 1, 0, "A", "B"),
    ("hdu1527", 0, 0, "1", "0"),
    ("hdu5973", 0, 0, "1", "0"),
    ("hdu6869", 1, 1, "1", "0"),
    ("p2252", 0, 0, "1", "0"),
    ("p3024", 3, 0, "Bessie", "Farmer John"),
    ("p6270", 0, 0, "1", "0"),
    ("poj1067", 0, 0, "1", "0"),
];

pub fn speed(bench: &mut Bench) {
    header(&["problem", "judging", "compiling", "ratio", "target"]);
    for (problem, head, slack, win, lose) in PROBLEMS {
        let flags =
            format!(r#"-O2 -DHEAD={head} -DSLACK={slack} -DWIN=\""{win}"\" -DLOSE=\""{lose}"\""#);
        let compiling = bench.time(&format!("g++ {flags} \"$ROOT/benches/solution.cpp\""));
        // It must be accepted, so every case is run.
        let judging = bench.time(&format!(
            "$PHLOOR judge {problem} \"$ROOT/benches/solution.cpp\" --flags '{flags}'"
        ));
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
        let [two, one] = bench.time_by_turns([&judge(2), &judge(1)], 2);
        bench.run("cmp verdict1 verdict2");
        bench.costs(&format!("`{source}`"), two, one, 0.6, "s");
    }
    bench.run(
        "awk 'BEGIN { srand(1); for (i = 0; i < 1e6; i++) printf \"%d %d\\n\", rand() * 1e9, rand() * 1e9 }' >pairs",
    );
    bench.run("g++ -O2 -DFLOOR='k*((1+sqrtl(5))/2)' \"$ROOT/tests/solutions/pairs.cpp\"");
    let ours = bench.time("$PHLOOR solve poj1067 <pairs >ours");
    let theirs = bench.time("./a.out <pairs >theirs");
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
