//! Decides which nodes store a mark of their own.
//!
//! bt-core numbers the places where a tick can come to rest, and keeps one such mark in a byte.
//! This counts them as it does; a tree for which the two disagree on what fits does not build.

use proc_macro2::Ident;
use quote::quote;

use super::Piece;
use crate::catalog::Kind;

/// Zero stands for no mark.
const IN_A_REGION: usize = 255;
/// The root's byte also holds the last result.
const AT_THE_ROOT: usize = 253;

/// A node, and the number of marks that it needs from its parent.
pub struct Marked {
    pub piece: Piece,
    pub marks: usize,
}

impl Marked {
    /// Gives the node a byte of its own if it has more than `limit` marks.
    fn fit(&mut self, limit: usize, runtime: &Ident) {
        if self.marks > limit {
            let Piece { ty, value } = &self.piece;
            let piece = Piece {
                ty: quote!(#runtime::Region<#ty>),
                value: quote!(#runtime::Region::new(#value)),
            };
            *self = Self { piece, marks: 1 };
        }
    }
}

pub fn under_root(mut node: Marked, runtime: &Ident) -> Piece {
    node.fit(AT_THE_ROOT, runtime);
    node.piece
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
    // The largest first, so that few bytes are added.
    let mut by_size: Vec<_> = children.iter_mut().collect();
    by_size.sort_by_key(|child| std::cmp::Reverse(child.marks));
    for child in by_size {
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
