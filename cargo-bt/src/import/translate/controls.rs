//! Translates the control nodes. One with a single child collapses into that.

use anyhow::Result;

use super::skipping::{Asked, Skip};
use super::{Draft, OnSkip, Translator};
use crate::import::infer::literal;
use crate::import::program::{
    KeyId, Kind, Node, Outcome, Pace, Series, Value, looks_like_enumerator,
};
use crate::import::report::Place;
use crate::import::script::{Binding, Code};
use crate::import::types::Type;

impl Translator<'_> {
    pub(super) fn series(&mut self, node: &Node, series: Series, on_skip: OnSkip) -> Result<Draft> {
        if let [only] = &node.children[..] {
            return self.node(only, on_skip);
        }
        let Series { goes_on_after, pace } = series;
        let plain = if goes_on_after == Outcome::Success { "Sequence" } else { "Fallback" };
        let kind = match pace {
            Pace::Plain => plain.to_owned(),
            Pace::Reactive => format!("Reactive{plain}"),
            Pace::Async => format!("Async{plain}"),
            Pace::WithMemory => "SequenceWithMemory".to_owned(),
        };
        let mut draft = Draft::new(&kind, self.children(&node.children, Some(goes_on_after))?);

        // These yield after a child that finishes at once, but not after one that is skipped.
        let earlier = node.children[..node.children.len() - 1].iter();
        let yields = matches!(pace, Pace::Async | Pace::WithMemory);
        let skips: Vec<_> = earlier.filter(|_| yields).map(Node::skip).collect();
        if pace == Pace::WithMemory || skips.iter().any(|skip| matches!(skip, Skip::Sometimes)) {
            if skips.iter().any(Skip::is_possible) {
                let warning =
                    "this yields after a skipped child; BehaviorTree.CPP goes on in the same tick";
                self.report.warn(&node.place, warning);
            }
        } else if skips.iter().any(Skip::is_possible) {
            plain.clone_into(&mut draft.head);
            for (child, skip) in draft.children.iter_mut().zip(skips) {
                *child = Draft::new(&kind, [std::mem::take(child), Draft::always(goes_on_after)]);
                if let Skip::When(condition, _) = skip {
                    let yielding = std::mem::take(child);
                    *child = self.guard(
                        &node.place,
                        &condition,
                        Asked::AtStart,
                        goes_on_after,
                        yielding,
                    )?;
                }
            }
        }
        self.steer(node, goes_on_after, on_skip, draft)
    }

    pub(super) fn parallel(
        &mut self,
        node: &Node,
        success: usize,
        failure: usize,
        skipped_succeed: bool,
    ) -> Result<Draft> {
        if node.skip_within().is_possible() {
            let warning = "if every child is skipped this waits; BehaviorTree.CPP skips it";
            self.report.warn(&node.place, warning);
        }
        let count = node.children.len();
        let mut children = Vec::new();
        for child in &node.children {
            let draft = self.node(child, Some(Outcome::Success))?;
            children.push(match child.skip() {
                Skip::Never => draft,
                _ if skipped_succeed && count == 1 => draft,
                // It counts as nothing and is asked again, which is to wait.
                Skip::When(condition, asked) if !skipped_succeed => {
                    self.warn_of_missed_reset(node, child);
                    self.guard(&node.place, &condition, asked, Outcome::Running, draft)?
                }
                _ => {
                    self.warn_of_retried_skip(&node.place);
                    draft
                }
            });
        }
        let head = match (success, failure) {
            _ if count == 1 => return Ok(children.remove(0)),
            _ if success == count => "Parallel".to_owned(),
            _ if failure > count - success => format!("Parallel(success = {success})"),
            _ => format!("Parallel(success = {success}, failure = {failure})"),
        };
        Ok(Draft::new(head, children))
    }

    pub(super) fn parallel_all(&mut self, node: &Node, failure: usize) -> Result<Draft> {
        if node.children.iter().any(|child| child.skip().is_possible()) {
            self.warn_of_retried_skip(&node.place);
        }
        let mut children = self.children(&node.children, Some(Outcome::Success))?;
        Ok(match (children.len(), failure) {
            (1, _) => children.remove(0),
            (_, 1) => Draft::new("ParallelAll", children),
            _ => Draft::new(format!("ParallelAll(failure = {failure})"), children),
        })
    }

    fn warn_of_retried_skip(&mut self, place: &Place) {
        let warning = "a skipped child has succeeded for the rest of the run; BehaviorTree.CPP asks \
                       it again on every tick";
        self.report.warn(place, warning);
    }

    pub(super) fn choice(&mut self, node: &Node, kind: &str, on_skip: OnSkip) -> Result<Draft> {
        let (first, branches) = (&node.children[0], &node.children[1..]);
        if first.skip().is_possible() {
            self.report.warn(&node.place, "a skipped first child fails; BehaviorTree.CPP throws");
        }
        let keeps_result = first.conditions.before().next().is_some()
            || match first.kind {
                Kind::Own { stub, .. } => {
                    first.children.is_empty() && !self.program.stubs[stub].is_declared_condition
                }
                Kind::Sleep(_) => true,
                _ => false,
            };
        if keeps_result && (kind == "WhileDoElse" || branches.len() == 1) {
            let warning = "the first child runs afresh each time; BehaviorTree.CPP may reuse a \
                           stateful action's last result, and pass over preconditions";
            self.report.warn(&node.place, warning);
        }
        let mut children = vec![self.node(first, Some(Outcome::Failure))?];
        children.extend(self.children(branches, on_skip)?);
        Ok(Draft::new(kind, children))
    }

    pub(super) fn try_catch(
        &mut self,
        node: &Node,
        trying: Option<KeyId>,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let (tries, catch) = node.children.split_at(node.children.len() - 1);
        let mut tries = self.children(tries, Some(Outcome::Success))?;
        let catch = self.node(&catch[0], None)?;
        let draft = if let Some(flag) = trying {
            let warning = "after a halt the last child runs to its end, and on `cancel` but not on \
                           `halt`; BehaviorTree.CPP gives it one tick";
            self.report.warn(&node.place, warning);
            let flag = &self.program.keys[flag].field;
            tries.insert(0, Draft::leaf(format!("Action(|c| c.{flag} = true)")));
            tries.push(Draft::leaf(format!("Action(|c| c.{flag} = false)")));
            let catch = catch.after("Sequence", Draft::leaf(format!("Condition(|c| c.{flag})")));
            Draft::new(
                "Finally",
                [Draft::new("Sequence", tries), Draft::new("ForceSuccess", [catch])],
            )
        } else {
            tries.push(catch);
            Draft::new("TryCatch", tries)
        };
        self.steer(node, Outcome::Success, on_skip, draft)
    }

    pub(super) fn switch(
        &mut self,
        node: &Node,
        variable: &Value,
        cases: &[Value],
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let keys = &self.program.keys;
        let literals: Option<Vec<_>> = cases.iter().map(|case| literal(case, keys)).collect();
        let (selector, arms) = match (variable, literals) {
            (Value::Key(key), Some(literals)) if keys[*key].has_field() => {
                self.patterns(&node.place, *key, &literals)?
            }
            _ => {
                let arms = cases.iter().map(|case| {
                    let mut scribe = self.scribe(&node.place);
                    let matches =
                        scribe.condition(&variable.to_expr().binary("==", case.to_expr()))?;
                    Ok(format!(
                        "{} if {}",
                        if scribe.uses_context { "c" } else { "_" },
                        matches.text
                    ))
                });
                ("c".to_owned(), arms.collect::<Result<_>>()?)
            }
        };
        let mut children = self.children(&node.children, on_skip)?;
        for (child, arm) in children.iter_mut().zip(arms.into_iter().chain(["_".to_owned()])) {
            child.arm = Some(arm);
        }
        Ok(Draft::new(format!("Switch(|c| {selector})"), children))
    }

    /// What to match on, and a pattern for each case.
    fn patterns(
        &mut self,
        place: &Place,
        key: KeyId,
        cases: &[&str],
    ) -> Result<(String, Vec<String>)> {
        let key = &self.program.keys[key];
        let is_number = |case: &&str| Type::guess(case).is_numeric();
        if key.ty == Type::Bool || (key.ty == Type::Text && cases.iter().any(is_number)) {
            let warning = format!(
                "the cases are compared as `{}`; BehaviorTree.CPP compares text and then numbers, \
                 and a script's `true` is 1",
                key.ty
            );
            self.report.warn(place, warning);
        }
        let selector = match (&key.ty, key.is_required) {
            (Type::Text, true) => format!("&*c.{}", key.field),
            (Type::Text, false) => format!("c.{}.as_deref()", key.field),
            (Type::Bool | Type::Integer(_), _) => format!("c.{}", key.field),
            _ => format!("&c.{}", key.field),
        };
        let mut scribe = self.scribe(place);
        let arms = cases.iter().map(|case| {
            let value = match Code::literal(case, &key.ty) {
                None if looks_like_enumerator(case) => Some(scribe.enumerator(case)),
                value => value,
            };
            let is_borrowed = selector.starts_with("&c");
            let (pattern, guard) = match value {
                None => ("_".to_owned(), " if false".to_owned()),
                Some(value) if value.ty == key.ty && !is_borrowed => (value.text, String::new()),
                Some(value) => {
                    let found = if is_borrowed { "*found" } else { "found" };
                    let found = Code::new(found.into(), key.ty.clone(), Binding::Prefix);
                    (
                        "found".to_owned(),
                        format!(" if {}", scribe.compare(&found, "==", &value)?.text),
                    )
                }
            };
            Ok(if key.is_required { pattern + &guard } else { format!("Some({pattern}){guard}") })
        });
        let arms = arms.collect::<Result<_>>()?;
        Ok((selector, arms))
    }
}
