//! An executor for one task, on embassy-time's mock driver.

use std::cell::RefCell;
use std::fmt::Write;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Wake, Waker};

use embassy_time::{Duration, MockDriver};

use crate::{Scenario, World};

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `task` to its end, and gives the log. The task is polled only when it has been woken.
/// There is one clock, so two threads must not do this at once.
pub fn log_of(scenario: &Scenario, task: impl AsyncFnOnce(&World<'_>)) -> String {
    let log = RefCell::new(String::new());
    let print = |line: std::fmt::Arguments<'_>| _ = writeln!(log.borrow_mut(), "{line}");
    let world = World::new(scenario, &print);
    let woken = Arc::new(Woken(AtomicBool::new(true)));
    let (mut task, waker) = (pin!(task(&world)), Waker::from(woken.clone()));
    loop {
        if !woken.0.swap(false, Relaxed) {
            MockDriver::get().advance(Duration::from_millis(10));
        } else if task.as_mut().poll(&mut Context::from_waker(&waker)).is_ready() {
            return log.take();
        }
    }
}
