//! The methods and the state of a named tree that takes snapshots.

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::tokens::stream;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;

use super::Emitted;
use crate::adapt::Key;
use crate::emit::{Frame, Nodes};
use crate::items::outline;
use crate::model::ValidNode;
use crate::templates::saved_slots;
use crate::tokens::{Path, in_pairs, number};
use crate::validate::{Derive, derived};

/// One member of a tree's `State` or `Parts`.
struct Member {
    name: Ident,
    ty: TokenStream,
    /// An expression that takes it from `frame` and `nodes`.
    save: TokenStream,
    /// Statements that put it back there.
    load: TokenStream,
}

#[derive(Default)]
struct Members {
    state: Vec<Member>,
    parts: Vec<Member>,
}

fn name(prefix: &str, row: usize) -> Ident {
    format_ident!("__{prefix}_{row}")
}

impl Emitted<'_> {
    /// A tree that is only `Clone` has them too, so that a call says what it lacks.
    pub(super) fn snapshot_methods(&self) -> TokenStream {
        let ((generics, ..), this) = (self.host.tree.generics.split_for_impl(), self.this());
        let hidden = (!self.stages.lowered.top.is_booked).then(|| quote!(#[doc(hidden)]));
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
        let (host, stages, this) = (self.host, self.stages, self.this());
        let ((generics, arguments, _), tree) =
            (host.tree.generics.split_for_impl(), &host.tree.name);
        let (words, walk) = saved_slots(stages.lowered, stages.root);
        let (Members { state, parts }, words) = (self.members(), number(words));
        let record = Member {
            name: name("record", 0),
            ty: quote!(__bt::Record<#words>),
            save: quote!(__record_0),
            load: quote!(),
        };
        let state: Vec<_> = std::iter::once(record).chain(state).collect();
        let [state_type, parts_type] = [("__State", &state), ("__Parts", &parts)]
            .map(|(name, members)| self.newtype(&Ident::new(name, Span::call_site()), members));
        let [state_names, part_names] = [&state, &parts].map(|members| {
            joined(members, |member| {
                let name = &member.name;
                quote!(#name)
            })
        });
        let [save, take_parts] =
            [&state, &parts].map(|members| joined(members, |member| member.save.clone()));
        let (load, subtrees) = (state.iter().map(|member| &member.load), stages.subtrees());
        let (context, frame_type) = (self.context, host.frame_type());
        let hz = if stages.adapted.clock_check.is_some() {
            quote!(__bt::Rating::<#context>::__HZ_OR_ZERO)
        } else {
            quote!(0)
        };
        let open =
            quote!(let __bt::Root { frame, nodes: __bt::Branch { a: book, b: nodes, .. }, .. });
        let codec = |passed: TokenStream| {
            quote! {
                let __shape = const { (<Self as __bt::Layout>::SHAPE.links, <Self as __bt::Layout>::SKIPS) };
                let codec = &mut __bt::Codec::new(&mut __record_0, __bt::Book::new(book, 0), __shape, #passed);
                Self::__walk(frame, codec);
            }
        };
        let (saving, loading) =
            (codec(quote!(__bt::None)), codec(quote!(__bt::Some((__passed, #hz)))));
        let (fingerprint, assemble) =
            (outline::fingerprint(tree, stages.root), self.assemble(frame));
        let imports = derived(host.tree).into_iter().filter(names_a_serde_derive).map(|derive| {
            let (conditions, path) = (derive.conditions, stream(&derive.path));
            quote!(#(#[cfg(#conditions)])* #[allow(unused_imports)] use #path as _;)
        });
        quote! {
            #(#imports)*
            #state_type
            #parts_type

            const _: () = {
                use __bt::templates::*;

                impl #generics #this {
                    #[inline(never)]
                    fn __walk(frame: &mut #frame_type, codec: &mut __bt::Codec<'_>) { #walk }
                }

                #[doc(hidden)]
                impl #generics __bt::Saved for #this {
                    type State = __State #arguments;
                    type Parts = __Parts #arguments;

                    #[inline]
                    fn fingerprint() -> __bt::u32 {
                        let __sum = __bt::fingerprint_with(#fingerprint, #hz);
                        #(let __sum = __bt::fingerprint_with(__sum, <#subtrees as __bt::Saved>::fingerprint());)*
                        __sum
                    }

                    #[inline]
                    fn book(&mut self) -> __bt::Book<'_> {
                        __bt::Book::new(&mut self.root.nodes.a, 0)
                    }

                    #[inline(never)]
                    fn save(&mut self) -> __bt::Option<Self::State> {
                        #open = &mut self.root;
                        let mut __record_0 = __bt::Record::EMPTY;
                        #saving
                        codec.finish().ok()?;
                        __bt::Some(__State(#save, __bt::PhantomData))
                    }

                    #[inline(never)]
                    fn load(&mut self, __state: &Self::State, __passed: __bt::Duration) -> __bt::Result<__bt::bool, __bt::RestoreError> {
                        #open = &mut self.root;
                        if frame.at.mark() > __bt::IDLE { return __bt::Err(__bt::RestoreError::Running); }
                        let #state_names = &__state.0;
                        let mut __record_0 = __bt::Clone::clone(__record_0);
                        #loading
                        #(#load)*
                        codec.finish()
                    }

                    fn parts(&mut self) -> Self::Parts {
                        #open = &mut self.root;
                        __Parts(#take_parts, __bt::PhantomData)
                    }

                    #[inline(never)]
                    fn assemble(__parts: &Self::Parts, __state: &Self::State) -> Self {
                        let (#part_names, #state_names) = (&__parts.0, &__state.0);
                        Self { root: __bt::Root::new(#assemble) }
                    }
                }
            };
        }
    }

    /// In pre-order, which is part of the stored form.
    fn members(&self) -> Members {
        let mut members = Members::default();
        for (index, (field, parameter)) in self.host.parameters().into_iter().enumerate() {
            let (ty, save) = (&parameter.ty, quote!(__bt::Clone::clone(&frame.own.#field)));
            members.parts.push(Member {
                name: name("parameter", index),
                ty: quote!(#ty),
                save,
                load: quote!(),
            });
        }
        let paths = self.stages.lowered.locals.iter().flat_map(crate::lower::Store::paths);
        let paths: std::collections::BTreeMap<_, _> = paths.collect();
        let (mut pending, mut row) = (vec![self.stages.root], 0);
        while let Some(node) = pending.pop() {
            pending.extend(node.children.iter().rev());
            row += 1;
            match paths.get(&row) {
                Some(path) => members.state.extend(local(node, row, &Path(path.clone()))),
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
        let place = Nodes::parameter(self.stages.storage).item(row, Key::Value).borrow();
        let (value, part, index) = (name("value", row), name("part", row), number(row));
        let save = quote!(__bt::Clone::clone(&*#place));
        match node.kind {
            Kind::Condition => parts.push(Member { name: value, ty, save, load: quote!() }),
            Kind::SubTree => {
                let saved = quote!(<#ty as __bt::Saved>);
                let (save, load) = (quote!(#saved::parts(#place)), quote!());
                parts.push(Member { name: part, ty: quote!(#saved::Parts), save, load });
                let load = quote!(codec.subtree(#index, #saved::load(#place, #value, __passed)););
                let save = quote!(#saved::save(#place)?);
                state.push(Member { name: value, ty: quote!(#saved::State), save, load });
            }
            _ => {
                let load = quote!(*#place = __bt::Clone::clone(#value););
                state.push(Member { name: value, ty, save, load });
            }
        }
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
            storage.value_from(false, &|row, _| {
                let (value, part) = (name("value", row), name("part", row));
                let subtree =
                    self.stages.adapted.nodes.get(row).and_then(|code| code.subtree.as_ref());
                subtree.map_or(
                    quote!(__bt::Clone::clone(#value)),
                    |ty| quote!(<#ty as __bt::Saved>::assemble(#part, #value)),
                )
            })
        });
        quote!(#frame, __bt::Branch::new(__bt::Room::EMPTY, #nodes, (), ()))
    }

    /// A public trait's types cannot name private ones, so a struct wraps the members.
    fn newtype(&self, name: &Ident, members: &[Member]) -> TokenStream {
        let (tree, inner) = (self.host.tree, joined(members, |member| member.ty.clone()));
        let (visibility, declared, owner) = (&tree.visibility, &tree.generics, &tree.name);
        let ((generics, arguments, bounds), [.., written]) =
            (declared.split_for_impl(), self.machine());
        let with_input = self.host.generics_with(&[syn::parse_quote!('__de)]);
        let (with_input, ..) = with_input.split_for_impl();
        quote! {
            #visibility struct #name #declared (#inner, __bt::PhantomData<fn() -> #owner #arguments>) #bounds;

            impl #generics __bt::Clone for #name #arguments #bounds {
                #[inline(never)]
                fn clone(&self) -> Self {
                    Self(__bt::Clone::clone(&self.0), __bt::PhantomData)
                }
            }

            __bt::with_serde! {
                impl #generics __bt::serde::Serialize for #name #arguments #written for<'__x> #inner: __bt::serde::Serialize {
                    #[inline(never)]
                    fn serialize<__S: __bt::serde::Serializer>(&self, __to: __S) -> __bt::Result<__S::Ok, __S::Error> {
                        __bt::serde::Serialize::serialize(&self.0, __to)
                    }
                }

                impl #with_input __bt::serde::Deserialize<'__de> for #name #arguments #written #inner: __bt::serde::Deserialize<'__de> {
                    #[inline(never)]
                    fn deserialize<__D: __bt::serde::Deserializer<'__de>>(__from: __D) -> __bt::Result<Self, __D::Error> {
                        __bt::Ok(Self(__bt::serde::Deserialize::deserialize(__from)?, __bt::PhantomData))
                    }
                }
            }
        }
    }
}

/// The member for a `Let`, or for a subtree that is made at its start.
fn local(node: &ValidNode, row: usize, path: &Path) -> Option<Member> {
    let (value, row, path) = (name("value", row), number(row), path.value());
    let place = quote!(#path, &mut frame.own.locals);
    let (ty, save, loaded) = if let Some(maker) = node.arguments.maker(FIRST) {
        let ty = &maker.ty;
        let save = quote!(match __bt::look_up(#place) {
            __bt::Some(tree) => __bt::Some((__bt::Saved::parts(tree), __bt::Saved::save(tree)?)),
            __bt::None => __bt::None,
        });
        (quote!(__bt::Made<#ty>), save, quote!(codec.made::<#ty>(#row, #value, __passed)))
    } else {
        let ty = &node.arguments.local(FIRST)?.ty;
        let save = quote!(__bt::look_up(#place).cloned());
        (quote!(__bt::Option<#ty>), save, quote!(codec.local(#row, #value).cloned()))
    };
    let load = quote!(if let __bt::Some(value) = #loaded { __bt::put(#place, value); });
    Some(Member { name: value, ty, save, load })
}

/// Only a plain path can be in a `use`, which keeps the user's import from being unused.
fn names_a_serde_derive(derive: &Derive) -> bool {
    let is_plain = |token: &TokenTree| matches!(token, TokenTree::Ident(_) | TokenTree::Punct(_));
    derive.is_serde()
        && derive.path.iter().all(is_plain)
        && syn::Path::parse_mod_style.parse2(stream(&derive.path)).is_ok()
}

fn joined(members: &[Member], part: impl Fn(&Member) -> TokenStream) -> TokenStream {
    if members.is_empty() { quote!(()) } else { in_pairs(members.iter().map(part).collect()) }
}
