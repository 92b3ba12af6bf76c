//! The `bt!` language as users write it. Every expansion here must also be free of warnings.

#![deny(warnings)]
#![warn(
    elided_lifetimes_in_paths,
    missing_debug_implementations,
    trivial_casts,
    trivial_numeric_casts,
    unused_lifetimes,
    unused_qualifications,
    unused_results
)]

mod anonymous;
mod closures;
mod conditional;
#[cfg(feature = "thorough")]
mod depth;
mod generics;
mod hygiene;
mod inference;
mod labels;
mod leaf_forms;
mod look_alikes;
mod macros;
pub mod named;
mod plain_rust;

use bt_core::{Status, Tree};

/// The context of most trees here: their leaves push numbers to it.
pub type Log = Vec<u8>;

/// What one tick returns, and what it logs.
fn tick(mut tree: impl Tree<Log>) -> (Status, Log) {
    let mut log = Log::new();
    (tree.tick(&mut log), log)
}

/// What one tick logs. It must succeed.
#[track_caller]
fn logged(tree: impl Tree<Log>) -> Log {
    let (status, log) = tick(tree);
    assert_eq!(status, Status::Success, "after {log:?}");
    log
}

/// An action that logs its number.
#[derive(Clone, Copy, Debug)]
pub struct Push(u8);

impl Push {
    const fn new(number: u8) -> Self {
        Self(number)
    }
}

impl bt_core::Action<Log> for Push {
    fn on_running(&mut self, log: &mut Log) -> Status {
        log.push(self.0);
        Status::Success
    }
}

/// Declares tests that the node gives this status and log, in a named and in an anonymous tree.
macro_rules! both_ways {
    ($($name:ident $node:tt => $status:ident, $log:expr;)+) => {$(
        #[test]
        fn $name() {
            bt! { tree Named for $crate::Log $node }
            let expected = (Status::$status, $crate::Log::from($log));
            assert_eq!($crate::tick(Named::new()), expected, "named");
            assert_eq!($crate::tick(bt! { for $crate::Log $node }), expected, "anonymous");
        }
    )+};
}
use both_ways;
