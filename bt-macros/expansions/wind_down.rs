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
        type Room = [__bt_Dose::u8; 4];
        const FACTS: __bt::Facts = __bt::Facts {
            commands: true,
            wind_downs: true,
            notices: true,
            open_errors: true,
            unsteered: true,
            spares: 0usize,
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
            let __code = __for.code(__bt::Tag::<(Dose, __bt::Silent)>::NEW, __machine);
            #[deny(unused_must_use)] __code.__verify_code();
            __code.__code()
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
    impl<__St> __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, ()> {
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
        impl<__St> __bt::Setting
        for __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, ()> {
            type Context = Pump;
            type Frame = __BtDose_Frame<__BtDose_Own>;
            type Error = __bt::Silent;
            type Store = __St;
            const HZ: __bt::u32 = __bt::Rating::<Pump>::__HZ_OR_ZERO;
        }
        impl<__St> __bt::Code<Dose>
        for __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, ()> {
            type Layout = Dose;
            #[inline]
            fn tick<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Dose>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Status {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                let outcome = self.reactive_fallback_1(at, frame, nodes, whole, env);
                frame.at.keep(outcome);
                env.root_moved(at, outcome);
                __bt::status(outcome)
            }
            fn stop<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                tree: __bt::Pin<&mut Dose>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                self.stop_above_reactive_fallback_1(how, frame, nodes, whole, env)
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
        impl<__St> __Machine<__bt::Tag<((Pump, __BtDose_Own), __St)>, ()> {
            #[inline(never)]
            fn stop_rows_5_to_7<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let mut stopped = true;
                if let __bt::Some((how, at)) = how
                    .for_branch(at, 7..11, frame.parked.get(0))
                {
                    let has_stopped = match at {
                        8.. => self.stop_finally_5(how, at, frame, whole, env),
                        _ => true,
                    };
                    if env.keeps_places(how) {
                        stopped &= has_stopped;
                    } else if true {
                        frame
                            .parked
                            .set(0, if has_stopped { __bt::FAILURE } else { at });
                    }
                }
                stopped &= frame.parked.get(0) == __bt::FAILURE;
                stopped
            }
            fn displace_rows_5_to_7<__E: __bt::Env<Self>>(
                self,
                at: &__bt::Cell<__bt::Mark>,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                if (7..11).contains(&at.get()) {
                    env.wake_now();
                    self.stop_rows_5_to_7(
                        __bt::How::Begin,
                        at.take(),
                        frame,
                        whole,
                        env,
                    );
                }
                self.stop_rows_5_to_7(
                    __bt::How::CarryOn,
                    __bt::FAILURE,
                    frame,
                    whole,
                    env,
                )
            }
            #[inline(never)]
            fn stop_below_reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let mut stopped = true;
                if at < 7 {
                    if how.is_new() {
                        match at {
                            5.. => {
                                self.stop_sequence_2(how, at, frame, nodes, whole, env)
                            }
                            _ => {}
                        }
                    }
                }
                stopped &= self.stop_rows_5_to_7(how, at, frame, whole, env);
                stopped
            }
            #[inline]
            fn reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = at < 3;
                let resumes = env.reached(1, starts, __bt::KeepsItsPlace);
                let outcome = if at == 4 {
                    let stopped = self
                        .stop_below_reactive_fallback_1(
                            __bt::How::CarryOn,
                            __bt::FAILURE,
                            frame,
                            nodes,
                            whole,
                            env,
                        );
                    if stopped { __bt::SUCCESS } else { 4 }
                } else {
                    self.stop_below_reactive_fallback_1(
                        __bt::How::CarryOn,
                        __bt::FAILURE,
                        frame,
                        nodes,
                        whole,
                        env,
                    );
                    let old = &__bt::Cell::new(at);
                    let (outcome, not_reached) = 'pass: {
                        {
                            let env = &mut __bt::rivals::<
                                Self,
                                _,
                                _,
                                _,
                                _,
                                true,
                            >(
                                env,
                                (),
                                |frame, _, whole, env| {
                                    self.displace_rows_5_to_7(old, frame, whole, env)
                                },
                                |_, _, _, _| true,
                            );
                            let outcome = self
                                .sequence_2(
                                    if old.get() < 7 { old.get() } else { __bt::FAILURE },
                                    frame,
                                    nodes,
                                    whole,
                                    env,
                                );
                            if outcome != __bt::FAILURE {
                                break 'pass (outcome, 7);
                            }
                        }
                        if frame.parked.get(0) != __bt::FAILURE {
                            break 'pass (3, 7);
                        }
                        let outcome = self.finally_5(old.get(), frame, whole, env);
                        (outcome, __bt::Mark::MAX)
                    };
                    let at = old.get();
                    if at >= not_reached {
                        self.stop_below_reactive_fallback_1(
                            __bt::How::Begin,
                            at,
                            frame,
                            nodes,
                            whole,
                            env,
                        );
                    }
                    if !self
                        .stop_below_reactive_fallback_1(
                            __bt::How::CarryOn,
                            __bt::FAILURE,
                            frame,
                            nodes,
                            whole,
                            env,
                        ) && !__bt::runs(outcome)
                    {
                        4
                    } else {
                        outcome
                    }
                };
                env.returned(1, outcome)
            }
            fn stop_reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                if let __bt::Some(was) = env.halts(1, how, __bt::KeepsItsPlace) {
                    let stopped = self
                        .stop_below_reactive_fallback_1(
                            how,
                            at,
                            frame,
                            nodes,
                            whole,
                            env,
                        );
                    if stopped {
                        env.has_halted(1, how, __bt::KeepsItsPlace);
                    }
                    stopped
                } else {
                    true
                }
            }
            #[inline]
            fn sequence_2<__E: __bt::Env<Self>>(
                self,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = at < 5;
                let resumes = env.reached(2, starts, __bt::KeepsItsPlace);
                if starts {
                    __bt::Action::<
                        Pump,
                    >::on_parent_start(__bt::As::<Pump, Alarm>::__action(&mut *nodes));
                }
                let outcome = 'rule: {
                    if at < 5 {
                        let outcome = {
                            let starts = true;
                            env.started(3, starts);
                            let outcome = __bt::outcome(
                                frame.own.condition_3(env.context(whole)),
                            );
                            env.returned(3, outcome)
                        };
                        if outcome != __bt::SUCCESS {
                            break 'rule outcome;
                        }
                    }
                    {
                        let starts = at < 6;
                        if __E::HAS_RIVALS && starts && !env.preempt(frame, whole) {
                            env.holds_back(5)
                        } else {
                            let resumes = env.reached(4, starts, __bt::StartsAgain);
                            let outcome = {
                                let status = {
                                    let answer = __bt::tick_value::<
                                        Self,
                                        _,
                                        false,
                                    >(
                                        4,
                                        __bt::As::<Pump, Alarm>::__action(&mut *nodes),
                                        __bt::turn(starts, resumes),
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
                                    __bt::acted(answer)
                                };
                                env.works(at, status, 6)
                            };
                            env.returned(4, outcome)
                        }
                    }
                };
                env.returned(2, outcome)
            }
            fn stop_sequence_2<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) {
                if let __bt::Some(was) = env.halts(2, how, __bt::KeepsItsPlace) {
                    match at {
                        6.. => {
                            if let __bt::Some(was) = env.halts(4, how, __bt::StartsAgain)
                            {
                                __bt::Action::<
                                    Pump,
                                >::on_halted(
                                    __bt::As::<Pump, Alarm>::__action(&mut *nodes),
                                    env.context(whole),
                                );
                                env.has_halted(4, how, __bt::StartsAgain);
                            }
                        }
                        _ => {}
                    }
                    env.has_halted(2, how, __bt::KeepsItsPlace);
                }
            }
            fn wind_down_finally_5<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let outcome = {
                    let at = frame.byte_0.mark();
                    let outcome = {
                        let starts = at < 2;
                        let resumes = env.reached(7, starts, __bt::StartsAgain);
                        let outcome = {
                            let status = __bt::acted(
                                Self::call_action_7(frame, whole, env),
                            );
                            env.works(at, status, 2)
                        };
                        env.returned(7, outcome)
                    };
                    frame.byte_0.keep(outcome);
                    env.moved(at, outcome);
                    outcome
                };
                frame.wind_down_0 = __bt::WindDown::ticked(outcome);
                outcome
            }
            #[inline]
            fn finally_5<__E: __bt::Env<Self>>(
                self,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = at < 8;
                if __E::HAS_RIVALS && starts && !env.preempt(frame, whole) {
                    env.holds_back(7)
                } else {
                    let resumes = env.reached(5, starts, __bt::KeepsItsPlace);
                    let outcome = 'rule: {
                        let result = if starts || at >= 10 {
                            if starts || resumes {
                                frame.byte_0.keep(__bt::FAILURE);
                            }
                            {
                                let starts = at < 10;
                                let resumes = env.reached(6, starts, __bt::StartsAgain);
                                let outcome = {
                                    let status = __bt::acted(
                                        Self::call_action_6(frame, whole, env),
                                    );
                                    env.works(at, status, 10)
                                };
                                env.returned(6, outcome)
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
                }
            }
            fn stop_finally_5<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                at: __bt::Mark,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                if let __bt::Some(was) = env.halts(5, how, __bt::KeepsItsPlace) {
                    let stopped = 'rule: {
                        if frame.byte_0.mark() == __bt::FAILURE || was.is_taken_over(how)
                        {
                            if !({
                                match at {
                                    10.. => {
                                        if let __bt::Some(was) = env
                                            .halts(6, how, __bt::StartsAgain)
                                        {
                                            env.has_halted(6, how, __bt::StartsAgain);
                                        }
                                    }
                                    _ => {}
                                }
                                true
                            }) {
                                break 'rule false;
                            }
                            if !was.owes() {
                                break 'rule true;
                            }
                            if !__E::SUSPENDS || frame.byte_0.mark() == __bt::FAILURE {
                                frame.byte_0.keep(__bt::SUCCESS);
                            }
                        }
                        if how.begins() {
                            false
                        } else if how.waits() {
                            !frame.wind_down_0.has_had_its_tick()
                                && !__bt::runs(self.wind_down_finally_5(frame, whole, env))
                                && {
                                    env.wake_now();
                                    true
                                }
                        } else {
                            let (how, at) = (__bt::How::AtOnce, frame.byte_0.mark());
                            match at {
                                2.. => {
                                    if let __bt::Some(was) = env
                                        .halts(7, how, __bt::StartsAgain)
                                    {
                                        env.has_halted(7, how, __bt::StartsAgain);
                                    }
                                }
                                _ => {}
                            }
                            true
                        }
                    };
                    if stopped {
                        env.has_halted(5, how, __bt::KeepsItsPlace);
                    }
                    stopped
                } else {
                    true
                }
            }
            #[inline(never)]
            fn stop_above_reactive_fallback_1<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                frame: &mut __BtDose_Frame<__BtDose_Own>,
                nodes: &mut Alarm,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Some((how, at)) = how.for_lane(frame.at.mark(), 3..11, true)
                else {
                    return frame.at.mark() < 11;
                };
                let stopped = match at {
                    3.. => {
                        self.stop_reactive_fallback_1(how, at, frame, nodes, whole, env)
                    }
                    _ => true,
                };
                if !env.keeps_places(how) {
                    frame.at.keep(if stopped { __bt::IDLE } else { at + 11 });
                }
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
        }
    };
};
