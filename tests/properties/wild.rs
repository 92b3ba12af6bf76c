//! A user's node that does whatever the dice say.

use bt_core::NextTick;
use bt_core::prelude::*;

use crate::script::journal::{ask, dice_for, is_steady, record};

pub struct Wild(pub usize);

pub enum Request {
    IsRunning,
    Tick,
    Halt,
    Reset,
}

impl Wild {
    /// One tick. It ticks children in any order, and may finish while they run. One with an even
    /// number never halts a child. What `serve` answers goes to the journal, to be compared too.
    pub fn improvise(
        &self,
        starting: bool,
        children: usize,
        mut serve: impl FnMut(Request, usize) -> Option<Status>,
    ) -> Status {
        record(if starting { "begin" } else { "resume" }, self.0, None);
        let mut dice = dice_for(self.0);
        // `usize` would give other numbers on a 32-bit host.
        let mut roll = |sides: usize| dice.u32(..u32::try_from(sides).unwrap()) as usize;
        for _ in 0..roll(children + 3) {
            let request = match roll(if self.0 % 2 == 0 { 5 } else { 7 }) {
                0 => Request::IsRunning,
                5 => Request::Halt,
                6 => Request::Reset,
                _ => Request::Tick,
            };
            let index = roll(children);
            // To reset an idle child on every tick would make each tick do something new.
            let checks_first = is_steady() && matches!(request, Request::Reset);
            if checks_first && serve(Request::IsRunning, index) == Some(Status::Failure) {
                continue;
            }
            let answer = serve(request, index);
            record("child", index, answer);
        }
        ask("return", self.0, |_| true)
    }

    /// What it asks for after each tick.
    pub fn wish(&self) -> NextTick {
        if self.0 % 3 == 0 { NextTick::In(17) } else { NextTick::OnEvent }
    }

    pub fn halted(&self) {
        record("stopped", self.0, None);
    }

    pub fn suspended(&self) {
        record("suspend", self.0, None);
    }

    pub fn resumed(&self) {
        record("wake", self.0, None);
    }

    pub fn forget(&self) {
        record("reset", self.0, None);
    }
}

/// Implements `Control` with an index, or `Decorator` without.
macro_rules! implement {
    ($trait:ident, $children:ident: $handle:ident, $len:expr, $($index:ident)?) => {
        const _: () = {
            fn tick<C>(
                node: &Wild,
                starting: bool,
                $children: &mut impl $handle<C>,
                context: &mut C,
            ) -> Status {
                node.improvise(starting, $len, |request, _index| {
                    $(let $index = _index;)?
                    match request {
                        Request::IsRunning => {
                            return Some($children.is_running($($index)?).into_status());
                        }
                        Request::Tick => return Some($children.tick($($index,)? context)),
                        Request::Halt => $children.halt($($index,)? context),
                        Request::Reset => $children.reset($($index,)? context),
                    }
                    None
                })
            }

            impl<C> $trait<C> for Wild {
                const CAN_SUSPEND: bool = true;

                fn on_start(&mut self, below: &mut impl $handle<C>, context: &mut C) -> Status {
                    tick(self, true, below, context)
                }

                fn on_running(&mut self, below: &mut impl $handle<C>, context: &mut C) -> Status {
                    tick(self, false, below, context)
                }

                fn on_halted(&mut self, _: &mut C) {
                    self.halted();
                }

                fn on_suspended(&mut self, _: &mut C) {
                    self.suspended();
                }

                fn on_resumed(&mut self, _: &mut C) {
                    self.resumed();
                }

                fn on_reset(&mut self) {
                    self.forget();
                }

                fn on_parent_start(&mut self) {
                    record("parent", self.0, None);
                }

                fn next_tick(&self, _: &C) -> NextTick {
                    self.wish()
                }
            }
        };
    };
}

implement!(Control, children: Children, children.len(), index);
implement!(Decorator, child: Child, 1,);
