include!("../robot.rs");

macro_rules! set {
    ($target:expr, $source:ident = as it is) => {
        $target = $source
    };
}

bt! {
    tree Subject(speed: u8) for Robot {
        Sequence { Action(Drive(speed)), Action(|r| set!(r.speed, speed = as it is)) }
    }
}

fn main() {
    exercise(Subject::new(1));
}
