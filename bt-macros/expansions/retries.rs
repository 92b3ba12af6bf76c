// for Radio {
//     Sequence { Retry(3, pause = 20ms) { Action(|r| r.send()) }, Sleep(1s) }
// }

fn tree() {
    '_this_tree_is_an_expression__to_make_it_an_item_write_tree_Name_before_for: {
        bt_core::__private::Expression
    }
        .of({
            use bt_core::__private as __bt;
            use __bt::fallbacks::*;
            struct __Frame<__O, __H> {
                byte_0: __bt::u8,
                word_0: __bt::u32,
                at: __bt::u8,
                own: __O,
                handlers: __H,
            }
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            struct __Machine<__T, __P>(__T, __P);
            const _: () = {
                use __bt::templates::*;
                impl<__O, __H> __bt::Frame for __Frame<__O, __H> {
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
                struct __Layout<__T>(__T);
                impl __bt::Layout for __Layout<()> {
                    type Room = <__bt::RoomFor<0usize> as __bt::Housed>::Room;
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
                            (__bt::Kind::Root, &["Root"]),
                            (__bt::Kind::Sequence, &["Sequence"]),
                            (__bt::Kind::Retry, &["Retry", "", "3, pause = 20ms"]),
                            (__bt::Kind::Action, &["Action"]),
                            (__bt::Kind::Sleep, &["Sleep", "", "1s"]),
                        ];
                        const __LINKS: &[__bt::Link] = &[
                            (5, 0),
                            (5, 0),
                            (4, 0),
                            (4, 0),
                            (5, 0),
                        ];
                        &__bt::Shape {
                            rows: __ROWS,
                            links: __LINKS,
                            subtrees: &[],
                            skips: &__bt::skips([]),
                        }
                    };
                    const END: __bt::Mark = 7;
                }
                impl<__T> __bt::Unnamed for __Machine<__bt::Tag<__T>, ()> {
                    const CODE: Self = Self(__bt::Tag::NEW, ());
                }
                impl<__C, __O, __H, __X, __St, __R: __bt::Rated> __bt::Setting
                for __Machine<__bt::Tag<(__C, __Frame<__O, __H>, __X, __St, __R)>, ()> {
                    type Context = __C;
                    type Frame = __Frame<__O, __H>;
                    type Error = __X;
                    type Store = __St;
                    const HZ: __bt::u32 = __R::HZ;
                }
                impl<
                    __C: __bt::Clock,
                    __O,
                    __H,
                    __X,
                    __St,
                    __R: __bt::Rated,
                    __N0,
                    __N1,
                    __N2,
                > __bt::Code<
                    __bt::Root<
                        __Frame<__O, __H>,
                        __bt::Loose<__bt::Branch<__bt::Branch<__N0, __N1>, __N2>>,
                        Self,
                    >,
                > for __Machine<__bt::Tag<(__C, __Frame<__O, __H>, __X, __St, __R)>, ()>
                where
                    __N0: for<'__x> __bt::Hook<
                        __C,
                        __O,
                        (),
                        Output = __bt::Length<__bt::u32>,
                    >,
                    __N1: for<'__x, '__y> __bt::Attempt<Self, ()>,
                    __N2: for<'__x> __bt::Hook<
                        __C,
                        __O,
                        (),
                        Output = __bt::Length<__bt::u32>,
                    >,
                {
                    type Layout = __Layout<()>;
                    #[inline]
                    fn tick<__E: __bt::Env<Self>>(
                        self,
                        tree: __bt::Pin<
                            &mut __bt::Root<
                                __Frame<__O, __H>,
                                __bt::Loose<__bt::Branch<__bt::Branch<__N0, __N1>, __N2>>,
                                Self,
                            >,
                        >,
                        whole: &mut __E::Whole,
                        env: &mut __E,
                    ) -> __bt::Mark {
                        let (frame, nodes) = tree.split();
                        let nodes = &mut nodes.get_mut().0;
                        let code = __Machine(
                            __bt::Tag::<Self>::NEW,
                            __bt::Tag::<__Layout<()>>::NEW,
                        );
                        code.root(frame, whole, nodes, env)
                    }
                    #[inline]
                    fn frame<'__t>(
                        self,
                        tree: __bt::Pin<
                            &'__t mut __bt::Root<
                                __Frame<__O, __H>,
                                __bt::Loose<__bt::Branch<__bt::Branch<__N0, __N1>, __N2>>,
                                Self,
                            >,
                        >,
                    ) -> &'__t mut Self::Frame {
                        tree.split().0
                    }
                    fn stop<__E: __bt::Env<Self>>(
                        self,
                        how: __bt::How,
                        tree: __bt::Pin<
                            &mut __bt::Root<
                                __Frame<__O, __H>,
                                __bt::Loose<__bt::Branch<__bt::Branch<__N0, __N1>, __N2>>,
                                Self,
                            >,
                        >,
                        whole: &mut __E::Whole,
                        env: &mut __E,
                    ) -> __bt::bool {
                        let (frame, nodes) = tree.split();
                        let nodes = &mut nodes.get_mut().0;
                        let code = __Machine(
                            __bt::Tag::<Self>::NEW,
                            __bt::Tag::<__Layout<()>>::NEW,
                        );
                        code.stop_root(frame, whole, how, nodes, env)
                    }
                    #[inline]
                    fn notice<__M: __bt::Mode>(
                        self,
                        notice: __bt::Notice,
                        tree: __bt::Pin<
                            &mut __bt::Root<
                                __Frame<__O, __H>,
                                __bt::Loose<__bt::Branch<__bt::Branch<__N0, __N1>, __N2>>,
                                Self,
                            >,
                        >,
                        pass: &mut __bt::Pass<__M>,
                    ) {
                        let (frame, nodes) = tree.split();
                        let nodes = &mut nodes.get_mut().0;
                        let code = __Machine(
                            __bt::Tag::<Self>::NEW,
                            __bt::Tag::<__Layout<()>>::NEW,
                        );
                        code.notice_root(notice, frame, nodes, pass)
                    }
                }
                impl<
                    __S,
                    __C: __bt::Clock,
                    __O,
                    __H,
                    __L: __bt::Layout,
                > __Machine<__bt::Tag<__S>, __bt::Tag<__L>>
                where
                    __S: __bt::Setting<Context = __C, Frame = __Frame<__O, __H>>,
                {
                    #[inline]
                    fn sequence_1<__E: __bt::Env<__S>, __N0, __N1, __N2>(
                        self,
                        frame: &mut __Frame<__O, __H>,
                        whole: &mut __E::Whole,
                        at: __bt::Mark,
                        nodes: &mut __bt::Branch<__bt::Branch<__N0, __N1>, __N2>,
                        env: &mut __E,
                    ) -> __bt::Mark
                    where
                        __N0: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                        __N1: for<'__x, '__y> __bt::Attempt<__S, ()>,
                        __N2: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                    {
                        let starts = __bt::is_before(at, 3);
                        env.reached(1, starts, __bt::KeepsItsPlace);
                        let outcome = 'rule: {
                            if at < 6 {
                                let outcome = self
                                    .retry_2(frame, whole, at, &mut nodes.a, env);
                                if outcome != __bt::SUCCESS {
                                    break 'rule outcome;
                                }
                            }
                            {
                                let starts = __bt::is_before(at, 6);
                                env.reached(4, starts, __bt::KeepsItsPlace);
                                if __E::SUSPENDS && env.resumes(starts) {
                                    __bt::freeze_or_thaw(
                                        &mut frame.word_0,
                                        &*env.context(whole),
                                    );
                                }
                                let outcome = {
                                    let left = {
                                        let left = nodes
                                            .b
                                            .call(&mut frame.own, env.context(whole), ())
                                            .counts;
                                        __bt::left(
                                            &mut frame.word_0,
                                            left,
                                            starts,
                                            &*env.context(whole),
                                        )
                                    };
                                    if env.waits_for(left, starts) { 6 } else { __bt::SUCCESS }
                                };
                                env.returned(4, outcome)
                            }
                        };
                        env.returned(1, outcome)
                    }
                    #[inline]
                    fn retry_2<__E: __bt::Env<__S>, __N0, __N1>(
                        self,
                        frame: &mut __Frame<__O, __H>,
                        whole: &mut __E::Whole,
                        at: __bt::Mark,
                        nodes: &mut __bt::Branch<__N0, __N1>,
                        env: &mut __E,
                    ) -> __bt::Mark
                    where
                        __N0: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                        __N1: for<'__x, '__y> __bt::Attempt<__S, ()>,
                    {
                        let starts = __bt::is_before(at, 3);
                        env.reached(2, starts, __bt::KeepsItsPlace);
                        if __E::SUSPENDS && env.resumes(starts) && at == 3 {
                            __bt::freeze_or_thaw(
                                &mut frame.word_0,
                                &*env.context(whole),
                            );
                        }
                        let outcome = 'rule: {
                            if at == 3 {
                                let left = {
                                    let left = nodes
                                        .a
                                        .call(&mut frame.own, env.context(whole), ())
                                        .counts;
                                    __bt::left(
                                        &mut frame.word_0,
                                        left,
                                        false,
                                        &*env.context(whole),
                                    )
                                };
                                if env.waits_for(left, false) {
                                    break 'rule 3;
                                }
                            }
                            let mut at = at;
                            loop {
                                let outcome = {
                                    if env
                                        .commands(
                                            3,
                                            __bt::is_before(at, 5),
                                            __bt::StartsAgain,
                                            frame,
                                            whole,
                                        )
                                    {
                                        let answer = nodes
                                            .b
                                            .attempt(__bt::Site(3, 0), frame, whole, env, ());
                                        env.answered(3, at, answer, 5)
                                    } else {
                                        4
                                    }
                                };
                                if outcome == __bt::SUCCESS {
                                    break 'rule outcome;
                                }
                                if at < 3 {
                                    frame.byte_0 = 3;
                                }
                                if outcome != __bt::FAILURE || frame.byte_0.is_last() {
                                    break 'rule outcome;
                                }
                                let left = {
                                    let left = nodes
                                        .a
                                        .call(&mut frame.own, env.context(whole), ())
                                        .counts;
                                    __bt::left(
                                        &mut frame.word_0,
                                        left,
                                        true,
                                        &*env.context(whole),
                                    )
                                };
                                env.wake_now();
                                if at < 5 || left != 0 {
                                    env.waits();
                                    break 'rule 3;
                                }
                                at = 3;
                            }
                        };
                        env.returned(2, outcome)
                    }
                    #[inline]
                    fn notice_root<__M: __bt::Mode, __N0, __N1, __N2>(
                        self,
                        notice: __bt::Notice,
                        frame: &mut __Frame<__O, __H>,
                        nodes: &mut __bt::Branch<__bt::Branch<__N0, __N1>, __N2>,
                        pass: &mut __bt::Pass<__M>,
                    )
                    where
                        __N0: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                        __N1: for<'__x, '__y> __bt::Attempt<__S, ()>,
                        __N2: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                    {
                        if notice == __bt::Notice::Reset {
                            if frame.at.mark() > __bt::IDLE {
                                return;
                            }
                            frame.at.keep(__bt::IDLE);
                        }
                    }
                    #[inline]
                    fn root<__E: __bt::Env<__S>, __N0, __N1, __N2>(
                        self,
                        frame: &mut __Frame<__O, __H>,
                        whole: &mut __E::Whole,
                        nodes: &mut __bt::Branch<__bt::Branch<__N0, __N1>, __N2>,
                        env: &mut __E,
                    ) -> __bt::Mark
                    where
                        __N0: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                        __N1: for<'__x, '__y> __bt::Attempt<__S, ()>,
                        __N2: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                    {
                        let at = frame.at.mark();
                        let outcome = self.sequence_1(frame, whole, at, nodes, env);
                        frame.at.keep(outcome);
                        env.root_moved(at, outcome);
                        outcome
                    }
                    #[inline]
                    fn stop_root<__E: __bt::Env<__S>, __N0, __N1, __N2>(
                        self,
                        frame: &mut __Frame<__O, __H>,
                        whole: &mut __E::Whole,
                        how: __bt::How,
                        nodes: &mut __bt::Branch<__bt::Branch<__N0, __N1>, __N2>,
                        env: &mut __E,
                    ) -> __bt::bool
                    where
                        __N0: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                        __N1: for<'__x, '__y> __bt::Attempt<__S, ()>,
                        __N2: for<'__x> __bt::Hook<
                            __C,
                            __O,
                            (),
                            Output = __bt::Length<__bt::u32>,
                        >,
                    {
                        let at = frame.at.mark();
                        if at > __bt::IDLE {
                            match at {
                                3.. => {
                                    env.halting(1, how);
                                    match at {
                                        6.. => {
                                            env.halting(4, how);
                                            if __E::SUSPENDS && env.freezes(how) {
                                                __bt::freeze_or_thaw(
                                                    &mut frame.word_0,
                                                    &*env.context(whole),
                                                );
                                            }
                                            env.halted(4, how);
                                        }
                                        3.. => {
                                            let nodes = &mut nodes.a;
                                            env.halting(2, how);
                                            if __E::SUSPENDS && env.freezes(how) && at == 3 {
                                                __bt::freeze_or_thaw(
                                                    &mut frame.word_0,
                                                    &*env.context(whole),
                                                );
                                            }
                                            match at {
                                                5.. => {
                                                    env.halt_plain_leaf(3, how);
                                                }
                                                _ => {}
                                            }
                                            env.halted(2, how);
                                        }
                                        _ => {}
                                    }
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
                }
            };
            let __own = <() as __bt::Vacant>::VACANT;
            let (__locals, __store) = (__bt::Tag::of(&__own), __bt::Tag::<()>::NEW);
            let __for = __bt::For::<Radio>::CONTEXT.with(__locals);
            __bt::needs_clock(__for);
            let __frame = __Frame {
                at: 2,
                byte_0: 0,
                word_0: 0,
                own: __own,
                handlers: (),
            };
            let __pause_2 = __bt::scoped(
                    __for,
                    |__own, __context, ()| {
                        let __output: __bt::Length<__bt::u32> = {
                            struct __Time<__Context>(__bt::PhantomData<__Context>);
                            impl<__Context: __bt::Clock> __Time<__Context> {
                                const __LENGTH: __bt::Length<__bt::u32> = __bt::length_within_range(
                                        __bt::Duration::new(0u64, 20000000u32),
                                        __bt::Rating::<__Context>::__HZ,
                                    )
                                    .expect(
                                        "this duration is longer than half the range of the clock's counter; shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`",
                                    );
                                const __COUNTS: __bt::u32 = Self::__LENGTH.counts;
                            }
                            #[allow(
                                clippy::integer_division,
                                clippy::integer_division_remainder_used
                            )]
                            let _ = &(1 / __Time::<Radio>::__COUNTS);
                            __Time::<Radio>::__LENGTH
                        };
                        __output
                    },
                )
                .0;
            let __action_3 = {
                let __hook = __bt::action(__for, |r| r.send());
                __bt::Attempting(__hook.0, __bt::Unheard::<false>)
            };
            let __sleep_4 = __bt::scoped(
                    __for,
                    |__own, __context, ()| {
                        let __output: __bt::Length<__bt::u32> = {
                            struct __Time<__Context>(__bt::PhantomData<__Context>);
                            impl<__Context: __bt::Clock> __Time<__Context> {
                                const __LENGTH: __bt::Length<__bt::u32> = __bt::length_within_range(
                                        __bt::Duration::new(1u64, 0u32),
                                        __bt::Rating::<__Context>::__HZ,
                                    )
                                    .expect(
                                        "this duration is longer than half the range of the clock's counter; shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`",
                                    );
                                const __COUNTS: __bt::u32 = Self::__LENGTH.counts;
                            }
                            #[allow(
                                clippy::integer_division,
                                clippy::integer_division_remainder_used
                            )]
                            let _ = &(1 / __Time::<Radio>::__COUNTS);
                            __Time::<Radio>::__LENGTH
                        };
                        __output
                    },
                )
                .0;
            let __errors = __bt::Tag::<__bt::Silent>::NEW;
            let __machine = __Machine(
                __for
                    .setting(
                        __bt::Tag::of(&__frame),
                        __errors,
                        __store,
                        __for.rate().__known(),
                    ),
                (),
            );
            let (__tree, __verdict) = __for
                .root(
                    __errors,
                    __machine,
                    __frame,
                    __bt::Loose(
                        __bt::Branch::new(
                            __bt::Branch::new(__pause_2, __action_3, (), ()),
                            __sleep_4,
                            (),
                            (),
                        ),
                    ),
                )
                .__finish();
            #[deny(unused_must_use)] __bt::heed(__verdict);
            __tree
        })
}
