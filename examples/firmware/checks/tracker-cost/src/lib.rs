//! A HAL and a time driver that do nothing, which the optimiser cannot see.

#![no_std]

use core::convert::Infallible;
use core::future::poll_fn;
use core::hint::black_box;
use core::task::{Poll, Waker};

use cortex_m as _;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::{self, I2c, Operation};
use embedded_io_async::{ErrorKind, ErrorType, Read, Write};
use tracker::{Board, Drivers, Fault, Flash, Gnss, Modem};

/// The board, and each of its parts.
pub struct Stub;

/// The drivers over it.
pub const DRIVERS: Drivers<Stub> =
    Drivers { accel: Stub, gnss: Gnss(Stub), modem: Modem(Stub), flash: Stub };

/// May wait, may write to `buffer`, and may fail.
async fn transfer(buffer: *const u8) -> bool {
    poll_fn(|task| {
        black_box((task, buffer));
        if black_box(true) { Poll::Ready(black_box(true)) } else { Poll::Pending }
    })
    .await
}

impl Board for Stub {
    type MotionPin = Self;
    type GnssUart = Self;
    type ModemUart = Self;
    type Bus = Self;
    type Flash = Self;

    fn gnss_on(&mut self) {
        black_box(true);
    }

    fn gnss_off(&mut self) {
        black_box(false);
    }

    fn cut_modem_rail(&mut self) {
        black_box(0);
    }

    fn report(&mut self, fault: Fault) {
        black_box(fault);
    }
}

impl embedded_hal::digital::ErrorType for Stub {
    type Error = Infallible;
}

macro_rules! waits {
    ($($name:ident)*) => {$(
        async fn $name(&mut self) -> Result<(), Infallible> {
            transfer(core::ptr::null()).await;
            Ok(())
        }
    )*};
}

impl Wait for Stub {
    waits!(wait_for_high wait_for_low wait_for_rising_edge wait_for_falling_edge wait_for_any_edge);
}

impl ErrorType for Stub {
    type Error = ErrorKind;
}

impl Read for Stub {
    async fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        if transfer(bytes.as_mut_ptr()).await { Ok(2) } else { Err(ErrorKind::Other) }
    }
}

impl Write for Stub {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        if transfer(bytes.as_ptr()).await { Ok(bytes.len()) } else { Err(ErrorKind::Other) }
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

impl i2c::ErrorType for Stub {
    type Error = i2c::ErrorKind;
}

impl I2c for Stub {
    async fn transaction(&mut self, _: u8, steps: &mut [Operation<'_>]) -> Result<(), Self::Error> {
        if transfer(steps.as_mut_ptr().cast()).await { Ok(()) } else { Err(i2c::ErrorKind::Bus) }
    }
}

impl Flash for Stub {
    async fn write(&mut self, chunk: u8, data: &[u8]) -> Result<(), Fault> {
        black_box(chunk);
        if transfer(data.as_ptr()).await { Ok(()) } else { Err(Fault::Flash) }
    }
}

embassy_time_driver::time_driver_impl!(static TIME: Stub = Stub);

impl embassy_time_driver::Driver for Stub {
    // A real driver is too large to inline.
    #[inline(never)]
    fn now(&self) -> u64 {
        black_box(0)
    }

    #[inline(never)]
    fn schedule_wake(&self, at: u64, waker: &Waker) {
        black_box((at, waker));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        black_box(());
    }
}
