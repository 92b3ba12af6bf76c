//! What a tree remembers in its root's mark, where no host does it: that it has been cancelled, or
//! restored. The end of its marks is added once for the first, and twice for the second.

use core::pin::Pin;

use super::code::{Code, Layout};
use super::env::Env;
use super::halting::Halting;
use super::marks::Mark;
use super::setting::Frame;
use super::steps::{How, Phase};

#[inline]
pub(super) const fn is_cancelled<L: Layout>(mark: Mark) -> bool {
    L::FACTS.wind_downs && mark >= L::END && !is_restored::<L>(mark)
}

#[inline]
const fn is_restored<L: Layout>(mark: Mark) -> bool {
    L::FACTS.is_saved && mark >= restored_offset(L::END)
}

/// What is added to the mark of a tree that nothing has reached since it was restored, from the `end`
/// of its marks.
#[inline]
pub(crate) const fn restored_offset(end: Mark) -> Mark {
    end.wrapping_mul(2)
}

/// Before a tick: lets that resume the tree, if it has been restored.
#[inline]
pub(super) fn resume<T, K: Code<T>, E: Env<K>>(code: K, tree: Pin<&mut T>, env: &mut E) {
    let frame = code.frame(tree);
    if is_restored::<K::Layout>(frame.mark()) {
        env.enter_phase(Phase::RESTORED);
        env.wake_now();
        frame.set_mark(frame.mark().wrapping_sub(restored_offset(K::Layout::END)));
    }
}

/// Takes one step of a halt, and says whether the tree has stopped.
pub(super) fn stop<T, K: Code<T>, E: Env<K>>(
    code: K,
    mut how: How,
    mut tree: Pin<&mut T>,
    whole: &mut E::Whole,
    env: &mut E,
) -> bool {
    if const { !K::Layout::FACTS.wind_downs && !K::IS_SAVED } {
        code.stop(how, tree, whole, env);
        return true;
    }
    let (frame, end) = (code.frame(tree.as_mut()), K::Layout::END);
    let mark = frame.mark();
    frame.set_mark(if is_restored::<K::Layout>(mark) {
        how = how.in_phase(Phase::RESTORED);
        mark.wrapping_sub(restored_offset(end))
    } else if is_cancelled::<K::Layout>(mark) {
        how = env.for_halting(how);
        mark.wrapping_sub(end)
    } else {
        mark
    });
    let stopped =
        code.stop(how, tree.as_mut(), whole, env) || const { !K::Layout::FACTS.wind_downs };
    if !stopped && !env.keeps_places(how) {
        let frame = code.frame(tree);
        frame.set_mark(frame.mark().wrapping_add(end));
    }
    stopped
}
