//! Runs programs on Windows. A Job Object holds a program with all that it starts, measures them, and ends them when
//! it is closed.

use super::{Exit, Grants, STACK_BYTES, Termination, Usage};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use std::os::windows::process::CommandExt;
use std::{
    fs::File,
    io,
    os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle},
    path::Path,
    process::{Child, ChildStdin, Command},
    ptr,
    time::Duration,
};
use windows_sys::Win32::{
    Foundation::INVALID_HANDLE_VALUE,
    System::{
        Diagnostics::ToolHelp::{
            CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
        },
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW,
            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
            JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
            JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
            TerminateJobObject,
        },
        Threading::{CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME},
    },
};

pub const PYTHON: &str = "python";
/// What gcc needs to give a program its stack, which is set when it is linked.
pub const LINK_FLAGS: &[&str] = &["-Wl,--stack=0x10000000"];
const _: () = assert!(STACK_BYTES == 0x1000_0000);

/// The exit codes of the usual crashes.
const EXCEPTIONS: [(u32, &str); 3] = [
    (0xC000_0005, "an access violation"),
    (0xC000_0094, "a division by zero"),
    (0xC000_00FD, "a stack overflow"),
];

/// Quotes a word for cmd and PowerShell, which both take double quotes.
pub fn quote(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || r"_-+./\:=".contains(c))
    {
        return word.into();
    }
    // A backslash before a quote would escape it.
    let double_last_backslashes =
        |piece: &str| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]);
    format!(
        "\"{}\"",
        word.split('"')
            .map(double_last_backslashes)
            .collect::<Vec<_>>()
            .join("\"\"")
    )
}

pub fn stdout_file() -> io::Result<File> {
    io::stdout()
        .as_handle()
        .try_clone_to_owned()
        .map(File::from)
}

/// Whether the path names a device, which has no metadata.
pub fn is_device(path: &Path) -> bool {
    let name = path.to_string_lossy();
    name.starts_with(r"\\.\")
        || ["nul", "con"]
            .iter()
            .any(|device| name.eq_ignore_ascii_case(device))
}

pub fn draft_builder<'a, 'b>() -> tempfile::Builder<'a, 'b> {
    tempfile::Builder::new()
}

/// On Windows each user has a temporary folder of their own.
pub fn private_builder<'a, 'b>() -> tempfile::Builder<'a, 'b> {
    tempfile::Builder::new()
}

pub fn make_executable(_: &Path) -> io::Result<bool> {
    Ok(true)
}

pub fn stack_bytes() -> u64 {
    STACK_BYTES
}

/// The signals that ask for the work to stop.
pub fn interrupting_signals() -> io::Result<Vec<i32>> {
    Ok(vec![SIGINT, SIGBREAK, SIGTERM])
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Lets the one thread of a suspended process run. The standard library does not give its handle.
#[allow(unsafe_code)]
fn resume(process: u32) -> io::Result<()> {
    // SAFETY: the call takes no pointer.
    let snapshot = unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0) };
    checked(i32::from(snapshot != INVALID_HANDLE_VALUE))?;
    // SAFETY: the handle is open, and nothing else owns it.
    let _owned = unsafe { OwnedHandle::from_raw_handle(snapshot) };
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..THREADENTRY32::default()
    };
    // SAFETY: here and in the loop, the snapshot is open and the entry states its own size.
    checked(unsafe { Thread32First(snapshot, &mut entry) })?;
    while entry.th32OwnerProcessID != process {
        // SAFETY: as above.
        checked(unsafe { Thread32Next(snapshot, &mut entry) })?;
    }
    // SAFETY: the call takes no pointer.
    let thread = unsafe { OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID) };
    checked(i32::from(!thread.is_null()))?;
    // SAFETY: the handle is open, and nothing else owns it.
    let thread = unsafe { OwnedHandle::from_raw_handle(thread) };
    // SAFETY: the handle is open, and may resume its thread.
    checked(i32::from(
        unsafe { ResumeThread(thread.as_raw_handle()) } != u32::MAX,
    ))
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Process {
    child: Child,
    job: OwnedHandle,
}

#[allow(unsafe_code)]
impl Process {
    /// Starts a program suspended, and lets it run only once it has joined its job.
    pub fn start(
        mut command: Command,
        _cpu: Duration,
        grants: Option<&Grants>,
    ) -> io::Result<Process> {
        if grants.is_some() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        checked(i32::from(!job.is_null()))?;
        // SAFETY: the handle is open, and nothing else owns it.
        let owned = unsafe { OwnedHandle::from_raw_handle(job) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (limits, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size are those of the structure that this class takes.
        checked(unsafe {
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, limits, size)
        })?;
        let process = Process {
            child: command.creation_flags(CREATE_SUSPENDED).spawn()?,
            job: owned,
        };
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(job, process.child.as_raw_handle()) })?;
        resume(process.child.id())?;
        Ok(process)
    }

    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.child.stdin.take()
    }

    /// Gives how the program ended, or `None` while it runs.
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        let Some(code) = self.child.try_wait()?.and_then(|status| status.code()) else {
            return Ok(None);
        };
        let exception = EXCEPTIONS
            .into_iter()
            .find(|(known, _)| *known == code as u32);
        let ending = exception.map_or(Termination::Status(code), |(_, name)| {
            Termination::Killed(name)
        });
        Ok(Some(Exit {
            ending,
            cpu: self.usage().cpu,
        }))
    }

    pub fn usage(&self) -> Usage {
        let accounts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation);
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Usage {
            is_runnable: false,
            nameless_bytes: 0,
            processes: accounts.ActiveProcesses as usize,
            cpu: Duration::from_nanos(100 * ticks),
            memory: limits.PeakJobMemoryUsed as u64,
        }
    }

    /// `T` is the structure of the class. It stays zero if the system will not tell.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut value = T::default();
        let size = size_of::<T>() as u32;
        // SAFETY: at most `size` bytes are written, into a structure of plain numbers.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut value).cast(),
                size,
                ptr::null_mut(),
            )
        };
        value
    }
}

#[allow(unsafe_code)]
impl Drop for Process {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // Its files cannot be removed until it has gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
