use super::{Board, Device, Fault, Health, report::Report};

bt_core::bt! {
    /// Watches the battery, and suspends the reports while that is unfit. It never ends.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Tracker<'a, B: Board> for Device<'a, B> {
        OnError(|d, fault: Fault| d.board.report(fault)) {
            Parallel {
                // First, so that the `Suspend` sees a reading in the tick that takes it.
                Repeat(forever, every = 5s) {
                    "Gauge": Async(
                        |d| async { d.gauge.lock().await.read().await },
                        on_done = |d, health| d.unfit = health.map_or_else(Some, Health::fault),
                    ),
                },
                Suspend(while = |d| d.unfit.is_some()) {
                    Repeat(forever) { ForceSuccess { SubTree(Report::<'a, B>::new()) } },
                    ForceSuccess { "Say why": Action(|d| d.unfit.map_or(Ok(()), Err)) },
                },
            },
        }
    }
}
