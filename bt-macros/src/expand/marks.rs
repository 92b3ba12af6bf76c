//! Decides which nodes become regions: with a mark, and perhaps a function, of their own.
//!
//! bt-core numbers the places where a tick can come to rest, and keeps one such mark in a byte.
//! This counts them as it does; a tree for which the two disagree on what fits does not build.

use std::cmp::Reverse;

use bt_syntax::catalog::Kind;
use proc_macro2::Ident;
use quote::quote;

use super::Piece;

/// Zero stands for no mark.
const IN_A_REGION: usize = 255;
/// The root's byte also holds the last result.
const AT_THE_ROOT: usize = 253;

/// More nodes than this in one function make the optimiser slow.
const NODES_IN_A_FUNCTION: usize = 160;
/// Fewer are not worth a call and a byte.
const NODES_WORTH_A_CALL: usize = 8;

/// A node, and what it needs from its parent.
pub struct Marked {
    pub piece: Piece,
    pub marks: usize,
    /// The nodes whose code is inlined into the parent's.
    pub inlined: usize,
}

impl Marked {
    /// Gives the node a byte of its own if it has more than `limit` marks.
    fn fit(&mut self, limit: usize, runtime: &Ident) {
        if self.marks > limit {
            self.enclose(false, runtime);
        }
    }

    fn enclose(&mut self, is_called: bool, runtime: &Ident) {
        let Piece { ty, value } = &self.piece;
        let placement = if is_called { quote!(Called) } else { quote!(Inlined) };
        let piece = Piece {
            ty: quote!(#runtime::Region<#ty, #runtime::#placement>),
            value: quote!(#runtime::Region::new(#value, #runtime::#placement)),
        };
        *self = Self { piece, marks: 1, inlined: if is_called { 1 } else { self.inlined } };
    }
}

pub fn under_root(mut node: Marked, runtime: &Ident) -> Piece {
    node.fit(AT_THE_ROOT, runtime);
    node.piece
}

/// The order in which to make regions, so that few bytes are added.
fn largest_first(children: &mut [Marked], size: fn(&Marked) -> usize) -> Vec<&mut Marked> {
    let mut by_size: Vec<_> = children.iter_mut().collect();
    by_size.sort_by_key(|child| Reverse(size(child)));
    by_size
}

/// Moves the largest children into functions of their own until the rest fit in one. Gives the
/// nodes that stay in it, with their parent.
pub fn split(children: &mut [Marked], runtime: &Ident) -> usize {
    let mut inlined = 1 + children.iter().map(|child| child.inlined).sum::<usize>();
    for child in largest_first(children, |child| child.inlined) {
        if inlined > NODES_IN_A_FUNCTION && child.inlined >= NODES_WORTH_A_CALL {
            inlined -= child.inlined - 1;
            child.enclose(true, runtime);
        }
    }
    inlined
}

/// The children of a node of this kind, in regions where they need one, and the node's marks.
pub fn share(kind: Kind, mut children: Vec<Marked>, runtime: &Ident) -> (Vec<Piece>, usize) {
    let (own, tracks_children) = match kind {
        Kind::Condition
        | Kind::Probe
        | Kind::AlwaysSuccess
        | Kind::AlwaysFailure
        | Kind::Sequence
        | Kind::Fallback
        | Kind::ReactiveSequence
        | Kind::ReactiveFallback
        | Kind::Switch
        | Kind::TryCatch
        | Kind::IfThenElse
        | Kind::Inverter
        | Kind::ForceSuccess
        | Kind::ForceFailure
        | Kind::Timeout
        | Kind::RunOnce
        | Kind::Scope => (0, false),
        Kind::Action
        | Kind::Async
        | Kind::SubTree
        | Kind::Sleep
        | Kind::AlwaysRunning
        | Kind::Repeat
        | Kind::Retry
        | Kind::Delay
        | Kind::KeepRunningUntilFailure => (1, false),
        Kind::Parallel
        | Kind::ParallelAll
        | Kind::WhileDoElse
        | Kind::SequenceWithMemory
        | Kind::AsyncSequence
        | Kind::AsyncFallback
        | Kind::Control
        | Kind::Decorator => (1, true),
    };
    let mut marks = own + children.iter().map(|child| child.marks).sum::<usize>();
    for child in largest_first(&mut children, |child| child.marks) {
        if tracks_children || marks > IN_A_REGION {
            marks -= child.marks;
            child.fit(1, runtime);
            marks += child.marks;
        }
    }
    (
        children.into_iter().map(|child| child.piece).collect(),
        if tracks_children { own } else { marks },
    )
}
