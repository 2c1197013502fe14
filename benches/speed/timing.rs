//! Running and timing commands, and printing rows.

use std::{collections::HashMap, process::Command, time::Instant};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PHLOOR: &str = env!("CARGO_BIN_EXE_phloor");
const RUNS: usize = 3;

pub struct Bench {
    dir: TempDir,
    pub missed: bool,
}

impl Bench {
    pub fn new() -> Bench {
        let bench = Bench {
            dir: tempfile::tempdir().expect("a temporary folder"),
            missed: false,
        };
        bench
            .run("g++ -O2 -ffp-contract=off \"$ROOT/benches/baseline.cpp\" -lquadmath -o baseline");
        bench
    }

    /// Runs a line of bash, in which `$PHLOOR` is the command, and gives its output.
    pub fn run(&self, line: &str) -> String {
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", line])
            .envs([("PHLOOR", PHLOOR), ("ROOT", ROOT)])
            .current_dir(self.dir.path());
        let output = bash.output().expect("bash");
        assert!(output.status.success(), "{line}\n{output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The wall-clock time of a run, in seconds.
    pub fn time_once(&self, line: &str) -> f64 {
        let start = Instant::now();
        self.run(line);
        start.elapsed().as_secs_f64()
    }

    /// The least of a few runs.
    pub fn time(&self, line: &str) -> f64 {
        (0..RUNS)
            .map(|_| self.time_once(line))
            .fold(f64::INFINITY, f64::min)
    }

    /// The least time of each line, run by turns, so that a slow spell of the machine hits all.
    pub fn time_by_turns<const N: usize>(&self, lines: [&str; N], turns: usize) -> [f64; N] {
        let mut least = [f64::INFINITY; N];
        for _ in 0..turns {
            for (least, line) in least.iter_mut().zip(lines) {
                *least = least.min(self.time_once(line));
            }
        }
        least
    }

    /// The nanoseconds that each of the first rows of a scan takes, on one thread.
    pub fn row_cost(&self, options: &str, rows: u64) -> f64 {
        self.time(&format!(
            "$PHLOOR scan {options} --limit {rows} --threads 1 >/dev/null"
        )) * 1e9
            / rows as f64
    }

    /// How many k a second the baseline visits, timed on a slice.
    pub fn baseline_rate(&self, model: &str) -> f64 {
        5e8 / self.time(&format!("./baseline {model} 1000000001 1500000000"))
    }

    pub fn verdict(&mut self, met: bool) -> &'static str {
        self.missed |= !met;
        if met { "met" } else { "MISSED" }
    }

    /// A row for a job that must be `target` times as fast as its reference.
    pub fn faster(&mut self, job: &str, seconds: f64, reference: f64, target: f64) {
        let ratio = reference / seconds;
        let verdict = self.verdict(ratio >= target);
        let places = usize::from(ratio < 100.0) + usize::from(ratio < 2.0);
        println!(
            "| {job} | {seconds:.3} s | {reference:.2} s | {ratio:.places$}× | {target}×, {verdict} |"
        );
    }

    /// A row for a job that may cost at most `target` times as much as its reference.
    pub fn costs(&mut self, job: &str, cost: f64, reference: f64, target: f64, unit: &str) {
        let verdict = self.verdict(cost <= target * reference);
        println!(
            "| {job} | {cost:.1} {unit} | {reference:.1} {unit} | {:.2} | {target}, {verdict} |",
            cost / reference
        );
    }
}

pub fn header(columns: &[&str]) {
    println!(
        "| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}

pub const RATIO_COLUMNS: [&str; 5] = ["job", "phloor", "baseline", "ratio", "target"];

/// The rows of a file in `tests/truth`.
pub fn truth(name: &str) -> Vec<HashMap<String, String>> {
    let mut reader =
        csv::Reader::from_path(format!("{ROOT}/tests/truth/{name}")).expect("the reference values");
    reader
        .deserialize()
        .map(|row| row.expect("a row"))
        .collect()
}
