//! Numbers distinct values, so that a state is two numbers however large its parts are.

use std::hash::{Hash, Hasher};
use std::mem;
use std::ops::Index;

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

impl<V: Clone + Eq + Hash> Store<V> {
    pub(crate) fn starting_with(first: V) -> Self {
        let mut table = Table::new();
        table.find_or_add(hash_of(&first), &|_| false);
        Self { values: vec![first], table }
    }

    /// The number of `value`. If it is new a clone is kept, since that has no spare capacity.
    pub(crate) fn intern(&mut self, value: &V) -> Id {
        let id = self.table.find_or_add(hash_of(value), &|id| self.values[id as usize] == *value);
        if id as usize == self.values.len() {
            self.values.push(value.clone());
        }
        id
    }

    /// The same for a value that is often the one numbered `guess`, which saves looking it up.
    pub(crate) fn intern_near(&mut self, value: &V, guess: Id) -> Id {
        if self.values[guess as usize] == *value { guess } else { self.intern(value) }
    }

    /// Whether a value no longer hashes as it did when it was stored.
    pub(crate) fn has_changed(&self, id: Id) -> bool {
        hash_of(&self.values[id as usize]) != self.table.hashes[id as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// The memory in use, without what the values own on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.len() * (size_of::<V>() + size_of::<u32>()) + size_of_val(&*self.table.slots)
    }
}

impl<V> Index<Id> for Store<V> {
    type Output = V;

    fn index(&self, id: Id) -> &V {
        &self.values[id as usize]
    }
}

#[allow(clippy::cast_possible_truncation, reason = "half a hash is still a hash")]
fn hash_of(value: &impl Hash) -> u32 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish() as u32
}

/// The part of a store that is the same for all types, so that it is compiled once.
///
/// It probes by hand because proofs run in debug builds, where a library's table, whose SIMD steps
/// are all calls there, takes an eighth of a search.
struct Table {
    /// At most half full, and a power of two long.
    slots: Box<[Slot]>,
    /// By value.
    hashes: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: Id,
}

const EMPTY: Slot = Slot { hash: 0, id: Id::MAX };

impl Table {
    fn new() -> Self {
        Self { slots: Box::new([EMPTY; 16]), hashes: Vec::new() }
    }

    fn find_or_add(&mut self, hash: u32, is_it: &dyn Fn(Id) -> bool) -> Id {
        let place = self.probe(hash, is_it);
        if self.slots[place].id != EMPTY.id {
            return self.slots[place].id;
        }
        let id = id_after(self.hashes.len());
        self.slots[place] = Slot { hash, id };
        self.hashes.push(hash);
        if 2 * self.hashes.len() > self.slots.len() {
            let larger = vec![EMPTY; 2 * self.slots.len()].into();
            for slot in mem::replace(&mut self.slots, larger) {
                if slot.id != EMPTY.id {
                    self.slots[self.probe(slot.hash, &|_| false)] = slot;
                }
            }
        }
        id
    }

    /// The place of the value, or the empty one where it belongs.
    fn probe(&self, hash: u32, is_it: &dyn Fn(Id) -> bool) -> usize {
        let (mask, mut place, mut stride) = (self.slots.len() - 1, hash as usize, 0);
        loop {
            let slot = self.slots[place & mask];
            if slot.id == EMPTY.id || (slot.hash == hash && is_it(slot.id)) {
                return place & mask;
            }
            stride += 1;
            place = (place & mask) + stride;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u8);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    #[test]
    fn numbers_outlast_the_growth_of_the_table() {
        let mut store = Store::starting_with(0_u32);
        for _ in 0..2 {
            assert!((0..1_000).all(|value| store.intern(&value) == value));
        }
    }

    #[test]
    fn values_with_one_hash_stay_distinct() {
        let mut store = Store::starting_with(Colliding(7));
        assert_eq!([8, 7, 9, 8].map(|value| store.intern(&Colliding(value))), [1, 0, 2, 1]);
    }
}
