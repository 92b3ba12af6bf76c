//! A tree that saves its snapshots as bytes, and is replaced by the last of them at a restart.

use std::time::Duration;

use bt_core::NodeState;

use super::{Outcome, Player, World, journal};

/// `P` drives a named tree. The functions reach that tree's own methods, which no trait has.
pub struct Saved<P> {
    pub player: P,
    pub bytes: Option<Vec<u8>>,
    pub new: fn() -> P,
    pub save: fn(&mut P, &mut World) -> Option<Vec<u8>>,
    /// Says whether the bytes were taken.
    pub load: fn(&mut P, &[u8], Duration) -> bool,
}

/// Makes a [`Saved`] from a player whose field is a tree, and an expression for a new tree.
macro_rules! saved {
    ($wrap:path, $tree:expr) => {
        $crate::script::Saved {
            player: $wrap($tree),
            bytes: None,
            new: || $wrap($tree),
            save: |player, world| Some(postcard::to_stdvec(&player.0.snapshot(world)?).unwrap()),
            load: |player, bytes, asleep| {
                postcard::from_bytes(bytes)
                    .is_ok_and(|saved| player.0.restore(&saved, asleep).is_ok())
            },
        }
    };
}
pub(crate) use saved;

impl<P: Player> Player for Saved<P> {
    fn play_tick(&mut self, world: &mut World) -> Outcome {
        self.player.play_tick(world)
    }

    fn play_halt(&mut self, world: &mut World) {
        self.player.play_halt(world);
    }

    fn play_cancel(&mut self, world: &mut World) {
        self.player.play_cancel(world);
    }

    fn play_reset(&mut self, world: &mut World) {
        self.player.play_reset(world);
    }

    fn play_save(&mut self, world: &mut World) -> bool {
        (self.save)(&mut self.player, world).map(|bytes| self.bytes = Some(bytes)).is_some()
    }

    fn play_restart(&mut self, millis_asleep: u32) {
        // What a tree did before it is restored must make no difference.
        if self.bytes.is_some() && millis_asleep % 2 == 1 {
            self.player.play_halt(&mut World::at(0, 0));
            journal::take();
        } else {
            self.player = (self.new)();
        }
        if let Some(bytes) = &self.bytes {
            let asleep = Duration::from_millis(millis_asleep.into());
            assert!((self.load)(&mut self.player, bytes, asleep), "it refuses its own {bytes:?}");
        }
    }

    fn root(&self) -> NodeState {
        self.player.root()
    }
}
