//! Ctrl-C. It ends the command at once, unless the command has something to put in order first.

use crate::app::os;
use crate::{Error, Result};
use signal_hook::flag;
use std::{
    fs,
    ops::ControlFlow,
    path::PathBuf,
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

pub const INTERRUPTED: u8 = 130;
/// How long work has to notice an interrupt. A run of a program does within milliseconds.
const GRACE: Duration = Duration::from_millis(400);
const LOOK_EVERY: Duration = Duration::from_millis(20);

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn exit_on_interrupt() -> Result<()> {
    let register = |signal: i32| {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), AT_ONCE.clone())?;
        flag::register(signal, RAISED.clone()).map(drop)
    };
    let handled =
        os::interrupting_signals().and_then(|signals| signals.into_iter().try_for_each(register));
    handled.map_err(Error::io("cannot handle signals"))
}

/// From now on an interrupt only raises this flag, which the caller must watch.
pub fn defer_interrupt() -> &'static AtomicBool {
    AT_ONCE.store(false, Ordering::SeqCst);
    &RAISED
}

/// If the caller is too deep in a computation to notice an interrupt, this removes its folder and exits.
pub fn exit_soon_after_interrupt(folder: PathBuf) {
    thread::spawn(move || {
        while flow().is_continue() {
            thread::sleep(LOOK_EVERY);
        }
        thread::sleep(GRACE);
        let _ = fs::remove_dir_all(folder);
        process::exit(INTERRUPTED.into());
    });
}

/// Breaks once a deferred interrupt has come.
pub fn flow() -> ControlFlow<()> {
    if RAISED.load(Ordering::Relaxed) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
