//! A node of a `bt!`, ready to be written.

use crate::import::program::Outcome;
use crate::import::report::Place;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Draft {
    /// The elements whose accepted differences stand above it.
    pub places: Vec<Place>,
    pub comments: Vec<String>,
    /// Its pattern, under a `Switch`.
    pub arm: Option<String>,
    pub label: Option<String>,
    /// The kind and its arguments.
    pub head: String,
    pub children: Vec<Draft>,
    pub closing_comments: Vec<String>,
    /// For a `SubTree`, the index of the tree that it embeds, which has no name yet.
    pub subtree: Option<usize>,
    /// For a `SubTree`, the depth of the tree that it embeds.
    pub levels_below: usize,
}

impl Draft {
    pub fn leaf(head: impl Into<String>) -> Self {
        Self { head: head.into(), ..Self::default() }
    }

    pub fn new(head: impl Into<String>, children: impl Into<Vec<Self>>) -> Self {
        Self { children: children.into(), ..Self::leaf(head) }
    }

    pub fn always(outcome: Outcome) -> Self {
        Self::leaf(format!("Always{outcome:?}"))
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Under a series of `kind`, after `first`. A series of that kind takes it in, to stay flat.
    pub fn after(mut self, kind: &str, first: Self) -> Self {
        if self.head != kind {
            return Self::new(kind, [first, self]);
        }
        self.children.insert(0, first);
        self
    }

    /// As [`after`](Self::after), but before `last`.
    pub fn before(mut self, kind: &str, last: Self) -> Self {
        if self.head != kind || kind == "TryCatch" {
            return Self::new(kind, [self, last]);
        }
        self.children.push(last);
        self
    }

    /// With `(start_first)`, BehaviorTree.CPP's order, where `bt!` asks for a choice.
    pub fn written_head(&self) -> String {
        let rivals = match self.head.as_str() {
            "ReactiveSequence" | "ReactiveFallback" => &self.children[..],
            "WhileDoElse" => &self.children[..1],
            _ => &[],
        };
        let first = rivals.iter().position(|child| child.contains(Self::is_command));
        let later = first.map_or(&[][..], |first| &self.children[first + 1..]);
        let matters = later.iter().any(|child| child.contains(Self::cleans_up));
        format!("{}{}", self.head, if matters { "(start_first)" } else { "" })
    }

    fn contains(&self, is_wanted: fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.children.iter().any(|child| child.contains(is_wanted))
    }

    fn is_command(&self) -> bool {
        let kinds = ["Action(", "Scope(", "Finally", "Control(", "Decorator(", "SubTree("];
        kinds.iter().any(|kind| self.head.starts_with(kind))
    }

    fn cleans_up(&self) -> bool {
        self.is_command() && !self.head.starts_with("Action(|")
    }

    /// With those of the trees that it embeds, or without.
    pub fn levels(&self, with_subtrees: bool) -> usize {
        let below = self.children.iter().map(|child| child.levels(with_subtrees)).max();
        1 + below.unwrap_or(if with_subtrees { self.levels_below } else { 0 })
    }

    pub fn nodes(&self) -> usize {
        1 + self.children.iter().map(Self::nodes).sum::<usize>()
    }

    pub fn widest(&self) -> usize {
        self.children.iter().map(Self::widest).fold(self.children.len(), usize::max)
    }
}
