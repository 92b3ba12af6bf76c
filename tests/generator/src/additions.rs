//! What only some sets of random trees have: errors that leave trees, values, watches, futures in
//! named trees, and suspension.

use crate::random::{Errors, Place, Writer};

#[derive(Clone, Copy, PartialEq)]
pub enum Addition {
    Errors,
    Values,
    Watches,
    Futures,
    Suspension,
}

impl Writer {
    /// Throws no dice for a set without the addition, so that its seeds keep their trees.
    pub fn adds(&mut self, addition: Addition, one_in: u8) -> bool {
        self.additions.contains(&addition) && self.dice.u8(..one_in) == 0
    }

    /// The end of the header of a tree at this place, and what becomes of the errors in it.
    pub fn way_out(&mut self, place: Place) -> (String, Errors) {
        let is_sealed = place.errors == Errors::Refused;
        if !is_sealed && self.additions.contains(&Addition::Errors) && self.dice.u8(..4) > 0 {
            let error = self.one_of(&["Fault", "Relayed"]);
            return (format!(" else {error}"), Errors::TakenAs(error));
        }
        (
            String::new(),
            if place.errors == Errors::Ignored { place.errors } else { Errors::Refused },
        )
    }

    pub fn added_leaf(&mut self, place: Place) -> Option<String> {
        if place.futures && self.adds(Addition::Futures, 3) {
            self.futures += 1;
            let number = self.number();
            return Some(format!(
                "Async(|_| Job::new({number}){})",
                self.maybe_else(place, number)
            ));
        }
        if place.errors != Errors::Refused && self.adds(Addition::Errors, 3) {
            let number = self.number();
            return Some(format!(
                "WaitUntil(|_| read({number}){})",
                self.maybe_else(place, number)
            ));
        }
        (place.sees_local && self.adds(Addition::Values, 2)).then(|| {
            let leaf = self.one_of(&[
                "Condition(|w| { local.look(); Check(#).check(w) })",
                "Probe(|_| { local.touch(); probe(#) }, held = 10ms)",
                "WaitUntil(|_| { local.touch(); probe(#) })",
                "Scope(exit = |_| { local.touch(); exit(#) }) { AlwaysRunning }",
            ]);
            leaf.replace('#', &self.number().to_string())
        })
    }

    pub fn added_inner(&mut self, place: Place) -> Option<String> {
        let below = Place { depth: place.depth.saturating_sub(1), ..place };
        // Nearly every such tree has one, with most of its nodes below it.
        if self.adds(Addition::Suspension, if place.resumable { 8 } else { 2 }) {
            return Some(self.suspend(place));
        }
        if place.errors == Errors::Ignored && self.adds(Addition::Errors, 2) {
            return Some(self.on_error(place));
        }
        if place.depth > 1 && !self.additions.is_empty() && self.dice.u8(..5) == 0 {
            return Some(self.subtree(below));
        }
        if self.adds(Addition::Values, 4) {
            let make = match place.errors {
                Errors::Refused => "token",
                _ => self.one_of(&["token", "try_token"]),
            };
            let (number, preempts) = (self.number(), self.sometimes(3, "preempts = false"));
            let child = self.child(Place { sees_local: true, ..place });
            return Some(format!(
                "Let(local: Token = |_| {make}({number}){preempts}) {{ {child} }}"
            ));
        }
        self.adds(Addition::Watches, 4).then(|| {
            let head = format!("Watch(gauge = |_| gauge({}), mode = |w| w.mode)", self.number());
            format!("{head} {{ {} }}", self.child(place))
        })
    }

    /// The first argument of a `SubTree` in `host`.
    pub fn embedded(&mut self, host: Place, place: Place) -> String {
        let made = self.adds(Addition::Values, 2).then(|| self.number());
        let tree = if host.named { self.tree(place) } else { self.tree_to_tick(place) };
        made.map_or_else(|| tree.clone(), |number| format!("|_| {{ made({number}); {tree} }}"))
    }

    /// A tree, with the store that it needs if it is a named one with futures.
    pub fn tree_to_tick(&mut self, place: Place) -> String {
        let before = self.futures;
        let tree = self.tree(place);
        if place.named && self.futures > before { tree + ".with_futures()" } else { tree }
    }
}
