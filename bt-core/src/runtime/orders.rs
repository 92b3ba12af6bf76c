//! What a host asks of a subtree.

use core::pin::Pin;

use super::code::Code;
use super::env::Env;
use super::marks::How;
use crate::Status;

/// Each order is a type, so that only what is asked for has code.
pub trait Order: Copy {
    /// Whether a command in the subtree may have to preempt.
    const IS_EXPOSED: bool = false;

    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status;

    fn erased(self) -> AnyOrder;
}

/// `IS_EXPOSED` is false below a command, which has preempted already.
#[derive(Clone, Copy)]
pub struct Tick<const IS_EXPOSED: bool>;

/// Gives `Running` until the subtree has stopped.
#[derive(Clone, Copy)]
pub struct Stop(pub How);

/// Halts the subtree, and those in it, if they ran when they were embedded.
#[derive(Clone, Copy)]
pub struct Strays;

/// One of those, for a closure, which cannot be generic.
#[derive(Clone, Copy)]
pub enum AnyOrder {
    Tick,
    Stop(How),
    Strays,
}

impl<const IS_EXPOSED: bool> Order for Tick<IS_EXPOSED> {
    const IS_EXPOSED: bool = IS_EXPOSED;

    #[inline]
    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status {
        code.tick_in_host(tree, whole, env)
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        AnyOrder::Tick
    }
}

impl Order for Stop {
    #[inline]
    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status {
        if code.stop(self.0, tree, whole, env) { Status::Failure } else { Status::Running }
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        AnyOrder::Stop(self.0)
    }
}

impl Order for Strays {
    #[inline]
    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        mut tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status {
        code.stop(How::AtOnce, tree.as_mut(), whole, env);
        code.halt_strays(tree, whole, env);
        Status::Failure
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        AnyOrder::Strays
    }
}

impl Order for AnyOrder {
    #[inline]
    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Status {
        match self {
            Self::Tick => Tick::<false>.obey(code, tree, whole, env),
            Self::Stop(how) => Stop(how).obey(code, tree, whole, env),
            Self::Strays => Strays.obey(code, tree, whole, env),
        }
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        self
    }
}
