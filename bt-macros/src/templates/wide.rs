//! Puts the children of a wide node into groups, which keeps its stack frames and functions small.

use proc_macro2::TokenStream;
use quote::quote;

use super::phrases::statement;

/// More than these are put into groups.
pub const IN_A_ROW: usize = 12;
/// So many have one stack frame in a debug build.
pub const IN_A_FRAME: usize = 8;
/// More than these are in functions that the optimiser does not merge.
const IN_A_FUNCTION: usize = 96;

/// The function that calls a closure with some of a node's `children`, if they need one.
pub fn apart(children: usize) -> Option<TokenStream> {
    match children {
        ..=IN_A_ROW => None,
        children if children <= IN_A_FUNCTION => Some(quote!(self.apart)),
        _ => Some(quote!(self.far_apart)),
    }
}

/// The same choice, as the attribute of a method with some of them.
pub fn inline(children: usize) -> TokenStream {
    if children <= IN_A_FUNCTION { quote!(#[inline]) } else { quote!(#[inline(never)]) }
}

/// What most code needs goes by registers, and not by captures.
pub fn call(apart: &TokenStream, code: &TokenStream) -> TokenStream {
    quote!(#apart(frame, whole, env, |frame, whole, env| #code))
}

/// Takes all the `steps`, until one breaks to `label`.
pub fn in_order(steps: &[TokenStream], label: &TokenStream) -> TokenStream {
    in_groups(steps, &|apart, steps| {
        let call = call(apart, &quote!(__bt::Some(#label: { #steps return __bt::None; })));
        quote!(if let __bt::Some(outcome) = #call { break #label outcome; })
    })
}

/// The same for steps that never break.
pub fn all(steps: &[TokenStream]) -> TokenStream {
    in_groups(steps, &|apart, steps| statement(call(apart, &quote!({ #steps }))))
}

fn in_groups(
    steps: &[TokenStream],
    group: &dyn Fn(&TokenStream, &TokenStream) -> TokenStream,
) -> TokenStream {
    let Some(apart) = apart(steps.len()) else { return quote!(#(#steps)*) };
    let groups = steps.chunks(IN_A_FRAME).map(|steps| group(&apart, &quote!(#(#steps)*)));
    in_groups(&groups.collect::<Vec<_>>(), group)
}
