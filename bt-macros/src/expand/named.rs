//! A named tree: a struct around a type that can be written down.

use bt_syntax::parse::{Named, Parameter};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::ext::IdentExt;

use super::host::Host;
use super::{Assembly, Piece, assemble, attributes, fallback_traits, outline, values};
use crate::model::ValidNode;

pub fn tree(
    krate: &TokenTree,
    tree: &Named,
    context: Option<&Type>,
    root: &ValidNode,
    errors: &TokenStream,
) -> TokenStream {
    let mut host = Host::new(tree, context);
    let unit = syn::parse_quote!(());
    let context =
        if host.is_open { host.context.clone() } else { context.unwrap_or(&unit).clone() };
    let runtime = host.runtime.clone();
    let Assembly { preamble, clock_check, nodes, frame } =
        assemble(&runtime, &context, Some(&mut host), root);
    let (Piece { ty: nodes_type, value: nodes }, Piece { ty: frame_type, value: frame }) =
        (nodes, frame);
    let checks = &host.deferred_checks;
    let checks = quote_spanned!(Span::mixed_site()=>
        let __for = #runtime::For::<#context>::CONTEXT; #clock_check #(#checks)*
    );
    let (checks, deferred_checks) =
        if host.defers_checks() { (None, Some(checks)) } else { (Some(checks), None) };
    let guesses = values::guesses(root, &runtime);
    let (host_struct, host_value) = host.finish();

    let Named { visibility, constness, name, generics: declared, parameters, .. } = tree;
    let (generics, arguments, bounds) = declared.split_for_impl();
    let Host { name: host_name, impls: closures, .. } = &host;
    let alias = format_ident!("__Bt{}_Root", name.unraw(), span = Span::call_site());
    let traits = traits(&host, &quote!(#alias #arguments), deferred_checks.as_ref());
    let open_methods = host.is_open.then(|| open_methods(&runtime));

    let title = name.unraw().to_string();
    let rows = outline::rows(&runtime, &title, root);
    let docs = outline::docs(&title, root);
    let own_attributes = attributes::all(&tree.attributes);
    let conditions = attributes::conditions(&tree.attributes);
    let derives = attributes::comparisons_and_clone(&tree.attributes);
    let shared = attributes::conditions_and_lints(&tree.attributes);
    let must_use = tree.attributes.iter().all(|attribute| attribute.after("must_use").is_none());
    let must_use = must_use.then(|| quote!(#[must_use = "a tree does nothing until it is ticked"]));
    let parameters = parameters.iter().map(|Parameter { name, ty }| quote!(#name: #ty));
    let fallbacks = fallback_traits(krate);
    let alias_lints = (!host.is_concrete()).then(|| quote!(#[allow(type_alias_bounds)]));
    let deprecated =
        tree.attributes.iter().any(|attribute| attribute.after("deprecated").is_some());
    // A stand-in may have dropped the only use of a parameter.
    let unused = (!errors.is_empty()).then(|| quote!(#[allow(unused_variables)]));
    let deprecated = deprecated.then(|| quote!(#[allow(deprecated)]));

    quote_spanned!(Span::mixed_site()=>
        #errors
        #own_attributes
        #[doc = #docs]
        #must_use
        #visibility struct #name #declared #bounds { root: #alias #arguments }

        #conditions use #krate::__private as #runtime;
        #(#conditions #guesses)*
        #shared #derives #host_struct
        #shared #alias_lints type #alias #declared #bounds = #runtime::Root<#host_name #arguments, #frame_type, #nodes_type>;

        #shared #deprecated #unused
        const _: () = {
            #fallbacks

            impl #generics #name #arguments #bounds {
                /// The number of nodes, with the root and those of subtrees.
                pub const NODE_COUNT: #runtime::usize = <Self as #runtime::Layout>::NODES;

                /// Makes the tree, with nothing running.
                #[inline]
                pub #constness fn new(#(#parameters),*) -> Self {
                    #checks #preamble
                    Self { root: #runtime::Root::new(#host_value, #frame, #nodes) }
                }

                #open_methods
            }

            impl #generics #runtime::Table for #host_name #arguments #bounds { #rows }
            #traits
            #(#closures)*
        };
    )
}

/// `Tree`'s methods that take no context, which could not tell which one is meant.
fn open_methods(runtime: &Ident) -> TokenStream {
    quote_spanned!(Span::mixed_site()=>
        /// The root's state.
        #[inline]
        #[must_use]
        pub fn state(&self) -> #runtime::NodeState {
            self.root.last_state()
        }

        /// The tree's kinds, labels and shape.
        #[inline]
        #[must_use]
        pub fn outline(&self) -> #runtime::Outline {
            #runtime::outline_of(self)
        }
    )
}

/// `root` is the type of the struct's field.
fn traits(host: &Host<'_>, root: &TokenStream, checks: Option<&TokenStream>) -> TokenStream {
    let Host { tree, runtime, context, .. } = host;
    let (name, title) = (&tree.name, tree.name.unraw().to_string());
    let (generics, arguments, bounds) = tree.generics.split_for_impl();
    let (context_generics, ..) = host.context_generics.split_for_impl();
    let this = quote!(#name #arguments #bounds);
    let host_name = &host.name;
    let checked = quote!(#runtime::Checked::<(), #root>);
    let default = tree.parameters.is_empty().then(|| {
        quote!(impl #generics ::core::default::Default for #this { #[inline] fn default() -> Self { Self::new() } })
    });
    quote_spanned!(Span::mixed_site()=>
        #default

        impl #generics ::core::marker::Unpin for #this {}

        impl #generics ::core::fmt::Debug for #this {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #runtime::debug_tree(#title, self.root.last_state(), __formatter)
            }
        }

        #[doc(hidden)]
        impl #generics #runtime::Layout for #this {
            const FACTS: #runtime::Facts = #checked::__FACTS;
            const SHAPE: &'static #runtime::Shape = #checked::__SHAPE;
        }

        #[doc(hidden)]
        impl #generics #runtime::Rooted for #this {
            type Layout = Self;

            #[inline]
            fn __top(&self) -> &impl #runtime::Top {
                #checked::__top(&self.root)
            }

            #[inline]
            fn __top_mut(self: #runtime::Pin<&mut Self>) -> #runtime::Pin<&mut impl #runtime::Top> {
                #checked::__top_mut(&mut self.get_mut().root)
            }
        }

        impl #context_generics #runtime::Clocked<#context> for #host_name #arguments #bounds {
            const HZ: #runtime::u32 = #runtime::Rate::<#context>::__HZ_OR_ZERO;
        }

        impl #context_generics #runtime::Node<#context> for #this {
            #[inline]
            fn __drive<'__tree>(self: #runtime::Pin<&'__tree mut Self>) -> #runtime::Pin<&'__tree mut impl #runtime::Drive<#context>>
            where
                #context: '__tree,
            {
                #checks
                #runtime::Checked::<#context, #root>::__drive(&mut self.get_mut().root)
            }
        }
    )
}
