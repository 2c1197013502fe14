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
    let mut jobs = Vec::new();
    for row in truth("lines.csv") {
        jobs.push(format!(
            "check '{}' --lang {} --fuse {}",
            row["line"], row["lang"], row["fuse"]
        ));
    }
    for row in truth("steps.csv") {
        let set = if row["set"].is_empty() {
            String::new()
        } else {
            format!(" --set {}", row["set"])
        };
        jobs.push(format!(
            "check '{}' --lang {} --step {}{set}",
            row["line"], row["lang"], row["step"]
        ));
    }
    jobs.extend(
        [
            "check 'int(t*fps)' --lang python --set fps=1..1000 --step 1/fps",
            "check 'int(x/w*w)' --lang python --set w=1..1000 --to 4096",
            "check 'int(n*math.pi)' --lang python --from -1e100 --to 0",
            "check 'int(n*1e-300)' --lang python --to 1e1000",
        ]
        .map(String::from),
    );
    for job in jobs {
        // Each verdict has a status of its own, so the output shows that there was one.
        let seconds = bench.time(&format!("$PHLOOR {job} >checked; grep -q ^Verdict checked"));
        let shown = job.replace(" --fuse off", "").replace('|', "\\|");
        bench.faster(&format!("`{shown}`"), seconds, reference, 1.0);
    }
}
