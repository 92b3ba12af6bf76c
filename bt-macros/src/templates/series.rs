//! Nodes that take their children in turn, and resume at the one that runs.

use proc_macro2::TokenStream;
use quote::quote;

use super::finding::{self, Turn};
use super::rule::{Ending, FAILURE, Rule, SUCCESS};
use super::ticking::tick;
use crate::emit::Node;
use crate::lower::Role;
use crate::tokens::number;

/// `Sequence` and `Fallback`, and those that yield.
pub fn series(node: &Node<'_>, go_on: Ending) -> Rule {
    Rule::of(in_turn(&node.children(), go_on, None, &tick))
}

/// Its memory is the mark before the child that is next.
pub fn with_memory(node: &Node<'_>) -> Option<Rule> {
    let place = node.slot(Role::Memory)?;
    let series = in_turn(&node.children(), SUCCESS, Some(&place), &tick);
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
    let catch = children.last()?;
    // In the last child's turn the body has succeeded, unless that child was running.
    let end = number(catch.plan.marks.start);
    let result = if catch.can_run() { quote!(__bt::outcome(at < #end)) } else { quote!(#SUCCESS) };
    let (body, catch) = (in_turn(&children, SUCCESS, None, &|_| result.clone()), tick(catch));
    Some(Rule::of(quote!(match #body {
        #FAILURE => match #catch {
            #SUCCESS => #FAILURE,
            outcome => outcome,
        },
        outcome => outcome,
    })))
}

/// An expression that ticks the children for as long as they give `go_on`, and ends in what `last`
/// writes for the last. `at` is not past them.
fn in_turn<'a>(
    children: &[Node<'a>],
    go_on: Ending,
    place: Option<&TokenStream>,
    last: &dyn Fn(&Node<'a>) -> TokenStream,
) -> TokenStream {
    let step = |(index, child): (usize, &Node<'a>)| {
        let (end, rows) = (child.plan.marks.end, child.plan.end_row - child.plan.row);
        let Some(next) = children.get(index + 1) else {
            return Turn { code: last(child), end, rows };
        };
        let (tick, started) = (tick(child), child.rest(0));
        let yielded = next.plan.yielded.map(number);
        let remember = place.zip(yielded.as_ref()).map(|(place, next)| quote!(#place = #next;));
        let yield_if_new =
            yielded.map(|next| quote!(if at < #started { env.wake_now(); break 'rule #next; }));
        let code = quote! {
            let outcome = #tick;
            if outcome != #go_on { break 'rule outcome; }
            #remember
            #yield_if_new
        };
        Turn { code, end, rows }
    };
    let first = children.first().map_or(0, |child| child.plan.marks.start);
    finding::from_mark(first, &children.iter().enumerate().map(step).collect::<Vec<_>>(), go_on)
}
