//! The private struct of a named tree's parameters.
//!
//! A closure's type cannot be written down. So each becomes a method of this struct, which holds the
//! parameters that the closures use.

use std::collections::BTreeSet;

use bt_syntax::parse::{Named, Parameter};
use bt_syntax::snippet::{Snippet, type_name};
use bt_syntax::tokens::{generated_at, trees};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam, Type};

use crate::names;

pub struct Host<'a> {
    pub tree: &'a Named,
    pub name: Ident,
    pub frame: Ident,
    /// The runtime's name in the module around the tree.
    pub runtime: Ident,
    /// The context with its elided lifetimes named, and the tree's generics with those added.
    pub context: Type,
    pub context_generics: Generics,
    /// The names of those lifetimes.
    pub elided: Vec<Lifetime>,
    /// In a tree's second code, whose context only lends out views: the host of the first.
    pub first: Option<&'a Host<'a>>,
    /// Whether the context has an `impl Trait` in it, so that only impls can name it.
    pub is_open: bool,
    /// Whether it has the derives that bt-check needs.
    pub is_checkable: bool,
    /// The checks of the tree's values, if it [defers](Self::defers_checks) them.
    pub deferred_checks: Vec<TokenStream>,
    /// Indices of the parameters that closures use.
    captured: BTreeSet<usize>,
    /// Those of the parameters that are functions, once for each use, since a call may change one.
    copies: Vec<usize>,
    /// Of this struct.
    pub methods: Vec<TokenStream>,
    /// Of the tree's code.
    pub functions: Vec<TokenStream>,
    pub items: Vec<TokenStream>,
}

impl<'a> Host<'a> {
    /// Without a `context`, which is an error, the stand-in serves every context.
    pub fn new(tree: &'a Named, context: Option<&Type>, is_checkable: bool) -> Self {
        let mut context_generics = tree.generics.clone();
        let mut context = context.cloned().unwrap_or_else(|| {
            context_generics.params.push(syn::parse_quote!(__AnyContext));
            syn::parse_quote!(__AnyContext)
        });
        let mut elided = ElidedLifetimes(Vec::new());
        elided.visit_type_mut(&mut context);
        for lifetime in elided.0.iter().cloned() {
            context_generics.params.insert(0, GenericParam::Lifetime(LifetimeParam::new(lifetime)));
        }
        let mut open = OpenTypes(Vec::new());
        open.visit_type_mut(&mut context);
        let is_open = !open.0.is_empty();
        context_generics.params.extend(open.0);
        let [name, frame] = ["Own", "Frame"].map(|part| {
            format_ident!("__Bt{}_{part}", tree.name.unraw(), span = Span::call_site())
        });
        Self {
            tree,
            name,
            frame,
            runtime: format_ident!("__bt_{}", tree.name.unraw(), span = Span::mixed_site()),
            context,
            context_generics,
            elided: elided.0,
            first: None,
            is_open,
            is_checkable,
            deferred_checks: Vec::new(),
            captured: BTreeSet::new(),
            copies: Vec::new(),
            methods: Vec::new(),
            functions: Vec::new(),
            items: Vec::new(),
        }
    }

    /// The host of the tree's second code.
    pub fn remade(&'a self) -> Self {
        let context_generics = self.generics_with(&[syn::parse_quote!('__r)]);
        let (_, arguments, _) = context_generics.split_for_impl();
        let context = syn::parse_quote!(__Remade #arguments);
        let host = Self::new(self.tree, Some(&context), self.is_checkable);
        Self { context_generics, first: Some(self), ..host }
    }

    /// The tree's generics, after these `lifetimes`.
    pub fn generics_with(&self, lifetimes: &[Lifetime]) -> Generics {
        let added = lifetimes.iter().cloned().map(LifetimeParam::new).map(GenericParam::Lifetime);
        let params = added.chain(self.tree.generics.params.iter().cloned()).collect();
        Generics { params, ..self.tree.generics.clone() }
    }

    /// The user's context, as this code can name it to ask for its constants.
    pub fn clock_context(&self) -> Type {
        struct Renamer<'a>(&'a [Lifetime]);

        impl VisitMut for Renamer<'_> {
            fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
                if self.0.contains(lifetime) {
                    *lifetime = syn::parse_quote!('__r);
                }
            }
        }

        let Some(first) = self.first else { return self.context.clone() };
        let mut context = first.context.clone();
        Renamer(&first.elided).visit_type_mut(&mut context);
        context
    }

    /// This struct's type.
    pub fn ty(&self) -> TokenStream {
        let (name, (_, arguments, _)) = (&self.name, self.tree.generics.split_for_impl());
        quote!(#name #arguments)
    }

    pub fn frame_type(&self) -> TokenStream {
        let (frame, own) = (&self.frame, self.ty());
        quote!(#frame<#own>)
    }

    /// The generics that the context has and the tree does not.
    pub fn own_generics(&self) -> TokenStream {
        let declared = &self.tree.generics.params;
        let declared: Vec<_> = declared.iter().map(name_of).collect();
        let all = self.context_generics.params.iter();
        let added = all.filter(|generic| !declared.contains(&name_of(generic)));
        quote!(<#(#added),*>)
    }

    /// Whether a type may depend on the tree's generics, and so not be `'static`.
    pub fn may_borrow(&self, ty: Option<&TokenStream>) -> bool {
        let mut generics = self.tree.generics.params.iter().map(name_of);
        match ty.map(names::words) {
            Some(words) => generics.any(|name| words.contains(&name)),
            None => generics.next().is_some(),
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

    /// If `code` is a parameter that may be a function, the place of a copy for this use alone.
    pub fn copy_of(&mut self, code: &Snippet) -> Option<TokenStream> {
        let mut tokens = code.tokens().to_vec();
        while let [TokenTree::Group(inner)] = tokens.as_slice() {
            tokens =
                (inner.delimiter() == Delimiter::Parenthesis).then(|| trees(inner.stream()))?;
        }
        let [TokenTree::Ident(name)] = tokens.as_slice() else { return None };
        let mut parameters = self.tree.parameters.iter().enumerate();
        let (index, parameter) = parameters.find(|(_, parameter)| parameter.name == *name)?;
        let ty = type_name(&trees(parameter.ty.to_token_stream())).unwrap_or_default();
        if ["Duration", "u8", "u16", "u32", "usize", "i32"].contains(&ty.as_str()) {
            return None;
        }
        let field = format_ident!("copy{}", self.copies.len(), span = generated_at(name.span()));
        self.copies.push(index);
        Some(quote_spanned!(field.span()=> __own.#field))
    }

    /// Statements that give `code` the parameters that it uses, but for the `hidden` ones.
    pub fn bind_parameters(&mut self, code: &TokenStream, hidden: &[&Ident]) -> TokenStream {
        let parameters = &self.tree.parameters;
        if parameters.is_empty() {
            return TokenStream::new();
        }
        let used = names::used(code, parameters.iter().map(|parameter| &parameter.name));
        let words = names::words(code);
        let mut bindings = TokenStream::new();
        for (index, Parameter { name, .. }) in parameters.iter().enumerate() {
            if !words.contains(&name.unraw().to_string()) || hidden.contains(&name) {
                continue;
            }
            // One span for every use, so that a parameter that is not `Copy` is reported once.
            let (span, field) = (generated_at(name.span()), field(index));
            let value = if used.contains(&index) {
                self.captured.insert(index);
                quote_spanned!(span=> captured(&__own.#field))
            } else {
                // If a macro reads it after all, that must not find a function of the same name.
                quote_spanned!(span=> ParameterMustBeUsedOutsideTheMacro)
            };
            bindings.extend(quote_spanned!(span=> let #name = __bt::#value; let _ = &#name;));
        }
        bindings
    }

    /// The struct's fields that hold a parameter.
    pub fn parameters(&self) -> Vec<(Ident, &'a Parameter)> {
        let copies = self.copies.iter().enumerate();
        (self.captured.iter().map(|&index| (field(index), index)))
            .chain(copies.map(|(copy, &index)| (format_ident!("copy{copy}"), index)))
            .filter_map(|(field, index)| Some((field, self.tree.parameters.get(index)?)))
            .collect()
    }

    /// The struct's definition with these `stores`, and the expression that makes it inside `new`.
    pub fn finish(&self, stores: &[(Ident, TokenStream)]) -> (TokenStream, TokenStream) {
        let (name, runtime, generics) = (&self.name, &self.runtime, &self.tree.generics);
        let bounds = &generics.where_clause;
        let parameters = (self.parameters().into_iter())
            .map(|(field, Parameter { name, ty })| (quote!(#field: #ty), quote!(#field: #name)));
        let stores = (stores.iter())
            .map(|(field, ty)| (quote!(#field: #ty), quote!(#field: #runtime::Vacant::VACANT)));
        let (fields, values): (Vec<_>, Vec<_>) = parameters.chain(stores).unzip();
        let marker = marker(generics);
        (
            quote!(struct #name #generics #bounds { #(#fields,)* generics: #marker }),
            quote!(#name { #(#values,)* generics: #runtime::PhantomData }),
        )
    }
}

fn name_of(generic: &GenericParam) -> String {
    match generic {
        GenericParam::Lifetime(generic) => &generic.lifetime.ident,
        GenericParam::Type(generic) => &generic.ident,
        GenericParam::Const(generic) => &generic.ident,
    }
    .unraw()
    .to_string()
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
