//! The impls of a named tree's code: the user's part, and the templates'.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitted;
use crate::adapt::Host;
use crate::emit::Types;
use crate::items::code::code_methods;
use crate::templates::{self, Root};
use crate::tokens::number;

impl Emitted<'_> {
    /// The generics of an impl for the tree's code, the type of that, and the impl's bounds.
    pub(super) fn machine(&self) -> [TokenStream; 3] {
        let (host, parts) = (self.host, &self.stages.adapted.parts);
        let (context, own, declared) =
            (&host.context, host.ty(), host.context_generics.params.iter().cloned());
        let names: Vec<_> = (0..parts.len()).map(|index| format_ident!("__P{index}")).collect();
        let mut generics =
            syn::Generics { params: declared.collect(), ..host.context_generics.clone() };
        generics.params.extend(
            names
                .iter()
                .chain([&format_ident!("__St")])
                .map(|name| syn::GenericParam::Type(name.clone().into())),
        );
        let (generics, ..) = generics.split_for_impl();
        let written = host.tree.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let ty = quote!(__Machine<__bt::Tag<((#context, #own), __St)>, (#(#names,)*)>);
        [quote!(#generics), ty, quote!(where #(#written,)*)]
    }

    /// The user's code.
    pub(super) fn adapters(&self) -> TokenStream {
        let (Host { methods, functions, items, .. }, own) = (self.host, self.host.ty());
        let ((generics, _, bounds), [machine_generics, machine, written]) =
            (self.host.tree.generics.split_for_impl(), self.machine());
        let methods =
            (!methods.is_empty()).then(|| quote!(impl #generics #own #bounds { #(#methods)* }));
        let functions = (!functions.is_empty())
            .then(|| quote!(impl #machine_generics #machine #written { #(#functions)* }));
        quote!(#(#items)* #methods #functions)
    }

    pub(super) fn code(&self) -> TokenStream {
        let (Self { host, stages, error, .. }, [generics, machine, written]) =
            (self, self.machine());
        let (context, frame_type) = (&host.context, host.frame_type());
        let types = Types {
            setting: quote!(Self),
            context: quote!(#context),
            frame: frame_type.clone(),
            is_lent: host.first.is_some(),
        };
        let (Root { tick, stop, halt_strays, notice }, methods) =
            templates::tree(&stages.tree(types, true, host.is_checkable));
        let (name, (_, arguments, _)) = (&host.tree.name, host.tree.generics.split_for_impl());
        let frame = quote!(&mut tree.get_mut().root.frame);
        let open = quote!(let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;);
        let code_methods = code_methods(
            &quote!(#name #arguments),
            [&frame, &open],
            [tick, stop, halt_strays, notice],
        );
        let clock = host.clock_context();
        // A snapshot asks only the first code, whose context is the user's.
        let now = host.first.is_none().then(|| {
            quote! {
                #[inline]
                fn now(context: &Self::Context) -> __bt::u32 {
                    __bt::Rating::<#clock>::__now_or_zero(context)
                }
            }
        });
        let is_saved =
            stages.lowered.is_saved.then(|| quote!(const IS_SAVED: __bt::bool = true; #now));
        let bounds = stages.adapted.parts.iter().enumerate().map(|(index, part)| {
            let bound = part.bound.on(&format_ident!("__P{index}"), &quote!(Self));
            quote!(#bound + __bt::Copy,)
        });
        let bounds = quote!(#written #(#bounds)*);
        quote! {
            const _: () = {
                use __bt::templates::*;

                impl #generics __bt::Setting for #machine #written {
                    type Context = #context;
                    type Frame = #frame_type;
                    type Error = #error;
                    type Store = __St;

                    const HZ: __bt::u32 = __bt::Rating::<#clock>::__HZ_OR_ZERO;
                    #is_saved
                }

                impl #generics __bt::Code<#name #arguments> for #machine #bounds {
                    type Layout = #name #arguments;

                    #code_methods
                }

                impl #generics #machine #bounds {
                    #(#methods)*
                }
            };
        }
    }

    pub(super) fn live(&self) -> TokenStream {
        let (frame, (slots, statements)) =
            (&self.host.frame, templates::live_slots(self.stages.lowered));
        let slots = number(slots);
        quote! {
            impl<__O> __bt::Live for #frame<__O> {
                type Slots = [__bt::u64; #slots];

                fn live(&self) -> Self::Slots {
                    let (frame, mut live) = (self, [0; #slots]);
                    #statements
                    live
                }

                fn shared(&self) -> &__O {
                    &self.own
                }
            }
        }
    }
}
