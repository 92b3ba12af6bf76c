//! The entries of the blackboards.

use crate::import::types::Type;

/// An index into the program's keys.
pub type KeyId = usize;

/// An entry of the root's blackboard or of a subtree's.
#[expect(clippy::struct_excessive_bools, reason = "each says one thing that the trees do with it")]
pub struct Key {
    pub name: String,
    pub origin: Origin,
    /// The literal that a `SubTree` gives it.
    pub initial: Option<Argument>,
    pub is_written: bool,
    pub is_written_by_port: bool,
    /// A port names it in braces, so BehaviorTree.CPP makes the entry when it loads the tree.
    pub is_on_port: bool,
    /// The first of those ports has no type, so nor has the entry.
    pub is_untyped: bool,
    pub is_read_by_script: bool,
    /// A script, a `SetBlackboard` or a `SubTree` gives it a value.
    pub is_assigned: bool,
    /// The user has given its field another size of number.
    pub is_resized: bool,
    /// A script or a built-in node throws without its value.
    pub is_required: bool,
    /// How many nodes look for its updates.
    pub watchers: u32,
    /// The texts that it is given and that may name enumerators.
    pub words: Vec<String>,
    pub ty: Type,
    pub storage: Storage,
    pub reach: Reach,
    pub home: Home,
    pub field: String,
}

pub enum Origin {
    Root,
    /// An index into the program's uses of subtrees.
    Subtree(usize),
    /// A name in capitals that scripts only read. C++ registers it for all subtrees, or sets it.
    Enumerator,
    /// A literal that names an enumerator if a number is needed of it.
    Word,
    /// No key of the XML, but state that a built-in node needs. This says what it means.
    Flag(String),
}

pub struct Argument {
    pub written: String,
    /// Format 4 stores what reads as a number as one, so `007` is 7.
    pub number: Option<String>,
}

impl Argument {
    pub fn text(&self) -> &str {
        self.number.as_deref().unwrap_or(&self.written)
    }
}

/// How BehaviorTree.CPP holds a number. A key's first value decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Whole,
    Double,
    /// It depends on which assignment comes first.
    Either,
}

impl Storage {
    pub fn of(ty: &Type) -> Self {
        if matches!(ty, Type::Real(_)) { Self::Double } else { Self::Whole }
    }

    pub fn join(self, other: Self) -> Self {
        if self == other { self } else { Self::Either }
    }
}

/// The numbers that the trees may give a key, narrowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// 0 and 1.
    Flag,
    /// Small literals, and counting from them, which never comes near 2⁵³.
    Small,
    /// Also what ports and other keys give.
    Given,
    Any,
}

/// Where the module has a key's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// A field that is `None` until the key is set.
    Optional,
    /// A field that is always set before it is read.
    Plain,
    /// A constant of the user's, with the key's name.
    Constant,
}

impl Key {
    pub fn new(name: &str, origin: Origin) -> Self {
        let is_flag = matches!(origin, Origin::Flag(_));
        Self {
            name: name.to_owned(),
            origin,
            initial: None,
            is_written: is_flag,
            is_written_by_port: false,
            is_on_port: false,
            is_untyped: false,
            is_read_by_script: false,
            is_assigned: false,
            is_resized: false,
            is_required: is_flag,
            watchers: 0,
            words: Vec::new(),
            ty: Type::Bool,
            storage: Storage::Whole,
            reach: Reach::Any,
            home: Home::Optional,
            field: String::new(),
        }
    }

    /// A subtree's literal argument that nothing changes is written where it is used.
    pub fn fixed(&self) -> Option<&Argument> {
        self.initial.as_ref().filter(|_| !self.is_written && !self.is_tracked())
    }

    pub fn is_tracked(&self) -> bool {
        self.watchers > 0
    }

    pub fn has_field(&self) -> bool {
        self.fixed().is_none() && self.home != Home::Constant
    }
}

/// What a port is given.
#[derive(Clone, Debug)]
pub enum Value {
    Key(KeyId),
    Literal(String),
}

impl Value {
    pub fn key(&self) -> Option<KeyId> {
        if let Self::Key(key) = self { Some(*key) } else { None }
    }

    /// Its text, if that is known before the tree runs.
    pub fn literal<'a>(&'a self, keys: &'a [Key]) -> Option<&'a str> {
        match self {
            Self::Literal(text) => Some(text),
            Self::Key(key) => keys[*key].fixed().map(Argument::text),
        }
    }
}

/// Enumerators are registered in C++, so only their look gives them away.
pub fn looks_like_enumerator(name: &str) -> bool {
    name.len() > 1 && is_word(name) && !name.contains(char::is_lowercase)
}

/// Whether C++ could have registered `text` as an enumerator.
pub fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !["true", "false"].contains(&text)
}
