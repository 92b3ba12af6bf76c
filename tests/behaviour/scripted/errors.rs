//! Which errors reach which `OnError`, and when.

use crate::script::{Act, Check, Fault, caught, enter, read};

everywhere! {
    every_err_goes_to_the_handler_and_statuses_pass_through {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Scope(enter = |_| enter(0)) {
                Repeat(while = |_| read(1)) {
                    Sequence { Probe(|_| read(2)), WaitUntil(|_| read(3)), Action(|_| read(4)) }
                }
            }
        }
    } [
        "tick: enter0F caught9 fault0 =F",
        "tick: enter0S read1R caught9 fault1 =F",
        "tick: enter0S read1F =S",
        "tick: enter0S read1S read2R caught9 fault2 =F",
        "tick: enter0S read1S read2F =F",
        "tick: enter0S read1S read2S read3F =R",
        "tick: read3R caught9 fault3 =F",
    ]

    the_nearest_handler_gets_it_just_before_the_node_fails {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Fallback {
                OnError(|_, fault: Fault| caught(8, fault)) { Probe(|_| read(0)) },
                Probe(|_| read(1)),
            }
        }
    } [
        "tick: read0R caught8 fault0 read1R caught9 fault1 =F",
        "tick: Started#0 Started#1 Started#2 Started#3 Started#4 read0R caught8 fault0 Returned#4F \
         Returned#3F Started#5 read1S Returned#5S Returned#2S Returned#1S Returned#0S =S",
    ]

    else_is_reported_at_each_failure_in_place_of_any_err {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Sequence {
                Condition(Check(0), else = Fault(10)),
                Probe(|_| read(1), else = Fault(11)),
                WaitUntil(|_| read(2), else = Fault(12)),
                Action(Act(3), else = Fault(13)),
            }
        }
    } [
        "tick: check0F caught9 fault10 =F",
        "tick: check0F caught9 fault10 =F",
        "tick: check0S read1F caught9 fault11 =F",
        "tick: check0S read1R caught9 fault11 =F",
        "tick: check0S read1S read2F =R",
        "tick: read2R caught9 fault12 =F",
        "tick: check0S read1S read2S start3R =R",
        "tick: run3F caught9 fault13 =F",
        "tick: check0S read1S read2S start3R =R",
        "halt: halted3",
    ]

    a_timeout_reports_only_its_own_expiry_after_the_halt {
        OnError(|_, fault: Fault| caught(9, fault)) {
            Timeout(10ms, else = Fault(5)) {
                Finally { Action(Act(0)), Sequence { Action(Act(1)), Probe(|_| read(2)) } }
            }
        }
    } [
        "tick 0: start0F start1S read2S =F",
        "tick 0: start0R =R",
        "tick 10: halted0 start1S read2S caught9 fault5 =F",
        // The errors of a halted wind-down arrive too.
        "tick 10: start0R =R",
        "tick 20: halted0 start1R =R",
        "tick: run1S read2R caught9 fault2 caught9 fault5 =F",
        // One that is halted while it waits never fails.
        "tick 20: start0R =R",
        "tick 30: halted0 start1R =R",
        "cancel:",
        "tick: run1S read2R caught9 fault2 =F",
    ]

    without_a_handler_an_err_just_fails { Probe(|_| read(0)) } ["tick: read0R =F"]
}
