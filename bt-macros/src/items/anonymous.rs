//! An anonymous tree: one expression, whose type is inferred.
//!
//! Its code is in local impls, which cannot name the generics around them. So that is generic over
//! the context and over every closure.

use bt_syntax::tokens::generated_at;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::code::{Stages, code_methods, leaving, machine};
use super::outline;
use crate::adapt::{self, Adapted, Setting};
use crate::emit::{Frame, Node, Nodes, Storage, Types};
use crate::lower;
use crate::model::ValidNode;
use crate::templates::{self, Root};
use crate::tokens::{Indices, housed};

const AS_AN_ITEM: &str =
    "'_this_tree_is_an_expression__to_make_it_an_item_write_tree_Name_before_for";

pub fn tree(
    krate: &TokenTree,
    (context, error): (&Type, Option<&Type>),
    root: &ValidNode,
    errors: &TokenStream,
) -> TokenStream {
    let lowered = &lower::tree(root, lower::Form::Anonymous);
    let (indices, is_inferred) = (&Indices::new(lowered, quote!(__L)), has_holes(context));
    let adapted =
        &adapt::tree(root, Setting { lowered, indices, context, is_inferred, error }, None);
    let storage = Storage::of(&lowered.top, adapted);
    let stages = Stages { root, lowered, indices, adapted, storage: storage.as_ref() };

    let (runtime, name) = (format_ident!("__bt"), format_ident!("__Frame"));
    let frame = Frame { name: &name, lowered, has_handlers: true };
    let (frame_struct, machine, code) =
        (frame.definition(&runtime, None), machine(), code(&stages, &frame));
    let Adapted { handlers, handler_fields, statements, clock_check, .. } = adapted;
    let span = Span::mixed_site();
    let frame = frame.value(&quote_spanned!(span=> own: __own, handlers: (#(#handler_fields,)*)));
    let (locals, futures) =
        (stages.locals(&runtime), stages.futures(lowered.futures.as_ref(), &runtime));
    let nodes = storage.as_ref().map_or(quote!(()), |storage| storage.value(true));
    // Asking whether a type has a clock would force one on a type that is still to be inferred.
    let rate = if clock_check.is_none() && is_inferred {
        quote!(__bt::NoClock)
    } else {
        quote_spanned!(span=> __for.rate().__known())
    };
    let finish =
        if lowered.futures.is_some() { quote!(__finish_with_futures) } else { quote!(__finish) };
    let error = leaving(error);
    let tree = quote_spanned!(span=> {
        #errors
        use #krate::__private as __bt;
        use __bt::fallbacks::*;
        #frame_struct
        #machine
        #code
        let __own = <#locals as __bt::Vacant>::VACANT;
        let (__locals, __store) = (__bt::Tag::of(&__own), __bt::Tag::<#futures>::NEW);
        let __for = __bt::For::<#context>::CONTEXT.with(__locals);
        #clock_check
        #(#handlers)*
        let __frame = #frame;
        #(#statements)*
        let __errors = __bt::Tag::<#error>::NEW;
        let __machine = __Machine(__for.setting(__bt::Tag::of(&__frame), __errors, __store, #rate), ());
        let (__tree, __verdict) = __for.root(__errors, __machine, __frame, #nodes).#finish();
        #[deny(unused_must_use)]
        __bt::heed(__verdict);
        __tree
    });
    // Where an item belongs, all that rustc shows of an expression is its first token.
    let advice = syn::Lifetime::new(AS_AN_ITEM, generated_at(context.span()));
    quote_spanned!(span=> #advice: { #krate::__private::Expression }.of(#tree))
}

fn code(stages: &Stages<'_>, frame: &Frame<'_>) -> TokenStream {
    let frame_type = quote!(__Frame<__O, __H>);
    let clock = stages.adapted.clock_check.as_ref().map(|_| quote!(: __bt::Clock));
    let types = Types {
        code: quote!(__Machine<__bt::Tag<__S>, __bt::Tag<__L>>),
        generics: syn::parse_quote!(<__S, __C #clock, __O, __H, __L: __bt::Layout>),
        bounds: quote!(where __S: __bt::Setting<Context = __C, Frame = #frame_type>,),
        setting: quote!(__S),
        context: quote!(__C),
        frame: frame_type.clone(),
        is_lent: false,
    };
    let tree = stages.tree(types, false, false);
    let nodes = Node::top(&tree).nodes;
    let (calls, written) = (root_methods(&tree, &nodes, &templates::tree(&tree)), tree.written());

    let (generics, bounds) = nodes.generics(&quote!(Self));
    let storage =
        stages.storage.map_or(quote!(()), |storage| storage.ty(&format_ident!("__bt"), true));
    let open = if let (Some(_), false) = (stages.storage, nodes.is_pinned()) {
        quote!(let (frame, nodes) = tree.split(); let nodes = &mut nodes.get_mut().0;)
    } else {
        quote!(let (frame, mut nodes) = tree.split();)
    };
    let subtrees = stages.subtrees();
    let layout = quote!(__Layout<(#(#subtrees,)*)>);
    let open =
        quote!(#open let code = __Machine(__bt::Tag::<Self>::NEW, __bt::Tag::<#layout>::NEW););
    let root = quote!(__bt::Root<#frame_type, #storage, Self>);
    let code_methods = code_methods(&root, [&quote!(tree.split().0), &open], calls);
    let this = quote!(__Machine<__bt::Tag<(__C, #frame_type, __X, __St, __R)>, ()>);
    let (facts, frame) = (
        stages.facts(stages.lowered.futures.is_some(), false, &quote!(Nothing)),
        frame.implementation(),
    );
    let housed = housed(stages.lowered.top.spares().len(), &subtrees, &format_ident!("__bt"));
    let shape = outline::layout("Root", stages.root, &stages.lowered.top, &subtrees);
    quote! {
        const _: () = {
            use __bt::templates::*;

            #frame

            struct __Layout<__T>(__T);

            impl<#(#subtrees: __bt::Rooted),*> __bt::Layout for #layout {
                type Room = <#housed as __bt::Housed>::Room;
                #facts
                #shape
            }

            impl<__T> __bt::Unnamed for __Machine<__bt::Tag<__T>, ()> {
                const CODE: Self = Self(__bt::Tag::NEW, ());
            }

            impl<__C, __O, __H, __X, __St, __R: __bt::Rated> __bt::Setting for #this {
                type Context = __C;
                type Frame = #frame_type;
                type Error = __X;
                type Store = __St;

                const HZ: __bt::u32 = __R::HZ;
            }

            impl<__C #clock, __O, __H, __X, __St, __R: __bt::Rated #(, #generics)*> __bt::Code<#root> for #this
            where
                #(#bounds),*
            {
                type Layout = #layout;

                #code_methods
            }

            #written
        };
    }
}

/// Makes the root's bodies methods like the others, and gives their calls.
fn root_methods(tree: &crate::emit::Tree<'_>, nodes: &Nodes<'_>, root: &Root) -> [TokenStream; 4] {
    let argument = nodes.argument();
    let method = |name: TokenStream,
                  [input, call]: [TokenStream; 2],
                  output: TokenStream,
                  body: &TokenStream| {
        if body.is_empty() {
            return TokenStream::new();
        }
        tree.method(&quote!(#[inline] fn #name), &input, nodes, &output, body);
        let arguments = crate::emit::Tree::arguments(&call, nodes);
        quote!(code.#name(#arguments))
    };
    let how = [quote!(how: __bt::How,), quote!(how,)];
    tree.notice_method(&quote!(notice_root), nodes, &root.notice);
    [
        method(quote!(root), <_>::default(), quote!(-> __bt::Mark), &root.tick),
        method(quote!(stop_root), how, quote!(-> __bt::bool), &root.stop),
        method(quote!(halt_all_strays), <_>::default(), quote!(), &root.halt_strays),
        quote!(code.notice_root(notice, frame, #argument pass)),
    ]
}

/// Whether there is a `_` in a type.
fn has_holes(ty: &syn::Type) -> bool {
    struct Holes(bool);

    impl Visit<'_> for Holes {
        fn visit_type_infer(&mut self, _: &syn::TypeInfer) {
            self.0 = true;
        }
    }

    let mut holes = Holes(false);
    holes.visit_type(ty);
    holes.0
}
