//! Writes `trees.rs`.

use std::collections::BTreeSet;

use super::text::{comment, doc, paragraph, wrapped};
use crate::escape::visible;
use crate::import::origin::{HEADER, SOURCE};
use crate::import::report::{Place, Report};
use crate::import::translate::{Draft, Helper, NamedTree, Translation};

pub fn trees(source: &str, translation: &Translation, report: &Report) -> String {
    let mut writer = Writer { report, text: String::new(), warned: BTreeSet::new() };
    for tree in &translation.trees {
        let is_copy = |other: &&NamedTree| other.definition.id == tree.definition.id;
        writer.tree(tree, translation.trees.iter().filter(is_copy).nth(1).is_some());
    }
    let trees = std::mem::take(&mut writer.text);

    // Warnings of what is no node, such as a whole file.
    let elsewhere =
        report.warnings().map(|(place, _)| place).filter(|p| !writer.warned.contains(*p));
    for place in elsewhere.collect::<BTreeSet<_>>() {
        writer.text.push('\n');
        writer.warnings(place, "");
    }
    let file = source.rsplit('/').next().unwrap_or(source);
    let mut text = doc(&format!("The trees of `{file}`."), "").replace("/// ", "//! ");
    text += &format!(
        "//!\n//! {HEADER}\n\n{SOURCE}{source}\n\n{}",
        include_str!("templates/trees.rs.in")
    );
    if translation.needs.joins_text {
        text += "\nextern crate alloc;\nuse alloc::format;\n";
    }
    text += &writer.text;
    text += &trees;
    for helper in &translation.needs.helpers {
        text.push('\n');
        text += match helper {
            Helper::Count => include_str!("templates/count.rs.in"),
            Helper::Millis => include_str!("templates/millis.rs.in"),
            Helper::Limit => include_str!("templates/limit.rs.in"),
            Helper::Same => include_str!("templates/same.rs.in"),
            Helper::Number => include_str!("templates/number.rs.in"),
            Helper::Once => include_str!("templates/once.rs.in"),
            Helper::Loop => include_str!("templates/loop.rs.in"),
        };
    }
    text
}

struct Writer<'a> {
    report: &'a Report,
    text: String,
    warned: BTreeSet<Place>,
}

impl Writer<'_> {
    fn tree(&mut self, tree: &NamedTree, has_copies: bool) {
        let NamedTree { name, definition, body, first_use } = tree;
        let element = &definition.element;
        self.text.push('\n');
        self.comments(&definition.comments, "");
        self.warnings(&element.place, "");
        self.text += "bt! {\n";
        let used = first_use.as_ref().filter(|_| has_copies);
        let used = used.map(|place| format!(", as {} uses it", place.short())).unwrap_or_default();
        let description = element.get("_description").unwrap_or_default();
        let origin = element.place.short();
        self.text += &doc(&format!("`{}` of {origin}{used}.", definition.id), "    ");
        self.text += &paragraph(description, "    ");
        self.text += &format!("    pub tree {name} for Context {{\n");
        self.node(body, "        ", "");
        self.comments(&element.closing_comments, "        ");
        self.text += "    }\n}\n";
    }

    fn node(&mut self, draft: &Draft, indent: &str, end: &str) {
        self.comments(&draft.comments, indent);
        draft.places.iter().for_each(|place| self.warnings(place, indent));
        let arm = draft.arm.as_ref().map(|arm| format!("{arm} => ")).unwrap_or_default();
        let label = draft.label.as_ref().map(|label| format!("{label:?}: ")).unwrap_or_default();
        let head = draft.written_head().replace('\n', &format!("\n{indent}"));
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

    fn warnings(&mut self, place: &Place, indent: &str) {
        self.warned.insert(place.clone());
        for warning in self.report.at(place) {
            let warning = visible(&format!("Warning ({}): {warning}.", place.short()));
            self.text += &wrapped(&warning, &format!("{indent}// "));
        }
    }
}
