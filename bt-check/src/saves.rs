//! The snapshots that the firmware has saved, from which a restart goes on.

use std::time::Duration;

use bt_core::__private::Saves;

use crate::store::Id;

/// Gives the tree that a restart would make, if the firmware saves now. It gets a new tree, the
/// tree that was ticked, and the fake.
pub(crate) type Saver<'a, T, C> = Box<dyn Fn(&T, &T, &C) -> Option<T> + 'a>;

pub(crate) fn saver<'a, T, C>(saves: impl Fn(&C) -> bool + 'a) -> Saver<'a, T, C>
where
    T: Saves<C>,
    C: Clone,
{
    Box::new(move |new, tree, context| {
        let snapshot = saves(context).then(|| tree.snapshot(&mut context.clone()))??;
        let mut restored = new.clone();
        // Any timer may end at any tick, which covers every time asleep.
        restored.restore(&snapshot, Duration::ZERO).expect("a tree takes its own snapshot");
        Some(restored)
    })
}

/// The trees that a restart may go on with. Until the first save, they are the new tree.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Storage {
    pub(crate) latest: Id,
    /// It differs only right after a tick, whose save a restart may still cut off.
    pub(crate) certain: Id,
}

impl Storage {
    /// After a step, which saved this tree or none.
    pub(crate) fn after(self, saved: Option<Id>) -> Self {
        Self { latest: saved.unwrap_or(self.latest), certain: self.latest }
    }
}
