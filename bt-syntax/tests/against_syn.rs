//! Random Rust inside a tree must mean what syn reads it as outside of one.

use bt_syntax::parse::{self, WrittenNode};
use bt_syntax::tokens::{flatten, is_word, stream, trees};
use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Type};

/// `E`, `P` and `T` stand for an expression, a pattern and a type. `F[…]` is a fragment.
const EXPRESSIONS: &[&str] = &[
    "E + E",
    "E * E",
    "E - E",
    "E < E",
    "E > E",
    "E << E",
    "E >> E",
    "E | E",
    "E || E",
    "E && E",
    "E & E",
    "E == E",
    "E <= E",
    "E = E",
    "E |= E",
    "E .. E",
    "- E",
    "! E",
    "* E",
    "& E",
    "E ?",
    "E . x",
    "E ( )",
    "E [ E ]",
    "E . m :: < T , T > ( E )",
    "f ( E , E )",
    "E as T",
    "E as u32 && E < E",
    "| r | E",
    "| P , P | E",
    "move | r : T , s | E",
    "|| E",
    "| r | -> T { E }",
    "if E { E } else { E }",
    "if let P = E { }",
    "match E { P => E , }",
    "for P in E { }",
    "while E { }",
    "return E",
    "break 'a E",
    "S { x : E }",
    "< T > :: new ( )",
    "< T as K < T , T > > :: X",
    "async move { E }",
    "unsafe { E }",
];
const PATTERNS: &[&str] = &[
    "P | P",
    "x @ P",
    "& P",
    "Some ( P )",
    "S { x : P }",
    "< T as K < T , T > > :: X",
    "A :: < T , T > :: B",
    "1 ..= 5",
    "F[ - 1 ] ..= F[ 5 ]",
    "ref x",
];
const TYPES: &[&str] = &[
    "Map < T , T >",
    "& T",
    "* const T",
    "& 'a mut T",
    "fn ( T ) -> T",
    "[ T ; 2 ]",
    "a :: B < T >",
];

fn generate(symbol: &str, depth: u32, rng: &mut Rng) -> String {
    let (forms, atoms): (_, &[_]) = match symbol {
        "E" => (EXPRESSIONS, &["a", "1", "- 1", "LIMIT", "a . b", "S { }"]),
        "P" => (PATTERNS, &["_", "x", "1"]),
        "T" => (TYPES, &["u8", "Name"]),
        word => return word.to_owned(),
    };
    let choices = if depth == 0 || rng.u8(..5) == 0 { atoms } else { forms };
    let form = rng.choice(choices).unwrap();
    let parts = form.split(' ').map(|part| generate(part, depth.saturating_sub(1), rng));
    let text = parts.collect::<Vec<_>>().join(" ");
    let is_valid = match symbol {
        "E" => expression(tokens(&text)).is_some(),
        "P" => pattern(&tokens(&text)).is_some(),
        _ => true,
    };
    match rng.u8(..4) {
        _ if !is_valid => generate(symbol, depth, rng),
        0 => format!("F[ {text} ]"),
        _ => text,
    }
}

/// Applies `change` to each list of tokens, innermost first.
fn rewrite(tokens: TokenStream, change: fn(Vec<TokenTree>) -> Vec<TokenTree>) -> TokenStream {
    let inner = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), rewrite(group.stream(), change)).into()
        }
        token => token,
    });
    stream(&change(inner.collect()))
}

fn tokens(text: &str) -> TokenStream {
    rewrite(text.parse().unwrap(), |written| {
        let mut tokens: Vec<TokenTree> = Vec::new();
        for token in written {
            match (tokens.last_mut(), token) {
                (Some(last), TokenTree::Group(inside)) if is_word(Some(last), "F") => {
                    *last = Group::new(Delimiter::None, inside.stream()).into();
                }
                (_, token) => tokens.push(token),
            }
        }
        tokens
    })
}

/// Fragments as parentheses, which is what they mean. The bounds of a range pattern take none.
fn as_rust(tokens: TokenStream) -> TokenStream {
    rewrite(tokens, |tokens| {
        let is_range = |at: usize| {
            tokens.get(at..).is_some_and(|rest| stream(rest).to_string().starts_with("..="))
        };
        let each = tokens.iter().enumerate().flat_map(|(index, token)| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                if is_range(index + 1) || is_range(index.wrapping_sub(3)) {
                    trees(group.stream())
                } else {
                    vec![Group::new(Delimiter::Parenthesis, group.stream()).into()]
                }
            }
            token => vec![token.clone()],
        });
        each.collect()
    })
}

/// Puts exactly one pair of parentheses around every part, so that equal texts mean equal trees.
struct Explicit;

impl VisitMut for Explicit {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Paren(inner) = expr {
            *expr = (*inner.expr).clone();
        }
        visit_mut::visit_expr_mut(self, expr);
        *expr = Expr::Verbatim(quote!((#expr)));
    }

    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        while let Pat::Paren(inner) = pat {
            *pat = (*inner.pat).clone();
        }
        visit_mut::visit_pat_mut(self, pat);
        *pat = Pat::Verbatim(quote!((#pat)));
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        while let Type::Paren(inner) = ty {
            *ty = (*inner.elem).clone();
        }
        visit_mut::visit_type_mut(self, ty);
        *ty = Type::Verbatim(quote!((#ty)));
    }

    fn visit_angle_bracketed_generic_arguments_mut(
        &mut self,
        list: &mut syn::AngleBracketedGenericArguments,
    ) {
        list.colon2_token = None;
        visit_mut::visit_angle_bracketed_generic_arguments_mut(self, list);
    }
}

fn expression(tokens: TokenStream) -> Option<String> {
    let mut parsed = syn::parse2(as_rust(tokens)).ok()?;
    Explicit.visit_expr_mut(&mut parsed);
    Some(parsed.to_token_stream().to_string())
}

fn pattern(tokens: &TokenStream) -> Option<String> {
    expression(quote!(match x { #tokens => 0 }))
}

/// What rustc gets: it drops the fragments that are not inside brackets.
fn passed_on(tokens: &[TokenTree]) -> TokenStream {
    stream(&flatten(tokens.iter().cloned()))
}

fn root(node: &str) -> WrittenNode {
    let tree = trees(tokens(&format!("for R {{ {node} }}")));
    let (_, mut body) = parse::source(&tree).unwrap_or_else(|error| panic!("{error}: {node}"));
    assert_eq!(body.nodes.len(), 1, "{node}");
    body.nodes.remove(0)
}

#[test]
#[ignore = "takes seconds; `.ci/tests` runs it"]
fn arguments_end_and_bind_as_in_rust() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let values = [(); 3].map(|()| generate("E", 3, rng));
        let [first, second, third] = &values;
        let text = format!("Action(first = {first}, else = {second}, while = {third})");
        let arguments = root(&text).arguments;
        let names: Vec<_> =
            arguments.iter().map(|argument| argument.name.to_token_stream().to_string()).collect();
        assert_eq!(names, ["first", "else", "while"], "seed {seed}: {text}");
        for (argument, value) in arguments.iter().zip(&values) {
            let read = expression(passed_on(argument.value.tokens()));
            assert_eq!(read, expression(tokens(value)), "seed {seed}: {value}");
        }
    }
}

#[test]
#[ignore = "takes seconds; `.ci/tests` runs it"]
fn patterns_and_guards_end_and_bind_as_in_rust() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let heads =
            [(); 2].map(|()| (generate("P", 2, rng), rng.bool().then(|| generate("E", 3, rng))));
        let arms = heads.iter().map(|(pattern, guard)| {
            let guard = guard.as_ref().map(|guard| format!("if {guard}")).unwrap_or_default();
            let node = rng.choice([
                "AlwaysSuccess,",
                "Inverter { Action::<A<B, C>>(a) }",
                "Action::<A>(a),",
            ]);
            format!("{pattern} {guard} => {}", node.unwrap())
        });
        let text = format!("Switch(f) {{ {} }}", arms.collect::<Vec<_>>().join(" "));
        let nodes = root(&text).children.unwrap().nodes;
        assert_eq!(nodes.len(), 2, "seed {seed}: {text}");
        for (node, (written, guard)) in nodes.iter().zip(&heads) {
            let arm = node.arm.as_ref().unwrap();
            assert_eq!(
                pattern(&passed_on(&arm.pattern)),
                pattern(&tokens(written)),
                "seed {seed}: {written}"
            );
            let read = arm.guard.as_ref().map(|guard| expression(passed_on(guard.tokens())));
            assert_eq!(
                read,
                guard.as_ref().map(|guard| expression(tokens(guard))),
                "seed {seed}: {text}"
            );
        }
    }
}

#[test]
fn half_typed_code_still_ends_at_its_comma() {
    for unfinished in
        ["|r| r.", "|r, s| r.b < 1 as u32 && low <", "|r| f::<A, B>(r).", "|r| { r. }"]
    {
        let arguments = root(&format!("Action({unfinished}, on_halted = |r| r.b > 0)")).arguments;
        assert_eq!(arguments.len(), 2, "{unfinished}");
    }
}
