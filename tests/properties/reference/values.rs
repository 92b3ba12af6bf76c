//! `Let`, subtrees that are made at their start, and `Watch`.

use bt_core::{Status, Value};

use super::node::Node;
use super::pass::Pass;
use crate::script::journal::record_value;
use crate::script::{gauge, token, try_token};

impl<'a> Pass<'a> {
    pub fn with_local(&self, node: &'a Node, starting: bool) -> Status {
        if starting {
            let number = node.text.number();
            match if node.text.mentions("try_") { try_token(number) } else { Ok(token(number)) } {
                Ok(value) => node.local.replace(Some(value)),
                Err(fault) => return Self::fail_with(node, fault),
            };
        }
        self.tick(&node.children[0])
    }

    pub fn watch(&self, node: &'a Node, starting: bool) -> Status {
        if starting {
            self.read_values(node);
        }
        let status = self.tick(&node.children[0]);
        self.read_values(node);
        status
    }

    pub fn read_values(&self, node: &Node) {
        if node.kind() == "Watch" && self.driving.observed {
            let gauge = Value::Unsigned(gauge(node.text.number()) as u64);
            if self.driving.watched {
                record_value(node.id, 0, gauge);
                record_value(node.id, 1, Value::Signed(self.world.mode.into()));
            }
        }
    }
}

impl Node {
    /// Does what the node's closure does with the nearest local, if it uses that.
    pub fn use_local(&self) {
        if self.text.mentions("local.") {
            let mut local = self.local.borrow_mut();
            let local = local.as_mut().expect("a `Let` above runs");
            if self.text.mentions("local.look") { local.look() } else { local.touch() }
        }
    }

    /// Its run or its halt has ended.
    pub fn drop_values(&self) {
        if self.kind() == "Let" {
            self.local.take();
        } else if self.text.maker().is_some() {
            self.children[0].visit(&Self::clear_memory);
        }
    }
}
