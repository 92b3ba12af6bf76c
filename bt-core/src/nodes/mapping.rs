use core::pin::Pin;

use crate::engine::behavior::{At, Behavior};
use crate::engine::branch::DecoratorRule;
use crate::engine::env::Env;
use crate::engine::mark::Entry;
use crate::{IntoStatus, Status};

pub type Inverter = Mapping<false, true>;
pub type ForceSuccess = Mapping<true, true>;
pub type ForceFailure = Mapping<false, false>;

/// Each parameter says whether the node succeeds when its child ends that way.
pub struct Mapping<const ON_SUCCESS: bool, const ON_FAILURE: bool>;

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Mapping<ON_SUCCESS, ON_FAILURE> {
    pub const NEW: Self = Self;
}

impl<C, P, const ON_SUCCESS: bool, const ON_FAILURE: bool> DecoratorRule<C, P>
    for Mapping<ON_SUCCESS, ON_FAILURE>
{
    #[inline(always)]
    fn tick<N: Behavior<C, P>>(
        &mut self,
        entry: Entry<'_>,
        child: Pin<&mut N>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        match child.tick(entry, at, env) {
            Status::Success => ON_SUCCESS.into_status(),
            Status::Failure => ON_FAILURE.into_status(),
            Status::Running => Status::Running,
        }
    }
}
