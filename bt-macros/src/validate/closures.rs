//! Mistakes in a closure that rustc would report without their remedy.

use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::stream;
use proc_macro2::{Ident, Span};
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt, UnOp};

/// Reads only the closure's inputs, so that a half-typed body does not hide them.
pub fn inputs(closure: &Snippet) -> Option<Vec<Pat>> {
    let inputs = closure.closure_parts()?.inputs;
    let inputs = too_deep_for_syn(&inputs).is_none().then(|| stream(&inputs))?;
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
    let closure = parse(closure)?;
    let input = match closure.inputs.first()? {
        Pat::Type(typed) => &typed.pat,
        input => input,
    };
    let Pat::Ident(input) = input else { return None };
    held_by_future(&closure, &input.ident, is_reference)
}

/// The same for the local of a `Let`, which the closure also gets by reference.
pub fn local_in_future(closure: &Snippet, local: &Ident, is_reference: bool) -> Option<Span> {
    held_by_future(&parse(closure)?, local, is_reference)
}

fn parse(closure: &Snippet) -> Option<syn::ExprClosure> {
    too_deep_for_syn(closure.tokens())
        .is_none()
        .then(|| syn::parse2(stream(closure.tokens())).ok())?
}

fn held_by_future(closure: &syn::ExprClosure, name: &Ident, is_reference: bool) -> Option<Span> {
    let future = returned_future(&closure.body)?;
    let is_move = future.capture.is_some();
    let mut rebound = Rebound(name, false);
    rebound.visit_expr(&closure.body);
    let mut uses = Uses { borrowed: name, is_move, first: None };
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
    borrowed: &'a Ident,
    is_move: bool,
    first: Option<Span>,
}

impl Uses<'_> {
    fn whole(&mut self, expression: &Expr) {
        if let Expr::Path(path) = expression {
            let name = path.path.get_ident().filter(|name| *name == self.borrowed);
            self.first = self.first.or(name.map(Ident::span));
        }
    }

    /// Notes `borrowed.field` in a place where the field itself is read or written.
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
