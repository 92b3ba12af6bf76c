//! Reads each argument as what the catalogue says it takes.

use bt_syntax::catalog::{FIRST, Kind, Relation, Takes};
use bt_syntax::parse;
use bt_syntax::snippet::Snippet;
use quote::ToTokens;
use syn::ext::IdentExt;

use super::arguments::{Given, caption, sort};
use super::{Validator, closures, quantity, subtrees};
use crate::model::{Argument, Arguments, Future, Handler, Time, Watched};

pub struct Reading {
    pub arguments: Arguments,
    /// The name of the node's type or function.
    pub name: Option<String>,
    pub caption: String,
}

/// The node whose arguments are being read.
#[derive(Clone, Copy)]
struct Subject<'a> {
    kind: Kind,
    ty: Option<&'a Snippet>,
    /// Their number, unless that is wrong.
    children: Option<usize>,
}

impl Validator<'_> {
    pub(super) fn read(
        &mut self,
        kind: Kind,
        node: parse::WrittenNode,
        children: Option<usize>,
    ) -> Option<Reading> {
        let subject = Subject { kind, ty: node.ty.as_ref(), children };
        let earlier = self.errors.count();
        let sorted = sort(kind, node.name.span(), node.arguments, self.errors);
        let first = kind.row().parameter(FIRST).map(|first| first.takes);
        if let (Some(ty), false) = (subject.ty, first.is_some_and(Takes::has_type)) {
            self.errors.on(ty, format!("`{kind}` takes no type; remove `::<…>`"));
        }
        let sorted = sorted?;
        let (mut arguments, mut is_usable) = (Arguments::default(), true);
        for given in &sorted {
            let parameter = given.parameter;
            match self.argument(&subject, given) {
                Some(argument) => arguments.0.push((parameter.name, argument)),
                None => {
                    // Without `on_done`, the future's output would have to be a status.
                    is_usable &= ![FIRST, "on_done"].contains(&parameter.name)
                        && !matches!(
                            parameter.relation,
                            Relation::ReplacesFirst | Relation::Required
                        );
                }
            }
        }
        // Without its closure a tree would be checked against the wrong context, and a user's node
        // against the wrong number of children.
        is_usable &= !(kind == Kind::SubTree && self.errors.count() > earlier);
        is_usable &= !(kind == Kind::Control && children.is_none());

        let namesake = sorted.iter().find(|Given { parameter, .. }| {
            parameter.name == FIRST
                && (parameter.takes.has_type() || parameter.takes == Takes::Function)
        });
        let ty = subject.ty.filter(|_| first != Some(Takes::Future));
        let name = namesake.and_then(|given| match arguments.maker(FIRST) {
            Some(maker) => {
                let (output, value) = subtrees::made_by(&maker.make)?;
                self.name_of(ty.or(output.as_ref()), &value)
            }
            None => self.name_of(ty, &given.value),
        });
        is_usable.then(|| Reading { arguments, name, caption: caption(&sorted) })
    }

    fn argument(&mut self, subject: &Subject<'_>, given: &Given) -> Option<Argument> {
        let (Subject { kind, ty, children }, code) = (*subject, &given.value);
        let name = if given.parameter.name == FIRST { kind.name() } else { given.parameter.name };
        if !self.argument_sees_its_names(given.parameter.takes, code) {
            return None;
        }
        Some(match given.parameter.takes {
            Takes::Flag => Argument::Flag(true),
            Takes::Bool => Argument::Flag(self.boolean(name, code)?),
            Takes::Function => Argument::Snippet(self.function(name, code)?),
            Takes::Selector => Argument::Snippet(self.selector(code)?),
            Takes::Handler => Argument::Handler(self.handler(code)?),
            Takes::Future => Argument::Future(self.future(subject, code)?),
            Takes::Operand => Argument::Operand(self.operand(kind, ty, code)?),
            Takes::Value(_) if kind == Kind::SubTree && code.closure().is_some() => {
                Argument::Maker(self.maker(ty, code)?)
            }
            Takes::Value(_) => Argument::Value(self.value(kind, ty, code)?),
            Takes::Error => Argument::Snippet(self.error(given)?),
            Takes::Threshold => {
                Argument::Threshold(quantity::threshold(name, code, children?, self.errors)?)
            }
            Takes::Count => {
                Argument::Count(quantity::count(kind, &self.quantity(code)?, self.errors)?)
            }
            Takes::Duration => Argument::Time(self.time(code)?),
            Takes::Pause => self.pause(code)?,
            Takes::Local => Argument::Local(self.local(given)?),
            Takes::Watched => Argument::Watched(Watched {
                name: given.own_name.as_ref()?.unraw().to_string(),
                read: self.function(name, code)?,
            }),
        })
    }

    fn boolean(&mut self, name: &str, code: &Snippet) -> Option<bool> {
        let value = [true, false].into_iter().find(|value| code.is_word(&value.to_string()));
        if value.is_none() {
            self.errors.on(code, format!("`{name}` takes `true` or `false`; write one of them"));
        }
        value
    }

    fn time(&mut self, code: &Snippet) -> Option<Time> {
        if quantity::time_range(code).is_some() {
            self.errors.on(code, "only the `pause` of a `Retry` is a range; write one duration");
            return None;
        }
        quantity::time(&self.quantity(code)?, self.errors)
    }

    fn pause(&mut self, code: &Snippet) -> Option<Argument> {
        let Some((first, longest)) = quantity::time_range(code) else {
            return self.time(code).map(Argument::Time);
        };
        if first.tokens().is_empty() || longest.tokens().is_empty() {
            self.errors.on(code, "a pause that doubles needs both its ends, as in `2s..60s`");
            return None;
        }
        let (first, longest) = (self.time(&first)?, self.time(&longest)?);
        if matches!((&first, &longest), (Time::Literal(first, _), Time::Literal(longest, _)) if first > longest)
        {
            self.errors.on(code, "a pause grows from the first duration to the second; swap them");
            return None;
        }
        Some(Argument::Doubling(first, longest))
    }

    fn error(&mut self, given: &Given) -> Option<Snippet> {
        if !self.has_handler {
            let message = "`else` reports to an `OnError`, and there is none above it in this `bt!`; put the node in `OnError(|c, error: Fault| …) { … }`, or let errors leave the tree with `for Context else Fault`";
            self.errors.at(given.place, message);
            return None;
        }
        Some(given.value.clone())
    }

    fn future(&mut self, subject: &Subject<'_>, code: &Snippet) -> Option<Future> {
        let make = self.function("Async", code)?;
        let is_reference = matches!(self.context, Some(syn::Type::Reference(_)));
        if let Some(place) = closures::context_in_future(&make, is_reference) {
            self.errors.at(place, "a future outlives the tick, so it cannot borrow the context; keep a driver behind a shared reference such as `&Mutex<…>`, as in `|c| async { c.modem.lock().await.send().await }`, or take what it needs first, as in `|c| { let x = c.x; async move { … } }`, and write back in `on_done = |c, output| …`");
            return None;
        }
        self.lends_no_local(&make)?;
        Some(Future { make, ty: subject.ty.cloned() })
    }

    fn handler(&mut self, code: &Snippet) -> Option<Handler> {
        let code = self.function("OnError", code)?;
        if self.named.is_none() || code.closure().is_none() {
            return Some(Handler { code, error: None });
        }
        let second = closures::inputs(&code).and_then(|inputs| inputs.into_iter().nth(1));
        let Some(syn::Pat::Type(error)) = second else {
            let message = "a named tree must know the type of its errors; write it in the closure, as in `|c, error: Fault| …`";
            self.errors.on(code, message);
            return None;
        };
        Some(Handler { code, error: Some(error.ty.to_token_stream()) })
    }
}
