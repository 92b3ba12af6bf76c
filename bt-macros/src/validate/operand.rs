//! Closures, functions and values, and the types that a named tree reads off them.

use bt_syntax::catalog::Kind;
use bt_syntax::parse::Parameter;
use bt_syntax::snippet::{Closure, Path, Snippet, is_capitalised, type_name};
use bt_syntax::tokens::{cut, generated_at, is_punct, is_word, stream, trees};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::{Validator, closures};
use crate::model::{Guess, Operand, Value};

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
        let signature = closures::signature(role);
        let (usage, wanted) = (format!("`|{}| …`", signature.join(", ")), signature.len());
        let message = match code.closure() {
            Some(Closure::Async) if role == "Async" => {
                "an `async` closure would borrow the context across ticks; write `|c| async move { … }`".to_owned()
            }
            Some(Closure::Async) => format!("`{role}` cannot await; use a node `Async(|c| async move {{ … }})`"),
            Some(Closure::EndsBlock) if self.named.is_some() => {
                "a named tree's closures capture only its parameters; move these statements into the closure".to_owned()
            }
            Some(Closure::Plain) if closures::inputs(code).is_some_and(|inputs| inputs.len() != wanted) => {
                let inputs = if wanted == 1 { "only the context" } else { "the context and one more input" };
                format!("this closure gets {inputs}; write {usage}")
            }
            None if role == "Async" && is_word(code.tokens().first(), "async") => {
                "`Async` makes a new future for each run; write `|c| async { … }`".to_owned()
            }
            None if !self.may_be_function(code) => format!("`{role}` takes a closure or the name of a function; write {usage}"),
            _ => return Some(code.clone()),
        };
        self.errors.on(code, message);
        None
    }

    /// An anonymous tree stores what an expression gives. A named one could not write its type.
    fn may_be_function(&self, code: &Snippet) -> bool {
        let is_never = matches!(code.tokens(), [] | [TokenTree::Literal(_)])
            || ["async", "true", "false"].iter().any(|word| is_word(code.tokens().first(), word));
        !is_never && (code.bare_path().is_some() || self.named.is_none())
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
        let typed = |ty: TokenStream| {
            Some(Value { ty, expression: code.to_token_stream(), span, guess: None, is_new: false })
        };
        if kind == Kind::SubTree {
            self.subtree(ty, code)?;
        }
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
        Some(self.through_type(code, &path, ty))
    }

    /// Rewrites a value so that `ty` is looked up as a type, as it is in the tree's struct. A
    /// misspelt one then gives the same error twice, which rustc shows once. `Type(…)` stays a
    /// call, since only a call has its arguments counted.
    fn through_type(&mut self, code: &Snippet, path: &Path<'_>, ty: &[TokenTree]) -> Value {
        let span = generated_at(code.span());
        let (after_type, is_simple) = (stream(cut(code.tokens(), ty.len()).1), self.is_simple(ty));
        let (ty, has_fields) = (stream(ty), path.is_followed_by(Delimiter::Brace));
        let expression = if path.owner.is_some()
            && !has_fields
            && !is_punct(path.whole.first(), '<')
        {
            quote_spanned!(code.span()=> <#ty> #after_type)
        } else if path.owner.is_some() || !is_simple || path.is_followed_by(Delimiter::Parenthesis)
        {
            quote!(#code)
        } else if !has_fields && is_in_capitals(path.last) {
            return self.guess(ty, code);
        } else {
            let fields = if has_fields { after_type } else { quote_spanned!(span=> {}) };
            quote_spanned!(span=> { type __Value = #ty; __Value #fields })
        };
        Value { ty, expression, span: code.span(), guess: None, is_new: self.is_new(path) }
    }

    fn guess(&mut self, path: TokenStream, code: &Snippet) -> Value {
        let tree = self.named.map(|tree| tree.name.unraw().to_string()).unwrap_or_default();
        let span = generated_at(code.span());
        let alias = format_ident!("__Bt{tree}_Value{}", self.guesses, span = span);
        self.guesses += 1;
        let (ty, expression) = (quote!(#alias), quote_spanned!(span=> #alias {}));
        Value {
            ty,
            expression,
            span: code.span(),
            guess: Some(Guess { path, alias }),
            is_new: false,
        }
    }

    /// Whether it calls the `new` of a type that is written out, which for a tree is that of `bt!`.
    pub(super) fn is_new(&self, path: &Path<'_>) -> bool {
        let is_written =
            |first: &TokenTree| !is_punct(Some(first), '<') && !self.is_generic(&first.to_string());
        path.last == "new"
            && path.is_followed_by(Delimiter::Parenthesis)
            && path.owner.and_then(<[_]>::first).is_some_and(is_written)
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

    pub(super) fn parameter(&self, code: &Snippet) -> Option<&'a Parameter> {
        let [TokenTree::Ident(name)] = code.tokens() else { return None };
        self.named?.parameters.iter().find(|parameter| parameter.name == *name)
    }
}

/// Whether it is written as a constant is. A type such as `GPS` is too.
fn is_in_capitals(name: &Ident) -> bool {
    let name = name.unraw().to_string();
    !name.contains(char::is_lowercase)
        && name.chars().filter(|letter| letter.is_uppercase()).count() > 1
}

/// The type in `Type`, `Type(…)`, `Type { … }`, `Type::constructor(…)` and `Type::Variant`.
pub(super) fn written_type<'a>(path: &Path<'a>) -> Option<&'a [TokenTree]> {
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
