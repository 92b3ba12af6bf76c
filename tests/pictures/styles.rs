//! The exact text of each style.

use bt_core::observe::Monitor;
use bt_core::outline::{NodeInfo, Style};
use bt_core::prelude::*;

use crate::awkward::{Awkward, LABELS};

bt! {
    tree Door for bool {
        Switch(|locked| *locked) {
            false => Parallel {
                Inverter { "Blocked": Condition(|_| false) },
                "Open": Action(|_| Status::Running),
            },
            true => "Refuse": AlwaysFailure,
        }
    }
}

/// With a node in each of the four states.
fn watched(style: Style) -> String {
    let mut tree = Door::new();
    // Larger than the tree, which must not show.
    let mut monitor = Monitor::<16>::new(&tree);
    assert_eq!(tree.tick_observed(&mut false, &mut monitor), Status::Running);
    monitor.picture(style).to_string()
}

#[test]
fn text() {
    assert_eq!(
        watched(Style::Text),
        "\
Door: Root [Running]
└── Switch [Running]
    ├── false => ⇉ Parallel [Running]
    │   ├── Inverter [Success]
    │   │   └── Blocked: Condition [Failure]
    │   └── Open: Action [Running]
    └── true => Refuse: AlwaysFailure [Idle]
"
    );
}

#[test]
fn ansi() {
    assert_eq!(
        watched(Style::Ansi),
        "\
\x1b[1;33mDoor: Root [Running]\x1b[0m
└── \x1b[1;33mSwitch [Running]\x1b[0m
    ├── \x1b[1;33mfalse => ⇉ Parallel [Running]\x1b[0m
    │   ├── \x1b[32mInverter [Success]\x1b[0m
    │   │   └── \x1b[31mBlocked: Condition [Failure]\x1b[0m
    │   └── \x1b[1;33mOpen: Action [Running]\x1b[0m
    └── \x1b[2mtrue => Refuse: AlwaysFailure [Idle]\x1b[0m
"
    );
}

#[test]
fn mermaid() {
    assert_eq!(
        watched(Style::Mermaid),
        r#"flowchart TD
    n0[["Door"]]
    style n0 fill:#ffe082,color:#000
    n1["Switch"]
    n0 --> n1
    style n1 fill:#ffe082,color:#000
    n2["⇉ Parallel"]
    n1 -->|"false"| n2
    style n2 fill:#ffe082,color:#000
    n3{{"Inverter"}}
    n2 --> n3
    style n3 fill:#a5d6a7,color:#000
    n4(["Blocked"])
    n3 --> n4
    style n4 fill:#ef9a9a,color:#000
    n5["Open"]
    n2 --> n5
    style n5 fill:#ffe082,color:#000
    n6["Refuse<br>AlwaysFailure"]
    n1 -->|"true"| n6
    style n6 fill:#eeeeee,color:#000
"#
    );
}

#[test]
fn dot() {
    assert_eq!(
        watched(Style::Dot),
        r##"digraph tree {
    ordering=out;
    node [fontname="sans-serif", style=filled, fillcolor=white];
    edge [fontname="sans-serif"];
    n0 [shape=box, peripheries=2, fillcolor="#ffe082", label="Door"];
    n1 [shape=box, fillcolor="#ffe082", label="Switch"];
    n0 -> n1;
    n2 [shape=box, fillcolor="#ffe082", label="⇉ Parallel"];
    n1 -> n2 [label="false"];
    n3 [shape=hexagon, fillcolor="#a5d6a7", label="Inverter"];
    n2 -> n3;
    n4 [shape=ellipse, fillcolor="#ef9a9a", label="Blocked"];
    n3 -> n4;
    n5 [shape=box, fillcolor="#ffe082", label="Open"];
    n2 -> n5;
    n6 [shape=box, fillcolor="#eeeeee", label="Refuse\nAlwaysFailure"];
    n1 -> n6 [label="true"];
}
"##
    );
}

#[test]
fn without_a_monitor_there_are_no_states() {
    let outline = Door::new().outline();
    assert_eq!(outline.picture(Style::Ansi).to_string(), outline.to_string());
    for style in [Style::Text, Style::Mermaid, Style::Dot] {
        let picture = outline.picture(style).to_string();
        assert!(!picture.contains('#') && !picture.contains("[Idle]"), "{picture}");
    }
}

#[test]
fn the_outline_keeps_labels_as_typed() {
    let labels: Vec<_> = Awkward::new().outline().nodes().skip(4).map(NodeInfo::label).collect();
    assert_eq!(labels, LABELS.iter().map(|(typed, _)| *typed).collect::<Vec<_>>());
}

#[test]
fn text_keeps_each_label_on_one_line_and_otherwise_as_typed() {
    let text = Awkward::new().outline().to_string();
    assert_eq!(text.lines().count(), Awkward::NODE_COUNT);
    for (line, (_, shown)) in text.lines().skip(4).zip(LABELS) {
        let label = line.split_once("── ").unwrap().1.strip_suffix(": Condition");
        assert_eq!(label, Some(&*shown.replace('\n', "\\n")));
    }
}

#[test]
fn no_style_passes_a_control_character_on() {
    for style in [Style::Text, Style::Ansi, Style::Mermaid, Style::Dot] {
        let picture = Awkward::new().outline().picture(style).to_string().replace('\n', "");
        assert!(!picture.contains(|c: char| c.is_control() || c == '\u{202e}'), "{style:?}");
    }
}

#[test]
fn a_type_shows_on_request_where_a_label_hides_it() {
    struct Pass;
    impl<C> Decorator<C> for Pass {
        fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
            child.tick(context)
        }
    }
    let tree = bt! {
        for bool {
            "Check": Decorator(Pass, preempts = false) {
                Decorator(Pass) {
                    Sequence { "Front": SubTree(Door::new()), "Done": Action(|_| ()) },
                },
            }
        }
    };
    let outline = tree.outline();
    let names = [1, 2, 3, 4, 11].map(|index| outline.find_index(index).unwrap().type_name());
    assert_eq!(names, [Some("Pass"), Some("Pass"), None, Some("Door"), None]);

    let shown = |style, plain: [&str; 2], typed: [&str; 2]| {
        let picture = outline.picture(style);
        let expected = picture.to_string().replace(plain[0], typed[0]).replace(plain[1], typed[1]);
        assert_eq!(picture.with_types().to_string(), expected);
        assert!(typed.iter().all(|typed| expected.contains(typed)), "{expected}");
    };
    let [plain, typed] = ["(preempts = false)", "(Pass, preempts = false)"];
    shown(Style::Text, [plain, "Front: SubTree"], [typed, "Front: SubTree(Door)"]);
    shown(Style::Mermaid, [plain, "Front"], [typed, "Front<br>SubTree(Door)"]);
    shown(Style::Dot, [plain, "Front"], [typed, "Front\\nSubTree(Door)"]);
}
