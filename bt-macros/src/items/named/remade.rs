//! What lets a named tree work behind a `view` that is made anew at each use of its context.
//!
//! A tree needs that to let errors out, or to have futures beside it. If its context has an elided
//! lifetime, each use sees another type. Then the tree gets a second copy of its code, whose
//! context is `__Remade`: something that lends out the view.

use bt_syntax::catalog::Kind;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::GenericParam;

use super::Emitted;
use crate::adapt::{self, Host, Setting};
use crate::items::code::{Stages, machine};
use crate::model::ValidNode;

/// The pieces for a tree's `Facts`, `Rooted` and `Node`, and the items beside them.
pub struct Remade {
    pub remakes: TokenStream,
    pub rooted: TokenStream,
    pub node: TokenStream,
    pub items: TokenStream,
}

pub(super) fn of(tree: &Emitted<'_>, setting: Setting<'_>) -> Remade {
    let host = tree.host;
    let has_use = setting.error.is_some() || tree.has_own_futures();
    if has_use && can_name_context(host) {
        if host.elided.is_empty() {
            return owning(tree);
        }
        if tree.stages.root.find(&holds_the_context).is_none() {
            return borrowing(tree, setting);
        }
    }
    let rooted = quote!(
        type Visits = __bt::NotRemade;
    );
    Remade { remakes: quote!(Nothing), rooted, node: quote!(), items: quote!() }
}

/// Outside an impl for the context, nothing implies the `P: 'a` of a `Board<'a, P>`.
fn can_name_context(host: &Host<'_>) -> bool {
    let generics = &host.tree.generics;
    let outlives = |bound: &syn::TypeParamBound| matches!(bound, syn::TypeParamBound::Lifetime(_));
    let is_bounded = generics.lifetimes().count() == 1
        && generics.type_params().all(|generic| generic.bounds.iter().any(outlives));
    !host.is_open && (!host.defers_checks() || is_bounded)
}

/// A user's node keeps the context while its children run, and so does a subtree that preempts.
fn holds_the_context(node: &ValidNode) -> bool {
    matches!(node.kind, Kind::Control | Kind::Decorator)
        || node.arguments.get("halt_first").is_some() && node.contains(Kind::SubTree)
}

/// The struct that takes one view into its `field`, and what names it for the tree.
fn visitor(tree: &Emitted<'_>, field: &TokenStream) -> TokenStream {
    let named = tree.host.tree;
    let (visibility, name, this) = (&named.visibility, &named.name, tree.this());
    let generics = tree.host.generics_with(&[syn::parse_quote!('__f)]);
    let ((declared, arguments, bounds), (_, own, _)) =
        (generics.split_for_impl(), named.generics.split_for_impl());
    quote! {
        #visibility struct __Visitor #generics (#field, __bt::PhantomData<&'__f #name #own>) #bounds;

        #[doc(hidden)]
        impl #declared __bt::Visits<'__f> for #this {
            type Visitor = __Visitor #arguments;
        }
    }
}

/// `remaker` is an expression, and `show` gives `__visitor` the `__view`.
fn pieces(tree: &Emitted<'_>, remaker: &TokenStream, show: &TokenStream) -> [TokenStream; 2] {
    let (error, context) = (&tree.error, &tree.host.context);
    [
        quote_spanned! {Span::mixed_site()=>
            type Visits = Self;

            #[inline]
            fn __remaker() -> impl __bt::Remaker<Self, #error, Self, Store = impl __bt::Vacant> {
                #remaker
            }
        },
        quote_spanned! {Span::mixed_site()=>
            #[inline]
            fn __show(__view: __bt::Shown<'_, #context>, __visitor: __bt::Visitor<'_, Self>) {
                #show
            }
        },
    ]
}

fn owning(tree: &Emitted<'_>) -> Remade {
    let (span, context) = (Span::mixed_site(), &tree.host.context);
    let remaker = quote_spanned!(span=> __bt::owning::<Self, _, _>(
        <Self as __bt::Node<#context>>::__code(),
        |__slot, __access| __access.visit(__Visitor(__slot, __bt::PhantomData)),
    ));
    let [rooted, node] =
        pieces(tree, &remaker, &quote_spanned!(span=> *__visitor.0 = __view.made();));
    let items = visitor(tree, &quote!(&'__f mut __bt::Option<#context>));
    Remade { remakes: quote!(OwnedViews), rooted, node, items }
}

fn borrowing(tree: &Emitted<'_>, setting: Setting<'_>) -> Remade {
    let (span, host) = (Span::mixed_site(), tree.host);
    let (view, elided, own, error) = (&host.context, &host.elided, host.ty(), &tree.error);
    let remaker = quote!(__bt::borrowing::<Self, #error, Self, _, _>(<#own>::remade_code));
    let [rooted, node] =
        pieces(tree, &remaker, &quote_spanned!(span=> __visitor.0({ __view }.get());));
    let visitor = visitor(tree, &quote!(&'__f mut dyn for<#(#elided),*> __bt::FnMut(&mut #view)));

    let mut second = host.remade();
    let adapted = &adapt::tree(tree.stages.root, setting, Some(&mut second));
    let stages = &Stages { adapted, ..*tree.stages };
    let second = Emitted { host: &second, stages, context: tree.context, error: error.clone() };
    let (machine, lender, adapters, code) =
        (machine(), lender(tree, &second), second.adapters(), second.code());
    let entry = entry(&second);
    let items = quote!(#visitor const _: () = { #machine #lender #entry #adapters #code };);
    Remade { remakes: quote!(AnyView), rooted, node, items }
}

/// The function that gives the second code. Its lifetime is late-bound, so no future's type has it.
fn entry(second: &Emitted<'_>) -> TokenStream {
    let Emitted { host, error, .. } = second;
    let (name, own, context) = (&host.tree.name, host.ty(), &host.context);
    let (generics, arguments, bounds) = host.tree.generics.split_for_impl();
    let captures = host.tree.generics.params.iter().map(|generic| match generic {
        GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => quote!(#lifetime),
        GenericParam::Type(syn::TypeParam { ident, .. })
        | GenericParam::Const(syn::ConstParam { ident, .. }) => quote!(#ident),
    });
    let code = second.code_value();
    quote_spanned! {Span::mixed_site()=>
        impl #generics #own #bounds {
            #[inline]
            fn remade_code<'__r>(__access: __bt::Access<'__r, #name #arguments>) -> (
                #context,
                impl __bt::Code<
                    #name #arguments,
                    Context = #context,
                    Error = #error,
                    Store = impl __bt::Vacant + use<#(#captures),*>,
                >,
            ) {
                (__Remade(__access), { #code })
            }
        }
    }
}

/// `__Remade`, and what makes the user's clock, actions and conditions work on it.
fn lender(tree: &Emitted<'_>, second: &Emitted<'_>) -> TokenStream {
    let (view, elided, lender) = (&tree.host.context, &tree.host.elided, &second.host.context);
    let (name, (_, arguments, _)) =
        (&tree.host.tree.name, tree.host.tree.generics.split_for_impl());
    let declared = &second.host.context_generics;
    let (generics, _, bounds) = declared.split_for_impl();
    let any_view = second.host.clock_context();
    let clock = tree.stages.adapted.clock_check.is_some().then(|| {
        quote_spanned! {Span::mixed_site()=>
            impl #generics __bt::Clock for #lender #bounds {
                const HZ: __bt::u32 = __bt::Rating::<#any_view>::__HZ_OR_ZERO;

                #[inline]
                fn now(&self) -> __bt::u32 {
                    self.lend(|__view| __bt::Clock::now(__bt::As::<(), _>::__clock(__view)))
                }
            }
        }
    });
    let [actions, conditions] = [quote!(Action), quote!(Condition)].map(|role| {
        let mut generics = declared.clone();
        generics.params.push(syn::parse_quote!(__V: for<#(#elided),*> __bt::#role<#view>));
        let (generics, _, bounds) = generics.split_for_impl();
        quote!(impl #generics __bt::#role<#lender> for __Lent<'_, __V> #bounds)
    });
    let ticks = [quote!(on_start), quote!(on_running), quote!(on_resume)];
    let hooks = [quote!(on_reset), quote!(on_parent_start)];
    quote_spanned! {Span::mixed_site()=>
        struct __Remade #declared (__bt::Access<'__r, #name #arguments>) #bounds;

        impl #generics #lender #bounds {
            #[inline]
            fn lend<__R>(&self, __work: impl for<#(#elided),*> __bt::FnOnce(&mut #view) -> __R) -> __R {
                __bt::once(__work, |__work, __result| self.0.visit(__Visitor(
                    &mut |__view| *__result = __work.take().map(|__work| __work(__view)),
                    __bt::PhantomData,
                )))
            }
        }

        #clock

        struct __Lent<'__v, __V>(&'__v mut __V);

        #actions {
            #(fn #ticks(&mut self, __context: &mut #lender) -> __bt::Status {
                __context.lend(|__view| __bt::Action::#ticks(self.0, __view))
            })*

            fn on_halted(&mut self, __context: &mut #lender) {
                __context.lend(|__view| __bt::Action::on_halted(self.0, __view));
            }

            #(fn #hooks(&mut self) {
                __bt::Action::<#any_view>::#hooks(self.0);
            })*

            fn next_tick(&self, __context: &#lender) -> __bt::NextTick {
                __context.lend(|__view| __bt::Action::next_tick(&*self.0, __view))
            }
        }

        #conditions {
            fn check(&self, __context: &#lender) -> __bt::bool {
                __context.lend(|__view| __bt::Condition::check(&*self.0, __view))
            }
        }
    }
}
