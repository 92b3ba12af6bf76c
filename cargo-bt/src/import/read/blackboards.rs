//! Resolves names to keys, through the blackboards of subtrees.

use std::collections::{BTreeMap, HashMap};

use crate::import::program::{Key, KeyId, Origin};

/// The blackboard of one use of a subtree.
#[derive(Default)]
pub struct Board {
    /// That use. `None` for the root's.
    pub subtree: Option<usize>,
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
    /// Format 3's `__shared_blackboard` and `__autoremap` spare none.
    All,
}

pub struct Blackboards {
    pub keys: Vec<Key>,
    /// The keys that belong to no board, by name.
    pub enumerators: BTreeMap<String, KeyId>,
    /// From the root's to that of the subtree being read.
    pub boards: Vec<Board>,
}

impl Blackboards {
    pub fn new(enumerators: &[String]) -> Self {
        Self {
            keys: enumerators.iter().map(|name| Key::new(name, Origin::Enumerator)).collect(),
            enumerators: enumerators.iter().cloned().zip(0..).collect(),
            boards: vec![Board::default()],
        }
    }

    pub fn resolve(&mut self, name: &str) -> KeyId {
        let (level, name) = self.locate(name);
        if let Some(key) = self.boards[level].entries.get(&name) {
            return *key;
        }
        let key = match self.enumerators.get(&name) {
            Some(key) if matches!(self.keys[*key].origin, Origin::Enumerator) => *key,
            _ => self.add(&name, self.boards[level].subtree.map_or(Origin::Root, Origin::Subtree)),
        };
        self.boards[level].entries.insert(name, key);
        key
    }

    /// The use of a subtree whose board would have the entry, and its name there.
    pub fn entry_of(&self, name: &str) -> (Option<usize>, String) {
        let (level, name) = self.locate(name);
        (self.boards[level].subtree, name)
    }

    /// Whether the entry is on the board of the tree being read, and not only reached from it.
    pub fn is_local(&self, name: &str) -> bool {
        let board = &self.boards[self.boards.len() - 1];
        !name.starts_with('@')
            && (board.sharing == Sharing::All || self.locate(name).0 + 1 == self.boards.len())
    }

    fn locate(&self, name: &str) -> (usize, String) {
        let (mut name, mut level) = (name, self.boards.len() - 1);
        loop {
            if let Some(global) = name.strip_prefix('@') {
                (name, level) = (global, 0);
            }
            let board = &self.boards[level];
            let is_shared = board.sharing == Sharing::All
                || (board.sharing == Sharing::Public && !name.starts_with('_'));
            match board.remapped.get(name) {
                _ if board.entries.contains_key(name) => break,
                Some(outer) => name = outer,
                None if is_shared => {}
                None => break,
            }
            level -= 1;
        }
        (level, name.to_owned())
    }

    /// Makes a key for the value of `word`, in case that turns out to be an enumerator.
    pub fn note_word(&mut self, word: &str) {
        if !self.enumerators.contains_key(word) {
            let key = self.add(word, Origin::Word);
            self.enumerators.insert(word.to_owned(), key);
        }
    }

    /// The key is given this text.
    pub fn note_text(&mut self, key: KeyId, text: &str) {
        if crate::import::program::looks_like_enumerator(text) {
            self.note_word(text);
            self.keys[key].words.push(text.to_owned());
        }
    }

    pub fn add(&mut self, name: &str, origin: Origin) -> KeyId {
        self.keys.push(Key::new(name, origin));
        self.keys.len() - 1
    }
}
