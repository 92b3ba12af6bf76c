//! The types of keys and ports, and their literals.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    /// With its name in Rust.
    Integer(&'static str),
    Real(&'static str),
    Text,
    /// Its literals are milliseconds.
    Duration,
    /// A `SharedQueue`, which a loop empties.
    Queue(Box<Type>),
    /// One that a loop copies.
    Vector(Box<Type>),
    Placeholder(String),
}

pub const I64: Type = Type::Integer("i64");
pub const F64: Type = Type::Real("f64");
/// From here on, an `f64` lacks some whole numbers.
pub const LARGE: i64 = 1 << 53;

impl Type {
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Bool | Self::Integer(_) | Self::Real(_))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Integer(_))
    }

    /// Whether it has whole numbers that an `f64` lacks.
    pub fn has_64_bits(&self) -> bool {
        matches!(self, Self::Integer("i64" | "u64"))
    }

    /// The number, `bool` or `Text` that has this name in a module.
    pub fn from_rust(name: &str) -> Option<Self> {
        let integers = ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"].map(Self::Integer);
        let others = [Self::Real("f32"), F64, Self::Bool, Self::Text];
        integers.into_iter().chain(others).find(|ty| ty.to_string() == name)
    }

    pub fn is_copy(&self) -> bool {
        self.is_numeric() || *self == Self::Duration
    }

    /// The narrowest type for values of both. Text stands for any number.
    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Text, number) | (number, Self::Text) if number.is_numeric() => Self::Text,
            _ if !self.is_numeric() || !other.is_numeric() => self.clone(),
            (Self::Real(_), _) | (_, Self::Real(_)) => F64,
            _ => I64,
        }
    }

    /// What a literal of a port looks like. `007` is text, as it would lose its zeros.
    pub fn guess(literal: &str) -> Self {
        let is_real =
            literal.contains(['.', 'e', 'E']) && literal.parse().is_ok_and(f64::is_finite);
        match literal.parse::<i64>() {
            Ok(number) if number.to_string() == literal => I64,
            Err(_) if is_real => F64,
            Err(_) if boolean(literal).is_some() => Self::Bool,
            _ => Self::Text,
        }
    }

    /// Whether this type has all of `text`. Conversions drop what follows a number.
    pub fn holds(&self, text: &str) -> bool {
        let is_whole = match self {
            Self::Integer(_) => integer(text).is_some() || boolean(text).is_some(),
            Self::Real(_) => text.trim().parse::<f64>().is_ok() || boolean(text).is_some(),
            _ => true,
        };
        is_whole && self.literal(text).is_some()
    }

    /// The Rust for what `convertFromString` makes of `text`, if it makes anything.
    pub fn literal(&self, text: &str) -> Option<String> {
        match self {
            Self::Bool => boolean(text).map(|value| value.to_string()),
            Self::Integer(name) => {
                let value = leading(text, "").or_else(|| boolean(text).map(i128::from))?;
                let bits: u32 = name[1..].parse().ok()?;
                let least = if name.starts_with('u') { 0 } else { -(1_i128 << (bits - 1)) };
                (least..least + (1 << bits)).contains(&value).then(|| value.to_string())
            }
            Self::Real(name) => match real(text).or_else(|| boolean(text).map(f64::from))? {
                f64::INFINITY => Some(format!("{name}::INFINITY")),
                f64::NEG_INFINITY => Some(format!("{name}::NEG_INFINITY")),
                value if value.is_nan() => Some(format!("{name}::NAN")),
                value => (*name == "f64" || value.abs() <= f64::from(f32::MAX))
                    .then(|| format!("{value:?}")),
            },
            Self::Text => Some(format!("{text:?}.into()")),
            Self::Placeholder(_) => Some(format!("FromText::from_text({text:?})")),
            Self::Duration => {
                Some(format!("Duration::from_millis({})", Self::Integer("u64").literal(text)?))
            }
            Self::Queue(item) | Self::Vector(item) => {
                Some(format!("[{}].into()", item.list(text)?.join(", ")))
            }
        }
    }

    /// The items of `a;b;c`.
    pub fn list(&self, text: &str) -> Option<Vec<String>> {
        text.split_terminator(';').map(|item| self.literal(item)).collect()
    }

    /// Reads a model's `type`. A placeholder's name is still to be made an identifier.
    pub fn from_cpp(cpp: &str) -> Option<Self> {
        const WRAPPERS: [&str; 5] = ["", "const", "shared_ptr", "unique_ptr", "optional"];
        // The last name of each path, as `vector`, `Pose` and `allocator`.
        let paths = cpp.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
        let names =
            paths.filter_map(|path| path.rsplit("::").find(|name| !name.ends_with("SharedPtr")));
        let mut names: Vec<_> = names.filter(|name| !WRAPPERS.contains(name)).collect();
        let extras = ["allocator", "char_traits", "less", "ratio"];
        names.truncate(names.iter().position(|name| extras.contains(name)).unwrap_or(names.len()));
        match names[..] {
            [] | ["Any" | "AnyTypeAllowed" | "any" | "void"] => None,
            ["duration", "long"] if cpp.contains("ratio<1l, 1000l>") => Some(Self::Duration),
            _ => Some(Self::from_names(&names)),
        }
    }

    fn from_names(names: &[&str]) -> Self {
        match names {
            ["string" | "basic_string" | "string_view", ..] => Self::Text,
            ["deque" | "SharedQueue", item @ ..] if !item.is_empty() => {
                Self::Queue(Box::new(Self::from_names(item)))
            }
            ["vector" | "list", item @ ..] if !item.is_empty() => {
                Self::Placeholder(format!("{} list", Self::from_names(item)))
            }
            _ => match names.join(" ").trim_end_matches("_t") {
                "bool" => Self::Bool,
                "float" => Self::Real("f32"),
                "double" | "long double" => F64,
                "char" | "signed char" | "int8" => Self::Integer("i8"),
                "short" | "int16" => Self::Integer("i16"),
                "int" | "int32" => Self::Integer("i32"),
                "long" | "long int" | "long long" | "int64" => I64,
                "unsigned char" | "uint8" => Self::Integer("u8"),
                "unsigned short" | "uint16" => Self::Integer("u16"),
                "unsigned" | "unsigned int" | "uint" | "uint32" => Self::Integer("u32"),
                "unsigned long" | "unsigned long long" | "uint64" | "size" => Self::Integer("u64"),
                "milliseconds" => Self::Duration,
                _ => Self::Placeholder(names.join(" ").replace("basic_string char", "text")),
            },
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Integer(name) | Self::Real(name) => f.write_str(name),
            Self::Text => f.write_str("Text"),
            Self::Duration => f.write_str("Duration"),
            Self::Queue(item) | Self::Vector(item) => write!(f, "Queue<{item}>"),
            Self::Placeholder(name) => f.write_str(name),
        }
    }
}

pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// Also reads `12.000`, as editors save numbers.
pub fn integer(text: &str) -> Option<i128> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    whole.parse().ok().filter(|_| fraction.chars().all(|digit| digit == '0'))
}

/// Also reads infinity as a model's default spells it in C++.
fn real(text: &str) -> Option<f64> {
    if text.contains("numeric_limits") && text.ends_with("::infinity()") {
        return Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY });
    }
    text.trim().parse().ok().or_else(|| leading(text, ".eE"))
}

/// The longest number at the start of `text`, which may have `marks` besides digits and signs.
fn leading<T: std::str::FromStr>(text: &str, marks: &str) -> Option<T> {
    const MAX_LENGTH: usize = 400;
    let text = text.trim_start();
    let is_part = |c: &char| c.is_ascii_digit() || "+-".contains(*c) || marks.contains(*c);
    let length = text.chars().take(MAX_LENGTH).take_while(is_part).count();
    (1..=length).rev().find_map(|end| text[..end].parse().ok())
}

/// The number that all of `text` is, spelt so that [`Type::guess`] finds its type.
pub fn whole_text_as_number(text: &str) -> Option<String> {
    let real = || text.parse::<f64>().ok().filter(|it| it.is_finite()).map(|it| format!("{it:?}"));
    let number = text.parse::<i64>().ok().map(|whole| whole.to_string()).or_else(real);
    number.filter(|_| !text.starts_with('+'))
}
