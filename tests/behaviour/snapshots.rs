//! What `restore` refuses, and the stored form of a snapshot.

use std::time::Duration;

use bt_core::prelude::*;
use bt_core::{NodeState, RestoreError, Snapshot};
use serde::{Deserialize, Serialize};

#[derive(Default)]
struct Oven<const HZ: u32> {
    counts: u32,
    log: Vec<u8>,
}

impl<const HZ: u32> Clock for Oven<HZ> {
    const HZ: u32 = HZ;

    fn now(&self) -> u32 {
        self.counts
    }
}

bt! {
    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    tree Bake for Oven<1_000> {
        Let(trays: u8 = |_| 10) {
            Repeat(3) {
                Sequence {
                    Action(|oven| {
                        *trays += 1;
                        oven.log.push(*trays);
                    }),
                    Sleep(1s),
                },
            },
        }
    }
}

/// `Bake` in its second run, with 600 ms to go.
fn baking() -> (Bake, Oven<1_000>) {
    let (mut tree, mut oven) = (Bake::new(), Oven::default());
    for counts in [0, 1_000, 1_400] {
        oven.counts = counts;
        assert_eq!(tree.tick(&mut oven), Status::Running);
    }
    (tree, oven)
}

fn bytes_of(snapshot: Option<impl Serialize>) -> Vec<u8> {
    postcard::to_stdvec(&snapshot.unwrap()).unwrap()
}

#[test]
fn a_snapshot_leaves_the_tree_as_it_is() {
    let (tree, mut oven) = baking();
    let before = tree.clone();
    assert!(tree.snapshot(&mut oven).is_some());
    assert!(tree == before && oven.log == [11, 12]);
}

#[test]
fn a_running_tree_is_not_restored() {
    let (mut tree, mut oven) = baking();
    let (before, snapshot) = (tree.clone(), tree.snapshot(&mut oven).unwrap());
    assert_eq!(tree.restore(&snapshot, Duration::ZERO), Err(RestoreError::Running));
    assert!(tree == before);
    tree.halt(&mut oven);
    assert_eq!(
        (tree.restore(&snapshot, Duration::ZERO), tree.state()),
        (Ok(()), NodeState::Running)
    );
}

#[test]
fn a_snapshot_may_stay_in_memory() {
    bt! {
        #[derive(Clone, Serialize)]
        tree Rest for Oven<1_000> { Sleep(1s) }
    }

    let (mut tree, mut oven) = (Rest::new(), Oven::default());
    assert_eq!(tree.tick(&mut oven), Status::Running);
    let mut woken = Rest::new();
    woken.restore(&tree.snapshot(&mut oven).unwrap(), Duration::from_secs(1)).unwrap();
    assert_eq!(woken.tick(&mut oven), Status::Success);
}

#[test]
fn another_outline_or_clock_rate_is_refused() {
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        tree Rest for Oven<1_000> { Sleep(1s) }
    }
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        tree Longer for Oven<1_000> { Sleep(2s) }
    }
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        tree Faster for Oven<32_768> { Sleep(1s) }
    }

    let (mut tree, mut oven) = (Rest::new(), Oven::default());
    assert_eq!(tree.tick(&mut oven), Status::Running);
    let bytes = bytes_of(tree.snapshot(&mut oven));
    macro_rules! takes {
        ($tree:ident) => {
            postcard::from_bytes(&bytes)
                .is_ok_and(|saved| $tree::new().restore(&saved, Duration::ZERO).is_ok())
        };
    }
    assert_eq!([takes!(Rest), takes!(Longer), takes!(Faster)], [true, false, false]);
}

/// What `baking` saves in version 1 of the format. Every later release must take it.
const VERSION_1: &[u8] = &[1, 99, 249, 126, 233, 4, 42, 0, 1, 144, 3, 1, 12];

#[test]
fn version_1_is_written_and_goes_on() {
    let (tree, mut oven) = baking();
    assert_eq!(bytes_of(tree.snapshot(&mut oven)), VERSION_1);

    let snapshot: Snapshot<Bake> = postcard::from_bytes(VERSION_1).unwrap();
    let (mut tree, mut oven) = (Bake::new(), Oven::default());
    tree.restore(&snapshot, Duration::from_millis(100)).unwrap();
    let mut tick = |counts| {
        oven.counts = counts;
        (tree.tick(&mut oven), oven.log.clone())
    };
    assert_eq!(tick(0), (Status::Running, vec![]));
    assert_eq!(tick(499), (Status::Running, vec![]));
    assert_eq!(tick(500), (Status::Running, vec![13]));
    assert_eq!(tick(1_500), (Status::Success, vec![13]));
}

#[test]
fn another_version_and_a_place_or_count_out_of_range_are_refused() {
    let with = |at: usize, byte: u8| {
        let (mut tree, mut bytes) = (Bake::new(), VERSION_1.to_vec());
        bytes[at] = byte;
        let result = tree.restore(&postcard::from_bytes(&bytes).ok()?, Duration::ZERO);
        assert!(result.is_ok() || tree == Bake::new());
        Some(result)
    };
    let (version, fingerprint, place, count) = (0, 1, 6, 8);
    assert_eq!(with(version, 2), None);
    assert_eq!(with(fingerprint, 0), Some(Err(RestoreError::OtherTree)));
    assert_eq!(with(place, 50), Some(Err(RestoreError::OutOfRange)));
    assert_eq!(with(count, 2), Some(Ok(())));
    assert_eq!(with(count, 3), Some(Err(RestoreError::OutOfRange)));
}
