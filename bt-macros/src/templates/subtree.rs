//! `SubTree`. Its tree keeps its own marks, so here it is a leaf.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::phrases::in_layer;
use super::rule::{FAILURE, Rule};
use crate::adapt::{Idleness, Key, NodeCode};
use crate::emit::Node;

pub fn subtree(node: &Node<'_>) -> Option<Rule> {
    let (site, rest, code) = (node.site(), node.rest(0), node.code()?);
    let (is_exposed, was_idle) = (node.plan.is_exposed && !node.plan.is_command, code.was_idle());
    let env = if code.is_detached { quote!(&mut __bt::detached(env)) } else { quote!(env) };
    let tick = send(node, |way, tree| {
        let order = quote!(__bt::Tick::<#is_exposed> { was_idle: #was_idle });
        quote!(__bt::resting(#way.tick(#order, starts, #site, #tree, whole, #env), #rest))
    })?;
    let stop = send(
        node,
        |way, tree| quote!(#way.stop(__bt::Stop { how, was_idle: #was_idle }, #site, #tree, whole, #env)),
    )?;
    if code.made.is_none() {
        return Some(Rule { tick, stop_below: Some(stop), ..Rule::default() });
    }
    // A tree that is made at its start lasts until its run or its halt has ended.
    let (make, place) = (node.hook(Key::Argument(FIRST)), made_in(node)?);
    let tick = with_made(node, &tick, &quote!(#FAILURE))?;
    let tick = quote!({
        if starts { #make; }
        let outcome = #tick;
        if !__bt::runs(outcome) { __bt::release(#place); }
        outcome
    });
    let stop_below = with_made(node, &stop, &quote!(true));
    let last_words = quote!(if !env.keeps_places(how) { __bt::release(#place); });
    Some(Rule { tick, stop_below, last_words, ..Rule::default() })
}

/// Gives `call` the node's way, and its pinned tree with the frame. One that is made at its start is
/// in `tree`.
fn send(
    node: &Node<'_>,
    call: impl FnOnce(TokenStream, TokenStream) -> TokenStream,
) -> Option<TokenStream> {
    let (way, code) = (node.kept(Key::Way)?, node.code()?);
    if code.made.is_some() {
        let tree = if code.is_detached {
            quote!(__bt::Pin::new(tree), &mut ())
        } else {
            quote!(__bt::Pin::new(&mut tree), frame)
        };
        return Some(call(way, tree));
    }
    let with_frame = |tree: TokenStream| quote!(#tree, frame);
    let [tree, stored_way] = [Key::Value, Key::Way].map(|key| node.nodes.item(node.plan.row, key));
    if node.tree.is_named {
        return Some(call(way, with_frame(tree.pinned())));
    }
    let (split, [tree, way]) = node.nodes.split(&tree, &stored_way);
    let call = call(way.receiver(), with_frame(tree.pinned()));
    Some(quote!({ #split #call }))
}

/// The arguments that name its place among the locals.
fn made_in(node: &Node<'_>) -> Option<TokenStream> {
    let path = node.code()?.made.as_ref()?.value();
    let locals = node.tree.is_named.then(|| quote!(.locals));
    Some(quote!(#path, &mut frame.own #locals))
}

/// An expression that gives `work` the `tree` that was made. That leaves the frame meanwhile, if the
/// way to it needs the rest.
fn with_made(node: &Node<'_>, work: &TokenStream, otherwise: &TokenStream) -> Option<TokenStream> {
    let place = made_in(node)?;
    Some(if node.code()?.is_detached {
        quote!(if let __bt::Some(tree) = __bt::look_up(#place) { #work } else { #otherwise })
    } else {
        quote!(if let __bt::Some(mut tree) = __bt::borrow(#place) {
            let result = #work;
            __bt::put(#place, tree);
            result
        } else {
            #otherwise
        })
    })
}

pub fn notice(node: &Node<'_>) -> Option<TokenStream> {
    let (id, subtree) = (node.id(), &node.code()?.subtree);
    let send = send(node, |way, tree| quote!(#way.notice(notice, #id, #tree, pass)))?;
    let skip = quote!(pass.lend_none_of(__bt::Sub::<#subtree>::__FACTS.spares));
    let send = with_made(node, &send, &skip).unwrap_or(send);
    Some(quote!(#send;))
}

/// Statements that halt the subtrees at and below a node that ran when they were embedded. One
/// whose context needs a local has no context until a tick reaches it.
pub fn halt_strays(node: &Node<'_>) -> TokenStream {
    if !node.plan.children.is_empty() && node.plan.below.has_subtrees() {
        let halt = |child: &Node<'_>| in_layer(node, child, halt_strays(child));
        return node.children().iter().map(halt).collect();
    }
    let can_stray = node.code().is_some_and(|code| {
        code.idleness != Idleness::Throughout && code.made.is_none() && !code.needs_locals
    });
    let (site, was_idle) = (node.site(), node.code().is_some_and(NodeCode::was_idle));
    let halt =
        send(node, |way, tree| quote!(#way.halt_strays(#was_idle, #site, #tree, whole, env);));
    halt.filter(|_| can_stray).unwrap_or_default()
}
