//! Long work shows a bar on a terminal.

use crate::common::*;
use tempfile::tempdir;

/// Runs the command with its errors on a pseudo-terminal, and interrupts it once a bar has shown.
const ON_A_TERMINAL: &str = r#"
import os, pty, re, signal, subprocess, sys
ours, theirs = pty.openpty()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=theirs, env={**os.environ, "TERM": "xterm"})
os.close(theirs)
shown = b""
while not re.search(rb"\[[=> ]{30}\] \d+%", shown):
    shown += os.read(ours, 4096)
child.send_signal(signal.SIGINT)
print(child.wait(), shown.decode())
"#;

#[test]
fn each_long_command_shows_a_bar_and_can_be_interrupted() {
    let dir = tempdir().unwrap();
    std::fs::write(dir.path().join("watch.py"), ON_A_TERMINAL).unwrap();
    for (line, label) in [
        ("scan --to 1e15", "scan ["),
        ("count --to 1e1000 --model mpfr:3400", "mpfr:3400 ["),
        ("first --model f128 --engine exhaustive", "f128 ["),
        ("need --to 1e1000 --slope 'sqrt(1e40-1)'", "need ["),
        ("report --out r --to 1e1000 --model mpfr:3400", "report ["),
        ("hack hdu6869 --max-pile 1e1000 --out t", "hack ["),
        (
            "judge hdu6869 --max-pile 1e1000 --time-limit 60 -- sleep 100",
            "judge [",
        ),
    ] {
        assert_holds(
            &shell(dir.path(), &format!("python3 watch.py $PHLOOR {line}")).expect(0),
            &["130 ", label],
        );
    }
}
