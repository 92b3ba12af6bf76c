//! The impls of a named tree's code: the user's part, and the templates'.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{GenericParam, Generics};

use super::Emitted;
use crate::adapt::Host;
use crate::emit::{Node, Types, part_name};
use crate::items::code::code_methods;
use crate::templates::{self, Root};
use crate::tokens::number;

impl Emitted<'_> {
    fn machine_generics(&self, parts: &[Ident]) -> Generics {
        let mut generics = self.host.context_generics.clone();
        let added = parts.iter().cloned().chain([format_ident!("__Ps"), format_ident!("__St")]);
        generics.params.extend(added.map(|name| GenericParam::Type(name.into())));
        generics
    }

    /// The generics of an impl for the tree's code, the type of that, and the impl's bounds.
    pub(super) fn machine(&self) -> [TokenStream; 3] {
        let (host, generics) = (self.host, self.machine_generics(&[]));
        let (context, own, (generics, ..)) = (&host.context, host.ty(), generics.split_for_impl());
        let written = host.tree.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let ty = quote!(__Machine<__bt::Tag<((#context, #own), __St)>, __Ps>);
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
        let names: Vec<_> = (0..stages.adapted.parts.len()).map(part_name).collect();
        let gives = (!names.is_empty()).then(|| quote!(+ __bt::Fn() -> (#(#names,)*)));
        let bounds = quote!(#written __Ps: __bt::Copy #gives,);
        let with_parts = self.machine_generics(&names);
        let types = Types {
            code: machine.clone(),
            generics: with_parts.clone(),
            bounds: bounds.clone(),
            setting: quote!(Self),
            context: quote!(#context),
            frame: frame_type.clone(),
            is_lent: host.first.is_some(),
        };
        let tree = stages.tree(types, true, host.is_checkable);
        let (Root { tick, stop, halt_strays, notice }, methods) =
            (templates::tree(&tree), tree.written());
        let (name, (_, arguments, _)) = (&host.tree.name, host.tree.generics.split_for_impl());
        let (_, on_parts) = tree.generics(&Node::top(&tree).nodes);
        let frame = quote!(&mut tree.get_mut().root.frame);
        let open = quote!(let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;);
        let code_methods = code_methods(
            &quote!(#name #arguments),
            [&frame, &open],
            [tick, stop, halt_strays, notice],
        );
        let (clock, (with_parts, ..)) = (host.clock_context(), with_parts.split_for_impl());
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

                impl #with_parts __bt::Code<#name #arguments> for #machine #bounds #(#on_parts),* {
                    type Layout = #name #arguments;

                    #code_methods
                }

                #methods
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
