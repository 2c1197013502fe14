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
    fs::{self, File},
    io::{self, Read},
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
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

/// What the `stat` file of a process or a thread says.
struct Stat {
    pid: Pid,
    /// `R` if it is running or waits only for a processor, and `T` if a signal has suspended it.
    state: char,
    parent: i32,
    /// Its own, and those of the children that it has waited for.
    cpu_ticks: u64,
    resident_pages: u64,
}

/// The paths in a folder of `/proc`. A process that has ended has none.
fn listed(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The number of the process or the thread that a folder of `/proc` is about.
fn pid_of(folder: &Path) -> Option<Pid> {
    Pid::from_raw(folder.file_name()?.to_str()?.parse().ok()?)
}

fn stat(folder: PathBuf) -> Option<Stat> {
    let pid = pid_of(&folder)?;
    // This is done for every process many times a second, and one call reads all that is needed.
    let mut text = [0; 1024];
    let length = File::open(folder.join("stat")).ok()?.read(&mut text).ok()?;
    // The second field is a name in brackets that may hold anything. proc(5) numbers from 1.
    let after_name = text[..length].rsplit(|&byte| byte == b')').next()?;
    let fields = Vec::from_iter(str::from_utf8(after_name).ok()?.split_whitespace());
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Stat {
        pid,
        state: fields.first()?.parse().ok()?,
        parent: field(4)? as i32,
        cpu_ticks: (14..=17).map(field).sum::<Option<u64>>()?,
        resident_pages: field(24)?,
    })
}

/// The number of every process on the machine.
pub fn pids() -> impl Iterator<Item = Pid> {
    listed("/proc").filter_map(|folder| pid_of(&folder))
}

/// Most kernels list each thread's children, which spares reading about every process after each run.
fn own_children() -> Vec<Pid> {
    if !Path::new("/proc/thread-self/children").exists() {
        let all = listed("/proc").filter_map(stat);
        let own = all.filter(|process| process.parent == getpid().as_raw_pid());
        return own.map(|process| process.pid).collect();
    }
    let lists = listed("/proc/self/task").flat_map(|it| fs::read_to_string(it.join("children")));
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

/// Whether a signal, such as that of Ctrl-Z, has suspended a process.
pub fn is_suspended(pid: Pid) -> bool {
    stat(format!("/proc/{pid}").into()).is_some_and(|process| process.state == 'T')
}

/// The size of the files that these processes hold open though they are deleted.
fn nameless_bytes(members: &[Stat]) -> u64 {
    let open = |member: &Stat| listed(format!("/proc/{}/fd", member.pid));
    let files = members.iter().flat_map(open).flat_map(fs::metadata);
    let nameless = files.filter(|file| file.nlink() == 0);
    let sizes: HashMap<u64, u64> = nameless.map(|file| (file.ino(), file.len())).collect();
    sizes.into_values().fold(0, u64::saturating_add)
}

pub fn usage(program: Pid) -> Usage {
    let all = listed("/proc").filter_map(stat);
    let (mut members, mut others): (Vec<Stat>, Vec<Stat>) = all.partition(|it| it.pid == program);
    let mut next = 0;
    while let Some(parent) = members.get(next).map(|member| member.pid.as_raw_pid()) {
        members.extend(others.extract_if(.., |other| other.parent == parent));
        next += 1;
    }
    let ticks: u64 = members.iter().map(|member| member.cpu_ticks).sum();
    let pages: u64 = members.iter().map(|member| member.resident_pages).sum();
    let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
    let threads_of = |member: &Stat| listed(format!("/proc/{}/task", member.pid));
    let mut threads = members.iter().flat_map(threads_of).filter_map(stat);
    Usage {
        processes: members.len(),
        cpu,
        is_runnable: threads.any(|thread| thread.state == 'R'),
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
