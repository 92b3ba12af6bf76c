//! Closures, functions and values, and the types that a named tree reads off them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

use super::Validator;
use crate::catalog::Kind;
use crate::code::{Closure, Code, Path, is_capitalised, type_name};
use crate::model::{Operand, Value};
use crate::parse::Parameter;
use crate::tokens::{cut, is_punct, stream, trees};

impl<'a> Validator<'a> {
    /// The argument of `Action` or `Condition`.
    pub(super) fn operand(
        &mut self,
        kind: Kind,
        ty: Option<&Code>,
        code: &Code,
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
    pub(super) fn function(&mut self, role: &str, code: &Code) -> Option<Code> {
        let message = match code.closure() {
            Some(Closure::Async) if role == "Async" => {
                "an `async` closure would borrow the context across ticks; write `|c| async move { … }`".to_owned()
            }
            Some(Closure::Async) => format!("`{role}` cannot await; use a node `Async(|c| async move {{ … }})`"),
            Some(Closure::EndsBlock) if self.named.is_some() => {
                "a named tree's closures capture only its parameters; move these statements into the closure".to_owned()
            }
            None if code.bare_path().is_none() => format!("`{role}` takes a closure or the name of a function; write `|c| …`"),
            _ => return Some(code.clone()),
        };
        self.errors.on(code, message);
        None
    }

    pub(super) fn selector(&mut self, code: &Code) -> Option<Code> {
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
    pub(super) fn quantity(&mut self, code: &Code) -> Option<Code> {
        if code.closure().is_some() {
            self.function("a count or duration", code)
        } else {
            Some(code.clone())
        }
    }

    pub(super) fn value(&mut self, kind: Kind, ty: Option<&Code>, code: &Code) -> Option<Value> {
        let span = code.span();
        let typed = |ty: TokenStream| Some(Value { ty, expression: code.to_token_stream(), span });
        if let Some(ty) = ty {
            return typed(ty.to_token_stream());
        }
        if self.named.is_none() {
            return typed(quote!(_));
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
        let is_item_of_type = path.owner.is_some() && !is_punct(path.whole.first(), '<');
        let (item, ty) = (stream(cut(code.tokens(), ty.len()).1), stream(ty));
        if is_item_of_type && !path.is_followed_by(Delimiter::Brace) {
            // In this form a misspelt type gives the same error twice, which rustc shows once.
            let expression = quote_spanned!(span=> <#ty> #item);
            return Some(Value { ty, expression, span });
        }
        typed(ty)
    }

    /// What to call a node that has no label.
    pub(super) fn name_of(&self, ty: Option<&Code>, code: &Code) -> Option<String> {
        if let Some(name) = ty.and_then(|ty| type_name(ty.tokens())) {
            return Some(name);
        }
        let is_generic = |name: &String| {
            self.named.is_some_and(|named| {
                named.generics.type_params().any(|generic| generic.ident == name)
            })
        };
        let declared = self
            .parameter(code)
            .and_then(|parameter| type_name(&trees(parameter.ty.to_token_stream())));
        if let Some(name) = declared.filter(|name| !is_generic(name)) {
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

    fn parameter(&self, code: &Code) -> Option<&'a Parameter> {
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
