//! `Scope`, and `Let`, which is one that makes its value on the way in and drops it on the way out.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_at};
use super::phrases::rule_label;
use super::rule::{FAILURE, Rule};
use super::ticking::tick;
use crate::adapt::Key;
use crate::emit::Node;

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
    let (start, stop_below) = match (enter, make) {
        (Some(fails), _) if node.can_run() => {
            let [start, stop_below] = entering_again(node, &fails);
            (start, Some(stop_below))
        }
        (Some(fails), _) | (_, Some(fails)) => {
            (quote!(if starts && #fails { break 'rule #FAILURE; }), None)
        }
        _ => Default::default(),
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
    let (clean_up, last_words) = (quote!(#on_halted #exit), last_words.unwrap_or_default());
    Some(Rule { tick, stop_below, clean_up, last_words, ..Rule::default() })
}

/// The start of a tick, and the halt of the child, for a `Scope` that is entered on resuming too.
/// `fails` enters it, and says whether that gave an `Err`.
fn entering_again(node: &Node<'_>, fails: &TokenStream) -> [TokenStream; 2] {
    let (id, stop, may_wait) =
        (node.id(), stop_at(&node.children()), node.plan.below.may_wind_down());
    let [stop, settle, halt] = {
        let below = if may_wait { quote!(stopped &= #stop;) } else { stop };
        let halts = Halts::of(node, &[below]);
        [quote!(__bt::How::Stop), quote!(__bt::How::Settle), quote!(how)]
            .map(|how| halts.step(&how, &quote!(at)))
    };
    if !may_wait {
        let start = quote!(if (starts || resumes) && #fails {
            if resumes { #stop let how = __bt::How::Begin; #halt }
            break 'rule #FAILURE;
        });
        return [start, halt];
    }
    // A restored child may owe a wind-down. A stop runs that, and needs no mark of this node's.
    let start = quote! {
        let is_locked_out = if starts || resumes {
            #fails
        } else {
            __E::SUSPENDS && env.phase(#id, __bt::None) == __bt::Phase::LockedOut
        };
        if is_locked_out {
            if __E::SUSPENDS && !starts {
                let has_stopped = #stop || #settle;
                env.phase(#id, __bt::Some(if has_stopped { __bt::Phase::Plain } else { __bt::Phase::LockedOut }));
                if !has_stopped { break 'rule at; }
                let how = __bt::How::Begin;
                #halt;
            }
            break 'rule #FAILURE;
        }
    };
    let stop_below = quote!({
        if __E::SUSPENDS && was == __bt::Phase::RestoredAboveAWindDown && how != __bt::How::AtOnce {
            _ = #fails;
        }
        #halt
    });
    [start, stop_below]
}
