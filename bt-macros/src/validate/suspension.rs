//! What cannot be suspended or saved.

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::errors::Errors;
use bt_syntax::parse::{Header, Named, is_serde};
use bt_syntax::tokens::stream;
use quote::ToTokens;

use crate::model::{Argument, ValidNode};
use crate::names::words;

pub fn check(header: &Header, root: &ValidNode, errors: &mut Errors) {
    let derives: Vec<_> = header.named.iter().flat_map(Named::derives).collect();
    let serde = derives.iter().find(|derive| is_serde(&derive.path));
    visit(root, serde.map(|_| "a restored snapshot"), errors);
    let Some(serde) = serde else { return };
    if !derives.iter().any(|derive| derive.is("Clone")) {
        errors.on(
            stream(&serde.path),
            "a snapshot is taken from a copy of the tree; derive `Clone` too",
        );
    }
    let context = header.context.to_token_stream();
    if words(&context).contains("impl") && root.find(&measures_time).is_some() {
        errors.on(context, "a snapshot names the rate of the tree's clock, so the context needs a name; write `tree Name<C: Clock + …> for C`");
    }
}

fn measures_time(node: &ValidNode) -> bool {
    [FIRST, "held", "every", "pause"].iter().any(|name| {
        matches!(node.arguments.get(name), Some(Argument::Time(_) | Argument::Doubling(..)))
    })
}

/// `resumer` is what may resume this node.
fn visit(node: &ValidNode, resumer: Option<&str>, errors: &mut Errors) {
    if let (Some(resumer), true) = (resumer, node.undoes_steps()) {
        let has_several =
            node.children.first().and_then(|work| work.find(&|node| node.children.len() > 1));
        let steps = if has_several.is_some() { "its steps" } else { "the steps of its `SubTree`" };
        errors.at(node.span, format!(
            "{resumer} would resume this `Finally` part-way through {steps}, after its wind-down may have undone a finished one; write `Using {{ set_up, work, wind_down }}`, which repeats the set-up, with `AlwaysSuccess` as that if nothing is undone"
        ));
    }
    for (index, child) in node.children.iter().enumerate() {
        let is_work = node.kind == Kind::Suspend && index == 0;
        visit(child, if is_work { Some("the `Suspend` above") } else { resumer }, errors);
    }
}
