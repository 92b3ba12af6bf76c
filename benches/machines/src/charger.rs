//! Scripted leaves under the names that the firmware's tree calls, with the same result types.

use core::marker::PhantomData;

use bt_core::{Clock, Status};

use crate::world::{GUARD, QUICK, SLOW, World, act, check, stop};

pub trait Board {}

impl Board for World {}

pub struct Charger<'a, B = World>(&'a World, PhantomData<B>);

impl<'a> Charger<'a> {
    #[inline]
    pub fn new(world: &'a World) -> Self {
        Self(world, PhantomData)
    }
}

impl<B> Clock for Charger<'_, B> {
    const HZ: u32 = World::HZ;

    #[inline]
    fn now(&self) -> u32 {
        self.0.now()
    }
}

macro_rules! leaves {
    ($($name:ident -> $result:ty = $leaf:expr;)*) => {
        impl<B> Charger<'_, B> {$(
            #[inline]
            pub fn $name(&self) -> $result {
                $leaf(self.0)
            }
        )*}
    };
}

leaves! {
    supply_present -> bool = check::<GUARD, 0>;
    is_healthy -> bool = check::<{ GUARD + 1 }, 1>;
    measure -> bool = check::<{ GUARD + 2 }, 2>;
    within_limits -> bool = check::<{ GUARD + 3 }, 3>;
    temperature_safe -> bool = check::<{ GUARD + 4 }, 4>;
    takes_full_current -> bool = check::<QUICK, 5>;
    power_on -> Result<(), ()> = |world| check::<{ GUARD + 5 }, 6>(world).then_some(()).ok_or(());
    hold_off -> Status = act::<{ QUICK + 1 }, 7>;
    await_demand -> Status = act::<{ QUICK + 2 }, 8>;
    await_temperature -> Status = act::<{ QUICK + 3 }, 9>;
    precharge -> Status = act::<SLOW, 10>;
    constant_current -> Status = act::<{ SLOW + 1 }, 11>;
    constant_voltage -> Status = act::<{ SLOW + 2 }, 12>;
    stand_by -> () = stop::<13>;
    power_off -> () = stop::<14>;
    blink -> () = stop::<15>;
    finish -> () = stop::<16>;
    latch_fault -> () = stop::<17>;
}
