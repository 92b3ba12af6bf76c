//! A `SubTree`: its tree, and the way to that one's context, errors and futures.

use bt_syntax::catalog::FIRST;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::adapter::{Adapter, at};
use super::errors::peel;
use super::hooks::Output;
use super::output::{Bound, Idleness, Key};
use super::scope::{Access, Wrapped};
use crate::lower::Path;
use crate::model::{Maker, Value};

impl Adapter<'_, '_> {
    pub fn subtree(&mut self) -> Option<()> {
        let arguments = &self.node.arguments;
        let (lens, view) = (arguments.code("context"), arguments.code("view"));
        let is_whole = lens.or(view).is_none();
        let ([ty, tag], place) = match arguments.maker(FIRST) {
            Some(maker) => (self.made(maker, is_whole)?, maker.make.span()),
            None => arguments.value(FIRST).map(|tree| (self.stored(tree, is_whole), tree.span))?,
        };
        let (span, tag) = (at(place).0, located(tag, place));
        if !self.is_named() {
            self.adapted.statements.push(quote_spanned!(span=> #tag.__stores_its_futures();));
        }
        let needs_locals =
            lens.or(view).is_some_and(|code| !self.locals_in(&quote!(#code)).is_empty());
        // A `const fn` ticks nothing, so only a parameter could bring it a tree that runs.
        let is_const = self
            .host
            .as_ref()
            .is_some_and(|host| host.tree.constness.is_some() && host.tree.parameters.is_empty());
        let idleness = match (arguments.maker(FIRST), arguments.value(FIRST)) {
            (None, _) if is_const => Idleness::Throughout,
            (Some(Maker { is_new: true, .. }), _) => Idleness::Own,
            (_, Some(tree)) if tree.is_new => Idleness::Own,
            _ => Idleness::Unknown,
        };
        self.edit(|code| {
            (code.subtree, code.tag) = (Some(ty.clone()), Some(tag.clone()));
            (code.has_closure, code.needs_locals, code.idleness) =
                (!is_whole, needs_locals, idleness);
        });
        let way = if view.is_some() || self.is_remade() {
            self.viewed(view, lens, [&ty, &tag], place)
        } else {
            self.way(lens, [&ty, &tag], place)
        };
        // Only a closure for its context, or a handler, could need the locals around it.
        let is_detached = arguments.maker(FIRST).is_some()
            && is_whole
            && !self.is_remade()
            && self.plan.handler.is_none();
        self.edit(|code| code.is_detached = is_detached);
        self.keep(Key::Way, way, if is_detached { Bound::DetachedWay(ty) } else { Bound::Way(ty) });
        Some(())
    }

    /// A named tree is never pinned, so what it embeds must not need that. A tree for another
    /// context is checked where its closure is called.
    fn stored(&mut self, tree: &Value, is_whole: bool) -> [TokenStream; 2] {
        let check = match (self.is_named(), is_whole) {
            (true, true) => "tree",
            (true, false) => "movable",
            (false, true) => "node",
            (false, false) => "any",
        };
        let value = self.checked(check, tree, None);
        self.value(&tree.ty, value, Bound::Tree)
    }

    fn made(&mut self, Maker { make, ty, .. }: &Maker, is_whole: bool) -> Option<[TokenStream; 2]> {
        let ((span, runtime), path) =
            (at(make.span()), self.local_paths.get(&self.plan.row)?.clone());
        let (context, store, place) = (self.full_context(), self.locals_store(), path.value());
        let mut wrapped = self.wrap(make, Access::Unique);
        let (bindings, function) = (std::mem::take(&mut wrapped.bindings), &wrapped.function);
        let check = Ident::new(if is_whole { "tree" } else { "movable" }, span);
        let body = quote_spanned!(span=>
            let __tree = { #bindings #runtime::make_tree::<_, #ty>(__context, #function) };
            __bt::put(#place, #store, #runtime::For::<#context>::CONTEXT.#check(__tree));
        );
        self.generated(Key::Argument(FIRST), &Output::Dropped, wrapped, &body);
        self.edit(|code| code.made = Some(path.clone()));
        if self.is_named() {
            return Some([ty.clone(), quote!(__bt::Tag::<#ty>::NEW)]);
        }
        let tag = quote_spanned!(span=> __bt::made_at(&#place, __locals));
        let (generic, variable) = self.store(Key::Value, &tag, Bound::MadeTree(path));
        Some([quote!(#generic), quote!(#variable)])
    }

    /// The context, with its lifetimes named if the tree is.
    fn full_context(&self) -> syn::Type {
        self.host.as_ref().map_or(self.setting.context, |host| &host.context).clone()
    }

    /// Code that gives `variable`, a part or a view, the rate of its clock.
    pub(super) fn rated(&self, variable: &TokenStream, span: Span) -> TokenStream {
        // Asking whether a type has a clock would force one on a type that is still to be inferred.
        if self.setting.is_inferred {
            return variable.clone();
        }
        quote_spanned!(span=> { let __rate = #variable.rate().__known(); #variable.at(__rate) })
    }

    fn way(
        &mut self,
        lens: Option<&Snippet>,
        [ty, tag]: [&TokenStream; 2],
        place: Span,
    ) -> TokenStream {
        let ((span, _), context) = (at(place), self.full_context());
        let sink = self.sink(tag, place);
        let (before, lens, code) = match lens {
            None => {
                (quote!(), quote!(__bt::Whole), quote!(__bt::As::<#context, #ty>::NEW.__code()))
            }
            Some(lens) => {
                let part = self.part(lens, tag);
                let code = self
                    .is_named()
                    .then(|| quote_spanned!(span=> let __code = __part.holding(#tag).__code();));
                let lens = self.rated(&quote_spanned!(span=> __part), span);
                (
                    quote_spanned!(span=> let __part = #part; #code),
                    lens,
                    quote_spanned!(span=> __code),
                )
            }
        };
        let Some(path) = self.future_paths.get(&self.plan.row).map(Path::value) else {
            return quote_spanned!(span=> { #before __bt::Included(#lens, #sink) });
        };
        quote_spanned!(span=> { #before __bt::embedded(__bt::both(__store, #tag), #lens, #sink, #code, #path) })
    }

    fn part(&mut self, lens: &Snippet, tag: &TokenStream) -> TokenStream {
        let ((_, runtime), (end, _)) = (at(lens.span()), at(lens.end()));
        let wrapped = self.wrap(lens, Access::Unique);
        let Wrapped { bindings, function, .. } = &wrapped;
        let body = quote_spanned!(end=> #bindings #runtime::pick(__part, __context, #function));
        wrapped.into_closure(
            &quote_spanned!(end=> __bt::part(__for, #tag)),
            &quote_spanned!(end=> __context, __part),
            &body,
        )
    }

    /// Where the errors go that leave the subtree.
    pub(super) fn sink(&self, tag: &TokenStream, place: Span) -> TokenStream {
        let (span, runtime) = at(place);
        if let Some(catch) = &self.catch {
            let (catch, peel) = (&catch.value, peel(&quote!(()), place));
            quote_spanned!(span=> #runtime::passed_on(#tag.__errors(), #catch, |__error, __takes| {
                let __result = (&&__bt::shape_of(&__error, &())).__open(__error);
                #peel
            }))
        } else {
            quote!(__bt::Dropped)
        }
    }
}

/// The same code, with its errors at `place`.
fn located(code: TokenStream, place: Span) -> TokenStream {
    let tokens = code.into_iter().map(|mut token| {
        token.set_span(token.span().located_at(place));
        token
    });
    tokens.collect()
}
