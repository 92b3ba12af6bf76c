//! Mistakes in a closure that rustc would report without their remedy.

use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::{cut, is_punct, stream};
use proc_macro2::{Ident, Span};
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt, UnOp};

/// Reads only the closure's inputs, so that a half-typed body does not hide them.
pub fn inputs(closure: &Snippet) -> Option<Vec<Pat>> {
    let is_bar = |token: &_| is_punct(Some(token), '|');
    let after_bar = cut(closure.tokens(), closure.tokens().iter().position(is_bar)? + 1).1;
    let inputs = cut(after_bar, after_bar.iter().position(is_bar)?).0;
    let inputs = too_deep_for_syn(inputs).is_none().then(|| stream(inputs))?;
    let closure: syn::ExprClosure = syn::parse2(quote!(|#inputs| ())).ok()?;
    Some(closure.inputs.into_iter().collect())
}

/// The inputs of the closure for the node or argument `role`, as an error shows them.
pub fn signature(role: &str) -> &'static [&'static str] {
    match role {
        "OnError" => &["c", "error: Fault"],
        "on_done" => &["c", "output"],
        "PollFn" => &["c", "task"],
        _ => &["c"],
    }
}

/// Where the `async` block that a closure returns is sure to hold on to the closure's input.
///
/// Without `move`, it may reach through a shared reference and borrow only what is behind that. So
/// a use counts only if it has no such way, and none does if the context `is_reference`.
pub fn context_in_future(closure: &Snippet, is_reference: bool) -> Option<Span> {
    let tokens = too_deep_for_syn(closure.tokens()).is_none().then(|| stream(closure.tokens()))?;
    let closure: syn::ExprClosure = syn::parse2(tokens).ok()?;
    let input = match closure.inputs.first()? {
        Pat::Type(typed) => &typed.pat,
        input => input,
    };
    let Pat::Ident(input) = input else { return None };
    let future = returned_future(&closure.body)?;
    let is_move = future.capture.is_some();
    let mut rebound = Rebound(&input.ident, false);
    rebound.visit_expr(&closure.body);
    let mut uses = Uses { context: &input.ident, is_move, first: None };
    uses.visit_block(&future.block);
    tail(&future.block).inspect(|value| uses.read(value));
    uses.first.filter(|_| !rebound.1 && (is_move || !is_reference))
}

fn tail(block: &syn::Block) -> Option<&Expr> {
    if let Stmt::Expr(value, None) = block.stmts.last()? { Some(value) } else { None }
}

fn returned_future(body: &Expr) -> Option<&syn::ExprAsync> {
    match body {
        Expr::Async(future) => Some(future),
        Expr::Block(block) => returned_future(tail(&block.block)?),
        Expr::Call(call) => {
            let Expr::Path(function) = &*call.func else { return None };
            let names: Vec<_> =
                function.path.segments.iter().map(|part| part.ident.to_string()).collect();
            names
                .ends_with(&["Box".into(), "pin".into()])
                .then(|| returned_future(call.args.first()?))?
        }
        _ => None,
    }
}

/// Whether the name is bound anew, or could be by a macro that makes statements.
struct Rebound<'a>(&'a Ident, bool);

impl Visit<'_> for Rebound<'_> {
    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.1 |= binding.ident == *self.0;
        visit::visit_pat_ident(self, binding);
    }

    fn visit_stmt_macro(&mut self, call: &syn::StmtMacro) {
        self.1 |= call
            .mac
            .tokens
            .clone()
            .into_iter()
            .next()
            .is_some_and(|first| *self.0 == first.to_string());
    }
}

struct Uses<'a> {
    context: &'a Ident,
    is_move: bool,
    first: Option<Span>,
}

impl Uses<'_> {
    fn whole(&mut self, expression: &Expr) {
        if let Expr::Path(path) = expression {
            let name = path.path.get_ident().filter(|name| *name == self.context);
            self.first = self.first.or(name.map(Ident::span));
        }
    }

    /// Notes `context.field` in a place where the field itself is read or written.
    fn read(&mut self, expression: &Expr) {
        if let Expr::Field(field) = expression {
            self.whole(&field.base);
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            _ if self.is_move => self.whole(expression),
            Expr::MethodCall(call) => self.whole(&call.receiver),
            Expr::Call(call) => call.args.iter().for_each(|argument| self.whole(argument)),
            Expr::Assign(syn::ExprAssign { left, .. }) => self.read(left),
            Expr::Binary(syn::ExprBinary { left, right, .. }) => {
                self.read(left);
                self.read(right);
            }
            Expr::Unary(syn::ExprUnary {
                op: UnOp::Not(_) | UnOp::Neg(_), expr: value, ..
            })
            | Expr::If(syn::ExprIf { cond: value, .. })
            | Expr::While(syn::ExprWhile { cond: value, .. }) => self.read(value),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    /// `let _ = place;` captures nothing.
    fn visit_local(&mut self, local: &syn::Local) {
        if !matches!(local.pat, Pat::Wild(_)) {
            visit::visit_local(self, local);
        }
    }
}
