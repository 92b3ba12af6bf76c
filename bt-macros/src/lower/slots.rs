//! Gives each node its slots in the frame: the same ones as nodes that never run beside it.

use std::collections::{BTreeMap, BTreeSet};

use bt_syntax::catalog::{FIRST, Flow, Kind};

use super::marks::has_lane;
use super::plan::{Lane, Mark, Plan, Role, Slot, Width};
use crate::model::{Argument, Count, Time, ValidNode};

/// Gives the root's lane, all the slots, and the number and width of the places for parked marks.
pub fn allot(top: &mut Plan, root: &ValidNode, end: Mark) -> (Lane, Vec<Slot>, (usize, Width)) {
    // The end of the root's marks is added to its mark while it winds down, or twice once restored.
    let copies = if top.is_suspendable { 3 } else { 1 + usize::from(top.below.may_wind_down()) };
    let lane = Slot::Root(Width::below(copies * end));
    let taken = visit(top, root, Taken::default());
    let slots: BTreeSet<_> = top.all().flat_map(Plan::own_slots).chain([lane]).collect();
    let parked = top.all().filter(|plan| plan.parked.is_some()).map(|plan| plan.marks.end).max();
    let parked = (taken.parked, Width::below(parked.unwrap_or_default()));
    (Lane::Whole(lane), slots.into_iter().collect(), parked)
}

/// How many shared slots of each width are in use, and how many places for parked marks.
#[derive(Clone, Default)]
struct Taken {
    slots: BTreeMap<Width, usize>,
    parked: usize,
}

impl Taken {
    fn slot(&mut self, width: Width) -> Slot {
        let count = self.slots.entry(width).or_default();
        *count += 1;
        Slot::Shared(width, *count - 1)
    }

    fn park(&mut self) -> usize {
        self.parked += 1;
        self.parked - 1
    }

    fn widen(&mut self, other: &Self) {
        for (&width, &count) in &other.slots {
            let own = self.slots.entry(width).or_default();
            *own = count.max(*own);
        }
        self.parked = self.parked.max(other.parked);
    }
}

/// From the slots that are taken before the node, those that are taken with it and all below it.
fn visit(plan: &mut Plan, node: &ValidNode, mut taken: Taken) -> Taken {
    give_lanes(plan, &mut taken);
    give_parking(plan, &mut taken);
    let (lent, own): (Vec<_>, Vec<_>) =
        needs(plan, node).into_iter().partition(|&(role, _)| plan.lends(role));
    let lasts = node.arguments.get("held").is_some();
    for (role, width) in own {
        let is_kept = lasts || role == Role::Memory || is_own_wind_down(plan, role);
        plan.slots
            .push((role, if is_kept { Slot::Kept(width, plan.row) } else { taken.slot(width) }));
    }
    let mut between_runs = taken.clone();
    plan.slots.extend(lent.into_iter().map(|(role, width)| (role, between_runs.slot(width))));

    let strands = plan.flow_of_places().strands(node.children.len());
    let (lends_timers, above) = (plan.kind == Kind::Finally && !plan.is_suspendable, taken.clone());
    let mut children = plan.children.iter_mut().zip(&node.children);
    for strand in strands {
        let mut before = taken.clone();
        if lends_timers {
            // A host's stop puts the work's timers aside. Its lanes stay, since a halt may follow them.
            before.slots.retain(|width, _| matches!(width, Width::U8 | Width::U16));
            before.widen(&above);
        }
        for (plan, node) in children.by_ref().take(strand.len()) {
            taken.widen(&visit(plan, node, before.clone()));
        }
    }
    taken.widen(&between_runs);
    taken
}

/// Notices for a `held` ask about its wind-down even while its `Finally` does not run.
fn is_own_wind_down(plan: &Plan, role: Role) -> bool {
    let below = plan.children.last().map(|wind_down| &wind_down.below);
    role == Role::WindDown && below.is_some_and(|below| below.helds || below.has_subtrees())
}

fn give_lanes(plan: &mut Plan, taken: &mut Taken) {
    const TAGS: usize = 8;
    // The two ends of a byte come first, since each is tested without a mask.
    const QUARTERS: [u8; 4] = [0, 6, 2, 4];
    let (winds_down, last) = (plan.kind.row().flow == Flow::WindsDown, plan.children.len());
    let leaves_alone = plan.is_users_own() || matches!(plan.kind, Kind::Suspend | Kind::Using);
    // For each child that needs a lane: whether that has a tag, and how many values it takes.
    let needs: Vec<_> = (plan.children.iter().enumerate())
        .map(|(index, child)| {
            let is_wind_down = winds_down && index + 1 == last;
            // These lanes say something even of a child that never runs.
            let remembers = is_wind_down || plan.kind == Kind::Suspend && index == 1;
            let needs_one = has_lane(plan, index) && (remembers || !child.marks.is_empty());
            // The end of its marks is added to a lane without a tag while its stop waits.
            let may_wait = child.below.may_wind_down() && !is_wind_down;
            let has_tag = leaves_alone && !is_wind_down;
            let copies = if has_tag { TAGS } else { 1 + usize::from(may_wait) };
            needs_one.then_some((has_tag, child.marks.end * copies))
        })
        .collect();
    // Packing takes a few instructions at each use, which one lane alone would not repay.
    let packs = needs.iter().flatten().filter(|&&(_, values)| values <= 4).count() > 1;
    let (mut byte, mut shifts) = (None, QUARTERS.into_iter().cycle());
    for (child, need) in plan.children.iter_mut().zip(needs) {
        child.lane = need.map(|(has_tag, values)| {
            if values > 4 || !packs {
                let slot = taken.slot(Width::below(values));
                return if has_tag { Lane::Tagged(slot) } else { Lane::Whole(slot) };
            }
            let shift = shifts.next().unwrap_or_default();
            byte = byte.filter(|_| shift > 0);
            Lane::Quarter(*byte.get_or_insert_with(|| taken.slot(Width::U8)), shift)
        });
    }
}

/// A reactive node can wait for several children, and the others for one at a time.
fn give_parking(plan: &mut Plan, taken: &mut Taken) {
    let is_reactive = plan.kind.row().flow == Flow::Rechecked;
    let halts_one = matches!(plan.kind, Kind::Switch | Kind::WhileDoElse | Kind::Timeout);
    if !(is_reactive || halts_one || plan.may_lock_out) {
        return;
    }
    let (mut place, skipped) = (None, usize::from(plan.kind == Kind::WhileDoElse));
    for child in plan.children.iter_mut().skip(skipped).filter(|child| child.below.may_wind_down())
    {
        place = place.filter(|_| !is_reactive).or_else(|| Some(taken.park()));
        child.parked = place;
    }
}

fn needs(plan: &Plan, node: &ValidNode) -> Vec<(Role, Width)> {
    let arguments = &node.arguments;
    let mut needs = match plan.kind {
        Kind::Sleep | Kind::Delay | Kind::Timeout => timer(arguments.time(FIRST)),
        Kind::WakeEvery => kept_length(arguments.time(FIRST)),
        Kind::Repeat => arguments.time("every").map(every).unwrap_or_default(),
        Kind::Retry => pause(node),
        Kind::Parallel if node.first_to_finish().is_none() => {
            vec![(Role::Successes, Width::U8), (Role::Failures, Width::U8)]
        }
        Kind::ParallelAll => vec![(Role::Failures, Width::U8)],
        Kind::Finally | Kind::Using => vec![(Role::WindDown, Width::WindDown)],
        Kind::WhileDoElse
            if plan.children.first().is_some_and(|question| question.lane.is_some()) =>
        {
            vec![(Role::LeftIn, Width::U8)]
        }
        Kind::Scope if plan.may_lock_out => vec![(Role::OwesBelow, Width::U8)],
        Kind::RunOnce => vec![(Role::Memory, Width::Result)],
        Kind::SequenceWithMemory => vec![(Role::Memory, Width::below(plan.marks.end))],
        _ => timer(arguments.time("held")),
    };
    if arguments.get("held").is_some() {
        let width = if plan.kind == Kind::WaitUntil { Width::HeldWait } else { Width::Held };
        needs.push((Role::Memory, width));
    }
    needs.extend(match arguments.count(FIRST) {
        None | Some(Count::Forever) => None,
        Some(Count::Literal(..=0xff)) => Some((Role::Count, Width::U8)),
        Some(Count::Literal(..=0xffff)) => Some((Role::Count, Width::U16)),
        Some(Count::Literal(_)) => Some((Role::Count, Width::U32)),
        Some(_) => Some((Role::Count, Width::Wide)),
    });
    needs
}

fn counts(is_fixed: bool) -> Width {
    if is_fixed { Width::U32 } else { Width::U64 }
}

/// A constant duration is measured from its start, and any other is counted down.
fn timer(time: Option<&Time>) -> Vec<(Role, Width)> {
    let left = time.filter(|time| !time.is_fixed()).map(|_| (Role::Left, Width::U64));
    time.map(|_| (Role::Reading, Width::U32)).into_iter().chain(left).collect()
}

fn kept_length(time: Option<&Time>) -> Vec<(Role, Width)> {
    time.filter(|time| !time.is_fixed()).map(|_| (Role::Length, Width::U64)).into_iter().collect()
}

fn every(period: &Time) -> Vec<(Role, Width)> {
    let mut needs = kept_length(Some(period));
    needs.extend(timer(Some(period)));
    needs.push((Role::Owed, Width::U8));
    // Whole seconds are whole counts of any clock.
    if !matches!(period, Time::Literal(period, _) if period.subsec_nanos() == 0) {
        needs.push((Role::Slack, Width::U32));
    }
    needs.extend((!period.is_fixed()).then_some((Role::LengthSlack, Width::U32)));
    needs
}

fn pause(node: &ValidNode) -> Vec<(Role, Width)> {
    let has_jitter = node.arguments.get("jitter").is_some();
    let (mut needs, is_fixed) = match node.arguments.get("pause") {
        Some(Argument::Time(time)) if time.is_fixed() && !has_jitter => return timer(Some(time)),
        Some(Argument::Time(time)) => (kept_length(Some(time)), time.is_fixed()),
        Some(Argument::Doubling(first, longest)) => {
            let is_fixed = first.is_fixed() && longest.is_fixed();
            let mut needs = kept_length(Some(longest));
            needs.push((Role::NextPause, counts(is_fixed)));
            (needs, is_fixed)
        }
        _ => return Vec::new(),
    };
    needs.extend([(Role::Reading, Width::U32), (Role::Left, counts(is_fixed))]);
    needs
}
