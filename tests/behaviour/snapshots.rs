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
const VERSION_1: &[u8] = &[5, 1, 227, 242, 251, 203, 14, 42, 1, 144, 3, 1, 12];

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
    let (version, fingerprint, place, count) = (1, 2, 7, 8);
    assert_eq!(with(version, 2), None);
    assert_eq!(with(fingerprint, 128), Some(Err(RestoreError::OtherTree)));
    assert_eq!(with(place, 50), Some(Err(RestoreError::OutOfRange)));
    assert_eq!(with(count, 2), Some(Ok(())));
    assert_eq!(with(count, 3), Some(Err(RestoreError::OutOfRange)));
}

#[test]
fn too_few_or_too_many_numbers_are_refused() {
    let restore =
        |bytes: &[u8]| Bake::new().restore(&postcard::from_bytes(bytes).unwrap(), Duration::ZERO);
    let (head, place_and_count, value) = (&VERSION_1[1..7], &VERSION_1[7..9], &VERSION_1[11..]);
    assert_eq!(restore(&[&[3], head, &[0], &[0]].concat()), Ok(()));
    assert_eq!(restore(&[&[4], head, &[0, 0], &[0]].concat()), Err(RestoreError::OutOfRange));
    assert_eq!(
        restore(&[&[4], head, place_and_count, value].concat()),
        Err(RestoreError::OutOfRange)
    );
}

#[test]
fn a_generic_tree_has_room_for_its_subtrees() {
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        tree Rest<const HZ: u32> for Oven<HZ> { Sleep(1s) }
    }
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        tree Rests<const HZ: u32> for Oven<HZ> {
            Parallel {
                SubTree(Rest::<HZ>::new()),
                Delay(500ms) { SubTree(|_| Rest::<HZ>::new()) },
            }
        }
    }

    let (mut tree, mut oven) = (Rests::<10>::new(), Oven::default());
    for counts in [100, 105, 107] {
        oven.counts = counts;
        assert_eq!(tree.tick(&mut oven), Status::Running);
    }
    let snapshot = postcard::from_bytes(&bytes_of(tree.snapshot(&mut oven))).unwrap();
    let mut tree = Rests::<10>::new();
    tree.restore(&snapshot, Duration::ZERO).unwrap();
    let results = [0, 7, 8].map(|counts| tree.tick(&mut Oven { counts, log: vec![] }));
    assert_eq!(results, [Status::Running, Status::Running, Status::Success]);
}

#[test]
fn a_subtree_on_another_clock_keeps_its_time() {
    #[derive(Default)]
    struct Kitchen {
        ovens: [Oven<10>; 2],
    }
    impl Clock for Kitchen {
        const HZ: u32 = 10;

        fn now(&self) -> u32 {
            self.ovens[0].counts
        }
    }
    bt! {
        #[derive(Clone, Serialize)]
        tree Rest for Oven<10> { Sleep(1s) }
    }
    bt! {
        #[derive(Clone, Serialize)]
        tree Second for Kitchen { SubTree(Rest::new(), context = |k| &mut k.ovens[1]) }
    }
    bt! {
        #[derive(Clone, Serialize)]
        tree Shift for Kitchen { Timeout(1min) { SubTree(Second::new()) } }
    }

    let at =
        |counts: [u32; 2]| Kitchen { ovens: counts.map(|counts| Oven { counts, log: vec![] }) };
    let (mut tree, mut woken) = (Shift::new(), Shift::new());
    assert_eq!(tree.tick(&mut at([0, 500])), Status::Running);
    woken.restore(&tree.snapshot(&mut at([4, 504])).unwrap(), Duration::ZERO).unwrap();
    let results = [0, 5, 6].map(|counts| woken.tick(&mut at([counts, counts])));
    assert_eq!(results, [Status::Running, Status::Running, Status::Success]);
}

#[derive(Clone, Serialize, Deserialize)]
struct Stir(u8);

impl Action<Oven<1_000>> for Stir {
    fn on_running(&mut self, oven: &mut Oven<1_000>) -> Status {
        self.0 += 1;
        oven.log.push(self.0);
        Status::Running
    }
}

bt! {
    #[derive(Clone, Serialize, Deserialize)]
    tree Prove(minutes: u8) for Oven<1_000> {
        Sequence {
            Sleep(|_| Duration::from_secs(60) * minutes.into()),
            Action(|o| o.log.push(minutes)),
        }
    }
}

bt! {
    #[derive(Clone, Serialize, Deserialize)]
    tree Knead for Oven<1_000> {
        Suspend(while = |oven| (5..9).contains(&oven.counts)) {
            SubTree(|_| Prove::new(1)),
            Action(Stir(20)),
        }
    }
}

/// `Knead` in version 1: its `Prove` was suspended after 5 ms, and it has stirred once.
const SUSPENDED_IN_VERSION_1: &[u8] =
    &[11, 1, 175, 211, 210, 115, 10, 18, 1, 18, 224, 212, 3, 0, 5, 26, 0, 1, 1, 1, 21];

#[test]
fn version_1_has_suspended_work_values_and_made_subtrees() {
    let (mut tree, mut oven) = (Knead::new(), Oven::default());
    for counts in [0, 5] {
        oven.counts = counts;
        assert_eq!(tree.tick(&mut oven), Status::Running);
    }
    assert_eq!(bytes_of(tree.snapshot(&mut oven)), SUSPENDED_IN_VERSION_1);

    let (mut tree, mut oven) = (Knead::new(), Oven::default());
    let snapshot = postcard::from_bytes(SUSPENDED_IN_VERSION_1).unwrap();
    tree.restore(&snapshot, Duration::from_secs(3_600)).unwrap();
    let results = [6, 10, 60_004, 60_005].map(|counts| {
        oven.counts = counts;
        tree.tick(&mut oven)
    });
    assert_eq!(results, [Status::Running, Status::Running, Status::Running, Status::Success]);
    assert_eq!(oven.log, [22, 1]);
}

#[test]
fn derives_under_cfg_attr_count_only_while_it_holds() {
    bt! {
        #[derive(Clone)]
        #[cfg_attr(test, derive(Serialize, Deserialize))]
        tree On for Oven<1_000> { Sleep(1s) }
    }
    bt! {
        #[derive(Clone)]
        #[cfg_attr(not(test), derive(Serialize, Deserialize))]
        tree Off for Oven<1_000> { Sleep(1s) }
    }
    let bytes = bytes_of(On::new().snapshot(&mut Oven::default()));
    let (numbers, values) = postcard::take_from_bytes::<Vec<u32>>(&bytes).unwrap();
    assert_eq!((&numbers[2..], values), (&[0][..], &[][..]));
    static_assertions::assert_not_impl_any!(Off: bt_core::__private::Saved);
}

bt! {
    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    tree Proof for Oven<1_000> {
        Sequence { Repeat(255) { Condition(|_| true) }, Parallel { Sleep(1s), Sleep(2s) } }
    }
}

/// The count of the `Repeat` has the byte in which the `Parallel` uses only four bits.
#[test]
fn a_tree_that_has_run_before_is_restored_like_a_new_one() {
    let (mut saved, mut used, mut oven) = (Proof::new(), Proof::new(), Oven::default());
    (0..255).for_each(|_| assert_eq!(saved.tick(&mut oven), Status::Running));
    assert_eq!(used.tick(&mut oven), Status::Running);
    used.halt(&mut oven);
    used.restore(&saved.snapshot(&mut oven).unwrap(), Duration::from_secs(2)).unwrap();
    assert_eq!(used.tick(&mut oven), Status::Success);
}
