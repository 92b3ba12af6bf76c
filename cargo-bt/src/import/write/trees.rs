//! Writes `trees.rs`.

use std::collections::{BTreeSet, HashMap};

use super::items::CHECKED;
use super::text::{comment, doc, paragraph, wrapped};
use crate::escape::visible;
use crate::import::existing::Existing;
use crate::import::names::LEFT_RUNNING_FIELD;
use crate::import::origin::{HEADER, SOURCE};
use crate::import::program::Program;
use crate::import::report::{Place, Report};
use crate::import::translate::{Draft, HaltTree, Helper, NamedTree, Repeated, Translation};

/// `source` is the XML's path from the module.
pub fn trees(
    source: &str,
    (program, translation): (&Program, &Translation),
    report: &Report,
    existing: &Existing,
    derives: bool,
) -> String {
    let Translation { trees, repeated, needs, .. } = translation;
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
    let (roots, subtrees): (Vec<_>, Vec<_>) = trees.iter().partition(|tree| tree.is_root());
    for tree in roots.into_iter().chain(subtrees) {
        let used = tree.used.filter(|_| !tree.is_root() && forms[&tree.definition.id] > 1);
        writer.tree(tree, used.map(|used| program.uses[used].name.as_str()));
    }
    // The user's context may still name the type, after the trees have stopped needing it.
    let fields = existing.fields("Context");
    if !repeated.is_empty() || fields.is_some_and(|it| it.contains_key(LEFT_RUNNING_FIELD)) {
        writer.repeated(repeated);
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
        Helper::Leaving => template!("leaving"),
        Helper::Gate => template!("gate"),
        Helper::Once => template!("once"),
        Helper::Loop => template!("loop"),
        Helper::KeptTimeout => template!("timeout"),
        Helper::HaltAll => template!("halt_all"),
        Helper::Converted => template!("converted"),
        Helper::Checked => template!("checked"),
        Helper::Widen => template!("widen"),
        Helper::Throw => template!("throw"),
        Helper::Whole => template!("whole"),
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

fn halt_tree_of(name: &str, halt: &HaltTree) -> String {
    let HaltTree { resets, visits, of_root } = halt;
    let mut body = String::new();
    if !visits.is_empty() {
        body += &format!("let visits: &[fn(&mut Context)] = &[{}];\n", visits.join(", "));
    }
    if *of_root > 0 {
        body += &format!(
            "// It halts the root even if that is not running.\n\
             if self.state() != bt_core::NodeState::Running {{\n\
             visits[..{of_root}].iter().for_each(|visit| visit(context));\n}}\n"
        );
    }
    body += if *resets { "self.reset(context);\n" } else { "self.halt(context);\n" };
    if !visits.is_empty() {
        body += "// Then it halts every node, running or not.\n\
                 visits.iter().for_each(|visit| visit(context));\n";
    }
    format!(
        "\nimpl {name} {{\n/// BehaviorTree.CPP's `haltTree`.\n\
         pub fn halt_tree(&mut self, context: &mut Context) {{\n{body}}}\n}}\n"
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
        let NamedTree { name, definition, body, halt_tree, .. } = tree;
        let element = &definition.element;
        self.text.push('\n');
        self.comments(&definition.comments, "");
        self.text += "bt! {\n";
        let used = used.map(|name| format!(", as `{name}` uses it")).unwrap_or_default();
        self.text +=
            &doc(&format!("`{}` of {}{used}.", definition.id, element.place.short()), "    ");
        self.text += &paragraph(element.get("_description").unwrap_or_default(), "    ");
        self.item(name, body, &element.closing_comments);
        self.text.extend(halt_tree.iter().map(|halt| halt_tree_of(name, halt)));
    }

    fn repeated(&mut self, all: &[Repeated]) {
        let mut slots = Vec::new();
        for Repeated { name, parent: (kind, place), body } in all {
            self.text += "\nbt! {\n";
            self.text += &doc(&format!("`{kind}` of {} has this child.", place.short()), "    ");
            self.item(name, body, &[]);
            slots.push(format!("Option<{name}>"));
        }
        self.text += &format!(
            "\n/// Where each such child waits while a falling count has left it running.\n\
             #[derive(Default{})]\npub struct LeftRunning({});\n\n{}",
            if self.derives { format!(", {CHECKED}") } else { String::new() },
            slots.join(", "),
            include_str!("templates/left_running.rs.in")
        );
    }

    /// What follows the documentation in a `bt!`.
    fn item(&mut self, name: &str, body: &Draft, closing_comments: &[String]) {
        if self.derives {
            self.text += &format!("    #[derive({CHECKED})]\n");
        }
        self.text += &format!("    pub tree {name} for Context {{\n");
        self.node(body, "        ", "");
        self.comments(closing_comments, "        ");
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
