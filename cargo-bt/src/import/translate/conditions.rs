//! Translates pre- and post-conditions, and the guards that stand for skipping.

use anyhow::Result;

use super::skipping::{Asked, Skip};
use super::{Draft, OnSkip, Translator};
use crate::import::program::{Node, Outcome};
use crate::import::report::Place;
use crate::import::script::Expr;

impl Translator<'_> {
    /// The node within its conditions, which nest in the order that they are asked.
    pub(super) fn with_conditions(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let (conditions, place) = (&node.conditions, &node.place);
        let mut draft = self.with_postconditions(node, on_skip)?;
        let skipped = on_skip.unwrap_or(Outcome::Success);
        if let Some(script) = &conditions.only_while {
            draft =
                self.guard(place, &script.clone().negated(), Asked::EveryTick, skipped, draft)?;
        }
        if let Some(script) = &conditions.skip_if {
            draft = self.guard(place, script, Asked::AtStart, skipped, draft)?;
        }
        for (script, result) in
            [(&conditions.success_if, Outcome::Success), (&conditions.failure_if, Outcome::Failure)]
        {
            let Some(script) = script else { continue };
            draft = match self.postscript(node, result, true)? {
                Some(action) => Draft::new("IfThenElse", [self.ask(place, script)?, action, draft]),
                None => self.guard(place, script, Asked::AtStart, result, draft)?,
            };
        }
        Ok(draft)
    }

    fn with_postconditions(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let (conditions, place) = (&node.conditions, &node.place);
        let after_success = self.postscript(node, Outcome::Success, false)?;
        let after_failure = self.postscript(node, Outcome::Failure, after_success.is_some())?;
        // A skip runs no script, so it must look like a result that has none.
        let quiet = match (&after_success, &after_failure) {
            (None, None) => Some(on_skip),
            (Some(_), None) => Some(Some(Outcome::Failure)),
            (None, Some(_)) => Some(Some(Outcome::Success)),
            (Some(_), Some(_)) => None,
        };
        let quiet = quiet.filter(|quiet| on_skip.is_none() || *quiet == on_skip);
        let skip = node.skip_within();
        let is_guarded = quiet.is_none() && matches!(skip, Skip::When(..));
        let mut draft =
            self.labelled(node, if is_guarded { None } else { quiet.unwrap_or(on_skip) })?;

        if let Some(script) = &conditions.on_halted {
            let when = if skip.is_possible() { ", and may run it after a skip" } else { "" };
            let warning = format!(
                "`_onHalted` runs once, and only if the node was running; BehaviorTree.CPP's \
                 `haltTree` runs it for every node, twice for a running one{when}"
            );
            self.report.warn(place, warning);
            let on_halted = self.procedure(place, &[script], None)?;
            draft = Draft::new(format!("Scope(on_halted = {on_halted})"), [draft]);
        }
        draft = match (after_success, after_failure) {
            (None, None) => draft,
            (Some(action), None) => draft.before("Sequence", action),
            (None, Some(action)) => draft.before("TryCatch", action),
            (Some(then), Some(otherwise)) => Draft::new("IfThenElse", [draft, then, otherwise]),
        };
        match skip {
            Skip::When(condition, asked) if is_guarded => {
                self.guard(place, &condition, asked, on_skip.unwrap_or(Outcome::Success), draft)
            }
            Skip::Sometimes if quiet.is_none() => {
                self.report.warn(
                    place,
                    "the post-conditions run after a skip too; BehaviorTree.CPP's do not",
                );
                Ok(draft)
            }
            _ => Ok(draft),
        }
    }

    /// An action with the scripts that follow `result`. It `repeats` the result, or else succeeds.
    fn postscript(&mut self, node: &Node, result: Outcome, repeats: bool) -> Result<Option<Draft>> {
        let conditions = &node.conditions;
        let has_failed = result == Outcome::Failure;
        let own = if has_failed { &conditions.on_failure } else { &conditions.on_success };
        let scripts: Vec<_> = own.iter().chain(&conditions.post).collect();
        if scripts.is_empty() {
            return Ok(None);
        }
        let result = (has_failed && repeats).then_some("Status::Failure");
        let closure = self.procedure(&node.place, &scripts, result)?;
        Ok(Some(Draft::leaf(format!("Action({closure})"))))
    }

    /// Gives `result` in place of `draft` when `condition` holds.
    pub(super) fn guard(
        &mut self,
        place: &Place,
        condition: &Expr,
        asked: Asked,
        result: Outcome,
        draft: Draft,
    ) -> Result<Draft> {
        let prefix = if asked == Asked::EveryTick { "Reactive" } else { "" };
        let opposite = condition.clone().negated();
        let (kind, guard) = match result {
            Outcome::Success | Outcome::Skipped => ("Fallback", self.ask(place, condition)?),
            Outcome::Failure => ("Sequence", self.ask(place, &opposite)?),
            Outcome::Running => (
                "Sequence",
                Draft::leaf(format!("WaitUntil({})", self.question(place, &opposite)?)),
            ),
        };
        Ok(draft.after(&format!("{prefix}{kind}"), guard))
    }

    /// Makes a skip of `node` give `on_skip`, where `draft` gives `given`.
    pub(super) fn steer(
        &mut self,
        node: &Node,
        given: Outcome,
        on_skip: OnSkip,
        draft: Draft,
    ) -> Result<Draft> {
        let Some(wanted) = on_skip.filter(|wanted| *wanted != given) else { return Ok(draft) };
        match node.skip_within() {
            Skip::Never => {}
            Skip::When(condition, asked) => {
                return self.guard(&node.place, &condition, asked, wanted, draft);
            }
            Skip::Sometimes => {
                let warning = format!(
                    "where BehaviorTree.CPP skips this for what is below it, it gives `{given:?}`, \
                     which its parent treats differently"
                );
                self.report.warn(&node.place, warning);
            }
        }
        Ok(draft)
    }

    /// For a parent that ticks a skipped child again without resetting it.
    pub(super) fn warn_of_missed_reset(&mut self, parent: &Node, child: &Node) {
        if child.minds_a_missed_reset() {
            let warning = "after a skip the child starts afresh; BehaviorTree.CPP keeps its counts \
                           and timers, and may pass over its preconditions";
            self.report.warn(&parent.place, warning);
        }
    }

    pub(super) fn ask(&mut self, place: &Place, condition: &Expr) -> Result<Draft> {
        let kind = if condition.writes() { "Probe" } else { "Condition" };
        Ok(Draft::leaf(format!("{kind}({})", self.question(place, condition)?)))
    }

    pub(super) fn question(&mut self, place: &Place, condition: &Expr) -> Result<String> {
        let mut scribe = self.scribe(place);
        let body = scribe.condition(condition)?;
        Ok(scribe.closure(&body.text))
    }

    pub(super) fn procedure(
        &mut self,
        place: &Place,
        scripts: &[&Expr],
        result: Option<&str>,
    ) -> Result<String> {
        let mut scribe = self.scribe(place);
        let statements = scripts.iter().map(|script| scribe.statements(script));
        let statements = statements.collect::<Result<Vec<_>>>()?.concat();
        Ok(scribe.procedure(&statements, result))
    }
}
