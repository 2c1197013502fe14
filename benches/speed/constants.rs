//! Constants other than φ, and `check`, against the time that the plain loop takes for so many k.

use crate::timing::{Bench, RATIO_COLUMNS, header, truth};

const ROWS: u64 = 50_000_000;

pub fn speed(bench: &mut Bench) {
    let reference = 1e8 / bench.baseline_rate("f64");
    header(&RATIO_COLUMNS);
    let mut jobs = Vec::new();
    for row in truth("constants.csv") {
        let options = format!("--slope '{}' --model {}", row["slope"], row["model"]);
        let exponent = row["to"].len() - 1;
        jobs.extend([
            format!("count {options} --to 1e{exponent}"),
            format!("first {options}"),
        ]);
    }
    jobs.push("count --formula 'k*(1+sqrt(5))/2' --to 1e18".into());
    for job in jobs {
        let seconds = bench.time(&format!("$PHLOOR {job} --threads 2 >/dev/null"));
        bench.faster(&format!("`{job}`"), seconds, reference, 1.0);
    }
    println!();
    header(&["a row of f64 on", "costs", "a row on φ", "ratio", "target"]);
    let golden = bench.row_cost("--model f64 --to 1e15", ROWS);
    for slope in ["log10(2)", "0.7"] {
        let cost = bench.row_cost(&format!("--slope '{slope}' --model f64 --to 1e15"), ROWS);
        bench.costs(&format!("`{slope}`"), cost, golden, 1.5, "ns");
    }
}

pub fn checks(bench: &mut Bench) {
    let reference = 1e9 / bench.baseline_rate("f64");
    header(&RATIO_COLUMNS);
    for row in truth("lines.csv") {
        let job = format!(
            "check '{}' --lang {} --fuse {}",
            row["line"], row["lang"], row["fuse"]
        );
        // Each verdict has a status of its own, so the output shows that there was one.
        let seconds = bench.time(&format!("$PHLOOR {job} >checked; grep -q ^Verdict checked"));
        bench.faster(
            &format!("`{}`", job.replace(" --fuse off", "").replace('|', "\\|")),
            seconds,
            reference,
            1.0,
        );
    }
}
