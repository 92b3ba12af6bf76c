//! `Scope`, and `Let`, which is one that makes its value on the way in and drops it on the way out.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::decorators::giving_up;
use super::halting::{Halts, stop_at, stop_only_branch};
use super::phrases::rule_label;
use super::rule::{FAILURE, Rule};
use super::ticking::tick;
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;

pub fn scope(node: &Node<'_>) -> Option<Rule> {
    let (id, children) = (node.id(), node.children());
    let announce = |call: TokenStream| node.for_checker(quote!(env.calls(#id, __bt::Call::#call);));
    let hook = |name, call| node.hook(Key::Argument(name)).map(|hook| (announce(call), hook));
    let [exit, on_halted] = [hook("exit", quote!(Exit)), hook("on_halted", quote!(OnHalted))]
        .map(|hook| hook.map(|(announce, hook)| quote!(#announce _ = #hook;)));
    let release = node.hook(Key::Release).map(|release| quote!(#release;));
    let [enter, make] = ["enter", FIRST].map(|name| {
        let (attempt, announce) =
            (node.attempt(Key::Argument(name), None)?, announce(quote!(Enter)));
        Some(quote!({ #announce #attempt.is_none() }))
    });
    let (mut clean_up, mut stop_below) = (quote!(#on_halted #exit), None);
    let start = match (enter, make) {
        (Some(fails), _) if node.plan.may_lock_out => {
            let ([start, below], rest) = (above_a_wind_down(node, &fails)?, node.rest(0));
            (clean_up, stop_below) = (quote!(if at != #rest { #clean_up }), Some(below));
            start
        }
        // It is entered on resuming too. A child that was suspended has nothing to wait for.
        (Some(fails), _) if node.can_run() => {
            let (name, may_wait) = (node.name("stop_below_"), node.plan.below.may_wind_down());
            let halts = Halts::with_body(node, name, &node.nodes, may_wait, &stop_at(&children));
            let halt = halts.halt(&quote!(at));
            stop_below = halts.below();
            quote!(if (starts || __E::SUSPENDS && env.resumes(starts)) && #fails {
                if __E::SUSPENDS && !starts { _ = #halt; }
                break 'rule #FAILURE;
            })
        }
        (Some(fails), _) | (_, Some(fails)) => {
            quote!(if starts && #fails { break 'rule #FAILURE; })
        }
        _ => TokenStream::new(),
    };
    let (child, on_result) = (tick(children.first()?), exit.iter().chain(&release));
    let label = rule_label(!start.is_empty());
    let tick = quote!(#label {
        #start
        let outcome = #child;
        #(if !__bt::runs(outcome) { #on_result })*
        outcome
    });
    let last_words = release.map(|release| quote!(if !env.keeps_places(how) { #release }));
    Some(Rule {
        tick,
        stop_below,
        clean_up,
        last_words: last_words.unwrap_or_default(),
        ..Rule::default()
    })
}

/// The start of a tick, and the halt of the child, where that may be restored and owe a wind-down.
/// `fails` enters the node, and says whether that gave an `Err`.
fn above_a_wind_down(node: &Node<'_>, fails: &TokenStream) -> Option<[TokenStream; 2]> {
    let halts = Halts::of(node, vec![stop_only_branch(&node.children())]);
    let ((waits, give_up), owes_below) = (giving_up(node, &halts), node.slot(Role::OwesBelow)?);
    let start = quote!(if #waits || (starts || env.resumes(starts)) && { #owes_below = 0; #fails } {
        if !starts { #give_up }
        break 'rule #FAILURE;
    });
    // The wind-down may need what the node sets up.
    let stop = halts.below();
    let stop_below = quote!({
        if env.owes(how) && ::core::mem::take(&mut #owes_below) != 0 && !how.is_at_once() { _ = #fails; }
        #stop
    });
    Some([start, stop_below])
}
