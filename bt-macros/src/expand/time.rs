//! Durations and their timers.

use bt_syntax::snippet::Snippet;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::hooks::Role;
use super::layout::Width;
use super::{Assembler, Piece};
use crate::model::{Argument, Time, ValidNode};

const TOO_LONG: &str = "this duration is longer than half the range of the clock's counter; \
    shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`";

impl Assembler<'_, '_> {
    /// A timer for one run of `node`.
    pub(super) fn timer(&mut self, node: &ValidNode, time: &Time) -> Piece {
        self.timer_in(Self::slot, node, time)
    }

    /// A timer that lasts between runs.
    pub(super) fn lasting_timer(&mut self, node: &ValidNode, time: &Time) -> Piece {
        self.timer_in(|this, width| this.memory(width), node, time)
    }

    fn timer_in(
        &mut self,
        variable: fn(&mut Self, Width) -> Piece,
        node: &ValidNode,
        time: &Time,
    ) -> Piece {
        let (counts, reading) = (self.counts(node, time), variable(self, Width::U32));
        if is_fixed(time) {
            return self.tuple("FixedTimer", &[], &[counts, reading]);
        }
        let left = variable(self, Width::U64);
        self.tuple("RuntimeTimer", &[], &[counts, self.tuple("Countdown", &[], &[reading, left])])
    }

    pub(super) fn memory(&self, width: Width) -> Piece {
        self.tuple("Memory", &[], &[Piece { ty: self.path(width.name()), value: quote!(0) }])
    }

    /// A duration that `node` needs many times in a run, and the width of its counts.
    pub(super) fn length(&mut self, node: &ValidNode, time: &Time) -> (Piece, Width) {
        let counts = self.counts(node, time);
        self.kept(counts, is_fixed(time))
    }

    fn kept(&mut self, counts: Piece, is_fixed: bool) -> (Piece, Width) {
        if is_fixed {
            return (self.tuple("Fixed", &[], &[counts]), Width::U32);
        }
        let kept = self.slot(Width::U64);
        (self.tuple("Kept", &[], &[counts, kept]), Width::U64)
    }

    /// When a `Repeat` or `Retry` starts its next run.
    pub(super) fn pace(&mut self, node: &ValidNode) -> Piece {
        if let Some(time) = node.arguments.time("every") {
            let (period, width) = self.length(node, time);
            let parts = [period, self.countdown(width), self.slot(Width::U8)];
            return self.tuple("Every", &[], &parts);
        }
        let (pauses, width) = match node.arguments.get("pause") {
            Some(Argument::Time(time)) => self.length(node, time),
            Some(Argument::Doubling(first, longest)) => self.doubling(node, [first, longest]),
            _ => return self.unit("AtOnce"),
        };
        let jitter = self.optional_hook(Role::Jitter, node, "jitter");
        let countdown = self.between_runs(|this| this.countdown(width));
        self.tuple("Pause", &[], &[pauses, jitter, countdown])
    }

    fn doubling(&mut self, node: &ValidNode, ends: [&Time; 2]) -> (Piece, Width) {
        let are_fixed = ends.into_iter().all(is_fixed);
        let [first, longest] = ends.map(|end| {
            let counts = self.counts(node, end);
            if is_fixed(end) == are_fixed { counts } else { self.tuple("Widened", &[], &[counts]) }
        });
        let (longest, width) = self.kept(longest, are_fixed);
        let next = self.slot(width);
        (self.tuple("Doubling", &[], &[first, longest, next]), width)
    }

    fn countdown(&mut self, width: Width) -> Piece {
        let slots = [self.slot(Width::U32), self.slot(width)];
        self.tuple("Countdown", &[], &slots)
    }

    /// The hook that gives a duration in counts: a `u32` if it is fixed, and else a `u64`.
    fn counts(&mut self, node: &ValidNode, time: &Time) -> Piece {
        self.first_timed_node.get_or_insert(node.span);
        let (output, context) = (self.path("u32"), self.context);
        let counts = match time {
            Time::Runtime(code) => {
                let role =
                    if code.closure().is_some() { Role::Duration } else { Role::LocalDuration };
                let hook = self.hook(role, code);
                return self.tuple("Measured", &[], &[hook]);
            }
            Time::Constant(code) => {
                let counts = self.checked_counts(code.span(), &quote!(#code), &quote!(#context));
                self.constant(code.span(), &output, &counts)
            }
            Time::Literal(duration, code) => self.literal_counts(*duration, code),
        };
        self.generated(false, &output, &counts)
    }

    fn literal_counts(&self, duration: std::time::Duration, code: &Snippet) -> TokenStream {
        let context = self.context;
        let (span, runtime) = self.at(code.span());
        let (seconds, nanos) = (duration.as_secs(), duration.subsec_nanos());
        let duration = quote!(#runtime::Duration::new(#seconds, #nanos));
        let counts = self.checked_counts(span, &duration, &quote!(__Context));
        // `cargo check` skips `const { … }`, and an item cannot name the generics around
        // it. But it does evaluate a promoted divisor, wherever the context is concrete.
        quote_spanned!(span=> {
            struct __Time<__Context>(#runtime::PhantomData<__Context>);
            impl<__Context: #runtime::Clock> __Time<__Context> {
                const __COUNTS: #runtime::u32 = #counts;
            }
            #[allow(clippy::integer_division, clippy::integer_division_remainder_used)]
            let _ = &(1 / __Time::<#context>::__COUNTS);
            __Time::<#context>::__COUNTS
        })
    }

    fn checked_counts(
        &self,
        place: Span,
        duration: &TokenStream,
        context: &TokenStream,
    ) -> TokenStream {
        let (span, runtime) = self.at(place);
        quote_spanned!(span=>
            #runtime::counts_within_range(#duration, #runtime::Rate::<#context>::__HZ).expect(#TOO_LONG)
        )
    }
}

fn is_fixed(time: &Time) -> bool {
    !matches!(time, Time::Runtime(_))
}
