//! What is known of one node.

use std::collections::BTreeSet;
use std::ops::Range;

use bt_syntax::catalog::{Flow, Kind};

/// A place where a tick can come to rest. Those below 2 are results.
pub type Mark = usize;

#[allow(clippy::struct_excessive_bools)]
pub struct Plan {
    pub kind: Kind,
    /// Its place in pre-order. The root is 0, and a `SubTree` is one row.
    pub row: usize,
    /// The row after its last descendant.
    pub end_row: usize,
    /// Its own, and then those of the children that share its lane.
    pub marks: Range<Mark>,
    /// Those at which it runs while no child in its lane does. A mark before them holds it back.
    pub rests: Range<Mark>,
    /// The mark at which its parent yields before it.
    pub yielded: Option<Mark>,
    /// No command lies between it and a `halt_first` node or the root, so its start may preempt.
    pub is_exposed: bool,
    pub is_command: bool,
    /// It is in the work of a `Suspend` of its own tree, or that tree takes snapshots.
    pub is_suspendable: bool,
    /// It is a `Finally` that can never be resumed.
    pub undoes_steps: bool,
    /// It is a `Scope` that may fail to be entered again while its restored child owes a wind-down.
    pub may_lock_out: bool,
    /// Its parent may tick it with another `Env` than its own.
    pub is_in_layer: bool,
    /// Its code is a function of its own even after optimisation.
    pub is_cut: bool,
    /// The row of the nearest `OnError` above it.
    pub handler: Option<usize>,
    /// What is at or below it.
    pub below: Below,
    /// Its own lane, if it has one and can run.
    pub lane: Option<Lane>,
    /// Where its mark is parked while it winds down and its parent rests elsewhere.
    pub parked: Option<usize>,
    pub slots: Vec<(Role, Slot)>,
    pub children: Vec<Plan>,
}

#[derive(Clone, Default)]
#[allow(clippy::struct_excessive_bools)]
pub struct Below {
    /// The subtrees, numbered in pre-order. Only their own constants say what is in them.
    pub subtrees: Range<usize>,
    pub commands: bool,
    pub wind_downs: bool,
    /// A `held`.
    pub helds: bool,
    /// One on a `Condition` or `Probe`.
    pub debounces: bool,
    /// A `Sleep`, a `Delay`, or a loop with `every` or `pause`.
    pub waits: bool,
    /// Something that a reset changes.
    pub memories: bool,
    /// A user's node with `preempts = false`.
    pub lenders: bool,
}

/// Where a mark is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Whole(Slot),
    /// Two bits of a byte, from this one up.
    Quarter(Slot, u8),
    /// With a tag in its top three bits, for a child that its parent may leave alone.
    Tagged(Slot),
}

/// A field of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Root(Width),
    /// One of those that nodes share if they never run together.
    Shared(Width, usize),
    /// What the node in this row keeps between runs.
    Kept(Width, usize),
}

/// The type of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    U8,
    U16,
    U32,
    /// For a count that is not a literal.
    Wide,
    U64,
    WindDown,
    /// A `RunOnce`'s result.
    Result,
    Held,
    HeldWait,
}

/// What a node keeps in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The runs that are left.
    Count,
    /// A reading of the clock.
    Reading,
    /// The counts that are left after that reading.
    Left,
    /// A duration that was read at the start, and the part of a count that it was rounded up by.
    Length,
    LengthSlack,
    /// That of the next multiple of `every`.
    Slack,
    /// 1 if a multiple has passed without a start.
    Owed,
    NextPause,
    Successes,
    Failures,
    WindDown,
    /// The phase in which a `WhileDoElse` has left its branch while its question runs.
    LeftIn,
    /// 1 if a wind-down is owed below a restored `Scope`.
    OwesBelow,
    /// What lasts between runs.
    Memory,
}

impl Plan {
    pub fn slot(&self, role: Role) -> Option<Slot> {
        self.slots.iter().find(|(own, _)| *own == role).map(|&(_, slot)| slot)
    }

    /// The marks at which it has started.
    pub fn running(&self) -> Range<Mark> {
        self.rests.start..self.marks.end
    }

    pub fn held_back(&self) -> Option<Mark> {
        (self.marks.start < self.rests.start).then_some(self.marks.start)
    }

    pub fn is_users_own(&self) -> bool {
        matches!(self.kind, Kind::Control | Kind::Decorator)
    }

    /// Whether a stop suspends it. Any other leaf is halted, and later starts again.
    pub fn keeps_its_place(&self) -> bool {
        !self.children.is_empty() || matches!(self.kind, Kind::Sleep | Kind::SubTree)
    }

    /// The slots at and below it that the work of a `Finally` shares with its wind-down. A host's
    /// `Suspend` puts them aside.
    pub fn spares(&self) -> BTreeSet<Slot> {
        let slots =
            |branch: &Self| -> BTreeSet<_> { branch.all().flat_map(Self::own_slots).collect() };
        let resumable = self.all().filter(|plan| plan.kind == Kind::Finally && !plan.undoes_steps);
        let shared = resumable.filter_map(|plan| {
            Some(&slots(plan.children.first()?) & &slots(plan.children.last()?))
        });
        shared.flatten().collect()
    }

    /// With that of its lane.
    pub fn own_slots(&self) -> impl Iterator<Item = Slot> {
        self.slots.iter().map(|&(_, slot)| slot).chain(self.lane.map(Lane::slot))
    }

    /// How its children share what they keep through a stop: suspended work lasts while its
    /// wind-down runs.
    pub fn flow_of_places(&self) -> Flow {
        match self.kind.row().flow {
            Flow::WindsDown if !self.undoes_steps => Flow::SideBySide,
            flow => flow,
        }
    }

    /// It and its descendants, in pre-order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let plan = pending.pop()?;
            pending.extend(plan.children.iter().rev());
            Some(plan)
        })
    }

    /// Whether it needs this slot only while its child does not run, so that the child can have it.
    pub fn lends(&self, role: Role) -> bool {
        matches!(self.kind, Kind::Delay | Kind::Retry) && matches!(role, Role::Reading | Role::Left)
    }
}

impl Below {
    pub fn of<'a>(plans: impl IntoIterator<Item = &'a Plan>) -> Self {
        let mut plans = plans.into_iter();
        let first = plans.next().map(|plan| plan.below.clone()).unwrap_or_default();
        plans.fold(first, |all, plan| all.and(&plan.below))
    }

    #[must_use]
    pub fn and(self, later: &Self) -> Self {
        Self {
            subtrees: self.subtrees.start..later.subtrees.end,
            commands: self.commands || later.commands,
            wind_downs: self.wind_downs || later.wind_downs,
            helds: self.helds || later.helds,
            debounces: self.debounces || later.debounces,
            waits: self.waits || later.waits,
            memories: self.memories || later.memories,
            lenders: self.lenders || later.lenders,
        }
    }

    pub fn has_subtrees(&self) -> bool {
        !self.subtrees.is_empty()
    }

    pub fn may_wind_down(&self) -> bool {
        self.wind_downs || self.has_subtrees()
    }
}

impl Lane {
    pub fn slot(self) -> Slot {
        let (Self::Whole(slot) | Self::Quarter(slot, _) | Self::Tagged(slot)) = self;
        slot
    }
}

impl Slot {
    pub fn width(self) -> Width {
        let (Self::Root(width) | Self::Shared(width, _) | Self::Kept(width, _)) = self;
        width
    }
}

impl Width {
    /// For values below `end`.
    pub fn below(end: usize) -> Self {
        match end {
            ..=0x100 => Self::U8,
            0x101..=0x1_0000 => Self::U16,
            _ => Self::U32,
        }
    }
}
