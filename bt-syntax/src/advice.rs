//! What to write instead of a name that the language does not have.

use crate::catalog::Kind;

/// What other libraries call our nodes.
const FOREIGN_NAMES: &[(&str, &[&str])] = &[
    ("Fallback", &["Selector", "Select", "Priority", "FallbackStar"]),
    ("ReactiveFallback", &["ReactiveSelector", "DynamicSelector"]),
    ("SequenceWithMemory", &["SequenceStar", "MemSequence", "MemorySequence"]),
    ("Parallel", &["WhenAll"]),
    ("Parallel(success = 1)", &["WhenAny"]),
    ("Parallel(success = 1, failure = 1)", &["Race"]),
    ("IfThenElse", &["If", "IfElse"]),
    ("WhileDoElse", &["While"]),
    ("Switch", &["Match", "Switch2", "Switch3", "Switch4", "Switch5", "Switch6"]),
    ("Inverter", &["Invert", "Not"]),
    ("ForceSuccess", &["Succeeder", "AlwaysSucceed", "FailureIsSuccess"]),
    ("ForceFailure", &["Failer", "SuccessIsFailure"]),
    ("Repeat(n)", &["Repeater", "Loop"]),
    ("Retry(n)", &["RetryUntilSuccessful", "RetryUntilSuccesful"]),
    ("Retry(forever)", &["UntilSuccess", "RepeatUntilSuccess"]),
    ("KeepRunningUntilFailure", &["UntilFail", "UntilFailure", "RepeatUntilFail"]),
    ("RunOnce", &["OneShot"]),
    ("Sleep(duration)", &["Wait"]),
    ("AlwaysRunning", &["WaitForever", "Running"]),
    ("AlwaysSuccess", &["Success"]),
    ("AlwaysFailure", &["Failure"]),
    ("Action(|context| …)", &["Script", "SetBlackboard"]),
    ("Condition(|context| …)", &["ScriptCondition"]),
    ("WaitUntil(|context| …)", &["WaitFor", "WaitForCondition"]),
    ("Suspend(while = |context| …)", &["Pause", "Interrupt"]),
    ("SubTree", &["SubTreePlus"]),
];

/// What to write instead of the unknown node `name`.
pub fn advice(name: &str, children: usize) -> String {
    let foreign = FOREIGN_NAMES
        .iter()
        .find(|(_, theirs)| theirs.iter().any(|theirs| plain(theirs) == plain(name)));
    if let Some((ours, _)) = foreign {
        return format!("here it is called `{ours}`");
    }
    if let Some(nearest) = nearest(name, Kind::ALL.iter().map(|kind| kind.name())) {
        return format!("did you mean `{nearest}`?");
    }
    match children {
        0 => format!("write your own leaf as `Action({name})` or `Condition({name})`"),
        1 => format!("write your own node as `Decorator({name}) {{ … }}`"),
        _ => format!("write your own node as `Control({name}) {{ … }}`"),
    }
}

/// The candidate that `name` could be a slip for.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = plain(name);
    candidates
        .map(|candidate| (strsim::osa_distance(&name, &plain(candidate)), candidate))
        .filter(|(distance, candidate)| distance * 3 <= candidate.len())
        .min()
        .map(|(_, candidate)| candidate)
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
