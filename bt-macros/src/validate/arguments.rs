//! Matches a node's arguments to the ones that its row in the catalogue lists.

use bt_syntax::advice::nearest;
use bt_syntax::catalog::{FIRST, Kind, Parameter, Relation, Takes};
use bt_syntax::errors::Errors;
use bt_syntax::parse::Argument;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Span, TokenTree};
use syn::ext::IdentExt;

/// An argument that its node has a use for.
pub struct Given {
    pub parameter: &'static Parameter,
    /// Its name, or else its value.
    pub place: Span,
    /// The name that the user chose, for a local or a watched value.
    pub own_name: Option<Ident>,
    /// That of a local.
    pub ty: Option<Snippet>,
    pub value: Snippet,
}

impl Given {
    fn plain(parameter: &'static Parameter, place: Span, value: Snippet) -> Self {
        Self { parameter, place, own_name: None, ty: None, value }
    }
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
    for (index, argument) in written.into_iter().enumerate() {
        let Some(Argument { name, value, .. }) =
            take_if_named_by_user(kind, index, argument, &mut sorted, errors)
        else {
            continue;
        };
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
            let Some(parameter) = row.parameter(FIRST).filter(|first| {
                index == 0 && !is_empty && !matches!(first.takes, Takes::Local | Takes::Watched)
            }) else {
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
            sorted.push(Given::plain(parameter, place, value));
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
            Some(parameter) => sorted.push(Given::plain(parameter, place, value)),
        }
    }
    let is_whole = errors.count() == earlier;
    let replaces_first = |given: &Given| given.parameter.relation == Relation::ReplacesFirst;
    let is_needed = |parameter: &&Parameter| {
        parameter.relation == Relation::Required
            || parameter.name == FIRST && !sorted.iter().any(replaces_first)
    };
    let missing = row.parameters.iter().filter(is_needed).find(|needed| !has(&sorted, needed.name));
    match missing {
        _ if !is_whole => {}
        Some(missing) => {
            errors.at(span, format!("`{kind}` needs {}, {usage}", missing.takes.description()));
        }
        None => check_relations(&sorted, errors),
    }
    missing.is_none().then_some(sorted)
}

/// Sorts a local or a watched value, and gives any other argument back.
fn take_if_named_by_user(
    kind: Kind,
    index: usize,
    argument: Argument,
    sorted: &mut Vec<Given>,
    errors: &mut Errors,
) -> Option<Argument> {
    let (row, has_type) = (kind.row(), argument.ty.is_some());
    let Some(name) = argument.name.clone() else { return Some(argument) };
    let parameter = row.parameter(FIRST).filter(|first| match first.takes {
        Takes::Local => index == 0 && (has_type || name != "preempts"),
        takes => takes == Takes::Watched && !has_type,
    });
    let is_same =
        |given: &Given| given.own_name.as_ref().is_some_and(|own| own.unraw() == name.unraw());
    let message = match parameter {
        None if !has_type => return Some(argument),
        None if kind == Kind::Let && name != "preempts" => {
            format!(
                "a `Let` has one local, as its first argument; give `{name}` a `Let` of its own"
            )
        }
        None => format!("only the local of a `Let` has `:` and a type; write `{name} = …`"),
        Some(_) if argument.value.tokens().is_empty() => {
            format!("`{name}` needs `=` and a closure or function, as in `{kind}({})`", row.example)
        }
        Some(_) if sorted.iter().any(is_same) => format!("`{name}` is given twice; rename one"),
        Some(parameter) => {
            let Argument { name: own_name, ty, value } = argument;
            sorted.push(Given { parameter, place: name.span(), own_name, ty, value });
            return None;
        }
    };
    errors.at(name.span(), message);
    None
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

/// Counts, durations, thresholds, flags, `while` and the name of a local, as an outline shows them.
pub fn caption(sorted: &[Given]) -> String {
    let shown = sorted.iter().filter(|Given { parameter, .. }| {
        // `start_first` changes nothing at run time, so adding it changes no outline.
        (parameter.takes.is_shown() && parameter.name != "start_first")
            || parameter.takes == Takes::Local
            || matches!(parameter.relation, Relation::ReplacesFirst | Relation::Required)
    });
    let shown = shown.map(|Given { parameter, own_name, value, .. }| {
        if let Some(local) = own_name {
            return local.unraw().to_string();
        }
        let value = if value.closure().is_some() { "…".to_owned() } else { value.text() };
        let is_bare = parameter.name == FIRST || parameter.takes == Takes::Flag;
        if is_bare { value } else { format!("{} = {value}", parameter.name) }
    });
    shown.collect::<Vec<_>>().join(", ")
}
