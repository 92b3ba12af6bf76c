//! The type that holds a tree's futures, and each `Async` leaf's path into it.

use std::collections::VecDeque;

use bt_syntax::catalog::{FIRST, Flow};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::model::ValidNode;

/// The members of one `OneOf`.
const VARIANTS: usize = 8;

pub struct Futures {
    pub ty: TokenStream,
    /// In the order of the leaves.
    pub paths: VecDeque<TokenStream>,
}

pub fn of(root: &ValidNode, runtime: &Ident) -> Futures {
    one_of(alternatives(root, runtime), runtime)
        .unwrap_or_else(|| Futures { ty: quote!(#runtime::Unused), paths: VecDeque::new() })
}

/// The stores below `node`, no two of which are in use at once.
fn alternatives(node: &ValidNode, runtime: &Ident) -> Vec<Futures> {
    if let Some(future) = node.arguments.future(FIRST) {
        let ty = future.ty.as_ref().map_or(quote!(_), |ty| quote!(#ty));
        let paths = [quote!(#runtime::Here)].into();
        return vec![Futures { ty: quote!(#runtime::Option<#ty>), paths }];
    }
    // `Async` is a command, so under `halt_first` the old future is gone before the new is made.
    let halts_first = node.arguments.get("halt_first").is_some();
    let flow = if halts_first { Flow::InTurn } else { node.kind.row().flow };
    let mut strands: Vec<Vec<_>> = (flow.strands(node.children.len()).into_iter())
        .map(|strand| {
            let children = node.children.get(strand).unwrap_or_default();
            children.iter().flat_map(|child| alternatives(child, runtime)).collect()
        })
        .collect();
    strands.retain(|strand| !strand.is_empty());
    if strands.len() == 1 {
        return strands.pop().unwrap_or_default();
    }
    let together = strands.into_iter().filter_map(|strand| one_of(strand, runtime)).collect();
    nest(together, 2, &quote!(#runtime::Both), runtime).into_iter().collect()
}

fn one_of(stores: Vec<Futures>, runtime: &Ident) -> Option<Futures> {
    nest(stores, VARIANTS, &quote!(#runtime::OneOf), runtime)
}

/// Joins `stores` in as few levels as it can of a `container` with so many `members`.
fn nest(
    mut stores: Vec<Futures>,
    members: usize,
    container: &TokenStream,
    runtime: &Ident,
) -> Option<Futures> {
    while stores.len() > 1 {
        let mut rest = stores.into_iter().peekable();
        stores = Vec::new();
        while rest.peek().is_some() {
            let (mut types, mut paths) = (Vec::new(), VecDeque::new());
            for (index, store) in rest.by_ref().take(members).enumerate() {
                types.push(store.ty);
                paths.extend(store.paths.iter().map(|path| quote!(#runtime::Via<#index, #path>)));
            }
            types.resize(members, quote!(#runtime::Unused));
            stores.push(Futures { ty: quote!(#container<#(#types),*>), paths });
        }
    }
    stores.pop()
}
