//! Running and timing commands, and printing rows.

use std::{cell::OnceCell, collections::HashMap, process::Command, time::Instant};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PHLOOR: &str = env!("CARGO_BIN_EXE_phloor");
const RUNS: usize = 3;

pub struct Bench {
    dir: TempDir,
    double_rate: OnceCell<f64>,
    pub missed: bool,
}

impl Bench {
    pub fn new() -> Bench {
        let bench = Bench {
            dir: tempfile::tempdir().expect("a temporary folder"),
            double_rate: OnceCell::new(),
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

    /// How many k a second the baseline visits in this type, timed on a slice.
    pub fn baseline_rate(&self, model: &str) -> f64 {
        3e8 / self.time(&format!("./baseline {model} 1000000001 1300000000"))
    }

    /// The seconds that the baseline takes for so many values of `double`.
    pub fn baseline(&self, values: f64) -> f64 {
        values / self.double_rate.get_or_init(|| self.baseline_rate("f64"))
    }

    /// A row for the slowest of some commands, which must all take less than the reference. Each is run once to find it.
    pub fn slowest(
        &mut self,
        kind: &str,
        jobs: &[String],
        line: impl Fn(&str) -> String,
        reference: f64,
    ) {
        let timed = jobs.iter().map(|job| (self.time_once(&line(job)), job));
        let (_, job) = timed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a job");
        let name = format!(
            "the slowest of {} {kind}: `{}`",
            jobs.len(),
            job.replace('|', "\\|")
        );
        self.faster(&name, self.time(&line(job)), reference, 1.0);
    }

    pub fn verdict(&mut self, met: bool) -> &'static str {
        self.missed |= !met;
        if met { "met" } else { "MISSED" }
    }

    /// A row for a job that must be `target` times as fast as its reference.
    pub fn faster(&mut self, job: &str, seconds: f64, reference: f64, target: f64) {
        let verdict = self.verdict(reference >= target * seconds);
        speed_row(job, seconds, reference, &format!("{target}×, {verdict}"));
    }

    /// A row for a job that may cost at most `target` times as much as its reference.
    pub fn costs(&mut self, job: &str, cost: f64, reference: f64, target: f64, unit: &str) {
        let verdict = self.verdict(cost <= target * reference);
        println!(
            "| {job} | {cost:.1} {unit} | {reference:.1} {unit} | {:.2} | at most {target}, {verdict} |",
            cost / reference
        );
    }
}

/// A row for a job whose ratio says more about the processor than about phloor.
pub fn reported(job: &str, seconds: f64, reference: f64) {
    speed_row(job, seconds, reference, "none");
}

fn speed_row(job: &str, seconds: f64, reference: f64, target: &str) {
    let ratio = reference / seconds;
    let places = usize::from(ratio < 100.0) + usize::from(ratio < 2.0);
    println!("| {job} | {seconds:.3} s | {reference:.2} s | {ratio:.places$}× | {target} |");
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
