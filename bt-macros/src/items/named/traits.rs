//! The impls that make a named tree's struct a tree.

use bt_syntax::parse::Named;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::Emitted;
use super::remade::Remade;
use crate::adapt::declare_for;
use crate::items::outline;
use crate::tokens::{housed, in_pairs};

impl Emitted<'_> {
    /// Says whether it has futures beside it. A constant cannot depend on types, so a tree that is
    /// generic over some asks its subtrees' types.
    fn placed(&self) -> TokenStream {
        let (Named { name, generics, .. }, this) = (self.host.tree, self.this());
        let (subtrees, has_own): (Vec<_>, _) =
            (self.stages.subtrees().into_iter().cloned().collect(), self.has_own_futures());
        let has_futures = if has_own || subtrees.is_empty() {
            quote!(#has_own)
        } else if let Some(this) = self.without_generics() {
            quote!({ <#this as __bt::Layout>::FACTS.futures })
        } else {
            let subtrees = in_pairs(subtrees);
            let mut generics = generics.clone();
            generics.params.push(syn::parse_quote!(__Futures: __bt::Placement));
            let ((generics, ..), (_, arguments, _)) =
                (generics.split_for_impl(), self.host.tree.generics.split_for_impl());
            let [.., written] = self.machine();
            return quote! {
                #[doc(hidden)]
                impl #generics __bt::Placed for #name #arguments #written (#subtrees,): __bt::Placed<Futures = __Futures> {
                    type Futures = __Futures;
                }
            };
        };
        let (generics, ..) = generics.split_for_impl();
        quote! {
            #[doc(hidden)]
            impl #generics __bt::Placed for #this {
                type Futures = <__bt::HasFuturesBeside<#has_futures> as __bt::Placed>::Futures;
            }
        }
    }

    /// A public trait's types cannot name a private subtree, so a parameter stands for the room.
    fn layout(&self, constants: &TokenStream) -> TokenStream {
        let (Named { name, generics, .. }, subtrees) = (self.host.tree, self.stages.subtrees());
        let housed = housed(self.stages.lowered.top.spares().len(), &subtrees, &self.host.runtime);
        let (mut declared, [.., mut bounds]) = (generics.clone(), self.machine());
        let room = if subtrees.is_empty() {
            housed
        } else if let Some(this) = self.without_generics() {
            quote!(__bt::RoomFor<{ <#this as __bt::Layout>::FACTS.spares }>)
        } else {
            declared.params.push(syn::parse_quote!(__Room: __bt::Room));
            bounds.extend(quote!(#housed: __bt::Housed<Room = __Room>));
            quote!(__Room)
        };
        let ((declared, ..), (_, arguments, _)) =
            (declared.split_for_impl(), generics.split_for_impl());
        quote! {
            #[doc(hidden)]
            impl #declared __bt::Layout for #name #arguments #bounds {
                type Room = #room;
                #constants
            }
        }
    }

    pub(super) fn traits(&self, Remade { remakes, rooted, node, items }: Remade) -> TokenStream {
        let (Self { host, stages, error, .. }, this) = (self, self.this());
        let (title, context) = (host.tree.name.unraw().to_string(), &host.context);
        let ((generics, ..), (context_generics, ..)) =
            (host.tree.generics.split_for_impl(), host.context_generics.split_for_impl());
        let placed = self.placed();
        let (facts, shape) = (
            stages.facts(self.has_own_futures(), self.host.is_checkable, &remakes),
            outline::layout(&title, stages.root, &stages.lowered.top, &stages.subtrees()),
        );
        let layout = self.layout(&quote!(#facts #shape));
        let (checks, code) = (host.defers_checks().then(|| self.checks()), self.code_value());
        quote_spanned! {Span::mixed_site()=>
            impl #generics ::core::marker::Unpin for #this {}

            impl #generics ::core::fmt::Debug for #this {
                fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __bt::debug_tree(#title, __bt::state(__bt::Rooted::__mark(self)), __formatter)
                }
            }

            #layout

            #placed

            #[doc(hidden)]
            impl #generics __bt::Rooted for #this {
                type Layout = Self;
                type Error = #error;
                #rooted

                #[inline]
                fn __mark(&self) -> __bt::Mark {
                    __bt::Frame::mark(&self.root.frame)
                }
            }

            impl #context_generics __bt::Node<#context> for #this {
                #[inline]
                fn __code() -> impl __bt::Code<Self, Context = #context, Error = #error, Store = impl __bt::Vacant> {
                    #checks
                    #code
                }

                #node
            }

            #items
        }
    }

    /// Statements that give the tree's code.
    pub(super) fn code_value(&self) -> TokenStream {
        let Self { host, stages, error, .. } = self;
        let (name, (_, arguments, _)) = (&host.tree.name, host.tree.generics.split_for_impl());
        let (context, own, declare_for) = (&host.context, host.ty(), declare_for(host));
        let store = stages.futures(stages.lowered.futures.as_ref(), &host.runtime);
        let parts = stages.adapted.parts.iter().map(|part| &part.value);
        // A closure's name leaves out what it holds. Otherwise that of every function that is built
        // for the tree would list all its parts, and debug info would grow with their square.
        let (keep, parts) = if stages.adapted.parts.is_empty() {
            (None, quote!(()))
        } else {
            let keep = quote_spanned!(Span::mixed_site()=> let __parts = (#(#parts,)*););
            (Some(keep), quote_spanned!(Span::mixed_site()=> __bt::as_fn(move || __parts)))
        };
        quote_spanned! {Span::mixed_site()=>
            #declare_for
            let __store = __bt::Tag::<#store>::NEW;
            #keep
            let __machine = __Machine(__bt::both(__bt::Tag::<(#context, #own)>::NEW, __store), #parts);
            let (__code, __verdict) = __for.code(__bt::Tag::<(#name #arguments, #error)>::NEW, __machine).__code();
            #[deny(unused_must_use)]
            __bt::heed(__verdict);
            __code
        }
    }
}
