//! Runs one command, and watches that it keeps within its limits.
//!
//! Its input and output are files, not pipes, so nothing that it does or fails to do can block us.

use crate::app::decode::decoded;
use crate::app::os::{Grants, Process, Termination, Usage};
use crate::error::{Error, Result};
use std::{
    ffi::OsStr,
    fmt,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

pub const MIB: u64 = 1 << 20;
/// The most that a program may write to standard output, and again to standard error.
pub const OUTPUT_BYTES: u64 = 16 * MIB;
pub const PROCESSES: usize = 64;
const MEMORY_BYTES: u64 = 1024 * MIB;
/// The heap of a runtime that must be told its size. The runtime needs the rest of the memory for itself.
pub const HEAP_BYTES: u64 = MEMORY_BYTES - 64 * MIB;
/// What a file or a folder takes up, even if it is empty.
const ENTRY_BYTES: u64 = 4096;
/// How much of standard error is kept.
const ERROR_BYTES: u64 = 1 << 14;
/// A temporary folder that has no room for this is full.
const SPARE_BYTES: usize = 1 << 14;
/// Looking at a run's processes takes time from the runs beside it, so a short run is spared that.
const INSPECT_FROM: Duration = Duration::from_millis(150);
const INSPECT_EVERY: Duration = Duration::from_millis(25);

/// A pause this long between two looks at a run means that phloor was suspended, and the run with it.
const SUSPENDED_FROM: Duration = Duration::from_millis(400);
/// A program is taken to be asleep once it has neither used nor wanted a processor for this long.
const IDLE: Duration = Duration::from_millis(200);
/// A program that is awake for this many times its CPU limit, and at least this long, is starved of CPU time.
const STARVED_AFTER: u32 = 30;
const LEAST_STARVED: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The CPU time. A program that sleeps or waits for this long is stopped at three times this on the clock.
    pub cpu: Duration,
    pub memory: u64,
    /// What a confined program may put in its folder.
    pub scratch: u64,
}

impl Limits {
    pub const COMPILER: Limits = Limits {
        cpu: Duration::from_secs(60),
        memory: 4096 * MIB,
        scratch: 1024 * MIB,
    };

    pub fn solution(cpu: Duration) -> Limits {
        Limits {
            cpu,
            memory: MEMORY_BYTES,
            scratch: 256 * MIB,
        }
    }
}

/// How a run went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunFailure {
    Status(i32),
    Killed(&'static str),
    Cpu(Duration),
    Wall(Duration),
    Memory(u64),
    Processes,
    Scratch(u64),
    Output,
}

impl RunFailure {
    pub fn is_timeout(self) -> bool {
        matches!(self, RunFailure::Cpu(_) | RunFailure::Wall(_))
    }
}

/// Says what a program did, as the rest of a sentence that starts with its name.
impl fmt::Display for RunFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RunFailure::Status(status) => write!(f, "exited with status {status}"),
            RunFailure::Killed(name) => write!(f, "was killed by {name}"),
            RunFailure::Cpu(limit) => {
                write!(f, "used more than {} s of CPU time", limit.as_secs_f64())
            }
            RunFailure::Wall(limit) => {
                write!(
                    f,
                    "had not ended after {} s on the clock",
                    limit.as_secs_f64()
                )
            }
            RunFailure::Memory(limit) => write!(f, "used more than {} MiB of memory", limit / MIB),
            RunFailure::Processes => write!(f, "had more than {PROCESSES} processes"),
            RunFailure::Scratch(limit) => {
                write!(f, "put more than {} MiB in its folder", limit / MIB)
            }
            RunFailure::Output => write!(f, "wrote more than {} MiB", OUTPUT_BYTES / MIB),
        }
    }
}

/// The standard input of a run.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    Whole(&'a str),
    /// A short text that is never followed by an end, as at a keyboard.
    Endless(&'a str),
}

pub struct Run {
    pub run_failure: Option<RunFailure>,
    pub stdout: Vec<u8>,
    /// The start of standard error.
    pub stderr: String,
    pub elapsed: Duration,
}

impl Run {
    /// The error for a run that has failed through the fault of a tool, and not of a source.
    pub(super) fn broken_tool(&self, tool: &OsStr, advice: &str) -> Error {
        let said = self.stderr.clone() + &decoded(&self.stdout);
        let lines: Vec<&str> = said
            .lines()
            .map(|line| line.trim_matches([' ', '#']))
            .filter(|line| !line.is_empty())
            .take(2)
            .collect();
        let reason = if lines.is_empty() {
            "it gave no reason".into()
        } else {
            lines.join("; ")
        };
        Error::Io {
            context: format!(
                "`{}` fails here even for a program that does nothing",
                tool.display()
            ),
            source: io::Error::other(reason + advice),
        }
    }
}

/// Runs commands, from any number of threads.
pub struct Runner<'a> {
    /// A flag that, once it is raised, ends each run with [`Error::Interrupted`].
    pub interrupt: &'a AtomicBool,
}

/// Whether a run was given up because the machine was too busy for it. It says nothing of the program.
pub fn is_starved(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == io::ErrorKind::ResourceBusy)
}

fn starved() -> Error {
    let why =
        "the machine is too busy to give it its CPU time, so there is no verdict; try again later";
    Error::io("cannot time the program")(io::Error::new(io::ErrorKind::ResourceBusy, why))
}

/// The time that a run has taken on the clock, without the time for which phloor was suspended.
struct Clock {
    last_tick: Instant,
    elapsed: Duration,
}

impl Clock {
    fn tick(&mut self) -> Duration {
        let step = self.last_tick.elapsed();
        self.last_tick += step;
        if step < SUSPENDED_FROM {
            self.elapsed += step;
        }
        self.elapsed
    }
}

/// How long a run has slept or waited, as far as looking at it now and then shows.
#[derive(Default)]
struct Rest {
    cpu: Duration,
    /// When it was last seen busy, and when it was last looked at, by its `Clock`.
    last_busy: Duration,
    last_look: Duration,
    asleep: Duration,
}

impl Rest {
    fn observe(&mut self, usage: &Usage, now: Duration) {
        if usage.is_runnable || usage.cpu > self.cpu {
            self.cpu = usage.cpu;
            self.last_busy = now;
        } else if now - self.last_busy > IDLE {
            self.asleep += now - self.last_look;
        }
        self.last_look = now;
    }
}

pub fn scratch_error() -> impl FnOnce(io::Error) -> Error {
    Error::io("cannot use the temporary folder")
}

pub(super) fn not_found(tool: &str) -> Error {
    Error::Io {
        context: format!("cannot run `{tool}` (is it installed and on the PATH?)"),
        source: io::ErrorKind::NotFound.into(),
    }
}

/// Whether a confined program's folder, with so many bytes more, holds more than it may.
fn is_overfull(grants: &Grants, mut bytes: u64) -> bool {
    for entry in walkdir::WalkDir::new(&grants.scratch).min_depth(1) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(file) => bytes = bytes.saturating_add(file.len().max(ENTRY_BYTES)),
            // It was removed meanwhile.
            Err(error)
                if error.io_error().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => {}
            // What is nested too deeply to be measured could be of any size.
            Err(_) => return true,
        }
        if bytes > grants.scratch_bytes {
            break;
        }
    }
    bytes > grants.scratch_bytes
}

impl Runner<'_> {
    /// Runs a command to its end. `output_file` is a file that it may write, with the limit of any other output.
    /// With `grants` it is confined.
    pub fn run(
        &self,
        mut command: Command,
        feed: Feed,
        limits: Limits,
        output_file: Option<&Path>,
        grants: Option<&Grants>,
    ) -> Result<Run> {
        // A program that opens `/dev/stdin` opens the file behind it, so that must be in its own folder.
        let folder = grants.map_or_else(std::env::temp_dir, |grants| grants.scratch.clone());
        let outputs = redirect(&mut command, feed, &folder).map_err(scratch_error())?;
        let name = command.get_program().to_string_lossy().into_owned();
        let mut clock = Clock {
            last_tick: Instant::now(),
            elapsed: Duration::ZERO,
        };
        let mut process = match Process::start(command, limits.cpu, grants) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(not_found(&name)),
            started => started.map_err(Error::io(format!("cannot run `{name}`")))?,
        };
        let mut keyboard = process.take_stdin();
        if let (Some(keyboard), Feed::Endless(text)) = (&mut keyboard, feed) {
            // The program may have ended without reading.
            let _ = keyboard.write_all(text.as_bytes());
        }
        let is_too_long = || {
            let files = outputs
                .iter()
                .map(File::metadata)
                .chain(output_file.map(Path::metadata));
            files.flatten().any(|file| file.len() > OUTPUT_BYTES)
        };
        let is_overfull =
            |nameless: u64| grants.is_some_and(|grants| is_overfull(grants, nameless));
        let mut run_failure =
            self.watch(&mut process, &mut clock, is_too_long, is_overfull, limits)?;
        drop(process);
        let elapsed = clock.tick();
        if run_failure != Some(RunFailure::Output) && is_overfull(0) {
            run_failure = Some(RunFailure::Scratch(limits.scratch));
        }
        let [stdout, stderr] = &outputs;
        let output = read_back(stdout, OUTPUT_BYTES).map_err(scratch_error())?;
        let errors = read_back(stderr, ERROR_BYTES).map_err(scratch_error())?;
        // On a full disk the program's output was lost, through no fault of its own.
        let mut last = stderr;
        last.seek(io::SeekFrom::End(0))
            .and_then(|_| last.write_all(&[0; SPARE_BYTES]))
            .map_err(scratch_error())?;
        Ok(Run {
            run_failure,
            stdout: output,
            stderr: decoded(&errors),
            elapsed,
        })
    }

    fn watch(
        &self,
        process: &mut Process,
        clock: &mut Clock,
        is_too_long: impl Fn() -> bool,
        is_overfull: impl Fn(u64) -> bool,
        limits: Limits,
    ) -> Result<Option<RunFailure>> {
        let mut rest = Rest::default();
        loop {
            let exit = process
                .poll()
                .map_err(Error::io("cannot wait for the program"))?;
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            if is_too_long() {
                return Ok(Some(RunFailure::Output));
            }
            if let Some(exit) = exit {
                return Ok(match exit.ending {
                    _ if exit.cpu > limits.cpu => Some(RunFailure::Cpu(limits.cpu)),
                    Termination::Killed(name) => Some(RunFailure::Killed(name)),
                    Termination::Status(0) => None,
                    Termination::Status(status) => Some(RunFailure::Status(status)),
                });
            }
            let now = clock.tick();
            if now >= INSPECT_FROM && now - rest.last_look >= INSPECT_EVERY {
                let usage = process.usage();
                rest.observe(&usage, now);
                let checks = [
                    (usage.processes > PROCESSES, RunFailure::Processes),
                    (
                        usage.memory > limits.memory,
                        RunFailure::Memory(limits.memory),
                    ),
                    (
                        is_overfull(usage.nameless_bytes),
                        RunFailure::Scratch(limits.scratch),
                    ),
                    (usage.cpu > limits.cpu, RunFailure::Cpu(limits.cpu)),
                    (
                        now > 3 * limits.cpu && rest.asleep > limits.cpu,
                        RunFailure::Wall(3 * limits.cpu),
                    ),
                ];
                if let Some((_, run_failure)) = checks.into_iter().find(|(passed, _)| *passed) {
                    return Ok(Some(run_failure));
                }
                if now > LEAST_STARVED.max(STARVED_AFTER * limits.cpu) {
                    return Err(starved());
                }
                // The time that looking takes must not count towards the next look.
                rest.last_look = clock.tick();
            }
            std::thread::sleep(
                (now / 16).clamp(Duration::from_micros(100), Duration::from_millis(2)),
            );
        }
    }
}

/// Connects a command to temporary files, and gives those of its standard output and standard error.
fn redirect(command: &mut Command, feed: Feed, folder: &Path) -> io::Result<[File; 2]> {
    let stdin = match feed {
        Feed::Whole(text) => {
            let mut file = tempfile::tempfile_in(folder)?;
            file.write_all(text.as_bytes())?;
            file.rewind()?;
            file.into()
        }
        Feed::Endless(_) => Stdio::piped(),
    };
    let stdout = tempfile::tempfile_in(folder)?;
    let stderr = tempfile::tempfile_in(folder)?;
    command
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    Ok([stdout, stderr])
}

pub fn read_back(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
