//! Nodes that take their children in turn, and resume at the one that runs.

use proc_macro2::TokenStream;
use quote::quote;

use super::finding;
use super::rule::{Ending, FAILURE, Rule, SUCCESS};
use super::ticking::tick;
use crate::emit::Node;
use crate::lower::Role;
use crate::tokens::number;

/// `Sequence` and `Fallback`, and those that yield.
pub fn series(node: &Node<'_>, go_on: Ending) -> Rule {
    Rule::of(in_turn(&node.children(), go_on, None))
}

/// Its memory is the mark before the child that is next.
pub fn with_memory(node: &Node<'_>) -> Option<Rule> {
    let place = node.slot(Role::Memory)?;
    let series = in_turn(&node.children(), SUCCESS, Some(&place));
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
    let end = number(catch.plan.marks.start);
    let (body, catch) = (in_turn(body, SUCCESS, None), tick(catch));
    let body = if node.can_run() { quote!(if at < #end { #body } else { #FAILURE }) } else { body };
    Some(Rule::of(quote!(match #body {
        #FAILURE => match #catch {
            #SUCCESS => #FAILURE,
            outcome => outcome,
        },
        outcome => outcome,
    })))
}

/// An expression that ticks the children for as long as they give `go_on`. `at` is not past them.
fn in_turn(children: &[Node<'_>], go_on: Ending, place: Option<&TokenStream>) -> TokenStream {
    let step = |(index, child): (usize, &Node<'_>)| {
        let (tick, started) = (tick(child), child.rest(0));
        let Some(next) = children.get(index + 1) else { return (child.plan.marks.end, tick) };
        let yielded = next.plan.yielded.map(number);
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
    };
    let first = children.first().map_or(0, |child| child.plan.marks.start);
    finding::from_mark(first, &children.iter().enumerate().map(step).collect::<Vec<_>>(), go_on)
}
