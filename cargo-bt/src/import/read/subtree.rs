//! Reads roots and subtrees.

use std::rc::Rc;

use anyhow::Result;

use super::blackboards::{Board, Sharing};
use super::{Reader, built_in, ports};
use crate::import::program::{Conditions, Kind, Node, Origin};
use crate::import::source::{Definition, Element, Format};
use crate::import::types::boolean;

impl Reader<'_> {
    pub(super) fn root(&mut self, definition: Rc<Definition>) -> Result<Node> {
        Ok(Node {
            place: definition.element.place.clone(),
            label: None,
            comments: Vec::new(),
            closing_comments: Vec::new(),
            conditions: Conditions::default(),
            children: vec![self.body(&definition)?],
            kind: Kind::Tree { definition, arguments: Vec::new() },
        })
    }

    /// Format 3 lets a tree's ID stand for it, as a node's does.
    pub(super) fn names_a_tree(&self, id: &str, element: &Element) -> bool {
        self.library.is_loaded(id)
            && element.children.is_empty()
            && !built_in::is_leaf(id)
            && self.library.model(id).is_none_or(|model| model.tag == "SubTree")
            && self.trees.iter().all(|tree| tree.id != id)
    }

    pub(super) fn subtree(&mut self, id: &str, element: &Element) -> Result<(Kind, Vec<Node>)> {
        let place = &element.place;
        if let Some(first) = self.trees.iter().position(|tree| tree.id == id) {
            let chain: Vec<_> = self.trees[first..].iter().map(|tree| tree.id.as_str()).collect();
            let chain = chain.join(" > ");
            return Err(
                place.error(format!("subtrees make a cycle: {chain} > {id}; loop with `Repeat`"))
            );
        }
        if !element.children.is_empty() {
            return Err(
                place.error("a `SubTree` has no children; move them to its `<BehaviorTree>`")
            );
        }
        if !element.tag.starts_with("SubTree") && self.format() == Format::Four {
            let warning = format!("`{id}` is taken for the tree of that ID, as in format 3");
            self.report.warn(place, warning);
        }
        let definition = self.library.tree(id, place, self.report)?;
        let board = self.board(id, element)?;
        let mut arguments: Vec<_> = board.entries.values().copied().collect();
        arguments.sort_unstable();

        self.blackboards.boards.push(board);
        let body = self.body(&definition)?;
        self.blackboards.boards.pop();
        Ok((Kind::Tree { definition, arguments }, vec![body]))
    }

    fn body(&mut self, definition: &Rc<Definition>) -> Result<Node> {
        let [child] = &definition.element.children[..] else {
            let (id, count) = (&definition.id, definition.element.children.len());
            let advice = "give it one, such as a `Sequence`";
            return Err(definition
                .element
                .place
                .error(format!("`{id}` has {count} children; {advice}")));
        };
        self.trees.push(Rc::clone(definition));
        let body = self.node(child)?;
        self.trees.pop();
        Ok(body)
    }

    fn board(&mut self, id: &str, element: &Element) -> Result<Board> {
        let place = &element.place;
        let name = element.get("name").filter(|name| !name.is_empty()).unwrap_or(id);
        let uses = self.uses.entry(name.to_owned()).or_default();
        *uses += 1;
        let name = if *uses == 1 { name.to_owned() } else { format!("{name} {uses}") };
        let sharing = self.sharing(element)?;
        let mut board = Board { subtree: Some(name.clone()), sharing, ..Board::default() };
        if sharing == Sharing::All {
            return Ok(board);
        }

        let model = self.library.model(id).filter(|_| sharing == Sharing::None);
        let mut given: Vec<_> = ports(element).collect();
        // Format 3's `SubTree` has no literals, but one with `_autoremap` was written for format 4.
        let bare_is_key = self.format() != Format::Four
            && element.tag != "SubTreePlus"
            && element.get("_autoremap").is_none();
        let written = given.len();
        for port in model.iter().flat_map(|model| &model.ports) {
            match (element.get(&port.name), &port.default) {
                (Some(_), _) => {}
                (None, Some(default)) => given.push((&port.name, default)),
                (None, None) => self.report.warn(
                    place,
                    format!("`{}` is left unset; BehaviorTree.CPP 4 refuses that", port.name),
                ),
            }
        }
        for (index, (port, text)) in given.into_iter().enumerate() {
            let bare = (bare_is_key && index < written).then_some(text);
            let pointer = self.key_name(port, text).filter(|_| text != "=");
            if let Some(outer) = pointer.or(bare) {
                board.remapped.insert(port.to_owned(), outer.to_owned());
            } else {
                let key = self.blackboards.add(port, Origin::Subtree(name.clone()));
                self.blackboards.keys[key].initial = Some(text.to_owned());
                board.entries.insert(port.to_owned(), key);
            }
            if pointer.is_none() && bare.is_some() && self.format() == Format::Unstated {
                let warning = format!(
                    "`{port}=\"{text}\"` names a key, as in format 3; if it is a literal, add \
                     `BTCPP_format=\"4\"` to `<root>`"
                );
                self.report.warn(place, warning);
            }
        }
        Ok(board)
    }

    fn sharing(&mut self, element: &Element) -> Result<Sharing> {
        let is_on = |name| built_in::flag(element, name, false);
        let is_old = self.format() != Format::Four || element.tag == "SubTreePlus";
        for name in ["__shared_blackboard", "__autoremap"] {
            if !is_old && element.get(name).and_then(boolean) == Some(true) {
                let warning =
                    format!("format 4 ignores `{name}`, and so does this; write `_autoremap`");
                self.report.warn(&element.place, warning);
            }
        }
        Ok(if is_old && is_on("__shared_blackboard")? {
            Sharing::All
        } else if is_on("_autoremap")? || (is_old && is_on("__autoremap")?) {
            Sharing::Public
        } else {
            Sharing::None
        })
    }
}
