//! Picks nodes of bt-core for those of BehaviorTree.CPP, and warns where they may differ.
//!
//! All trees share one context. So a subtree is translated once for each use, with that use's keys,
//! and uses that come out alike share a tree.

mod conditions;
mod controls;
mod decorators;
mod draft;
mod own;
mod skipping;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;
use bt_syntax::limits;

use super::existing::Existing;
use super::names::TypeNames;
use super::program::{KeyId, Kind, Node, Outcome, Program};
use super::report::{Place, Report};
use super::script::{Expr, Scribe};
use super::source::Definition;
pub use draft::Draft;

/// Deeper trees may pass rustc's default limit on recursion.
const SAFE_LEVELS: usize = 16;

/// The status that stands for a skip, or `None` where either will do.
type OnSkip = Option<Outcome>;

pub struct Translation {
    /// The roots, then their subtrees.
    pub trees: Vec<NamedTree>,
    pub roots: Vec<String>,
    pub needs: Needs,
    /// Whether the crate may need a higher `recursion_limit`.
    pub is_deep: bool,
}

pub struct NamedTree {
    pub name: String,
    pub definition: Rc<Definition>,
    pub body: Draft,
    /// Where it is first used, if it is a subtree.
    pub first_use: Option<Place>,
}

/// What the trees' code relies on.
#[derive(Default)]
pub struct Needs {
    pub helpers: BTreeSet<Helper>,
    pub enumerators: BTreeSet<String>,
    pub joins_text: bool,
}

/// A small item that follows the trees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    Count,
    Millis,
    Limit,
    Same,
    Number,
    Once,
    Loop,
}

pub fn trees(
    program: &Program,
    existing: &Existing,
    names: &mut TypeNames,
    report: &mut Report,
) -> Result<Translation> {
    let (trees, known, needs) = Default::default();
    let mut translator = Translator { program, existing, names, report, trees, known, needs };
    let mut roots = Vec::new();
    for root in &program.roots {
        let Kind::Tree { definition, .. } = &root.kind else { continue };
        if root.skip().is_possible() {
            let warning = "where BehaviorTree.CPP gives SKIPPED for the whole tree, it succeeds";
            translator.report.warn(&root.place, warning);
            translator.warn_of_missed_reset(root, &root.children[0]);
        }
        let body = translator.node(&root.children[0], Some(Outcome::Success))?;
        roots.push(translator.name_tree(definition, body, None)?);
    }
    let Translator { mut trees, needs, .. } = translator;
    trees.sort_by_key(|tree| tree.first_use.is_some());
    let is_deep = trees.iter().any(|tree| tree.body.levels(true) > SAFE_LEVELS);
    Ok(Translation { trees, roots, needs, is_deep })
}

struct Translator<'a> {
    program: &'a Program,
    existing: &'a Existing,
    names: &'a mut TypeNames,
    report: &'a mut Report,
    trees: Vec<NamedTree>,
    /// The name of each translation of each tree.
    known: HashMap<(String, Draft), String>,
    needs: Needs,
}

impl Translator<'_> {
    fn scribe<'s>(&'s mut self, place: &'s Place) -> Scribe<'s> {
        let (keys, needs) = (&self.program.keys, &mut self.needs);
        Scribe { keys, place, report: self.report, needs, uses_context: false }
    }

    fn node(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let mut draft = self.with_conditions(node, on_skip)?;
        draft.places.insert(0, node.place.clone());
        draft.comments.splice(..0, node.comments.iter().cloned());
        Ok(draft)
    }

    fn children(&mut self, nodes: &[Node], on_skip: OnSkip) -> Result<Vec<Draft>> {
        nodes.iter().map(|node| self.node(node, on_skip)).collect()
    }

    /// The node without its conditions.
    fn labelled(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let mut draft = self.body(node, on_skip)?;
        // A node that has collapsed into its child hands its name down, if there is room.
        let is_child = !draft.places.is_empty();
        match &node.label {
            Some(label) if is_child && draft.label.is_some() => {
                draft.comments.insert(0, label.clone());
            }
            Some(label) => draft.label = Some(label.clone()),
            None => {}
        }
        let end = if draft.children.is_empty() {
            &mut draft.comments
        } else {
            &mut draft.closing_comments
        };
        end.extend(node.closing_comments.iter().cloned());
        Ok(draft)
    }

    fn body(&mut self, node: &Node, on_skip: OnSkip) -> Result<Draft> {
        let place = &node.place;
        match &node.kind {
            Kind::Tree { definition, arguments } => {
                self.subtree(node, definition, arguments, on_skip)
            }
            Kind::Own { stub, ports } => self.own(node, &self.program.stubs[*stub], ports),
            Kind::Series(series) => self.series(node, *series, on_skip),
            Kind::Parallel { success, failure, skipped_succeed } => {
                self.parallel(node, *success, *failure, *skipped_succeed)
            }
            Kind::ParallelAll { failure } => self.parallel_all(node, *failure),
            Kind::Choice(kind) => self.choice(node, kind, on_skip),
            Kind::Switch { variable, cases } => self.switch(node, variable, cases, on_skip),
            Kind::TryCatch { trying } => self.try_catch(node, *trying, on_skip),
            Kind::Inverter => Ok(Draft::new(
                "Inverter",
                self.children(&node.children, on_skip.map(Outcome::opposite))?,
            )),
            Kind::Force(result) => {
                let draft =
                    Draft::new(format!("Force{result:?}"), self.children(&node.children, None)?);
                self.steer(node, *result, on_skip, draft)
            }
            Kind::KeepRunningUntilFailure => {
                Ok(Draft::new("KeepRunningUntilFailure", [self.repeated_child(node)?]))
            }
            Kind::Again { after, count } => self.again(node, *after, count, on_skip),
            Kind::Timeout(time) => self.timed(node, "Timeout", time, on_skip),
            Kind::Delay(time) => self.timed(node, "Delay", time, on_skip),
            Kind::Sleep(time) => self.timed(node, "Sleep", time, on_skip),
            Kind::RunOnce { then_skip } => self.run_once(node, *then_skip, on_skip),
            Kind::Gate { condition, otherwise, latches } => {
                self.gate(node, condition, *otherwise, *latches, on_skip)
            }
            Kind::Check { condition, otherwise } => {
                self.check(node, condition, *otherwise, on_skip)
            }
            Kind::Loop { item, queue, value, if_empty } => {
                self.each(node, item, queue, *value, instead_of_skip(*if_empty, on_skip))
            }
            Kind::Always(result) => Ok(Draft::always(*result)),
            Kind::Script(script) => {
                Ok(Draft::leaf(format!("Action({})", self.procedure(place, &[script], None)?)))
            }
            Kind::Condition(condition) => self.ask(place, condition),
            Kind::Unset(key) => Ok(self.unset(place, *key)),
        }
    }

    fn unset(&mut self, place: &Place, key: KeyId) -> Draft {
        let key = &self.program.keys[key];
        if key.is_required {
            let warning =
                format!("`{}` gets its default here; BehaviorTree.CPP removes it", key.name);
            self.report.warn(place, warning);
        }
        let value = if key.is_required { "Default::default()" } else { "None" };
        Draft::leaf(format!("Action(|c| c.{} = {value})", key.field))
    }

    fn subtree(
        &mut self,
        node: &Node,
        definition: &Rc<Definition>,
        arguments: &[KeyId],
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let body = self.node(&node.children[0], on_skip)?;
        let levels_below = body.levels(true) + 1;
        let name = self.name_tree(definition, body, Some(&node.place))?;
        let label = (name != definition.id).then(|| definition.id.clone());
        let draft = Draft { label, levels_below, ..Draft::leaf(format!("SubTree({name}::new())")) };

        // BehaviorTree.CPP sets literal arguments once, and the subtree may change them.
        let keys = arguments.iter().map(|id| (*id, &self.program.keys[*id]));
        let settings: Vec<_> = keys
            .filter_map(|(id, key)| {
                let literal = key.initial.as_ref().filter(|_| key.has_field())?;
                let is_blank = literal.is_empty() && key.ty.literal(literal).is_none();
                (!is_blank).then(|| Expr::Assign(id, Box::new(Expr::Untyped(literal.clone()))))
            })
            .collect();
        if settings.is_empty() {
            return Ok(draft);
        }
        let settings = self.procedure(&node.place, &[&Expr::Block(settings)], None)?;
        Ok(draft
            .after("Sequence", Draft::new("RunOnce", [Draft::leaf(format!("Action({settings})"))])))
    }

    fn name_tree(
        &mut self,
        definition: &Rc<Definition>,
        body: Draft,
        first_use: Option<&Place>,
    ) -> Result<String> {
        for (size, limit, what) in [
            (body.levels(false), limits::MAX_LEVELS, "levels"),
            (body.widest(), limits::MAX_CHILDREN, "children of one node"),
            (body.nodes(), limits::MAX_NODES, "nodes"),
        ] {
            if size > limit {
                return Err(definition.element.place.error(format!(
                    "`{}` needs {size} {what}, and a `bt!` takes {limit}; move a part to a `SubTree`",
                    definition.id
                )));
            }
        }
        let entry = self.known.entry((definition.id.clone(), body.clone()));
        let name = entry.or_insert_with(|| {
            let (name, definition) = (self.names.tree(&definition.id), Rc::clone(definition));
            self.trees.push(NamedTree {
                name: name.clone(),
                definition,
                body,
                first_use: first_use.cloned(),
            });
            name
        });
        Ok(name.clone())
    }
}

fn instead_of_skip(outcome: Outcome, on_skip: OnSkip) -> Outcome {
    if outcome == Outcome::Skipped { on_skip.unwrap_or(Outcome::Success) } else { outcome }
}
