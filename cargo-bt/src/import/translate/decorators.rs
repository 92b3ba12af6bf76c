//! Translates the decorators, and `Sleep`.

use anyhow::Result;

use super::skipping::{Asked, Skip};
use super::{Draft, Helper, OnSkip, Translator, instead_of_skip};
use crate::import::infer::literal;
use crate::import::program::{KeyId, Kind, Node, Outcome, Pace, Program, Value};
use crate::import::report::Place;
use crate::import::script::{Binding, Code, Expr};
use crate::import::types::{self, I64, Type};

/// A count or a number of milliseconds.
enum Amount {
    Fixed(i32),
    /// An `i64`, read from the context.
    Read(String),
}

impl Translator<'_> {
    fn amount(&mut self, place: &Place, value: &Value) -> Result<Amount> {
        let Some(text) = literal(value, &self.program.keys) else {
            let mut scribe = self.scribe(place);
            let value = scribe.value(&value.to_expr())?;
            return Ok(Amount::Read(scribe.convert(&value, &I64)?.text));
        };
        let fixed = types::integer(text).and_then(|number| i32::try_from(number).ok());
        let most = i32::MAX;
        let error = || {
            place.error(format!(
                "`{text}` is no whole number up to {most}; write one, or a `{{key}}`"
            ))
        };
        fixed.map(Amount::Fixed).ok_or_else(error)
    }

    /// `Repeat` or `Retry`.
    pub(super) fn again(
        &mut self,
        node: &Node,
        after: Outcome,
        count: &Value,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (place, child) = (&node.place, &node.children[0]);
        let count = match self.amount(place, count)? {
            Amount::Fixed(-1) => "forever".to_owned(),
            Amount::Fixed(count @ 1..) => count.to_string(),
            Amount::Fixed(_) => "|_| 0".to_owned(),
            Amount::Read(count) => {
                let warning = "the count is read when the node starts; BehaviorTree.CPP reads it on every tick";
                self.report.warn(place, warning);
                self.needs.helpers.insert(Helper::Count);
                format!("|c| count({count})")
            }
        };
        let kind = if after == Outcome::Success { "Repeat" } else { "Retry" };
        // A skip ends the loop, as the result that the loop does not go on after does.
        let ending = after.opposite();
        let (Skip::When(condition, asked), true) = (child.skip(), on_skip == Some(after)) else {
            let draft = Draft::new(format!("{kind}({count})"), [self.node(child, Some(ending))?]);
            return self.steer(node, ending, on_skip, draft);
        };
        let invert =
            |draft| if after == Outcome::Success { draft } else { Draft::new("Inverter", [draft]) };
        let runs = self.question(place, &condition.clone().negated())?;
        let count = if count == "forever" { String::new() } else { format!("{count}, ") };
        let body = invert(self.node(child, None)?);
        let draft = invert(Draft::new(format!("Repeat({count}while = {runs})"), [body]));
        match asked {
            Asked::AtStart => Ok(draft),
            Asked::EveryTick => self.guard(place, &condition, asked, after, draft),
        }
    }

    /// `Timeout`, `Delay` or `Sleep`.
    pub(super) fn timed(
        &mut self,
        node: &Node,
        kind: &str,
        time: &Value,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let place = &node.place;
        let mut children = self.children(&node.children, on_skip)?;
        let time = match self.amount(place, time)? {
            Amount::Fixed(..0) => {
                return Err(place.error("a duration cannot be negative; write 0 or more"));
            }
            Amount::Fixed(0) => {
                if kind == "Delay" {
                    self.report.warn(place, "this does not wait; BehaviorTree.CPP may wait a tick");
                }
                return Ok(children.pop().unwrap_or_else(|| Draft::always(Outcome::Success)));
            }
            Amount::Fixed(millis) if millis % 1000 == 0 => format!("{}s", millis / 1000),
            Amount::Fixed(millis) => format!("{millis}ms"),
            Amount::Read(millis) if kind == "Timeout" => {
                self.needs.helpers.extend([Helper::Millis, Helper::Limit]);
                format!("|c| limit({millis})")
            }
            Amount::Read(millis) => {
                if kind == "Delay" {
                    self.report.warn(
                        place,
                        "a delay of 0 does not wait; BehaviorTree.CPP may wait a tick",
                    );
                }
                self.needs.helpers.insert(Helper::Millis);
                format!("|c| millis({millis})")
            }
        };
        if kind == "Timeout" {
            let warning = "the child is halted by the first tick after the time is up; \
                           BehaviorTree.CPP halts it between ticks";
            self.report.warn(place, warning);
        }
        Ok(Draft::new(format!("{kind}({time})"), children))
    }

    pub(super) fn run_once(
        &mut self,
        node: &Node,
        then_skip: bool,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let child = &node.children[0];
        let body = self.node(child, on_skip)?;
        let draft = match on_skip.filter(|_| then_skip) {
            Some(then) if !(then == Outcome::Success && always_succeeds(child)) => {
                self.needs.helpers.insert(Helper::Once);
                Draft::new(format!("Decorator(Once::then(Status::{then:?}))"), [body])
            }
            _ => Draft::new("RunOnce", [body]),
        };
        match child.skip() {
            Skip::Never => Ok(draft),
            Skip::When(condition, asked) if then_skip => self.guard(
                &node.place,
                &condition,
                asked,
                on_skip.unwrap_or(Outcome::Success),
                draft,
            ),
            _ => {
                self.report.warn(
                    &node.place,
                    "a skip counts as the one run; in BehaviorTree.CPP it does not",
                );
                Ok(draft)
            }
        }
    }

    pub(super) fn gate(
        &mut self,
        node: &Node,
        condition: &Expr,
        otherwise: Outcome,
        latches: bool,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let child = &node.children[0];
        if latches && (child.skip().is_possible() || self.may_run(child)) {
            let warning = "`if` is asked again after the child was halted or skipped; \
                           BehaviorTree.CPP keeps it true until the child finishes";
            self.report.warn(&node.place, warning);
        }
        self.warn_of_missed_reset(node, child);
        let (draft, closed) = (self.node(child, on_skip)?, condition.clone().negated());
        self.guard(&node.place, &closed, Asked::AtStart, instead_of_skip(otherwise, on_skip), draft)
    }

    pub(super) fn check(
        &mut self,
        node: &Node,
        condition: &Expr,
        otherwise: Outcome,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (draft, differs) =
            (self.node(&node.children[0], on_skip)?, condition.clone().negated());
        self.guard(
            &node.place,
            &differs,
            Asked::EveryTick,
            instead_of_skip(otherwise, on_skip),
            draft,
        )
    }

    /// The child of a node that goes on after both a success and a skip.
    pub(super) fn repeated_child(&mut self, node: &Node) -> Result<Draft> {
        self.warn_of_missed_reset(node, &node.children[0]);
        self.node(&node.children[0], Some(Outcome::Success))
    }

    /// `LoopInt` and its relatives.
    pub(super) fn each(
        &mut self,
        node: &Node,
        item: &Type,
        queue: &Value,
        value: Option<KeyId>,
        if_empty: Outcome,
    ) -> Result<Draft> {
        let child = self.repeated_child(node)?;
        self.needs.helpers.insert(Helper::Loop);
        let mut scribe = self.scribe(&node.place);
        let (next, index) = match queue {
            Value::Key(queue) => (format!("{}.pop_front()", scribe.field(*queue)), "_"),
            Value::Literal(list) => {
                let items =
                    list.split_terminator(';').map(|text| Some(Code::literal(text, item)?.owned()));
                let items = items.collect::<Option<Vec<_>>>().filter(|items| !items.is_empty());
                let error =
                    || node.place.error(format!("`{list}` is no list of `{item}`; write `a;b;c`"));
                (
                    format!("[{}].into_iter().nth(index)", items.ok_or_else(error)?.join(", ")),
                    "index",
                )
            }
        };
        let closure = match value {
            None => scribe.closure(&format!("{next}.is_some()")),
            Some(value) => {
                let mut statements =
                    vec![format!("let Some(item) = {next} else {{ return false }}")];
                statements.extend(
                    scribe.store(value, &Code::new("item".into(), item.clone(), Binding::Atom))?,
                );
                scribe.procedure(&statements, Some("true"))
            }
        };
        let closure = closure.replacen("| ", &format!(", {index}| "), 1);
        Ok(Draft::new(format!("Decorator(Loop::new(Status::{if_empty:?}, {closure}))"), [child]))
    }

    fn may_run(&self, node: &Node) -> bool {
        Program::nodes(std::slice::from_ref(node)).any(|node| match &node.kind {
            Kind::Own { stub, .. } => !self.program.stubs[*stub].is_declared_condition,
            Kind::Series(series) => matches!(series.pace, Pace::Async | Pace::WithMemory),
            Kind::Gate { otherwise, .. } | Kind::Check { otherwise, .. } => {
                *otherwise == Outcome::Running
            }
            Kind::Again { .. }
            | Kind::KeepRunningUntilFailure
            | Kind::Loop { .. }
            | Kind::Parallel { .. }
            | Kind::Delay(_)
            | Kind::Sleep(_) => true,
            _ => false,
        })
    }
}

fn always_succeeds(node: &Node) -> bool {
    node.conditions.failure_if.is_none()
        && matches!(node.kind, Kind::Script(_) | Kind::Force(Outcome::Success) | Kind::Sleep(_))
}
