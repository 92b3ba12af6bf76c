//! Checks that come before a named tree's field has a type.
//!
//! They are the length of an array, whose element is that type. If one fails the type is in error,
//! and rustc says nothing more about the struct or its derives.

use bt_syntax::parse::Named;
use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::adapt::Key;
use crate::items::code::Stages;

/// The constant that rustc names when it finds a circle.
const NESTING: &str = "__TREES_CANNOT_HOLD_EACH_OTHER__LOOP_WITH_REPEAT_OR_RETRY";

/// The field's type, and an impl that the checks need.
pub fn checked(
    tree: &Named,
    stages: &Stages<'_>,
    runtime: &Ident,
    ty: TokenStream,
) -> (TokenStream, Option<TokenStream>) {
    // The length of an array cannot name generics.
    if !tree.generics.params.is_empty() {
        return (ty, None);
    }
    let (name, derives, subtrees) = (&tree.name, derives(tree, stages), stages.subtrees());
    let mut hosts = stages.adapted.nodes.iter().filter(|code| code.subtree.is_some());
    let Some(first) = hosts.next() else {
        return (if derives.is_some() { after(&quote!(#derives 0), &ty) } else { ty }, None);
    };
    let span = generated_at(first.items.first().map_or_else(Span::call_site, |item| item.place));
    let constant = Ident::new(NESTING, span);
    let item =
        quote_spanned!(span=> pub const #constant: #runtime::usize = #(<#subtrees>::#constant)|*;);
    let nesting = quote!(impl #name { #[doc(hidden)] #item });
    (after(&quote!(#derives #name::#constant), &ty), Some(nesting))
}

fn after(checks: &TokenStream, ty: &TokenStream) -> TokenStream {
    quote!(<[#ty; { #checks }] as ::core::iter::IntoIterator>::Item)
}

/// Statements that give one error for each value that lacks any of the tree's derives.
fn derives(tree: &Named, stages: &Stages<'_>) -> Option<TokenStream> {
    const TRAITS: [(&str, &str); 4] =
        [("Clone", "clone"), ("PartialEq", "cmp"), ("Eq", "cmp"), ("Hash", "hash")];
    let written = tree.derives();
    let (names, bounds): (Vec<_>, Vec<_>) = (TRAITS.into_iter())
        .filter(|(name, _)| {
            written.iter().any(|derive| derive.is(name) && derive.conditions.is_empty())
        })
        .map(|(name, module)| {
            let [bound, module] = [name, module].map(|word| Ident::new(word, Span::call_site()));
            (name, quote!(::core::#module::#bound))
        })
        .unzip();
    let items = stages.adapted.nodes.iter().flat_map(|code| &code.items);
    let values = items.filter(|item| item.key == Key::Value);
    let checks: TokenStream = values.map(|item| check(&item.ty, item.place)).collect();
    if names.is_empty() || checks.is_empty() {
        return None;
    }
    let names = names.join(", ");
    let message = format!("`{}` derives `{names}`, and so must `{{Self}}`", tree.name);
    let note = format!("give `{{Self}}` what it lacks of `#[derive({names})]`");
    Some(quote! {
        #[diagnostic::on_unimplemented(message = #message, label = "the tree holds this", note = #note)]
        trait __Derives {}
        #[diagnostic::do_not_recommend]
        impl<__T: #(#bounds)+*> __Derives for __T {}
        const fn __derives<__T: __Derives>(_: ::core::marker::PhantomData<__T>) {}
        #checks
    })
}

fn check(ty: &TokenStream, place: Span) -> TokenStream {
    quote_spanned!(generated_at(place)=> __derives(::core::marker::PhantomData::<#ty>);)
}
