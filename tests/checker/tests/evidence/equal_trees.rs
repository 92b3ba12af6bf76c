//! Two trees that compare equal behave alike from then on, however each of them got there.

use std::hash::{BuildHasher, RandomState};

use bt_core::{NextTick, Status};
use fastrand::Rng;

use crate::world::{Checkable, Events, World};

pub fn check<T: Checkable>(first: &T) {
    let hasher = RandomState::new();
    let mut seen = vec![(first.clone(), World::FIRST)];
    let mut compared = 0;
    // Short runs that all begin at one instant often start their timers at the same time.
    for seed in 0..100 {
        let mut dice = Rng::with_seed(seed);
        let (mut tree, mut world) = (first.clone(), World::FIRST);
        for _ in 0..8 {
            step(&mut tree, &mut world, &mut dice);
            let Some((twin, its_world)) = seen.iter().find(|(twin, _)| *twin == tree) else {
                seen.push((tree.clone(), world));
                continue;
            };
            assert_eq!(hasher.hash_one(twin), hasher.hash_one(&tree), "seed {seed}");
            let mut shared = world;
            shared.now = world.now.max(its_world.now);
            run_side_by_side([twin.clone(), tree.clone()], shared, dice.u64(..));
            compared += 1;
        }
    }
    assert!(compared >= 50, "only {compared} pairs were equal");
}

fn run_side_by_side<T: Checkable>(trees: [T; 2], world: World, seed: u64) {
    let [mut one, mut other] = trees.map(|tree| (tree, world, Rng::with_seed(seed)));
    for _ in 0..8 {
        let expected = step(&mut one.0, &mut one.1, &mut one.2);
        assert_eq!(step(&mut other.0, &mut other.1, &mut other.2), expected, "seed {seed}");
        assert_eq!(one.1, other.1, "seed {seed}");
        assert!(one.0 == other.0, "seed {seed}: the same step made equal trees differ");
    }
}

fn step(
    tree: &mut impl Checkable,
    world: &mut World,
    dice: &mut Rng,
) -> (Events, Option<(Status, NextTick)>) {
    world.stir(dice);
    let (mut events, mut result) = (Events::new(), None);
    let mut observer = |node, event| events.push((node, event));
    match dice.u8(..16) {
        0 => tree.halt_observed(world, &mut observer),
        1 => tree.cancel_observed(world, &mut observer),
        2 => tree.reset(world),
        _ => result = Some(tree.tick_scheduled_observed(world, &mut observer)),
    }
    (events, result)
}
