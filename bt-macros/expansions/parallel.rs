// #[derive(Clone, PartialEq, Eq, Hash)]
// tree Dock(limit: u8) for Robot {
//     Parallel(success = 1, failure = 1) {
//         WaitUntil(|r| r.charge >= limit),
//         Action(creep),
//     }
// }

#[derive(Clone, PartialEq, Eq, Hash)]
/**
# Outline

```text
Dock
└── Parallel(success = 1, failure = 1)
    ├── WaitUntil
    └── creep: Action
```*/
#[must_use = "a tree does nothing until it is ticked"]
struct Dock {
    root: __BtDock_Root,
}
use bt_core::__private as __bt_Dock;
#[derive(Clone, PartialEq, Eq, Hash)]
struct __BtDock_Own {
    parameter0: u8,
    generics: ::core::marker::PhantomData<fn() -> ()>,
}
#[derive(Clone)]
struct __BtDock_Frame<__O> {
    byte_0: __bt_Dock::u8,
    at: __bt_Dock::u8,
    own: __O,
}
type __BtDock_Root = __bt_Dock::Root<__BtDock_Frame<__BtDock_Own>, ()>;
const _: () = {
    use __bt_Dock as __bt;
    use __bt::fallbacks::*;
    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    struct __Machine<__T, __P>(__T, __P);
    impl Dock {
        /// The number of nodes, with the root and those of subtrees.
        pub const NODE_COUNT: __bt::usize = <Self as __bt::Layout>::NODES;
        /// Makes the tree, with nothing running.
        #[inline]
        pub fn new(limit: u8) -> Self {
            let __for = __bt::For::<Robot>::CONTEXT;
            Self {
                root: __bt::Root::new(
                    __BtDock_Frame {
                        at: 2,
                        byte_0: 0,
                        own: __BtDock_Own {
                            parameter0: limit,
                            generics: __bt_Dock::PhantomData,
                        },
                    },
                    (),
                ),
            }
        }
    }
    impl ::core::marker::Unpin for Dock {}
    impl ::core::fmt::Debug for Dock {
        fn fmt(
            &self,
            __formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            __bt::debug_tree(
                "Dock",
                __bt::state(__bt::Rooted::__mark(self)),
                __formatter,
            )
        }
    }
    #[doc(hidden)]
    impl __bt::Layout for Dock {
        type Room = __bt_Dock::RoomFor<0usize>;
        const FACTS: __bt::Facts = __bt::Facts {
            commands: true,
            open_errors: true,
            spares: 0,
            remakes: __bt::Remakes::Nothing,
            ..__bt::Facts::NONE
        };
        const SHAPE: &'static __bt::Shape = {
            const __ROWS: &[__bt::Row] = &[
                (__bt::Kind::Root, &["Dock"]),
                (__bt::Kind::Parallel, &["Parallel", "", "success = 1, failure = 1"]),
                (__bt::Kind::WaitUntil, &["WaitUntil"]),
                (__bt::Kind::Action, &["creep", "creep"]),
            ];
            const __LINKS: &[__bt::Link] = &[(4, 0), (4, 0), (3, 0), (4, 0)];
            &__bt::Shape {
                rows: __ROWS,
                links: __LINKS,
                subtrees: &[],
                skips: &__bt::skips([]),
            }
        };
        const END: __bt::Mark = 4;
    }
    #[doc(hidden)]
    impl __bt::Placed for Dock {
        type Futures = <__bt::HasFuturesBeside<false> as __bt::Placed>::Futures;
    }
    #[doc(hidden)]
    impl __bt::Rooted for Dock {
        type Layout = Self;
        type Error = __bt::Silent;
        type Visits = __bt::NotRemade;
        #[inline]
        fn __mark(&self) -> __bt::Mark {
            __bt::Frame::mark(&self.root.frame)
        }
    }
    impl __bt::Node<Robot> for Dock {
        #[inline]
        fn __code() -> impl __bt::Code<
            Self,
            Context = Robot,
            Error = __bt::Silent,
            Store = impl __bt::Vacant,
        > {
            let __for = __bt::For::<Robot>::CONTEXT.with(__bt::Tag::<__BtDock_Own>::NEW);
            let __store = __bt::Tag::<()>::NEW;
            let __machine = __Machine(
                __bt::both(__bt::Tag::<(Robot, __BtDock_Own)>::NEW, __store),
                (),
            );
            let (__code, __verdict) = __for
                .code(__bt::Tag::<(Dock, __bt::Silent)>::NEW, __machine)
                .__code();
            #[deny(unused_must_use)] __bt::heed(__verdict);
            __code
        }
    }
    #[doc(hidden)]
    impl Dock {
        /// Its places, counts, times, locals and values. There are none while a wind-down runs.
        #[inline]
        #[must_use]
        pub fn snapshot<__C, __T>(
            &self,
            context: &mut __C,
        ) -> __bt::Option<__bt::Snapshot<__T>>
        where
            __T: __bt::Saves<__C>,
            Self: __bt::Is<__T>,
        {
            __bt::snapshot(__bt::Is::get(self), context)
        }
        /// Goes on from a snapshot, after this much time has `passed`.
        ///
        /// # Errors
        /// If the tree is running, or the snapshot is none of its own. It is then as it was.
        #[inline]
        pub fn restore<__T: __bt::Saved>(
            &mut self,
            snapshot: &__bt::Snapshot<__T>,
            passed: __bt::Duration,
        ) -> __bt::Result<(), __bt::RestoreError>
        where
            Self: __bt::Is<__T>,
        {
            __bt::restore(__bt::Is::get_mut(self), snapshot, passed)
        }
    }
    impl<__Ps, __St> __Machine<__bt::Tag<((Robot, __BtDock_Own), __St)>, __Ps> {
        #[inline]
        fn call_wait_until_2<__E: __bt::Env<Self>>(
            __frame: &mut __BtDock_Frame<__BtDock_Own>,
            __whole: &mut __E::Whole,
            __env: &mut __E,
        ) -> __bt::Answer {
            let __own = &mut __frame.own;
            let limit = __bt::captured(&__own.parameter0);
            let _ = &limit;
            __bt::Calls::<Self, false>::probe(2, __whole, __env, |r| r.charge >= limit)
        }
        #[inline]
        fn call_action_3<__E: __bt::Env<Self>>(
            __frame: &mut __BtDock_Frame<__BtDock_Own>,
            __whole: &mut __E::Whole,
            __env: &mut __E,
        ) -> __bt::Answer {
            let __own = &mut __frame.own;
            __bt::Calls::<Self, false>::action(3, __whole, __env, creep)
        }
    }
    const _: () = {
        use __bt::templates::*;
        impl<__Ps, __St> __bt::Setting
        for __Machine<__bt::Tag<((Robot, __BtDock_Own), __St)>, __Ps> {
            type Context = Robot;
            type Frame = __BtDock_Frame<__BtDock_Own>;
            type Error = __bt::Silent;
            type Store = __St;
            const HZ: __bt::u32 = __bt::Rating::<Robot>::__HZ_OR_ZERO;
        }
        impl<__Ps, __St> __bt::Code<Dock>
        for __Machine<__bt::Tag<((Robot, __BtDock_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            type Layout = Dock;
            #[inline]
            fn tick<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Dock>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                let outcome = self.parallel_1(frame, whole, at, env);
                frame.at.keep(outcome);
                env.root_moved(at, outcome);
                outcome
            }
            #[inline]
            fn frame<'__t>(
                self,
                tree: __bt::Pin<&'__t mut Dock>,
            ) -> &'__t mut Self::Frame {
                &mut tree.get_mut().root.frame
            }
            fn stop<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                tree: __bt::Pin<&mut Dock>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                if at > __bt::IDLE {
                    match at {
                        3.. => {
                            env.halting(1, how);
                            self.stop_below_parallel_1(frame, whole, how, 0, env);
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
                tree: __bt::Pin<&mut Dock>,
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
        impl<__Ps, __St> __Machine<__bt::Tag<((Robot, __BtDock_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy,
        {
            fn stop_below_parallel_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDock_Frame<__BtDock_Own>,
                whole: &mut __E::Whole,
                how: __bt::How,
                at: __bt::Mark,
                env: &mut __E,
            ) {
                {
                    let how = env.for_child(how, 0 < at);
                    {
                        let at = __bt::quarter(frame.byte_0, 0);
                        match at {
                            2.. => {
                                env.halt_plain_leaf(2, how);
                            }
                            _ => {}
                        }
                    }
                }
                {
                    let at = __bt::quarter(frame.byte_0, 6);
                    match at {
                        3.. => {
                            env.halt_plain_leaf(3, how);
                        }
                        _ => {}
                    }
                }
            }
            #[inline]
            fn parallel_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtDock_Frame<__BtDock_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                env: &mut __E,
            ) -> __bt::Mark {
                let starts = __bt::is_before(at, 3);
                env.reached(1, starts, __bt::KeepsItsPlace);
                let outcome = 'rule: {
                    let (outcome, at) = {
                        let mut lanes = frame.byte_0;
                        if starts {
                            lanes = 65;
                        }
                        let result = 'decide: {
                            {
                                let at = __bt::quarter(lanes, 0);
                                let outcome = {
                                    env.reached(2, __bt::is_before(at, 2), __bt::StartsAgain);
                                    let answer = if __E::STEERS && env.replaces(2) {
                                        env.stand_in(2)
                                    } else {
                                        __bt::awaited(Self::call_wait_until_2(frame, whole, env))
                                    };
                                    env.answered(2, at, answer, 2)
                                };
                                if __bt::runs(outcome) {
                                    __bt::keep_quarter(&mut lanes, 0, outcome);
                                    env.moved(at, outcome);
                                } else {
                                    __bt::keep_quarter(&mut lanes, 0, __bt::DONE);
                                    env.moved(at, __bt::DONE);
                                    if !__bt::runs(outcome) {
                                        break 'decide (outcome, 0);
                                    }
                                }
                            }
                            {
                                let at = __bt::quarter(lanes, 6);
                                let outcome = {
                                    if env
                                        .commands(
                                            3,
                                            __bt::is_before(at, 3),
                                            __bt::StartsAgain,
                                            frame,
                                            whole,
                                        )
                                    {
                                        let answer = if __E::STEERS && env.replaces(3) {
                                            env.stand_in(3)
                                        } else {
                                            Self::call_action_3(frame, whole, env)
                                        };
                                        env.answered(3, at, answer, 3)
                                    } else {
                                        2
                                    }
                                };
                                if __bt::runs(outcome) {
                                    __bt::keep_quarter(&mut lanes, 6, outcome);
                                    env.moved(at, outcome);
                                    frame.byte_0 = lanes;
                                    break 'rule 3;
                                } else {
                                    __bt::keep_quarter(&mut lanes, 6, __bt::DONE);
                                    env.moved(at, __bt::DONE);
                                    if !__bt::runs(outcome) {
                                        break 'decide (outcome, 1);
                                    }
                                }
                            }
                            frame.byte_0 = lanes;
                            break 'rule 3;
                        };
                        frame.byte_0 = lanes;
                        result
                    };
                    self.stop_below_parallel_1(frame, whole, env.halt(), at, env);
                    outcome
                };
                env.returned(1, outcome)
            }
        }
    };
    const _: () = {
        use __bt::templates::*;
        impl<__O> __bt::Frame for __BtDock_Frame<__O> {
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
        impl<__O> __bt::Live for __BtDock_Frame<__O> {
            type Slots = [__bt::u64; 2];
            fn live(&self) -> Self::Slots {
                let (frame, mut live) = (self, [0; 2]);
                if frame.at.mark() > __bt::IDLE {
                    live[0] = frame.at as __bt::u64;
                    let at = frame.at.mark() % 4;
                    if let 3..4 = at {
                        if true || __bt::runs(__bt::quarter(frame.byte_0, 0)) {
                            live[1]
                                |= (__bt::quarter(frame.byte_0, 0) as __bt::u64) << 0;
                            let at = __bt::quarter(frame.byte_0, 0) % 3;
                        }
                        if true || __bt::runs(__bt::quarter(frame.byte_0, 6)) {
                            live[1]
                                |= (__bt::quarter(frame.byte_0, 6) as __bt::u64) << 6;
                            let at = __bt::quarter(frame.byte_0, 6) % 4;
                        }
                    }
                }
                live
            }
            fn shared(&self) -> &__O {
                &self.own
            }
        }
    };
};
