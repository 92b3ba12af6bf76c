//! `SubTree`. Its tree keeps its own marks, so here it is a leaf.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::rule::Rule;
use crate::adapt::Key;
use crate::emit::Node;

pub fn subtree(node: &Node<'_>) -> Option<Rule> {
    let (way, site, rest) = (node.kept(Key::Way)?, node.site(), node.rest(0));
    let is_exposed = node.plan.is_exposed && !node.plan.is_command;
    let send = |tree: TokenStream| {
        let order = quote!(__bt::Tick::<#is_exposed>);
        let tick = quote!(__bt::rest_at(#way.send(#order, #site, #tree, frame, whole, env), #rest));
        (tick, quote!(#way.stop(how, #site, #tree, frame, whole, env)))
    };
    let Some(place) = made_in(node) else {
        let (tick, stop) = send(stored(node));
        return Some(Rule { tick, stop_below: Some(stop), ..Rule::default() });
    };
    // A tree that is made at its start lasts until its run or its halt has ended.
    let (make, (tick, stop)) =
        (node.hook(Key::Argument(FIRST)), send(quote!(__bt::Pin::new(&mut tree))));
    let with_tree = |work: TokenStream, goes_on: TokenStream, otherwise: TokenStream| {
        quote!(if let __bt::Some(mut tree) = __bt::borrow(#place) {
            let result = #work;
            if #goes_on { __bt::put(#place, tree) } else { __bt::release(#place) }
            result
        } else {
            #otherwise
        })
    };
    let tick = with_tree(tick, quote!(__bt::runs(result)), quote!(__bt::FAILURE));
    let stop_below = Some(with_tree(stop, quote!(!result), quote!(true)));
    Some(Rule { tick: quote!({ if starts { #make; } #tick }), stop_below, ..Rule::default() })
}

fn stored(node: &Node<'_>) -> TokenStream {
    node.nodes.item(node.plan.row, Key::Value).pinned()
}

/// The arguments that name its place among the locals.
fn made_in(node: &Node<'_>) -> Option<TokenStream> {
    let path = node.code()?.made.as_ref()?.value();
    let locals = node.tree.is_named.then(|| quote!(.locals));
    Some(quote!(#path, &mut frame.own #locals))
}

pub fn notice(node: &Node<'_>) -> Option<TokenStream> {
    let (way, id) = (node.kept(Key::Way)?, node.id());
    let send = |tree| quote!(#way.notice(notice, #id, #tree, frame, pass););
    Some(match made_in(node) {
        None => send(stored(node)),
        Some(place) => {
            let send = send(quote!(__bt::Pin::new(&mut tree)));
            quote!(if let __bt::Some(mut tree) = __bt::borrow(#place) { #send __bt::put(#place, tree); })
        }
    })
}

/// Statements that halt the subtrees at and below a node that ran when they were embedded. One
/// whose context needs a local has no context until a tick reaches it.
pub fn halt_strays(node: &Node<'_>) -> TokenStream {
    let can_stray = node.code().is_some_and(|code| code.made.is_none() && !code.needs_locals);
    if let Some(way) = node.kept(Key::Way).filter(|_| can_stray) {
        let (site, tree) = (node.site(), stored(node));
        return quote!(#way.halt_strays(#site, #tree, frame, whole, env););
    }
    let children = node.plan.below.has_subtrees().then(|| node.children()).unwrap_or_default();
    children.iter().map(halt_strays).collect()
}
