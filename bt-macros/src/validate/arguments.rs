//! Matches a node's arguments to the ones that its kind takes.

use bt_syntax::catalog::{Kind, nearest};
use bt_syntax::errors::Errors;
use bt_syntax::parse::Argument;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Span, TokenTree};

const HALT_FIRST: &str = "halt_first";

struct Signature {
    /// What the first, unnamed argument is.
    first: Option<&'static str>,
    names: &'static [&'static str],
    /// The arguments of a typical use.
    example: &'static str,
}

fn signature(kind: Kind) -> Signature {
    let (first, names, example): (_, &[_], _) = match kind {
        Kind::ReactiveSequence | Kind::ReactiveFallback => (None, &[HALT_FIRST], HALT_FIRST),
        Kind::Parallel => (None, &["success", "failure"], "success = 2, failure = 1"),
        Kind::ParallelAll => (None, &["failure"], "failure = 1"),
        Kind::Scope => (None, &["enter", "exit"], "enter = |c| …, exit = |c| …"),
        Kind::Switch => (Some("a value to match"), &[], "|c| c.mode"),
        Kind::Repeat | Kind::Retry => (Some("a count or `forever`"), &[], "3"),
        Kind::Timeout | Kind::Delay | Kind::Sleep => (Some("a duration"), &[], "20ms"),
        Kind::Action => {
            (Some("a closure, function or value"), &["on_halted"], "|c| …, on_halted = |c| …")
        }
        Kind::Async => (Some("a closure that returns a future"), &["on_halted"], "|c| async { … }"),
        Kind::Condition => (Some("a closure, function or value"), &[], "|c| …"),
        Kind::Probe => (Some("a closure or function"), &[], "|c| …"),
        Kind::SubTree => (Some("a tree"), &["context"], "Name::new(), context = |c| &mut c.part"),
        Kind::Control | Kind::Decorator => (Some("your node"), &[], "Name::new()"),
        _ => (None, &[], ""),
    };
    Signature { first, names, example }
}

#[derive(Default)]
pub struct Arguments {
    pub first: Option<Snippet>,
    named: Vec<(&'static str, Snippet)>,
}

impl Arguments {
    /// Reports and leaves out what does not belong.
    pub fn sort(kind: Kind, span: Span, written: Vec<Argument>, errors: &mut Errors) -> Self {
        let Signature { first, names, example } = signature(kind);
        let usage = format!("as in `{kind}({example})`");
        let mut sorted = Self::default();
        let earlier = errors.count();
        for (index, Argument { name, value }) in written.into_iter().enumerate() {
            let flag = match (&name, value.tokens()) {
                (None, [TokenTree::Ident(flag)]) if names == [HALT_FIRST] => Some(flag.clone()),
                _ => None,
            };
            let is_flag = flag.is_some();
            let place = name.as_ref().map_or(
                if value.tokens().is_empty() { span } else { value.span() },
                proc_macro2::Ident::span,
            );
            if example.is_empty() {
                errors.at(place, format!("`{kind}` takes no arguments; remove the parentheses"));
                break;
            }
            let Some(name) = name.or(flag).map(|name| name.to_string()) else {
                if index == 0 && first.is_some() && !value.tokens().is_empty() {
                    sorted.first = Some(value);
                } else {
                    errors.at(place, format!("unexpected argument; write the arguments {usage}"));
                    break;
                }
                continue;
            };
            match names.iter().find(|known| **known == name) {
                None => {
                    let advice = nearest(&name, names.iter().copied())
                        .map_or(format!("write the arguments {usage}"), |known| {
                            format!("did you mean `{known}`?")
                        });
                    errors.at(place, format!("`{kind}` has no argument `{name}`; {advice}"));
                }
                Some(known) if sorted.named.iter().any(|(given, _)| given == known) => {
                    errors.at(place, format!("`{name}` is given twice; remove one"));
                }
                Some(&HALT_FIRST) if !is_flag => {
                    errors.at(place, format!("`{name}` takes no value; write it {usage}"));
                }
                Some(_) if value.tokens().is_empty() => {
                    errors.at(place, format!("`{name}` needs a value after `=`"));
                }
                Some(known) => sorted.named.push((known, value)),
            }
        }
        if let (Some(first), None, true) = (first, &sorted.first, errors.count() == earlier) {
            errors.at(span, format!("`{kind}` needs {first}, {usage}"));
        }
        sorted
    }

    pub fn get(&self, name: &str) -> Option<&Snippet> {
        self.named.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    pub fn halt_first(&self) -> bool {
        self.get(HALT_FIRST).is_some()
    }

    /// Counts, durations, thresholds and flags, as an outline shows them.
    pub fn caption(&self) -> String {
        let shown = |value: &Snippet| {
            if value.closure().is_some() { "…".to_owned() } else { value.text() }
        };
        let named = self.named.iter().map(|(name, value)| match *name {
            HALT_FIRST => HALT_FIRST.to_owned(),
            _ => format!("{name} = {}", shown(value)),
        });
        self.first.iter().map(shown).chain(named).collect::<Vec<_>>().join(", ")
    }
}
