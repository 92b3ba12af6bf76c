// tree Guard for Robot {
//     ReactiveSequence {
//         Condition(|r| !r.blocked),
//         Timeout(2s) { Action(drive, on_halted = |r| r.speed = 0) },
//     }
// }

/**
# Outline

```text
Guard
└── ReactiveSequence
    ├── Condition
    └── Timeout(2s)
        └── drive: Action
```*/
#[must_use = "a tree does nothing until it is ticked"]
struct Guard {
    root: __BtGuard_Root,
}
use bt_core::__private as __bt_Guard;
struct __BtGuard_Own {
    generics: ::core::marker::PhantomData<fn() -> ()>,
}
struct __BtGuard_Frame<__O> {
    word_0: __bt_Guard::u32,
    at: __bt_Guard::u8,
    own: __O,
}
type __BtGuard_Root = __bt_Guard::Root<__BtGuard_Frame<__BtGuard_Own>, ()>;
const _: () = {
    use __bt_Guard as __bt;
    use __bt::fallbacks::*;
    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    struct __Machine<__T, __P>(__T, __P);
    impl Guard {
        /// The number of nodes, with the root and those of subtrees.
        pub const NODE_COUNT: __bt::usize = <Self as __bt::Layout>::NODES;
        /// Makes the tree, with nothing running.
        #[inline]
        pub fn new() -> Self {
            let __for = __bt::For::<Robot>::CONTEXT;
            __bt::needs_clock(__for);
            Self {
                root: __bt::Root::new(
                    __BtGuard_Frame {
                        at: 2,
                        word_0: 0,
                        own: __BtGuard_Own {
                            generics: __bt_Guard::PhantomData,
                        },
                    },
                    (),
                ),
            }
        }
    }
    impl ::core::default::Default for Guard {
        #[inline]
        fn default() -> Self {
            Self::new()
        }
    }
    impl ::core::marker::Unpin for Guard {}
    impl ::core::fmt::Debug for Guard {
        fn fmt(
            &self,
            __formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            __bt::debug_tree(
                "Guard",
                __bt::state(__bt::Rooted::__mark(self)),
                __formatter,
            )
        }
    }
    #[doc(hidden)]
    impl __bt::Layout for Guard {
        type Room = __bt_Guard::RoomFor<0usize>;
        const FACTS: __bt::Facts = __bt::Facts {
            commands: true,
            timers: true,
            open_errors: true,
            unsteered: true,
            spares: 0,
            remakes: __bt::Remakes::Nothing,
            ..__bt::Facts::NONE
        };
        const SHAPE: &'static __bt::Shape = {
            const __ROWS: &[__bt::Row] = &[
                (__bt::Kind::Root, &["Guard"]),
                (__bt::Kind::ReactiveSequence, &["ReactiveSequence"]),
                (__bt::Kind::Condition, &["Condition"]),
                (__bt::Kind::Timeout, &["Timeout", "", "2s"]),
                (__bt::Kind::Action, &["drive", "drive"]),
            ];
            const __LINKS: &[__bt::Link] = &[(5, 0), (5, 0), (3, 0), (5, 0), (5, 0)];
            &__bt::Shape {
                rows: __ROWS,
                links: __LINKS,
                subtrees: &[],
                skips: &__bt::skips([]),
            }
        };
        const END: __bt::Mark = 5;
    }
    #[doc(hidden)]
    impl __bt::Placed for Guard {
        type Futures = <__bt::HasFuturesBeside<false> as __bt::Placed>::Futures;
    }
    #[doc(hidden)]
    impl __bt::Rooted for Guard {
        type Layout = Self;
        type Error = __bt::Silent;
        type Visits = __bt::NotRemade;
        #[inline]
        fn __mark(&self) -> __bt::Mark {
            __bt::Frame::mark(&self.root.frame)
        }
    }
    impl __bt::Node<Robot> for Guard {
        #[inline]
        fn __code() -> impl __bt::Code<
            Self,
            Context = Robot,
            Error = __bt::Silent,
            Store = impl __bt::Vacant,
        > {
            let __for = __bt::For::<Robot>::CONTEXT
                .with(__bt::Tag::<__BtGuard_Own>::NEW);
            let __store = __bt::Tag::<()>::NEW;
            let __machine = __Machine(
                __bt::both(__bt::Tag::<(Robot, __BtGuard_Own)>::NEW, __store),
                (),
            );
            let (__code, __verdict) = __for
                .code(__bt::Tag::<(Guard, __bt::Silent)>::NEW, __machine)
                .__code();
            #[deny(unused_must_use)] __bt::heed(__verdict);
            __code
        }
    }
    const __TIMEOUT_3: __bt::Length<__bt::u32> = {
        __bt::length_within_range(
                __bt::Duration::new(2u64, 0u32),
                __bt::Rating::<Robot>::__HZ,
            )
            .expect(
                "this duration is longer than half the range of the clock's counter; shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`",
            )
    };
    impl __BtGuard_Own {
        #[inline]
        fn condition_2(&mut self, __context: &mut Robot) -> __bt::bool {
            let __own = self;
            __bt::condition_result(
                __bt::result(__bt::select(__context, |r| !r.blocked)).__as_condition(),
            )
        }
        #[inline]
        fn on_halted_4(&mut self, __context: &mut Robot) {
            let __own = self;
            __bt::call_cleanup(__context, |r| r.speed = 0);
        }
    }
    impl<__Ps, __St> __Machine<__bt::Tag<((Robot, __BtGuard_Own), __St)>, __Ps> {
        #[inline]
        fn call_action_4<__E: __bt::Env<Self>>(
            __frame: &mut __BtGuard_Frame<__BtGuard_Own>,
            __whole: &mut __E::Whole,
            __env: &mut __E,
        ) -> __bt::Answer {
            let __own = &mut __frame.own;
            __bt::Calls::<Self, false>::action(4, __whole, __env, drive)
        }
    }
    const _: () = {
        use __bt::templates::*;
        impl<__Ps, __St> __bt::Setting
        for __Machine<__bt::Tag<((Robot, __BtGuard_Own), __St)>, __Ps> {
            type Context = Robot;
            type Frame = __BtGuard_Frame<__BtGuard_Own>;
            type Error = __bt::Silent;
            type Store = __St;
            const HZ: __bt::u32 = __bt::Rating::<Robot>::__HZ_OR_ZERO;
        }
        impl<__Ps, __St> __bt::Code<Guard>
        for __Machine<__bt::Tag<((Robot, __BtGuard_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            type Layout = Guard;
            #[inline]
            fn tick<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Guard>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                let outcome = self.reactive_sequence_1(frame, whole, at, env);
                frame.at.keep(outcome);
                env.root_moved(at, outcome);
                outcome
            }
            #[inline]
            fn frame<'__t>(
                self,
                tree: __bt::Pin<&'__t mut Guard>,
            ) -> &'__t mut Self::Frame {
                &mut tree.get_mut().root.frame
            }
            fn stop<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                tree: __bt::Pin<&mut Guard>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                if at > __bt::IDLE {
                    match at {
                        3.. => {
                            env.halting(1, how);
                            self.stop_below_reactive_sequence_1(
                                frame,
                                whole,
                                how,
                                at,
                                env,
                            );
                            env.halted(1, how);
                        }
                        _ => {}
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
                tree: __bt::Pin<&mut Guard>,
                pass: &mut __bt::Pass<__M>,
            ) {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                if notice == __bt::Notice::Reset {
                    if frame.at.mark() > __bt::IDLE {
                        return;
                    }
                    frame.at.keep(__bt::IDLE);
                }
            }
        }
        impl<__Ps, __St> __Machine<__bt::Tag<((Robot, __BtGuard_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            fn stop_below_reactive_sequence_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtGuard_Frame<__BtGuard_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                env: &mut __E,
            ) {
                match at {
                    3.. => {
                        env.halting(3, how);
                        if __E::SUSPENDS && env.freezes(how) {
                            __bt::freeze_or_thaw(
                                &mut frame.word_0,
                                __bt::As::<(), Robot>::__clock(env.context(whole)),
                            );
                        }
                        self.stop_below_timeout_3(frame, whole, how, at, env);
                        env.halted(3, how);
                    }
                    _ => {}
                }
            }
            #[inline]
            fn reactive_sequence_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtGuard_Frame<__BtGuard_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 3);
                env.reached(1, starts, __bt::KeepsItsPlace);
                let outcome = 'rule: {
                    let (outcome, not_reached) = 'pass: {
                        let outcome = {
                            env.started(2);
                            let outcome = __bt::outcome(
                                frame.own.condition_2(env.context(whole)),
                            );
                            env.returned_at_once(outcome)
                        };
                        if outcome != __bt::SUCCESS {
                            break 'pass (outcome, 3);
                        }
                        let outcome = self.timeout_3(frame, whole, at, env);
                        break 'rule outcome;
                    };
                    if at >= not_reached {
                        self.stop_below_reactive_sequence_1(
                            frame,
                            whole,
                            env.halt(),
                            at,
                            env,
                        );
                    }
                    outcome
                };
                env.returned(1, outcome)
            }
            fn stop_below_timeout_3<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtGuard_Frame<__BtGuard_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                env: &mut __E,
            ) {
                match at {
                    4.. => {
                        if env.halts_leaf(4, how) {
                            _ = frame.own.on_halted_4(env.context(whole));
                            env.halted_leaf();
                        }
                    }
                    _ => {}
                }
            }
            #[inline]
            fn timeout_3<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtGuard_Frame<__BtGuard_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 3);
                env.reached(3, starts, __bt::KeepsItsPlace);
                if __E::SUSPENDS && env.resumes(starts) {
                    __bt::freeze_or_thaw(
                        &mut frame.word_0,
                        __bt::As::<(), Robot>::__clock(env.context(whole)),
                    );
                }
                let outcome = 'rule: {
                    let left = {
                        let left = __TIMEOUT_3.counts;
                        __bt::left(
                            &mut frame.word_0,
                            left,
                            starts,
                            __bt::As::<(), Robot>::__clock(env.context(whole)),
                        )
                    };
                    if __bt::times_out(left, starts) {
                        self.stop_below_timeout_3(frame, whole, env.halt(), at, env);
                        break 'rule __bt::FAILURE;
                    }
                    let outcome = {
                        if env
                            .commands(
                                4,
                                __bt::is_before(at, 4),
                                __bt::StartsAgain,
                                frame,
                                whole,
                            )
                        {
                            let answer = Self::call_action_4(frame, whole, env);
                            env.answered(4, at, answer, 4)
                        } else {
                            3
                        }
                    };
                    env.wake_if_running(outcome, left)
                };
                env.returned(3, outcome)
            }
        }
    };
    const _: () = {
        use __bt::templates::*;
        impl<__O> __bt::Frame for __BtGuard_Frame<__O> {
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
