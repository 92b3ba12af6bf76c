//! The rules of nodes with several children, and users' own nodes.

use bt_core::IntoStatus;
use bt_core::Status::{self, Failure, Running, Success};

use super::node::{Node, Phase};
use super::pass::Pass;
use crate::number_named;
use crate::wild::{Request, Wild};

impl<'a> Pass<'a> {
    pub fn control(&self, node: &'a Node, starting: bool) -> Status {
        let children = &node.children[..];
        match node.kind() {
            "Sequence" => self.series(node, children, Success, false),
            "Fallback" => self.series(node, children, Failure, false),
            "AsyncSequence" => self.series(node, children, Success, true),
            "AsyncFallback" => self.series(node, children, Failure, true),
            "SequenceWithMemory" => {
                let status = self.series(node, children, Success, true);
                // Its next run begins elsewhere, even if this one took a single tick.
                if status == Success {
                    self.ask_in(0);
                }
                status
            }
            "ReactiveSequence" => self.reactive(node, Success),
            "ReactiveFallback" => self.reactive(node, Failure),
            "Parallel" | "ParallelAll" => self.parallel(node),
            "TryCatch" => self.try_catch(node),
            "Finally" => self.finally(node),
            "Using" => self.using(node),
            "Suspend" => self.suspend(node),
            "IfThenElse" | "WhileDoElse" | "Switch" if !self.carry_on(children) => {
                node.waited.set(true);
                Running
            }
            "IfThenElse" | "WhileDoElse" => self.conditional(node),
            "Switch" => self.switch(node),
            "Control" | "Decorator" => self.users_own(node, starting),
            kind => panic!("the reference has no `{kind}`"),
        }
    }

    /// Takes the children in turn, for as long as they give `go_on`.
    fn series(&self, node: &Node, children: &'a [Node], go_on: Status, yields: bool) -> Status {
        while let Some(child) = children.get(node.place.get()) {
            let was_running = child.is_under_way();
            let status = self.tick(child);
            if status != go_on {
                return status;
            }
            node.place.set(node.place.get() + 1);
            if yields && !was_running && node.place.get() < children.len() {
                return self.yields();
            }
        }
        node.place.set(0);
        go_on
    }

    fn reactive(&self, node: &'a Node, go_on: Status) -> Status {
        let halts_first = node.text.halts_first();
        if halts_first {
            self.carry_on(&node.children);
        }
        for (index, child) in node.children.iter().enumerate() {
            let later = &node.children[index + 1..];
            let outer = self.to_preempt.borrow().len();
            if halts_first {
                self.to_preempt.borrow_mut().push((node, later));
            }
            let status = if child.is(Phase::Halting) { Running } else { self.tick(child) };
            self.to_preempt.borrow_mut().truncate(outer);
            if status != go_on {
                node.place.set(index);
                for child in later {
                    self.begin_halt(child);
                }
                self.carry_on(&node.children);
                return status;
            }
        }
        go_on
    }

    fn parallel(&self, node: &'a Node) -> Status {
        let all = node.children.len();
        let ended =
            |status| node.children.iter().filter(|c| c.outcome.get() == Some(status)).count();
        let threshold = |name| node.text.argument(name).map(number_named);
        let (success, failure) = (threshold("success"), threshold("failure"));
        let needed = success.unwrap_or(all + 1 - failure.unwrap_or(1));
        let fatal = failure.unwrap_or(all + 1 - needed);
        for child in node.children.iter().filter(|child| child.outcome.get().is_none()) {
            child.outcome.set(Some(self.tick(child)).filter(|&status| status != Running));
            if node.kind() == "ParallelAll" && ended(Success) + ended(Failure) < all {
                continue;
            }
            if ended(Success) >= needed {
                return Success;
            }
            if ended(Failure) >= fatal || all - ended(Failure) < needed {
                return Failure;
            }
        }
        Running
    }

    fn try_catch(&self, node: &'a Node) -> Status {
        let (catch, tried) = node.children.split_last().unwrap();
        if !catch.is_current() {
            match self.series(node, tried, Success, false) {
                Failure => {}
                status => return status,
            }
        }
        node.place.set(tried.len());
        if self.tick(catch) == Running { Running } else { Failure }
    }

    /// `Finally`, and `Using` after its set-up.
    pub fn finally(&self, node: &'a Node) -> Status {
        let [.., work, wind_down] = &node.children[..] else { panic!("it has no wind-down") };
        let result = work.outcome.get().unwrap_or_else(|| self.tick(work));
        if result == Running {
            return Running;
        }
        work.outcome.set(Some(result));
        node.place.set(node.children.len() - 1);
        match self.tick(wind_down) {
            Success => result,
            status => status,
        }
    }

    fn conditional(&self, node: &'a Node) -> Status {
        let (question, branches) = node.children.split_first().unwrap();
        let committed = branches.iter().find(|branch| branch.is_current());
        if let (Some(branch), "IfThenElse") = (committed, node.kind()) {
            return self.tick(branch);
        }
        node.place.set(0);
        let answer = self.tick(question);
        if answer == Running {
            return Running;
        }
        let chosen = usize::from(answer == Failure);
        node.place.set(1 + chosen);
        self.take_branch(branches, chosen)
    }

    fn switch(&self, node: &'a Node) -> Status {
        let fits =
            |arm: &Node| arm.text.cases.is_empty() || arm.text.cases.contains(&self.world.mode);
        self.take_branch(&node.children, node.children.iter().position(fits).unwrap())
    }

    fn take_branch(&self, branches: &'a [Node], chosen: usize) -> Status {
        let others = branches.iter().enumerate().filter(|&(index, _)| index != chosen);
        if !self.halt(others.map(|(_, branch)| branch)) {
            return Running;
        }
        branches.get(chosen).map_or(Failure, |branch| self.tick(branch))
    }

    fn users_own(&self, node: &'a Node, starting: bool) -> Status {
        self.carry_on(&node.children);
        let wild = Wild(node.text.number());
        let status = wild.improvise(starting, node.children.len(), |request, index| {
            let child = &node.children[index];
            match request {
                Request::IsRunning => return Some(child.is_current().into_status()),
                Request::Tick if child.is(Phase::Halting) => return Some(Running),
                Request::Tick => return Some(self.tick(child)),
                Request::Halt => _ = self.halt([child]),
                Request::Reset if self.halt([child]) => child.forget(),
                Request::Reset => child.will_forget.set(true),
            }
            None
        });
        self.ask_for(wild.wish());
        status
    }
}
