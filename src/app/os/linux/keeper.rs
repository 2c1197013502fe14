//! A second process that clears up after this one, however it ends, even by `kill -9`.
//!
//! The keeper waits for a pipe from us to close. Then it kills all that we started, and removes our
//! folder. It knows our descendants, whatever their parent or session by then, by a mark that they
//! inherit: an odd limit on file locks, which Linux records and has not enforced since version 2.4.

use rustix::process::{Pid, Resource, Rlimit, Signal, getppid, getrlimit, kill_process, setrlimit};
use std::{
    collections::HashSet,
    env, fs, io,
    os::unix::process::CommandExt,
    path::Path,
    process::{self, Child, Command, Stdio},
    sync::Mutex,
};

/// The keeper is this program under another name, which `pkill phloor` does not match.
const NAME: &str = "judge-keeper";

/// No two keepers that run at once have the same.
fn mark(keeper: u32) -> u64 {
    (1 << 30) + u64::from(keeper)
}

pub struct Keeper(Mutex<Option<Child>>);

impl Keeper {
    /// It must be started before any program. Without `/proc` there is none.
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

    /// Has it clear up now, and waits for that.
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
        let mut dealt_with: HashSet<Pid> = getppid().into_iter().collect();
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        // A process that has been sent the signal can start no other, so the rounds come to an end.
        loop {
            let found: Vec<Pid> = super::descendants::pids()
                .filter(|pid| !dealt_with.contains(pid) && is_marked(*pid))
                .inspect(|pid| _ = kill_process(*pid, Signal::KILL))
                .collect();
            if found.is_empty() {
                break;
            }
            dealt_with.extend(found);
        }
        let _ = words.next().map(fs::remove_dir_all);
        process::exit(0);
    }
}

fn is_marked(pid: Pid) -> bool {
    let limits =
        fs::read_to_string(format!("/proc/{}/limits", pid.as_raw_pid())).unwrap_or_default();
    let limit = limits.lines().find_map(|line| {
        line.strip_prefix("Max file locks")?
            .split_whitespace()
            .next()
    });
    limit == Some(&mark(process::id()).to_string())
}
