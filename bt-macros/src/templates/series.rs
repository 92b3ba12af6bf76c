//! Nodes that take their children in turn, and resume at the one that runs.

use proc_macro2::TokenStream;
use quote::quote;

use super::phrases::rule_label;
use super::rule::{Ending, FAILURE, Rule, SUCCESS};
use super::ticking::tick;
use super::wide;
use crate::emit::Node;
use crate::lower::Role;
use crate::tokens::number;

/// `Sequence` and `Fallback`, and those that yield.
pub fn series(node: &Node<'_>, go_on: Ending) -> Rule {
    Rule::of(in_turn(&node.children(), node.plan.marks.end, go_on, None))
}

/// Its memory is the mark before the child that is next.
pub fn with_memory(node: &Node<'_>) -> Option<Rule> {
    let place = node.slot(Role::Memory)?;
    let series = in_turn(&node.children(), node.plan.marks.end, SUCCESS, Some(&place));
    Some(Rule::of(quote!({
        let at = if starts { #place.mark() } else { at };
        let outcome = #series;
        if outcome == #SUCCESS {
            #place = 0;
            // Its next run begins elsewhere, even if this one took a single tick.
            env.wake_now();
        }
        outcome
    })))
}

pub fn try_catch(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let (catch, body) = children.split_last()?;
    let (first, end) = (catch.plan.marks.start, number(catch.plan.marks.start));
    let (body, catch) = (in_turn(body, first, SUCCESS, None), tick(catch));
    let body = if node.can_run() { quote!(if at < #end { #body } else { #FAILURE }) } else { body };
    Some(Rule::of(quote!(match #body {
        #FAILURE => match #catch {
            #SUCCESS => #FAILURE,
            outcome => outcome,
        },
        outcome => outcome,
    })))
}

/// An expression that ticks the children for as long as they give `go_on`. `at` is below `end`.
fn in_turn(
    children: &[Node<'_>],
    end: usize,
    go_on: Ending,
    place: Option<&TokenStream>,
) -> TokenStream {
    let yields = children.iter().skip(1).map(|next| next.plan.yielded.map(number));
    let steps: Vec<_> = (children.iter().zip(yields))
        .map(|(child, yielded)| {
            let (tick, started) = (tick(child), child.rest(0));
            let remember = place.zip(yielded.as_ref()).map(|(place, next)| quote!(#place = #next;));
            let yield_if_new =
                yielded.map(|next| quote!(if at < #started { env.wake_now(); break 'rule #next; }));
            let step = quote! {
                let outcome = #tick;
                if outcome != #go_on { break 'rule outcome; }
                #remember
                #yield_if_new
            };
            (child.plan.marks.end, step)
        })
        .collect();
    let (steps, last) = (wide::from_mark(&steps, end, &quote!('rule)), children.last().map(tick));
    let label = rule_label(!steps.is_empty());
    quote!(#label { #steps #last })
}
