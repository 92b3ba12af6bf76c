//! The values of `Watch` nodes.

use std::{fmt, str};

use anyhow::{Context, Result};

use super::input::Input;
use crate::escape::visible;

const TEXT: u8 = 0x80;
const LONGEST_TEXT: usize = 64;

/// A value as a dump has it, so floats compare by their bits. It prints as in Rust source.
#[derive(Clone, PartialEq, Eq)]
pub struct Reading(Box<[u8]>);

enum Value<'a> {
    Unknown,
    None,
    Bool(bool),
    Integer(i128),
    F32(f32),
    F64(f64),
    Text(&'a str),
}

impl Reading {
    /// That of a value which has not been read.
    pub fn unknown() -> Self {
        Self(Box::new([0]))
    }

    pub fn is_known(&self) -> bool {
        *self.0 != [0]
    }

    /// Gives `None` where the input ends.
    pub fn read(input: &mut Input<'_>) -> Option<Result<Self>> {
        let &first = input.0.first()?;
        let length = 1 + usize::from(first & if first < TEXT { 0x0f } else { !TEXT });
        let reading = Self(Some(input.up_to(length)).filter(|read| read.len() == length)?.into());
        Some(reading.value().is_some().then_some(reading).context("a value is impossible"))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// What a plot shows for it, if it is a finite number.
    #[expect(clippy::cast_precision_loss, reason = "a plot needs no more")]
    pub fn number(&self) -> Option<f64> {
        let number = match self.value()? {
            Value::Integer(number) => number as f64,
            // Through its text, so that 0.1 does not become 0.10000000149.
            Value::F32(number) => number.to_string().parse().ok()?,
            Value::F64(number) => number,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    fn value(&self) -> Option<Value<'_>> {
        let (&first, rest) = self.0.split_first()?;
        if first >= TEXT {
            return str::from_utf8(rest)
                .ok()
                .filter(|_| rest.len() <= LONGEST_TEXT)
                .map(Value::Text);
        }
        let mut bits = [0; 8];
        bits.get_mut(..rest.len())?.copy_from_slice(rest);
        let bits = u64::from_le_bytes(bits);
        Some(match first >> 4 {
            0 if rest.is_empty() => Value::Unknown,
            1 if rest.is_empty() => Value::None,
            2 if bits <= 1 => Value::Bool(bits == 1),
            3 => Value::Integer(bits.into()),
            4 => Value::Integer(i128::from(bits >> 1) ^ -i128::from(bits & 1)),
            5 => Value::F32(f32::from_bits(bits.try_into().ok()?)),
            6 => Value::F64(f64::from_bits(bits)),
            _ => return None,
        })
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value().unwrap_or(Value::Unknown) {
            Value::Unknown => Ok(()),
            Value::None => out.write_str("None"),
            Value::Bool(value) => write!(out, "{value}"),
            Value::Integer(value) => write!(out, "{value}"),
            Value::F32(value) => write!(out, "{value:?}"),
            Value::F64(value) => write!(out, "{value:?}"),
            Value::Text(text) => {
                write!(out, "\"{}\"", visible(&text.replace('\\', r"\\").replace('"', "\\\"")))
            }
        }
    }
}
