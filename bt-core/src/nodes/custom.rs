//! Users' own inner nodes.

use super::prelude::*;
use crate::engine::rule::Preemption;
use crate::{Control, Decorator, Status};

/// Whether a user's node has yet to give its result. One that has given it, and waits for a
/// wind-down, is not told of a halt: its run has ended already.
pub trait Pending {
    fn set(&mut self, is_pending: bool);
    fn take(&mut self) -> bool;
}

impl Pending for bool {
    #[inline(always)]
    fn set(&mut self, is_pending: bool) {
        *self = is_pending;
    }

    #[inline(always)]
    fn take(&mut self) -> bool {
        core::mem::take(self)
    }
}

/// For a node with nothing below it that could wind down.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NeverWaits;

impl Pending for NeverWaits {
    #[inline(always)]
    fn set(&mut self, _: bool) {}

    #[inline(always)]
    fn take(&mut self) -> bool {
        true
    }
}

macro_rules! users_nodes {
    ($($rule:ident: $trait:ident),*) => {$(
        /// Its [`Preemption`], the user's value, and whether that is [`Pending`].
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $rule<P, T, W>(pub P, pub T, pub W);

        impl<P: Preemption, T, W> Rule for $rule<P, T, W> {
            type Rest = Decides;
            type Children = SideBySide;

            const START: Start = if P::PREEMPTS { Start::Command } else { Start::Lends };
            const HEARS_PARENT: bool = true;
        }

        impl<S: Setting, P: Preemption, T: $trait<S::Context>, W: Pending> InnerRule<S>
            for $rule<P, T, W>
        {
            #[cfg_attr(merge_ticks, inline(always))]
            fn tick(&mut self, run: &mut impl Run<S, Self>) -> Outcome {
                let (Self(_, node, pending), starts) = (self, run.starts());
                run.carry_on_wind_downs();
                let status = {
                    let (mut children, context) = run.lend::<P>();
                    if starts {
                        node.on_start(&mut children, context)
                    } else {
                        node.on_running(&mut children, context)
                    }
                };
                run.wake_as(|context| node.next_tick(context));
                pending.set(status == Status::Running);
                run.give(status)
            }

            #[inline]
            fn on_halted(&mut self, _: Home<'_, S>, context: &mut S::Context) {
                if self.2.take() {
                    self.1.on_halted(context);
                }
            }

            #[inline]
            fn on_reset(&mut self) {
                self.1.on_reset();
            }

            #[cfg_attr(merge_ticks, inline(always))]
            fn on_parent_start(&mut self) {
                self.1.on_parent_start();
            }
        }
    )*};
}

users_nodes!(UserControl: Control, UserDecorator: Decorator);
