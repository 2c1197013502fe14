//! A program that tries each way out of its confinement, on things that the test has set up.

use super::*;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use std::{
    fs,
    net::TcpListener,
    os::unix::{fs::PermissionsExt, net::UnixDatagram},
    path::PathBuf,
    sync::LazyLock,
};

const ALLOWED: &str = "system scratch stdin thread child judge";
const FORBIDDEN: &str = "read list proc write create delete truncate chmod touch link inherited environment signal limit trace terminal tcp udp unix";

/// Runs a command in a session whose terminal is a new one.
const ON_A_TERMINAL: &str = "import os, sys
os.setsid()
master, terminal = os.openpty()
os.set_inheritable(master, True)
os.open(os.ttyname(terminal), os.O_RDWR)
os.execvp(sys.argv[1], sys.argv[1:])";

/// Stands in for the command where nothing can be confined, so that the tests of verdicts still run.
const TRUSTING: &str = r#"#!/bin/sh
case " $* " in *" --trust "*) ;; " judge "*) shift; set -- judge --trust "$@" ;; esac
exec "COMMAND" "$@"
"#;

fn has_landlock() -> bool {
    // SAFETY: with the flag 1 the call only gives Landlock's version, and reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1) > 0 }
}

/// Whether a test of confinement can run. If not, this says so past the test harness.
pub fn can_confine() -> bool {
    if !has_landlock() {
        say_skipped("Landlock");
    }
    has_landlock()
}

/// The command itself or, on a system without Landlock, a script that gives `judge` the flag `--trust`.
pub fn phloor_for_this_system() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        if has_landlock() {
            return PHLOOR.into();
        }
        // A child writes it, since no file can be run while a forked copy of this process has it open.
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("phloor-trusting");
        let write = r#"printf %s "$1" >"$0.$$" && chmod +x "$0.$$" && mv "$0.$$" "$0""#;
        let mut writer = Command::new("sh");
        writer
            .args(["-c", write])
            .arg(&path)
            .arg(TRUSTING.replace("COMMAND", PHLOOR));
        assert!(writer.status().unwrap().success());
        path
    });
    &PATH
}

/// Each forbidden thing must fail when it is confined, and work under `--trust`.
pub fn assert_only_trust_lets_it_out(flags: &str) {
    if !can_confine() {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let home = dir.path();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let _socket = UnixDatagram::bind(home.join("socket")).unwrap();
    let mut bystander = Command::new("cat");
    // SAFETY: `prctl` may be called between fork and exec. Yama would otherwise forbid the tracing.
    unsafe {
        bystander.stdin(Stdio::piped()).pre_exec(|| {
            libc::prctl(libc::PR_SET_PTRACER, libc::PR_SET_PTRACER_ANY);
            Ok(())
        });
    }
    let mut bystander = bystander.spawn().unwrap();
    let source = format!(
        "#define HOME_DIR {home:?}\n#define PID {}\n#define PORT {}\n{}",
        bystander.id(),
        server.local_addr().unwrap().port(),
        read(root().join("tests/solutions/reach.c"))
    );
    fs::write(home.join("reach.c"), source).unwrap();
    for name in ["answers", "doomed", "emptied"] {
        fs::write(home.join(name), "kept").unwrap();
    }
    let reached = |trust: &str| {
        let line = format!(
            "TEST_SECRET=1 python3 -c '{ON_A_TERMINAL}' $PHLOOR judge p2252 reach.c --max-pile 1 --threads 1 --flags '-pthread {flags}' --format json {trust} 9</dev/null; exit $?"
        );
        let json: serde_json::Value = serde_json::from_str(&shell(home, &line).expect(1)).unwrap();
        assert_eq!(json["confined"], trust.is_empty());
        json["counterexample"]["got"]
            .as_str()
            .unwrap_or_else(|| panic!("{json:#}"))
            .trim()
            .to_owned()
    };
    let state = || {
        let mode = home
            .join("answers")
            .metadata()
            .unwrap()
            .permissions()
            .mode();
        (names(home), read(home.join("emptied")), mode)
    };
    let before = state();
    assert_eq!(reached(""), ALLOWED);
    assert_eq!(state(), before);
    assert_eq!(reached("--trust"), format!("{ALLOWED} {FORBIDDEN}"));
    let after = state();
    assert!(after.0 != before.0 && after.1.is_empty() && after.2 != before.2);
    bystander.wait().unwrap();
}

/// Runs the command as if the kernel answered one system call with this error.
pub fn with_failing_call(mut command: Command, call: i64, error: i32) -> Ran {
    let filter = SeccompFilter::new(
        [(call, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // SAFETY: applying a filter makes two system calls, and allocates only if they fail.
    unsafe {
        command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
    };
    command.output().unwrap().into()
}
