//! `SubTree`. Its tree keeps its own marks, so here it is a leaf.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::book::in_book;
use super::rule::Rule;
use crate::adapt::Key;
use crate::emit::Node;

pub fn subtree(node: &Node<'_>) -> Option<Rule> {
    let (site, rest) = (node.site(), node.rest(0));
    let is_exposed = node.plan.is_exposed && !node.plan.is_command;
    let verb = if node.code()?.is_new { quote!(send) } else { quote!(tick_or_carry_on) };
    let tick = send(node, |way, tree| {
        let order = quote!(__bt::Tick::<#is_exposed>);
        quote!(__bt::rest_at(#way.#verb(#order, #site, #tree, frame, whole, env), #rest))
    })?;
    let stop = send(node, |way, tree| quote!(#way.stop(how, #site, #tree, frame, whole, env)))?;
    let Some(place) = made_in(node) else {
        return Some(Rule { tick, stop_below: Some(stop), ..Rule::default() });
    };
    // A tree that is made at its start lasts until its run or its halt has ended.
    let with_tree = |work: TokenStream, goes_on: TokenStream, otherwise: TokenStream| {
        quote!(if let __bt::Some(mut tree) = __bt::borrow(#place) {
            let result = #work;
            if #goes_on { __bt::put(#place, tree) } else { __bt::release(#place) }
            result
        } else {
            #otherwise
        })
    };
    let make = node.hook(Key::Argument(FIRST));
    let tick = with_tree(tick, quote!(__bt::runs(result)), quote!(__bt::FAILURE));
    let stop_below = Some(with_tree(stop, quote!(!result || env.keeps_places(how)), quote!(true)));
    Some(Rule { tick: quote!({ if starts { #make; } #tick }), stop_below, ..Rule::default() })
}

/// Gives `call` the node's way and its pinned tree. One that is made at its start is in `tree`.
fn send(
    node: &Node<'_>,
    call: impl FnOnce(TokenStream, TokenStream) -> TokenStream,
) -> Option<TokenStream> {
    let way = node.kept(Key::Way)?;
    if made_in(node).is_some() {
        return Some(call(way, quote!(__bt::Pin::new(&mut tree))));
    }
    let [tree, stored_way] = [Key::Value, Key::Way].map(|key| node.nodes.item(node.plan.row, key));
    if node.tree.is_named {
        return Some(call(way, tree.pinned()));
    }
    let (split, [tree, way]) = node.nodes.split(&tree, &stored_way);
    let call = call(way.receiver(), tree.pinned());
    Some(quote!({ #split #call }))
}

/// The arguments that name its place among the locals.
fn made_in(node: &Node<'_>) -> Option<TokenStream> {
    let path = node.code()?.made.as_ref()?.value();
    let locals = node.tree.is_named.then(|| quote!(.locals));
    Some(quote!(#path, &mut frame.own #locals))
}

pub fn notice(node: &Node<'_>) -> Option<TokenStream> {
    let id = node.id();
    let send = send(node, |way, tree| quote!(#way.notice(notice, #id, #tree, frame, pass);))?;
    Some(match made_in(node) {
        None => send,
        Some(place) => quote!(if let __bt::Some(mut tree) = __bt::borrow(#place) {
            #send
            __bt::put(#place, tree);
        }),
    })
}

/// Statements that halt the subtrees at and below a node that ran when they were embedded. One
/// whose context needs a local has no context until a tick reaches it.
pub fn halt_strays(node: &Node<'_>) -> TokenStream {
    if !node.plan.children.is_empty() && node.plan.below.has_subtrees() {
        let halt = |child: &Node<'_>| in_book(node, child, &halt_strays(child));
        return node.children().iter().map(halt).collect();
    }
    let can_stray =
        node.code().is_some_and(|code| !code.is_new && code.made.is_none() && !code.needs_locals);
    let site = node.site();
    let halt = send(node, |way, tree| quote!(#way.halt_strays(#site, #tree, frame, whole, env);));
    halt.filter(|_| can_stray).unwrap_or_default()
}
