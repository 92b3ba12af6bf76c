include!("../robot.rs");

macro_rules! grow {
    ([] $($tree:tt)*) => { bt! { for Robot { Sequence { $($tree)* } } } };
    ([$_step:tt $($steps:tt)*] $($tree:tt)*) => {
        grow!([$($steps)*] $($tree)* $($tree)*)
    };
}

fn main() {
    exercise(grow!([x x x x x x x x] AlwaysSuccess,));
}
