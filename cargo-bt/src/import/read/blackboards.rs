//! Resolves names to keys, through the blackboards of subtrees.

use std::collections::HashMap;

use crate::import::program::{Key, KeyId, Origin};
use crate::import::types::Type;

/// The blackboard of one use of a subtree.
#[derive(Default)]
pub struct Board {
    /// `None` for the root's.
    pub subtree: Option<String>,
    pub entries: HashMap<String, KeyId>,
    /// From a name here to one on the caller's board.
    pub remapped: HashMap<String, String>,
    pub sharing: Sharing,
}

/// Which other names are the caller's.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sharing {
    #[default]
    None,
    /// `_autoremap` spares those that start with `_`.
    Public,
    /// Format 3's `__shared_blackboard`.
    All,
}

pub struct Blackboards {
    pub keys: Vec<Key>,
    /// From the root's to that of the subtree being read.
    pub boards: Vec<Board>,
}

impl Blackboards {
    pub fn new() -> Self {
        Self { keys: Vec::new(), boards: vec![Board::default()] }
    }

    pub fn resolve(&mut self, name: &str) -> KeyId {
        let (mut name, mut level) = (name.to_owned(), self.boards.len() - 1);
        loop {
            if let Some(global) = name.strip_prefix('@') {
                (name, level) = (global.to_owned(), 0);
            }
            let board = &self.boards[level];
            if let Some(key) = board.entries.get(&name) {
                return *key;
            }
            let is_shared = board.sharing == Sharing::All
                || (board.sharing == Sharing::Public && !name.starts_with('_'));
            match board.remapped.get(&name) {
                Some(outer) => name.clone_from(outer),
                None if is_shared => {}
                None => break,
            }
            level -= 1;
        }
        let origin = self.boards[level].subtree.clone().map_or(Origin::Root, Origin::Subtree);
        let key = self.add(&name, origin);
        self.boards[level].entries.insert(name, key);
        key
    }

    pub fn add(&mut self, name: &str, origin: Origin) -> KeyId {
        let is_flag = matches!(origin, Origin::Flag(_));
        self.keys.push(Key {
            name: name.to_owned(),
            origin,
            initial: None,
            is_written: is_flag,
            is_on_port: false,
            is_required: is_flag,
            watchers: Vec::new(),
            ty: Type::Bool,
            field: String::new(),
        });
        self.keys.len() - 1
    }
}
