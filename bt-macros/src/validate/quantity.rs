//! Counts, thresholds and durations.

use std::time::Duration;

use bt_syntax::catalog::Kind;
use bt_syntax::errors::Errors;
use bt_syntax::snippet::{Snippet, is_capitalised, type_name};
use bt_syntax::tokens::{cut, flatten, group, is_pair, is_punct, is_word, trees};
use proc_macro2::{Delimiter, TokenTree};
use syn::Lit;

use crate::model::{Count, Threshold, Time};

const NANOS_PER_SECOND: u128 = 1_000_000_000;
const UNITS: [(&str, u128); 5] = [
    ("us", 1_000),
    ("ms", 1_000_000),
    ("s", NANOS_PER_SECOND),
    ("min", 60 * NANOS_PER_SECOND),
    ("h", 3_600 * NANOS_PER_SECOND),
];

pub fn count(kind: Kind, code: &Snippet, errors: &mut Errors) -> Option<Count> {
    let Some(literal) = literal(code) else {
        return Some(match code {
            _ if code.is_word("forever") => Count::Forever,
            _ if is_constant(code) => Count::Constant(code.clone()),
            _ => Count::Runtime(code.clone()),
        });
    };
    let message = match integer(&literal, &["u8", "u16", "u32", "usize", "i32"]) {
        None => format!("`{kind}` takes a whole number, as in `{kind}(3)`, or `forever`"),
        Some(..0) => format!("a count cannot be negative; for no limit, write `{kind}(forever)`"),
        Some(0) => format!("`{kind}(0)` would never tick its child; use 1 or more, or `forever`"),
        Some(count) => match u32::try_from(count) {
            Ok(count) => return Some(Count::Literal(count)),
            Err(_) => {
                format!("a count is at most {}; for no limit, write `{kind}(forever)`", u32::MAX)
            }
        },
    };
    errors.on(code, message);
    None
}

pub fn threshold(
    name: &str,
    code: &Snippet,
    children: usize,
    errors: &mut Errors,
) -> Option<Threshold> {
    let is_runtime =
        code.closure().is_some() || code.bare_path().is_some_and(|path| !is_capitalised(path.last));
    let message = match literal(code).map(|literal| integer(&literal, &["usize"])) {
        None if !is_runtime => return Some(Threshold::Constant(code.clone())),
        None | Some(None) => {
            format!("`{name}` takes a whole number or a `usize` constant, as in `{name} = 1`")
        }
        Some(Some(value)) => match u8::try_from(value) {
            Ok(value) if (1..=children).contains(&value.into()) => {
                return Some(Threshold::Literal(value));
            }
            _ => format!(
                "`{name}` is {}, but the node has {children} children; use 1 to {children}",
                code.text()
            ),
        },
    };
    errors.on(code, message);
    None
}

pub fn time(code: &Snippet, errors: &mut Errors) -> Option<Time> {
    if let [TokenTree::Literal(number), TokenTree::Ident(unit)] = code.tokens() {
        errors.on(code, format!("a duration has no space before its unit; write `{number}{unit}`"));
        return None;
    }
    let Some(literal) = literal(code) else {
        let is_constant = is_constant(code) || is_constant_duration(code);
        return Some(if is_constant {
            Time::Constant(code.clone())
        } else {
            Time::Runtime(code.clone())
        });
    };
    match duration(&literal) {
        Ok(duration) => return Some(Time::Literal(duration, code.clone())),
        Err(message) => errors.on(code, message),
    }
    None
}

/// The two ends of `first..last` or `first..=last`. Either may be empty.
pub fn time_range(code: &Snippet) -> Option<(Snippet, Snippet)> {
    let tokens = code.tokens();
    let dots = (0..tokens.len()).find(|&index| is_pair(tokens, index, ['.', '.']))?;
    let (first, from_dots) = cut(tokens, dots);
    let last = cut(from_dots, if is_pair(from_dots, 1, ['.', '=']) { 3 } else { 2 }).1;
    // A closure's body reaches to the end, so a range in it is the closure's own.
    code.closure().is_none().then(|| (range_end(first), range_end(last)))
}

/// A closure can be the first end only in parentheses.
fn range_end(tokens: &[TokenTree]) -> Snippet {
    let end = Snippet::new(tokens);
    let parentheses =
        group(end.tokens().first(), Delimiter::Parenthesis).filter(|_| end.tokens().len() == 1);
    let inside = parentheses.map(|group| Snippet::new(&trees(group.stream())));
    inside.filter(|inside| inside.closure().is_some()).unwrap_or(end)
}

struct Literal {
    is_negative: bool,
    /// In base 10, without a sign. Empty if the literal is not a number.
    digits: String,
    suffix: String,
    is_whole: bool,
}

fn literal(code: &Snippet) -> Option<Literal> {
    let (has_minus, literal) = match code.tokens() {
        [TokenTree::Literal(literal)] => (false, literal),
        [minus, TokenTree::Literal(literal)] if is_punct(Some(minus), '-') => (true, literal),
        _ => return None,
    };
    let literal = Lit::new(literal.clone());
    let digits = match &literal {
        Lit::Int(number) => number.base10_digits(),
        Lit::Float(number) => number.base10_digits(),
        _ => "",
    };
    Some(Literal {
        is_negative: has_minus || digits.starts_with('-'),
        digits: digits.trim_start_matches('-').to_owned(),
        suffix: literal.suffix().to_owned(),
        is_whole: matches!(literal, Lit::Int(_)),
    })
}

/// Saturates.
fn integer(literal: &Literal, suffixes: &[&str]) -> Option<i64> {
    let fits = literal.suffix.is_empty() || suffixes.contains(&literal.suffix.as_str());
    let size = literal.digits.parse().unwrap_or(i64::MAX);
    (literal.is_whole && fits).then_some(if literal.is_negative { -size } else { size })
}

fn duration(Literal { is_negative, digits, suffix, .. }: &Literal) -> Result<Duration, String> {
    let Some(&(_, unit)) = UNITS.iter().find(|(name, _)| name == suffix && !digits.is_empty())
    else {
        let number = if digits.is_empty() { "20" } else { digits };
        return Err(format!(
            "a duration needs one of the units `us`, `ms`, `s`, `min` and `h`, as in `{number}ms`"
        ));
    };
    let nanos = scaled(digits, unit).ok_or("this duration has too many digits; round it")?;
    if nanos == 0 || *is_negative {
        return Err("a duration must be more than zero; lengthen it, or remove it".to_owned());
    }
    let seconds = u64::try_from(nanos / NANOS_PER_SECOND).ok();
    let fraction = u32::try_from(nanos % NANOS_PER_SECOND).ok();
    let duration = seconds.zip(fraction).map(|(seconds, nanos)| Duration::new(seconds, nanos));
    Ok(duration.ok_or("this duration is too long for any clock; shorten it")?)
}

/// `digits × unit`, rounded up. In floating point, `1.1s` would round up to one count too many.
fn scaled(digits: &str, unit: u128) -> Option<u128> {
    let (number, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let product = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(unit)?;
    let power = 10_u128.checked_pow(exponent.unsigned_abs())?;
    if exponent < 0 { Some(product.div_ceil(power)) } else { product.checked_mul(power) }
}

/// `NAME`, `path::NAME` or `const { … }`.
fn is_constant(code: &Snippet) -> bool {
    let tokens = code.tokens();
    let is_block = tokens.len() == 2 && is_word(tokens.first(), "const");
    is_block || code.bare_path().is_some_and(|path| is_capitalised(path.last))
}

/// `Duration::from_millis(…)` and its `const` relatives, over literals and constants.
fn is_constant_duration(code: &Snippet) -> bool {
    const CONSTRUCTORS: [&str; 5] =
        ["new", "from_secs", "from_millis", "from_micros", "from_nanos"];
    let Some(path) = code.path() else { return false };
    let Some(arguments) = group(path.rest.first(), Delimiter::Parenthesis) else { return false };
    path.rest.len() == 1
        && path.owner.and_then(type_name).is_some_and(|owner| owner == "Duration")
        && CONSTRUCTORS.iter().any(|name| path.last == name)
        && is_arithmetic_on_constants(&flatten(arguments.stream()))
}

/// `*NAME` and `NAME.0` are not: they may go through a `Deref`, as of a `LazyLock`.
fn is_arithmetic_on_constants(tokens: &[TokenTree]) -> bool {
    tokens.iter().enumerate().all(|(index, token)| match token {
        TokenTree::Ident(name) => is_capitalised(name),
        TokenTree::Literal(_) => true,
        TokenTree::Punct(punct) => match punct.as_char() {
            '*' => !matches!(cut(tokens, index).0.last(), None | Some(TokenTree::Punct(_))),
            other => other != '.',
        },
        TokenTree::Group(_) => false,
    })
}
