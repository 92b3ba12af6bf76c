//! Numbers the marks of a tree, and gives a lane to each child that keeps its own.
//!
//! bt-core checks every node's marks against its rule, so a tree on which the two disagree does not
//! build.

use std::ops::Range;

use bt_syntax::catalog::{Flow, Kind, Start};

use crate::model::ValidNode;

/// Those before it say how the last run ended, or that the tree winds down.
const FIRST_AT_THE_ROOT: usize = 5;
/// Those before it say that the child is idle or has yet to start. One that can wind down has one
/// more, for a reset that has to wait.
const FIRST_IN_A_LANE: usize = 2;

/// A node and its place.
pub struct Placed<'a> {
    pub node: &'a ValidNode,
    /// Its own. Those of the children that share its lane follow.
    pub marks: Range<usize>,
    /// Its own lane, unless it shares its parent's.
    pub lane: Option<Lane>,
    pub children: Vec<Placed<'a>>,
}

/// Where a child's mark is stored.
#[derive(Clone, Copy)]
pub enum Lane {
    Root,
    /// The child never runs.
    Unused,
    Quarter(Bits),
    /// The same for a leaf whose parent starts all its children.
    Primed(Bits),
    Slot(Width, usize),
}

/// Two bits of a byte.
#[derive(Clone, Copy)]
pub struct Bits {
    pub byte: usize,
    pub shift: usize,
}

/// The type of a slot.
#[derive(Clone, Copy)]
pub enum Width {
    U8,
    U16,
    U32,
    /// For a count that is not a literal.
    Wide,
    U64,
}

impl Width {
    pub const ALL: [Self; 5] = [Self::U8, Self::U16, Self::U32, Self::Wide, Self::U64];

    pub fn name(self) -> &'static str {
        match self {
            Self::U8 => "u8",
            Self::U16 => "u16",
            Self::U32 => "u32",
            Self::Wide => "Wide",
            Self::U64 => "u64",
        }
    }

    fn of_marks(end: usize) -> Self {
        if end <= 1 << 8 { Self::U8 } else { Self::U16 }
    }
}

/// How many slots of each width are taken.
#[derive(Clone, Copy, Default)]
pub struct Taken([usize; Width::ALL.len()]);

impl Taken {
    pub fn count(self, width: Width) -> usize {
        self.0.get(width as usize).copied().unwrap_or_default()
    }

    /// Gives the index of a new slot.
    pub fn take(&mut self, width: Width) -> usize {
        let index = self.count(width);
        if let Some(count) = self.0.get_mut(width as usize) {
            *count += 1;
        }
        index
    }

    pub fn max(self, other: Self) -> Self {
        Self(Width::ALL.map(|width| self.count(width).max(other.count(width))))
    }

    /// Lets each child take slots, the same ones as those that never run beside it. `visit` gets
    /// those that are taken before the child, and gives those taken after it.
    pub fn share<T>(
        mut self,
        flow: Flow,
        children: impl ExactSizeIterator<Item = T>,
        mut visit: impl FnMut(T, Self) -> Self,
    ) -> Self {
        let strands = flow.strands(children.len());
        let mut children = children;
        for strand in strands {
            let before = self;
            for child in children.by_ref().take(strand.len()) {
                self = self.max(visit(child, before));
            }
        }
        self
    }
}

pub struct Placement<'a> {
    pub child: Placed<'a>,
    pub root_width: Width,
    /// The slots that lanes take. Those of counts and timers follow.
    pub lanes: Taken,
}

pub fn of(root: &ValidNode) -> Placement<'_> {
    let mut next_mark = FIRST_AT_THE_ROOT;
    let (child, lanes) = place(root, &mut next_mark, Taken::default());
    Placement { child, root_width: Width::of_marks(next_mark), lanes }
}

/// Whether there may be a `Finally` at or below `node`.
pub fn may_wind_down(node: &ValidNode) -> bool {
    node.contains(Kind::Finally) || node.contains(Kind::SubTree)
}

fn place<'a>(node: &'a ValidNode, next_mark: &mut usize, taken: Taken) -> (Placed<'a>, Taken) {
    let row = node.kind.row();
    let may_be_held_back = match row.start {
        Start::Quiet => false,
        Start::Command => true,
        Start::Preempting => node.arguments.preempts(),
        Start::CommandWith(name) => node.arguments.get(name).is_some(),
    };
    let own = usize::from(may_be_held_back) + row.rest.marks(may_wind_down(node));
    let marks = *next_mark..*next_mark + own;
    *next_mark = marks.end;

    let (mut children, mut ends) = (Vec::new(), Vec::new());
    let mut taken = taken.share(row.flow, node.children.iter(), |child, taken| {
        let mut in_lane = FIRST_IN_A_LANE + usize::from(may_wind_down(child));
        let next_mark = if row.flow.has_lanes() { &mut in_lane } else { &mut *next_mark };
        let (child, taken) = place(child, next_mark, taken);
        children.push(child);
        ends.push(in_lane);
        taken
    });
    if row.flow.has_lanes() {
        for (child, lane) in children.iter_mut().zip(lanes(&ends, &mut taken)) {
            let starts_all = matches!(node.kind, Kind::Parallel | Kind::ParallelAll);
            let is_plain_leaf = child.children.is_empty() && child.node.kind != Kind::SubTree;
            child.lane = Some(match lane {
                Lane::Quarter(place) if starts_all && is_plain_leaf => Lane::Primed(place),
                lane => lane,
            });
        }
    }
    (Placed { node, marks, lane: None, children }, taken)
}

/// The lanes of siblings whose marks end at `ends`.
fn lanes(ends: &[usize], taken: &mut Taken) -> Vec<Lane> {
    // Packing takes a few instructions at each use, which one lane alone would not repay.
    let packs = ends.iter().filter(|&&end| end > FIRST_IN_A_LANE && end <= 4).count() > 1;
    let (mut byte, mut packed) = (0, 0);
    let lane = |&end: &usize| {
        if end == FIRST_IN_A_LANE {
            return Lane::Unused;
        }
        if end > 4 || !packs {
            let width = Width::of_marks(end);
            return Lane::Slot(width, taken.take(width));
        }
        let shift = 2 * (packed % 4);
        if shift == 0 {
            byte = taken.take(Width::U8);
        }
        packed += 1;
        Lane::Quarter(Bits { byte, shift })
    };
    ends.iter().map(lane).collect()
}
