//! The way to a subtree through a `view`. In a tree's second code all subtrees are reached so.

use bt_syntax::snippet::Snippet;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::adapter::{Adapter, at};
use super::scope::{Access, Wrapped};
use crate::lower::Path;
use crate::tokens::number;

impl Adapter<'_, '_> {
    /// Without a `view`, the subtree gets what `lens` picks, or else the whole context.
    pub fn viewed(
        &mut self,
        view: Option<&Snippet>,
        lens: Option<&Snippet>,
        [ty, tag]: [&TokenStream; 2],
        place: Span,
    ) -> TokenStream {
        let ((span, runtime), is_caught) = (at(place), self.plan.handler.is_some());
        let wrapped = view.or(lens).map(|code| self.wrap(code, Access::Unique)).unwrap_or_default();
        let Wrapped { bindings, function, .. } = &wrapped;
        let make = match (view, lens) {
            (Some(_), _) => quote_spanned!(span=> #runtime::make_view(__context, #function)),
            (_, Some(_)) => {
                quote_spanned!(span=> __bt::picked(#runtime::pick(__bt::Tag::NEW, __context, #function)))
            }
            _ => quote_spanned!(span=> __bt::picked(__context)),
        };
        let rated = self.rated(&quote_spanned!(span=> __view), span);
        let body = quote_spanned!(span=>
            let __view = match __context {
                __bt::Some(__context) => { #bindings #make }
                __bt::None => __bt::no_view(),
            };
            #runtime::Errand::run(__errand, #rated)
        );
        let (sink, is_made) = (self.sink(tag, place), view.is_some());
        let (way, futures) = if let Some(path) =
            self.future_paths.get(&self.plan.row).map(Path::value)
        {
            self.viewers(ty, &body, is_made);
            let (row, remaker) =
                (number(self.plan.row), quote!(<#ty as __bt::Rooted>::__remaker()));
            let shelved =
                quote_spanned!(span=> __bt::shelved(__bt::both(__store, #tag), #remaker, #path));
            (quote!(__bt::NamedView::<#row, #is_caught>), shelved)
        } else {
            let suspends = self.plan.is_suspendable;
            let constructor =
                quote_spanned!(span=> __bt::view::<#is_caught, #suspends, _, _, _, _>(__for, #tag));
            let inputs = quote_spanned!(span=> __context, __errand);
            (wrapped.into_closure(&constructor, &inputs, &body), quote!(__bt::Unstored))
        };
        quote_spanned!(span=> __bt::Revisited::<_, _, _, #is_made>(#way, #sink, #futures))
    }

    /// A named tree has the closure in an impl. Its second code forwards to that of the first.
    fn viewers(&mut self, ty: &TokenStream, body: &TokenStream, is_made: bool) {
        let (span, row) = (Span::mixed_site(), number(self.plan.row));
        let Some(host) = &mut self.host else { return };
        let viewer = |host: &super::Host<'_>, body: &TokenStream| {
            let (generics, _, bounds) = host.context_generics.split_for_impl();
            let (context, own) = (&host.context, host.ty());
            quote_spanned! {span=>
                impl #generics __bt::Viewer<#context, #ty, #row> for #own #bounds {
                    #[inline]
                    fn send(
                        &mut self,
                        __context: __bt::Option<&mut #context>,
                        __errand: impl __bt::Errand<#ty>,
                    ) -> __bt::Mark {
                        let __own = self;
                        #body
                    }
                }
            }
        };
        let Some(first) = host.first else { return host.items.push(viewer(host, body)) };
        host.items.extend((!is_made).then(|| viewer(first, body)));
        let any_view = host.clock_context();
        let forward = quote_spanned!(span=> match __context {
            __bt::Some(__context) => __context.lend(|__view| {
                __bt::Viewer::<_, #ty, #row>::send(__own, __bt::Some(__view), __errand)
            }),
            __bt::None => __bt::Viewer::<#any_view, #ty, #row>::send(__own, __bt::None, __errand),
        });
        host.items.push(viewer(host, &forward));
    }
}
