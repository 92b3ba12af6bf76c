//! `[attributes vis [const] tree Name[<generics>][(parameters)]] for Context [else Error] [where …]`

use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};
use quote::{ToTokens, format_ident};
use syn::parse::{ParseStream, Parser};
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Token, Type, TypeParam, Visibility};

use crate::errors::Errors;
use crate::fragments::reveal_in_header;
use crate::limits::{too_deep_for_syn, too_many_brackets};
use crate::tokens::{cut, flatten, group, is_punct, is_word, stream};

syn::custom_keyword!(tree);

const GRAMMAR: &str = "a tree starts with `for Context`, or with `tree Name for Context`";

pub struct Header {
    pub named: Option<Named>,
    /// Missing after an error.
    pub context: Option<Type>,
    /// What errors that leave the tree become.
    pub error: Option<Type>,
}

pub struct Named {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub constness: Option<Token![const]>,
    pub name: Ident,
    pub generics: Generics,
    pub parameters: Vec<Parameter>,
    /// It takes snapshots.
    pub is_saved: bool,
}

pub struct Parameter {
    pub name: Ident,
    pub ty: Type,
}

/// `#[…]`, unparsed.
pub struct Attribute {
    pub pound: TokenTree,
    pub brackets: Group,
}

impl Attribute {
    /// Takes the attributes off the front of `tokens`.
    pub fn take_all(tokens: &mut &[TokenTree]) -> Vec<Self> {
        let mut attributes = Vec::new();
        while let ([pound, _, rest @ ..], Some(brackets)) =
            (*tokens, group(tokens.get(1), Delimiter::Bracket))
        {
            if !is_punct(Some(pound), '#') {
                break;
            }
            attributes.push(Self { pound: pound.clone(), brackets: brackets.clone() });
            *tokens = rest;
        }
        attributes
    }

    /// What follows the attribute's name, if that is `name`.
    pub fn after(&self, name: &str) -> Option<Vec<TokenTree>> {
        let tokens = flatten(self.brackets.stream());
        is_word(tokens.first(), name).then(|| cut(&tokens, 1).1.to_vec())
    }
}

/// `body` is where the header ends. Also gives whether it could be read to there.
pub fn parse(
    mut tokens: &[TokenTree],
    body: Option<Span>,
    errors: &mut Errors,
) -> syn::Result<(Header, bool)> {
    let written = tokens;
    let attributes = Attribute::take_all(&mut tokens);
    if let Some(span) = too_many_brackets(written).or_else(|| too_deep_for_syn(tokens)) {
        return Err(syn::Error::new(
            span,
            "this type is nested too deeply for `bt!`; give it an alias",
        ));
    }
    let end = body.or(tokens.last().map(TokenTree::span)).unwrap_or_else(Span::call_site);
    let mut header = Header { named: None, context: None, error: None };
    let parser = |input: ParseStream| read(input, attributes, end, &mut header, errors);
    if let Err(error) = parser.parse2(stream(&open_all_but_types(&reveal_in_header(tokens)))) {
        // A named tree that got this far still exists, so that its uses add no errors.
        header.named.as_ref().ok_or_else(|| error.clone())?;
        // Without an `else` after it, the context may have been read only in part.
        if !tokens.iter().any(|token| is_word(Some(token), "else")) {
            header.context = None;
        }
        errors.push(error);
        return Ok((header, false));
    }
    Ok((header, true))
}

/// syn reads the context and the error better while they are in their fragments.
fn open_all_but_types(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let each = tokens.iter().enumerate().flat_map(|(index, token)| {
        let is_type = ["for", "else"].iter().any(|word| is_word(cut(tokens, index).0.last(), word));
        if is_type { vec![token.clone()] } else { flatten([token.clone()]) }
    });
    each.collect()
}

fn read(
    input: ParseStream,
    attributes: Vec<Attribute>,
    end: Span,
    header: &mut Header,
    errors: &mut Errors,
) -> syn::Result<()> {
    let fail = |message: &str| {
        Err(syn::Error::new(if input.is_empty() { end } else { input.span() }, message))
    };
    if input.peek(Token![for]) {
        if let Some(attribute) =
            attributes.iter().find(|attribute| attribute.after("doc").is_none())
        {
            let message =
                "only a named tree takes attributes; put this on the statement around `bt!`";
            errors.on(&attribute.brackets, message);
        }
    } else {
        let (visibility, constness) = (input.parse()?, input.parse()?);
        if input.parse::<Option<tree>>()?.is_none() {
            if !(input.peek(syn::Ident) && input.peek2(Token![for])) {
                return fail(GRAMMAR);
            }
            errors.at(input.span(), "add `tree` before the tree's name");
        }
        let Ok(name) = input.parse() else {
            return fail("expected the tree's name; a tree without one starts at `for`");
        };
        let (generics, parameters) = (Generics::default(), Vec::new());
        let named = Named {
            attributes,
            visibility,
            constness,
            name,
            generics,
            parameters,
            is_saved: false,
        };
        let named = header.named.insert(named);
        named.generics = input.parse()?;
        if input.peek(syn::token::Paren) {
            let list;
            syn::parenthesized!(list in input);
            while !list.is_empty() {
                let mut parameter = parameter(&list, errors)?;
                ImplTraits { generics: &mut named.generics, errors }
                    .visit_type_mut(&mut parameter.ty);
                named.parameters.push(parameter);
            }
        }
    }
    if input.parse::<Option<Token![for]>>()?.is_none() || input.is_empty() {
        return fail("expected the type that the leaves work on, as in `for Robot`");
    }
    let context = whole_type(input)?;
    check_context(&context, header.named.is_some())?;
    header.context = Some(context);
    if input.parse::<Option<Token![else]>>()?.is_some() {
        if input.is_empty() || input.peek(Token![where]) || input.peek(Token![=]) {
            return fail(
                "expected the type of the errors that leave the tree, as in `for Robot else Fault`",
            );
        }
        let error = whole_type(input)?;
        if has_impl_trait(&error) || matches!(error, Type::TraitObject(_)) {
            let message = "errors are converted to this type, so it needs a name and a size; write an enum, or a generic of the tree";
            return Err(syn::Error::new_spanned(error, message));
        }
        header.error = Some(error);
    }
    if let Some(clause) = input.parse::<Option<syn::WhereClause>>()? {
        match &mut header.named {
            Some(named) => named.generics.where_clause = Some(clause),
            None => errors.on(
                clause.where_token,
                "only a named tree has generics to bound; move `where` to the enclosing function",
            ),
        }
    }
    if input.is_empty() {
        Ok(())
    } else {
        fail("expected `{` after the context; put the tree's node in braces")
    }
}

/// A type, out of its fragment.
fn whole_type(input: ParseStream) -> syn::Result<Type> {
    let mut ty = input.parse()?;
    while let Type::Group(fragment) = ty {
        ty = *fragment.elem;
    }
    Ok(ty)
}

fn has_impl_trait(ty: &Type) -> bool {
    struct Open(bool);

    impl Visit<'_> for Open {
        fn visit_type_impl_trait(&mut self, _: &syn::TypeImplTrait) {
            self.0 = true;
        }
    }

    let mut open = Open(false);
    open.visit_type(ty);
    open.0
}

fn check_context(context: &Type, is_named: bool) -> syn::Result<()> {
    let message = match context {
        Type::TraitObject(_) => {
            "a context needs a size; write `for &mut dyn Trait`, or `tree Name for impl Trait`"
        }
        Type::Slice(_) => "a context needs a size; write `for &mut [T]`, or an array",
        _ if !is_named && has_impl_trait(context) => {
            "only a named tree can be `for impl Trait`; write `tree Name` before `for`, or use a generic of the enclosing function"
        }
        _ => return Ok(()),
    };
    Err(syn::Error::new_spanned(context, message))
}

fn parameter(list: ParseStream, errors: &mut Errors) -> syn::Result<Parameter> {
    if let Some(mutable) = list.parse::<Option<Token![mut]>>()? {
        errors.on(
            mutable,
            "a tree's parameters never change; remove `mut`, and keep state in the context",
        );
    }
    if !(list.peek(syn::Ident) && list.peek2(Token![:])) {
        return Err(list.error("write a parameter as `name: Type`"));
    }
    let name = list.parse()?;
    list.parse::<Token![:]>()?;
    let ty = list.parse()?;
    if !list.is_empty() {
        list.parse::<Token![,]>()?;
    }
    Ok(Parameter { name, ty })
}

/// Reports each `impl Trait` in a parameter, and stands a generic parameter in for it.
struct ImplTraits<'a> {
    generics: &'a mut Generics,
    errors: &'a mut Errors,
}

impl VisitMut for ImplTraits<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let Type::ImplTrait(opaque) = ty else { return visit_mut::visit_type_mut(self, ty) };
        let message = "a named tree stores this, so its type needs a name; add a generic, as in `tree Name<T: Trait>(x: T)`";
        self.errors.on(&opaque, message);
        let name = format_ident!("__Generic{}", self.generics.params.len());
        let mut generic = TypeParam::from(name.clone());
        generic.bounds.clone_from(&opaque.bounds);
        self.generics.params.push(GenericParam::Type(generic));
        *ty = Type::Verbatim(name.into_token_stream());
    }
}
