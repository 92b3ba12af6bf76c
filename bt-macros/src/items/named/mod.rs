//! A named tree: a struct around storage whose type can be written down.

mod constructor;
mod field;
mod machine;
mod remade;
mod snapshot_types;
mod snapshots;
mod traits;

use bt_syntax::catalog::FIRST;
use bt_syntax::parse::Named;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::ext::IdentExt;

use super::code::{Stages, leaving, machine};
use super::{attributes, guesses, outline};
use crate::adapt::{self, Host, Setting};
use crate::emit::{Frame, Storage};
use crate::lower;
use crate::model::ValidNode;
use crate::tokens::Indices;

pub fn tree(
    krate: &TokenTree,
    tree: &Named,
    (context, error): (Option<&Type>, Option<&Type>),
    root: &ValidNode,
    errors: &TokenStream,
) -> TokenStream {
    let derives = |name| tree.derives().iter().any(|derive| derive.is(name));
    let (mut host, unit) = (Host::new(tree, context, derives("Hash")), syn::parse_quote!(()));
    let context =
        &if host.is_open { host.context.clone() } else { context.unwrap_or(&unit).clone() };
    let Named { visibility, name, generics: declared, .. } = tree;
    let (_, arguments, bounds) = declared.split_for_impl();

    let is_saved = tree.is_saved;
    let lowered =
        &lower::tree(root, if is_saved { lower::Form::Saved } else { lower::Form::Named });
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
    let snapshots =
        [derives("Clone").then(|| named.snapshot_methods()), is_saved.then(|| named.saved(&frame))];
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
    let root_type = quote!(#runtime::Root<#frame_type, #nodes_type>);
    let (root_type, nesting) = field::checked(tree, &stages, runtime, root_type);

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
        #shared #alias_lints type #alias #declared #bounds = #root_type;

        #shared #deprecated #unused
        const _: () = {
            use #runtime as __bt;
            use __bt::fallbacks::*;

            #machine
            #constructor
            #traits
            #nesting
            #(#snapshots)*
            #adapters
            #code
            const _: () = { use __bt::templates::*; #frame #live };
        };
    )
}

struct Emitted<'a> {
    host: &'a Host<'a>,
    stages: &'a Stages<'a>,
    /// As the user's code can name it.
    context: &'a Type,
    error: TokenStream,
}

impl Emitted<'_> {
    /// The tree's type, with its bounds.
    fn this(&self) -> TokenStream {
        let (name, (_, arguments, bounds)) =
            (&self.host.tree.name, self.host.tree.generics.split_for_impl());
        quote!(#name #arguments #bounds)
    }

    /// The tree's type as a constant can name it, unless it is generic over more than lifetimes.
    fn without_generics(&self) -> Option<TokenStream> {
        let Named { name, generics, .. } = self.host.tree;
        let lifetimes: Vec<_> = generics.lifetimes().map(|_| quote!('static)).collect();
        (lifetimes.len() == generics.params.len()).then(|| quote!(#name<#(#lifetimes),*>))
    }

    /// Statements that check the tree's values and its clock, and that bind `__for`.
    fn checks(&self) -> TokenStream {
        let (context, clock, values) =
            (self.context, &self.stages.adapted.clock_check, &self.host.deferred_checks);
        quote_spanned!(Span::mixed_site()=> let __for = __bt::For::<#context>::CONTEXT; #clock #(#values)*)
    }

    fn has_own_futures(&self) -> bool {
        let is_beside = |node: &ValidNode| {
            node.arguments.future(FIRST).is_some_and(|future| future.ty.is_none())
        };
        self.stages.root.find(&is_beside).is_some()
    }
}
