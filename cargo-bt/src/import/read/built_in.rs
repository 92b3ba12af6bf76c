//! Reads the nodes that BehaviorTree.CPP brings.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::{Reader, ports, required};
use crate::import::program::{KeyId, Kind, Origin, Outcome, Pace, Series, Value};
use crate::import::script::Expr;
use crate::import::source::{Element, Format};
use crate::import::types::{self, F64, Type};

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
        let is_later = matches!(id, "Sleep" | "RunOnce" | "Script" | "Precondition" | "TryCatch");
        if is_later
            && self.format() != Format::Four
            && (unknown.is_some() || !children.contains(&count))
        {
            return Ok(None);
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
            let warning = format!("`{id}` has no port `{name}`, so that is left out");
            self.report.warn(&element.place, warning);
        }
        let yields = matches!(id, "Repeat" | "SequenceStar") || id.starts_with("Retry");
        if yields && self.format() != Format::Four {
            let warning = "as in BehaviorTree.CPP 4, this yields after a child that finishes at \
                           once; version 3 goes on in the same tick";
            self.report.warn(&element.place, warning);
        }
        match count {
            0 => self.leaf(id, element),
            _ => self.parent(id, element),
        }
        .map(Some)
    }

    fn parent(&mut self, id: &str, element: &Element) -> Result<Kind> {
        use Outcome::{Failure, Running, Skipped, Success};
        let series = |goes_on_after, pace| Kind::Series(Series { goes_on_after, pace });
        Ok(match id {
            "Sequence" => series(Success, Pace::Plain),
            "Fallback" => series(Failure, Pace::Plain),
            "ReactiveSequence" => series(Success, Pace::Reactive),
            "ReactiveFallback" => series(Failure, Pace::Reactive),
            "AsyncSequence" => series(Success, Pace::Async),
            "AsyncFallback" => series(Failure, Pace::Async),
            "SequenceWithMemory" | "SequenceStar" => series(Success, Pace::WithMemory),
            "Parallel" => {
                let names = ["success_count", "success_threshold", "threshold"];
                let (success, skipped_succeed) = threshold(element, &names, "-1")?;
                let (failure, _) =
                    threshold(element, &["failure_count", "failure_threshold"], "1")?;
                Kind::Parallel { success, failure, skipped_succeed }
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
            "Repeat" => Kind::Again { after: Success, count: self.input(element, "num_cycles")? },
            "Timeout" => Kind::Timeout(self.input(element, "msec")?),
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
            _ => Kind::Again { after: Failure, count: self.input(element, "num_attempts")? },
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
            "UnsetBlackboard" => Kind::Unset(self.target(element, "key")?),
            _ => {
                let value = self.input(element, "value")?.to_expr();
                Kind::Script(Expr::Assign(self.target(element, "output_key")?, Box::new(value)))
            }
        })
    }

    /// A port without which the node cannot work.
    fn input(&mut self, element: &Element, port: &str) -> Result<Value> {
        let value = self.value(port, required(element, port)?);
        if let Value::Key(key) = value {
            self.blackboards.keys[key].is_required = true;
        }
        Ok(value)
    }

    /// The key that a port names without braces, to be written.
    fn target(&mut self, element: &Element, port: &str) -> Result<KeyId> {
        let text = required(element, port)?;
        let name = match self.key_name(port, text) {
            None => text,
            Some(name) if self.format() == Format::Four => {
                return Err(element.place.error(format!(
                    "`{port}=\"{text}\"` means the key whose name is stored in `{name}`, and keys \
                     are fields here; write `{port}=\"{name}\"`, or a `Switch` over the names"
                )));
            }
            Some(name) => {
                let warning = format!(
                    "this writes `{name}`; BehaviorTree.CPP 4 writes the key whose name is stored there"
                );
                self.report.warn(&element.place, warning);
                name
            }
        };
        let key = self.key(name);
        self.blackboards.keys[key].is_written = true;
        Ok(key)
    }

    fn was_updated(&mut self, element: &Element) -> Result<Expr> {
        let (place, text) = (&element.place, required(element, "entry")?);
        let name = self.key_name("entry", text).unwrap_or(text);
        let key = self.key(name);
        let meaning =
            format!("Whether `{name}` was written since the node at {} looked.", place.short());
        let flag = self.blackboards.add(&format!("{name} updated"), Origin::Flag(meaning));
        self.blackboards.keys[key].watchers.push(flag);
        let warning = format!(
            "this sees only what scripts and ports write to `{name}`; other code must set the flag too"
        );
        self.report.warn(place, warning);
        Ok(Expr::Take(flag))
    }

    fn switch(&mut self, element: &Element) -> Result<Kind> {
        let cases = (1..element.children.len()).map(|n| self.input(element, &format!("case_{n}")));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        let variable = if cases.iter().any(|case| matches!(case, Value::Key(_))) {
            self.input(element, "variable")?
        } else {
            self.value("variable", required(element, "variable")?)
        };
        Ok(Kind::Switch { variable, cases })
    }

    fn check(&mut self, id: &str, element: &Element) -> Result<Kind> {
        let mut operand = |port| {
            self.input(element, port).map(|value| match value {
                Value::Literal(text) if id.ends_with("String") => Expr::Text(text),
                value => value.to_expr(),
            })
        };
        let condition = operand("value_A")?.binary("==", operand("value_B")?);
        let otherwise =
            outcome(element, "return_on_mismatch", Outcome::Failure).unwrap_or_else(|_| {
                let warning = "`return_on_mismatch` names no status, so a mismatch fails, as in \
                           BehaviorTree.CPP 3; write SUCCESS, FAILURE or RUNNING";
                self.report.warn(&element.place, warning);
                Outcome::Failure
            });
        Ok(Kind::Check { condition, otherwise })
    }

    fn each(&mut self, element: &Element, item: Type) -> Result<Kind> {
        let queue = self.input(element, "queue")?;
        let name = element.get("value").and_then(|text| self.key_name("value", text));
        let value = name.map(|name| self.key(name));
        if let Value::Key(queue) = queue {
            self.blackboards.keys[queue].is_written = true;
            let warning = "this empties the queue, as BehaviorTree.CPP does with a `SharedQueue`; \
                           a `vector` or a text stays whole there";
            self.report.warn(&element.place, warning);
        }
        if let Some(value) = value {
            self.blackboards.keys[value].is_written = true;
        }
        Ok(Kind::Loop {
            item,
            queue,
            value,
            if_empty: outcome(element, "if_empty", Outcome::Success)?,
        })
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
