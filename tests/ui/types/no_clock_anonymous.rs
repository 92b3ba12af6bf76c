include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Hand {
            Sequence { Sleep(1s), Timeout(Duration::ZERO) { Sleep(|_| Duration::ZERO) } }
        }
    };
    tree.halt(&mut Hand::default());
    exercise(tree);
}
