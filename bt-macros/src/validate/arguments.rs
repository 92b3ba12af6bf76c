//! Matches a node's arguments to the ones that its row in the catalogue lists.

use bt_syntax::advice::nearest;
use bt_syntax::catalog::{FIRST, Kind, Parameter, Relation, Takes};
use bt_syntax::errors::Errors;
use bt_syntax::parse::Argument;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Span, TokenTree};

/// An argument that its node has a use for.
pub struct Given {
    pub parameter: &'static Parameter,
    /// Its name, or else its value.
    pub place: Span,
    pub value: Snippet,
}

/// Reports and leaves out what does not belong. Gives nothing if one that is needed is missing.
pub fn sort(
    kind: Kind,
    span: Span,
    written: Vec<Argument>,
    errors: &mut Errors,
) -> Option<Vec<Given>> {
    let row = kind.row();
    let usage = format!("as in `{kind}({})`", row.example);
    let mut sorted: Vec<Given> = Vec::new();
    let earlier = errors.count();
    for (index, Argument { name, value, .. }) in written.into_iter().enumerate() {
        let takes_flags = row.parameters.iter().any(|parameter| parameter.takes == Takes::Flag);
        let flag = match (&name, value.tokens()) {
            (None, [TokenTree::Ident(flag)]) if takes_flags => Some(flag.clone()),
            _ => None,
        };
        let (is_flag, is_empty) = (flag.is_some(), value.tokens().is_empty());
        let place = name.as_ref().map_or(if is_empty { span } else { value.span() }, Ident::span);
        if row.parameters.is_empty() {
            errors.at(place, format!("`{kind}` takes no arguments; remove the parentheses"));
            break;
        }
        let Some(name) = name.or(flag).map(|name| name.to_string()) else {
            let Some(parameter) = row.parameter(FIRST).filter(|_| index == 0 && !is_empty) else {
                let named = row.parameters.iter().find(|parameter| value.is_word(parameter.name));
                let message = match named {
                    Some(Parameter { name, takes, .. }) => {
                        format!("`{name}` needs {}; write `{name} = …`", takes.description())
                    }
                    None => format!("unexpected argument; write the arguments {usage}"),
                };
                errors.at(place, message);
                break;
            };
            sorted.push(Given { parameter, place, value });
            continue;
        };
        match row.parameter(&name) {
            None => {
                let advice = unknown_argument(kind, &name)
                    .unwrap_or_else(|| format!("write the arguments {usage}"));
                errors.at(place, format!("`{kind}` has no argument `{name}`; {advice}"));
            }
            Some(_) if has(&sorted, &name) => {
                errors.at(place, format!("`{name}` is given twice; remove one"));
            }
            Some(Parameter { takes: Takes::Flag, .. }) if !is_flag => {
                errors.at(place, format!("`{name}` takes no value; write it {usage}"));
            }
            Some(_) if is_empty => errors.at(place, format!("`{name}` needs a value after `=`")),
            Some(parameter) => sorted.push(Given { parameter, place, value }),
        }
    }
    let is_whole = errors.count() == earlier;
    let replaces_first = |given: &Given| given.parameter.relation == Relation::ReplacesFirst;
    match row.parameter(FIRST) {
        Some(first) if !has(&sorted, FIRST) && !sorted.iter().any(replaces_first) => {
            if is_whole {
                errors.at(span, format!("`{kind}` needs {}, {usage}", first.takes.description()));
            }
            None
        }
        _ => {
            if is_whole {
                check_relations(&sorted, errors);
            }
            Some(sorted)
        }
    }
}

fn has(sorted: &[Given], name: &str) -> bool {
    sorted.iter().any(|given| given.parameter.name == name)
}

/// The kinds that do have the argument `name`, or else the one that it is a slip for.
fn unknown_argument(kind: Kind, name: &str) -> Option<String> {
    let owners = Kind::ALL.iter().filter(|other| other.row().parameter(name).is_some());
    let owners: Vec<_> = owners.map(|owner| format!("`{owner}`")).collect();
    if !owners.is_empty() {
        return Some(format!("remove it, as it is for {}", owners.join(", ")));
    }
    let names = kind.row().parameters.iter().map(|parameter| parameter.name);
    nearest(name, names).map(|known| format!("did you mean `{known}`?"))
}

fn check_relations(sorted: &[Given], errors: &mut Errors) {
    for Given { parameter: Parameter { name, relation, .. }, place, .. } in sorted {
        let message = match relation {
            Relation::Needs(other) if !has(sorted, other) => {
                format!("`{name}` works only with `{other}`; add `{other} = …`, or remove this")
            }
            Relation::Excludes(other) if has(sorted, other) => {
                format!("`{name}` and `{other}` do not go together; remove one")
            }
            _ => continue,
        };
        errors.at(*place, message);
    }
}

/// Counts, durations, thresholds and flags, as an outline shows them.
pub fn caption(sorted: &[Given]) -> String {
    let shown = sorted.iter().filter(|Given { parameter, .. }| {
        // `start_first` changes nothing at run time, so adding it changes no outline.
        (parameter.takes.is_shown() && parameter.name != "start_first")
            || parameter.relation == Relation::ReplacesFirst
    });
    let shown = shown.map(|Given { parameter, value, .. }| {
        let value = if value.closure().is_some() { "…".to_owned() } else { value.text() };
        let is_bare = parameter.name == FIRST || parameter.takes == Takes::Flag;
        if is_bare { value } else { format!("{} = {value}", parameter.name) }
    });
    shown.collect::<Vec<_>>().join(", ")
}
