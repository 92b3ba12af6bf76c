//! A named tree: a struct around storage whose type can be written down.

use bt_syntax::catalog::FIRST;
use bt_syntax::parse::{Named, Parameter};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::ext::IdentExt;

use super::code::{Stages, code_methods, leaving, machine};
use super::remade::{self, Remade};
use super::{attributes, guesses, outline};
use crate::adapt::{self, Host, Setting, declare_for};
use crate::emit::{Frame, Storage, Types};
use crate::lower;
use crate::model::ValidNode;
use crate::templates::{self, Root};
use crate::tokens::{Indices, number};
use crate::validate::derived;

pub fn tree(
    krate: &TokenTree,
    tree: &Named,
    (context, error): (Option<&Type>, Option<&Type>),
    root: &ValidNode,
    errors: &TokenStream,
) -> TokenStream {
    let derives = |name| derived(tree).iter().any(|derive| derive.is(name));
    let (mut host, unit) = (Host::new(tree, context, derives("Hash")), syn::parse_quote!(()));
    let context =
        &if host.is_open { host.context.clone() } else { context.unwrap_or(&unit).clone() };
    let Named { visibility, name, generics: declared, .. } = tree;
    let (_, arguments, bounds) = declared.split_for_impl();

    let lowered = &lower::tree(root, true);
    let indices = &Indices::new(lowered, quote!(#name #arguments));
    let setting = Setting { lowered, indices, context, is_inferred: false, error };
    let adapted = &adapt::tree(root, setting, Some(&mut host));
    let storage = Storage::of(&lowered.top, adapted);
    let stages = Stages { root, lowered, indices, adapted, storage: storage.as_ref() };

    let runtime = &host.runtime;
    let stores = [
        lowered.locals.as_ref().map(|_| (format_ident!("locals"), stages.locals(runtime))),
        lowered
            .typed_futures
            .as_ref()
            .map(|store| (format_ident!("futures"), stages.futures(Some(store), runtime))),
    ];
    let (own_struct, own_value) = host.finish(&stores.into_iter().flatten().collect::<Vec<_>>());
    let frame = Frame { name: &host.frame, lowered, has_handlers: false };
    let parks = (host.is_concrete() && !lowered.top.below.wind_downs)
        .then(|| quote!(<#name as #runtime::Layout>::FACTS.wind_downs));
    let frame_struct = frame.definition(runtime, parks);
    let (frame_type, nodes_type) = (
        host.frame_type(),
        storage.as_ref().map_or(quote!(()), |storage| storage.ty(runtime, false)),
    );
    let named = Emitted { host: &host, stages: &stages, context, error: leaving(error) };
    let constructor = named.constructor(&frame.value(&quote!(own: #own_value)));
    let traits = named.traits(remade::of(&named, setting));
    let live = (derives("PartialEq") || derives("Hash")).then(|| named.live());
    let (adapters, code, frame) = (named.adapters(), named.code(), frame.implementation());

    let (guesses, docs) =
        (guesses::guesses(root, runtime), outline::docs(&name.unraw().to_string(), root));
    let own_attributes = attributes::all(&tree.attributes);
    let conditions = attributes::conditions(&tree.attributes);
    let own_derives =
        attributes::derives_among(&tree.attributes, &["Clone", "PartialEq", "Eq", "Hash"]);
    let frame_derives = attributes::derives_among(&tree.attributes, &["Clone"]);
    let shared = attributes::conditions_and_lints(&tree.attributes);
    let has = |name| tree.attributes.iter().any(|attribute| attribute.after(name).is_some());
    let must_use =
        (!has("must_use")).then(|| quote!(#[must_use = "a tree does nothing until it is ticked"]));
    let deprecated = has("deprecated").then(|| quote!(#[allow(deprecated)]));
    // A stand-in may have dropped the only use of a parameter.
    let unused = (!errors.is_empty()).then(|| quote!(#[allow(unused_variables)]));
    let alias = format_ident!("__Bt{}_Root", name.unraw(), span = Span::call_site());
    let alias_lints = (!host.is_concrete()).then(|| quote!(#[allow(type_alias_bounds)]));
    let machine = machine();

    quote_spanned!(Span::mixed_site()=>
        #errors
        #own_attributes
        #[doc = #docs]
        #must_use
        #visibility struct #name #declared #bounds { root: #alias #arguments }

        #conditions use #krate::__private as #runtime;
        #(#conditions #guesses)*
        #shared #own_derives #own_struct
        #shared #frame_derives #frame_struct
        #shared #alias_lints type #alias #declared #bounds = #runtime::Root<#frame_type, #nodes_type>;

        #shared #deprecated #unused
        const _: () = {
            use #runtime as __bt;
            use __bt::fallbacks::*;

            #machine
            #constructor
            #traits
            #adapters
            #code
            const _: () = { use __bt::templates::*; #frame #live };
        };
    )
}

pub struct Emitted<'a> {
    pub host: &'a Host<'a>,
    pub stages: &'a Stages<'a>,
    /// As the user's code can name it.
    pub context: &'a Type,
    pub error: TokenStream,
}

impl Emitted<'_> {
    /// The tree's type, with its bounds.
    pub fn this(&self) -> TokenStream {
        let (name, (_, arguments, bounds)) =
            (&self.host.tree.name, self.host.tree.generics.split_for_impl());
        quote!(#name #arguments #bounds)
    }

    /// Statements that check the tree's values and its clock, and that bind `__for`.
    fn checks(&self) -> TokenStream {
        let (context, clock, values) =
            (self.context, &self.stages.adapted.clock_check, &self.host.deferred_checks);
        quote_spanned!(Span::mixed_site()=> let __for = __bt::For::<#context>::CONTEXT; #clock #(#values)*)
    }

    fn constructor(&self, frame: &TokenStream) -> TokenStream {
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

    pub fn has_own_futures(&self) -> bool {
        let is_beside = |node: &ValidNode| {
            node.arguments.future(FIRST).is_some_and(|future| future.ty.is_none())
        };
        self.stages.root.find(&is_beside).is_some()
    }

    /// Says whether it has futures beside it. A constant cannot depend on types, so a tree that is
    /// generic over some asks its subtrees' types.
    fn placed(&self) -> TokenStream {
        let (Named { name, generics, .. }, this) = (self.host.tree, self.this());
        let (mut subtrees, has_own): (Vec<_>, _) =
            (self.stages.subtrees().into_iter().cloned().collect(), self.has_own_futures());
        let lifetimes: Vec<_> = generics.lifetimes().map(|_| quote!('static)).collect();
        let has_futures = if has_own || subtrees.is_empty() {
            quote!(#has_own)
        } else if lifetimes.len() == generics.params.len() {
            quote!({ <#name<#(#lifetimes),*> as __bt::Layout>::FACTS.futures })
        } else {
            while subtrees.len() > 1 {
                subtrees = subtrees.chunks(2).map(|pair| quote!((#(#pair),*))).collect();
            }
            let mut generics = generics.clone();
            generics.params.push(syn::parse_quote!(__Futures: __bt::Placement));
            let ((generics, ..), (_, arguments, _)) =
                (generics.split_for_impl(), self.host.tree.generics.split_for_impl());
            let [.., written] = self.machine();
            return quote! {
                #[doc(hidden)]
                impl #generics __bt::Placed for #name #arguments #written #((#subtrees,): __bt::Placed<Futures = __Futures>)* {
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

    fn traits(&self, Remade { remakes, rooted, node, items }: Remade) -> TokenStream {
        let (Self { host, stages, error, .. }, this) = (self, self.this());
        let (title, context) = (host.tree.name.unraw().to_string(), &host.context);
        let ((generics, ..), (context_generics, ..)) =
            (host.tree.generics.split_for_impl(), host.context_generics.split_for_impl());
        let placed = self.placed();
        let (facts, shape) = (
            stages.facts(self.has_own_futures(), self.host.is_checkable, &remakes),
            outline::layout(&title, stages.root, &stages.lowered.top, &stages.subtrees()),
        );
        let (checks, code) = (host.defers_checks().then(|| self.checks()), self.code_value());
        quote_spanned! {Span::mixed_site()=>
            impl #generics ::core::marker::Unpin for #this {}

            impl #generics ::core::fmt::Debug for #this {
                fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __bt::debug_tree(#title, __bt::state(__bt::Rooted::__mark(self)), __formatter)
                }
            }

            #[doc(hidden)]
            impl #generics __bt::Layout for #this { #facts #shape }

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
    pub fn code_value(&self) -> TokenStream {
        let Self { host, stages, error, .. } = self;
        let (name, (_, arguments, _)) = (&host.tree.name, host.tree.generics.split_for_impl());
        let (context, own, declare_for) = (&host.context, host.ty(), declare_for(host));
        let store = stages.futures(stages.lowered.futures.as_ref(), &host.runtime);
        let parts = stages.adapted.parts.iter().map(|part| &part.value);
        quote_spanned! {Span::mixed_site()=>
            #declare_for
            let __store = __bt::Tag::<#store>::NEW;
            let __machine = __Machine(__bt::both(__bt::Tag::<(#context, #own)>::NEW, __store), (#(#parts,)*));
            __for.code(__bt::Tag::<(#name #arguments, #error)>::NEW, __machine).__code()
        }
    }

    /// The generics of an impl for the tree's code, the type of that, and the impl's bounds.
    fn machine(&self) -> [TokenStream; 3] {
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
    pub fn adapters(&self) -> TokenStream {
        let (Host { methods, functions, items, .. }, own) = (self.host, self.host.ty());
        let ((generics, _, bounds), [machine_generics, machine, written]) =
            (self.host.tree.generics.split_for_impl(), self.machine());
        let methods =
            (!methods.is_empty()).then(|| quote!(impl #generics #own #bounds { #(#methods)* }));
        let functions = (!functions.is_empty())
            .then(|| quote!(impl #machine_generics #machine #written { #(#functions)* }));
        quote!(#(#items)* #methods #functions)
    }

    pub fn code(&self) -> TokenStream {
        let (Self { host, stages, error, .. }, [generics, machine, written]) =
            (self, self.machine());
        let (context, frame_type) = (&host.context, host.frame_type());
        let types =
            Types { setting: quote!(Self), context: quote!(#context), frame: frame_type.clone(), is_lent: host.first.is_some() };
        let (Root { tick, stop, halt_strays, notice }, methods) =
            templates::tree(&stages.tree(types, true, host.is_checkable));
        let (name, (_, arguments, _)) = (&host.tree.name, host.tree.generics.split_for_impl());
        let open = quote!(let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;);
        let code_methods =
            code_methods(&quote!(#name #arguments), &open, [tick, stop, halt_strays, notice]);
        let bounds = stages.adapted.parts.iter().enumerate().map(|(index, part)| {
            let bound = part.bound.on(&format_ident!("__P{index}"), &quote!(Self));
            quote!(#bound + __bt::Copy,)
        });
        let bounds = quote!(#written #(#bounds)*);
        let clock = host.clock_context();
        quote! {
            const _: () = {
                use __bt::templates::*;

                impl #generics __bt::Setting for #machine #written {
                    type Context = #context;
                    type Frame = #frame_type;
                    type Error = #error;
                    type Store = __St;

                    const HZ: __bt::u32 = __bt::Rating::<#clock>::__HZ_OR_ZERO;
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

    fn live(&self) -> TokenStream {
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
