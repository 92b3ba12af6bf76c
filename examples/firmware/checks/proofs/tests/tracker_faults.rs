//! Faults planted in the tracker's trees. Each comment says why no trace can be shorter.

#![allow(clippy::duplicate_mod, reason = "each fault has a model around its own trees")]

mod common;

macro_rules! fault {
    (
        $name:ident: $(tree $($tree:literal)=>+)? $(online $($online:literal)=>+)?;
        breaks $property:literal in $steps:literal
    ) => {
        #[path = "../../../tracker/tests/proof"]
        mod $name {
            use tracker::{Board, CHUNK_SIZE, CHUNKS, Device, Fault, Fix, Flash, Health};
            use tree::Tracker;

            mod model;
            mod tree {
                proofs::planted!(tracker tree $($($tree)+)?);
            }
            mod report {
                proofs::planted!(tracker report);
            }
            mod online {
                proofs::planted!(tracker online $($($online)+)?);
            }

            #[test]
            fn is_found() {
                crate::common::assert_found(model::checker().check(), $property, $steps);
            }
        }
    };
}

// A future may end in the tick that starts it, so one tick gets as far as any failure.
fault! {
    a_power_down_that_follows_only_success: online "Finally {" => "Sequence {";
    breaks r#"always("the modem is told before its rail is cut")"# in 1
}

// A tick that ends a report, and one that begins the next.
fault! {
    a_rail_that_is_cut_only_on_a_halt: online "exit =" => "on_halted =";
    breaks r#"always("everything is off after every ending")"# in 2
}

// A tick that starts a report, one with a bad reading, a moment, and a tick that transmits.
fault! {
    a_guard_that_is_asked_only_once: tree "ReactiveSequence" => "Sequence";
    breaks r#"always("nothing transmits while unfit")"# in 4
}

// A tick in which the report fails before it has published.
fault! {
    a_failure_that_ends_the_reports: tree "Retry(forever) {" => "RunOnce {";
    breaks r#"can_always_reach("a report")"# in 1
}
