//! Logs a tree's events through defmt. Pipe the output into `defmt-print`.

#![no_std]
#![no_main]

use bt_core::observe::DefmtLogger;
use bt_core::prelude::*;
use bt_core::{Event, NodeId};
use defmt_semihosting as _;

struct Door {
    clear: bool,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // Keeps cortex-m linked, for the critical section that the logger takes.
    use cortex_m as _;

    let mut tree = bt! {
        for Door {
            ReactiveSequence {
                "Is it \"clear\"?\n{=u8} 길이 비었나": Condition(|door| door.clear),
                "Close": AlwaysRunning,
            }
        }
    };
    let mut logger = DefmtLogger::new(tree.outline());
    defmt::println!("state: {}", tree.state());

    for clear in [true, false, true] {
        let status = tree.tick_observed(&mut Door { clear }, &mut logger);
        defmt::println!("status: {}, state: {}", status, tree.state());
    }

    tree.halt_observed(&mut Door { clear: true }, &mut |node: NodeId, event: Event| {
        defmt::println!("{} {}", node, event);
    });
    semihosting::process::exit(0)
}
