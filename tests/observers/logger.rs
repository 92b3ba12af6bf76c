use std::sync::Mutex;

use bt_core::observe::{ChangesOnly, Logger};
use bt_core::prelude::*;
use log::{LevelFilter, Log, Metadata, Record};

struct Lines(Mutex<Vec<String>>);

impl Log for Lines {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        let line = format!("{} {} {}", record.level(), record.target(), record.args());
        self.0.lock().unwrap().push(line);
    }

    fn flush(&self) {}
}

/// One test, since a process has one logger.
#[test]
fn logs_one_line_an_event_with_running_at_trace() {
    static LINES: Lines = Lines(Mutex::new(Vec::new()));
    let take = || std::mem::take(&mut *LINES.0.lock().unwrap());
    log::set_logger(&LINES).unwrap();
    let mut tree = bt! { for () { "two\nlines": AlwaysRunning } };
    let mut logger = Logger::new(tree.outline());

    log::set_max_level(LevelFilter::Trace);
    assert_eq!(tree.tick_observed(&mut (), &mut logger), Status::Running);
    assert_eq!(
        take(),
        [
            "DEBUG bt_core #0 Root Started",
            "DEBUG bt_core #1 two\\nlines: AlwaysRunning Started",
            "TRACE bt_core #1 two\\nlines: AlwaysRunning Returned(Running)",
            "TRACE bt_core #0 Root Returned(Running)",
        ]
    );

    log::set_max_level(LevelFilter::Debug);
    assert_eq!(tree.tick_observed(&mut (), &mut logger), Status::Running);
    assert_eq!(take(), [""; 0]);

    let mut guarded = bt! { for () { ReactiveSequence { AlwaysSuccess, AlwaysRunning } } };
    let mut changes = ChangesOnly::<4, _>::new(&guarded, Logger::new(guarded.outline()));
    for _ in 0..100 {
        assert_eq!(guarded.tick_observed(&mut (), &mut changes), Status::Running);
    }
    assert_eq!(
        take(),
        [
            "DEBUG bt_core #0 Root Started",
            "DEBUG bt_core #1 ReactiveSequence Started",
            "DEBUG bt_core #2 AlwaysSuccess Returned(Success)",
            "DEBUG bt_core #3 AlwaysRunning Started",
        ]
    );

    let mut larger = bt! { for () { Inverter { AlwaysFailure } } };
    assert_eq!(larger.tick_observed(&mut (), &mut logger), Status::Success);
    assert_eq!(take()[2..4], ["DEBUG bt_core #2 Started", "DEBUG bt_core #2 Returned(Failure)"]);
}
