//! Some children of a reactive node, and the step and the halt of each.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::{Node, Nodes, rows_of};
use crate::lower::Plan;
use crate::templates::halting::{Parking, Step, stop_branch};
use crate::templates::rule::{Ending, FAILURE};
use crate::templates::ticking::tick_from;
use crate::tokens::number;

/// Where nothing can run, there is nothing to halt first.
pub fn halts_first(node: &Node<'_>) -> bool {
    node.arguments().get("halt_first").is_some() && node.can_run()
}

/// Some of the node's children, side by side.
pub struct Span<'a> {
    pub node: &'a Node<'a>,
    pub go_on: Ending,
    pub plans: &'a [Plan],
    pub nodes: Nodes<'a>,
}

impl<'a> Span<'a> {
    pub fn children(&self) -> Vec<Node<'a>> {
        let first = rows_of(self.plans).start;
        let sources = self.node.plan.children.iter().zip(&self.node.source.children);
        let sources = sources.skip_while(|(plan, _)| plan.row < first).take(self.plans.len());
        let child = |(plan, source)| Node { plan, source, ..self.node.clone() }.within(&self.nodes);
        sources.map(child).collect()
    }

    /// Breaks with the outcome, and with the first mark of the children that the tick has not
    /// reached. A child that winds down is not started again before that ends.
    pub fn step(&self, child: &Node<'_>) -> TokenStream {
        let (go_on, rest, marks) = (self.go_on, self.node.rest(0), &child.plan.marks);
        let (start, end) = (number(marks.start), number(marks.end));
        let at = if halts_first(self.node) { quote!(old.at.get()) } else { quote!(at) };
        let (at, later) = if marks.end < self.node.plan.marks.end {
            (quote!(__bt::unless_past(#at, #end)), quote!(#end))
        } else {
            (at, quote!(__bt::Mark::MAX))
        };
        let is_parked = Parking::of(std::slice::from_ref(child))
            .map(|Parking { mark, .. }| quote!(#mark != #FAILURE));
        let (is_parked, tick) = (is_parked.iter(), tick_from(child, &at));
        let result = if self.node.can_run() { quote!((outcome, #later)) } else { quote!(outcome) };
        let ending = if child.plan.end_row < self.node.plan.end_row {
            quote!(if outcome != #go_on { break 'pass #result; })
        } else if self.node.can_run() && self.node.winds_down().is_none() {
            quote!(break 'rule outcome;)
        } else {
            result
        };
        quote! {
            #(if #is_parked { break 'pass (#rest, #start); })*
            let outcome = #tick;
            #ending
        }
    }

    pub fn stop(&self, child: &Node<'_>) -> Step {
        stop_branch(self.node, std::slice::from_ref(child))
    }
}
