//! What every halt of a node does around its rule, and how a parent halts its children.
//!
//! A halt takes one step `how`. Where nothing can wind down, it is a statement. Elsewhere it is an
//! expression that says whether the node has stopped. A branch keeps its marks until it has, and
//! after that too if a `Suspend` stops it.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::phrases::{implies, statement, when};
use super::rule::Rule;
use super::{finding, leaves, timers, wide};
use crate::emit::{Node, Nodes, Tree};
use crate::lower::Below;
use crate::tokens::number;

fn may_wind_down(nodes: &[Node<'_>]) -> bool {
    nodes.iter().any(|node| node.plan.below.may_wind_down())
}

/// Leaves a node's halt for its parent, which writes it in place. It needs a method only where the
/// parent has another `Env`, or is too long.
pub fn prepare(node: &Node<'_>, rule: &Rule) {
    if !node.can_run() {
        return;
    }
    let mut halt = halt(node, rule);
    if node.plan.is_cut || node.plan.is_in_layer {
        let (name, may_wait) = (node.name("stop_"), node.plan.below.may_wind_down());
        write(node, &head(&name, node.plan.is_cut), &node.nodes, may_wait, &halt);
        halt = Tree::call(&name, &quote!(how, at,), &node.nodes);
    }
    node.tree.halts.borrow_mut().insert(node.plan.row, halt);
}

/// No halt has a hint to inline it, which would give each of its callers a copy.
fn head(name: &Ident, is_apart: bool) -> TokenStream {
    if is_apart { quote!(#[inline(never)] fn #name) } else { quote!(fn #name) }
}

fn write(
    node: &Node<'_>,
    head: &TokenStream,
    nodes: &Nodes<'_>,
    may_wait: bool,
    body: &TokenStream,
) {
    let output = may_wait.then(|| quote!(-> __bt::bool));
    node.tree.method(head, &quote!(how: __bt::How, at: __bt::Mark,), nodes, &quote!(#output), body);
}

/// Leaves first: all below a node stops before its own clean-up.
fn halt(node: &Node<'_>, rule: &Rule) -> TokenStream {
    let (id, Rule { clean_up, while_waiting, last_words, .. }) = (node.id(), rule);
    if !node.plan.keeps_its_place() {
        return if clean_up.is_empty() {
            quote!(env.halt_plain_leaf(#id, how);)
        } else {
            quote!(if env.halts_leaf(#id, how) { #clean_up env.halted_leaf(); })
        };
    }
    let below = rule.stop_below.clone().unwrap_or_else(|| stop_at(&node.children()));
    let freeze = timers::freeze_or_thaw(node, &quote!(__E::SUSPENDS && env.freezes(how)));
    let clean_up = (!clean_up.is_empty()).then(|| quote!(if env.owes(how) { #clean_up }));
    let (begin, end) =
        (quote!(env.halting(#id, how);), quote!(#clean_up #last_words env.halted(#id, how);));
    let Some(winds_down) = node.winds_down() else { return quote!(#begin #freeze #below #end) };
    let is_new = implies(&winds_down, &quote!(how.is_new()));
    let otherwise = (!while_waiting.is_empty())
        .then(|| quote!(else if how.ticks_wind_downs() { #while_waiting }));
    quote! {
        if #is_new { #begin }
        #freeze
        let stopped = #below;
        if stopped { #end } #otherwise
        stopped
    }
}

/// The halt of a child that has started, as a block. A child with a method of its own left it in
/// `halts` when that was written.
fn stop(child: &Node<'_>) -> TokenStream {
    if let Some(halt) = child.tree.halts.borrow().get(&child.plan.row) {
        let narrow = child.nodes.binding();
        return quote!({ #narrow #halt });
    }
    let halt = leaves::leaf(child).map(|rule| halt(child, &rule));
    quote!({ #halt })
}

/// Halts the child that `at` is in, if any. It is not past the last.
pub fn stop_at(children: &[Node<'_>]) -> TokenStream {
    stop_among(children, false)
}

fn stop_among(children: &[Node<'_>], may_be_past: bool) -> TokenStream {
    let may_wait = may_wind_down(children);
    let arms: Vec<_> = (children.iter().filter(|child| child.can_run()))
        .map(|child| {
            let (stop, has_stopped) = (stop(child), may_wait && !child.plan.below.may_wind_down());
            let as_statement = statement(stop.clone());
            (child.plan.running(), if has_stopped { quote!({ #as_statement true }) } else { stop })
        })
        .collect();
    let may_be_past = may_be_past || !children.last().is_some_and(Node::can_run);
    match (may_wait, arms.is_empty()) {
        (true, _) => finding::at_mark_in_groups(&arms, may_be_past, &quote!(true)),
        (false, true) => TokenStream::new(),
        (false, false) => finding::at_mark(&arms, may_be_past, &quote!({})),
    }
}

/// Where the mark of one of some children is kept while it winds down.
pub struct Parking {
    /// An expression for it, which is a constant if their subtrees turn out to have no wind-down.
    pub mark: TokenStream,
    place: Literal,
    winds_down: TokenStream,
}

impl Parking {
    pub fn of(children: &[Node<'_>]) -> Option<Self> {
        let place = number(children.iter().find_map(|child| child.plan.parked)?);
        let below = Below::of(children.iter().map(|child| child.plan));
        let winds_down = children.first()?.tree.winds_down(&below)?;
        let mut mark = quote!(frame.parked.get(#place));
        if !below.wind_downs {
            mark = quote!((if #winds_down { #mark } else { __bt::FAILURE }));
        }
        Some(Self { mark, place, winds_down })
    }
}

/// Statements that take the step `how` for one of a node's branches. Where that may wind down, they
/// clear `stopped` while it does.
pub struct Step {
    pub code: TokenStream,
    pub may_wait: bool,
}

/// The step for the children of a node that runs one at a time, and may go on to rest elsewhere.
pub fn stop_only_branch(children: &[Node<'_>]) -> Step {
    stop_or_park(children, stop_at(children), &quote!(for_only_branch))
}

/// The same for some of the children of a node with several branches, which stop one by one.
pub fn stop_branch(parent: &Node<'_>, children: &[Node<'_>]) -> Step {
    let may_be_past =
        children.last().is_some_and(|last| last.plan.marks.end < parent.plan.marks.end);
    let step = stop_or_park(children, stop_among(children, may_be_past), &quote!(for_branch));
    step.beside_others(parent.plan.below.may_wind_down())
}

/// A branch parks its mark for as long as it winds down.
fn stop_or_park(children: &[Node<'_>], stop: TokenStream, for_branch: &TokenStream) -> Step {
    let Some(Parking { mark, place, winds_down }) = Parking::of(children) else {
        return Step { code: stop, may_wait: false };
    };
    let park = when(
        &winds_down,
        quote!(frame.parked.set(#place, if has_stopped { __bt::FAILURE } else { at });),
    );
    let code = quote!({
        let (how, at) = env.#for_branch(how, at, #mark);
        let has_stopped = #stop;
        #park
        stopped &= has_stopped;
    });
    Step { code, may_wait: true }
}

impl Step {
    /// A branch that cannot wait has stopped by the time that others get a later step.
    fn beside_others(self, they_may_wait: bool) -> Self {
        let Self { code, may_wait } = &self;
        if *may_wait || !they_may_wait || code.is_empty() {
            return self;
        }
        Self { code: quote!(if how.is_new() { #code }), may_wait: false }
    }
}

/// A method that halts some of a node's children, for both its tick and its own halt.
pub struct Halts<'a> {
    name: Ident,
    nodes: Nodes<'a>,
    may_wait: bool,
}

impl<'a> Halts<'a> {
    /// The `steps` are written for `nodes.as_parameter()`.
    pub fn write(node: &Node<'a>, name: Ident, nodes: &Nodes<'a>, steps: Vec<Step>) -> Self {
        let steps: Vec<_> = steps.into_iter().filter(|step| !step.code.is_empty()).collect();
        let may_wait = steps.iter().any(|step| step.may_wait);
        let ticks_too_soon = steps.iter().rev().skip(1).any(|step| step.may_wait);
        let mut body = wide::all(&steps.into_iter().map(|step| step.code).collect::<Vec<_>>());
        if may_wait {
            body = quote!(let mut stopped = true; #body stopped);
        }
        if ticks_too_soon {
            body = quote!(__bt::in_two_passes(how, |how| { #body }));
        }
        Self::with_body(node, name, nodes, may_wait, &body)
    }

    pub fn with_body(
        node: &Node<'a>,
        name: Ident,
        nodes: &Nodes<'a>,
        may_wait: bool,
        body: &TokenStream,
    ) -> Self {
        write(node, &head(&name, node.plan.is_cut), &nodes.as_parameter(), may_wait, body);
        Self { name, nodes: nodes.clone(), may_wait }
    }

    /// That for all the children of a node that is in its own method.
    pub fn of(node: &Node<'a>, mut steps: Vec<Step>) -> Self {
        // Subtrees may turn out to have no wind-down, and then all steps are alike.
        if let Some(winds_down) = node.winds_down().filter(|_| !node.plan.below.wind_downs) {
            let how = quote!(if #winds_down || __E::SUSPENDS { how } else { __bt::How::BEGIN });
            for Step { code, .. } in steps.iter_mut().filter(|step| !step.code.is_empty()) {
                *code = quote!({ let how = #how; #code });
            }
        }
        Self::write(node, node.name("stop_below_"), &node.nodes, steps)
    }

    /// The same method, called where the storage is in another place.
    pub fn within(&self, nodes: &Nodes<'a>) -> Self {
        Self { name: self.name.clone(), nodes: nodes.clone(), may_wait: self.may_wait }
    }

    /// One step from the mark `at`: an expression if there may be a wind-down, and else a statement.
    pub fn step(&self, how: &TokenStream, at: &TokenStream) -> TokenStream {
        let call = Tree::call(&self.name, &quote!(#how, #at,), &self.nodes);
        if self.may_wait { call } else { quote!(#call;) }
    }

    /// A call as one of the steps of a parent's method.
    pub fn as_step(&self, parent_may_wait: bool) -> Step {
        let (step, may_wait) = (self.step(&quote!(how), &quote!(at)), self.may_wait);
        let code = if may_wait { quote!(stopped &= #step;) } else { step };
        Step { code, may_wait }.beside_others(parent_may_wait)
    }

    /// For [`Rule::stop_below`].
    #[expect(clippy::unnecessary_wraps, reason = "it has the type of that field")]
    pub fn below(&self) -> Option<TokenStream> {
        Some(self.step(&quote!(how), &quote!(at)))
    }

    /// One step as an expression that says whether all has stopped.
    pub fn has_stopped(&self, how: &TokenStream, at: &TokenStream) -> TokenStream {
        let step = self.step(how, at);
        if self.may_wait { step } else { quote!({ #step true }) }
    }

    pub fn carry_on(&self) -> TokenStream {
        self.step(&quote!(__bt::How::CARRY_ON), &quote!(__bt::FAILURE))
    }

    /// Halts as a parent does, or carries that on, and says whether all has stopped.
    pub fn halt(&self, at: &TokenStream) -> TokenStream {
        self.has_stopped(&quote!(env.halt()), at)
    }

    /// The same as a statement, which runs `waiting` if a wind-down has not ended.
    pub fn halt_or(&self, waiting: &TokenStream) -> TokenStream {
        let halt = self.step(&quote!(env.halt()), &quote!(at));
        if self.may_wait { quote!(if !#halt { #waiting }) } else { halt }
    }
}
