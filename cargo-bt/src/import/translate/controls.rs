//! Translates the control nodes. One with a single child collapses into that.

use anyhow::Result;

use super::skipping::series_needs_helper;
use super::{Draft, Helper, OnSkip, Translator};
use crate::import::program::{KeyId, Kind, Node, Outcome, Pace, Series};
use crate::import::report::Difference;
use crate::import::source::Format;

impl Translator<'_> {
    pub(super) fn series(
        &mut self,
        children: &[Node],
        series: Series,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        if let [only] = children {
            return self.resetting(only, on_skip);
        }
        let Series { goes_on_after, pace } = series;
        if pace == Pace::Reactive {
            self.refuse_early_reactive(children);
        }
        let plain = if goes_on_after == Outcome::Success { "Sequence" } else { "Fallback" };
        let kind = match pace {
            Pace::Plain => plain.to_owned(),
            Pace::Reactive => format!("Reactive{plain}"),
            Pace::Async => format!("Async{plain}"),
            Pace::WithMemory => "SequenceWithMemory".to_owned(),
            Pace::Star => "SequenceStar".to_owned(),
        };
        let signals =
            matches!(on_skip, OnSkip::Signal { .. }) && children.iter().all(Node::can_skip);
        if !signals && !series_needs_helper(children, series) {
            return Ok(Draft::new(kind, self.children(children, OnSkip::Give(goes_on_after))?));
        }
        let children = self.children(children, OnSkip::RESET)?;
        let draft = if pace == Pace::Reactive {
            self.helper(
                Helper::Reactive,
                &format!("Reactive::new(Status::{goes_on_after:?})"),
                children,
            )
        } else {
            let value = format!("Series::new(Status::{goes_on_after:?}, cpp::Pace::{pace:?})");
            self.helper(Helper::Series, &value, children)
        };
        Ok(draft.labelled(kind))
    }

    /// While a child runs, version 3.5 does not reset those before it.
    fn refuse_early_reactive(&mut self, children: &[Node]) {
        let running = children.iter().rposition(|child| child.may_run(&self.program.stubs));
        children[..running.unwrap_or(0)].iter().for_each(|child| self.refuse_early_result(child));
    }

    /// For a child that version 3.8 resets before it ticks it again, and 3.5 does not.
    pub(super) fn refuse_early_result(&mut self, child: &Node) {
        if self.program.is_early && child.children.is_empty() {
            self.refuse_kept_result(child, "this file's version, 3.5, does not reset this child");
        }
    }

    pub(super) fn parallel(
        &mut self,
        children: &[Node],
        (success, failure): (usize, usize),
        skipped_succeed: bool,
        format: Format,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        if let [only] = children {
            return self.node(
                only,
                if skipped_succeed { OnSkip::Give(Outcome::Success) } else { on_skip },
            );
        }
        let count = children.len();
        let failure = failure.min(count + 1 - success);
        // Version 3 counts an earlier result only when it comes to that child again.
        let is_partway = |threshold| (2..count).contains(&threshold);
        let counts_late = format == Format::Three && (is_partway(success) || is_partway(failure));
        if counts_late || children.iter().any(Node::can_skip) {
            let rule = match (counts_late, skipped_succeed) {
                (true, _) => "InOrder",
                (_, true) => "SkippedSucceed",
                _ => "AtOnce",
            };
            return self.parallel_helper(children, (success, failure), rule, "Parallel");
        }
        let head = match failure {
            _ if success == count => "Parallel".to_owned(),
            _ if failure > count - success => format!("Parallel(success = {success})"),
            _ => format!("Parallel(success = {success}, failure = {failure})"),
        };
        Ok(Draft::new(head, self.children(children, on_skip)?))
    }

    pub(super) fn parallel_all(
        &mut self,
        children: &[Node],
        failure: usize,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        if let [only] = children {
            return self.node(only, on_skip);
        }
        if children.iter().any(Node::can_skip) {
            return self.parallel_helper(
                children,
                (children.len(), failure),
                "AfterAll",
                "ParallelAll",
            );
        }
        let threshold = if failure == 1 { String::new() } else { format!("(failure = {failure})") };
        Ok(Draft::new(format!("ParallelAll{threshold}"), self.children(children, on_skip)?))
    }

    fn parallel_helper(
        &mut self,
        children: &[Node],
        (success, failure): (usize, usize),
        rule: &str,
        kind: &str,
    ) -> Result<Draft> {
        let value = format!(
            "Parallel::<{}>::new({success}, {failure}, cpp::Counting::{rule})",
            children.len()
        );
        let children = self.children(children, OnSkip::NOT_RESET)?;
        Ok(self.helper(Helper::Parallel, &value, children).labelled(kind))
    }

    pub(super) fn choice(&mut self, node: &Node, kind: &str, on_skip: OnSkip) -> Result<Draft> {
        let (first, branches) = (&node.children[0], &node.children[1..]);
        let misses_reset = match kind {
            "WhileDoElse" => branches.iter().any(|branch| branch.may_run(&self.program.stubs)),
            _ => branches.len() == 1,
        };
        if misses_reset {
            let fault = format!("BehaviorTree.CPP does not reset the first child of this `{kind}`");
            self.refuse_kept_result(first, &fault);
        }
        // A skipped first child throws, and under a `WhileDoElse` the branch is halted before that.
        let throws_after_halt = first.can_skip() && kind == "WhileDoElse";
        let signals = node.skips_within && matches!(on_skip, OnSkip::Signal { .. });
        if throws_after_halt && signals {
            let message = "BehaviorTree.CPP throws if this is skipped, and a branch may be skipped too; \
                           write `_failureIf` in place of its `_skipIf` or `_while`";
            self.report.differ(&first.place, Difference::SkipState, message);
        }
        let throws_outside = throws_after_halt && !signals;
        let mut asked = self.node(first, OnSkip::RESET)?;
        if first.can_skip() && !throws_outside {
            asked = self.on_skip("Throw", asked);
        }
        let resets = on_skip == OnSkip::NOT_RESET && node.skips_within;
        let mut children = vec![asked];
        children.extend(self.children(branches, if resets { OnSkip::RESET } else { on_skip })?);
        let draft = Draft::new(kind, children);
        Ok(match (resets, throws_outside) {
            (true, _) => self.on_skip("Reset", draft),
            (_, true) => self.on_skip("Throw", draft),
            _ => draft,
        })
    }

    /// For a child that BehaviorTree.CPP ticks again while it holds its last result.
    fn refuse_kept_result(&mut self, first: &Node, fault: &str) {
        let cause = match &first.kind {
            _ if first.conditions.before().next().is_some() => {
                "passes over its preconditions".to_owned()
            }
            Kind::Own { stub, .. } => {
                let stub = &self.program.stubs[*stub];
                if stub.is_declared_condition || self.existing.implements("Condition", &stub.name) {
                    return;
                }
                format!(
                    "reuses the result if `{0}` is stateful; if it is not, write `<Condition ID=\"{0}\"/>`",
                    stub.id
                )
            }
            Kind::Sleep(_) | Kind::Loop { .. } => "does not start it again".to_owned(),
            Kind::Series(Series { pace: Pace::Reactive, .. }) => return,
            Kind::Series(_) | Kind::TryCatch { .. }
                if first.children.len() > 1 && first.children.iter().any(Node::can_skip) =>
            {
                "goes on counting its skipped children".to_owned()
            }
            _ => return,
        };
        let message =
            format!("{fault}, and {cause}; to run it afresh there too, put it in a `Sequence`");
        self.report.differ(&first.place, Difference::KeptResult, message);
    }

    pub(super) fn try_catch(
        &mut self,
        node: &Node,
        trying: Option<KeyId>,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (tries, catch) = node.children.split_at(node.children.len() - 1);
        let mut tries = if node.skips_within && matches!(on_skip, OnSkip::Signal { .. }) {
            vec![self.series(
                tries,
                Series { goes_on_after: Outcome::Success, pace: Pace::Plain },
                on_skip,
            )?]
        } else {
            self.children(tries, OnSkip::Give(Outcome::Success))?
        };
        let catch = self.node(&catch[0], OnSkip::Give(Outcome::Failure))?;
        let Some(flag) = trying else {
            tries.push(catch);
            return Ok(Draft::new("TryCatch", tries));
        };
        let message = "after a halt BehaviorTree.CPP gives the last child one tick, and here it would run \
                       to its end, after `cancel` but not `halt`; use `_onHalted` in place of `catch_on_halt`";
        self.report.differ(&node.place, Difference::CatchOnHalt, message);
        let flag = self.scribe(&node.place).field(flag);
        tries.insert(0, Draft::leaf(format!("Action(|c| {flag} = true)")));
        tries.push(Draft::leaf(format!("Action(|c| {flag} = false)")));
        let catch = catch.after("Sequence", Draft::leaf(format!("Condition(|c| {flag})")));
        Ok(Draft::new(
            "Finally",
            [Draft::new("Sequence", tries), Draft::new("ForceSuccess", [catch])],
        ))
    }
}
