//! A `Finally` cannot be resumed part-way, since its wind-down may have undone a finished step.

use bt_syntax::catalog::Kind;
use bt_syntax::errors::Errors;
use bt_syntax::parse::Header;

use super::derives::derived;
use crate::model::ValidNode;

pub fn check(header: &Header, root: &ValidNode, errors: &mut Errors) {
    let is_stored = header.named.iter().flat_map(derived).any(|derive| derive.is_serde());
    visit(root, is_stored.then_some("a restored snapshot"), errors);
}

/// `resumer` is what may resume this node.
fn visit(node: &ValidNode, resumer: Option<&str>, errors: &mut Errors) {
    let work = node.children.first().filter(|_| node.kind == Kind::Finally);
    if let (Some(resumer), Some(steps)) = (resumer, work.and_then(steps)) {
        errors.at(node.span, format!(
            "{resumer} would resume this `Finally` part-way through {steps}, after its wind-down may have undone a finished one; write `Using {{ set_up, work, wind_down }}`, which repeats the set-up, with `AlwaysSuccess` as that if nothing is undone"
        ));
    }
    for (index, child) in node.children.iter().enumerate() {
        let is_work = node.kind == Kind::Suspend && index == 0;
        visit(child, if is_work { Some("the `Suspend` above") } else { resumer }, errors);
    }
}

/// If some of the work may have finished while the rest has not, its steps for an error.
fn steps(work: &ValidNode) -> Option<&'static str> {
    if work.find(&|node| node.children.len() > 1).is_some() {
        Some("its steps")
    } else {
        work.contains(Kind::SubTree).then_some("the steps of its `SubTree`")
    }
}
