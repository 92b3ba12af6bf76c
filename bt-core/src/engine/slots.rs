//! Where nodes keep their numbers.
//!
//! What only a run needs, such as a count or a timer, is a [`Slot`] in arrays that the whole `bt!`
//! shares. `bt!` gives the same slot to nodes that never run together. What lasts between runs is
//! a [`Memory`] in the node.

use core::marker::PhantomData;

/// Holds every count that is not a literal.
#[cfg(not(target_pointer_width = "16"))]
pub type Wide = usize;
// A type of its own there too, since each width has its own slots.
#[cfg(target_pointer_width = "16")]
pub type Wide = i64;

/// A number that a node keeps.
pub trait Variable {
    type Value: Copy;

    fn get(&self, slots: &impl Store) -> Self::Value;
    fn set(&mut self, slots: &mut impl Store, value: Self::Value);

    /// Zeroes a [`Memory`]. A slot is set anew by every run.
    #[inline]
    fn forget(&mut self) {}

    /// Says that the value still matters. See [`Live`].
    #[inline]
    fn keep(&self, _: &mut Live<'_, impl Store>) {}
}

/// The `INDEX`th `T` of a tree's [`Slots`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot<T, const INDEX: usize>(PhantomData<T>);

impl<T, const INDEX: usize> Slot<T, INDEX> {
    pub const NEW: Self = Self(PhantomData);
}

/// A value in the node itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Memory<T>(pub T);

impl<T: Copy + Default> Variable for Memory<T> {
    type Value = T;

    #[inline(always)]
    fn get(&self, _: &impl Store) -> T {
        self.0
    }

    #[inline(always)]
    fn set(&mut self, _: &mut impl Store, value: T) {
        self.0 = value;
    }

    #[inline]
    fn forget(&mut self) {
        self.0 = T::default();
    }
}

/// Collects the slots that running nodes use, so that trees compare without what earlier runs
/// left behind. Nothing has to be cleared during a tick for that.
pub struct Live<'a, S> {
    pub(super) all: &'a S,
    pub(super) kept: S,
}

/// An integer that stores a mark. `bt!` picks the narrowest that will do.
pub trait MarkWidth: Copy + Into<usize> {
    const IDLE: Self;
    const LIMIT: u32;

    fn narrow(mark: usize) -> Self;
}

macro_rules! widths {
    ($($width:ty),*) => {$(
        impl MarkWidth for $width {
            const IDLE: Self = 0;
            const LIMIT: u32 = 1 << <$width>::BITS;

            #[inline(always)]
            #[allow(clippy::cast_possible_truncation)]
            fn narrow(mark: usize) -> Self {
                mark as Self
            }
        }
    )*};
}

widths!(u8, u16);

/// Where a [mark](super::mark) is stored.
pub trait MarkSlot {
    /// The first mark that it cannot hold. The root's depends on the [`Store`].
    const LIMIT: u32;
    /// See [`Primed`].
    const IS_PRIMED: bool = false;

    fn mark(slots: &impl Store) -> usize;
    fn set_mark(slots: &mut impl Store, mark: usize);

    /// `set_mark` for each of a parent's lanes in turn.
    #[inline(always)]
    fn open(slots: &mut impl Store, mark: usize) {
        Self::set_mark(slots, mark);
    }

    /// Whether it is not idle.
    #[inline(always)]
    fn is_open(slots: &impl Store) -> bool {
        Self::mark(slots) != 0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AtRoot;

impl MarkSlot for AtRoot {
    const LIMIT: u32 = u32::MAX;

    #[inline(always)]
    fn mark(slots: &impl Store) -> usize {
        slots.root_mark()
    }

    #[inline(always)]
    fn set_mark(slots: &mut impl Store, mark: usize) {
        slots.set_root_mark(mark);
    }
}

impl<T: MarkWidth, const INDEX: usize> MarkSlot for Slot<T, INDEX>
where
    Self: Variable<Value = T>,
{
    const LIMIT: u32 = T::LIMIT;

    #[inline(always)]
    fn mark(slots: &impl Store) -> usize {
        Self::NEW.get(slots).into()
    }

    #[inline(always)]
    fn set_mark(slots: &mut impl Store, mark: usize) {
        Self(PhantomData).set(slots, T::narrow(mark));
    }
}

/// Two bits of the `INDEX`th byte, which is enough for the marks of one leaf.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Quarter<const INDEX: usize, const SHIFT: usize>;

impl<const INDEX: usize, const SHIFT: usize> MarkSlot for Quarter<INDEX, SHIFT> {
    const LIMIT: u32 = 4;

    #[inline(always)]
    fn mark(slots: &impl Store) -> usize {
        (Slot::<u8, INDEX>::mark(slots) >> SHIFT) & 0b11
    }

    #[inline(always)]
    fn set_mark(slots: &mut impl Store, mark: usize) {
        let others = Slot::<u8, INDEX>::mark(slots) & !(0b11 << SHIFT);
        Slot::<u8, INDEX>::set_mark(slots, others | (mark << SHIFT));
    }

    // Siblings have a byte to themselves, so the first need not read it.
    #[inline(always)]
    fn open(slots: &mut impl Store, mark: usize) {
        let earlier = if SHIFT == 0 { 0 } else { Slot::<u8, INDEX>::mark(slots) };
        Slot::<u8, INDEX>::set_mark(slots, earlier | (mark << SHIFT));
    }
}

/// A [`Quarter`] for a leaf in a `Parallel`. The parent stores that the leaf is running before its
/// first tick, for all such leaves at once, so that no later tick has to.
///
/// It is idle, or has one of the leaf's marks, 2 and 3. So each question tests one bit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Primed<const INDEX: usize, const SHIFT: usize>;

impl<const INDEX: usize, const SHIFT: usize> MarkSlot for Primed<INDEX, SHIFT> {
    const LIMIT: u32 = 4;
    const IS_PRIMED: bool = true;

    #[inline(always)]
    fn mark(slots: &impl Store) -> usize {
        let bits = Quarter::<INDEX, SHIFT>::mark(slots);
        if bits & 1 == 0 { bits & 2 } else { 3 }
    }

    #[inline(always)]
    fn set_mark(slots: &mut impl Store, mark: usize) {
        Quarter::<INDEX, SHIFT>::set_mark(slots, mark);
    }

    #[inline(always)]
    fn open(slots: &mut impl Store, mark: usize) {
        Quarter::<INDEX, SHIFT>::open(slots, mark);
    }

    #[inline(always)]
    fn is_open(slots: &impl Store) -> bool {
        Quarter::<INDEX, SHIFT>::mark(slots) & 2 != 0
    }
}

/// For a node that never runs.
impl MarkSlot for Unused {
    const LIMIT: u32 = 2;

    #[inline(always)]
    fn mark(_: &impl Store) -> usize {
        0
    }

    #[inline(always)]
    fn set_mark(_: &mut impl Store, _: usize) {}
}

/// An array of slots, or [`Unused`].
pub trait Cells<T>: Copy {
    const ZERO: Self;

    fn cells(&self) -> &[T];
    fn cells_mut(&mut self) -> &mut [T];
}

/// Unlike an empty array, it has no alignment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unused;

impl<T> Cells<T> for Unused {
    const ZERO: Self = Self;

    #[inline(always)]
    fn cells(&self) -> &[T] {
        &[]
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [T] {
        &mut []
    }
}

/// The root's mark and every slot of one `bt!`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The narrowest come first: they pad least, and a Cortex-M0 reaches them in one instruction. The
// first lane has the tree's own address, which saves a register there.
#[repr(C)]
pub struct Slots<M, Bytes, Halves, Words, Sizes, Longs> {
    bytes: Bytes,
    root: M,
    halves: Halves,
    words: Words,
    sizes: Sizes,
    longs: Longs,
}

macro_rules! slots {
    ($($row:ident, $row_mut:ident: $array:ident of $value:ty;)*) => {
        /// [`Slots`] of any size.
        pub trait Store: Copy {
            /// All zero, which keeps a `static` tree out of flash.
            const EMPTY: Self;
            /// The first mark that the root cannot hold.
            const MARK_LIMIT: u32;

            fn root_mark(&self) -> usize;
            fn set_root_mark(&mut self, mark: usize);
            $(
                fn $row(&self) -> &[$value];
                fn $row_mut(&mut self) -> &mut [$value];
            )*
        }

        impl<M: MarkWidth, $($array: Cells<$value>),*> Store for Slots<M, $($array),*> {
            const EMPTY: Self = Self { root: M::IDLE, $($row: $array::ZERO),* };
            const MARK_LIMIT: u32 = M::LIMIT;

            #[inline(always)]
            fn root_mark(&self) -> usize {
                self.root.into()
            }

            #[inline(always)]
            fn set_root_mark(&mut self, mark: usize) {
                self.root = M::narrow(mark);
            }

            $(
                #[inline(always)]
                fn $row(&self) -> &[$value] {
                    self.$row.cells()
                }

                #[inline(always)]
                fn $row_mut(&mut self) -> &mut [$value] {
                    self.$row.cells_mut()
                }
            )*
        }

        $(
            impl<const LEN: usize> Cells<$value> for [$value; LEN] {
                const ZERO: Self = [0; LEN];

                #[inline(always)]
                fn cells(&self) -> &[$value] {
                    self
                }

                #[inline(always)]
                fn cells_mut(&mut self) -> &mut [$value] {
                    self
                }
            }

            impl<const INDEX: usize> Variable for Slot<$value, INDEX> {
                type Value = $value;

                #[cfg_attr(merge_ticks, inline(always))]
                fn get(&self, slots: &impl Store) -> $value {
                    slots.$row().get(INDEX).copied().unwrap_or_default()
                }

                #[cfg_attr(merge_ticks, inline(always))]
                fn set(&mut self, slots: &mut impl Store, value: $value) {
                    debug_assert!(INDEX < slots.$row().len(), "`bt!` left out a slot");
                    if let Some(slot) = slots.$row_mut().get_mut(INDEX) {
                        *slot = value;
                    }
                }

                fn keep(&self, live: &mut Live<'_, impl Store>) {
                    Self(PhantomData).set(&mut live.kept, self.get(live.all));
                }
            }
        )*
    };
}

slots! {
    bytes, bytes_mut: Bytes of u8;
    halves, halves_mut: Halves of u16;
    words, words_mut: Words of u32;
    sizes, sizes_mut: Sizes of Wide;
    longs, longs_mut: Longs of u64;
}
