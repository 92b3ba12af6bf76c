//! The private struct behind a named tree.
//!
//! A closure's type cannot be written down. So each becomes a numbered impl on this struct, which
//! holds the parameters that the closures use.

use std::collections::BTreeSet;

use bt_syntax::parse::{Named, Parameter};
use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam, Type};

use super::{Piece, captures};

pub struct Host<'a> {
    pub tree: &'a Named,
    pub name: Ident,
    pub runtime: Ident,
    /// The context with its elided lifetimes named, and the tree's generics with those added.
    pub context: Type,
    pub context_generics: Generics,
    /// Whether the context has an `impl Trait` in it, so that only impls can name it.
    pub is_open: bool,
    /// The checks of the tree's values, if it [defers](Self::defers_checks) them.
    pub deferred_checks: Vec<TokenStream>,
    /// Indices of the parameters that closures use.
    captured: BTreeSet<usize>,
    pub impls: Vec<TokenStream>,
}

/// The types of a closure's `__input` and of its result.
pub struct Signature {
    pub input: TokenStream,
    pub output: TokenStream,
}

impl Signature {
    pub fn giving(output: TokenStream) -> Self {
        Self { input: quote!(()), output }
    }
}

impl<'a> Host<'a> {
    /// Without a `context`, which is an error, the stand-in serves every context.
    pub fn new(tree: &'a Named, context: Option<&Type>) -> Self {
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
        let mut open = OpenTypes(Vec::new());
        open.visit_type_mut(&mut context);
        let is_open = !open.0.is_empty();
        context_generics.params.extend(open.0);
        let name = format_ident!("__Bt{}_Host", tree.name.unraw(), span = Span::call_site());
        let runtime = format_ident!("__bt_{}", tree.name.unraw(), span = Span::mixed_site());
        let (deferred_checks, captured, impls) = Default::default();
        Self {
            tree,
            name,
            runtime,
            context,
            context_generics,
            is_open,
            deferred_checks,
            captured,
            impls,
        }
    }

    /// Whether its values are checked in an impl for the context, and not in `new`. Only there is
    /// an open context known, and only there does `Board<'a, P>` imply `P: 'a`.
    pub fn defers_checks(&self) -> bool {
        let generics = &self.tree.generics;
        self.is_open || generics.lifetimes().next().is_some() && generics.params.len() > 1
    }

    /// Whether its constants can be items, which `cargo check` evaluates.
    pub fn is_concrete(&self) -> bool {
        self.tree.generics.params.is_empty() && !self.is_open
    }

    /// Makes `body`, which reads `__context` and `__input`, the tree's next closure.
    pub fn code(&mut self, Signature { input, output }: &Signature, body: &TokenStream) -> Piece {
        let (runtime, context, number) =
            (self.runtime.clone(), self.context.clone(), self.impls.len());
        let parameters = self.bind_parameters(body);
        self.implement(
            &quote!(#runtime::Code<#context, #output, #number, #input>),
            &quote_spanned!(Span::mixed_site()=> #[inline] fn call(&self, __context: &mut #context, __input: #input) -> #output { #parameters #body }),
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
                #[inline]
                fn lend<__User: #runtime::WithLens<#context, #tree>>(&self, __user: __User) -> __User::Output {
                    #parameters #body
                }
            ),
        )
    }

    /// The same for a `view` closure. `body` reads `__context`, `__tree` and `__errand`.
    pub fn view(&mut self, tree: &TokenStream, body: &TokenStream) -> Piece {
        let (runtime, context, number) =
            (self.runtime.clone(), self.context.clone(), self.impls.len());
        let parameters = self.bind_parameters(body);
        self.implement(
            &quote!(#runtime::ViewCode<#context, #tree, #number>),
            &quote_spanned!(Span::mixed_site()=>
                #[inline(always)]
                fn send(&self, __context: #runtime::Option<&mut #context>, __tree: #runtime::Pin<&mut #tree>, __errand: #runtime::Errand<'_>) -> #runtime::Status {
                    #parameters #body
                }
            ),
        )
    }

    fn implement(&mut self, the_trait: &TokenStream, method: &TokenStream) -> Piece {
        let (name, runtime, number) = (&self.name, &self.runtime, self.impls.len());
        let (generics, ..) = self.context_generics.split_for_impl();
        let (_, arguments, bounds) = self.tree.generics.split_for_impl();
        self.impls.push(quote!(impl #generics #the_trait for #name #arguments #bounds { #method }));
        Piece::unit(quote!(#runtime::Numbered::<#number>))
    }

    fn bind_parameters(&mut self, body: &TokenStream) -> TokenStream {
        let parameters = &self.tree.parameters;
        let used = captures::used(body, parameters);
        self.captured.extend(&used);
        let mentioned = captures::mentioned(body, parameters);
        let bindings = parameters.iter().enumerate().filter(|(index, _)| mentioned.contains(index));
        let bindings = bindings.map(|(index, Parameter { name, .. })| {
            // One span for every use, so that a parameter that is not `Copy` is reported once.
            let span = generated_at(name.span());
            let (field, runtime) = (field(index), Ident::new(&self.runtime.to_string(), span));
            let value = if used.contains(&index) {
                quote_spanned!(span=> captured(&self.#field))
            } else {
                // If a macro reads it after all, that must not find a function of the same name.
                quote_spanned!(span=> ParameterMustBeUsedOutsideTheMacro)
            };
            quote_spanned!(span=> let #name = #runtime::#value; let _ = &#name;)
        });
        bindings.collect()
    }

    /// The struct's definition, and the expression that makes it inside `new`.
    pub fn finish(&self) -> (TokenStream, TokenStream) {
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

/// Turns each `impl Trait` of a context into a generic parameter.
struct OpenTypes(Vec<GenericParam>);

impl VisitMut for OpenTypes {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(open) = ty {
            let name = format_ident!("__Context{}", self.0.len(), span = open.impl_token.span);
            let mut parameter = syn::TypeParam::from(name.clone());
            (parameter.colon_token, parameter.bounds) = (Some(<_>::default()), open.bounds.clone());
            self.0.push(GenericParam::Type(parameter));
            *ty = syn::parse_quote!(#name);
        }
    }

    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}
