// tree Report for Tracker {
//     OnError(|t, fault: Fault| t.note(fault)) {
//         Sequence {
//             SubTree(Locate::new(), context = |t| &mut t.gnss),
//             Async(|t| t.modem.send(t.fix)),
//         }
//     }
// }

/**
# Outline

```text
Report
└── OnError
    └── Sequence
        ├── Locate: SubTree
        └── Async
```*/
#[must_use = "a tree does nothing until it is ticked"]
struct Report {
    root: __BtReport_Root,
}
use bt_core::__private as __bt_Report;
struct __BtReport_Own {
    generics: ::core::marker::PhantomData<fn() -> ()>,
}
struct __BtReport_Frame<__O> {
    at: __bt_Report::u8,
    own: __O,
}
type __BtReport_Root = <[__bt_Report::Root<
    __BtReport_Frame<__BtReport_Own>,
    Locate,
>; {
    Report::__TREES_CANNOT_HOLD_EACH_OTHER__LOOP_WITH_REPEAT_OR_RETRY
}] as ::core::iter::IntoIterator>::Item;
const _: () = {
    use __bt_Report as __bt;
    use __bt::fallbacks::*;
    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    struct __Machine<__T, __P>(__T, __P);
    impl Report {
        /// The number of nodes, with the root and those of subtrees.
        pub const NODE_COUNT: __bt::usize = <Self as __bt::Layout>::NODES;
        /// Makes the tree, with nothing running.
        #[inline]
        pub fn new() -> Self {
            let __for = __bt::For::<Tracker>::CONTEXT;
            Self {
                root: __bt::Root::new(
                    __BtReport_Frame {
                        at: 2,
                        own: __BtReport_Own {
                            generics: __bt_Report::PhantomData,
                        },
                    },
                    __for.movable::<Locate>(<Locate>::new()),
                ),
            }
        }
        /// The root's state.
        #[inline]
        #[must_use]
        pub fn state(&self) -> __bt::NodeState {
            __bt::state(__bt::Rooted::__mark(self))
        }
        /// The tree's kinds, labels and shape.
        #[inline]
        #[must_use]
        pub fn outline(&self) -> __bt::Outline {
            __bt::outline_of(self)
        }
    }
    impl ::core::default::Default for Report {
        #[inline]
        fn default() -> Self {
            Self::new()
        }
    }
    impl ::core::marker::Unpin for Report {}
    impl ::core::fmt::Debug for Report {
        fn fmt(
            &self,
            __formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            __bt::debug_tree(
                "Report",
                __bt::state(__bt::Rooted::__mark(self)),
                __formatter,
            )
        }
    }
    #[doc(hidden)]
    impl __bt::Layout for Report {
        type Room = __bt::RoomFor<{ <Report as __bt::Layout>::FACTS.spares }>;
        const FACTS: __bt::Facts = __bt::Facts {
            commands: true,
            futures: true,
            unsteered: true,
            spares: 0,
            remakes: __bt::Remakes::OwnedViews,
            ..__bt::Facts::NONE
        }
            .with(&[__bt::Sub::<Locate>::__FACTS.behind_a_closure()]);
        const SHAPE: &'static __bt::Shape = {
            const __ROWS: &[__bt::Row] = &[
                (__bt::Kind::Root, &["Report"]),
                (__bt::Kind::OnError, &["OnError"]),
                (__bt::Kind::Sequence, &["Sequence"]),
                (__bt::Kind::SubTree, &["Locate", "Locate"]),
                (__bt::Kind::Async, &["Async"]),
            ];
            const __LINKS: &[__bt::Link] = &[(5, 0), (5, 0), (5, 0), (4, 0), (5, 1)];
            &__bt::Shape {
                rows: __ROWS,
                links: __LINKS,
                subtrees: &[__bt::Sub::<Locate>::__SHAPE],
                skips: &__bt::skips([__bt::Sub::<Locate>::__NODES]),
            }
        };
        const END: __bt::Mark = 6;
    }
    #[doc(hidden)]
    impl __bt::Placed for Report {
        type Futures = <__bt::HasFuturesBeside<true> as __bt::Placed>::Futures;
    }
    #[doc(hidden)]
    impl __bt::Rooted for Report {
        type Layout = Self;
        type Error = __bt::Silent;
        type Visits = Self;
        #[inline]
        fn __remaker() -> impl __bt::Remaker<
            Self,
            __bt::Silent,
            Self,
            Store = impl __bt::Vacant,
        > {
            __bt::owning::<
                Self,
                _,
                _,
            >(
                <Self as __bt::Node<Tracker>>::__code(),
                |__slot, __access| __access.visit(__Visitor(__slot, __bt::PhantomData)),
            )
        }
        #[inline]
        fn __mark(&self) -> __bt::Mark {
            __bt::Frame::mark(&self.root.frame)
        }
    }
    impl __bt::Node<Tracker> for Report {
        #[inline]
        fn __code() -> impl __bt::Code<
            Self,
            Context = Tracker,
            Error = __bt::Silent,
            Store = impl __bt::Vacant,
        > {
            let __for = __bt::For::<Tracker>::CONTEXT
                .with(__bt::Tag::<__BtReport_Own>::NEW);
            let __store = __bt::Tag::<
                __bt_Report::OneOf<_, __bt_Report::Option<_>>,
            >::NEW;
            let __parts = (
                {
                    let __part = __bt::part(
                        __for,
                        __bt::Tag::<Locate>::NEW,
                        |__own, __context, __part| {
                            __bt::pick(__part, __context, |t| &mut t.gnss)
                        },
                    );
                    let __code = __part.holding(__bt::Tag::<Locate>::NEW).__code();
                    __bt::embedded(
                        __bt::both(__store, __bt::Tag::<Locate>::NEW),
                        {
                            let __rate = __part.rate().__known();
                            __part.at(__rate)
                        },
                        __bt::passed_on(
                            __bt::Tag::<Locate>::NEW.__errors(),
                            __bt::catcher(
                                __for,
                                __bt::Tag::<__BtReport_Frame<__BtReport_Own>>::NEW,
                                __bt::Tag::<Fault>::NEW,
                                |__frame, __context, __error| {
                                    let __own = &mut __frame.own;
                                    __own.on_error_1(__context, __error);
                                },
                            ),
                            |__error, __takes| {
                                let __result = (&&__bt::shape_of(&__error, &()))
                                    .__open(__error);
                                let __routing = __bt::route::<(), _, _>(__result, __takes);
                                let __routing = (&&&&&__routing.shape())
                                    .__way()
                                    .peel(__routing);
                                let __routing = (&&&&&__routing.shape())
                                    .__way()
                                    .peel(__routing);
                                let __routing = (&&&&&__routing.shape())
                                    .__way()
                                    .peel(__routing);
                                let __routing = (&&&&&__routing.shape())
                                    .__way()
                                    .peel(__routing);
                                (&&&&&__routing.shape()).__way().conclude(__routing)
                            },
                        ),
                        __code,
                        __bt::Via::<0, _>(__bt::Here),
                    )
                },
                {
                    let __make = __bt::scoped(
                        __for,
                        |__own, __context, ()| {
                            __bt::future(__context, |t| t.modem.send(t.fix))
                        },
                    );
                    let __keeper = __bt::beside(
                        __store,
                        __bt::Via::<1, _>(__bt::Here),
                        &__make,
                    );
                    __bt::Awaiting(
                        __keeper.0,
                        __make.0,
                        {
                            let __hook = __bt::Routable(
                                    __bt::scoped_done(
                                        __for,
                                        __keeper.1,
                                        |__own, __context, __input| {
                                            __bt::raw_done(__context, __input, |_, __output| __output)
                                        },
                                    ),
                                )
                                .__with_a_status();
                            __bt::Attempting(
                                __hook.0,
                                __bt::routed(
                                    __hook.1,
                                    __bt::catcher(
                                        __for,
                                        __bt::Tag::<__BtReport_Frame<__BtReport_Own>>::NEW,
                                        __bt::Tag::<Fault>::NEW,
                                        |__frame, __context, __error| {
                                            let __own = &mut __frame.own;
                                            __own.on_error_1(__context, __error);
                                        },
                                    ),
                                    |__result, __takes| {
                                        let __routing = __bt::route::<
                                            __bt::Status,
                                            _,
                                            _,
                                        >(__result, __takes);
                                        let __routing = (&&&&&__routing.shape())
                                            .__way()
                                            .peel(__routing);
                                        let __routing = (&&&&&__routing.shape())
                                            .__way()
                                            .peel(__routing);
                                        let __routing = (&&&&&__routing.shape())
                                            .__way()
                                            .peel(__routing);
                                        let __routing = (&&&&&__routing.shape())
                                            .__way()
                                            .peel(__routing);
                                        (&&&&&__routing.shape()).__way().conclude(__routing)
                                    },
                                ),
                            )
                        },
                    )
                },
            );
            let __machine = __Machine(
                __bt::both(__bt::Tag::<(Tracker, __BtReport_Own)>::NEW, __store),
                __bt::as_fn(move || __parts),
            );
            let (__code, __verdict) = __for
                .code(__bt::Tag::<(Report, __bt::Silent)>::NEW, __machine)
                .__code();
            #[deny(unused_must_use)] __bt::heed(__verdict);
            __code
        }
        #[inline]
        fn __show(__view: __bt::Shown<'_, Tracker>, __visitor: __bt::Visitor<'_, Self>) {
            *__visitor.0 = __view.made();
        }
    }
    struct __Visitor<'__f>(
        &'__f mut __bt::Option<Tracker>,
        __bt::PhantomData<&'__f Report>,
    );
    #[doc(hidden)]
    impl<'__f> __bt::Visits<'__f> for Report {
        type Visitor = __Visitor<'__f>;
    }
    impl Report {
        #[doc(hidden)]
        pub const __TREES_CANNOT_HOLD_EACH_OTHER__LOOP_WITH_REPEAT_OR_RETRY: __bt_Report::usize = <Locate>::__TREES_CANNOT_HOLD_EACH_OTHER__LOOP_WITH_REPEAT_OR_RETRY;
    }
    impl __BtReport_Own {
        #[inline]
        fn on_error_1(&mut self, __context: &mut Tracker, __error: Fault) {
            let __own = self;
            __bt::raw_handler(__context, __error, |t, fault: Fault| t.note(fault));
        }
    }
    const _: () = {
        use __bt::templates::*;
        impl<__Ps, __St> __bt::Setting
        for __Machine<__bt::Tag<((Tracker, __BtReport_Own), __St)>, __Ps> {
            type Context = Tracker;
            type Frame = __BtReport_Frame<__BtReport_Own>;
            type Error = __bt::Silent;
            type Store = __St;
            const HZ: __bt::u32 = __bt::Rating::<Tracker>::__HZ_OR_ZERO;
        }
        impl<__P0, __P1, __Ps, __St> __bt::Code<Report>
        for __Machine<__bt::Tag<((Tracker, __BtReport_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy + __bt::Fn() -> (__P0, __P1),
            __P0: __bt::Way<Self, Locate>,
            __P1: __bt::Recipe<Self>,
        {
            type Layout = Report;
            #[inline]
            fn tick<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Report>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::Mark {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                let outcome = self.on_error_1(frame, whole, at, nodes, env);
                frame.at.keep(outcome);
                env.root_moved(at, outcome);
                outcome
            }
            #[inline]
            fn frame<'__t>(
                self,
                tree: __bt::Pin<&'__t mut Report>,
            ) -> &'__t mut Self::Frame {
                &mut tree.get_mut().root.frame
            }
            fn stop<__E: __bt::Env<Self>>(
                self,
                how: __bt::How,
                tree: __bt::Pin<&mut Report>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) -> __bt::bool {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                let at = frame.at.mark();
                if at > __bt::IDLE {
                    if !match at {
                        3.. => {
                            if !__bt::Sub::<Locate>::__WINDS_DOWN || how.is_new() {
                                env.halting(1, how);
                            }
                            let stopped = match at {
                                3.. => {
                                    if !__bt::Sub::<Locate>::__WINDS_DOWN || how.is_new() {
                                        env.halting(2, how);
                                    }
                                    let stopped = match at {
                                        5.. => {
                                            {
                                                if env.halts_leaf(__bt::index::<Report>(4, 1), how) {
                                                    self
                                                        .1()
                                                        .1
                                                        .drop_future(
                                                            __bt::index::<Report>(4, 1),
                                                            frame,
                                                            whole,
                                                            env,
                                                        );
                                                    env.halted_leaf();
                                                }
                                            }
                                            true
                                        }
                                        4.. => true,
                                        3.. => {
                                            if !__bt::Sub::<Locate>::__WINDS_DOWN || how.is_new() {
                                                env.halting(3, how);
                                            }
                                            let stopped = self
                                                .1()
                                                .0
                                                .stop(
                                                    __bt::Stop { how, was_idle: true },
                                                    __bt::Site(3, 1),
                                                    __bt::Pin::new(&mut *nodes),
                                                    frame,
                                                    whole,
                                                    env,
                                                );
                                            if stopped {
                                                env.halted(3, how);
                                            }
                                            stopped
                                        }
                                        _ => true,
                                    };
                                    if stopped {
                                        env.halted(2, how);
                                    }
                                    stopped
                                }
                                _ => true,
                            };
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
            fn halt_strays<__E: __bt::Env<Self>>(
                self,
                tree: __bt::Pin<&mut Report>,
                whole: &mut __E::Whole,
                env: &mut __E,
            ) {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                self
                    .1()
                    .0
                    .halt_strays(
                        true,
                        __bt::Site(3, 1),
                        __bt::Pin::new(&mut *nodes),
                        frame,
                        whole,
                        env,
                    );
            }
            #[inline]
            fn notice<__M: __bt::Mode>(
                self,
                notice: __bt::Notice,
                tree: __bt::Pin<&mut Report>,
                pass: &mut __bt::Pass<__M>,
            ) {
                let __bt::Root { frame, nodes, .. } = &mut tree.get_mut().root;
                if notice == __bt::Notice::Reset {
                    if frame.at.mark() > __bt::IDLE {
                        return;
                    }
                    frame.at.keep(__bt::IDLE);
                }
                self.notice_sub_tree_3(notice, frame, nodes, pass);
            }
        }
        impl<
            __P0,
            __P1,
            __Ps,
            __St,
        > __Machine<__bt::Tag<((Tracker, __BtReport_Own), __St)>, __Ps>
        where
            __Ps: __bt::Copy + __bt::Fn() -> (__P0, __P1),
        {
            #[inline]
            fn on_error_1<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtReport_Frame<__BtReport_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                nodes: &mut Locate,
                env: &mut __E,
            ) -> __bt::Mark
            where
                __P0: __bt::Way<Self, Locate>,
                __P1: __bt::Recipe<Self>,
            {
                let starts = __bt::is_before(at, 3);
                env.reached(1, starts, __bt::KeepsItsPlace);
                let outcome = self.sequence_2(frame, whole, at, nodes, env);
                env.returned(1, outcome)
            }
            #[inline]
            fn sequence_2<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtReport_Frame<__BtReport_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                nodes: &mut Locate,
                env: &mut __E,
            ) -> __bt::Mark
            where
                __P0: __bt::Way<Self, Locate>,
                __P1: __bt::Recipe<Self>,
            {
                let starts = __bt::is_before(at, 3);
                env.reached(2, starts, __bt::KeepsItsPlace);
                let before = env.follow_leaves();
                let outcome = 'rule: {
                    if at < 4 {
                        let outcome = self.sub_tree_3(frame, whole, at, nodes, env);
                        if outcome != __bt::SUCCESS {
                            break 'rule outcome;
                        }
                    }
                    {
                        if env
                            .commands(
                                __bt::index::<Report>(4, 1),
                                __bt::is_before(at, 5),
                                __bt::StartsAgain,
                                frame,
                                whole,
                            )
                        {
                            let answer = self
                                .1()
                                .1
                                .poll(
                                    __bt::Site(__bt::index::<Report>(4, 1), 1),
                                    frame,
                                    whole,
                                    env,
                                );
                            env.answered(__bt::index::<Report>(4, 1), at, answer, 5)
                        } else {
                            4
                        }
                    }
                };
                if __E::DEBOUNCES && env.only_waited(before) {
                    if at >= 4 {
                        self.notice_sub_tree_3(
                            __bt::Notice::Waits,
                            frame,
                            nodes,
                            env.pass(),
                        );
                    }
                }
                env.returned(2, outcome)
            }
            #[inline]
            fn sub_tree_3<__E: __bt::Env<Self>>(
                self,
                frame: &mut __BtReport_Frame<__BtReport_Own>,
                whole: &mut __E::Whole,
                at: __bt::Mark,
                nodes: &mut Locate,
                env: &mut __E,
            ) -> __bt::Mark
            where
                __P0: __bt::Way<Self, Locate>,
            {
                let starts = __bt::is_before(at, 3);
                env.reached(3, starts, __bt::KeepsItsPlace);
                let outcome = __bt::resting(
                    self
                        .1()
                        .0
                        .tick(
                            __bt::Tick::<true> {
                                was_idle: true,
                            },
                            starts,
                            __bt::Site(3, 1),
                            __bt::Pin::new(&mut *nodes),
                            frame,
                            whole,
                            env,
                        ),
                    3,
                );
                env.returned(3, outcome)
            }
            #[inline]
            fn notice_sub_tree_3<__M: __bt::Mode>(
                self,
                notice: __bt::Notice,
                frame: &mut __BtReport_Frame<__BtReport_Own>,
                nodes: &mut Locate,
                pass: &mut __bt::Pass<__M>,
            )
            where
                __P0: __bt::Way<Self, Locate>,
            {
                self.1().0.notice(notice, 3, __bt::Pin::new(&mut *nodes), frame, pass);
            }
        }
    };
    const _: () = {
        use __bt::templates::*;
        impl<__O> __bt::Frame for __BtReport_Frame<__O> {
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
