//! A named tree: a struct around a type that can be written down.

use bt_syntax::parse::{Named, Parameter};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::ext::IdentExt;

use super::host::Host;
use super::{Assembler, Piece, attributes, fallback_traits, outline};
use crate::model::Node;

pub fn tree(
    krate: &TokenTree,
    tree: &Named,
    context: Option<&Type>,
    root: &Node,
    errors: &TokenStream,
) -> TokenStream {
    let mut host = Host::new(tree, context);
    let unit = syn::parse_quote!(());
    let context = context.unwrap_or(&unit);
    let runtime = host.runtime.clone();
    let mut assembler = Assembler {
        runtime: runtime.clone(),
        context,
        host: Some(&mut host),
        first_timed_node: None,
    };
    let Piece { ty: nodes_type, value: nodes } = assembler.node(root);
    let preamble = assembler.preamble();
    let (host_struct, host_value) = host.finish();

    let Named { visibility, constness, name, generics: declared, parameters, .. } = tree;
    let (generics, arguments, bounds) = declared.split_for_impl();
    let Host { name: host_name, impls: closures, .. } = &host;
    let alias = format_ident!("__Bt{}_Root", name.unraw(), span = Span::call_site());
    let checked = |context: &Type| quote!(#runtime::Checked::<#context, #alias #arguments>);
    let traits = traits(&host, &checked(context), &checked(&host.context));

    let title = name.unraw().to_string();
    let rows = outline::rows(&runtime, &title, root);
    let docs = outline::docs(&title, root);
    let own_attributes = attributes::all(&tree.attributes);
    let conditions = attributes::conditions(&tree.attributes);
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
        #shared #host_struct
        #shared #alias_lints type #alias #declared #bounds = #runtime::Root<#host_name #arguments, #nodes_type>;

        #shared #deprecated #unused
        const _: () = {
            #fallbacks

            impl #generics #name #arguments #bounds {
                /// The number of nodes, with the root and those of subtrees.
                pub const NODE_COUNT: #runtime::usize = <Self as #runtime::Layout>::NODES;

                /// Makes the tree, with nothing running.
                #[inline]
                pub #constness fn new(#(#parameters),*) -> Self {
                    #preamble
                    Self { root: #runtime::Root::new(#host_value, #nodes) }
                }
            }

            impl #generics #runtime::Table for #host_name #arguments #bounds { #rows }
            #traits
            #(#closures)*
        };
    )
}

/// `checked` reaches the tree's nodes for the context as written, and `checked_in_impl` for the
/// context with named lifetimes.
fn traits(host: &Host<'_>, checked: &TokenStream, checked_in_impl: &TokenStream) -> TokenStream {
    let Host { tree, runtime, context, .. } = host;
    let (name, title) = (&tree.name, tree.name.unraw().to_string());
    let (generics, arguments, bounds) = tree.generics.split_for_impl();
    let (context_generics, ..) = host.context_generics.split_for_impl();
    let this = quote!(#name #arguments #bounds);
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
            const NODES: #runtime::usize = #checked::__NODES;
            const SHAPE: &'static #runtime::Shape = #checked::__SHAPE;
        }

        #[doc(hidden)]
        impl #generics #runtime::Rooted for #this {
            type Layout = Self;

            #[inline]
            fn root_state(&self) -> #runtime::NodeState {
                self.root.last_state()
            }
        }

        impl #context_generics #runtime::Node<#context> for #this {
            #[inline]
            fn __tick<__Env: #runtime::Env<#context>>(self: #runtime::Pin<&mut Self>, __id: #runtime::usize, __env: &mut __Env) -> #runtime::Status {
                #checked_in_impl::__tick_root(&mut self.get_mut().root, __id, __env)
            }

            #[inline]
            fn __halt(self: #runtime::Pin<&mut Self>, __id: #runtime::usize, __context: &mut #context, __observer: &mut impl #runtime::Observer) {
                #checked_in_impl::__halt_root(&mut self.get_mut().root, __id, __context, __observer);
            }

            #[inline]
            fn __reset(self: #runtime::Pin<&mut Self>) {
                #checked_in_impl::__reset_root(&mut self.get_mut().root);
            }
        }
    )
}
