//! Names each use of a subtree by what it is given, so that moving uses about renames nothing.

use std::collections::{BTreeMap, HashMap};

use crate::import::program::Use;

/// Of a key or literal, as part of a name.
const MAX_WORD_LENGTH: usize = 24;

pub fn name(uses: &mut [Use]) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, one) in uses.iter().enumerate() {
        groups.entry(one.base.clone()).or_default().push((index, Some(index)));
    }
    let mut pending: Vec<_> = groups.into_iter().collect();
    while let Some((name, group)) = pending.pop() {
        if group.len() > 1 && group.iter().any(|(_, described)| described.is_some()) {
            pending.extend(split(uses, &name, &group));
            continue;
        }
        // Any that are left together are alike in every way.
        for (number, (index, _)) in (1..).zip(group) {
            uses[index].name = if number == 1 { name.clone() } else { format!("{name} {number}") };
        }
    }
}

/// A use, and the one that is to tell it from others: itself, and then each that it is within.
type Member = (usize, Option<usize>);

/// Parts the group by the first thing that is not true of all, or else moves on to the callers.
fn split(uses: &[Use], name: &str, group: &[Member]) -> Vec<(String, Vec<Member>)> {
    let features = |described: Option<usize>| {
        described.into_iter().flat_map(|index| {
            let one = &uses[index];
            let arguments = one.arguments.iter().map(|(port, text)| (port.as_str(), text.as_str()));
            [("name", one.base.as_str())]
                .into_iter()
                .chain(arguments)
                .chain([("ID", one.caller.as_str())])
        })
    };
    let mut counts = HashMap::new();
    for feature in group.iter().flat_map(|(_, described)| features(*described)) {
        *counts.entry(feature).or_insert(0) += 1;
    }
    let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for member in group {
        let own = features(member.1).find(|feature| counts[feature] < group.len());
        parts.entry(own).or_default().push(*member);
    }
    if parts.len() == 1 {
        let callers = group.iter().map(|(index, at)| (*index, at.and_then(|at| uses[at].within)));
        return vec![(name.to_owned(), callers.collect())];
    }
    let named = parts.into_iter().map(|(feature, part)| match feature {
        Some((_, text)) => {
            let sign = if text.starts_with('-') { " minus" } else { "" };
            (format!("{name}{sign} {}", short(text)), part)
        }
        None => (name.to_owned(), part),
    });
    named.collect()
}

fn short(text: &str) -> &str {
    &text[..text.char_indices().nth(MAX_WORD_LENGTH).map_or(text.len(), |(end, _)| end)]
}
