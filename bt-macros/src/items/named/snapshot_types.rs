//! The types of what a snapshot has of a tree. A public trait's types cannot name private ones, so a
//! struct wraps the members of each.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitted;

impl Emitted<'_> {
    pub(super) fn state_type(&self, members: &TokenStream) -> TokenStream {
        let (name, (generics, arguments, bounds)) =
            (quote!(__State), self.host.tree.generics.split_for_impl());
        let (wrapper, [writer, reader]) = (
            self.wrapper(&name, members),
            self.impls(&name, members, &quote!(Write), &quote!(Read)),
        );
        quote! {
            #wrapper

            impl #generics __bt::Members for #name #arguments #bounds {
                const COUNT: __bt::usize = <#members as __bt::Members>::COUNT;

                #[inline]
                fn empty() -> Self {
                    Self(__bt::Members::empty(), __bt::PhantomData)
                }
            }

            __bt::with_serde! {
                #writer {
                    fn write<__S: __bt::serde::ser::SerializeTuple>(&self, __to: &mut __S) -> __bt::Result<(), __S::Error> {
                        __bt::Write::write(&self.0, __to)
                    }
                }

                #reader {
                    fn read<__A: __bt::serde::de::SeqAccess<'__de>>(&mut self, __from: &mut __A) -> __bt::Result<(), __A::Error> {
                        __bt::Read::read(&mut self.0, __from)
                    }
                }
            }
        }
    }

    pub(super) fn parts_type(&self, members: &TokenStream) -> TokenStream {
        let name = quote!(__Parts);
        let wrapper = self.wrapper(&name, members);
        let [writer, reader] =
            self.impls(&name, members, &quote!(serde::Serialize), &quote!(serde::Deserialize));
        quote! {
            #wrapper

            __bt::with_serde! {
                #writer {
                    fn serialize<__S: __bt::serde::Serializer>(&self, __to: __S) -> __bt::Result<__S::Ok, __S::Error> {
                        __bt::serde::Serialize::serialize(&self.0, __to)
                    }
                }

                #reader {
                    fn deserialize<__D: __bt::serde::Deserializer<'__de>>(__from: __D) -> __bt::Result<Self, __D::Error> {
                        __bt::Ok(Self(__bt::serde::Deserialize::deserialize(__from)?, __bt::PhantomData))
                    }
                }
            }
        }
    }

    fn wrapper(&self, name: &TokenStream, members: &TokenStream) -> TokenStream {
        let tree = self.host.tree;
        let (visibility, declared, owner) = (&tree.visibility, &tree.generics, &tree.name);
        let (generics, arguments, bounds) = declared.split_for_impl();
        quote! {
            #visibility struct #name #declared (#members, __bt::PhantomData<fn() -> #owner #arguments>) #bounds;

            impl #generics __bt::Clone for #name #arguments #bounds {
                #[inline]
                fn clone(&self) -> Self {
                    Self(__bt::Clone::clone(&self.0), __bt::PhantomData)
                }
            }
        }
    }

    /// The heads of the impls of two traits, which the wrapper has only if its members do.
    fn impls(
        &self,
        name: &TokenStream,
        members: &TokenStream,
        write: &TokenStream,
        read: &TokenStream,
    ) -> [TokenStream; 2] {
        let ((generics, arguments, _), [.., written]) =
            (self.host.tree.generics.split_for_impl(), self.machine());
        let with_input = self.host.generics_with(&[syn::parse_quote!('__de)]);
        let (with_input, ..) = with_input.split_for_impl();
        [
            quote!(impl #generics __bt::#write for #name #arguments #written for<'__x> #members: __bt::#write),
            quote!(impl #with_input __bt::#read<'__de> for #name #arguments #written #members: __bt::#read<'__de>),
        ]
    }
}
