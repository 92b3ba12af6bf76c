//! The user's own nodes, and their ports.

use super::keys::{KeyId, Value};
use crate::import::report::Place;
use crate::import::source::{Direction, PortModel};
use crate::import::types::Type;

/// One of the user's own nodes.
pub struct Stub {
    pub id: String,
    pub name: String,
    pub description: String,
    pub is_declared_condition: bool,
    /// One ID may be used with different numbers of children.
    pub shapes: Vec<Shape>,
    pub ports: Vec<Port>,
}

impl Stub {
    /// A `Condition` cannot write, so one with outputs becomes an `Action`.
    pub fn is_condition(&self) -> bool {
        self.is_declared_condition && self.ports.iter().all(|p| p.direction() == Direction::Input)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Leaf,
    Decorator,
    Control,
}

impl Shape {
    pub fn with_children(count: usize) -> Self {
        match count {
            0 => Self::Leaf,
            1 => Self::Decorator,
            _ => Self::Control,
        }
    }
}

pub struct Port {
    pub model: PortModel,
    pub field: String,
    pub uses: Vec<PortUse>,
    pub takes_literals: bool,
    /// `None` if its uses differ, which makes the stub generic.
    pub ty: Option<Type>,
}

pub struct PortUse {
    pub value: Value,
    pub place: Place,
    /// How many nodes BehaviorTree.CPP makes before this one.
    pub order: usize,
    /// The node leaves the port out, and this is its model's value.
    pub is_default: bool,
}

impl Port {
    pub fn new(model: PortModel) -> Self {
        Self { model, field: String::new(), uses: Vec::new(), takes_literals: false, ty: None }
    }

    pub fn direction(&self) -> Direction {
        let guess = if self.takes_literals { Direction::Input } else { Direction::InOut };
        self.model.direction.unwrap_or(guess)
    }

    pub fn keys(&self) -> impl Iterator<Item = KeyId> {
        self.uses.iter().filter_map(|used| used.value.key())
    }
}
