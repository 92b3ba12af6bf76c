//! From nodes as written to a well-formed tree. A node with a mistake gets a stand-in.

mod arguments;
mod closures;
mod derives;
mod locals;
mod operand;
mod paths;
mod preemption;
mod quantity;
mod reading;
mod roles;
mod scope;
mod subtrees;
mod suspension;
#[cfg(test)]
pub mod tests;

use bt_syntax::advice::advice;
use bt_syntax::catalog::{Arity, FIRST, Kind};
use bt_syntax::errors::Errors;
use bt_syntax::parse::{self, Block, Header, Named};
use proc_macro2::Span;

use crate::model::ValidNode;

pub use derives::refusal as refused_derive;

pub fn root(header: &Header, body: Option<Block>, errors: &mut Errors) -> ValidNode {
    if let Some(tree) = &header.named {
        derives::check(tree, errors);
    }
    let Some(body) = body else {
        return ValidNode::stand_in(Span::call_site(), Vec::new());
    };
    let mut validator = Validator {
        named: header.named.as_ref(),
        context: header.context.as_ref(),
        has_handler: header.error.is_some(),
        guesses: 0,
        scope: Vec::new(),
        errors,
    };
    let span = body.span;
    validator.out_degree("the root", span, Arity::One, &body);
    validator.arms(None, &body);
    let children = validator.children(body);
    let root = only_child(span, children);
    // These would take a stand-in, or a node that lost an argument, for what the user wrote.
    if errors.count() == 0 {
        preemption::check(&root, errors);
        suspension::check(header, &root, errors);
    }
    root
}

struct Validator<'a> {
    named: Option<&'a Named>,
    context: Option<&'a syn::Type>,
    /// How many [`Guess`](crate::model::Guess)es there are so far.
    guesses: usize,
    /// Whether there is an `OnError` above, or the tree lets errors leave.
    has_handler: bool,
    /// What the nodes above bind, outermost first.
    scope: Vec<scope::Binding>,
    errors: &'a mut Errors,
}

impl Validator<'_> {
    fn children(&mut self, block: Block) -> Vec<ValidNode> {
        let each = block.nodes.into_iter().map(|mut written| {
            let outer = self.scope.len();
            written.arm.iter_mut().for_each(|arm| self.enter_arm(arm));
            let node = self.node(written);
            self.scope.truncate(outer);
            node
        });
        each.collect()
    }

    fn node(&mut self, mut written: parse::WrittenNode) -> ValidNode {
        let span = written.name.span();
        let (arm, label) = (written.arm.take(), written.label.take());
        let block = written.children.take().unwrap_or_else(|| Block::empty(span));
        let name = written.name.to_string();
        let typed = written.arguments.iter().filter(|argument| argument.ty.is_some()).count();
        let Some(kind) = Kind::named(&name) else {
            self.errors
                .at(span, format!("unknown node `{name}`; {}", advice(&name, block.nodes.len())));
            let mut children = self.children(block);
            children.retain(|_| typed == 0);
            return ValidNode { arm, ..ValidNode::stand_in(span, children) };
        };

        let is_counted = roles::are_fixed(kind, &block, self.errors)
            && self.out_degree(&format!("`{kind}`"), span, kind.row().arity, &block);
        let has_every_child = self.arms(Some(kind), &block) && is_counted;
        let reading = self.read(kind, written, is_counted.then_some(block.nodes.len()));
        let local = reading.as_ref().and_then(|reading| reading.arguments.local(FIRST));
        self.scope.extend(local.map(scope::Binding::of_local));
        let had_handler = self.has_handler;
        self.has_handler |= kind == Kind::OnError;
        let mut children = self.children(block);
        self.has_handler = had_handler;
        // rustc would report each use of a local that was lost.
        children.retain(|_| kind != Kind::Let || local.is_some() && typed == 1);
        let Some(reading::Reading { arguments, name, caption }) = reading else {
            return ValidNode { arm, ..ValidNode::stand_in(span, children) };
        };

        let (least, most) = kind.row().arity.bounds();
        if most == 1 {
            children = vec![only_child(span, children)];
        }
        let filler = || ValidNode::stand_in(span, Vec::new());
        children.resize_with(children.len().clamp(least, most), filler);
        let type_name = name.clone().unwrap_or_default();
        let label = label.or(name).unwrap_or_else(|| kind.name().to_owned());
        ValidNode {
            kind,
            span,
            arguments,
            children,
            has_every_child,
            arm,
            label,
            type_name,
            caption,
        }
    }

    /// Whether the number of children is known to be right.
    fn out_degree(&mut self, subject: &str, span: Span, arity: Arity, block: &Block) -> bool {
        let (least, most) = arity.bounds();
        let rule = match arity {
            Arity::Leaf => "is a leaf and takes no children",
            Arity::One => "takes exactly 1 child",
            Arity::OneOrTwo => "takes 1 or 2 children",
            Arity::Two => "takes exactly 2 children",
            Arity::TwoOrThree => "takes 2 or 3 children",
            Arity::Three => "takes exactly 3 children",
            Arity::TwoOrMore => "takes 2 or more children",
        };
        let found = block.nodes.len();
        let extra = block.nodes.get(most).map(|extra| extra.name.span());
        if !block.is_whole || (found >= least && extra.is_none()) {
            return block.is_whole;
        }
        let fix = match (arity, found) {
            (Arity::Leaf, _) => "put it and them in a `Sequence`",
            (Arity::One, 0) => "add one in braces",
            (Arity::OneOrTwo, 0) => "add the work in braces, and then any node to run meanwhile",
            (Arity::OneOrTwo, _) => {
                "put the nodes of the work, or those to run meanwhile, in a `Sequence`"
            }
            (Arity::Three, ..3) => {
                "write the set-up, the work and the wind-down, with `AlwaysSuccess` for no set-up"
            }
            (Arity::Three, _) => {
                "put the nodes of the set-up, the work or the wind-down in a `Sequence`"
            }
            (_, 0) => "add them in braces",
            (Arity::TwoOrMore, _) => "add another, or use the child on its own",
            (Arity::Two, 1) => "add the wind-down, which runs however the first ends",
            (Arity::TwoOrThree, 1) => "add the node to run when the first succeeds",
            (Arity::Two, _) => "put the nodes of the work, or of the wind-down, in a `Sequence`",
            (Arity::TwoOrThree, _) => "put the nodes of one branch in a `Sequence`",
            (Arity::One, _) => "put them in a `Sequence`",
        };
        self.errors.at(extra.unwrap_or(span), format!("{subject} {rule}, but has {found}; {fix}"));
        false
    }

    /// Whether the children have patterns exactly if their parent is a `Switch`.
    fn arms(&mut self, parent: Option<Kind>, block: &Block) -> bool {
        let is_switch = parent == Some(Kind::Switch);
        let Some(odd) = block.nodes.iter().find(|node| node.arm.is_some() != is_switch) else {
            return true;
        };
        match &odd.arm {
            Some(arm) => self.errors.on(
                bt_syntax::tokens::stream(&arm.pattern),
                "only the children of a `Switch` have patterns; remove this and its `=>`",
            ),
            None => self.errors.at(
                odd.name.span(),
                "a child of `Switch` needs a pattern; add `pattern =>` before it",
            ),
        }
        false
    }
}

fn only_child(span: Span, children: Vec<ValidNode>) -> ValidNode {
    match <[ValidNode; 1]>::try_from(children) {
        Ok([child]) => child,
        Err(children) => ValidNode::stand_in(span, children),
    }
}
