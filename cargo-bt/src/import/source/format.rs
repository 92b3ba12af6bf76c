//! Tells which version of BehaviorTree.CPP a file was written for.

use anyhow::Result;

use super::xml::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Three,
    Four,
}

const TAGS_OF_3: &str = "SubTreePlus SequenceStar RetryUntilSuccesful BlackboardCheckInt \
    BlackboardCheckDouble BlackboardCheckString BlackboardCheckBool";
const ATTRIBUTES_OF_3: &str = "__shared_blackboard __autoremap";
const TAGS_OF_4: &str = "SequenceWithMemory AsyncSequence AsyncFallback ScriptCondition \
    SkipUnlessUpdated WaitValueUpdate WasEntryUpdated LoopInt LoopBool LoopDouble LoopString";
const ATTRIBUTES_OF_4: &str =
    "_autoremap _skipIf _successIf _failureIf _while _onSuccess _onFailure _onHalted _post";

/// The format that `root` states, or else the one whose features it uses.
pub fn of(root: &Element) -> Result<Option<Format>> {
    let Some(stated) = root.get("BTCPP_format") else {
        let mut trees = root.tagged("BehaviorTree");
        let three = root.tagged("BehaviorTree").any(|tree| contains(tree, is_of_3));
        let mut four = || trees.any(|tree| contains(tree, is_of_4));
        return Ok(if three { Some(Format::Three) } else { four().then_some(Format::Four) });
    };
    match stated.trim().split('.').next() {
        Some("3") => Ok(Some(Format::Three)),
        Some("4") => Ok(Some(Format::Four)),
        _ => Err(root.place.error(format!("`BTCPP_format` is `{stated}`; write 3 or 4"))),
    }
}

fn contains(element: &Element, is_wanted: fn(&Element) -> bool) -> bool {
    element.children.iter().any(|child| is_wanted(child) || contains(child, is_wanted))
}

fn uses(element: &Element, tags: &str, attributes: &str) -> bool {
    tags.split_whitespace().any(|tag| element.tag == tag || element.get("ID") == Some(tag))
        || attributes.split_whitespace().any(|name| element.get(name).is_some())
}

fn has_port(element: &Element, id: &str, ports: &str) -> bool {
    uses(element, id, "") && uses(element, "", ports)
}

fn is_of_3(element: &Element) -> bool {
    uses(element, TAGS_OF_3, ATTRIBUTES_OF_3)
        || has_port(element, "Parallel", "threshold success_threshold failure_threshold")
        || element.attributes.iter().any(|(_, text)| text.starts_with("${") && text.ends_with('}'))
}

fn is_of_4(element: &Element) -> bool {
    uses(element, TAGS_OF_4, ATTRIBUTES_OF_4)
        || has_port(element, "Parallel", "success_count failure_count")
        || has_port(element, "Script", "code")
        || has_port(element, "Precondition", "if")
}
