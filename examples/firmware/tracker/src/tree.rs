use super::{Board, Device, Fault, Health, report::Report};

bt_core::bt! {
    /// Watches the battery, and reports for as long as that is fit. It never ends.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Tracker<'a, B: Board> for Device<'a, B> {
        OnError(|d, fault: Fault| d.board.report(fault)) {
            Parallel {
                // First, so that the guard below sees a reading in the tick that takes it.
                Repeat(forever, every = 5s) {
                    "Gauge": Async(
                        |d| async { d.gauge.lock().await.read().await },
                        on_done = |d, health| d.unfit = health.map_or_else(Some, Health::fault),
                    ),
                },
                Retry(forever) {
                    Sequence {
                        "Recovered": WaitUntil(|d| d.unfit.is_none()),
                        ReactiveSequence {
                            "Fit": Probe(|d| d.unfit.map_or(Ok(true), Err)),
                            Repeat(forever) { SubTree(Report::<'a, B>::new()) },
                        },
                    },
                },
            },
        }
    }
}
