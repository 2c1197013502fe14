//! One run of a command under limits.
//!
//! Its input and output are files, not pipes, so nothing that it does or fails to do can block us.

use super::family::Family;
use crate::error::{Error, Result};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};
use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

const MIB: u64 = 1 << 20;
/// For standard output and standard error, each.
const OUTPUT_BYTES: u64 = 16 * MIB;
const PROCESSES: usize = 64;
const INSPECT_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The wall-clock limit is three times this.
    pub cpu: Duration,
    pub memory: u64,
}

impl Limits {
    pub const COMPILER: Limits = Limits { cpu: Duration::from_secs(60), memory: 4096 * MIB };

    pub fn solution(cpu: Duration) -> Limits {
        Limits { cpu, memory: 1024 * MIB }
    }
}

/// How a run went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    Status(i32),
    Signal(i32),
    Cpu(Duration),
    Wall(Duration),
    Memory(u64),
    Processes,
    Output,
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Mishap::Status(status) => write!(f, "exited with status {status}"),
            Mishap::Signal(signal) => {
                write!(f, "was killed by {}", signal_hook::low_level::signal_name(signal).unwrap_or("a signal"))
            }
            Mishap::Cpu(limit) => write!(f, "used more than {} s of CPU time", limit.as_secs_f64()),
            Mishap::Wall(limit) => write!(f, "had not ended after {} s on the clock", limit.as_secs_f64()),
            Mishap::Memory(limit) => write!(f, "used more than {} MiB of memory", limit / MIB),
            Mishap::Processes => write!(f, "had more than {PROCESSES} processes"),
            Mishap::Output => write!(f, "wrote more than {} MiB", OUTPUT_BYTES / MIB),
        }
    }
}

pub struct Run {
    pub mishap: Option<Mishap>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs one command at a time. It takes every child of this process for its own.
pub struct Runner<'a> {
    family: Family,
    interrupt: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    /// Raising `interrupt` ends the current run with [`Error::Interrupted`].
    pub fn new(interrupt: &'a AtomicBool) -> Result<Runner<'a>> {
        Ok(Runner { family: Family::found().map_err(Error::io("cannot watch child processes"))?, interrupt })
    }

    pub fn run(&self, mut command: Command, input: &str, limits: Limits) -> Result<Run> {
        let scratch = || Error::io("cannot use the temporary folder");
        let outputs = redirect(&mut command, input).map_err(scratch())?;
        confine(&mut command, limits);
        let name = command.get_program().to_string_lossy().into_owned();
        let mut child = command.spawn().map_err(|source| {
            let hint =
                if source.kind() == io::ErrorKind::NotFound { " (is it installed and on the PATH?)" } else { "" };
            Error::Io { context: format!("cannot run `{name}`{hint}"), source }
        })?;
        let mishap = self.watch(&mut child, &outputs, limits);
        // Either may find that everything has ended already.
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        let _ = child.kill().and_then(|()| child.wait());
        self.family.end();
        let [stdout, stderr] = outputs.map(read_back);
        Ok(Run { mishap: mishap?, stdout: stdout.map_err(scratch())?, stderr: stderr.map_err(scratch())? })
    }

    fn watch(&self, child: &mut Child, outputs: &[File; 2], limits: Limits) -> Result<Option<Mishap>> {
        let (started, mut inspected) = (Instant::now(), Instant::now());
        loop {
            let status = child.try_wait().map_err(Error::io("cannot wait for the program"))?;
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            if outputs.iter().any(|file| file.metadata().is_ok_and(|file| file.len() > OUTPUT_BYTES)) {
                return Ok(Some(Mishap::Output));
            }
            if let Some(status) = status {
                return Ok(match status.signal() {
                    Some(signal) if signal == Signal::XCPU.as_raw() => Some(Mishap::Cpu(limits.cpu)),
                    Some(signal) => Some(Mishap::Signal(signal)),
                    None => status.code().filter(|&code| code != 0).map(Mishap::Status),
                });
            }
            if inspected.elapsed() >= INSPECT_EVERY {
                let usage = self.family.usage();
                let checks = [
                    (usage.processes > PROCESSES, Mishap::Processes),
                    (usage.memory > limits.memory, Mishap::Memory(limits.memory)),
                    (usage.cpu > limits.cpu, Mishap::Cpu(limits.cpu)),
                    (started.elapsed() > 3 * limits.cpu, Mishap::Wall(3 * limits.cpu)),
                ];
                if let Some((_, mishap)) = checks.into_iter().find(|(passed, _)| *passed) {
                    return Ok(Some(mishap));
                }
                inspected = Instant::now();
            }
            std::thread::sleep((started.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(4)));
        }
    }
}

/// Gives the files of standard output and standard error.
fn redirect(command: &mut Command, input: &str) -> io::Result<[File; 2]> {
    let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    Ok([stdout, stderr])
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Gives the program a process group of its own, a judge's stack, and the kernel's limits as a
/// backstop for the ones that are watched.
#[allow(unsafe_code)]
fn confine(command: &mut Command, limits: Limits) {
    let wanted = [
        (Resource::Cpu, limits.cpu.as_secs() + 2),
        (Resource::Core, 0),
        (Resource::Fsize, 1024 * MIB),
        (Resource::Stack, 256 * MIB),
    ];
    let in_child = move || {
        for (resource, limit) in wanted {
            let maximum = getrlimit(resource).maximum;
            // A limit that this system will not take is no reason not to run.
            let _ =
                setrlimit(resource, Rlimit { current: Some(maximum.map_or(limit, |most| most.min(limit))), maximum });
        }
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        Ok(())
    };
    // SAFETY: between fork and exec the closure makes plain system calls. It neither allocates nor
    // takes a lock.
    unsafe { command.process_group(0).pre_exec(in_child) };
}
