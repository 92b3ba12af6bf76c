//! The stored form of a snapshot. The manual's page on suspending describes it.

use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::members::{Members, Words};
use super::saved::Saved;
use super::{Snapshot, VERSION};

/// [`Members`] whose values are `Serialize`.
pub trait Write {
    /// # Errors
    /// Those of the format.
    fn write<S: SerializeTuple>(&self, to: &mut S) -> Result<(), S::Error>;
}

/// [`Members`] whose values are `Deserialize`.
pub trait Read<'de> {
    /// # Errors
    /// Those of the format.
    fn read<A: SeqAccess<'de>>(&mut self, from: &mut A) -> Result<(), A::Error>;
}

impl<T: Saved<State: Write>> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(1 + T::State::COUNT)?;
        tuple.serialize_element(&Numbers(self))?;
        self.state.write(&mut tuple)?;
        tuple.end()
    }
}

impl<'de, T: Saved<State: Read<'de>>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut snapshot = Self::empty();
        deserializer.deserialize_tuple(1 + T::State::COUNT, &mut snapshot)?;
        Ok(snapshot)
    }
}

#[doc(hidden)]
impl<'de, T: Saved<State: Read<'de>>> Visitor<'de> for &mut Snapshot<T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the snapshot of a tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<(), A::Error> {
        there(from.next_element_seed(Numbers(&mut *self)))?;
        self.state.read(&mut from)
    }
}

#[inline]
fn there<T, E: Error>(element: Result<Option<T>, E>) -> Result<T, E> {
    element?.ok_or_else(|| Error::custom("the snapshot is cut short"))
}

impl Write for () {
    #[inline]
    fn write<S: SerializeTuple>(&self, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }
}

impl<'de> Read<'de> for () {
    #[inline]
    fn read<A: SeqAccess<'de>>(&mut self, _: &mut A) -> Result<(), A::Error> {
        Ok(())
    }
}

impl<A: Write, B: Write> Write for (A, B) {
    #[inline]
    fn write<S: SerializeTuple>(&self, to: &mut S) -> Result<(), S::Error> {
        self.0.write(to)?;
        self.1.write(to)
    }
}

impl<'de, A: Read<'de>, B: Read<'de>> Read<'de> for (A, B) {
    #[inline]
    fn read<Q: SeqAccess<'de>>(&mut self, from: &mut Q) -> Result<(), Q::Error> {
        self.0.read(from)?;
        self.1.read(from)
    }
}

impl<V: Serialize> Write for Option<V> {
    #[inline(never)]
    fn write<S: SerializeTuple>(&self, to: &mut S) -> Result<(), S::Error> {
        to.serialize_element(self)
    }
}

impl<'de, V: Deserialize<'de>> Read<'de> for Option<V> {
    #[inline(never)]
    fn read<A: SeqAccess<'de>>(&mut self, from: &mut A) -> Result<(), A::Error> {
        *self = there(from.next_element())?;
        Ok(())
    }
}

/// The sequence of `u32` with which a snapshot begins.
struct Numbers<S>(S);

impl<T: Saved> Serialize for Numbers<&Snapshot<T>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut words = self.0.words;
        serializer.collect_seq((0..self.0.used).map(|at| words.word(at).map_or(0, |word| *word)))
    }
}

impl<'de, T: Saved> DeserializeSeed<'de> for Numbers<&mut Snapshot<T>> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Saved> Visitor<'de> for Numbers<&mut Snapshot<T>> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the places and counts of a tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut given: A) -> Result<(), A::Error> {
        let Snapshot { words, used, .. } = self.0;
        while let Some(word) = given.next_element()? {
            if *used == 0 && word != VERSION {
                return Err(Error::custom(
                    "the snapshot is of a format that this bt-core does not know",
                ));
            }
            let too_many = || Error::custom("the snapshot has more places than this tree");
            *words.word(*used).ok_or_else(too_many)? = word;
            *used = used.wrapping_add(1);
        }
        Ok(())
    }
}
