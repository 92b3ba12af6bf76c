//! What a `Watch` node hands to an observer.

use core::fmt;

/// One reading of a `Watch` node, as [`Observer::on_value`](crate::Observer::on_value) gets it.
///
/// It prints as in Rust source, with a text in quotes and escaped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Value<'a> {
    /// An `Option` that is `None`. One that is `Some` gives what it holds.
    None,
    /// A `bool`.
    Bool(bool),
    /// Any unsigned integer.
    Unsigned(u64),
    /// Any signed integer.
    Signed(i64),
    /// An `f32`. It is not widened, which would be a library call on most microcontrollers.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A `&str`.
    Text(&'a str),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(value) => value.fmt(out),
            Self::Unsigned(value) => value.fmt(out),
            Self::Signed(value) => value.fmt(out),
            Self::F32(value) => fmt::Debug::fmt(value, out),
            Self::F64(value) => fmt::Debug::fmt(value, out),
            Self::Text(value) => fmt::Debug::fmt(value, out),
        }
    }
}

/// What a closure of a `Watch` node may return: a `bool`, an integer of up to 64 bits, a float, a
/// `&str` or an `Option` of one. Implement it to watch a type of your own.
///
/// ```
/// use bt_core::{IntoValue, Value};
///
/// enum Gear { Low, High }
///
/// impl IntoValue<'_> for Gear {
///     fn into_value(self) -> Value<'static> {
///         Value::Text(match self { Self::Low => "low", Self::High => "high" })
///     }
/// }
///
/// assert_eq!(Some(Gear::Low).into_value(), Value::Text("low"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`Watch` cannot record a `{Self}`",
    label = "this gives a `{Self}`",
    note = "return a `bool`, an integer of up to 64 bits, a float, a `&str` or an `Option` of one",
    note = "for a `String` use `.as_str()`; for a type of your own, implement `bt_core::IntoValue`"
)]
pub trait IntoValue<'a> {
    /// The value that observers get.
    fn into_value(self) -> Value<'a>;
}

macro_rules! values {
    ($($variant:ident($wide:ty): $($type:ty),*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl<'a> IntoValue<'a> for $type {
            #[inline]
            #[allow(clippy::cast_lossless, reason = "`usize` has no `From`")]
            fn into_value(self) -> Value<'a> {
                Value::$variant(self as $wide)
            }
        }
    )*)*};
}

values! {
    Bool(bool): bool;
    Unsigned(u64): u8, u16, u32, u64, usize;
    Signed(i64): i8, i16, i32, i64, isize;
    F32(f32): f32;
    F64(f64): f64;
}

#[diagnostic::do_not_recommend]
impl<'a, 'text: 'a> IntoValue<'a> for &'text str {
    #[inline]
    fn into_value(self) -> Value<'a> {
        Value::Text(self)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T: IntoValue<'a>> IntoValue<'a> for Option<T> {
    #[inline]
    fn into_value(self) -> Value<'a> {
        self.map_or(Value::None, T::into_value)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'text: 'a> IntoValue<'a> for Value<'text> {
    #[inline]
    fn into_value(self) -> Value<'a> {
        self
    }
}
