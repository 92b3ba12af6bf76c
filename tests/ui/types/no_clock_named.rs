include!("../robot.rs");

bt! {
    tree Subject for Hand {
        Sequence { Sleep(1s), Timeout(Duration::ZERO) { Sleep(|_| Duration::ZERO) } }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Hand::default());
    exercise(tree);
}
