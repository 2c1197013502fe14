//! Runs one command, and watches that it keeps within its limits.
//!
//! Its input and output are files, not pipes, so nothing that it does or fails to do can block us.

use crate::app::decode::decoded;
use crate::app::os::{Grants, Process, Termination, Usage};
use crate::error::{Error, Result};
use itertools::Itertools;
use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

pub const MIB: u64 = 1 << 20;
/// The most that a program may write to standard output, and again to standard error.
const OUTPUT_BYTES: u64 = 16 * MIB;
const PROCESSES: usize = 64;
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
/// The pause before asking again whether a run has ended. It grows with the run.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(2);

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

/// How a run went wrong. Its text is the rest of a sentence that starts with the program's name.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RunFailure {
    #[error("exited with status {0}")]
    Status(i32),
    #[error("was killed by {0}")]
    Killed(&'static str),
    #[error("used more than {} s of CPU time", .0.as_secs_f64())]
    Cpu(Duration),
    #[error("had not ended after {} s on the clock", .0.as_secs_f64())]
    Wall(Duration),
    #[error("used more than {} MiB of memory", .0 / MIB)]
    Memory(u64),
    #[error("had more than {PROCESSES} processes")]
    Processes,
    #[error("put more than {} MiB in its folder", .0 / MIB)]
    Scratch(u64),
    #[error("wrote more than {} MiB", OUTPUT_BYTES / MIB)]
    Output,
}

impl RunFailure {
    pub fn is_timeout(self) -> bool {
        matches!(self, RunFailure::Cpu(_) | RunFailure::Wall(_))
    }
}

/// The standard input of a run.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    Whole(&'a str),
    /// A short text that is never followed by an end, as at a keyboard.
    Endless(&'a str),
}

/// How a run ended, and what it wrote.
pub struct Run {
    pub run_failure: Option<RunFailure>,
    /// Its output file if it wrote one, and otherwise its standard output.
    pub output: Vec<u8>,
    pub used_file: bool,
    /// The start of standard error.
    pub stderr: String,
    pub elapsed: Duration,
}

impl Run {
    /// The error for a run that has failed through the fault of a tool, and not of a source.
    pub(super) fn broken_tool(&self, tool: &OsStr, advice: &str) -> Error {
        let said = self.stderr.clone() + &decoded(&self.output);
        let lines = said.lines().map(|line| line.trim_matches([' ', '#']));
        let mut reason = lines.filter(|line| !line.is_empty()).take(2).join("; ");
        if reason.is_empty() {
            reason = "it gave no reason".into();
        }
        let tool = tool.display();
        let context = format!("`{tool}` fails here even for a program that does nothing");
        Error::io(context)(io::Error::other(reason + advice))
    }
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

/// The times of a run, on a clock that stands still while phloor is suspended.
#[derive(Default)]
struct Clock {
    now: Duration,
    /// When the run was last seen busy, and how much CPU time it had used by then.
    last_busy: Duration,
    cpu: Duration,
    last_look: Duration,
    /// How long it has slept or waited, as far as looking at it now and then shows.
    asleep: Duration,
}

impl Clock {
    /// Adds the time since the last tick.
    fn tick(&mut self, last_tick: &mut Instant) {
        let step = last_tick.elapsed();
        *last_tick += step;
        if step < SUSPENDED_FROM {
            self.now += step;
        }
    }

    fn observe(&mut self, usage: &Usage) {
        if usage.is_runnable || usage.cpu > self.cpu {
            self.cpu = usage.cpu;
            self.last_busy = self.now;
        } else if self.now - self.last_busy > IDLE {
            self.asleep += self.now - self.last_look;
        }
    }
}

pub fn scratch_error() -> impl FnOnce(io::Error) -> Error {
    Error::io("cannot use the temporary folder")
}

pub(super) fn not_found(tool: &str) -> Error {
    let context = format!("cannot run `{tool}` (is it installed and on the PATH?)");
    Error::io(context)(io::ErrorKind::NotFound.into())
}

/// What one run of a command is given, and what it may use.
pub struct Job<'a> {
    pub feed: Feed<'a>,
    pub limits: Limits,
    /// A file that it may write in place of standard output, with the same limit.
    pub output_file: Option<PathBuf>,
    /// With these it is confined.
    pub grants: Option<Grants>,
    /// A flag that, once it is raised, ends the run with [`Error::Interrupted`].
    pub interrupt: &'a AtomicBool,
}

impl Job<'_> {
    /// Runs a command to its end.
    pub fn run(&self, mut command: Command) -> Result<Run> {
        let outputs = self.redirect(&mut command).map_err(scratch_error())?;
        let name = command.get_program().to_string_lossy().into_owned();
        let started = Instant::now();
        let mut process = match Process::start(command, self.limits.cpu, self.grants.as_ref()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(not_found(&name)),
            process => process.map_err(Error::io(format!("cannot run `{name}`")))?,
        };
        let mut keyboard = process.take_stdin();
        if let (Some(keyboard), Feed::Endless(text)) = (&mut keyboard, self.feed) {
            // The program may have ended without reading.
            let _ = keyboard.write_all(text.as_bytes());
        }
        let mut run_failure = self.watch(process, &outputs)?;
        let elapsed = started.elapsed();
        if run_failure != Some(RunFailure::Output) && self.is_overfull(0) {
            run_failure = Some(RunFailure::Scratch(self.limits.scratch));
        }
        let [stdout, mut stderr] = outputs;
        let path = self.output_file.as_ref().filter(|path| path.is_file());
        let written = path.and_then(|path| File::open(path).ok());
        let run = Run {
            run_failure,
            output: read_back(written.as_ref().unwrap_or(&stdout), OUTPUT_BYTES)?,
            used_file: written.is_some(),
            stderr: decoded(&read_back(&stderr, ERROR_BYTES)?),
            elapsed,
        };
        // On a full disk the program's output was lost, through no fault of its own.
        stderr
            .seek(io::SeekFrom::End(0))
            .and_then(|_| stderr.write_all(&[0; SPARE_BYTES]))
            .map_err(scratch_error())?;
        Ok(run)
    }

    /// Connects a command to temporary files, and gives those of its standard output and standard error.
    fn redirect(&self, command: &mut Command) -> io::Result<[File; 2]> {
        // A program that opens `/dev/stdin` opens the file behind it, so that must be in its own folder.
        let new_file = || match &self.grants {
            Some(grants) => tempfile::tempfile_in(&grants.scratch),
            None => tempfile::tempfile(),
        };
        if let Feed::Whole(text) = self.feed {
            let mut stdin = new_file()?;
            stdin.write_all(text.as_bytes())?;
            stdin.rewind()?;
            command.stdin(stdin);
        } else {
            command.stdin(Stdio::piped());
        }
        let (stdout, stderr) = (new_file()?, new_file()?);
        command.stdout(stdout.try_clone()?);
        command.stderr(stderr.try_clone()?);
        Ok([stdout, stderr])
    }

    /// Waits until the program ends or passes a limit, and then ends all that it has started.
    fn watch(&self, mut process: Process, outputs: &[File]) -> Result<Option<RunFailure>> {
        let Limits { cpu, memory, .. } = self.limits;
        let mut clock = Clock::default();
        let mut last_tick = Instant::now();
        loop {
            let exit = process
                .poll()
                .map_err(Error::io("cannot wait for the program"))?;
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            let named = self.output_file.as_ref().map(|path| path.metadata());
            let files = outputs.iter().map(File::metadata).chain(named);
            if files.flatten().any(|file| file.len() > OUTPUT_BYTES) {
                return Ok(Some(RunFailure::Output));
            }
            if let Some(exit) = exit {
                return Ok(match exit.ending {
                    _ if exit.cpu > cpu => Some(RunFailure::Cpu(cpu)),
                    Termination::Killed(name) => Some(RunFailure::Killed(name)),
                    Termination::Status(0) => None,
                    Termination::Status(status) => Some(RunFailure::Status(status)),
                });
            }
            clock.tick(&mut last_tick);
            if clock.now >= INSPECT_FROM && clock.now - clock.last_look >= INSPECT_EVERY {
                let usage = process.usage();
                clock.observe(&usage);
                if usage.processes > PROCESSES {
                    return Ok(Some(RunFailure::Processes));
                } else if usage.memory > memory {
                    return Ok(Some(RunFailure::Memory(memory)));
                } else if self.is_overfull(usage.nameless_bytes) {
                    return Ok(Some(RunFailure::Scratch(self.limits.scratch)));
                } else if usage.cpu > cpu {
                    return Ok(Some(RunFailure::Cpu(cpu)));
                } else if clock.now > 3 * cpu && clock.asleep > cpu {
                    return Ok(Some(RunFailure::Wall(3 * cpu)));
                } else if clock.now > LEAST_STARVED.max(STARVED_AFTER * cpu) {
                    return Err(starved());
                }
                // The time that looking takes must not count towards the next look.
                clock.tick(&mut last_tick);
                clock.last_look = clock.now;
            }
            std::thread::sleep((clock.now / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }

    /// Whether a confined program's folder, with so many bytes more, holds more than it may.
    fn is_overfull(&self, mut bytes: u64) -> bool {
        let Some(grants) = &self.grants else {
            return false;
        };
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
}

fn read_back(mut file: &File, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.take(most).read_to_end(&mut bytes))
        .map_err(scratch_error())?;
    Ok(bytes)
}
