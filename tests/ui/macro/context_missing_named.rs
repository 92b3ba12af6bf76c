include!("../robot.rs");

bt! { tree Subject { Condition(|r| r.ready) } }

fn main() {
    let mut tree: Subject = Subject::new();
    tree.halt(&mut Robot::default());
}
