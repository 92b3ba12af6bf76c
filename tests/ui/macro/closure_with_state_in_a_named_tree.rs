include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action({
            let mut calls = 0;
            move |_| calls += 1
        })
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
