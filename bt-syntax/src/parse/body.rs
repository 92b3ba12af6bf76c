//! `[#[cfg(…)]] [pattern [if guard] =>] ["label":] Kind[::<Type>][(arguments)] [{ children }]`
//!
//! Nothing here knows the kinds. After a mistake it goes on at the next comma.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

use super::cfg::Answers;
use super::header::Attribute;
use crate::errors::Errors;
use crate::limits::{MAX_BRACKETS, MAX_CHILDREN, MAX_LEVELS, MAX_NODES, too_many_brackets};
use crate::snippet::Snippet;
use crate::tokens::{
    angle_end, cut, expression_len, expressions, flatten, group, is_assignment, is_pair, is_punct,
    is_word, open_fragments, stream, trees,
};

/// `{ children }`
pub struct Block {
    pub span: Span,
    pub nodes: Vec<Node>,
    /// False if a child could not be read, so that their number says nothing.
    pub is_whole: bool,
}

pub struct Node {
    pub arm: Option<Arm>,
    pub label: Option<String>,
    pub name: Ident,
    pub ty: Option<Snippet>,
    pub arguments: Vec<Argument>,
    pub children: Option<Block>,
}

pub struct Arm {
    pub pattern: Vec<TokenTree>,
    pub guard: Option<Snippet>,
    /// The last token of the arm's node.
    pub end: Span,
}

type PatternAndGuard = (Vec<TokenTree>, Option<Snippet>);

pub struct Argument {
    pub name: Option<Ident>,
    pub value: Snippet,
}

/// A mistake that was reported, after which the parser skips a node or gives up.
enum Stop {
    Node,
    PastLimit(syn::Error),
}

/// Gives nothing, and reports nothing else, if the input is past a limit.
pub fn parse(braces: &Group, answers: &mut Answers, errors: &mut Errors) -> Option<Block> {
    let earlier = errors.count();
    match (Parser { answers, errors, nodes: 0 }).block(braces, 1) {
        Ok(block) => Some(block),
        Err(error) => {
            errors.truncate(earlier);
            errors.push(error);
            None
        }
    }
}

struct Parser<'a> {
    answers: &'a mut Answers,
    errors: &'a mut Errors,
    nodes: usize,
}

impl Parser<'_> {
    /// Recursion ends at [`MAX_LEVELS`], however deep the input is.
    fn block(&mut self, braces: &Group, level: usize) -> syn::Result<Block> {
        // A guard keeps its fragments whole, for `Snippet` to preserve their precedence.
        let tokens = open_fragments(braces.stream(), |before, _| {
            let item = before.iter().rev().take_while(|token| !is_punct(Some(token), '>'));
            item.take_while(|token| !is_punct(Some(token), ','))
                .any(|token| is_word(Some(token), "if"))
        });
        let mut rest = tokens.as_slice();
        let mut block = Block { span: braces.span(), nodes: Vec::new(), is_whole: true };
        while !rest.is_empty() {
            let is_enabled = self.attributes(&mut rest);
            let nodes_before = self.nodes;
            match self.node(&mut rest, braces.span_close(), level) {
                Ok(node) if is_enabled && block.nodes.len() == MAX_CHILDREN => {
                    let message = format!(
                        "a node has at most {MAX_CHILDREN} children; group some of them under another node"
                    );
                    return Err(syn::Error::new(node.name.span(), message));
                }
                Ok(node) if is_enabled => block.nodes.push(node),
                Ok(_) => self.nodes = nodes_before,
                Err(Stop::PastLimit(error)) => return Err(error),
                Err(Stop::Node) => {
                    block.is_whole = false;
                    rest = cut(rest, expression_len(rest) + 1).1;
                }
            }
        }
        Ok(block)
    }

    /// Whether the node after them is compiled in.
    fn attributes(&mut self, rest: &mut &[TokenTree]) -> bool {
        let mut is_enabled = true;
        for attribute in Attribute::take_all(rest) {
            let after_cfg = attribute.after("cfg").unwrap_or_default();
            if let Some(list) = group(after_cfg.first(), Delimiter::Parenthesis) {
                is_enabled &= self.answers.holds(list.stream());
            } else if attribute.after("doc").is_none() {
                let message = "a node takes no attribute but `#[cfg(…)]`; put others on the tree";
                self.errors.on(&attribute.brackets, message);
            }
        }
        is_enabled
    }

    /// Reads one node and the comma after it. `end` is the closing brace.
    fn node(&mut self, rest: &mut &[TokenTree], end: Span, level: usize) -> Result<Node, Stop> {
        let head = self.arm_head(rest)?;
        let written = *rest;
        let label = self.label(rest)?;
        let name = self.name(rest, end)?;
        self.nodes += 1;
        if level > MAX_LEVELS {
            let message = format!(
                "a tree has at most {MAX_LEVELS} levels; flatten it, or move this part into a `SubTree`"
            );
            return Err(Stop::PastLimit(syn::Error::new(name.span(), message)));
        }
        if self.nodes > MAX_NODES {
            let message = format!(
                "a `bt!` has at most {MAX_NODES} nodes; move a part of it into a `SubTree`"
            );
            return Err(Stop::PastLimit(syn::Error::new(name.span(), message)));
        }
        let ty = self.type_argument(rest)?;
        let arguments = take_group(rest, Delimiter::Parenthesis).map(arguments).transpose()?;
        let children =
            take_group(rest, Delimiter::Brace).map(|braces| self.block(braces, level + 1));
        let children = children.transpose().map_err(Stop::PastLimit)?;
        let end = cut(written, written.len() - rest.len()).0.last().map_or(end, TokenTree::span);
        let arm = head.map(|(pattern, guard)| Arm { pattern, guard, end });
        // As in a `match`, an arm that ends in a brace needs no comma.
        self.separator(rest, arm.is_some() && children.is_some());
        Ok(Node { arm, label, name, ty, arguments: arguments.unwrap_or_default(), children })
    }

    fn arm_head(&mut self, rest: &mut &[TokenTree]) -> Result<Option<PatternAndGuard>, Stop> {
        let mut arrow = 0;
        while !is_pair(rest, arrow, ['=', '>']) {
            if arrow >= rest.len() || is_punct(rest.get(arrow), ',') {
                return Ok(None);
            }
            let generics = is_pair(rest, arrow, [':', ':']).then(|| angle_end(rest, arrow + 2));
            arrow = generics.flatten().unwrap_or(arrow + 1);
        }
        let (head, from_arrow) = cut(rest, arrow);
        let (arrow, node) = cut(from_arrow, 2);
        within_limits(head)?;
        *rest = node;
        let guard_start = head.iter().position(|token| is_word(Some(token), "if"));
        let (pattern, guard) = cut(head, guard_start.unwrap_or(head.len()));
        if pattern.is_empty() || guard.len() == 1 {
            self.errors.on(stream(arrow), "expected `pattern` or `pattern if guard` before `=>`");
            return Err(Stop::Node);
        }
        let guard = guard.get(1..).map(Snippet::new);
        Ok(Some((pattern.to_vec(), guard)))
    }

    fn label(&mut self, rest: &mut &[TokenTree]) -> Result<Option<String>, Stop> {
        let has_colon = is_punct(rest.get(1), ':') && !is_pair(rest, 1, [':', ':']);
        let label = match rest.first() {
            Some(TokenTree::Literal(literal)) => {
                let syn::Lit::Str(label) = syn::Lit::new(literal.clone()) else {
                    self.errors
                        .at(literal.span(), "expected a node, or a label in quotes and then `:`");
                    return Err(Stop::Node);
                };
                if !has_colon {
                    self.errors.at(literal.span(), "add `:` and a node after this label");
                    if !matches!(rest.get(1), Some(TokenTree::Ident(_))) {
                        return Err(Stop::Node);
                    }
                }
                label.value()
            }
            Some(TokenTree::Ident(word)) if has_colon => {
                self.errors.at(word.span(), format!("a label is a string; write `\"{word}\":`"));
                word.to_string()
            }
            _ => return Ok(None),
        };
        *rest = cut(rest, 1 + usize::from(has_colon)).1;
        Ok(Some(label))
    }

    fn name(&mut self, rest: &mut &[TokenTree], end: Span) -> Result<Ident, Stop> {
        let is_path = is_pair(rest, 1, [':', ':']) && !is_punct(rest.get(3), '<');
        let is_code = is_path || is_punct(rest.first(), '|') || is_word(rest.first(), "move");
        let message = match *rest {
            _ if is_code => "this is not a node; wrap it in `Action(…)` or `Condition(…)`",
            [TokenTree::Ident(name), later @ ..] => {
                *rest = later;
                return Ok(name.clone());
            }
            [TokenTree::Group(_), ..] => {
                "expected a node before these brackets; add one such as `Sequence`, or remove them"
            }
            _ if is_punct(rest.first(), ',') => {
                "expected a node before this comma; add one, or remove the comma"
            }
            _ => "expected a node here, such as `Sequence { … }` or `Action(…)`",
        };
        self.errors.at(rest.first().map_or(end, TokenTree::span), message);
        Err(Stop::Node)
    }

    fn type_argument(&mut self, rest: &mut &[TokenTree]) -> Result<Option<Snippet>, Stop> {
        let start = if is_pair(rest, 0, [':', ':']) { 2 } else { 0 };
        let Some(open) = rest.get(start).filter(|token| is_punct(Some(token), '<')) else {
            return Ok(None);
        };
        let Some(ty) = angle_end(rest, start)
            .and_then(|end| rest.get(start + 1..end - 1))
            .filter(|ty| !ty.is_empty())
        else {
            self.errors
                .at(open.span(), "expected a type and `>` after this, as in `Action::<Type>(…)`");
            return Err(Stop::Node);
        };
        within_limits(ty)?;
        if start == 0 {
            self.errors.at(open.span(), "add `::` before this, as in `Action::<Type>(…)`");
        }
        *rest = cut(rest, start + ty.len() + 2).1;
        Ok(Some(Snippet::new(ty)))
    }

    fn separator(&mut self, rest: &mut &[TokenTree], is_optional: bool) {
        let Some(next) = rest.first() else { return };
        let mut skipped = 0;
        if is_punct(Some(next), ',') {
            skipped = 1;
        } else if is_punct(Some(next), ';') {
            self.errors.at(next.span(), "nodes are separated by commas; replace this with `,`");
            skipped = 1;
        } else if is_optional {
        } else if matches!(next, TokenTree::Ident(_) | TokenTree::Literal(_))
            || is_punct(Some(next), '#')
        {
            self.errors.at(next.span(), "add a comma before this");
        } else {
            self.errors.at(next.span(), "expected `,` after a node; its arguments go in `(…)`, then its children in `{ … }`");
            skipped = expression_len(rest) + 1;
        }
        *rest = cut(rest, skipped).1;
    }
}

fn take_group<'a>(rest: &mut &'a [TokenTree], delimiter: Delimiter) -> Option<&'a Group> {
    let found = group(rest.first(), delimiter)?;
    *rest = cut(rest, 1).1;
    Some(found)
}

fn arguments(parentheses: &Group) -> Result<Vec<Argument>, Stop> {
    let tokens = trees(parentheses.stream());
    within_limits(&tokens)?;
    let mut arguments = Vec::new();
    for argument in expressions(&tokens) {
        let is_named = is_assignment(argument, 1);
        arguments.push(match flatten(argument.first().cloned()).as_slice() {
            [TokenTree::Ident(name)] if is_named => {
                Argument { name: Some(name.clone()), value: Snippet::new(cut(argument, 2).1) }
            }
            _ => Argument { name: None, value: Snippet::new(argument) },
        });
    }
    Ok(arguments)
}

fn within_limits(code: &[TokenTree]) -> Result<(), Stop> {
    too_many_brackets(code).map_or(Ok(()), |span| {
        let message = format!(
            "code in a `bt!` nests at most {MAX_BRACKETS} brackets; move this into a function"
        );
        Err(Stop::PastLimit(syn::Error::new(span, message)))
    })
}
