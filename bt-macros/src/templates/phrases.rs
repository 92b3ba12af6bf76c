//! Small pieces of code, written without the parts that would say nothing.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use crate::emit::Node;

fn is_true(constant: &TokenStream) -> bool {
    matches!(constant.clone().into_iter().next(), Some(TokenTree::Ident(word)) if word == "true")
}

/// A constant and a test.
pub fn and(constant: &TokenStream, test: &TokenStream) -> TokenStream {
    if is_true(constant) { test.clone() } else { quote!(#constant && #test) }
}

/// A constant or a test.
pub fn or(constant: &TokenStream, test: &TokenStream) -> TokenStream {
    if is_true(constant) { constant.clone() } else { quote!(#constant || #test) }
}

/// A test that holds anyway if the constant does not.
pub fn implies(constant: &TokenStream, test: &TokenStream) -> TokenStream {
    if is_true(constant) { test.clone() } else { quote!(!#constant || #test) }
}

/// Statements for where a constant holds. They bind nothing.
pub fn when(constant: &TokenStream, statements: TokenStream) -> TokenStream {
    if is_true(constant) { statements } else { quote!(if #constant { #statements }) }
}

/// Statements for the tick that starts a node.
pub fn on_start(statements: &TokenStream) -> TokenStream {
    if statements.is_empty() { TokenStream::new() } else { quote!(if starts { #statements }) }
}

/// The label of a rule, if anything breaks to it.
pub fn rule_label(is_needed: bool) -> Option<TokenStream> {
    is_needed.then(|| quote!('rule:))
}

/// An expression as a block.
pub fn block(expression: TokenStream) -> TokenStream {
    let mut tokens = expression.clone().into_iter();
    match (tokens.next(), tokens.next()) {
        (Some(TokenTree::Group(only)), None) if only.delimiter() == Delimiter::Brace => expression,
        _ => quote!({ #expression }),
    }
}

/// An expression without a value, or a statement, as a statement.
pub fn statement(code: TokenStream) -> TokenStream {
    match code.clone().into_iter().last() {
        Some(TokenTree::Group(last)) if last.delimiter() != Delimiter::Brace => quote!(#code;),
        _ => code,
    }
}

/// Code for a child, in the layer that says so if it is work that only this node can suspend.
pub fn in_layer(node: &Node<'_>, child: &Node<'_>, code: TokenStream) -> TokenStream {
    if node.plan.is_suspendable == child.plan.is_suspendable || code.is_empty() {
        return code;
    }
    quote!({ let env = &mut __bt::suspendable(env); #code })
}
