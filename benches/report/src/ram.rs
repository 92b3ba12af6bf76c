//! RAM, which is the `size_of` a tree.

use std::future::pending;
use std::hint::black_box;

use bt_core::{Status, bt};
use machines::world::{Order, World};
use machines::{by_hand, trees};

use crate::table::{Report, Target, float};

pub fn measure(report: &mut Report) {
    whole_trees(report);
    single_nodes(report);
    shared(report);
}

/// A row for the bytes of some nodes, beyond the one byte of the root.
macro_rules! nodes {
    ($report:ident, $limit:literal, $label:literal, $($node:tt)*) => {
        let tree = bt! { for World { $($node)* } };
        $report.bytes($label, size_of_val(&tree) - 1, Target::Enforced($limit));
    };
}

fn whole_trees(report: &mut Report) {
    report.table("RAM, in bytes", &["What", "Size", "Target"]);
    report.bytes("guard tree", size_of::<trees::Guard>(), Target::Enforced(2.0));
    report.bytes("guard tree by hand", size_of::<by_hand::Guard>(), Target::None);
    report.bytes("charger", size_of::<trees::ChargeCycle>(), Target::Enforced(16.0));
    report.bytes("charger by hand", size_of::<by_hand::ChargeCycle>(), Target::None);
    report.bytes("rover", size_of::<trees::Rover>(), Target::Enforced(5.0));
    report.bytes("rover by hand", size_of::<by_hand::Rover>(), Target::None);
}

fn single_nodes(report: &mut Report) {
    report.table("RAM of a node, in bytes beyond the root's one", &["Node", "Size", "Target"]);
    nodes!(report, 0.0, "`Condition`", Condition(|w| w.millis == 0));
    nodes!(report, 0.0, "`Action` without state", Action(|_| Status::Running));
    nodes!(
        report,
        0.0,
        "`Inverter`, `ForceSuccess` and `ForceFailure`",
        Inverter { ForceSuccess { ForceFailure { AlwaysRunning } } }
    );
    nodes!(report, 7.0, "`Timeout(1s)`, with padding", Timeout(1s) { AlwaysRunning });
    nodes!(report, 7.0, "`Delay(1s)`, with padding", Delay(1s) { AlwaysRunning });
    nodes!(report, 1.0, "`Retry(255)`", Retry(255) { AlwaysRunning });
    nodes!(report, 3.0, "`Retry(65535)`, with padding", Retry(65535) { AlwaysRunning });
}

/// A future that keeps `N` bytes while it waits.
async fn buffer<const N: usize>() {
    let bytes = [0_u8; N];
    pending::<()>().await;
    black_box(&bytes);
}

macro_rules! size {
    ($($node:tt)*) => { float(size_of_val(&bt! { for World { $($node)* } })) };
}

fn shared(report: &mut Report) {
    let columns = ["Tree", "All", "The largest alone", "Ratio", "Target"];
    report.table("RAM of what never runs together, in bytes", &columns);

    let timer = size!(Sleep(1s));
    let sleeps = size!(Sequence {
        Sleep(1s), Sleep(2s), Sleep(3s), Sleep(4s), Sleep(5s),
        Sleep(6s), Sleep(7s), Sleep(8s), Sleep(9s), Sleep(10s),
    });
    report.ratio("ten `Sleep`s in a `Sequence`", [sleeps, timer], Target::Enforced(1.0));
    let timers = size!(Switch(|w| w.order()) {
        Order::Deliver => Timeout(1s) { AlwaysRunning },
        Order::Dock => Fallback { Delay(2s) { AlwaysFailure }, Sleep(3s) },
        _ => Sleep(4s),
    });
    report.ratio("four timers under a `Switch`", [timers, timer], Target::Enforced(1.0));

    let future = float(size_of_val(&buffer::<256>()));
    let futures = size!(Sequence {
        Async(|_| buffer::<256>()), Async(|_| buffer::<256>()),
        Async(|_| buffer::<256>()), Async(|_| buffer::<256>()),
        Async(|_| buffer::<256>()), Async(|_| buffer::<256>()),
        Async(|_| buffer::<256>()), Async(|_| buffer::<256>()),
    });
    report.ratio("eight futures in a `Sequence`", [futures, future], Target::Enforced(1.1));
    let futures = size!(Switch(|w| w.order()) {
        Order::Deliver => Retry(3) { Async(|_| buffer::<256>()) },
        Order::Dock => Fallback { Async(|_| buffer::<200>()), Async(|_| buffer::<100>()) },
        _ => Parallel { Async(|_| buffer::<120>()), Async(|_| buffer::<120>()) },
    });
    report.ratio("five futures under a `Switch`", [futures, future], Target::Enforced(1.1));
}
