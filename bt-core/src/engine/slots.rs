//! Where nodes keep their numbers.
//!
//! What only a run needs, such as a count or a timer, is a [`Slot`] in arrays that the whole `bt!`
//! shares. `bt!` gives the same slot to nodes that never run together. What lasts between runs is
//! a [`Memory`] in the node.

use core::marker::PhantomData;

use super::mark::{Mark, MarkWidth};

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

/// Two bits of the `INDEX`th byte, which is enough for the marks of one leaf.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Quarter<const INDEX: usize, const SHIFT: usize>;

impl<const INDEX: usize, const SHIFT: usize> Variable for Quarter<INDEX, SHIFT> {
    type Value = u8;

    #[inline(always)]
    fn get(&self, slots: &impl Store) -> u8 {
        (Slot::<u8, INDEX>::NEW.get(slots) >> SHIFT) & 0b11
    }

    #[inline(always)]
    fn set(&mut self, slots: &mut impl Store, value: u8) {
        let mut byte = Slot::<u8, INDEX>::NEW;
        let others = byte.get(slots) & !(0b11 << SHIFT);
        byte.set(slots, others | (value << SHIFT));
    }

    fn keep(&self, live: &mut Live<'_, impl Store>) {
        Self.set(&mut live.kept, self.get(live.all));
    }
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

/// An array of slots, or [`Unused`].
pub trait Row<T>: Copy {
    const ZERO: Self;

    fn cells(&self) -> &[T];
    fn cells_mut(&mut self) -> &mut [T];
}

/// Unlike an empty array, it has no alignment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unused;

/// For the mark of a lane whose node never runs.
impl Variable for Unused {
    type Value = u8;

    #[inline(always)]
    fn get(&self, _: &impl Store) -> u8 {
        0
    }

    #[inline(always)]
    fn set(&mut self, _: &mut impl Store, _: u8) {}
}

impl<T> Row<T> for Unused {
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

macro_rules! slots {
    ($($row:ident, $row_mut:ident: $array:ident of $value:ty;)*) => {
        /// The root's mark and every slot of one `bt!`.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        // The narrowest come first: they pad least, and a Cortex-M0 reaches them in one instruction.
        #[repr(C)]
        pub struct Slots<M, $($array),*> {
            root: M,
            $($row: $array,)*
        }

        /// [`Slots`] of any size.
        pub trait Store: Copy {
            /// All zero, which keeps a `static` tree out of flash.
            const EMPTY: Self;
            /// The first mark that the root cannot hold.
            const MARK_LIMIT: u32;

            fn root_mark(&self) -> Mark;
            fn set_root_mark(&mut self, mark: Mark);
            $(
                fn $row(&self) -> &[$value];
                fn $row_mut(&mut self) -> &mut [$value];
            )*
        }

        impl<M: MarkWidth, $($array: Row<$value>),*> Store for Slots<M, $($array),*> {
            const EMPTY: Self = Self { root: M::IDLE, $($row: $array::ZERO),* };
            const MARK_LIMIT: u32 = M::LIMIT;

            #[inline(always)]
            fn root_mark(&self) -> Mark {
                self.root.into()
            }

            #[inline(always)]
            fn set_root_mark(&mut self, mark: Mark) {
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
            impl<const LEN: usize> Row<$value> for [$value; LEN] {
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

                #[inline]
                fn get(&self, slots: &impl Store) -> $value {
                    slots.$row().get(INDEX).copied().unwrap_or_default()
                }

                #[inline]
                fn set(&mut self, slots: &mut impl Store, value: $value) {
                    debug_assert!(INDEX < slots.$row().len(), "`bt!` left out a slot");
                    if let Some(slot) = slots.$row_mut().get_mut(INDEX) {
                        *slot = value;
                    }
                }

                fn keep(&self, live: &mut Live<'_, impl Store>) {
                    Self::NEW.clone().set(&mut live.kept, self.get(live.all));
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
