//! Prints the checker's speed and memory on the charger and the lock, as a table.

#[path = "../../../charger/tests/proof"]
mod charging {
    pub mod model;
    pub mod parts;

    use charger::ChargeCycle;

    model::rigged!(pub Rigged around ChargeCycle);
}

#[path = "../../../lock/tests/proof/model.rs"]
mod locking;

use bt_check::{Error, Report};
use cpu_time::ThreadTime;
use lock::SmartLock;

/// Each search is also run at ten times its size, unless that would take minutes.
const SIZES: &[u8] = if cfg!(debug_assertions) { &[1] } else { &[1, 10] };

fn main() {
    println!("| Search | States | Transitions | CPU time | Transitions a second | Bytes a state |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for &times in SIZES {
        row("Charger", times, || {
            let checker = charging::model::checker(charging::Rigged::new());
            checker
                .event("ballast", |rig| rig.ballast = (rig.ballast + 1) % times)
                .max_states(usize::MAX)
                .check()
        });
    }
    for &times in SIZES {
        row("Lock", times, || {
            let checker = locking::checker(SmartLock::new());
            checker
                .event("ballast", |l| l.board.ballast = (l.board.ballast + 1) % times)
                .max_states(usize::MAX)
                .check()
        });
    }
}

#[allow(clippy::cast_precision_loss, reason = "the counts are far below 2⁵²")]
fn row(name: &str, times: u8, check: impl FnOnce() -> Result<Report, Error>) {
    let (started, mut result) = (ThreadTime::now(), None);
    let heap = allocation_counter::measure(|| result = Some(check()));
    let seconds = started.elapsed().as_secs_f64();
    let report = result.expect("the check has run").unwrap();
    let (states, transitions) = (report.states(), report.transitions());
    let (millions, bytes) = (transitions as f64 / seconds / 1e6, heap.bytes_max / states as u64);
    println!(
        "| {name} × {times} | {states} | {transitions} | {seconds:.2} s | {millions:.1} million | {bytes} |"
    );
}
