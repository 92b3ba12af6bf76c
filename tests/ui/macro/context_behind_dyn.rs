include!("../robot.rs");

trait Queue {
    fn is_empty(&self) -> bool;
}

bt! {
    tree Subject for dyn Queue {
        Condition(|clock| clock.is_empty())
    }
}

fn main() {
    let _ = Subject::new();
}
