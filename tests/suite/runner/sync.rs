//! A disk that fails only when it is asked to make a file last.

use crate::common::{confinement::with_failing_call, *};

#[test]
fn a_failed_sync_is_an_error_and_the_old_file_stays() {
    // The first is asked for while the scan runs, and the second at its end.
    for call in [libc::SYS_fdatasync, libc::SYS_fsync] {
        let dir = tempfile::tempdir().unwrap();
        put(dir.path(), "list.csv", "old");
        let scan = command(dir.path(), "scan --model f64 --to 1e9 -o list.csv");
        let ran = with_failing_call(scan, call, libc::EIO);
        assert_eq!(ran.code, 3, "{ran:?}");
        assert_holds(&ran.err, &["cannot write list.csv", "Input/output error"]);
        assert_eq!(names(dir.path()), ["list.csv"]);
        assert_eq!(read(dir.path().join("list.csv")), "old");
    }
}
