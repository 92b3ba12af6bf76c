//! A lift on tokio, run by `bt_core::run_scheduled` in a spawned task, with no mutex.
//!
//! The results of its futures go into the context. On the first ride the passenger changes the goal
//! between two ticks. The second is cancelled, and the brake still gets its time.

use std::pin::pin;
use std::time::Duration;

use bt_core::prelude::*;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep};

const MAX_KG: u32 = 630;

struct Lift {
    goal: i32,
    floor: i32,
    load_kg: u32,
    /// Shows the passenger the floor.
    display: watch::Sender<i32>,
    powered_up: Instant,
}

impl Lift {
    fn take_load(&mut self, kg: u32) -> bool {
        println!("scale: {kg} kg");
        self.load_kg = kg;
        kg <= MAX_KG
    }

    fn arrive(&mut self, floor: i32) {
        println!("motor: {} kg at floor {floor}, bound for {}", self.load_kg, self.goal);
        self.floor = floor;
        self.display.send_replace(floor);
    }
}

impl Clock for Lift {
    const HZ: u32 = 1_000;

    #[allow(clippy::cast_possible_truncation, reason = "a clock wraps")]
    fn now(&self) -> u32 {
        self.powered_up.elapsed().as_millis() as u32
    }
}

// The drivers. A future cannot borrow the context, so each takes what it needs by value.

async fn weigh() -> u32 {
    sleep(Duration::from_millis(20)).await;
    80
}

async fn move_one_floor(from: i32, towards: i32) -> i32 {
    sleep(Duration::from_millis(50)).await;
    from + (towards - from).signum()
}

async fn brake() {
    println!("brake: closing");
    sleep(Duration::from_millis(40)).await;
    println!("brake: closed");
}

fn one_ride() -> impl Node<Lift> + Send {
    bt! {
        for Lift {
            Sequence {
                "Weigh": Async(|_| weigh(), on_done = Lift::take_load),
                Scope(enter = |_| println!("power: on"), exit = |_| println!("power: off")) {
                    Finally {
                        Repeat(while = |lift| lift.floor != lift.goal) {
                            "Move": Async(
                                |lift| move_one_floor(lift.floor, lift.goal),
                                on_done = Lift::arrive,
                                on_halted = |_| println!("motor: cut between two floors"),
                            ),
                        },
                        Sequence { "Brake": Async(|_| brake()), "Settle": Sleep(30ms) },
                    },
                },
            }
        }
    }
}

#[derive(Debug)]
enum Order {
    GoTo(i32),
    Stop,
}

/// Takes orders between the ticks of one ride.
async fn ride(lift: &mut Lift, orders: &mut mpsc::Receiver<Order>) -> Status {
    let mut tree = pin!(one_ride());
    let mut runner = pin!(bt_core::run_scheduled(&mut tree, lift, sleep));
    loop {
        tokio::select! {
            biased;
            Some(order) = orders.recv() => {
                println!("order: {order:?}");
                match order {
                    Order::GoTo(floor) => runner.as_mut().context().goal = floor,
                    // The loop goes on polling the runner, which now only winds down.
                    Order::Stop => runner.as_mut().cancel(),
                }
            }
            status = &mut runner => return status,
        }
    }
}

async fn operate(mut lift: Lift, mut orders: mpsc::Receiver<Order>) {
    for goal in [2, 7] {
        lift.goal = goal;
        let status = ride(&mut lift, &mut orders).await;
        println!("ride: {status:?} at floor {}\n", lift.floor);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (display, mut shown) = watch::channel(0);
    let (buttons, orders) = mpsc::channel(1);
    let lift = Lift { goal: 0, floor: 0, load_kg: 0, display, powered_up: Instant::now() };
    let task = tokio::spawn(operate(lift, orders));

    for (floor, order) in [(1, Order::GoTo(3)), (4, Order::Stop)] {
        shown.wait_for(|shown| *shown >= floor).await?;
        buttons.send(order).await?;
    }
    Ok(task.await?)
}
