use super::{Board, CHUNK_SIZE, CHUNKS, Device, Drivers, Fault, Fix, Flash, Shared};

bt_core::bt! {
    /// Publishes a fix, and fetches the update if one is on offer. However that ends or is
    /// interrupted, the modem is powered down and loses its supply. After an interruption it is
    /// powered up again, and the work goes on from its place.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Online<'a, B: Board>(fix: Fix) for Device<'a, B> else Fault {
        Scope(exit = |d| d.board.cut_modem_rail()) {
            Using {
                Sequence {
                    "Up": Async(|d| async { d.io.lock().await.modem.power_up().await }),
                    Timeout(30s, else = Fault::NoNetwork) {
                        "Attach": Async(|d| async { d.io.lock().await.modem.attach().await }),
                    },
                },
                Let(missing: u8 = |_| 0) {
                    Sequence {
                        "Publish": Async(
                            |&mut Device { io, .. }| async move {
                                io.lock().await.modem.publish(&fix).await
                            },
                            on_done = |_, sent| sent.map(|new| *missing = u8::from(new) * CHUNKS),
                        ),
                        Repeat(while = |_| *missing > 0) {
                            "Chunk": Async(
                                |d| store_chunk(d.io, CHUNKS - *missing),
                                on_done = |_, stored| stored.map(|()| *missing -= 1),
                            ),
                        },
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

async fn store_chunk<B: Board>(io: &Shared<Drivers<B>>, chunk: u8) -> Result<(), Fault> {
    let (mut io, mut data) = (io.lock().await, [0; CHUNK_SIZE]);
    io.modem.fetch(chunk, &mut data).await?;
    io.flash.write(chunk, &data).await
}
