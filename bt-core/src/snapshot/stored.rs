//! The stored form of a snapshot. The manual's page on suspending describes it.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Record, Saved, Snapshot};

const VERSION: u8 = 1;

impl<T: Saved<State: Serialize>> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (VERSION, self.fingerprint, &self.state).serialize(serializer)
    }
}

impl<'de, T: Saved<State: Deserialize<'de>>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Version, fingerprint, state) = Deserialize::deserialize(deserializer)?;
        Ok(Self { fingerprint, state })
    }
}

/// It is read first, so that nothing of a later format is.
struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            VERSION => Ok(Self),
            _ => Err(Error::custom("the snapshot is of a format that this bt-core does not know")),
        }
    }
}

impl<const N: usize> Serialize for Record<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_words(&self.0, serializer)
    }
}

/// One copy serves all trees. Zeros at the end are left out, so an idle tree takes one byte.
#[inline(never)]
fn serialize_words<S: Serializer>(mut words: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    while let [earlier @ .., 0] = words {
        words = earlier;
    }
    words.serialize(serializer)
}

impl<'de, const N: usize> Deserialize<'de> for Record<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut record = Self::EMPTY;
        deserialize_words(&mut record.0, deserializer)?;
        Ok(record)
    }
}

#[inline(never)]
fn deserialize_words<'de, D: Deserializer<'de>>(
    words: &mut [u32],
    deserializer: D,
) -> Result<(), D::Error> {
    deserializer.deserialize_seq(Words(words))
}

struct Words<'a>(&'a mut [u32]);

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
