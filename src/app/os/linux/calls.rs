//! The system calls that a confined program may make, as seccomp filters.
//!
//! Landlock decides which files may be opened. These filters cover what it does not: changing a
//! file's mode, owner or times, sockets, and other processes. A call that is not listed fails as on a
//! kernel that lacks it, which is what libraries know how to do without.

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};
use std::{collections::BTreeMap, io};

/// The calls that are always allowed, by the kernel's names. Each processor has only some of them.
const ALLOWED: [&str; 8] = [
    // Files, which Landlock guards.
    "open openat creat close close_range read readv pread64 preadv preadv2 write writev pwrite64 pwritev
     pwritev2 lseek _llseek sendfile sendfile64 splice copy_file_range truncate truncate64 ftruncate ftruncate64
     fsync fdatasync fadvise64 fadvise64_64 flock dup dup2 dup3 getdents getdents64 getcwd chdir fchdir
     rename renameat renameat2 link linkat symlink symlinkat unlink unlinkat rmdir",
    // What is known of a file without opening it.
    "stat stat64 lstat lstat64 fstat fstat64 fstatat fstatat64 newfstatat statx statfs statfs64 fstatfs fstatfs64
     access faccessat faccessat2 readlink readlinkat",
    // Its memory.
    "brk mmap mmap2 munmap mremap mprotect madvise mincore msync membarrier map_shadow_stack riscv_flush_icache",
    // Its threads and children.
    "clone fork vfork execve execveat exit exit_group wait4 waitid waitpid setsid setpgid set_tid_address
     set_robust_list rseq futex futex_time64 arch_prctl set_thread_area sched_yield restart_syscall",
    // Signals, which Landlock keeps among its own processes.
    "kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend
     rt_sigtimedwait rt_sigtimedwait_time64 sigaltstack signalfd4 pause alarm getitimer setitimer",
    // Pipes and pairs of sockets, and waiting for them.
    "pipe pipe2 eventfd eventfd2 poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 epoll_create
     epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 sendto sendmsg recvfrom recvmsg shutdown
     getsockname getpeername getsockopt setsockopt",
    // Time, and facts about itself.
    "time times gettimeofday clock_gettime clock_gettime64 clock_getres clock_getres_time64 nanosleep clock_nanosleep
     clock_nanosleep_time64 timer_create timer_settime timer_delete timerfd_create timerfd_settime getpid getppid
     gettid getpgrp getpgid getsid getuid getuid32 geteuid geteuid32 getgid getgid32 getegid getegid32 getgroups
     getgroups32 getresuid getresgid getrlimit ugetrlimit getrusage getpriority getcpu getrandom sysinfo uname
     sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max",
    // These can only take rights away, and each run starts with them.
    "landlock_restrict_self seccomp",
];

/// These calls fail with "Operation not permitted", so that the program's errors show the cause.
const REFUSED: &str = "socket socketcall chmod fchmod fchmodat fchmodat2 chown chown32 fchown fchown32 lchown
     lchown32 fchownat utime utimes futimesat utimensat setxattr lsetxattr fsetxattr ptrace process_vm_readv
     process_vm_writev";

/// Stands in a filter for the program's process number, which is known only once it has been forked.
/// No process has it.
const OWN_PID: u32 = 0x7fff_fffe;

/// One argument of a call, by its place, compared with a value.
type ArgumentTest = (u8, SeccompCmpOp, u32);

/// Some calls, with tests that must all pass. Rules for the same call are alternatives.
type Rule = (&'static str, Vec<ArgumentTest>);

fn is(argument: u8, value: impl TryInto<u32>) -> ArgumentTest {
    (
        argument,
        SeccompCmpOp::Eq,
        value.try_into().unwrap_or(u32::MAX),
    )
}

fn is_not(argument: u8, value: impl TryInto<u32>) -> ArgumentTest {
    (argument, SeccompCmpOp::Ne, is(argument, value).2)
}

fn has_bits(argument: u8, mask: i32, value: i32) -> ArgumentTest {
    (argument, SeccompCmpOp::MaskedEq(mask as u64), value as u32)
}

/// The calls that are allowed only with some arguments.
fn guarded() -> Vec<Rule> {
    // Neither asks the kernel to signal another process.
    const F_SETOWN_EX: i32 = 15;
    let mut rules = vec![
        (
            "fcntl fcntl64",
            vec![is_not(1, libc::F_SETOWN), is_not(1, F_SETOWN_EX)],
        ),
        // A datagram socket could send to any address.
        ("socketpair", vec![has_bits(1, 0xf, libc::SOCK_STREAM)]),
        ("socketpair", vec![has_bits(1, 0xf, libc::SOCK_SEQPACKET)]),
        // A folder that its owner cannot read could be neither measured nor removed.
        ("mkdir", vec![has_bits(1, 0o700, 0o700)]),
        ("mkdirat", vec![has_bits(2, 0o700, 0o700)]),
        ("umask", vec![has_bits(0, 0o700, 0)]),
        // The keeper knows a program by its limit on locks.
        ("setrlimit", vec![is_not(0, libc::RLIMIT_LOCKS)]),
        ("prlimit64", vec![is(0, 0), is_not(1, libc::RLIMIT_LOCKS)]),
        ("sched_setaffinity", vec![is(0, 0)]),
        // Its orphans stay below it, where they are counted.
        (
            "prctl",
            vec![is(0, libc::PR_SET_CHILD_SUBREAPER), is_not(1, 0)],
        ),
    ];
    for option in [
        libc::PR_SET_NAME,
        libc::PR_GET_NAME,
        libc::PR_SET_PDEATHSIG,
        libc::PR_SET_NO_NEW_PRIVS,
    ] {
        rules.push(("prctl", vec![is(0, option)]));
    }
    for request in [
        libc::TCGETS,
        libc::TIOCGWINSZ,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
    ] {
        rules.push(("ioctl", vec![is(1, request)]));
    }
    rules
}

/// The filters that every confined program inherits. Of two filters that refuse a call, the later gives the error.
pub fn filters() -> io::Result<[BpfProgram; 3]> {
    let mut allowed = guarded();
    allowed.extend(ALLOWED.map(|names| (names, Vec::new())));
    let not_there = SeccompAction::Errno(libc::ENOSYS as u32);
    // This could fill a disk in an instant. Told so, a linker writes its file instead.
    let unsupported = SeccompAction::Errno(libc::EOPNOTSUPP as u32);
    // This would make its child one of ours, and so leave it uncounted.
    let as_sibling = has_bits(0, libc::CLONE_PARENT, libc::CLONE_PARENT);
    Ok([
        compile(&allowed, SeccompAction::Allow, not_there)?,
        compile(
            &[("fallocate", Vec::new())],
            unsupported,
            SeccompAction::Allow,
        )?,
        refusing(&[(REFUSED, Vec::new()), ("clone", vec![as_sibling])])?,
    ])
}

/// Does the work of the Landlock of newer kernels, more bluntly: no signal to any process but the
/// program's first, and no truncating except of a file that may be written.
pub fn filter_for_old_kernels() -> io::Result<BpfProgram> {
    let only_truncates =
        |flags: u8| has_bits(flags, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC);
    let neither_way = |flags: u8| has_bits(flags, libc::O_ACCMODE, libc::O_ACCMODE);
    refusing(&[
        ("kill tkill tgkill", vec![is_not(0, OWN_PID)]),
        ("truncate truncate64", Vec::new()),
        ("open", vec![only_truncates(1)]),
        ("open", vec![neither_way(1)]),
        ("openat", vec![only_truncates(2)]),
        ("openat", vec![neither_way(2)]),
    ])
}

/// Tells that filter which process it is in. It does not allocate.
pub fn set_own_pid(filter: &mut BpfProgram, pid: u32) {
    for step in filter.iter_mut().filter(|step| step.k == OWN_PID) {
        step.k = pid;
    }
}

fn refusing(rules: &[Rule]) -> io::Result<BpfProgram> {
    let refused = SeccompAction::Errno(libc::EPERM as u32);
    compile(rules, refused, SeccompAction::Allow)
}

/// seccompiler starts a filter with three steps: load the processor, compare it, and kill the process
/// if it is another. It does not know i386, which `-m32` asks for. So on x86-64 the third step
/// becomes a jump to a second filter, which has the numbers of i386 and compares with that.
fn compile(rules: &[Rule], matched: SeccompAction, other: SeccompAction) -> io::Result<BpfProgram> {
    const AUDIT_ARCH_I386: u32 = 0x4000_0003;
    let with_numbers = |number_of: fn(&str) -> Option<i32>| -> seccompiler::Result<BpfProgram> {
        let processor = TargetArch::try_from(std::env::consts::ARCH)?;
        let numbered = numbered(rules, number_of)?;
        Ok(SeccompFilter::new(numbered, other.clone(), matched.clone(), processor)?.try_into()?)
    };
    let mut filter = with_numbers(native_number).map_err(io::Error::other)?;
    if cfg!(target_arch = "x86_64") {
        let mut narrow = with_numbers(i386_number).map_err(io::Error::other)?;
        narrow[1].k = AUDIT_ARCH_I386;
        filter[2] = sock_filter {
            code: (libc::BPF_JMP | libc::BPF_JA) as u16,
            jt: 0,
            jf: 0,
            k: filter.len() as u32 - 3,
        };
        filter.extend(narrow);
    }
    Ok(filter)
}

fn native_number(name: &str) -> Option<i32> {
    Some(name.parse::<syscalls::Sysno>().ok()?.id())
}

fn i386_number(name: &str) -> Option<i32> {
    Some(name.parse::<syscalls::x86::Sysno>().ok()?.id())
}

fn numbered(
    rules: &[Rule],
    number_of: fn(&str) -> Option<i32>,
) -> seccompiler::Result<BTreeMap<i64, Vec<SeccompRule>>> {
    let mut numbered: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (names, tests) in rules {
        let mut conditions = Vec::new();
        for (argument, comparison, value) in tests.iter().cloned() {
            let width = SeccompCmpArgLen::Dword;
            conditions.push(SeccompCondition::new(
                argument,
                width,
                comparison,
                value.into(),
            )?);
        }
        for number in names.split_whitespace().filter_map(number_of) {
            let alternatives = numbered.entry(number.into()).or_default();
            if !conditions.is_empty() {
                alternatives.push(SeccompRule::new(conditions.clone())?);
            }
        }
    }
    Ok(numbered)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_misspelt_or_on_two_lists() {
        let mut guarded: Vec<&str> = guarded().into_iter().map(|rule| rule.0).collect();
        guarded.dedup();
        let lists = ALLOWED.into_iter().chain([REFUSED]).chain(guarded);
        let mut seen = std::collections::BTreeSet::new();
        for name in lists.flat_map(str::split_whitespace) {
            let is_known = native_number(name).or(i386_number(name)).is_some();
            // Only arm64 and RISC-V have these.
            let is_foreign = ["fstatat", "riscv_flush_icache"].contains(&name);
            assert!(is_known || is_foreign, "{name}");
            assert!(seen.insert(name), "{name}");
        }
    }
}
