//! Keeps a wide node cheap: it finds a child in a table, and has small stack frames.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::phrases::{rule_label, statement};
use super::rule::Ending;
use crate::tokens::number;

/// So many children are tried one after the other.
pub const FEW: usize = 4;
/// More than these are put into groups.
const IN_A_ROW: usize = 12;
/// So many have one stack frame in a debug build.
const IN_A_FRAME: usize = 8;
/// More than these are in functions that the optimiser does not merge.
const IN_A_FUNCTION: usize = 96;

/// The function that calls a closure with some of a node's `children`, if they need one.
fn apart(children: usize) -> Option<TokenStream> {
    match children {
        ..=IN_A_ROW => None,
        children if children <= IN_A_FUNCTION => Some(quote!(self.apart)),
        _ => Some(quote!(self.far_apart)),
    }
}

/// What most code needs goes by registers, and not by captures.
fn call(apart: &TokenStream, code: &TokenStream) -> TokenStream {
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

/// An expression for the index of the `ranges` that has `at`, or else `otherwise`.
pub fn index_at(ranges: &[Range<usize>], otherwise: u8) -> TokenStream {
    let (first, mut table) = (ranges.first().map_or(0, |marks| marks.start), Vec::new());
    for (index, marks) in (0..=u8::MAX).zip(ranges) {
        table.resize(marks.start - first, otherwise);
        table.resize(marks.end - first, index);
    }
    // A node whose children have no marks may have no `at`.
    if table.is_empty() {
        return Literal::usize_suffixed(otherwise.into()).into_token_stream();
    }
    let (first, table) = (number(first), Literal::byte_string(&table));
    quote!(__bt::index_at(at, #first, #table, #otherwise))
}

/// An expression that takes the `steps` from the one that `at` is in, until one breaks to `'rule`.
/// Each comes with the end of its marks. The last gives the outcome, which the others end in only if
/// it is not `go_on`.
pub fn from_mark(first: usize, steps: &[(usize, TokenStream)], go_on: Ending) -> TokenStream {
    let Some(apart) = apart(steps.len()) else {
        let (label, steps) = (rule_label(steps.len() > 1), skipping(steps));
        return quote!(#label { #steps });
    };
    let (mut groups, mut marks) = (Vec::new(), Vec::<Range<usize>>::new());
    let last = steps.len().div_ceil(IN_A_FRAME) - 1;
    for (index, steps) in steps.chunks(IN_A_FRAME).enumerate() {
        let start = marks.last().map_or(first, |marks| marks.end);
        marks.push(start..steps.last().map_or(start, |&(end, _)| end));
        let (label, goes_on) =
            (rule_label(index < last || steps.len() > 1), (index < last).then_some(go_on));
        let steps = skipping(steps);
        groups.push(call(&apart, &quote!(#label { #steps #goes_on })));
    }
    let (group, last_group) = (index_at(&marks, 0), groups.pop());
    let indices = (0..last).map(number);
    quote!({
        let mut index = #group;
        loop {
            let outcome = match index { #(#indices => #groups,)* _ => break #last_group };
            if outcome != #go_on { break outcome; }
            index = index.wrapping_add(1);
        }
    })
}

/// Finds the first of the steps by halving. `at` is not past the last.
fn skipping(steps: &[(usize, TokenStream)]) -> TokenStream {
    let (earlier, later) = steps.split_at(steps.len() / 2);
    let (Some(&(middle, _)), Some(&(end, _))) = (earlier.last(), later.last()) else {
        return steps.iter().map(|(_, step)| step.clone()).collect();
    };
    let (earlier, later) = (skipping(earlier), skipping(later));
    let middle = (middle < end).then(|| number(middle));
    middle.map_or(quote!(#earlier #later), |middle| quote!(if at < #middle { #earlier } #later))
}

/// A `match` on the marks that `at` is in, which are in ascending order. If `may_be_past` is false,
/// it is not past the last.
pub fn at_mark(
    arms: Vec<(Range<usize>, TokenStream)>,
    may_be_past: bool,
    otherwise: &TokenStream,
    matching: fn(&TokenStream, &[(usize, TokenStream)], &TokenStream) -> TokenStream,
) -> TokenStream {
    let (marks, arms): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
    if arms.len() > IN_A_ROW {
        let (index, arms) =
            (index_at(&marks, u8::MAX), arms.into_iter().enumerate().collect::<Vec<_>>());
        let choice = matching(&quote!(index), &arms, otherwise);
        return quote!({ let index = #index; #choice });
    }
    // Each pattern is one comparison. With two, the optimiser leaves those of arms that are empty.
    let (mut cases, mut end) = (TokenStream::new(), 0);
    for (index, (own, arm)) in marks.iter().zip(&arms).enumerate() {
        let (start, own_end) = (number(own.start), number(own.end));
        cases.extend((end < own.start).then(|| quote!(..#start => #otherwise,)));
        if index + 1 == arms.len() && !may_be_past {
            return quote!(match at { #cases _ => #arm });
        }
        cases.extend(quote!(..#own_end => #arm,));
        end = own.end;
    }
    quote!(match at { #cases _ => #otherwise })
}

/// A `match` on an index, whose arms are in ascending order.
pub fn choose(
    index: &TokenStream,
    arms: &[(usize, TokenStream)],
    otherwise: &TokenStream,
) -> TokenStream {
    let Some(apart) = apart(arms.len()) else { return pick(index, arms, otherwise) };
    let groups = arms.chunk_by(|(one, _), (other, _)| one / IN_A_FRAME == other / IN_A_FRAME);
    let groups = groups.filter_map(|arms| {
        Some((arms.first()?.0 / IN_A_FRAME, call(&apart, &pick(index, arms, otherwise))))
    });
    let size = number(IN_A_FRAME);
    pick(&quote!(#index / #size), &groups.collect::<Vec<_>>(), otherwise)
}

/// The same for arms that are short and bind nothing.
pub fn pick(
    index: &TokenStream,
    arms: &[(usize, TokenStream)],
    otherwise: &TokenStream,
) -> TokenStream {
    let (indices, arms): (Vec<_>, Vec<_>) =
        arms.iter().map(|(index, arm)| (number(*index), arm)).unzip();
    quote!(match #index { #(#indices => #arms,)* _ => #otherwise })
}
