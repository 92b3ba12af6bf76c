//! Translates pre- and post-conditions.

use anyhow::Result;

use super::{Draft, Helper, OnSkip, Translator};
use crate::import::program::{Expr, Kind, Node, Outcome};
use crate::import::report::{Difference, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    AtStart,
    EveryTick,
}

impl Translator<'_> {
    /// The node within its conditions, which nest in the order that they are asked.
    pub(super) fn with_conditions(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let (conditions, place) = (&node.conditions, &node.place);
        self.refuse_state_of_skip(node, on_skip);
        let skips_itself = conditions.skip_if.is_some() || conditions.only_while.is_some();
        if skips_itself && matches!(on_skip, OnSkip::Signal { .. }) {
            let draft = self.with_on_halted(node, on_skip)?;
            let draft = self.signalling_preconditions(node, draft)?;
            return self.with_postconditions(node, draft);
        }

        // A skip runs no script, so it must not look like a result until it is past them.
        let has_scripts = conditions.after().next().is_some();
        let mut draft = match on_skip {
            OnSkip::Give(status)
                if node.skips_within && (has_scripts || !self.can_give(node, status)) =>
            {
                let draft = self.with_on_halted(node, OnSkip::RESET)?;
                let draft = self.with_postconditions(node, draft)?;
                self.on_skip(&format!("Give(Status::{status:?})"), draft)
            }
            _ => {
                let draft = self.with_on_halted(node, on_skip)?;
                self.with_postconditions(node, draft)?
            }
        };
        let skipped = on_skip.instead_of(Outcome::Skipped);
        if let Some(script) = &conditions.only_while {
            draft = self.guard(place, (script, false), Asked::EveryTick, skipped, draft)?;
        }
        if let Some(script) = &conditions.skip_if {
            draft = self.guard(place, (script, true), Asked::AtStart, skipped, draft)?;
        }
        for (script, result) in
            [(&conditions.success_if, Outcome::Success), (&conditions.failure_if, Outcome::Failure)]
        {
            let Some(script) = script else { continue };
            draft = match self.postscript(node, result, true)? {
                Some(action) => {
                    Draft::new("IfThenElse", [self.ask(place, script, true)?, action, draft])
                }
                None => self.guard(place, (script, true), Asked::AtStart, result, draft)?,
            };
        }
        Ok(draft)
    }

    /// Whether a node is `RUNNING` after a skip from below depends on its kind and its past.
    fn refuse_state_of_skip(&mut self, node: &Node, on_skip: OnSkip) {
        let may_stay_idle = matches!(
            node.kind,
            Kind::RunOnce { .. }
                | Kind::Gate { .. }
                | Kind::Loop { .. }
                | Kind::Switch { .. }
                | Kind::Own { .. }
        );
        let is_asked_again =
            on_skip == OnSkip::NOT_RESET && may_stay_idle && node.conditions.asks_at_start();
        let cause = match () {
            () if !node.skips_within => return,
            () if node.conditions.on_halted.is_some() => {
                "may run `_onHalted` later; move that to a node below"
            }
            () if is_asked_again => {
                "may pass over the preconditions; put the parent's child in a `Sequence`"
            }
            () => return,
        };
        let message = format!("after a skip from below this node, BehaviorTree.CPP {cause}");
        self.report.differ(&node.place, Difference::SkipState, message);
    }

    fn signalling_preconditions(&mut self, node: &Node, draft: Draft) -> Result<Draft> {
        let conditions = &node.conditions;
        let mut fields = Vec::new();
        for (name, script) in [
            ("failure_if", &conditions.failure_if),
            ("success_if", &conditions.success_if),
            ("skip_if", &conditions.skip_if),
            ("only_while", &conditions.only_while),
        ] {
            if let Some(script) = script {
                fields.push(format!("{name}: {}, ", self.scribe(&node.place).question(script)?));
            }
        }
        self.needs.helpers.insert(Helper::Skip);
        let value = format!("Preconditions {{ {}..cpp::NO_PRECONDITIONS }}", fields.concat());
        Ok(self.helper(Helper::Preconditions, &value, [draft]))
    }

    fn with_on_halted(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let draft = self.labelled(node, on_skip)?;
        let Some(script) = &node.conditions.on_halted else { return Ok(draft) };
        let on_halted = self.procedure(&node.place, &[script], None)?;
        Ok(Draft::new(format!("Scope(on_halted = {on_halted})"), [draft]))
    }

    fn with_postconditions(&mut self, node: &Node, draft: Draft) -> Result<Draft> {
        let after_success = self.postscript(node, Outcome::Success, false)?;
        let after_failure = self.postscript(node, Outcome::Failure, after_success.is_some())?;
        Ok(match (after_success, after_failure) {
            (None, None) => draft,
            (Some(action), None) => draft.before("Sequence", action),
            (None, Some(action)) => draft.before("TryCatch", action),
            (Some(then), Some(otherwise)) => Draft::new("IfThenElse", [draft, then, otherwise]),
        })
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
        self.action(&node.place, &scripts, (has_failed && repeats).then_some("Status::Failure"))
            .map(Some)
    }

    /// Gives `result` in place of `draft` when `condition` has the value `stops`.
    pub(super) fn guard(
        &mut self,
        place: &Place,
        (condition, stops): (&Expr, bool),
        asked: Asked,
        result: Outcome,
        draft: Draft,
    ) -> Result<Draft> {
        let holds = if result == Outcome::Success { stops } else { !stops };
        let question = self.question(place, condition, holds)?;
        Ok(guarded(&question, condition.writes(), asked, result, draft))
    }

    /// A leaf that succeeds when `condition` has the value `holds`.
    pub(super) fn ask(&mut self, place: &Place, condition: &Expr, holds: bool) -> Result<Draft> {
        let kind = if condition.writes() { "Probe" } else { "Condition" };
        Ok(Draft::leaf(format!("{kind}({})", self.question(place, condition, holds)?)))
    }

    fn question(&mut self, place: &Place, condition: &Expr, holds: bool) -> Result<String> {
        let mut scribe = self.scribe(place);
        if holds { scribe.question(condition) } else { scribe.opposite_question(condition) }
    }

    pub(super) fn action(
        &mut self,
        place: &Place,
        scripts: &[&Expr],
        status: Option<&str>,
    ) -> Result<Draft> {
        Ok(Draft::leaf(format!("Action({})", self.procedure(place, scripts, status)?)))
    }

    pub(super) fn procedure(
        &mut self,
        place: &Place,
        scripts: &[&Expr],
        status: Option<&str>,
    ) -> Result<String> {
        let mut scribe = self.scribe(place);
        let statements = scripts.iter().map(|script| scribe.statements(script));
        let statements = statements.collect::<Result<Vec<_>>>()?.concat();
        Ok(scribe.procedure(&statements, status))
    }
}

/// For `Success`, `question` says when to give it. For the others it says when to go on to `draft`.
pub fn guarded(question: &str, writes: bool, asked: Asked, result: Outcome, draft: Draft) -> Draft {
    let prefix = if asked == Asked::EveryTick { "Reactive" } else { "" };
    let series = if result == Outcome::Success { "Fallback" } else { "Sequence" };
    let leaf = match result {
        Outcome::Running => "WaitUntil",
        _ if writes => "Probe",
        _ => "Condition",
    };
    draft.after(&format!("{prefix}{series}"), Draft::leaf(format!("{leaf}({question})")))
}
