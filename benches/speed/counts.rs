//! `count`, against the time that the plain loop takes for so many k, and against a loop over every `float`.

use crate::timing::{Bench, RATIO_COLUMNS, header, reported, truth};

pub fn speed(bench: &mut Bench) {
    let line = |job: &str| format!("$PHLOOR {job} --threads 2 >/dev/null");
    header(&RATIO_COLUMNS);
    float(bench);
    let mut constants = Vec::new();
    for row in truth("constants.csv") {
        let options = format!("--slope '{}' --model {}", row["slope"], row["model"]);
        constants.push(format!("count {options} --to 1e{}", row["to"].len() - 1));
        constants.push(format!("first {options}"));
    }
    bench.slowest(
        "jobs on other slopes (10⁸)",
        &constants,
        line,
        bench.baseline(1e8),
    );
    let mut periodic = Vec::new();
    for rate in [100, 1000, 29_970, 44_100, 48_000, 90_000, 99_991] {
        periodic.push(format!(
            "count --formula '(long long)(k/{rate}.0*{rate})' --slope 1 --to 1e15"
        ));
    }
    bench.slowest("rates (10⁹)", &periodic, line, bench.baseline(1e9));
    for (job, power, values) in [
        ("count --model f64,f80,f128 --to 1e18", "3·10⁸", 3e8),
        ("count --formula 'k*(1+sqrt(5))/2' --to 1e18", "10⁸", 1e8),
        ("count --formula '(k+k*sqrt(5))/2' --to 1e15", "10⁹", 1e9),
        (
            "count --formula 'floor(k*(1+sqrt(5))/2+1e-9)' --to 1e15",
            "10⁹",
            1e9,
        ),
    ] {
        bench.faster(
            &format!("`{job}` ({power})"),
            bench.time(&line(job)),
            bench.baseline(values),
            1.0,
        );
    }
    for job in [
        "count --model f32 --to 2^128",
        "count --formula '(long long)(k*(1/44100.0)*44100)' --slope 1 --to 1e15",
    ] {
        reported(
            &format!("`{job}` (10⁹)"),
            bench.time_once(&line(job)),
            bench.baseline(1e9),
        );
    }
}

fn float(bench: &mut Bench) {
    let row = truth("float.csv").pop().expect("the longest count");
    bench.run("g++ -O2 -ffp-contract=off \"$ROOT/benches/float_loop.cpp\" -o float_loop");
    let job = format!(
        "count --model f32 --to 1e{} --threads 1",
        row["to"].len() - 1
    );
    let ours = format!("$PHLOOR {job} --format csv >ours");
    let [ours, theirs] =
        bench.time_by_turns([&ours, &format!("./float_loop {} >theirs", row["to"])], 2);
    bench.run(&format!(
        "grep -q ,{0},{1}, ours && grep -qx {0},{1} theirs",
        row["too_high"], row["too_low"]
    ));
    bench.faster(
        &format!("`{job}`, against `float_loop.cpp`"),
        ours,
        theirs,
        1.0,
    );
}
