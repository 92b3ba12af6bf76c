//! Writes `trees.rs`.

use std::collections::{BTreeSet, HashMap};

use super::items::CHECKED;
use super::text::{comment, doc, paragraph, wrapped};
use crate::escape::visible;
use crate::import::existing::Existing;
use crate::import::origin::{HEADER, SOURCE};
use crate::import::program::Program;
use crate::import::report::{Place, Report};
use crate::import::translate::{Draft, Helper, NamedTree, Translation};

/// `source` is the XML's path from the module.
pub fn trees(
    source: &str,
    (program, translation): (&Program, &Translation),
    report: &Report,
    existing: &Existing,
    derives: bool,
) -> String {
    let Translation { trees, needs, .. } = translation;
    let file = source.rsplit('/').next().unwrap_or(source);
    let mut text = doc(&format!("The trees of `{file}`."), "").replace("/// ", "//! ");
    text += &format!(
        "//!\n//! {HEADER}\n\n{SOURCE}{source}\n\n{}",
        include_str!("templates/trees.rs.in")
    );
    if needs.helpers.contains(&Helper::Throw) {
        text += "use cpp::read;\n";
    }
    if needs.makes_text.is_some() {
        text += "\nextern crate alloc;\nuse alloc::format;\n";
    }

    let mut forms = HashMap::new();
    for tree in trees {
        *forms.entry(&tree.definition.id).or_insert(0) += 1;
    }
    let mut writer = Writer { trees, report, derives, text };
    let (roots, subtrees): (Vec<_>, Vec<_>) = trees.iter().partition(|tree| tree.is_root);
    for tree in roots.into_iter().chain(subtrees) {
        let used = tree.used.filter(|_| !tree.is_root && forms[&tree.definition.id] > 1);
        writer.tree(tree, used.map(|used| program.uses[used].name.as_str()));
    }

    let mut text = writer.text;
    for (number, function) in (1..).zip(&needs.functions) {
        text += &format!("\n#[rustfmt::skip]\nfn script_{number}{function}\n");
    }
    if existing.parses_with_from() {
        text += &format!("\n{}", include_str!("templates/from_by_from.rs.in"));
    }
    text + &helpers(&needs.helpers)
}

fn helpers(helpers: &BTreeSet<Helper>) -> String {
    macro_rules! template {
        ($name:literal) => {
            include_str!(concat!("templates/cpp/", $name, ".rs.in"))
        };
    }
    if helpers.is_empty() {
        return String::new();
    }
    let mut items = vec!["use bt_core::NextTick;\n\nuse super::*;\n"];
    if !helpers.contains(&Helper::Skip) && helpers.range(..=Helper::Loop).next().is_some() {
        items.push(template!("no_skip"));
    }
    items.extend(helpers.iter().map(|helper| match helper {
        Helper::Skip => template!("skip"),
        Helper::OnSkip => template!("on_skip"),
        Helper::Tell => template!("tell"),
        Helper::Preconditions => template!("preconditions"),
        Helper::Series => template!("series"),
        Helper::Reactive => template!("reactive"),
        Helper::Parallel => template!("parallel"),
        Helper::Again => template!("again"),
        Helper::Gate => template!("gate"),
        Helper::Once => template!("once"),
        Helper::Loop => template!("loop"),
        Helper::HaltAll => template!("halt_all"),
        Helper::Converted => template!("converted"),
        Helper::Checked => template!("checked"),
        Helper::Widen => template!("widen"),
        Helper::Throw => template!("throw"),
        Helper::Number => template!("number"),
        Helper::Same => template!("same"),
        Helper::Case => template!("case"),
        Helper::Millis => template!("millis"),
    }));
    let indent =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
    let body: String = items.join("\n").lines().map(indent).collect();
    format!(
        "\n/// What BehaviorTree.CPP does, where no built-in node or operator does it.\n#[doc(hidden)]\npub mod cpp {{\n{body}}}\n"
    )
}

struct Writer<'a> {
    trees: &'a [NamedTree],
    report: &'a Report,
    derives: bool,
    text: String,
}

impl Writer<'_> {
    fn tree(&mut self, tree: &NamedTree, used: Option<&str>) {
        let NamedTree { name, definition, body, .. } = tree;
        let element = &definition.element;
        self.text.push('\n');
        self.comments(&definition.comments, "");
        self.text += "bt! {\n";
        let used = used.map(|name| format!(", as `{name}` uses it")).unwrap_or_default();
        self.text +=
            &doc(&format!("`{}` of {}{used}.", definition.id, element.place.short()), "    ");
        self.text += &paragraph(element.get("_description").unwrap_or_default(), "    ");
        if self.derives {
            self.text += &format!("    #[derive({CHECKED})]\n");
        }
        self.text += &format!("    pub tree {name} for Context {{\n");
        self.node(body, "        ", "");
        self.comments(&element.closing_comments, "        ");
        self.text += "    }\n}\n";
    }

    fn node(&mut self, draft: &Draft, indent: &str, end: &str) {
        self.comments(&draft.comments, indent);
        draft.places.iter().for_each(|place| self.differences(place, indent));
        let (head, label) = match draft.subtree.map(|index| &self.trees[index]) {
            Some(NamedTree { name, definition, .. }) => {
                let id = Some(&definition.id).filter(|id| *id != name);
                (format!("SubTree({name}::new())"), draft.label.as_ref().or(id))
            }
            None => {
                (draft.written_head().replace('\n', &format!("\n{indent}")), draft.label.as_ref())
            }
        };
        let arm = draft.arm.as_ref().map(|arm| format!("{arm} => ")).unwrap_or_default();
        let label = label.map(|label| format!("{label:?}: ")).unwrap_or_default();
        self.text += &format!("{indent}{arm}{label}{head}");
        if !draft.children.is_empty() {
            let deeper = format!("{indent}    ");
            self.text += " {\n";
            draft.children.iter().for_each(|child| self.node(child, &deeper, ","));
            self.comments(&draft.closing_comments, &deeper);
            self.text += &format!("{indent}}}");
        }
        self.text += &format!("{end}\n");
    }

    fn comments(&mut self, comments: &[String], indent: &str) {
        self.text.extend(comments.iter().map(|text| comment(text, indent)));
    }

    fn differences(&mut self, place: &Place, indent: &str) {
        for (kind, message) in self.report.differences_at(place) {
            let text = visible(&format!("Accepted `{kind}` ({}): {message}.", place.short()));
            self.text += &wrapped(&text, &format!("{indent}// "));
        }
    }
}
