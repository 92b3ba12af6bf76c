include!("../robot.rs");

bt! { tree Other for Robot { Inverter { SubTree(Subject::new()) } } }

bt! {
    tree Subject for Robot {
        Fallback { Condition(|r| r.ready), SubTree(Other::new()) }
    }
}

fn main() {
    exercise(Subject::new());
}
