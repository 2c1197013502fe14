//! Runs programs on Unix. A process group, the kernel's CPU limit and `wait4` hold and measure one without `/proc`.

use super::{Exit, Grants, STACK_BYTES, Termination, Usage, family};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::low_level::signal_name;
use std::{
    fs::{File, Permissions},
    io,
    os::{
        fd::AsFd,
        unix::{
            fs::PermissionsExt,
            process::{CommandExt, ExitStatusExt},
        },
    },
    path::Path,
    process::{Child, ChildStdin, Command, ExitStatus},
    sync::Arc,
    time::Duration,
};

pub use super::posix_quote as quote;

pub const PYTHON: &str = "python3";
/// What gcc needs to give a program its stack. Here that is a limit of the process.
pub const LINK_FLAGS: &[&str] = &[];

/// No file that an unconfined program writes may be larger.
const FILE_BYTES: u64 = 1 << 30;

pub fn stdout_file() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

/// Whether the path names something that is open already, though it may look like a plain file.
pub fn is_device(path: &Path) -> bool {
    path.starts_with("/dev/fd")
}

/// Makes temporary files with the mode of any new file.
pub fn draft_builder<'a, 'b>() -> tempfile::Builder<'a, 'b> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o666));
    builder
}

/// Makes temporary folders that no other user can enter.
pub fn private_builder<'a, 'b>() -> tempfile::Builder<'a, 'b> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o700));
    builder
}

/// Lets a file be run, since a confined linker may not change a mode itself. Gives whether it now can
/// be, which it cannot on a file system that is mounted `noexec`.
pub fn make_executable(path: &Path) -> io::Result<bool> {
    std::fs::set_permissions(path, Permissions::from_mode(0o700))?;
    Ok(rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok())
}

/// The stack that a program really gets. A hard limit, as from `ulimit -s`, may keep it below [`STACK_BYTES`].
pub fn stack_bytes() -> u64 {
    let hard_limit = getrlimit(Resource::Stack).maximum;
    hard_limit.map_or(STACK_BYTES, |most| most.min(STACK_BYTES))
}

/// The signals that ask for the work to stop. This also makes passing `ulimit -f` a plain write error.
pub fn interrupting_signals() -> io::Result<Vec<i32>> {
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    // `nohup` asks for hang-ups to be ignored, and a handler would undo that.
    Ok([SIGINT, SIGTERM]
        .into_iter()
        .chain((!is_ignored(SIGHUP)).then_some(SIGHUP))
        .collect())
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Process {
    child: Child,
    is_reaped: bool,
}

impl Process {
    /// Starts a program. The kernel ends it a little after `cpu`, in case nobody else does.
    pub fn start(
        mut command: Command,
        cpu: Duration,
        grants: Option<&Grants>,
    ) -> io::Result<Process> {
        // One byte more shows that the limit was passed.
        let file_bytes = grants.map_or(FILE_BYTES, |grants| grants.scratch_bytes + 1);
        set_limits(&mut command, cpu, file_bytes);
        let child = match grants {
            Some(grants) => family::spawn_confined(command, grants)?,
            None => family::spawn(command)?,
        };
        Ok(Process {
            child,
            is_reaped: false,
        })
    }

    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.child.stdin.take()
    }

    /// Gives how the program ended, or `None` while it runs. It must not be asked again once it has ended.
    #[allow(unsafe_code)]
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        let (pid, mut status) = (self.pid().as_raw_pid(), 0);
        // SAFETY: all zeros are a valid `rusage`.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: the call writes only to `status` and `usage`.
        match unsafe { libc::wait4(pid, &mut status, libc::WNOHANG, &mut usage) } {
            0 => return Ok(None),
            ..0 => return Err(io::Error::last_os_error()),
            _ => self.is_reaped = true,
        }
        let status = ExitStatus::from_raw(status);
        let ending = match status.signal() {
            Some(signal) => Termination::Killed(signal_name(signal).unwrap_or("a signal")),
            None => Termination::Status(status.code().unwrap_or_default()),
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        Ok(Some(Exit {
            ending,
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
        }))
    }

    pub fn usage(&self) -> Usage {
        family::usage(self.pid())
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either may find that everything has ended already.
        let _ = kill_process_group(self.pid(), Signal::KILL);
        if !self.is_reaped {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
        family::end(self.pid());
    }
}

/// Gives the program a process group of its own, a judge's stack, and the kernel's limits.
#[allow(unsafe_code)]
fn set_limits(command: &mut Command, cpu: Duration, file_bytes: u64) {
    let wanted = [
        (Resource::Cpu, cpu.as_secs() + 2),
        (Resource::Core, 0),
        (Resource::Fsize, file_bytes),
        (Resource::Stack, STACK_BYTES),
    ];
    let in_child = move || {
        for (resource, limit) in wanted {
            let maximum = getrlimit(resource).maximum;
            let current = Some(maximum.map_or(limit, |most| most.min(limit)));
            // A limit that this system will not take is no reason not to run.
            let _ = setrlimit(resource, Rlimit { current, maximum });
        }
        family::prepare_child()
    };
    // SAFETY: between fork and exec the closure makes plain system calls. It neither allocates nor
    // takes a lock.
    unsafe { command.process_group(0).pre_exec(in_child) };
}
