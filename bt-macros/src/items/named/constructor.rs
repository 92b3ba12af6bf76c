//! A named tree's `new`, and its other inherent items.

use bt_syntax::parse::{Named, Parameter};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitted;

impl Emitted<'_> {
    pub(super) fn constructor(&self, frame: &TokenStream) -> TokenStream {
        let Named { constness, generics, parameters, .. } = self.host.tree;
        let ((generics, ..), this) = (generics.split_for_impl(), self.this());
        let default = parameters.is_empty().then(|| quote! {
            impl #generics ::core::default::Default for #this { #[inline] fn default() -> Self { Self::new() } }
        });
        let parameters = parameters.iter().map(|Parameter { name, ty }| quote!(#name: #ty));
        let checks = (!self.host.defers_checks()).then(|| self.checks());
        let nodes = self.stages.storage.map_or(quote!(()), |storage| storage.value(false));
        // `Tree`'s methods that take no context could not tell which one is meant, and a tree with
        // futures beside it is no `Tree`.
        let is_no_tree = self.has_own_futures() || !self.stages.subtrees().is_empty();
        let open_methods = (self.host.is_open || is_no_tree).then(|| {
            quote! {
                /// The root's state.
                #[inline]
                #[must_use]
                pub fn state(&self) -> __bt::NodeState {
                    __bt::state(__bt::Rooted::__mark(self))
                }

                /// The tree's kinds, labels and shape.
                #[inline]
                #[must_use]
                pub fn outline(&self) -> __bt::Outline {
                    __bt::outline_of(self)
                }
            }
        });
        quote_spanned! {Span::mixed_site()=>
            impl #generics #this {
                /// The number of nodes, with the root and those of subtrees.
                pub const NODE_COUNT: __bt::usize = <Self as __bt::Layout>::NODES;

                /// Makes the tree, with nothing running.
                #[inline]
                pub #constness fn new(#(#parameters),*) -> Self {
                    #checks
                    Self { root: __bt::Root::new(#frame, #nodes) }
                }

                #open_methods
            }

            #default
        }
    }
}
