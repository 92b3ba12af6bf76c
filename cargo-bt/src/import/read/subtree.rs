//! Reads roots and subtrees.

use std::rc::Rc;

use anyhow::Result;

use super::blackboards::{Board, Sharing};
use super::{GENERIC_TAGS, Reader, built_in, ports};
use crate::import::program::{Argument, Conditions, Kind, Node, Origin, Use};
use crate::import::report::Difference;
use crate::import::source::{Definition, Element, Format};
use crate::import::types;

impl Reader<'_> {
    pub(super) fn root(&mut self, definition: Rc<Definition>) -> Result<Node> {
        let body = self.body(&definition)?;
        Ok(Node {
            place: definition.element.place.clone(),
            label: None,
            comments: Vec::new(),
            closing_comments: Vec::new(),
            conditions: Conditions::default(),
            skips_within: body.can_skip(),
            children: vec![body],
            kind: Kind::Tree { definition, used: None, arguments: Vec::new() },
        })
    }

    /// Format 3 lets a tree's ID stand for it, as a node's does.
    pub(super) fn names_a_tree(&self, id: &str, element: &Element) -> Result<bool> {
        let model = self.library.model(id);
        let may = self.library.is_loaded(id)
            && element.children.is_empty()
            && !built_in::is_leaf(id)
            && model.as_ref().is_none_or(|model| model.tag == "SubTree")
            && self.trees.iter().all(|tree| tree.id != id);
        if may && model.is_none() && GENERIC_TAGS.contains(&element.tag.as_str()) {
            return Err(element.place.error(format!(
                "a tree has the ID `{id}` too, and C++ decides which this is; write \
                 `<SubTree ID=\"{id}\"/>` for the tree, or give the node a model in `<TreeNodesModel>`"
            )));
        }
        Ok(may)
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
        let definition = self.library.tree(id, place, self.report)?;
        let board = self.board(id, element)?;
        let mut arguments: Vec<_> = board.entries.values().copied().collect();
        arguments.sort_unstable();

        let used = board.subtree;
        self.blackboards.boards.push(board);
        let body = self.body(&definition)?;
        self.blackboards.boards.pop();
        Ok((Kind::Tree { definition, used, arguments }, vec![body]))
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
        // One library runs them all, so a file that does not tell has its caller's format.
        let outer = (self.format, self.is_format_known);
        (self.format, self.is_format_known) = definition.format.map_or(outer, |own| (own, true));
        let body = self.node(child)?;
        (self.format, self.is_format_known) = outer;
        self.trees.pop();
        Ok(body)
    }

    fn board(&mut self, id: &str, element: &Element) -> Result<Board> {
        let (used, sharing) = (self.uses.len(), self.sharing(element)?);
        let mut board = Board { subtree: Some(used), sharing, ..Board::default() };
        let is_plus = element.tag == "SubTreePlus";
        // Format 3's `SubTree` has no literals, but one with `_autoremap` was written for format 4.
        let bare_is_key =
            self.format == Format::Three && !is_plus && element.get("_autoremap").is_none();
        let mut given: Vec<_> =
            ports(element).filter(|_| sharing != Sharing::All || is_plus).collect();

        let has_defaults = sharing == Sharing::None && self.format == Format::Four;
        let model = self.library.model(id).filter(|_| has_defaults);
        for port in model.iter().flat_map(|model| &model.ports) {
            match (element.get(&port.name), &port.default) {
                (Some(_), _) => {}
                (None, Some(default)) => given.push((&port.name, default)),
                (None, None) => {
                    let message =
                        format!("`{id}` has no default for `{}`; give it a value", port.name);
                    self.report.differ(&element.place, Difference::Unloadable, message);
                }
            }
        }

        let mut arguments = Vec::new();
        for (port, text) in given {
            self.text_bytes += port.len() + text.len();
            let pointer = self.key_name(port, text).filter(|_| text != "=");
            if bare_is_key {
                self.rely_on_format(element);
            }
            if bare_is_key && pointer.is_some() && !self.is_format_known {
                return Err(element.place.error(format!(
                    "in format 4 `{port}=\"{text}\"` names a key, and in format 3 the braces are part \
                     of the name; add `BTCPP_format=\"4\"` to `<root>`, or remove the braces"
                )));
            }
            let outer = if bare_is_key { Some(text) } else { pointer };
            arguments.push((outer.is_none(), port.to_owned(), outer.unwrap_or(text).to_owned()));
            if let Some(outer) = outer {
                board.remapped.insert(port.to_owned(), outer.to_owned());
                continue;
            }
            let key = self.blackboards.add(port, Origin::Subtree(used));
            let number = types::whole_text_as_number(text).filter(|_| self.format == Format::Four);
            self.blackboards.keys[key].initial =
                Some(Argument { written: text.to_owned(), number });
            self.blackboards.note_text(key, text);
            board.entries.insert(port.to_owned(), key);
        }
        arguments.sort();
        self.uses.push(Use {
            base: element.get("name").filter(|name| !name.is_empty()).unwrap_or(id).to_owned(),
            arguments: arguments.into_iter().map(|(_, port, text)| (port, text)).collect(),
            within: self.blackboards.boards.last().and_then(|board| board.subtree),
            caller: self.trees.last().map(|tree| tree.id.clone()).unwrap_or_default(),
            name: String::new(),
        });
        Ok(board)
    }

    fn sharing(&self, element: &Element) -> Result<Sharing> {
        let is_on = |name| built_in::flag(element, name, false);
        let shares_all = match element.tag.as_str() {
            "SubTreePlus" => is_on("__autoremap")?,
            _ => self.format == Format::Three && is_on("__shared_blackboard")?,
        };
        Ok(match (shares_all, is_on("_autoremap")?) {
            (true, _) => Sharing::All,
            (_, true) => Sharing::Public,
            _ => Sharing::None,
        })
    }
}
