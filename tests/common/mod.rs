//! What the two test targets share.

pub mod c_formulas;
pub mod confinement;
pub mod faults;
pub mod fixes;
pub mod judging;
pub mod lines;
pub mod transcripts;

use phloor::{Integer, Model, Range, Search, parse_whole};
use proptest::test_runner::{Config, RngSeed};
use std::{
    collections::HashMap,
    io::Write,
    os::unix::process::CommandExt,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

pub const PHLOOR: &str = env!("CARGO_BIN_EXE_phloor");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1618),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn n(text: &str) -> Integer {
    parse_whole(text).unwrap()
}

pub fn model(name: &str, slope: &str) -> Model {
    Model::new(name, &slope.parse().unwrap()).unwrap()
}

pub fn search(from: &str, to: &str) -> Search {
    Search::new(Range::new(n(from), n(to)).unwrap())
}

pub fn csv_of(search: &Search, models: &[Model]) -> String {
    let mut out = Vec::new();
    phloor::write_csv(search, models, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn records(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

/// Writes a file, and the folders above it.
pub fn put(dir: &Path, name: &str, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
    std::fs::write(dir.join(name), contents).unwrap();
}

/// The rows of a file in `tests/truth`.
pub fn truth(name: &str) -> Vec<HashMap<String, String>> {
    let rows = records(&read(root().join("tests/truth").join(name)));
    assert!(!rows.is_empty());
    rows
}

/// The names in a folder, sorted.
pub fn names(dir: &Path) -> Vec<String> {
    let mut names: Vec<String> = dir
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Ran {
    /// The standard output of a run that must have ended with this status.
    #[track_caller]
    pub fn expect(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}\n{}", self.out, self.err);
        self.out
    }

    /// The run must have printed one error line that holds all these words, and nothing else.
    #[track_caller]
    pub fn refused(&self, code: i32, words: &[&str]) {
        assert!(
            self.code == code && self.out.is_empty() && self.err.lines().count() == 1,
            "{self:?}"
        );
        assert_holds(&self.err, words);
    }
}

#[track_caller]
pub fn assert_holds(text: &str, words: &[&str]) {
    for word in words {
        assert!(!word.is_empty(), "every text holds the empty word");
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

/// The command, with its arguments split as a shell would.
pub fn command(dir: &Path, line: &str) -> Command {
    let mut command = Command::new(confinement::phloor_for_this_system());
    command
        .args(shlex::split(line).unwrap())
        .current_dir(dir)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The same for a command that will get signals. Under `nohup` it would inherit a hang-up that is ignored.
pub fn interruptible(dir: &Path, line: &str) -> Command {
    let mut command = command(dir, line);
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

pub fn run_in(dir: &Path, line: &str) -> Ran {
    command(dir, line).output().unwrap().into()
}

pub fn run(line: &str) -> Ran {
    run_in(root(), line)
}

/// A line of bash in which `$PHLOOR` is the command.
pub fn shell(dir: &Path, line: &str) -> Ran {
    Command::new("bash")
        .args(["-c", line])
        .env("PHLOOR", confinement::phloor_for_this_system())
        .current_dir(dir)
        .output()
        .unwrap()
        .into()
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "gave up waiting for {what}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// A shell assignment that finds what `./dev conformance` installs from PyPI.
pub fn tools_path() -> String {
    format!("PATH=\"$PATH:{}/target/tools/bin\"", root().display())
}

/// Whether an outside tool works. If not, this says so past the test harness, and fails in CI.
pub fn available(what: &str, probe: &str) -> bool {
    let works = shell(root(), probe).code == 0;
    if !works {
        assert!(std::env::var_os("CI").is_none(), "{what} is needed in CI");
        say_skipped(what);
    }
    works
}

/// Says past the test harness that a test cannot run here.
pub fn say_skipped(need: &str) {
    let notice = format!("\n*** SKIPPED: a test needs {need}, which does not work here ***\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}

/// Compiles C with gcc, runs it, and gives its output.
pub fn run_c(source: &str, flags: &str) -> String {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("a.c"), source).unwrap();
    shell(
        dir.path(),
        &format!("gcc -w -ffp-contract=off a.c {flags} -lquadmath -lm && ./a.out"),
    )
    .expect(0)
}

pub fn has_x86_gcc(flags: &str) -> bool {
    let probe = format!(
        "echo '#include <quadmath.h>\n#include <stdio.h>\nint main(){{}}' | gcc -m80387 {flags} -xc - -lquadmath -o /dev/null"
    );
    available(&format!("gcc {flags} for x86 with libquadmath"), &probe)
}

/// A line as a model of ⌊kφ⌋, without fusing.
pub fn formula(text: &str, platform: &str) -> Model {
    let dialect = phloor::Dialect::default()
        .platform(platform.parse().unwrap())
        .fuse(false);
    let formula =
        phloor::Formula::parse_as(text, dialect).unwrap_or_else(|error| panic!("{error}"));
    formula.model("formula1", &phloor::Slope::phi())
}

/// A model's value as a search finds it, which takes the path in machine words where it can.
pub fn value_by_search(model: &Model, k: impl Into<Integer>) -> Option<Integer> {
    let k: Integer = k.into();
    let search = Search::new(Range::new(&k, &k).unwrap())
        .engine(phloor::Engine::Exhaustive)
        .threads(1);
    search
        .first(model)
        .unwrap()
        .map_or(model.target().value(k).ok(), |failure| failure.computed)
}

/// The JSON of `check`, whose verdict must match its exit status.
pub fn check(line: &str, options: &str) -> serde_json::Value {
    let ran: Ran = command(root(), &format!("check --format json {options} --"))
        .arg(line)
        .output()
        .unwrap()
        .into();
    let json: serde_json::Value =
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(
        ["right", "wrong", "unknown"][ran.code as usize],
        json["verdict"]
    );
    json
}

/// How many k from 0 up to this a model of φ gets wrong, by a plain loop.
pub fn wrong_up_to(model: &Model, last: u32) -> usize {
    (0..=last)
        .filter(|k| model.compute(*k).unwrap() != Some(model.slope().floor(*k)))
        .count()
}
