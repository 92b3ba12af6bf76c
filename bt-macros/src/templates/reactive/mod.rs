//! `ReactiveSequence` and `ReactiveFallback`: from the first child on every tick.

mod halt_first;
mod span;

use proc_macro2::TokenStream;
use quote::quote;
use span::{Span, halts_first};

use super::halting::{Halts, stop_only_branch};
use super::notices::{Notice, send_below};
use super::phrases::{and, or, when};
use super::rule::{Ending, FAILURE, Rule};
use super::wide;
use crate::emit::Node;

pub fn reactive(node: &Node<'_>, go_on: Ending) -> Rule {
    let halts_first = halts_first(node);
    let all = Span { node, go_on, plans: &node.plan.children, nodes: node.nodes.clone() };
    let (halts, steps) = if halts_first { all.halting_first() } else { starting_first(&all) };
    if !node.can_run() {
        return Rule::of(quote!('pass: { #steps }));
    }
    // A command that displaces the old child takes its mark.
    let [share, take_back] = if halts_first {
        let old = quote!(__bt::Old { at: __bt::Cell::new(at), phase: env.phase() });
        [quote!(let old = &#old;), quote!(let at = old.at.get();)]
    } else {
        Default::default()
    };
    let pass = quote! {
        #share
        let (outcome, not_reached) = 'pass: { #steps };
        #take_back
    };
    let Some(winds_down) = node.winds_down() else {
        let halt = halts.halt_or(&quote!());
        let tick = quote!('rule: { #pass if at >= not_reached { #halt } outcome });
        return Rule { tick, stop_below: halts.below(), ..Rule::default() };
    };
    let (carry_on, decided, result) = (halts.carry_on(), node.rest(1), go_on.other());
    let is_decided = and(&winds_down, &quote!(at == #decided));
    let carry_on_first = halts_first.then(|| when(&winds_down, quote!(#carry_on;)));
    let has_work = or(&winds_down, &quote!(at != #FAILURE));
    let (halt, excuse) = (halts.halt(&quote!(at)), send_below(Notice::WindsDown, node));
    let tick = quote!({
        let is_decided = #is_decided;
        let (outcome, at) = if is_decided {
            (#result, #FAILURE)
        } else {
            #carry_on_first
            #pass
            (outcome, if at >= not_reached { at } else { #FAILURE })
        };
        let stopped = !(#has_work) || #halt;
        if is_decided { #excuse }
        if stopped || __bt::runs(outcome) { outcome } else { #decided }
    });
    Rule { tick, stop_below: halts.below(), ..Rule::default() }
}

fn starting_first<'a>(all: &Span<'a>) -> (Halts<'a>, TokenStream) {
    let (children, may_wait) = (all.children(), all.node.plan.below.may_wind_down());
    let halting = if may_wait {
        children.iter().map(|child| all.stop(child)).collect()
    } else {
        vec![stop_only_branch(&children)]
    };
    let mut steps: Vec<_> = children.iter().map(|child| all.step(child)).collect();
    let (last, earlier) = (steps.pop(), wide::in_order(&steps, &quote!('pass)));
    (Halts::of(all.node, halting), quote!(#earlier #last))
}
