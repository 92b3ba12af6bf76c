//! Puts each node's rule into the structs that hold it and its children.

use bt_syntax::catalog::{Arity, Flow, Kind};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::layout::{Bits, Lane, Placed, Taken, Width};
use super::{Assembler, Piece};

/// The fields of a `Branch` or `Group`.
const FIELDS: [&str; 4] = ["a", "b", "d", "e"];

impl Assembler<'_, '_> {
    /// The node in `lane`, and the slots that are taken with it and all below it.
    pub(super) fn node(&mut self, placed: &Placed<'_>, lane: Lane, taken: Taken) -> (Piece, Taken) {
        let (node, runtime) = (placed.node, self.runtime.clone());
        let (first, end) = (placed.marks.start, placed.marks.end);
        let slot = self.mark_slot(lane);
        let marks = Piece::constant(quote!(#runtime::Marks<#first, #end, #slot>));
        let outer_handler = self.handler.clone();
        (self.taken, self.taken_between_runs) = (taken, taken);
        let rule = self.rule(node, &marks).unwrap_or_else(|| {
            Piece::inferred(quote!(::core::compile_error!("`bt!` lost an argument of this node")))
        });

        let (row, own) = (node.kind.row(), self.taken_between_runs);
        let mut children = Vec::new();
        let taken = self.taken.share(row.flow, placed.children.iter(), |child, taken| {
            let (piece, taken) = self.node(child, child.lane.unwrap_or(lane), taken);
            children.push(self.in_lane(child, piece));
            taken
        });
        let piece = match row.arity {
            Arity::Leaf if node.kind == Kind::SubTree => rule,
            Arity::Leaf => {
                let otherwise = self.otherwise(node);
                self.tuple("Leaf", &[], &[marks, rule, otherwise])
            }
            _ => self.branch(&marks, &rule, row.flow, children),
        };
        self.handler = outer_handler;
        (piece, taken.max(own))
    }

    fn branch(&self, marks: &Piece, rule: &Piece, flow: Flow, mut children: Vec<Piece>) -> Piece {
        let runtime = &self.runtime;
        if matches!(flow, Flow::BodyThenLast | Flow::WindsDown) {
            let mut last = self.field(children.pop().into_iter().collect());
            if flow == Flow::WindsDown {
                last = self.constructed("WindDown", &[last]);
            }
            children = vec![self.field(children), last];
        }
        let Piece { ty, value } = self.fields(children);
        let (Piece { ty: marks_type, value: marks }, Piece { ty: rule_type, value: rule }) =
            (marks, rule);
        Piece {
            ty: quote!(#runtime::Branch<#marks_type, #rule_type, #ty>),
            value: quote!(#runtime::Branch { marks: #marks, rule: #rule, #value }),
        }
    }

    /// The four type arguments and fields that hold `children`, evenly and from the left.
    fn fields(&self, children: Vec<Piece>) -> Piece {
        let mut rest = children.into_iter();
        let (types, values): (Vec<_>, Vec<_>) = (1..=FIELDS.len())
            .rev()
            .map(|fields_left| {
                let share = rest.len().div_ceil(fields_left);
                let Piece { ty, value } = self.field(rest.by_ref().take(share).collect());
                (ty, value)
            })
            .unzip();
        let names = FIELDS.map(|name| Ident::new(name, Span::call_site()));
        Piece { ty: quote!(#(#types),*), value: quote!(#(#names: #values),*) }
    }

    fn field(&self, mut children: Vec<Piece>) -> Piece {
        let runtime = &self.runtime;
        if children.len() < 2 {
            return children.pop().unwrap_or_else(|| self.unit("Nil"));
        }
        let Piece { ty, value } = self.fields(children);
        Piece { ty: quote!(#runtime::Group<#ty>), value: quote!(#runtime::Group { #value }) }
    }

    fn in_lane(&self, placed: &Placed<'_>, node: Piece) -> Piece {
        let Some(slot) = placed.lane.map(|lane| self.mark_slot(lane)) else { return node };
        // Futures are in the frame, so only a subtree can need pinning, and none in a named tree.
        let (runtime, nothing) = (&self.runtime, Piece::unit(quote!(())));
        let is_pinned = self.host.is_none() && placed.node.contains(Kind::SubTree);
        let holding = self.path(if is_pinned { "Pinned" } else { "Unpinned" });
        let fields = if is_pinned { [node, nothing] } else { [nothing, node] };
        let (types, [pinned, unpinned]) =
            (fields.each_ref().map(|field| &field.ty), fields.each_ref().map(|field| &field.value));
        Piece {
            ty: quote!(#runtime::Lane<#slot, #holding, #(#types),*>),
            value: quote!(#runtime::Lane {
                slot: #runtime::PhantomData::<(#slot, #holding)>, pinned: #pinned, unpinned: #unpinned,
            }),
        }
    }

    fn mark_slot(&self, lane: Lane) -> TokenStream {
        let runtime = &self.runtime;
        match lane {
            Lane::Root => self.path("AtRoot"),
            Lane::Unused => self.path("Unused"),
            Lane::Quarter(Bits { byte, shift }) => quote!(#runtime::Quarter<#byte, #shift>),
            Lane::Primed(Bits { byte, shift }) => quote!(#runtime::Primed<#byte, #shift>),
            Lane::Slot(width, index) => self.slot_at(width, index).ty,
        }
    }

    /// A slot for the node that is being assembled.
    pub(super) fn slot(&mut self, width: Width) -> Piece {
        let index = self.taken.take(width);
        self.slot_at(width, index)
    }

    fn slot_at(&self, width: Width, index: usize) -> Piece {
        let (runtime, width) = (&self.runtime, self.path(width.name()));
        Piece::constant(quote!(#runtime::Slot<#width, #index>))
    }

    /// Lets the child reuse the slots that `assemble` takes, which must be the node's last.
    pub(super) fn between_runs(&mut self, assemble: impl FnOnce(&mut Self) -> Piece) -> Piece {
        let before = self.taken;
        let piece = assemble(self);
        self.taken_between_runs = std::mem::replace(&mut self.taken, before);
        piece
    }

    /// The type of the `Slots` of a tree.
    pub(super) fn slots(&self, root: Width, taken: Taken) -> TokenStream {
        let (runtime, root) = (&self.runtime, self.path(root.name()));
        let rows = Width::ALL.map(|width| match (self.path(width.name()), taken.count(width)) {
            (_, 0) => self.path("Unused"),
            (ty, count) => quote!([#ty; #count]),
        });
        quote!(#runtime::Slots<#root, #(#rows),*>)
    }
}
