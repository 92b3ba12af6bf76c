//! The root, which keeps the top lane's mark and the last result.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::stop_at;
use super::ticking::{start, tick};
use super::{notices, subtree};
use crate::emit::{Node, field};
use crate::lower::{Slot, Width};

/// The bodies of the methods of bt-core's `Code`. They read `frame` and `nodes`.
pub struct Root {
    pub tick: TokenStream,
    pub stop: TokenStream,
    pub halt_strays: TokenStream,
    pub notice: TokenStream,
}

pub fn of(top: &Node<'_>) -> Root {
    let start =
        start(std::slice::from_ref(top)).map(|start| quote!(let starts = at <= __bt::IDLE; #start));
    let child = tick(top);
    let tick = quote! {
        let at = frame.at.mark();
        #start
        let outcome = #child;
        frame.at.keep(outcome);
        env.root_moved(at, outcome);
        outcome
    };
    Root { tick, stop: stop(top), halt_strays: subtree::halt_strays(top), notice: notice(top) }
}

fn stop(top: &Node<'_>) -> TokenStream {
    let mut child = stop_at(std::slice::from_ref(top));
    if top.plan.below.may_wind_down() {
        child = quote!(if !#child { return false; });
    }
    quote! {
        let at = frame.at.mark();
        if at > __bt::IDLE {
            #child
            if !env.keeps_places(how) { frame.at.keep(__bt::IDLE); }
        }
        true
    }
}

fn notice(top: &Node<'_>) -> TokenStream {
    let slots = top.tree.lowered.slots.iter();
    let wind_downs = slots
        .filter(|slot| matches!(slot, Slot::Shared(Width::WindDown, _)))
        .map(|&slot| field(slot));
    let spares: Vec<_> = top.plan.spares().into_iter().map(field).collect();
    let nodes = notices::pass_on(top);
    // A tree that was embedded while it ran keeps its state until a tick reaches it, so that its
    // actions still end exactly once.
    quote! {
        if notice == __bt::Notice::Reset {
            if frame.at.mark() > __bt::IDLE { return; }
            frame.at.keep(__bt::IDLE);
        }
        #(frame.#wind_downs.passes(notice);)*
        #(frame.#spares = pass.lend(frame.#spares as __bt::u64) as _;)*
        #nodes
    }
}
