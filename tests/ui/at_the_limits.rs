include!("robot.rs");

const ALL: usize = 4;
const LONGEST: Duration = Duration::from_micros(1 << 31);

bt! {
    tree Subject for Robot {
        Control(Vote) {
            Sleep(2147483648us),
            Sleep(LONGEST),
            Repeat(4_294_967_295) { AlwaysSuccess },
            Parallel(success = ALL) { AlwaysSuccess, AlwaysSuccess, AlwaysSuccess, AlwaysSuccess },
        }
    }
}

fn main() {
    assert_eq!(Subject::new().tick(&mut Robot::default()), Status::Running);
}
