//! Owns the examples and tests, and compiles the examples in the README and the manual.

#[cfg(test)]
mod tests;

macro_rules! pages {
    ($($page:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $path))]
            mod $page {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    readme: "README.md",
    syntax: "docs/syntax.md",
    formatting: "docs/formatting.md",
    nodes: "docs/nodes.md",
    halting_and_time: "docs/halting-and-time.md",
    suspending: "docs/suspending.md",
    errors: "docs/errors.md",
    behaviortree_cpp: "docs/behaviortree-cpp.md",
    importing: "docs/importing.md",
    own_nodes: "docs/own-nodes.md",
    async_trees: "docs/async.md",
    watching: "docs/watching.md",
    recording: "docs/recording.md",
    dump_format: "docs/dump-format.md",
    live: "docs/live.md",
    stream_format: "docs/stream-format.md",
    testing: "docs/testing.md",
    checking: "docs/checking.md",
    firmware: "docs/firmware.md",
    low_power: "docs/low-power.md",
    performance: "docs/performance.md",
    architecture: "docs/architecture.md",
}
