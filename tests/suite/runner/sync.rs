//! A disk that fails only when it is asked to make a file last.

use crate::common::{confinement::with_failing_call, *};

#[test]
fn a_failed_sync_is_an_error_and_the_old_file_stays() {
    // The first is asked once at the end. The second is asked meanwhile, of a scan that outlasts its pause.
    for (call, range) in [
        (libc::SYS_fsync, "--to 1e9"),
        (
            libc::SYS_fdatasync,
            "--to 1e9 --engine exhaustive --threads 1",
        ),
    ] {
        let dir = tempfile::tempdir().unwrap();
        put(dir.path(), "list.csv", "old");
        let scan = command(dir.path(), &format!("scan --model f64 {range} -o list.csv"));
        let ran = with_failing_call(scan, call, libc::EIO);
        assert_eq!(ran.code, 3, "{ran:?}");
        assert_holds(&ran.err, &["cannot write list.csv", "Input/output error"]);
        assert_eq!(names(dir.path()), ["list.csv"]);
        assert_eq!(read(dir.path().join("list.csv")), "old");
    }
}
