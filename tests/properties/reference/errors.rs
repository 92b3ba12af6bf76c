//! Which handler an error reaches, and what it has become by then.

use crate::description::Description;
use crate::script::{Fault, Relayed, caught};

/// The way from a node to the nearest `OnError`, through the `else` of each tree between them.
#[derive(Clone, Copy)]
pub struct Route {
    handler: usize,
    /// Whether errors here become a `Relayed`, and not a `Fault`.
    is_relayed: bool,
    /// How often their type changes after that.
    conversions: usize,
}

impl Route {
    /// The route of `child`, whose parent has the route `above`.
    pub fn of(child: &Description, parent: &Description, above: Option<Self>) -> Option<Self> {
        match parent.kind.as_str() {
            "OnError" => Some(Self { handler: parent.number(), is_relayed: false, conversions: 0 }),
            "SubTree" => {
                let (above, is_relayed) = (above?, child.lets_out.as_ref()? == "Relayed");
                let conversions = above.conversions + usize::from(is_relayed != above.is_relayed);
                Some(Self { is_relayed, conversions, ..above })
            }
            _ => above,
        }
    }

    pub fn report_err(self, Fault(number): Fault) {
        self.report_else(number + Relayed::STEP * usize::from(self.is_relayed));
    }

    pub fn report_else(self, number: usize) {
        caught(self.handler, Fault(number + Relayed::STEP * self.conversions));
    }
}
