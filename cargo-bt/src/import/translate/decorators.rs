//! Translates the decorators.

use anyhow::Result;

use super::conditions::{Asked, guarded};
use super::leaves::Amount;
use super::script::{Binding, Code, block};
use super::{Draft, Helper, OnSkip, Translator};
use crate::import::program::{Expr, Home, KeyId, Kind, Node, Outcome, Value};
use crate::import::report::Difference;
use crate::import::source::Format;
use crate::import::types::{F64, Type};

impl Translator<'_> {
    pub(super) fn timeout(
        &mut self,
        node: &Node,
        time: &Value,
        format: Format,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let child = self.node(&node.children[0], on_skip)?;
        let Some(limit) = self.duration(&node.place, time, "limit")? else { return Ok(child) };
        let warning = "a `Timeout` halts its child in the first tick after the time is up; \
                       BehaviorTree.CPP halts it between ticks";
        self.report.warn(&node.place, warning);
        if node.skips_within && on_skip == OnSkip::NOT_RESET {
            let message = "if the time ends while the child is skipped, BehaviorTree.CPP never times \
                           out; put the `Timeout` in a `Sequence`";
            self.report.differ(&node.place, Difference::SkipState, message);
        }
        if format == Format::Three
            && node.children[0].may_run(&self.program.stubs)
            && self.keeps_timer(node)
        {
            let millis = match self.amount(&node.place, time, "u32")? {
                Amount::Fixed(millis) => format!("|_| {millis}"),
                Amount::Read(millis) => format!("|c| {millis}"),
            };
            let value = format!("KeptTimeout::new({millis})");
            return Ok(self.helper(Helper::KeptTimeout, &value, [child]).labelled("Timeout"));
        }
        Ok(Draft::new(format!("Timeout({limit})"), [child]))
    }

    fn keeps_timer(&mut self, node: &Node) -> bool {
        let is_accepted = self.report.accepts(Difference::KeptTimer);
        if is_accepted {
            let message = "version 3 keeps this timer through a halt, and here it starts afresh";
            self.report.differ(&node.place, Difference::KeptTimer, message);
        } else {
            let cost = "as in version 3, this `Timeout` keeps its timer through a halt, which bt-check \
                        cannot follow; with `--accept kept-timer` it starts afresh";
            self.report.note(&node.place, cost);
        }
        !is_accepted
    }

    /// Another thread ends the delay in BehaviorTree.CPP, so even one of 0 takes a tick.
    pub(super) fn delay(&mut self, node: &Node, time: &Value, on_skip: OnSkip) -> Result<Draft> {
        let child = self.node(&node.children[0], on_skip)?;
        let done = || Draft::always(Outcome::Success);
        Ok(match self.duration(&node.place, time, "millis")? {
            None => Draft::new("AsyncSequence", [done(), child]),
            Some(fixed) if time.literal(&self.program.keys).is_some() => {
                Draft::new(format!("Delay({fixed})"), [child])
            }
            Some(read) => {
                let waits = [
                    Draft::leaf(format!("Sleep({read})")),
                    Draft::new("AsyncSequence", [done(), done()]),
                ];
                Draft::new("Sequence", [Draft::new("Parallel", waits).labelled("Delay"), child])
            }
        })
    }

    pub(super) fn run_once(
        &mut self,
        child: &Node,
        then_skip: bool,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let body = self.node(child, on_skip)?;
        let then = on_skip.instead_of(Outcome::Skipped);
        if !then_skip || (then == Outcome::Success && always_succeeds(child)) {
            return Ok(Draft::new("RunOnce", [body]));
        }
        let value = format!("Once::then({})", self.verdict(then));
        Ok(self.helper(Helper::Once, &value, [body]).labelled("RunOnce"))
    }

    pub(super) fn gate(
        &mut self,
        node: &Node,
        condition: &Expr,
        otherwise: Outcome,
        latches: bool,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (place, child) = (&node.place, &node.children[0]);
        // It is not `RUNNING` itself after a skip, so its parent's reset stops there.
        self.refuse_missed_reset(child, "put it in a `Sequence`");
        let (draft, otherwise) = (self.node(child, on_skip)?, on_skip.instead_of(otherwise));
        let may_latch = latches && child.may_run(&self.program.stubs);
        if !may_latch && !child.can_skip() && otherwise != Outcome::Skipped {
            return self.guard(place, (condition, false), Asked::AtStart, otherwise, draft);
        }
        let (question, otherwise) =
            (self.scribe(place).question(condition)?, self.verdict(otherwise));
        let (kind, label) =
            if latches { ("latching", "Precondition") } else { ("new", "IfUpdated") };
        Ok(self
            .helper(Helper::Gate, &format!("Gate::{kind}({question}, {otherwise})"), [draft])
            .labelled(label))
    }

    /// Format 3's `BlackboardCheck…`, to which a key that is unset is a mismatch.
    pub(super) fn check(
        &mut self,
        node: &Node,
        ty: &Type,
        [a, b]: &[Value; 2],
        otherwise: Outcome,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let draft = self.node(&node.children[0], on_skip)?;
        self.needs.helpers.extend((*ty == F64).then_some(Helper::Same));
        let mut scribe = self.scribe(&node.place);
        let (a, b) = (scribe.input(a, ty, false)?, scribe.input(b, ty, false)?);
        let same = if *ty == F64 { "cpp::same(a, b)" } else { "a == b" };
        let not = if otherwise == Outcome::Success { "!" } else { "" };
        let question = scribe
            .closure(&format!("{not}{a}.zip({b}).is_some_and(|(a, b): ({ty}, {ty})| {same})"));
        Ok(guarded(&question, false, Asked::EveryTick, otherwise, draft))
    }

    pub(super) fn keep_running(&mut self, child: &Node) -> Result<Draft> {
        let draft = if child.minds_a_missed_reset() {
            let draft = self.node(child, OnSkip::NOT_RESET)?;
            self.on_skip("Give(Status::Running)", draft)
        } else {
            self.node(child, OnSkip::Give(Outcome::Success))?
        };
        Ok(Draft::new("KeepRunningUntilFailure", [draft]))
    }

    /// `LoopInt` and its relatives. They empty a queue, and run through a copy of anything else.
    pub(super) fn each(
        &mut self,
        node: &Node,
        item: &Type,
        queue: &Value,
        value: Option<KeyId>,
        if_empty: Outcome,
    ) -> Result<Draft> {
        let (place, keys) = (&node.place, &self.program.keys);
        self.refuse_missed_reset(&node.children[0], "put it in a `Sequence`");
        let child = self.node(&node.children[0], OnSkip::Give(Outcome::Success))?;
        let if_empty = self.verdict(if_empty);
        self.needs.helpers.extend([Helper::Throw, Helper::Number]);
        let mut scribe = self.scribe(place);
        let (copied, copy, next) = match (queue.literal(keys), queue.key()) {
            (None, Some(id)) => {
                let (key, whole) = (&keys[id], format!("|c| {}", scribe.read(id).owned()));
                match &key.ty {
                    Type::Queue(held) if **held == *item => {
                        let field = scribe.field(id);
                        let is_plain = key.home == Home::Plain;
                        // To take an item is no update.
                        let quietly = if key.is_tracked() { ".quietly()" } else { "" };
                        let queue = if is_plain {
                            field
                        } else {
                            format!("cpp::need({field}{quietly}.as_mut(), {:?})", key.field)
                        };
                        ("()".to_owned(), "|_| ()".to_owned(), format!("{queue}.pop_front()"))
                    }
                    Type::Vector(held) if **held == *item => {
                        (key.ty.to_string(), whole, "list.get(index).cloned()".to_owned())
                    }
                    Type::Text => {
                        let parse = if *item == Type::Text {
                            "Text::from".to_owned()
                        } else {
                            format!("cpp::item::<{item}>")
                        };
                        (
                            "Text".to_owned(),
                            whole,
                            format!("list.split_terminator(';').nth(index).map({parse})"),
                        )
                    }
                    other => {
                        return Err(place.error(format!(
                            "`{}` is `{other}`, where a queue of `{item}` is needed; correct the model, or use another loop",
                            key.name
                        )));
                    }
                }
            }
            (list, _) => {
                let list = list.unwrap_or_default();
                let items =
                    list.split_terminator(';').map(|text| Some(Code::literal(text, item)?.owned()));
                let error =
                    || place.error(format!("`{list}` is no list of `{item}`; write `a;b;c`"));
                let items = items.collect::<Option<Vec<_>>>().ok_or_else(error)?;
                let next = match items.join(", ").as_str() {
                    "" => format!("None::<{item}>"),
                    items => format!("[{items}].into_iter().nth(index)"),
                };
                ("()".to_owned(), "|_| ()".to_owned(), next)
            }
        };
        let take = match value {
            None => format!("{next}.is_some()"),
            Some(value) => {
                let mut statements =
                    vec![format!("let Some(item) = {next} else {{ return false }}")];
                statements.extend(
                    scribe.store(value, &Code::new("item".into(), item.clone(), Binding::Atom))?,
                );
                block(&statements, Some("true"))
            }
        };
        let value = format!("Loop::<{copied}>::new({if_empty}, {copy}, |c, list, index| {take})");
        Ok(self.helper(Helper::Loop, &value, [child]))
    }
}

fn always_succeeds(node: &Node) -> bool {
    node.conditions.failure_if.is_none()
        && matches!(
            node.kind,
            Kind::Script(_) | Kind::Set { .. } | Kind::Force(Outcome::Success) | Kind::Sleep(_)
        )
        && !node.can_skip()
}
