//! Closures, functions and values, and the types that a named tree reads off them.

use bt_syntax::catalog::Kind;
use bt_syntax::parse::Parameter;
use bt_syntax::snippet::{Closure, Path, Snippet, is_capitalised, type_name};
use bt_syntax::tokens::{cut, expressions, generated_at, group, is_punct, is_word, stream, trees};
use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

use super::Validator;
use crate::model::{Operand, Value};

impl<'a> Validator<'a> {
    /// The argument of `Action` or `Condition`.
    pub(super) fn operand(
        &mut self,
        kind: Kind,
        ty: Option<&Snippet>,
        code: &Snippet,
    ) -> Option<Operand> {
        // A function's type has no name. An anonymous tree needs none, and stores it as a value.
        let is_function = self.named.is_some()
            && self.parameter(code).is_none()
            && code.bare_path().is_some_and(|path| !is_capitalised(path.last));
        if ty.is_none() && (is_function || code.closure().is_some()) {
            self.function(kind.name(), code).map(Operand::Function)
        } else {
            self.value(kind, ty, code).map(Operand::Value)
        }
    }

    /// Something to call, as the argument `role`.
    pub(super) fn function(&mut self, role: &str, code: &Snippet) -> Option<Snippet> {
        let message = match code.closure() {
            Some(Closure::Async) if role == "Async" => {
                "an `async` closure would borrow the context across ticks; write `|c| async move { … }`".to_owned()
            }
            Some(Closure::Async) => format!("`{role}` cannot await; use a node `Async(|c| async move {{ … }})`"),
            Some(Closure::EndsBlock) if self.named.is_some() => {
                "a named tree's closures capture only its parameters; move these statements into the closure".to_owned()
            }
            None if !self.may_be_function(role, code) => format!("`{role}` takes a closure or the name of a function; write `|c| …`"),
            _ => return Some(code.clone()),
        };
        self.errors.on(code, message);
        None
    }

    /// An anonymous tree stores what an expression gives. A named one could not write its type.
    fn may_be_function(&self, role: &str, code: &Snippet) -> bool {
        let is_never = matches!(code.tokens(), [] | [TokenTree::Literal(_)])
            || is_word(code.tokens().first(), "async");
        code.bare_path().is_some() || self.named.is_none() && role != "Switch" && !is_never
    }

    pub(super) fn selector(&mut self, code: &Snippet) -> Option<Snippet> {
        if code.closure() == Some(Closure::EndsBlock) {
            self.errors.on(
                code,
                "`Switch` takes a closure, not a block; move these statements before the tree",
            );
            return None;
        }
        self.function("Switch", code)
    }

    /// A count or duration, whose closure is held to the rules of any other.
    pub(super) fn quantity(&mut self, code: &Snippet) -> Option<Snippet> {
        if code.closure().is_some() {
            self.function("a count or duration", code)
        } else {
            Some(code.clone())
        }
    }

    pub(super) fn value(
        &mut self,
        kind: Kind,
        ty: Option<&Snippet>,
        code: &Snippet,
    ) -> Option<Value> {
        let span = code.span();
        let typed = |ty: TokenStream| Some(Value { ty, expression: code.to_token_stream(), span });
        if let Some(ty) = ty {
            return typed(ty.to_token_stream());
        }
        if self.named.is_none() {
            return typed(quote_spanned!(generated_at(span)=> _));
        }
        if let Some(parameter) = self.parameter(code) {
            return typed(parameter.ty.to_token_stream());
        }
        let Some((path, ty)) =
            code.path().and_then(|path| written_type(&path).map(|ty| (path, ty)))
        else {
            let message =
                format!("a named tree must know this value's type; write `{kind}::<Type>(…)`");
            self.errors.on(code, message);
            return None;
        };
        Some(Value { ty: stream(ty), expression: self.through_type(code, &path, ty), span })
    }

    /// Rewrites a value so that `ty` is looked up as a type, as it is in the tree's struct. A
    /// misspelt one then gives the same error twice, which rustc shows once.
    fn through_type(&self, code: &Snippet, path: &Path<'_>, ty: &[TokenTree]) -> TokenStream {
        let span = generated_at(code.span());
        let (after_type, is_simple) = (stream(cut(code.tokens(), ty.len()).1), self.is_simple(ty));
        let (ty, has_fields) = (stream(ty), path.is_followed_by(Delimiter::Brace));
        if path.owner.is_some() {
            let keep = has_fields || is_punct(path.whole.first(), '<');
            return if keep {
                quote!(#code)
            } else {
                quote_spanned!(code.span()=> <#ty> #after_type)
            };
        }
        if !is_simple {
            return quote!(#code);
        }
        let fields = match group(path.rest.first(), Delimiter::Parenthesis) {
            _ if has_fields => after_type,
            None => quote_spanned!(span=> {}),
            Some(arguments) => {
                let arguments = trees(arguments.stream());
                let fields = expressions(&arguments).enumerate().map(|(index, argument)| {
                    let argument = Snippet::new(argument);
                    let mut index = Literal::usize_unsuffixed(index);
                    index.set_span(generated_at(argument.span()));
                    quote_spanned!(span=> #index: #argument,)
                });
                quote_spanned!(generated_at(code.end())=> { #(#fields)* })
            }
        };
        quote_spanned!(span=> { type __Value = #ty; __Value #fields })
    }

    /// Whether a type has no arguments and is none of the tree's, so that a local alias can name it.
    fn is_simple(&self, ty: &[TokenTree]) -> bool {
        ty.iter().all(|token| !is_punct(Some(token), '<') && !self.is_generic(&token.to_string()))
    }

    fn is_generic(&self, name: &str) -> bool {
        self.named
            .is_some_and(|named| named.generics.type_params().any(|generic| generic.ident == name))
    }

    /// What to call a node that has no label.
    pub(super) fn name_of(&self, ty: Option<&Snippet>, code: &Snippet) -> Option<String> {
        if let Some(name) = ty.and_then(|ty| type_name(ty.tokens())) {
            return Some(name);
        }
        let declared = self
            .parameter(code)
            .and_then(|parameter| type_name(&trees(parameter.ty.to_token_stream())));
        if let Some(name) = declared.filter(|name| !self.is_generic(name)) {
            return Some(name);
        }
        let path = code.path().filter(|_| code.closure().is_none())?;
        let is_function = path.rest.is_empty() && !is_capitalised(path.last);
        let is_called = matches!(path.rest.first(), Some(TokenTree::Group(group))
            if group.delimiter() == Delimiter::Parenthesis || is_capitalised(path.last));
        match path.owner {
            Some(owner) if !is_function => type_name(owner),
            _ => (path.rest.is_empty() || is_called).then(|| path.last.unraw().to_string()),
        }
    }

    fn parameter(&self, code: &Snippet) -> Option<&'a Parameter> {
        let [TokenTree::Ident(name)] = code.tokens() else { return None };
        self.named?.parameters.iter().find(|parameter| parameter.name == *name)
    }
}

/// The type in `Type`, `Type(…)`, `Type { … }`, `Type::constructor(…)` and `Type::Variant`.
fn written_type<'a>(path: &Path<'a>) -> Option<&'a [TokenTree]> {
    let is_call = path.is_followed_by(Delimiter::Parenthesis);
    if !(path.rest.is_empty() || is_call || path.is_followed_by(Delimiter::Brace)) {
        return None;
    }
    if let Some(owner) = path.owner {
        let is_trait = type_name(owner)
            .is_some_and(|name| ["Default", "From", "Self"].contains(&name.as_str()));
        return (!is_trait && (is_call || is_capitalised(path.last))).then_some(owner);
    }
    let name = path.last.to_string();
    let is_constant =
        path.rest.is_empty() && name.contains('_') && !name.contains(char::is_lowercase);
    (is_capitalised(path.last) && !is_constant).then_some(path.whole)
}
