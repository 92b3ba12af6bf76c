//! The part of a layer that changes nothing.

/// Writes the methods of `Env` that a layer leaves to its field `outer`, given that field's type.
macro_rules! forward {
    ($outer:ty as $setting:ty: $($method:ident)*) => {
        $(crate::runtime::forward::forward!(@$method $outer, $setting);)*
    };
    (@context $outer:ty, $setting:ty) => {
        #[inline]
        fn context<'c>(&mut self, whole: &'c mut Self::Whole) -> &'c mut S::Context
        where
            Self: 'c,
            S: 'c,
        {
            <$outer as Env<$setting>>::context(self.outer, whole)
        }

        #[inline]
        fn widen<'c>(context: &'c mut S::Context) -> Option<&'c mut Self::Whole>
        where
            Self: 'c,
            S: 'c,
        {
            <$outer as Env<$setting>>::widen(context)
        }
    };
    (@store $outer:ty, $setting:ty) => {
        #[inline]
        fn store<'s>(&'s mut self) -> Option<core::pin::Pin<&'s mut S::Store>>
        where
            S: 's,
        {
            <$outer as Env<$setting>>::store(self.outer)
        }

        #[inline]
        fn vacate<Q: crate::runtime::store::Path<S::Store>>(&mut self) {
            <$outer as Env<$setting>>::vacate::<Q>(self.outer);
        }
    };
    (@report $outer:ty, $setting:ty) => {
        #[inline]
        fn report(&mut self, whole: &mut Self::Whole, error: S::Error) {
            <$outer as Env<$setting>>::report(self.outer, whole, error);
        }
    };
    (@steer $outer:ty, $setting:ty) => {
        fn steer(
            &mut self,
            whole: Option<&mut Self::Whole>,
            call: crate::runtime::listener::FutureCall<'_>,
        ) {
            <$outer as Env<$setting>>::steer(self.outer, whole, call);
        }
    };
    (@preempt $outer:ty, $setting:ty) => {
        #[inline]
        fn preempt(&mut self, frame: &mut S::Frame, whole: &mut Self::Whole) -> bool {
            <$outer as Env<$setting>>::preempt(self.outer, frame, whole)
        }

        #[inline]
        fn preempt_near(&mut self, frame: &mut S::Frame, context: &mut S::Context) -> bool {
            <$outer as Env<$setting>>::preempt_near(self.outer, frame, context)
        }
    };
    (@preempt_far $outer:ty, $setting:ty) => {
        #[inline]
        fn preempt_far(&mut self, whole: &mut Self::Whole) -> bool {
            <$outer as Env<$setting>>::preempt_far(self.outer, whole)
        }
    };
}

/// Writes the items of `Layer`, from the type of the field `outer` and the layer's `Surroundings`.
macro_rules! layer {
    ($outer:ty, $surroundings:expr) => {
        type Mode = <$outer as Layer>::Mode;

        const SURROUNDINGS: crate::runtime::setting::Surroundings = $surroundings;

        #[inline]
        fn pass(&mut self) -> &mut crate::runtime::pass::Pass<Self::Mode> {
            self.outer.pass()
        }
    };
}

pub(super) use {forward, layer};
