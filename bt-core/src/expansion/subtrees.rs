//! The `context` and `view` closures of a `SubTree`.

use core::marker::PhantomData;
use core::pin::Pin;

use super::checked::For;
use super::closures::Numbered;
use crate::engine::frame::Setting;
use crate::engine::subtree::SubTree;
use crate::engine::view::{Errand, ViewOf, Viewer};
use crate::engine::ways::{Lens, PartOf, WithLens};
use crate::{Node, Status};

/// The `N`th closure of a named tree, when it is a `context`.
pub trait LensCode<C, T, const N: usize> {
    fn lend<W: WithLens<C, T>>(&self, user: W) -> W::Output;
}

impl<S: Setting<Params: LensCode<S::Context, T, N>>, T, const N: usize> Lens<S, T> for Numbered<N> {
    #[inline(always)]
    fn lend<W: WithLens<S::Context, T>>(&mut self, params: &S::Params, user: W) -> W::Output {
        params.lend(user)
    }
}

pub struct StoredLens<F, Part>(F, PhantomData<fn(&mut Part)>);

/// Embeds `tree` in an anonymous tree.
#[inline(always)]
pub fn lens<C, M, Part, F, T>(
    _: For<C>,
    marks: M,
    lens: F,
    tree: T,
) -> SubTree<M, T, PartOf<StoredLens<F, Part>>>
where
    F: FnMut(&mut C) -> &mut Part,
    T: Node<Part>,
{
    SubTree { marks, tree, way: PartOf(StoredLens(lens, PhantomData)) }
}

impl<S: Setting, Part, T: Node<Part>, F: FnMut(&mut S::Context) -> &mut Part> Lens<S, T>
    for StoredLens<F, Part>
{
    #[inline(always)]
    fn lend<W: WithLens<S::Context, T>>(&mut self, _: &S::Params, user: W) -> W::Output {
        user.apply(&mut self.0)
    }
}

/// The `N`th closure of a named tree, when it is a `view`.
pub trait ViewCode<C, T, const N: usize> {
    fn send(&self, context: Option<&mut C>, tree: Pin<&mut T>, errand: Errand<'_>) -> Status;
}

impl<S: Setting<Params: ViewCode<S::Context, T, N>>, T, const N: usize> Viewer<S, T>
    for Numbered<N>
{
    #[inline(always)]
    fn send(
        &mut self,
        params: &S::Params,
        context: Option<&mut S::Context>,
        tree: Pin<&mut T>,
        errand: Errand<'_>,
    ) -> Status {
        params.send(context, tree, errand)
    }
}

pub struct StoredView<F>(F);

/// Embeds `tree` in an anonymous tree.
#[inline(always)]
pub fn view<C, M, T, F>(
    _: For<C>,
    marks: M,
    tree: T,
    send: F,
) -> SubTree<M, T, ViewOf<StoredView<F>>>
where
    F: FnMut(Option<&mut C>, Pin<&mut T>, Errand<'_>) -> Status,
{
    SubTree { marks, tree, way: ViewOf(StoredView(send)) }
}

impl<S: Setting, T, F> Viewer<S, T> for StoredView<F>
where
    F: FnMut(Option<&mut S::Context>, Pin<&mut T>, Errand<'_>) -> Status,
{
    #[inline(always)]
    fn send(
        &mut self,
        _: &S::Params,
        context: Option<&mut S::Context>,
        tree: Pin<&mut T>,
        errand: Errand<'_>,
    ) -> Status {
        self.0(context, tree, errand)
    }
}

/// Calls the user's closure, whose value may borrow from the context.
#[inline(always)]
pub fn make_view<'a, C, V>(
    context: Option<&'a mut C>,
    make: impl FnOnce(&'a mut C) -> V,
) -> Option<V> {
    context.map(make)
}
