//! An anonymous tree: one expression, whose type is inferred.

use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::{Assembly, Piece, assemble, fallback_traits, outline};
use crate::model::ValidNode;

const AS_AN_ITEM: &str =
    "'_this_tree_is_an_expression__to_make_it_an_item_write_tree_Name_before_for";

pub fn tree(
    krate: &TokenTree,
    context: &syn::Type,
    root: &ValidNode,
    errors: &TokenStream,
) -> TokenStream {
    let runtime = Ident::new("__bt", Span::mixed_site());
    let Assembly {
        preamble,
        clock_check,
        nodes: Piece { value: nodes, .. },
        frame: Piece { value: frame, .. },
    } = assemble(&runtime, context, None, root);
    // Asking whether a type has a clock would force one on a type that is still to be inferred.
    let clock = if clock_check.is_none() && has_holes(context) {
        quote!(#runtime::NoClock)
    } else {
        quote!(#runtime::Rate::<#context>::__CLOCK)
    };
    let rows = outline::rows(&runtime, "Root", root);
    let fallbacks = fallback_traits(krate);
    let tree = quote_spanned!(Span::mixed_site()=> {
        #errors
        use #krate::__private as #runtime;
        #fallbacks
        struct __BtLabels;
        impl #runtime::Table for __BtLabels { #rows }
        let __for = #runtime::For::<#context>::CONTEXT;
        #clock_check
        #preamble
        __for.root(__BtLabels, #clock, #nodes, #frame).__finish()
    });
    // Where an item belongs, all that rustc shows of an expression is its first token.
    let advice = syn::Lifetime::new(AS_AN_ITEM, generated_at(context.span()));
    quote_spanned!(Span::mixed_site()=> #advice: { #krate::__private::Expression }.of(#tree))
}

/// Whether there is a `_` in a type.
fn has_holes(ty: &syn::Type) -> bool {
    struct Holes(bool);

    impl Visit<'_> for Holes {
        fn visit_type_infer(&mut self, _: &syn::TypeInfer) {
            self.0 = true;
        }
    }

    let mut holes = Holes(false);
    holes.visit_type(ty);
    holes.0
}
