//! What every halt of a node does around its rule, and how a parent halts its children.
//!
//! A halt takes one step `how`. Where nothing can wind down, it is a statement. Elsewhere it is an
//! expression that says whether the node has stopped. A branch keeps its marks until it has, and
//! after that too if a `Suspend` stops it.

use bt_syntax::catalog::Kind;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::phrases::{implies, statement};
use super::rule::Rule;
use super::{leaves, timers, wide};
use crate::emit::{Node, Nodes, Tree};
use crate::lower::Below;
use crate::tokens::{UNBOUNDED, number, range};

fn may_wind_down(nodes: &[Node<'_>]) -> bool {
    nodes.iter().any(|node| node.plan.below.may_wind_down())
}

/// A leaf's halt is short enough to be written where it is needed.
pub fn write_method(node: &Node<'_>, rule: &Rule) {
    if node.can_run() && !node.plan.children.is_empty() {
        let (name, may_wait) = (node.name("stop_"), node.plan.below.may_wind_down());
        write(node, &head(&name, node.plan.is_cut), &node.nodes, may_wait, &halt(node, rule));
    }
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

/// Leaves first: all below a node stops before its own clean-up. `was` is its phase before this step.
fn halt(node: &Node<'_>, rule: &Rule) -> TokenStream {
    let (id, kind, Rule { clean_up, carried_on, last_words, .. }) =
        (node.id(), node.when_stopped(), rule);
    let below = rule.stop_below.clone().unwrap_or_else(|| stop_at(&node.children()));
    let freeze = timers::freeze_or_thaw(node, &quote!(env.keeps_places(how) && !was.is_frozen()));
    // No step reaches a stopped leaf.
    let is_always_owed = clean_up.is_empty() || !node.plan.keeps_its_place();
    let clean_up =
        if is_always_owed { clean_up.clone() } else { quote!(if was.owes() { #clean_up }) };
    let begin = quote!(let __bt::Some(was) = env.halts(#id, how, #kind));
    let end = quote!(#clean_up #last_words env.has_halted(#id, how, #kind););
    if !node.plan.below.may_wind_down() {
        return quote!(if #begin { #freeze #below #end });
    }
    let carried_on =
        (!carried_on.is_empty()).then(|| quote!(if how.ticks_wind_downs() { #carried_on }));
    quote!(if #begin {
        #freeze
        let stopped = #below;
        #carried_on
        if stopped { #end }
        stopped
    } else {
        true
    })
}

/// The halt of a child that has started, as a block.
fn stop(child: &Node<'_>) -> TokenStream {
    if child.plan.children.is_empty() {
        let halt = leaves::leaf(child).map(|rule| halt(child, &rule));
        return quote!({ #halt });
    }
    Tree::call(&child.name("stop_"), &quote!(how, at,), &child.nodes)
}

/// Halts the child that `at` is in, if any. It is not past the last.
pub fn stop_at(children: &[Node<'_>]) -> TokenStream {
    let may_wait = may_wind_down(children);
    let mut arms: Vec<_> = (children.iter().filter(|child| child.can_run()))
        .map(|child| {
            let (stop, has_stopped) = (stop(child), may_wait && !child.plan.below.may_wind_down());
            (
                child.plan.running(),
                if has_stopped {
                    {
                        let stop = statement(stop);
                        quote!({ #stop true })
                    }
                } else {
                    stop
                },
            )
        })
        .collect();
    let last_runs = children.last().is_some_and(Node::can_run);
    if let Some((marks, _)) = arms.last_mut().filter(|_| last_runs) {
        marks.end = UNBOUNDED;
    }
    match (may_wait, arms.is_empty()) {
        (true, _) => wide::choose(&quote!(at), &arms, &quote!(true)),
        (false, true) => TokenStream::new(),
        (false, false) => statement(wide::choose(&quote!(at), &arms, &quote!({}))),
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

/// A statement for children of which one runs at a time, and whose parent may go on to rest
/// elsewhere. Where they wind down, it parks the mark, and clears `stopped` while there is one.
pub fn stop_or_park(children: &[Node<'_>], parent_may_wait: bool) -> TokenStream {
    let stop = stop_at(children);
    let Some(Parking { mark, place, winds_down }) = Parking::of(children) else {
        let is_needed = parent_may_wait && !stop.is_empty();
        return if is_needed { quote!(if how.is_new() { #stop }) } else { stop };
    };
    let ends = children.first().zip(children.last());
    let marks = range(
        &ends.map(|(first, last)| first.plan.marks.start..last.plan.marks.end).unwrap_or_default(),
    );
    quote! {
        if let __bt::Some((how, at)) = how.for_branch(at, #marks, #mark) {
            let has_stopped = #stop;
            if env.keeps_places(how) {
                stopped &= has_stopped;
            } else if #winds_down {
                frame.parked.set(#place, if has_stopped { __bt::FAILURE } else { at });
            }
        }
        stopped &= #mark == __bt::FAILURE;
    }
}

/// The same for a child with a lane of its own. `winds_down` is a constant that covers it, and `then`
/// is for when the child has stopped, which may read its `lane`.
pub fn stop_lane(
    child: &Node<'_>,
    winds_down: Option<&TokenStream>,
    then: &TokenStream,
) -> TokenStream {
    let Some(lane) = child.plan.lane else { return TokenStream::new() };
    let (get, stop) = (lane.get(), stop_at(std::slice::from_ref(child)));
    let idle = lane.set(&quote!(__bt::FAILURE));
    let unless_kept = |forget: &TokenStream| {
        (!forget.is_empty()).then(|| quote!(if !env.keeps_places(how) { #forget }))
    };
    if winds_down.is_none() {
        let then = unless_kept(then);
        return quote!({ let at = #get; #stop #then });
    }
    if !child.plan.below.may_wind_down() {
        let idle = unless_kept(&idle);
        return quote!(if how.is_new() { let at = #get; #stop #idle });
    }
    let (marks, end) = (range(&child.plan.marks), number(child.plan.marks.end));
    // The end is in the lane twice while a reset is to follow.
    let (mark, halting) = if then.is_empty() {
        (quote!(lane), quote!(at + #end))
    } else {
        (quote!(if lane >= 2 * #end { lane - #end } else { lane }), quote!(lane.max(at + #end)))
    };
    let (halting, winds_down) = (lane.set(&halting), child.winds_down().unwrap_or_default());
    let is_idle = implies(&winds_down, &quote!(!__bt::runs(lane)));
    quote!({
        let lane = #get;
        if let __bt::Some((how, at)) = how.for_lane(#mark, #marks, #winds_down) {
            let has_stopped = #stop;
            stopped &= has_stopped;
            if !env.keeps_places(how) {
                if has_stopped { #idle #then } else { #halting }
            }
        } else {
            stopped &= #is_idle;
        }
    })
}

/// The step for a child with a lane, which leaves that idle.
pub fn stop_own_lane(child: &Node<'_>) -> TokenStream {
    let idle = child.plan.lane.map(|lane| lane.set(&quote!(__bt::FAILURE)));
    let winds_down = child.winds_down();
    let then = idle.filter(|_| winds_down.is_none()).unwrap_or_default();
    stop_lane(child, winds_down.as_ref(), &then)
}

/// A method that halts some of a node's children, for both its tick and its own halt.
pub struct Halts<'a> {
    name: Ident,
    nodes: Nodes<'a>,
    may_wait: bool,
}

impl<'a> Halts<'a> {
    /// `steps` come from [`stop_or_park`] or [`stop_lane`], written for `nodes.as_parameter()`.
    pub fn write(
        node: &Node<'a>,
        name: Ident,
        nodes: &Nodes<'a>,
        below: &Below,
        steps: &[TokenStream],
    ) -> Self {
        let (may_wait, mut body) = (below.may_wind_down(), wide::all(steps));
        if may_wait {
            body = quote!(let mut stopped = true; #body stopped);
        }
        // With a constant `how` it would look short enough to copy. A `Scope` has one caller of it,
        // unless it is suspended.
        let head = head(&name, may_wait && node.kind() != Kind::Scope || node.plan.is_cut);
        write(node, &head, &nodes.as_parameter(), may_wait, &body);
        Self { name, nodes: nodes.clone(), may_wait }
    }

    /// That for all the children of a node that is in its own method.
    pub fn of(node: &Node<'a>, steps: &[TokenStream]) -> Self {
        Self::write(node, node.name("stop_below_"), &node.nodes, &node.below(), steps)
    }

    /// That for one child with a lane.
    pub fn of_lane(child: &Node<'a>) -> Self {
        let stop = stop_own_lane(&child.in_own_method());
        Self::write(child, child.name("stop_lane_of_"), &child.nodes, &child.plan.below, &[stop])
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
    pub fn as_step(&self, parent_may_wait: bool) -> TokenStream {
        let step = self.step(&quote!(how), &quote!(at));
        match (self.may_wait, parent_may_wait) {
            (true, _) => quote!(stopped &= #step;),
            (false, true) => quote!(if how.is_new() { #step }),
            (false, false) => step,
        }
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
        self.step(&quote!(__bt::How::CarryOn), &quote!(__bt::FAILURE))
    }

    /// Statements that halt as a parent does. They run `waiting` if a wind-down has not ended.
    pub fn halt(&self, waiting: &TokenStream) -> TokenStream {
        let begin = self.step(&quote!(__bt::How::Begin), &quote!(at));
        if !self.may_wait {
            return begin;
        }
        let carry_on = self.carry_on();
        quote!(if !#begin && !#carry_on { #waiting })
    }
}
