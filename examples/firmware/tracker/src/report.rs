use embedded_hal_async::digital::Wait;

use super::{Board, Device, Fault, Fix, online::Online};

bt_core::bt! {
    /// Waits for motion, takes a fix, and makes three attempts to publish it.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Report<'a, B: Board> for Device<'a, B> else Fault {
        Let(fix: Fix = |_| Fix::default()) {
            Sequence {
                "Moves": Async(|d| async { d.io.lock().await.accel.wait_for_high().await }),
                Scope(enter = |d| d.board.gnss_on(), exit = |d| d.board.gnss_off()) {
                    Timeout(60s, else = Fault::NoFix) {
                        "Fix": Async(
                            |d| async { d.io.lock().await.gnss.fix().await },
                            on_done = |_, found| found.map(|found| *fix = found),
                        ),
                    },
                },
                Retry(3, pause = 5s..60s) { SubTree(|_| Online::<'a, B>::new(*fix)) },
            },
        }
    }
}
