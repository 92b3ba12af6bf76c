//! Durations and their timers. Each expression gives the counts that are left.

use proc_macro2::TokenStream;
use quote::quote;

use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;
use crate::model::Time;

/// An expression for bt-core's `Length`. One that is not fixed calls the user's code.
pub fn length(node: &Node<'_>, key: Key, time: &Time) -> Option<TokenStream> {
    let (length, clock) = (node.hook(key)?, node.clock());
    Some(if time.is_fixed() { length } else { quote!(__bt::measure(#length, #clock)) })
}

/// The timer of the argument `name`, which starts in a tick for which `starts` is true.
pub fn timer(node: &Node<'_>, name: &'static str, starts: &TokenStream) -> Option<TokenStream> {
    let length = length(node, Key::Argument(name), node.arguments().time(name)?)?;
    let Some(left) = node.slot(Role::Left) else {
        let (since, clock) = (node.slot(Role::Reading)?, node.clock());
        let left =
            quote!({ let left = #length.counts; __bt::left(&mut #since, left, #starts, #clock) });
        return Some(checked(node, starts, left));
    };
    let count_down = count_down(node, starts)?;
    Some(quote!({ if #starts { #left = #length.counts; } #count_down }))
}

/// A timer whose length has been stored as what is left of it.
pub fn count_down(node: &Node<'_>, starts: &TokenStream) -> Option<TokenStream> {
    let (last, left, clock) = (node.slot(Role::Reading)?, node.slot(Role::Left)?, node.clock());
    Some(checked(node, starts, quote!(__bt::count_down(&mut #last, &mut #left, #starts, #clock))))
}

/// The checker's clock stands still, and it ends timers itself.
fn checked(node: &Node<'_>, starts: &TokenStream, left: TokenStream) -> TokenStream {
    let Some(show_clock) = show_clock(node) else { return left };
    let id = node.id();
    quote!({ #show_clock let left = #left; env.unless_cut_short(#id, #starts, left) })
}

pub fn show_clock(node: &Node<'_>) -> Option<TokenStream> {
    let (id, clock) = (node.id(), node.clock());
    node.for_checker(quote!(if __E::STEERS { let context = #clock; env.read_clock(#id, context); }))
}

/// For a duration that a run needs many times: a statement for its start, and its counts.
pub fn kept(node: &Node<'_>, key: Key, time: &Time) -> Option<[TokenStream; 2]> {
    let length = length(node, key, time)?;
    Some(match node.slot(Role::Length) {
        Some(kept) => [quote!(#kept = #length.counts;), kept],
        None => [quote!(), quote!(#length.counts)],
    })
}

/// A statement that stops the node's timer, or lets it go on, if `when` holds. A `held` starts over.
pub fn freeze_or_thaw(node: &Node<'_>, when: &TokenStream) -> Option<TokenStream> {
    let reading = node.slot(Role::Reading).filter(|_| node.plan.keeps_its_place())?;
    let (rest, clock) = (node.rest(0), node.clock());
    let is_its_own = node.plan.lends(Role::Reading).then(|| quote!(&& at == #rest));
    Some(quote!(if #when #is_its_own { __bt::freeze_or_thaw(&mut #reading, #clock); }))
}
