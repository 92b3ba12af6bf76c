//! A tree behind a `Pin`.

use core::ops::DerefMut;
use core::pin::Pin;

use super::code::{Code, Facts, Layout, Remakes};
use super::env::Env;
use super::forward::{forward, layer};
use super::layer::Layer;
use super::marks::Mark;
use super::notices::Notice;
use super::pass::{Mode, Pass};
use super::setting::Setting;
use super::steps::How;
use crate::outline::shape::Shape;

/// The layout or the code `K`, of a tree that is behind a `Pin`.
#[derive(Clone, Copy)]
pub struct Behind<K>(pub(super) K);

impl<L: Layout> Layout for Behind<L> {
    type Room = L::Room;

    const FACTS: Facts = Facts { is_a_pointer: true, remakes: Remakes::Nothing, ..L::FACTS };
    const SHAPE: &'static Shape = L::SHAPE;
    const END: Mark = L::END;
}

impl<K: Setting> Setting for Behind<K> {
    type Context = K::Context;
    type Frame = K::Frame;
    type Error = K::Error;
    type Store = K::Store;

    const HZ: u32 = K::HZ;
    const IS_SAVED: bool = K::IS_SAVED;
}

impl<P: DerefMut<Target: Sized>, K: Code<P::Target>> Code<Pin<P>> for Behind<K> {
    type Layout = K::Layout;

    #[inline]
    fn tick<E: Env<Self>>(
        self,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> Mark {
        self.0.tick(tree.as_deref_mut(), whole, &mut Through { outer })
    }

    #[inline]
    fn frame(self, tree: Pin<&mut Pin<P>>) -> &mut K::Frame {
        self.0.frame(tree.as_deref_mut())
    }

    #[inline]
    fn stop<E: Env<Self>>(
        self,
        how: How,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) -> bool {
        self.0.stop(how, tree.as_deref_mut(), whole, &mut Through { outer })
    }

    #[inline]
    fn halt_strays<E: Env<Self>>(
        self,
        tree: Pin<&mut Pin<P>>,
        whole: &mut E::Whole,
        outer: &mut E,
    ) {
        self.0.halt_strays(tree.as_deref_mut(), whole, &mut Through { outer });
    }

    #[inline]
    fn notice<M: Mode>(self, notice: Notice, tree: Pin<&mut Pin<P>>, pass: &mut Pass<M>) {
        self.0.notice(notice, tree.as_deref_mut(), pass);
    }
}

/// The layer that goes through a `Pin`, and changes nothing.
struct Through<'a, E> {
    outer: &'a mut E,
}

impl<E: Layer> Layer for Through<'_, E> {
    layer!(E, E::SURROUNDINGS);
}

impl<S: Setting, E: Env<Behind<S>>> Env<S> for Through<'_, E> {
    type Whole = E::Whole;

    forward!(E as Behind<S>: context store report steer preempt preempt_far);
}
