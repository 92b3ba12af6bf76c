//! A door on tokio. Its motor's futures are `Async` leaves, and `bt_core::run` ticks the tree in a
//! spawned task. The second run is cancelled half-way, which halts the tree.

use std::pin::pin;
use std::time::Duration;

use bt_core::prelude::*;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

/// A handle to the driver. A future cannot borrow the context, so each takes a clone of this.
#[derive(Clone)]
struct Motor {
    percent_open: watch::Sender<i32>,
}

impl Motor {
    async fn move_to(self, target: i32) {
        println!("motor: moving to {target}%");
        while *self.percent_open.borrow() != target {
            sleep(Duration::from_millis(20)).await;
            self.percent_open.send_modify(|percent| *percent += 10 * (target - *percent).signum());
        }
    }
}

struct Door {
    motor: Motor,
    powered_up: Instant,
}

impl Clock for Door {
    const HZ: u32 = 1_000;

    #[allow(clippy::cast_possible_truncation, reason = "a clock wraps")]
    fn now(&self) -> u32 {
        self.powered_up.elapsed().as_millis() as u32
    }
}

fn brake(door: &mut Door) {
    println!("motor: braked at {}%", *door.motor.percent_open.borrow());
}

fn let_someone_through() -> impl Node<Door> + Send {
    bt! {
        for Door {
            Scope(enter = |_| println!("lamp: on"), exit = |_| println!("lamp: off")) {
                Sequence {
                    "Open": Async(|d| d.motor.clone().move_to(100), on_halted = brake),
                    "HoldOpen": Sleep(300ms),
                    "Close": Async(|d| d.motor.clone().move_to(0), on_halted = brake),
                },
            }
        }
    }
}

async fn operate(mut door: Door) {
    let mut position = door.motor.percent_open.subscribe();
    let mut tree = pin!(let_someone_through());
    // The futures wake the tree themselves. The period is for `Sleep`, which only reads the clock.
    let period = || sleep(Duration::from_millis(50));

    let status = bt_core::run(&mut tree, &mut door, period).await;
    println!("first run: {status:?}\n");

    tokio::select! {
        status = bt_core::run(&mut tree, &mut door, period) => println!("second run: {status:?}"),
        _ = position.wait_for(|percent| *percent >= 50) => println!("second run: cancelled"),
    }
    println!("the tree is {:?}", tree.state());
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), tokio::task::JoinError> {
    let motor = Motor { percent_open: watch::Sender::new(0) };
    tokio::spawn(operate(Door { motor, powered_up: Instant::now() })).await
}
