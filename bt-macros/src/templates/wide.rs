//! Keeps a wide node cheap: it finds a child by halving, and has small stack frames.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::{number, pattern};

/// So many children are tried one after the other.
pub const FEW: usize = 4;
/// So many have one stack frame in a debug build.
const IN_A_FRAME: usize = 8;
/// More than these are in functions that the optimiser does not merge.
const IN_A_FUNCTION: usize = 96;

/// The function that calls a closure with some of a node's `children`, if they need one.
fn apart(children: usize) -> Option<TokenStream> {
    match children {
        ..=12 => None,
        13..=IN_A_FUNCTION => Some(quote!(__bt::apart)),
        _ => Some(quote!(__bt::far_apart)),
    }
}

/// Statements that may `break` to `label`.
fn escaping(apart: &TokenStream, label: &TokenStream, steps: &TokenStream) -> TokenStream {
    quote! {
        if let __bt::Some(outcome) = #apart(|| __bt::Some(#label: { #steps return __bt::None; })) {
            break #label outcome;
        }
    }
}

/// Takes all the `steps`, until one breaks to `label`.
pub fn in_order(steps: &[TokenStream], label: &TokenStream) -> TokenStream {
    let Some(apart) = apart(steps.len()) else { return quote!(#(#steps)*) };
    steps.chunks(IN_A_FRAME).map(|steps| escaping(&apart, label, &quote!(#(#steps)*))).collect()
}

/// The same for steps that never break.
pub fn all(steps: &[TokenStream]) -> TokenStream {
    let Some(apart) = apart(steps.len()) else { return quote!(#(#steps)*) };
    steps.chunks(IN_A_FRAME).map(|steps| quote!(#apart(|| { #(#steps)* });)).collect()
}

/// Takes the steps from the one that `at` is in. Each comes with the end of its marks, and `at` is
/// below `end`.
pub fn from_mark(steps: &[(usize, TokenStream)], end: usize, label: &TokenStream) -> TokenStream {
    skipping(steps, end, label, apart(steps.len()).as_ref())
}

fn skipping(
    steps: &[(usize, TokenStream)],
    end: usize,
    label: &TokenStream,
    apart: Option<&TokenStream>,
) -> TokenStream {
    let unless_past = |own_end: usize, steps: &TokenStream| {
        let own_end = (own_end < end).then(|| number(own_end));
        own_end.map_or_else(|| steps.clone(), |own_end| quote!(if at < #own_end { #steps }))
    };
    if let Some(apart) = apart.filter(|_| steps.len() <= IN_A_FRAME) {
        return escaping(apart, label, &skipping(steps, end, label, None));
    }
    if steps.len() <= FEW {
        return steps.iter().map(|(own_end, step)| unless_past(*own_end, step)).collect();
    }
    let (earlier, later) = steps.split_at(steps.len() / 2);
    let middle = earlier.last().map_or(end, |&(end, _)| end);
    let earlier = unless_past(middle, &skipping(earlier, middle, label, apart));
    let later = skipping(later, end, label, apart);
    quote!(#earlier #later)
}

/// A `match` on `value`, whose arms are in ascending order.
pub fn choose(
    value: &TokenStream,
    arms: &[(Range<usize>, TokenStream)],
    otherwise: &TokenStream,
) -> TokenStream {
    halving(value, arms, otherwise, apart(arms.len()).as_ref())
}

fn halving(
    value: &TokenStream,
    arms: &[(Range<usize>, TokenStream)],
    otherwise: &TokenStream,
    apart: Option<&TokenStream>,
) -> TokenStream {
    let (earlier, later) = arms.split_at(arms.len() / 2);
    if let (Some((middle, _)), Some(_), true) = (later.first(), apart, arms.len() > IN_A_FRAME) {
        let middle = number(middle.start);
        let [earlier, later] = [earlier, later].map(|arms| halving(value, arms, otherwise, apart));
        return quote!(if #value < #middle { #earlier } else { #later });
    }
    let (patterns, arms): (Vec<_>, Vec<_>) =
        arms.iter().map(|(marks, arm)| (pattern(marks), arm)).unzip();
    let choice = quote!(match #value { #(#patterns => #arms,)* _ => #otherwise });
    apart.map_or_else(|| choice.clone(), |apart| quote!(#apart(|| #choice)))
}
