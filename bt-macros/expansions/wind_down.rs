// tree Dose for Pump {
//     ReactiveFallback(halt_first) {
//         Sequence { Condition(|p| p.is_blocked), Action(Alarm::new()) },
//         Finally { Action(deliver), Action(close_valve) },
//     }
// }

/**
# Outline

```text
Dose
└── ReactiveFallback(halt_first)
    ├── Sequence
    │   ├── Condition
    │   └── Alarm: Action
    └── Finally
        ├── deliver: Action
        └── close_valve: Action
```*/
#[must_use = "a tree does nothing until it is ticked"]
struct Dose {
    root: __BtDose_Root,
}
use bt_core::__private as __bt_Dose;
struct __BtDose_Own {
    generics: ::core::marker::PhantomData<fn() -> ()>,
}
struct __BtDose_Frame<__O> {
    byte_0: __bt_Dose::u8,
    wind_down_0: __bt_Dose::WindDown,
    at: __bt_Dose::u8,
    parked: __bt_Dose::Parked<__bt_Dose::u8, 1>,
    own: __O,
}
type __BtDose_Root = __bt_Dose::Root<__BtDose_Frame<__BtDose_Own>, Alarm>;
const _: () = {
    use __bt_Dose as __bt;
    use __bt::fallbacks::*;
    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    struct __Machine<__T, __P>(__T, __P);
    impl Dose {
        /// The number of nodes, with the root and those of subtrees.
        pub const NODE_COUNT: __bt::usize = <Self as __bt::Layout>::NODES;
        /// Makes the tree, with nothing running.
        #[inline]
        pub fn new() -> Self {
            let __for = __bt::For::<Pump>::CONTEXT;
            Self {
                root: __bt::Root::new(
                    __BtDose_Frame {
                        at: 2,
                        byte_0: 0,
                        wind_down_0: __bt::WindDown::IDLE,
                        parked: __bt::Parked::NONE,
                        own: __BtDose_Own {
                            generics: __bt_Dose::PhantomData,
                        },
                    },
                    __for.action::<Alarm>(<Alarm>::new()),
                ),
            }
        }
    }
    impl ::core::default::Default for Dose {
        #[inline]
        fn default() -> Self {
            Self::new()
        }
    }
    impl ::core::marker::Unpin for Dose {}
    impl ::core::fmt::Debug for Dose {
        fn fmt(
            &self,
            __formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            __bt::debug_tree(
                "Dose",
                __bt::state(__bt::Rooted::__mark(self)),
                __formatter,
            )
        }
    }
    #[doc(hidden)]
    impl __bt::Layout for Dose {
        type Room = __bt_Dose::RoomFor<0usize>;
        const FACTS: __bt::Facts = __bt::Facts {
            commands: true,
            wind_downs: true,
            notices: true,
            open_errors: true,
            unsteered: true,
            spares: 0,
            remakes: __bt::Remakes::Nothing,
            ..__bt::Facts::NONE
        };
        const SHAPE: &'static __bt::Shape = {
            const __ROWS: &[__bt::Row] = &[
                (__bt::Kind::Root, &["Dose"]),
                (__bt::Kind::ReactiveFallback, &["ReactiveFallback", "", "halt_first"]),
                (__bt::Kind::Sequence, &["Sequence"]),
                (__bt::Kind::Condition, &["Condition"]),
                (__bt::Kind::Action, &["Alarm", "Alarm"]),
                (__bt::Kind::Finally, &["Finally"]),
                (__bt::Kind::Action, &["deliver", "deliver"]),
                (__bt::Kind::Action, &["close_valve", "close_valve"]),
            ];
            const __LINKS: &[__bt::Link] = &[
                (8, 0),
                (8, 0),
                (5, 0),
                (4, 0),
                (5, 0),
                (8, 0),
                (7, 0),
                (8, 0),
            ];
            &__bt::Shape {
                rows: __ROWS,
                links: __LINKS,
                subtrees: &[],
                skips: &__bt::skips([]),
            }
        };
        const END: __bt::Mark = 11;
    }
    #[doc(hidden)]
    impl __bt::Placed for Dose {
        type Futures = <__bt::HasFuturesBeside<false> as __bt::Placed>::Futures;
    }
    #[doc(hidden)]
    impl __bt::Rooted for Dose {
        type Layout = Self;
        type Error = __bt::Silent;
        type Visits = __bt::NotRemade;
        #[inline]
        fn __mark(&self) -> __bt::Mark {
            __bt::Frame::mark(&self.root.frame)
        }
    }
    impl __bt::Node<Pump> for Dose {
        #[inline]
        fn __code() -> impl __bt::Code<
            Self,
            Context = Pump,
            Error = __bt::Silent,
            Store = impl __bt::Vacant,
        > {
            let __for = __bt::For::<Pump>::CONTEXT.with(__bt::Tag::<__BtDose_Own>::NEW);
            let __store = __bt::Tag::<()>::NEW;
            let __machine = __Machine(
                __bt::both(__bt::Tag::<(Pump, __BtDose_Own)>::NEW, __store),
                (),
            );
            let (__code, __verdict) = __for
                .code(__bt::Tag::<(Dose, __bt::Silent)>::NEW, __machine)
                .__code();
            #[deny(unused_must_use)] __bt::heed(__verdict);
            __code
        }
    }
    impl __BtDose_Own {
        #[inline]
        fn condition_3(&mut self, __context: &mut Pump) -> __bt::bool {
            let __own = self;
            __bt::condition_result(
                __bt::result(__bt::select(__context, |p| p.is_blocked)).__as_condition(),
            )
        }
    }
    impl<__Ps, __St> __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, __Ps> {
        #[inline]
        fn call_action_6<__E: __bt::Env<Self>>(
            __frame: &mut __BtDose_Frame<__BtDose_Own>,
            __whole: &mut __E::Whole,
            __env: &mut __E,
        ) -> __bt::Answer {
            let __own = &mut __frame.own;
            __bt::Calls::<Self, false>::action(6, __whole, __env, deliver)
        }
        #[inline]
        fn call_action_7<__E: __bt::Env<Self>>(
            __frame: &mut __BtDose_Frame<__BtDose_Own>,
            __whole: &mut __E::Whole,
            __env: &mut __E,
        ) -> __bt::Answer {
            let __own = &mut __frame.own;
            __bt::Calls::<Self, false>::action(7, __whole, __env, close_valve)
        }
    }
    const _: () = {
        use __bt::templates::*;
        impl<__Ps, __St> __bt::Setting
        for __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, __Ps> {
            type Context = Pump;
            type Frame = __BtDose_Frame<__BtDose_Own>;
            type Error = __bt::Silent;
            type Store = __St;
            const HZ: __bt::u32 = __bt::Rating::<Pump>::__HZ_OR_ZERO;
        }
        impl<__Ps, __St> __bt::Code<Dose>
        for __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            type Layout = Dose;
            #[inline]
            fn tick<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Dose>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                let outcome = self.reactive_fallback_1(frame, whole, at, nodes, env);
                frame.at.keep(outcome);
                env.root_moved(at, outcome);
                outcome
            }
            #[inline]
            fn frame<'__t>(
                self,
                tree: __bt::Pin<&'__t mut Dose>,
            ) -> &'__t mut Self::Frame {
                &mut tree.get_mut().root.frame
            }
            fn stop<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                tree: __bt::Pin<&mut Dose>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                if at > __bt::IDLE {
                    if !match at {
                        3.. => {
                            if how.is_new() {
                                env.halting(1, how);
                            }
                            let stopped = self
                                .stop_below_reactive_fallback_1(
                                    frame,
                                    whole,
                                    how,
                                    at,
                                    nodes,
                                    env,
                                );
                            if stopped {
                                env.halted(1, how);
                            }
                            stopped
                        }
                        _ => true,
                    } {
                        return false;
                    }
                    if !env.keeps_places(how) {
                        frame.at.keep(__bt::IDLE);
                    }
                }
                true
            }
            #[inline]
            fn notice<__M: __bt::Mode>(
                self,
                notice: __bt::Notice,
                tree: __bt::Pin<&mut Dose>,
                pass: &mut __bt::Pass<__M>,
            ) {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                if notice == __bt::Notice::Reset {
                    if frame.at.mark() > __bt::IDLE {
                        return;
                    }
                    frame.at.keep(__bt::IDLE);
                }
                frame.wind_down_0.passes(notice);
                if notice == __bt::Notice::Reset {
                    __bt::Action::<
                        Pump,
                    >::on_reset(__bt::As::<Pump, Alarm>::__action(&mut *nodes));
                }
            }
        }
        impl<__Ps, __St> __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            fn stop_rows_5_to_7<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::bool {
                let mut stopped = true;
                {
                    let (how, at) = env.for_branch(how, at, frame.parked.get(0));
                    let has_stopped = match at {
                        8.. => {
                            if how.is_new() {
                                env.halting(5, how);
                            }
                            let stopped = self
                                .stop_below_finally_5(frame, whole, how, at, env);
                            if stopped {
                                env.halted(5, how);
                            }
                            stopped
                        }
                        _ => true,
                    };
                    frame.parked.set(0, if has_stopped { __bt::FAILURE } else { at });
                    stopped &= has_stopped;
                }
                stopped
            }
            fn stop_below_reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                nodes: &mut Alarm,
                env: &mut __E,
            ) -> __bt::bool {
                let mut stopped = true;
                if how.is_new() {
                    match at {
                        7.. => {}
                        5.. => self.stop_sequence_2(frame, whole, how, at, nodes, env),
                        _ => {}
                    }
                }
                stopped &= self.stop_rows_5_to_7(frame, whole, how, at, env);
                stopped
            }
            #[inline]
            fn reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                nodes: &mut Alarm,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 3);
                env.reached(1, starts, __bt::KeepsItsPlace);
                let outcome = {
                    let is_decided = at == 4;
                    let (outcome, at) = if is_decided {
                        (__bt::SUCCESS, __bt::FAILURE)
                    } else {
                        self.stop_below_reactive_fallback_1(
                            frame,
                            whole,
                            __bt::How::CARRY_ON,
                            __bt::FAILURE,
                            nodes,
                            env,
                        );
                        let old = &__bt::Old {
                            at: __bt::Cell::new(at),
                            phase: env.phase(),
                        };
                        let (outcome, not_reached) = 'pass: {
                            {
                                let rivals = __bt::FromRow::<5, _, _>(self, old, ());
                                let env = &mut __bt::rivals::<
                                    Self,
                                    true,
                                    _,
                                    _,
                                    _,
                                >(env, __bt::Outermost, rivals);
                                let outcome = self
                                    .sequence_2(
                                        frame,
                                        whole,
                                        __bt::unless_past(old.at.get(), 7),
                                        nodes,
                                        env,
                                    );
                                if outcome != __bt::FAILURE {
                                    break 'pass (outcome, 7);
                                }
                            }
                            if frame.parked.get(0) != __bt::FAILURE {
                                break 'pass (3, 7);
                            }
                            let outcome = self
                                .finally_5(frame, whole, old.at.get(), env);
                            (outcome, __bt::Mark::MAX)
                        };
                        let at = old.at.get();
                        (outcome, if at >= not_reached { at } else { __bt::FAILURE })
                    };
                    let stopped = !(true)
                        || self
                            .stop_below_reactive_fallback_1(
                                frame,
                                whole,
                                env.halt(),
                                at,
                                nodes,
                                env,
                            );
                    if is_decided {}
                    if stopped || __bt::runs(outcome) { outcome } else { 4 }
                };
                env.returned(1, outcome)
            }
            #[inline]
            fn sequence_2<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                nodes: &mut Alarm,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 5);
                env.reached(2, starts, __bt::KeepsItsPlace);
                if starts {
                    __bt::Action::<
                        Pump,
                    >::on_parent_start(__bt::As::<Pump, Alarm>::__action(&mut *nodes));
                }
                let outcome = 'rule: {
                    if at < 5 {
                        let outcome = {
                            env.started(3);
                            let outcome = __bt::outcome(
                                frame.own.condition_3(env.context(whole)),
                            );
                            env.returned_at_once(outcome)
                        };
                        if outcome != __bt::SUCCESS {
                            break 'rule outcome;
                        }
                    }
                    {
                        let starts = __bt::is_before(at, 6);
                        if env.commands(4, starts, __bt::StartsAgain, frame, whole) {
                            let answer = {
                                let answer = __bt::tick_value::<
                                    Self,
                                    _,
                                    false,
                                >(
                                    4,
                                    __bt::As::<Pump, Alarm>::__action(&mut *nodes),
                                    env.turn(starts),
                                    whole,
                                    env,
                                );
                                if __E::IS_SCHEDULED
                                    || (__bt::CAN_CHECK && __bt::is_checking())
                                {
                                    let answer = __bt::Action::<
                                        Pump,
                                    >::next_tick(
                                        __bt::As::<Pump, Alarm>::__action(&mut *nodes),
                                        env.context(whole),
                                    );
                                    env.wake_as(4, answer);
                                }
                                answer
                            };
                            env.answered(4, at, answer, 6)
                        } else {
                            5
                        }
                    }
                };
                env.returned(2, outcome)
            }
            fn stop_sequence_2<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                nodes: &mut Alarm,
                env: &mut __E,
            ) {
                env.halting(2, how);
                match at {
                    6.. => {
                        if env.halts_leaf(4, how) {
                            __bt::Action::<
                                Pump,
                            >::on_halted(
                                __bt::As::<Pump, Alarm>::__action(&mut *nodes),
                                env.context(whole),
                            );
                            env.halted_leaf();
                        }
                    }
                    _ => {}
                }
                env.halted(2, how);
            }
            fn wind_down_finally_5<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                env.winds_down();
                let outcome = {
                    let at = frame.byte_0.mark();
                    let outcome = {
                        env.reached(7, __bt::is_before(at, 2), __bt::StartsAgain);
                        let answer = Self::call_action_7(frame, whole, env);
                        env.answered(7, at, answer, 2)
                    };
                    frame.byte_0.keep(outcome);
                    env.moved(at, outcome);
                    outcome
                };
                frame.wind_down_0 = __bt::WindDown::ticked(outcome);
                outcome
            }
            fn stop_below_finally_5<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::bool {
                if frame.byte_0.mark() == __bt::FAILURE || env.is_suspended(how) {
                    if !({
                        match at {
                            10.. => {
                                env.halt_plain_leaf(6, how);
                            }
                            _ => {}
                        }
                        true
                    }) {
                        return false;
                    }
                    if !env.owes(how) {
                        return true;
                    }
                    frame.byte_0.keep(__bt::SUCCESS);
                }
                if how.is_at_once() {
                    let (how, at) = (__bt::How::AT_ONCE, frame.byte_0.mark());
                    match at {
                        2.. => {
                            env.halt_plain_leaf(7, how);
                        }
                        _ => {}
                    }
                    return true;
                }
                how.ticks_wind_downs() && !frame.wind_down_0.has_had_its_tick()
                    && !__bt::runs(self.wind_down_finally_5(frame, whole, env))
                    && {
                        env.wake_now();
                        true
                    }
            }
            #[inline]
            fn finally_5<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 8);
                if env.commands(5, starts, __bt::KeepsItsPlace, frame, whole) {
                    let outcome = 'rule: {
                        let resumes = __E::SUSPENDS && env.resumes(starts);
                        let result = if starts || at >= 10 {
                            if starts || resumes {
                                frame.byte_0.keep(__bt::FAILURE);
                            }
                            {
                                env.reached(6, __bt::is_before(at, 10), __bt::StartsAgain);
                                let answer = Self::call_action_6(frame, whole, env);
                                env.answered(6, at, answer, 10)
                            }
                        } else if resumes {
                            break 'rule (at - 8).min(frame.byte_0.mark());
                        } else {
                            at - 8
                        };
                        if __bt::runs(result) {
                            break 'rule result;
                        }
                        match self.wind_down_finally_5(frame, whole, env) {
                            __bt::SUCCESS => result,
                            __bt::FAILURE => __bt::FAILURE,
                            _ => 8 + result,
                        }
                    };
                    env.returned(5, outcome)
                } else {
                    7
                }
            }
        }
        impl<__Ps, __St> __bt::Displace<Self, (), 5>
        for __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            const MAY_BE_LENT: __bt::bool = false;
            fn displace<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                old: &__bt::Old,
                nodes: &mut (),
                env: &mut __E,
            ) -> __bt::bool {
                let at = if (7..11).contains(&old.at.get()) {
                    env.wake_now();
                    old.at.take()
                } else if true {
                    __bt::FAILURE
                } else {
                    return true;
                };
                let outer = env.enter_phase(old.phase);
                let stopped = self.stop_rows_5_to_7(frame, whole, env.halt(), at, env);
                env.enter_phase(outer);
                stopped
            }
        }
    };
    const _: () = {
        use __bt::templates::*;
        impl<__O> __bt::Frame for __BtDose_Frame<__O> {
            type Own = __O;
            #[inline]
            fn own(&mut self) -> &mut __O {
                &mut self.own
            }
            #[inline]
            fn mark(&self) -> __bt::Mark {
                __bt::Stored::mark(self.at)
            }
            #[inline]
            fn set_mark(&mut self, mark: __bt::Mark) {
                self.at.keep(mark);
            }
        }
    };
};
