//! An anonymous tree: one expression, whose type is inferred.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote_spanned;

use super::{Assembler, fallback_traits, outline};
use crate::model::Node;

pub fn tree(
    krate: &TokenTree,
    context: &syn::Type,
    root: &Node,
    errors: &TokenStream,
) -> TokenStream {
    let runtime = Ident::new("__bt", Span::mixed_site());
    let mut assembler =
        Assembler { runtime: runtime.clone(), context, host: None, first_timed_node: None };
    let nodes = assembler.node(root).value;
    let preamble = assembler.preamble();
    let rows = outline::rows(&runtime, "Root", root);
    let fallbacks = fallback_traits(krate);
    quote_spanned!(Span::mixed_site()=> {
        #errors
        use #krate::__private as #runtime;
        #fallbacks
        struct __BtLabels;
        impl #runtime::Table for __BtLabels { #rows }
        #preamble
        __for.root(__BtLabels, #nodes).__finish()
    })
}
