use super::{Board, CHUNK_SIZE, CHUNKS, Device, Fault, Fix, Flash};

bt_core::bt! {
    /// Publishes a fix, and fetches what an update lacks. However that ends, the modem is powered
    /// down, and then loses its supply.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Online<'a, B: Board>(fix: Fix) for Device<'a, B> else Fault {
        Scope(exit = |d| d.board.cut_modem_rail()) {
            Finally {
                Sequence {
                    "Up": Async(|d| async { d.io.lock().await.modem.power_up().await }),
                    Timeout(30s, else = Fault::NoNetwork) {
                        "Attach": Async(|d| async { d.io.lock().await.modem.attach().await }),
                    },
                    Fallback {
                        "Published": Condition(|d| d.missing > 0),
                        "Publish": Async(
                            |&mut Device { io, .. }| async move {
                                io.lock().await.modem.publish(&fix).await
                            },
                            on_done =
                                |d, sent| sent.map(|offer| d.missing = u8::from(offer) * CHUNKS),
                        ),
                    },
                    Repeat(while = |d| d.missing > 0) {
                        "Chunk": Async(
                            |&mut Device { io, missing, .. }| async move {
                                let (mut io, mut data) = (io.lock().await, [0; CHUNK_SIZE]);
                                io.modem.fetch(CHUNKS - missing, &mut data).await?;
                                io.flash.write(CHUNKS - missing, &data).await
                            },
                            on_done = |d, stored| stored.map(|()| d.missing -= 1),
                        ),
                    },
                },
                // The fix is out by now, so a failure here is no reason to try again.
                ForceSuccess {
                    Timeout(10s, else = Fault::StuckOn) {
                        "Down": Async(|d| async { d.io.lock().await.modem.power_down().await }),
                    },
                },
            },
        }
    }
}
