//! The stored form of a snapshot. The manual's page on suspending describes it.

use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Snapshot;
use super::members::{Members, Record};
use super::saved::Saved;

const VERSION: u8 = 1;
/// The version and the fingerprint.
const HEAD: usize = 2;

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
        let mut tuple = serializer.serialize_tuple(HEAD + T::State::COUNT)?;
        tuple.serialize_element(&VERSION)?;
        tuple.serialize_element(&self.fingerprint)?;
        self.state.write(&mut tuple)?;
        tuple.end()
    }
}

impl<'de, T: Saved<State: Read<'de>>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut snapshot = Self::empty();
        deserializer.deserialize_tuple(HEAD + T::State::COUNT, &mut snapshot)?;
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
        // It is read first, so that nothing of a later format is.
        if there::<u8, _>(from.next_element())? != VERSION {
            return Err(Error::custom(
                "the snapshot is of a format that this bt-core does not know",
            ));
        }
        self.fingerprint = there(from.next_element())?;
        self.state.read(&mut from)
    }
}

#[inline]
fn there<T, E: Error>(element: Result<Option<T>, E>) -> Result<T, E> {
    element?.ok_or_else(|| Error::custom("the snapshot is cut short"))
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

impl<const N: usize> Write for Record<N> {
    #[inline]
    fn write<S: SerializeTuple>(&self, to: &mut S) -> Result<(), S::Error> {
        write_words(&self.0, to)
    }
}

/// One copy serves all trees. Zeros at the end are left out, so an idle tree takes one byte.
#[inline(never)]
fn write_words<S: SerializeTuple>(mut words: &[u32], to: &mut S) -> Result<(), S::Error> {
    while let [earlier @ .., 0] = words {
        words = earlier;
    }
    to.serialize_element(words)
}

impl<'de, const N: usize> Read<'de> for Record<N> {
    #[inline]
    fn read<A: SeqAccess<'de>>(&mut self, from: &mut A) -> Result<(), A::Error> {
        read_words(&mut self.0, from)
    }
}

#[inline(never)]
fn read_words<'de, A: SeqAccess<'de>>(words: &mut [u32], from: &mut A) -> Result<(), A::Error> {
    there(from.next_element_seed(Words(words)))
}

struct Words<'a>(&'a mut [u32]);

impl<'de> DeserializeSeed<'de> for Words<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Words<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the places and counts of a tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut given: A) -> Result<(), A::Error> {
        let mut places = self.0.iter_mut();
        while let Some(word) = given.next_element()? {
            let too_many = || Error::custom("the snapshot has more places than this tree");
            *places.next().ok_or_else(too_many)? = word;
        }
        Ok(())
    }
}
