//! Finds the child that has a mark or an index: by comparisons among few, and by a table among many.

use std::ops::Range;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::phrases::rule_label;
use super::rule::Ending;
use super::wide::{IN_A_FRAME, IN_A_ROW, apart, call};
use crate::tokens::number;

/// More children than these are halved first.
const ONE_BY_ONE: usize = 4;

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

/// The step for one child of a node that takes them in turn.
pub struct Turn {
    pub code: TokenStream,
    /// The end of the child's marks.
    pub end: usize,
    pub rows: usize,
}

/// An expression that takes the `steps` from the one that `at` is in, until one breaks to `'rule`.
/// Their marks start at `first`. No step but the last breaks with `go_on`, so a group of steps gives
/// that to say that the next group follows.
pub fn from_mark(first: usize, steps: &[Turn], go_on: Ending) -> TokenStream {
    let Some(apart) = apart(steps.len()) else {
        let (label, steps) = (rule_label(steps.len() > 1), skipping(steps));
        return quote!(#label { #steps });
    };
    let (mut groups, mut marks) = (Vec::new(), Vec::<Range<usize>>::new());
    let last = steps.len().div_ceil(IN_A_FRAME) - 1;
    for (index, steps) in steps.chunks(IN_A_FRAME).enumerate() {
        let start = marks.last().map_or(first, |marks| marks.end);
        marks.push(start..steps.last().map_or(start, |step| step.end));
        let (label, goes_on) =
            (rule_label(index < last || steps.len() > 1), (index < last).then_some(go_on));
        let steps = skipping(steps);
        groups.push(call(&apart, &quote!(#label { #steps #goes_on })));
    }
    from_index(&index_at(&marks, 0), &groups, go_on)
}

/// Takes the `groups` from the one at `index`, for as long as they give `go_on`. Each comes after a
/// block that holds those before it, since breaking out of that is how Rust jumps into a row.
fn from_index(index: &TokenStream, groups: &[TokenStream], go_on: Ending) -> TokenStream {
    let Some((last, earlier)) = groups.split_last() else { return quote!(#go_on) };
    let before = |group| Lifetime::new(&format!("'before_{group}"), Span::call_site());
    let jump = |group| {
        let label = before(group);
        if group == 0 { quote!({}) } else { quote!(break #label) }
    };
    let jumps: Vec<_> = (0..earlier.len()).map(|group| (group, jump(group))).collect();
    let mut row = pick(index, &jumps, &jump(earlier.len()));
    for (label, group) in (1..).map(before).zip(earlier) {
        row = quote!(#label: {
            #row
            let outcome = #group;
            if outcome != #go_on { break 'groups outcome; }
        });
    }
    quote!('groups: { #row #last })
}

/// Finds the first of the steps by halving. `at` is not past the last.
fn skipping(steps: &[Turn]) -> TokenStream {
    // The halves have about as many rows, so that a large child takes few comparisons.
    let rows = |steps: &[Turn]| steps.iter().map(|step| step.rows).sum::<usize>();
    let halves = (1..steps.len()).map(|middle| steps.split_at(middle));
    let Some((earlier @ [.., middle], later @ [.., last])) =
        halves.min_by_key(|(earlier, later)| rows(earlier).abs_diff(rows(later)))
    else {
        return steps.iter().map(|step| step.code.clone()).collect();
    };
    let (earlier, later) = (skipping(earlier), skipping(later));
    let middle = (middle.end < last.end).then(|| number(middle.end));
    middle.map_or(quote!(#earlier #later), |middle| quote!(if at < #middle { #earlier } #later))
}

/// Some code, and the marks that lead to it.
pub type Arm = (Range<usize>, TokenStream);

/// A `match` on the marks that `at` is in, which are in ascending order. If `may_be_past` is false,
/// it is not past the last. The arms are short, and bind nothing.
pub fn at_mark(arms: &[Arm], may_be_past: bool, otherwise: &TokenStream) -> TokenStream {
    if arms.len() <= IN_A_ROW {
        comparing(0, arms, may_be_past, otherwise)
    } else {
        by_table(arms, otherwise)
    }
}

/// The same for arms that take room on the stack.
pub fn at_mark_in_groups(arms: &[Arm], may_be_past: bool, otherwise: &TokenStream) -> TokenStream {
    let Some(apart) = apart(arms.len()) else { return comparing(0, arms, may_be_past, otherwise) };
    let groups = arms.chunks(IN_A_FRAME).filter_map(|arms| {
        let marks = arms.first()?.0.start..arms.last()?.0.end;
        let group = call(&apart, &comparing(marks.start, arms, false, otherwise));
        Some((marks, group))
    });
    by_table(&groups.collect::<Vec<_>>(), otherwise)
}

fn by_table(arms: &[Arm], otherwise: &TokenStream) -> TokenStream {
    let (marks, arms): (Vec<_>, Vec<_>) = arms.iter().cloned().unzip();
    pick(&index_at(&marks, u8::MAX), &arms.into_iter().enumerate().collect::<Vec<_>>(), otherwise)
}

/// Such a `match` without a table, for an `at` that is not below `lowest`.
fn comparing(
    lowest: usize,
    arms: &[Arm],
    may_be_past: bool,
    otherwise: &TokenStream,
) -> TokenStream {
    let (earlier, later) = arms.split_at(arms.len() / 2);
    if let Some((last, _)) = earlier.last().filter(|_| arms.len() > ONE_BY_ONE) {
        let (middle, earlier) = (number(last.end), comparing(lowest, earlier, false, otherwise));
        let later = comparing(last.end, later, may_be_past, otherwise);
        return quote!(if at < #middle { #earlier } else { #later });
    }
    // Each pattern is one comparison. With two, the optimiser leaves those of arms that are empty.
    // The last child comes first, since it mostly has the work that takes long.
    let (mut cases, mut start) = (TokenStream::new(), may_be_past.then_some(usize::MAX));
    for (own, arm) in arms.iter().rev() {
        let (own_start, end) = (number(own.start), number(own.end));
        cases.extend(start.filter(|&start| own.end < start).map(|_| quote!(#end.. => #otherwise,)));
        if own.start <= lowest {
            return quote!(match at { #cases _ => #arm });
        }
        cases.extend(quote!(#own_start.. => #arm,));
        start = Some(own.start);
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
