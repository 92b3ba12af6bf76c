//! Labels that mean something to a terminal, HTML, Markdown, Mermaid or Graphviz.

use bt_core::prelude::*;

macro_rules! awkward {
    (as_typed: [$($typed:literal,)*] escaped: [$($hidden:literal => $shown:literal,)*]) => {
        /// Each label, and what a diagram shows of it.
        pub const LABELS: &[(&str, &str)] = &[$(($typed, $typed),)* $(($hidden, $shown),)*];

        bt! {
            /// One leaf a label.
            pub tree Awkward for &'static str {
                Switch(|text| *text) {
                    "|<b>&amp;\"" | "\\" => AlwaysFailure,
                    _ => Sequence {
                        $($typed: Condition(|_| true),)*
                        $($hidden: Condition(|_| true),)*
                    },
                }
            }
        }
    };
}

pub const PATTERN: &str = r#""|<b>&amp;\"" | "\\""#;

awkward! {
    as_typed: [
        "say \"hi\" and 'bye'",
        "a[0] (b) {c} <d> |e|",
        "\"]; n0 --> n1",
        "C:\\new\\N\\G\\l\\",
        "<b>bold</b><br><img src=x>",
        "&amp; &lt; &#35; #quot; #35;",
        "*a* **b** _c_ `d` ~~e~~",
        "`backticks`",
        "```",
        "# heading",
        "- item",
        "1. first",
        "2) second",
        "---",
        "> quote",
        "[link](x) www.example.com",
        "$$x^2$$",
        "fa:fa-car",
        "%% comment",
        "%%{init: {}}%%",
        "style a fill:#f00;",
        "turn direction LR now",
        "direction\u{3000}TB",
        "end",
        "😀 a_b_c",
        "two\nlines",
        "a line\n  and an indent",
        "    indented  and   spaced",
        "물건 집기",
        "20 °C ﬂ°°35¶ß ﬂ°amp¶ß",
        "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
    ]
    escaped: [
        "tab\tand\rreturn" => "tab\\tand\\rreturn",
        "\x1b[31mred\0" => "\\u{1b}[31mred\\u{0}",
        "\u{202e}left\u{2028}\u{85}" => "\\u{202e}left\\u{2028}\\u{85}",
    ]
}
