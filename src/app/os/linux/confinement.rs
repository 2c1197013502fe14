//! Starts a program that can touch only the files that it is granted, with no need of root.
//!
//! Each run gets a Landlock domain of its own. The filters of `calls` are the same for all, and the
//! kernel takes longer to compile them than a small program takes to run. So one thread takes them on
//! for good, starts every confined program, and so passes them on.

use super::{calls, descendants};
use crate::app::os::Grants;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags, path_beneath_rules,
};
use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::{
        LazyLock,
        mpsc::{self, Sender},
    },
    thread,
};

type Order = (Command, Sender<io::Result<Child>>);

/// The way to the thread that starts programs, or why there is none.
static STARTER: LazyLock<Result<Sender<Order>, String>> = LazyLock::new(|| {
    let (orders, waiting) = mpsc::channel::<Order>();
    let (tell, told) = mpsc::channel();
    thread::spawn(move || {
        let _ = tell.send(filter_this_thread());
        for (mut command, reply) in waiting {
            let _ = reply.send(command.spawn());
        }
    });
    let filtered = told.recv().expect("the thread tells before it waits");
    filtered.map_err(|error| format!("seccomp does not work here ({error})"))?;
    Ok(orders)
});

fn filter_this_thread() -> io::Result<()> {
    for filter in calls::filters()? {
        seccompiler::apply_filter(&filter).map_err(io::Error::other)?;
    }
    Ok(())
}

/// How much the kernel's Landlock can do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Landlock {
    /// From Linux 5.13.
    Old,
    /// From Linux 6.12, it guards truncating and signals too.
    New,
}

static KERNEL: LazyLock<Option<Landlock>> = LazyLock::new(|| {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let works = |rules: Result<Ruleset, RulesetError>| rules.and_then(Ruleset::create).is_ok();
    if works(strict().scope(Scope::Signal)) {
        Some(Landlock::New)
    } else {
        works(strict().handle_access(AccessFs::from_all(ABI::V1))).then_some(Landlock::Old)
    }
});

/// Whether this system can confine a program. If not, the error is a clause that says why.
pub fn can_confine() -> Result<(), String> {
    KERNEL.ok_or_else(why_no_landlock)?;
    STARTER.as_ref().map(drop).map_err(String::clone)
}

/// Asks the kernel for the version of its Landlock, and explains the error that it gives.
#[allow(unsafe_code)]
fn why_no_landlock() -> String {
    const ASK_FOR_VERSION: u32 = 1;
    let no_rules = std::ptr::null::<u8>();
    // SAFETY: with this flag the call reads no memory, and makes nothing.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            no_rules,
            0_usize,
            ASK_FOR_VERSION,
        )
    };
    let error = io::Error::last_os_error();
    let read = |path: &str| fs::read_to_string(path).unwrap_or_default();
    let release = read("/proc/sys/kernel/osrelease");
    let version: Vec<u32> = release
        .split(['.', '-'])
        .take(2)
        .flat_map(str::parse)
        .collect();
    let is_filtered = read("/proc/self/status").contains("Seccomp:\t2");
    match error.raw_os_error() {
        _ if version.len() == 2 && version < vec![5, 13] => {
            format!("Linux {} is older than 5.13, which brought Landlock", release.trim())
        }
        Some(libc::EOPNOTSUPP) => "the kernel's Landlock module is disabled (the boot option `lsm=` enables it)".into(),
        Some(libc::ENOSYS) if is_filtered => "Landlock's system calls are hidden by the seccomp filter that phloor runs under, as in a container, or else the kernel was built without them".into(),
        Some(libc::ENOSYS) => "the kernel was built without Landlock".into(),
        _ if is_filtered => "the seccomp filter that phloor runs under, as in a container, forbids Landlock".into(),
        _ => format!("Landlock fails here ({error})"),
    }
}

pub fn spawn_confined(mut command: Command, grants: &Grants) -> io::Result<Child> {
    let kernel = KERNEL.ok_or(io::ErrorKind::Unsupported)?;
    restrict(&mut command, grants, kernel)?;
    descendants::adopt(|| start_filtered(command))
}

fn start_filtered(command: Command) -> io::Result<Child> {
    let starter = STARTER
        .as_ref()
        .map_err(|why| io::Error::other(why.clone()))?;
    let (reply, replied) = mpsc::channel();
    starter
        .send((command, reply))
        .expect("the thread never ends");
    replied.recv().expect("the thread answers every order")
}

fn ruleset(grants: &Grants, kernel: Landlock) -> Result<RulesetCreated, RulesetError> {
    let (abi, rules) = match kernel {
        Landlock::Old => (ABI::V2, Ruleset::default()),
        Landlock::New => (ABI::V6, Ruleset::default().scope(Scope::from_all(ABI::V6))?),
    };
    let reading = AccessFs::from_read(abi);
    // No link, device or FIFO can be made, so phloor can safely read whatever a program leaves.
    let writing = make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let writing = (reading | writing) & AccessFs::from_all(abi);
    rules
        .handle_access(AccessFs::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(&grants.readable, reading))?
        .add_rules(path_beneath_rules(&grants.writable, writing))?
        .add_rules(path_beneath_rules([&grants.scratch], writing))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))
}

/// Makes the command confine itself once it is forked. If any step of that fails, it is not run.
#[allow(unsafe_code)]
fn restrict(command: &mut Command, grants: &Grants, kernel: Landlock) -> io::Result<()> {
    let mut rules = Some(ruleset(grants, kernel).map_err(io::Error::other)?);
    let mut filter = match kernel {
        Landlock::Old => Some(calls::filter_for_old_kernels()?),
        Landlock::New => None,
    };
    let in_child = move || {
        let status = rules.take().map(RulesetCreated::restrict_self);
        if !matches!(status, Some(Ok(status)) if status.ruleset != RulesetStatus::NotEnforced) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        if let Some(filter) = &mut filter {
            calls::set_own_pid(filter, std::process::id());
            seccompiler::apply_filter(filter).map_err(|_| io::ErrorKind::Unsupported)?;
        }
        // Whoever started phloor may have left it files or a terminal open.
        // SAFETY: the call takes no pointer, and closes nothing before the exec.
        match unsafe {
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            )
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    };
    // SAFETY: between fork and exec the closure makes plain system calls. It neither allocates nor
    // takes a lock.
    unsafe { command.pre_exec(in_child) };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::Stdio;

    /// The suite tries this kernel's own way. This is the way of the older ones, which any kernel can go.
    #[test]
    fn without_scopes_a_filter_stops_signals_and_truncating() {
        if let Err(why) = can_confine() {
            // Unlike `eprintln!`, this gets past the test harness.
            let notice = format!("\n*** SKIPPED: a test needs confinement, but {why} ***\n");
            return io::Write::write_all(&mut io::stderr(), notice.as_bytes()).unwrap();
        }
        const PROBE: &str = r#"
            #include <fcntl.h>
            #include <signal.h>
            #include <stdio.h>
            #include <unistd.h>
            int main(int count, char **words) {
              printf("%d %d ", kill(getppid(), 0), kill(getpid(), 0));
              printf("%d %d", truncate(words[1], 0), open(words[1], O_RDONLY | O_TRUNC));
            }"#;
        let dir = tempfile::tempdir().unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let kept = dir.path().join("kept.c");
        fs::write(&kept, PROBE).unwrap();
        let mut compile = Command::new("gcc");
        assert!(
            compile
                .arg(&kept)
                .current_dir(&dir)
                .status()
                .unwrap()
                .success()
        );
        let grants = Grants {
            readable: vec!["/".into()],
            writable: Vec::new(),
            scratch: scratch.path().into(),
            scratch_bytes: 0,
        };
        let mut command = Command::new(dir.path().join("a.out"));
        command.arg(&kept).stdout(Stdio::piped());
        restrict(&mut command, &grants, Landlock::Old).unwrap();
        let output = start_filtered(command).unwrap().wait_with_output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "-1 0 -1 -1");
        assert_eq!(fs::read_to_string(kept).unwrap(), PROBE);
    }
}
