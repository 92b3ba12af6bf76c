//! Numbers a tree's rows and marks, and finds what lies below each node.

use bt_syntax::catalog::{FIRST, Flow, Kind, Rest};

use super::plan::{Below, Mark, Plan};
use crate::model::{Operand, ValidNode};

/// Those before it are the results.
const FIRST_IN_A_LANE: Mark = 2;
/// The root has one more, for a tree that is idle.
const FIRST_AT_THE_ROOT: Mark = 3;

/// The optimiser's time grows faster than a function's length, so a tree is cut into functions of
/// about this many nodes. Each costs a call, which a smaller branch would not repay.
const NODES_IN_A_FUNCTION: usize = 96;
const SMALLEST_CUT: usize = 8;

/// Also gives the end of the root's marks.
pub fn number(root: &ValidNode, takes_snapshots: bool) -> (Plan, Mark) {
    let mut top = Rows { next: 1, subtrees: 0, takes_snapshots }.plan(root, true, None);
    let mut end = FIRST_AT_THE_ROOT;
    give_marks(&mut top, &mut end);
    cut(&mut top);
    find_suspendable(&mut top, takes_snapshots);
    (top, end)
}

/// Whether the child at `index` keeps its own mark.
pub fn has_lane(parent: &Plan, index: usize) -> bool {
    match parent.kind.row().flow {
        Flow::InTurn | Flow::BodyThenLast | Flow::Rechecked => false,
        Flow::SideBySide => true,
        Flow::FirstBeside => index == 0,
        Flow::WindsDown => parent.kind == Kind::Using || index + 1 == parent.children.len(),
    }
}

struct Rows {
    next: usize,
    subtrees: usize,
    takes_snapshots: bool,
}

impl Rows {
    fn plan(&mut self, node: &ValidNode, is_exposed: bool, handler: Option<usize>) -> Plan {
        let (row, own) = (self.next, self.own(node));
        self.next += 1;
        let is_command = node.is_command();
        let handler_below = if node.kind == Kind::OnError { Some(row) } else { handler };
        // The last child of a `halt_first` node has no rival there.
        let rivalled =
            node.arguments.get("halt_first").map_or(0, |_| node.children.len().saturating_sub(1));
        let children: Vec<_> = (node.children.iter().enumerate())
            .map(|(index, child)| {
                let is_exposed = is_exposed && !is_command || index < rivalled;
                let is_in_layer = index < rivalled || node.kind == Kind::Suspend;
                Plan { is_in_layer, ..self.plan(child, is_exposed, handler_below) }
            })
            .collect();
        let below = children.iter().fold(own, |below, child| below.and(&child.below));
        Plan {
            kind: node.kind,
            row,
            end_row: self.next,
            marks: 0..0,
            rests: 0..0,
            yielded: None,
            is_exposed,
            is_command,
            is_suspendable: false,
            undoes_steps: node.undoes_steps(),
            may_lock_out: self.takes_snapshots
                && node.arguments.get("enter").is_some()
                && below.may_wind_down(),
            is_in_layer: false,
            is_cut: false,
            handler,
            below,
            lane: None,
            parked: None,
            slots: Vec::new(),
            children,
        }
    }

    fn own(&mut self, node: &ValidNode) -> Below {
        let (kind, first) = (node.kind, self.subtrees);
        let has = |name| node.arguments.get(name).is_some();
        let is_users_own = matches!(kind, Kind::Control | Kind::Decorator);
        let is_value = matches!(node.arguments.operand(FIRST), Some(Operand::Value(_)));
        self.subtrees += usize::from(kind == Kind::SubTree);
        Below {
            subtrees: first..self.subtrees,
            commands: node.is_command(),
            wind_downs: kind.row().flow == Flow::WindsDown,
            helds: has("held"),
            debounces: has("held") && kind != Kind::WaitUntil,
            waits: matches!(kind, Kind::Sleep | Kind::Delay) || has("every") || has("pause"),
            memories: matches!(kind, Kind::RunOnce | Kind::SequenceWithMemory)
                || is_users_own
                || kind == Kind::Action && is_value,
            lenders: is_users_own && !node.is_command(),
        }
    }
}

fn give_marks(plan: &mut Plan, next: &mut Mark) {
    let below = Below::of(&plan.children);
    // A user's node that is no command still preempts for the commands below it, where it hides
    // the context that their rivals have.
    let stands_for_others = plan.is_users_own() && (below.commands || below.has_subtrees());
    let (first, rest) = (*next, if plan.may_lock_out { Rest::Waits } else { plan.kind.row().rest });
    *next += usize::from(plan.is_exposed && (plan.is_command || stands_for_others));
    plan.rests = *next..*next + rest.marks(below.may_wind_down());
    *next = plan.rests.end;
    let lanes: Vec<_> = (0..plan.children.len()).map(|index| has_lane(plan, index)).collect();
    for (index, (child, has_lane)) in plan.children.iter_mut().zip(lanes).enumerate() {
        if rest == Rest::Yields && index > 0 {
            child.yielded = Some(*next);
            *next += 1;
        }
        let mut in_lane = FIRST_IN_A_LANE;
        give_marks(child, if has_lane { &mut in_lane } else { next });
    }
    plan.marks = first..*next;
}

fn find_suspendable(plan: &mut Plan, is_suspendable: bool) {
    plan.is_suspendable = is_suspendable;
    for (index, child) in plan.children.iter_mut().enumerate() {
        find_suspendable(child, is_suspendable || plan.kind == Kind::Suspend && index == 0);
    }
}

/// Gives the number of nodes that are left in one function with this one.
fn cut(plan: &mut Plan) -> usize {
    let sizes: Vec<_> = plan.children.iter_mut().map(cut).collect();
    let is_too_large = sizes.iter().sum::<usize>() > NODES_IN_A_FUNCTION;
    let children = plan.children.iter_mut().zip(sizes).map(|(child, size)| {
        child.is_cut = is_too_large && size >= SMALLEST_CUT;
        if child.is_cut { 1 } else { size }
    });
    1 + children.sum::<usize>()
}
