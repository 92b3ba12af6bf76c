//! What the code of named and anonymous trees has in common.

use std::cell::RefCell;

use bt_syntax::catalog::FIRST;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Type;

use crate::adapt::{Adapted, NodeCode};
use crate::emit::{Storage, Tree, Types};
use crate::lower::{Lowered, Store};
use crate::model::ValidNode;
use crate::tokens::{Indices, number, store_type};

/// The stages before the templates.
pub struct Stages<'a> {
    pub root: &'a ValidNode,
    pub lowered: &'a Lowered,
    pub indices: &'a Indices,
    pub adapted: &'a Adapted,
    pub storage: Option<&'a Storage<'a>>,
}

impl<'a> Stages<'a> {
    pub fn tree(&self, types: Types, is_named: bool, is_checkable: bool) -> Tree<'a> {
        let Self { root, lowered, indices, adapted, storage } = *self;
        Tree {
            root,
            lowered,
            adapted,
            storage,
            indices,
            types,
            is_named,
            is_checkable,
            subtrees: self.subtrees(),
            methods: RefCell::default(),
            impls: RefCell::default(),
            halts: RefCell::default(),
            notified: RefCell::default(),
        }
    }

    pub fn subtrees(&self) -> Vec<&'a TokenStream> {
        self.adapted.nodes.iter().filter_map(|code| code.subtree.as_ref()).collect()
    }

    /// The constant `FACTS`.
    pub fn facts(
        &self,
        has_futures: bool,
        is_checkable: bool,
        remakes: &TokenStream,
    ) -> TokenStream {
        let below = &self.lowered.top.below;
        let may_stray =
            |code: &NodeCode| code.subtree.is_some() && code.made.is_none() && !code.was_idle();
        let facts = [
            (quote!(commands), below.commands),
            (quote!(wind_downs), below.wind_downs),
            (quote!(notices), below.wind_downs || below.helds),
            (quote!(debounces), below.debounces),
            (quote!(timers), self.adapted.clock_check.is_some()),
            (quote!(futures), has_futures),
            (quote!(open_errors), self.adapted.has_open_errors),
            (quote!(has_else), self.adapted.has_else),
            (quote!(unsteered), !is_checkable),
            (quote!(is_saved), self.lowered.is_saved),
            (quote!(strays), self.adapted.nodes.iter().any(may_stray)),
        ];
        let spares = number(self.lowered.top.spares().len());
        let facts = facts.into_iter().filter_map(|(fact, holds)| holds.then_some(fact));
        let subtrees: Vec<_> = (self.lowered.top.all())
            .filter_map(|plan| {
                let code = self.adapted.nodes.get(plan.row)?;
                let subtree = code.subtree.as_ref()?;
                let behind_a_closure = code.has_closure.then(|| quote!(.behind_a_closure()));
                let in_a_suspend = plan.is_suspendable.then(|| quote!(.in_a_suspend()));
                Some(quote!(__bt::Sub::<#subtree>::__FACTS #in_a_suspend #behind_a_closure))
            })
            .collect();
        let subtrees = (!subtrees.is_empty()).then(|| quote!(.with(&[#(#subtrees),*])));
        quote!(const FACTS: __bt::Facts = __bt::Facts { #(#facts: true,)* spares: #spares, remakes: __bt::Remakes::#remakes, ..__bt::Facts::NONE } #subtrees;)
    }

    /// The type of a store of futures. What has no type written is left to inference.
    pub fn futures(&self, store: Option<&Store>, runtime: &Ident) -> TokenStream {
        self.store(store, runtime, |node| {
            node.arguments
                .future(FIRST)
                .map(|future| future.ty.as_ref().map_or(quote!(_), |ty| quote!(#ty)))
        })
    }

    pub fn locals(&self, runtime: &Ident) -> TokenStream {
        self.store(self.lowered.locals.as_ref(), runtime, |node| {
            let local = node.arguments.local(FIRST).map(|local| &local.ty).map(|ty| quote!(#ty));
            local.or_else(|| node.arguments.maker(FIRST).map(|maker| maker.ty.clone()))
        })
    }

    fn store(
        &self,
        store: Option<&Store>,
        runtime: &Ident,
        ty: fn(&ValidNode) -> Option<TokenStream>,
    ) -> TokenStream {
        // Row 0 is the root, which is no node.
        let (mut by_row, mut pending) = (vec![self.root], vec![self.root]);
        while let Some(node) = pending.pop() {
            by_row.push(node);
            pending.extend(node.children.iter().rev());
        }
        store_type(store, runtime, &|row| ty(by_row.get(row)?))
    }
}

/// The type of the errors that leave a tree with this `else`.
pub fn leaving(error: Option<&Type>) -> TokenStream {
    error.map_or(quote!(__bt::Silent), |error| quote!(__bt::Leaving<#error>))
}

/// The struct that a tree's methods belong to. It has no size: its fields only carry types.
pub fn machine() -> TokenStream {
    quote! {
        #[derive(::core::clone::Clone, ::core::marker::Copy)]
        struct __Machine<__T, __P>(__T, __P);
    }
}

/// The methods of bt-core's `Code`. Given `tree`, `frame` borrows its frame, and `open` binds `frame`
/// and `nodes`.
pub fn code_methods(
    tree: &TokenStream,
    [frame, open]: [&TokenStream; 2],
    [tick, stop, halt_strays, notice]: [TokenStream; 4],
) -> TokenStream {
    let inputs = quote!(tree: __bt::Pin<&mut #tree>, whole: &mut __E::Whole, env: &mut __E);
    let halt_strays = (!halt_strays.is_empty()).then(|| {
        quote! {
            #[inline]
            fn halt_strays<__E: __bt::Env<Self>>(self, #inputs) { #open #halt_strays }
        }
    });
    quote! {
        #[inline]
        fn tick<__E: __bt::Env<Self>>(self, #inputs) -> __bt::Mark { #open #tick }

        #[inline]
        fn frame<'__t>(self, tree: __bt::Pin<&'__t mut #tree>) -> &'__t mut Self::Frame { #frame }

        fn stop<__E: __bt::Env<Self>>(self, how: __bt::How, #inputs) -> __bt::bool { #open #stop }

        #halt_strays

        #[inline]
        fn notice<__M: __bt::Mode>(self, notice: __bt::Notice, tree: __bt::Pin<&mut #tree>, pass: &mut __bt::Pass<__M>) {
            #open
            #notice
        }
    }
}
