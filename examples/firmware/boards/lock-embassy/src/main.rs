//! The lock on Embassy and an nRF51, driven by `bt_core::run_scheduled`.

#![no_std]
#![no_main]

use core::fmt::Arguments;
use core::pin::Pin;
use core::task::{Context, Poll};
use core::time::Duration;

use bt_core::prelude::*;
use door::{Door, Host, SCRIPT};
use embassy_time::{Instant, TICK_HZ, Timer};
use lock::{Lock, SmartLock};

type Board = Door<Uptime>;

/// Embassy's 64-bit time, cut to 32 bits. Divide a rate above 596 kHz down first.
struct Uptime;

#[allow(clippy::cast_possible_truncation, reason = "the low 32 bits wrap as a `Clock` must")]
impl Clock for Uptime {
    const HZ: u32 = TICK_HZ as u32;

    fn now(&self) -> u32 {
        Instant::now().as_ticks() as u32
    }
}

impl Host for Uptime {
    fn log(&mut self, line: Arguments<'_>) {
        semihosting::println!("{line}");
    }
}

bt! {
    /// The lock's leaves know nothing of tasks, so a leaf beside them has its interrupts wake this one.
    tree Firmware for Lock<Board> {
        Parallel(success = 1) {
            "End of the script": WaitUntil(|lock| lock.board.catch_up().is_break()),
            SubTree(SmartLock::<Board>::new()),
            PollFn(wake_on_interrupt),
        }
    }
}

/// A real board would register the waker with its interrupt handlers, and do so before the lock's
/// tick. The simulated one knows only after that tick when its next interrupt will be.
fn wake_on_interrupt(lock: &mut Lock<Board>, task: &mut Context<'_>) -> Poll<()> {
    let mut interrupt = Timer::at(Instant::from_ticks(lock.board.next_interrupt().into()));
    if Pin::new(&mut interrupt).poll(task).is_ready() {
        task.waker().wake_by_ref();
    }
    Poll::Pending
}

async fn sleep(duration: Duration) {
    let duration = embassy_time::Duration::try_from(duration);
    Timer::after(duration.expect("a sleep is at most 2³¹ counts")).await;
}

#[cortex_m_rt::entry]
fn main() -> ! {
    nrf51_support::executor::run(serve().expect("it is not running yet"))
}

#[embassy_executor::task]
async fn serve() {
    let mut lock = Lock::new(Door::new(Uptime, SCRIPT));
    let status = bt_core::run_scheduled(&mut Firmware::new(), &mut lock, sleep).await;
    semihosting::process::exit((status != Status::Success).into());
}
