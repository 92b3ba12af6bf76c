//! What all the nodes of one tree have in common.

use super::marks::{IDLE, Mark};

/// The error of a tree without `else`.
pub enum Silent {}

/// The error of a tree with `else E`.
pub struct Leaving<E>(pub E);

/// The types that are the same for every node of one `bt!`.
pub trait Setting {
    type Context;
    type Frame: Frame;
    /// What leaves it: `Leaving<E>` for a tree with `else E`, and else `Silent`.
    type Error;
    /// Its futures, with those of its subtrees.
    type Store;

    /// The rate of the context's clock, or zero if the tree knows of none.
    const HZ: u32;
    /// It takes snapshots, so any of its nodes may be resumed.
    const IS_SAVED: bool = false;

    /// For a tree that does: the reading of that clock.
    #[inline]
    fn now(_: &Self::Context) -> u32 {
        0
    }
}

/// The struct of lanes, counts and timers that `bt!` declares for a tree.
pub trait Frame {
    /// What the user's closures may use: parameters and locals.
    type Own;

    fn own(&mut self) -> &mut Self::Own;
    /// The root's.
    fn mark(&self) -> Mark;
    fn set_mark(&mut self, mark: Mark);
}

impl Frame for () {
    type Own = ();

    #[inline]
    fn own(&mut self) -> &mut () {
        self
    }

    fn mark(&self) -> Mark {
        IDLE
    }

    fn set_mark(&mut self, _: Mark) {}
}

pub type OwnOf<S> = <<S as Setting>::Frame as Frame>::Own;

/// What is known of a tree's place in the outermost one.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools)]
pub struct Surroundings {
    /// A `halt_first` node above has something to displace.
    pub has_rivals: bool,
    /// An `OnError` is above.
    pub is_caught: bool,
    /// `Env::widen` gives something.
    pub is_whole: bool,
    /// It is in the work of a `Suspend`, or it or a host takes snapshots.
    pub suspends: bool,
    /// The rate of the clock that its nodes count in.
    pub hz: u32,
}
