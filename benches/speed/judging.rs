//! `judge` against the compiler, and `solve` against `scanf`.

use crate::timing::{Bench, RATIO_COLUMNS, header};
use phloor::judge::problem::{Layout, Problem};

pub fn speed(bench: &mut Bench) {
    header(&["problem", "judging", "compiling", "ratio", "target"]);
    for problem in Problem::built_in() {
        let head = match problem.layout {
            Layout::Single | Layout::UntilEof => 0,
            Layout::Counted => 1,
            Layout::Board => 3,
        };
        let slack = u8::from(problem.max_slack.is_some());
        let flags =
            format!(r#"-O2 -DHEAD={head} -DSLACK={slack} -DWIN=\""{}"\" -DLOSE=\""{}"\""#, problem.win, problem.lose);
        let compiling = bench.time(&format!("g++ {flags} \"$ROOT/benches/solution.cpp\""));
        // It must be accepted, so every case is run.
        let judging =
            bench.time(&format!("$PHLOOR judge {} \"$ROOT/benches/solution.cpp\" --flags '{flags}'", problem.name));
        let verdict = bench.verdict(judging <= 3.0 * compiling);
        println!(
            "| `{}` | {judging:.2} s | {compiling:.2} s | {:.2} | 3, {verdict} |",
            problem.name,
            judging / compiling
        );
    }
    bench.run(
        "awk 'BEGIN { srand(1); for (i = 0; i < 1e6; i++) printf \"%d %d\\n\", rand() * 1e9, rand() * 1e9 }' >pairs",
    );
    bench.run("g++ -O2 -DFLOOR='k*((1+sqrtl(5))/2)' \"$ROOT/tests/solutions/pairs.cpp\"");
    let (ours, theirs) = (bench.time("$PHLOOR solve poj1067 <pairs >ours"), bench.time("./a.out <pairs >theirs"));
    bench.run("cmp ours theirs");
    println!();
    header(&RATIO_COLUMNS);
    bench.faster("`solve poj1067` on a million pairs, against `scanf`", ours, theirs, 1.0);
}
