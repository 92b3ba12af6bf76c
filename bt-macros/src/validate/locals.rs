//! The first argument of a `Let`.

use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::snippet::Snippet;
use proc_macro2::Ident;
use quote::ToTokens;
use syn::visit::{self, Visit};

use super::Validator;
use super::arguments::Given;
use crate::model::Local;

impl Validator<'_> {
    pub(super) fn local(&mut self, given: &Given) -> Option<Local> {
        let name = given.own_name.clone()?;
        if syn::parse2::<Ident>(name.to_token_stream()).is_err() {
            self.errors.at(name.span(), format!("`{name}` cannot name a local; write a name such as `value`, or `_guard` for one that is only kept"));
            return None;
        }
        let Some(ty) = given.ty.clone().filter(|ty| !ty.tokens().is_empty()) else {
            self.errors.at(
                name.span(),
                format!(
                    "the tree stores `{name}`, so it must know its type; write `{name}: Type = …`"
                ),
            );
            return None;
        };
        if let Err(error) = self.check_type(&ty) {
            self.errors.push(error);
            return None;
        }
        Some(Local { name, ty, make: self.function("Let", &given.value)? })
    }

    fn check_type(&self, ty: &Snippet) -> syn::Result<()> {
        if let Some(span) = too_deep_for_syn(ty.tokens()) {
            return Err(syn::Error::new(
                span,
                "this type is nested too deeply for `bt!`; give it an alias",
            ));
        }
        let parsed = syn::parse2(ty.to_token_stream()).map_err(|_| {
            syn::Error::new_spanned(ty, "expected a type here, as in `Let(name: Type = |c| …)`")
        })?;
        let mut gaps = Gaps { is_named: self.named.is_some(), first: Ok(()) };
        gaps.visit_type(&parsed);
        gaps.first
    }
}

/// Finds what a field cannot leave open. An anonymous tree infers all but `impl Trait`.
struct Gaps {
    is_named: bool,
    first: syn::Result<()>,
}

impl Gaps {
    fn refuse(&mut self, part: impl ToTokens, message: &str) {
        if self.first.is_ok() {
            self.first = Err(syn::Error::new_spanned(part, message));
        }
    }

    fn elided(&mut self, part: impl ToTokens) {
        if self.is_named {
            self.refuse(part, "a local outlives the tick, so it cannot borrow the context; keep a copy or an index, or name a lifetime such as `'static`");
        }
    }
}

impl Visit<'_> for Gaps {
    fn visit_type_impl_trait(&mut self, opaque: &syn::TypeImplTrait) {
        self.refuse(
            opaque,
            "the tree stores this, so its type needs a name; write the type, or a generic",
        );
    }

    fn visit_type_infer(&mut self, hole: &syn::TypeInfer) {
        if self.is_named {
            self.refuse(
                hole,
                "a named tree must know all of a local's type; write it in place of `_`",
            );
        }
    }

    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        if reference.lifetime.is_none() {
            self.elided(reference);
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        if lifetime.ident == "_" {
            self.elided(lifetime);
        }
    }

    // Signatures and constants have lifetimes and inference of their own.
    fn visit_type_fn_ptr(&mut self, _: &syn::TypeFnPtr) {}
    fn visit_parenthesized_generic_arguments(&mut self, _: &syn::ParenthesizedGenericArguments) {}
    fn visit_expr(&mut self, _: &syn::Expr) {}
}
