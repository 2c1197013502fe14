//! Each reference formula against the same line compiled into a loop over every k.

use crate::timing::{Bench, RATIO_COLUMNS, TURNS, header, truth};

const SLICE: u64 = 100_000_000;

pub fn speed(bench: &mut Bench) {
    header(&RATIO_COLUMNS);
    for row in truth("formulas.csv") {
        let text = &row["formula"];
        let platform = row["platform"].as_str();
        let flags = match platform {
            "i386" => "-m32",
            "msvc" => "-mlong-double-64",
            _ => "",
        };
        let source = if platform == "msvc" {
            text.replace("sqrtl", "sqrt")
        } else {
            text.clone()
        };
        let (declarations, expression) = source.rsplit_once(';').unwrap_or(("", &source));
        bench.run(&format!("gcc -std=c11 -O2 -ffp-contract=off {flags} -DLINE='{declarations}; got={expression}' \"$ROOT/benches/formula_loop.c\" -lm -o loop"));
        let scan = format!("$PHLOOR scan --threads 2 --platform {platform} --formula '{text}'");
        let lines = [
            format!("{scan} --to 1e9 >/dev/null"),
            format!("./loop {SLICE} >compiled"),
        ];
        let [seconds, on_slice] = bench.time_by_turns([&lines[0], &lines[1]], 3);
        let reference = on_slice * 1e9 / SLICE as f64;
        bench.run(&format!(
            "test $({scan} --to {SLICE} | tail -n +2 | wc -l) = $(cat compiled)"
        ));
        bench.faster(
            &format!(
                "`{text}`{}",
                if flags.is_empty() {
                    String::new()
                } else {
                    format!(" on {platform}")
                }
            ),
            seconds,
            reference,
            20.0,
        );
    }
    visiting(bench);
}

/// Where every k is visited, against the same line compiled by gcc.
fn visiting(bench: &mut Bench) {
    for (job, line, truth, target) in [
        ("scan", "k*(1+sqrt(5))/2.0", "", 1.0),
        ("scan", "(long long)(k*((1+sqrtl(5))/2))", "", 1.5),
        (
            "count --slope 1",
            "(long long)(k/100.0*100)",
            "-DSLOPE_ONE",
            1.0,
        ),
    ] {
        bench.run(&format!(
            "gcc -O2 -ffp-contract=off {truth} -DLINE='got={line}' \"$ROOT/benches/formula_loop.c\" -lm -o loop"
        ));
        let options = format!("--formula '{line}' --to 5e8 --threads 2 --engine exhaustive");
        let ours = format!("$PHLOOR {job} {options} >/dev/null");
        let [seconds, reference] =
            bench.time_by_turns([&ours, "./loop 500000000 >compiled"], TURNS);
        let count = job.replace("scan", "count");
        bench.run(&format!(
            "$PHLOOR {count} {options} --format csv | tail -n 1 | cut -d, -f4 | cmp - compiled"
        ));
        let job = format!("`{job} --engine exhaustive` of `{line}`");
        bench.faster(&job, seconds, reference, target);
    }
}
