//! The walk that takes news to the nodes that keep something between runs.

use bt_syntax::catalog::{Flow, Kind};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::subtree;
use crate::emit::Node;
use crate::lower::{Below, Lane, Role, Slot};
use crate::tokens::{number, range};

/// bt-core's `Notice`, as far as templates send it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    WindsDown,
    Waits,
    Ticked,
    Decided,
    Again,
    Suspended,
    Spares,
    Reset,
}

impl Notice {
    fn concerns(self, below: &Below) -> bool {
        // Only what a wait or a wind-down can excuse needs to hear that the excuse is over.
        let is_excused = below.debounces && below.waits || below.helds && below.wind_downs;
        below.has_subtrees()
            || match self {
                Self::WindsDown | Self::Ticked | Self::Suspended => below.helds,
                Self::Waits => below.debounces,
                Self::Decided | Self::Again => is_excused,
                Self::Spares => false,
                Self::Reset => below.helds || below.memories,
            }
    }
}

/// A statement that sends a notice to a node and all below it, unless none would care.
pub fn send(notice: Notice, node: &Node<'_>) -> Option<TokenStream> {
    send_in(notice, node, &quote!(env.pass()))
}

/// The same in another pass.
pub fn send_in(notice: Notice, node: &Node<'_>, pass: &TokenStream) -> Option<TokenStream> {
    let name = format_ident!("{notice:?}");
    notice.concerns(&node.plan.below).then(|| {
        node.tree.notified.borrow_mut().insert(node.plan.row);
        call(node, &quote!(__bt::Notice::#name), pass)
    })
}

/// The same for each of a node's children.
pub fn send_below(notice: Notice, node: &Node<'_>) -> TokenStream {
    node.children().iter().filter_map(|child| send(notice, child)).collect()
}

fn call(node: &Node<'_>, notice: &TokenStream, pass: &TokenStream) -> TokenStream {
    let (name, nodes) = (node.name("notice_"), node.nodes.argument());
    quote!(self.#name(#notice, frame, #nodes #pass);)
}

/// Writes a method for each node that a template has sent a notice to.
pub fn write_methods(node: &Node<'_>) {
    let node = &node.in_own_method();
    if node.tree.notified.borrow().contains(&node.plan.row) {
        let name = node.name("notice_");
        node.tree.notice_method(&quote!(#name), &node.nodes, &take(node));
    }
    node.children().iter().for_each(write_methods);
}

/// Statements that pass `notice` to a node and all below it.
pub fn pass_on(node: &Node<'_>) -> TokenStream {
    let below = &node.plan.below;
    if node.tree.notified.borrow().contains(&node.plan.row) {
        call(node, &quote!(notice), &quote!(pass))
    } else if Notice::Reset.concerns(below) {
        take(node)
    } else {
        TokenStream::new()
    }
}

/// What a node does with a notice. Its children have it first.
fn take(node: &Node<'_>) -> TokenStream {
    let mut children: Vec<_> = node.children().iter().map(pass_on).collect();
    let on_reset = |forget: TokenStream| quote!(if notice == __bt::Notice::Reset { #forget });
    if let (Some(Slot::Kept(..)), Some(wind_down)) =
        (node.plan.slot(Role::WindDown), children.last_mut())
    {
        let flags = node.slot(Role::WindDown);
        *wind_down = quote!(if #flags.passes(notice) { #wind_down });
    }
    if let Some(work) =
        children.first_mut().filter(|work| node.kind() == Kind::Suspend && !work.is_empty())
    {
        // It has the room for those.
        *work = quote!(if notice != __bt::Notice::Spares { #work });
    }
    let own = match (node.kind(), node.slot(Role::Memory), node.value()) {
        (Kind::SubTree, ..) => subtree::notice(node),
        (Kind::RunOnce, Some(result), _) => Some(on_reset(quote!(#result.keep(__bt::IDLE);))),
        (Kind::SequenceWithMemory, Some(place), _) => Some(on_reset(quote!(#place = 0;))),
        (_, Some(held), _) => Some(quote!(#held.notice(notice);)),
        (Kind::Condition, ..) | (.., None) => None,
        (.., Some([value, role])) => {
            Some(on_reset(node.unless_replaced(&quote!(pass), quote!(#role::on_reset(#value);))))
        }
    };
    quote!(#(#children)* #own)
}

/// Statements for a node whose tick may leave a child suspended, which does not pass it over.
pub fn excuse_dormant(node: &Node<'_>) -> TokenStream {
    let excuse = |child: &Node<'_>| {
        let is_dormant = match (child.plan.lane, node.slot(Role::LeftIn)) {
            (Some(lane @ Lane::Tagged(_)), _) if node.kind() != Kind::Suspend => {
                let lane = lane.place();
                quote!(#lane.is_dormant())
            }
            (None, Some(left_in)) => {
                let marks = range(&child.plan.running());
                quote!(#left_in != 0 && (#marks).contains(&outcome))
            }
            _ => return None,
        };
        let excuse = send(Notice::WindsDown, child)?;
        Some(quote!(if __E::SUSPENDS && #is_dormant { #excuse }))
    };
    node.children().iter().filter(|child| child.can_run()).filter_map(excuse).collect()
}

/// Statements for a tick in which all that ran below the node was a built-in wait. They excuse the
/// children that only this wait kept it from: those that it was past, and those that are to come.
pub fn excuses(node: &Node<'_>) -> Option<TokenStream> {
    let (below, flow) = (node.below(), node.kind().row().flow);
    if !(below.waits || below.has_subtrees()) || node.plan.children.len() < 2 {
        return None;
    }
    let (children, first) = (node.children(), number(node.plan.rests.end));
    let excuses = children.iter().enumerate().filter_map(|(index, child)| {
        let (start, end) = (number(child.plan.marks.start), number(child.plan.marks.end));
        // After a yield the node rests at the next child.
        let start = child.plan.yielded.map_or(start, number);
        let was_past = quote!(at >= #end);
        let is_to_come = quote!((#first..#start).contains(&outcome));
        let question_runs = |question: &Node<'_>| {
            let marks = range(&question.plan.marks);
            let in_lane = question.plan.lane.map(Lane::get);
            in_lane.map_or(quote!((#marks).contains(&outcome)), |mark| quote!(__bt::runs(#mark)))
        };
        let is_excused = match (node.kind(), flow, index) {
            (Kind::IfThenElse, _, 0) => was_past,
            (Kind::IfThenElse | Kind::WhileDoElse, _, 1..) => question_runs(children.first()?),
            // A `Using` rests with a result, and then while it gives up, sets up and works.
            (Kind::Using, _, 0) => {
                let sets_up = node.rest(3);
                quote!(!starts && !env.resumes(starts) && at != #sets_up)
            }
            (Kind::Using, _, 1) => {
                let (gives_up, sets_up) = (node.rest(2), node.rest(3));
                quote!(!starts && at < #gives_up || outcome == #sets_up)
            }
            (Kind::Using, ..) => {
                let sets_up = node.rest(3);
                quote!(outcome >= #sets_up)
            }
            (Kind::Finally, _, 0) => quote!(!starts && at < #first),
            (Kind::Finally, ..) => quote!(outcome >= #first),
            (Kind::Switch | Kind::WhileDoElse, ..)
            | (_, Flow::SideBySide, _)
            | (_, Flow::Rechecked, 0) => return None,
            (_, Flow::Rechecked, _) => is_to_come,
            (.., 0) => was_past,
            _ => quote!(#was_past || #is_to_come),
        };
        let excuse = send(Notice::Waits, child)?;
        Some(quote!(if #is_excused { #excuse }))
    });
    Some(excuses.collect()).filter(|excuses: &TokenStream| !excuses.is_empty())
}
