//! Finds the name that another is probably a typo of.

use std::collections::HashMap;

/// Shorter names differ by a letter on purpose.
const MIN_LENGTH: usize = 3;
const MAX_LENGTH: usize = 64;

/// Names under each spelling that lacks at most one of their letters, which near names share.
#[derive(Default)]
pub struct NearNames(HashMap<String, Vec<String>>);

impl NearNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut near = Self::default();
        for name in names {
            for spelling in spellings(name) {
                near.0.entry(spelling).or_default().push(name.to_owned());
            }
        }
        near
    }

    pub fn find(&self, typo: &str) -> Option<&str> {
        let candidates = spellings(typo).filter_map(|spelling| self.0.get(&spelling)).flatten();
        candidates.map(String::as_str).filter(|name| is_near(typo, name)).min()
    }
}

fn spellings(name: &str) -> impl Iterator<Item = String> + use<> {
    let fits = name.is_ascii() && (MIN_LENGTH..=MAX_LENGTH).contains(&name.len());
    let (name, count) = (name.to_ascii_lowercase(), if fits { name.len() + 1 } else { 0 });
    (0..count).map(move |gap| name[..gap].to_owned() + name.get(gap + 1..).unwrap_or_default())
}

/// One slip apart. Names in a series, such as `goal` and `goals`, `arm1` and `arm2`, or `x_min` and
/// `y_min`, are not.
pub fn is_near(a: &str, b: &str) -> bool {
    let longer = a.len().max(b.len());
    if a == b || a.len().min(b.len()) < MIN_LENGTH || longer == MIN_LENGTH || longer > MAX_LENGTH {
        return false;
    }
    let (a_lower, b_lower) = (a.to_lowercase(), b.to_lowercase());
    a_lower == b_lower || (strsim::osa_distance(&a_lower, &b_lower) == 1 && stem(a) != stem(b))
}

fn stem(name: &str) -> String {
    let snake = heck::ToSnakeCase::to_snake_case(name).replace(|c: char| c.is_ascii_digit(), "");
    let words = snake.split('_').filter(|word| word.len() > 1);
    words.map(|word| word.trim_end_matches('s')).collect::<Vec<_>>().join("_")
}
