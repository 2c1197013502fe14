//! `count`, against the time that the plain loop takes for so many k, and against a loop over every `float`.

use crate::timing::{Bench, RATIO_COLUMNS, TURNS, header, reported, truth};

pub fn speed(bench: &mut Bench) {
    header(&RATIO_COLUMNS);
    float(bench);
    let mut constants = Vec::new();
    for row in truth("constants.csv") {
        let options = format!("--slope '{}' --model {}", row["slope"], row["model"]);
        constants.push(format!("count {options} --to 1e{}", row["to"].len() - 1));
        constants.push(format!("first {options}"));
    }
    bench.slowest("jobs on other slopes (10⁸)", &constants, line, 1e8);
    let mut periodic = Vec::new();
    for rate in [100, 1000, 29_970, 44_100, 48_000, 90_000, 99_991] {
        periodic.push(format!(
            "count --formula '(long long)(k/{rate}.0*{rate})' --slope 1 --to 1e15"
        ));
    }
    bench.slowest("rates (10⁹)", &periodic, line, 1e9);
    two_roundings(bench);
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
        bench.beats_loop(&format!("`{job}` ({power})"), &line(job), values);
    }
    // Polytopes alone cannot count these. They need residues of k, a first rounding taken off, and steps.
    for job in [
        "count --model mpfr:1000 --from 2^1000 --to 2^1004",
        "count --formula '(long long)(k/100.0*1.15*100)' --slope 1.15 --to 1e15",
        "count --formula '(long long)(k*1.1f*1.3f)' --slope 1.43 --to 1e12",
    ] {
        let [ours, theirs] = bench.against_loop(&line(job), "f64", 1e9);
        reported(&format!("`{job}` (10⁹)"), ours, theirs);
    }
    against_earlier(bench);
}

fn line(job: &str) -> String {
    format!("$PHLOOR {job} --threads 2 >/dev/null")
}

/// The counts of `tests/truth/lattice.csv`, each of which is checked.
fn two_roundings(bench: &mut Bench) {
    let mut lines = Vec::new();
    for row in truth("lattice.csv") {
        let is_line = row["model"].contains('*');
        let flag = if is_line { "formula" } else { "model" };
        let options = format!("--{flag} '{}' --slope '{}'", row["model"], row["slope"]);
        let count = format!("count {options} --to {}", row["to"]);
        bench.run(&format!(
            "$PHLOOR {count} --format csv | grep -q ,{},{},",
            row["too_high"], row["too_low"]
        ));
        if is_line && row["to"].len() == 16 {
            lines.extend([
                format!("count {options} --to 1e15"),
                format!("first {options}"),
            ]);
        }
    }
    bench.slowest("jobs with two factors (10⁹)", &lines, line, 1e9);
    let job = "count --model f64 --to 2^128-1";
    bench.beats_loop(&format!("`{job}` (10¹⁰)"), &line(job), 1e10);
}

/// Counts that the command in `$EARLIER_PHLOOR` makes too, which may take at most a quarter longer now.
fn against_earlier(bench: &mut Bench) {
    if std::env::var_os("EARLIER_PHLOOR").is_none() {
        println!(
            "\nNo earlier release was compared, because EARLIER_PHLOOR does not name its command."
        );
        return;
    }
    println!();
    header(&["count", "now", "the earlier release", "ratio", "target"]);
    for options in [
        "--model f64,f80,f128 --to 1e18",
        "--model f64 --to 2^65",
        "--model f32 --to 2^128",
        "--model f16,bf16 --to 1e40",
        "--model mpfr:1000 --to 2^1000",
        "--formula '(k+k*sqrt(5))/2' --to 1e18",
        "--formula 'k*1.1*1.3' --slope 1.43 --to 1e9",
        "--formula 'k*1.1*1.2*1.3' --slope 1.716 --to 1e9",
        "--formula '(long long)(k*1.1f*1.3f)' --slope 1.43 --to 1e12",
        "--formula '(long long)(k/100.0*100)' --slope 1 --to 1e15",
        "--formula '(long long)(k/99991.0*99991)' --slope 1 --to 1e15",
        "--formula '(long long)(k/100.0*1.15)' --slope 0.0115 --to 1e15",
        "--formula '(long long)(k*(1/44100.0)*44100)' --slope 1 --to 1e15",
    ] {
        let count = |command| {
            format!(
                "${command} count {options} --threads 2 --format csv | cut -d, -f1-8 >{command}"
            )
        };
        let [now, earlier] =
            bench.time_by_turns([&count("PHLOOR"), &count("EARLIER_PHLOOR")], TURNS);
        bench.run("cmp PHLOOR EARLIER_PHLOOR");
        bench.costs(
            &format!("`{options}`"),
            now * 1e3,
            earlier * 1e3,
            1.25,
            "ms",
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
        bench.time_by_turns([&ours, &format!("./float_loop {} >theirs", row["to"])], 3);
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
