//! Hides what differs between operating systems: starting, confining, measuring and ending a process,
//! signals, files and the shell. `unix` and `windows` each give the names below. On Unix, `linux` or
//! `macos` adds how the descendants of a process are found. Only `linux` can confine.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
#[cfg(not(target_os = "linux"))]
mod unconfined;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
use linux as family;
#[cfg(all(unix, not(target_os = "linux")))]
use macos as family;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

#[cfg(target_os = "linux")]
pub use linux::{Keeper, can_confine};
pub use system::{
    LINK_FLAGS, PYTHON, Process, draft_builder, interrupting_signals, is_device, make_executable,
    private_builder, quote, stack_bytes, stdout_file,
};
#[cfg(not(target_os = "linux"))]
pub use unconfined::{Keeper, can_confine};

use std::{path::PathBuf, time::Duration};

/// The stack that a judged program gets.
pub const STACK_BYTES: u64 = 256 << 20;

/// The files that a confined program may use. A folder stands for all that is below it.
#[cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "only Linux confines")
)]
pub struct Grants {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// Its own folder, which is writable too, and how much that may hold.
    pub scratch: PathBuf,
    pub scratch_bytes: u64,
}

/// How a process ended.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub ending: Termination,
    /// Its own CPU time, and that of the children that it waited for.
    pub cpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Termination {
    Status(i32),
    /// By a signal or an exception of this name.
    Killed(&'static str),
}

/// What a process and its descendants use so far. What the system does not tell is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub processes: usize,
    pub cpu: Duration,
    pub memory: u64,
    /// The size of the files that they hold open, and that no folder shows.
    pub nameless_bytes: u64,
    /// Whether any thread of them is running, or waiting only for a processor.
    pub is_runnable: bool,
}

/// Quotes a word for a POSIX shell. No argument holds a NUL, which is all that cannot be quoted.
pub fn posix_quote(word: &str) -> String {
    // shlex also quotes commas, which every list of models has and no shell minds.
    let is_plain = |piece: &str| shlex::try_quote(piece).is_ok_and(|quoted| quoted == piece);
    if word.split([',', '=']).all(is_plain) {
        word.into()
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}
