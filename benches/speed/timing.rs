//! Running and timing commands, and printing rows.

use std::{collections::HashMap, process::Command, time::Instant};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const PHLOOR: &str = env!("CARGO_BIN_EXE_phloor");
pub const TURNS: usize = 5;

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

    /// The median of a few runs, for a figure that is compared with nothing.
    pub fn time(&self, line: &str) -> f64 {
        self.time_by_turns([line], TURNS)[0]
    }

    /// Runs the lines by turns, so that a slow spell of the machine hits all of them. Gives the median time of the
    /// first, and for each other a time whose ratio to that is the median of the ratios within a turn.
    pub fn time_by_turns<const N: usize>(&self, lines: [&str; N], turns: usize) -> [f64; N] {
        let turns: Vec<[f64; N]> = (0..turns)
            .map(|_| lines.map(|line| self.time_once(line)))
            .collect();
        let first = median(turns.iter().map(|turn| turn[0]));
        std::array::from_fn(|place| first * median(turns.iter().map(|turn| turn[place] / turn[0])))
    }

    /// The time of a line, and that of the plain loop for so many values of a type, which is timed on a slice.
    pub fn against_loop(&self, line: &str, model: &str, values: f64) -> [f64; 2] {
        let slice = format!("./baseline {model} 1000000001 1200000000");
        let [ours, theirs] = self.time_by_turns([line, &slice], TURNS);
        [ours, theirs * values / 2e8]
    }

    /// A row for a line that must take less time than the plain loop takes for so many values of `double`.
    pub fn beats_loop(&mut self, job: &str, line: &str, values: f64) {
        let [ours, theirs] = self.against_loop(line, "f64", values);
        self.faster(job, ours, theirs, 1.0);
    }

    /// A row for the slowest of some commands, which must all beat the loop on so many values. Each is run once to find it.
    pub fn slowest(
        &mut self,
        kind: &str,
        jobs: &[String],
        line: impl Fn(&str) -> String,
        values: f64,
    ) {
        let timed = jobs.iter().map(|job| (self.time_once(&line(job)), job));
        let (_, job) = timed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a job");
        let name = format!(
            "the slowest of {} {kind}: `{}`",
            jobs.len(),
            job.replace('|', "\\|")
        );
        self.beats_loop(&name, &line(job), values);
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

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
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
