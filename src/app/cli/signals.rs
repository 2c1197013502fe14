//! Handles Ctrl-C, which ends the command at once, unless the command has something to put in order first.

use crate::app::os;
use crate::{Error, Result};
use signal_hook::flag;
use std::{
    ops::ControlFlow,
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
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

/// Does the work, unless an interrupt comes: then `wind_up` is called and the command exits, even if
/// the work is too deep in a computation to notice.
pub fn unless_interrupted<T>(work: impl FnOnce() -> T, wind_up: impl FnOnce() + Send) -> T {
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while flow().is_continue()
                && finished.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout)
            {}
            if flow().is_break() {
                let _ = finished.recv_timeout(GRACE);
                wind_up();
                process::exit(INTERRUPTED.into());
            }
        });
        let _working = working;
        work()
    })
}

/// Breaks once a deferred interrupt has come.
pub fn flow() -> ControlFlow<()> {
    if RAISED.load(Ordering::Relaxed) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
