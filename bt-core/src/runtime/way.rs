//! How a host reaches one of its subtrees.

use core::pin::Pin;

use super::code::Layout;
use super::env::Env;
use super::errors::Site;
use super::halting::Halting;
use super::marks::{FAILURE, IDLE, Mark, SUCCESS};
use super::node::{Rooted, is_running, winds_down};
use super::notices::Notice;
use super::orders::{Order, Stop, Strays, Tick};
use super::pass::{Mode, Pass};
use super::setting::Setting;
use super::steps::{How, Phase};

/// How a host with the setting `S` reaches its subtree `T`.
pub trait Way<S: Setting, T> {
    /// `T` itself. That it is a tree is asked only here, so that it is one error if it is not.
    type Tree: Rooted;

    /// Whether a closure of the user's gives the subtree its context.
    const HAS_CLOSURE: bool;

    fn tree(tree: &T) -> &Self::Tree;

    fn send<E: Env<S>>(
        &mut self,
        order: impl Order,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark;

    fn pass_on<M: Mode>(
        &mut self,
        notice: Notice,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    );

    /// Gives the subtree's outcome. `starts` is for the host's node.
    #[inline]
    #[allow(clippy::too_many_arguments)]
    fn tick<E: Env<S>, const IS_EXPOSED: bool>(
        &mut self,
        tick: Tick<IS_EXPOSED>,
        starts: bool,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark {
        let was_idle =
            tick.was_idle && const { !<Self::Tree as Rooted>::Layout::FACTS.is_a_pointer };
        if const { <Self::Tree as Rooted>::Layout::FACTS.wind_downs }
            && !was_idle
            && winds_down(Self::tree(&tree))
        {
            let stopped =
                self.send(Stop { how: How::CARRY_ON, was_idle }, site, tree, frame, whole, env);
            return if stopped == SUCCESS { FAILURE } else { IDLE };
        }
        // One that was running is not resumed with its host.
        let outer = (E::SUSPENDS && starts && !was_idle).then(|| env.enter_phase(Phase::LIVE));
        let outcome = self.send(Tick::<IS_EXPOSED> { was_idle }, site, tree, frame, whole, env);
        if let Some(outer) = outer {
            env.enter_phase(outer);
        }
        outcome
    }

    /// Takes one step of a halt, and says whether the subtree has stopped.
    #[inline]
    fn stop<E: Env<S>>(
        &mut self,
        Stop { how, was_idle }: Stop,
        site: Site,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> bool {
        let was_idle = was_idle && const { !<Self::Tree as Rooted>::Layout::FACTS.is_a_pointer };
        self.send(Stop { how, was_idle }, site, tree, frame, whole, env) == SUCCESS
            || const { !<Self::Tree as Rooted>::Layout::FACTS.wind_downs }
    }

    #[inline]
    fn notice<M: Mode>(
        &mut self,
        notice: Notice,
        node: usize,
        tree: Pin<&mut T>,
        frame: &mut S::Frame,
        pass: &mut Pass<M>,
    ) {
        if notice == Notice::RollCall {
            pass.notes.has_found |= is_running(Self::tree(&tree));
        }
        if const { <Self::Tree as Rooted>::Layout::FACTS.notices }
            || matches!(notice, Notice::RollCall | Notice::Reset)
        {
            pass.enter(node);
            self.pass_on(notice, tree, frame, pass);
            pass.leave(node);
        }
    }

    #[inline]
    fn halt_strays<E: Env<S>>(
        &mut self,
        was_idle: bool,
        site: Site,
        mut tree: Pin<&mut T>,
        frame: &mut S::Frame,
        whole: &mut E::Whole,
        env: &mut E,
    ) {
        let was_idle = was_idle && const { !<Self::Tree as Rooted>::Layout::FACTS.is_a_pointer };
        let runs = !was_idle && is_running(Self::tree(&tree));
        // The user's closure may count on being called only while its subtree is in use.
        let may_hold_one = const { <Self::Tree as Rooted>::Layout::FACTS.strays }
            && (!Self::HAS_CLOSURE || {
                env.pass().notes.has_found = false;
                self.pass_on(Notice::RollCall, tree.as_mut(), frame, env.pass());
                env.pass().notes.has_found
            });
        if runs {
            env.halting(site.0, How::AT_ONCE);
        }
        if runs || may_hold_one {
            _ = self.send(Strays, site, tree, frame, whole, env);
        }
        if runs {
            env.halted(site.0, How::AT_ONCE);
        }
    }
}
