include!("../robot.rs");

/// Thirty levels a step.
macro_rules! deep {
    ([] $($tree:tt)*) => { bt! { for Robot { $($tree)* } } };
    ([$_step:tt $($steps:tt)*] $($tree:tt)*) => {
        deep!([$($steps)*]
            RunOnce { RunOnce { RunOnce { RunOnce { RunOnce { RunOnce {
            RunOnce { RunOnce { RunOnce { RunOnce { RunOnce { RunOnce {
            RunOnce { RunOnce { RunOnce { RunOnce { RunOnce { RunOnce {
            RunOnce { RunOnce { RunOnce { RunOnce { RunOnce { RunOnce {
            RunOnce { RunOnce { RunOnce { RunOnce { RunOnce { RunOnce {
                $($tree)*
            }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
        )
    };
}

fn main() {
    exercise(deep!([
        x x x x x x x x x x x x x x x x x x x x x x x x x
        x x x x x x x x x x x x x x x x x x x x x x x x x
        x x x x x x x x x x x x x x x x x x x x x x x x x
        x x x x x x x x x x x x x x x x x x x x x x x x x
    ] AlwaysSuccess));
}
