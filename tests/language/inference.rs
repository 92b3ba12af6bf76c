//! A closure whose return type is fixed infers it.

use core::time::Duration;

use bt_core::prelude::*;

#[derive(Default)]
struct Board {
    millis: u32,
    noise: u16,
    steps: [Duration; 2],
    hand: Box<u8>,
}

impl Clock for Board {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

/// The time at which the tree ends, and its status.
fn end(mut tree: impl Tree<Board>) -> Option<(u32, Status)> {
    let mut board = Board { steps: [2, 3].map(Duration::from_millis), ..Board::default() };
    let mut statuses = (0..20).map(|millis| {
        board.millis = millis;
        (millis, tree.tick(&mut board))
    });
    statuses.find(|&(_, status)| status != Status::Running)
}

macro_rules! ends {
    ($($name:ident $node:tt => $millis:pat, $status:ident;)+) => {$(
        #[test]
        fn $name() {
            bt! { tree Named for Board $node }
            for end in [end(Named::new()), end(bt! { for Board $node })] {
                assert!(matches!(end, Some(($millis, Status::$status))), "{end:?}");
            }
        }
    )+};
}

bt! { tree IsZero for u8 { Condition(|value| *value == 0) } }

ends! {
    a_duration_from_a_sum { Sleep(|b| b.steps.iter().sum()) } => 5, Success;
    a_duration_with_a_local {
        Let(count: usize = |_| 1) { Sleep(|b| b.steps.iter().take(*count).sum()) }
    } => 2, Success;
    jitter_from_into {
        Retry(2, pause = 4ms, jitter = |b| b.noise.into()) { AlwaysFailure }
    } => 1..=4, Failure;
    a_condition_from_a_default { Condition(|_| "true".parse().unwrap_or_default()) } => 0, Success;
    a_local_from_into { Let(noise: u64 = |b| b.noise.into()) { Condition(|_| *noise == 0) } } => 0, Success;
    a_part_through_deref { SubTree(IsZero::new(), context = |b| &mut b.hand) } => 0, Success;
}
