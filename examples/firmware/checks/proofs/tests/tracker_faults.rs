//! Faults planted in the tracker's trees. Each comment says why no trace can be shorter.

#![allow(clippy::duplicate_mod, reason = "each fault has a model around its own trees")]

mod common;

macro_rules! fault {
    (
        $name:ident: $(tree $($tree:literal)=>+)? $(online $($old:literal => $new:literal),+)?;
        breaks $property:literal in $steps:literal
    ) => {
        #[path = "../../../tracker/tests/proof"]
        mod $name {
            use tracker::{Board, CHUNK_SIZE, CHUNKS, Device, Drivers};
            use tracker::{Fault, Fix, Flash, Health, Shared};
            use tree::Tracker;

            mod model;
            mod tree {
                proofs::planted!(tracker tree $($($tree)+)?);
            }
            mod report {
                proofs::planted!(tracker report);
            }
            mod online {
                proofs::planted!(tracker online $($($old $new)+)?);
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
    a_power_down_that_follows_only_success: online "Using {" => "Sequence {";
    breaks r#"always("the modem is told before its rail is cut")"# in 1
}

// A tick that ends a report, and one that begins the next.
fault! {
    a_rail_that_is_cut_only_on_a_halt: online "exit =" => "on_halted =";
    breaks r#"always("everything is off after every ending")"# in 2
}

// A tick with a failed reading, a moment, and a tick that transmits.
fault! {
    a_guard_that_trusts_a_dead_gauge: tree "d.unfit.is_some()" => "d.unfit == Some(Fault::LowBattery)";
    breaks r#"always("nothing transmits while unfit")"# in 3
}

// A tick in which the only report fails.
fault! {
    a_report_that_is_made_only_once: tree "ForceSuccess { SubTree" => "RunOnce { SubTree";
    breaks r#"can_always_reach("a report")"# in 1
}

// A tick that powers up, one with a bad reading that powers down, and one with a good reading.
fault! {
    a_power_up_that_is_not_repeated: online
    "Using {" => "Using { AlwaysSuccess,",
    "}, Let(missing" => "Let(missing",
    "// The fix is out" => "}, //";
    breaks r#"always("the modem is up for every command")"# in 3
}
