//! Lets bt-check see a tree that the user's code ticks during a check wait for a time. It cannot
//! end that wait. Only bt-check turns this on, and without it nothing is left.

#[cfg(all(feature = "__check", not(target_os = "none")))]
mod watch {
    extern crate std;

    use core::cell::Cell;

    std::thread_local! {
        /// During a check: whether such a wait has been seen.
        static SEEN: Cell<Option<bool>> = const { Cell::new(None) };
    }

    pub const CAN_CHECK: bool = true;

    pub fn is_checking() -> bool {
        SEEN.get().is_some()
    }

    pub fn note_inner_wait() {
        SEEN.set(SEEN.get().and(Some(true)));
    }

    /// Marks its thread as checking, for as long as it lives.
    pub struct InnerWaits(Option<bool>);

    impl InnerWaits {
        pub fn watch() -> Self {
            Self(SEEN.replace(Some(false)))
        }

        /// Whether there has been one since the last call.
        pub fn take(&self) -> bool {
            SEEN.replace(Some(false)) == Some(true)
        }
    }

    impl Drop for InnerWaits {
        fn drop(&mut self) {
            SEEN.set(self.0);
        }
    }
}

#[cfg(not(all(feature = "__check", not(target_os = "none"))))]
mod watch {
    pub const CAN_CHECK: bool = false;

    #[inline]
    pub fn is_checking() -> bool {
        false
    }

    #[inline]
    pub fn note_inner_wait() {}
}

pub use watch::*;
