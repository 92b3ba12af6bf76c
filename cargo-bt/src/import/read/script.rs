//! Parses a script.

use crate::import::program::{Expr, KeyId, is_comparison};

/// Bounds the depth of an expression, and so that of every recursion over it.
const MAX_OPERATORS: usize = 100;
const MAX_BYTES: usize = 1 << 16;

/// Longest first.
const SYMBOLS: [&str; 29] = [
    "..", "&&", "||", "==", "!=", "<=", ">=", ":=", "+=", "-=", "*=", "/=", "+", "-", "*", "/",
    "&", "|", "^", "~", "!", "<", ">", "=", "?", ":", "(", ")", ";",
];

/// Loosest first.
const BINARY: [&[&str]; 7] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["|", "^"],
    &["&"],
    &["+", "-", ".."],
    &["*", "/"],
];

type Parsed<T> = Result<T, String>;

/// `key` resolves a name.
pub fn parse(script: &str, key: &mut dyn FnMut(&str) -> KeyId) -> Parsed<Expr> {
    if script.len() > MAX_BYTES {
        return Err("it is longer than 64 KiB; split it".into());
    }
    let mut parser = Parser { rest: script, key, operators: 0 };
    let mut statements = Vec::new();
    while !parser.rest.trim_start().is_empty() {
        parser.operators = 0;
        statements.push(parser.assignment()?);
        while parser.take(&[";"]).is_some() {}
    }
    match statements.len() {
        0 => Err("it is empty; write a statement, or remove it".into()),
        1 => Ok(statements.remove(0)),
        _ => Ok(Expr::Block(statements)),
    }
}

struct Parser<'a> {
    rest: &'a str,
    key: &'a mut dyn FnMut(&str) -> KeyId,
    /// In this statement so far.
    operators: usize,
}

impl Parser<'_> {
    fn take(&mut self, wanted: &[&str]) -> Option<&'static str> {
        self.rest = self.rest.trim_start();
        let next = SYMBOLS.into_iter().find(|symbol| self.rest.starts_with(symbol));
        let symbol = next.filter(|symbol| wanted.contains(symbol))?;
        self.rest = &self.rest[symbol.len()..];
        self.operators += usize::from(symbol != ")");
        Some(symbol)
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        self.take(&[symbol]).map(drop).ok_or_else(|| self.expected(&format!("`{symbol}`")))
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.chars().take(20).collect::<String>().as_str() {
            "" => format!("{what} is missing at the end"),
            rest => format!("{what} is missing before `{rest}`"),
        }
    }

    fn assignment(&mut self) -> Parsed<Expr> {
        let target = self.choice()?;
        let Some(operator) = self.take(&[":=", "=", "+=", "-=", "*=", "/="]) else {
            return Ok(target);
        };
        let Expr::Key(key) = target else {
            return Err(format!("only a key can stand before `{operator}`"));
        };
        let value = match (operator, self.assignment()?) {
            (":=", value) => value,
            ("=", value) if value.mentions(key) => value,
            ("=", value) => {
                return Ok(Expr::Block(vec![
                    Expr::Exists(key),
                    Expr::Assign(key, Box::new(value)),
                ]));
            }
            (_, value) if value.writes() => {
                return Err(format!("what follows `{operator}` assigns; assign before it"));
            }
            (_, value) => target.binary(&operator[..1], value),
        };
        Ok(Expr::Assign(key, Box::new(value)))
    }

    fn choice(&mut self) -> Parsed<Expr> {
        let condition = self.binary(0)?;
        if self.take(&["?"]).is_none() {
            return Ok(condition);
        }
        let then = self.assignment()?;
        self.expect(":")?;
        Ok(Expr::Choose(Box::new([condition, then, self.choice()?])))
    }

    fn binary(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = BINARY.get(level) else { return self.prefixed() };
        let mut left = self.binary(level + 1)?;
        // The `b` of `a < b < c`, and the count of operators before it.
        let mut middle: Option<(Expr, usize)> = None;
        while let Some(operator) = self.take(operators) {
            let before = self.operators;
            let right = self.binary(level + 1)?;
            let next = is_comparison(operator).then(|| (right.clone(), self.operators - before));
            left = match middle {
                None => left.binary(operator, right),
                Some((middle, _)) if middle.writes() || right.writes() => {
                    return Err("a chain of comparisons assigns; assign before it".into());
                }
                Some((middle, size)) => {
                    self.operators += size;
                    left.binary("and", middle.binary(operator, right))
                }
            };
            middle = next;
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        if self.operators > MAX_OPERATORS {
            return Err(format!("a statement has more than {MAX_OPERATORS} operators; split it"));
        }
        Ok(match self.take(&["-", "~", "!", "("]) {
            None => self.atom()?,
            Some("-") => Expr::Negate(Box::new(self.prefixed()?)),
            Some("~") => Expr::Complement(Box::new(self.prefixed()?)),
            Some("!") => self.prefixed()?.negated(),
            Some(_) => {
                let inner = self.assignment()?;
                self.expect(")")?;
                inner
            }
        })
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let rest = self.rest;
        let (atom, length) = match rest.chars().next() {
            // Releases before 4.10 take double quotes too.
            Some(quote @ ('\'' | '"')) => {
                let (text, _) = rest[1..].split_once(quote).ok_or("a text lacks its last quote")?;
                (Expr::Text(text.to_owned()), text.len() + 2)
            }
            Some('0'..='9') => {
                let word = &rest[..number_length(rest)];
                (number(word).ok_or_else(|| format!("`{word}` is not a number"))?, word.len())
            }
            Some('a'..='z' | 'A'..='Z' | '_' | '@') => {
                let length = 1 + word_length(&rest[1..]);
                let atom = match &rest[..length] {
                    "true" => Expr::Bool(true),
                    "false" => Expr::Bool(false),
                    name if rest[length..].starts_with('(') => {
                        return Err(format!("scripts have no calls; make `{name}` a node"));
                    }
                    name => Expr::Key((self.key)(name)),
                };
                (atom, length)
            }
            Some('{') => return Err("a script names a key without braces; remove them".into()),
            _ => return Err(self.expected("a value")),
        };
        self.rest = &rest[length..];
        Ok(atom)
    }
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let mut length = word_length(text);
    if text[length..].starts_with('.') && !text[length..].starts_with("..") {
        length += 1 + word_length(&text[length + 1..]);
    }
    let has_exponent = text[..length].ends_with(['e', 'E']) && !text[..length].contains(['x', 'X']);
    if has_exponent && text[length..].starts_with(['+', '-']) {
        length += 1 + word_length(&text[length + 1..]);
    }
    length
}

fn number(word: &str) -> Option<Expr> {
    if let Some(digits) = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
        return i64::from_str_radix(digits, 16).ok().map(Expr::Integer);
    }
    let real = || word.parse().ok().filter(|value: &f64| value.is_finite()).map(Expr::Real);
    word.parse().ok().map(Expr::Integer).or_else(real)
}
