//! Picks nodes for those of BehaviorTree.CPP: bt-core's where they do the same, and else helpers.
//!
//! All trees share one context. So a subtree is translated once for each use, with that use's keys,
//! and uses that come out alike share a tree.

mod again;
mod conditions;
mod controls;
mod decorators;
mod draft;
mod halting;
mod leaves;
mod needs;
mod own;
mod script;
mod skipping;
mod switch;

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use bt_syntax::limits;

use super::existing::Existing;
use super::names::TypeNames;
use super::program::{Expr, KeyId, Kind, Node, Outcome, Program};
use super::report::{Place, Report};
use super::source::Definition;
pub use again::Repeated;
pub use draft::Draft;
pub use halting::HaltTree;
pub use needs::{Helper, Needs};
use script::Scribe;
use skipping::OnSkip;

/// Deeper trees may pass rustc's default limit on recursion.
const SAFE_LEVELS: usize = 16;

pub struct Translation {
    pub trees: Vec<NamedTree>,
    pub repeated: Vec<Repeated>,
    pub needs: Needs,
    /// Whether the crate may need a higher `recursion_limit`.
    pub is_deep: bool,
}

impl Translation {
    /// Whether `halt` alone does not stand for `haltTree`.
    pub fn needs_halt_tree(&self) -> bool {
        self.trees.iter().flat_map(|tree| &tree.halt_tree).any(|it| *it != HaltTree::default())
    }
}

pub struct NamedTree {
    pub name: String,
    pub definition: Rc<Definition>,
    pub body: Draft,
    /// Only a root has one.
    pub halt_tree: Option<HaltTree>,
    /// The first by name of the uses that share it.
    pub used: Option<usize>,
}

impl NamedTree {
    pub fn is_root(&self) -> bool {
        self.halt_tree.is_some()
    }
}

pub fn trees(
    program: &Program,
    existing: &Existing,
    names: &mut TypeNames,
    report: &mut Report,
) -> Result<Translation> {
    let (trees, known, repeated, slots, needs, has_star) = Default::default();
    let mut translator = Translator {
        program,
        existing,
        names,
        report,
        trees,
        known,
        repeated,
        slots,
        needs,
        has_star,
    };
    for root in &program.roots {
        let Kind::Tree { definition, .. } = &root.kind else { continue };
        let (halt_tree, body) = translator.root(root)?;
        let index = translator.add_tree(definition, body, None)?;
        translator.trees[index].halt_tree = Some(halt_tree);
    }
    let Translator { mut trees, repeated, needs, .. } = translator;
    if let (Some(made), Some(parsed)) = (&needs.makes_text, &needs.parses_text) {
        return Err(parsed.error(format!(
            "a key's text becomes another type here, which needs texts that never change, but one \
             is made at {}; give this port a key of its own type",
            made.short()
        )));
    }
    name(&mut trees, program, names);
    let is_deep = trees.iter().any(|tree| tree.body.levels(true) > SAFE_LEVELS);
    Ok(Translation { trees, repeated, needs, is_deep })
}

/// A subtree that comes out in several forms has each named after a use.
fn name(trees: &mut [NamedTree], program: &Program, names: &mut TypeNames) {
    let mut forms = HashMap::new();
    for tree in &*trees {
        *forms.entry(tree.definition.id.clone()).or_insert(0) += 1;
    }
    let mut trees: Vec<_> = trees.iter_mut().collect();
    trees.sort_by_key(|tree| tree.used.map(|used| &program.uses[used].name));
    for tree in trees {
        let id = &tree.definition.id;
        tree.name = match tree.used.filter(|_| !tree.is_root() && forms[id] > 1) {
            Some(used) => names.used_tree(id, &program.uses[used]),
            None => names.tree(id),
        };
    }
}

struct Translator<'a> {
    program: &'a Program,
    existing: &'a Existing,
    names: &'a mut TypeNames,
    report: &'a mut Report,
    trees: Vec<NamedTree>,
    /// The index of each translation of each tree.
    known: HashMap<(String, Draft), usize>,
    repeated: Vec<Repeated>,
    /// The index among those of each such node's child.
    slots: HashMap<*const Node, usize>,
    needs: Needs,
    /// Whether the root being translated has a `SequenceStar`.
    has_star: bool,
}

impl Translator<'_> {
    fn scribe<'s>(&'s mut self, place: &'s Place) -> Scribe<'s> {
        Scribe::new(self.program, place, self.report, &mut self.needs)
    }

    /// A node of the module `cpp`, made by `value`.
    fn helper(&mut self, helper: Helper, value: &str, children: impl Into<Vec<Draft>>) -> Draft {
        self.needs.helpers.insert(helper);
        let children = children.into();
        let kind = if children.len() == 1 { "Decorator" } else { "Control" };
        Draft::new(format!("{kind}(cpp::{value})"), children)
    }

    fn root(&mut self, root: &Node) -> Result<(HaltTree, Draft)> {
        let child = &root.children[0];
        if child.can_skip() {
            let warning =
                "there are three statuses, so where the whole tree is skipped it succeeds";
            self.report.warn(&root.place, warning);
            self.refuse_missed_reset(child, "put it in a `Sequence`");
        }
        self.has_star = halting::has_star(root);
        let body = self.node(child, OnSkip::Give(Outcome::Success))?;
        self.halt_tree(root, body)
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
        let (place, children) = (&node.place, &node.children[..]);
        match &node.kind {
            Kind::Tree { definition, used, arguments } => {
                let subtree = self.subtree(node, definition, *used, on_skip)?;
                self.with_arguments(place, arguments, subtree)
            }
            Kind::Own { stub, ports } => self.own(node, &self.program.stubs[*stub], ports),
            Kind::Series(series) => self.series(children, *series, on_skip),
            Kind::Parallel { success, failure, skipped_succeed, format } => {
                self.parallel(children, (*success, *failure), *skipped_succeed, *format, on_skip)
            }
            Kind::ParallelAll { failure } => self.parallel_all(children, *failure, on_skip),
            Kind::Choice(kind) => self.choice(node, kind, on_skip),
            Kind::Switch { variable, cases, given, format } => {
                self.switch(node, variable, (cases, given), *format, on_skip)
            }
            Kind::TryCatch { trying } => self.try_catch(node, *trying, on_skip),
            Kind::Inverter => {
                Ok(Draft::new("Inverter", self.children(children, on_skip.inverted())?))
            }
            Kind::Force(result) => {
                Ok(Draft::new(format!("Force{result:?}"), self.children(children, on_skip)?))
            }
            Kind::KeepRunningUntilFailure => self.keep_running(&children[0]),
            Kind::Again { after, count, format } => {
                self.again(node, *after, count, *format, on_skip)
            }
            Kind::Timeout(time, format) => self.timeout(node, time, *format, on_skip),
            Kind::Delay(time) => self.delay(node, time, on_skip),
            Kind::Sleep(time) => self.sleep(place, time),
            Kind::RunOnce { then_skip } => self.run_once(&children[0], *then_skip, on_skip),
            Kind::Gate { condition, otherwise, latches } => {
                self.gate(node, condition, *otherwise, *latches, on_skip)
            }
            Kind::Check { ty, values, otherwise } => {
                self.check(node, ty, values, *otherwise, on_skip)
            }
            Kind::Loop { item, queue, value, if_empty } => {
                self.each(node, item, queue, *value, on_skip.instead_of(*if_empty))
            }
            Kind::Always(result) => Ok(Draft::always(*result)),
            Kind::Script(script) | Kind::Set { script, .. } => self.action(place, &[script], None),
            Kind::Copy { from, to, format, .. } => self.copy(place, *from, *to, *format),
            Kind::Condition(condition) => self.ask(place, condition, true),
            Kind::Unset(key) => {
                Ok(Draft::leaf(format!("Action(|c| {})", self.scribe(place).unset(*key))))
            }
        }
    }

    fn subtree(
        &mut self,
        node: &Node,
        definition: &Rc<Definition>,
        used: Option<usize>,
        on_skip: OnSkip,
    ) -> Result<Draft> {
        let body = self.node(&node.children[0], on_skip)?;
        let levels_below = body.levels(true) + 1;
        let subtree = Some(self.add_tree(definition, body, used)?);
        Ok(Draft { subtree, levels_below, ..Draft::leaf("SubTree(") })
    }

    /// BehaviorTree.CPP sets literal arguments once, and the subtree may change them.
    fn with_arguments(
        &mut self,
        place: &Place,
        arguments: &[KeyId],
        subtree: Draft,
    ) -> Result<Draft> {
        let keys = arguments.iter().map(|id| (*id, &self.program.keys[*id]));
        let settings = keys.filter_map(|(id, key)| {
            let literal = key.initial.as_ref().filter(|_| key.has_field())?.text();
            let is_blank = literal.is_empty() && key.ty.literal(literal).is_none();
            (!is_blank).then(|| Expr::Assign(id, Box::new(Expr::Untyped(literal.to_owned()))))
        });
        let settings: Vec<_> = settings.collect();
        if settings.is_empty() {
            return Ok(subtree);
        }
        let settings = self.action(place, &[&Expr::Block(settings)], None)?;
        // With a `SequenceStar`, `halt_tree` resets, and must set no argument again.
        let once = if self.has_star {
            self.helper(Helper::Once, "Once::lasting()", [settings])
        } else {
            Draft::new("RunOnce", [settings])
        };
        Ok(subtree.after("Sequence", once))
    }

    fn add_tree(
        &mut self,
        definition: &Rc<Definition>,
        body: Draft,
        used: Option<usize>,
    ) -> Result<usize> {
        check_size(&body, &definition.id, &definition.element.place)?;
        let index = *self.known.entry((definition.id.clone(), body.clone())).or_insert_with(|| {
            let definition = Rc::clone(definition);
            self.trees.push(NamedTree {
                name: String::new(),
                definition,
                body,
                halt_tree: None,
                used,
            });
            self.trees.len() - 1
        });
        let tree = &mut self.trees[index];
        tree.used =
            tree.used.into_iter().chain(used).min_by_key(|used| &self.program.uses[*used].name);
        Ok(index)
    }
}

fn check_size(body: &Draft, id: &str, place: &Place) -> Result<()> {
    for (size, limit, what) in [
        (body.levels(false), limits::MAX_LEVELS, "levels"),
        (body.widest(), limits::MAX_CHILDREN, "children of one node"),
        (body.nodes(), limits::MAX_NODES, "nodes"),
    ] {
        if size > limit {
            return Err(place.error(format!(
                "`{id}` needs {size} {what}, and a `bt!` takes {limit}; move a part to a `SubTree`"
            )));
        }
    }
    Ok(())
}
