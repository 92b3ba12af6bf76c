//! The methods and the state of a named tree that takes snapshots.

use std::collections::BTreeMap;

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::parse::{Derive, Named, is_serde};
use bt_syntax::tokens::stream;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;

use super::Emitted;
use crate::adapt::Key;
use crate::emit::{Frame, Nodes};
use crate::items::outline;
use crate::lower::{Path, Store};
use crate::model::{Maker, ValidNode};
use crate::templates::saved_slots;
use crate::tokens::{in_pairs, number};

/// One member of a tree's `State` or `Parts`.
struct Member {
    name: Ident,
    ty: TokenStream,
    /// For a part, an expression that takes it from `frame` and `nodes`. For a member of the state,
    /// statements that save or load it, for [`saved_slots`].
    code: TokenStream,
}

#[derive(Default)]
struct Members {
    /// By row.
    state: BTreeMap<usize, Member>,
    parts: Vec<Member>,
}

fn name(prefix: &str, row: usize) -> Ident {
    format_ident!("__{prefix}_{row}")
}

impl Emitted<'_> {
    /// A tree that is only `Clone` has them too, so that a call says what it lacks.
    pub(super) fn snapshot_methods(&self) -> TokenStream {
        let ((generics, ..), this) = (self.host.tree.generics.split_for_impl(), self.this());
        let hidden = (!self.stages.lowered.is_saved).then(|| quote!(#[doc(hidden)]));
        quote! {
            #hidden
            impl #generics #this {
                /// Its places, counts, times, locals and values. There are none while a wind-down runs.
                #[inline]
                #[must_use]
                pub fn snapshot<__C, __T>(&self, context: &mut __C) -> __bt::Option<__bt::Snapshot<__T>>
                where
                    __T: __bt::Saves<__C>,
                    Self: __bt::Is<__T>,
                {
                    __bt::snapshot(__bt::Is::get(self), context)
                }

                /// Goes on from a snapshot, after this much time has `passed`.
                ///
                /// # Errors
                /// If the tree is running, or the snapshot is none of its own. It is then as it was.
                #[inline]
                pub fn restore<__T: __bt::Saved>(
                    &mut self,
                    snapshot: &__bt::Snapshot<__T>,
                    passed: __bt::Duration,
                ) -> __bt::Result<(), __bt::RestoreError>
                where
                    Self: __bt::Is<__T>,
                {
                    __bt::restore(__bt::Is::get_mut(self), snapshot, passed)
                }
            }
        }
    }

    pub(super) fn saved(&self, frame: &Frame<'_>) -> TokenStream {
        let (host, stages) = (self.host, self.stages);
        let ((_, arguments, _), tree) = (host.tree.generics.split_for_impl(), &host.tree.name);
        let (Members { state, parts }, context) = (self.members(), self.context);
        let hz = if stages.adapted.clock_check.is_some() {
            quote!(__bt::Rating::<#context>::__HZ_OR_ZERO)
        } else {
            quote!(0)
        };
        let (words, walk) = saved_slots(stages.lowered, stages.root, &hz, &|row| {
            state.get(&row).map(|member| &member.code)
        });
        let state: Vec<_> = state.into_values().collect();
        let [state_type, parts_type] =
            [&state, &parts].map(|members| joined(members, |member| member.ty.clone()));
        let (state_type, parts_type) = (self.state_type(&state_type), self.parts_type(&parts_type));
        let [state_names, part_names] =
            [&state, &parts].map(|members| joined(members, |member| member.name.to_token_stream()));
        let (take_parts, subtrees) =
            (joined(&parts, |member| member.code.clone()), stages.subtrees());
        let open = quote!(let __bt::Root { frame, nodes, .. } = &mut self.root;);
        let (fingerprint, assemble) =
            (outline::fingerprint(tree, stages.root), self.assemble(frame));
        let (words, [head, room]) = (number(words), self.saved_head(words));
        let imports = host.tree.derives().into_iter().filter(names_a_serde_derive).map(|derive| {
            let (conditions, path) = (derive.conditions, stream(&derive.path));
            quote!(#(#[cfg(#conditions)])* #[allow(unused_imports)] use #path as _;)
        });
        quote! {
            #(#imports)*
            #state_type
            #parts_type

            const _: () = {
                use __bt::templates::*;

                #[doc(hidden)]
                #head {
                    type Words = #room;
                    type State = __State #arguments;
                    type Parts = __Parts #arguments;

                    const WORDS: __bt::usize = #words #(+ <#subtrees as __bt::Saved>::WORDS)*;

                    #[inline]
                    fn fingerprint() -> __bt::u32 {
                        let __sum = __bt::fingerprint_with(#fingerprint, #hz);
                        #(let __sum = __bt::fingerprint_with(__sum, <#subtrees as __bt::Saved>::fingerprint());)*
                        __sum
                    }

                    #[inline(never)]
                    fn exchange(&mut self, state: &mut Self::State, codec: &mut __bt::Codec<'_>, standing: __bt::Standing) {
                        #open
                        let #state_names = &mut state.0;
                        #walk
                    }

                    #[inline]
                    fn parts(&mut self) -> Self::Parts {
                        #open
                        __Parts(#take_parts, __bt::PhantomData)
                    }

                    #[inline]
                    fn assemble(__parts: &Self::Parts, state: &Self::State) -> __bt::Option<Self> {
                        let (#part_names, #state_names) = (&__parts.0, &state.0);
                        __bt::Some(Self { root: __bt::Root::new(#assemble) })
                    }
                }
            };
        }
    }

    /// The head of the impl of `Saved`, and the type of the room for so many `words` and those of the
    /// subtrees. A public trait's types cannot name a private subtree, so a parameter may stand for it.
    fn saved_head(&self, words: usize) -> [TokenStream; 2] {
        let (Named { name, generics, .. }, subtrees) = (self.host.tree, self.stages.subtrees());
        let (mut declared, [.., mut bounds]) = (generics.clone(), self.machine());
        let room = if let Some(this) = self.without_generics() {
            quote!([__bt::u32; <#this as __bt::Saved>::WORDS])
        } else {
            let subtrees = subtrees.iter().map(|subtree| quote!(__bt::WordsOf<#subtree>));
            let all = in_pairs(subtrees.chain([quote!([__bt::u32; #words])]).collect());
            declared
                .params
                .push(syn::parse_quote!(__Words: __bt::Words + __bt::Members + __bt::Copy));
            bounds.extend(quote!(#all: __bt::Worded<Words = __Words>));
            quote!(__Words)
        };
        let ((declared, ..), (_, arguments, _)) =
            (declared.split_for_impl(), generics.split_for_impl());
        [quote!(impl #declared __bt::Saved for #name #arguments #bounds), room]
    }

    /// In pre-order, which is part of the stored form.
    fn members(&self) -> Members {
        let mut members = Members::default();
        for (index, (field, parameter)) in self.host.parameters().into_iter().enumerate() {
            let (ty, code) = (&parameter.ty, quote!(__bt::Clone::clone(&frame.own.#field)));
            members.parts.push(Member { name: name("parameter", index), ty: quote!(#ty), code });
        }
        let paths = self.stages.lowered.locals.iter().flat_map(Store::paths);
        let paths: BTreeMap<_, _> = paths.collect();
        let (mut pending, mut row) = (vec![self.stages.root], 0);
        while let Some(node) = pending.pop() {
            pending.extend(node.children.iter().rev());
            row += 1;
            match paths.get(&row) {
                Some(path) => {
                    members.state.extend(local(node, row, path).map(|local| (row, local)));
                }
                None => self.add_value(node, row, &mut members),
            }
        }
        members
    }

    /// A condition cannot change, so it is one of the parts.
    fn add_value(&self, node: &ValidNode, row: usize, Members { state, parts }: &mut Members) {
        let mut items = self.stages.adapted.nodes.get(row).into_iter().flat_map(|code| &code.items);
        let Some(ty) = items.find(|item| item.key == Key::Value).map(|item| item.ty.clone()) else {
            return;
        };
        let place = Nodes::all(self.stages.storage, &self.stages.lowered.top)
            .item(row, Key::Value)
            .borrow();
        let (value, part) = (name("value", row), name("part", row));
        let (ty, code) = match node.kind {
            Kind::Condition => {
                return parts.push(Member {
                    name: value,
                    ty,
                    code: quote!(__bt::Clone::clone(&*#place)),
                });
            }
            Kind::SubTree => {
                let saved = quote!(<#ty as __bt::Saved>);
                parts.push(Member {
                    name: part,
                    ty: quote!(#saved::Parts),
                    code: quote!(#saved::parts(#place)),
                });
                let code = quote!(#saved::exchange(#place, #value, codec, __bt::Standing::of(runs, phase)););
                (quote!(#saved::State), code)
            }
            _ => (quote!(__bt::Option<#ty>), quote!(codec.value(#place, #value);)),
        };
        state.insert(row, Member { name: value, ty, code });
    }

    /// The arguments of `Root::new`, from the members.
    fn assemble(&self, frame: &Frame<'_>) -> TokenStream {
        let (own, lowered) = (&self.host.name, self.stages.lowered);
        let parameters =
            self.host.parameters().into_iter().enumerate().map(|(index, (field, _))| {
                let name = name("parameter", index);
                quote!(#field: __bt::Clone::clone(#name),)
            });
        let locals = lowered.locals.as_ref().map(|_| quote!(locals: __bt::Vacant::VACANT,));
        let futures =
            lowered.typed_futures.as_ref().map(|_| quote!(futures: __bt::Vacant::VACANT,));
        let frame = frame.value(
            &quote!(own: #own { #(#parameters)* #locals #futures generics: __bt::PhantomData }),
        );
        let nodes = self.stages.storage.map_or(quote!(()), |storage| {
            let kinds: BTreeMap<_, _> =
                lowered.top.all().map(|plan| (plan.row, plan.kind)).collect();
            storage.value_from(false, &|row, item| {
                let (value, part, ty) = (name("value", row), name("part", row), &item.ty);
                match kinds.get(&row) {
                    Some(Kind::SubTree) => quote!(<#ty as __bt::Saved>::assemble(#part, #value)?),
                    Some(Kind::Condition) => quote!(__bt::Clone::clone(#value)),
                    _ => quote!(__bt::Clone::clone(#value)?),
                }
            })
        });
        quote!(#frame, #nodes)
    }
}

/// The member for a `Let`, or for a subtree that is made at its start.
fn local(node: &ValidNode, row: usize, path: &Path) -> Option<Member> {
    let (value, path) = (name("value", row), path.value());
    let place = quote!(#path, &mut frame.own.locals);
    let (ty, loaded) = if let Some(Maker { ty, .. }) = node.arguments.maker(FIRST) {
        let standing = quote!(__bt::Standing::of(runs, phase));
        (
            quote!(__bt::Made<#ty>),
            quote!(__bt::exchange_made::<#ty>(__bt::look_up(#place), #value, codec, #standing)),
        )
    } else {
        let ty = &node.arguments.local(FIRST)?.ty;
        (quote!(__bt::Option<#ty>), quote!(codec.local(runs, __bt::borrow(#place), #value)))
    };
    let code = quote!(if let __bt::Some(value) = #loaded { __bt::put(#place, value); });
    Some(Member { name: value, ty, code })
}

/// Only a plain path can be in a `use`, which keeps the user's import from being unused.
fn names_a_serde_derive(derive: &Derive) -> bool {
    let is_plain = |token: &TokenTree| matches!(token, TokenTree::Ident(_) | TokenTree::Punct(_));
    is_serde(&derive.path)
        && derive.path.iter().all(is_plain)
        && syn::Path::parse_mod_style.parse2(stream(&derive.path)).is_ok()
}

fn joined(members: &[Member], part: impl Fn(&Member) -> TokenStream) -> TokenStream {
    if members.is_empty() { quote!(()) } else { in_pairs(members.iter().map(part).collect()) }
}
