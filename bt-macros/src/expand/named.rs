//! A named tree: a struct around a type that can be written down.
//!
//! Closures have no such type. Each becomes a numbered impl on a private struct, the host, which
//! holds the parameters that they use.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam, Type};

use super::{Assembler, Piece, allowed_lints, captures, fallback_traits, outline};
use crate::model::Node;
use crate::parse::{Attribute, Named, Parameter};
use crate::tokens::generated_at;

pub struct Host<'a> {
    tree: &'a Named,
    name: Ident,
    runtime: Ident,
    /// The context with its elided lifetimes named, and the tree's generics with those added.
    context: Type,
    context_generics: Generics,
    /// Indices of the parameters that closures use.
    captured: BTreeSet<usize>,
    impls: Vec<TokenStream>,
}

impl<'a> Host<'a> {
    fn new(tree: &'a Named, context: Option<&Type>) -> Self {
        let mut context_generics = tree.generics.clone();
        let mut context = context.cloned().unwrap_or_else(|| {
            context_generics.params.push(syn::parse_quote!(__AnyContext));
            syn::parse_quote!(__AnyContext)
        });
        let mut elided = ElidedLifetimes(Vec::new());
        elided.visit_type_mut(&mut context);
        for lifetime in elided.0 {
            context_generics.params.insert(0, GenericParam::Lifetime(LifetimeParam::new(lifetime)));
        }
        let name = format_ident!("__Bt{}_Host", tree.name.unraw(), span = Span::call_site());
        let runtime = format_ident!("__bt_{}", tree.name.unraw(), span = Span::mixed_site());
        let (captured, impls) = Default::default();
        Self { tree, name, runtime, context, context_generics, captured, impls }
    }

    /// Whether its constants can be items, which `cargo check` evaluates.
    pub fn is_concrete(&self) -> bool {
        self.tree.generics.params.is_empty()
    }

    /// Makes `body`, which reads `__context` and gives an `output`, the tree's next closure.
    pub fn code(&mut self, output: &TokenStream, body: &TokenStream) -> Piece {
        let (runtime, context, number) =
            (self.runtime.clone(), self.context.clone(), self.impls.len());
        let parameters = self.bind_parameters(body);
        self.implement(
            &quote!(#runtime::Code<#context, #output, #number>),
            &quote_spanned!(Span::mixed_site()=> fn call(&self, __context: &mut #context) -> #output { #parameters #body }),
        )
    }

    /// The same for the `context` closure of a `SubTree` of the type `tree`. `body` reads `__user`.
    pub fn lens(&mut self, tree: &TokenStream, body: &TokenStream) -> Piece {
        let (runtime, context, number) =
            (self.runtime.clone(), self.context.clone(), self.impls.len());
        let parameters = self.bind_parameters(body);
        self.implement(
            &quote!(#runtime::LensCode<#context, #tree, #number>),
            &quote_spanned!(Span::mixed_site()=>
                fn lend<__User: #runtime::WithLens<#context, #tree>>(&self, __user: __User) -> __User::Output {
                    #parameters #body
                }
            ),
        )
    }

    fn implement(&mut self, the_trait: &TokenStream, method: &TokenStream) -> Piece {
        let (name, runtime, number) = (&self.name, &self.runtime, self.impls.len());
        let (generics, ..) = self.context_generics.split_for_impl();
        let (_, arguments, bounds) = self.tree.generics.split_for_impl();
        self.impls.push(
            quote!(impl #generics #the_trait for #name #arguments #bounds { #[inline] #method }),
        );
        Piece::unit(quote!(#runtime::Numbered::<#number>))
    }

    fn bind_parameters(&mut self, body: &TokenStream) -> TokenStream {
        let parameters = &self.tree.parameters;
        let used = captures::used(body, parameters);
        self.captured.extend(&used);
        let bindings = parameters.iter().enumerate().filter(|(index, _)| used.contains(index));
        let bindings = bindings.map(|(index, Parameter { name, .. })| {
            // One span for every use, so that a parameter that is not `Copy` is reported once.
            let span = generated_at(name.span());
            let (field, runtime) = (field(index), Ident::new(&self.runtime.to_string(), span));
            quote_spanned!(span=> let #name = #runtime::captured(&self.#field); let _ = &#name;)
        });
        bindings.collect()
    }

    /// The struct's definition, and the expression that makes it inside `new`.
    fn finish(&self) -> (TokenStream, TokenStream) {
        let (name, runtime, generics) = (&self.name, &self.runtime, &self.tree.generics);
        let bounds = &generics.where_clause;
        let captured = self
            .captured
            .iter()
            .filter_map(|&index| Some((field(index), self.tree.parameters.get(index)?)));
        let (fields, values): (Vec<_>, Vec<_>) = captured
            .map(|(field, Parameter { name, ty })| (quote!(#field: #ty), quote!(#field: #name)))
            .unzip();
        let marker = marker(generics);
        (
            quote!(struct #name #generics #bounds { #(#fields,)* generics: #marker }),
            quote!(#name { #(#values,)* generics: #runtime::PhantomData }),
        )
    }
}

fn field(index: usize) -> Ident {
    format_ident!("parameter{index}")
}

/// A field type that uses every generic parameter and owns none.
fn marker(generics: &Generics) -> TokenStream {
    let uses = generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Lifetime(LifetimeParam { lifetime, .. }) => Some(quote!(&#lifetime ())),
        GenericParam::Type(syn::TypeParam { ident, .. }) => Some(quote!(*const #ident)),
        GenericParam::Const(_) => None,
    });
    quote!(::core::marker::PhantomData<fn() -> (#(#uses,)*)>)
}

/// Without a `context`, which is an error, the stand-in serves every context.
pub fn tree(krate: &TokenTree, tree: &Named, context: Option<&Type>, root: &Node) -> TokenStream {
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
    let (own_attributes, shared) = attributes(&tree.attributes);
    let must_use = tree.attributes.iter().all(|attribute| attribute.after("must_use").is_none());
    let must_use = must_use.then(|| quote!(#[must_use = "a tree does nothing until it is ticked"]));
    let parameters = parameters.iter().map(|Parameter { name, ty }| quote!(#name: #ty));
    let (fallbacks, allowed) = (fallback_traits(krate), allowed_lints());
    let alias_lints = (!host.is_concrete()).then(|| quote!(#[allow(type_alias_bounds)]));
    let deprecated =
        tree.attributes.iter().any(|attribute| attribute.after("deprecated").is_some());
    let deprecated = deprecated.then(|| quote!(#[allow(deprecated)]));

    quote_spanned!(Span::mixed_site()=>
        #own_attributes
        #[doc = #docs]
        #must_use
        #visibility struct #name #declared #bounds { root: #alias #arguments }

        #shared use #krate::__private as #runtime;
        #shared #host_struct
        #shared #alias_lints type #alias #declared #bounds = #runtime::Root<#host_name #arguments, #nodes_type>;

        #shared #allowed #deprecated
        const _: () = {
            #fallbacks

            impl #generics #name #arguments #bounds {
                /// The number of nodes, with the root and those of subtrees.
                #visibility const NODE_COUNT: #runtime::usize = <Self as #runtime::Layout>::NODES;

                /// Makes the tree, with nothing running.
                #[inline]
                #visibility #constness fn new(#(#parameters),*) -> Self {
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
            fn __tick(self: #runtime::Pin<&mut Self>, __id: #runtime::usize, __env: &mut impl #runtime::Env<#context>) -> #runtime::Status {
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

/// The attributes for the struct, and those that must also cover the other items.
fn attributes(attributes: &[Attribute]) -> (TokenStream, TokenStream) {
    let (mut own, mut shared) = (TokenStream::new(), TokenStream::new());
    for attribute in attributes {
        let Attribute { pound, brackets } = attribute;
        // An expectation would be unfulfilled on all the items but one.
        let written = attribute.after("expect").map_or_else(
            || quote!(#pound #brackets),
            |lints| quote_spanned!(brackets.span()=> #[allow #(#lints)*]),
        );
        let reaches_all = ["cfg", "allow", "expect", "warn", "deny", "forbid"];
        if reaches_all.iter().any(|name| attribute.after(name).is_some()) {
            written.to_tokens(&mut shared);
        }
        written.to_tokens(&mut own);
    }
    (own, shared)
}

/// Names the `'_` and `&` of a context, so that the tree serves every such lifetime.
struct ElidedLifetimes(Vec<Lifetime>);

impl ElidedLifetimes {
    fn fresh(&mut self, place: Span) -> Lifetime {
        let lifetime = Lifetime::new(&format!("'context{}", self.0.len()), generated_at(place));
        self.0.push(lifetime.clone());
        lifetime
    }
}

impl VisitMut for ElidedLifetimes {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.fresh(lifetime.span());
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        if reference.lifetime.is_none() {
            reference.lifetime = Some(self.fresh(reference.and_token.span()));
        }
        visit_mut::visit_type_reference_mut(self, reference);
    }

    // In `fn(&T)` and `Fn(&T)` an elided lifetime is the signature's own.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}
    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}
