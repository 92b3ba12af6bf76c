//! Small pieces of syntax that both the adapters and the templates write.

use std::ops::Range;

use bt_syntax::catalog::Kind;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::lower::{Lowered, Path, Plan, Store};

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub fn range(range: &Range<usize>) -> TokenStream {
    let (start, end) = (number(range.start), number(range.end));
    quote!(#start..#end)
}

/// Joins types or values in pairs, with as few levels as can be.
pub fn in_pairs(mut members: Vec<TokenStream>) -> TokenStream {
    while members.len() > 1 {
        let pair = |pair: &[TokenStream]| match pair {
            [first, second] => quote!((#first, #second)),
            only => quote!(#(#only)*),
        };
        members = members.chunks(2).map(pair).collect();
    }
    members.pop().unwrap_or_default()
}

/// What bt-core's `Housed` turns into the room for so many spares, and those of some subtrees.
pub fn housed(spares: usize, subtrees: &[&TokenStream], runtime: &Ident) -> TokenStream {
    let own = (spares > 0 || subtrees.is_empty()).then(|| quote!(#runtime::RoomFor<#spares>));
    let subtrees = subtrees.iter().map(|ty| quote!(#runtime::Sub<#ty>));
    in_pairs(own.into_iter().chain(subtrees).collect())
}

/// A kind's name as a function has it.
pub fn snake_case(kind: Kind) -> String {
    let words = kind.name().chars().enumerate().flat_map(|(index, letter)| {
        let gap = (index > 0 && letter.is_uppercase()).then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect()
}

/// Writes the indices of a tree's nodes, which depend on the sizes of its subtrees.
pub struct Indices {
    /// The type with the tree's constants.
    layout: TokenStream,
    /// By row.
    subtrees_before: Vec<usize>,
}

impl Indices {
    pub fn new(lowered: &Lowered, layout: TokenStream) -> Self {
        let before = lowered.top.all().map(|plan| plan.below.subtrees.start);
        Self { layout, subtrees_before: std::iter::once(0).chain(before).collect() }
    }

    pub fn of(&self, row: usize) -> TokenStream {
        let (layout, before) = (&self.layout, self.subtrees_before.get(row));
        match (number(row), before.map(|&before| (before, number(before)))) {
            (row, Some((1.., before))) => quote!(__bt::index::<#layout>(#row, #before)),
            (row, _) => quote!(#row),
        }
    }

    /// Those of a node and of its handler.
    pub fn site(&self, plan: &Plan) -> TokenStream {
        let (node, handler) = (self.of(plan.row), self.of(plan.handler.unwrap_or_default()));
        quote!(__bt::Site(#node, #handler))
    }
}

/// The type of a store. `place` gives that of what is in a place, if it is written.
pub fn store_type(
    store: Option<&Store>,
    runtime: &Ident,
    place: &impl Fn(usize) -> Option<TokenStream>,
) -> TokenStream {
    let (container, members) = match store {
        None => return quote!(()),
        Some(Store::Place(row)) => {
            return place(*row).map_or(quote!(_), |ty| quote!(#runtime::Option<#ty>));
        }
        Some(Store::Variant(row)) => return place(*row).unwrap_or(quote!(_)),
        Some(Store::OneOf(members)) => (quote!(OneOf), members),
        Some(Store::Both(members)) => (quote!(Both), members),
    };
    let members = members.iter().map(|member| store_type(Some(member), runtime, place));
    quote!(#runtime::#container<#(#members),*>)
}

impl Path {
    pub fn ty(&self) -> TokenStream {
        self.nested(|index, rest| quote!(__bt::Via<#index, #rest>))
    }

    pub fn value(&self) -> TokenStream {
        self.nested(|index, rest| quote!(__bt::Via::<#index, _>(#rest)))
    }

    fn nested(&self, via: fn(Literal, TokenStream) -> TokenStream) -> TokenStream {
        let mut steps = self.steps.iter().rev().map(|&index| number(index));
        let variant = self.ends_in_a_variant.then(|| steps.next()).flatten();
        let end = variant.map_or(quote!(__bt::Here), |index| quote!(__bt::Variant::<#index>));
        steps.fold(end, |rest, index| via(index, rest))
    }
}

/// A pattern that binds some places of a store at once. `binding` gives one for each of those.
pub fn store_pattern(
    store: &Store,
    binding: &impl Fn(usize) -> Option<TokenStream>,
) -> Option<TokenStream> {
    match store {
        Store::Place(row) => binding(*row).map(|name| quote!(__bt::Some(#name))),
        Store::Variant(row) => binding(*row),
        Store::OneOf(members) => members.iter().zip('A'..).find_map(|(member, variant)| {
            let (member, variant) = (store_pattern(member, binding)?, format_ident!("{variant}"));
            Some(quote!(__bt::OneOf::#variant { store: #member }))
        }),
        Store::Both(members) => {
            let fields = members.iter().zip('a'..).filter_map(|(member, field)| {
                let (member, field) = (store_pattern(member, binding)?, format_ident!("{field}"));
                Some(quote!(#field: #member,))
            });
            let fields: TokenStream = fields.collect();
            (!fields.is_empty()).then(|| quote!(__bt::Both { #fields .. }))
        }
    }
}
