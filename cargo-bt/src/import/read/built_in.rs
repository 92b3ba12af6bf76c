//! Reads the nodes that BehaviorTree.CPP brings.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::near::is_near;
use super::{Reader, ports, required};
use crate::import::program::{Expr, Kind, Origin, Outcome, Pace, Series, Value, is_word};
use crate::import::report::Difference;
use crate::import::source::{Element, Format};
use crate::import::types::{self, F64, Type};

/// Those that a typo is looked for among. The short ones are too much like users' own.
pub const IDS: &str = "Sequence Fallback ReactiveSequence ReactiveFallback SequenceWithMemory Parallel \
    IfThenElse WhileDoElse Inverter ForceSuccess ForceFailure KeepRunningUntilFailure SubTree \
    RetryUntilSuccessful AlwaysSuccess AlwaysFailure ScriptCondition SetBlackboard";

const ANY: usize = usize::MAX;

/// How many children the node takes, and its ports.
fn signature(id: &str) -> Option<(RangeInclusive<usize>, &'static str)> {
    Some(match id {
        "Sequence" | "Fallback" | "ReactiveSequence" | "ReactiveFallback" | "AsyncSequence"
        | "AsyncFallback" | "SequenceWithMemory" | "SequenceStar" => (1..=ANY, ""),
        "Parallel" => {
            (1..=ANY, "success_count failure_count success_threshold failure_threshold threshold")
        }
        "ParallelAll" => (1..=ANY, "max_failures"),
        "IfThenElse" | "WhileDoElse" => (2..=3, ""),
        "TryCatch" => (2..=ANY, "catch_on_halt"),
        "Switch2" | "Switch3" | "Switch4" | "Switch5" | "Switch6" => {
            let children = id["Switch".len()..].parse::<usize>().ok()? + 1;
            (children..=children, "variable case_1 case_2 case_3 case_4 case_5 case_6")
        }
        "Inverter" | "ForceSuccess" | "ForceFailure" | "KeepRunningUntilFailure" => (1..=1, ""),
        "Repeat" => (1..=1, "num_cycles"),
        // Format 3 has the misspelling too.
        "RetryUntilSuccessful" | "RetryUntilSuccesful" => (1..=1, "num_attempts"),
        "Timeout" => (1..=1, "msec"),
        "Delay" => (1..=1, "delay_msec"),
        "RunOnce" => (1..=1, "then_skip"),
        "Precondition" => (1..=1, "if else"),
        "SkipUnlessUpdated" | "WaitValueUpdate" => (1..=1, "entry"),
        "LoopInt" | "LoopBool" | "LoopDouble" | "LoopString" => (1..=1, "queue if_empty value"),
        "BlackboardCheckInt"
        | "BlackboardCheckDouble"
        | "BlackboardCheckString"
        | "BlackboardCheckBool" => (1..=1, "value_A value_B return_on_mismatch"),
        "AlwaysSuccess" | "AlwaysFailure" => (0..=0, ""),
        "Script" | "ScriptCondition" => (0..=0, "code"),
        "SetBlackboard" => (0..=0, "value output_key"),
        "UnsetBlackboard" => (0..=0, "key"),
        "WasEntryUpdated" => (0..=0, "entry"),
        "Sleep" => (0..=0, "msec"),
        _ => return None,
    })
}

pub fn is_leaf(id: &str) -> bool {
    signature(id).is_some_and(|(children, _)| children.contains(&0))
}

impl Reader<'_> {
    /// `None` for a node of the user's own.
    pub(super) fn built_in(&mut self, id: &str, element: &Element) -> Result<Option<Kind>> {
        let Some((children, known)) = signature(id) else { return Ok(None) };
        let unknown = ports(element).find(|(name, _)| !known.split(' ').any(|port| port == *name));
        let count = element.children.len();
        // Where format 3 has no such node, users wrote their own.
        let is_later = matches!(
            id,
            "Sleep"
                | "RunOnce"
                | "Script"
                | "Precondition"
                | "TryCatch"
                | "ParallelAll"
                | "UnsetBlackboard"
        );
        if is_later && self.format == Format::Three {
            let is_surely_own = self.is_format_known && !matches!(id, "Script" | "Precondition");
            let has_model = self.library.model(id).is_some();
            if is_surely_own || has_model || unknown.is_some() || !children.contains(&count) {
                return Ok(None);
            }
        }
        if !children.contains(&count) {
            let wanted = match (*children.start(), *children.end()) {
                (least, ANY) => format!("{least} or more"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} or {most}"),
            };
            return Err(element
                .place
                .error(format!("`{id}` has {count} children; give it {wanted}")));
        }
        if let Some((name, _)) = unknown {
            let edit = match known.split(' ').find(|port| is_near(name, port)) {
                Some(near) => format!("write `{near}`"),
                None => "remove it".to_owned(),
            };
            let message = format!("`{id}` has no port `{name}`; {edit}");
            self.report.differ(&element.place, Difference::Unloadable, message);
        }
        if ["Repeat", "Retry", "Switch", "Timeout"].iter().any(|start| id.starts_with(start)) {
            self.rely_on_format(element);
        }
        match count {
            0 => self.leaf(id, element),
            _ => self.parent(id, element),
        }
        .map(Some)
    }

    fn parent(&mut self, id: &str, element: &Element) -> Result<Kind> {
        use Outcome::{Failure, Running, Skipped, Success};
        let format = self.format;
        let series = |goes_on_after, pace| Kind::Series(Series { goes_on_after, pace });
        Ok(match id {
            "Sequence" => series(Success, Pace::Plain),
            "Fallback" => series(Failure, Pace::Plain),
            "ReactiveSequence" => series(Success, Pace::Reactive),
            "ReactiveFallback" => series(Failure, Pace::Reactive),
            "AsyncSequence" => series(Success, Pace::Async),
            "AsyncFallback" => series(Failure, Pace::Async),
            "SequenceStar" if format == Format::Three => series(Success, Pace::Star),
            "SequenceWithMemory" | "SequenceStar" => series(Success, Pace::WithMemory),
            "Parallel" => {
                let names = ["success_count", "success_threshold", "threshold"];
                let (success, skipped_succeed) = threshold(element, &names, "-1")?;
                self.is_early |= format == Format::Three && element.get("threshold").is_some();
                // Before 3.6 it failed only when success was out of reach.
                let failure = if element.get("threshold").is_some() { "-1" } else { "1" };
                let (failure, _) =
                    threshold(element, &["failure_count", "failure_threshold"], failure)?;
                Kind::Parallel { success, failure, skipped_succeed, format }
            }
            "ParallelAll" => {
                Kind::ParallelAll { failure: threshold(element, &["max_failures"], "1")?.0 }
            }
            "IfThenElse" => Kind::Choice("IfThenElse"),
            "WhileDoElse" => Kind::Choice("WhileDoElse"),
            "TryCatch" => {
                let meaning =
                    format!("Whether the `TryCatch` at {} is trying.", element.place.short());
                let add = || self.blackboards.add("trying", Origin::Flag(meaning));
                Kind::TryCatch { trying: flag(element, "catch_on_halt", false)?.then(add) }
            }
            "Inverter" => Kind::Inverter,
            "ForceSuccess" => Kind::Force(Success),
            "ForceFailure" => Kind::Force(Failure),
            "KeepRunningUntilFailure" => Kind::KeepRunningUntilFailure,
            "Repeat" => {
                Kind::Again { after: Success, count: self.input(element, "num_cycles")?, format }
            }
            "Timeout" => Kind::Timeout(self.input(element, "msec")?, format),
            "Delay" => Kind::Delay(self.input(element, "delay_msec")?),
            "RunOnce" => Kind::RunOnce { then_skip: flag(element, "then_skip", true)? },
            "Precondition" => Kind::Gate {
                condition: self.script(element, "if", true)?,
                otherwise: outcome(element, "else", Failure)?,
                latches: true,
            },
            "SkipUnlessUpdated" | "WaitValueUpdate" => Kind::Gate {
                condition: self.was_updated(element)?,
                otherwise: if id == "WaitValueUpdate" { Running } else { Skipped },
                latches: false,
            },
            "LoopInt" => self.each(element, Type::Integer("i32"))?,
            "LoopBool" => self.each(element, Type::Bool)?,
            "LoopDouble" => self.each(element, F64)?,
            "LoopString" => self.each(element, Type::Text)?,
            _ if id.starts_with("Switch") => self.switch(element)?,
            _ if id.starts_with("BlackboardCheck") => self.check(id, element)?,
            _ => {
                Kind::Again { after: Failure, count: self.input(element, "num_attempts")?, format }
            }
        })
    }

    fn leaf(&mut self, id: &str, element: &Element) -> Result<Kind> {
        Ok(match id {
            "AlwaysSuccess" => Kind::Always(Outcome::Success),
            "AlwaysFailure" => Kind::Always(Outcome::Failure),
            "Script" => Kind::Script(self.script(element, "code", false)?),
            "ScriptCondition" => Kind::Condition(self.script(element, "code", true)?),
            "WasEntryUpdated" => Kind::Condition(self.was_updated(element)?),
            "Sleep" => Kind::Sleep(self.input(element, "msec")?),
            "UnsetBlackboard" => self.unset(element)?,
            _ => self.set(element)?,
        })
    }

    fn set(&mut self, element: &Element) -> Result<Kind> {
        let value = self.untyped_value(element, "value")?;
        let braced = self.key_name("output_key", required(element, "output_key")?);
        if let Some(name) = braced.filter(|_| self.format == Format::Three) {
            return Ok(self.set_anew(element, name, value));
        }
        let name = self.target(element, "output_key")?;
        let to = self.blackboards.resolve(name);
        self.blackboards.keys[to].is_written = true;
        let assign = |value| Expr::Assign(to, Box::new(value));
        Ok(match value {
            Value::Key(from) => {
                Kind::Copy { from, to, script: assign(Expr::Key(from)), format: self.format }
            }
            Value::Literal(text) => {
                self.blackboards.note_text(to, &text);
                Kind::Set { to, script: assign(Expr::Untyped(text)), format: self.format }
            }
        })
    }

    /// Format 3's `output_key="{k}"`, as up to version 3.8.6: it reads `k`, and then writes it.
    fn set_anew(&mut self, element: &Element, name: &str, value: Value) -> Kind {
        self.rely_on_format(element);
        let to = self.key(name);
        // It gives no key its first value, so it counts as a write only to one that has that.
        let key = &mut self.blackboards.keys[to];
        key.is_written |= key.initial.is_some();
        for key in value.key().into_iter().chain([to]) {
            self.blackboards.keys[key].is_required = true;
        }
        let value = match value {
            Value::Key(from) => Expr::Key(from),
            Value::Literal(text) => Expr::Untyped(text),
        };
        let script = Expr::Block(vec![Expr::Key(to), Expr::Assign(to, Box::new(value))]);
        Kind::Set { to, script, format: Format::Three }
    }

    /// It looks only at its own blackboard, so a key that is the caller's stays.
    fn unset(&mut self, element: &Element) -> Result<Kind> {
        let name = self.target(element, "key")?;
        if !self.blackboards.is_local(name) {
            return Ok(Kind::Always(Outcome::Success));
        }
        let key = self.blackboards.resolve(name);
        self.blackboards.keys[key].is_written = true;
        Ok(Kind::Unset(key))
    }

    fn untyped_value(&mut self, element: &Element, port: &str) -> Result<Value> {
        let text = required(element, port)?;
        if let Some(name) = self.key_name(port, text) {
            let key = self.blackboards.resolve(name);
            let key = &mut self.blackboards.keys[key];
            key.is_untyped |= !key.is_on_port;
        }
        Ok(self.value(port, text))
    }

    /// A port without which the node cannot work.
    fn input(&mut self, element: &Element, port: &str) -> Result<Value> {
        let value = self.value(port, required(element, port)?);
        if let Value::Key(key) = value {
            self.blackboards.keys[key].is_required = true;
        }
        Ok(value)
    }

    /// The name of the key that a port is to change.
    fn target<'e>(&self, element: &'e Element, port: &'e str) -> Result<&'e str> {
        let text = required(element, port)?;
        match self.key_name(port, text) {
            None => Ok(text),
            Some(name) => Err(element.place.error(format!(
                "`{port}=\"{text}\"` means the key whose name is stored in `{name}`, and keys are \
                 fields here; write `{port}=\"{name}\"`, or a `Switch` over the names"
            ))),
        }
    }

    fn was_updated(&mut self, element: &Element) -> Result<Expr> {
        let (place, text) = (&element.place, required(element, "entry")?);
        let name = self.key_name("entry", text).unwrap_or(text);
        let key = if name == text { self.blackboards.resolve(name) } else { self.key(name) };
        let watchers = &mut self.blackboards.keys[key].watchers;
        if *watchers == u64::BITS {
            return Err(place.error(format!(
                "more than {watchers} nodes look for updates of `{name}`; give some a copy of it"
            )));
        }
        *watchers += 1;
        Ok(Expr::TakeUpdate(key, *watchers - 1))
    }

    fn switch(&mut self, element: &Element) -> Result<Kind> {
        let (mut cases, variable) =
            (Vec::new(), self.value("variable", required(element, "variable")?));
        for port in (1..element.children.len()).map(|n| format!("case_{n}")) {
            let text = element.get(&port);
            text.filter(|text| is_word(text)).inspect(|word| self.blackboards.note_word(word));
            cases.push(text.map(|text| self.value(&port, text)));
        }
        let (given, cases) =
            cases.into_iter().enumerate().filter_map(|(n, case)| Some((n, case?))).unzip();
        Ok(Kind::Switch { variable, cases, given, format: self.format })
    }

    fn check(&mut self, id: &str, element: &Element) -> Result<Kind> {
        let ty = match &id["BlackboardCheck".len()..] {
            "Int" => Type::Integer("i32"),
            "Double" => F64,
            "Bool" => Type::Bool,
            _ => Type::Text,
        };
        let mut value = |port| required(element, port).map(|text| self.value(port, text));
        let values = [value("value_A")?, value("value_B")?];
        // Version 3 keeps its default where the text names no status.
        let otherwise = match element.get("return_on_mismatch") {
            Some("SUCCESS") => Outcome::Success,
            Some("RUNNING") => Outcome::Running,
            Some(text) if self.key_name("", text).is_some() => {
                outcome(element, "return_on_mismatch", Outcome::Failure)?
            }
            _ => Outcome::Failure,
        };
        Ok(Kind::Check { ty, values, otherwise })
    }

    fn each(&mut self, element: &Element, item: Type) -> Result<Kind> {
        self.untyped_value(element, "queue")?;
        let queue = self.input(element, "queue")?;
        let text = element.get("value").unwrap_or_default();
        let value = self.value("value", text).key();
        match value {
            Some(value) => {
                let key = &mut self.blackboards.keys[value];
                (key.is_written, key.is_written_by_port) = (true, true);
            }
            None if text.is_empty() => {}
            None => self.refuse_bare_output(element, "value", text),
        }
        let if_empty = outcome(element, "if_empty", Outcome::Success)?;
        Ok(Kind::Loop { item, queue, value, if_empty })
    }
}

pub fn flag(element: &Element, port: &str, default: bool) -> Result<bool> {
    let Some(text) = element.get(port).filter(|text| !text.is_empty()) else { return Ok(default) };
    let error = || element.place.error(format!("`{port}` is `{text}`; write `true` or `false`"));
    types::boolean(text).ok_or_else(error)
}

fn outcome(element: &Element, port: &str, default: Outcome) -> Result<Outcome> {
    match element.get(port).unwrap_or_default() {
        "" => Ok(default),
        "SUCCESS" => Ok(Outcome::Success),
        "FAILURE" => Ok(Outcome::Failure),
        "RUNNING" => Ok(Outcome::Running),
        "SKIPPED" => Ok(Outcome::Skipped),
        text => Err(element
            .place
            .error(format!("`{port}` is `{text}`; write SUCCESS, FAILURE, RUNNING or SKIPPED"))),
    }
}

/// The number of children that the first of `ports` asks for, and whether it counts from the end.
fn threshold(element: &Element, ports: &[&str], default: &str) -> Result<(usize, bool)> {
    let given = ports.iter().find_map(|port| Some((*port, element.get(port)?)));
    let (port, text) = given.unwrap_or((ports[0], default));
    let children = element.children.len();
    let read = types::integer(text).and_then(|value| {
        let size =
            usize::try_from(value.unsigned_abs()).ok().filter(|n| (1..=children).contains(n))?;
        Some(if value < 0 { (children + 1 - size, true) } else { (size, false) })
    });
    read.ok_or_else(|| {
        element.place.error(format!(
            "`{port}` is `{text}`, but a threshold is fixed here; write a number from 1 to {children}"
        ))
    })
}
