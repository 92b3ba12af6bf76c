//! Code that takes errors to the nearest `OnError`.

use bt_syntax::catalog::FIRST;
use bt_syntax::snippet::{Snippet, is_capitalised};
use bt_syntax::tokens::{flatten, is_punct, is_word, trees};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::host::Signature;
use super::{Assembler, Piece};
use crate::model::{Handler, Operand, ValidNode, Value};

/// How many `Result`s and `Poll`s a result may have inside one another.
const LAYERS: usize = 4;

/// The `OnError` above the node that is being assembled.
#[derive(Clone)]
pub struct Nearest {
    /// Gives a `&mut` to its function. In an anonymous tree it reads `__handlers`.
    expression: TokenStream,
    is_move: bool,
}

impl Assembler<'_, '_> {
    /// Makes `handler` the nearest.
    pub(super) fn enter_handler(&mut self, Handler { code, error }: &Handler) {
        let (span, runtime) = self.at(code.end());
        let expression = match (&mut self.host, error) {
            (None, _) => {
                let index = syn::Index::from(self.handlers.len());
                self.handlers.push(quote_spanned!(span=> #runtime::handler(__for, #code)));
                quote_spanned!(span=> &mut __handlers.#index)
            }
            (Some(host), None) => {
                let context = &host.context;
                quote_spanned!(span=> &mut #runtime::handler(#runtime::For::<#context>::CONTEXT, #code))
            }
            (Some(host), Some(error)) => {
                let context = host.context.clone();
                let signature = Signature { input: error.clone(), output: quote!(()) };
                let body = quote_spanned!(span=> #runtime::report(
                    &mut #runtime::handler(#runtime::For::<#context>::CONTEXT, #code), __input, __context,
                ));
                let number = host.impls.len();
                host.code(&signature, &body);
                quote_spanned!(span=> &mut |__context: &mut #context, __input: #error| {
                    <Self as #runtime::Code<#context, (), #number, #error>>::call(self, __context, __input);
                })
            }
        };
        self.handler = Some(Nearest { expression, is_move: code.without_move().is_some() });
    }

    /// Code that turns `__result` into the node's `output`, and reports its `Err`. There is none if
    /// no `OnError` is above, or if the node reports an `else` instead.
    pub(super) fn routing(
        &self,
        node: &ValidNode,
        place: Span,
        output: &str,
    ) -> Option<TokenStream> {
        let output = self.path(output);
        let handler = self.handler.as_ref().filter(|_| node.arguments.get("else").is_none())?;
        let (handler, (span, runtime)) = (&handler.expression, self.at(place));
        let way = quote_spanned!(span=> (&&&&&__routing.shape()).__way());
        let peel = quote_spanned!(span=> let __routing = #way.peel(__routing););
        let peels = std::iter::repeat_n(peel, LAYERS);
        Some(quote_spanned!(span=> {
            use #runtime::Peel as _;
            let __handler = #handler;
            let __routing = #runtime::route::<#output, _, _, _, _>(&*__handler, __result);
            #(#peels)*
            #way.conclude(__routing, __handler, __context)
        }))
    }

    /// The hook that reports the node's `else`.
    pub(super) fn otherwise(&mut self, node: &ValidNode) -> Piece {
        let (Some(error), Some(handler)) = (node.arguments.code("else"), self.handler.clone())
        else {
            return self.unit("Absent");
        };
        let ((span, runtime), expression) = (self.at(error.end()), &handler.expression);
        let body = quote_spanned!(span=> #runtime::report(#expression, #error, __context));
        if let Some(host) = &mut self.host {
            return host.code(&Signature::giving(quote!(())), &body);
        }
        // A value has no `move` of its own, so it follows the closures around it.
        let own = match node.arguments.operand(FIRST) {
            Some(Operand::Function(code)) => Some(code),
            _ => node.arguments.code(FIRST).or(node.arguments.future(FIRST).map(|own| &own.make)),
        };
        let is_move = handler.is_move
            || own.is_some_and(|code| code.without_move().is_some())
            || only_copies(error.tokens());
        let capture = is_move.then(|| quote!(move));
        Piece::inferred(quote_spanned!(span=>
            #runtime::reporting(__for, &__handlers, #capture |__context, __handlers| #body)
        ))
    }

    /// Lets `assemble` make the rule of an `action` that is a value, with its `Caller`. In an
    /// anonymous tree a name may turn out to be a function, whose errors count.
    pub(super) fn with_caller(
        &self,
        written: &Value,
        action: Piece,
        node: &ValidNode,
        assemble: impl FnOnce(&Self, Piece, Piece) -> Piece,
    ) -> Piece {
        let name = Snippet::new(&trees(written.expression.clone()));
        let may_be_function =
            self.host.is_none() && name.bare_path().is_some_and(|path| !is_capitalised(path.last));
        let routing = self.routing(node, written.span, "Status").filter(|_| may_be_function);
        let Some(routing) = routing else {
            return assemble(self, action, self.unit("ByTrait"));
        };
        let ((span, runtime), action) = (self.at(written.span), action.value);
        let [stored, caller] = [quote_spanned!(span=> __action), quote_spanned!(span=> __caller)];
        let rule = assemble(self, Piece::inferred(stored), Piece::inferred(caller)).value;
        Piece::inferred(quote_spanned!(span=> {
            let __action = #action;
            let __caller = #runtime::reporting_caller(__for, &__handlers, &__action, |__action, __starts, __context, __handlers| {
                use #runtime::CallerOf as _;
                let __result = (&&#runtime::shape_of(&*__action, &*__context)).__tick(__action, __starts, __context);
                #routing
            });
            #rule
        }))
    }
}

/// Whether an expression can only take locals by value, as `Fault::Code(code)` does. It is
/// evaluated many times, so they are `Copy`, and `move` changes nothing but how long they live.
fn only_copies(tokens: &[TokenTree]) -> bool {
    let tokens = flatten(tokens.iter().cloned());
    tokens.iter().enumerate().all(|(index, token)| {
        let before = |steps| index.checked_sub(steps).and_then(|index| tokens.get(index));
        match token {
            TokenTree::Punct(punct) => ":,.+-".contains(punct.as_char()),
            TokenTree::Group(group) => {
                let calls_local_or_method = !is_punct(before(2), ':')
                    && matches!(before(1), Some(TokenTree::Ident(name)) if !is_capitalised(name));
                group.delimiter() != Delimiter::Bracket
                    && !calls_local_or_method
                    && only_copies(&trees(group.stream()))
            }
            token => !is_word(Some(token), "match"),
        }
    })
}
