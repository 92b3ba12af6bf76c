//! What a host asks of a subtree.

use core::pin::Pin;

use super::code::Code;
use super::env::Env;
use super::marks::{Mark, SUCCESS, outcome};
use super::root;
use super::steps::How;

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
    ) -> Mark;

    fn erased(self) -> AnyOrder;
}

/// `IS_EXPOSED` is false below a command, which has preempted already.
#[derive(Clone, Copy)]
pub struct Tick<const IS_EXPOSED: bool> {
    /// The subtree was idle when it was embedded, so its host knows all that has happened to it.
    pub was_idle: bool,
}

/// Gives [`SUCCESS`] once the subtree has stopped.
#[derive(Clone, Copy)]
pub struct Stop {
    pub how: How,
    pub was_idle: bool,
}

/// Halts the subtree, and those in it, if they ran when they were embedded.
#[derive(Clone, Copy)]
pub struct Strays;

/// One of those, for a closure, which cannot be generic.
#[derive(Clone, Copy)]
pub enum AnyOrder {
    Tick(Tick<false>),
    Stop(Stop),
    Strays,
}

impl<const IS_EXPOSED: bool> Order for Tick<IS_EXPOSED> {
    const IS_EXPOSED: bool = IS_EXPOSED;

    #[inline]
    fn obey<T, K: Code<T>, E: Env<K>>(
        self,
        code: K,
        mut tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark {
        if !K::IS_SAVED || self.was_idle {
            return code.tick_in_host(tree, whole, env);
        }
        let outer = env.phase();
        root::resume(code, tree.as_mut(), env);
        let outcome = code.tick_in_host(tree, whole, env);
        env.enter_phase(outer);
        outcome
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        AnyOrder::Tick(Tick { was_idle: self.was_idle })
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
    ) -> Mark {
        outcome(if self.was_idle {
            code.stop(self.how, tree, whole, env)
        } else {
            root::stop(code, self.how, tree, whole, env)
        })
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        AnyOrder::Stop(self)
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
    ) -> Mark {
        root::stop(code, How::AT_ONCE, tree.as_mut(), whole, env);
        code.halt_strays(tree, whole, env);
        SUCCESS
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
    ) -> Mark {
        match self {
            Self::Tick(tick) => tick.obey(code, tree, whole, env),
            Self::Stop(stop) => stop.obey(code, tree, whole, env),
            Self::Strays => Strays.obey(code, tree, whole, env),
        }
    }

    #[inline]
    fn erased(self) -> AnyOrder {
        self
    }
}
