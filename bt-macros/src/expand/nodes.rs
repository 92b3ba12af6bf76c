//! Picks each kind's rule in bt-core, and the smallest state that serves it.

use bt_syntax::catalog::{FIRST, Kind};
use quote::quote;

use super::hooks::Role;
use super::layout::{Width, may_wind_down};
use super::{Assembler, Piece};
use crate::model::{Arguments, Operand, Threshold, ValidNode};

impl Assembler<'_, '_> {
    /// Gives nothing only if validation has let a node through without an argument that it needs.
    pub(super) fn rule(&mut self, node: &ValidNode, marks: &Piece) -> Option<Piece> {
        let (arguments, name) = (&node.arguments, node.kind.name());
        Some(match node.kind {
            Kind::Sequence => self.tuple("Series", &[true], &[]),
            Kind::Fallback => self.tuple("Series", &[false], &[]),
            Kind::ReactiveSequence => self.reactive(true, arguments),
            Kind::ReactiveFallback => self.reactive(false, arguments),
            Kind::SequenceWithMemory => {
                self.tuple("Yielding", &[true, true], &[self.memory(Width::U8)])
            }
            Kind::AsyncSequence => self.yielding(true),
            Kind::AsyncFallback => self.yielding(false),
            Kind::Parallel => self.parallel(node),
            Kind::ParallelAll => {
                let failure = self.tallied("failure", node);
                self.tuple("Parallel", &[], &[self.tuple("AllFinish", &[], &[failure])])
            }
            Kind::Switch => {
                let selection = self.selection(arguments.code(FIRST)?, node);
                self.tuple(name, &[], &[selection])
            }
            Kind::Finally => {
                let has_succeeded = self.slot(Width::U8);
                self.tuple(name, &[], &[has_succeeded])
            }
            Kind::Control => {
                let value = self.user_control(arguments.value(FIRST)?, node.children.len());
                self.users_own("UserControl", value, node)
            }
            Kind::Decorator => {
                let value = self.checked("decorator", arguments.value(FIRST)?, None);
                self.users_own("UserDecorator", value, node)
            }
            Kind::Inverter => self.tuple("Mapping", &[false, true], &[]),
            Kind::ForceSuccess => self.tuple("Mapping", &[true, true], &[]),
            Kind::ForceFailure => self.tuple("Mapping", &[false, false], &[]),
            Kind::OnError => {
                self.enter_handler(arguments.handler(FIRST)?);
                self.tuple("Mapping", &[true, false], &[])
            }
            Kind::Repeat => self.looping(true, node),
            Kind::Retry => self.looping(false, node),
            Kind::Timeout => {
                let parts = [self.timer(node, arguments.time(FIRST)?), self.otherwise(node)];
                self.tuple(name, &[], &parts)
            }
            Kind::Delay | Kind::Sleep => {
                let time = arguments.time(FIRST)?;
                let timer = self.between_runs(|this| this.timer(node, time));
                self.tuple(name, &[], &[timer])
            }
            Kind::WakeEvery => {
                let (period, _) = self.length(node, arguments.time(FIRST)?);
                self.tuple(name, &[], &[period])
            }
            Kind::RunOnce => {
                let (rule, no_result) = (self.path(name), self.path("None"));
                Piece { value: quote!(#rule(#no_result)), ty: rule }
            }
            Kind::Scope => {
                let hooks = [
                    self.optional_hook(Role::Enter, node, "enter"),
                    self.optional_hook(Role::Cleanup, node, "exit"),
                    self.optional_hook(Role::Cleanup, node, "on_halted"),
                ];
                self.tuple(name, &[], &hooks)
            }
            Kind::Action => self.action(arguments.operand(FIRST)?, node),
            Kind::PollFn => {
                let hooks = [
                    self.optional_hook(Role::Poll, node, FIRST),
                    self.optional_hook(Role::Cleanup, node, "on_halted"),
                ];
                self.tuple(name, &[], &hooks)
            }
            Kind::Async => self.future(arguments.future(FIRST)?, node)?,
            Kind::Condition | Kind::Probe => self.question("Check", node),
            Kind::WaitUntil => self.question(name, node),
            Kind::SubTree => self.subtree(arguments.value(FIRST)?, arguments, marks),
            Kind::Let | Kind::Suspend | Kind::Using | Kind::Watch => return None,
            Kind::TryCatch
            | Kind::IfThenElse
            | Kind::WhileDoElse
            | Kind::Afresh
            | Kind::KeepRunningUntilFailure
            | Kind::AlwaysSuccess
            | Kind::AlwaysFailure
            | Kind::AlwaysRunning => self.unit(name),
        })
    }

    fn reactive(&self, on_success: bool, arguments: &Arguments) -> Piece {
        let rule = if arguments.get("halt_first").is_some() { "HaltFirst" } else { "Reactive" };
        self.tuple(rule, &[on_success], &[])
    }

    fn yielding(&mut self, on_success: bool) -> Piece {
        let place = self.slot(Width::U8);
        self.tuple("Yielding", &[on_success, false], &[place])
    }

    fn looping(&mut self, on_success: bool, node: &ValidNode) -> Piece {
        let budget = self.budget(node.arguments.count(FIRST));
        let holds = self.optional_hook(Role::Probe, node, "while");
        let pace = self.pace(node);
        self.tuple("Looping", &[on_success], &[budget, pace, holds])
    }

    /// Thresholds that the first child to finish meets, or only all of them, need no counters.
    fn parallel(&mut self, node: &ValidNode) -> Piece {
        use Threshold::Literal;

        let all = |threshold: &u8| usize::from(*threshold) == node.children.len();
        let decides = match ["success", "failure"].map(|name| node.arguments.threshold(name)) {
            [Some(Literal(1)), Some(Literal(1))] => Some([true, true]),
            [None, None | Some(Literal(1))] => Some([false, true]),
            [Some(Literal(needed)), None | Some(Literal(_))] if all(needed) => Some([false, true]),
            [Some(Literal(1)), None] => Some([true, false]),
            [None | Some(Literal(1)), Some(Literal(needed))] if all(needed) => Some([true, false]),
            _ => None,
        };
        let tally = if let Some(decides) = decides {
            self.tuple("FirstToFinish", &decides, &[])
        } else {
            let thresholds = ["success", "failure"].map(|name| self.tallied(name, node));
            self.tuple("Thresholds", &[], &thresholds)
        };
        self.tuple("Parallel", &[], &[tally])
    }

    fn tallied(&mut self, name: &str, node: &ValidNode) -> Piece {
        let threshold = self.threshold(name, node.arguments.threshold(name), node.children.len());
        let left = self.slot(Width::U8);
        self.tuple("Threshold", &[], &[threshold, left])
    }

    fn preemption(&self, node: &ValidNode) -> Piece {
        self.unit(if node.arguments.preempts() { "Preempts" } else { "Spares" })
    }

    fn users_own(&self, rule: &str, value: Piece, node: &ValidNode) -> Piece {
        let pending = if may_wind_down(node) {
            Piece { ty: self.path("bool"), value: quote!(false) }
        } else {
            self.unit("NeverWaits")
        };
        self.tuple(rule, &[], &[self.preemption(node), value, pending])
    }

    fn action(&mut self, work: &Operand, node: &ValidNode) -> Piece {
        let preemption = self.preemption(node);
        let value = match work {
            Operand::Function(code) => {
                let work = self.fallible_hook(Role::Action, code, node);
                let on_halted = self.optional_hook(Role::Cleanup, node, "on_halted");
                return self.tuple("Act", &[], &[preemption, work, on_halted]);
            }
            Operand::Value(value) => value,
        };
        let action = self.checked("action", value, None);
        let on_halted = self.optional_hook(Role::Cleanup, node, "on_halted");
        self.with_caller(value, action, node, |this, action, caller| {
            this.tuple("UserAction", &[], &[preemption, action, on_halted, caller])
        })
    }

    fn question(&mut self, rule: &str, node: &ValidNode) -> Piece {
        let (asker, code) = match node.arguments.operand(FIRST) {
            Some(Operand::Value(value)) => {
                ("UserCondition", self.checked("condition", value, None))
            }
            Some(Operand::Function(code)) => ("Ask", self.hook(Role::Condition, code)),
            None => ("Ask", self.optional_hook(Role::Probe, node, FIRST)),
        };
        let mut question = self.tuple(asker, &[], &[code]);
        if let Some(time) = node.arguments.time("held") {
            let timer = self.lasting_timer(node, time);
            question = self.constructed("Held", &[question, timer]);
        }
        self.tuple(rule, &[], &[question])
    }
}
