//! Finds, measures and ends every descendant of a program, even one that starts a session of its own.
//!
//! Each program adopts its own orphans, so `/proc` shows them below it while it runs. When it ends,
//! this process adopts them. So a child of ours that we did not start is a leftover, and is killed.

use crate::app::os::Usage;
use rustix::{
    param::{clock_ticks_per_second, page_size},
    process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper,
        set_parent_process_death_signal, waitpid,
    },
};
use std::{
    collections::HashMap,
    fs, io,
    os::unix::fs::MetadataExt,
    path::Path,
    process::{Child, Command},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// Reading `/proc` costs more than a short run, so while other programs run it is done this rarely.
const SWEEP_EVERY: Duration = Duration::from_millis(250);

struct Children {
    /// Those inherited from whoever started this process. They are none of our business.
    strangers: Vec<Pid>,
    running: Vec<Pid>,
    swept: Instant,
}

fn children() -> MutexGuard<'static, Children> {
    static CHILDREN: LazyLock<Mutex<Children>> = LazyLock::new(|| {
        Mutex::new(Children {
            strangers: own_children(),
            running: Vec::new(),
            swept: Instant::now(),
        })
    });
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

struct ProcessStat {
    pid: Pid,
    parent: i32,
    /// Its own, and those of the children that it has waited for.
    cpu_ticks: u64,
    resident_pages: u64,
}

fn entry(pid: Pid) -> Option<ProcessStat> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The second field is a name in brackets that may hold anything. proc(5) numbers from 1.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(ProcessStat {
        pid,
        parent: field(4)? as i32,
        cpu_ticks: (14..=17).map(field).sum::<Option<u64>>()?,
        resident_pages: field(24)?,
    })
}

/// The number of every process on the machine.
pub fn pids() -> impl Iterator<Item = Pid> {
    let files = fs::read_dir("/proc").into_iter().flatten().flatten();
    files.filter_map(|file| Pid::from_raw(file.file_name().to_str()?.parse().ok()?))
}

fn entries() -> impl Iterator<Item = ProcessStat> {
    pids().filter_map(entry)
}

/// Most kernels list each thread's children, which spares reading about every process after each run.
fn own_children() -> Vec<Pid> {
    if !Path::new("/proc/thread-self/children").exists() {
        let own = entries().filter(|entry| entry.parent == getpid().as_raw_pid());
        return own.map(|entry| entry.pid).collect();
    }
    let threads = fs::read_dir("/proc/self/task")
        .into_iter()
        .flatten()
        .flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let all = String::from_iter(lists);
    all.split_whitespace()
        .filter_map(|word| Pid::from_raw(word.parse().ok()?))
        .collect()
}

pub fn spawn(mut command: Command) -> io::Result<Child> {
    adopt(|| command.spawn())
}

/// Starts a program, and from then on watches what it starts.
pub fn adopt(start: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    // Holding the list keeps a sweep from taking the new child for a leftover.
    let mut children = children();
    set_child_subreaper(Some(getpid()))?;
    let child = start()?;
    children.running.push(Pid::from_child(&child));
    Ok(child)
}

/// Makes a program adopt its own orphans, and die with phloor. This runs between fork and exec.
pub fn prepare_child() -> io::Result<()> {
    set_child_subreaper(Some(getpid()))?;
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// Whether the `stat` file of a process or a thread shows this state, which follows its name.
fn has_state(stat: &[u8], state: u8) -> bool {
    let after_name = stat.rsplit(|&byte| byte == b')').next();
    after_name.is_some_and(|rest| rest.starts_with(&[b' ', state]))
}

/// Whether a signal, such as that of Ctrl-Z, has suspended a process.
pub fn is_suspended(pid: Pid) -> bool {
    fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).is_ok_and(|stat| has_state(&stat, b'T'))
}

/// Whether any thread of a process is running, or is waiting only for a processor.
fn is_runnable(pid: Pid) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()))
        .into_iter()
        .flatten()
        .flatten();
    let mut stats = threads.filter_map(|thread| fs::read(thread.path().join("stat")).ok());
    stats.any(|stat| has_state(&stat, b'R'))
}

/// The size of the files that these processes hold open though they are deleted.
fn nameless_bytes(members: &[ProcessStat]) -> u64 {
    let mut sizes = HashMap::new();
    for member in members {
        let open = fs::read_dir(format!("/proc/{}/fd", member.pid.as_raw_pid()));
        for link in open.into_iter().flatten().flatten() {
            match fs::metadata(link.path()) {
                Ok(file) if file.nlink() == 0 => sizes.insert(file.ino(), file.len()),
                _ => None,
            };
        }
    }
    sizes.into_values().fold(0, u64::saturating_add)
}

pub fn usage(program: Pid) -> Usage {
    let (mut members, mut others): (Vec<ProcessStat>, Vec<ProcessStat>) =
        entries().partition(|entry| entry.pid == program);
    let mut next = 0;
    while let Some(parent) = members.get(next).map(|member| member.pid.as_raw_pid()) {
        members.extend(others.extract_if(.., |other| other.parent == parent));
        next += 1;
    }
    let ticks: u64 = members.iter().map(|member| member.cpu_ticks).sum();
    let pages: u64 = members.iter().map(|member| member.resident_pages).sum();
    let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
    Usage {
        processes: members.len(),
        cpu,
        is_runnable: members.iter().any(|member| is_runnable(member.pid)),
        nameless_bytes: nameless_bytes(&members),
        memory: pages * page_size() as u64,
    }
}

/// Kills what a reaped program has left running. While others run that is put off, but the last one to end always does it.
pub fn end(program: Pid) {
    let mut children = children();
    children.running.retain(|pid| *pid != program);
    if !children.running.is_empty() && children.swept.elapsed() < SWEEP_EVERY {
        return;
    }
    // Once a leftover is reaped, its own children are ours, and the next round finds them.
    loop {
        let mut leftovers = own_children();
        leftovers
            .retain(|pid| !children.running.contains(pid) && !children.strangers.contains(pid));
        leftovers.retain(|pid| kill_process(*pid, Signal::KILL).is_ok());
        if leftovers.is_empty() {
            break;
        }
        for pid in leftovers {
            let _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }
    children.swept = Instant::now();
}
