//! The keeper: a second process that looks after the judged programs when phloor itself cannot.
//!
//! While phloor is suspended, as by Ctrl-Z, nothing enforces the programs' limits, so the keeper
//! suspends them too. When phloor ends, even by `kill -9`, a pipe to the keeper closes. The keeper then
//! kills all that phloor started, and removes its temporary folder.
//!
//! It knows phloor's descendants, whatever their parent or session by then, by a mark that they
//! inherit: an odd limit on file locks, which Linux records and has not enforced since version 2.4.

use super::descendants::{is_suspended, pids};
use rustix::process::{Pid, Resource, Rlimit, Signal, getppid, getrlimit, kill_process, setrlimit};
use std::{
    collections::HashSet,
    env, fs, io,
    os::unix::process::CommandExt,
    path::Path,
    process::{self, Child, Command, Stdio},
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

/// How often the keeper looks whether phloor is suspended.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// The keeper is this program under another name, which `pkill phloor` does not match.
const NAME: &str = "judge-keeper";

/// The limit on file locks that marks a keeper's programs. No two keepers that run at once have the same.
fn mark(keeper: u32) -> u64 {
    (1 << 30) + u64::from(keeper)
}

pub struct Keeper(Mutex<Option<Child>>);

impl Keeper {
    /// Starts the keeper, which must come before any program. Without `/proc` there is none.
    pub fn start(folder: &Path) -> Keeper {
        let keeper = Command::new("/proc/self/exe")
            .arg0(NAME)
            .arg(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok();
        if let Some(keeper) = &keeper {
            let marked = Rlimit {
                current: Some(mark(keeper.id())),
                ..getrlimit(Resource::Locks)
            };
            // Unmarked, a program still ends with us, though what it has started may not.
            let _ = setrlimit(Resource::Locks, marked);
        }
        Keeper(Mutex::new(keeper))
    }

    /// Has the keeper clear up now, and waits for that.
    pub fn clear_up(&self) {
        if let Some(keeper) = &mut *self.0.lock().expect("no panic holds the lock") {
            // This closes the pipe first.
            let _ = keeper.wait();
        }
    }

    /// Does the keeper's work and exits, if this process was started as one.
    pub fn serve_if_asked() {
        let mut words = env::args_os();
        if words.next().is_none_or(|name| name != NAME) {
            return;
        }
        let phloor = getppid();
        let (pipe_is_open, closed) = mpsc::channel::<()>();
        thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            drop(pipe_is_open);
        });
        let mut looks_while_suspended = 0_u64;
        while closed.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            if phloor.is_some_and(is_suspended) {
                // A timer can wake a suspended program, so the signal is repeated now and then.
                if looks_while_suspended.is_multiple_of(8) {
                    signal_programs(Signal::STOP, phloor);
                }
                looks_while_suspended += 1;
            } else if std::mem::take(&mut looks_while_suspended) > 0 {
                signal_programs(Signal::CONT, phloor);
            }
        }
        signal_programs(Signal::KILL, phloor);
        let _ = words.next().map(fs::remove_dir_all);
        process::exit(0);
    }
}

/// Sends a signal to every marked process but phloor itself.
fn signal_programs(signal: Signal, phloor: Option<Pid>) {
    let mut dealt_with: HashSet<Pid> = phloor.into_iter().collect();
    // A process that has been killed or suspended can start no other, so more rounds find those that
    // were started meanwhile, and come to an end.
    loop {
        let found: Vec<Pid> = pids()
            .filter(|pid| !dealt_with.contains(pid) && is_marked(*pid))
            .inspect(|pid| _ = kill_process(*pid, signal))
            .collect();
        if found.is_empty() || signal == Signal::CONT {
            break;
        }
        dealt_with.extend(found);
    }
}

fn is_marked(pid: Pid) -> bool {
    let limits = fs::read_to_string(format!("/proc/{pid}/limits")).unwrap_or_default();
    let limit = limits.lines().find_map(|line| {
        line.strip_prefix("Max file locks")?
            .split_whitespace()
            .next()
    });
    limit == Some(&mark(process::id()).to_string())
}
