//! The nodes of the language: their names, and how many children each takes.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    Leaf,
    One,
    TwoOrThree,
    TwoOrMore,
}

macro_rules! catalog {
    ($($arity:ident: $($kind:ident)*;)*) => {
        /// The variants have the names of bt-core's `Kind`.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Kind { $($($kind,)*)* }

        impl Kind {
            pub const ALL: &[Self] = &[$($(Self::$kind,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$kind => stringify!($kind),)*)* }
            }

            pub fn arity(self) -> Arity {
                match self { $($(Self::$kind)|* => Arity::$arity,)* }
            }
        }
    };
}

catalog! {
    TwoOrMore: Sequence Fallback ReactiveSequence ReactiveFallback SequenceWithMemory AsyncSequence
        AsyncFallback Parallel ParallelAll Switch TryCatch Control;
    TwoOrThree: IfThenElse WhileDoElse;
    One: Inverter ForceSuccess ForceFailure Repeat Retry Timeout Delay RunOnce
        KeepRunningUntilFailure Scope Decorator;
    Leaf: Action Condition Probe Async SubTree Sleep AlwaysSuccess AlwaysFailure AlwaysRunning;
}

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
    ("SubTree", &["SubTreePlus"]),
];

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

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
