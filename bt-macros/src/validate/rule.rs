//! What each kind makes of its arguments.

use bt_syntax::catalog::Kind;
use bt_syntax::parse;

use super::arguments::Arguments;
use super::{Validator, quantity};
use crate::model::Rule;

pub struct Reading {
    pub rule: Rule,
    /// The name of the node's type or function.
    pub name: Option<String>,
    pub caption: String,
}

impl Validator<'_> {
    /// `children` is their number, unless that is wrong.
    pub(super) fn rule(
        &mut self,
        kind: Kind,
        node: parse::Node,
        children: Option<usize>,
    ) -> Option<Reading> {
        use Kind::{Action, Async, Condition, Control, Decorator, Probe, SubTree};

        let span = node.name.span();
        let earlier = self.errors.count();
        let arguments = Arguments::sort(kind, span, node.arguments, self.errors);
        let takes_type = matches!(kind, Action | Condition | SubTree | Control | Decorator);
        if let (Some(ty), false) = (&node.ty, takes_type) {
            self.errors.on(ty, format!("`{kind}` takes no type; remove `::<…>`"));
        }
        let (first, ty) = (arguments.first.as_ref(), node.ty.as_ref());
        let mut optional = |name| self.function(name, arguments.get(name)?);
        let [enter, exit, on_halted, lens] =
            ["enter", "exit", "on_halted", "context"].map(&mut optional);
        let mut threshold =
            |name| quantity::threshold(name, arguments.get(name)?, children?, self.errors);
        let [success, failure] = ["success", "failure"].map(&mut threshold);

        let rule = match kind {
            Kind::ReactiveSequence | Kind::ReactiveFallback => {
                Rule::Reactive { halt_first: arguments.halt_first() }
            }
            Kind::Parallel => Rule::Parallel { success, failure },
            Kind::ParallelAll => Rule::ParallelAll { failure },
            Kind::Switch => Rule::Switch { selector: self.selector(first?)?, has_every_arm: true },
            Kind::Repeat | Kind::Retry => {
                Rule::Loop(quantity::count(kind, &self.quantity(first?)?, self.errors)?)
            }
            Kind::Timeout | Kind::Delay | Kind::Sleep => {
                Rule::Timed(quantity::time(&self.quantity(first?)?, self.errors)?)
            }
            Kind::Scope => Rule::Scope { enter, exit },
            Action => Rule::Action { work: self.operand(kind, ty, first?)?, on_halted },
            Async if self.named.is_some() => {
                self.errors.at(span, "a named tree cannot hold `Async`, as a future's type has no name; return an anonymous tree from a function, as `impl Node<Context>`");
                return None;
            }
            Async => Rule::Async { make: self.function("Async", first?)?, on_halted },
            Condition => Rule::Condition(self.operand(kind, ty, first?)?),
            Probe => Rule::Probe(self.function("Probe", first?)?),
            // Without its lens the tree would be checked against the wrong context.
            SubTree if self.errors.count() > earlier => return None,
            SubTree => Rule::SubTree { tree: self.value(kind, ty, first?)?, lens },
            Control if children.is_none() => return None,
            Control => Rule::Control(self.value(kind, ty, first?)?),
            Decorator => Rule::Decorator(self.value(kind, ty, first?)?),
            _ => Rule::Plain,
        };
        let (name, caption) = match kind {
            Action | Async | Condition | Probe | SubTree | Control | Decorator => {
                (self.name_of(ty, first?), String::new())
            }
            Kind::Switch | Kind::Scope => (None, String::new()),
            _ => (None, arguments.caption()),
        };
        Some(Reading { rule, name, caption })
    }
}
