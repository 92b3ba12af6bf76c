//! A tree ticked at random, on a clock that moves, never leaves the states that the checker saw.
//!
//! Its timers hold other numbers than the checker's, so a run is followed through the checker's
//! transitions. Some path must send the same events and reach the same contexts, step by step.

use std::collections::{BTreeSet, HashMap};

use bt_check::__private::{Call, Transition};
use bt_core::NodeState;
use fastrand::Rng;

use crate::world::{self, Checkable, Events, World};

/// From a tree's number and a context, each tick's events, tree and context.
type Ticks = HashMap<(usize, World), Vec<(Events, usize, World)>>;

pub fn check<T: Checkable>(first: &T, source: &str) {
    let (mut trees, mut ticks) = (HashMap::from([(first.clone(), 0)]), Ticks::new());
    let record = |step: Transition<'_, T, World>| {
        if step.call == Call::Tick {
            let [from, to] = [step.from.0, step.to.0].map(|tree| {
                let next = trees.len();
                *trees.entry(tree.clone()).or_insert(next)
            });
            let outcomes = ticks.entry((from, *step.from.1)).or_default();
            outcomes.push((step.events.to_vec(), to, *step.to.1));
        }
    };
    world::checker(first.clone()).__inspect(record).check().unwrap();

    let has_timers = source.contains("ms") || source.contains("wait");
    for seed in 0..40 {
        let mut dice = Rng::with_seed(seed);
        let (mut tree, mut world) = (first.clone(), World::FIRST);
        world.now = u32::MAX - dice.u32(..500);
        let mut twins = BTreeSet::from([0]);
        for step in 0..100 {
            world.stir(&mut dice);
            let (before, mut events) = (world, Events::new());
            let _ = tree.tick_observed(&mut world, &mut |node, event| events.push((node, event)));
            twins = follow(&ticks, &twins, [before, world], &events);
            assert!(
                !twins.is_empty(),
                "seed {seed}, step {step}: no such tick: {events:?}\n{source}"
            );

            // With no timer running there is nothing to set aside.
            if !has_timers || (tree.state() != NodeState::Running && !source.contains("held")) {
                let is_seen = trees.get(&tree).is_some_and(|number| twins.contains(number));
                assert!(is_seen, "seed {seed}, step {step}: no such tree\n{source}");
            }
        }
    }
}

/// The checker's trees that a tick like this one leads to.
fn follow(
    ticks: &Ticks,
    twins: &BTreeSet<usize>,
    mut worlds: [World; 2],
    events: &Events,
) -> BTreeSet<usize> {
    for world in &mut worlds {
        world.now = World::FIRST.now;
    }
    let outcomes = twins.iter().flat_map(|&twin| &ticks[&(twin, worlds[0])]);
    let alike = outcomes.filter(|(theirs, _, world)| theirs == events && *world == worlds[1]);
    alike.map(|&(_, tree, _)| tree).collect()
}
