//! Numbers distinct values, so that a state is two numbers however large its parts are.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A value's number in its [`Store`]. They count up from 0.
pub(crate) type Id = u32;

/// The number of the value that would come after `count` others.
pub(crate) fn id_after(count: usize) -> Id {
    Id::try_from(count).expect("the search has outgrown its 32-bit numbers")
}

/// Keeps whole values and compares them, so two with one hash are still told apart.
pub(crate) struct Store<V> {
    values: Vec<V>,
    table: Table,
}

impl<V: Eq + Hash> Store<V> {
    pub(crate) fn starting_with(first: V) -> Self {
        let mut store = Self { values: Vec::new(), table: Table::default() };
        store.intern(first);
        store
    }

    /// The number of `value`, which is kept if it is new.
    pub(crate) fn intern(&mut self, value: V) -> Id {
        let mut digest = Digest::default();
        value.hash(&mut digest);
        let is_it = |id: Id| self.values[id as usize] == value;
        let id = self.table.find_or_add(&digest, size_of::<V>(), &is_it);
        if id as usize == self.values.len() {
            self.values.push(value);
        }
        id
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// An estimate of the memory in use, with what the values own on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes
    }
}

impl<V> Index<Id> for Store<V> {
    type Output = V;

    fn index(&self, id: Id) -> &V {
        &self.values[id as usize]
    }
}

/// The part of a store that is the same for all types, so that it is compiled once.
#[derive(Default)]
struct Table {
    slots: HashTable<Slot>,
    bytes: usize,
}

struct Slot {
    hash: u32,
    id: Id,
}

impl Table {
    fn find_or_add(&mut self, digest: &Digest, size: usize, is_it: &dyn Fn(Id) -> bool) -> Id {
        #[allow(clippy::cast_possible_truncation, reason = "half a hash is still a hash")]
        let hash = digest.finish() as u32;
        // The table reads both ends of a hash.
        let widen = |hash| u64::from(hash) << 32 | u64::from(hash);
        if let Some(slot) = self.slots.find(widen(hash), |slot| slot.hash == hash && is_it(slot.id))
        {
            return slot.id;
        }
        let id = id_after(self.slots.len());
        self.slots.insert_unique(widen(hash), Slot { hash, id }, |slot| widen(slot.hash));
        self.bytes += size.max(digest.bytes) + 2 * size_of::<Slot>();
        id
    }
}

/// Hashes a value and weighs it. Only its `Hash` can tell that a value holds a growing `Vec`.
#[derive(Default)]
struct Digest {
    hasher: FxHasher,
    bytes: usize,
}

macro_rules! write_numbers {
    ($($write:ident: $number:ty),*) => {$(
        #[inline]
        fn $write(&mut self, number: $number) {
            self.bytes += size_of::<$number>();
            self.hasher.$write(number);
        }
    )*};
}

impl Hasher for Digest {
    write_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    /// Enums hash their variant this way, and mostly store it in a byte.
    #[inline]
    fn write_isize(&mut self, variant: isize) {
        self.bytes += 1;
        self.hasher.write_isize(variant);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += size_of::<&[u8]>() + bytes.len();
        self.hasher.write(bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(PartialEq, Eq)]
    struct Colliding(u8);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    #[test]
    fn values_with_one_hash_stay_distinct() {
        let mut store = Store::starting_with(Colliding(7));
        assert_eq!([8, 7, 9, 8].map(|value| store.intern(Colliding(value))), [1, 0, 2, 1]);
    }

    #[test]
    fn the_heap_is_weighed() {
        assert!(Store::starting_with(vec![0_u32; 1_000]).bytes() >= 4_000);
        assert!(Store::starting_with(vec!["a"; 1_000]).bytes() >= 1_000 * size_of::<&str>());
    }
}
