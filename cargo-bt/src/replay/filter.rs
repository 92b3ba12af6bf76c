//! Chooses nodes by what the user typed. `page/filter.js` follows the same rules.

use super::recording::Recording;

/// Whether each node is shown.
pub fn matches(filter: &str, recording: &Recording) -> Vec<bool> {
    let filter = Filter::new(&filter.to_lowercase());
    let name = |node| recording.outline.as_ref().map(|outline| outline.name(node));
    let name = |node| format!("#{node} {}", name(node).unwrap_or_default().to_lowercase());
    (0..recording.initial.states.len()).map(|node| filter.admits(&name(node))).collect()
}

struct Filter {
    /// A node needs all the words of any one of these, if there are any.
    choices: Vec<Vec<String>>,
    unwanted: Vec<String>,
}

impl Filter {
    fn new(text: &str) -> Self {
        let mut filter = Self { choices: Vec::new(), unwanted: Vec::new() };
        let words: Vec<_> = text.split_whitespace().collect();
        if let Some(index) = pasted_index(&words) {
            filter.choices.push(vec![index.to_owned()]);
            return filter;
        }
        for choice in text.split('|') {
            let mut wanted = Vec::new();
            for word in choice.split_whitespace() {
                match word.strip_prefix('-').filter(|rest| !rest.is_empty()) {
                    Some(rest) => filter.unwanted.push(rest.to_owned()),
                    None => wanted.push(word.to_owned()),
                }
            }
            if !wanted.is_empty() {
                filter.choices.push(wanted);
            }
        }
        filter
    }

    fn admits(&self, name: &str) -> bool {
        let has = |word: &String| has_word(name, word);
        !self.unwanted.iter().any(has)
            && (self.choices.is_empty() || self.choices.iter().any(|words| words.iter().all(has)))
    }
}

/// The `#3` of a line of the timeline, with or without its time and verb.
fn pasted_index<'a>(words: &[&'a str]) -> Option<&'a str> {
    let index = match *words {
        [_, "s", _, index, ..] => index,
        [index, name, ..] if !name.starts_with(['|', '-']) => index,
        _ => return None,
    };
    index.strip_prefix('#')?.parse::<u32>().ok().map(|_| index)
}

/// A number does not match the start of a longer one, so `Arm1` is not in `Arm10`.
fn has_word(name: &str, word: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let goes_on =
        |at: usize| word.ends_with(is_digit) && name[at + word.len()..].starts_with(is_digit);
    name.match_indices(word).any(|(at, _)| !goes_on(at))
}
