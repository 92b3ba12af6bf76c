//! A node is named by its label, or else after its type or function, or else its kind.

#![allow(unused_qualifications, reason = "paths are among the forms under test")]

use bt_core::prelude::*;

use crate::{Log, Push};

fn is_ready(log: &impl AsRef<[u8]>) -> bool {
    log.as_ref().is_empty()
}

bt! { tree Inner for Log { AlwaysSuccess } }

macro_rules! assert_labels {
    ($node:tt, $expected:expr) => {{
        bt! { tree Named for Log $node }
        for outline in [Named::new().outline(), bt! { for Log $node }.outline()] {
            let labels: Vec<_> = outline.nodes().skip(1).map(|node| node.label()).collect();
            assert_eq!(labels, $expected);
        }
    }};
}

#[test]
fn any_node_may_have_a_label() {
    assert_labels!(
        {
            "All": Switch(|log| log.len()) {
                0 => "Again": Retry(2) { "Same": Action(Push(1)) },
                _ => "Same": SubTree(Inner::new()),
            }
        },
        ["All", "Again", "Same", "Same", "AlwaysSuccess"]
    );
}

#[test]
fn a_label_is_any_string_literal() {
    assert_labels!(
        { "{a} \"b\"\n\\": Inverter { r#"집기 "*/""#: AlwaysFailure } },
        ["{a} \"b\"\n\\", "집기 \"*/\""]
    );
}

#[test]
fn without_a_label_it_is_the_type_the_function_or_the_kind() {
    assert_labels!(
        {
            Fallback {
                Action(Push(1)),
                Action(crate::Push::new(1)),
                Condition(is_ready),
                Condition(Log::is_empty),
                Action(|_| ()),
                SubTree(Inner::new()),
            }
        },
        ["Fallback", "Push", "Push", "is_ready", "is_empty", "Action", "Inner", "AlwaysSuccess"]
    );
}
