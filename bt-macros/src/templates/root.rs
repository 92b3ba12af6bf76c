//! The root, which keeps the top lane's mark and the last result.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::stop_at;
use super::phrases::implies;
use super::ticking::{start, tick};
use super::{notices, subtree};
use crate::emit::{Node, Tree, field};
use crate::lower::{Slot, Width};
use crate::tokens::{number, range};

/// The bodies of the methods of bt-core's `Code`. They read `frame` and `nodes`.
pub struct Root {
    pub tick: TokenStream,
    pub stop: TokenStream,
    pub halt_strays: TokenStream,
    pub notice: TokenStream,
}

pub fn of(top: &Node<'_>) -> Root {
    let stop = stop(top, top.winds_down().as_ref());
    let start =
        start(std::slice::from_ref(top)).map(|start| quote!(let starts = at <= __bt::IDLE; #start));
    let child = tick(top);
    let tick = quote! {
        let at = frame.at.mark();
        #start
        let outcome = #child;
        frame.at.keep(outcome);
        env.root_moved(at, outcome);
        __bt::status(outcome)
    };
    let root = Root { tick, stop, halt_strays: subtree::halt_strays(top), notice: notice(top) };
    if top.plan.is_booked { root.with_book() } else { root }
}

impl Root {
    /// For a tree that takes snapshots, which also has its `book`. Its root may be restored.
    fn with_book(self) -> Self {
        let Self { tick, stop, halt_strays, notice } = self;
        let layer = quote!(let env = &mut __bt::booked(env, book, 0););
        Self {
            tick: quote!(#layer __bt::Env::<Self>::reached(env, 0, false, __bt::KeepsItsPlace); #tick),
            stop: quote!(#layer __bt::Env::<Self>::phase(env, 0, __bt::Some(__bt::Phase::Plain)); #stop),
            halt_strays: if halt_strays.is_empty() {
                halt_strays
            } else {
                quote!(#layer #halt_strays)
            },
            notice,
        }
    }
}

/// While the tree winds down, the end of its marks is added to its mark.
fn stop(top: &Node<'_>, winds_down: Option<&TokenStream>) -> TokenStream {
    let child = stop_at(std::slice::from_ref(top));
    let Some(winds_down) = winds_down else {
        return quote! {
            let at = frame.at.mark();
            if at > __bt::IDLE {
                #child
                if !env.keeps_places(how) { frame.at.keep(__bt::IDLE); }
            }
            true
        };
    };
    let (marks, end) = (range(&top.plan.marks), number(top.plan.marks.end));
    let has_stopped = implies(winds_down, &quote!(frame.at.mark() < #end));
    let body = quote! {
        let __bt::Some((how, at)) = how.for_lane(frame.at.mark(), #marks, #winds_down) else {
            return #has_stopped;
        };
        let stopped = #child;
        if !env.keeps_places(how) { frame.at.keep(if stopped { __bt::IDLE } else { at + #end }); }
        stopped
    };
    let name = top.name("stop_above_");
    top.tree.method(
        &quote!(#[inline(never)] fn #name),
        &quote!(how: __bt::How,),
        &top.nodes,
        &quote!(-> __bt::bool),
        &body,
    );
    Tree::call(&name, &quote!(how,), &top.nodes)
}

fn notice(top: &Node<'_>) -> TokenStream {
    let slots = top.tree.lowered.slots.iter();
    let wind_downs = slots
        .filter(|slot| matches!(slot, Slot::Shared(Width::WindDown, _)))
        .map(|&slot| field(slot));
    let nodes = notices::pass_on(top);
    // A tree that was embedded while it ran keeps its state until a tick reaches it, so that its
    // actions still end exactly once.
    quote! {
        if notice == __bt::Notice::Reset {
            if frame.at.mark() > __bt::IDLE { return; }
            frame.at.keep(__bt::IDLE);
        }
        #(frame.#wind_downs.passes(notice);)*
        #nodes
    }
}
